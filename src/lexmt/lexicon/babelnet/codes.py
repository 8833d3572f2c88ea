"""BabelNet's codes for languages, most of which are those of Wikipedia's editions."""

from lexmt import languages
from lexmt.languages import Pair

_OWN = {tag: code for code, tag in languages.WIKIMEDIA.items() if "-" not in tag}
_OWN |= {"nb": "no", "fil": "tl", "hbs": "sh"}
_APART = ("sh", "tl", "tw", "bh", "mo")  # CLDR merges these with others, and BabelNet does not


def code_of(language: str) -> str:
    """Such as `NO` for `nb`, and `ZH_YUE` for `yue`."""
    written, base = languages.subtags(language)[0], languages.base(language)
    own = written if written in _APART else _OWN.get(written) or _OWN.get(base)
    # It has `PNB` and `MHR`, where CLDR has the macrolanguages `lah` and `chm`.
    return (own or (base if len(base) == 2 else written)).upper().replace("-", "_")


def side_of(code: str, pair: Pair) -> int | None:
    """Like `languages.side_of`, for one of BabelNet's codes."""
    tag = languages.from_wikimedia(code)
    side = languages.side_of(tag, pair)
    return side if side is not None and code_of(tag) == code_of(pair[side]) else None
