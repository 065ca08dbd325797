"""Notices a link that is about matrices, complex numbers or the like, for which reals do not do."""

from __future__ import annotations

import re
from collections.abc import Collection

from theorykit.formula.latex.names import BIG_LETTERS
from theorykit.formula.names import RANDOM
from theorykit.notes.reading.entries import Trait, calls, names_in
from theorykit.notes.steps.letters import always_applied, imaginary_unit, may_transpose
from theorykit.notes.steps.step import Step
from theorykit.terms import Apply, Call, Expr, Var, children, number, variables, walk

_DIFFERENTIAL = re.compile(r"d(?:[a-z]|\(.*\))\s*=")
_MEANS = tuple(Var(f"E{letter}") for letter in "UVWSTN")  # `ES^2` may not be `(ES)^2`
_LINEAR = ("+", "-", "neg", "E")


def other_structure(step: Step) -> str:
    """Return what a link may be about, if it does more than add and scale what is not real."""
    if any(calls(step.claim, "abs")) and imaginary_unit(step):
        return "complex numbers"
    if _DIFFERENTIAL.match(step.written.text) and Var("d") in walk(step.sides[-1]):
        return "differentials"
    factors = (factor for product in calls(step.claim, "*") for factor in product.args)
    if any(isinstance(x, Apply) and x.symbol == ("E", "[") for x in factors):
        return "an operator E"
    if any(power.args[0] in _MEANS for power in calls(step.claim, "^")):
        return "an operator E"
    if letter := _operator(step):
        return f"an operator {letter}"
    powers = calls(step.claim, "^")
    is_transposed = may_transpose(step, Var("T")) and any(map(_has_a_capital, powers))
    if is_transposed or _commutes_capitals(step):
        return "matrices"
    unreal = step.context.having(Trait.UNREAL) - names_in(step.context.directives.hypotheses)
    terms = (term for term in walk(step.claim) if variables(term) & unreal)
    return "matrices or complex numbers" * any(_needs_reals(term, unreal) for term in terms)


def _operator(step: Step) -> str:
    r"""Return a factor that may be a variance, a mean or a sum, as in `D(2X)` and `\Sigma xy`."""
    for letter, operands in always_applied(step, ("D", "M", "V", *BIG_LETTERS)):
        if letter in BIG_LETTERS or operands & RANDOM:
            return letter
    return ""


def _has_a_capital(power: Call) -> bool:
    return any(name[0].isupper() for name in variables(power.args[0]))


def _needs_reals(term: Expr, unreal: Collection[str]) -> bool:
    if not isinstance(term, Call) or term.op in (*_LINEAR, "=", "norm", "inner", "in"):
        return False
    found = [_is_unreal(part, unreal) for part in term.args]
    return all(found) if term.op == "*" else found[1] if term.op == "/" else any(found)


def _is_unreal(term: Expr, unreal: Collection[str]) -> bool:
    if isinstance(term, Var):
        return term.name in unreal
    is_linear = isinstance(term, Call) and term.op in (*_LINEAR, "*", "/")
    return is_linear and any(_is_unreal(part, unreal) for part in children(term))


def _commutes_capitals(step: Step) -> bool:
    """Return whether a link inverts or commutes a product of capitals."""
    declared = names_in(step.context.directives.hypotheses)
    suspects = [power.args[0] for power in calls(step.claim, "^") if power.args[1] == number(-1)]
    suspects += [x for x in calls(step.claim, "*") if _is_a_sandwich(x)]
    suspects += [step.sides[0]] if step.written.sign == "!=" else []
    return any(
        isinstance(part, Call)
        and part.op == "*"
        and sum(len(x) == 1 and x.isupper() and x not in declared for x in variables(part)) > 1
        for part in suspects
    )


def _is_a_sandwich(product: Call) -> bool:
    """Return whether a product is like `P D P^{-1}`, which nobody writes of numbers."""
    first, last = product.args
    while isinstance(first, Call) and first.op == "*":
        first = first.args[0]
    return last == first ** number(-1) or first == last ** number(-1)
