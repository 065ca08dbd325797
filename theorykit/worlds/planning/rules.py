"""Rewrites a hypothesis as rules that give a symbol its value, so that it is met as it is built."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal, TypeAlias

from theorykit.terms import (
    INTEGERS,
    ONE,
    OO,
    REALS,
    TRUE,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    bind,
    call,
    children,
    conjunction,
    negation,
    put,
    variables,
    walk,
)
from theorykit.worlds.planning.symbols import (
    AVERAGES,
    SPECIAL,
    Symbol,
    is_name,
    offset,
    operators,
    symbol_of,
    symbols,
)

#: `mean`, `variance` and `square` fix E[X], Var[X] and E[X @ X.T]. `bound` is a lower one where
#: the rule's `direction` is positive, and an upper one where it is negative.
Kind: TypeAlias = Literal["=", "bound", "in", "integer", "mean", "variance", "square"]
MOMENTS = ("mean", "variance", "square")
_UP, _DOWN = ONE, -ONE


def parameter(place: int) -> str:
    """Return the name by which a rule refers to an argument of its symbol."""
    return f"#{place}"


@dataclass(frozen=True)
class Rule:
    """What a hypothesis says of one symbol, at the arguments that meet `guard`."""

    symbol: Symbol
    kind: Kind
    body: Expr
    guard: Expr = TRUE
    direction: Expr = _UP
    is_strict: bool = False
    #: Whether the symbol stood alone on its side.
    is_direct: bool = True
    #: The symbols that it needs, but for earlier terms of sequences.
    needs: frozenset[Symbol] = frozenset()
    #: Whether it needs an earlier term of some sequence.
    looks_back: bool = False
    #: Whether a parameter stands in an expectation as a number, to judge by its small letter.
    is_pointwise: bool = False


@dataclass(frozen=True)
class Clause:
    """A statement with no connective in front, for all values of some indices that meet `guard`."""

    statement: Expr
    indices: tuple[tuple[str, Expr], ...] = ()
    guard: Expr = TRUE

    @cached_property
    def whole(self) -> Expr:
        """The clause as one proposition."""
        if not self.indices:
            is_plain = self.guard == TRUE
            return self.statement if is_plain else call("implies", self.guard, self.statement)
        whole, where = self.statement, self.guard
        for index, domain in reversed(self.indices):
            whole, where = bind("forall", index, domain, whole, where), TRUE
        return whole


@lru_cache(1 << 12)
def clauses(hypothesis: Expr) -> tuple[Clause, ...]:
    """Return clauses that together say what a hypothesis says."""
    return tuple(_clauses(Clause(hypothesis)))


def _clauses(clause: Clause) -> Iterator[Clause]:
    def further(statement: Expr, condition: Expr = TRUE) -> Iterator[Clause]:
        guard = conjunction((clause.guard, condition))
        return _clauses(Clause(statement, clause.indices, guard))

    match clause.statement:
        case Call("true"):
            return
        case Call("and", both):
            for part in both:
                yield from further(part)
        case Call("implies", (condition, then)):
            yield from further(then, condition)
        case Call("not", (Call("and", (first, second)),)):
            yield from further(negation(second), first)
        case Call("not", (Call("event", (name,)),)):
            yield from further(call("<=", name, 0))
        case Call("event", (name,)):
            yield from further(call(">", name, 0))
        case Call("in", (value, Call("range" | "interval" as op, (lo, hi)))):
            sign = "<=" if op == "range" else "<"
            if op == "range":
                yield from further(call("in", value, INTEGERS))
            yield from further(call(sign, lo, value) if lo != -OO else TRUE)
            yield from further(call(sign, value, hi) if hi != OO else TRUE)
        case Call("<" | "<=" as op, (Call("abs", (value,)), limit)) if not is_name(value):
            yield from further(call(op, value, limit))
            yield from further(call(op, -limit, value))
        case Call("smooth" | "lipschitz" | "strongly_convex", (_, constant)):
            yield from further(call(">=", constant, 0))
            yield clause
        case Binder(op="forall") as every:
            indices = (*clause.indices, (every.index, every.domain))
            yield from _clauses(
                Clause(every.body, indices, conjunction((clause.guard, every.where)))
            )
        case _:
            yield clause


@lru_cache(1 << 12)
def choices(clause: Clause) -> tuple[tuple[Rule, ...], ...]:
    """Return the ways in which rules could meet a clause, the most natural first."""
    found = []
    for head, drafts in _drafts(clause.statement):
        rules = [_general(clause, head, draft) for draft in drafts]
        if None not in rules:
            found.append(tuple(rule for rule in rules if rule))
    return tuple(sorted(found, key=lambda rules: not rules[0].is_direct))


def _drafts(statement: Expr) -> Iterator[tuple[Var | Apply, list[Rule]]]:
    """Yield each term that a statement could be solved for, with rules in the statement's names."""
    match statement:
        case Call("in", (Var() | Apply() as head, domain)):
            if domain == INTEGERS:
                yield head, [Rule(symbol_of(head), "integer", TRUE)]
            elif not (isinstance(domain, Call) and domain.op in ("reals", "space")):
                yield head, [Rule(symbol_of(head), "in", domain)]
        case Call("=", (lhs, rhs)):
            for side, other in ((lhs, rhs), (rhs, lhs)):
                if moment := _moment(side):
                    yield moment[1], [Rule(symbol_of(moment[1]), moment[0], other)]
                for head, value, _ in _solutions(side, other, _UP, other != ZERO):
                    if head is side or symbol_of(head) not in SPECIAL:
                        yield head, [Rule(symbol_of(head), "=", value, is_direct=head is side)]
        case Call("<" | "<=" | ">" | ">=" as op, (lhs, rhs)):
            ways = (_DOWN, _UP) if op[0] == "<" else (_UP, _DOWN)
            for side, other, way in zip((lhs, rhs), (rhs, lhs), ways, strict=True):
                for head, value, direction in _solutions(side, other, way, True):
                    rule = Rule(symbol_of(head), "bound", value, TRUE, direction, len(op) == 1)
                    yield head, [replace(rule, is_direct=head is side)]
                match side:
                    case Call("abs", (Var() | Apply() as head,)) if way == _DOWN:
                        rule = Rule(symbol_of(head), "bound", -other, is_direct=False)
                        yield head, [rule, replace(rule, body=other, direction=_DOWN)]


