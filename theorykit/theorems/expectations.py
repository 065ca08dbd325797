"""Inequalities that hold of every random variable. Each is a pointwise one, integrated."""

from __future__ import annotations

from theorykit.theorems.outline import Have, Theorem, Use

MARKOV = Theorem(
    "markov",
    "Markov's inequality",
    "The indicator of the event lies below a line through the origin.",
    "Pr[X >= a] <= E[X]/a",
    "X >= 0, a > 0",
    [Have("1[X >= a] <= X/a", then="mean")],
)
CHEBYSHEV = Theorem(
    "chebyshev",
    "Chebyshev's inequality",
    "It is Markov's inequality for the squared distance from the mean.",
    "Pr[abs(X - E[X]) >= t] <= Var[X]/t^2",
    "t > 0",
    [
        Have("1[abs(X - E[X]) >= t] <= 1[(X - E[X])^2 >= t^2]", then="mean"),
        Use(MARKOV, {"X": "(X - E[X])^2", "a": "t^2"}),
    ],
)
CHERNOFF = Theorem(
    "chernoff",
    "Chernoff's bound",
    "The indicator of the event lies below an exponential.",
    "Pr[X >= t] <= exp(-s*t)*E[exp(s*X)]",
    "s >= 0",
    [Have("1[X >= t] <= exp(s*(X - t))", then="mean")],
)
UNION_BOUND = Theorem(
    "union-bound",
    "The union bound",
    "H is any finite set. Where some event happens, its own term of the sum is already 1.",
    "Pr[exists(A[h], h, H)] <= sum(Pr[A[h]], h, H)",
    "",
    [Have("1[exists(A[h], h, H)] <= sum(1[event(A[h])], h, H)", then="mean")],
)
JENSEN = Theorem(
    "jensen",
    "Jensen's inequality",
    "A convex function is one that lies above a tangent at each point. Take the one at the mean.",
    "f(E[X]) <= E[f(X)]",
    "convex(f)",
    [Have("f(X) >= f(E[X]) + f_slope(E[X])*(X - E[X])", then="mean")],
)
CAUCHY_SCHWARZ = Theorem(
    "cauchy-schwarz",
    "The Cauchy-Schwarz inequality",
    "What is left of one variable, once its part along the other is taken out, has a mean square.",
    "E[X*Y]^2 <= E[X^2]*E[Y^2]",
    "",
)
BIAS_VARIANCE = Theorem(
    "bias-variance",
    "The bias-variance decomposition",
    "At one input the label is f plus noise N, and F is a prediction made without seeing N.",
    "E[(f + N - F)^2] = (E[F] - f)^2 + Var[F] + Var[N]",
    "independent(N, F), E[N] = 0, constant(f)",
)
