"""Tactics for integer variables: induction, and taking the first value apart."""

from __future__ import annotations

from collections.abc import Iterator

from theorykit.kernel.goal import mirrored
from theorykit.kernel.rules.algebra import Cases, Rearrange
from theorykit.kernel.rules.calculus import Induction
from theorykit.prover.search.comparison import Comparison, on
from theorykit.prover.search.engine import Plan
from theorykit.prover.tactics.derivatives import tightest
from theorykit.prover.tactics.logic import cite
from theorykit.prover.tactics.polynomials.positivity import is_rational_function
from theorykit.terms import IsInt, Rel, Var, rational, variables


def _counters(view: Comparison) -> Iterator[tuple[Var, Rel]]:
    """Each integer variable that stands inside a function, with a lower bound."""
    form = view.form
    for n in view.variables:
        if IsInt(n) in view.given and not all(map(form.is_algebraic, form.moving(view.core, n))):
            for bound in tightest(view, n, ">"):
                if bound.sign == ">=":
                    yield n, bound


@on(">", ">=", "=")
def induction(view: Comparison) -> Iterator[Plan]:
    """Induction from the lower bound."""
    for n, start in _counters(view):
        known = [x for x in view.given if isinstance(x, Rel) and n.name in variables(x)]
        if all(map(is_rational_function, known)):  # or else this is already a step on n
            yield Plan(Induction(n, start.rhs, tuple(tightest(view, n, "<"))))


@on(">", ">=", "=")
def first_value(view: Comparison) -> Iterator[Plan]:
    """Check the least value of an integer by itself."""
    for n in view.variables:
        for start in tightest(view, n, ">") if IsInt(n) in view.given else ():
            least = rational(start.rhs)
            test = Rel(n, ">", start.rhs)
            if start.sign == ">=" and (least is None or least < 8) and view.samples.split_by(test):
                yield Plan(Cases(test))


@on(">=")
def integer_slack(view: Comparison) -> Iterator[Plan]:
    """Between integers, `a >= b` follows from `a + 1 > b`, which leaves room for rounding."""
    claim = mirrored(view.claim) if "<" in view.claim.sign else view.claim
    if view.form.of_kind(view.core, "floor", "ceil"):
        high, low = claim.lhs + 1, claim.rhs
        yield Plan(Rearrange(Rel(high, ">=", low + 1)), (cite("integer gap", high, low),))