def _moment(term: Expr) -> tuple[Kind, Var | Apply] | None:
    match term:
        case Call("E", (Var() | Apply() as head,)):
            return "mean", head
        case Call("Var" | "Cov", (Var() | Apply() as head, *rest)) if rest in ([], [head]):
            return "variance", head
        case Call("E", (Call(_, (Var() | Apply() as head, _)) as square,)):
            if square in (head**2, call("@", head, call("transpose", head))):
                return "square", head
    return None


def _solutions(
    side: Expr, other: Expr, way: Expr, may_divide: bool
) -> Iterator[tuple[Var | Apply, Expr, Expr]]:
    """Yield each name in `side`, its value where `side = other`, and the direction of a bound.

    `a*b = 0` is not solved, since either factor may be the one that is 0.
    """
    flipped = _DOWN if way == _UP else _UP if way == _DOWN else -way
    steps: list[tuple[Expr, Expr, Expr]] = []
    match side:
        case Var() | Apply():
            yield side, other, way
        case Call("+", (a, b)):
            steps = [(b, _minus(other, a), way), (a, _minus(other, b), way)]
        case Call("-", (a, b)):
            steps = [(a, b if other == ZERO else other + b, way), (b, _minus(a, other), flipped)]
        case Call("neg", (a,)):
            steps = [(a, -other, flipped)]
        case Call("*", (a, b)) if may_divide:
            steps = [(b, other / a, way * a), (a, other / b, way * b)]
        case Call("/", (a, b)):
            steps = [(a, other * b, way * b)]
        case Call("ln", (a,)):
            steps = [(a, call("exp", other), way)] if way == _UP else []
    for part, value, direction in steps:
        yield from _solutions(part, value, direction, may_divide or value != ZERO)


