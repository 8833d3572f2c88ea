"""A user's file, with what the config says of how to read it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, Self

import webencodings

from lexmt import languages
from lexmt.errors import InputError, suggest
from lexmt.io.files import (
    COMPRESSIONS,
    MAX_LINE,
    members,
    read_blocks,
    read_chunks,
    read_lines,
    without_controls,
)

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_BINARY = (*WORKBOOKS, ".zip", ".tar", ".tgz", ".mo", ".gmo")
_CODES = re.compile(r"(?<![a-z])(?=([a-z]{2,3})-([a-z]{2,3})(?![a-z]))")
_HEAD = 1 << 16  # bytes


@dataclass(frozen=True)
class Source:
    path: Path
    format: str | None = None  # found from the name and the first lines, if not given
    languages: list[str] | None = None  # of the columns
    columns: list[int | str] | None = None  # source and target, by heading or by number from 1
    separator: str | None = None
    sheet: str | None = None  # of a workbook
    encoding: str = "utf-8"
    trusted: bool = False  # a lexicon that denoising leaves whole

    @classmethod
    def from_json(cls, settings: dict[str, Any]) -> Self:
        own = {field.name: settings[field.name] for field in fields(cls) if field.name in settings}
        return cls(Path(own.pop("path")), **own)

    @cached_property
    def name(self) -> str:
        """In lower case, and as it is once unpacked."""
        path = Path(self.path.name.lower())
        if path.suffix == ".zip" and len(inside := members(self.path)) == 1:
            return Path(inside[0]).name.lower()
        return path.stem if path.suffix in COMPRESSIONS else path.name

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix

    @cached_property
    def head(self) -> list[str]:
        """The first lines that are not blank, for telling formats apart. A binary file has none."""
        if self.path.is_dir() or self.suffix in _BINARY:
            return []
        start = next(read_chunks(self.path), b"")[:_HEAD]
        text, _ = webencodings.decode(start, webencodings.lookup(self.encoding) or "utf-8")
        lines = [line.rstrip("\r") for line in text.split("\n") if line.strip()]
        return list(map(without_controls, lines[:200]))

    def mentions(self, pattern: str) -> bool:
        return bool(re.search(pattern, "\n".join(self.head), re.IGNORECASE))

    def blocks(self) -> Iterator[str]:
        return read_blocks(self.path, self.encoding)

    def lines(self, longest: int = MAX_LINE) -> Iterator[str]:
        return read_lines(self.path, self.encoding, longest)

    @property
    def named_languages(self) -> Sequence[str]:
        """The two in a name such as `freedict-eng-pol.index`, if it has them."""
        found = _CODES.findall(self.name)
        return next((codes for codes in found if all(map(languages.named_by, codes))), ())

    def two_languages(self) -> Sequence[str]:
        """From the setting, or from its name."""
        if not (codes := self.languages or self.named_languages):
            raise InputError(
                f"{self.path}: say which two languages it has with the setting `languages`."
            )
        return [languages.tag_of(code) or code for code in codes]

    def reader(self, readers: Mapping[str, ModuleType], default: str) -> ModuleType:
        """Of modules by format: the one that the setting names, or the first that `recognises` it."""
        if self.format and self.format not in readers:
            raise InputError(
                f"{self.path}: there is no format '{self.format}'. {suggest(self.format, readers)}"
            )
        recognised = (
            name for name in readers if name != default and readers[name].recognises(self)
        )
        name = self.format or next(recognised, None)
        if not name and self.mentions(r"\A\s*(<\?xml|<!doctype|\[\s*$|\{\s*\")"):
            raise InputError(
                f"{self.path}: lexmt does not know this kind of file. It reads: {', '.join(readers)}."
            )
        return readers[name or default]
