"""The five theorems. Each bound is written here, once; numbers and derivations both use it."""

from __future__ import annotations

from dataclasses import replace

from theorykit.metrics.exact import Number
from theorykit.pac.bounds.binomial import lower_tail, small_subsets
from theorykit.pac.bounds.bound import EPSILON, Bound, N
from theorykit.pac.bounds.statement import CLASS_SIZE, SPLIT, D, K, sauer
from theorykit.pac.inputs import MAX_COUNT, MAX_DIMENSIONS, class_size, whole
from theorykit.pac.theorem import Theorem
from theorykit.terms import ONE, ZERO, Expr, IsInt, Link, Rel, call, number

_POSITIVE_D = Rel(D, ">=", ONE), IsInt(D)

FINITE = Theorem(
    "finite",
    "Finite class, consistent learner",
    "some hypothesis fits all n examples yet has an error above epsilon",
    "Valiant (1984)",
    (
        Bound("textbook", CLASS_SIZE * call("exp", -(EPSILON * N))),
        Bound("union", CLASS_SIZE * (1 - EPSILON) ** N),
    ),
    (Rel(CLASS_SIZE, ">=", ONE),),
)

AGNOSTIC = Theorem(
    "agnostic",
    "Finite class, any target",
    "some hypothesis has training and true errors that differ by more than epsilon",
    "Hoeffding (1963)",
    (Bound("textbook", 2 * CLASS_SIZE * call("exp", -(2 * N * EPSILON**2))),),
    FINITE._given,
)


_ENOUGH = Rel(N * EPSILON, ">=", number(8)), Rel(2 * N, ">=", D)

VC = Theorem(
    "vc",
    "Class of VC dimension d, consistent learner",
    FINITE.failure,
    "Blumer, Ehrenfeucht, Haussler and Warmuth (1989)",
    (
        Bound("textbook", 2 * sauer(2 * N) * SPLIT, requires=_ENOUGH),
        Bound("union", 2 * small_subsets(D, 2 * N) * SPLIT, requires=_ENOUGH),
    ),
    _POSITIVE_D,
)

HOLDOUT = Theorem(
    "test-set",
    "One classifier, k errors on a test set",
    "a classifier with an error above epsilon makes at most k errors on n fresh examples",
    "Langford (2005)",
    (
        Bound(
            "textbook",
            call("exp", -(2 * N * (EPSILON - K / N) ** 2)),
            requires=(Rel(K, "<=", N * EPSILON),),
        ),
        Bound("optimal", lower_tail(K, N, EPSILON)),
    ),
    (Rel(K, ">=", ZERO), IsInt(K)),
)


def _rectangle(sides: Expr | int, given: tuple[Link, ...] = ()) -> Theorem:
    return Theorem(
        "rectangle",
        "Tightest axis-aligned rectangle",
        "the tightest fit to n examples has an error above epsilon",
        "Blumer, Ehrenfeucht, Haussler and Warmuth (1989); Campi and Garatti (2008)",
        (
            Bound("textbook", sides * call("exp", -(EPSILON * N / sides)), "<"),
            Bound("union", sides * (1 - EPSILON / sides) ** N, "<"),
            Bound("optimal", lower_tail(sides - 1, N, EPSILON)),
        ),
        given,
    )


RECTANGLE = _rectangle(2 * D, _POSITIVE_D)


def finite(hypotheses: Number) -> Theorem:
    """Valiant's bound for any learner that fits the sample with one of so many hypotheses.

    >>> finite("3^10").sample_size(epsilon=0.1, delta=0.05)
    {'textbook': 140, 'union': 133}
    """
    return replace(FINITE, _values=(("H", class_size(hypotheses)),))


def agnostic(hypotheses: Number) -> Theorem:
    """Uniform convergence in a finite class. The best fit is then within 2*epsilon of the best.

    >>> agnostic(1000).sample_size(epsilon=0.1, delta=0.05)
    {'textbook': 530}
    """
    return replace(AGNOSTIC, _values=(("H", class_size(hypotheses)),))


def vc(dimension: Number) -> Theorem:
    """The bound for any learner that fits the sample, in a class of that VC dimension.

    >>> vc(4).sample_size(epsilon=0.1, delta=0.05)
    {'textbook': 931, 'union': 877}
    """
    return replace(VC, _values=((D.name, number(whole(dimension, "dimension", 1, MAX_COUNT))),))


def holdout(errors: Number = 0) -> Theorem:
    """The test-set bound on the true error of one classifier that makes so many test errors.

    >>> holdout(errors=38).epsilon(n=1000, delta=0.05)["optimal"]
    Decimal('0.0495129')
    """
    return replace(HOLDOUT, _values=((K.name, number(whole(errors, "errors", 0, MAX_COUNT))),))


def rectangle(dimensions: Number = 2) -> Theorem:
    """The strip bound and the scenario bound, for the tightest fit in so many dimensions.

    >>> rectangle().sample_size(epsilon=0.1, delta=0.05)
    {'textbook': 176, 'union': 174, 'optimal': 76}
    """
    return _rectangle(2 * whole(dimensions, "dimensions", 1, MAX_DIMENSIONS))
