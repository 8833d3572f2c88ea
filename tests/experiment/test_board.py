import io
import logging

from helpers import plan_of, toy_experiment, write
from rich.console import Console

from lexmt.experiment import logs
from lexmt.experiment.board import Board
from lexmt.experiment.live import picture
from lexmt.stages.stage import in_order


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


def board_of(folder, strategies, clock=None):
    plan = plan_of(toy_experiment(folder, strategies=strategies))
    return Board(plan, dict(enumerate(plan.stages)), clock or Clock())


def job_of(board, rule, label):
    return next(n for n, one in board.stages.items() if (one.rule, one.label) == (rule, label))


def drawn(board, height=24):
    console = Console(file=io.StringIO(), width=200, height=height)
    console.print(picture(board, *console.size))
    return console.file.getvalue().splitlines()


def test_each_system_shows_what_it_is_doing(tmp_path):
    board = board_of(tmp_path, ["api", "uem", "ced"])
    board.begin(tuning := job_of(board, "tune", "baseline"))
    write(board.log_of(tuning), ["info: tuning: 20%", "info: tuning: 40%", "info: decoding: 90%"])
    board.fail(job_of(board, "align", "ced"))
    assert [" ".join(line.split()) for line in drawn(board)[:4]] == [
        "en-pl baseline tuning 40%",
        "api tuning 40%",
        "uem waiting",
        "ced failed",
    ]


def test_a_run_of_some_targets_has_only_their_systems(tmp_path):
    plan = plan_of(toy_experiment(tmp_path, strategies=["api", "uem"], ship="uem"))

    def systems(target):
        outputs = dict(enumerate(in_order([plan.stages[target]])))
        return [row.strategy for row in Board(plan, outputs).rows]

    assert systems("sets/en-pl/dev") == [] and systems("en-pl/api/test.txt") == ["api"]
    assert systems("ship/en-pl") == ["uem to ship"]


def test_a_large_experiment_fits_the_window_and_shows_those_at_work(tmp_path):
    board = board_of(
        tmp_path, [f"dtd-{n}" for n in range(1, 31)] + [{"name": "x" * 100, "use": "uem"}]
    )
    board.begin(job_of(board, "align", "x" * 100))
    lines = drawn(board, 12)
    assert len(lines) < 12 and max(map(len, lines)) <= 80
    assert any("xxx" in line and "aligning" in line for line in lines) and "25 more" in lines[-2]


def test_the_time_left_follows_the_pace_of_each_step(tmp_path):
    board, errors, done = board_of(tmp_path, ["uem", "cem", "dtd-1"], clock := Clock()), [], []
    seconds = {job: 60 if stage.rule == "tune" else 1 for job, stage in board.stages.items()}
    assert board.seconds_left() is None
    for job in seconds:
        board.begin(job)
        clock.now += seconds[job]
        done += board.finish(job)
        if seconds[job] == 60 and (left := board.seconds_left()):
            errors.append(abs(left - sum(map(seconds.get, board.pending))))
    assert len(errors) >= 10 and max(errors) < 0.05 * clock.now
    assert sorted(row.strategy for row in done) == ["baseline", "cem", "dtd-1", "uem"]


def test_a_programs_output_in_a_log_is_not_taken_for_the_jobs_own_words(tmp_path, monkeypatch):
    monkeypatch.setattr(logs.log, "handlers", [])
    monkeypatch.setattr(logging, "raiseExceptions", True)
    logs.start(path := tmp_path / "log", "a job", 1)
    logs.log.debug("error: of no account\nwarning: nor this\ndone")
    logs.log.warning("One\ntwo.")
    logs.fail(path, "It broke:\nerror: here")
    assert logs.messages(path, "warning") == ["One\ntwo."] and not logs.is_done(path)
    assert logs.messages(path, "error") == ["It broke:\nerror: here"]
