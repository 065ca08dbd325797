"""For each rule, a maker of random uses: a goal, true or false, and the rule with its fields."""

from fractions import Fraction

from tests.kernel.sampling import (
    ORDERS,
    SIGNS,
    SMALL,
    bounds,
    constant,
    expression,
    hypotheses,
    lookalikes,
    tree,
)
from theorykit.kernel.derivatives import derivative
from theorykit.kernel.goal import Goal, InDomain, gap, term_at
from theorykit.kernel.rules import algebra, calculus, sums
from theorykit.kernel.rules.facts import FACTS
from theorykit.terms import (
    ONE,
    OO,
    ZERO,
    IsInt,
    Rel,
    Sum,
    Var,
    number,
    replace,
    variables,
)

x, y, k = map(Var, "xyk")
SHORT = hypotheses("-9 <= x <= 9; -9 <= y <= 9")  # keeps sums within the indices that are tried
#: Their domains end, and their slopes jump, at 0 and 1 only.
CURVES = (
    "x, x^2, x^3, exp(x), ln(x), sqrt(x), 1/x, 1/(x - 1), x*ln(x), x^x, sqrt(x^2), tanh(x), x*y"
)
TERMS = "k, k*x, k^2 - y, 1, 0, (-1)^k, 1/k, x^k, sqrt(k), 2^k - k, k*(k - 1)/2"
TAILS = "1/2^k, 2^k, 1/k, 1/k^2, -1/k, (-1)^k/k, 1, 0, 1/(k - 2), 1 + 1/k, 1/factorial(k)"


def one_of(rng, texts):
    return tree(rng.choice(texts.split(", ")))


def comparison(rng, depth=1):
    return Rel(expression(rng, "xy", depth), rng.choice(SIGNS), expression(rng, "xy", 0))


def any_goal(rng):
    return Goal(bounds(rng) + SHORT, comparison(rng, 2))


def signs_of_variables(rng):
    return tuple(Rel(v, rng.choice(ORDERS), ZERO) for v in (x, y) if rng.random() < 0.5)


def assumption(rng):
    link = comparison(rng)
    lhs, rhs = rng.sample((link.lhs, link.rhs), 2)
    return Goal((link,), Rel(lhs, rng.choice(SIGNS), rhs)), algebra.Assumption()


def evaluate(rng):
    a, b = lookalikes(rng, "")
    claim = rng.choice((Rel(a, rng.choice(SIGNS), b), IsInt(a), InDomain(a**b)))
    return Goal((), claim), algebra.Evaluate()


def by_bounds(rng):
    return any_goal(rng), algebra.Bounds(signs_of_variables(rng))


def subdivide(rng):
    return any_goal(rng), algebra.Subdivide(x, tuple(rng.sample(SMALL, rng.randint(0, 3))))


def rearrange(rng):
    (a, b), c, scale = lookalikes(rng), expression(rng, "xy", 0), expression(rng, "xy", 1)
    claim, to = Rel(scale * a, rng.choice(SIGNS), scale * c), Rel(b, rng.choice(SIGNS), c)
    return Goal(bounds(rng) + SHORT, claim), algebra.Rearrange(to, scale, signs_of_variables(rng))


def cite(rng):
    fact = rng.choice([fact for fact in FACTS.values() if not fact.is_series])
    names = variables(fact.conclusion).union(*map(variables, fact.conditions))
    rule = algebra.Cite(fact.name, tuple(expression(rng, "xk", rng.randint(0, 1)) for _ in names))
    return Goal(SHORT, rule.instance()[0]), rule


def power_defined(rng):
    power = expression(rng, "x", 1) ** expression(rng, "xy", 1)
    return Goal(bounds(rng) + SHORT, InDomain(power)), algebra.PowerDefined(rng.randrange(4))


def have(rng):
    return any_goal(rng), algebra.Have(comparison(rng))


def instance(rng):
    general, value = comparison(rng), expression(rng, "xy", 1)
    goal = any_goal(rng) if rng.random() < 0.3 else Goal(SHORT, replace(general, {x: value}))
    return goal, algebra.Instance(general, signs_of_variables(rng), (x,), (value,))


def cases(rng):
    return any_goal(rng), algebra.Cases(comparison(rng))


def contradict(rng):
    goal = any_goal(rng)
    comparisons = [link for link in goal.given if isinstance(link, Rel)]
    return goal, algebra.Contradict(rng.choice((*comparisons[:2], comparison(rng))))


def rewrite(rng):
    old, new = rng.choice((x, x, expression(rng, "xy", 1))), expression(rng, "xy", 1)
    goal = any_goal(rng)
    claim = Rel(Sum(y * old, "y", ONE, number(2)) + goal.claim.lhs, goal.claim.sign, old)
    equal = [Rel(old, "=", new)] * rng.randint(0, 1)
    return Goal((*goal.given, *equal), claim), algebra.Rewrite(old, new)


def curve_claim(rng, at):
    """A claim that is tight, or nearly so, at a point; and the first two derivatives of its gap."""
    f = one_of(rng, CURVES) + constant(rng) * one_of(rng, CURVES)
    level = replace(f, {x: at}) if at != OO and rng.random() < 0.7 else constant(rng)
    claim = Rel(f, rng.choice(ORDERS), level)
    slope = derivative(gap(claim)[0], x) if rng.random() < 0.9 else constant(rng)
    return claim, slope, derivative(slope, x) if rng.random() < 0.9 else constant(rng)


