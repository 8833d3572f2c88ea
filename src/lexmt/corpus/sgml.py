"""NIST and WMT SGML test sets, which have a file for each language and are seldom valid XML."""

import re
from xml.sax.saxutils import unescape

from lexmt import languages
from lexmt.errors import InputError
from lexmt.io.source import Source

Segments = dict[tuple[str, str], str]  # by document and segment id

_PART = re.compile(
    r"<(srcset|refset|tstset|doc)\b([^>]*)>|<seg\b([^>]*?)(?:/>|>(.*?)</seg\s*>)", re.I | re.S
)
_ATTRIBUTE = re.compile(r"""(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")


def recognises(source: Source) -> bool:
    return source.mentions(r"<(srcset|refset|tstset)\b")


def read_versions(source: Source, language: str) -> list[Segments]:
    """One for each `refid` or `sysid`."""
    text = "\n".join(source.lines())
    versions: dict[tuple[str, str], Segments] = {}
    current: dict[str, str] = {}  # the attributes of the set and the document
    for part in _PART.finditer(text):
        found = {
            name.lower(): "".join(value)
            for name, *value in _ATTRIBUTE.findall(part[2] or part[3] or "")
        }
        if not part[1]:
            segments = versions.setdefault((current.get("refid", ""), current.get("sysid", "")), {})
            key = current.get("docid", ""), found.get("id", str(len(segments)))
            if key in segments or "<seg" in (part[4] or "").lower():
                line = text.count("\n", 0, part.start()) + 1
                raise InputError(
                    f"{source.path}, line {line}: segment {key[1]} is repeated, or not closed."
                )
            segments[key] = " ".join(
                unescape(part[4] or "", {"&quot;": '"', "&apos;": "'"}).split()
            )
            continue
        current |= found
        declared = languages.named_by(
            found.get("srclang" if part[1].lower() == "srcset" else "trglang", "")
        )
        if declared not in (None, languages.base(language)):
            raise InputError(
                f"{source.path}: it says that its language is {declared}, not {language}."
            )
    return list(versions.values()) or [{}]


def in_order(segments: Segments, model: Segments, source: Source) -> list[str]:
    """The segments as lines, in the order of the same ones in `model`."""
    if unmatched := set(segments) ^ set(model):
        document, segment = min(unmatched)
        raise InputError(
            f"{source.path}: segment {segment} of the document {document} is in only one language."
        )
    return [segments[key] for key in model]
