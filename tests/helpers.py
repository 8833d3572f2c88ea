"""What many tests share: the command, the real data, and a toy language pair."""

import csv
import json
import random
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from lexmt.config import load_config
from lexmt.engines.builtin.align.aligner import align
from lexmt.engines.builtin.align.links import Bitext
from lexmt.engines.builtin.lm.estimate import estimate
from lexmt.engines.builtin.model import Trained
from lexmt.engines.builtin.phrases.index import build_index
from lexmt.plan.experiment import Plan
from lexmt.text.tokenise import folded, tokenisers

ROOT = Path(__file__).parents[1]
DATA = ROOT.parent / "shared/data"
FORMAT_1 = ROOT / "tests/fixtures/format-1"


def data(name):
    if not (DATA / name).exists():
        pytest.skip(f"the real data is absent: ../shared/data/{name}")
    return DATA / name


def released_system(name, folder):
    with tarfile.open(FORMAT_1 / f"{name}.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder / "system"


def lexmt(*arguments, stdin="", fails=False, **options):
    """Run the command. Returns its output or, if it `fails`, its message."""
    text = stdin.encode() if isinstance(stdin, str) else stdin
    command = [sys.executable, "-m", "lexmt", *map(str, arguments)]
    done = subprocess.run(command, input=text, capture_output=True, timeout=400, **options)
    assert (done.returncode != 0) == fails, done.stderr.decode()
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    return (done.stderr if fails else done.stdout).decode()


def write(path, lines):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes("".join(f"{line}\n" for line in lines).encode())
    return path


def lines_of(path):
    return path.read_bytes().decode().split("\n")[:-1]


def catalogue(language, body, plurals=""):
    """The text of a PO file. The body starts on line 7."""
    fields = {
        "Language": language,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": plurals,
    }
    header = "".join(f'"{name}: {value}\\n"\n' for name, value in fields.items())
    return f'msgid ""\nmsgstr ""\n{header}\n{body}'


def msgfmt(*arguments):
    """It must succeed."""
    if not shutil.which("msgfmt"):
        pytest.skip("it needs gettext's msgfmt")
    done = subprocess.run(["msgfmt", *arguments], capture_output=True)
    assert done.returncode == 0, done.stderr.decode(errors="replace")


def random_text(seed, sentences=60, words=8, longest=9):
    """Sentences, some empty, over a small vocabulary so that n-grams repeat."""
    rng = random.Random(seed)
    return [
        [f"w{int(words * rng.random() ** 2)}" for _ in range(rng.randint(0, longest))]
        for _ in range(sentences)
    ]


NOUNS = {
    "cat": "kot",
    "dog": "pies",
    "house": "dom",
    "forest": "las",
    "horse": "koń",
    "table": "stół",
}
ADJECTIVES = {"big": "duży", "small": "mały", "old": "stary", "green": "zielony"}
VERBS = {"sees": "widzi", "likes": "lubi", "finds": "znajduje"}
NAMES = {"Anna": "Anna", "London": "Londyn"}
RARE = {
    "wolf": "wilk",
    "bridge": "most",
    "castle": "zamek",
    "garden": "ogród",
}  # only in the lexicon


def toy_pairs(count, seed, nouns=NOUNS):
    """English, and a toy Polish that puts adjectives after nouns."""
    rng = random.Random(seed)

    def phrase():
        if rng.random() < 0.15:
            return rng.choice(list(NAMES.items()))
        (noun, kot), (adjective, duzy) = (
            rng.choice(list(words.items())) for words in (nouns, ADJECTIVES)
        )
        return (
            (f"the {adjective} {noun}", f"ten {kot} {duzy}")
            if rng.random() < 0.7
            else (f"the {noun}", f"ten {kot}")
        )

    def sentence():
        parts = [phrase(), rng.choice(list(VERBS.items())), phrase()]
        parts += [("and", "i"), phrase()] * (rng.random() < 0.5)
        return tuple(
            f"{text[0].upper()}{text[1:]}." for text in map(" ".join, zip(*parts, strict=True))
        )

    return [sentence() for _ in range(count)]


def write_corpus(prefix, pairs, languages=("en", "pl")):
    for language, side in zip(languages, zip(*pairs, strict=True), strict=True):
        write(prefix.with_name(f"{prefix.name}.{language}"), side)


def toy_experiment(folder, **settings):
    """Write a toy corpus, a lexicon and a config. Returns the config's path."""
    write_corpus(folder / "train", toy_pairs(500, 1))
    write_corpus(folder / "dev", toy_pairs(40, 2))
    write_corpus(folder / "test", toy_pairs(40, 3, NOUNS | RARE))
    write(
        folder / "words.tsv",
        [f"{en}\t{pl}" for en, pl in (NOUNS | RARE).items()] + ["big wolf\twilk duży"],
    )
    pair = {"train": "train", "dev": "dev", "test": {"test": "test"}, "lexicon": ["words.tsv"]}
    return write(
        folder / "config.yaml", [json.dumps({"pairs": {"en-pl": pair}, **settings}, indent=1)]
    )


def toy_model(pairs, components=()):
    """A model of these pairs, trained in this process."""
    sides = tokenisers("en-pl", {})
    bitext = Bitext(
        *(folded(side(lines)) for side, lines in zip(sides, zip(*pairs, strict=True), strict=True))
    )
    return Trained(
        sides, estimate(bitext.target, 3), build_index(bitext, align(bitext), 4), list(components)
    )


def change(config, pair=(), **settings):
    """Rewrite a toy experiment's config with these settings, and these of its pair."""
    values = json.loads(config.read_bytes()) | settings
    values["pairs"]["en-pl"].update(pair)
    return write(config, [json.dumps(values)])


def plan_of(config):
    return Plan(load_config(config))


def systems_of(config):
    return {system.name: system for system in plan_of(config).systems["en-pl"]}


def logged(results, rule):
    """The logs of that rule's jobs."""
    return [path.read_text("utf-8") for path in results.glob(f"logs/*/{rule}/*.log")]


def read_scores(results):
    with (results / "scores.tsv").open(encoding="utf-8") as stream:
        return {
            (r["pair"], r["strategy"], r["testset"]): r
            for r in csv.DictReader(stream, delimiter="\t")
        }


def outcome(results):
    """The bytes of all that a user takes away, but for the report, which has the run's timings."""
    paths = [results / "scores.tsv", *results.glob("tables/*"), *results.glob("en-pl/**/*")]
    return {str(path.relative_to(results)): path.read_bytes() for path in paths if path.is_file()}
