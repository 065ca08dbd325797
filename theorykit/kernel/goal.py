"""Goals, and the conditions under which an expression is defined.

A goal is *valid* when its claim is true at every point where each hypothesis is defined and
true and the claim is defined. That the claim is defined is a separate matter: whoever brings in
a new term must also prove the goals that `Goal.defining` lists for it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

from theorykit.errors import ProofError
from theorykit.kernel.effort import MAX_STEP_WORK, allowing, replaced, spend
from theorykit.kernel.values import Undecided, Undefined, holds
from theorykit.terms import (
    MIRRORED,
    NEGATED,
    OO,
    OPERATORS,
    ZERO,
    Call,
    Expr,
    IsInt,
    Link,
    Rel,
    Sign,
    Sum,
    Var,
    children,
    fresh,
    rational,
    variables,
)


@dataclass(frozen=True, slots=True)
class InDomain:
    """A power, or a series, has a value, given that its operands, or its terms, have."""

    term: Expr


Claim: TypeAlias = Link | InDomain


@dataclass(frozen=True)
class Goal:
    """A claim under hypotheses. A `side` goal is a condition of a step rather than its point."""

    given: tuple[Link, ...]
    claim: Claim
    side: bool = field(default=False, compare=False)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[type[Goal], tuple[tuple[Link, ...], Claim, bool]]:
        return Goal, (self.given, self.claim, self.side)  # a hash differs between processes

    @cached_property
    def _hash(self) -> int:
        return hash((self.given, self.claim))

    @property
    def relation(self) -> Rel:
        """The claim, for a rule that applies to comparisons alone."""
        if not isinstance(self.claim, Rel):
            raise ProofError("the step applies only to a comparison")
        return self.claim

    @cached_property
    def names(self) -> frozenset[str]:
        """The free variables."""
        claim = self.claim.term if isinstance(self.claim, InDomain) else self.claim
        return variables(claim).union(*map(variables, self.given))

    def assuming(self, *links: Link) -> Goal:
        """This goal with more hypotheses."""
        return Goal(tuple(dict.fromkeys((*self.given, *links))), self.claim)

    def defining(self, *nodes: Expr | Link) -> Iterator[Goal]:
        """Goals that make the nodes defined wherever the hypotheses hold and the claim is."""
        seen: set[Expr] = set()
        for known in (*self.given, self.claim):
            _collect(_operands(known), seen)
        spend(len(seen))
        for node in nodes:
            yield from _defining(self.given, node, seen)

    def needing(self, *links: Link, side: bool = True) -> Iterator[Goal]:
        """Goals that make each link defined and true here."""
        yield from self.defining(*links)
        for link in links:
            yield Goal(self.given, link, side)


def context(given: Iterable[Link]) -> Goal:
    """Hypotheses with a claim that takes nothing for granted, to call `needing` on."""
    return Goal((), Rel(ZERO, "=", ZERO)).assuming(*given)


def gap(relation: Rel) -> tuple[Expr, Sign]:
    """The comparison as `f sign 0`, with a sign that is neither `<` nor `<=`."""
    lhs, sign, rhs = relation.lhs, relation.sign, relation.rhs
    if sign in ("<", "<="):
        lhs, sign, rhs = rhs, MIRRORED[sign], lhs
    return lhs if rhs == ZERO else -rhs if lhs == ZERO else lhs - rhs, sign


def mirrored(relation: Rel) -> Rel:
    """The same comparison read from the right."""
    return Rel(relation.rhs, MIRRORED[relation.sign], relation.lhs)


def negated(relation: Rel) -> Rel:
    """The comparison that holds where this one is defined and false."""
    return Rel(relation.lhs, NEGATED[relation.sign], relation.rhs)


def conditions(term: Expr) -> tuple[Claim, ...]:
    """Exactly what a term needs in order to be defined, once its operands are."""
    match term:
        case Call("/", (_, divisor)) if not rational(divisor):
            return (Rel(divisor, "!=", ZERO),)
        case Call(op, (u,)) if sign := OPERATORS[op].domain:
            return (Rel(u, sign, ZERO),)
        case Call("^", (base, exponent)):
            power = rational(exponent)
            if power is None:
                return (InDomain(term),)
            if power.denominator > 1:
                return (Rel(base, ">" if power < 0 else ">=", ZERO),)
            return (Rel(base, "!=", ZERO),) if power < 0 else ()
        case Call("factorial" | "binomial", args):
            return *map(IsInt, args), Rel(args[0], ">=", ZERO)
        case Sum():
            return tuple(IsInt(end) for end in _operands(term))
    return ()


def power_domains(base: Expr, exponent: Expr) -> tuple[tuple[Link, ...], ...]:
    """The four ways for a power to be defined."""
    return (
        (Rel(base, ">", ZERO),),
        (IsInt(exponent), Rel(exponent, ">=", ZERO)),
        (Rel(base, ">=", ZERO), Rel(exponent, ">=", ZERO)),
        (IsInt(exponent), Rel(base, "!=", ZERO)),
    )


def implied(links: Iterable[Link]) -> tuple[Link, ...]:
    """What is known of a point merely because the links are defined there."""
    terms: dict[Expr, None] = {}
    pending = [term for link in links for term in children(link)]
    while pending:
        term = pending.pop()
        terms[term] = None
        pending += _operands(term)
    found = (need for term in reversed(terms) for need in conditions(term))
    return tuple(dict.fromkeys(c for c in found if not isinstance(c, InDomain) and informs(c)))


def informs(link: Link) -> bool:
    """Whether a link is more than a true statement about numbers."""
    try:
        with allowing(MAX_STEP_WORK):
            return bool(variables(link)) or not holds(link, {})
    except (Undefined, Undecided):
        return False


def in_range(total: Sum, taken: frozenset[str]) -> tuple[Var, tuple[Link, ...]]:
    """A new variable, and the hypotheses that make it an index of the sum."""
    k = Var(fresh(total.index, taken | variables(total)))
    below = () if total.hi == OO else (Rel(k, "<=", total.hi),)
    return k, (IsInt(k), Rel(k, ">=", total.lo), *below)


def term_at(total: Sum, index: Expr) -> Expr:
    """The term of a sum at an index."""
    return replaced(total.body, {Var(total.index): index})


def _operands(node: Expr | Claim) -> tuple[Expr, ...]:
    """The subterms that are defined whenever the node is. An empty sum's body need not be."""
    if isinstance(node, InDomain):
        return _operands(node.term)
    if isinstance(node, Sum):
        return (node.lo,) if node.hi == OO else (node.lo, node.hi)
    return children(node)


def _collect(terms: Iterable[Expr], seen: set[Expr]) -> None:
    for term in terms:
        if term not in seen:
            seen.add(term)
            _collect(_operands(term), seen)


def _defining(given: tuple[Link, ...], node: Expr | Link, seen: set[Expr]) -> Iterator[Goal]:
    if node == OO:
        raise ProofError("oo is not a number")
    if node in seen:
        return
    for operand in _operands(node):
        yield from _defining(given, operand, seen)
    if isinstance(node, Expr):
        seen.add(node)
        for need in conditions(node):
            yield Goal(given, need, side=True)
    if isinstance(node, Sum):
        k, bounds = in_range(node, context(given).names)
        spend(len(seen))
        unbound = {term for term in seen if k.name not in variables(term)}
        yield from _defining((*given, *bounds), term_at(node, k), unbound)
        if node.hi == OO:
            yield Goal(given, InDomain(node), side=True)
