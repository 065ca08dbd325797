"""The theorems of learning: how many examples suffice, and why no learner is best."""

from __future__ import annotations

from theorykit.theorems.concentration import HOEFFDING_TWO_SIDED
from theorykit.theorems.expectations import UNION_BOUND
from theorykit.theorems.outline import Auxiliary, Cases, Have, Theorem, Use

_SAMPLE = "iid(X), n in Z, n >= 1, epsilon > 0, delta > 0, constant(epsilon, delta)"

_MISS = Auxiliary(
    "missed region",
    "A sample seldom misses a likely region",
    "The region is where g is 1. The examples are independent, so their chances multiply.",
    "Pr[forall(g(X[i]) != 1, i, 1, n)] <= exp(-p*n)",
    "iid(X), n in Z, n >= 1, Pr[g(X[1]) = 1] >= p, constant(g, p)",
    [
        Have("forall(Pr[g(X[i]) != 1] <= exp(-p), i, 1, n)", then="prod"),
    ],
)

_ERROR = "Pr[h(X[1]) != c(X[1])]"
_MISLEADS = f"{_ERROR} > epsilon and forall(h(X[i]) = c(X[i]), i, 1, n)"
VALIANT = Theorem(
    "valiant",
    "Valiant's bound for a finite class",
    "The examples X[i] are labelled by a target c. The event is that some hypothesis with an "
    "error above epsilon fits them all. Each does so seldom, and the union bound adds them up.",
    f"Pr[exists({_MISLEADS}, h, H)] <= delta",
    f"{_SAMPLE}, constant(c), n >= ln(abs(H)/delta)/epsilon",
    [
        Use(UNION_BOUND, {"A[h]": f"1[{_MISLEADS}]"}),
        Have(
            f"forall(Pr[{_MISLEADS}] <= exp(-epsilon*n), h, H)",
            [
                Cases(
                    f"{_ERROR} > epsilon", [Use(_MISS, {"g(x)": "1[h(x) != c(x)]", "p": "epsilon"})]
                )
            ],
            then="sum",
        ),
        Have("abs(H)*exp(-epsilon*n) <= delta"),
    ],
)

_STRAYS = "abs(sum(loss(h, X[i]), i, 1, n)/n - E[loss(h, X[1])]) >= epsilon"
AGNOSTIC = Theorem(
    "agnostic",
    "The agnostic bound for a finite class",
    "Each X[i] is an example with its label. The event is that some hypothesis has a mean loss on "
    "the sample that is epsilon or more from its true one: Hoeffding, then the union bound.",
    f"Pr[exists({_STRAYS}, h, H)] <= delta",
    f"{_SAMPLE}, forall(forall(0 <= loss(h, x) <= 1, x, R), h, H), constant(loss), "
    "n >= ln(2*abs(H)/delta)/(2*epsilon^2)",
    [
        Use(UNION_BOUND, {"A[h]": f"1[{_STRAYS}]"}),
        Have(
            f"forall(Pr[{_STRAYS}] <= 2*exp(-2*n*epsilon^2), h, H)",
            [
                Use(
                    HOEFFDING_TWO_SIDED,
                    {"X[i]": "loss(h, X[i])", "a": "0", "b": "1", "t": "epsilon"},
                )
            ],
            then="sum",
        ),
        Have("2*abs(H)*exp(-2*n*epsilon^2) <= delta"),
    ],
)

_MISSED = "forall(strip(j, X[i]) != 1, i, 1, n)"
RECTANGLE = Theorem(
    "rectangle",
    "Learning axis-aligned rectangles",
    "Y is the error of the tightest rectangle around the positive examples, and strip(j, x) is 1 "
    "where x is in the j-th strip, one along each side of the target. That the error is at most "
    "epsilon when no strip is missed is a hypothesis. Atoms are allowed: take each strip closed, "
    "and as thin as leaves it a probability of at least epsilon/4. Then the strip without its "
    "inner edge has at most epsilon/4, and once the strip is hit all errors on that side are "
    "there. A target of probability at most epsilon is learnt from any sample.",
    "Pr[Y > epsilon] <= delta",
    f"{_SAMPLE}, abs(J) = 4, forall(Pr[strip(j, X[1]) = 1] >= epsilon/4, j, J), "
    f"Y > epsilon implies exists({_MISSED}, j, J), constant(strip), n >= 4*ln(4/delta)/epsilon",
    [
        Have(f"1[Y > epsilon] <= 1[exists({_MISSED}, j, J)]", then="mean"),
        Use(UNION_BOUND, {"A[j]": f"1[{_MISSED}]", "H": "J"}),
        Have(
            f"forall(Pr[{_MISSED}] <= exp(-epsilon*n/4), j, J)",
            [Use(_MISS, {"g(x)": "strip(j, x)", "p": "epsilon/4"})],
            then="sum",
        ),
        Have("4*exp(-epsilon*n/4) <= delta"),
    ],
)

_GUESS = "guess(S, x)"
NO_FREE_LUNCH = Theorem(
    "no-free-lunch",
    "No Free Lunch",
    "To average over all targets is to let each label Y[x] be a fair coin. U holds the inputs "
    "outside the training set, with any weights p. The learner is any function of S, which is all "
    "that it sees, its own coins included. Its expected error on U is that of guessing.",
    f"E[sum(p(x)*1[{_GUESS} != Y[x]], x, U)] = sum(p(x), x, U)/2",
    "forall(Y[x] in list(0, 1) and E[Y[x]] = 1/2 and independent(S, Y[x]), x, U), "
    f"forall({_GUESS} in list(0, 1), x, U), constant(p, guess)",
    [
        Have(
            f"forall(Pr[{_GUESS} != Y[x]] = 1/2, x, U)",
            [Have(f"1[{_GUESS} != Y[x]] = {_GUESS} + Y[x] - 2*{_GUESS}*Y[x]", then="mean")],
        ),
        Have(f"forall(p(x)*Pr[{_GUESS} != Y[x]] = p(x)/2, x, U)", then="sum"),
    ],
)
