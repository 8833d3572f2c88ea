"""How often Moses, with an exported system, puts out the words that the built-in decoder does.

python benchmarks/exported.py SYSTEM_DIR TEXT --moses DIR --out DIR
"""

from measure import LEXMT, measure, parser_for

import lexmt
from lexmt.engines.moses.words import unescaped
from lexmt.io.outputs import load_lines
from lexmt.text.tokenise import fold


def main() -> None:
    options = parser_for(__doc__, "system", "text", "--moses").parse_args()
    model = options.out / "exported"
    options.out.mkdir(parents=True)
    measure([*LEXMT, "export", options.system, "--moses", model], options.out / "log")
    measure([*LEXMT, "prepare", options.system], model / "log", options.text, model / "input")
    narrow = options.moses / "scripts/training/filter-model-given-input.pl"
    measure([narrow, "part", "moses.ini", "input"], model / "log")
    decoding = [options.moses / "bin/moses", "-f", "part/moses.ini", "-threads", options.cores]
    measure(decoding, model / "log", model / "input", model / "output")
    ours = lexmt.load(options.system)
    (hypotheses,) = ours.model.translate(load_lines(options.text), [ours.weights], ours.search)
    same = [
        [fold(word) for piece in hypothesis.segments for word in piece.words]
        == list(map(unescaped, line.split()))
        for hypothesis, line in zip(hypotheses, load_lines(model / "output"), strict=True)
    ]
    print(f"Moses agrees with the exported system on {sum(same) / len(same):.1%} of the lines.")


if __name__ == "__main__":
    main()
