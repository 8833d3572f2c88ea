"""Lines to tokens, by Unicode's classes of characters and by what the corpus shows of its words."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import regex

from lexmt import languages
from lexmt.arrays import ragged
from lexmt.arrays.sentences import BOUNDARY, RESERVED, Sentences, encode, from_tokens
from lexmt.text import arabic, chinese
from lexmt.text.accelerators import find_accelerator
from lexmt.text.capitals import DOTLESS_I, has_dotless_i, lower
from lexmt.text.normalise import normalised
from lexmt.text.orthography import Orthography, learn_orthography, rejoined
from lexmt.text.protect import chunk_spans, line_spans
from lexmt.text.symbols import symbol_of
lazy from lexmt.arrays.splitting import split_each

# A line that matches this, for polars, is its own tokens in any language, so it needs no tokenising.
PLAIN = r"^(?:[\p{Lu}&&[A-žА-Я]&&[^Iİ]]?[\p{Ll}&&[a-žа-я]]+(?: |$))+$"
CLAUSE_SPACE = "▁"  # the token for a space in a script that has none between its words
_KEEP = "\x7f"  # a control character, so no text has it
_BESIDE = "\ufffc"  # stands where a protected span touches some text, while that text is split
_INITIALS = regex.compile(r"\p{L}{1,2}(?:\.\p{L}{1,2})+")  # as in U.S. and m.in.
_SPACES = re.compile(r"[^\S\t\n\r]*")
_FARTHEST = 1000  # characters that are searched for a token, after others that were respelt


class TextSettings(NamedTuple):
    opencc: str = "auto"
    split_clitics: bool = True


def fold(token: str) -> str:
    """The word that the engine sees for a token."""
    return symbol_of(token) or lower(token)


def folded(text: Sentences, fold: Callable[[str], str] = fold) -> Sentences:
    return text.renamed([*RESERVED, *map(fold, text.vocabulary[len(RESERVED) :])])


def written(token: str) -> str:
    """A token as a text would have it."""
    if token.isascii():
        return token
    if symbol := symbol_of(token):
        return token[len(symbol) :]
    return token.replace(DOTLESS_I, "I")


class Tokeniser:
    """Splits each distinct run of non-space characters once, however often it occurs."""

    def __init__(
        self,
        language: str,
        settings: TextSettings,
        is_source: bool = False,
        orthography: Orthography | None = None,
    ) -> None:
        self.language, self.settings = language, settings
        self.orthography = orthography or Orthography()
        self._abbreviations = set(self.orthography.abbreviations)
        self._arabic, self._dotless = languages.base(language) == "ar", has_dotless_i(language)
        self._spaced = languages.has_spaces(language)
        # Output needs its proper spelling, so only the source side loses the forms of alef and ya.
        self._spell = arabic.plain if is_source else str
        # And only output needs the spaces between clauses.
        self._marks_clauses = self.orthography.clause_spaces and not is_source

    def __call__(self, lines: Iterable[str]) -> Sentences:
        """Tokens in their own case. Any Unicode space separates them."""
        masks = _Masks()
        chunks = split_each(self._masked(line, masks) for line in lines)
        distinct = chunks.vocabulary[len(RESERVED) :]
        pieces = encode([(), (), *(masks.token(c) or self._split(c) for c in distinct)])
        lengths, tokens = pieces.lengths, []
        for part in chunks.parts():
            # A boundary keeps the boundary that opens its (empty) row of pieces; other rows lose it.
            rows, inner = part.tokens[:-1], part.tokens[:-1] != BOUNDARY
            tokens.append(
                ragged.gather(pieces.tokens, pieces.starts[rows] + inner, lengths[rows] + ~inner)
            )
        return from_tokens(np.concatenate([*tokens, pieces.tokens[:1]]), pieces.vocabulary)

    def _masked(self, line: str, masks: _Masks) -> str:
        """The line with a mask in place of each token that its chunk alone would not reveal."""
        line = line.replace(_KEEP, " ").strip()
        given = self._arabic and "+" in line and arabic.segmented_tokens(self.normalise(line))
        if given:  # a line that is already segmented keeps its segmentation
            return " ".join(
                masks.mask(self._spell(t))
                if arabic.WORD.fullmatch(t.strip("+"))
                else masks.protect(t)
                for t in given
            )
        line = masks.protect(self._prepared(line))
        return self._clause_space.sub(f" {CLAUSE_SPACE} ", line) if self._marks_clauses else line

    def _prepared(self, line: str) -> str:
        """The line with its words whole: without an accelerator, or spaces before apostrophes."""
        if self.orthography.detached:
            line = rejoined(line)
        accelerator = find_accelerator(line, self.language)
        return accelerator.removed_from(line) if accelerator else line

    def _split(self, chunk: str) -> list[str]:
        if self._spaced and chunk.isascii() and chunk.isalpha() and chunk.islower():
            return [chunk]
        tokens, done, before = [], 0, ""
        for start, stop, symbol in chunk_spans(chunk):
            if start > done:
                tokens += self._split_text(before + chunk[done:start] + _BESIDE)
            tokens.append(symbol + chunk[start:stop])
            done, before = stop, _BESIDE
        return tokens + self._split_text(before + chunk[done:]) if done < len(chunk) else tokens

    def _split_text(self, text: str) -> list[str]:
        text = self.normalise(text)
        if self._dotless:
            text = text.replace("I", DOTLESS_I)
        if self._arabic:
            parts = (part for word in self._words(text) for part in self._clitics(word))
            return list(map(self._spell, parts))
        if self._spaced:
            return self._words(text)
        tokens = []
        for number, run in enumerate(self._unspaced.split(text)):
            tokens += self._segment(run) if number % 2 else self._words(run)
        return tokens

    def _words(self, text: str) -> list[str]:
        """Words and signs, from text in a script that has spaces."""
        if len(text) < 2 or text.isalnum():
            return [text] if text and text != _BESIDE else []
        tokens: list[str] = []
        for token in self._word_or_sign.findall(text):
            if token == "." and tokens and self._is_abbreviation(tokens[-1]):
                tokens[-1] += token
            elif token != _BESIDE:
                tokens.append(token)
        return tokens

    def _is_abbreviation(self, word: str) -> bool:
        return lower(word) in self._abbreviations or (
            "." in word and bool(_INITIALS.fullmatch(word))
        )

    def _clitics(self, token: str) -> list[str]:
        wanted = self.settings.split_clitics and arabic.WORD.fullmatch(token)
        return arabic.segment(token) if wanted else [token]

    def normalise(self, text: str) -> str:
        if text.isascii():
            return text
        text = normalised(text)
        return arabic.without_marks(text) if self._arabic else self.convert(text)

    @cached_property
    def convert(self) -> Callable[[str], str]:
        """Brings Chinese into one script, and leaves other languages alone."""
        if not languages.is_chinese(self.language):
            return str
        return chinese.converter(chinese.profile_for(self.language, self.settings.opencc))

    def gaps(self, line: str, tokens: Sequence[str]) -> list[str]:
        """The spaces that come before each of the line's tokens, and after the last."""
        line = self.normalise(self._prepared(line.strip()))
        texts = [t if t.isascii() else self.normalise(written(t)) for t in tokens]
        if self._arabic:
            line, texts = self._spell(line), arabic.attach(texts)[0]
        gaps, done, slack = [], 0, 0
        for text in texts:
            if not slack and line.startswith(text, done):
                gaps.append("")
                done += len(text)
                continue
            start = _SPACES.match(line, done).end()  # type: ignore[union-attr]
            found = line.find(text, start, start + len(text) + slack)
            if found < 0:  # it was respelt, so the next token may be that much further on
                gaps.append(line[done:start])
                done, slack = start, min(slack + len(text) + 8, _FARTHEST)
            else:
                before = line[done:found]
                gaps.append(before[len(before.rstrip()) :])
                done, slack = found + len(text), 0
        return [*gaps, ""]

    @cached_property
    def _word_or_sign(self) -> regex.Pattern[str]:
        letters, inner, eliding, suffixing = map(regex.escape, self.orthography[:4])
        part = rf"[\p{{L}}\p{{M}}\p{{N}}\u200c\u200d{letters}-]++"
        # Unicode's word rules keep these inside a word or a number, except a colon in a word.
        joint = (
            rf"(?<=[\p{{L}}\p{{M}}])(?![:：])[\p{{WB=MidLetter}}{inner}](?=\p{{L}})"
            r"|\.(?=[\p{L}\p{N}])|(?<=\d)[,:/–*×٫٬](?=\d)|(?<=\p{Lu})\+(?=\d)"
        )
        after_word = rf"(?<=[\p{{L}}\p{{M}}\p{{N}}{_BESIDE}])"
        free = rf"(?<![\p{{L}}\p{{M}}\p{{N}}\p{{Pe}}\p{{Pf}}{_BESIDE}.]|.[\"'])"
        start = rf"{free}(?:\.(?=[\p{{L}}\d])|\+(?=\d))"
        if suffixing:
            start += rf"|{after_word}[{suffixing}](?=\p{{L}})"
        end = rf"(?:[{eliding}](?=[\p{{L}}{_BESIDE}]))?" if eliding else ""
        ending = r"(?<=\p{L})\([\p{Ll}\d]{1,3}\)"  # as in file(s) and sûr(e)
        word = rf"(?:{start})?{part}(?:(?:{joint}){part})*+{end}"
        return regex.compile(rf"{word}|{ending}|\.{{2,}}|\"\"|{_BESIDE}|\X")

    @cached_property
    def _unspaced(self) -> regex.Pattern[str]:
        """Matches runs of a script that is written without spaces. Its digits make numbers."""
        return regex.compile(rf"((?:(?!\d){languages.letters(self.language)})+)")

    @cached_property
    def _clause_space(self) -> regex.Pattern[str]:
        letter = languages.letters(self.language)
        return regex.compile(rf"(?<={letter}) ++(?={letter})")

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
    def from_json(cls, given: Mapping[str, Any]) -> Tokenisers:
        return tokenisers(given["pair"], given["text"], given.get("orthography"))


