"""Tuning and decoding with Moses, on the options that the built-in decoder would get."""

import logging
import re
import shlex
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from lexmt import languages
from lexmt.component import having
from lexmt.corpus.read import Parallel
from lexmt.engines.builtin.decode.decoder import COPY_PENALTY, Search
from lexmt.engines.builtin.model import Model, Trained
from lexmt.engines.builtin.phrases.extract import FEATURES
from lexmt.engines.builtin.phrases.pairs import Options
from lexmt.engines.builtin.phrases.tables_in import read_options
from lexmt.engines.builtin.phrases.tables_out import NAMES
from lexmt.engines.builtin.source import SourceText
from lexmt.engines.builtin.tune.tuner import Schedule
from lexmt.engines.moses.files import TABLE_NAMES, Layout, table_rows, table_text
from lexmt.engines.moses.running import run
from lexmt.engines.moses.training import LM
from lexmt.engines.moses.words import escaped, lines_of, unescaped
from lexmt.engines.scoring import dev_score
from lexmt.io.files import check_same_length
from lexmt.io.outputs import load_lines, scratch_beside, staged_stream, write_lines
from lexmt.text.symbols import TAG
from lexmt.text.tokenise import folded
from lexmt.translation.hypothesis import COPY, DEFAULT, PHRASE, Hypothesis, Segment, Tuned

MARK = "⟦unknown⟧"  # for -mark-unknown; unlike Moses' UNK, no word can start with it
_SEGMENT = re.compile(r"(.*?) \|(\d+)-(\d+)\|")

log = logging.getLogger(__name__)


class MosesFiles(NamedTuple):
    lm: Path
    tables: Path
    tuner: str
    programs: list[Path]  # the decoder, the tuning script, and those that it runs


def tune_model(
    model: Trained,
    moses: MosesFiles,
    dev: Parallel,
    search: Search,
    schedule: Schedule,
    seed: int,
    out: Path,
    threads: int,
) -> Tuned:
    with scratch_beside(out) as work:
        decoder = MosesDecoder(Model(model, threads), dev.source, moses, search, work)
        tuned = decoder.tune(dev, schedule, seed)
    log.info("dev score %.2f after %d iterations", max(tuned.curve), len(tuned.curve) - 1)
    return tuned


def decode_shard(
    model: Trained,
    moses: MosesFiles,
    tuned: list[Tuned],
    test: Parallel,
    shard: list[int],
    search: Search,
    out: Path,
    threads: int,
) -> list[list[Hypothesis]]:
    with scratch_beside(out) as work:
        decoder = MosesDecoder(Model(model, threads), test.shard(*shard), moses, search, work)
        return [decoder.hypotheses(one.weights[DEFAULT]) for one in tuned]


