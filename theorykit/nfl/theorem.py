"""The four statements of the theorem. The two that average over priors keep the prior symbolic."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import mean
from typing import TYPE_CHECKING

from theorykit.errors import LimitError, ProofError
from theorykit.metrics.exact import Number
from theorykit.nfl import world
from theorykit.nfl.expectation import concept_errors, consistent, weighted_mean
from theorykit.nfl.world import ZERO_ONE, Concept, Learner, Loss
from theorykit.terms import ZERO, Expr, Rel, Var, number

if TYPE_CHECKING:
    from theorykit.formula.formula import Formula
    from theorykit.prover.result import Result

MAX_PROVED = 16  # concepts in an identity that goes to the prover


@dataclass(frozen=True)
class SymbolicError:
    """An expected error as a function of the prior p: `sum(errors[c]*p_c) / sum(p_c)`.

    Both sums are over the concepts that fit the labels seen, which is Bayes' rule.
    Get one from `symbolic_error`.
    """

    errors: Mapping[Concept, Fraction]

    def at(self, prior: Mapping[Concept, Number]) -> Fraction:
        """The value at one prior."""
        size = len(next(iter(self.errors)))
        return weighted_mean(self.errors, world.as_mixture(prior, size, "prior"))

    def formula(self) -> Formula:
        """The function written out, with `p_01` for the prior probability of (0, 1)."""
        from theorykit.formula.formula import read

        return read(self._numerator() / self._denominator())

    # Swapping the two labels of an unseen instance permutes the coordinates of p. That leaves the
    # uniform measure on priors as it was, so f(p) and f(swapped p) have the same mean, and so has
    # their average. Averaging over every such swap leaves a function in which p cancels; the mean
    # of a constant is that constant. No prior is ever chosen.
    def mean_over_priors(self) -> Fraction:
        """The mean over all priors, each equally likely."""
        coefficients = dict(self.errors)
        for x in self._unseen():
            coefficients = {c: (e + coefficients[_swap(c, x)]) / 2 for c, e in coefficients.items()}
        value, *others = set(coefficients.values())
        if others:
            raise ProofError("the prior does not cancel; build this object with symbolic_error")
        return value

    def prove_mean(self) -> Result:
        """Have the kernel check that, averaged over swaps of labels, the prior cancels."""
        from theorykit.prover.prove import prove

        if len(self.errors) > MAX_PROVED:
            raise LimitError(
                f"the identity has {len(self.errors)} concepts, and the limit for a proof is "
                f"{MAX_PROVED}; use fewer instances"
            )
        swapped = [self]
        for x in self._unseen():
            swapped += [
                SymbolicError({c: f.errors[_swap(c, x)] for c in f.errors}) for f in swapped
            ]
        total = self._denominator()
        average = _total([f._numerator() / total for f in swapped]) / len(swapped)
        return prove(Rel(average, "=", number(self.mean_over_priors())), [Rel(total, ">", ZERO)])

    def _unseen(self) -> list[int]:
        """The instances whose labels are still open."""
        some = next(iter(self.errors))
        return [x for x in range(len(some)) if all(_swap(c, x) in self.errors for c in self.errors)]

    def _numerator(self) -> Expr:
        terms = [_symbol(c) if e == 1 else e * _symbol(c) for c, e in self.errors.items() if e]
        return _total(terms or [ZERO])

    def _denominator(self) -> Expr:
        return _total([_symbol(concept) for concept in self.errors])


@dataclass(frozen=True)
class Averages:
    """One learner's side of each statement. The theorem says that all learners' are equal."""

    concepts_given_n: Fraction  #: 1. E[E | c, n], averaged over concepts
    concepts_given_data: Fraction  #: 2. E[E | c, D], averaged over the concepts that fit D
    priors_given_n: Fraction  #: 3. E[E | n], averaged over priors
    priors_given_data: Fraction  #: 4. E[E | D], averaged over priors


def symbolic_error(
    learner: Learner,
    sampling: Sequence[Number],
    train: Sequence[int] | None = None,
    labels: Sequence[int] | None = None,
    *,
    n: int | None = None,
    loss: Loss = ZERO_ONE,
    off_training: bool = True,
) -> SymbolicError:
    """What `expected_error` gives, with the prior left unknown.

    >>> error = symbolic_error(lambda sample: (0, 0), ["1/2", "1/2"], train=[0], labels=[1])
    >>> error.errors
    {(1, 0): Fraction(0, 1), (1, 1): Fraction(1, 2)}
    >>> error.mean_over_priors()
    Fraction(1, 4)
    """
    chances = world.as_chances(sampling, "sampling")
    points = None if train is None else world.as_instances(train, len(chances))
    concepts = consistent(world.all_concepts(len(chances)), points, labels)
    errors = concept_errors(
        learner, chances, points, n=n, concepts=concepts, loss=loss, off_training=off_training
    )
    return SymbolicError(errors)


def averages(
    learner: Learner,
    sampling: Sequence[Number],
    train: Sequence[int],
    labels: Sequence[int],
    *,
    n: int | None = None,
    loss: Loss = ZERO_ONE,
    off_training: bool = True,
) -> Averages:
    """The four averages, for the data `train` and `labels`. By default `n` is their length.

    >>> from theorykit.nfl import anti_majority, majority
    >>> data = ["1/2", "1/3", "1/6"], [0, 2], [1, 1]
    >>> averages(majority(3), *data) == averages(anti_majority(3), *data)
    True
    """
    n = len(train) if n is None else n
    given_n = symbolic_error(learner, sampling, n=n, loss=loss, off_training=off_training)
    given_data = symbolic_error(
        learner, sampling, train, labels, loss=loss, off_training=off_training
    )
    return Averages(
        mean(given_n.errors.values()),
        mean(given_data.errors.values()),
        given_n.mean_over_priors(),
        given_data.mean_over_priors(),
    )


def _swap(concept: Concept, x: int) -> Concept:
    return (*concept[:x], 1 - concept[x], *concept[x + 1 :])


def _symbol(concept: Concept) -> Var:
    return Var("p_" + "".join(map(str, concept)))


def _total(terms: Sequence[Expr]) -> Expr:
    """The sum, in groups when it is long, so that the tree stays shallow."""
    if len(terms) <= MAX_PROVED:
        return sum(terms[1:], terms[0])
    return _total(terms[: len(terms) // 2]) + _total(terms[len(terms) // 2 :])
