"""The scores and the answer, as a run prints them when it ends."""

from pathlib import Path

from lexmt.evaluate.show import format_rows
from lexmt.evaluate.summary import answer, caveats, cells
from lexmt.plan.experiment import Plan
from lexmt.stages.calls import load

_COLUMNS = [
    "pair",
    "testset",
    "strategy",
    "bleu",
    "bleu_lc",
    "ter",
    "chrf_pp",
    "gain",
    "p_adjusted",
]


def show_scores(plan: Plan) -> None:
    results = Path(plan.config["results"])
    if not (path := results / plan.summaries.path).exists():
        return
    found = load(list, path)
    rows = [
        cells({**summary, "strategy": strategy, **row})
        for summary in found
        for strategy, row in summary["systems"].items()
    ]
    lines = ["", format_rows(rows, [*_COLUMNS, "oov_tokens", "oov_translated"], 3), ""]
    lines += [f"{one['pair']}, {one['testset']}: {text}" for one in found for text in answer(one)]
    print(*lines, *caveats(found), "", f"The report is {results / 'report.html'}", sep="\n")
