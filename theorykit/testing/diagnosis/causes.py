"""Telling apart the causes of wrong values, and naming those that the evidence supports.

A known mistake is named when its model gives the function's own wrong values nearly everywhere
that the model is wrong. What no model fits is probed with the laws that need no reference.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from theorykit.testing.diagnosis.mistakes import Mistake, known_mistakes
from theorykit.testing.diagnosis.shrink import shrink
from theorykit.testing.inputs.cases import Case
from theorykit.testing.reference import TOLERANCE, close
from theorykit.testing.running.survey import Survey
from theorykit.testing.running.trials import Bench, BudgetSpent, Fault, Trial

_FIT = 0.9  # the share of a model's wrong values that must be seen; a second fault spoils the rest
_LEAST_EVIDENCE = 3
_MOST_MISSES = 25
_SLIGHT = 1e-5


@dataclass(frozen=True)
class Cause:
    """The name of the law that a wrong value breaks, and the mistake behind it, if known."""

    law: str = "exact_value"
    mistake: str | None = None


_UNSTEADY = Cause("repeatable", "the result depends on chance, or on earlier calls")
_SIZE = Cause(
    "replication",
    "overflow on large counts, or a shortcut for large inputs: "
    "it is right on the same rows in smaller numbers",
)
_ORDER = Cause("row_order", "order dependence: the same rows in another order give another value")
_SCALE = Cause(
    "increasing_map",
    "scores rounded, binned, squashed or subtracted: "
    "it is right on evenly spaced scores in the same order",
)
_NARROW = Cause(mistake="arithmetic in the arrays' own dtype: it is right on int64 and float64")
_WEIGHTS = Cause(mistake="the weights are mishandled: it is right when they are all 1")
_SLIGHTLY_OFF = Cause(mistake="a slight error, as from float32 or an epsilon added to a divisor")


def diagnose(bench: Bench, survey: Survey) -> Iterator[tuple[Trial, Cause]]:
    """Yield the smallest wrong trial of each cause."""
    wrong = [trial for trial in survey.trials if Fault.WRONG in trial.faults]
    if not wrong:
        return
    named: list[Mistake] = []
    fits = _fits(bench, survey.trials)
    while fits:
        mistake = max(fits, key=lambda m: len(fits[m]))
        explained = fits.pop(mistake)
        if len(explained) < _LEAST_EVIDENCE:
            break
        named.append(mistake)
        first = min(explained, key=lambda trial: trial.case.complexity)
        yield shrink(bench, first, partial(_explains, bench, mistake)), Cause(mistake=mistake.name)
        done = set(map(id, explained))
        fits = {m: [t for t in trials if id(t) not in done] for m, trials in fits.items()}

    # A fault that is reported already would show again on weighted inputs, as if it were new.
    probe_weights = not named and all(trial.case.weights for trial in wrong)

    def is_new(trial: Trial) -> bool:
        if trial.case.weights and not probe_weights:
            return False
        return Fault.WRONG in trial.faults and not any(_explains(bench, m, trial) for m in named)

    rest = _first_of_each(survey, lambda t: not t.case.repeat and is_new(t))
    # The close scores of a stepped input would only show a fault of the small ones again.
    skip_stepped = bool(rest)
    rest += _first_of_each(
        survey, lambda t: bool(t.case.repeat) and not (t.case.step and skip_stepped) and is_new(t)
    )
    for cause, trial in _probe_all(bench, rest).items():
        if cause == _UNSTEADY:
            yield trial, cause
        elif trial is rest[0] or cause == _SIZE or (cause.mistake and not trial.case.repeat):
            yield shrink(bench, trial, lambda t, c=cause: is_new(t) and _shows(bench, t, c)), cause  # type: ignore[misc]


def _first_of_each(survey: Survey, test: Callable[[Trial], bool]) -> list[Trial]:
    firsts = (next(filter(test, family), None) for family in survey.families.values())
    return [trial for trial in firsts if trial]


def _explains(bench: Bench, mistake: Mistake, trial: Trial) -> bool:
    if Fault.WRONG not in trial.faults or (value := mistake.predict(trial.case)) is None:
        return False
    return close(trial.outcome.value, value, bench.tolerance)


def _fits(bench: Bench, trials: Sequence[Trial]) -> dict[Mistake, list[Trial]]:
    """Return each mistake that the small trials support, with the wrong ones that it explains.

    A right value where the model is wrong tells against it more than another wrong value does.
    """
    answered = [
        trial
        for trial in trials
        if trial.expected is not None
        and math.isfinite(trial.outcome.value)
        and not trial.case.repeat
    ]
    wrong = [trial for trial in answered if Fault.WRONG in trial.faults]
    sample = wrong[:: len(wrong) // 40 + 1]
    fits = {}
    for mistake in known_mistakes(bench.metric):
        if not any(_explains(bench, mistake, trial) for trial in sample):
            continue
        hits, misses = [], 0
        for trial in answered:
            value = mistake.predict(trial.case)
            assert trial.expected is not None
            if value is None or close(value, trial.expected, bench.tolerance):
                continue
            if Fault.WRONG in trial.faults and close(trial.outcome.value, value, bench.tolerance):
                hits.append(trial)
            elif (misses := misses + (1 if Fault.WRONG in trial.faults else 3)) > _MOST_MISSES:
                break
        if misses <= _MOST_MISSES and len(hits) >= _FIT * (len(hits) + misses):
            fits[mistake] = hits
    return fits


def _probe_all(bench: Bench, trials: Sequence[Trial]) -> dict[Cause, Trial]:
    """Return the first trial that shows each cause.

    If results do not repeat, nothing else can be told.
    """
    causes: dict[Cause, Trial] = {}
    if trials:
        bench.reset()
    with suppress(BudgetSpent):
        for trial in trials:
            if _differs(bench, trial, trial.case):
                return {_UNSTEADY: trial}
            probes = (_SIZE, _WEIGHTS, _NARROW, _ORDER, _SLIGHTLY_OFF, _SCALE)
            causes.setdefault(next((c for c in probes if _shows(bench, trial, c)), Cause()), trial)
    return causes or {Cause(): trial for trial in trials[:1]}


def _shows(bench: Bench, trial: Trial, cause: Cause) -> bool:
    case = trial.case
    if cause == _SIZE:
        return bool(case.repeat) and all(_is_right(bench, _scaled(case, n)) for n in (8, 20, 50))
    if cause == _WEIGHTS:
        return bool(case.weights) and _is_right(bench, replace(case, weights=()))
    if cause == _NARROW:
        wide = "float64" if bench.metric.ranks and case.dtype != "int64" else "int64"
        usual = replace(case, dtype=wide, label_dtype="int64")
        return usual != case and _is_right(bench, usual)
    if cause == _ORDER:
        rows = range(len(case.labels))
        by_label = sorted(rows, key=case.labels.__getitem__)
        orders = (rows[::-1], by_label, by_label[::-1])
        return not case.step and any(_differs(bench, trial, case.rows(o)) for o in orders)
    if cause == _SCALE:
        by_order = bench.metric.ranks and not bench.metric.takes_probabilities
        return by_order and not case.step and _is_right(bench, case.ranked())
    if cause == _SLIGHTLY_OFF:
        assert trial.expected is not None
        return close(trial.outcome.value, trial.expected, _SLIGHT)
    return True


def _scaled(case: Case, size: int) -> Case:
    """Return the same runs over the same range of scores, in about `size` rows."""
    fewer = tuple(1 + size * count // len(case) for count in case.repeat)
    return replace(case, repeat=fewer, step=case.step * (len(case) // size))


def _is_right(bench: Bench, case: Case) -> bool:
    return bench.trial(case).faults <= {Fault.ROUNDING, Fault.CHANGED}


def _differs(bench: Bench, trial: Trial, case: Case) -> bool:
    before, after = trial.outcome, bench.trial(case).outcome
    tolerance = max(bench.tolerance, TOLERANCE)
    return before.text != after.text and not close(before.value, after.value, tolerance)
