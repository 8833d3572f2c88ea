"""A trained system, ready to translate any text."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain, repeat
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexmt.arrays.threads import imap, pipe
from lexmt.component import Saved
from lexmt.components import Registry
from lexmt.engines.builtin.decode.decoder import Search
from lexmt.engines.builtin.model import Model, Trained
from lexmt.errors import InputError
from lexmt.io.files import without_controls
from lexmt.io.schema import schema_of_config
from lexmt.io.source import Source
from lexmt.languages import Pair, parse_pair
from lexmt.process import in_working_process
from lexmt.stages.calls import call, converted
from lexmt.stages.code import reference_to
from lexmt.system.folder import MANIFEST, Manifest, read_manifest, stored_parts
from lexmt.text.restoration import Restoration
from lexmt.text.tokenise import tokenisers
from lexmt.translation.explanation import (
    Explanation,
    explain_hypothesis,
    explain_match,
    explain_whole,
)
from lexmt.translation.hypothesis import DEFAULT, Hypothesis
from lexmt.translation.memory import Match, Memory
from lexmt.translation.postprocessor import Postprocessor
lazy from lexmt.engines.command.jobs import CommandTranslator, UserCommand
lazy from lexmt.lexicon.read import read_terms
lazy from lexmt.system.filling import fill_file
lazy from lexmt.system.migrate import from_format_1

if TYPE_CHECKING:
    from lexmt.system.filling import Filled

LINES = 500  # that are translated together


def open_system(
    folder: Path,
    threads: int,
    terms: Path | None,
    plugins: Sequence[str | Path],
    run_commands: bool,
    memory: bool,
) -> Translator:
    manifest = read_manifest(folder)
    try:
        if manifest["format"] == 1:
            manifest, parts, saved = in_working_process(from_format_1, folder, manifest)
        else:
            parts, saved = stored_parts(folder, manifest)
        if not memory:
            parts.pop("memory", None)
        components = _defined(saved, Registry(plugins), folder)
        if manifest["engine"] != "command":
            entries = (
                in_working_process(_read_terms, terms, parse_pair(manifest["pair"]))
                if terms
                else []
            )
            return PhraseBased(manifest, parts, components, threads, entries)
        if terms:
            raise InputError(f"{folder} translates by a command, so no terms can be bound in it.")
        if not run_commands:
            raise InputError(
                f"{folder} translates by running the command {manifest['command']}. If you trust it, "
                "give --run-commands, or run_commands=True in Python."
            )
        return ByCommand(manifest, parts, folder, components, threads)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise InputError(
            f"{folder / MANIFEST} does not describe a whole system: {cause}."
        ) from None


def _defined(components: list[Saved], registry: Registry, folder: Path) -> list[Saved]:
    """A folder gives only names. The code is lexmt's, or that which the user has installed or named."""
    found = []
    for one in components:
        try:
            found.append(one._replace(definition=reference_to(registry.kind_of(one.name))))
        except InputError:
            raise InputError(
                f"{folder} needs the component '{one.name}'. Install its package, or name its file with "
                "--plugin FILE, or with plugins=[FILE] in Python."
            ) from None
    return found


def _read_terms(path: Path, pair: Pair) -> list[tuple[str, str]]:
    return read_terms([Source(path)], pair)


class Translator:
    _at_once = 1  # batches

    def __init__(self, manifest: Manifest, parts: dict[str, Any], threads: int) -> None:
        self.pair, self.strategy = parse_pair(manifest["pair"]), manifest["strategy"]
        _check_settings("text", manifest["text"])
        orthography = converted(parts["orthography"], dict)
        self._tokenisers = tokenisers(manifest["pair"], manifest["text"], orthography)
        self._memory: Memory | None = converted(parts.get("memory"), Memory)
        self._threads = threads

    def translate(self, lines: Iterable[str], memory: bool = True) -> list[str]:
        """One translation for each line, in order. With `memory`, a line of the training data has its own."""
        batches = list(self._batches([_cleaned(lines)]))
        found = imap(partial(self._translated, memory), batches, min(self._threads, self._at_once))
        return list(chain.from_iterable(found))

    def explain(self, lines: Iterable[str]) -> list[Explanation]:
        """For each line, its `source` and `output`, and the same of its `phrases`, with their origins."""
        return [one for batch in self._batches([_cleaned(lines)]) for one in self._explained(batch)]

    def fill(self, path: str | Path, out: str | Path) -> Filled:
        """Translate the empty entries of a PO, POT or XLIFF file. The two names may be the same."""
        return fill_file(self, Path(path), Path(out))

    def stream(
        self, blocks: Iterable[list[str]], sink: Callable[[list[str]], object], memory: bool = True
    ) -> None:
        """Give `sink` the translations of blocks of lines, in order and as soon as they are ready."""
        # One batch's options are gathered while another's are searched.
        threads = min(self._threads, self._at_once)
        pipe(self._batches(blocks), partial(self._translated, memory), sink, threads)

    def _translated(self, memory: bool, lines: list[str]) -> list[str]:
        matches = self._recalled(lines) if memory else [None] * len(lines)
        return _merged(lines, matches, lambda _, match: match.text, self._decode)

    def _explained(self, lines: list[str]) -> list[Explanation]:
        return _merged(lines, self._recalled(lines), explain_match, self._explain_decoding)

    def _recalled(self, lines: list[str]) -> list[Match | None]:
        return [self._memory.look_up(line) if self._memory else None for line in lines]

    def _batches(self, blocks: Iterable[list[str]]) -> Iterable[list[str]]:
        return blocks

    def _decode(self, lines: list[str]) -> list[str]:
        raise NotImplementedError

    def _explain_decoding(self, lines: list[str]) -> list[Explanation]:
        raise NotImplementedError


