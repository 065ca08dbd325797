"""The kinds of slip that the one rule for warning finds. See `judging/evidence.py`."""

from __future__ import annotations

from theorykit.notes.checks.check import Check
from theorykit.notes.checks.notation import lost_transpose


def _chain(*rows: str) -> str:
    return "$$\n\\begin{aligned}\n" + " \\\\\n".join(rows) + "\n\\end{aligned}\n$$"


WRONG_STEP = Check(
    code="wrong-step",
    summary="A step that the text asserts is false.",
    explanation=(
        "The step fails on numbers that meet the hypotheses, definitions and earlier lines that "
        "bear on it, and the evidence points to a slip rather than to something that was not read. "
        "A row that breaks two links is reported once."
    ),
    wrong=_chain("S &= (a + b)^2", "&= a^2 + ab + b^2"),
    right=_chain("S &= (a + b)^2", "&= a^2 + 2ab + b^2"),
    fix="Apply the edit that is shown, or state the hypothesis that the step needs.",
)
WRONG_MATRIX_STEP = Check(
    code="wrong-matrix-step",
    summary="A step about vectors or matrices is false, or its shapes do not fit.",
    explanation=(
        "The step is tried on small matrices, with a different size for each dimension. So a lost "
        "transpose or inverse shows, as do factors in the wrong order."
    ),
    wrong=_chain(r"Q &= (AB)^\top x", r"&= A^\top B^\top x"),
    right=_chain(r"Q &= (AB)^\top x", r"&= B^\top A^\top x"),
    fix="Apply the edit that is shown, or say that a matrix is symmetric or the like.",
    on_link=lost_transpose.on_link,
)
WRONG_DERIVATIVE = Check(
    code="wrong-derivative",
    summary="A derivative is worked out wrongly.",
    explanation="The left side is differentiated on numbers, and the right side differs from it.",
    wrong=r"Hence $$\frac{d}{dx} \frac{x}{1 + a x^2} = \frac{1}{2 a x}$$",
    right=r"Hence $$\frac{d}{dx} \frac{x}{1 + a x^2} = \frac{1 - a x^2}{(1 + a x^2)^2}$$",
    fix="Differentiate again, with the product, quotient and chain rules.",
)
_GROWTH = "A positive function $y$ with $y'(x) = a(x) y(x)$ has"
STRAY_LETTER = Check(
    code="stray-letter",
    summary="A letter stands on one side of an equation, and nowhere else in the document.",
    explanation=(
        "It is usually left over from an earlier notation. Definitions are left alone, and so are "
        "letters such as `c` and `n` that need no introduction."
    ),
    wrong=f"{_GROWTH}\n" r"$$\ln y(x) - \ln y(0) = \int_0^R a(r) \, dr.$$",
    right=f"{_GROWTH}\n" r"$$\ln y(x) - \ln y(0) = \int_0^x a(r) \, dr.$$",
    fix="Put the letter that was meant, or say what this one is.",
)
