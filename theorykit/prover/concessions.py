"""The hypotheses that could settle a claim whose truth turns on what its writer meant."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from theorykit.formula.formula import Formula
from theorykit.kernel.binders.existence import is_limit
from theorykit.kernel.binders.normaliser import normaliser
from theorykit.kernel.binders.scope import is_endless
from theorykit.kernel.effort import Undecided, allowing
from theorykit.kernel.meaning.dependence import fixing
from theorykit.kernel.meaning.differentiation import is_kinked
from theorykit.kernel.meaning.names import Definitions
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
    Expr,
    Num,
    Var,
    as_link,
    bind,
    call,
    children,
    is_scalar,
    variables,
    walk,
)

_LIMITS = {"sum": "sum", "integral": "integral", "mean": "expectation"}
_RANGE_WORK = 5000


@dataclass(frozen=True)
class Concession:
    """A hypothesis that was not stated, and a short phrase for it unless it goes without saying."""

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
    """Return that the limits of the claim's totals are in order, where nothing says so."""
    totals = (t for t in walk(problem.claim) if isinstance(t, Binder) and t.op != "forall")
    ends = dict.fromkeys(
        children(t.domain) for t in totals if getattr(t.domain, "op", "") in ("range", "interval")
    )
    bounds = [call(">=", hi, lo) for lo, hi in ends if not (is_endless(lo) or is_endless(hi))]
    free = (x for x in bounds if variables(x) <= variables(problem.claim))
    found = {
        x: x for x in undecided(problem, (x for x in free if all(map(is_scalar, children(x)))))
    }
    for bound in bounds:
        match children(bound):
            case Apply(name, subscripts, marks), Num() as lo if set(marks) == {"["}:
                indices = [f"i{k}" for k in range(len(subscripts))]
                every: Expr = call(">=", Apply(name, tuple(map(Var, indices)), marks), lo)
                for index in indices:
                    every = bind("forall", index, REALS, every)
                found.setdefault(every, bound)
    return [Concession(x, str(Formula(shown))) for x, shown in found.items()]


def undecided(problem: GeneralProblem, statements: Iterable[Expr]) -> list[Expr]:
    """Return the statements about numbers that a problem's bounds neither give nor deny."""
    found, bounds = [], [x for x in problem.given if (link := as_link(x)) and is_scalar(link)]
    with allowing(_RANGE_WORK), suppress(Undecided):
        for statement in dict.fromkeys(statements):
            if normaliser(bounds, ()).normal(statement) not in (ZERO, ONE):
                found.append(statement)
    return found


def has_kink(claim: Expr, given: Sequence[Expr]) -> bool:
    """Return whether a claim holds the derivative of a term such as `abs(x)`, perhaps by a name."""
    if not any(map(_is_slope, walk(claim))):
        return False
    whole = Definitions(given, frozenset()).unfolded(claim)
    slopes = [t for t in walk(whole) if isinstance(t, Binder) and _is_slope(t)]
    equations = [x for x in given if getattr(x, "op", "") == "="]
    parts = ((x.index, part) for x in slopes for part in (x.body, *equations))
    return any(is_kinked(term, x) for x, part in parts for term in walk(part))


def _is_slope(term: Expr) -> bool:
    return getattr(term, "op", "") in ("diff", "grad")


def not_random(name: str) -> Concession:
    """Return the concession that a letter is a constant."""
    return Concession(call("constant", Var(name)), f"{Formula(Var(name))} is not random")


def _dependences(problem: GeneralProblem) -> Iterator[Concession]:
    """Yield that a tied letter is fixed, unless the claim asks for its own derivative."""
    slopes = (t for t in walk(problem.claim) if isinstance(t, Binder) and _is_slope(t))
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
