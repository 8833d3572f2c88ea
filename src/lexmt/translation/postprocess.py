"""From hypotheses to finished text.

Protected spans and numbers go back in, stray brackets are mended, and then come case, spelling,
spaces and the accelerator.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate

from lexmt.text import arabic, icu
from lexmt.text.accelerators import Accelerator, find_accelerator, with_accelerator
from lexmt.text.brackets import MARKS, Mending, mended
from lexmt.text.capitals import capitalise, caseless, upper
from lexmt.text.case import recase
from lexmt.text.case_features import openings
from lexmt.text.layout import Original, lay_out
from lexmt.text.numbers import localised
from lexmt.text.protect import is_positional
from lexmt.text.restoration import Restoration
from lexmt.text.spacing import NUMBER, Spacer, shape_of
from lexmt.text.spelling import respeller
from lexmt.text.symbols import PLACEHOLDER, SYMBOLS, TAG
from lexmt.text.tokenise import CLAUSE_SPACE, Tokenisers, fold, written
from lexmt.translation.hypothesis import COPY, LEXICON, TERM, Hypothesis, Segment

_ALWAYS_COPIED = (*SYMBOLS, NUMBER)  # shapes of word
_MENDINGS = 4  # at most, since taking out one pair of marks may leave another empty
_fold = lru_cache(1 << 16)(fold)


@lru_cache(1 << 16)
def _key(token: str) -> str:
    """What a token has in common with its repetition in another language."""
    return caseless(fold(token))


class _Output:
    """A hypothesis's words in order, and what is known of some of them, by their index."""

    def __init__(self, hypothesis: Hypothesis) -> None:
        self.tokens = hypothesis.tokens
        self.texts = [text for segment in hypothesis.segments for text in segment.words]
        self.segments = [segment for segment in hypothesis.segments for _ in segment.words]
        self.words = list(map(_fold, self.texts))  # as the engine sees them
        self.sources: dict[int, int] = {}  # the source token that a word repeats or stands for
        self.copies: set[int] = set()  # whose text is the source's
        self.terms: set[int] = set()  # whose text is a glossary's
        self._trace({start for start, _ in hypothesis.unknown})
        if PLACEHOLDER in self.words:
            self._keep_positional_order()

    def _trace(self, unknown: set[int]) -> None:
        """Find the source token, in its own phrase, that each word repeats."""
        unused = list(map(_key, self.tokens))
        present = set(unused)
        for at, (key, segment) in enumerate(zip(map(_key, self.texts), self.segments, strict=True)):
            if segment.origin == TERM:
                self.terms.add(at)
                self.sources[at] = segment.start
            elif key in present and key in unused[segment.start : segment.stop]:
                source = self.sources[at] = unused.index(key, segment.start)
                unused[source] = ""
                # A lexicon knows that the English "bank" is the German "Bank".
                respelt = segment.origin == LEXICON and self.tokens[source].islower()
                copied = segment.origin == COPY or (source in unknown and not respelt)
                if copied or self._is_verbatim(at, source):
                    self.copies.add(at)
                    self.texts[at] = self.tokens[source]
            elif segment.origin == COPY:
                self.copies.add(at)

    def _is_verbatim(self, at: int, source: int) -> bool:
        """Inside a line, a letter by itself is a name, as x is, and its case is part of it."""
        word, segment = self.words[at], self.segments[at]
        if len(word) == 1 and word.isalpha():
            return segment.stop - segment.start == 1 and at > 0 and source > 0
        return shape_of(word) in _ALWAYS_COPIED

    def _keep_positional_order(self) -> None:
        """`%s` and `%d` get their values in order, so they may move but never pass each other."""
        slots = [at for at in self.sources if at in self.copies and is_positional(self.texts[at])]
        for at, source in zip(slots, sorted(self.sources[at] for at in slots), strict=True):
            self.texts[at], self.sources[at] = self.tokens[source], source

    def mend(self, mending: Mending) -> None:
        """Change, take out and add marks. A glossary's text stays as it is."""
        rows: list[tuple[int | None, str, Segment]] = []  # a word's old index, if it is unchanged
        for at, segment in enumerate([*self.segments, self.segments[-1]]):
            if at in mending.added:
                rows.append((None, mending.added[at], segment))
            if at in mending.texts and at not in self.terms:
                rows.append((None, mending.texts[at], segment))
            elif at < len(self.texts):
                rows.append((at, self.texts[at], segment))
        rows = [row for row in rows if row[1]]
        moved = {at: number for number, (at, _, _) in enumerate(rows) if at is not None}
        self.words = [text if at is None else self.words[at] for at, text, _ in rows]
        self.texts, self.segments = [row[1] for row in rows], [row[2] for row in rows]
        self.sources = {moved[at]: source for at, source in self.sources.items() if at in moved}
        self.copies = {moved[at] for at in self.copies if at in moved}
        self.terms = {moved[at] for at in self.terms}


