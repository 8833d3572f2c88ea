import random
import re
import time

import numpy as np
import pytest
from texts import Corpus

from lexmt.arrays.sentences import encode
from lexmt.text.brackets import pair_up
from lexmt.text.faithful import faithful, tallies, translatable
from lexmt.text.symbols import LITERAL, PLACEHOLDER, TAG, symbol_of
from lexmt.text.tokenise import fold, written

GERMAN, CHINESE = Corpus("en-de"), Corpus("zh-en")
WORDS = {"open": "öffnen", "save": "speichern", "file": "datei", "files": "dateien", "new": "neu"}
PROTECTED = {
    TAG: [
        "<b>",
        "</b>",
        "<br/>",
        '<a href="x  y" class=z>',
        "<0>",
        "<s>",
        "<!-- a note -->",
        r"\n",
    ],
    PLACEHOLDER: [
        "%s",
        "%(name)s",
        "%1$d",
        "%.2f",
        "%1",
        "{count}",
        "{}",
        "{0:>4}",
        "${HOME}",
        "$1",
    ]
    + ["{{ user }}", "{n, number}", "{d, date, short}"],
    LITERAL: [
        "https://x.org/A_(b)?q=1&r=%20",
        "www.x.pl",
        "a.b@x.co.uk",
        "snake_case",
        "__init__",
        "getValue",
    ]
    + [
        r"&amp;",
        r"/etc/app/config.yaml",
        r"~/.bashrc",
        r"../new",
        r"C:\Users\new",
        r"%APPDATA%\new",
        r"docs/new/a.md",
    ]
    + [
        "*.txt",
        "main.cf",
        "--force",
        "-v",
        "Ctrl+I",
        "Ctrl+Shift+F5",
        "Strg+A",
        "Alt-Tab",
        "⌘S",
        "`new`",
    ],
}
SPANS = [(symbol, span) for symbol, spans in PROTECTED.items() for span in spans]


@pytest.mark.parametrize(("symbol", "span"), SPANS)
def test_protected_spans_are_single_tokens(symbol, span):
    found = GERMAN.tokens(f"see ({span}), or {span}.", "source")
    assert found == ["see", "(", symbol + span, ")", ",", "or", symbol + span, "."]
    assert list(map(written, CHINESE.tokens(f"打开{span}。", "source"))) == ["打开", span, "。"]
    assert fold(symbol + span) == symbol


@pytest.mark.parametrize(
    "line",
    [
        *("1 < 2 and 3 > 2", "50% of it, 20%off", "$5 or US$", "iPhone, McDonald", "a & b; c"),
        *(
            "R&D at AT&T",
            "and/or km/h",
            "5 * 3 * 2",
            "2*3*4",
            "well-known e-mail -- yes",
            "e.g. U.S.",
        ),
        *("cannot open `this' or `that'", "a[0][1]", "Alt-text"),
    ],
)
def test_ordinary_text_is_not_protected(line):
    tokens = GERMAN.tokens(line, "source")
    assert not any(map(symbol_of, tokens)) and "".join(tokens) == line.replace(" ", "")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("_Open", "_Öffnen"),
        ("&Save...", "&Speichern..."),
        ("Sa_ve", "_Speichern"),
        ("Open F&ile", "Öffnen date&i"),
        ("Save && Open", "Speichern && Öffnen"),
        ("Save the file_name", "Speichern the file_name"),
        (
            "{n, plural, one {# file} other {# files}}",
            "{n, plural, one {# datei} other {# dateien}}",
        ),
        (
            "{g, select, new {Save} other {{n, plural, offset:1 =0 {Open} other {# new}}}}",
            "{g, select, new {Speichern} other {{n, plural, offset:1 =0 {Öffnen} other {# neu}}}}",
        ),
        ("**Save** a _new_ ~~file~~", "**Speichern** a _neu_ ~~datei~~"),
        ("| Open | new |", "| Öffnen | neu |"),
        ("&open", "&öffnen"),
        (
            r"C:\Program Files\new --file=new @new %<new>s",
            r"C:\Program Files\new --file=new @new %<new>s",
        ),
        ("## Open", "## Öffnen"),
        ("> - [x] Open", "> - [x] Öffnen"),
        ('[![new](new.png)](new/file "new")', '[![neu](new.png)](new/file "new")'),
        (r"Open\nfile\tnew", r"Öffnen\ndatei\tneu"),
        ("  Open \n\n  file\tnew: \n", "  Öffnen \n\n  datei\tneu: \n"),
        (" \t", " \t"),
        ("Version 1.0 at 9:00", "Version 1.0 at 9:00"),
        ("1.5 MB of 2,000 or $1,234.50", "1,5 MB of 2.000 or $1.234,50"),
        ("192.168.100.200 and 1.2.3", "192.168.100.200 and 1.2.3"),
    ],
)
def test_only_the_text_changes(line, expected):
    assert GERMAN.translate(line, **WORDS) == expected


def test_a_script_that_is_not_typed_by_letters_gets_its_key_in_brackets():
    assert Corpus("en-zh").translate("_Open...", open="打开") == "打开(_O)..."
    assert CHINESE.translate("打开(&O)", 打开="open") == "&Open"


