"""The theorems of learning from a finite class, and why no learner is best."""

from __future__ import annotations

from theorykit.theorems import failures
from theorykit.theorems.failures import ACCURACY, ERROR, FITS, MISS, RISKS, STRAYS
from theorykit.theorems.outline import Theorem, lemma
from theorykit.theorems.steps import At, Cases, Extreme, Have, Total, Use, hence

VALIANT = Theorem(
    "valiant",
    "Valiant's bound for a finite class",
    "The examples X[i] are labelled by a target c. The event is that some hypothesis with an "
    "error above epsilon fits them all. Each does so seldom, and the union bound adds them up.",
    f"Pr[exists({ERROR} > epsilon and {FITS}, h, H)] <= delta",
    f"{ACCURACY}, constant(c), n >= ln(abs(H)/delta)/epsilon",
    [
        *failures.some_bad_fit(">", "epsilon", MISS, "exp(-epsilon*n)"),
        Have("abs(H)*exp(-epsilon*n) <= delta", "by the bound on $n$"),
        hence("from (2) and (3)"),
    ],
)
UNIFORM_CONVERGENCE = Theorem(
    "uniform-convergence",
    "Uniform convergence for a finite class",
    "Each X[i] is an example with its label. The event is that some hypothesis has a mean loss on "
    "the sample that is epsilon or more from its true risk.",
    f"Pr[exists({STRAYS}, h, H)] <= delta",
    f"{RISKS}, {ACCURACY}, n >= ln(2*abs(H)/delta)/(2*epsilon^2)",
    [
        *failures.some_stray_loss(),
        Have("2*abs(H)*exp(-2*n*epsilon^2) <= delta", "by the bound on $n$"),
        hence("from (2) and (3)"),
    ],
    _example="delta = 4",
)

_CLOSE = "forall(abs(L_hat(h) - L(h)) < t, h, H)"
_FAR = "exists(abs(L_hat(h) - L(h)) >= t, h, H)"
_LEAST = "inf(L(h), h, H)"
_MINIMISES = "forall(L_hat(G) <= L_hat(h), h, H)"
_NEAR_THE_BEST = lemma(
    "a minimiser",
    "",
    f"Pr[L(G) > {_LEAST} + 2*t] <= Pr[{_FAR}]",
    "G in H, abs(H) >= 1, random(G, L_hat), constant(H, L, t)",
    [
        Have(
            f"{_CLOSE} implies L(G) <= {_LEAST} + 2*t",
            "for the best $h$, $L(G) <= L_hat(G) + t <= L_hat(h) + t <= L(h) + 2*t$",
            [Extreme(_LEAST, "g"), At(_CLOSE, ["G"]), At(_CLOSE, ["g"]), At(_MINIMISES, ["g"])],
        ),
        hence(
            "by (1), the first event implies the second",
            [
                Total(
                    "mean",
                    Have(f"1[L(G) > {_LEAST} + 2*t] <= 1[{_FAR}]", by=[Cases(_CLOSE, [At(1)])]),
                )
            ],
        ),
    ],
    aside=[_MINIMISES],
)
AGNOSTIC = Theorem(
    "agnostic",
    "The agnostic bound for a finite class",
    "Each X[i] is an example with its label, and G is any hypothesis with the least mean loss on "
    "the sample. Its true risk is seldom more than epsilon above the best in the class.",
    f"Pr[L(G) > {_LEAST} + epsilon] <= delta",
    f"{RISKS}, G in H, random(G), constant(H), {ACCURACY}, n >= 2*ln(2*abs(H)/delta)/epsilon^2",
    [
        Have(
            "Pr[exists(abs(L_hat(h) - L(h)) >= epsilon/2, h, H)] <= delta",
            "by uniform convergence",
            [Use(UNIFORM_CONVERGENCE, {"epsilon": "epsilon/2"})],
        ),
        hence(
            "from (1), by the lemma on a minimiser",
            [Use(_NEAR_THE_BEST, {"L_hat(h)": "L_hat(h)", "L(h)": "L(h)", "t": "epsilon/2"})],
        ),
    ],
    _aside=[_MINIMISES],
    _example="delta = 4",
)


def _for_each_target(statement: str) -> str:
    return f"forall(forall({statement}, c, C), x, n + 1, m)"


def _wrong(learner: str, c: str) -> str:
    return f"sum({learner}(h, {c})*1[label(h, x) != label({c}, x)], h, H)"


_PAIRS = "forall(flip(c) in C and flip(flip(c)) = c, c, C)"
_PAIRING = lemma(
    "pairs",
    "The map flip pairs off the members of C.",
    "sum(f(flip(c)), c, C) = sum(f(c), c, C)",
    _PAIRS,
    [
        Have(
            "forall(forall(1[b = flip(c)]*f(b) = 1[c = flip(b)]*f(b), b, C), c, C)",
            "if either is the partner of the other, then both are",
            [
                Cases(
                    "b = flip(c)",
                    [Have("flip(b) = c")],
                    [Cases("c = flip(b)", [Have("flip(c) = b")])],
                )
            ],
        ),
        Have(
            "forall(f(flip(c)) = sum(1[c = flip(b)]*f(b), b, C), c, C)",
            "add up (1) over $b$",
            [
                Total(
                    "sum",
                    Have(
                        "forall(1[b = flip(c)]*f(b) = 1[c = flip(b)]*f(b), b, C)",
                        by=[At(1, ["c", "b"])],
                    ),
                )
            ],
        ),
        hence("add up (2), and exchange the sums", [Total("sum", 2)]),
    ],
)
_FLIPS = _for_each_target("flip(c, x) in C and flip(flip(c, x), x) = c")
_CHANGES = _for_each_target("label(flip(c, x), x) = 1 - label(c, x)")
_KEEPS = _for_each_target("forall(label(flip(c, x), i) = label(c, i), i, 1, n)")
_TARGETS = _for_each_target("label(c, x) in list(0, 1)")
_GUESSES = "forall(forall(label(h, x) in list(0, 1), h, H), x, n + 1, m)"
_WORLD = [_TARGETS, _GUESSES, _FLIPS, _CHANGES, _KEEPS]
_SIZES = "n in Z, m in Z, 0 <= n < m"


