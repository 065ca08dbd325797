"""Random expressions, hypotheses and points, drawn from a generator that Hypothesis seeds."""

from contextlib import suppress
from fractions import Fraction
from functools import cache

from hypothesis import strategies as st

from tests.kernel import oracle
from theorykit.formula.formula import parse
from theorykit.terms import (
    ARITY,
    PI,
    E,
    IsInt,
    Rel,
    Sum,
    Var,
    call,
    links,
    number,
    replace,
    variables,
)

generators = st.randoms(use_true_random=True)

SIGNS = ("=", "!=", "<", "<=", ">", ">=")
ORDERS = SIGNS[2:]
SMALL = [Fraction(c) for c in "0 0 1 1 1 2 2 3 4 -1 -1 -2 1/2 1/2 -1/2 1/3 3/2".split()]  # noqa: SIM905
SPREAD = [Fraction(c) for c in "1e-6 0.01 0.1 0.25 0.7 0.9 0.999 1.001 2.5 5 7 12 40 1e3".split()]  # noqa: SIM905
SMOOTH = ("+", "-", "*", "/", "^", "neg", "exp", "ln", "sqrt", "cosh", "sinh", "tanh")
OPERATORS = (*ARITY, "sum", *"++--**//^^^", "exp", "ln", "sqrt", "abs")

#: Laws as a hurried student remembers them. Most hold only for some signs, or only for integers.
LAWS = """
    sqrt(a^2) = a; sqrt(a^2) = abs(a); sqrt(a)^2 = a; sqrt(a*b) = sqrt(a)*sqrt(b)
    sqrt(a/b) = sqrt(a)/sqrt(b); sqrt(a^2*b) = a*sqrt(b); sqrt(a^2*b) = abs(a)*sqrt(b)
    sqrt(a^3) = a*sqrt(a); (a^2)^(1/4) = sqrt(abs(a)); (a^3)^(1/3) = a; sqrt(a)^3 = a^(3/2)
    ln(a*b) = ln(a) + ln(b); ln(a/b) = ln(a) - ln(b); ln(a^2) = 2*ln(a); ln(a^2) = 2*ln(abs(a))
    ln(a^b) = b*ln(a); ln(exp(a)) = a; exp(ln(a)) = a; exp(b*ln(a)) = a^b; ln(sqrt(a)) = ln(a)/2
    exp(a + b) = exp(a)*exp(b); exp(a)^b = exp(a*b); sqrt(exp(a)) = exp(a/2); exp(a/3)^3 = exp(a)
    exp(a/(a + b)) = e/exp(b/(a + b)); (a^b)^c = a^(b*c); (a*b)^c = a^c*b^c; a^(b + c) = a^b*a^c
    a^(b + 1) = a*a^b; a^(b - 1) = a^b/a; a^b*a = a^(b + 1); a^(-b) = 1/a^b; a^0 = 1; 0^a = 0
    1^a = 1; (-1)^(2*a) = 1; (-1)^(a + 1) = -(-1)^a; (-a)^b = (-1)^b*a^b; (-1)^(a^2) = (-1)^a
    (-2)^a*(-2)^a = 4^a; (-a)^b = a^b; a/a = 1; a*b/b = a; 0*a = 0; 1/(1/a) = a
    (a^2 - b^2)/(a - b) = a + b; abs(a) = a; abs(a*b) = abs(a)*abs(b); abs(a)^2 = a^2
    abs(a/b) = a/abs(b); abs(a^3) = a^2*abs(a); abs(-a) = -a; min(a, b) + max(a, b) = a + b
    min(a, b) = a; max(a*c, b*c) = c*max(a, b); floor(a) = a; ceil(a) = -floor(-a)
    floor(a + b) = floor(a) + b; ceil(a/2) = a/2; floor(a) = ceil(a); cosh(a)^2 = 1 + sinh(a)^2
    tanh(a) = sinh(a)/cosh(a); cosh(-a) = cosh(a); sinh(2*a) = 2*sinh(a)*cosh(a)
    factorial(a + 1) = (a + 1)*factorial(a); factorial(a) = a*factorial(a - 1)
    factorial(a - 2) = factorial(a)/(a*(a - 1)); binomial(a, b) = binomial(a, a - b)
    binomial(a, b) = factorial(a)/(factorial(b)*factorial(a - b)); binomial(a, 2) = a*(a - 1)/2
    binomial(a, a - 1) = a; binomial(a, b) = 0; binomial(a, a + 1) = 0; binomial(a, 0) = 1
    sum(b, k, 1, a) = a*b; sum(k, k, 1, a) = a*(a + 1)/2; sum(k*b, k, a, a + 1) = (2*a + 1)*b
    sum(b, k, a, a - 2) = -b; sum(b, k, a, a - 1) = 0; sum(k*b, k, 0, a) = sum(j*b, j, 0, a)
    sum(k*b, k, 0, a) = sum(k*b, k, 1, a); sum(k + b, k, 0, a) = sum(k + b, k, 0, a - 1) + a + b
    sum(b^k, k, 0, a) = (1 - b^(a + 1))/(1 - b); sum(binomial(a, k)*b^k, k, 0, a) = (1 + b)^a
    sum(1/(k*(k + 1)), k, 1, a) = a/(a + 1); sum(b*k, k, 1, a) = b*sum(k, k, 1, a)
"""


