"""What each strategy gains on the quality suite and the large pairs, with default settings.

    python benchmarks/quality.py DATA --out DIR [--ablation | --americas] [--pairs en-de en-fr]

DATA has the folders suite, corpora and lexicons. Only the second half of each test set is scored, since
the first halves served for choosing the defaults. `--ablation` switches each part of `guided` and each
extended feature off in turn, and `--americas` tunes for chrF++ on the pairs that have no lexicon.
"""

from collections import defaultdict
from pathlib import Path

from measure import experiment, parser_for, scores, show

from lexmt.components.extended import Extended
from lexmt.components.guided import PARTS
from lexmt.io.outputs import load_lines, write_lines

SENSES, CEDICT = "lexicons/senses.tsv.gz", "lexicons/cedict/cedict_1_0_ts_utf-8_mdbg.txt.gz"
PAIRS = {  # each one's folder, and its lexicons
    "en-ee": ("suite/en-ee", ["suite/en-ee/gatitos.tsv"]),
    "ee-en": ("suite/en-ee", ["suite/en-ee/gatitos.tsv"]),
    "en-de": ("suite/en-de", ["suite/en-de/freedict-eng-deu.dict.dz"]),
    "en-fr": ("suite/en-fr", ["suite/en-fr/freedict-eng-fra.dict.dz"]),
    "tr-en": ("suite/en-tr", ["suite/en-tr/freedict-eng-tur.dict.dz"]),
    "en-pl": ("corpora/en-pl", [SENSES, "lexicons/muse/en-pl.txt.gz"]),
    "en-zh": ("corpora/en-zh", [SENSES, CEDICT]),
    "zh-en": ("corpora/en-zh", [SENSES, CEDICT]),
}
AMERICAS = {f"es-{code}": (f"suite/es-{code}", []) for code in ("bzd", "hch", "nah", "shp", "aym")}
SETS = ("test", "unseen", "wiki", "news")


def second_half(path: Path, out: Path) -> Path:
    lines, half = load_lines(path), out / "halves" / path.parent.name / path.name
    half.parent.mkdir(parents=True, exist_ok=True)
    write_lines(half, lines[len(lines) // 2 :])
    return half


def pair_settings(name: str, data: Path, out: Path, whole: bool = False) -> dict[str, object]:
    folder, lexicons = (PAIRS | AMERICAS)[name]
    tests = {}
    for testset in SETS:
        paths = [data / folder / f"{testset}.{code}" for code in name.split("-")]
        if paths[0].exists():
            tests[testset] = {
                side: path if whole else second_half(path, out)
                for side, path in zip(("source", "target"), paths, strict=True)
            }
    files = {"train": data / folder / "train", "dev": data / folder / "dev", "test": tests}
    return files | ({"lexicon": [data / path for path in lexicons]} if lexicons else {})


def ablation() -> list[object]:
    parts = [
        {"name": part, "use": "guided", "against": "guided", "guided": {part: False}}
        for part in PARTS
    ]
    features = [
        {"name": name, "use": "baseline", "extended": {name: False}} for name in Extended.schema
    ]
    return ["guided", *parts, *features]


def show_gains(out: Path) -> None:
    table: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for row in scores(out):
        cell = row["chrf_pp_mean" if row["metric"] == "chrf++" else "bleu_mean"]
        if row["gain"]:
            cell = f"{float(row['gain']):+.2f}" + ("*" if float(row["p_adjusted"]) < 0.05 else "")
        table[row["testset"], row["pair"]][row["strategy"]] = cell
    show(
        [
            {"set": testset, "pair": pair, **cells}
            for (testset, pair), cells in sorted(table.items())
        ]
    )


def show_lengths(out: Path) -> None:
    """Of the baseline's output over the references', with its scores."""
    rows = []
    for row in (row for row in scores(out) if row["strategy"] == "baseline"):
        pair = row["pair"]
        texts = [
            (out / path).read_text().split()
            for path in (f"results/{pair}/baseline/test.txt", f"halves/{pair}/test.{pair[3:]}")
        ]
        words, characters = (len(size(texts[0])) / len(size(texts[1])) for size in (list, "".join))
        rows.append([pair, float(row["chrf_pp_mean"]), float(row["bleu_mean"]), words, characters])
    show(rows, ["Pair", "chrF++", "BLEU", "Words", "Characters"])


def main() -> None:
    parser = parser_for(__doc__, "data")
    parser.add_argument("--ablation", action="store_true")
    parser.add_argument("--americas", action="store_true")
    parser.add_argument("--pairs", nargs="+")
    options = parser.parse_args()
    data, out = options.data, options.out
    names = options.pairs or (AMERICAS if options.americas else PAIRS)
    config: dict[str, object] = {"pairs": {name: pair_settings(name, data, out) for name in names}}
    if options.americas:
        strategies: list[object] = [
            {
                "name": "standard",
                "use": "baseline",
                "extended": dict.fromkeys(Extended.schema, False),
            }
        ]
        for team in ("sheffield", "helsinki"):
            files = {
                name: {"test": second_half(data / AMERICAS[name][0] / f"test.{team}", out)}
                for name in names
            }
            strategies.append({"name": team, "translations": files})
        config["metric"] = "chrf++"
    else:
        strategies = (
            ablation() if options.ablation else ["dtd-1", "uem", "api", "control", "guided"]
        )
    experiment(out, options.cores, **config, strategies=strategies, tuning={})
    show_gains(out)
    if options.americas:
        show_lengths(out)


if __name__ == "__main__":
    main()
