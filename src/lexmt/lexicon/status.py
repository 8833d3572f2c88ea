"""What a termbase or a glossary says of a term's use."""

import re
from enum import IntEnum
from functools import lru_cache


class Status(IntEnum):
    """From the first choice to the last."""

    UNTRANSLATED = 0  # a term that stays as it is, such as a product's name
    PREFERRED = 1
    PLAIN = 2
    ADMITTED = 3
    REJECTED = 4


# TBX's values, and those of common tools and languages, without spaces or punctuation.
_VALUES = {
    Status.UNTRANSLATED: "dnt$|(do)?no?ttranslate|(un|non|not)translatable|notranslate|readonly|"
    "nichtübersetzen|nepastraduire",
    Status.REJECTED: "(do)?no?t(use|tobeused)|not(recommended|allowed|approved|permitted|ok)|deprec|supersed|"
    "obsol[eè]t|forbid|prohib|reject|avoid|bann|block|blacklist|disallow|discourag|outdated|invalid|"
    "incorrect|wrong|retired|withdrawn|verboten|veraltet|abgelehnt|gesperrt|interdit|déconseill|"
    "rejet|àéviter|zakazan|zabronion|przestarza|niezalecan"
    "|nicht(verwenden|benutzen|empfohlen|erlaubt|zulässig)",
    Status.PREFERRED: "prefer|préfér|recommend|bevorzugt|vorzug|zalecan",
    Status.ADMITTED: "admit|admis|allow|permit|tol[eé]r|acceptable|alternat|synonym|propos|draft|pending|"
    "provisional|candidate|erlaubt|zulässig|zugelassen|dopuszcz",
    Status.PLAIN: "$|approv|approuv|accepted|standard|legal|regulat|final|valid|active|ok$|new$|review|"
    "confirm|verif|done|translated|terminology|freigegeben|genehmigt|zatwierdz",
}
_STATUS_FIELD = re.compile(
    r"status|statut|estado|normativeauthori[sz]ation|^usage$|^flags$|^state$"
)
# Fields that hold yes or no: the answer that marks a term, and how.
_FLAG_FIELDS = {
    "translationneeded|translatable|translate|needstranslation": (False, Status.UNTRANSLATED),
    _VALUES[Status.UNTRANSLATED]: (True, Status.UNTRANSLATED),
    "(is)?(forbidden|deprecated|obsolete|prohibited)(term)?|donotuse": (True, Status.REJECTED),
    "(is)?preferred": (True, Status.PREFERRED),
}
_ANSWERS = dict.fromkeys(("yes", "y", "true", "1", "x", "ja", "oui", "tak"), True)
_ANSWERS |= dict.fromkeys(("no", "n", "false", "0", "nein", "non", "nie"), False)


def _bare(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


@lru_cache(1 << 12)
def status_in(field: str, value: str) -> Status | None:
    """What a note of that type, or a cell under that heading, says. It is None for an unknown status."""
    name, text = _bare(field), _bare(value)
    for names, (answer, status) in _FLAG_FIELDS.items():
        if re.fullmatch(names, name):
            return status if _ANSWERS.get(text) == answer else Status.PLAIN
    parts = [_bare(part) for part in value.split(",")]
    known = (
        status for status, starts in _VALUES.items() if any(re.match(starts, p) for p in parts)
    )
    return next(known, None)


@lru_cache(1 << 12)
def is_status_field(field: str) -> bool:
    name = _bare(field)
    return bool(_STATUS_FIELD.search(name) or re.fullmatch("|".join(_FLAG_FIELDS), name))


def combined(statuses: set[Status | None]) -> Status:
    """Of all that is said of one term, what weighs most."""
    order = (Status.REJECTED, Status.UNTRANSLATED, Status.ADMITTED, Status.PREFERRED)
    return next((status for status in order if status in statuses), Status.PLAIN)
