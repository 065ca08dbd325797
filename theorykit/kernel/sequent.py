"""Goals in the whole language, and what it takes for their terms to be defined.

A sequent is *valid* when its claim is true in every model in which each hypothesis is defined and
true and the claim is defined. In a model every named set has a member, those that are summed over
are finite, and the series, integrals, expectations and suprema at hand exist.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from theorykit.errors import ProofError
from theorykit.kernel import goal
from theorykit.terms import (
    OO,
    OUTCOMES,
    TRUE,
    Apply,
    Binder,
    Call,
    Expr,
    IsInt,
    Var,
    as_link,
    at,
    bind,
    call,
    children,
    conjunction,
    conjuncts,
    fresh,
    is_scalar,
    negation,
    proposition,
    put,
    variables,
    walk,
)

#: The mark of an argument that is an outcome, and the stem of the names of outcomes.
OUTCOME = "ω"
#: The kernel's own variables start with one of these. No goal may have such a name free.
RESERVED = ("#", "?", "%")
#: The hypothesis that series, integrals, expectations and derivatives may be taken in any order.
DOMINATED = call("dominated")
#: What a definition by cases gives where none of them holds.
NO_VALUE = call("/", 1, 0)


@dataclass(frozen=True)
class Sequent:
    """A claim under hypotheses. A `side` goal is a condition of a step rather than its point."""

    given: tuple[Expr, ...]
    claim: Expr
    side: bool = field(default=False, compare=False)

    @cached_property
    def names(self) -> frozenset[str]:
        """The free variables."""
        return variables(self.claim).union(*map(variables, self.given))

    def assuming(self, *statements: Expr) -> Sequent:
        """Return this goal with more hypotheses, and with what follows from their being defined."""
        parts = [part for statement in statements for part in conjuncts(statement)]
        if any(name.startswith(RESERVED) for part in parts for name in variables(part)):
            raise ProofError("a name is reserved")
        implied = (need for part in parts for need in conditions(part))
        return Sequent(tuple(dict.fromkeys((*self.given, *parts, *implied))), self.claim)

    def showing(self, claim: Expr, side: bool = False) -> Sequent:
        """Return the goal of another claim, which is known to be defined."""
        return Sequent(self.assuming(*conditions(claim)).given, claim, side)

    def defining(self, *terms: Expr) -> Iterator[Sequent]:
        """Yield the goals that make some terms defined. Each may lean on those before it."""
        known = self
        for need in dict.fromkeys(need for term in terms for need in conditions(term)):
            if need not in known.given:
                yield Sequent(known.given, need, side=True)
                known = known.assuming(need)

    def needing(self, claim: Expr, side: bool = False) -> Iterator[Sequent]:
        """Yield the goals that make a statement defined and true."""
        yield from self.defining(claim)
        yield self.showing(claim, side)


@lru_cache(8192)
def conditions(term: Expr) -> tuple[Expr, ...]:
    """Return what a term needs in order to be defined, the needs of its parts first."""
    return tuple(dict.fromkeys(_conditions(term)))


def _conditions(term: Expr) -> Iterator[Expr]:
    match term:
        case Binder():
            yield from _of_binder(term)
        case Call("if", (test, first, second)):
            yield from conditions(test)
            yield from (call("implies", test, need) for need in conditions(first))
            if second == NO_VALUE:
                yield test
            else:
                yield from (call("implies", negation(test), need) for need in conditions(second))
        case Call("and" | "implies", (first, second)):
            yield from conditions(first)
            yield from (call("implies", first, need) for need in conditions(second))
        case Call("range" | "interval", ends):
            for end in (end for end, far in zip(ends, (-OO, OO), strict=True) if end != far):
                yield from conditions(end)
                if term.op == "range":
                    yield from _informative(proposition(IsInt(end)))
        case _ if term == OO:
            raise ProofError("oo is not a number")
        case _:
            for part in children(term):
                yield from conditions(part)
            for need in goal.conditions(term):
                if isinstance(need, goal.InDomain):
                    ways = goal.power_domains(*children(term))
                    first, *others = (conjunction(map(proposition, way)) for way in ways)
                    for other in others:
                        first = call("or", first, other)
                    yield first
                else:
                    yield from _informative(proposition(need))


def _informative(need: Expr) -> Iterator[Expr]:
    """Yield a condition, unless it is a true statement about numbers."""
    link = as_link(need)
    if link is None or not is_scalar(link) or goal.informs(link):
        yield need


def _of_binder(binder: Binder) -> Iterator[Expr]:
    def everywhere(need: Expr, where: Expr) -> Expr:
        is_inhabited = binder.domain == OUTCOMES or not isinstance(binder.domain, Call)
        if is_inhabited and where == TRUE and binder.index not in variables(need):
            return need
        return bind("forall", binder.index, binder.domain, need, where)

    yield from conditions(binder.domain)
    yield from (everywhere(need, TRUE) for need in conditions(binder.where))
    yield from (everywhere(need, binder.where) for need in conditions(binder.body))
    if binder.op in ("sup", "mean", "argmin") and binder.where != TRUE:
        if not _conditions_on(binder):
            yield bind("exists", binder.index, binder.domain, binder.where)
    elif binder.op in ("sup", "mean", "argmin"):
        match binder.domain:
            case Call("range" | "interval" as kind, (lo, hi)) if lo != -OO and hi != OO:
                yield from _informative(call("<=" if kind == "range" else "!=", lo, hi))


def _conditions_on(mean: Binder) -> bool:
    """Return whether a mean is given that some variables have their values at another outcome."""
    if (mean.op, mean.domain) != ("mean", OUTCOMES):
        return False
    for other in variables(mean.where) - {mean.index}:
        same = list(conjuncts(at(mean, Var(other))[1]))
        if all(isinstance(x, Call) and x.op == "=" and x.args[0] == x.args[1] for x in same):
            return True
    return False


@lru_cache(4096)
def member(value: Expr, binder: Binder) -> Expr:
    """Return the statement that a binder's index takes a value."""
    return conjunction((*belongs(value, binder.domain), at(binder, value)[1]))


