"""Tuning and decoding with Moses, on the options that the built-in decoder would get."""

import re
import shlex
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from sacrebleu.metrics import BLEU

from lexmt import languages
from lexmt.corpus.read import Parallel
from lexmt.engine.decode.decoder import COPY_PENALTY, Search
from lexmt.engine.phrases.extract import FEATURES
from lexmt.engine.phrases.pairs import Options
from lexmt.engine.phrases.tables_in import read_options
from lexmt.engine.phrases.tables_out import NAMES
from lexmt.engine.tune.tuner import Schedule
from lexmt.io.files import check_same_length
from lexmt.io.outputs import load_lines, staged_stream, write_lines
from lexmt.moses.files import TABLE_NAMES, Layout, table_rows, table_text
from lexmt.moses.install import run
from lexmt.moses.words import escaped, lines_of, unescaped
from lexmt.system.draft import COPY, PHRASE, Draft, Piece
from lexmt.system.model import Model
from lexmt.system.source import Source
from lexmt.text.protect import TAG
from lexmt.text.tokenise import folded

MARK = "⟦unknown⟧"  # for -mark-unknown; unlike Moses' UNK, no word can start with it
_SEGMENT = re.compile(r"(.*?) \|(\d+)-(\d+)\|")


class Task:
    """Some lines, and the model that Moses needs for just those, in the folder `work`."""

    def __init__(
        self,
        model: Model,
        lines: Sequence[str],
        tables: Path,
        lm: Path,
        settings: Mapping[str, Any],
        search: Search,
        work: Path,
        tuning: bool = False,
    ) -> None:
        self._model, self._settings, self._search, self._work = model, settings, search, work
        self._tables, self._lm, self._root = tables, lm.absolute(), Path(settings["root"])
        self._batch = batch = model.gather(
            lines, model.tokeniser(lines), tuning, self._read_options
        )
        # Only a guide has options beyond the corpus's. Other unknown words are Moses' to copy.
        corpus, *others = batch.parts
        first = list(corpus.features)
        second = (
            list(dict.fromkeys(name for part in others for name in part.features))
            if model.guide
            else []
        )
        rows = table_rows(batch, corpus.options, first)
        self._write(NAMES[0], rows, "scores")
        self._write(NAMES[1], rows, "reordering")
        self._pieces: dict[tuple[str, str], str] = {}  # the origin of each row of the second table
        if second:
            extra = pl.concat(
                table_rows(batch, p.options, second).with_columns(origin=pl.lit(p.origin))
                for p in others
            )
            extra = extra.unique(["source", "target"], keep="first", maintain_order=True).sort(
                "source", maintain_order=True
            )
            self._write(TABLE_NAMES[1], extra, "scores")
            self._pieces = {
                (s, t): origin for s, t, origin in extra.select("source", "target", "origin").rows()
            }
        self._layout = Layout([first, second] if second else [first])
        self._input = list(lines_of(batch.text))
        write_lines(
            work / "input", (line.replace(TAG, f"<wall/> {TAG} <wall/>") for line in self._input)
        )
        self._flags = [
            "-threads",
            str(model.threads),
            *["-xml-input", "exclusive"] * bool(batch.source.has(TAG).any()),
        ]

    def _read_options(self, source: Source) -> tuple[Options, list[str]]:
        text = source.text._replace(vocabulary=escaped(source.text.vocabulary))
        paths = [self._tables / name for name in NAMES]
        longest = self._model.index.corpus.max_length
        options, words = read_options(
            text, paths[0], paths[1], len(FEATURES), longest, with_counts=True
        )
        hidden = np.cumsum(source.hidden)
        visible = hidden[options.positions + options.lengths - 1] == hidden[options.positions - 1]
        return options.keep(visible), list(map(unescaped, words))

    def _write(self, name: str, rows: pl.DataFrame, column: str) -> None:
        with staged_stream(self._work / name) as stream:
            stream.write(table_text(rows, column))

    def _write_ini(self, weights: Mapping[str, float]) -> None:
        order = len(self._model.lm.levels) - 1
        lines = self._layout.ini(
            weights, str(self._lm), order, self._search, f"{self._work.absolute()}/"
        )
        write_lines(self._work / "moses.ini", lines)

    def tune(
        self, dev: Parallel, schedule: Schedule, seed: int
    ) -> tuple[dict[str, float], list[float]]:
        """The weights of the iteration with the best BLEU, and each iteration's BLEU."""
        work, target = self._work, self._model.tokenisers.target
        references = [list(lines_of(folded(target(lines)))) for lines in dev.references]
        for number, lines in enumerate(references):
            write_lines(work / f"reference{number}", lines)
        self._write_ini(self._model.initial_weights)
        command = [self._root / "scripts/training/mert-moses.pl", "input", "reference"]
        command += [
            self._root / "bin" / self._settings["decoder"],
            "moses.ini",
            "--mertdir",
            self._root / "bin",
        ]
        command += [
            "--no-filter-phrase-table",
            "--maximum-iterations",
            schedule.iterations + 1,
            "--nbest",
            schedule.n_best,
        ]
        command += ["--decoder-flags", " ".join(self._flags), "--threads", self._model.threads]
        mira = self._settings["tuner"] == "mira"
        command += (
            ["--batch-mira", f"--batch-mira-args=-r {seed}"]
            if mira
            else [f"--mertmertargs=-r {seed}"]
        )
        if not languages.has_spaces(target.language):
            command.append(f"--extractorargs=--filter {_splitter(target.language, work)}")
        run(command, work)
        bleu = BLEU(
            tokenize=languages.bleu_tokeniser(target.language), force=True, references=references
        )
        runs = range(1, len(list(work.glob("mert-work/run*.moses.ini"))) + 1)
        outputs = (work / f"mert-work/run{number}.out" for number in runs)
        curve = [
            bleu.corpus_score(load_lines(path), None).score for path in outputs if path.exists()
        ]
        best = load_lines(work / f"mert-work/run{curve.index(max(curve)) + 1}.moses.ini")
        return dict.fromkeys(self._model.initial_weights, 0.0) | {
            "copies": COPY_PENALTY
        } | self._layout.weights(best), curve

    def drafts(self, weights: Mapping[str, float]) -> list[Draft]:
        self._write_ini(weights)
        command = [self._root / "bin" / self._settings["decoder"], "-f", "moses.ini", *self._flags]
        command += ["-report-segmentation", "-mark-unknown", "-unknown-word-prefix", MARK]
        run(command, self._work, "input", "output")
        outputs, source = load_lines(self._work / "output"), self._batch.source
        check_same_length({"Moses' input": len(self._input), "its output": len(outputs)})
        spelling = {word.lower(): word for word in reversed(self._batch.spelling)}
        pieces = (
            list(self._read(*lines, spelling)) for lines in zip(self._input, outputs, strict=True)
        )
        return list(
            map(Draft, source.lines, source.cased.words(), pieces, source.unknown_by_line())
        )

    def _read(self, given: str, output: str, spelling: Mapping[str, str]) -> Iterator[Piece]:
        tokens = given.split(" ")
        for text, first, last in _SEGMENT.findall(output):
            start, stop, words = int(first), int(last) + 1, text.split()
            origin = self._pieces.get((" ".join(tokens[start:stop]), " ".join(words)), PHRASE)
            plain = [unescaped(word.removeprefix(MARK)) for word in words]
            cased = plain if origin == PHRASE else [spelling.get(word, word) for word in plain]
            yield Piece(start, stop, cased, COPY if MARK in text else origin)


def _splitter(language: str, work: Path) -> Path:
    """A program that splits lines into the units that BLEU counts, for Moses' extractor."""
    code = (
        "import sys; from sacrebleu.metrics import BLEU\n"
        f"split = BLEU(tokenize={languages.bleu_tokeniser(language)!r}).tokenizer\n"
        "for line in sys.stdin: print(split(line), flush=True)"
    )
    path = work.absolute() / "split"
    write_lines(path, ["#!/bin/sh", shlex.join(["exec", sys.executable, "-X", "utf8", "-c", code])])
    path.chmod(0o755)
    return path