class MosesDecoder:
    """Some lines, and the model that Moses needs for just those, in the folder `work`."""

    def __init__(
        self,
        model: Model,
        lines: Sequence[str],
        files: MosesFiles,
        search: Search,
        work: Path,
    ) -> None:
        self._model, self._lines, self._files, self._search, self._work = (
            model,
            lines,
            files,
            search,
            work,
        )
        self._batch = model.gather(model.tokeniser(lines), find=self._read_options)
        self._origins: dict[tuple[str, str], str] = {}  # of each row of the second table
        tables = [self._write_corpus_tables()]
        if having(model.components, "add_options"):  # otherwise unknown words are Moses' to copy
            tables.append(self._write_options_table())
        self._layout = Layout(tables)
        self._input = list(lines_of(self._batch.text))
        walled = (line.replace(TAG, f"<wall/> {TAG} <wall/>") for line in self._input)
        write_lines(work / "input", walled)
        self._flags = ["-threads", str(model.threads)]
        if self._batch.source.has(TAG).any():
            self._flags += ["-xml-input", "exclusive"]

    def _write_corpus_tables(self) -> list[str]:
        """Returns the features of the phrase table."""
        options, _, features = self._batch.parts[0]
        rows = table_rows(self._batch, options, features)
        self._write(NAMES[0], rows, "scores")
        self._write(NAMES[1], rows, "reordering")
        return features

    def _write_options_table(self) -> list[str]:
        """Returns its features."""
        parts = self._batch.parts[1:]
        features = list(dict.fromkeys(name for part in parts for name in part.features))
        rows = pl.concat(
            table_rows(self._batch, part.options, features).with_columns(origin=pl.lit(part.origin))
            for part in parts
        )
        rows = rows.unique(["source", "target"], keep="first", maintain_order=True)
        rows = rows.sort("source", maintain_order=True)
        self._write(TABLE_NAMES[1], rows, "scores")
        self._origins = {(s, t): o for s, t, o in rows.select("source", "target", "origin").rows()}
        return features

    def _read_options(self, source: SourceText) -> tuple[Options, list[str]]:
        text = source.text._replace(vocabulary=escaped(source.text.vocabulary))
        paths = [self._files.tables / name for name in NAMES]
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
            weights,
            str((self._files.lm / LM).absolute()),
            order,
            self._search,
            f"{self._work.absolute()}/",
        )
        write_lines(self._work / "moses.ini", lines)

    def tune(self, dev: Parallel, schedule: Schedule, seed: int) -> Tuned:
        """The weights of the iteration with the best score, and each iteration's score."""
        work, target = self._work, self._model.tokenisers.target
        references = [list(lines_of(folded(target(lines)))) for lines in dev.references]
        for number, lines in enumerate(references):
            write_lines(work / f"reference{number}", lines)
        self._write_ini(self._model.initial_weights)
        run(self._tuning_command(schedule, seed), work)
        runs = range(1, len(list(work.glob("mert-work/run*.moses.ini"))) + 1)
        outputs = filter(Path.exists, (work / f"mert-work/run{number}.out" for number in runs))
        curve = [
            dev_score(load_lines(path), references, schedule.metric, target.language)
            for path in outputs
        ]
        best = load_lines(work / f"mert-work/run{curve.index(max(curve)) + 1}.moses.ini")
        untuned = dict.fromkeys(self._model.initial_weights, 0.0) | {"copies": COPY_PENALTY}
        return Tuned({DEFAULT: untuned | self._layout.weights(best)}, curve)

    def _tuning_command(self, schedule: Schedule, seed: int) -> list[object]:
        decoder, script, *_ = self._files.programs
        language = self._model.tokenisers.target.language
        command: list[object] = [script, "input", "reference", decoder, "moses.ini"]
        command += ["--mertdir", decoder.parent, "--no-filter-phrase-table"]
        command += ["--maximum-iterations", schedule.iterations + 1, "--nbest", schedule.n_best]
        command += ["--decoder-flags", " ".join(self._flags), "--threads", self._model.threads]
        if self._files.tuner == "mira":
            command += ["--batch-mira", f"--batch-mira-args=-r {seed}"]
        else:
            command.append(f"--mertmertargs=-r {seed}")
        if not languages.has_spaces(language):
            command.append(f"--extractorargs=--filter {_splitter(language, self._work)}")
        return command

    def hypotheses(self, weights: Mapping[str, float]) -> list[Hypothesis]:
        self._write_ini(weights)
        command = [self._files.programs[0], "-f", "moses.ini", *self._flags]
        command += ["-report-segmentation", "-mark-unknown", "-unknown-word-prefix", MARK]
        run(command, self._work, "input", "output")
        outputs, source = load_lines(self._work / "output"), self._batch.source
        check_same_length({"Moses' input": len(self._input), "its output": len(outputs)})
        spelling = {word.lower(): word for word in reversed(self._batch.vocabulary)}
        rows = zip(self._input, outputs, strict=True)
        found = source.hypotheses(list(self._read(*lines, spelling)) for lines in rows)
        return [one._replace(line=line) for one, line in zip(found, self._lines, strict=True)]

    def _read(self, given: str, output: str, spelling: Mapping[str, str]) -> Iterator[Segment]:
        tokens = given.split(" ")
        for text, first, last in _SEGMENT.findall(output):
            start, stop, words = int(first), int(last) + 1, text.split()
            origin = self._origins.get((" ".join(tokens[start:stop]), " ".join(words)), PHRASE)
            plain = [unescaped(word.removeprefix(MARK)) for word in words]
            cased = plain if origin == PHRASE else [spelling.get(word, word) for word in plain]
            yield Segment(start, stop, cased, COPY if MARK in text else origin)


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
