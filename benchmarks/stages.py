"""Each stage beside its fastest peer, and on two threads against one.

    python benchmarks/stages.py DATA_DIR --moses DIR --out DIR [--only lm tables ...]

DATA_DIR holds `moses/en-pl` (tokenised text, Moses' alignment and weights) and `corpora`. The peers
eflomal and jieba must be installed. lexmt's commands are timed whole, with their start-up.
"""

import argparse
import gzip
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Any

import jieba
from measure import LEXMT, measure, parser_for, quickest, show
from sacremoses import MosesTokenizer, MosesTruecaser

from lexmt.arrays.sentences import ids_of
from lexmt.engines.builtin.align.aligner import align
from lexmt.engines.builtin.align.links import Bitext, read_links
from lexmt.engines.builtin.decode.decoder import Decoder, Search
from lexmt.engines.builtin.decode.moses_model import MosesModel
from lexmt.engines.builtin.lm.estimate import estimate
from lexmt.engines.builtin.phrases.index import build_index, find_options
from lexmt.engines.builtin.phrases.tables_out import write_tables
from lexmt.engines.builtin.plain import read_sentences
from lexmt.io.files import read_lines
from lexmt.io.outputs import load_lines, write_lines
from lexmt.process import collect_rarely
from lexmt.text.case import learn_casing
from lexmt.text.tokenise import TextSettings, Tokeniser

Row = tuple[str, float, float, str]  # the work, the peer's seconds, ours, and a remark
Rows = Iterator[Row]
FILES = ("train.en", "train.pl", "train.align")


