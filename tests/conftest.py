import pytest
from helpers import lexmt, lines_of, toy_experiment, write

STRATEGIES = ["baseline", "dtd-10", "cem", "uem", "ced", "api", "cem+api"]
AWKWARD = [
    "",
    "   ",
    "The cat\rsees\u2028the\u0085dog\x0c.",
    "The\u00a0cat sees the\u3000dog.",
    "a ||| b x|y",
    "[] [4] 1 < 2 &amp;",
    "<s> the cat </s> <unk>",
    "The <b>big cat</b> sees %s and %(name)s at https://example.org/a_b?x=1.",
    "The dog likes Zyxxor and snake_case {count} me@example.org",
    " ".join(["the cat sees the dog and"] * 30),
]


@pytest.fixture(scope="session")
def toy_results(tmp_path_factory):
    """The results folder of one whole run, under an awkward path."""
    folder = tmp_path_factory.mktemp("toy") / "a b'ż $x"
    config = toy_experiment(folder, strategies=STRATEGIES, tuning={"runs": 2, "iterations": 2})
    write(folder / "awkward.en", AWKWARD)
    write(folder / "awkward.pl", ["Kot widzi pies."] * len(AWKWARD))
    write(
        config,
        [
            line.replace('"test": "test"', '"test": "test", "awkward": "awkward"')
            for line in lines_of(config)
        ],
    )
    (folder / "output.txt").write_text(lexmt("run", config, "--cores", 2), "utf-8")
    return folder / "results"
