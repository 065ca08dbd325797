"""The slips that people make in a formula, each as a change to its term that would undo it.

These are tried on numbers, hundreds at a time. Only when one mends a link is the same change
sought in the author's text, which is far slower to read.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias, TypeGuard

from theorykit.notes.reading.entries import operands
from theorykit.terms import (
    MIRRORED,
    ONE,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Num,
    Var,
    bind,
    call,
    children,
    is_statement,
    nameless,
    number,
    put,
    replace,
    variables,
    walk,
)
from theorykit.terms.shapes import NUMBER, ShapeError, Shapes

SlipKind: TypeAlias = Literal[
    "sign", "constant", "exponent", "transpose", "inverse", "index", "limit",
    "direction", "order", "function", "factor", "term", "letter",
]  # fmt: skip
#: The kinds that leave every name where it is. Few right links are mended by one by chance.
SLIGHT = frozenset(["sign", "constant", "exponent", "transpose", "inverse", "index", "limit"])

_Changed: TypeAlias = Iterator[tuple[SlipKind, Expr]]
_MAX_OTHERS = 6  # names or numbers that are tried in the place of one
_SMALL = 5  # nodes
_FACTORS = ("*", "/", "@", "neg", "transpose")
_SUBSCRIPTED = ("entry", "row", "column")
_FUNCTIONS = ("ln", "exp", "sqrt", "abs", "E", "trace", "det", "norm", "factorial")


class Slip(NamedTuple):
    """A link's claim with one change, made on its left side (0), its right (1) or its sign."""

    kind: SlipKind
    side: int | None
    claim: Expr

    @property
    def is_trivial(self) -> bool:
        """Whether the change makes the two sides the same, but for how factors are grouped."""
        return len({_outline(nameless(side)) for side in children(self.claim)}) == 1


def _outline(term: Expr) -> object:
    """Return a key that terms share if they differ only in the brackets of their products."""
    if _is(term, "*"):
        return tuple(map(_outline, operands(term, "*")))
    return (term.op, *map(_outline, term.args)) if isinstance(term, Call) else term


def slips(claim: Call, shapes: Shapes, sides: Sequence[int] = (1, 0)) -> list[Slip]:
    """Return the well-shaped claims that are one change to some sides away, the slightest first.

    >>> x = Var("x")
    >>> Slip("sign", 1, call("=", x, x - 1)) in slips(call("=", x, x + 1), Shapes())
    True
    """
    found: dict[Expr, Slip] = {}
    for side in sides:
        changer = _Changer(claim, side, shapes, _shared(claim))
        for kind, term in (*changer.whole(claim.args[side]), *changer.everywhere()):
            changed = Call(claim.op, (term, claim.args[1]) if side == 0 else (claim.args[0], term))
            with suppress(ShapeError):
                if shapes.declared:
                    shapes.of(changed)
                found.setdefault(changed, Slip(kind, side, changed))
    found.pop(claim, None)
    return sorted(found.values(), key=lambda slip: slip.kind not in SLIGHT)


def turned(claim: Call) -> Slip:
    """Return an inequality with its sign turned round."""
    return Slip("direction", None, Call(_mirrored(claim.op), claim.args))


def _shared(claim: Call) -> frozenset[Expr]:
    """Return the longer terms that stand as often on one side of a claim as on the other."""
    left, right = (Counter(walk(side)) for side in claim.args)
    alike = (term for term, count in left.items() if right[term] == count)
    return frozenset(term for term in alike if len([*walk(term)]) > _SMALL)


def _mirrored(sign: str) -> str:
    return next(new for old, new in MIRRORED.items() if old == sign)


