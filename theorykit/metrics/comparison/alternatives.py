"""The alternative hypothesis of a test of two classifiers."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Literal, TypeAlias, TypeVar

from theorykit.errors import InputError
from theorykit.metrics.exact import shown

#: With "greater", a small p-value is evidence that the first classifier's value is the greater.
Alternative: TypeAlias = Literal["two-sided", "greater", "less"]

_P = TypeVar("_P", float, Fraction)
_S = TypeVar("_S", float, int)


def check_alternative(alternative: Alternative) -> Alternative:
    """Return the alternative, or refuse an unknown one."""
    if alternative not in ("two-sided", "greater", "less"):
        raise InputError(
            f"alternative is {shown(alternative)}; give 'two-sided', 'greater' or 'less'"
        )
    return alternative


def p_value(at_least: Callable[[_S], _P], statistic: _S, alternative: Alternative) -> _P:
    """Return the p-value of a statistic that is symmetric about 0, given its upper tail."""
    if check_alternative(alternative) == "two-sided":
        tail = at_least(abs(statistic))
        return min(2 * tail, type(tail)(1))
    return at_least(statistic if alternative == "greater" else -statistic)
