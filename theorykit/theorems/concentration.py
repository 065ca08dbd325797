"""Sums of independent variables: bound each moment-generating function, multiply, and optimise."""

from __future__ import annotations

from theorykit.theorems.expectations import CHERNOFF
from theorykit.theorems.outline import Theorem, lemma
from theorykit.theorems.steps import Cases, Extreme, Have, Total, Use, hence

_COUNT = "n in Z, n >= 1"

_CHORD = lemma(
    "the chord",
    "",
    "exp(s*x) <= (b - x)/(b - a)*exp(s*a) + (x - a)/(b - a)*exp(s*b)",
    "a <= x <= b, a < b",
    [
        Have("exp(s*(a - x)) >= 1 + s*(a - x)", "the exponential is above its tangent at 0"),
        Have("exp(s*(b - x)) >= 1 + s*(b - x)", "likewise"),
        Have(
            "(b - x)*exp(s*(a - x)) + (x - a)*exp(s*(b - x)) >= b - a",
            "add $b - x$ times (1) to $x - a$ times (2)",
            [
                Have("(b - x)*(exp(s*(a - x)) - (1 + s*(a - x))) >= 0"),
                Have("(x - a)*(exp(s*(b - x)) - (1 + s*(b - x))) >= 0"),
            ],
        ),
        hence("multiply (3) by $exp(s*x)/(b - a)$"),
    ],
)
_COIN = lemma(
    "a coin",
    "",
    "1 - p + p*exp(u) <= exp(u*p + u^2/8)",
    "0 <= p <= 1",
    [
        Have(
            "u*p + u^2/8 - ln(1 - p + p*exp(u)) >= 0",
            "the left side and its slope are 0 at $u = 0$, and its second derivative is "
            "$(1/2 - p*exp(u)/(1 - p + p*exp(u)))^2$",
        ),
        hence("exponentiate (1)"),
    ],
)
_TWO_VALUES = "(b - E[X])/(b - a)*exp(s*a) + (E[X] - a)/(b - a)*exp(s*b)"
HOEFFDING_LEMMA = Theorem(
    "hoeffding-lemma",
    "Hoeffding's lemma",
    "By the chord of the exponential, the worst variable takes only the values a and b.",
    "E[exp(s*(X - E[X]))] <= exp(s^2*(b - a)^2/8)",
    "a <= X <= b, a < b",
    [
        Have(
            "exp(s*X) <= (b - X)/(b - a)*exp(s*a) + (X - a)/(b - a)*exp(s*b)",
            "by the lemma on the chord",
            [Use(_CHORD, {"x": "X"})],
        ),
        Have(f"E[exp(s*X)] <= {_TWO_VALUES}", "take expectations in (1)", [Total("mean", 1)]),
        Have(
            f"{_TWO_VALUES} <= exp(s*E[X] + s^2*(b - a)^2/8)",
            "by the lemma on a coin, with $p = (E[X] - a)/(b - a)$ and $u = s*(b - a)$",
            [
                Total("mean", Have("a <= X")),
                Total("mean", Have("X <= b")),
                Use(_COIN, {"p": "(E[X] - a)/(b - a)", "u": "s*(b - a)"}),
            ],
        ),
        Have("E[exp(s*X)] <= exp(s*E[X] + s^2*(b - a)^2/8)", "from (2) and (3)"),
        hence("divide (4) by $exp(s*E[X])$"),
    ],
)

