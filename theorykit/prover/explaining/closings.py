"""Finds out why a goal closes in normal form or as a fact about numbers, and what that uses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress

from theorykit.errors import ProofError
from theorykit.kernel.binders.abstraction import Abstraction
from theorykit.kernel.binders.normaliser import normaliser
from theorykit.kernel.binders.writing import product
from theorykit.kernel.effort import Undecided, allowing
from theorykit.kernel.rules.algebra import Assumption, Contradict
from theorykit.kernel.rules.logic import Abstract, Normalise, Refute, Specialise
from theorykit.kernel.sequent import Sequent, conditions
from theorykit.kernel.verdict import Inference, premises
from theorykit.prover.algebra.expressions import size
from theorykit.prover.explaining.unfolding import Step
from theorykit.terms import (
    OUTCOMES,
    ZERO,
    Binder,
    Call,
    Expr,
    Link,
    Num,
    Rel,
    Var,
    as_link,
    children,
    mapped,
    nameless,
    number,
    replace,
)

_ARITHMETIC = ("=", "+", "-", "neg", "*", "/")
_WORK = 20_000
_MAX_SHOWN = 30  # nodes of a difference that is printed


def hypotheses_used(goal: Sequent, proof: Inference) -> list[Expr]:
    """Return the hypotheses that one step leans on, but for those that make its claim defined."""
    found: Iterable[Expr] = ()
    match law := proof.rule:
        case Specialise(hypothesis) | Refute(hypothesis):
            found = [hypothesis]
        case Normalise():
            found = _fewest(goal, law)
        case Abstract():
            compared = comparisons(goal, law, law.abstraction(goal))
            used = (compared[x] for x in _assumed(goal, proof) if x in compared)
            found = (*used, *(x for x in law.using if _rewrites(x)))
    return [x for x in dict.fromkeys(found) if x not in conditions(goal.claim)]


def _fewest(goal: Sequent, law: Normalise) -> tuple[Expr, ...]:
    for hypothesis in (x for x in law.using if x not in conditions(goal.claim)):
        fewer = Normalise(tuple(x for x in law.using if x != hypothesis), law.alignment)
        with suppress(ProofError):
            premises(goal, fewer)
            law = fewer
    return law.using


def _rewrites(hypothesis: Expr) -> bool:
    return isinstance(hypothesis, Call) and hypothesis.op in ("=", "independent", "iid")


def _assumed(goal: Sequent, proof: Inference) -> Iterator[Link]:
    """Yield the hypotheses about numbers at which the proofs below a step end."""
    assert isinstance(proof.rule, Abstract)
    pending = list(map(Step, proof.rule.premises(goal), proof.because))
    while pending:
        step = pending.pop()
        pending += step.main
        if isinstance(step.rule, Assumption) and isinstance(step.goal.claim, Link):
            yield step.goal.claim
        elif isinstance(step.rule, Contradict):
            yield step.rule.hypothesis


def comparisons(goal: Sequent, law: Abstract, abstraction: Abstraction) -> dict[Link, Expr]:
    """Return the hypothesis that each comparison about numbers stands for."""
    scope = law.scope(goal)
    atoms: dict[Expr, Expr] = {x: atom for atom, x in abstraction.atoms.items()}

    def form(link: Link | None) -> object:
        if not isinstance(link, Rel):
            return link
        return link.sign, *(scope.normal(replace(side, atoms)) for side in (link.lhs, link.rhs))

    stated = {form(as_link(x)): x for x in law.using if as_link(x)}
    found = ((link, stated.get(form(link))) for link in abstraction.given)
    return {link: hypothesis for link, hypothesis in found if hypothesis is not None}


def is_algebra(equation: Expr, using: Iterable[Expr]) -> bool:
    """Return whether an equation follows from others, whatever the functions in them are."""
    names: dict[Expr, Var] = {}

    def masked(term: Expr) -> Expr:
        is_whole_power = getattr(term, "op", "") == "^" and isinstance(children(term)[1], Num)
        if getattr(term, "op", "") in _ARITHMETIC or is_whole_power or isinstance(term, Num):
            return mapped(term, masked)
        return names.setdefault(nameless(term), Var(f"x{len(names)}"))

    claim, *given = map(masked, (equation, *(x for x in using if getattr(x, "op", "") == "=")))
    with suppress(Undecided), allowing(_WORK):
        return normaliser(given, (claim,)).shows(claim)
    return False


def gap_in_factors(goal: Sequent, law: Normalise) -> Expr | None:
    """Return the larger side minus the smaller, if it is short and a product shows its sign."""
    claim = goal.claim
    link = as_link(claim.body if isinstance(claim, Binder) and claim.domain == OUTCOMES else claim)
    if not isinstance(link, Rel) or link.sign in ("=", "!=") or ZERO in children(link):
        return None
    with suppress(Undecided):
        gap = link.rhs - link.lhs if "<" in link.sign else link.lhs - link.rhs
        (unit, _), *factors = law.scope(goal).factored(gap)
        top, bottom = (
            product([x ** number(abs(n)) for x, n in factors if n * side > 0]) for side in (1, -1)
        )
        is_product = len(factors) > 1 or any(n > 1 for _, n in factors)
        if is_product and size(whole := unit * top / bottom) <= _MAX_SHOWN:
            return whole
    return None
