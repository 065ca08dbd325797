"""Proofs and reports in LaTeX are what a real LaTeX compiles."""

import shutil
import subprocess

import pytest

from theorykit import derive, prove, solve
from theorykit.cli.main import main


def test_the_steps_of_a_proof_are_the_rows_of_one_align():
    latex = prove("abs(x) >= x").latex()
    assert latex.count(r"\begin{align*}") == 1
    assert r"\leftskip" not in latex


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="there is no LaTeX")
def test_latex_compiles_them(tmp_path, capsys):
    table = tmp_path / "classes.csv"
    table.write_text("y,p\na_1,a_1\n50% & up,a_1\n[c],[c]\n")
    for command in (
        "pac finite --hypotheses 3^10 --epsilon 0.1 --delta 0.05 --derive",
        "pac rectangle --epsilon 0.1 -n 200 --simulate --trials 20",
        "confusion --tp 3 --fn 1 --fp 0 --tn 0 --beta 2",
        f"confusion {table} --label y --predicted p",
    ):
        with pytest.raises(SystemExit, match="0"):
            main([*command.split(), "--format", "latex"])
    documents = [
        prove("abs(x + y) <= abs(x) + abs(y)"),
        prove("x^2 >= x"),
        solve("exp(-a*n) <= d", "n", ["a > 0", "d > 0"]),
        derive("(x + 1)^2 = x^2 + 2*x + 1 >= 2*x"),
    ]
    body = "\n\n".join([capsys.readouterr().out, *(d.latex() for d in documents)])
    preamble = r"\documentclass{article}\usepackage{amsmath,amssymb}\begin{document}"
    (tmp_path / "all.tex").write_text(f"{preamble}\n{body}\n\\end{{document}}\n")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "all.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-1500:]
