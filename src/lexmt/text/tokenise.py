"""Lines to tokens: Moses' rules for words between spaces, and jieba for Chinese."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property, lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
import regex

from lexmt import languages
from lexmt.arrays import ragged
from lexmt.arrays.sentences import BOUNDARY, RESERVED, Sentences
from lexmt.text import arabic, chinese
from lexmt.text.protect import find_spans, symbol_of

_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_CURLY_APOSTROPHE = re.compile(r"(?<=\w)’(?=[a-zA-Zà-ÿ])")
# Moses' rules look at the context of only these four signs. Any other sign is a token.
_NEEDS_CONTEXT = re.compile(r"[.'`]|,.")
_WORD_OR_SIGN = regex.compile(r"[\p{L}\p{M}\p{N}\u200c\u200d-]+|\S")
# A line that matches this, for polars, is its own tokens in any language, so it needs no tokenising.
PLAIN = r"^(?:[\p{Lu}&&[A-žА-Я]]?[\p{Ll}&&[a-žа-я]]+(?: |$))+$"
# Whether a full stop ends a sentence depends on how the next word starts. One of each kind:
_FOLLOWERS = ("A", "a", "1")


class TextSettings(NamedTuple):
    opencc: str = "t2s"
    split_clitics: bool = True


def fold(token: str) -> str:
    """The word that the engine sees for a token."""
    return symbol_of(token) or token.lower()


def folded(text: Sentences, fold: Callable[[str], str] = fold) -> Sentences:
    return text.renamed([*RESERVED, *map(fold, text.vocabulary[len(RESERVED) :])])


class Tokeniser:
    """Splits each distinct run of non-space characters once, however often it occurs."""

    def __init__(self, language: str, settings: TextSettings, is_source: bool = False) -> None:
        self.language, self.settings = language, settings
        self._arabic = languages.base(language) == "ar"
        # Output needs its proper spelling, so only the source side loses the forms of alef and ya.
        self._spell = arabic.plain if is_source else str

    def __call__(self, lines: Iterable[str]) -> Sentences:
        """Tokens in their own case. Any Unicode space separates them."""
        from lexmt.arrays.splitting import split_each  # slow to load, and finishing does without

        spans = _Spans()
        mask = partial(self._mask_arabic, spans) if self._arabic else spans.mask
        chunks = split_each(map(mask, lines))
        words = chunks.vocabulary
        stops = np.array([word.endswith(".") for word in words])
        kinds = np.array([word[0].islower() + 2 * word[0].isdigit() for word in words], np.int32)
        followers = stops[chunks.tokens] * np.roll(kinds[chunks.tokens], -1)
        keys = chunks.tokens * len(_FOLLOWERS) + followers
        present = np.bincount(keys) > 0
        cases = (divmod(key, len(_FOLLOWERS)) for key in np.flatnonzero(present).tolist())
        split = (" ".join(self._split(words[word], kind)) if word else "" for word, kind in cases)
        pieces = spans.restore(split_each(split))
        # A boundary keeps the boundary that opens its (empty) row of pieces; other rows lose it.
        rows, inner = (np.cumsum(present) - 1)[keys], chunks.tokens != BOUNDARY
        sizes = pieces.lengths[rows] + ~inner
        tokens = pieces.tokens[ragged.expand(pieces.starts[rows] + inner, sizes)]
        return Sentences(tokens, ragged.starts_of(sizes)[chunks.starts], pieces.vocabulary)

    def _split(self, chunk: str, follower: int) -> list[str]:
        if chunk.isascii() and chunk.isalnum() or chunk.startswith(_KEEP):
            return [chunk]
        chunk = self.normalise(chunk)
        if self._arabic:
            return [
                self._spell(part)
                for token in self._split_spaced(chunk, follower)
                for part in self._clitics(token)
            ]
        if self._unspaced is None:
            return self._split_spaced(chunk, follower)
        tokens = []
        for number, run in enumerate(self._unspaced.split(chunk)):
            if run:
                tokens += self._segment(run) if number % 2 else self._split_spaced(run, follower)
        return tokens

    def _mask_arabic(self, spans: "_Spans", line: str) -> str:
        """A line that is already segmented keeps its segmentation."""
        if (given := arabic.segmented_tokens(self.normalise(line) if "+" in line else "")) is None:
            return spans.mask(line)
        return " ".join(
            spans.keep(self._spell(t)) if arabic.WORD.fullmatch(t.strip("+")) else spans.mask(t)
            for t in given
        )

    def _clitics(self, token: str) -> list[str]:
        wanted = self.settings.split_clitics and arabic.WORD.fullmatch(token)
        return arabic.segment(token) if wanted else [token]

    def normalise(self, text: str) -> str:
        if text.isascii():
            return text
        text = unicodedata.normalize("NFC", _CURLY_APOSTROPHE.sub("'", _INVISIBLE.sub("", text)))
        if self._arabic:
            return arabic.without_marks(text)
        chinese_text = languages.is_chinese(self.language)
        return chinese.converter(self.settings.opencc)(text) if chinese_text else text

    def _split_spaced(self, chunk: str, follower: int) -> list[str]:
        if chunk.isalnum() or len(chunk) == 1:
            return [chunk]
        if not _NEEDS_CONTEXT.search(chunk):
            return _WORD_OR_SIGN.findall(chunk)
        return _moses(languages.base(self.language))(f"A {chunk} {_FOLLOWERS[follower]}")[1:-1]

    @cached_property
    def _unspaced(self) -> "regex.Pattern[str] | None":
        """Matches runs of a script that is written without spaces."""
        if languages.has_spaces(self.language):
            return None
        return regex.compile(f"({languages.letters(self.language)}+)")

    @cached_property
    def _segment(self) -> Callable[[str], list[str]]:
        if languages.is_chinese(self.language):
            return chinese.segmenter()
        return regex.compile(r"\X").findall  # with no word list, each character is a word


class Tokenisers(NamedTuple):
    source: Tokeniser
    target: Tokeniser

    @property
    def pair(self) -> languages.Pair:
        return languages.Pair(self.source.language, self.target.language)

    @classmethod
    def from_json(cls, given: Mapping[str, Any]) -> "Tokenisers":
        return tokenisers(given["pair"], given["text"])


def tokenisers(pair: str, settings: Mapping[str, Any]) -> Tokenisers:
    """For a pair such as `en-pl`, and a config's `text` settings."""
    source, target = languages.parse_pair(pair)
    text = TextSettings(**settings)
    return Tokenisers(Tokeniser(source, text, is_source=True), Tokeniser(target, text))


