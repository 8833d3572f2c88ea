"""A gettext catalogue, PO or MO. Fuzzy, obsolete and untranslated messages are left out."""

import codecs
import io
import struct

from babel.messages import Catalog, mofile, pofile

from lexmt import languages
from lexmt.corpus.formats import Versions, from_pairs
from lexmt.errors import InputError
from lexmt.io.files import read_chunks
from lexmt.io.source import Source
from lexmt.languages import Pair


def recognises(source: Source) -> bool:
    return source.suffix in (".po", ".mo")


def read(source: Source, pair: Pair) -> Versions:
    catalogue = _catalogue(source)
    other = pair[languages.side_of("en", pair) == 0]
    codes = source.languages or ["en", catalogue.locale_identifier or other]
    sides = [languages.side_of(code, pair) for code in codes]
    if sides not in ([0, 1], [1, 0]):
        raise InputError(
            f"{source.path}: it translates {codes[0]} into {codes[1]}, which does not fit {pair}. "
            "If that is wrong, give the setting `languages`."
        )
    pairs = []
    for message in catalogue:
        if message.id and not message.fuzzy:
            forms = (
                [text] if isinstance(text, str) else text or []
                for text in (message.id, message.string)
            )
            pairs += [
                tuple(" ".join(text.split()) for text in both) for both in zip(*forms, strict=False)
            ]
    return from_pairs(both[:: 1 if sides[0] == 0 else -1] for both in pairs if all(both))


def _catalogue(source: Source) -> Catalog:
    """Its header names its encoding."""
    stream = io.BytesIO(b"".join(read_chunks(source.path)).removeprefix(codecs.BOM_UTF8))
    try:
        if source.suffix == ".mo":
            return mofile.read_mo(stream)
        return pofile.read_po(stream, abort_invalid=True)
    except pofile.PoFileError as error:
        raise InputError(
            f"{source.path}, line {error.lineno + 1}: not valid PO: {error.line!r}"
        ) from None
    except (OSError, ValueError, LookupError, struct.error) as error:
        raise InputError(f"{source.path}: not a valid gettext catalogue: {error}") from None
