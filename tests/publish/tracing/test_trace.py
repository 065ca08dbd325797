"""A function's formula is the one that it computes, or else it is refused."""

import contextlib
import functools
import itertools
import math
import operator
import sys
from fractions import Fraction
from math import log

import numpy as np
import pytest

from theorykit import TheorykitError, catalog, parse
from theorykit.metrics.confusion.measures import MEASURES
from theorykit.publish.tracing.trace import trace

SEVEN = 7
check = isinstance
same = operator.is_
ticks = itertools.count()


def entropy_term(p):
    return -p * math.log2(p)


def entropy(p):
    return entropy_term(p) + entropy_term(1 - p)


def optional(x, /, weight=None, *, scale=2, halve=True):
    weight = 3 if weight is None else weight
    return scale * weight * x / 2 if halve else x


@pytest.mark.parametrize(
    ("function", "formula"),
    [
        (lambda tp, fn: tp / (tp + fn), "TP/(TP + FN)"),
        (lambda a, b: sum([a, b]) / 2, "(a + b)/2"),
        (lambda x: x**0.5 + x ** (1 / 3) - 0.1 + -2.5e-7, "sqrt(x) + x^(1/3) - 0.1 + (-2.5e-7)"),
        (lambda x: Fraction(1, 3) * x + np.float64(2) * x, "1/3*x + 2*x"),
        (lambda x: np.exp(-x) * np.pi + np.maximum(x, 0), "exp(-x)*pi + max(x, 0)"),
        (lambda x, y: max(x, y, 1) - min([x, 0]), "max(x, y, 1) - min(x, 0)"),
        (lambda x: math.e**x / math.sqrt(2 * math.pi), "exp(x)/sqrt(2*pi)"),
        (lambda n, δ: math.ceil(log(1 / δ) / n) + n // 2, "ceil(ln(1/delta)/n) + floor(n/2)"),
        (lambda n, k, lambda_: math.comb(n, k) * abs(lambda_), "binomial(n, k)*abs(lambda)"),
        (lambda x: sum(x**k for k in range(1, 3)), "x^1 + x^2"),
        (entropy, "-p*(ln(p)/ln(2)) + (-(1 - p)*(ln(1 - p)/ln(2)))"),
        (optional, "scale*3*x/2"),
        (functools.partial(optional, scale=5), "15*x/2"),
        (lambda: 3, "3"),
        (lambda x: (x == 123) + float(np.asarray(x)), "1[x = 123] + x"),
        (lambda a, b: np.mean([a, b]) / np.log(2), "(a + b)/2/ln(2)"),
    ],
)
def test_arithmetic_is_recorded_as_written(function, formula):
    assert trace(function).shown.term == parse(formula).tree


@pytest.mark.parametrize("name", MEASURES)
def test_the_librarys_own_measures_give_the_catalogs_formulas(name):
    assert trace(MEASURES[name]).shown.term == catalog.lookup(name).formula.tree


def guarded(a, b):
    try:
        return a / b
    except ZeroDivisionError:
        return 0


def suppressed(a, b):
    with contextlib.suppress(ZeroDivisionError):
        return a / b
    return 0


def swallowing(x):
    with contextlib.suppress(BaseException):
        return 1 if x > 100 else x
    return x


def matching(x):
    match x:
        case complex():
            return 0
    return x


def collatz(n):
    while n != 1:
        n = 3 * n + 1
    return n


def doubling(x):
    for _ in range(60):
        x = x * x
    return x


def deep(x):
    for _ in range(200):
        x = x + 1
    return x


@functools.singledispatch
def dispatched(x):
    return x


dispatched.register(float, lambda x: 2 * x)


@pytest.mark.parametrize(
    ("function", "reason"),
    [
        (lambda x: 0 if x == 123 else x, "branches"),
        (lambda x: x if x != 123 else 0, "branches"),
        (lambda x: 0 if x in (123, 456) else x, "branches"),
        (lambda x, y: sorted([x, y])[0], "branches"),
        (collatz, "branches"),
        (lambda x, y: x / (y or 1), "branches"),
        (lambda x: 0 if not x - 123 else x, "branches"),
        (lambda x: {123: 0}.get(x, x), "looks an argument up"),
        (lambda x: 0 if x is SEVEN else x, "`is`"),
        (lambda x, y: 0 if x is y else x, "`is`"),
        (lambda x: 0 if x is True else x, "`is`"),
        (lambda x: 0 if operator.is_(x, SEVEN) else x, "`is_`"),
        (lambda x, y: 0 if same(x, y) else x, "returns 0 at x = 1, y = 1"),
        (lambda x: 0 if isinstance(x, complex) else x, "`isinstance`"),
        (lambda x: 0 if type(x) in [bool] else x, "`type`"),
        (lambda x: 0 if check(x, int) else x, "returns 0 at x = 2"),
        (dispatched, "returns 0.5 at x = 0.25"),
        (matching, "matches on a type"),
        (guarded, "`try`"),
        (lambda a, b: 2 * guarded(a, b), r"\(in guarded\)"),
        (suppressed, "`with`"),
        (swallowing, "`with`"),
        (lambda x: math.sin(x), "to a float"),
        (lambda x: int(x), "to an integer"),
        (lambda n: sum(range(n)), "to an integer"),
        (lambda x: len(f"{x}"), "to text"),
        (lambda x: round(x, 2), "rounds"),
        (lambda x: x % 2, "remainder"),
        (lambda x: np.cbrt(x), "numpy.cbrt"),
        (lambda x: [2 * term for term in x], "sequence"),
        (lambda x: x ^ 2, "needs actual numbers"),
        (lambda x: x.real, "needs actual numbers"),
        (lambda x: x + next(ticks), "something else on each call"),
        (lambda x: (x, x), "a tuple"),
        (lambda x: None, "a NoneType"),
        (lambda x: x + math.nan, "has nan"),
        (lambda *xs: xs[0], "names no variable"),
        (lambda e: e, "'e' cannot be a variable"),
        (lambda tp, TP: tp - TP, "print alike"),
        (doubling, "over 5,000 terms"),
        (deep, "100 operations deep"),
    ],
)
def test_anything_else_is_refused(function, reason):
    tracer = sys.gettrace()
    with pytest.raises(TheorykitError, match=reason):
        trace(function)
    assert sys.gettrace() is tracer