_TOTAL = "sum(X[i] - E[X[i]], i, 1, n)"
_DEVIATION = f"{_TOTAL}/n"
_WIDTHS = "sum((b[i] - a[i])^2, i, 1, n)"
_RANGES = f"independent(X), forall(a[i] <= X[i] <= b[i], i, 1, n), constant(a, b), {_COUNT}"
_HOEFFDING_FOR_ANY_S = lemma(
    "any exponent",
    "",
    f"Pr[{_TOTAL} >= t] <= exp(-s*t + s^2*{_WIDTHS}/8)",
    f"{_RANGES}, s > 0",
    [
        Have(
            "forall(E[exp(s*(X[i] - E[X[i]]))] <= exp(s^2*(b[i] - a[i])^2/8), i, 1, n)",
            "by Hoeffding's lemma; a term with $a[i] = b[i]$ is constant",
            [
                Cases(
                    "a[i] < b[i]",
                    [Use(HOEFFDING_LEMMA, {"X": "X[i]", "a": "a[i]", "b": "b[i]"})],
                    [Have("X[i] = a[i]")],
                )
            ],
        ),
        Have(
            f"E[exp(s*{_TOTAL})] <= exp(s^2*{_WIDTHS}/8)",
            "the terms are independent, so multiply the bounds (1)",
            [Total("prod", 1)],
        ),
        hence("by Chernoff's bound and (2)", [Use(CHERNOFF, {"X": _TOTAL})]),
    ],
)
HOEFFDING = Theorem(
    "hoeffding",
    "Hoeffding's inequality",
    "Each term has a range of its own. Chernoff's bound and Hoeffding's lemma give a bound for "
    "each s > 0. Take the best.",
    f"Pr[{_TOTAL} >= t] <= exp(-2*t^2/{_WIDTHS})",
    f"{_RANGES}, {_WIDTHS} > 0, t > 0",
    [
        hence(
            f"by the lemma on any exponent, with $s = 4*t/{_WIDTHS}$",
            [Use(_HOEFFDING_FOR_ANY_S, {"s": f"4*t/{_WIDTHS}"})],
        )
    ],
    _example="a = 0",
)
_BOUNDED = f"independent(X), forall(a <= X[i] <= b, i, 1, n), a < b, {_COUNT}, t > 0"
_TAIL = "exp(-2*n*t^2/(b - a)^2)"
HOEFFDING_FOR_A_MEAN = Theorem(
    "hoeffding-mean",
    "Hoeffding's inequality for a mean",
    "The terms have one range.",
    f"Pr[{_DEVIATION} >= t] <= {_TAIL}",
    _BOUNDED,
    [
        hence(
            "by Hoeffding's inequality, as the sum must reach $n*t$",
            [Use(HOEFFDING, {"a[i]": "a", "b[i]": "b", "t": "n*t"})],
        )
    ],
    _example="a = 0",
)
_TWO_TAILS = lemma(
    "two tails",
    "",
    "Pr[abs(Y) >= t] <= Pr[Y >= t] + Pr[Y <= -t]",
    "constant(t)",
    [
        Have("1[abs(Y) >= t] <= 1[Y >= t] + 1[Y <= -t]", "$abs(Y)$ is $Y$ or $-Y$"),
        hence("take expectations in (1)", [Total("mean", 1)]),
    ],
)
HOEFFDING_TWO_SIDED = Theorem(
    "hoeffding-two-sided",
    "Hoeffding's inequality for both tails",
    "The lower tail is the upper tail of the negated variables.",
    f"Pr[abs({_DEVIATION}) >= t] <= 2*{_TAIL}",
    _BOUNDED,
    [
        Have(
            f"Pr[{_DEVIATION} >= t] <= {_TAIL}",
            "by Hoeffding's inequality for a mean",
            [Use(HOEFFDING_FOR_A_MEAN)],
        ),
        Have(
            f"Pr[{_DEVIATION} <= -t] <= {_TAIL}",
            "by the same for $-X[i]$",
            [Use(HOEFFDING_FOR_A_MEAN, {"X[i]": "-X[i]", "a": "-b", "b": "-a"})],
        ),
        hence("add (1) and (2), by the lemma on two tails", [Use(_TWO_TAILS, {"Y": _DEVIATION})]),
    ],
    _example="a = 0",
)

