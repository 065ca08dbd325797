"""Making a failing input as small and as plain as it can be while it still fails."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from theorykit.testing.inputs.cases import Case
from theorykit.testing.running.trials import Bench, BudgetSpent, Trial

_CALLS = 250  # for one finding
_ROWS = 3_000_000  # in all those calls together
_FEW = 10  # rows, of which every small subset is tried


def shrink(bench: Bench, trial: Trial, fails: Callable[[Trial], bool]) -> Trial:
    """Move to a simpler input that `fails` until there is none, or the budget is used up."""
    seen, rows = {repr(trial.case)}, 0
    candidates = _simpler(trial.case, bench.metric.ranks)
    with suppress(BudgetSpent):
        while len(seen) < _CALLS and rows < _ROWS and (case := next(candidates, None)):
            classes = case.width or len({*case.labels, *case.values})
            if repr(case) in seen or classes < bench.metric.classes:
                continue
            seen.add(repr(case))
            rows += len(case)
            if fails(attempt := bench.trial(case)):
                trial, candidates = attempt, _simpler(case, bench.metric.ranks)
    return trial


def _simpler(case: Case, ranks: bool) -> Iterator[Case]:
    """Yield non-empty inputs near this one, the most reduced first, to save calls."""
    if case.step:
        yield replace(case, step=0.0)
    yield from _fewer_rows(case)
    if case.weights:
        yield replace(case, weights=())
    for i, weight in enumerate(case.weights):
        if weight != 1:
            yield replace(case, weights=(*case.weights[:i], 1.0, *case.weights[i + 1 :]))
    if case.repeat:
        yield from _fewer_repeats(case)
    elif ranks and not case.width:  # the rows of a table must still add up to 1
        yield from _plainer_scores(case)


def _fewer_rows(case: Case) -> Iterator[Case]:
    size = len(case.labels)
    if size <= _FEW:
        for count in range(1, min(size, 4)):
            yield from map(case.rows, combinations(range(size), count))
    width = size // 2
    while width:
        for start in range(0, size, width):
            yield case.rows(i for i in range(size) if not start <= i < start + width)
        width //= 2


def _fewer_repeats(case: Case) -> Iterator[Case]:
    yield replace(case, repeat=(), step=0.0)
    if len(case) <= _FEW**2:
        labels, values = (tuple(array.ravel().tolist()) for array in case.arrays())
        yield Case(labels, values, case.dtype, case.label_dtype, width=case.width)
    for i, count in enumerate(case.repeat):
        if count > 1:
            yield replace(case, repeat=(*case.repeat[:i], 1, *case.repeat[i + 1 :]))
    for share in (1 / 2, 3 / 4, 9 / 10):
        yield replace(case, repeat=tuple(_round_down(count * share) for count in case.repeat))
    for share in (1 / 2, 9 / 10, 1):
        for i, count in enumerate(case.repeat):
            fewer = _round_down(count * share)
            yield replace(case, repeat=(*case.repeat[:i], fewer, *case.repeat[i + 1 :]))


def _round_down(count: float) -> int:
    """Return a count of at least 1, with two significant digits.

    >>> _round_down(46341), _round_down(0.5)
    (46000, 1)
    """
    whole = max(1, int(count))
    return whole - whole % int(10 ** max(0, len(str(whole)) - 2))


def _plainer_scores(case: Case) -> Iterator[Case]:
    if case.dtype != "float64":
        return
    if not case.has_nan and (ranked := case.ranked()).complexity < case.complexity:
        yield ranked
    for old in dict.fromkeys(filter(math.isfinite, case.values)):
        for new in (0.5, 0.0, 1.0, *(float(f"{old:.{digits}g}") for digits in (1, 2, 4, 8))):
            if math.isfinite(new) and len(repr(new)) < len(repr(old)):
                yield replace(case, values=tuple(new if v == old else v for v in case.values))
