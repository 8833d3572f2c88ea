"""What holds for the system of every strategy."""

import json
import multiprocessing
import random
import shutil
import subprocess
import sys
import tracemalloc

import pytest
from helpers import (
    ADJECTIVES,
    NOUNS,
    RARE,
    change,
    lexmt,
    lines_of,
    plan_of,
    toy_experiment,
    toy_pairs,
    write,
    write_corpus,
)

import lexmt as package
from lexmt.components import Registry
from lexmt.engines.builtin import model

STRATEGIES = [name for kind in Registry().kinds for name in kind.names() if name != "dtd-10"]
WORDS = [
    *NOUNS,
    *RARE,
    *ADJECTIVES,
    *[
        "the",
        "the",
        "of",
        "in",
        "sees",
        "and",
        "Anna",
        "Bush",
        "Zed",
        "wolves",
        "wolf-cat",
        "%s",
        "<b>",
        ",",
        ".",
        "12",
    ],
]


def random_lines(seed, count):
    rng = random.Random(seed)
    return [" ".join(rng.choices(WORDS, k=rng.randrange(9))) for _ in range(count)]


def experiment(folder, strategies):
    """Its nouns take an ending that depends on the word before them, and some are rare."""
    config = toy_experiment(folder, strategies=strategies, tuning={"runs": 1, "iterations": 1})
    stems = [(f"{a}{b}x", f"{a}{b}k") for a in "bcdfghklmn" for b in "aeiou"]
    cases = [("of", "a"), ("in", "em"), ("the", "")]
    inflected = [
        (f"{cue} {en} .", f"{pl}{end} .")
        for en, pl in [*stems, ("wolfy", "wilk")]
        for cue, end in cases
    ]
    write_corpus(folder / "train", toy_pairs(500, 1) + inflected * 2)
    write_corpus(folder / "test", [(line, "Kot.") for line in random_lines(0, 60)])
    write(folder / "list.txt", ["old dog", "the big"])
    return change(config, {"expressions": "list.txt"})


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    config = experiment(tmp_path_factory.mktemp("every"), STRATEGIES)
    lexmt(
        "run",
        config,
        *(
            f"en-pl/{s}/{name}"
            for s in ("baseline", *STRATEGIES)
            for name in ("system", "test.txt")
        ),
    )
    return config.with_name("results")


@pytest.mark.parametrize("strategy", ["baseline", *STRATEGIES])
def test_a_lines_translation_depends_on_that_line_alone(results, strategy, monkeypatch):
    folder, lines = results / f"en-pl/{strategy}/system", random_lines(0, 60)
    system, expected = package.load(folder, threads=1), lines_of(folder.with_name("test.txt"))
    assert [system.translate([line])[0] for line in lines] == expected
    for threads in (2, 3):
        rng = random.Random(threads)
        monkeypatch.setattr(model, "BATCH", rng.randrange(20, 200))
        rows = rng.choices(range(len(lines)), k=80)
        found = package.load(folder, threads).translate([lines[row] for row in rows])
        assert found == [expected[row] for row in rows]


def test_shards_give_what_one_job_gave(results, tmp_path):
    folder = shutil.copytree(results.parent, tmp_path / "copy")
    config = change(folder / "config.yaml", cluster={"shard_megabytes": 0.001})
    assert plan_of(config).systems["en-pl"][0].shards("test") == 2
    paths = [f"en-pl/{strategy}/test.txt" for strategy in STRATEGIES]
    lexmt("run", config, *paths)
    assert [lines_of(folder / "results" / path) for path in paths] == [
        lines_of(results / path) for path in paths
    ]


def test_one_seed_gives_the_same_bytes_at_any_thread_count(results, tmp_path):
    config = experiment(tmp_path, ["guided"])
    threads = [f"{rule}=2" for rule in ("component", "denoise", "align", "extract", "tune")]
    lexmt("run", config, "en-pl/guided/system", "--cores", 2, "--set-threads", *threads)
    built = {
        str(path.relative_to(tmp_path / "results"))
        for path in tmp_path.glob("results/en-pl/**/*")
        if path.is_file()
    }
    assert len(built) > 30
    assert [
        name
        for name in built
        if (tmp_path / "results" / name).read_bytes() != (results / name).read_bytes()
    ] == []


_loaded = {}


def in_child(folder):
    terms = folder.parents[3] / "words.tsv"
    return [
        one.translate(["The wolf sees Bush."])
        for one in (_loaded[folder], package.load(folder, terms=terms))
    ]


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("strategy", ["guided", "api"])
def test_a_system_translates_in_a_forked_process(results, strategy):
    folder = results / f"en-pl/{strategy}/system"
    _loaded[folder] = package.load(folder)
    expected = in_child(folder)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(in_child, [folder]).get(120) == expected


def test_any_damaged_file_is_named(results, tmp_path):
    system = shutil.copytree(results / "en-pl/guided/system", tmp_path / "copy")
    for path in (
        path
        for path in system.rglob("*.*")
        if path.name not in ("system.json", ".snakemake_timestamp")
    ):
        whole = path.read_bytes()
        path.write_bytes(whole[:-1] + bytes([whole[-1] ^ 1]))
        with pytest.raises(
            package.InputError, match=f"{path.name} is missing, cut short or damaged"
        ):
            package.load(system)
        path.write_bytes(whole)


@pytest.mark.parametrize(
    ("group", "value"),
    [
        ("decoder", {"pop_limit": 0}),
        ("decoder", {"distortion_limit": 99}),
        ("decoder", {"table_limit": "20"}),
        ("decoder", {"pop_limt": 5}),
        ("text", {"opencc": "x"}),
        ("weights", {"default": {"lm": 1}}),
    ],
)
def test_a_manifest_with_impossible_settings_is_refused(results, group, value, tmp_path):
    system = shutil.copytree(results / "en-pl/baseline/system", tmp_path / "copy")
    manifest = json.loads((system / "system.json").read_bytes())
    write(system / "system.json", [json.dumps(manifest | {group: manifest[group] | value})])
    with pytest.raises(package.InputError, match="system.json does not describe a whole system"):
        package.load(system)


def test_a_long_line_loses_nothing_and_is_searched_in_bounded_memory(results):
    system, peaks = package.load(results / "en-pl/guided/system", threads=1), []
    for count in (600, 6000):
        tracemalloc.start()
        (output,) = system.translate([" ".join(["the cat sees the dog and"] * count)])
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert output.count("kot") == output.count("pies") == count
    assert peaks[1] < 2 * peaks[0]


def test_a_word_of_very_many_parts_stays_one_word(results):
    line = "-".join(["cat"] * 4000)
    assert package.load(results / "en-pl/guided/system").translate([line]) == [line]


def test_the_lines_before_a_bad_one_are_translated(results):
    command = [sys.executable, "-m", "lexmt", "translate", results / "en-pl/baseline/system"]
    done = subprocess.run(command, input=b"Anna\nLondon\nf\xf3r\nAnna\n", capture_output=True)
    assert done.returncode and done.stdout == b"Anna\nLondyn\n"
    assert (
        done.stderr
        == b"error: standard input, line 3: byte 0xf3 is not UTF-8. Save the text as UTF-8.\n"
    )


def test_translating_does_without_polars(results):
    code = "import lexmt, sys; [lexmt.load(s).translate(['a b']) for s in sys.argv[1:]]"
    code += "; print(*sys.modules)"
    assert b"polars" not in subprocess.check_output(
        [sys.executable, "-c", code, *results.glob("en-pl/*/system")]
    )