_PARABOLA = lemma(
    "the parabola",
    "",
    "exp(x) <= 1 + x + x^2/(2*(1 - c/3))",
    "x <= c, 0 <= c < 3",
    [
        Have(
            "(x^2 + 4*x + 6)*exp(-x) + 2*x - 6 >= 0",
            "the left side and its slope are 0 at $x = 0$, and its second derivative is "
            "$x^2*exp(-x)$",
        ),
        Have("exp(x) <= 1 + x + x^2/(2*(1 - x/3))", "multiply (1) by $exp(x)/(6 - 2*x)$"),
        hence("from (2), as $x <= c$", [Have("x^2/(2*(1 - x/3)) <= x^2/(2*(1 - c/3))")]),
    ],
)
_SHRINK = "(2*(1 - s*b/3))"
_BERNSTEIN_LEMMA = lemma(
    "one term",
    "",
    f"E[exp(s*X)] <= exp(s^2*E[X^2]/{_SHRINK})",
    "X <= b, E[X] = 0, b > 0, s > 0, s*b < 3",
    [
        Have(
            f"exp(s*X) <= 1 + s*X + (s*X)^2/{_SHRINK}",
            "by the lemma on the parabola",
            [Use(_PARABOLA, {"x": "s*X", "c": "s*b"})],
        ),
        Have(
            f"E[exp(s*X)] <= 1 + s^2*E[X^2]/{_SHRINK}",
            "take expectations in (1)",
            [Total("mean", 1)],
        ),
        hence(
            "from (2), as $1 + y <= exp(y)$",
            [Have(f"exp(s^2*E[X^2]/{_SHRINK}) >= 1 + s^2*E[X^2]/{_SHRINK}")],
        ),
    ],
)
_CENTRED = (
    "independent(X), forall(X[i] <= b and E[X[i]] = 0, i, 1, n), sum(E[X[i]^2], i, 1, n) <= v, "
    f"b > 0, v > 0, {_COUNT}"
)
_SUM, _SQUARES = "sum(X[i], i, 1, n)", "sum(E[X[i]^2], i, 1, n)"
_BERNSTEIN_FOR_ANY_S = lemma(
    "any exponent",
    "",
    f"Pr[{_SUM} >= t] <= exp(-s*t + s^2*v/{_SHRINK})",
    f"{_CENTRED}, s > 0, s*b < 3",
    [
        Have(
            f"forall(E[exp(s*X[i])] <= exp(s^2*E[X[i]^2]/{_SHRINK}), i, 1, n)",
            "by the lemma on one term",
            [Use(_BERNSTEIN_LEMMA, {"X": "X[i]"})],
        ),
        Have(
            f"E[exp(s*{_SUM})] <= exp(s^2*{_SQUARES}/{_SHRINK})",
            "the terms are independent, so multiply the bounds (1)",
            [Total("prod", 1)],
        ),
        Have(f"exp(s^2*{_SQUARES}/{_SHRINK}) <= exp(s^2*v/{_SHRINK})", "$v$ bounds the variance"),
        Have(f"E[exp(s*{_SUM})] <= exp(s^2*v/{_SHRINK})", "from (2) and (3)"),
        hence("by Chernoff's bound and (4)", [Use(CHERNOFF, {"X": _SUM})]),
    ],
)
BERNSTEIN = Theorem(
    "bernstein",
    "Bernstein's inequality",
    "The variables are centred and at most b, and v bounds the variance of their sum.",
    f"Pr[{_SUM} >= t] <= exp(-t^2/(2*(v + b*t/3)))",
    f"{_CENTRED}, t > 0",
    [
        hence(
            "by the lemma on any exponent, with $s = t/(v + b*t/3)$",
            [Use(_BERNSTEIN_FOR_ANY_S, {"s": "t/(v + b*t/3)"})],
        )
    ],
    _example="X = 0",
)

