"""The number of heads: its law, read from its generating function, and its lower tail."""

from __future__ import annotations

from theorykit.theorems.expectations import MARKOV
from theorykit.theorems.outline import Theorem, lemma
from theorykit.theorems.steps import At, Cases, Have, Induction, Move, Total, Use, hence

_VANISHES = "forall(sum(a[j]*z^j, j, 0, n) = 0, z, R where z > 0)"
_EARLIER = "forall(a[j] = 0, j, 0, k - 1)"
_SIZE = "sum(abs(a[k]*a[j]), j, 0, n)"
_SMALL = f"a[k]^2/(2*a[k]^2 + {_SIZE})"
_TERMWISE = "forall(a[k]*a[j]*z^j >= 1[j = k]*a[k]^2*z^k - abs(a[k]*a[j])*z^(k + 1), j, 0, n)"
_NEAR_ZERO = lemma(
    "the first coefficient",
    "",
    "a[k] = 0",
    "n in Z, k in Z, 0 <= k <= n",
    [
        Have(
            f"forall({_TERMWISE}, z, R where 0 < z and z < 1)",
            "$a[j] = 0$ for $j < k$, and $z^j <= z^(k + 1)$ for $j > k$",
            [
                Cases(
                    "j > k",
                    [
                        Have("j >= k + 1"),
                        Have("z^j <= z^(k + 1)"),
                        Have("a[k]*a[j]*z^j >= -abs(a[k]*a[j])*z^j"),
                        Have("abs(a[k]*a[j])*(z^(k + 1) - z^j) >= 0"),
                    ],
                    [Cases("j = k", [], [Have("j <= k - 1"), At(_EARLIER, ["j"])])],
                )
            ],
        ),
        Have(
            f"forall(a[k]^2 <= z*{_SIZE}, z, R where 0 < z and z < 1)",
            "add up (1), whose left sides come to 0, and divide by $z^k$",
            [At(_VANISHES, ["z"]), Total("sum", Have(_TERMWISE, by=[At(1, ["z", "j"])]))],
        ),
        hence(
            "let $z$ tend to 0 in (2)",
            [Cases("a[k] = 0", [], [Have(f"a[k]^2 > {_SMALL}*{_SIZE}"), At(2, [_SMALL])])],
        ),
    ],
    aside=[_VANISHES, _EARLIER],
)
_COEFFICIENTS = lemma(
    "coefficients",
    "A polynomial that is 0 at every positive number has no terms.",
    "forall(a[k] = 0, k, 0, n)",
    "n in Z, n >= 0",
    [
        Have(
            f"forall({_EARLIER}, k, 0, n + 1)",
            "by induction on $k$, with the lemma on the first coefficient",
            [
                Induction(
                    step=[
                        Cases(
                            "j = k",
                            [Use(_NEAR_ZERO)],
                            [Have("j <= k - 1"), At(_EARLIER, ["j"])],
                        )
                    ]
                )
            ],
        ),
        hence("from (1)", [At(1, ["n + 1", "k"])]),
    ],
    aside=[_VANISHES],
)

_HEADS = "sum(X[i], i, 1, n)"
_COINS = "iid(X), forall(X[i] in list(0, 1), i, 1, n), n in Z, n >= 1"


def _mass(p: str, j: str = "j") -> str:
    return f"binomial(n, {j})*{p}^{j}*(1 - {p})^(n - {j})"


def _everywhere(statement: str) -> str:
    return f"forall({statement}, z, R where z > 0)"


_AT_MOST_N = Total("sum", Have("forall(X[i] <= 1, i, 1, n)"))
_IN_RANGE = Have(f"{_HEADS} <= n", by=[_AT_MOST_N])
_LINEAR = Total(
    "mean", Have("z^X[i] = 1 + (z - 1)*X[i]", by=[Cases("X[i] = 0", [], [Have("X[i] = 1")])])
)
BINOMIAL = Theorem(
    "binomial",
    "The binomial law",
    "The X[i] are tosses of a coin with bias p. The generating function of their sum is found in "
    "two ways, and its coefficients are compared.",
    f"forall(Pr[{_HEADS} = k] = {_mass('p', 'k')}, k, 0, n)",
    f"{_COINS}, E[X[1]] = p, 0 < p < 1",
    [
        Have(
            _everywhere(f"E[z^{_HEADS}] = (1 - p + p*z)^n"),
            "the tosses are independent, and $E[z^X[i]] = 1 - p + p*z$",
            [Total("prod", Have("forall(E[z^X[i]] = 1 - p + p*z, i, 1, n)", by=[_LINEAR]))],
        ),
        Have(
            _everywhere(f"sum({_mass('p')}*z^j, j, 0, n) = (1 - p + p*z)^n"),
            "by the binomial theorem",
        ),
        Have(f"{_HEADS} <= n", "no toss is above 1", [_AT_MOST_N]),
        Have(
            _everywhere(f"sum((Pr[{_HEADS} = j] - {_mass('p')})*z^j, j, 0, n) = 0"),
            "by (3), the chances give the mean in (1); take (2) away",
            [At(2, ["z"]), At(1, ["z"])],
        ),
        hence(
            "from (4), by the lemma on coefficients",
            [
                Use(_COEFFICIENTS, {"a[j]": f"Pr[{_HEADS} = j] - {_mass('p')}"}),
                At(f"forall(Pr[{_HEADS} = k] - {_mass('p', 'k')} = 0, k, 0, n)", ["k"]),
            ],
        ),
    ],
)

