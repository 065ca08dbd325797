"""A wrong step is reported once, with the edit that mends it, and a right one never."""

import pytest


def chain(*rows):
    return "$$\n\\begin{aligned}\n" + " \\\\\n".join(rows) + "\n\\end{aligned}\n$$"


def flagged(findings):
    return [finding for finding in findings if finding.code]


@pytest.mark.parametrize(
    ("left", "wrong", "right"),
    [
        ("(a + b)^2", "= a^2 + ab + b^2", "= a^2 + 2ab + b^2"),
        ("(x - 1)(x + 1)", "= x^2 + 1", "= x^2 - 1"),
        (r"\sum_{i=1}^n (x_i + c)", r"= \sum_{i=1}^n x_i - nc", r"= \sum_{i=1}^n x_i + nc"),
        (r"\mathrm{Var}(2X)", r"= 3 \mathrm{Var}(X)", r"= 4 \mathrm{Var}(X)"),
        ("(x + y)^2", r"\le 4xy", r"\ge 4xy"),
    ],
)
def test_the_fix_is_in_the_author_s_notation(check, left, wrong, right):
    (finding,) = flagged(check(chain(f"S &= {left}", f"&{wrong}")))
    assert (finding.line, finding.code, finding.fix) == (4, "wrong-step", f"{left} {right}")


def test_a_row_that_breaks_two_links_is_reported_once(check):
    found = check(chain("(a + b)^2 &= a^2 + ab + b^2", "&= b^2 + 2ab + a^2"))
    assert [finding.line for finding in flagged(found)] == [3]


def test_an_inequality_that_points_against_its_chain_is_flagged(check):
    found = check(chain(r"f(x) &\le g(x)", r"&\ge h(x)", r"&\le k(x)"))
    assert [finding.line for finding in flagged(found)] == [4]


def test_a_step_that_needs_a_usual_hypothesis_says_which(check):
    found = check(chain(r"v &= \mathbb{E}[XY]", r"&= \mathbb{E}[X] \mathbb{E}[Y]"))
    assert found[-1].verdict == "skipped"
    assert "independent" in found[-1].reason


def test_a_value_that_is_only_tried_raises_no_alarm(check):
    assert not flagged(check(r"If we try $N = 1000$, we get $$N \ge 800 \ln 100$$"))
