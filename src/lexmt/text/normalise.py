"""One spelling for what Unicode can spell in several ways."""

import re
import unicodedata

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
CURLY_APOSTROPHE = re.compile(r"’(?<=[\w\ufffc]’)(?=[^\W\d_\u0e00-\u0eff\u2e80-\ud7ff]|\ufffc)")


def normalised(text: str) -> str:
    """The text in composed form, without invisible marks, and with straight apostrophes in words."""
    if text.isascii():
        return text
    return CURLY_APOSTROPHE.sub("'", unicodedata.normalize("NFC", _INVISIBLE.sub("", text)))
