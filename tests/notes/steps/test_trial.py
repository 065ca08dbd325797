"""Made-up numbers tell an identity from its neighbours."""

import pytest

from theorykit.formula.plain import read_plain
from theorykit.notes.steps.trial import Trial
from theorykit.terms import proposition


@pytest.mark.parametrize(
    ("claim", "given", "holds"),
    [
        ("(a + b)^2 = a^2 + 2*a*b + b^2", [], True),
        ("(a + b)^2 = a^2 + a*b + b^2", [], False),
        ("Var[X] = E[X^2] - E[X]^2", [], True),
        ("E[X*Y] = E[X]*E[Y]", [], False),
        ("E[X*Y] = E[X]*E[Y]", ["independent(X, Y)"], True),
        ("sum(x[i] + c, i, 1, n) = sum(x[i], i, 1, n) + n*c", [], True),
        ("integral(2*f(x), x, [0, 1]) = 2*integral(f(t), t, [0, 1])", [], True),
        ("diff(x^3, x) = 3*x^2", [], True),
        ("u + t = 3*t", ["u = 2*t"], True),
        ("E[X]^2 <= E[X^2]", [], True),
        ("ln(-1 - x^2) = 0", [], None),
    ],
)
def test_a_trial(claim, given, holds):
    claim, *given = (proposition(read_plain(text)) for text in (claim, *given))
    assert Trial(claim, given).holds(claim) is holds
