import shutil
import subprocess

import pytest
from helpers import write
from scored import summary_of

from lexmt.report.papers import results_for_readers
from lexmt.report.tables import as_latex, table_of

pytestmark = pytest.mark.skipif(
    not (shutil.which("pdflatex") and shutil.which("pdftotext")),
    reason="it needs Debian's texlive-latex-recommended and poppler-utils",
)


def typeset(folder, body, option="onecolumn"):
    """The text of an article, in which nothing may stick out."""
    start = rf"\documentclass[{option}]{{article}}\usepackage{{booktabs}}\begin{{document}}"
    write(folder / "paper.tex", [start, *body, r"\end{document}"])
    command = ["pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "paper.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert not done.returncode and "Overfull" not in done.stdout, done.stdout
    assert "too large" not in done.stdout
    return subprocess.check_output(["pdftotext", "-layout", folder / "paper.pdf", "-"], text=True)


@pytest.mark.parametrize("option", ["onecolumn", "twocolumn", "12pt"])
def test_a_runs_tables_fit_a_paper(toy_results, tmp_path, option):
    names = [shutil.copy(path, tmp_path) and path.name for path in toy_results.glob("tables/*.tex")]
    body = [rf"\begin{{table}}\centering\input{{{n}}}\caption{{A}}\end{{table}}" for n in names]
    rows = [line.split() for line in typeset(tmp_path, body, option).splitlines()]
    assert len(names) == 5 and "BLEU Gain CI chrF TER" in " ".join(sum(rows, []))
    assert any("api" in row and "∗" in "".join(row) for row in rows)


def test_many_systems_with_long_names_break_across_lines_and_pages(tmp_path):
    names = [f"guided+mwe-learned@sample={n}000,pop_limit=1000" for n in range(11)]
    one = summary_of({"baseline": 1, **dict.fromkeys(names, 9), "w" * 60: 4})
    grid = results_for_readers([one | {"testset": f"set_{n}"} for n in range(6)], "one run")
    text = typeset(tmp_path, as_latex(table_of("results", "Scores", [], grid)))
    assert text.count("∗") == 6 * 12 and text.count("\f") > 1


def test_users_text_stays_text(tmp_path):
    names = [r"\input{x} $5 & 10%", "[a] #1 a--b", "*", "a^b~<c>|"]
    rows = [{"count": 1234, "name": name} for name in names]
    text = typeset(tmp_path, as_latex(table_of("t", "One\n\\stop", rows)))
    assert text.count("1,234") == 4
    assert all(name in " ".join(text.split()) for name in (*names[:3], "<c>|"))
