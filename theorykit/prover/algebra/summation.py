"""Proposes closed forms for sums: from the kernel's table, or by Gosper's algorithm in SymPy."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from theorykit.errors import TheorykitError
from theorykit.kernel.goal import term_at
from theorykit.kernel.normal_form.ratio import Ratio, constant
from theorykit.kernel.rules.algebra import Cite
from theorykit.kernel.rules.facts import FACTS
from theorykit.kernel.values import Undecided
from theorykit.prover.algebra.expressions import Form, added, size, times
from theorykit.prover.algebra.polynomials import NOUGHT, coefficients
from theorykit.terms import (
    ONE,
    OO,
    ZERO,
    Call,
    Expr,
    IsInt,
    Link,
    Rel,
    Sum,
    Var,
    call,
    fresh,
    number,
    rational,
    replace,
    variables,
    walk,
)

_FAMILY = ("", ", differentiated", ", differentiated twice")
_MAX_GOSPER = 40  # nodes of a term, and the largest number in it


@dataclass(frozen=True)
class Match:
    """A sum, without its first `drop` terms, is a combination of standard sums without `skip`."""

    parts: tuple[tuple[Expr, Cite], ...]
    drop: int = 0
    skip: int = 0

    @property
    def model(self) -> Expr:
        """The combination."""
        return added([times(c, standard(rule).lhs) for c, rule in self.parts])


def standard(rule: Cite) -> Rel:
    """The equation that an instance of a standard sum states."""
    conclusion = rule.instance()[0]
    assert isinstance(conclusion, Rel)
    return conclusion


def moved(expr: Expr, by: int) -> Expr:
    """An integer expression plus a small number, kept tidy."""
    c = rational(expr)
    return number(c + by) if c is not None else expr + by if by > 0 else expr - -by if by else expr


def matches(total: Sum, given: tuple[Link, ...], taken: frozenset[str]) -> Iterator[Match]:
    """Ways to see a sum as standard ones."""
    k = Var(fresh(total.index, taken))
    if total.hi != OO:
        yield from _binomial_matches(total, k, given)
        return
    for drop, skip in ((0, 0), (1, 0), (0, 1), (2, 0), (0, 2), (0, 3)):
        for name, first, weight, root in (
            ("geometric series", 0, ONE, 1),
            ("series of exp", 0, 1 / call("factorial", k), 1),
            ("series of ln", 1, 1 / k, 1),
            ("Euler's sum of 1/k^2", 1, 1 / k**2, 0),
            ("Euler's sum of 1/k^4", 1, 1 / k**4, 0),
            ("series of cosh", 0, 1 / call("factorial", 2 * k), 2),
            ("series of sinh", 0, 1 / call("factorial", 2 * k + 1), 2),
        ):
            with suppress(Undecided):
                form = Form((*given, IsInt(k)))
                index = form.tree(form.read(k + total.lo + (drop - skip - first)))
                rising, falling, rest = _powers(term_at(total, index), k, form, ZERO, root or 1)
                base = times(rising, 1 / falling) if falling != ONE else rising
                if name == "series of sinh":
                    rest = rest / base
                if (base == ONE) == (root == 0) or "exp" in name or root == 2:
                    values = (base,) if root else ()
                    if parts := _parts(form, form.read(rest / weight), k, name, values):
                        yield Match(parts, drop, skip)


def _binomial_matches(total: Sum, k: Var, given: tuple[Link, ...]) -> Iterator[Match]:
    body = term_at(total, k)
    tops = [t.args[0] for t in walk(body) if isinstance(t, Call) and t.op == "binomial"]
    form, first = Form((*given, IsInt(k))), rational(total.lo)
    if not tops or first not in (0, 1, 2):
        return
    with suppress(Undecided):
        n = total.hi
        a, b, rest = _powers(body, k, form, n, 1)
        if parts := _parts(
            form, form.read(rest / call("binomial", n, k)), k, "binomial theorem", (a, b, n)
        ):
            yield Match(parts, skip=int(first))
        elif len(tops) <= 2 and a == b == ONE:
            yield Match(((ONE, Cite("Vandermonde's identity", (tops[0], tops[-1], n))),))


def _parts(
    form: Form, ratio: Ratio, k: Var, name: str, values: tuple[Expr, ...]
) -> tuple[tuple[Expr, Cite], ...]:
    """A polynomial in `k`, in the falling powers that a sum's derivatives bring down."""
    index = form.read(k).atom
    if (
        index is None
        or not set(form.moving(ratio, k)) <= {index}
        or ratio.bottom.degrees()[index] > 0
    ):
        return ()
    cs = coefficients(ratio, index)
    if len(cs) > 3 or not cs or name + _FAMILY[len(cs) - 1] not in FACTS:
        return ()
    c0, c1, c2 = (*cs, NOUGHT, NOUGHT)[:3]
    weights = zip((c0, c1 + c2, c2), _FAMILY, strict=True)
    return tuple((form.factored(c), Cite(name + how, values)) for c, how in weights if c)


