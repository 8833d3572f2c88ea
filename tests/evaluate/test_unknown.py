from lexmt.evaluate.unknown import origin_spans, unknown_figures
from lexmt.translation.hypothesis import COPY, LEXICON, PHRASE, TRANSLITERATION, Hypothesis, Segment

LINE = "old wolf-den Zed"
BASELINE = Hypothesis(
    LINE,
    LINE.split(),
    [
        Segment(0, 1, ["stary"], PHRASE),
        Segment(1, 2, ["wolf-den"], COPY),
        Segment(2, 3, ["Zed"], COPY),
    ],
    [[1, 2], [2, 3]],
)


def figures(system):
    return list(unknown_figures([system], [BASELINE], [" stara wilcza nora zed "], "pl").values())


def test_every_system_is_counted_on_the_baselines_oovs():
    assert figures(BASELINE) == [2, 0, 1, 0.5]
    learnt = [Segment(0, 1, ["stara", "wilcza", "nora"], PHRASE), Segment(1, 2, ["Zed"], COPY)]
    assert figures(Hypothesis(LINE, ["old wolf-den", "Zed"], learnt, [[1, 2]])) == [2, 1, 2, 1]


def test_a_split_word_is_found_and_a_transliteration_is_not_the_lexicons():
    segments = [Segment(0, 1, ["stara"], PHRASE), Segment(1, 2, ["wilcza"], LEXICON)]
    segments += [Segment(2, 3, ["norka"], PHRASE), Segment(3, 4, ["Zet"], TRANSLITERATION)]
    assert figures(Hypothesis(LINE, ["old", "wolf", "den", "Zed"], segments, [[1, 3], [3, 4]])) == [
        2,
        1,
        0,
        0,
    ]


def test_origins_are_marked_by_position():
    origins = [PHRASE, LEXICON, PHRASE, TRANSLITERATION]
    segments = [
        Segment(n, n + 1, [w], o)
        for n, (w, o) in enumerate(zip(["kot", "kot", ",", "Zet"], origins, strict=True))
    ]
    found = origin_spans(Hypothesis("", list("abcd"), segments, []), "Kot kot, Zet")
    assert found == [[4, 7, "entry"], [9, 12, "spelt"]]