def _cleaned(lines: Iterable[str]) -> list[str]:
    if isinstance(lines, str):
        raise TypeError("translate takes a list of lines, not one string.")
    return ["\r\n".join(map(without_controls, line.split("\r\n"))) for line in lines]


def _merged[T](
    lines: list[str],
    matches: Sequence[Match | None],
    recall: Callable[[str, Match], T],
    decode: Callable[[list[str]], list[T]],
) -> list[T]:
    """Only the lines without a match in the memory are decoded."""
    rows = list(zip(lines, matches, strict=True))
    others = [line for line, match in rows if not match]
    decoded = iter(decode(others) if others else ())
    return [recall(line, match) if match else next(decoded) for line, match in rows]


class PhraseBased(Translator):
    _at_once = 2

    def __init__(
        self,
        manifest: Manifest,
        parts: dict[str, Any],
        components: list[Saved],
        threads: int,
        terms: list[tuple[str, str]],
    ) -> None:
        super().__init__(manifest, parts, threads)
        _check_settings("decoder", manifest["decoder"])
        self.weights, self.search = manifest["weights"], Search(**manifest["decoder"])
        given = {"tokenisers": self._tokenisers, "lm": parts["lm"], "phrases": parts["phrases"]}
        self.model = Model(call(Trained, given, components=components), threads, terms)
        for kind in {DEFAULT, *self.weights}:
            if not all(map(math.isfinite, self.model.vector(self.weights[kind]))):
                raise ValueError("a weight is not a finite number")
        restoration = converted(parts["restoration"], Restoration)
        self._postprocessor = Postprocessor(self._tokenisers, restoration, self.model.components)

    def _batches(self, blocks: Iterable[list[str]]) -> Iterable[list[str]]:
        return (block[at : at + LINES] for block in blocks for at in range(0, len(block), LINES))

    def _recalled(self, lines: list[str]) -> list[Match | None]:
        """A binding term overrules the memory."""
        matches, terms = super()._recalled(lines), self.model.terms
        if not terms or not any(matches):
            return matches
        rows = zip(matches, self._tokenisers.source(lines).words(), strict=True)
        return [one if one and terms.are_kept(tokens, one.text) else None for one, tokens in rows]

    def _hypotheses(self, lines: list[str], scored: bool) -> Sequence[Hypothesis]:
        (hypotheses,) = self.model.translate(lines, [self.weights], self.search, scored)
        return self._postprocessor.rewrite(hypotheses)

    def _decode(self, lines: list[str]) -> list[str]:
        return self._postprocessor.text(self._hypotheses(lines, scored=False))

    def _explain_decoding(self, lines: list[str]) -> list[Explanation]:
        hypotheses, restorer = self._hypotheses(lines, scored=True), self._postprocessor.text
        return list(
            map(
                explain_hypothesis,
                hypotheses,
                restorer(hypotheses),
                restorer.phrases(hypotheses),
                strict=True,
            )
        )


class ByCommand(Translator):
    """Its command runs in the current folder, once for each block of lines."""

    def __init__(
        self,
        manifest: Manifest,
        parts: dict[str, Any],
        folder: Path,
        components: list[Saved],
        threads: int,
    ) -> None:
        super().__init__(manifest, parts, threads)
        command, self._model = UserCommand(manifest["command"], Path()), folder / "model"
        opened = [one.opened(self._tokenisers, threads) for one in components]
        self._translator = CommandTranslator(command, self._tokenisers, opened, threads)

    def _decode(self, lines: list[str]) -> list[str]:
        # The command reads line by line, so a line can have no break inside it.
        single = [" ".join(line.splitlines()) for line in lines]
        return self._translator.translate(self._model, single)

    def _explain_decoding(self, lines: list[str]) -> list[Explanation]:
        return list(map(explain_whole, lines, self._decode(lines), repeat("command")))


def _check_settings(group: str, values: dict[str, Any]) -> None:
    """By the config's own limits, without the schema's library, which is slow to load."""
    kinds = {"integer": int, "boolean": bool}
    for name, value in values.items():
        rule = schema_of_config()["properties"][group]["properties"][name]
        valid = value in rule["enum"] if "enum" in rule else type(value) is kinds[rule["type"]]
        if not valid or "maximum" in rule and not rule["minimum"] <= value <= rule["maximum"]:
            raise ValueError(f"{group}.{name} cannot be {value!r}")
