"""The answer in plain words. It says only what the tests of significance support."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from lexmt.evaluate.summary import (
    Gap,
    Summary,
    helps,
    hurts,
    is_significant,
    mean_of,
    metric_of,
)


class Answer(NamedTuple):
    """That for one pair."""

    pair: str
    advice: str
    findings: dict[str, list[str]]  # paragraphs, for each test set


def answers(summaries: Iterable[Summary]) -> list[Answer]:
    found = []
    for pair, group in groupby(summaries, lambda one: one["pair"]):
        chosen = _chosen(sets := list(group))
        said = {one["testset"]: findings(one, shipped=chosen) for one in sets}
        found.append(Answer(pair, " ".join(_advice(sets, chosen)), said))
    return found


def _safe(sets: Sequence[Summary]) -> dict[str, list[Gap]]:
    """Those that have every test set and lose significantly on none, with their gains."""
    gaps = {
        name: [one["over_baseline"][name] for one in sets]
        for name in sets[0]["over_baseline"]
        if all(name in one["systems"] for one in sets)
    }
    return {name: found for name, found in gaps.items() if not any(map(hurts, found))}


def _gaining_most(gaps: Mapping[str, list[Gap]]) -> str | None:
    """In sum, among those with a significant gain."""
    sums = {
        n: sum(gap["gain"] for gap in found) for n, found in gaps.items() if any(map(helps, found))
    }
    return max(sums, key=sums.__getitem__, default=None)


def _chosen(sets: Sequence[Summary]) -> str:
    return _gaining_most(_safe(sets)) or sets[0]["baseline"]


def _advice(sets: Sequence[Summary], chosen: str) -> Iterator[str]:
    baseline, unit = sets[0]["baseline"], metric_of(sets[0]).title
    winners = {one["testset"]: _winner(one) for one in sets}
    yield f"Ship {_named(sets[0], chosen)}."
    if chosen != baseline and len(sets) > 1:
        where = (one["testset"] for one in sets if helps(one["over_baseline"][chosen]))
        yield f"It gains significantly on {_listed(where)}, and loses significantly on no set."
    if any(one["groups"] for one in sets) and not any(winners.values()):
        yield f"No strategy is significantly better in {unit}."
    for one, (testset, winner) in zip(sets, winners.items(), strict=True):
        if winner and (chosen == baseline or _is_ahead(one, winner, chosen)):
            yield f"But for text that is all like the set {testset}, ship {winner}."
    if precise := _best_at_terms(sets, chosen):
        yield (
            f"If the lexicon's terms matter most, ship {precise}: it gets significantly more of "
            f"them right than the baseline, with no significant loss in {unit}."
        )


def _best_at_terms(sets: Sequence[Summary], chosen: str) -> str | None:
    """A safe one that raises term accuracy, unless the `chosen` one does that already."""
    gaps = {
        name: [one["terms"][name] for one in sets if name in one["terms"]]
        for name in _safe(sets)
        if sets[0]["against"].get(name) == sets[0]["baseline"]
    }
    if any(map(helps, gaps.get(chosen, ()))):
        return None
    return _gaining_most({n: found for n, found in gaps.items() if not any(map(hurts, found))})


def _winner(summary: Summary) -> str | None:
    """The highest of those that are significantly above the baseline."""
    return _gaining_most({name: [gap] for name, gap in summary["over_baseline"].items()})


def _is_ahead(summary: Summary, name: str, other: str) -> bool:
    behind = (group["behind"] for group in summary["groups"].values() if group["best"] == name)
    return any(other in gaps and hurts(gaps[other]) for gaps in behind)


def findings(summary: Summary, kind: str = "strategy", shipped: str | None = None) -> list[str]:
    """Paragraphs on one test set: who gains, the lexicon's share, who loses, terms and OOVs."""
    if not summary["groups"]:
        score = mean_of(summary, summary["baseline"])
        return [f"There is only the baseline, with {score:.2f} {metric_of(summary).title}."]
    winner = _winner(summary)
    featured = [
        name for name in dict.fromkeys((winner, shipped)) if name and name in summary["against"]
    ]
    paragraphs = [
        _verdict(summary, winner, kind),
        _shares(summary, featured),
        _other_verdicts(summary),
        _losses(summary),
        _terms(summary, featured),
        _unknown_words(summary, featured),
    ]
    return list(filter(None, map(" ".join, paragraphs)))


def _verdict(summary: Summary, winner: str | None, kind: str) -> Iterator[str]:
    gaps, baseline = summary["over_baseline"], summary["baseline"]
    highest = max(gaps, key=lambda name: gaps[name]["gain"])
    if winner:
        once = min(summary["runs"][name] for name in (winner, baseline)) == 1
        yield (
            f"{winner} {'is best' if winner == highest else 'beats the baseline'}, "
            f"with {_gain(summary, gaps[winner])}, which is significant{' over the sentences' * once}."
        )
        yield from _close_behind(summary, winner)
    else:
        yield f"No {kind} beats the baseline in {metric_of(summary).title}."
    if highest != winner and round(gaps[highest]["gain"], 2) > 0:
        yield f"{highest} scores highest, with {_gain(summary, gaps[highest])}, but that may be chance."


def _close_behind(summary: Summary, name: str) -> Iterator[str]:
    """Apart from its control, of which the lexicon's share speaks."""
    for reference, group in summary["groups"].items():
        told = (reference, summary["controls"].get(name))
        close = [
            n for n, gap in group["behind"].items() if not is_significant(gap) and n not in told
        ]
        if group["best"] == name and close:
            yield f"It is not significantly ahead of {_listed(close, 'or')}."