_FAIR = "independent(S), forall(S[i] in list(-1, 1) and E[S[i]] = 0, i, 1, n)"
_SIGNS = f"{_FAIR}, forall(sum(a[h, i]^2, i, 1, n) <= r^2, h, H), constant(a, r), {_COUNT}"
_SCORE = "sum(S[i]*a[h, i], i, 1, n)"
_BEST, _TOP = f"sup({_SCORE}, h, H)", "sup(Y[h], h, H)"
_SIGNED_SUM = lemma(
    "random signs",
    "",
    "E[exp(s*sum(S[i]*a[i], i, 1, n))] <= exp(s^2*r^2/2)",
    f"{_FAIR}, sum(a[i]^2, i, 1, n) <= r^2, constant(a, r), {_COUNT}",
    [
        Have(
            "forall(E[exp(s*S[i]*a[i])] <= exp(s^2*a[i]^2/2), i, 1, n)",
            "the left side is $cosh(s*a[i])$, and $cosh(x) <= exp(x^2/2)$",
        ),
        Have(
            "E[exp(s*sum(S[i]*a[i], i, 1, n))] <= exp(s^2*sum(a[i]^2, i, 1, n)/2)",
            "the signs are independent, so multiply the bounds (1)",
            [Total("prod", 1)],
        ),
        hence(
            "from (2), as the vector is no longer than $r$",
            [Have("exp(s^2*sum(a[i]^2, i, 1, n)/2) <= exp(s^2*r^2/2)")],
        ),
    ],
)
_SMALL_MOMENTS = "forall(E[exp(s*Y[h])] <= exp(c), h, H)"
_SOFT_MAXIMUM = lemma(
    "a maximum",
    "",
    f"E[{_TOP}] <= (ln(abs(H)) + c)/s",
    f"{_SMALL_MOMENTS}, s > 0, constant(c)",
    [
        Have(
            f"exp(s*E[{_TOP}]) <= E[exp(s*{_TOP})]",
            "the exponential is above its tangent at the mean",
            [Total("mean", Have(f"exp(s*({_TOP} - E[{_TOP}])) >= 1 + s*({_TOP} - E[{_TOP}])"))],
        ),
        Have(
            f"exp(s*{_TOP}) <= sum(exp(s*Y[h]), h, H)",
            "the left side is one term of the sum",
            [
                Extreme(_TOP, "g"),
                Total("sum", Have("forall(1[k = g]*exp(s*Y[k]) <= exp(s*Y[k]), k, H)")),
            ],
        ),
        Have(
            f"exp(s*E[{_TOP}]) <= abs(H)*exp(c)",
            "from (1): take expectations in (2), and bound each term",
            [Total("mean", 2), Total("sum", _SMALL_MOMENTS)],
        ),
        hence("take logarithms in (3)"),
    ],
)
_MASSART_FOR_ANY_S = lemma(
    "any exponent",
    "",
    f"E[{_BEST}] <= ln(abs(H))/s + s*r^2/2",
    f"{_SIGNS}, s > 0",
    [
        Have(
            f"forall(E[exp(s*{_SCORE})] <= exp(s^2*r^2/2), h, H)",
            "by the lemma on random signs",
            [Use(_SIGNED_SUM, {"a[i]": "a[h, i]"})],
        ),
        hence(
            "from (1), by the lemma on a maximum",
            [Use(_SOFT_MAXIMUM, {"Y[h]": _SCORE, "c": "s^2*r^2/2"})],
        ),
    ],
)
MASSART = Theorem(
    "massart",
    "Massart's lemma",
    "H indexes finitely many vectors of length at most r, and the S[i] are fair signs.",
    f"E[{_BEST}] <= r*sqrt(2*ln(abs(H)))",
    f"{_SIGNS}, r > 0, abs(H) > 1",
    [
        hence(
            "by the lemma on any exponent, with $s = sqrt(2*ln(abs(H)))/r$",
            [Use(_MASSART_FOR_ANY_S, {"s": "sqrt(2*ln(abs(H)))/r"})],
        )
    ],
)
