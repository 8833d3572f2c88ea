"""The baseline on both engines, and how often Moses agrees with an exported built-in system.

python benchmarks/engines.py CORPUS_DIR en-pl --moses DIR --giza DIR --out DIR

CORPUS_DIR holds train, dev, test and news.
"""

import argparse

from measure import LEXMT, experiment, measure, pair_in, parser_for, scores, show

import lexmt
from lexmt.engines.moses.words import unescaped
from lexmt.io.outputs import load_lines
from lexmt.text.tokenise import fold


def run(options: argparse.Namespace, name: str, engine: str) -> dict[str, object]:
    work, pair = options.out / name, pair_in(options.corpus, ("test", "news"))
    moses = {"root": options.moses, "giza": options.giza}
    cost = experiment(work, options.cores, engine=engine, moses=moses, pairs={options.pair: pair})
    found = {f"{r['testset']} {m}": r[m] for r in scores(work) for m in ("bleu_lc", "chrf", "ter")}
    return {"engine": engine, **found, "seconds": cost.seconds, "GB": cost.gigabytes}


def agreement(options: argparse.Namespace) -> float:
    """The share of the test lines for which both decoders put out the same words."""
    results, model = options.out / "builtin/results", options.out / "exported"
    system, source = results / options.pair / "baseline/system", results / "sets" / options.pair
    measure([*LEXMT, "export", system, "--moses", model], options.out / "log")
    measure(
        [*LEXMT, "prepare", system], model / "log", source / "test.test/source.txt", model / "input"
    )
    filtering = [
        options.moses / "scripts/training/filter-model-given-input.pl",
        "part",
        "moses.ini",
        "input",
    ]
    measure(filtering, model / "log")
    decoding = [options.moses / "bin/moses", "-f", "part/moses.ini", "-threads", options.cores]
    measure(decoding, model / "log", model / "input", model / "output")
    ours = lexmt.load(system)
    lines = load_lines(source / "test.test/source.txt")
    (hypotheses,) = ours.model.hypotheses(lines, [ours.weights], ours.search)
    same = [
        [fold(word) for piece in hypothesis.segments for word in piece.words]
        == list(map(unescaped, line.split()))
        for hypothesis, line in zip(hypotheses, load_lines(model / "output"), strict=True)
    ]
    return sum(same) / len(same)


def main() -> None:
    parser = parser_for(__doc__, "corpus", "--moses", "--giza")
    parser.add_argument("pair")
    options = parser.parse_args()
    run(options, "warm-up", "builtin")  # compiles the kernels
    show([run(options, engine, engine) for engine in ("builtin", "moses")])
    print(f"Moses agrees with the exported system on {agreement(options):.1%} of the lines.")


if __name__ == "__main__":
    main()