_KEEP = "\x7f"  # a control character, so no text has it


class _Spans:
    """Those that stay whole. While a text is split, each is `_KEEP` and a number."""

    def __init__(self) -> None:
        self._masks: dict[str, str] = {}

    def keep(self, span: str) -> str:
        return self._masks.setdefault(span, f"{_KEEP}{len(self._masks)}")

    def mask(self, line: str) -> str:
        line, parts, done = line.replace(_KEEP, " "), [], 0
        for span in find_spans(line):
            parts += [line[done : span.start()], self.keep(span[0])]
            done = span.end()
        return " ".join([*parts, line[done:]]) if parts else line

    def restore(self, text: Sentences) -> Sentences:
        spans = {mask: span for span, mask in self._masks.items()}
        return text.renamed(map(spans.get, text.vocabulary, text.vocabulary))


@cache
def _moses(language: str) -> Callable[[str], list[str]]:
    from sacremoses import MosesTokenizer  # slow to import, and plain words never need it

    class Quick(MosesTokenizer):
        """The same rules, without building a set of all letters for each full stop."""

        def islower(self, text: str) -> bool:
            return text.islower()

        def isanyalpha(self, text: str) -> bool:
            return any(map(str.isalpha, text))

    tokenizer = Quick(language)
    return lru_cache(1 << 16)(lambda text: tokenizer.tokenize(text, escape=False))
