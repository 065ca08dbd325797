"""The steps about probability behind each bound, as theorems that the kernel checks.

Each is stated with the formula that gives the bound's numbers, and proved from the library.
"""

from __future__ import annotations

from functools import cache

from theorykit.formula.formula import Formula
from theorykit.terms import Expr
from theorykit.theorems import failures
from theorykit.theorems.concentration import HOEFFDING_FOR_A_MEAN
from theorykit.theorems.failures import ERROR, EXACT_MISS, FITS, RISKS, SAMPLE, STRAYS
from theorykit.theorems.outline import Theorem
from theorykit.theorems.steps import At, Cases, Have, Total, Use, hence


@cache
def of_a_misleading_fit(bound: Expr) -> Theorem:
    """Return the theorem that bounds the chance that a hypothesis of error r or more fits."""
    return Theorem(
        "misleading-fit",
        "The chance of failure",
        "The examples X[i] are labelled by a target c, and r is the least error above epsilon of "
        "any hypothesis. Each such bad hypothesis seldom fits, and their chances are added.",
        f"Pr[exists({ERROR} >= r and {FITS}, h, H)] <= {Formula(bound)}",
        f"{SAMPLE}, 0 <= r <= 1, constant(c, r)",
        failures.some_bad_fit(">=", "r", EXACT_MISS, "(1 - r)^n"),
    )


@cache
def of_a_stray_loss(bound: Expr) -> Theorem:
    """Return the theorem that bounds the chance that some training error is far from the truth."""
    return Theorem(
        "stray-loss",
        "The chance of failure",
        "Each X[i] is an example with its label. A training error is a mean of n independent "
        "losses, to which Hoeffding's inequality applies, and the chances are added.",
        f"Pr[exists({STRAYS}, h, H)] <= {Formula(bound)}",
        f"{RISKS}, {SAMPLE}, epsilon > 0, constant(epsilon)",
        failures.some_stray_loss(),
    )


@cache
def of_few_test_errors(bound: Expr) -> Theorem:
    """Return the theorem that bounds the chance that a poor classifier makes few test errors."""
    few, short = "sum(X[i], i, 1, n) <= k", "E[X[1]] - sum(X[i], i, 1, n)/n >= epsilon - k/n"
    values = {"X[i]": "-X[i]", "a": "-1", "b": "0", "t": "epsilon - k/n"}
    return Theorem(
        "few-test-errors",
        "The chance of failure",
        "X[i] is 1 if the classifier errs on the i-th test example. So few errors put their mean "
        "well below its expectation, which Hoeffding's inequality makes unlikely.",
        f"Pr[{few}] <= {Formula(bound)}",
        f"{SAMPLE}, forall(0 <= X[i] <= 1, i, 1, n), E[X[1]] >= epsilon, k <= n*epsilon, "
        "constant(k, epsilon)",
        [
            Have(
                f"Pr[{few}] <= Pr[{short}]",
                "the first event implies the second",
                [Total("mean", Have(f"1[{few}] <= 1[{short}]"))],
            ),
            Have(
                f"epsilon > k/n implies Pr[{short}] <= {Formula(bound)}",
                "by Hoeffding's inequality for the mean of the $-X[i]$",
                [Use(HOEFFDING_FOR_A_MEAN, values)],
            ),
            hence(
                "from (1) and (2); if $epsilon = k/n$, the bound is 1",
                [Cases("epsilon > k/n", [At(2)], [Have(f"Pr[{few}] <= 1"), Have("k = n*epsilon")])],
            ),
        ],
    )
