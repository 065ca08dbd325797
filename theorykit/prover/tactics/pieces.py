"""Tactics that cut the range of a lone variable into pieces."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from theorykit.kernel.goal import gap
from theorykit.kernel.ranges import Ranges
from theorykit.kernel.rules.algebra import Cases, Subdivide
from theorykit.prover.algebra.expressions import size
from theorykit.prover.algebra.roots import bounds_on
from theorykit.prover.search.comparison import INEQUALITIES, Comparison, on
from theorykit.prover.search.engine import Plan
from theorykit.terms import Rel, Var, number

_MAX_PIECES = 120
_MAX_HALVINGS = 14
End = Fraction | float


def _middle(lo: End, hi: End) -> Fraction:
    """A simple number well inside an interval."""
    if isinstance(lo, float):
        return Fraction(0) if hi > 0 else -_middle(-hi, -lo)
    if lo < 0 < hi:
        return Fraction(0)
    if isinstance(hi, float):
        return Fraction(max(1, 2 * int(lo)))
    centre, limit = (lo + hi) / 2, 1
    while abs(centre.limit_denominator(limit) - centre) > (hi - lo) / 8:
        limit *= 2
    return centre.limit_denominator(limit)


def _span(view: Comparison) -> tuple[Var, End, End] | None:
    if len(view.variables) != 1 or not view.is_prime or view.form.discrete(view.core):
        return None
    (x,) = view.variables
    (lo, _), (hi, _) = Ranges((*view.given, *bounds_on(x, view.given))).of(x)
    return (x, lo, hi) if lo < hi else None


@on(*INEQUALITIES)
def enclosure(view: Comparison) -> Iterator[Plan]:
    """Interval arithmetic on small pieces, for a gap that stays clear of zero."""
    if not (span := _span(view)) or 0 in view.samples.signs(view.gap):
        return
    x = span[0]
    for claim in dict.fromkeys((view.claim, view.form.relation(view.core, view.sign))):
        cuts, pending = list[Fraction](), [(*span[1:], 0)]
        while pending and len(cuts) < _MAX_PIECES:
            lo, hi, halvings = pending.pop()
            piece = [Rel(x, ">=", number(lo))] if isinstance(lo, Fraction) else []
            piece += [Rel(x, "<=", number(hi))] if isinstance(hi, Fraction) else []
            view.search.spend(20 + 4 * size(gap(claim)[0]))
            if not Ranges((*view.given, *piece)).shows(claim):
                cuts.append(middle := _middle(lo, hi))
                pending += [(lo, middle, halvings + 1), (middle, hi, halvings + 1)]
                if halvings > _MAX_HALVINGS:
                    break
        if not pending:
            yield view.via(claim, Plan(Subdivide(x, tuple(sorted(cuts)))))


@on(*INEQUALITIES)
def halving(view: Comparison) -> Iterator[Plan]:
    """Prove the claim on each half of its range, perhaps for different reasons."""
    if span := _span(view):
        x, lo, hi = span
        yield Plan(Cases(Rel(x, ">=", number(_middle(lo, hi)))))
