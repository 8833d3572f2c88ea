"""Training and translating by the user's commands. They get raw text, and give raw text."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from lexmt.component import Component, Saved
from lexmt.corpus.read import Parallel
from lexmt.engines.command.engine import PLACEHOLDER
from lexmt.engines.scoring import dev_score
from lexmt.io.files import check_same_length, read_lines
from lexmt.io.outputs import write_lines
from lexmt.languages import Pair
from lexmt.programs import run_program
from lexmt.text.offsets import character_spans
from lexmt.text.tokenise import Tokenisers, folded
from lexmt.translation.hypothesis import Translations, Tuned, best_run
lazy from lexmt.lexicon.appended import SIDES, appended

_FILES = ("source", "target", "dev_source", "dev_target")


class UserCommand(NamedTuple):
    words: list[str]
    folder: Path  # that it runs in
    files: Sequence[Path] = ()  # that its words name

    def run(
        self,
        pair: Pair,
        threads: int,
        stdin: Path | None = None,
        stdout: Path | None = None,
        **values: object,
    ) -> None:
        values |= {
            "source_language": pair.source,
            "target_language": pair.target,
            "threads": threads,
        }
        words = [
            PLACEHOLDER.sub(lambda name: str(values.get(name[1], name[0])), word)
            for word in self.words
        ]
        variables = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], str(threads))
        run_program(words, self.folder, stdin, stdout, variables)


class CommandTranslator(NamedTuple):
    command: UserCommand
    tokenisers: Tokenisers
    components: Sequence[Component]
    threads: int

    def translate(self, model: Path, lines: Sequence[str]) -> list[str]:
        """Empty lines are not sent, and units that come back untranslated are parted again."""
        sent = [line for line in lines if line.strip()]
        joined, units = join_units(sent, self.tokenisers, self.components)
        with tempfile.TemporaryDirectory() as scratch:
            given, output = Path(scratch, "input"), Path(scratch, "the translate command's output")
            write_lines(given, joined)
            self.command.run(
                self.tokenisers.pair, self.threads, given, output, model=model.absolute()
            )
            found = list(read_lines(output))
        check_same_length({"the translate command's input": len(sent), "its output": len(found)})
        translations = map(_parted, found, units, strict=True)
        return [next(translations) if line.strip() else "" for line in lines]


def join_units(
    lines: Sequence[str], tokenisers: Tokenisers, components: Sequence[Component]
) -> tuple[list[str], list[list[str]]]:
    """The lines with underscores for the spaces inside each unit, and the units of each line."""
    joined, units = list(lines), [list[str]() for _ in lines]
    for component in components:
        cased = tokenisers.source(joined)
        spans = cased.spans_by_sentence(*component.source_units(folded(cased)))
        for row, tokens in enumerate(cased.words()):
            for start, stop in character_spans(joined[row], tokens, spans[row]):
                units[row].append(re.sub(r"\s", "_", joined[row][start:stop]))
                joined[row] = joined[row][:start] + units[row][-1] + joined[row][stop:]
    return joined, units


def _parted(line: str, units: list[str]) -> str:
    for unit in units:
        line = re.sub(
            re.escape(unit), lambda found: found[0].replace("_", " "), line, flags=re.IGNORECASE
        )
    return line


def write_text(
    corpus: Parallel,
    added: list[Path],
    dev: Parallel,
    tokenisers: Tokenisers,
    components: list[Saved],
    out: Path,
) -> None:
    sides = [corpus.source, corpus.references[0]]
    for lines, side in zip(sides, SIDES, strict=True):
        if added:
            texts, taken = appended(added, tokenisers, side)
            lines += [" ".join(text.split()) for text in texts.gather(taken)]
    opened = [one.opened(tokenisers, 1) for one in components]
    out.mkdir()
    for prefix, (source, target) in {"": sides, "dev_": [dev.source, dev.references[0]]}.items():
        rows = [
            n
            for n, both in enumerate(zip(source, target, strict=True))
            if all(map(str.strip, both))
        ]
        write_lines(
            out / f"{prefix}source", join_units([source[n] for n in rows], tokenisers, opened)[0]
        )
        write_lines(out / f"{prefix}target", (target[n] for n in rows))


def train(command: UserCommand, text: Path, pair: Pair, seed: int, out: Path, threads: int) -> None:
    out.mkdir()
    files = {name: (text / name).absolute() for name in _FILES}
    command.run(pair, threads, model=out.absolute(), seed=seed, **files)


def score_on_dev(
    command: UserCommand,
    model: Path,
    dev: Parallel,
    metric: str,
    tokenisers: Tokenisers,
    components: list[Saved],
    threads: int,
) -> Tuned:
    opened = [one.opened(tokenisers, threads) for one in components]
    lines = CommandTranslator(command, tokenisers, opened, threads).translate(model, dev.source)
    return Tuned({}, [dev_score(lines, dev.references, metric, tokenisers.pair.target)])


def translate_set(
    command: UserCommand,
    models: list[Path],
    tuned: list[Tuned],
    test: Parallel,
    tokenisers: Tokenisers,
    components: list[Saved],
    threads: int,
) -> Translations:
    opened = [one.opened(tokenisers, threads) for one in components]
    translator = CommandTranslator(command, tokenisers, opened, threads)
    return Translations(
        [translator.translate(model, test.source) for model in models], best_run(tuned)
    )
