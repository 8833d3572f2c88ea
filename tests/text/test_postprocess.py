import pytest

from lexmt.languages import Pair
from lexmt.text.case import Casing
from lexmt.text.tokenise import TextSettings, Tokeniser, fold
from lexmt.translation.hypothesis import COPY, PHRASE, Hypothesis, Segment
from lexmt.translation.postprocess import postprocess


def finished(line, steps, target="pl"):
    """Each step is a source token's index, which is copied, or an index and its translation."""
    tokens = next(Tokeniser("en", TextSettings())([line]).words())
    pieces = [
        Segment(s, s + 1, [fold(tokens[s])], COPY)
        if isinstance(s, int)
        else Segment(s[0], s[0] + 1, s[1].split(), PHRASE)
        for s in steps
    ]
    return postprocess(
        Hypothesis(line, tokens, pieces, []),
        Casing({"londyn": "Londyn"}, {}, {}, []),
        Pair("en", target),
    )


@pytest.mark.parametrize(
    ("line", "steps", "expected"),
    [
        (
            "See London. Now!",
            [(0, "zobacz"), (1, "londyn"), 2, (3, "teraz"), 4],
            "Zobacz Londyn. Teraz!",
        ),
        ("see McX", [(0, "zobacz"), 1], "zobacz McX"),
        ("zYx sleeps", [0, (1, "śpi")], "zYx śpi"),
        ("OPEN FILE", [(0, "otwórz"), (1, "plik")], "OTWÓRZ PLIK"),
        ("Use OpenGL", [(0, "użyj"), (1, "opengl")], "Użyj OpenGL"),
        ("<b>Open</b> it<br/>", [0, (1, "otwórz"), 2, (3, "to"), 4], "<b>Otwórz</b> to<br/>"),
        ("%s of %d", [2, (1, "z"), 0], "%s z %d"),
        ("{a} of %(b)s", [2, (1, "z"), 0], "%(b)s z {a}"),
        ("Done: %d%% x=1 f(y)", [(0, "gotowe"), *range(1, 11)], "Gotowe: %d%% x=1 f(y)"),
        ("", [], ""),
    ],
)
def test_case_spacing_and_protected_spans(line, steps, expected):
    assert finished(line, steps) == expected
