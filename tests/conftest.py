import shutil
from contextlib import contextmanager

import pytest
from helpers import lexmt, lines_of, toy_experiment, write
from playwright.sync_api import sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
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


@pytest.fixture(scope="module")
def opened():
    """Opens a page in Chromium. It must log no error, ask for nothing, and fit the window."""
    if not (program := shutil.which("chromium")):
        pytest.skip("it needs chromium")

    @contextmanager
    def open_page(path, width=1200):
        page, faults = browser.new_page(viewport={"width": width, "height": 800}, offline=True), []
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("request", lambda r: r.is_navigation_request() or faults.append(r.url))
        page.goto(path.as_uri())
        page.wait_for_selector("article")
        yield page
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert not faults

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield open_page