def test_an_apostrophe_does_not_hide_an_icu_argument():
    french = Corpus("en-fr", ["L'homme et l'eau d'un homme, un ami d'eau."])
    line = "{n, select, other {of {name}}}"
    assert french.translate(line, of="d'") == "{n, select, other {d’{name}}}"


@pytest.mark.parametrize(
    ("source", "kept", "dropped"),
    [
        ("24 years", ["24 lata", "٢٤ lata"], ["cztery lata", "24 24", "42 lata"]),
        ("at 9:00", ["o 9:00"], ["o 21:00", "o 9", "o 900"]),
        ("1.0", ["1.0"], ["1,0", "10"]),
        ("line", ["wiersz", "( wiersz )", "„ wiersz ”"], ["wiersz 1", "( wiersz"]),
        ("january", ["1 月", "1 月份", "年 1 月"], ["2 月"]),
        (f'" {PLACEHOLDER}', [f"» {PLACEHOLDER}"], [PLACEHOLDER, "»", f"» {LITERAL}"]),
    ],
)
def test_a_phrase_pair_keeps_its_numbers_symbols_and_brackets(source, kept, dropped):
    def tallied(phrases):
        text = encode(phrase.split() for phrase in phrases)
        return tallies(text.vocabulary, text.tokens, text.starts[:-1], text.starts[1:])

    targets = kept + dropped
    verdicts = faithful(tallied([source]), tallied(targets), np.array([0, len(targets)]))
    assert verdicts.tolist() == [target in kept for target in targets]
    assert translatable(tallied([source, TAG, f"{LITERAL} {LITERAL}"])).tolist() == [
        True,
        False,
        False,
    ]


def random_line(rng):
    spans = [span for _, span in SPANS]
    parts = [
        rng.choice([*WORDS, *WORDS, rng.choice(spans), str(rng.randint(1, 9999)), "9:30", "2.7.1"])
        for _ in range(rng.randint(1, 9))
    ]
    wrapped = (rng.choice(["{}", "{}", "{},", "({})", '"{}"']).format(part) for part in parts)
    return "See " + " or ".join(wrapped), [part for part in parts if part not in WORDS]


@pytest.mark.parametrize("seed", range(5))
def test_nothing_is_lost_or_doubled_in_any_order_and_the_result_is_balanced(seed):
    rng = random.Random(seed)
    for _ in range(60):
        line, parts = random_line(rng)
        hypothesis = GERMAN.hypothesis(line, **WORDS)
        rng.shuffle(hypothesis.segments)
        (output,) = GERMAN.restore([hypothesis])
        assert all(output.count(part) == line.count(part) for part in parts), (line, output)
        assert not pair_up(GERMAN.tokens(output)).strays, (line, output)


@pytest.mark.parametrize("seed", range(5))
def test_exactly_one_letter_gets_the_accelerator(seed):
    rng = random.Random(seed)
    for _ in range(40):
        words, mark = [word.title() for word in rng.sample(list(WORDS), 3)], rng.choice("_&~")
        at = rng.randrange(3)
        words[at] = mark + words[at]
        hypothesis = GERMAN.hypothesis(" ".join(words) + rng.choice(["", "...", ": %s"]), **WORDS)
        rng.shuffle(hypothesis.segments)
        (output,) = GERMAN.restore([hypothesis])
        assert output.count(mark) == 1 and re.search(f"{mark}[^\\W_]", output)
        assert WORDS[words[at][1:].lower()] in output.replace(mark, "").lower()


def test_any_text_keeps_its_letters_and_does_not_depend_on_its_batch():
    rng = random.Random(1)
    alphabet = [*"ab AB1 .,-_/\\%$&*[](){}<>\"'`#@:+~\n\t’é中⟦", "{a, plural, one {", "](", "www."]
    lines = ["".join(rng.choices(alphabet, k=rng.randint(0, 14))) for _ in range(600)]
    hypotheses = [GERMAN.hypothesis(line) for line in lines]
    assert [hypothesis.tokens for hypothesis in hypotheses] == list(
        GERMAN.sides.source(lines).words()
    )
    outputs = GERMAN.restore(hypotheses)
    assert outputs == [GERMAN.restore([hypothesis])[0] for hypothesis in hypotheses]
    for line, output in zip(lines, outputs, strict=True):
        assert re.findall(r"[^\W_]", line) == re.findall(r"[^\W_]", output), (line, output)


@pytest.mark.parametrize(
    "unit",
    [
        "the file, ",
        "a-",
        "a.",
        "a_",
        "a/",
        "a$",
        "@",
        "[a](",
        "**a ",
        "<a b ",
        "{a, select, b {",
        "1 ",
        '"',
    ],
)
def test_time_is_linear_in_the_length_of_a_line(unit):
    def seconds(repeats):
        started = time.process_time()
        GERMAN.translate("x" + unit * repeats)
        return time.process_time() - started

    short, long = (min(seconds(repeats) for _ in range(2)) for repeats in (1000, 8000))
    assert long < 24 * short + 0.02  # quadratic time would make it 64 times as long
