"""Two totals, one inside the other, and when they may be taken in the other order."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from theorykit.kernel.binders.existence import is_bounded_interval, is_limit, unknown_calls
from theorykit.kernel.binders.functions import GAMMA, is_call
from theorykit.kernel.binders.scope import Scope
from theorykit.kernel.binders.writing import base_of, factors_of, product
from theorykit.kernel.sequent import DOMINATED, conditions
from theorykit.terms import ONE, Binder, Expr, bind, call, variables, walk


def exchanges(scope: Scope, total: Binder) -> Iterator[Binder]:
    """Yield a total with each total in its body moved outside, wherever that keeps its value."""
    factors = factors_of(total.body)
    for factor in factors:
        base, n = base_of(factor)
        if not (isinstance(base, Binder) and base.op in ("sum", "integral") and n in (1, 2)):
            continue
        if total.index in variables(_over(base, ONE)):
            continue
        rest = [other for other in factors if other != factor] + [base] * (int(n) - 1)
        body = product([*rest, base.body])
        if not (is_limit(total) and is_limit(base)) or _commute(scope, base, total, body):
            yield _over(base, _over(total, body))


def _over(binder: Binder, body: Expr) -> Binder:
    return bind(binder.op, binder.index, binder.domain, body, binder.where)


def _commute(scope: Scope, first: Binder, second: Binder, body: Expr) -> bool:
    """Return whether a body meets the hypothesis of Tonelli's theorem or of Fubini's."""
    _, outer, inside = scope.inside(_over(first, _over(second, body)))
    assert isinstance(inside, Binder)
    _, inner, term = outer.inside(inside)
    term = inner.normal(term)
    if not {-1, 1} <= inner.signs(term):
        return True
    if all(x.op == "mean" or is_bounded_interval(x.domain) for x in (first, second)):
        indices = {first.index, second.index}
        is_known = not any(unknown_calls(_over(x, body)) for x in (first, second))
        is_known = is_known and not any(
            isinstance(t, Binder) or is_call(t, GAMMA) for t in walk(body)
        )
        if is_known and not any(indices & variables(need) for need in conditions(body)):
            return True  # a known function that is defined everywhere is bounded there
        if all(isinstance(end, Fraction) for end, _ in inner.range(term)):
            return True
    size = _over(first, _over(second, call("abs", body)))
    return _is_said_to_converge(scope, size) or scope.states(DOMINATED)


def _is_said_to_converge(scope: Scope, total: Binder) -> bool:
    consulting = scope.reading.consulting
    for source, fact in list(scope.about(total, "converges")):
        if fact not in consulting:
            consulting.add(fact)
            try:
                is_it = scope.normal(fact.args[0]) == scope.normal(total)
            finally:
                consulting.remove(fact)
            if is_it:
                scope.reading.used.add(source)
                return True
    return False
