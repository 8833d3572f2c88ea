import re

import pytest
from scored import summary_of

from lexmt.evaluate.answer import answers, findings
from lexmt.evaluate.show import experiment_lines


def advice(*sets):
    return answers(sets)[0].advice


def said(summary):
    return " ".join(answers([summary])[0].findings["test"])


def test_a_winner_is_shipped_and_its_equals_are_named():
    summary = summary_of({"baseline": 4, "a": 9, "b": 9, "c": 4})
    assert advice(summary) == "Ship a."
    assert said(summary).startswith(f"a is best, with +{summary['systems']['a']['gain']:.2f} BLEU")
    assert said(summary).endswith("It is not significantly ahead of b.")


def test_a_loser_is_never_the_best_and_every_significant_loss_is_named():
    summary = summary_of({"baseline": 9, "a": 4, "b": 2})
    a, b = (f"{summary['systems'][name]['gain']:.2f} BLEU" for name in "ab")
    assert findings(summary) == [
        "No strategy beats the baseline in BLEU.",
        f"b ({b}) and a ({a}) are significantly worse than the baseline.",
    ]
    assert advice(summary) == "Ship the baseline. No strategy is significantly better in BLEU."
    beside_a_winner = said(summary_of({"baseline": 4, "a": 9, "b": 2}))
    assert re.search(r"b \(-\S+ BLEU\) is significantly worse than the baseline", beside_a_winner)


def test_a_gain_that_may_be_chance_is_not_shipped():
    summary = summary_of({"baseline": 4, "a": 4.3})
    assert summary["systems"]["a"]["gain"] > 0 and said(summary).endswith("may be chance.")
    assert advice(summary).startswith("Ship the baseline.")


def test_one_that_loses_on_another_set_is_shipped_only_for_text_like_its_own():
    near = summary_of({"baseline": 4, "bold": 2, "mild": 4}, "near")
    far = summary_of({"baseline": 2, "bold": 9, "mild": 4}, "far")
    assert advice(near, far) == (
        "Ship mild. It gains significantly on far, and loses significantly on no set. "
        "But for text that is all like the set far, ship bold."
    )
    near, far = (
        summary_of({"baseline": 4, "bold": 2}),
        summary_of({"baseline": 2, "bold": 9}, "far"),
    )
    assert (
        advice(near, far)
        == "Ship the baseline. But for text that is all like the set far, ship bold."
    )


def test_the_lexicons_share_is_the_gain_over_the_same_system_without_it():
    summary = summary_of({"baseline": 2, "rest": 4, "both": 9}, controls={"both": "rest"})
    rest, both = (summary["systems"][name]["gain"] for name in ("rest", "both"))
    assert f"In both, the lexicon's own share is +{both - rest:.2f} BLEU" in said(summary)
    assert f"out of +{both:.2f} in all. That is significant." in said(summary)
    idle = summary_of({"baseline": 2, "both": 9, "rest": 9}, controls={"both": "rest"})
    assert "share is +0.00 BLEU" in said(idle) and "That may be chance." in said(idle)


@pytest.mark.parametrize(
    ("controls", "missing", "words"),
    [
        ({"a": "baseline"}, {}, "All of the gain of a is the lexicon's."),
        ({"a": "a"}, {}, "None of the gain of a is the lexicon's"),
        ({}, {"a": "control"}, "add the strategy control"),
    ],
)
def test_a_share_that_needs_no_further_system_or_lacks_it(controls, missing, words):
    summary = summary_of({"baseline": 2, "a": 9}, controls=controls)
    assert words in said(summary | {"missing_controls": missing})


def test_a_glossary_that_only_raises_term_accuracy_is_in_the_answer():
    skills = {"baseline": 4, "bound": 4, "sloppy": 4, "costly": 2}
    summary = summary_of(
        skills, terms={"baseline": 0.79, "bound": 0.9, "sloppy": 0.5, "costly": 0.89}
    )
    assert said(summary).endswith(
        "The baseline's term accuracy is 79.0%, on 400 terms. bound raises it significantly to "
        "90.0%. It falls significantly with sloppy (50.0%)."
    )
    assert "If the lexicon's terms matter most, ship bound" in advice(summary)
    slight = summary_of({"baseline": 4, "a": 4}, terms={"baseline": 0.79, "a": 0.8})
    assert "80.0%, no significant change" in said(slight) and "terms" not in advice(slight)


def test_a_variant_is_answered_against_its_own_baseline_and_shipped_against_the_plain_one():
    against = {"small": "baseline", "helped": "small"}
    summary = summary_of({"baseline": 9, "small": 2, "helped": 4}, against=against)
    assert "helped beats small, with +" in said(summary) and "small (-" in said(summary)
    assert advice(summary).startswith("Ship the baseline.")
    assert (
        advice(summary_of({"baseline": 2, "small": 4, "helped": 9}, against=against))
        == "Ship helped."
    )


def test_the_terminal_gets_80_columns_and_no_control_characters():
    name = "guided@sample=32000,max_length=7,\x1b[2Jpop_limit=1000"
    skills = {"baseline": 1, name: 30}
    summary = summary_of(skills, terms=dict.fromkeys(skills, 1.0))
    lines = list(experiment_lines([summary], {name: "It does this. " * 20}))
    assert max(map(len, lines)) <= 80 and "\x1b" not in "".join(lines)
    assert any(f"+{summary['systems'][name]['gain']:.2f}* ±" in line for line in lines)
