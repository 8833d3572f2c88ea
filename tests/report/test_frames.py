import shutil

import pytest
from conftest import AWKWARD, STRATEGIES
from helpers import lines_of, read_scores
from sacrebleu.metrics import CHRF

import lexmt


def test_scores_are_numbers_and_sentences_are_the_files_lines(toy_results):
    results = lexmt.results(str(toy_results))
    scores = results.scores.set_index(["pair", "strategy", "testset"])
    for key, row in read_scores(toy_results).items():
        assert scores.loc[key, "bleu"] == float(row["bleu"])
    assert scores["gain"].isna().sum() == 2
    api = scores.loc["en-pl", "api", "test"]
    assert (api["without_lexicon"], api["lexicon_gain"]) == ("baseline", api["gain"])
    assert len(results.sentences) == len(STRATEGIES) * (40 + len(AWKWARD))
    lines = results.sentences.query("strategy == 'cem+api' and testset == 'awkward'")
    assert list(lines["translation"]) == lines_of(toy_results / "en-pl/cem+api/awkward.txt")
    assert list(lines["source"][4:]) == AWKWARD[4:] and list(lines["line"]) == list(range(1, 11))
    for row in lines.itertuples():
        wanted = CHRF(word_order=2).sentence_score(row.translation, [row.reference]).score
        assert row.chrf_pp == pytest.approx(wanted)


def test_names_stay_names_and_mistakes_are_named(toy_results, tmp_path):
    shutil.copytree(toy_results / "sets", tmp_path / "sets")
    table = (toy_results / "scores.tsv").read_text()
    table = table.replace("\tbaseline\t", "\tnull\t").replace("\tawkward\t", "\t007\t")
    (tmp_path / "scores.tsv").write_text(table)
    scores = lexmt.results(tmp_path).scores
    assert scores["strategy"][0] == "null" and set(scores["testset"]) == {"test", "007"}
    with pytest.raises(lexmt.InputError, match="has no scores.tsv. Did you mean"):
        lexmt.results(toy_results.parent)
