"""The comparison of files of translations, outside any experiment."""

import os
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from lexmt import languages
from lexmt.corpus.read import Parallel
from lexmt.errors import InputError
from lexmt.evaluate.accuracy import word_accuracy
from lexmt.evaluate.answer import caveats, findings
from lexmt.evaluate.metrics import Metrics
from lexmt.evaluate.show import LEGEND, gains_table, table
from lexmt.evaluate.summary import cells, metric_of, summarise
from lexmt.io.files import check_same_length, read_lines
from lexmt.io.outputs import refuse_foreign, staged
from lexmt.report.page import MARK, Section, write_page
from lexmt.report.papers import results_for_readers
from lexmt.report.sentences import pack, shown_lines
from lexmt.report.tables import table_of
from lexmt.terminal import wrapped
from lexmt.text.scripts import language_by_script
from lexmt.text.tokenise import TextSettings, Tokeniser, folded


class FileComparison:
    def __init__(
        self,
        outputs: Sequence[Path],
        references: Sequence[Path],
        source: Path | None,
        language: str | None,
        runs: int,
        seed: int,
        metric: str,
    ) -> None:
        if len(outputs) % runs:
            raise InputError(f"{len(outputs)} files cannot be {runs} runs of each system.")
        paths = dict.fromkeys([*references, *outputs, *filter(None, [source])])
        files = {path: list(read_lines(path)) for path in paths}
        check_same_length({str(path): len(lines) for path, lines in files.items()})
        first = files[references[0]]
        if not any(map(str.strip, first)):
            raise InputError(f"{references[0]}: there is no text.")
        self._title = references[0].name
        self._test = Parallel(
            files[source] if source else [""] * len(first), [files[r] for r in references]
        )
        self._language = _checked(language) if language else language_by_script(first)
        groups = [
            [files[path] for path in outputs[at : at + runs]] for at in range(0, len(outputs), runs)
        ]
        texts = dict(zip(_names(outputs[::runs]), groups, strict=True))
        metrics = Metrics(self._test.references, self._language)
        self._texts = {name: group[0] for name, group in texts.items()}
        self._scored = {name: metrics.of_runs(group, 0, metric) for name, group in texts.items()}
        self._summary = summarise(self._scored, seed, metric=metric)
        self._rows = [{"system": name, **row} for name, row in self._summary["systems"].items()]

    def lines(self) -> list[str]:
        """For a terminal."""
        summary = self._summary
        titles = {"chrf": "chrF", "bleu_lc": "Lower-cased BLEU", "p_value": "p alone"}
        if max(summary["runs"].values()) > 1:
            titles[f"{metric_of(summary).column}_sd"] = f"SD of {metric_of(summary).title}"
        more = [[row["system"], *(cells(row)[key] for key in titles)] for row in self._rows]
        said = [*findings(summary, "system"), *caveats([summary])]
        signatures = [f"{name}: {text}" for name, text in summary["signatures"].items()]
        return [
            *(line for text in said for line in wrapped(text)),
            "",
            *gains_table(summary, "System"),
            *([LEGEND] if summary["groups"] else []),
            "",
            *table([["System", *titles.values()], *more]),
            "",
            *signatures,
        ]

    def write_page(self, path: Path) -> None:
        refuse_foreign(path, MARK)
        tokenise = Tokeniser(self._language, TextSettings())
        reference = list(folded(tokenise(self._test.references[0])).words())
        seen = Counter(chain(*reference))
        accuracy = {
            name: word_accuracy(folded(tokenise(lines)).words(), reference, seen)
            for name, lines in self._texts.items()
        }
        pair = languages.Pair(language_by_script(self._test.source), self._language)
        systems = {
            name: shown_lines(self._texts[name], scored) for name, scored in self._scored.items()
        }
        section = Section(self._title, self._summary, accuracy, pack(pair, self._test, systems))
        shown = results_for_readers([self._summary], "the first run")
        with staged(path) as scratch:
            write_page(scratch, [section], [table_of("results", "All scores", self._rows, shown)])


def _checked(language: str) -> str:
    """As sacreBLEU has it, a pair stands for its target."""
    code = languages.named_by(language.rpartition("-")[2]) or languages.named_by(language)
    if not code:
        raise InputError(f"'{language}' is no language. Give a code such as pl or zh.")
    return code


def _names(paths: Sequence[Path]) -> list[str]:
    """The files' names or, if any are the same, the ends of their paths. A repeat is numbered."""
    names = [path.name for path in paths]
    if len(set(names)) < len(set(paths)):
        shared = os.path.commonpath([path.absolute().parent for path in paths])
        names = [str(path.absolute().relative_to(shared)) for path in paths]
    names = [os.fsencode(name).decode(errors="replace") for name in names]
    return [name if name not in names[:n] else f"{name} ({n + 1})" for n, name in enumerate(names)]
