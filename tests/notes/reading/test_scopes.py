"""Sections, theorems, proofs and labels."""

from theorykit.notes.reading.entries import Role

THEOREM = r"""
\begin{theorem} Let $x > 0$. Then
\begin{equation}\label{eq:f} f(x) \le x + g(x) \end{equation}
\end{theorem}
\begin{proof} %s \end{proof}
%s
"""
CITING = r"By \eqref{eq:f}, \[ f(x) \le 2x + g(x) \]"


def test_a_theorem_s_hypotheses_hold_in_its_proof_and_end_with_it(given):
    assert given(THEOREM % (r"\[ |x| = x \]", ""), "notes.tex") == {"x > 0": True}
    assert given(THEOREM % ("", r"\[ |x| = x \]"), "notes.tex") == {}


def test_a_theorem_is_not_used_in_its_own_proof(given):
    assert given(THEOREM % (CITING, ""), "notes.tex") == {"x > 0": True}


def test_a_theorem_is_used_later_only_under_its_hypotheses(given):
    (statement,) = given(THEOREM % ("", CITING), "notes.tex")
    assert "x > 0" in statement
    assert "f(x) <= x + g(x)" in statement


def test_a_proof_under_a_heading_does_not_use_the_statement_above_it(given):
    text = "## A bound\n\n$$f(x) \\le g(x)$$\n\n### %s\n\n$$f(x) \\le g(x) + 1$$"
    assert not given(text % "Proof")
    assert given(text % "A corollary of sorts")


def test_a_hypothesis_is_sure_only_in_its_section(given):
    text = "# A\n\nLet $x > 0$.\n\n%s B\n\n$$|x| = x$$"
    assert given(text % "##") == {"x > 0": True}
    assert given(text % "#") == {"x > 0": False}


def test_a_line_that_the_judge_withholds_is_not_given(links):
    first, second = links("$$e^x < x$$\n\nMore than that, $$e^x < x + 1$$")
    assert second.given() == first.entries
    assert second.given(without=first.entries) == []


def test_a_second_display_about_one_quantity_is_a_step(links):
    found = links(r"$$I(a) = (a + 1)^2$$ Expanding, we have $$I(a) = a^2 + 2a + 1$$")
    assert [link.role for link in found] == [Role.DEFINITION, Role.FACT]