def bound(rng, signs=ORDERS):
    return Rel(x, rng.choice(signs), number(rng.choice((0, 0, 1, 1, -1, 2, Fraction(1, 2)))))


def mostly(rng, *links):
    return (*(link for link in links if link.rhs != OO and rng.random() < 0.85), *SHORT)


def monotone(rng):
    start = bound(rng) if rng.random() < 0.9 else Rel(x, "<", OO)
    stops = (bound(rng),) * rng.randint(0, 1)
    claim, slope, _ = curve_claim(rng, start.rhs)
    rule = calculus.Monotone(x, start, stops, slope, (tree("x*ln(x)"), 1 / x)[: rng.randint(0, 2)])
    return Goal(mostly(rng, start, *stops), claim), rule


def concave(rng):
    lower, upper = bound(rng, (">", ">=")), bound(rng, ("<", "<="))
    claim, slope, bend = curve_claim(rng, rng.choice((lower, upper)).rhs)
    rule = calculus.Concave(x, lower, upper, slope, bend, (tree("x*ln(x)"),) * rng.randint(0, 1))
    return Goal(mostly(rng, lower, upper), claim), rule


def convex(rng):
    at, limits = bound(rng).rhs, tuple(bound(rng) for _ in range(rng.randint(0, 2)))
    claim, slope, bend = curve_claim(rng, at)
    return Goal(mostly(rng, *limits), claim), calculus.Convex(x, at, limits, slope, bend)


def induction(rng):
    lhs, rhs = (replace(one_of(rng, TERMS), {k: x}) for _ in range(2))
    base, stops = constant(rng), (Rel(x, rng.choice(ORDERS), number(4)),) * rng.randint(0, 1)
    given = (*mostly(rng, Rel(x, ">=", base), *stops), *[IsInt(x)] * (rng.random() < 0.8))
    return Goal(given, Rel(lhs, rng.choice(SIGNS), rhs)), calculus.Induction(x, base, stops)


def end(rng):
    return one_of(rng, "0, 1, 2, 3, x, y, x + 1")


def termwise(rng):
    lo, hi = end(rng), end(rng)
    ends = rng.choice(((lo, hi), (lo, hi), (lo + 1, hi + 1), (end(rng), end(rng))))
    left, right = Sum(one_of(rng, TERMS), "k", lo, hi), Sum(one_of(rng, TERMS), "k", *ends)
    rhs = rng.choice((right, y * right, k * right, right - left, ZERO))
    return Goal(SHORT, Rel(left, rng.choice(SIGNS), rhs)), sums.Termwise()


def split_sum(rng):
    body, lo, middle, hi = one_of(rng, TERMS), end(rng), end(rng), end(rng)
    head = Sum(body if rng.random() < 0.8 else k, "k", lo, middle)
    tail = Sum(body, "k", middle + rng.choice((1, 1, 1, 0, 2)), hi if rng.random() < 0.8 else x)
    return Goal(SHORT, Rel(Sum(body, "k", lo, hi), "=", head + tail)), sums.SplitSum()


def series(rng):
    return Sum(one_of(rng, TAILS), "k", number(rng.randint(1, 3)), OO)


def converges(rng):
    subject = series(rng)
    model = rng.choice((subject, series(rng), ZERO, -1 * series(rng)))
    start, skip = number(rng.randint(0, 3)), number(rng.randint(-1, 1))
    rule = sums.Converges(model, start, skip, rng.random() < 0.5)
    return Goal((), InDomain(subject)), rule


def telescope(rng):
    f, lo = (
        Sum(one_of(rng, "1/k, 1 + 1/k, 1/k^2, k, 1"), "k", ZERO, ZERO),
        number(rng.randint(0, 2)),
    )
    body = term_at(f, k) - term_at(f, k + 1) if rng.random() < 0.7 else one_of(rng, TAILS)
    subject = Sum(body, "k", lo, OO)
    claim = rng.choice((InDomain(subject), Rel(subject, "=", term_at(f, rng.choice((lo, ONE))))))
    return Goal((), claim), sums.Telescope(f)


def differences(rng):
    f, lo, hi = Sum(one_of(rng, TERMS), "k", ZERO, ZERO), end(rng), end(rng)
    body = term_at(f, k + 1) - term_at(f, k) if rng.random() < 0.7 else one_of(rng, TERMS)
    value = term_at(f, rng.choice((hi + 1, hi + 1, hi))) - term_at(f, lo)
    return Goal(SHORT, Rel(Sum(body, "k", lo, hi), "=", value)), sums.Differences(f)


MAKERS = {
    "Assumption": assumption,
    "Evaluate": evaluate,
    "Bounds": by_bounds,
    "Subdivide": subdivide,
    "Rearrange": rearrange,
    "Cite": cite,
    "PowerDefined": power_defined,
    "Have": have,
    "Instance": instance,
    "Cases": cases,
    "Contradict": contradict,
    "Rewrite": rewrite,
    "Monotone": monotone,
    "Concave": concave,
    "Convex": convex,
    "Induction": induction,
    "Termwise": termwise,
    "SplitSum": split_sum,
    "Converges": converges,
    "Telescope": telescope,
    "Differences": differences,
}
