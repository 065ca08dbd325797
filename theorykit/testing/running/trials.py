"""Putting inputs to the function under test, within a budget, and judging each outcome."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache

import numpy as np

from theorykit.testing.inputs.cases import Case
from theorykit.testing.reference import Exact, Metric, close
from theorykit.testing.running.calls import Outcome

_GUARD = 1e-7  # the largest epsilon in use that keeps a log loss finite
_NEAR_AN_END = 1e-3  # of a probability, for a guard to matter
_LOSSES = 9  # each hang costs three of these, and each crash one
_UNDEFINED = ("ZeroDivisionError", "UndefinedMetricError")
_COSTS = {"hang": 3, "crash": 1}


class Fault(Enum):
    """What can be amiss with one call, in the order of a report."""

    CRASH = auto()
    HANG = auto()
    WRONG = auto()
    NOT_A_NUMBER = auto()
    NAN_ACCEPTED = auto()
    INVENTED = auto()
    CHANGED = auto()
    CONVENTION = auto()
    CLIPPED = auto()
    REFUSED = auto()
    ROUNDING = auto()
    UNJUDGED = auto()  # the user's reference failed, so the value is neither right nor wrong


@dataclass(frozen=True)
class Trial:
    """One call, with the right answer and the faults that the two show."""

    case: Case
    outcome: Outcome
    expected: Exact | None
    faults: frozenset[Fault]


class BudgetSpent(Exception):
    """The audit has used up its time, or lost too many processes. The message says which."""


@dataclass
class Bench:
    """A function under test. `reset` makes it forget earlier calls, where that can be done."""

    run: Callable[[Case], Outcome]
    reset: Callable[[], None]
    metric: Metric
    tolerance: float
    undefined: float | None  # the value that the function is declared to give for 0/0
    weight_name: str = ""
    reference: Callable[[Case], Outcome] | None = None  # the user's own
    reference_failure: str = ""  # the first
    deadline: float = math.inf
    losses: int = 0

    def trial(self, case: Case) -> Trial:
        """Call the function on one input, and judge what it does."""
        if time.monotonic() > self.deadline:
            raise BudgetSpent("the time ran out; a longer timeout allows more")
        if self.losses >= _LOSSES:
            raise BudgetSpent("the function hung or crashed too often")
        case = replace(case, weight_name=self.weight_name)
        outcome, judged = self.run(case), True
        self.losses += _COSTS.get(outcome.ending, 0)
        if self.reference is None:
            expected = _expected(self.metric, case)
        else:
            answer = self.reference(case)
            self.losses += _COSTS.get(answer.ending, 0)
            expected = answer.value if math.isfinite(answer.value) else None
            judged = answer.ending in ("number", "none") or answer.text.startswith(_UNDEFINED)
            if not judged:
                self.reference_failure = self.reference_failure or answer.text
            # The slower of the two decides how large the inputs may grow.
            outcome = replace(
                outcome,
                seconds=max(outcome.seconds, answer.seconds),
                elapsed=max(outcome.elapsed, answer.elapsed),
            )
        fault = self._fault(case, outcome, expected) if judged or outcome.fatal else Fault.UNJUDGED
        faults = {fault, Fault.CHANGED if outcome.changed else None}
        return Trial(case, outcome, expected, frozenset(filter(None, faults)))

    def _fault(self, case: Case, outcome: Outcome, expected: Exact | None) -> Fault | None:
        if outcome.fatal:
            return Fault.HANG if outcome.ending == "hang" else Fault.CRASH
        if expected is None:
            if not math.isfinite(outcome.value):
                return None
            if case.has_nan:
                return Fault.NAN_ACCEPTED
            return Fault.CONVENTION if outcome.value == self.undefined else Fault.INVENTED
        if outcome.ending in ("raised", "memory"):
            return Fault.REFUSED
        if outcome.ending == "object":
            return Fault.NOT_A_NUMBER
        # NaN or None is how many functions decline. On plain input, it is only a wrong result.
        if math.isnan(outcome.value) and self._is_borderline(case):
            return Fault.REFUSED
        if outcome.ending == "none":
            return Fault.NOT_A_NUMBER
        if not close(outcome.value, expected, self.tolerance):
            is_clipped = self.metric.name == "log_loss" and _is_guarded_log_loss(
                outcome.value, case, expected, self.tolerance
            )
            return Fault.CLIPPED if is_clipped else Fault.WRONG
        return None if outcome.value == float(expected) else Fault.ROUNDING

    def _is_borderline(self, case: Case) -> bool:
        """Return whether an input is at an edge, such as a weight of 0 or an absent class."""
        if 0 in case.weights:
            return True
        if self.metric.name == "log_loss" and {0, 1} & set(case.values):  # 0*ln(0) is NaN in floats
            return True
        if self.metric.ranks:
            absent = len(set(case.labels)) < (case.width or 2)
            return absent or any(map(math.isinf, case.values))
        return (
            len(set(zip(case.labels, case.values, strict=True))) < (self.metric.classes or 2) ** 2
        )


def _is_guarded_log_loss(value: float, case: Case, exact: Exact, tolerance: float) -> bool:
    """Return whether a value is the log loss of probabilities that were kept away from 0 and 1.

    Libraries clip them, or add an epsilon, by at most `_GUARD`.
    """
    labels, p = case.arrays()
    if not len(labels) or ((p > _NEAR_AN_END) & (p < 1 - _NEAR_AN_END)).all():
        return False
    given = p[np.arange(len(p)), labels.astype(int)] if case.width else abs(p - (labels != 1))
    least = np.average(-np.log(given.astype(float) + 2 * _GUARD), weights=case.weights or None)
    return bool(least - tolerance <= value <= float(exact) + 2 * _GUARD + tolerance)


@lru_cache(maxsize=4096)  # a test suite audits many functions on the same inputs
def _expected(metric: Metric, case: Case) -> Exact | None:
    if case.repeat and not case.step and not case.width:
        return metric.exact(*replace(case, repeat=()).arrays(), weights=case.repeat)
    return metric.exact(*case.arrays(), weights=case.weights or None)
