"""Snakemake's `--logger lexmt`: it hands the events of a run to lexmt's view, and drops the chatter.

Snakemake finds it by its name, and loads it for every workflow. So it imports nothing of lexmt: the
workflow sends its view in a log record.
"""

import re
import sys
from logging import WARNING, LogRecord
from typing import TYPE_CHECKING

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

if TYPE_CHECKING:
    from lexmt.experiment.view import View

# Snakemake has no event for these, so they are known by their words.
_NOTHING_TO_DO, _STOPPING = "Nothing to be done", "Terminating processes on user request"
_RESTART = re.compile(r"Trying to restart job (\d+)")
_CHATTER = re.compile(
    r"Using shell|Assuming unrestricted|Building DAG"
    r"|Conda environments: ignored"
)
# What it says of a failed job, whose own cause the view gives.
_ECHO = re.compile(r"-m lexmt\.jobs |LEXMT_CLIENT|Exiting because a job|At least one job did not")


class LogHandler(LogHandlerBase):
    writes_to_file = needs_rulegraph = False
    has_filter = has_formatter = True

    def __post_init__(self) -> None:
        self._view: View | None = None
        self._started = False

    @property
    def writes_to_stream(self) -> bool:
        """Whoever asks for details gets Snakemake's own messages."""
        asked = self.common_settings
        return not (asked.dryrun or asked.verbose or asked.printshellcmds or asked.debug_dag)

    def emit(self, record: LogRecord) -> None:
        fields, text = vars(record), record.getMessage()
        if "lexmt_view" in fields:
            self._view = view = fields["lexmt_view"]
            quiet = {one.name for one in self.common_settings.quiet or ()} & {"ALL", "PROGRESS"}
            view.attach(self.writes_to_stream and not quiet)
        elif "lexmt_reached" in fields:
            fields["lexmt_reached"].set()
        elif self._view and self._is_taken(self._view, fields, text):
            pass
        elif self.writes_to_stream and self._is_news(record, text):
            self._say(text)

    def _is_taken(self, view: View, fields: dict, text: str) -> bool:
        event, job = fields.get("event"), fields.get("jobid", fields.get("job_id"))
        if "lexmt_start" in fields:
            self._started = True
            view.open(colour=not self.common_settings.nocolor)
        elif text.startswith(_NOTHING_TO_DO) and not self.common_settings.dryrun:
            if self.writes_to_stream:
                view.say("Nothing to be done: the results are up to date.")
            view.show_answer()
        elif text.startswith(_STOPPING):
            view.stopping()
        elif (restart := _RESTART.match(text)) and int(restart[1]) in view.board.stages:
            view.job_restarted(int(restart[1]))
        elif job not in view.board.stages:
            return False
        elif event == LogEvent.JOB_INFO:
            view.job_started(job)
        elif event == LogEvent.JOB_FINISHED:
            view.job_finished(job)
        elif event == LogEvent.JOB_ERROR:
            view.job_failed(job, fields["rule_msg"])
        return True

    def _is_news(self, record: LogRecord, text: str) -> bool:
        if record.levelno >= WARNING:
            return not (self._started and _ECHO.search(text))
        return not (self._started or hasattr(record, "event") or _CHATTER.match(text))

    def _say(self, text: str) -> None:
        if self._view:
            self._view.say(text)
        else:
            print(text, file=sys.stderr)

    def close(self) -> None:
        if self._view:
            self._view.close()
        super().close()
