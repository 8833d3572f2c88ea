"""What the tests of text handling share: a corpus of a few lines, and a decoder that is told."""

from lexmt.text.restoration import learn_restoration
from lexmt.text.symbols import symbol_of
from lexmt.text.tokenise import fold, learn_tokenisers, tokenisers, written
from lexmt.translation.hypothesis import COPY, PHRASE, Hypothesis, Segment
from lexmt.translation.postprocess import Restorer


class Corpus:
    def __init__(self, pair, target=("a",), source=None, **settings):
        source = source or [""] * len(target)
        self.sides = tokenisers(pair, settings, learn_tokenisers(pair, source, target))
        tokens = self.sides.source(source), self.sides.target(target)
        self.restoration = learn_restoration(*tokens, target, self.sides.target)
        self.restore = Restorer(self.sides, self.restoration)

    def tokens(self, line, side="target"):
        return next(getattr(self.sides, side)([line]).words())

    def split(self, line, side="target"):
        return " ".join(map(written, self.tokens(line, side)))

    def round_trip(self, line):
        """From the line's own words, with no source to consult."""
        words = [token if symbol_of(token) else fold(token) for token in self.tokens(line)]
        return self.restore([Hypothesis("", [], [Segment(0, 0, words, PHRASE)], [])])[0]

    def hypothesis(self, line, steps=None, **words):
        """Each step is a source token's index, which is copied, or an index and its translation.

        Without steps, it goes from left to right, and translates the `words`.
        """
        tokens = self.tokens(line, "source")
        if steps is None:
            found = enumerate(map(fold, tokens))
            steps = [(at, words[word]) if word in words else at for at, word in found]
        segments = [
            Segment(s, s + 1, [fold(tokens[s])], COPY)
            if isinstance(s, int)
            else Segment(s[0], s[0] + 1, s[1].split(), PHRASE)
            for s in steps
        ]
        return Hypothesis(line, tokens, segments, [])

    def translate(self, line, steps=None, **words):
        return self.restore([self.hypothesis(line, steps, **words)])[0]
