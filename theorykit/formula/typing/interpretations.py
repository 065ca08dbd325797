"""The fair typings of a claim and its hypotheses, in order."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from theorykit.formula.typing.derivatives import Derivatives, has_derivative, idle_in
from theorykit.formula.typing.kinds import Knowledge
from theorykit.formula.typing.probability import Probability, enumerated, is_about_densities
from theorykit.formula.typing.problem import Problem
from theorykit.formula.typing.sequences import Sequences
from theorykit.formula.typing.typed import Typed
from theorykit.terms import Expr, number

_Rewrite = Callable[[Expr], Expr]


def likeliest(known: Knowledge, claim: Expr, given: Sequence[Expr]) -> Typed:
    """Return the first typing that fits, with the others as its alternatives, or else a misfit."""
    typings = _typings(known, claim, given)
    first = next(typings)
    return _followed(next((x for x in chain([first], typings) if not x.misfit), first), typings)


def _followed(first: Typed, others: Iterator[Typed], seen: Sequence[object] = ()) -> Typed:
    """Return a typing whose alternative is the next of some others that fits and is new."""
    seen = (*seen, (first.claim, first.declarations))

    def following() -> Typed | None:
        new = (x for x in others if not x.misfit and (x.claim, x.declarations) not in seen)
        return _followed(found, others, seen) if (found := next(new, None)) else None

    return replace(first, _other=following)


def _typings(known: Knowledge, claim: Expr, given: Sequence[Expr]) -> Iterator[Typed]:
    if not any(is_about_densities(known, statement) for statement in (claim, *given)):
        yield from _problem(known, claim, given).typings()
        yield from _held_fixed(known, claim, given)
        if has_derivative(claim) and (idle := idle_in(claim)):
            for typing in _problem(known, claim, given, idle=idle).typings():
                yield typing.guessing(
                    "a term that does not show the variable does not depend on it"
                )
        return
    probability = Probability(known, claim, given)
    yield from _with_densities(probability, claim, given)
    over_all = partial(enumerated, probability.joints)
    if over_all(claim) != claim:
        other = Probability(known, over_all(claim), tuple(map(over_all, given)))
        for typing in _with_densities(other, claim, given, over_all):
            yield typing.guessing("the sum leaves out no value of its variable")
    if probability.lacks_a_unit:
        in_bits = Probability(replace(known, log_base=number(2)), claim, given)
        for typing in _with_densities(in_bits, claim, given):
            yield typing.guessing("information is in bits")


def _held_fixed(known: Knowledge, claim: Expr, given: Sequence[Expr]) -> Iterator[Typed]:
    """Yield the typings in which a derivative does not look into definitions."""
    if has_derivative(claim) and len({Derivatives(known, x).shown(claim) for x in (given, ())}) > 1:
        for typing in _problem(known, claim, given, unfolds=False).typings():
            yield typing.guessing("the derivative holds the other names fixed")


def _with_densities(
    probability: Probability, claim: Expr, given: Sequence[Expr], *first: _Rewrite
) -> Iterator[Typed]:
    problem = _problem(probability.known, claim, given, *first, probability.rewritten)
    guesses = (*probability.means.guesses, *probability.entropies.guesses())
    return (typing.guessing(*guesses) for typing in problem.typings())


def _problem(
    known: Knowledge,
    claim: Expr,
    given: Sequence[Expr],
    *rewrites: _Rewrite,
    unfolds: bool = True,
    idle: Sequence[Expr] = (),
) -> Problem:
    """Return what is left to type after some rewrites, and those that every claim needs."""

    def rewritten(statement: Expr) -> Expr:
        for rewrite in rewrites:
            statement = rewrite(statement)
        return statement

    claim, given = rewritten(claim), tuple(map(rewritten, given))
    sequences = Sequences([claim, *given])
    given = tuple(map(sequences.indexed, given))
    shown = Derivatives(known, given if unfolds else (), idle).shown
    return Problem(
        known,
        shown(sequences.indexed(claim)),
        tuple(map(shown, given)),
        lambda variant: shown(sequences.indexed(rewritten(variant))),
    )