@cache
def tree(text):
    return parse(text).tree


def hypotheses(text):
    """The links of formulas that semicolons or lines set apart."""
    parts = filter(str.strip, text.replace("\n", ";").split(";"))
    return tuple(link for part in parts for link in links(tree(part.strip())))


def constant(rng):
    return number(rng.choice(SMALL))


def expression(rng, names="xy", depth=2, operators=OPERATORS):
    """Any expression, defined or not. A sum's index may hide a variable."""
    if depth <= 0 or rng.random() < 0.15:
        if names and rng.random() < 0.65:
            return Var(rng.choice(names))
        return rng.choice((E, PI)) if rng.random() < 0.08 else constant(rng)

    def part(names=names, depth=depth - 1):
        return expression(rng, names, depth, operators)

    op = rng.choice(operators)
    if op == "sum":
        index = rng.choice(("k", "k", *names))
        return Sum(part((*names, index, index)), index, part(depth=0), part(depth=0))
    if op == "^" and rng.random() < 0.6:
        return part() ** constant(rng)
    return call(op, *(part() for _ in range(ARITY[op])))


def lookalikes(rng, names="xy"):
    """Two expressions that one of the `LAWS` takes to be equal."""
    law = rng.choice(hypotheses(LAWS))
    values = {Var(name): expression(rng, names, rng.choice((0, 0, 0, 1, 1, 2))) for name in "abc"}
    sides = [replace(side, values) for side in rng.sample((law.lhs, law.rhs), 2)]
    if rng.random() < 0.3:
        around = expression(rng, (*names, "z", "z"), 2)
        sides = [replace(around, {Var("z"): side}) for side in sides]
    return sides


def bounds(rng, names="xy"):
    """Hypotheses that mostly bound one variable each."""
    given = []
    for x in map(Var, names):
        lo, hi = sorted(rng.sample((-2, -1, 0, 0, 0, Fraction(1, 2), 1, 1, 2, 3), 2))
        if rng.random() < 0.7:
            given.append(Rel(x, rng.choice((">", ">=")), number(lo)))
        if rng.random() < 0.4:
            given.append(Rel(x, rng.choice(("<", "<=")), number(hi + (hi == lo))))
        if rng.random() < 0.3:
            given.append(IsInt(x))
    if rng.random() < 0.25:
        given.append(Rel(expression(rng, names, 1), rng.choice(SIGNS), expression(rng, names, 0)))
    return tuple(given)


def coordinate(rng):
    if rng.random() < 0.55:
        return rng.choice(SMALL)
    if rng.random() < 0.3:
        return Fraction(rng.randint(-40, 80), 16)
    return rng.choice(SPREAD) * rng.choice((1, 1, -1))


def admitted(given, point):
    return all(oracle.truth(link, point) for link in given)


def points(rng, given, names, tries):
    """Distinct points that the hypotheses admit, many of them on a boundary or next to one."""
    names = sorted(set(names).union(*map(variables, given)))
    integers = {link.value for link in given if isinstance(link, IsInt)}
    seen = set()
    for _ in range(tries):
        point = {name: coordinate(rng) for name in names}
        with suppress(oracle.Unsure):
            broken = rng.choice(given) if given and rng.random() < 0.4 else None
            for _ in range(4 + 2 * len(given)):
                if broken and variables(broken):
                    _move(rng, broken, point, integers)
                broken = next((link for link in given if not oracle.truth(link, point)), None)
                if not broken:
                    break
            if not broken and tuple(point.values()) not in seen:
                seen.add(tuple(point.values()))
                yield point


def _move(rng, link, point, integers):
    """Put a variable on the boundary that a link sets, or near it; failing that, anywhere."""
    x = Var(rng.choice(sorted(variables(link))))
    target = number(coordinate(rng))
    if isinstance(link, Rel) and x in (link.lhs, link.rhs) and rng.random() < 0.8:
        is_left = x == link.lhs
        here = {Var(name): number(c) for name, c in point.items()}
        target = replace(link.rhs if is_left else link.lhs, here)
        if link.sign != "=" and (len(link.sign) == 1 or rng.random() < 0.5):
            target += abs(coordinate(rng)) * (1 if (">" in link.sign) == is_left else -1)
    if x in integers:
        target = call(rng.choice(("floor", "ceil")), target)
    with suppress(oracle.NoValue):
        found = oracle.value(target, {})
        point[x.name] = found if oracle.is_exact(found) else target
