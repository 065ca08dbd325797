"""Calling the function under test once, and recording what it did."""

from __future__ import annotations

import inspect
import math
import random
import re
import sys
import time
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np

from theorykit.errors import InputError
from theorykit.metrics.exact import Array, shown
from theorykit.targets import Function
from theorykit.testing.inputs.cases import Case

Ending: TypeAlias = Literal["number", "none", "object", "raised", "memory", "hang", "crash"]

MEMORY = 2**30  # bytes that a call on a large input may add, where the system can enforce that
_LONGEST_MESSAGE = 200


@dataclass(frozen=True)
class Outcome:
    """How a call ended. `value` is NaN unless it returned a number; `text` describes any ending."""

    ending: Ending
    text: str
    value: float = math.nan
    changed: str = ""  # an argument as the call left it, if that is not as it was given
    warning: str = ""
    seconds: float = 0.0  # of processor time
    elapsed: float = 0.0  # on the clock

    @property
    def fatal(self) -> bool:
        """Whether the process that made the call is lost."""
        return self.ending in ("hang", "crash")


def call(function: Function, y_true: Any, values: Any, /, **columns: Array) -> Outcome:
    """Call a function in this process, with the global random generators seeded.

    >>> call(lambda y, s: s.sort() or 1 / 0, np.array([0, 1]), np.array([2, 1])).changed
    'the second argument became [1, 2]'
    """
    arguments = {"first": y_true, "second": values, **columns}
    before = {place: _contents(argument) for place, argument in arguments.items()}
    with _seeded(), warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        start, begun = time.process_time(), time.perf_counter()
        ending, text, value = _attempt(partial(function, **columns), y_true, values)
        times = time.process_time() - start, time.perf_counter() - begun
    changes = [
        f"the {place} argument became {shown(np.asarray(argument).tolist())}"
        for place, argument in arguments.items()
        if _contents(argument) != before[place]
    ]
    warning = describe(warned[0].message) if warned else ""
    return Outcome(ending, text, value, " and ".join(changes), warning, *times)


def call_on(function: Function, case: Case) -> Outcome:
    """Call a function on a case, with a limit on its memory if the case is large."""
    arrays, columns = case.arrays(), case.keywords()
    with _memory_limit() if case.repeat else nullcontext():
        return call(function, *arrays, **columns)


def _attempt(function: Function, y_true: Any, values: Any) -> tuple[Ending, str, float]:
    try:
        result = function(y_true, values)
    except MemoryError:
        return "memory", "MemoryError", math.nan
    except Exception as error:
        return "raised", describe(error), math.nan
    except SystemExit as error:
        return "crash", describe(error), math.nan
    if (value := as_float(result)) is not None:
        return "number", repr(value), value
    return "none" if result is None else "object", _one_line(shown(result)), math.nan


def as_float(result: Any) -> float | None:
    """Return the one real number that a result is or holds, or None.

    >>> [as_float(result) for result in (1, np.array([0.5]), "0.5", (0.5, 0.1), 1j)]
    [1.0, 0.5, None, None, None]
    """
    if isinstance(result, np.ndarray | np.generic) and result.size == 1:
        result = math.nan if np.ma.is_masked(result) else result.item()
    try:
        return None if isinstance(result, str | bytes) else float(result)
    except Exception:  # whatever the result's own `__float__` raises
        return None


def bind(function: Function, keywords: Mapping[str, object], weight_name: str = "") -> Function:
    """Return the function with its keywords given, having checked that it takes two arrays."""
    if not callable(function):
        raise InputError(f"the target is {shown(function)}; give a function or 'module:function'")
    try:
        weights = {weight_name: None} if weight_name else {}
        inspect.signature(function).bind(None, None, **keywords, **weights)
    except ValueError:  # compiled code may not tell its signature
        pass
    except TypeError as error:
        raise InputError(
            f"the function cannot be called with two arrays ({error}); "
            "give it the keyword arguments that it needs, or wrap it"
        ) from None
    return partial(function, **keywords)


def describe(error: object) -> str:
    """Return an exception or a warning in one line."""
    return _one_line(f"{type(error).__name__}: {error}".removesuffix(": "))


def _one_line(text: str) -> str:
    # Addresses would make two runs of the same audit differ.
    line = re.sub(r"\b0x[0-9a-f]{6,}", "0x...", " ".join(text.split()))
    return line if len(line) <= _LONGEST_MESSAGE else line[:_LONGEST_MESSAGE] + "..."


def _contents(column: Array | list[Any]) -> object:
    """Return a snapshot of a column that tells -0.0 from 0.0, and in which NaN equals NaN."""
    if isinstance(column, np.ndarray):
        return column.dtype, column.shape, column.tobytes()
    return list(map(repr, column))


@contextmanager
def _seeded() -> Iterator[None]:
    states = random.getstate(), np.random.get_state()
    random.seed(0)
    np.random.seed(0)
    try:
        yield
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])


@contextmanager
def _memory_limit() -> Iterator[None]:
    if sys.platform != "linux":
        yield
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    if soft == resource.RLIM_INFINITY:
        with suppress(OSError):
            used = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
            resource.setrlimit(resource.RLIMIT_DATA, (used + MEMORY, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))
