"""Finished translations and systems."""

from itertools import chain
from pathlib import Path
from typing import Any

from lexmt.io.outputs import load_json, write_json, write_lines
from lexmt.system.draft import Draft
from lexmt.system.finisher import Finisher
from lexmt.system.folder import write_system
from lexmt.text.tokenise import tokenisers


def _best_run(tuned: list[Path]) -> int:
    scores = [load_json(path)["bleu"] for path in tuned]
    return scores.index(max(scores))


def finish(
    pair: str,
    text: dict[str, Any],
    drafts: list[Path],
    casing: Path,
    tuned: list[Path],
    translation: Path,
    runs: Path,
    one_best: Path | None = None,
) -> None:
    """Replace unknown words if the strategy does, then recase and detokenise every run."""
    finisher = Finisher(tokenisers(pair, text), casing, one_best)
    shards = zip(*map(load_json, drafts), strict=True)
    revised = [finisher.revise(list(map(Draft.from_json, chain(*run)))) for run in shards]
    texts, best = [finisher.text(run) for run in revised], _best_run(tuned)
    write_lines(translation, texts[best])
    write_json(runs, {"best": best, "texts": texts, "drafts": revised[best]})


def package(manifest: dict[str, Any], tuned: list[Path], system: Path, **parts: Path) -> None:
    weights = load_json(tuned[_best_run(tuned)])["weights"]
    named = {name + path.suffix * path.is_file(): path for name, path in parts.items()}
    write_system(system, {**manifest, "weights": weights}, named)
