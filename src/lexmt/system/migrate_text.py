"""The text handling of a system of format 1, in today's terms.

Format 1 has words that Moses' rules split, a table of their usual case, and nothing of their
spacing. The tokenisers are told how its words were split, as if they had learnt that from its
corpus, and its table becomes the weights of a case model.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from lexmt import languages
from lexmt.arrays import Array
from lexmt.arrays.sentences import from_tokens
from lexmt.engines.builtin.phrases.index import PhraseIndex
from lexmt.io.outputs import load_json
from lexmt.text.brackets import usual_quotes
from lexmt.text.capitals import lower
from lexmt.text.case import casing_from
from lexmt.text.orthography import Orthography
from lexmt.text.restoration import Restoration
from lexmt.text.spacing import CLOSE, LONE, NUMBER, OPEN, WORD, Spacing, spacing_from

_SAMPLE = 5000  # lines of the corpus that show its quotation marks


def text_parts(folder: Path, manifest: Mapping[str, Any], index: PhraseIndex) -> dict[str, Any]:
    """Its `orthography` and `restoration`, and its `phrases` with their words as they are folded now."""
    source, target = languages.parse_pair(manifest["pair"])
    counts = np.bincount(index.corpus.source.tokens, minlength=len(index.source_vocabulary))
    learnt = {
        "source": _orthography(source, index.source_vocabulary, counts)._asdict(),
        "target": _orthography(target, [], counts[:0])._asdict(),
    }
    usual, after, before, _ = load_json(folder / "casing.json")
    casing = casing_from(usual, _by_two_words(after), _by_two_words(before))
    restoration = Restoration(casing, _spacing(target), {}, _quotes(index))
    words = _refolded(index.source_vocabulary)
    phrases = index._replace(source_vocabulary=words)
    return {"orthography": learnt, "restoration": restoration, "phrases": phrases}


def _orthography(language: str, vocabulary: list[str], counts: Array) -> Orthography:
    """Moses' rules know the apostrophe of three languages, and take any other as a token."""
    seen = dict(zip(vocabulary, counts.tolist(), strict=True))
    stopped = (word[:-1] for word in vocabulary if word.endswith(".") and word[:-1].isalpha())
    return Orthography(
        inner="",
        eliding="'" if languages.base(language) in ("fr", "it") else "",
        suffixing="'" if languages.base(language) == "en" else "",
        abbreviations=[word for word in stopped if seen[f"{word}."] > seen.get(word, 0)],
    )


def _by_two_words(forms: Mapping[str, str]) -> dict[tuple[str, str], str]:
    return {(key.partition(" ")[0], key.partition(" ")[2]): form for key, form in forms.items()}


def _spacing(language: str) -> Spacing:
    """Format 1 spaced all languages alike, except French."""
    gaps = {(LONE + "'", WORD): "", (WORD, LONE + "'"): ""}
    if languages.base(language) == "fr":
        gaps |= {(WORD, sign): " " for sign in (*";:!?%", CLOSE + "»")}
        gaps |= {(OPEN + "«", WORD): " ", (NUMBER, "%"): " "}
    return spacing_from(gaps)


def _quotes(index: PhraseIndex) -> dict[str, str]:
    target = from_tokens(index.corpus.target.tokens, index.target_vocabulary)
    return usual_quotes(target.take(np.arange(0, target.size, target.size // _SAMPLE + 1)).words())


def _refolded(vocabulary: list[str]) -> list[str]:
    """Format 1 folded İ to i and a combining dot. A word that is there both ways stays twice."""
    known = set(vocabulary)
    return [lower(w) if "\u0307" in w and lower(w) not in known else w for w in vocabulary]
