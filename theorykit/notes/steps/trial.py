"""Tries a comparison on made-up numbers, in floating point.

A trial proves nothing and refutes nothing. It is a hundred times quicker than the prover, so it
picks the edits that are worth a proof. Unknown functions are smooth and lie between 0 and 1, a set
has three members, and an integral is a fixed quadrature, for which linearity is exact.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias
from zlib import crc32

from theorykit.notes.context.entries import calls, core, expectations, names_in, symbols
from theorykit.terms import (
    INTEGERS,
    OO,
    Apply,
    Binder,
    Call,
    Const,
    Expr,
    Num,
    Var,
    call,
    children,
    is_scalar,
    number,
    variables,
)

_Point: TypeAlias = Mapping[str, float]

_TOLERANCE, _ZERO = 1e-7, 1e-11
_ALLOWED = {sign: set(sign) | {"="} for sign in ("=", "<", "<=", ">", ">=")}
_WORK = 30_000  # terms that one evaluation may visit
_LAST_TERM = 24  # of a series
_OUTCOME = "%outcome"
_CHANCES = tuple(a * b for a in (0.2, 0.3, 0.5) for b in (0.35, 0.65))
_NODES = ((0.0469, 0.1185), (0.2308, 0.2393), (0.5, 0.2844), (0.7692, 0.2393), (0.9531, 0.1185))
_FAULTS = (ArithmeticError, LookupError, ValueError, RecursionError)
_FUNCTIONS: Mapping[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
    "neg": operator.neg,
    "min": min,
    "max": max,
    "abs": abs,
    "ln": math.log,
    "factorial": lambda x: math.gamma(x + 1),
    "binomial": lambda n, k: math.prod((n - j) / (j + 1) for j in range(round(k))) * (k > -0.5),
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": math.isclose,
    "!=": lambda a, b: not math.isclose(a, b),
    "true": lambda: True,
    "not": operator.not_,
    "and": min,
    "or": max,
    "indicator": float,
    "norm": abs,
    "inner": operator.mul,
    **{name: getattr(math, name) for name in ("exp", "sqrt", "floor", "ceil")},
    **{name: getattr(math, name) for name in ("cosh", "sinh", "tanh")},
}
_TOTALS: Mapping[str, Callable[[list[float]], float]] = {
    "sum": math.fsum,
    "prod": math.prod,
    **dict.fromkeys(["sup", "exists"], max),
    **dict.fromkeys(["inf", "forall"], min),
}


class Trial:
    """A few sets of numbers on which a comparison's sides have values, and its bounds hold."""

    def __init__(self, claim: Expr, given: Sequence[Expr]) -> None:
        bounds = [x for x in given if isinstance(x, Call) and x.op in ("<", "<=", ">", ">=")]
        bounds = [x for x in bounds if all(map(is_scalar, x.args))]
        self.worlds: list[_World] = []
        for seed in range(16):
            world = _World(seed, claim, given)
            if all(world.gives(x) for x in bounds if symbols(x).isdisjoint(world.random)):
                self.worlds += [world] * all(
                    world.gives(side) is not None for side in children(claim)
                )
            if len(self.worlds) == 3 or world.is_spent:
                break

    def holds(self, claim: Expr) -> bool | None:
        """Return whether a comparison holds on every set of numbers, or None if that is unclear."""
        orders = self.orders(claim)
        sign = claim.op if isinstance(claim, Call) else ""
        if not orders or sign not in _ALLOWED:
            return None
        if not orders <= _ALLOWED[sign]:
            return False
        is_all_zero = all(abs(w.gives(children(claim)[0]) or 0) < _ZERO for w in self.worlds)
        return None if is_all_zero and all(map(symbols, children(claim))) else True

    def orders(self, claim: Expr) -> set[str]:
        """Return which of `<`, `=` and `>` hold between the sides; none if one has no value."""
        found = set()
        for world in self.worlds:
            left, right = (world.gives(side) for side in (children(claim)[0], children(claim)[-1]))
            if left is None or right is None:
                return set()
            is_equal = math.isclose(left, right, rel_tol=_TOLERANCE, abs_tol=_ZERO)
            found.add("=" if is_equal else "<" if left < right else ">")
        return found