@dataclass(frozen=True)
class _Changer:
    """Makes the changes to one side of a claim. `bound` are the indices that are in scope."""

    claim: Call
    side: int
    shapes: Shapes
    shared: frozenset[Expr]
    bound: tuple[str, ...] = ()

    @cached_property
    def has_logarithm(self) -> bool:
        """Whether the other side has a logarithm, and this one none."""
        own, other = (
            any(_is(x, "ln") for x in walk(self.claim.args[k])) for k in (self.side, 1 - self.side)
        )
        return other and not own

    def whole(self, term: Expr) -> _Changed:
        """Yield the changes to a summand or an argument: to its scale, and to its parts."""
        if is_statement(term):
            yield from self.statement(term)
            return
        yield "sign", -term
        yield from (("constant", x) for x in (2 * term, term / 2))
        if self.shapes.of(term) == NUMBER:
            yield "exponent", call("sqrt", term)
        for name in self.lost_numbers():
            yield from (("factor", x) for x in (name * term, term / name))
        yield from self.factor(term)

    def factor(self, term: Expr) -> _Changed:
        """Yield the changes to a factor, as a whole and within."""
        rows, columns = shape = self.shapes.of(term)
        if shape == NUMBER and not isinstance(term, Num) and self.has_logarithm:
            yield "function", call("ln", term)
        if shape != NUMBER:
            yield "transpose", term.args[0] if _is(term, "transpose") else call("transpose", term)
            if rows == columns:
                yield "inverse", term.args[0] if _is(term, "inv") else call("inv", term)
                yield "exponent", call("@", term, term)
        elif term not in (ZERO, ONE):
            yield "exponent", term**2
            yield "inverse", 1 / term
        # What both sides have is as it was meant, and only its place in the whole may be wrong.
        if term not in self.shared:
            yield from self.within(term)

    def within(self, term: Expr) -> _Changed:
        match term:
            case Num():
                yield from (("constant", x) for x in self.other_numbers(term))
            case Var():
                yield from (("letter", x) for x in self.other_names(term))
                if self.shapes.of(term) == NUMBER:
                    yield from (("constant", x) for x in (term + 1, term - 1))
            case Apply():
                yield from self.application(term)
            case Binder():
                yield from self.binder(term)
            case Call():
                yield from self.operator(term)
                for at, arg in enumerate(term.args):
                    for kind, new in self.argument(term, at, arg):
                        yield kind, Call(term.op, (*term.args[:at], new, *term.args[at + 1 :]))

    def argument(self, parent: Call, at: int, arg: Expr) -> _Changed:
        if parent.op in ("eye", "ones", "space", "law") or (parent.op == "density" and not at):
            return
        if parent.op in _SUBSCRIPTED and at:
            yield from self.index(arg, "index")
        elif parent.op in ("^", "matrix_power") and at:
            yield from (("exponent" if k in SLIGHT else k, x) for k, x in self.whole(arg))
        else:
            yield from self.factor(arg) if parent.op in _FACTORS else self.whole(arg)

    def operator(self, term: Call) -> _Changed:
        """Yield the changes to an operator itself."""
        match term.op, term.args:
            case "+" | "-", (a, b):
                yield "sign", a - b if term.op == "+" else a + b
                yield "sign", call(term.op, b, a)
                yield "factor", a * b
                if b == ONE:
                    yield "constant", a
                elif self.side and term == self.claim.args[1]:
                    yield "term", a
            case "neg", (a,):
                yield "sign", a
            case "*", (a, b):
                yield from (("factor", x) for x in (a, b, a + b))
            case "/", (a, b):
                yield from (("order", b / a), ("factor", a))
            case "@", (a, b):
                yield from (("order", call("@", b, a)), ("factor", a), ("factor", b))
                if _is(a, "@"):
                    yield "order", call("@", call("@", a.args[0], b), a.args[1])
            case "^" | "matrix_power", (base, _):
                yield "exponent", base
            case "transpose", (a,):
                yield "inverse", call("inv", a)
            case "entry", (a, i, j):
                yield "index", call("entry", a, j, i)
            case "binomial", (a, b):
                yield "order", call("binomial", b, a)
            case "min" | "max", args:
                yield "function", Call("max" if term.op == "min" else "min", args)
            case "density", (law, event, condition):
                yield "order", call("density", law, condition, event)
                yield "function", call("density", law, event, call("true"))
                yield "function", call("density", law, call("and", event, condition), call("true"))
            case "given", (Call("Pr", (event,)) as chance, condition) if is_statement(condition):
                yield "order", call("given", call("Pr", condition), event)
                yield from (
                    ("function", x) for x in (chance, call("Pr", call("and", event, condition)))
                )
            case op, (a,) if op in _FUNCTIONS:
                yield "exponent" if op == "sqrt" else "function", a

    def statement(self, term: Expr) -> _Changed:
        """Yield the changes to an event or a condition."""
        if isinstance(term, Call) and term.op in ("<", "<=", ">", ">="):
            yield "direction", Call(_mirrored(term.op), term.args)
        yield from self.within(term)

    def application(self, term: Apply) -> _Changed:
        alike = {x.name for x in walk(self.claim) if isinstance(x, Apply) and x.marks == term.marks}
        for name in sorted(alike - {term.name})[:_MAX_OTHERS]:
            yield "letter", Apply(name, term.args, term.marks)
        if len(term.args) == 2:
            yield "order", Apply(term.name, term.args[::-1], term.marks)
        for at, (arg, mark) in enumerate(zip(term.args, term.marks, strict=True)):
            for kind, new in self.index(arg, "index") if mark == "[" else self.whole(arg):
                yield (
                    kind,
                    Apply(term.name, (*term.args[:at], new, *term.args[at + 1 :]), term.marks),
                )

    def index(self, term: Expr, kind: SlipKind) -> _Changed:
        """Yield the changes to a subscript or to the limit of a sum."""
        yield from ((kind, x) for x in (term + 1, term - 1))
        subscripts = [
            arg
            for x in walk(self.claim)
            if isinstance(x, Apply | Call)
            for arg in _subscripts(x)
            if isinstance(arg, Num) or variables(arg) <= variables(self.claim)
        ]
        others = dict.fromkeys([*map(Var, self.bound), *subscripts])
        yield from ((kind, x) for x in list(others)[:_MAX_OTHERS] if x != term)

    def binder(self, term: Binder) -> _Changed:
        def rebuilt(domain: Expr = term.domain, body: Expr = term.body) -> Expr:
            return bind(term.op, term.index, domain, body, term.where)

        if _is(term.domain, "range"):
            low, high = term.domain.args
            yield from ((k, rebuilt(call("range", x, high))) for k, x in self.index(low, "limit"))
            yield from ((k, rebuilt(call("range", low, x))) for k, x in self.index(high, "limit"))
        elif _is(term.domain, "interval"):
            yield from (("limit", rebuilt(x)) for _, x in self.within(term.domain))
        if term.op == "sum":
            yield "function", term.body
        inside = _Changer(
            self.claim, self.side, self.shapes.inside(term), self.shared, (*self.bound, term.index)
        )
        is_linear = term.op in ("sum", "integral", "mean", "diff", "grad")
        changes = inside.factor(term.body) if is_linear else inside.whole(term.body)
        yield from ((kind, rebuilt(body=body)) for kind, body in changes)

    def everywhere(self) -> _Changed:
        """Yield the side with one change made wherever a small part of it stands."""
        own, other = self.claim.args[self.side], self.claim.args[1 - self.side]
        for part, count in Counter(walk(own)).items():
            if count > 1 and _is(part, "/") and not variables(part):
                inverse = part.args[1] / part.args[0]
                scaled = (x for x in walk(own) if _is(x, "*") and x.args[0] == part)
                yield "inverse", replace(own, {part: inverse})
                yield "inverse", replace(own, {x: inverse * x.args[1] for x in scaled})
            elif count > 1 and isinstance(part, Var) and ONE not in self.shapes.of(part):
                transpose = call("transpose", part)
                yield "transpose", replace(own, {part: transpose, transpose: part})
        for total in walk(other):
            if isinstance(total, Binder) and total.op == "sum" and total.index in variables(own):
                yield "function", bind("sum", total.index, total.domain, own, total.where)
        for old in sorted(variables(own) - variables(other)):
            for new in sorted(variables(other) - variables(own))[:_MAX_OTHERS]:
                yield "letter", put(own, {old: Var(new)})

    def other_numbers(self, term: Num) -> list[Expr]:
        value = term.value
        written = (x.value for x in walk(self.claim) if isinstance(x, Num))
        others = dict.fromkeys([value - 1, value + 1, value * 2, value / 2, *written])
        return [number(x) for x in others if x > 0 and x != value][:_MAX_OTHERS]

    def other_names(self, term: Var) -> list[Var]:
        sizes = {
            x for shape in self.shapes.declared.values() for size in shape for x in variables(size)
        }
        names = map(
            Var, dict.fromkeys([*self.bound, *sorted(variables(self.claim)), *sorted(sizes)])
        )
        shape = self.shapes.of(term)
        alike = (x for x in names if x.name[0].islower() == term.name[0].islower())
        return [x for x in alike if x != term and self.shapes.of(x) == shape][:_MAX_OTHERS]

    def lost_numbers(self) -> list[Var]:
        """Return the names of numbers that only the other side has."""
        own, other = self.claim.args[self.side], self.claim.args[1 - self.side]
        names = map(Var, sorted(variables(other) - variables(own)))
        return [x for x in names if self.shapes.of(x) == NUMBER][:2]


def _is(term: Expr, op: str) -> TypeGuard[Call]:
    return isinstance(term, Call) and term.op == op


def _subscripts(term: Apply | Call) -> Sequence[Expr]:
    if isinstance(term, Apply):
        return [arg for arg, mark in zip(term.args, term.marks, strict=True) if mark == "["]
    return term.args[1:] if term.op in _SUBSCRIPTED else ()
