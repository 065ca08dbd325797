"""A normal form has the value of what was read, wherever that is defined and the facts hold."""

from contextlib import suppress
from fractions import Fraction
from math import prod

import pytest
from hypothesis import given, settings

from tests.kernel import oracle, sampling
from tests.kernel.sampling import ORDERS, hypotheses, tree
from theorykit.kernel.normal_form.field import Field
from theorykit.kernel.values import Undecided, fraction
from theorykit.terms import ONE, OO, ZERO, Rel, Sum, Var, call, number


def written(field, ratio):
    """A normal form as a tree, by the meaning that `Atom` gives to each generator."""

    def atom(index):
        found = field.atoms[index]
        args, unit = [written(field, arg) for arg in found.args], number(found.unit)
        match found.op:
            case "var":
                return found.source
            case "exp":
                return call("exp", unit * args[0])
            case "root":
                return args[0] ** unit
            case "parity":
                return (-ONE) ** args[0]
            case "sum":
                return Sum(found.source.body, found.source.index, *(*args, OO)[:2])
        return call(found.op, *args)

    def polynomial(p):
        terms = (
            prod((atom(i) ** int(n) for i, n in enumerate(powers) if n), start=number(fraction(c)))
            for powers, c in p.terms()
        )
        return sum(terms, ZERO)

    return polynomial(ratio.top) / polynomial(ratio.bottom)


def differs(expr, form, point):
    return oracle.truth(Rel(expr, "=", form), point) is not True


@settings(max_examples=5 * settings().max_examples)
@given(sampling.generators)
def test_a_normal_form_has_the_value_of_what_was_read(rng):
    exprs = [*sampling.lookalikes(rng), sampling.expression(rng, "xy", 3)][: rng.randint(2, 3)]
    terms = (Var("x"), Var("y"), sampling.expression(rng, "xy", 1))
    facts = [Rel(term, rng.choice(ORDERS), ZERO) for term in terms if rng.random() < 0.5]
    integers = [link for link in hypotheses("x in Z; y in Z") if rng.random() < 0.3]
    field = Field(integers)
    try:
        for fact in facts:
            field.learn(fact)
        forms = [written(field, form) for form in field.settle(*exprs)]
    except Undecided:
        return
    for point in sampling.points(rng, (*facts, *integers), "xy", tries=8):
        with suppress(oracle.Unsure):
            if all(oracle.is_defined(expr, point) for expr in exprs):
                for expr, form in zip(exprs, forms, strict=True):
                    assert not oracle.confirmed(differs, expr, form, point), (expr, facts, point)


@pytest.mark.parametrize(
    ("identity", "needed", "too_weak"),
    [
        ("sqrt(x^2) = x", "x >= 0", ""),
        ("ln(x*y) = ln(x) + ln(y)", "x > 0", ""),
        ("ln(x^2) = 2*ln(-x)", "x <= 0", ""),
        ("0^x = 0", "x > 0", "x >= 0"),
        ("(x^y)^2 = x^(2*y)", "x > 0", "x >= 0"),
        ("binomial(x, y) = 0", "y > x", "y >= x"),
        ("binomial(x, y) = 0", "y < 0", "y <= 0"),
        ("binomial(x, y)*factorial(y) = factorial(x)/factorial(x - y)", "0 <= y <= x", "y >= 0"),
        ("sqrt(x*y) = sqrt(x)*sqrt(abs(y))", "x >= 0; y >= 0", "x >= 0"),
    ],
)
def test_a_law_is_used_only_with_the_signs_that_it_needs(identity, needed, too_weak):
    def is_seen(facts):
        field, link = Field(), tree(identity)
        for fact in hypotheses(facts):
            field.learn(fact)
        return not field.settle(link.lhs - link.rhs)[0]

    assert is_seen(needed)
    assert not is_seen(too_weak)


def test_equal_ratios_hash_alike():
    field = Field()
    a, b, c = field.settle(tree("(x^2 - 1)/(x - 1)"), tree("1 + x"), tree("x"))
    assert len({a, b, c}) == 2


def test_division_leaves_no_term_that_the_divisor_divides():
    field = Field()
    (ratio,) = field.settle(tree("(x^3*y + 2*x + y)/(2*x*y - 1)"))
    whole, left = ratio.divided()
    assert (whole.top, left.top) == divmod(ratio.top, ratio.bottom)
    assert field.read(tree("x/4 + 1/2")).factors()[0] == Fraction(1, 4)
