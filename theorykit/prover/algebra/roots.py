"""Solving for a variable, as far as a normal form allows. These are guesses, proved elsewhere."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from theorykit.kernel.goal import gap, mirrored
from theorykit.kernel.normal_form.ratio import Ratio, constant
from theorykit.kernel.values import Undecided
from theorykit.prover.algebra.expressions import Form
from theorykit.prover.algebra.polynomials import coefficients
from theorykit.terms import MIRRORED, Expr, Link, Rel, Var, call, number, rational, variables


@lru_cache(maxsize=4096)
def solved(link: Link) -> tuple[Rel, ...]:
    """The link with a variable alone on the left, for each variable in which it is linear.

    >>> from theorykit.formula.formula import Formula, parse
    >>> [str(Formula(bound)) for bound in solved(parse("1 - 2*x > exp(y)").tree)]
    ['x < 1/2 - exp(y)/2']
    """
    if not isinstance(link, Rel):
        return ()
    found: dict[Expr, Rel] = {
        side.lhs: side
        for side in (link, mirrored(link))
        if isinstance(side.lhs, Var) and side.lhs.name not in variables(side.rhs)
    }
    for bound, weight in _isolations(link, found):
        if c := rational(weight):
            found[bound.lhs] = Rel(
                bound.lhs, bound.sign if c > 0 else MIRRORED[bound.sign], bound.rhs
            )
    return tuple(found.values())


@lru_cache(maxsize=4096)
def linear(link: Rel) -> tuple[tuple[Rel, Expr], ...]:
    """The other bounds that a link gives, each valid where the term beside it is positive."""
    return tuple(_isolations(link, [bound.lhs for bound in solved(link)]))


def _isolations(link: Rel, done: Container[Expr]) -> Iterator[tuple[Rel, Expr]]:
    if others := [x for x in map(Var, sorted(variables(link))) if x not in done]:
        with suppress(Undecided):
            form, (difference, sign) = Form(), gap(link)
            (ratio,) = form.settle(difference)
            for x in others:
                index = form.read(x).atom
                if index is None or form.moving(ratio, x) != [index]:
                    continue
                cs = coefficients(ratio, index) if ratio.bottom.degrees()[index] <= 0 else []
                if len(cs) == 2:
                    yield Rel(x, sign, form.tree(-cs[0] / cs[1])), form.tree(cs[1])


def bounds_on(x: Var, given: Iterable[Link]) -> list[Rel]:
    """What the hypotheses say of a variable, with it alone on the left."""
    return list(dict.fromkeys(b for link in given for b in solved(link) if b.lhs == x))


@lru_cache(maxsize=1024)
def roots_of(equation: Rel, x: Var) -> tuple[Expr, ...]:
    """Values of a variable, in the others, at which an equation may hold."""
    form = Form()
    with suppress(Undecided):
        found = zeros(form, form.settle(gap(equation)[0])[0], x)
        return tuple(root for root in found if x.name not in variables(root))
    return ()


def zeros(form: Form, ratio: Ratio, x: Var, depth: int = 3) -> Iterator[Expr]:
    """Values of `x`, in the other variables, at which a ratio may be zero."""
    with suppress(Undecided):
        for factor, power in ratio.factors()[1] if ratio and depth else ():
            if power > 0:
                yield from _zeros_of_factor(form, factor, x, depth)


def _zeros_of_factor(form: Form, factor: Ratio, x: Var, depth: int) -> Iterator[Expr]:
    moving = form.moving(factor, x)
    if len(moving) == 1:
        for value in _roots(form, coefficients(factor, moving[0])):
            yield from _inverted(form, moving[0], value, x, depth)
    elif moving and all(form.atoms[i].op == "ln" for i in moving):
        logs, rest = form.logarithms(factor)
        mobile = [pair for pair in logs if x.name in form.names(pair[1])]
        if len(mobile) == 1 and x.name not in form.names(rest) | form.names(mobile[0][0]):
            weight, argument = mobile[0]
            level = form.read(call("ln", form.tree(argument))) - factor / weight
            yield from zeros(
                form, argument - form.read(call("exp", form.tree(level))), x, depth - 1
            )


def _roots(form: Form, cs: list[Ratio]) -> Iterator[Expr]:
    """The roots of a polynomial that is linear, quadratic, or has only two terms."""
    if len(cs) == 2:
        yield form.plain(-cs[0] / cs[1])
    elif not any(cs[1:-1]):
        power, n = form.plain(-cs[0] / cs[-1]), len(cs) - 1
        root = call("sqrt", power) if n == 2 else power ** (1 / number(n))
        yield from (root, -root)
    elif len(cs) == 3:
        c, b, a = cs
        middle = -b / (constant(2) * a)
        spread = call("sqrt", form.plain(middle * middle - c / a))
        yield from (form.plain(middle) + spread, form.plain(middle) - spread)


def _inverted(form: Form, index: int, value: Expr, x: Var, depth: int) -> Iterator[Expr]:
    """The values of `x` at which an atom has a value."""
    atom = form.atoms[index]
    match atom.op:
        case "var":
            yield value
            return
        case "ln":
            inner = call("exp", value)
        case "exp":
            inner = call("ln", value) / atom.unit
        case "root":
            inner = value ** (1 / atom.unit)
        case _:
            return
    # A fresh form, so that a guess that is undefined cannot spoil the caller's.
    scratch = Form((), form.oracle, form.meter)
    with suppress(Undecided):
        (difference,) = scratch.settle(form.tree(atom.args[0]) - inner)
        yield from zeros(scratch, difference, x, depth - 1)
