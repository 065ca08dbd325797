"""The ways in which a sample can mislead a learner, each with the union bound on its chance.

The named theorems and the derivations of the PAC bounds share these lines. They differ in how they
bound the chance of missing one region: by `exp(-p*n)`, or by `(1 - p)^n`.
"""

from __future__ import annotations

from theorykit.theorems.concentration import HOEFFDING_TWO_SIDED
from theorykit.theorems.expectations import UNION_BOUND
from theorykit.theorems.outline import Auxiliary, lemma
from theorykit.theorems.steps import Cases, Have, Total, Use, hence

SAMPLE = "iid(X), n in Z, n >= 1"
ACCURACY = f"{SAMPLE}, epsilon > 0, delta > 0, constant(epsilon, delta)"
#: The true error of the hypothesis h.
ERROR = "Pr[h(X[1]) != c(X[1])]"
#: The event that h labels every example as the target does.
FITS = "forall(h(X[i]) = c(X[i]), i, 1, n)"
#: The definitions of the true risk of h and of its mean loss on the sample, and the loss's range.
RISKS = (
    "forall(L(h) = E[loss(h, X[1])], h, R), "
    "forall(L_hat(h) = sum(loss(h, X[i]), i, 1, n)/n, h, R), "
    "forall(forall(0 <= loss(h, x) <= 1, x, R), h, H), constant(loss)"
)
#: The event that those two are far apart.
STRAYS = "abs(L_hat(h) - L(h)) >= epsilon"


def _missed_region(by_one: str, by_all: str, why: str = "") -> Auxiliary:
    """Return the lemma that turns a bound on one example's miss into a bound on n misses."""
    return lemma(
        "a missed region",
        "The region is where g is 1.",
        f"Pr[forall(g(X[i]) != 1, i, 1, n)] <= {by_all}",
        f"{SAMPLE}, Pr[g(X[1]) = 1] >= p, constant(g, p)",
        [
            Have(
                f"forall(Pr[g(X[i]) != 1] <= {by_one}, i, 1, n)",
                f"each example has the law of the first{why}",
            ),
            hence("the examples are independent, so multiply the bounds (1)", [Total("prod", 1)]),
        ],
    )


MISS = _missed_region("exp(-p)", "exp(-p*n)", ", and $1 - p <= exp(-p)$")
EXACT_MISS = _missed_region("1 - p", "(1 - p)^n")


def some_bad_fit(sign: str, p: str, miss: Auxiliary, each: str) -> list[Have]:
    """Return two lines on a fit whose error is `sign` p. `miss` bounds one such by `each`."""
    bad = f"{ERROR} {sign} {p}"
    return _added_up(
        f"{bad} and {FITS}",
        each,
        "to fit, the sample must miss where $h$ errs: use the lemma on a missed region",
        Cases(bad, [Use(miss, {"g(x)": "1[h(x) != c(x)]", "p": p})]),
    )


def some_stray_loss() -> list[Have]:
    """Return two lines that add Hoeffding's bound over the hypotheses."""
    return _added_up(
        STRAYS,
        "2*exp(-2*n*epsilon^2)",
        "by Hoeffding's inequality for both tails, as the losses are independent",
        Use(HOEFFDING_TWO_SIDED, {"X[i]": "loss(h, X[i])", "a": "0", "b": "1", "t": "epsilon"}),
    )


def _added_up(event: str, each: str, why: str, move: Cases | Use) -> list[Have]:
    return [
        Have(f"forall(Pr[{event}] <= {each}, h, H)", why, [move]),
        Have(
            f"Pr[exists({event}, h, H)] <= abs(H)*{each}",
            "by the union bound and (1)",
            [Use(UNION_BOUND, {"A[h]": f"1[{event}]"}), Total("sum", 1)],
        ),
    ]