Learnt = dict[str, dict[str, Any]]  # the fields of each side's `Orthography`, fit for JSON


def learn_tokenisers(pair: str, source: Sequence[str], target: Sequence[str]) -> Learnt:
    """What the tokenisers need to know of a corpus, from the raw lines of its two sides."""
    sides = zip(Tokenisers._fields, (source, target), languages.parse_pair(pair), strict=True)
    return {side: learn_orthography(lines, code)._asdict() for side, lines, code in sides}


def tokenisers(pair: str, settings: Mapping[str, Any], learnt: Learnt | None = None) -> Tokenisers:
    """For a pair such as `en-pl`, a config's `text` settings, and what was learnt from its corpus."""
    text, learnt = TextSettings(**settings), learnt or {}
    sides = zip(Tokenisers._fields, languages.parse_pair(pair), strict=True)
    return Tokenisers(
        *(
            Tokeniser(code, text, side == "source", Orthography(**learnt.get(side, {})))
            for side, code in sides
        )
    )


def _apart(parts: list[str]) -> str:
    """Some texts with a mask between each two, as one line that has spaces around the masks."""
    for at in range(0, len(parts), 2):
        if at > 0 and parts[at].startswith(("'", "’", ".")):
            parts[at] = _BESIDE + parts[at]
        if at + 1 < len(parts) and parts[at].endswith(("'", "’")):
            parts[at] += _BESIDE
    return " ".join(parts)


class _Masks:
    """Tokens that stay whole. While a text is split at its spaces, each is `_KEEP` and a number."""

    def __init__(self) -> None:
        self._masks: dict[str, str] = {}
        self._tokens: dict[str, list[str]] = {}
        self.token = self._tokens.get

    def mask(self, token: str) -> str:
        mask = self._masks.setdefault(token, f"{_KEEP}{len(self._masks)}")
        self._tokens[mask] = [token]
        return mask

    def protect(self, line: str) -> str:
        """The line with a mask in place of each of its `line_spans`."""
        parts, done = [], 0
        for start, stop, symbol in line_spans(line):
            parts += [line[done:start], self.mask(symbol + line[start:stop])]
            done = stop
        return _apart([*parts, line[done:]]) if parts else line
