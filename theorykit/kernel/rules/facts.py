"""The table of standard facts: with the rules, all that a proof takes on trust.

Each conclusion is true wherever it is defined and its conditions hold. The names are part of the
certificate format.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from theorykit.terms import (
    OO,
    PI,
    Expr,
    IsInt,
    Link,
    Operand,
    Rel,
    Sign,
    Sum,
    Var,
    call,
    children,
    number,
)


@dataclass(frozen=True, slots=True)
class Fact:
    """A conclusion and its conditions. If it gives the value of a series, the series converges."""

    name: str
    conclusion: Link
    conditions: tuple[Link, ...]
    is_notable: bool = False  # a theorem of analysis, which a proof lists, rather than arithmetic

    @property
    def is_series(self) -> bool:
        """Whether it gives the value of an infinite sum."""
        first = children(self.conclusion)[0]
        return isinstance(first, Sum) and first.hi == OO


a, b, m, n, k = map(Var, "abmnk")


def _is(lhs: Operand, sign: Sign, rhs: Operand) -> Rel:
    return Rel(number(lhs), sign, number(rhs))


def _fact(name: str, conclusion: Link, *conditions: Link) -> Fact:
    return Fact(name, conclusion, conditions)


def _order() -> Iterator[Fact]:
    yield _fact("antisymmetry", _is(a, "=", b), _is(a, "<=", b), _is(a, ">=", b))
    yield _fact("strictness", _is(a, ">", b), _is(a, ">=", b), _is(a, "!=", b))
    yield _fact("non-zero product", _is(a * b, "!=", 0), _is(a, "!=", 0), _is(b, "!=", 0))
    yield _fact("non-zero quotient", _is(a / b, "!=", 0), _is(a, "!=", 0))
    yield _fact("non-zero power", _is(a**b, "!=", 0), _is(a, "!=", 0))
    yield _fact("integer gap", _is(a, ">=", b + 1), IsInt(a), IsInt(b), _is(a, ">", b))
    signs: tuple[tuple[Sign, str], ...] = (("<=", ""), ("<", ", strictly"), ("=", ", one-to-one"))
    for sign, how in signs:
        logs, powers = _is(call("ln", a), sign, call("ln", b)), _is(a**n, sign, b**n)
        yield _fact(f"ln increases{how}", logs, _is(a, sign, b))
        yield _fact(f"take logarithms{how}", _is(a, sign, b), logs)
        domain = _is(a, ">=", 0), _is(b, ">=", 0), _is(n, ">", 0)
        yield _fact(f"raise to a power{how}", _is(a, sign, b), powers, *domain)


def _integers() -> Iterator[Fact]:
    for op in ("+", "-", "*", "min", "max"):
        yield _fact(f"integer {op}", IsInt(call(op, a, b)), IsInt(a), IsInt(b))
    for op in ("neg", "abs"):
        yield _fact(f"integer {op}", IsInt(call(op, a)), IsInt(a))
    for op in ("floor", "ceil", "factorial"):
        yield _fact(f"integer {op}", IsInt(call(op, a)))
    yield _fact("integer binomial", IsInt(call("binomial", a, b)))
    yield _fact("integer ^", IsInt(a**b), IsInt(a), IsInt(b), _is(b, ">=", 0))


def _bounds() -> Iterator[Fact]:
    floor, ceil, ln, exp = (call(op, a) for op in ("floor", "ceil", "ln", "exp"))
    yield _fact("floor from above", _is(floor, "<=", a))
    yield _fact("floor from below", _is(floor, ">", a - 1))
    yield _fact("ceiling from below", _is(ceil, ">=", a))
    yield _fact("ceiling from above", _is(ceil, "<", a + 1))
    yield _fact("tangent to ln", _is(ln, "<=", a - 1))
    yield _fact("tangent to ln, inverted", _is(ln, ">=", 1 - 1 / a))
    yield _fact("tangent to exp", _is(exp, ">=", 1 + a))
    term = a**m / call("factorial", m)
    yield _fact("term of the series of exp", _is(term, "<=", exp), _is(a, ">=", 0))
    binomial = call("binomial", n, m)
    yield _fact("positive binomial", _is(binomial, ">=", 1), _is(m, ">=", 0), _is(m, "<=", n))
    yield _fact("binomial from above", _is(binomial, "<=", n**m / call("factorial", m)))
    yield _fact(
        "term of the binomial theorem", _is(binomial * a**m, "<=", (1 + a) ** n), _is(a, ">", 0)
    )


def _approximations() -> Iterator[Fact]:
    factorial, size = call("factorial", n), call("abs", a)
    logarithm, stirling = call("ln", factorial), n * call("ln", n) - n + call("ln", 2 * PI * n) / 2
    yield _fact("Stirling's lower bound", _is(logarithm, ">", stirling + 1 / (12 * n + 1)))
    yield _fact("Stirling's upper bound", _is(logarithm, "<", stirling + 1 / (12 * n)))

    start = Sum(a**k / call("factorial", k), "k", number(0), n - 1)
    error, term = call("abs", call("exp", a) - start), size**n / factorial
    geometric = _is(error, "<=", term * (n + 1) / (n + 1 - size))
    yield _fact("remainder of exp, geometric", geometric, _is(size, "<", n + 1))
    lagrange = _is(error, "<=", term * call("exp", call("max", a, 0)))
    yield _fact("remainder of exp, Lagrange's", lagrange)
    error = call("abs", call("ln", 1 - a) + Sum(a**k / k, "k", number(1), n))
    geometric = _is(error, "<=", size ** (n + 1) / ((n + 1) * (1 - size)))
    yield _fact("remainder of ln", geometric, _is(size, "<", 1), _is(n, ">=", 0))


def _sums() -> Iterator[Fact]:
    def summed(name: str, body: Expr, lo: int, hi: Expr, total: Operand, *needs: Link) -> Fact:
        return _fact(name, _is(Sum(body, "k", number(lo), hi), "=", total), *needs)

    def family(name: str, body: Expr, hi: Expr, totals: list[Expr], *needs: Link) -> Iterator[Fact]:
        """A sum of powers of `a`, and what differentiating it once and twice in `a` gives."""
        yield summed(name, body, 0, hi, totals[0], *needs)
        yield summed(f"{name}, differentiated", k * body, 0, hi, totals[1], *needs)
        yield summed(f"{name}, differentiated twice", k * (k - 1) * body, 0, hi, totals[2], *needs)

    term = call("binomial", n, k) * a**k * b ** (n - k)
    totals = [(a + b) ** n, n * a * (a + b) ** (n - 1), n * (n - 1) * a**2 * (a + b) ** (n - 2)]
    yield from family("binomial theorem", term, n, totals, _is(n, ">=", 0))
    pairs = call("binomial", a, k) * call("binomial", b, n - k)
    yield summed("Vandermonde's identity", pairs, 0, n, call("binomial", a + b, n), _is(n, ">=", 0))

    totals = [1 / (1 - a), a / (1 - a) ** 2, 2 * a**2 / (1 - a) ** 3]
    yield from family("geometric series", a**k, OO, totals, _is(a, ">", -1), _is(a, "<", 1))
    exp = call("exp", a)
    yield from family("series of exp", a**k / call("factorial", k), OO, [exp, a * exp, a**2 * exp])
    logarithm = -call("ln", 1 - a)
    yield summed("series of ln", a**k / k, 1, OO, logarithm, _is(a, ">=", -1), _is(a, "<", 1))
    for op, power in (("cosh", 2 * k), ("sinh", 2 * k + 1)):
        yield summed(f"series of {op}", a**power / call("factorial", power), 0, OO, call(op, a))
    yield summed("Euler's sum of 1/k^2", 1 / k**2, 1, OO, PI**2 / 6)
    yield summed("Euler's sum of 1/k^4", 1 / k**4, 1, OO, PI**4 / 90)


FACTS: Mapping[str, Fact] = {
    **{fact.name: fact for fact in (*_order(), *_integers())},
    **{
        fact.name: replace(fact, is_notable=True)
        for fact in (*_bounds(), *_approximations(), *_sums())
    },
}
