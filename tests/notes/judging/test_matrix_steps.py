"""A slip in matrix algebra is mended, the right step is proved, and a special case is spared."""

import pytest


def chain(left, right):
    return f"$$\n\\begin{{aligned}}\nS &= {left} \\\\\n&= {right}\n\\end{{aligned}}\n$$"


@pytest.mark.parametrize(
    ("left", "wrong", "right"),
    [
        (r"(a - Xb)'(a - Xb)", r"a'a + 2 a'X b + b'X'X b", r"a'a - 2 a'X b + b'X'X b"),
        (r"(A + B)^\top C", r"A^\top C - B^\top C", r"A^\top C + B^\top C"),
        (r"\mathrm{tr}(M^T - 2M^T N)", r"\tr(M^T) - 3\tr(M^T N)", r"\tr(M^T) - 2\tr(M^T N)"),
        (
            r"\mathbf{a} - (\mathbf{b} - \mathbf{c})",
            r"\mathbf{a} - \mathbf{b} - \mathbf{c}",
            r"\mathbf{a} - \mathbf{b} + \mathbf{c}",
        ),
    ],
)
def test_a_slip_is_mended_and_the_right_step_is_derived(check, left, wrong, right):
    finding = check(chain(left, wrong))[-1]
    assert (finding.code, finding.fix) == ("wrong-matrix-step", f"{left} = {right}")
    assert check(chain(left, right))[-1].verdict in ("proved", "conditional")


@pytest.mark.parametrize(
    ("words", "left", "right"),
    [
        ("", r"y^\top (I - H)^\top (I - H) y", r"y^\top (I - H) y"),
        ("", r"x^\top Q^\top Q x", r"x^\top x"),
        ("", r"|2 A^\top|", "4 |A|"),
        ("", r"A^\top B", r"B A^\top"),
        ("", r"u^\top A u + u^\top A v + v^\top A u + v^\top A v", r"u^\top A u + v^\top A v"),
        ("", r"\frac{1}{2} X^\top e", "0"),
        ("In the plane,", r"\mathrm{tr}(A^\top + I)", r"\mathrm{tr}(A) + 2"),
        ("In space,", r"|-A^\top|", "-|A|"),
        ("Up to a constant factor,", r"2 X^\top y", r"X^\top y"),
        ("As it is skew-symmetric,", r"x^\top K^\top y", r"-x^\top K y"),
    ],
)
def test_what_holds_only_of_some_matrices_is_left_alone(check, words, left, right):
    found = {finding.verdict for finding in check(f"{words}\n{chain(left, right)}")}
    assert found <= {"skipped", "conditional"}


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        (r"$$\nabla_w \|Xw - y\|^2 = @ X^\top (Xw - y)$$", "", "2"),
        (
            r"$$\frac{\partial}{\partial \mathbf{v}} \mathbf{v}^T A \mathbf{v} = @ A \mathbf{v}$$",
            "3",
            "2",
        ),
        (
            r"Let $L(w) = (y - Xw)^\top (y - Xw)$. Then $$\nabla L(w) = @ X^\top (y - Xw)$$",
            "2",
            "-2",
        ),
        (
            r"Let $L(w) = \frac12 \|y - Xw\|^2$. Then $$\nabla_w L(w) = X^\top X w @ X^\top y$$",
            "+",
            "-",
        ),
    ],
)
def test_a_gradient_is_checked_as_a_derivative(check, text, wrong, right):
    assert check(text.replace("@", wrong))[-1].code == "wrong-matrix-step"
    assert not any(finding.code for finding in check(text.replace("@", right)))
