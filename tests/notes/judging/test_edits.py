"""The edits of a link undo the usual slips, and their text means what they say it means."""

import pytest

from theorykit.formula.latex import Environment, parse_display, pieces
from theorykit.notes.judging.edits import edits
from theorykit.notes.sources.expansion.formulas import expand
from theorykit.notes.sources.macros import Macro

MACROS = {r"\eps": Macro(r"\eps", r"\varepsilon"), r"\sq": Macro(r"\sq", r"\left(#1\right)^2", "m")}
SLIPS = [
    ("direction", r"a \overset{(l)}{\geq} b", r"a \overset{(l)}{\leq} b"),
    ("direction", r"c = P(X \le t)", r"c = P(X \ge t)"),
    ("sign", r"c = \sq{a + b}", r"c = \sq{a - b}"),
    ("sign", r"c = e^{pu}", r"c = e^{-pu}"),
    ("sign", r"c = e^t", r"c = e^{-t}"),
    ("constant", r"c = \frac13 x", r"c = \frac12 x"),
    ("constant", r"c = \frac19 x", r"c = \frac1{10} x"),
    ("constant", r"c = 2 \eps", r"c = \eps"),
    ("exponent", r"c = \frac{1}{2\eps}", r"c = \frac{1}{2\eps^2}"),
    ("exponent", r"c = \left(a - b\right) x_i", r"c = \left(a - b\right)^2 x_i"),
    ("exponent", r"c = x_i^2", r"c = x_i"),
    ("constant", r"c = a^2 + ab", r"c = a^2 + 2ab"),
    ("constant", r"c = \sqrt{\ln x}", r"c = \sqrt{2\ln x}"),
    ("function", r"\log L = c q_k", r"\log L = c \log q_k"),
    ("constant", r"c = \psi(k)", r"c = \psi(k + 1)"),
    ("limit", r"c = \sum_{i=0}^n p", r"c = \sum_{i=1}^n p"),
    ("limit", r"c = \sum_{i=1}^n p", r"c = \sum_{i=1}^{n-1} p"),
    ("index", r"c = \sum_i x_j", r"c = \sum_i x_i"),
    ("letter", r"\eps = tx", r"\eps = \eps x"),
    ("order", r"c = \frac{k - 1}{m}", r"c = \frac{m}{k - 1}"),
]


def clause_of(text):
    return parse_display(text, expand(pieces(text), MACROS)).clauses[0]


@pytest.mark.parametrize(("kind", "wrong", "right"), SLIPS)
def test_a_slip_is_undone_in_the_authors_notation(kind, wrong, right):
    clause = clause_of(wrong)
    found = {(e.kind, e.applied(wrong, clause.span)) for e in edits(clause, 0, Environment())}
    assert (kind, right) in found


@pytest.mark.parametrize("text", [wrong for _, wrong, _ in SLIPS])
def test_the_text_of_an_edit_reads_as_its_terms(text):
    clause = clause_of(text)
    names = clause.sides[0].source.names
    for edit in edits(clause, 0, Environment()):
        again = clause_of(edit.applied(text, clause.span))
        assert (edit.lhs, edit.rhs) in [link[:2] for link in again.link(0, names)]
        assert again.signs[0].text == edit.sign