class Restorer:
    def __init__(self, tokenisers: Tokenisers, restoration: Restoration) -> None:
        self._source, self._pair = tokenisers.source, tokenisers.pair
        self._casing, self._quotes = restoration.casing, restoration.quotes
        self._spacer, self._respell = Spacer(restoration.spacing), respeller(restoration.variants)

    def __call__(self, hypotheses: Sequence[Hypothesis]) -> list[str]:
        """The text of each hypothesis, which depends on no other."""
        rows = zip(hypotheses, self._finished(hypotheses), strict=True)
        return [_whole(one.line, "".join(words)) for one, (_, words) in rows]

    def phrases(self, hypotheses: Sequence[Hypothesis]) -> Iterator[list[str]]:
        """For each hypothesis, the text of each of its segments."""
        for hypothesis, (segments, words) in zip(
            hypotheses, self._finished(hypotheses), strict=True
        ):
            texts = dict.fromkeys(map(id, hypothesis.segments), "")
            for segment, word in zip(segments, words, strict=True):
                texts[id(segment)] += word
            yield [text.strip(" ") for text in texts.values()]

    def _finished(
        self, hypotheses: Sequence[Hypothesis]
    ) -> Iterator[tuple[list[Segment], list[str]]]:
        """Each word's segment, and its text with the space before it."""
        outputs = list(map(self._balanced, hypotheses))
        sources, words = [one.tokens for one in outputs], [one.words for one in outputs]
        cased = recase(self._casing, sources, words, self._pair.target)
        for hypothesis, output, forms in zip(hypotheses, outputs, cased, strict=True):
            yield output.segments, self._words(hypothesis.line.strip(), output, forms)

    def _balanced(self, hypothesis: Hypothesis) -> _Output:
        output = _Output(hypothesis)
        for _ in range(_MENDINGS):
            if MARKS.isdisjoint(output.words):
                break
            mending = mended(output.words, hypothesis.tokens, self._quotes)
            if not mending.texts and not mending.added:
                break
            output.mend(mending)
        return output

    def _words(self, line: str, output: _Output, cased: list[str]) -> list[str]:
        if not output.words:
            return []
        texts = self._spelt(output, cased)
        _follow_capitals(texts, output, self._pair.target)
        original = Original(line, output.tokens, self._source)
        gaps = lay_out(self._spacer, output.words, output.sources, original)
        if "+" in "".join(output.words):
            texts, clitics = arabic.attach(texts)
            gaps = ["" if at in clitics else gap for at, gap in enumerate(gaps)]
        if accelerator := find_accelerator(line, self._pair.source):
            free = _nearest_first(output, accelerator, original)
            texts = with_accelerator(texts, free, accelerator, self._pair.target)
        return list(map(str.__add__, gaps, texts, strict=True))

    def _spelt(self, output: _Output, cased: list[str]) -> list[str]:
        """The words' texts: as the case model has them, unless they have a form of their own."""
        texts = list(map(self._respell, cased))
        if output.texts != output.words:
            for at, (text, word) in enumerate(zip(output.texts, output.words, strict=True)):
                if text != word and (word in SYMBOLS or text != text.lower()):
                    texts[at] = written(text)
        for at in output.copies:
            texts[at] = self._copy(output, at)
        for at in output.terms:
            texts[at] = output.texts[at]
        if CLAUSE_SPACE in texts:
            return ["" if text == CLAUSE_SPACE else text for text in texts]
        return texts

    def _copy(self, output: _Output, at: int) -> str:
        text, tokens = written(output.texts[at]), output.tokens
        if at in output.sources and text[-1:].isdigit() and not text.isdigit():
            source = output.sources[at]
            before = tokens[source - 1] if source else ""
            after = tokens[source + 1] if source + 1 < len(tokens) else ""
            text = localised(text, before, after, *self._pair)
        return text if output.words[at] in SYMBOLS else self._respell(text)


def _whole(line: str, text: str) -> str:
    """The translation with the spaces that the line has at its ends."""
    if not (core := line.strip()):
        return text or line
    before, _, after = line.partition(core)
    return text and before + (icu.without_quoting(text) if icu.is_message(core) else text) + after


def _follow_capitals(texts: list[str], output: _Output, language: str) -> None:
    """Give the capitals that the source calls for, whatever the corpus has."""
    if _is_shouted(output.tokens):
        for at, word in enumerate(output.words):
            if at not in output.copies and at not in output.terms and word not in SYMBOLS:
                texts[at] = upper(texts[at], language)
    for at, source in _starts(output):
        first, space, rest = texts[at].partition(" ")
        # A word such as iPhone stays as it is.
        if output.tokens[source][0].isupper() and first.islower() and at not in output.copies:
            texts[at] = capitalise(first, language) + space + rest


def _is_shouted(tokens: list[str]) -> bool:
    """Whether all of a line's words are in capitals, and are more than one acronym."""
    lengths = []
    for token in tokens:
        if token[0].isalpha():
            if not token.isupper():
                return False
            lengths.append(len(token))
    return len(lengths) > 1 or sum(lengths) > 3


def _starts(output: _Output) -> list[tuple[int, int]]:
    """The words that start a tag's text, or are a term that starts a sentence, and the source's.

    The case model knows neither, since a corpus may have no tags and a term is no word of it.
    """
    starts = []
    if TAG in output.words:
        for at, source in output.sources.items():
            followed = at + 1 < len(output.words) and source + 1 < len(output.tokens)
            closing = written(output.texts[at]).startswith(("</", "]"))
            if output.words[at] == TAG and followed and not closing:
                starts.append((at + 1, source + 1))
    if output.terms and (theirs := openings(output.tokens)):
        for number, at in enumerate(openings(output.words)):
            if at in output.terms:
                starts.append((at, theirs[min(number, len(theirs) - 1)]))
    return starts


def _nearest_first(output: _Output, accelerator: Accelerator, original: Original) -> list[int]:
    """The words that may get an accelerator, from the translation of the one that had it."""
    sizes = zip(original.gaps, map(written, original.tokens), strict=False)
    ends = list(accumulate(len(gap) + len(text) for gap, text in sizes))
    marked = bisect_right(ends, accelerator.start)

    def distance(at: int) -> int:
        segment = output.segments[at]
        return max(segment.start - marked, marked - segment.stop + 1, 0)

    return sorted((at for at, word in enumerate(output.words) if word not in SYMBOLS), key=distance)
