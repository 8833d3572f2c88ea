"""How well text goes into tokens and comes back. See docs/text.md.

    python benchmarks/text_handling.py round-trip DATA_DIR
    python benchmarks/text_handling.py structure RESULTS_DIR
    python benchmarks/text_handling.py plurals TEXT

DATA_DIR holds `testsets/flores-dev` and `suite`. RESULTS_DIR is that of a finished run.
TEXT is a file of English lines.
"""

import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from measure import show

from lexmt.io.files import read_lines
from lexmt.text import arabic
from lexmt.text.accelerators import find_accelerator
from lexmt.text.brackets import pair_up
from lexmt.text.capitals import caseless
from lexmt.text.lemmas import lemma_table
from lexmt.text.normalise import normalised
from lexmt.text.restoration import learn_restoration
from lexmt.text.symbols import LITERAL, symbol_of
from lexmt.text.tokenise import Tokeniser, fold, learn_tokenisers, tokenisers, written
from lexmt.translation.hypothesis import PHRASE, Hypothesis, Segment
from lexmt.translation.postprocess import Restorer
from lexmt.translation.terms import Terms

AMERICAS = ("aym", "bzd", "hch", "nah", "shp")
GROUPED = re.compile(r"(?<!\d)\d{1,3}(?:[.,\s]\d{3})+(?!\d)")
LEARNT_FROM = 800  # lines, or four fifths of a shorter text


def restored(language: str, training: Sequence[str], lines: Sequence[str]) -> list[str]:
    """From a perfect decoder: one that gives each line's own words, with no source to consult."""
    pair = f"mul-{language}"
    sides = tokenisers(pair, {}, learn_tokenisers(pair, training, training))
    no_source = sides.source([""] * len(training))
    restoration = learn_restoration(no_source, sides.target(training), training, sides.target)
    words = ([t if symbol_of(t) else fold(t) for t in line] for line in sides.target(lines).words())
    return Restorer(sides, restoration)(
        [Hypothesis("", [], [Segment(0, 0, w, PHRASE)], []) for w in words]
    )


def _exactly(line: str, language: str) -> str:
    """Without case, the spaces at the ends (which come from the source), or Arabic's diacritics."""
    line = line.strip().replace("İ", "i").casefold().replace("ı", "i")
    return arabic.without_marks(line) if language == "ar" else line


def _loosely(line: str, language: str) -> str:
    """Also without what a reader cannot see, and with one kind of space and of apostrophe."""
    return " ".join(normalised(_exactly(line, language)).replace("’", "'").split())


def _texts(data: Path) -> Iterator[tuple[str, list[str]]]:
    for path in sorted(data.glob("testsets/flores-dev/wiki.*")):
        yield path.name.split(".")[1], list(read_lines(path))
    for code in AMERICAS:
        paths = (data / f"suite/es-{code}/{name}.{code}" for name in ("dev", "test"))
        yield code, [line for path in paths for line in read_lines(path)]


def round_trip(data: str) -> None:
    rows = []
    for language, lines in _texts(Path(data)):
        cut = LEARNT_FROM if len(lines) > LEARNT_FROM else len(lines) * 4 // 5
        rest = lines[cut:]
        fair, best = (restored(language, training, rest) for training in (lines[:cut], rest * 2))
        row: dict[str, object] = {"language": language}
        columns = {"same": (fair, _exactly), "alike": (fair, _loosely), "ceiling": (best, _exactly)}
        for name, (texts, form) in columns.items():
            same = (
                form(a, language) == form(b, language) for a, b in zip(texts, rest, strict=True)
            )
            row[name] = 100 * sum(same) / len(rest)
        rows.append(row)
    show(rows)


def _digits(line: str) -> Counter[str]:
    """Each run of digits, once the separators of thousands are gone."""
    line = "".join(str(unicodedata.decimal(c, c)) for c in line)
    return Counter(re.findall(r"\d+", GROUPED.sub(lambda m: re.sub(r"\D", "", m[0]), line)))


def _count(span: str, line: str) -> int:
    """An option such as -o does not count where it is the middle of a hyphenated word."""
    return (
        len(re.findall(r"(?<![^\W\d])" + re.escape(span), line))
        if span[0] == "-"
        else line.count(span)
    )


def _faults(line: str, output: str, tokeniser: Tokeniser, theirs: Tokeniser) -> dict[str, bool]:
    """For each kind of thing that the line has: whether its translation spoils it."""
    tokens, ours = next(tokeniser([line]).words()), next(theirs([output]).words())
    grouped = re.compile(rf"{LITERAL}[\d\s.,]+")  # a number, whose separators may change
    spans = {written(t) for t in tokens if symbol_of(t) and not grouped.fullmatch(t)}
    faults = {}
    if spans:
        counts = Counter(map(written, tokens))
        faults["spans"] = any(not counts[s] <= _count(s, output) <= _count(s, line) for s in spans)
    if numbers := _digits(line):
        found = _digits(output)
        faults["numbers"] = any(found[number] != count for number, count in numbers.items())
    if accelerator := find_accelerator(line.strip(), tokeniser.language):
        faults["accelerators"] = output.count(accelerator.mark) != line.count(accelerator.mark)
    if pair_up(tokens).pairs and not pair_up(tokens).strays:
        faults["balance"] = bool(pair_up(ours).strays)
    return faults


def structure(results: str) -> None:
    lines: Counter[str] = Counter()
    spoilt: Counter[str] = Counter()
    for path in sorted(Path(results).glob("*-*/*/*.txt")):
        pair = path.parts[-3]
        given = list(read_lines(Path(results) / f"sets/{pair}/test.{path.stem}/source.txt"))
        outputs = list(read_lines(path))
        sides = tokenisers(pair, {}, learn_tokenisers(pair, given, outputs))
        for line, output in zip(given, outputs, strict=True):
            for kind, fault in _faults(line, output, *sides).items():
                lines[kind] += 1
                spoilt[kind] += fault
                if fault:
                    print(f"{pair} {kind}: {line}\n  {output}", file=sys.stderr)
    show([(kind, count, spoilt[kind]) for kind, count in lines.items()], ["", "lines", "spoilt"])


def plurals(text: str) -> None:
    """The glossary has the singular of each word in -s whose singular the text has too."""
    lines, tokeniser = list(read_lines(Path(text))), tokenisers("en-mul", {}).source
    words = Counter(
        map(caseless, re.findall(r"(?<![\w/.-])[A-Za-z]{4,}(?![\w/])", " ".join(lines)))
    )
    lemmas = lemma_table("en")
    found = {word: word[:-1] for word in words if word.endswith("s") and word[:-1] in words}
    terms = Terms([(one, one) for one in found.values()], tokeniser)
    bound, positions, _ = terms.bind(tokeniser(lines))
    matched = Counter(caseless(bound.vocabulary[word]) for word in bound.tokens[positions])
    total = sum(words[word] for word in found)
    hits = sum(min(matched[word], words[word]) for word in found)
    known = sum(words[word] for word, one in found.items() if lemmas.get(word) == one)
    print(f"{hits:,} of {total:,} are bound. simplemma gives {known:,} of them that singular.")


if __name__ == "__main__":
    commands = {
        "round-trip": round_trip,
        "structure": structure,
        "plurals": plurals,
    }
    if sys.argv[1:2] and sys.argv[1] in commands:
        commands[sys.argv[1]](*sys.argv[2:])
    else:
        sys.exit(__doc__)
