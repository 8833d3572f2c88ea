"""The board, as a terminal shows it while a run lasts."""

from rich.console import Group, RenderableType
from rich.progress_bar import ProgressBar
from rich.table import Column, Table
from rich.text import Text

from lexmt.experiment.board import DONE, FAILED, WAITING, Board
from lexmt.terminal import WIDTH

_STYLES = {DONE: "green", WAITING: "dim", FAILED: "red"}
_SPARE = 5  # lines of the window that are no system's


def picture(board: Board, width: int, height: int) -> RenderableType:
    """If the systems do not all fit the window, those at work are shown first."""
    width, states = min(width, WIDTH), list(map(board.state_of, board.rows))
    by_interest = sorted(
        range(len(states)), key=lambda n: (states[n] == DONE, states[n] == WAITING)
    )
    shown = sorted(by_interest[: max(1, height - _SPARE)])
    columns = (Column(no_wrap=True, max_width=width * share // 10) for share in (2, 4))
    table = Table.grid(*columns, Column(no_wrap=True, ratio=1), padding=(0, 2), expand=True)
    table.width, last = width, None
    for n in shown:
        pair, strategy, _ = board.rows[n]
        state = Text(states[n], _STYLES.get(states[n], "cyan"))
        table.add_row(Text("" if pair == last else pair, "bold"), Text(strategy), state)
        last = pair
    if hidden := len(states) - len(shown):
        table.add_row(
            "",
            Text(f"{hidden:,} more", "dim"),
            Text(f"{states.count(DONE):,} are done in all", "dim"),
        )
    if rest := board.doing():
        table.add_row("", Text("other work", "dim"), Text(rest, "cyan"))
    total = len(board.stages)
    done = total - len(board.pending)
    footer = Table.grid(Column(), Column(no_wrap=True), padding=(0, 2))
    footer.add_row(
        ProgressBar(total, done, width // 4), Text(f"{done:,} of {total:,} jobs, {board.times()}")
    )
    return Group(table, footer)