def belongs(value: Expr, domain: Expr) -> tuple[Expr, ...]:
    """Return statements that together say that a value is in a set, as comparisons if they can."""
    match domain:
        case Call("reals" | "outcomes"):  # every real number is the code of some outcome
            return ()
        case Call("range", (lo, hi)):
            lower = () if lo == -OO else (call(">=", value, lo),)
            upper = () if hi == OO else (call("<=", value, hi),)
            return proposition(IsInt(value)), *lower, *upper
        case Call("interval", (lo, hi)):
            if lo == -OO or hi == OO:
                sides = ((">", lo), ("<", hi))
                return tuple(call(sign, value, end) for sign, end in sides if end not in (OO, -OO))
            return call(">", value, call("min", lo, hi)), call("<", value, call("max", lo, hi))
    return (call("in", value, domain),)


@dataclass(frozen=True)
class Clause:
    """`statement` holds for all `unknowns` that meet the `conditions`. It is part of `source`."""

    source: Expr
    unknowns: tuple[Var, ...]
    conditions: tuple[Expr, ...]
    statement: Expr
    #: For each unknown, values to try when nothing else suggests one.
    defaults: tuple[tuple[Expr, ...], ...] = ()

    def at(self, values: Iterable[Expr]) -> tuple[tuple[Expr, ...], Expr]:
        """Return the conditions and the statement at some values of the unknowns."""
        return _instance(self, tuple(values))

    def __hash__(self) -> int:
        return hash(self.statement)


@lru_cache(8192)
def _instance(clause: Clause, values: tuple[Expr, ...]) -> tuple[tuple[Expr, ...], Expr]:
    changes = {x.name: value for x, value in zip(clause.unknowns, values, strict=True)}
    return tuple(put(x, changes) for x in clause.conditions), put(clause.statement, changes)


@lru_cache(4096)
def clauses(hypothesis: Expr) -> tuple[Clause, ...]:
    """Return a hypothesis taken apart at each `and`, `implies` and `forall`."""

    def parts(term: Expr, so_far: Clause) -> Iterator[Clause]:
        _, unknowns, needs, _, defaults = vars(so_far).values()
        match term:
            case Call("and", args):
                for arg in args:
                    yield from parts(arg, so_far)
            case Call("implies", (first, second)):
                more = (*needs, *conjuncts(first))
                yield from parts(second, Clause(hypothesis, unknowns, more, TRUE, defaults))
            case Call("in", (value, Call("range" | "interval" | "reals") as domain)):
                yield from parts(conjunction(belongs(value, domain)), so_far)
            case Binder(op="forall"):
                x = Var(fresh(f"?{len(unknowns)}", variables(hypothesis)))
                more = (*needs, *conjuncts(member(x, term)))
                first_ones = children(term.domain)[:1] if isinstance(term.domain, Call) else ()
                usual = (*defaults, (Var(term.index), *(v for v in first_ones if v != -OO)))
                inner = Clause(hypothesis, (*unknowns, x), more, TRUE, usual)
                yield from parts(at(term, x)[0], inner)
            case _ if term != TRUE:
                yield Clause(hypothesis, unknowns, needs, term, defaults)

    return tuple(parts(hypothesis, Clause(hypothesis, (), (), TRUE)))


@lru_cache(8192)
def symbols(term: Expr) -> frozenset[str]:
    """Return the names of the free variables and of the unknown functions."""
    return variables(term) | {t.name for t in walk(term) if isinstance(t, Apply)}