_TILTED = "forall(a[j] = b[j]*exp(c + s*j) and b[j] >= 0, j, 0, n)"
_EQUAL_TOTALS = "sum(a[j], j, 0, n) = sum(b[j], j, 0, n)"


def _excess(ends: str) -> str:
    return f"sum(a[j] - b[j], j, {ends})"


def _termwise(sign: str, ends: str) -> Total:
    moves: list[Move] = [
        Have(f"s*(j - k) {sign} 0"),
        Have(f"exp(c + s*j) {sign} 1"),
        At(_TILTED, ["j"]),
        Have(f"b[j]*(exp(c + s*j) - 1) {sign} 0"),
    ]
    return Total("sum", Have(f"forall(a[j] {sign} b[j], j, {ends})", by=moves))


_TILT = lemma(
    "a rising ratio",
    "Of two laws whose ratio rises, the first has the smaller lower tail.",
    "sum(a[j], j, 0, k) <= sum(b[j], j, 0, k)",
    "s >= 0, n in Z, k in Z, 0 <= k < n",
    [
        Have(
            "c + s*k <= 0 implies sum(a[j], j, 0, k) <= sum(b[j], j, 0, k)",
            "then the ratio is at most 1 up to $k$",
            [_termwise("<=", "0, k")],
        ),
        Have(
            "c + s*k > 0 implies sum(a[j], j, k + 1, n) >= sum(b[j], j, k + 1, n)",
            "then it is at least 1 beyond $k$",
            [_termwise(">=", "k + 1, n")],
        ),
        hence(
            "from (1), or else from (2), as the totals are equal",
            [
                Cases(
                    "c + s*k <= 0",
                    [At(1)],
                    [
                        At(2),
                        Have(f"{_excess('0, k')} + {_excess('k + 1, n')} = {_excess('0, n')}"),
                        Have(_EQUAL_TOTALS),
                    ],
                )
            ],
        ),
    ],
    aside=[_TILTED, _EQUAL_TOTALS],
)


def _tail(p: str) -> str:
    return f"sum({_mass(p, 'i')}, i, 0, k)"


_FEW = f"Pr[{_HEADS} <= k]"
_LOG_ODDS = "ln(p) - ln(epsilon) + ln(1 - epsilon) - ln(1 - p)"
_LARGER_BIAS = lemma(
    "a larger bias",
    "",
    f"{_tail('p')} <= {_tail('epsilon')}",
    "0 < epsilon <= p < 1, n in Z, k in Z, 0 <= k < n",
    [
        Have(f"sum({_mass('p')}, j, 0, n) = 1", "by the binomial theorem"),
        Have(f"sum({_mass('epsilon')}, j, 0, n) = 1", "likewise"),
        Have(
            f"{_LOG_ODDS} >= 0",
            "$epsilon <= p$",
            [Have("ln(p) >= ln(epsilon)"), Have("ln(1 - epsilon) >= ln(1 - p)")],
        ),
        hence(
            "by (1), (2) and (3), the lemma on a rising ratio applies to the terms",
            [
                Use(
                    _TILT,
                    {
                        "a[j]": _mass("p"),
                        "b[j]": _mass("epsilon"),
                        "c": "n*(ln(1 - p) - ln(1 - epsilon))",
                        "s": _LOG_ODDS,
                    },
                )
            ],
        ),
    ],
)
_BY_THE_LAW = Have(
    f"forall(Pr[{_HEADS} = j] = {_mass('p')}, j, 0, k)",
    by=[Use(BINOMIAL), At(f"forall(Pr[{_HEADS} = k] = {_mass('p', 'k')}, k, 0, n)", ["j"])],
)
BINOMIAL_TAIL = Theorem(
    "binomial-tail",
    "The binomial tail",
    "The X[i] are tosses of a coin whose bias p is at least epsilon. Few heads are likeliest when "
    "the bias is least.",
    f"{_FEW} <= {_tail('epsilon')}",
    f"{_COINS}, E[X[1]] = p, p >= epsilon, 0 < epsilon < 1, k in Z, 0 <= k < n, constant(k)",
    [
        Have(
            f"p < 1 implies {_FEW} = {_tail('p')}",
            "add up the binomial law",
            [
                Total("sum", _BY_THE_LAW),
            ],
        ),
        Have(
            f"p >= 1 implies {_FEW} <= 0",
            "by Markov's inequality for the number of tails",
            [_IN_RANGE, Use(MARKOV, {"X": f"n - {_HEADS}", "a": "n - k"})],
        ),
        hence(
            "from (1), by the lemma on a larger bias; or else from (2)",
            [Cases("p < 1", [At(1), Use(_LARGER_BIAS)], [At(2)])],
        ),
    ],
)
