"""A user's file, with what the config says of how to read it."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, Self

from lexmt.io.files import COMPRESSIONS, read_lines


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
    def from_config(cls, settings: dict[str, Any]) -> Self:
        return cls(**{**settings, "path": Path(settings["path"])})

    @property
    def suffix(self) -> str:
        """In lower case, and ignoring compression."""
        name = Path(self.path.name.lower())
        return name.with_suffix("").suffix if name.suffix in COMPRESSIONS else name.suffix

    def head(self, count: int = 50) -> list[str]:
        """The first lines that are not blank."""
        return list(islice(filter(str.strip, read_lines(self.path, self.encoding)), count))