def bases(term: Expr, k: Var, n: Expr) -> tuple[Expr, Expr]:
    """Return `a` and `b` such that the powers in a term are about `a^k * b^(n - k)`."""
    return _powers(term, k, Form((IsInt(k),)), n, 1)[:2]


def straightened(term: Expr, k: Var, start: Expr) -> Iterator[Expr]:
    """Yield a term with its quadratic exponent replaced by the tangent or the chord at `start`."""
    for power in (t for t in walk(term) if isinstance(t, Call) and t.op in ("exp", "^")):
        form = Form()
        with suppress(Undecided):
            exponent, index, offset = form.read(power.args[-1]), form.read(k).atom, k - start
            if index is not None and len(cs := coefficients(exponent, index)) == 3:
                for bend in (offset * offset, offset * (offset - 1)):
                    line = form.tree(exponent - cs[2] * form.read(bend))
                    if k.name in variables(line):
                        yield replace(term, {power: Call(power.op, (*power.args[:-1], line))})


def _powers(term: Expr, k: Var, form: Form, n: Expr, root: int) -> tuple[Expr, Expr, Expr]:
    """`a`, `b` and `rest` such that the term is about `a^(root*k) * b^(n - k) * rest`."""
    a, b, rest = ONE, ONE, ONE
    for factor, power in _factors(term, 1):
        is_power = isinstance(factor, Call) and factor.op in ("^", "exp")
        if not (isinstance(factor, Call) and is_power and k.name in variables(factor.args[-1])):
            rest = rest * factor if power > 0 else rest / factor
            continue
        exponent, index = form.read(factor.args[-1] * power), form.read(k).atom
        cs = coefficients(exponent, index) if index is not None else []
        if len(cs) != 2 or k.name in form.names(cs[0]) | form.names(cs[1]):
            raise Undecided

        def raised(ratio: Ratio, factor: Call = factor) -> Expr:
            tree = form.tree(ratio)
            if factor.op == "exp" or not ratio:
                return call("exp", tree) if ratio else ONE
            base = factor.args[0]
            return base if tree == ONE else 1 / base if ratio.constant == -1 else base**tree

        if factor.op == "^" and power > 0 and (cs[1].constant or 0) < 0 and n != ZERO and cs[0]:
            b, left = times(b, raised(-cs[1])), cs[0] + cs[1] * form.read(n)
        else:
            a, left = times(a, raised(cs[1] / constant(root))), cs[0]
        rest = times(rest, raised(left))
    return a, b, rest


def _factors(term: Expr, power: int) -> Iterator[tuple[Expr, int]]:
    match term:
        case Call("*" | "/" as op, (first, second)):
            yield from _factors(first, power)
            yield from _factors(second, power if op == "*" else -power)
        case Call("neg", (inner,)):
            yield number(-1), 1
            yield from _factors(inner, power)
        case _:
            yield term, power


@lru_cache(maxsize=256)
def antidifference(body: Expr, k: Var) -> Expr | None:
    """A term `F` with `F(k + 1) - F(k)` equal to the body, if SymPy finds one."""
    if not _is_hypergeometric(body, k):
        return None
    from sympy import PolynomialError
    from sympy.concrete.gosper import gosper_term

    from theorykit.formula.sympy import from_sympy, to_sympy

    with suppress(TheorykitError, PolynomialError, NotImplementedError, ValueError, TypeError):
        multiplier = gosper_term(to_sympy(body), to_sympy(k))
        tree = None if multiplier is None else from_sympy(multiplier.factor())
        if isinstance(tree, Expr):
            return tree * body
    return None


def _is_hypergeometric(body: Expr, k: Var) -> bool:
    """Whether a term is small, and of a kind on which Gosper's algorithm is quick."""
    if size(body) > _MAX_GOSPER or len(variables(body)) > 4:
        return False
    degree = Fraction(0)
    for term in walk(body):
        if isinstance(term, Sum):
            return False
        if isinstance(term, Call) and k.name in variables(term):
            if term.op not in ("+", "-", "*", "/", "neg", "^", "exp", "factorial", "binomial"):
                return False
            if term.op == "^" and k.name in variables(term.args[0]):
                power = rational(term.args[1])
                degree += 99 if power is None or power.denominator > 1 else abs(power)
        elif (c := rational(term)) and max(abs(c.numerator), c.denominator) > _MAX_GOSPER:
            return False
    return degree <= 8
