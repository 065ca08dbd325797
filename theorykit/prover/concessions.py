"""The hypotheses that could settle a claim whose truth turns on what its writer meant."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from theorykit.formula.formula import Formula
from theorykit.kernel.binders.existence import is_limit
from theorykit.kernel.binders.normaliser import normaliser
from theorykit.kernel.binders.scope import is_finite
from theorykit.kernel.effort import Undecided, allowing
from theorykit.kernel.meaning.dependence import fixing
from theorykit.kernel.meaning.randomness import free_names
from theorykit.kernel.sequent import DOMINATED
from theorykit.kernel.verdict import GeneralProblem
from theorykit.prover.declarations import coverings, guessed
from theorykit.terms import (
    ONE,
    OO,
    REALS,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    as_link,
    call,
    is_scalar,
    variables,
    walk,
)

_LIMITS = {"sum": "sum", "integral": "integral", "mean": "expectation"}
_RANGE_WORK = 5000


@dataclass(frozen=True)
class Concession:
    """A hypothesis that was not stated, and a short phrase for it."""

    hypothesis: Expr
    phrase: str


def concessions(problem: GeneralProblem, stated: int) -> list[Concession]:
    """Return what could be granted to a problem, of whose hypotheses the first few were stated."""
    doubtful = guessed(problem.claim, problem.given[:stated]).doubtful
    own = free_names(problem.claim, True)
    return [
        *(not_random(name) for name in sorted(doubtful) if name in own),
        *_dependences(problem),
        *_exchanges(problem),
        *_coverings(problem),
    ]


def inhabited_ranges(problem: GeneralProblem) -> list[Concession]:
    """Return that the claim's sums and products have a term, where nothing says so."""
    totals = (t for t in walk(problem.claim) if isinstance(t, Binder) and t.op in ("sum", "prod"))
    ranges = (t.domain for t in totals if isinstance(t.domain, Call) and t.domain.op == "range")
    found = []
    with allowing(_RANGE_WORK), suppress(Undecided):
        scope = normaliser(
            [x for x in problem.given if (link := as_link(x)) and is_scalar(link)], ()
        )
        for lo, hi in dict.fromkeys(x.args for x in ranges if is_finite(x)):
            bound = call(">=", hi, lo)
            is_free = variables(bound) <= variables(problem.claim)
            if is_free and is_scalar(hi - lo) and scope.normal(bound) not in (ZERO, ONE):
                found.append(Concession(bound, str(Formula(bound))))
    return found


def not_random(name: str) -> Concession:
    """Return the concession that a letter is a constant."""
    return Concession(call("constant", Var(name)), f"{Formula(Var(name))} is not random")


def _dependences(problem: GeneralProblem) -> Iterator[Concession]:
    """Yield that a tied letter is fixed, unless the claim asks for its own derivative."""
    slopes = (t for t in walk(problem.claim) if isinstance(t, Binder) and t.op == "diff")
    asked = {t.body.name for t in slopes if isinstance(t.body, Var | Apply)}
    for name, x in sorted(problem.meaning.tied):
        if name not in asked:
            phrase = f"{Formula(Var(name))} does not depend on {Formula(Var(x))}"
            yield Concession(fixing(name, x), phrase)


def _exchanges(problem: GeneralProblem) -> Iterator[Concession]:
    """Yield that limits may be exchanged, if one stands inside another."""
    meaning = problem.meaning
    terms = [term for statement in (meaning.claim, *meaning.given) for term in walk(statement)]
    if any(isinstance(term, Apply) and term.name.startswith("{slope") for term in terms):
        inner = next(iter(_limits(meaning.claim)), None)
        kind = _LIMITS[inner.op] if inner else _kind_in(problem.claim)
        yield Concession(DOMINATED, f"the derivative and the {kind} may be exchanged")
        return
    for outer in (t for statement in (meaning.claim, *meaning.given) for t in _limits(statement)):
        for inner in _limits(outer.body):
            kinds = _LIMITS[outer.op], _LIMITS[inner.op]
            if set(kinds) != {"expectation"}:
                pair = f"two {kinds[0]}s" if kinds[0] == kinds[1] else " and the ".join(kinds)
                yield Concession(DOMINATED, f"the {pair} may be exchanged")
                return


def _limits(term: Expr) -> Iterator[Binder]:
    return (t for t in walk(term) if isinstance(t, Binder) and t.op in _LIMITS and is_limit(t))


def _kind_in(claim: Expr) -> str:
    return next((_LIMITS[total.op] for total in _limits(claim)), "expectation")


def _coverings(problem: GeneralProblem) -> Iterator[Concession]:
    """Yield that a stated range holds all the values of a variable."""
    found = {x: total for said in (problem.claim, *problem.given) for x, total in coverings(said)}
    for membership, total in found.items():
        is_all = total.domain in (REALS, call("interval", -OO, OO))
        if membership not in problem.given and not is_all:
            yield Concession(membership, f"{Formula(Var(total.index))} runs over all its values")
