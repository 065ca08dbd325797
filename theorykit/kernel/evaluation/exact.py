"""Evaluation that also settles ties, by algebra, and sums series."""

from __future__ import annotations

from contextlib import suppress

from theorykit.kernel.effort import MAX_STEP_WORK, allowing
from theorykit.kernel.evaluation.series import enclose_sum, sum_series
from theorykit.kernel.normal_form.field import Field
from theorykit.kernel.values import Evaluator, Point, Undecided, Undefined, Value, refining
from theorykit.terms import ZERO, Call, Expr, Link, Rel, Sum, variables, walk


def decide(link: Link, point: Point) -> bool | None:
    """Whether a link is true at a point, or None if it is undefined. May raise `Undecided`.

    >>> from theorykit.terms import call
    >>> decide(Rel(call("ln", 4), "=", 2 * call("ln", 2)), {})
    True
    """
    try:
        with allowing(MAX_STEP_WORK):
            return refining(lambda: ExactEvaluator(point).holds(link))
    except Undefined:
        return None
    except RecursionError:
        raise Undecided from None


class ExactEvaluator(Evaluator):
    """An evaluator with the normal form to fall back on."""

    def vanishes(self, expr: Expr) -> bool:
        """Whether the expression, which has a value, is zero in normal form."""
        closed = self.at_point(expr)
        return not self._field(closed).settle(closed)[0]

    def series(self, series: Sum) -> Value:
        """The value of an infinite sum."""
        closed = self.at_point(series)
        if not isinstance(closed, Sum) or variables(closed):
            raise Undecided
        return sum_series(self, closed, self._field(closed))

    def long_sum(self, total: Sum, lo: int, hi: int) -> Value:
        """The value of a sum that has too many terms to add up."""
        return enclose_sum(self, total, lo, hi)

    def _field(self, closed: Expr) -> Field:
        """A field that knows the signs of the constant bases in an expression."""
        field, plain = Field(), Evaluator({})
        for term in reversed(list(walk(closed))):
            if isinstance(term, Call) and term.op in ("^", "abs", "sqrt", "ln", "min", "max"):
                base = term.args[0] - term.args[1] if term.op in ("min", "max") else term.args[0]
                with suppress(Undecided, Undefined):
                    if not variables(base) and (sign := plain.sign(base)):
                        field.learn(Rel(base, ">" if sign > 0 else "<", ZERO))
        return field
