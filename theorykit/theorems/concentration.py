"""Sums of independent variables: bound each moment-generating function, multiply, and optimise."""

from __future__ import annotations

from theorykit.theorems.expectations import CHERNOFF
from theorykit.theorems.outline import Auxiliary, Have, Theorem, Use

_COUNT = "n in Z, n >= 1"

_CHORD = Auxiliary(
    "chord",
    "The chord of the exponential",
    "The exponential is convex.",
    "exp(s*x) <= (b - x)/(b - a)*exp(s*a) + (x - a)/(b - a)*exp(s*b)",
    "a <= x <= b, a < b",
)
_COIN = Auxiliary(
    "coin",
    "The moment-generating function of a coin",
    "The logarithm of the left side has a second derivative of at most 1/4.",
    "1 - p + p*exp(u) <= exp(u*p + u^2/8)",
    "0 <= p <= 1",
)
HOEFFDING_LEMMA = Theorem(
    "hoeffding-lemma",
    "Hoeffding's lemma",
    "By the chord of the exponential, the worst variable takes only the values a and b.",
    "E[exp(s*(X - E[X]))] <= exp(s^2*(b - a)^2/8)",
    "a <= X <= b, a < b",
    [
        Have(
            "exp(s*X) <= (b - X)/(b - a)*exp(s*a) + (X - a)/(b - a)*exp(s*b)",
            [Use(_CHORD, {"x": "X"})],
            then="mean",
        ),
        Have("a <= X", then="mean"),
        Have("X <= b", then="mean"),
        Use(_COIN, {"p": "(E[X] - a)/(b - a)", "u": "s*(b - a)"}),
        Have(
            "(b - E[X])/(b - a)*exp(s*a) + (E[X] - a)/(b - a)*exp(s*b) "
            "<= exp(s*E[X] + s^2*(b - a)^2/8)"
        ),
    ],
)

_BOUNDED = f"independent(X), forall(a <= X[i] <= b, i, 1, n), a < b, {_COUNT}"
_DEVIATION = "sum(X[i] - E[X[i]], i, 1, n)/n"
_HOEFFDING_FOR_ANY_S = Auxiliary(
    "exponential moments",
    "Hoeffding's bound, before the best exponent is chosen",
    "Apply Chernoff's bound to the sum, and Hoeffding's lemma to each factor.",
    f"Pr[{_DEVIATION} >= t] <= exp(-s*n*t + n*s^2*(b - a)^2/8)",
    f"{_BOUNDED}, s > 0",
    [
        Use(CHERNOFF, {"X": _DEVIATION, "s": "s*n"}),
        Have(
            "forall(E[exp(s*(X[i] - E[X[i]]))] <= exp(s^2*(b - a)^2/8), i, 1, n)",
            [Use(HOEFFDING_LEMMA, {"X": "X[i]"})],
            then="prod",
        ),
        Have(f"E[exp(s*n*{_DEVIATION})] <= exp(n*s^2*(b - a)^2/8)"),
    ],
)
HOEFFDING = Theorem(
    "hoeffding",
    "Hoeffding's inequality",
    "Chernoff's bound and Hoeffding's lemma give a bound for each s > 0. Take the best.",
    f"Pr[{_DEVIATION} >= t] <= exp(-2*n*t^2/(b - a)^2)",
    f"{_BOUNDED}, t > 0",
    [Use(_HOEFFDING_FOR_ANY_S, {"s": "4*t/(b - a)^2"})],
)
HOEFFDING_TWO_SIDED = Theorem(
    "hoeffding-two-sided",
    "Hoeffding's inequality for both tails",
    "The lower tail is the upper tail of the negated variables.",
    f"Pr[abs({_DEVIATION}) >= t] <= 2*exp(-2*n*t^2/(b - a)^2)",
    f"{_BOUNDED}, t > 0",
    [
        Have(
            f"1[abs({_DEVIATION}) >= t] <= 1[{_DEVIATION} >= t] + 1[-{_DEVIATION} >= t]",
            then="mean",
        ),
        Use(HOEFFDING),
        Use(HOEFFDING, {"X[i]": "-X[i]", "a": "-b", "b": "-a"}),
    ],
)