def _zero_or_one(term: str) -> Cases:
    return Cases(f"{term} = 0", [], [Have(f"{term} = 1")])


def _total(learner: str) -> str:
    return f"forall(sum({learner}(h, c), h, H) = 1, c, C)"


def _sees(learner: str) -> str:
    alike = "forall(label(b, i) = label(c, i), i, 1, n)"
    same = f"{learner}(h, b) = {learner}(h, c)"
    return f"forall(forall(forall({alike} implies {same}, h, H), b, C), c, C)"


def _error(learner: str) -> str:
    return f"sum(sum(p(x)*{_wrong(learner, 'c')}, x, n + 1, m), c, C)/abs(C)"


_UNMOVED = _for_each_target("forall(P(h, flip(c, x)) = P(h, c), h, H)")
_HALF = "sum(p(x), x, n + 1, m)/2"
_GUESSING = lemma(
    "one learner",
    "Its mean error is that of guessing.",
    f"{_error('P')} = {_HALF}",
    _SIZES,
    [
        Have(
            _UNMOVED,
            "the two targets agree on the training set, which is all that the learner sees",
            [
                At(_FLIPS, ["x", "c"]),
                Have(
                    "forall(label(flip(c, x), i) = label(c, i), i, 1, n)",
                    by=[At(_KEEPS, ["x", "c", "i"])],
                ),
                At(_sees("P"), ["c", "flip(c, x)", "h"]),
            ],
        ),
        Have(
            _for_each_target(f"{_wrong('P', 'c')} + {_wrong('P', 'flip(c, x)')} = 1"),
            "by (1) each $h$ is as likely for both targets, and at $x$ it is wrong about just one",
            [
                At(_CHANGES, ["x", "c"]),
                At(_total("P"), ["c"]),
                Total(
                    "sum",
                    Have(
                        "forall(P(h, c)*1[label(h, x) != label(c, x)] + P(h, flip(c, x))"
                        "*1[label(h, x) != label(flip(c, x), x)] = P(h, c), h, H)",
                        by=[
                            At(1, ["x", "c", "h"]),
                            At(_TARGETS, ["x", "c"]),
                            At(_GUESSES, ["x", "h"]),
                            _zero_or_one("label(c, x)"),
                            _zero_or_one("label(h, x)"),
                        ],
                    ),
                ),
            ],
        ),
        Have(
            f"forall(sum({_wrong('P', 'c')}, c, C) = abs(C)/2, x, n + 1, m)",
            "add up (2) over the targets; by the lemma on pairs, its two terms have equal sums",
            [
                Have(
                    "forall(flip(c, x) in C and flip(flip(c, x), x) = c, c, C)",
                    by=[At(_FLIPS, ["x", "c"])],
                ),
                Use(_PAIRING, {"flip(c)": "flip(c, x)", "f(c)": _wrong("P", "c")}),
                Total(
                    "sum",
                    Have(
                        f"forall({_wrong('P', 'c')} + {_wrong('P', 'flip(c, x)')} = 1, c, C)",
                        by=[At(2, ["x", "c"])],
                    ),
                ),
            ],
        ),
        hence(
            "multiply (3) by $p(x)$, and add up",
            [
                Total(
                    "sum",
                    Have(
                        f"forall(p(x)*sum({_wrong('P', 'c')}, c, C) = p(x)*abs(C)/2, x, n + 1, m)",
                        by=[At(3, ["x"])],
                    ),
                )
            ],
        ),
    ],
    aside=[*_WORLD, _total("P"), _sees("P")],
)
NO_FREE_LUNCH = Theorem(
    "no-free-lunch",
    "No Free Lunch",
    "The inputs 1 to m have any weights p, and are numbered so that the first n are the training "
    "set. C holds all the targets, or all that fit the training labels: either way it holds "
    "flip(c, x), which is c with its label at an unseen x changed. When the target is c, two "
    "learners give the hypothesis h with the chances P(h, c) and Q(h, c), which depend on the "
    "training labels alone. Off the training set, their errors have the same mean over the "
    "targets. That is so for every training set, and so also for a random one.",
    f"{_error('P')} = {_error('Q')}",
    _SIZES,
    [
        Have(f"{_error('P')} = {_HALF}", "by the lemma on one learner", [Use(_GUESSING)]),
        Have(f"{_error('Q')} = {_HALF}", "likewise", [Use(_GUESSING, {"P(h, c)": "Q(h, c)"})]),
        hence("from (1) and (2)"),
    ],
    _aside=[*_WORLD, *(said(learner) for learner in "PQ" for said in (_total, _sees))],
    _example="m = 2, abs(C) = 2, flip(c, x) = 3 - c, label(c, x) = (c - 1)*(x - 1)",
)