def _minus(a: Expr, b: Expr) -> Expr:
    return -b if a == ZERO else a if b == ZERO else a - b


def _general(clause: Clause, head: Var | Apply, draft: Rule) -> Rule | None:
    """Return a rule in terms of its symbol's arguments, or None if the indices do not allow it."""
    domains = dict(clause.indices)
    if isinstance(head, Var) and head.name in domains:
        return None
    args = head.args if isinstance(head, Apply) else ()
    values: dict[str, Expr] = {}
    guards: list[Expr] = []
    for place, arg in enumerate(args):
        own, (base, shift) = Var(parameter(place)), offset(arg)
        if isinstance(base, Var) and base.name in domains.keys() - values.keys():
            values[base.name] = own - shift if shift else own
        elif variables(arg) & domains.keys() <= values.keys():
            guards.append(call("=", own, arg))
        else:
            return None
    body, guard = draft.body, clause.guard
    for index, domain in reversed(clause.indices):
        if index in values:
            guards += [] if is_everything(domain) else [call("in", Var(index), domain)]
        elif draft.kind == "=" and draft.is_direct and guard == TRUE and _is_range(domain):
            body = put(body, {index: children(domain)[0]})
        elif draft.kind == "bound" and draft.direction in (_UP, _DOWN) and _is_finite(domain):
            op = "sup" if draft.direction == _UP else "inf"
            body, guard = bind(op, index, domain, body, guard), TRUE
        elif index in variables(body) | variables(guard):
            return None
    needs, depth = _needs(head, conjunction((call("=", body, draft.direction), guard, *guards)))
    if depth and draft.symbol not in needs:
        place = symbol_of(head)[1].index("[")
        guards.append(call(">=", Var(parameter(place)), depth))
    return replace(
        draft,
        body=put(body, values),
        guard=put(conjunction((*guards, guard)), values),
        direction=put(draft.direction, values),
        needs=needs - {(name, "") for name in (*domains, *map(parameter, range(len(args))))},
        looks_back=depth > 0,
        is_pointwise=bool(operators(body) & AVERAGES) and all(x[0].islower() for x in values),
    )


def _needs(head: Var | Apply, term: Expr) -> tuple[frozenset[Symbol], int]:
    """Return a term's symbols but for earlier terms of sequences, and how far back those are."""
    if not isinstance(head, Apply) or "[" not in head.marks:
        return symbols(term), 0
    own = dict(offset(x) for x, mark in zip(head.args, head.marks, strict=True) if mark == "[")
    present: set[Symbol] = set()
    depth = 0
    for part in walk(term):
        if isinstance(part, Apply):
            shifts = map(offset, part.args[: part.marks.count("[")])
            back = max((own[base] - shift for base, shift in shifts if base in own), default=0)
            depth = max(depth, back)
            present |= set() if back > 0 else {part.symbol}
    return frozenset(x for x in symbols(term) if not x[1] or x in present), depth


def _is_range(domain: Expr) -> bool:
    return isinstance(domain, Call) and domain.op == "range"


def _is_finite(domain: Expr) -> bool:
    if isinstance(domain, Call):
        return domain.op in ("range", "list") and OO not in domain.args
    return True


def is_everything(domain: Expr) -> bool:
    """Return whether a domain holds every value at which a symbol is used."""
    if isinstance(domain, Var):
        return domain.name.endswith("_range")
    return domain in (REALS, INTEGERS) or (isinstance(domain, Call) and domain.op == "space")
