"""Filling a catalogue's empty entries. All else in the file stays as it is, byte for byte."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lexmt.errors import InputError
from lexmt.io.catalogues.po import is_po
from lexmt.io.catalogues.xliff import is_xliff
from lexmt.io.files import read_bytes
from lexmt.io.source import Source
from lexmt.system.filling.messages import Draft, translate_messages
from lexmt.system.filling.po import PoDraft
from lexmt.system.filling.xliff import XliffDraft
from lexmt.system.saving import saving

if TYPE_CHECKING:
    from lexmt.system.translator import Translator


class Filled(NamedTuple):
    content: bytes
    texts: list[str]  # that were to be translated
    entries: int  # that now have a translation
    left: int  # that stay empty, since no translation kept their placeholders


def is_catalogue(path: Path) -> bool:
    """A pipe is never one, since looking at it would use it up."""
    return path.is_file() and (is_po(Source(path)) or is_xliff(Source(path)))


def fill(system: Translator, path: Path, content: bytes) -> Filled:
    if not is_catalogue(path):
        raise InputError(f"{path} is not a PO, POT or XLIFF file.")
    source = Source(path)
    draft: Draft = (PoDraft if is_po(source) else XliffDraft)(source, content, system.pair)
    messages = list(dict.fromkeys(one for entry in draft.wanted for one in entry))
    found = translate_messages(system, messages)
    texts = [
        [found[one] for one in entry] if all(one in found for one in entry) else None
        for entry in draft.wanted
    ]
    left = texts.count(None)
    return Filled(draft.filled(texts), [one.text for one in messages], len(texts) - left, left)


def fill_file(system: Translator, path: Path, out: Path) -> Filled:
    content, in_place = read_bytes(path), out.exists() and out.samefile(path)
    if out.suffix.lower() in (".mo", ".gmo", ".zip"):
        raise InputError(f"{out}: the output has the format of {path}, so give it the same ending.")
    with saving(out, in_place) as stream:
        filled = fill(system, path, content)
        if in_place and read_bytes(path) != content:
            raise InputError(f"{path} was changed while it was translated, and is left as it is.")
        stream.write(filled.content)
    return filled
