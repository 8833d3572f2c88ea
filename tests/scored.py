"""Made-up scores, for the tests of statistics and of what is said of them."""

import numpy as np

from lexmt.evaluate.significance import bleu_of
from lexmt.evaluate.summary import summarise


def system(rng, skill=4, runs=1, noise=0):
    """BLEU statistics of 200 sentences. `noise` is how much a run's skill strays, on all of them."""
    lengths = np.arange(200) % 19 + 1
    totals = np.maximum(lengths[:, None] - np.arange(4), 0)
    chances = (rng.beta(skill * rng.lognormal(0, noise), 2, (200, 1)) for _ in range(runs))
    matches = (rng.binomial(totals, chance ** np.arange(1, 5)) for chance in chances)
    return np.array([np.column_stack([lengths, lengths, found, totals]) for found in matches])


def summary_of(skills, testset="test", terms=None, **options):
    """Systems of one skill are the same. `terms` has the share that each gets right, of 400."""
    scored = {}
    for name, skill in skills.items():
        statistics = system(np.random.default_rng(int(10 * skill)), skill, 3)
        row = dict.fromkeys(
            ["bleu", "bleu_mean", "chrf", "chrf_pp"], bleu_of(statistics.sum(1)).mean()
        )
        row |= {"bleu_sd": 0.1, "ter": 100 - row["bleu"], "oov_tokens": None}
        scored[name] = {"statistics": statistics, "row": row, "signatures": {}}
        if terms:
            right = 2 * (np.arange(200) < 200 * terms[name])
            scored[name]["terms"] = [np.column_stack([right, np.full(200, 2)])] * 3
            row |= {"terms": 400, "term_match": terms[name]}
    return {"pair": "en-pl", "testset": testset, **summarise(scored, 1, **options)}
