"""The scores and the answer, as a run prints them when it ends."""

from pathlib import Path

from lexmt.evaluate.show import experiment_lines
from lexmt.io.outputs import print_lines
from lexmt.plan.experiment import Plan
from lexmt.stages.calls import load
from lexmt.terminal import WIDTH, printable


def show_scores(plan: Plan) -> None:
    results = Path(plan.config["results"])
    if not (path := results / plan.summaries.path).exists():
        return
    where = ["The report is", printable(str(results / "report.html"))]
    ending = [line] if len(line := " ".join(where)) <= WIDTH else where
    print_lines(["", *experiment_lines(load(list, path), plan.descriptions), "", *ending])
