# ruff: noqa: E501
"""Seeded noise made of real syntax must never crash the readers or the extractor."""

import random
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import settings

from theorykit import TheorykitError, parse, parse_latex
from theorykit.notes.reading.passages.document import read_document
from theorykit.notes.sources.documents import load
from theorykit.notes.sources.settings import Settings

ROUNDS = 15 * settings().max_examples
PLAIN = "x n e pi oo H 2 0.5 1e3 ε ² ₁ √ + - * / ^ ** ( ) [ ] | ! % , < <= = != in Z ln min sum ⌊ ⌋"
LATEX = r"""x n e T P d TP ab log 2 10 0.5 , . ; ' + - * / ^ _ ^ _ { } { } ( ) [ ] | ! % & < = = \le \\
\frac \sqrt \sum \binom \ln \log \max \left \right \big \text \text{ \mathrm \mathbb \mathcal \hat
\operatorname \rm \over \choose \{ \} \| \, \quad \infty \epsilon \in \not \overset \underbrace \Pr
\sup \int \langle \rangle \implies \iff \forall \text{for} \text{if\ $ \begin{aligned} \end{aligned}
\begin{cases} \begin \lvert \rvert \label \hspace \intertext{} \approx \a \b # ² ₁ √ \ """
DOCUMENT = r"""$ $ $$ $$ \( \) \[ \] ` ``` ```math ```{note} :::{math} ::: > - # --- === !!! <!-- -->
<pre> % \begin{align} \end{align} \newcommand \def\a \let\b \newcommand{\a}[1]{ #1 \section \verb
theorykit: assume let claim given all skip names Let if where be positive independent then hence . ,"""


def noise(rng, vocabulary, most):
    gaps = ["", "", " ", " ", " ", "\n"] if most < 30 else ["", " ", " ", "\n", "\n\n", "\n    "]
    return "".join(rng.choice(vocabulary) + rng.choice(gaps) for _ in range(rng.randint(1, most)))


@pytest.mark.parametrize(
    ("reader", "vocabulary"), [(parse, PLAIN), (parse_latex, LATEX)], ids=["plain", "latex"]
)
def test_a_reader_refuses_noise_or_reads_what_it_can_print(reader, vocabulary):
    rng, vocabulary, read = random.Random(1), vocabulary.split(), 0
    for _ in range(4 * ROUNDS):
        text, formula = noise(rng, vocabulary, 9), None
        with suppress(TheorykitError):
            formula = reader(text)
        if formula:
            read += 1
            assert parse(str(formula)) == formula, text
            assert parse_latex(formula.latex()) == formula, text
    assert read > ROUNDS // 20


@pytest.mark.parametrize("name", ["notes.md", "notes.tex"])
def test_the_extractor_places_every_link_within_its_text(name, tmp_path):
    rng, inner, outer, found = random.Random(2), LATEX.split(), DOCUMENT.split(), 0
    for _ in range(ROUNDS):
        formula = f"$${noise(rng, inner, 9)} = {noise(rng, inner, 9)}$$"
        directive = f"theorykit: {rng.choice(['assume', 'let'])} {noise(rng, inner, 5)}"
        parts = [*inner[::9], *outer, formula, f"<!-- {directive} -->", f"% {directive}"]
        text = f"{formula}\n\n{noise(rng, parts, 30)}"
        items = read_document(load(text, Path(name), Settings(tmp_path))).items
        found += len(items)
        for item in items:
            assert 1 <= item.written.place.line <= text.count("\n") + 1, text
            assert item.written.readings or item.written.trouble, text
            assert "please report" not in item.written.trouble, text
    assert found > ROUNDS // 2
