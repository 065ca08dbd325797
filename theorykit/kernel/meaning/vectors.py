"""Vectors, as functions of a coordinate. Every space with an inner product can be seen so."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from theorykit.terms import (
    APPLIED,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Num,
    Var,
    bind,
    call,
    mapped,
    walk,
)

COORDINATES = Call("coordinates", ())
COORDINATE = Var("κ")


class Vectors:
    """Writes out norms and inner products. A vector is a name that is a whole term inside one."""

    def __init__(self, statements: Iterable[Expr]) -> None:
        calls = (t for s in statements for t in walk(s) if isinstance(t, Call))
        inside = [arg for t in calls if t.op in ("norm", "inner") for arg in t.args]
        self.names = frozenset(name for arg in inside for name in _whole_terms(arg))

    def written_out(self, expr: Expr) -> Expr:
        """Return a statement or a term in coordinates."""
        match expr:
            case Call("inner", (u, v)):
                return self._sum(self._coordinate(u) * self._coordinate(v))
            case Call("norm", (u,)):
                return call("sqrt", self._sum(self._coordinate(u) ** 2))
            case Call("=", sides) if any(map(self._is_vector, sides)):
                equal = Call("=", tuple(map(self._coordinate, sides)))
                return bind("forall", COORDINATE.name, COORDINATES, equal)
        return mapped(expr, self.written_out)

    def _sum(self, body: Expr) -> Expr:
        return bind("sum", COORDINATE.name, COORDINATES, body)

    def _is_vector(self, expr: Expr) -> bool:
        match expr:
            case Call("+" | "-" | "neg" | "*", args):
                return any(map(self._is_vector, args))
            case Call("/" | "E", (first, *_)) | Binder(op="sum" | "mean", body=first):
                return self._is_vector(first)
        return isinstance(expr, Var | Apply) and expr.name in self.names

    def _coordinate(self, expr: Expr) -> Expr:
        match expr:
            case Call("+" | "-" | "neg" | "E"):
                return mapped(expr, self._coordinate)
            case Call("/", (u, scale)):
                return self._coordinate(u) / self.written_out(scale)
            case Call("*", (a, b)) if self._is_vector(a) != self._is_vector(b):
                scale, u = (b, a) if self._is_vector(a) else (a, b)
                return self.written_out(scale) * self._coordinate(u)
            case Binder(op="sum" | "mean"):
                where = self.written_out(expr.where)
                return bind(expr.op, expr.index, expr.domain, self._coordinate(expr.body), where)
        if expr == ZERO:
            return expr
        return Apply(APPLIED, (self.written_out(expr), COORDINATE), APPLIED + "[")


def _whole_terms(expr: Expr) -> Iterator[str]:
    match expr:
        case Call("+" | "-" | "neg" | "E", args):
            for arg in args:
                yield from _whole_terms(arg)
        case Call("/", (u, _)) | Call("*", (Num(), u)) | Binder(op="sum" | "mean", body=u):
            yield from _whole_terms(u)
        case Var(name) | Apply(name) if name != APPLIED:
            yield name