@lru_cache(maxsize=65536)
def _noise(seed: int, name: str, position: int = 0) -> float:
    return math.sin(crc32(f"{seed} {name} {position}".encode())) * 1e4 % 1


def _definition(statement: Expr) -> tuple[object, tuple[Expr, Expr]] | None:
    """Return what an equation gives a value: a function, a name, or a function at one point."""
    equation = core(statement)
    if not isinstance(equation, Call) or equation.op != "=":
        return None
    bound, (left, right) = variables(equation) - variables(statement), equation.args
    for head, value in ((left, right), (right, left)):
        is_general = bound and bound <= variables(head)
        if isinstance(head, Apply) and is_general and all(isinstance(x, Var) for x in head.args):
            return head.symbol, (head, value)
        if not bound and (isinstance(head, Var) or (head is left and symbols(head))):
            return head, (head, value)
    return None


class _World:
    def __init__(self, seed: int, claim: Expr, given: Sequence[Expr]) -> None:
        statements, self.seed, self.work = [claim, *given], seed, 0
        inside = names_in(expectations(claim))
        declared = {
            op: names_in(x for x in given if getattr(x, "op", "") == op)
            for op in ("random", "constant", "independent")
        }
        self.random = (
            declared["random"] | {x for x in inside if x[0].isupper()} or inside
        ) - declared["constant"]
        self.independent = sorted(declared["independent"])[:2]
        self.whole = names_in(
            x for s in statements for x in calls(s, "range", "factorial", "binomial")
        )
        self.whole |= names_in(x for x in given if INTEGERS in children(x))
        self.definitions = dict(reversed([*filter(None, map(_definition, given))]))
        self.sequences = symbols(claim) - variables(claim)
        self.open: set[object] = set()
        self.known: dict[Expr, float | None] = {}

    @property
    def is_spent(self) -> bool:
        return self.work > _WORK

    def gives(self, term: Expr) -> float | None:
        if term not in self.known:
            self.work = 0
            try:
                self.known[term] = value if math.isfinite(value := self.value(term, {})) else None
            except _FAULTS:
                self.known[term] = None
        return self.known[term]

    def value(self, term: Expr, at: _Point) -> float:
        self.work += 1
        if self.work > _WORK:
            raise OverflowError
        if term in self.definitions and term not in self.open and not isinstance(term, Var | Apply):
            return self.defined(term, at)
        match term:
            case Call(op, args) if op in _FUNCTIONS:
                return _FUNCTIONS[op](*[self.value(x, at) for x in args])
            case Num(value):
                return float(value)
            case Var(name) if name in at:
                return at[name]
            case Var() | Apply():
                return self.named(term, at)
            case Const(name):
                return {"e": math.e, "pi": math.pi}[name]
            case Call("if", (test, first, second)):
                return self.value(first if self.value(test, at) else second, at)
            case Call("event", (name,)):
                return self.value(name, at) > 0.5
            case Binder():
                return self.bound(term, at)
        return self.moment(term, at, _CHANCES)

    def defined(self, key: object, at: _Point) -> float:
        """Return the value that an equation gives, in which that equation is not used again."""
        self.open.add(key)
        try:
            return self.value(self.definitions[key][1], at)
        finally:
            self.open.remove(key)

    def named(self, term: Var | Apply, at: _Point) -> float:
        arguments = [self.value(x, at) for x in children(term)]
        for key in (term, term.symbol) if isinstance(term, Apply) else (term,):
            if key in self.definitions and key not in self.open:
                parameters = children(self.definitions[key][0]) if key != term else ()
                names = [x.name for x in parameters if isinstance(x, Var)]
                return self.defined(key, {**at, **dict(zip(names, arguments, strict=False))})
        if isinstance(term, Var) and term.name in self.whole:
            return 1 + int(5 * _noise(self.seed, term.name))
        stem, _, last = term.name.rpartition("_")
        if isinstance(term, Var) and last.isdigit() and stem in self.sequences:
            return self.named(Apply(stem, (number(int(last)),), "["), at)
        if term.name in self.random:
            outcome = int(at.get(_OUTCOME, 0))
            is_apart = len(self.independent) == 2 and term.name in self.independent
            arguments.append(
                divmod(outcome, 2)[self.independent.index(term.name)] if is_apart else outcome % 4
            )
        return self.smooth(term.name + getattr(term, "marks", ""), arguments)

    def smooth(self, name: str, arguments: Sequence[float]) -> float:
        angle = sum((1 + _noise(self.seed, name, k)) * x for k, x in enumerate(arguments, 1))
        return 0.5 + 0.4 * math.sin(7 * _noise(self.seed, name) + angle)

    def bound(self, term: Binder, at: _Point) -> float:
        def body(x: float) -> float:
            return self.value(term.body, {**at, term.index: x})

        if term.op == "diff":
            x, h = self.value(term.domain, at), 1e-3
            return (8 * (body(x + h) - body(x - h)) - body(x + 2 * h) + body(x - 2 * h)) / (12 * h)
        points = [
            p
            for p in self.members(term.domain, at)
            if self.value(term.where, {**at, term.index: p[0]})
        ]
        if term.op in ("integral", "mean"):
            return math.fsum(weight * body(x) for x, weight in points)
        return _TOTALS[term.op]([body(x) for x, _ in points])

    def members(self, domain: Expr, at: _Point) -> Iterator[tuple[float, float]]:
        """Yield the members of a set, each with its weight in an integral or a mean."""
        match domain:
            case Call("range", (low, high)):
                last = _LAST_TERM if high == OO else round(self.value(high, at))
                yield from ((k, 1) for k in range(round(self.value(low, at)), min(last, _WORK) + 1))
            case Call("interval", (low, high)):
                a = -3.0 if low == -OO else self.value(low, at)
                b = 4.0 if high == OO else self.value(high, at)
                yield from ((a + (b - a) * x, (b - a) * weight) for x, weight in _NODES)
            case Call("list", items):
                yield from ((self.value(item, at), 1) for item in items)
            case _:
                name = " ".join(sorted(symbols(domain)))
                yield from ((_noise(self.seed, name, k), w) for k, w in enumerate((0.2, 0.3, 0.5)))

    def moment(self, term: Expr, at: _Point, chances: Sequence[float]) -> float:
        def mean(x: Expr) -> float:
            return math.fsum(
                p * self.value(x, {**at, _OUTCOME: k}) for k, p in enumerate(chances) if p
            )

        match term:
            case Call("Pr", (Call("=", (left, right)),)):  # made-up numbers are never equal
                return self.smooth(f"Pr {sorted(symbols(left))}", [self.value(right, at)])
            case Call("E" | "Pr", (x,)):
                return mean(x)
            case Call("Var" | "Cov", xs):
                return mean(xs[0] * xs[-1]) - mean(xs[0]) * mean(xs[-1])
            case Call("over", (inner, _)):
                return self.value(inner, at)
            case Call("given", (inner, *conditions)):
                tests = [
                    x if isinstance(x, Call) else call("=", x, Var("%seen")) for x in conditions
                ]
                seen = {**at, "%seen": self.value(conditions[0], at)}
                kept = [
                    p * all(self.value(x, {**seen, _OUTCOME: k}) for x in tests)
                    for k, p in enumerate(chances)
                ]
                return self.moment(inner, at, [p / sum(kept) for p in kept])
        raise LookupError
