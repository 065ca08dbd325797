"""Inequalities that hold of every random variable. Each is a pointwise one, integrated."""

from __future__ import annotations

from theorykit.theorems.outline import Theorem
from theorykit.theorems.steps import At, Cases, Counterexample, Have, Total, Use, hence

MARKOV = Theorem(
    "markov",
    "Markov's inequality",
    "The indicator of the event lies below a line through the origin.",
    "Pr[X >= a] <= E[X]/a",
    "X >= 0, a > 0",
    [
        Have("1[X >= a] <= X/a", "the right side is at least 0, and at least 1 where $X >= a$"),
        hence("take expectations in (1)", [Total("mean", 1)]),
    ],
)
CHEBYSHEV = Theorem(
    "chebyshev",
    "Chebyshev's inequality",
    "It is Markov's inequality for the squared distance from the mean.",
    "Pr[abs(X - E[X]) >= t] <= Var[X]/t^2",
    "t > 0",
    [
        Have(
            "Pr[abs(X - E[X]) >= t] <= Pr[(X - E[X])^2 >= t^2]",
            "square both sides of the event",
            [Total("mean", Have("1[abs(X - E[X]) >= t] <= 1[(X - E[X])^2 >= t^2]"))],
        ),
        hence(
            "from (1), by Markov's inequality for $(X - E[X])^2$",
            [Use(MARKOV, {"X": "(X - E[X])^2", "a": "t^2"})],
        ),
    ],
)
CHERNOFF = Theorem(
    "chernoff",
    "Chernoff's bound",
    "The indicator of the event lies below an exponential.",
    "Pr[X >= t] <= exp(-s*t)*E[exp(s*X)]",
    "s >= 0",
    [
        Have(
            "1[X >= t] <= exp(s*(X - t))",
            "the right side is positive, and at least 1 where $X >= t$",
        ),
        hence("take expectations in (1)", [Total("mean", 1)]),
    ],
)
UNION_BOUND = Theorem(
    "union-bound",
    "The union bound",
    "H is any finite set, with an event for each of its members.",
    "Pr[exists(A[h], h, H)] <= sum(Pr[A[h]], h, H)",
    "",
    [
        Have(
            "1[exists(A[h], h, H)] <= sum(1[event(A[h])], h, H)",
            "where some event happens, its own term of the sum is already 1",
        ),
        hence("take expectations in (1)", [Total("mean", 1)]),
    ],
)

_INTERVAL = (
    "forall(forall(forall(I(x) > 0 and I(y) > 0 and x <= z and z <= y implies I(z) > 0, "
    "z, R), y, R), x, R)"
)
_TANGENTS = "forall(forall(I(x) > 0 and I(y) > 0 implies f(y) >= f(x) + g(x)*(y - x), y, R), x, R)"
JENSEN = Theorem(
    "jensen",
    "Jensen's inequality",
    "The set where I is positive is an interval, perhaps endless, and X takes its values there. "
    "The function f is convex on it: at each x it lies above a tangent, whose slope is g(x).",
    "f(E[X]) <= E[f(X)]",
    "I(X) > 0, constant(I, f, g)",
    [
        Have(
            "I(E[X]) > 0",
            "$X$ is neither always above its mean nor always below it, so the interval has a "
            "point on each side",
            [
                Cases(
                    "forall(x > E[X], x, R where I(x) > 0)",
                    [Total("mean", Have("X > E[X]"))],
                    [
                        Counterexample("a"),
                        Cases(
                            "forall(x < E[X], x, R where I(x) > 0)",
                            [Total("mean", Have("X < E[X]"))],
                            [Counterexample("b"), At(_INTERVAL, ["a", "b", "E[X]"])],
                        ),
                    ],
                )
            ],
        ),
        Have(
            "f(X) >= f(E[X]) + g(E[X])*(X - E[X])",
            "by (1), there is a tangent at the mean",
            [At(_TANGENTS, ["E[X]", "X"])],
        ),
        hence("take expectations in (2)", [Total("mean", 2)]),
    ],
    _aside=[_INTERVAL, _TANGENTS],
    _example="g = 0",
)
JENSEN_FOR_LN = Theorem(
    "jensen-ln",
    "Jensen's inequality for the logarithm",
    "The negated logarithm is convex on the positive numbers.",
    "E[ln(X)] <= ln(E[X])",
    "X > 0",
    [
        Have(
            "forall(forall(x > 0 and y > 0 implies -ln(y) >= -ln(x) - (y - x)/x, y, R), x, R)",
            "$ln(y/x) <= y/x - 1$",
        ),
        hence(
            "by (1), Jensen's inequality applies to $-ln(x)$",
            [Use(JENSEN, {"I(x)": "x", "f(x)": "-ln(x)", "g(x)": "-1/x"})],
        ),
    ],
)
GIBBS = Theorem(
    "gibbs",
    "Gibbs' inequality",
    "S is the support of the distribution p, and q is another distribution, which may have more "
    "mass elsewhere. The claim is that the Kullback-Leibler divergence is not negative.",
    "sum(p(x)*ln(p(x)/q(x)), x, S) >= 0",
    "forall(p(x) > 0 and q(x) > 0, x, S), sum(p(x), x, S) = 1, sum(q(x), x, S) <= 1",
    [
        Have("forall(p(x)*ln(p(x)/q(x)) >= p(x) - q(x), x, S)", "$ln(q(x)/p(x)) <= q(x)/p(x) - 1$"),
        hence("add up (1)", [Total("sum", 1)]),
    ],
)
CAUCHY_SCHWARZ = Theorem(
    "cauchy-schwarz",
    "The Cauchy-Schwarz inequality",
    "What is left of one variable, once its part along the other is taken out, has a mean square.",
    "E[X*Y]^2 <= E[X^2]*E[Y^2]",
    "",
    [
        Have(
            "forall(2*t*E[X*Y] <= E[X^2] + t^2*E[Y^2], t, R)",
            "expand $E[(X - t*Y)^2] >= 0$",
            [Total("mean", Have("(X - t*Y)^2 >= 0"))],
        ),
        hence(
            "take $t = E[X*Y]/E[Y^2]$ in (1); if $E[Y^2] = 0$, then (1) forces $E[X*Y] = 0$",
            [
                Cases(
                    "E[Y^2] > 0",
                    [At(1, ["E[X*Y]/E[Y^2]"])],
                    [Cases("E[X*Y] = 0", [], [Have("E[Y^2] = 0"), At(1, ["(E[X^2] + 1)/E[X*Y]"])])],
                )
            ],
        ),
    ],
)
BIAS_VARIANCE = Theorem(
    "bias-variance",
    "The bias-variance decomposition",
    "At one input the label is f plus noise N, and F is a prediction made without seeing N.",
    "E[(f + N - F)^2] = (E[F] - f)^2 + Var[F] + Var[N]",
    "independent(N, F), E[N] = 0, constant(f)",
    [
        Have("E[N*(f - F)] = 0", "the factors are independent, and $E[N] = 0$"),
        Have("E[(f + N - F)^2] = E[(f - F)^2] + Var[N]", "expand the square, and use (1)"),
        Have("E[(f - F)^2] = (E[F] - f)^2 + Var[F]", "expand the square about $E[F]$"),
        hence("put (3) into (2)"),
    ],
)
