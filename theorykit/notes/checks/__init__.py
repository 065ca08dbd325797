"""The kinds of slip, by code. `explain`, `ignore` and the manual's list come from here."""

from collections.abc import Mapping

from theorykit.notes.checks import (
    rounded_down,
    steps,
    strict_inequality,
    useless_bound,
    wrong_inference,
    wrong_metric,
    wrong_number,
)
from theorykit.notes.checks.analysis import (
    divergent_series,
    false_bound,
    wrong_expansion,
    wrong_extreme,
)
from theorykit.notes.checks.check import Check
from theorykit.notes.checks.definitions import wrong_deviation, wrong_total
from theorykit.notes.checks.notation import (
    bound_twice,
    miscopied,
    restated,
    stray_index,
    wrong_value,
)

#: In the order in which they are asked. The first that decides a link has the last word.
CHECKS: Mapping[str, Check] = {
    check.code: check
    for check in (
        bound_twice.CHECK,
        stray_index.CHECK,
        wrong_expansion.CHECK,
        wrong_deviation.CHECK,
        wrong_total.CHECK,
        wrong_extreme.CHECK,
        false_bound.CHECK,
        restated.CHECK,
        wrong_value.CHECK,
        divergent_series.CHECK,
        rounded_down.CHECK,
        wrong_number.CHECK,
        wrong_metric.CHECK,
        useless_bound.CHECK,
        wrong_inference.CHECK,
        strict_inequality.CHECK,
        miscopied.CHECK,
        steps.WRONG_STEP,
        steps.WRONG_MATRIX_STEP,
        steps.WRONG_DERIVATIVE,
        steps.STRAY_LETTER,
    )
}

__all__ = ["CHECKS", "Check"]
