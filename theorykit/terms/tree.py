"""The bare expression tree: immutable, and never simplified behind the writer's back.

`x/x` stays `x/x`, so that it can be seen to have no value at 0. Python's arithmetic operators
build trees, so a function written for numbers also yields its own formula.

>>> x = Var("x")
>>> 1 - x == Call("-", (Num(Fraction(1)), x))
True
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Literal, TypeAlias

from theorykit.terms.operators import ARITY, BINDERS, OPERATORS, Sign, Sort


class Expr:
    """A term, which may be undefined at some points. Unless `sort` says otherwise, it is real."""

    __slots__ = ()
    _free: frozenset[str] = frozenset()  # the names of its free variables

    def __add__(self, other: Operand) -> Expr:
        return Call("+", (self, number(other)))

    def __radd__(self, other: Operand) -> Expr:
        return Call("+", (number(other), self))

    def __sub__(self, other: Operand) -> Expr:
        return Call("-", (self, number(other)))

    def __rsub__(self, other: Operand) -> Expr:
        return Call("-", (number(other), self))

    def __mul__(self, other: Operand) -> Expr:
        return Call("*", (self, number(other)))

    def __rmul__(self, other: Operand) -> Expr:
        return Call("*", (number(other), self))

    def __truediv__(self, other: Operand) -> Expr:
        return Call("/", (self, number(other)))

    def __rtruediv__(self, other: Operand) -> Expr:
        return Call("/", (number(other), self))

    def __pow__(self, other: Operand) -> Expr:
        return Call("^", (self, number(other)))

    def __rpow__(self, other: Operand) -> Expr:
        return Call("^", (number(other), self))

    def __neg__(self) -> Expr:
        return Call("neg", (self,))


Operand: TypeAlias = Expr | int | Fraction
_NO_NAMES = frozenset[str]()
_set = object.__setattr__  # gives a frozen node its fields


@dataclass(frozen=True, slots=True)
class Num(Expr):
    """A literal: a non-negative integer or terminating decimal. `number` builds any rational.

    `places` is how many decimals were written (2 in `0.50`); equality ignores it.
    """

    value: Fraction
    places: int = field(default=0, compare=False)

    def __eq__(self, other: object) -> bool:
        if type(other) is not Num:
            return False
        a, b = self.value, other.value
        return a is b or (a.numerator == b.numerator and a.denominator == b.denominator)

    def __hash__(self) -> int:
        return self.value.numerator


@dataclass(frozen=True, slots=True)
class Var(Expr):
    """A real variable."""

    name: str
    _free: frozenset[str] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        _set(self, "_free", frozenset((self.name,)))

    def __eq__(self, other: object) -> bool:
        return type(other) is Var and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)


@dataclass(frozen=True, slots=True)
class Const(Expr):
    """A named constant. `oo` may stand only as a limit of a sum or integral, or as a bound."""

    name: Literal["e", "pi", "oo"]


@dataclass(frozen=True, slots=True, init=False)
class Call(Expr):
    """One of the `OPERATORS`, applied to its arguments."""

    op: str
    args: tuple[Expr, ...]
    _hash: int = field(init=False, repr=False, compare=False)
    _free: frozenset[str] = field(init=False, repr=False, compare=False)

    def __init__(self, op: str, args: tuple[Expr, ...]) -> None:
        if ARITY.get(op) != len(args) and not (
            op in OPERATORS and OPERATORS[op].accepts(len(args))
        ):
            raise ValueError(f"there is no function {op!r} of {len(args)} arguments")
        free = _NO_NAMES
        for arg in args:
            if not (own := arg._free) <= free:
                free = own if free <= own else free | own
        _set_op(self, op)
        _set_args(self, args)
        _set_hash(self, hash((op, args)))
        _set_free(self, free)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            type(other) is Call
            and self._hash == other._hash
            and self.op == other.op
            and self.args == other.args
        )

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return Call, (self.op, self.args)  # a string's hash differs between processes


# Calls are made by the million, and their slots' own setters take half the time that `_set` does.
_set_op, _set_args, _set_hash, _set_free = (
    vars(Call)[name].__set__ for name in ("op", "args", "_hash", "_free")
)


@dataclass(frozen=True, slots=True)
class Apply(Expr):
    """An unknown function or sequence at its arguments: `f(x)`, `x[i]`, `p(x | y)`.

    `marks` holds the character before each argument: `[` for a subscript, `(` for the first in
    brackets, and one of `,|;‖` for the later ones. Other marks make another function. A function
    that is itself a bound variable has the name `APPLIED`, and is the first argument, marked `@`.
    """

    name: str
    args: tuple[Expr, ...]
    marks: str
    _hash: int = field(init=False, repr=False, compare=False)
    _free: frozenset[str] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if not self.args or len(self.marks) != len(self.args):
            raise ValueError(f"{self.name} needs one mark for each of its arguments")
        _set(self, "_hash", hash((self.name, self.args, self.marks)))
        _set(self, "_free", _NO_NAMES.union(*map(variables, self.args)))

    def __eq__(self, other: object) -> bool:
        return self is other or (
            type(other) is Apply
            and self._hash == other._hash
            and (self.name, self.args, self.marks) == (other.name, other.args, other.marks)
        )

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return Apply, (self.name, self.args, self.marks)

    @property
    def symbol(self) -> tuple[str, str]:
        """What tells this function from every other."""
        return self.name, self.marks


APPLIED = "@"
TRUE: Expr = Call("true", ())


@dataclass(frozen=True, slots=True, eq=False)
class Binder(Expr):
    """One of the `BINDERS`, as `index` runs over the members of `domain` that meet `where`.

    It binds `index` in `body` and `where` only. Build one with `bind`.
    """

    op: str
    index: str
    domain: Expr
    body: Expr
    where: Expr = TRUE
    _hash: int = field(init=False, repr=False)
    _free: frozenset[str] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        if self.op not in BINDERS:
            raise ValueError(f"there is no binder {self.op!r}")
        inside = variables(self.body) | variables(self.where)
        _set(self, "_hash", hash(self._parts))
        _set(self, "_free", inside - {self.index} | variables(self.domain))

    @property
    def _parts(self) -> tuple[str, str, Expr, Expr, Expr]:
        return self.op, self.index, self.domain, self.body, self.where

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Binder) and self._hash == other._hash and self._parts == other._parts
        )

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return bind, self._parts


class Sum(Binder):
    """The sum of `body` over the integers `lo <= index <= hi`, with no further condition."""

    __slots__ = ()
    __match_args__ = ("body", "index", "lo", "hi")

    def __init__(self, body: Expr, index: str, lo: Expr, hi: Expr) -> None:
        super().__init__("sum", index, Call("range", (lo, hi)), body)

    @property
    def lo(self) -> Expr:
        """The first index."""
        return children(self.domain)[0]

    @property
    def hi(self) -> Expr:
        """The last index, or `oo`."""
        return children(self.domain)[1]


@dataclass(frozen=True, slots=True)
class Rel:
    """One comparison."""

    lhs: Expr
    sign: Sign
    rhs: Expr


@dataclass(frozen=True, slots=True)
class IsInt:
    """`value in Z`."""

    value: Expr


@dataclass(frozen=True, slots=True)
class Chain:
    """Two or more comparisons, each starting from the side on which the last one ended."""

    links: tuple[Rel, ...]


Link: TypeAlias = Rel | IsInt
Statement: TypeAlias = Rel | IsInt | Chain
Node: TypeAlias = Expr | Statement

ZERO: Expr = Num(Fraction(0))
ONE: Expr = Num(Fraction(1))
E, PI, OO = Const("e"), Const("pi"), Const("oo")


def number(value: Operand) -> Expr:
    """The tree of a rational, such as `-(3/4)`. An expression is returned as it is."""
    if isinstance(value, Expr):
        return value
    if not isinstance(value, (int, Fraction)):
        raise TypeError(f"a formula holds exact numbers only, not {value!r}")
    return _number(value.numerator, value.denominator)


@lru_cache(maxsize=1024)  # shared nodes compare quickly
def _number(top: int, bottom: int) -> Expr:
    if top < 0:
        return Call("neg", (_number(-top, bottom),))
    if bottom > 1:
        return Call("/", (_number(top, 1), _number(bottom, 1)))
    return ZERO if top == 0 else ONE if top == 1 else Num(Fraction(top))


def rational(expr: Expr) -> Fraction | None:
    """The value of a literal, or of a signed quotient of literals; otherwise None.

    >>> rational(number(Fraction(-3, 4)))
    Fraction(-3, 4)
    """
    if isinstance(expr, Num):
        return expr.value
    if isinstance(expr, Call) and expr.op in ("neg", "/") and not variables(expr):
        first = rational(expr.args[0])
        if first is None or expr.op == "neg":
            return None if first is None else -first
        second = rational(expr.args[1])
        return first / second if second else None
    return None


def call(op: str, *args: Operand) -> Expr:
    """Apply an operator or function to expressions or exact numbers."""
    return Call(op, tuple(map(number, args)))


def bind(op: str, index: str, domain: Expr, body: Expr, where: Expr = TRUE) -> Binder:
    """A binder, which is a `Sum` if it can be."""
    if op == "sum" and where == TRUE and isinstance(domain, Call) and domain.op == "range":
        return Sum(body, index, *domain.args)
    return Binder(op, index, domain, body, where)


def sort(expr: Expr) -> Sort:
    """What a term stands for."""
    if isinstance(expr, Call):
        return OPERATORS[expr.op].gives
    return BINDERS[expr.op] if isinstance(expr, Binder) else Sort.REAL


def links(statement: Statement) -> tuple[Link, ...]:
    """The links that together say what the statement says."""
    return statement.links if isinstance(statement, Chain) else (statement,)


def children(node: Node) -> tuple[Expr, ...]:
    """The expressions directly below a node."""
    if type(node) is Call or type(node) is Apply:  # the commonest cases, for speed
        return node.args
    match node:
        case Var() | Num():
            return ()
        case Sum():
            return node.body, node.lo, node.hi
        case Binder():
            return node.body, node.domain, node.where
        case Rel():
            return node.lhs, node.rhs
        case IsInt():
            return (node.value,)
        case Chain():
            return node.links[0].lhs, *(link.rhs for link in node.links)
    return ()


def walk(node: Node) -> Iterator[Expr]:
    """Every expression in a node, outermost first, the bodies of binders included."""
    pending = [node]
    while pending:
        node = pending.pop()
        if type(node) is Call or type(node) is Apply:  # the commonest cases, for speed
            yield node
            pending += node.args[::-1]
        elif type(node) is Var or type(node) is Num:
            yield node
        else:
            if isinstance(node, Expr):
                yield node
            pending += children(node)[::-1]


def variables(node: Node) -> frozenset[str]:
    """The names of the free variables. Those of unknown functions are not among them."""
    if isinstance(node, Expr):
        return node._free
    if isinstance(node, Rel):
        return variables(node.lhs) | variables(node.rhs)
    return frozenset[str]().union(*map(variables, children(node)))