_PARABOLA = Auxiliary(
    "parabola",
    "A parabola above the exponential",
    "Past its linear part, the series of the exponential is below a geometric one.",
    "exp(x) <= 1 + x + x^2/(2*(1 - c/3))",
    "x <= c, 0 <= c < 3",
)
_BERNSTEIN_LEMMA = Auxiliary(
    "bounded above",
    "The moment-generating function of a centred variable that is bounded above",
    "Take expectations in the parabola.",
    "E[exp(s*X)] <= exp(s^2*E[X^2]/(2*(1 - s*b/3)))",
    "X <= b, E[X] = 0, b > 0, s > 0, s*b < 3",
    [
        Have(
            "exp(s*X) <= 1 + s*X + (s*X)^2/(2*(1 - s*b/3))",
            [Use(_PARABOLA, {"x": "s*X", "c": "s*b"})],
            then="mean",
        ),
        Have("1 + s^2*E[X^2]/(2*(1 - s*b/3)) <= exp(s^2*E[X^2]/(2*(1 - s*b/3)))"),
    ],
)
_CENTRED = (
    "independent(X), forall(X[i] <= b and E[X[i]] = 0, i, 1, n), sum(E[X[i]^2], i, 1, n) <= v, "
    f"b > 0, v > 0, {_COUNT}"
)
_BERNSTEIN_FOR_ANY_S = Auxiliary(
    "exponential moments with variance",
    "Bernstein's bound, before the exponent is chosen",
    "Apply Chernoff's bound to the sum, and bound each factor by its variance.",
    "Pr[sum(X[i], i, 1, n) >= t] <= exp(-s*t + s^2*v/(2*(1 - s*b/3)))",
    f"{_CENTRED}, s > 0, s*b < 3",
    [
        Use(CHERNOFF, {"X": "sum(X[i], i, 1, n)"}),
        Have(
            "forall(E[exp(s*X[i])] <= exp(s^2*E[X[i]^2]/(2*(1 - s*b/3))), i, 1, n)",
            [Use(_BERNSTEIN_LEMMA, {"X": "X[i]"})],
            then="prod",
        ),
        Have("exp(s^2*sum(E[X[i]^2], i, 1, n)/(2*(1 - s*b/3))) <= exp(s^2*v/(2*(1 - s*b/3)))"),
        Have("E[exp(s*sum(X[i], i, 1, n))] <= exp(s^2*v/(2*(1 - s*b/3)))"),
    ],
)
BERNSTEIN = Theorem(
    "bernstein",
    "Bernstein's inequality",
    "The variables are centred and at most b, and v bounds the variance of their sum.",
    "Pr[sum(X[i], i, 1, n) >= t] <= exp(-t^2/(2*(v + b*t/3)))",
    f"{_CENTRED}, t > 0",
    [Use(_BERNSTEIN_FOR_ANY_S, {"s": "t/(v + b*t/3)"})],
)

_SIGNS = (
    "independent(S), forall(S[i] in list(-1, 1) and E[S[i]] = 0, i, 1, n), "
    f"forall(sum(a[h, i]^2, i, 1, n) <= r^2, h, H), constant(a, r), {_COUNT}"
)
_SCORE = "sum(S[i]*a[h, i], i, 1, n)"
_BEST = f"sup({_SCORE}, h, H)"
_SOFT_MAXIMUM = Auxiliary(
    "soft maximum",
    "The expected maximum of variables with small exponential moments",
    "By Jensen's inequality, and since the largest exponential is below the sum of them all.",
    "E[sup(Z[h], h, H)] <= ln(abs(H))/s + c/s",
    "forall(E[exp(s*Z[h])] <= exp(c), h, H), s > 0, constant(c)",
    [
        Have("exp(s*E[sup(Z[h], h, H)]) <= E[exp(s*sup(Z[h], h, H))]"),
        Have("exp(s*sup(Z[h], h, H)) <= sum(exp(s*Z[h]), h, H)", then="mean"),
        Have("forall(E[exp(s*Z[h])] <= exp(c), h, H)", then="sum"),
        Have("exp(s*E[sup(Z[h], h, H)]) <= abs(H)*exp(c)"),
    ],
)
_SIGNED_SUM = Auxiliary(
    "signed sum",
    "The moment-generating function of a sum with random signs",
    "Each factor is a hyperbolic cosine.",
    "E[exp(s*sum(S[i]*a[i], i, 1, n))] <= exp(s^2*r^2/2)",
    "independent(S), forall(S[i] in list(-1, 1) and E[S[i]] = 0, i, 1, n), "
    f"sum(a[i]^2, i, 1, n) <= r^2, constant(a, r), {_COUNT}",
    [
        Have("forall(E[exp(s*S[i]*a[i])] <= exp(s^2*a[i]^2/2), i, 1, n)", then="prod"),
        Have("exp(s^2*sum(a[i]^2, i, 1, n)/2) <= exp(s^2*r^2/2)"),
    ],
)
_MASSART_FOR_ANY_S = Auxiliary(
    "signed maximum",
    "Massart's bound, before the best exponent is chosen",
    "Each sum has small exponential moments.",
    f"E[{_BEST}] <= ln(abs(H))/s + s*r^2/2",
    f"{_SIGNS}, s > 0",
    [
        Have(
            f"forall(E[exp(s*{_SCORE})] <= exp(s^2*r^2/2), h, H)",
            [Use(_SIGNED_SUM, {"a[i]": "a[h, i]"})],
        ),
        Use(_SOFT_MAXIMUM, {"Z[h]": _SCORE, "c": "s^2*r^2/2"}),
    ],
)
MASSART = Theorem(
    "massart",
    "Massart's lemma",
    "H indexes finitely many vectors of length at most r, and the S[i] are fair signs.",
    f"E[{_BEST}] <= r*sqrt(2*ln(abs(H)))",
    f"{_SIGNS}, r > 0, abs(H) > 1",
    [Use(_MASSART_FOR_ANY_S, {"s": "sqrt(2*ln(abs(H)))/r"})],
)
