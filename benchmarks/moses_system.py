"""A system that Moses and MGIZA train by their own scripts, for `whole_system.py` to time.

They use their default alignment schedule, batch MIRA for 10 iterations, and cube pruning at pop
limit 1000.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from measure import Cost, measure
from sacrebleu.metrics import BLEU
from sacremoses import MosesDetokenizer, MosesTokenizer

from lexmt.corpus.locate import versions
from lexmt.io.files import read_lines
from lexmt.io.outputs import load_lines, write_lines

SEARCH = "-search-algorithm 1 -cube-pruning-pop-limit 1000 -s 1000 -v 0"


def _in_turn(commands: Sequence[Sequence[object]], work: Path) -> Cost:
    seconds, gigabytes = zip(*(measure(step, work / "log") for step in commands), strict=True)
    return Cost(sum(seconds), max(gigabytes))


class MosesSystem:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options, self.folder = options, options.out / "moses"
        self.languages = options.pair.split("-")
        self.programs, self.scripts = options.moses / "bin", options.moses / "scripts/training"
        self.search = f"-threads {options.cores} {SEARCH}"
        self.folder.mkdir(parents=True)
        for language in self.languages:
            tokenise = MosesTokenizer(language).tokenize
            for part in ("train", "dev", "test"):
                lines = read_lines(versions(options.corpus / part, language)[0])
                tokenised = (tokenise(line, return_str=True).lower() for line in lines)
                write_lines(self.folder / f"{part}.{language}", tokenised)

    def build(self) -> dict[str, Cost]:
        """Train, tune, and decode the test set."""
        work = self.folder
        costs = {stage: _in_turn(steps, work) for stage, steps in self._training().items()}
        untuned, tuned = (
            (work / part / "moses.ini").read_text().split("[weight]")
            for part in ("test", "mert-work")
        )
        (work / "tuned.ini").write_text(f"{untuned[0]}[weight]{tuned[1]}")
        decode = [self.programs / "moses", "-f", "tuned.ini", *self.search.split()]
        source = self.folder / f"test.{self.languages[0]}"
        return costs | {"Decoding test": measure(decode, work / "log", source, work / "output")}

    def _training(self) -> dict[str, list[list[object]]]:
        (source, target), cores, work = self.languages, self.options.cores, self.folder
        steps = f"-corpus {work}/clean -f {source} -e {target} -alignment grow-diag-final-and"
        steps += f" -reordering msd-bidirectional-fe -cores {cores} -mgiza -mgiza-cpus {cores}"
        train = [self.scripts / "train-model.perl", *steps.split(), "-parallel", "-root-dir", work]
        train += ["-lm", f"0:5:{work / 'lm.bin'}:8", "-external-bin-dir", self.options.giza]
        tune = [self.scripts / "mert-moses.pl", work / f"dev.{source}", work / f"dev.{target}"]
        tune += [self.programs / "moses", work / "dev/moses.ini", "--mertdir", self.programs]
        tune += ["--batch-mira", "--return-best-dev", "--no-filter-phrase-table"]
        tune += ["--maximum-iterations", 10, "--decoder-flags", self.search]
        narrow, ini = self.scripts / "filter-model-given-input.pl", work / "model/moses.ini"
        filters = [[narrow, work / s, ini, work / f"{s}.{source}"] for s in ("dev", "test")]
        clean = [self.scripts / "clean-corpus-n.perl", "train", source, target, "clean", 1, 80]
        estimate = [
            self.programs / "lmplz",
            *f"-o 5 -S 4G -T . --text train.{target} --arpa lm".split(),
        ]
        return {
            "Cleaning": [clean],
            "Language models": [estimate, [self.programs / "build_binary", "lm", "lm.bin"]],
            "Alignment": [[*train, "-last-step", 3]],
            "Phrases, ready to decode with": [[*train, "-first-step", 4], *filters],
            "Tuning": [tune],
        }

    def bleu(self) -> float:
        """Lower-cased."""
        target = self.languages[1]
        join = MosesDetokenizer(target).detokenize
        output = [join(line.split()) for line in load_lines(self.folder / "output")]
        reference = list(read_lines(versions(self.options.corpus / "test", target)[0]))
        return BLEU(lowercase=True).corpus_score(output, [reference]).score
