"""The sign chart: a comparison in one variable can change only at a few critical points."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby, pairwise

from theorykit.kernel.evaluation.exact import decide
from theorykit.kernel.goal import gap, implied
from theorykit.kernel.values import Undecided
from theorykit.prover.algebra.expressions import Form
from theorykit.prover.algebra.roots import zeros
from theorykit.prover.algebra.trees import free_calls
from theorykit.prover.explaining.document import formulas
from theorykit.prover.solving.regions import Branch, Move
from theorykit.prover.solving.tidying import tidy
from theorykit.terms import ZERO, Expr, Rel, Var, replace, variables

_MAX_SIGNS = 4  # absolute values and square roots


def sign_chart(relation: Rel, x: Var) -> Move | None:
    """Return the intervals on which a comparison is seen to hold, or None if it cannot tell.

    A critical point may be overlooked, so `solve` proves the answer both ways.
    """
    if variables(relation) != {x.name}:
        return None
    with suppress(Undecided):
        points = _critical_points(relation, x)
        between = [(a + b) / 2 for a, b in pairwise(points)]
        inside = [points[0] - 1, *between, points[-1] + 1] if points else [ZERO]
        # The cells of the chart: an open interval at each even place, and a point at each odd one.
        cells = [
            (points if place % 2 else inside)[place // 2] for place in range(2 * len(points) + 1)
        ]
        truths = [decide(relation, {x.name: value}) for value in cells]
        runs = groupby(range(len(cells)), key=truths.__getitem__)
        region = tuple(_interval(x, points, list(run)) for holds, run in runs if holds)
        where = ("at and between ", *formulas(points)) if points else ("everywhere",)
        return Move(region, ("by the signs ", *where)) if region else None
    return None


def _interval(x: Var, points: list[Expr], run: list[int]) -> Branch:
    first, last = run[0], run[-1]
    if first == last and first % 2:
        return (Rel(x, "=", points[first // 2]),)
    lower = [Rel(x, ">=" if first % 2 else ">", points[(first - 1) // 2])] if first else []
    is_bounded = last < 2 * len(points)
    upper = [Rel(x, "<=" if last % 2 else "<", points[last // 2])] if is_bounded else []
    return *lower, *upper


def _critical_points(relation: Rel, x: Var) -> list[Expr]:
    """Return, in order, the zeros of the gap, the corners, and the edges of the domain."""
    terms = [gap(link)[0] for link in (relation, *implied([relation])) if isinstance(link, Rel)]
    terms += [c.args[0] for c in free_calls(relation) if c.op == "abs"]
    points: list[Expr] = []
    for term in terms:
        for piece in _pieces(term):
            form = Form()
            for zero in zeros(form, form.settle(piece)[0], x):
                is_real = not variables(zero) and decide(Rel(zero * 0, "=", ZERO), {})
                if is_real and not any(decide(Rel(zero, "=", p), {}) for p in points):
                    points.append(tidy(zero))
    return sorted(
        points, key=lambda p: sum(bool(decide(Rel(q, "<", p), {})) for q in points if q != p)
    )


def _pieces(term: Expr) -> Iterator[Expr]:
    """Yield terms without `abs`, and with one `sqrt` fewer, among whose zeros are the term's."""
    calls = list(dict.fromkeys(c for c in free_calls(term) if variables(c)))
    if sum(c.op in ("abs", "sqrt") for c in calls) > _MAX_SIGNS:
        raise Undecided
    if bars := next((c for c in calls if c.op == "abs"), None):
        for way in (1, -1):
            yield from _pieces(replace(term, {bars: way * bars.args[0]}))
    else:
        root = next((c for c in calls if c.op == "sqrt"), None)
        yield term * replace(term, {root: -root}) if root else term