class Stages:
    def __init__(self, options: argparse.Namespace) -> None:
        self.data, self.work, self.cores = options.data, options.out, options.cores
        self.bin, self.scripts = options.moses / "bin", options.moses / "scripts/training"
        self.work.mkdir(parents=True, exist_ok=True)
        given = {
            name: list(read_lines(self.data / f"moses/en-pl/{name}.gz"))
            for name in (*FILES, "test.en")
        }
        for name, lines in given.items():
            write_lines(self.work / name, lines)
        for name in FILES:  # without the pairs that cleaning dropped
            rows = zip(given[name], given["train.align"], strict=True)
            write_lines(
                self.work / name.replace("train", "clean"), (line for line, links in rows if links)
            )
        (self.work / "moses.ini").write_bytes((self.data / "moses/en-pl/moses.ini").read_bytes())
        self.bitext = Bitext(*(read_sentences(self.work / name) for name in FILES[:2]))
        self.links = read_links(self.work / FILES[2], self.bitext)

    def run(self, *command: object, stdin: str = "", stdout: str = "") -> float:
        streams = (self.work / name if name else None for name in (stdin, stdout))
        return measure(command, self.work / "log", *streams).seconds

    def lexmt(self, *command: object, **streams: str) -> float:
        """The quicker of two runs, since the first may compile."""
        return min(self.run(*LEXMT, *command, "--threads", self.cores, **streams) for _ in range(2))

    def alignment(self) -> Rows:
        eflomal = Path(sys.executable).with_name("eflomal-align")
        theirs = self.run(
            eflomal, "-s", "clean.en", "-t", "clean.pl", "-f", "f", "-r", "r", "--overwrite"
        )
        ours = self.lexmt("align", "clean.en", "clean.pl", stdout="links")
        yield "`lexmt align`; eflomal", theirs, ours, "the peer's is not symmetrised"

    def lm(self) -> Rows:
        theirs = self.run(
            self.bin / "lmplz", "-o", 5, "-S", "4G", "-T", ".", stdin="train.pl", stdout="arpa"
        )
        theirs += self.run(self.bin / "build_binary", "arpa", "lm.bin")
        ours = self.lexmt("lm", stdin="train.pl", stdout="lm.arpa")
        yield "`lexmt lm`; `lmplz` + `build_binary`", theirs, ours, "to ARPA text"
        ours = quickest(lambda: estimate(read_sentences(self.work / "train.pl"), 5, self.cores))
        yield "The same, in the engine", theirs, ours, "to the decoder's arrays"

    def tables(self) -> Rows:
        steps = (
            "-first-step 4 -last-step 7 -root-dir . -corpus clean -f en -e pl -alignment-file clean"
        )
        steps += f" -alignment align -reordering msd-bidirectional-fe -cores {self.cores} -parallel"
        (self.work / "model").mkdir()
        theirs = self.run(self.scripts / "train-model.perl", *steps.split())
        ours = self.lexmt("extract", "clean.en", "clean.pl", "clean.align", "--out", ".")
        yield "`lexmt extract`; Moses' steps 4 to 7", theirs, ours, ""

    def decoding(self) -> Rows:
        """It needs the files of `lm` and `tables`."""
        self._binarise()
        model, text = MosesModel(self.work / "moses.ini"), read_sentences(self.work / "test.en")
        loaded, _ = model.decoder(text, False, self.cores)
        index = build_index(self.bitext, self.links, 7, self.cores)
        tokens = text.tokens_in(ids_of(index.source_vocabulary))

        def decode(limit: int, threads: int) -> float:
            """With the look-up of the phrases, which Moses2's time has too."""
            find_options(index, tokens, threads)
            parts = loaded.options, loaded.scorers
            decoder = Decoder(text.starts, text.starts, *parts, threads)
            return mean(
                decoder.features(decoder.decode(model.weights, Search(limit))) @ model.weights
            )

        (self.work / "empty").touch()
        for limit in (400, 1000):
            flags = f"-f probing.ini -search-algorithm 1 -cube-pruning-pop-limit {limit} -s {limit}"
            moses = [
                self.bin / "moses2",
                *flags.split(),
                "-threads",
                self.cores,
                "-output-hypo-score",
            ]
            loading = quickest(partial(self.run, *moses, stdin="empty"))
            theirs = (
                quickest(partial(self.run, *moses, stdin="test.en", stdout="output"), 2) - loading
            )
            score = mean(float(line.split()[0]) for line in load_lines(self.work / "output"))
            remark = f"mean model score {score:.3f}, and {decode(limit, self.cores):.3f}"
            ours = quickest(partial(decode, limit, self.cores), 2)
            yield f"Decoding at pop limit {limit}; Moses2", theirs, ours, remark
        yield self._threads("decoding", partial(decode, 400))
        ours = self.lexmt("decode", "-f", "moses.ini", stdin="test.en", stdout="ours")
        yield (
            "`lexmt decode`, from text tables; Moses2",
            theirs + loading,
            ours,
            "the peer's are binary",
        )

    def _binarise(self) -> None:
        """A probing table for the test set, with the reordering scores inside it."""
        phrases = {
            " ".join(words[at : at + size])
            for words in map(str.split, load_lines(self.work / "test.en"))
            for at in range(len(words))
            for size in range(1, 8)
        }
        tables = (read_lines(self.work / f"{name}-table.gz") for name in ("phrase", "reordering"))
        with gzip.open(self.work / "both.gz", "wt", compresslevel=1) as stream:
            for row, turns in zip(*tables, strict=True):
                if row.partition(" ||| ")[0] in phrases:
                    stream.write(f"{row} {{{{LexRO {turns.split(' ||| ')[2]}}}}}\n")
        options = (
            "--num-scores 4 --num-lex-scores 6 --log-prob --input-pt both.gz --output-dir probing"
        )
        self.run(self.bin / "CreateProbingPT", *options.split())
        ini = (self.work / "moses.ini").read_text().replace("PhraseDictionaryMemory", "ProbingPT")
        ini = ini.replace("phrase-table.gz", "probing table-limit=20").replace("lm.arpa", "lm.bin")
        (self.work / "probing.ini").write_text(
            ini.replace("path=reordering-table.gz", "property-index=0")
        )

    def text(self) -> Rows:
        for pair, language in (("en-pl", "en"), ("en-pl", "pl"), ("en-zh", "zh")):
            lines = list(read_lines(self.data / f"corpora/{pair}/train.{language}.gz"))
            found: list[Any] = []
            times = [
                quickest(partial(way, language, lines, found), 2) for way in (_peer_text, _our_text)
            ]
            yield f"Tokenising and truecasing {language}", *times, ""

    def threads(self) -> Rows:
        yield self._threads("language model", partial(estimate, self.bitext.target, 5), 9)
        yield self._threads("alignment", partial(align, self.bitext, 1))
        yield self._threads("phrase index", partial(build_index, self.bitext, self.links, 7))
        yield self._threads(
            "full tables", partial(write_tables, self.bitext, self.links, 7, self.work / "t")
        )

    def _threads(self, name: str, action: Callable[[int], object], tries: int = 2) -> Row:
        one, two = (quickest(partial(action, threads), tries) for threads in (1, 2))
        return f"Two threads; one: {name}", one, two, ""


def _peer_text(language: str, lines: list[str], found: list[Any]) -> None:
    if language == "zh":
        found.append([[word for word in jieba.cut(line) if word.strip()] for line in lines])
        return
    tokenise = MosesTokenizer(language).tokenize
    found.append([tokenise(line, escape=False) for line in lines])
    MosesTruecaser().train(found[-1])


def _our_text(language: str, lines: list[str], found: list[Any]) -> None:
    cased = Tokeniser(language, TextSettings(opencc="none"))(lines)
    learn_casing(cased, cased)
    found.append(cased)


def main() -> None:
    every = ["alignment", "lm", "tables", "decoding", "text", "threads"]
    parser = parser_for(__doc__, "data", "--moses")
    parser.add_argument("--only", nargs="+", choices=every, default=every)
    options = parser.parse_args()
    collect_rarely()  # as lexmt's commands do; the peers in this process gain too
    stages = Stages(options)
    rows = [
        (n, a, b, a / b, remark)
        for name in options.only
        for n, a, b, remark in getattr(stages, name)()
    ]
    show(rows, ["Work; peer", "Peer, s", "lexmt, s", "Ratio", "Remark"])


if __name__ == "__main__":
    main()
