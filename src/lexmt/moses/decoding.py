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
from lexmt.io.keyed import by_key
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
        self._batch = model.gather(lines, model.tokeniser(lines), tuning, self._read_options)
        self._pieces: dict[tuple[str, str], str] = {}  # the origin of each row of the second table
        # Only a guide has options beyond the corpus's. Other unknown words are Moses' to copy.
        features = [self._write_corpus_tables()]
        self._layout = Layout([*features, self._write_guide_table()] if model.guide else features)
        self._input = list(lines_of(self._batch.text))
        walled = (line.replace(TAG, f"<wall/> {TAG} <wall/>") for line in self._input)
        write_lines(work / "input", walled)
        self._flags = ["-threads", str(model.threads)]
        self._flags += ["-xml-input", "exclusive"] * bool(self._batch.source.has(TAG).any())

    def _write_corpus_tables(self) -> list[str]:
        """Returns the features of the phrase table."""
        options, _, features = self._batch.parts[0]
        rows = table_rows(self._batch, options, features)
        self._write(NAMES[0], rows, "scores")
        self._write(NAMES[1], rows, "reordering")
        return features

    def _write_guide_table(self) -> list[str]:
        """Returns its features."""
        parts = self._batch.parts[1:]
        features = list(dict.fromkeys(name for part in parts for name in part.features))
        rows = pl.concat(
            table_rows(self._batch, part.options, features).with_columns(origin=pl.lit(part.origin))
            for part in parts
        )
        rows = by_key(rows.unique(["source", "target"], keep="first", maintain_order=True))
        self._write(TABLE_NAMES[1], rows, "scores")
        self._pieces = {(s, t): o for s, t, o in rows.select("source", "target", "origin").rows()}
        return features

    def _read_options(self, source: Source) -> tuple[Options, list[str]]:
        text = source.text._replace(vocabulary=escaped(source.text.vocabulary))
        paths = [self._tables / name for name in NAMES]
        longest = self._model.index.corpus.max_length
        options, words = read_options(
            text, paths[0], paths[1], len(FEATURES), longest, self._model.threads, with_counts=True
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
        run(self._tuning_command(schedule, seed), work)
        tokeniser = languages.bleu_tokeniser(target.language)
        bleu = BLEU(tokenize=tokeniser, force=True, references=references)
        runs = range(1, len(list(work.glob("mert-work/run*.moses.ini"))) + 1)
        outputs = filter(Path.exists, (work / f"mert-work/run{number}.out" for number in runs))
        curve = [bleu.corpus_score(load_lines(path), None).score for path in outputs]
        best = load_lines(work / f"mert-work/run{curve.index(max(curve)) + 1}.moses.ini")
        untuned = dict.fromkeys(self._model.initial_weights, 0.0) | {"copies": COPY_PENALTY}
        return untuned | self._layout.weights(best), curve

    def _tuning_command(self, schedule: Schedule, seed: int) -> list[object]:
        programs, language = self._root / "bin", self._model.tokenisers.target.language
        command: list[object] = [self._root / "scripts/training/mert-moses.pl", "input"]
        command += ["reference", programs / self._settings["decoder"], "moses.ini"]
        command += ["--mertdir", programs, "--no-filter-phrase-table"]
        command += ["--maximum-iterations", schedule.iterations + 1, "--nbest", schedule.n_best]
        command += ["--decoder-flags", " ".join(self._flags), "--threads", self._model.threads]
        if self._settings["tuner"] == "mira":
            command += ["--batch-mira", f"--batch-mira-args=-r {seed}"]
        else:
            command.append(f"--mertmertargs=-r {seed}")
        if not languages.has_spaces(language):
            command.append(f"--extractorargs=--filter {_splitter(language, self._work)}")
        return command

    def drafts(self, weights: Mapping[str, float]) -> list[Draft]:
        self._write_ini(weights)
        command = [self._root / "bin" / self._settings["decoder"], "-f", "moses.ini", *self._flags]
        command += ["-report-segmentation", "-mark-unknown", "-unknown-word-prefix", MARK]
        run(command, self._work, "input", "output")
        outputs, source = load_lines(self._work / "output"), self._batch.source
        check_same_length({"Moses' input": len(self._input), "its output": len(outputs)})
        spelling = {word.lower(): word for word in reversed(self._batch.spelling)}
        rows = zip(self._input, outputs, strict=True)
        return source.drafts(list(self._read(*lines, spelling)) for lines in rows)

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
