"""A model described by a `moses.ini`, and Moses' n-best format."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from lexmt.arrays import Array, ragged
from lexmt.arrays.sentences import BOUNDARY, Sentences, ids_of, look_up
from lexmt.arrays.threads import both
from lexmt.engines.builtin.decode.decoder import (
    COPY_PENALTY,
    MAX_DISTORTION,
    Decoder,
    Scorer,
    Search,
)
from lexmt.engines.builtin.decode.structures import DISTORTION, FIRST_SCORE, LM, PHRASES, WORDS
from lexmt.engines.builtin.lm.arpa_in import read_arpa
from lexmt.engines.builtin.phrases.pairs import ORIENTATIONS, Options, Phrases, join_options
from lexmt.engines.builtin.phrases.tables_in import read_options
from lexmt.errors import InputError, suggest
from lexmt.io.files import read_lines

_TABLE, _REORDERING, _UNKNOWN = "PhraseDictionaryMemory", "LexicalReordering", "UnknownWordPenalty"
# Where each kind of feature sits in the decoder's vector. This is also the order of n-best lists.
_COLUMNS = {
    _REORDERING: slice(0, ORIENTATIONS),
    "Distortion": slice(DISTORTION, DISTORTION + 1),
    "KENLM": slice(LM, LM + 1),
    "WordPenalty": slice(WORDS, WORDS + 1),
    "PhrasePenalty": slice(PHRASES, PHRASES + 1),
    _TABLE: slice(FIRST_SCORE, -1),
    _UNKNOWN: slice(-1, None),
}
_REORDERING_TYPES = [f"{a}msd-bidirectional-fe{b}" for a in ("wbe-", "") for b in ("-allff", "")]
_FEATURE_SETTINGS = {
    *("name", "path", "type", "order", "num-features", "table-limit", "lazyken", "load"),
    *("factor", "input-factor", "output-factor", "tuneable"),
}
# The sections that lexmt follows, and those that only say how Moses searches or what it logs.
_SECTIONS = {
    *("feature", "weight", "input-factors", "mapping", "distortion-limit", "max-phrase-length"),
    *("cube-pruning-pop-limit", "search-algorithm", "stack", "threads", "verbose", "v"),
}
UNKNOWN_MARK = "UNK"
MAX_WORDS = 10_000  # in a line; the search takes memory for each


@dataclass
class _Feature:
    place: str  # file and line, for messages
    settings: dict[str, str] = field(default_factory=dict)

    def number(self, key: str, default: int) -> int:
        value = self.settings.get(key, str(default))
        if not value.isdecimal():
            raise InputError(f"{self.place}: {key} must be a whole number, not '{value}'.")
        return int(value)


class MosesModel:
    """One phrase table, at most one reordering table, and an ARPA model for each output factor."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._sections = _read_sections(path)
        self._features = self._read_features()
        self.width = self._features[_TABLE].number("num-features", 4)
        self._models = [kind for kind in self._features if kind.startswith("KENLM")]
        end = FIRST_SCORE + self.width
        further = (kind for kind in self._models if kind != "KENLM")
        self._columns = _COLUMNS | {_TABLE: slice(FIRST_SCORE, end)}
        self._columns |= {kind: slice(at, at + 1) for at, kind in enumerate(further, end)}
        self.weights = self._read_weights()
        self._refuse_factors()
        # Without a limit, Moses lets a phrase jump any distance.
        self._unlimited = self._first("distortion-limit", "-1")[1] == "-1"
        limits = range(MAX_DISTORTION + 1)
        self.search = Search(
            pop_limit=self._number("cube-pruning-pop-limit", 1000, range(1, 10**6)),
            distortion_limit=(
                limits[-1] if self._unlimited else self._number("distortion-limit", 0, limits)
            ),
            table_limit=self._features[_TABLE].number("table-limit", 20),
        )
        self.files = {
            k: self._file(k) for k in (_TABLE, _REORDERING, *self._models) if k in self._features
        }

    def _read_features(self) -> dict[str, _Feature]:
        features = {}
        for place, (kind, *fields) in self._sections.get("feature", []):
            if kind not in _COLUMNS:
                raise InputError(
                    f"{place}: lexmt has no feature '{kind}'. {suggest(kind, _COLUMNS)}"
                )
            settings = {"name": f"{kind}0", **dict(text.partition("=")[::2] for text in fields)}
            factor = settings.get("factor", "0")
            key = f"KENLM on factor {factor}" if kind == "KENLM" and factor != "0" else kind
            if key in features:
                raise InputError(f"{place}: lexmt takes only one {key}.")
            if kind == _REORDERING and settings.get("type") not in _REORDERING_TYPES:
                raise InputError(f"{place}: the reordering type must be {_REORDERING_TYPES[0]}.")
            if others := sorted(set(settings) - _FEATURE_SETTINGS):
                raise InputError(f"{place}: lexmt has no setting '{others[0]}' for {kind}.")
            features[key] = _Feature(place, settings)
        if missing := sorted({_TABLE, "KENLM"} - set(features)):
            raise InputError(f"{self.path}: [feature] has no {missing[0]} line.")
        return features

    def _read_weights(self) -> Array:
        weights = np.zeros(FIRST_SCORE + self.width + len(self._models))
        weights[-1] = _UNKNOWN in self._features
        given = {
            row[0].rstrip("="): (place, row[1:]) for place, row in self._sections.get("weight", [])
        }
        for kind, feature in self._features.items():
            name, count = feature.settings["name"], len(weights[self._columns[kind]])
            place, values = given.get(name, (str(self.path), ["1"] if kind == _UNKNOWN else []))
            try:
                weights[self._columns[kind]] = np.asarray_chkfinite(values, float).reshape(count)
            except ValueError:
                raise InputError(f"{place}: {name} needs {count} weights in [weight].") from None
        return weights

    def _refuse_factors(self) -> None:
        """All but those that the phrase table puts out for language models to read."""
        table = self._features[_TABLE]
        outputs = list(map(str, range(table.settings.get("output-factor", "0").count(",") + 1)))
        for kind, feature in self._features.items():
            allowed = {
                "input-factor": ["0"],
                "output-factor": [",".join(outputs) if kind == _TABLE else "0"],
                "factor": outputs if kind in self._models else ["0"],
            }
            if any(feature.settings.get(key, one[0]) not in one for key, one in allowed.items()):
                raise InputError(f"{feature.place}: lexmt has no factored models.")
        for section, wanted in (("input-factors", ["0"]), ("mapping", ["T", "0"])):
            for place, fields in self._sections.get(section, []):
                if fields[-len(wanted) :] != wanted:
                    raise InputError(f"{place}: lexmt has no factored models.")

    def _refuse_long_lines(self, text: Sentences) -> None:
        longest = MAX_DISTORTION if self._unlimited else MAX_WORDS
        if text.lengths.max(initial=0) <= longest:
            return
        row = int(np.argmax(text.lengths > longest))
        cause = f"The limit is {longest:,}."
        if self._unlimited:
            cause = (
                f"{self.path} sets no [distortion-limit], and lexmt reorders freely only within "
                f"{longest} words. Set a limit, such as 6."
            )
        raise InputError(
            f"standard input, line {row + 1}: it has {text.lengths[row]:,} words. {cause}"
        )

    def _first(self, section: str, default: str) -> tuple[str, str]:
        """The place and the text of a section's value."""
        place, fields = self._sections.get(section, [("", [default])])[0]
        return place, fields[0]

    def _number(self, section: str, default: int, allowed: range) -> int:
        place, value = self._first(section, str(default))
        if not value.isdecimal() or int(value) not in allowed:
            raise InputError(f"{place}: {section} must be from {allowed[0]} to {allowed[-1]}.")
        return int(value)

    def _file(self, kind: str) -> Path:
        """Beside the ini file or, as Moses would have it, from the current folder."""
        feature = self._features[kind]
        name = feature.settings.get("path", "")
        for path in (
            base / f"{name}{end}" for base in (self.path.parent, Path()) for end in ("", ".gz")
        ):
            if path.is_file():
                return path
        raise InputError(f"{feature.place}: there is no file '{name}'.")

    def decoder(
        self, text: Sentences, mark_unknown: bool, threads: int
    ) -> tuple[Decoder, list[str]]:
        """A decoder for `text`, and the spelling of the words that it puts out."""
        self._refuse_long_lines(text)
        longest = self._number("max-phrase-length", 20, range(1, 256))
        tables = self.files[_TABLE], self.files.get(_REORDERING)
        lms, found = both(
            lambda: {kind: read_arpa(self.files[kind]) for kind in self._models},
            lambda: read_options(text, *tables, self.width, longest, threads),
            threads,
        )
        options, vocabulary = found
        unknown = np.flatnonzero(~options.covers_word(len(text.tokens)) & (text.tokens != BOUNDARY))
        copied = [text.vocabulary[word] for word in text.tokens[unknown].tolist()]
        width = len(self.weights) - FIRST_SCORE
        parts = {range(self.width): options, (width - 1,): _copies(unknown, len(vocabulary))}
        options = join_options([part.in_columns(at, width) for at, part in parts.items()])
        factors, scorers = [word.split("|") for word in vocabulary + copied], []
        for kind, lm in lms.items():
            at = self._features[kind].number("factor", 0)
            ids = look_up(("".join(word[at : at + 1]) for word in factors), ids_of(lm.vocabulary))
            scorers.append(Scorer(lm.nodes, ids[options.phrases.words], self._columns[kind].start))
        mark = UNKNOWN_MARK if mark_unknown else ""
        spelling = [word[0] for word in factors[: len(vocabulary)]] + [
            mark + word for word in copied
        ]
        return Decoder(text.starts, text.starts, options, scorers, threads), spelling

    def format_nbest(self, sentences: Array, texts: list[str], features: Array) -> Iterator[str]:
        """`sentences` are the starts of each sentence's rows in `texts` and `features`."""
        shown = [kind for kind in self._columns if kind in self._features and kind != _UNKNOWN]
        for number, text, row in zip(ragged.row_of(sentences), texts, features + 0.0, strict=True):
            scores = " ".join(
                f"{self._features[kind].settings['name']}= "
                + " ".join(f"{value:g}" for value in row[self._columns[kind]])
                for kind in shown
            )
            yield f"{number} ||| {text} ||| {scores} ||| {row @ self.weights:g}"


def _copies(positions: Array, first_word: int) -> Options:
    """One option for each position. Their words are numbered on from `first_word`."""
    count, rows = len(positions), np.arange(len(positions) + 1)
    words = (first_word + rows[:-1]).astype(np.int32)
    scores = np.full((count, 1), COPY_PENALTY, np.float32)
    phrases = Phrases(rows, rows, words, scores, np.zeros((count, ORIENTATIONS), np.float32))
    return Options(positions, np.ones_like(positions), rows[:-1], phrases)


def _read_sections(path: Path) -> dict[str, list[tuple[str, list[str]]]]:
    """For each `[section]`, its lines as a place and fields."""
    sections: dict[str, list[tuple[str, list[str]]]] = {}
    name = ""
    for number, line in enumerate(read_lines(path), 1):
        text = line.partition("#")[0].strip()
        if text.startswith("["):
            name = text.strip("[]").lower()
            if name not in _SECTIONS:
                raise InputError(f"{path}, line {number}: lexmt does not support [{name}].")
        elif text:
            sections.setdefault(name, []).append((f"{path}, line {number}", text.split()))
    return sections
