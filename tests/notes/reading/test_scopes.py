"""Sections, theorems, proofs and labels."""

THEOREM = r"""
\begin{theorem} Let $x > 0$. Then
\begin{equation}\label{eq:f} f(x) \le x + g(x) \end{equation}
\end{theorem}
\begin{proof} %s \end{proof}
%s
"""


def last(check, proof="", after=""):
    return check(THEOREM % (proof, after), "notes.tex")[-1]


def test_a_theorem_s_hypotheses_hold_in_its_proof_and_end_with_it(check):
    assert last(check, proof=r"\[ |x| = x \]").verdict == "proved"
    assert last(check, after=r"\[ |x| = x \]").verdict == "skipped"


def test_a_theorem_is_not_used_in_its_own_proof(check):
    assert last(check, proof=r"By \eqref{eq:f}, \[ f(x) \le 2x + g(x) \]").verdict == "skipped"


def test_a_theorem_is_used_later_only_under_its_hypotheses(check):
    step = r"By \eqref{eq:f}, \[ f(x) - 1 \le x + g(x) \]"
    assert last(check, after=step).verdict == "skipped"
    found = last(check, after=f"Let $x > 1$. {step}")
    assert found.verdict == "conditional"
    assert "line 3" in found.basis


def test_a_proof_under_a_heading_does_not_use_the_statement_above_it(check):
    text = "## A bound\n\n$$f(x) \\le g(x)$$\n\n### %s\n\n$$f(x) \\le g(x) + 1$$"
    assert check(text % "Proof")[-1].verdict == "skipped"
    assert check(text % "A corollary of sorts")[-1].verdict == "conditional"


def test_a_hypothesis_is_sure_only_in_its_section(outcomes):
    text = "# A\n\nLet $x > 0$.\n\n## B\n\n$$|x| = x$$\n\n# C\n\n$$|x| = x$$"
    assert outcomes(text) == "spc"


def test_a_flagged_line_is_never_used(outcomes):
    assert outcomes("$$e^x < x$$\n\nMore than that, $$e^x < x + 1$$") == "SS"


def test_consecutive_displays_about_one_quantity_are_steps(check):
    found = check(r"$$I(a) = (a + 1)^2$$ Expanding, we have $$I(a) = a^2 + 2a + 1$$")
    assert [finding.verdict for finding in found] == ["skipped", "proved"]
