"""Laws that a metric, a splitter or a learner must obey, as objects to call from any test.

Calling a law returns None if it holds on the given input, and raises AssertionError if not. The
laws that compare two results accept any values with `==`; numbers may differ by `tolerance`.

>>> from theorykit import metrics
>>> row_order(metrics.auc, [0, 1, 1], [0.5, 0.5, 0.9])
>>> row_order(lambda y, scores: y[0], [0, 1], [0.5, 0.5])
Traceback (most recent call last):
AssertionError: row_order: The order of the rows changes nothing. Got 0, then 1.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from copy import copy
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Generic, ParamSpec

import numpy as np

from theorykit.errors import InputError
from theorykit.metrics.columns import Column, as_array
from theorykit.metrics.exact import Number, fraction
from theorykit.targets import Function
from theorykit.testing.inputs.cases import Case
from theorykit.testing.reference import TOLERANCE, Metric, close, spelled
from theorykit.testing.running.calls import as_float, call
from theorykit.testing.running.child import TIMEOUT, Child, as_timeout

if TYPE_CHECKING:
    from theorykit.nfl import Learner

__all__ = [
    "Law",
    "class_swap",
    "exact_value",
    "increasing_map",
    "keeps_arguments",
    "no_free_lunch",
    "partition",
    "parts_add_up",
    "refuses_undefined",
    "repeatable",
    "replication",
    "row_order",
    "terminates",
]

P = ParamSpec("P")


@dataclass(frozen=True)
class Law(Generic[P]):
    """A named property. `breach` says how an input breaks it, or gives None."""

    name: str
    statement: str
    breach: Callable[P, str | None] = field(repr=False)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> None:
        __tracebackhide__ = True  # pytest shows the caller's line
        if (breach := self.breach(*args, **kwargs)) is not None:
            raise AssertionError(f"{self.name}: {self.statement} {breach}")


def _law(breach: Callable[P, str | None]) -> Law[P]:
    return Law(breach.__name__, (breach.__doc__ or "").partition("\n")[0], breach)


@_law
def exact_value(
    function: Function,
    y_true: Column,
    values: Column,
    metric: str,
    *,
    beta: Number | None = None,
    tolerance: float = TOLERANCE,
) -> str | None:
    """Where the metric has a value, the function returns it."""
    if (expected := Metric.named(metric, beta).exact(y_true, values)) is None:
        return None
    got = function(copy(y_true), copy(values))
    return None if _agree(got, expected, tolerance) else f"Expected {spelled(expected)}, got {got}."


@_law
def refuses_undefined(
    function: Function, y_true: Column, values: Column, metric: str, *, beta: Number | None = None
) -> str | None:
    """Where the metric has no value, the function returns no finite number."""
    if Metric.named(metric, beta).exact(y_true, values) is not None:
        return None
    outcome = call(function, copy(y_true), copy(values))
    return f"Got {outcome.text}." if math.isfinite(outcome.value) else None


@_law
def keeps_arguments(function: Function, y_true: Column, values: Column) -> str | None:
    """The function leaves its arguments as they were."""
    changed = call(function, copy(y_true), copy(values)).changed
    return f"But {changed}." if changed else None


@_law
def terminates(
    target: str,
    y_true: Column,
    values: Column,
    *,
    keywords: Mapping[str, object] | None = None,
    timeout: float = TIMEOUT,
) -> str | None:
    """The function returns or raises; it neither hangs nor ends the interpreter."""
    if not isinstance(target, str):
        raise InputError("a child process needs the function's name; give 'module:function'")
    labels, others = np.asarray(y_true), np.asarray(values)
    flat, width = (*others.ravel().tolist(),), others.shape[1] if others.ndim == 2 else 0
    case = Case((*labels.tolist(),), flat, others.dtype.str, labels.dtype.str, width=width)
    with ExitStack() as stack:
        child = Child(target, keywords or {}, as_timeout(timeout))
        stack.callback(child.stop)
        outcome = child.call(case)
    return f"Got: {outcome.text}." if outcome.fatal else None


@_law
def repeatable(function: Function, *columns: Column) -> str | None:
    """The same input gives the same result."""
    return _unchanged(function, columns, columns, 0)


@_law
def row_order(
    function: Function,
    *columns: Column,
    order: Sequence[int] | None = None,
    tolerance: float = TOLERANCE,
) -> str | None:
    """The order of the rows changes nothing."""
    rows = range(_size(columns))
    if order is not None and sorted(order) != list(rows):
        raise InputError(f"order is not a permutation; give each of the {len(rows)} rows once")
    moved = _rows(columns, rows[::-1] if order is None else order)
    return _unchanged(function, columns, moved, tolerance)


@_law
def replication(
    function: Function, *columns: Column, times: int = 2, tolerance: float = TOLERANCE
) -> str | None:
    """Repeating all the rows equally often changes nothing."""
    repeated = _rows(columns, [*range(_size(columns))] * times)
    return _unchanged(function, columns, repeated, tolerance)


@_law
def increasing_map(
    function: Function,
    y_true: Column,
    y_score: Column,
    *,
    onto: Iterable[Any] | None = None,
    tolerance: float = TOLERANCE,
) -> str | None:
    """Only the order of the scores matters."""
    scores = y_score.tolist() if isinstance(y_score, np.ndarray) else list(y_score)
    old = sorted(set(scores))
    new = [(i + 1) / (len(old) + 1) for i in range(len(old))] if onto is None else sorted({*onto})
    if len(new) < len(old):
        raise InputError(f"onto has {len(new)} distinct scores; give at least {len(old)}")
    mapped = list(map(dict(zip(old, new, strict=False)).__getitem__, scores))
    like = as_array(mapped, "onto") if isinstance(y_score, np.ndarray) else mapped
    return _unchanged(function, (y_true, y_score), (y_true, like), tolerance)


@_law
def class_swap(
    function: Function, y_true: Column, y_score: Column, *, tolerance: float = TOLERANCE
) -> str | None:
    """Swapping the classes turns an AUC into one minus itself."""
    labels = np.asarray(y_true)
    swapped = (labels != 1).astype(labels.dtype)
    before = function(copy(y_true), copy(y_score))
    after = function(swapped if isinstance(y_true, np.ndarray) else swapped.tolist(), copy(y_score))
    return None if _agree(after, 1 - before, tolerance) else f"Got {before}, then {after}."


@_law
def parts_add_up(
    function: Function, *columns: Column, cuts: Iterable[int], tolerance: float = TOLERANCE
) -> str | None:
    """The `sum` of the results for the parts of the data is the result for the whole."""
    rows = range(_size(columns))
    parts = [_rows(columns, rows[a:b]) for a, b in pairwise([0, *sorted(cuts), len(rows)])]
    total = sum(function(*part) for part in parts)
    whole = function(*map(copy, columns))
    return None if _agree(total, whole, tolerance) else f"Got {total}, not {whole}."


@_law
def partition(folds: Iterable[tuple[Iterable[int], Iterable[int]]], size: int) -> str | None:
    """Each row is tested in exactly one fold, and trains all the others."""
    rows, tested = list(range(size)), []
    for number, (train, test) in enumerate(folds):
        tested += (held_out := list(test))
        if sorted([*train, *held_out]) != rows:
            return f"Fold {number} does not hold each of the {size} rows once."
    return None if sorted(tested) == rows else f"The rows tested are {sorted(map(int, tested))}."


@_law
def no_free_lunch(
    expected_error: Function, learner: Learner, sampling: Sequence[Number], train: Sequence[int]
) -> str | None:
    """Over all concepts, any learner errs on half of the probability off the training set."""
    unseen = [fraction(chance, "sampling") for x, chance in enumerate(sampling) if x not in train]
    expected, got = sum(unseen, Fraction(0)) / 2, expected_error(learner, sampling, train)
    tolerance = 0 if isinstance(got, Fraction) else TOLERANCE
    return None if _agree(got, expected, tolerance) else f"Expected {expected}, got {got}."


def _size(columns: Sequence[Any]) -> int:
    if len(sizes := set(map(len, columns))) != 1:
        raise InputError(f"the columns have {sorted(sizes)} rows; give columns of one length")
    return sizes.pop()


def _rows(columns: Sequence[Any], rows: Sequence[int]) -> list[Column]:
    """Return these rows of each column, by position. An array stays an array, with its dtype."""
    return [
        column[list(rows)]
        if isinstance(column, np.ndarray)
        else [*map([*column].__getitem__, rows)]
        for column in columns
    ]


def _unchanged(
    function: Function, first: Sequence[Column], second: Sequence[Column], tolerance: float
) -> str | None:
    before, after = function(*map(copy, first)), function(*map(copy, second))
    return None if _agree(before, after, tolerance) else f"Got {before}, then {after}."


def _agree(first: Any, second: Any, tolerance: float) -> bool:
    """Return whether two results agree. With no tolerance, a float must be the nearest one."""
    a, b = as_float(first), as_float(second)
    if a is None or b is None:
        if isinstance(first, np.ndarray) or isinstance(second, np.ndarray):
            return np.array_equal(first, second)
        return bool(first == second)
    if tolerance or isinstance(first, float) or isinstance(second, float):
        return close(a, b, tolerance) or (math.isnan(a) and math.isnan(b))
    return bool(first == second)