def _other_verdicts(summary: Summary) -> Iterator[str]:
    """Of those that are compared with a system other than the baseline."""
    rows, level = summary["systems"], []
    for reference in (name for name in summary["groups"] if name != summary["baseline"]):
        members = [name for name, other in summary["against"].items() if other == reference]
        if best := _gaining_most({name: [rows[name]] for name in members}):
            yield f"{best} beats {reference}, with {_gain(summary, rows[best])}."
        else:
            level += members
    if level:
        yield (
            f"There is no significant gain for {_listed(level, 'or')} over the system that it is "
            "compared with."
        )


def _shares(summary: Summary, featured: list[str]) -> Iterator[str]:
    """Of the featured ones that gain, and of each system that does more than use the lexicon."""
    controls, baseline, gains = summary["controls"], summary["baseline"], summary["over_baseline"]
    for name in (name for name in featured if helps(gains[name])):
        if use := summary.get("missing_controls", {}).get(name):
            yield (
                f"To learn how much of the gain of {name} is the lexicon's, add the strategy {use} "
                "with the same settings."
            )
        elif controls.get(name) == name:
            yield f"None of the gain of {name} is the lexicon's, since it does not use one."
        elif controls.get(name) == baseline:
            yield f"All of the gain of {name} is the lexicon's."
    for name, gap in summary["over_control"].items():
        control = controls[name]
        if control != baseline and (name in featured or control != summary["against"].get(name)):
            yield (
                f"In {name}, the lexicon's own share is {_gain(summary, gap)}, out of "
                f"{gains[name]['gain']:+z.2f} in all. That "
                f"{'is significant' if is_significant(gap) else 'may be chance'}. It is measured "
                f"against {control}, the same system without the lexicon."
            )


def _losses(summary: Summary) -> Iterator[str]:
    rows, unit = summary["systems"], metric_of(summary).title
    for reference in summary["groups"]:
        losers = [
            n for n, other in summary["against"].items() if other == reference and hurts(rows[n])
        ]
        losers.sort(key=lambda name: rows[name]["gain"])
        if losers:
            named = _listed(f"{name} ({rows[name]['gain']:+.2f} {unit})" for name in losers)
            verb = "is" if len(losers) == 1 else "are"
            yield f"{named} {verb} significantly worse than {_named(summary, reference)}."


def _terms(summary: Summary, featured: list[str]) -> Iterator[str]:
    """Of the featured ones, of the one that gains most, and of all that lose significantly."""
    gaps, rows = summary["terms"], summary["systems"]
    if not gaps:
        return
    top = max(gaps, key=lambda n: (helps(gaps[n]), _is_plain(summary, n), gaps[n]["gain"]))
    plain = rows[summary["baseline"]]
    yield f"The baseline's term accuracy is {plain['term_match']:.1%}, on {plain['terms']:,} terms."
    for name in dict.fromkeys([*featured, top] if helps(gaps[top]) else featured or [top]):
        before = rows[summary["against"][name]]["term_match"]
        start = "" if _is_plain(summary, name) else f" from {before:.1%}"
        if helps(gaps[name]):
            yield f"{name} raises it significantly{start} to {rows[name]['term_match']:.1%}."
        elif not hurts(gaps[name]):
            yield f"That of {name} is {rows[name]['term_match']:.1%}, no significant change{start}."
    if losers := [f"{n} ({rows[n]['term_match']:.1%})" for n in gaps if hurts(gaps[n])]:
        yield f"It falls significantly with {_listed(losers)}."


def _unknown_words(summary: Summary, featured: list[str]) -> Iterator[str]:
    """Of a featured one or, if they translate none, of the one that gets most of them right."""
    rows = summary["systems"]

    def interest(name: str) -> tuple[int, ...]:
        translates, right = bool(rows[name]["oov_translated"]), rows[name]["oov_right"]
        return translates, name in featured, _is_plain(summary, name), right

    if judged := [name for name in summary["against"] if rows[name].get("oov_tokens")]:
        row, reference = rows[name := max(judged, key=interest)], summary["against"][name]
        said = (
            f"Of {row['oov_tokens']:,} OOVs, {name} translates {row['oov_translated']:,}, and has "
            f"{row['oov_right']:,} as in the reference"
        )
        if rows[reference]["oov_tokens"] == row["oov_tokens"]:
            said += f", against {rows[reference]['oov_right']:,} with {_named(summary, reference)}"
        yield f"{said}."


def _is_plain(summary: Summary, name: str) -> bool:
    return bool(summary["against"][name] == summary["baseline"])


def _gain(summary: Summary, gap: Gap) -> str:
    interval = f"95% interval {gap['gain_low']:+z.2f} to {gap['gain_high']:+z.2f}"
    return (
        f"{gap['gain']:+z.2f} {metric_of(summary).title} ({interval}; p = {gap['p_adjusted']:.3f})"
    )


def _named(summary: Summary, name: str) -> str:
    return "the baseline" if name == summary["baseline"] else name


def _listed(names: Iterable[str], word: str = "and") -> str:
    *first, last = names
    return f"{', '.join(first)} {word} {last}" if first else last


def caveats(summaries: list[Summary]) -> list[str]:
    """A warning, if a system that is compared has only one run."""
    runs = {
        name: count for one in summaries if one["groups"] for name, count in one["runs"].items()
    }
    if not (once := [name for name, count in runs.items() if count == 1]):
        return []
    if len(once) < len(runs):
        return [
            f"There is only one run of {', '.join(once)}, so its own noise is not in the intervals."
        ]
    return [
        "Each system was tuned once, so the noise of tuning is unknown. The intervals cover only the "
        "choice of sentences, and another seed alone often gives a small gain that looks significant."
    ]
