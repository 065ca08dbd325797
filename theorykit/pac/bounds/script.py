"""A second opinion: a script in which SymPy alone derives a theorem's sample size.

The script is written from the theorem's own bounds. It asserts each step, and at the end that it
has found the same closed form and the same numbers as theorykit.
"""

from __future__ import annotations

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
_FUNCTIONS = "Rational ceiling diff exp expand_log factor floor log simplify solve symbols"

_OPENING = '''\
"""{title}: the sample size, derived by SymPy.

Failure: {failure}.
The script checks the calculus and the algebra. It takes the steps about probability as given.
"""

from sympy import {imports}

{names} = symbols("{letters}", positive=True)
x = symbols("x", real=True)

# The bounds on the chance of failure.'''

_TANGENT = """
# 1. exp(-x) >= 1 - x: the gap is convex, and both it and its slope are 0 at x = 0.
gap = exp(-x) - (1 - x)
assert gap.subs(x, 0) == 0
assert diff(gap, x).subs(x, 0) == 0
assert diff(gap, x, 2).is_positive

# 2. Both sides are positive for x < 1, so (1 - x)**n <= exp(-x*n), and union <= textbook.
count, share = {count}, {share}
assert simplify(union - count*(1 - share)**n) == 0
assert simplify(textbook - count*exp(-share)**n) == 0"""

_HOEFFDING = """
# 1. Hoeffding's lemma. For a loss that is 1 with probability p and otherwise 0,
#    log(E[exp(x*(loss - p))]) <= x**2/8: the gap and its slope are 0 at x = 0,
#    and its second derivative is a square.
p = symbols("p", positive=True)
mean = 1 - p + p*exp(x)
gap = x**2/8 - (log(mean) - p*x)
assert gap.subs(x, 0) == 0
assert simplify(diff(gap, x).subs(x, 0)) == 0
assert simplify(diff(gap, x, 2) - (Rational(1, 2) - p*exp(x)/mean)**2) == 0

# 2. So by Markov's inequality, one hypothesis is off by epsilon to one side with a chance
#    of at most exp(n*exponent), for every x > 0. Take the best x, and add up both sides of all H.
exponent = x**2/8 - epsilon*x
(best,) = solve(diff(exponent, x), x)
assert best.is_positive and diff(exponent, x, 2).is_positive
assert simplify(textbook - 2*H*exp(n*exponent.subs(x, best))) == 0"""

_SOLVING = """
# 3. The bound falls as n grows, so it is {how} delta {where} the n at which they are equal.
assert diff(textbook, n).is_negative
(root,) = solve(expand_log(log(textbook/delta)), n)
size = factor(expand_log(root))
assert simplify(textbook.subs(n, size) - delta) == 0
assert simplify(expand_log(size - ({ours}))) == 0  # theorykit's closed form
print("n {sign}", size)"""

_NUMBERS = """
# 4. The least whole n.
values = {{{values}}}
least = {rounded}
assert least == {ours}  # theorykit's sample size
print("n =", least)"""


def sympy_script(theorem: TheoremStatement, point: Mapping[str, Expr | Fraction] | None) -> str:
    """Return the script for a finite, agnostic or rectangle theorem, and for numbers if given."""
    bounds = [bound for bound in theorem._bounds if bound.name in ("textbook", "union")]
    textbook = bounds[0]
    names = sorted(variables(textbook.condition))
    body = "\n".join(_steps(theorem, bounds, point))
    opening = _OPENING.format(
        title=theorem.title,
        failure=theorem.failure,
        imports=", ".join(name for name in _FUNCTIONS.split() if f"{name}(" in _OPENING + body),
        names=", ".join(names),
        letters=" ".join(names),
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
