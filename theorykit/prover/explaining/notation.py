"""Writes the kernel's terms as a person would."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeVar

from theorykit.kernel.meaning.densities import is_margin
from theorykit.kernel.meaning.vectors import COORDINATE
from theorykit.kernel.sequent import RESERVED, symbols
from theorykit.prover.explaining.document import Prose, listed
from theorykit.terms import (
    APPLIED,
    ONE,
    OUTCOMES,
    REALS,
    TRUE,
    ZERO,
    Apply,
    Binder,
    Call,
    Chain,
    Expr,
    Node,
    Rel,
    Var,
    as_link,
    at,
    bind,
    call,
    children,
    conjuncts,
    fresh,
    mapped,
    negation,
    number,
    rational,
    variables,
    walk,
)

_N = TypeVar("_N", bound=Node)


def tidy(node: _N) -> _N:
    """Return a formula without the idle parts that substitution leaves: `0 + 1*x` becomes `x`."""
    return mapped(node, _tidy_term)


def _tidy_term(term: Expr) -> Expr:
    return _simpler(mapped(term, _tidy_term))


def _simpler(term: Expr) -> Expr:
    match term:
        case Call("+" | "-", (a, b)) if b == ZERO:
            return a
        case Call("+" | "-" as op, (a, b)) if a == ZERO:
            return b if op == "+" else _simpler(-b)
        case Call("+" | "-" as op, (a, b)) if (size := _unsigned(b)) is not None:
            return a - size if op == "+" else a + size
        case Call("neg" | "transpose" as op, (Call(inner, (a,)),)) if inner == op:
            return a
        case Call("pnorm", (u, p)) if p == number(2):
            return call("norm", u)
        case Call("neg" | "/", (a, *_)) if a == ZERO:
            return ZERO
        case Call("*", factors) if ZERO in factors:
            return ZERO
        case Call("*" | "/" | "^", (a, b)) if b == ONE:
            return a
        case Call("*" | "^" as op, (a, b)) if a == ONE:
            return b if op == "*" else ONE
        case Call("^", (_, n)) if n == ZERO:
            return ONE
        case Call("*", (c, rest)) if rational(c) == -1:
            return -rest
        case Call("*", (first, Call("/", (top, bottom)))) if top == ONE:
            return first / bottom
        case Call("^", (base, n)) if (power := -(rational(n) or 0)) > 0:
            return 1 / _simpler(base ** number(power))
        case Binder(op="mean") if term.index not in variables(term.body):
            return term.body
    return term


def _unsigned(term: Expr) -> Expr | None:
    """Return a term without its leading minus, if it has one."""
    match term:
        case Call("neg", (size,)):
            return size
        case Call("*" | "/" as op, (first, second)) if (inner := _unsigned(first)) is not None:
            return _simpler(Call(op, (inner, second)))
    return None


class Spelling:
    """Writes terms with the events and the variances that some statements are written with."""

    def __init__(self, written: Iterable[Expr] = ()) -> None:
        calls = [t for statement in written for t in walk(statement) if isinstance(t, Call)]
        self.has_variances = any(t.op == "Var" for t in calls)
        self.events = {name for t in calls if t.op == "event" for name in _head(t.args[0])}

    def of(self, term: Expr, taken: frozenset[str] = frozenset()) -> Expr:
        """Return one of the kernel's terms as a person would write it."""
        taken |= symbols(term)
        if isinstance(term, Binder) and term.index.startswith((*RESERVED, COORDINATE.name)):
            is_count = isinstance(term.domain, Call) and term.domain.op == "range"
            letters = "ω" if term.domain == OUTCOMES else "ijkl" if is_count else "xyuv"
            index = fresh(next((x for x in letters if x not in taken), letters[0]), taken)
            term = bind(term.op, index, term.domain, *at(term, Var(index)))
        inner = taken | {term.index} if isinstance(term, Binder) else taken
        term = mapped(term, lambda part: self.of(part, inner))
        match term:
            case Apply(name, args, marks) if is_margin(name):
                return Apply(name.partition("{")[0], args, marks)
            case Binder(op="forall") if (term.domain, term.where) == (OUTCOMES, TRUE):
                return term.body
            case Binder(op="sum", domain=Var() | Apply()) if (term.body, term.where) == (ONE, TRUE):
                return call("abs", term.domain)
            case Binder(op="sum", domain=Call("coordinates")) if whole := _of_vectors(term.body):
                return whole
            case Binder(op="mean", body=Call("^", (Call("-", (x, Binder() as mean)), power))):
                is_plain = (term.domain, term.where, power) == (OUTCOMES, TRUE, number(2))
                if (
                    self.has_variances
                    and is_plain
                    and mean == bind("mean", term.index, OUTCOMES, x)
                ):
                    return call("Var", x)
            case Call(">" | "=" | "!=" as sign, (Call("indicator", (event,)), c)) if c == (
                ZERO if sign == ">" else ONE
            ):
                return negation(event) if sign == "!=" else event
            case Call(">" | "<=" as sign, (x, c)) if c == ZERO and self.events & _head(x):
                return call("event", x) if sign == ">" else call("not", call("event", x))
        return _simpler(term)


def _of_vectors(summand: Expr) -> Expr | None:
    """Return `inner(u, v)` for the term `u[k]*v[k]`, and `norm(u)^2` for `u[k]^2`."""
    vectors = [x.args[0] for x in children(summand) if isinstance(x, Apply) and x.name == APPLIED]
    match summand, vectors:
        case Call("*"), [u, v]:
            return call("inner", u, v)
        case Call("^", (_, power)), [u] if power == number(2):
            return call("norm", u) ** power
    return None


def _head(term: Expr) -> set[str]:
    return {term.name} if isinstance(term, Var | Apply) else set()


def unquantified(statement: Expr) -> Expr:
    """Return a statement without the `forall`s around it."""
    is_general = isinstance(statement, Binder) and statement.op == "forall"
    return unquantified(children(statement)[0]) if is_general else statement


def stated(statement: Node) -> Prose:
    """Return a statement with its outer logic in words, as in "x[i] > 0, for i from 1 to n"."""
    ranges: list[Prose] = []
    while isinstance(statement, Binder) and statement.op == "forall":
        ranges.append(range_of(statement))
        statement = children(statement)[0]
    says: Prose = (_chained(statement),)
    if isinstance(statement, Call) and statement.op == "implies":
        first, second = statement.args
        says = "if ", *listed(map(stated, conjuncts(first))), ", then ", *stated(second)
    return (*says, ", for ", *listed(ranges)) if ranges else says


def _chained(statement: Node) -> Node:
    """Return `a < x and x < b` as `a < x < b`."""
    if isinstance(statement, Call) and statement.op == "and":
        first, second = map(as_link, statement.args)
        if isinstance(first, Rel) and isinstance(second, Rel) and first.rhs == second.lhs:
            return Chain((first, second))
    return statement


def range_of(binder: Binder, name: Var | None = None) -> Prose:
    """Return the words for the values that an index takes."""
    index = name or Var(binder.index)
    where = (" with ", at(binder, index)[1]) if binder.where != TRUE else ()
    match binder.domain:
        case Call("range", (lo, hi)):
            return index, " from ", lo, " to ", hi, *where
        case Call("coordinates"):
            return "each coordinate ", index
    if binder.domain == REALS:
        return "all ", index, *where
    return call("in", index, binder.domain), *where
