"""Names the laws that lead from one side of an identity to the other.

The normal form applies its laws all at once and keeps no record. So they are read from the sides:
a law is named if a term that it rewrites stands on one side and not on the other.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from theorykit.prover.explaining.document import Prose, listed, with_formulas
from theorykit.terms import Binder, Call, Expr, children, nameless, rational, variables, walk

_SUMS = ("+", "-", "neg", "sum")
_PRODUCTS = ("*", "/", "^", "sqrt", "exp", "prod")


def _op(term: Expr) -> str:
    return term.op if isinstance(term, Call | Binder) else ""


def _of(ops: str, *inner: str) -> Callable[[Expr], bool]:
    """Return the test for some operators, whose first operand has one of some others if given."""
    return lambda t: _op(t) in ops.split() and (not inner or _op(children(t)[0]) in inner)


def _holding(op: str, *inner: str) -> Callable[[Expr], bool]:
    return lambda t: _op(t) == op and any(_op(x) in inner for x in walk(children(t)[0]))


def _is_closed(term: Expr) -> bool:
    """Return whether a sum is of a constant or of a power of its index."""
    if not (isinstance(term, Binder) and term.op == "sum"):
        return False
    base = children(term.body)[0] if _op(term.body) == "^" else term.body
    return term.index not in variables(term.body) or (not _op(base) and not children(base))


def _is_squared_norm(term: Expr) -> bool:
    return _of("^", "norm")(term) and rational(children(term)[1]) == 2


def _is_inexact_power(term: Expr) -> bool:
    return _op(term) == "sqrt" or (
        _op(term) == "^" and (rational(children(term)[1]) or 0.5) % 1 > 0
    )


class _Law(NamedTuple):
    words: str
    rewrites: Callable[[Expr], bool]


_LAWS = (
    _Law("$grad(norm(v)^2, v) = 2*v$", _holding("grad", "norm")),
    _Law("the gradient of a trace", _holding("grad", "trace")),
    _Law("$grad(det(A), A) = det(A)*inv(A).T$", _holding("grad", "det")),
    _Law("the rules of differentiation", _of("diff grad")),
    _Law("the sum and product rules of probability", _of("density")),
    _Law("the definition of conditional probability", _of("given", "Pr")),
    _Law("the laws of conditional expectation", _of("given", "E", "Var", "Cov")),
    _Law("the definition of variance", _of("Var")),
    _Law("the definition of covariance", _of("Cov")),
    _Law("linearity of expectation", _of("E mean Var Cov", *_SUMS, "*", "/", "^", "@", "trace")),
    _Law("the rules for and, or and not", _of("Pr indicator", "or", "not", "exists")),
    _Law("the order of a double sum", _of("sum", "sum")),
    _Law("linearity of the sum", _of("sum", "+", "-", "neg", "*", "/", "^")),
    _Law("the closed form of the sum", _is_closed),
    _Law("the laws of products", _of("prod")),
    _Law("the laws of integrals", _of("integral")),
    _Law("the laws of suprema", _of("sup inf")),
    _Law("the order of the values, which alone fixes a best point", _of("argmin argmax")),
    _Law("expanding $norm(v)^2 = inner(v, v)$", _is_squared_norm),
    _Law("linearity of the inner product", _of("inner", *_SUMS, "*")),
    _Law("the transpose of a product", _of("transpose", "@")),
    _Law("the inverse of a product", _of("inv", "@")),
    _Law("the definition of the inverse", _of("inv")),
    _Law("the cyclic law of the trace", _of("trace", "@")),
    _Law("the laws of determinants", _of("det")),
    _Law("the laws of logarithms", _of("ln", *_PRODUCTS)),
    _Law("the laws of exponents", lambda t: _op(t) == "exp" or _is_inexact_power(t)),
    _Law("the laws of absolute values", _of("abs", *_SUMS, *_PRODUCTS)),
)
_MAX_LAWS = 4


def laws_between(left: Expr, right: Expr) -> list[Prose]:
    """Return the names of the laws, beyond algebra, that turn one side into the other."""
    changed = [*_only_in(left, right), *_only_in(right, left)]
    found = [law.words for law in _LAWS if any(map(law.rewrites, changed))]
    if not found and any(map(_of("Pr"), changed)):
        found = ["the rules of probability"]
    return list(map(with_formulas, found))[:_MAX_LAWS]


def _only_in(side: Expr, other: Expr) -> Iterator[Expr]:
    shared = set(map(nameless, walk(other)))

    def below(term: Expr) -> Iterator[Expr]:
        if nameless(term) not in shared:
            yield term
            for part in () if _op(term) in ("diff", "grad") else children(term):
                yield from below(part)

    return below(side)


def by_laws(laws: Iterable[Prose], using: Sequence[Prose], otherwise: str) -> Prose:
    """Return "by the laws of logarithms, using x = 2*y"."""
    return "by ", *(listed(laws) or (otherwise,)), *([", using ", *listed(using)] if using else ())
