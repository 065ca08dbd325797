"""Writes a script in which SymPy alone derives a theorem's sample size, as a second opinion.

Each step of the script is built from the result of the one before, and the last must arrive at
theorykit's own bound, closed form and numbers. So a wrong step anywhere makes the script fail.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction

from theorykit.errors import LimitError
from theorykit.formula.formula import Formula
from theorykit.kernel.values import holds
from theorykit.pac.bounds.bound import Bound
from theorykit.pac.bounds.derivations import solved
from theorykit.pac.bounds.statement import CLASS_SIZE, TheoremStatement
from theorykit.terms import Expr, Rel, Var, children, number, replace, variables

_MAX_DIGITS = 60  # of a number that SymPy is to round exactly
_FUNCTIONS = (
    "Interval Le Rational ceiling diff exp expand_log factor floor log oo simplify solve solveset "
    "symbols"
)

_OPENING = '''\
"""{title}: the sample size, derived by SymPy for 0 < epsilon < 1.

Failure: {failure}.
The script checks the calculus and the algebra. It takes the steps about probability as given.
"""

from sympy import {imports}

epsilon, delta = symbols("epsilon delta", positive=True)
{counts} = symbols("{letters}", positive=True, integer=True)
x = symbols("x", real=True)

# The bounds on the chance of failure.'''

_TANGENT = """
# 1. 1 - x <= exp(-x). The gap is convex, and it and its slope are 0 at x = 0, so it is >= 0.
gap = exp(-x) - (1 - x)
assert gap.subs(x, 0) == 0
assert diff(gap, x).subs(x, 0) == 0
assert diff(gap, x, 2).is_positive
tangent = Le(1 - x, 1 - x + gap)

# 2. (1 - x)**n <= exp(-n*x) for 0 < x < 1. There the smaller side is positive,
#    and the n-th power of a positive number rises with it.
assert solveset(tangent.lhs > 0, x, Interval.open(0, oo)) == Interval.open(0, 1)
u = symbols("u", positive=True)
power = u**n
assert diff(power, u).is_positive
powers = Le(power.subs(u, tangent.lhs), power.subs(u, tangent.rhs))

# 3. Take x = {share}, which is such an x because 0 < x <= epsilon < 1.
share = {share}
assert share.is_positive and (epsilon/share - 1).is_nonnegative
survival = powers.subs(x, share)
print(survival)

# 4. Multiply by the number of events in the union. That gives union <= textbook.
count = {count}
assert count > 0
bound = Le(count*survival.lhs, count*survival.rhs)
assert simplify(bound.lhs - union) == 0
assert simplify(bound.rhs - textbook) == 0"""

_HOEFFDING = """
# 1. For a loss that is 1 with probability p and otherwise 0, mean is E[exp(x*loss)],
#    and cumulant is log(E[exp(x*(loss - p))]).
p = symbols("p", nonnegative=True)
mean = 1 - p + p*exp(x)
cumulant = log(mean) - p*x

# 2. Hoeffding's lemma: cumulant <= x**2/8. The second derivative of the gap is a square,
#    and the gap and its slope are 0 at x = 0, so it is >= 0.
gap = x**2/8 - cumulant
assert gap.subs(x, 0) == 0
assert simplify(diff(gap, x).subs(x, 0)) == 0
assert simplify(diff(gap, x, 2) - (Rational(1, 2) - p*exp(x)/mean)**2) == 0
lemma = Le(cumulant, cumulant + gap)

# 3. By Markov's inequality, one hypothesis is off by epsilon to one side with a chance of at most
#    markov, for every x > 0. Apply a rising function to both sides of the lemma to bound that.
markov = exp(n*log(mean) - n*x*(p + epsilon))
u = symbols("u", real=True)
rising = exp(n*(u - epsilon*x))
assert diff(rising, u).is_positive
tail = Le(rising.subs(u, lemma.lhs), rising.subs(u, lemma.rhs))
assert simplify(tail.lhs/markov) == 1

# 4. Take the best x, and add up both sides of all H hypotheses. That gives the textbook bound.
(best,) = solve(diff(log(tail.rhs), x), x)
assert best.is_positive
count = 2*H
bound = Le(count*tail.lhs, count*tail.rhs).subs(x, best)
assert simplify(bound.lhs/markov.subs(x, best)) == count
assert simplify(bound.rhs - textbook) == 0"""

_SOLVING = """
# 5. The bound falls as n grows, so it is {how} delta {where} the n at which they are equal.
assert diff(bound.rhs, n).is_negative
m = symbols("m", real=True)  # n, but not rounded
(root,) = solve(expand_log(log(bound.rhs/delta)).subs(n, m), m)
size = factor(expand_log(root))
assert simplify(bound.rhs.subs(n, size) - delta) == 0
assert simplify(expand_log(size - ({ours}))) == 0  # theorykit's closed form
print("n {sign}", size)"""

_NUMBERS = """
# 6. The least whole n.
values = {{{values}}}
least = {rounded}
assert least == {ours}  # theorykit's sample size
print("n =", least)"""


def sympy_script(theorem: TheoremStatement, point: Mapping[str, Expr | Fraction] | None) -> str:
    """Return the script for a finite, agnostic or rectangle theorem, and for numbers if given."""
    bounds = [bound for bound in theorem._bounds if bound.name in ("textbook", "union")]
    textbook = bounds[0]
    counts = sorted(variables(textbook.condition) - {"epsilon", "delta"})
    body = "\n".join(_steps(theorem, bounds, point))
    used = set(re.findall(r"\w+", re.sub("#.*", "", body)))
    opening = _OPENING.format(
        title=theorem.title,
        failure=theorem.failure,
        imports=", ".join(name for name in _FUNCTIONS.split() if name in used),
        counts=", ".join(counts),
        letters=" ".join(counts),
    )
    return f"{opening}\n{body}"


def _steps(
    theorem: TheoremStatement, bounds: list[Bound], point: Mapping[str, Expr | Fraction] | None
) -> Iterator[str]:
    textbook, *others = bounds
    for bound in reversed(bounds):
        yield f"{bound.name} = {_code(bound.probability)}"
    if others:
        count, power = children(others[0].probability)
        yield _TANGENT.format(count=_code(count), share=_code(1 - children(power)[0]))
    else:
        yield _HOEFFDING
    is_strict, (_, size) = textbook.sign == "<", children(solved(theorem).relation.tree)
    how, where, sign = ("below", "beyond", ">") if is_strict else ("within", "from", ">=")
    yield _SOLVING.format(how=how, where=where, sign=sign, ours=_code(size))
    if point is not None:
        yield _NUMBERS.format(
            values=", ".join(f"{name}: {_exact(name, number(x))}" for name, x in point.items()),
            rounded="floor(size.subs(values)) + 1" if is_strict else "ceiling(size.subs(values))",
            ours=textbook.sample_size(point),
        )


def _code(term: Expr) -> str:
    return str(Formula(replace(term, {CLASS_SIZE: Var("H")})).sympy())


def _exact(name: str, value: Expr) -> str:
    """Return the Python for an exact number."""
    most = number(10**_MAX_DIGITS)
    if not (holds(Rel(value, "<=", most), {}) and holds(Rel(value * most, ">=", number(1)), {})):
        raise LimitError(
            f"{name} is beyond the {_MAX_DIGITS} digits that a script works to; "
            "leave out --epsilon and --delta to get the closed form alone"
        )
    top, _, bottom = _code(value).partition("/")
    return f"Rational({top}, {bottom})" if bottom else top
