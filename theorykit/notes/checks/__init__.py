"""The checks, a file for each code. `explain`, `ignore` and the manual's list come from here."""

from collections.abc import Mapping

from theorykit.notes.checks import (
    rounded_down,
    strict_inequality,
    useless_bound,
    wrong_inference,
    wrong_metric,
    wrong_number,
    wrong_step,
)
from theorykit.notes.checks.check import Check

#: In the order in which they are asked. The first that decides a link has the last word.
CHECKS: Mapping[str, Check] = {
    module.CHECK.code: module.CHECK
    for module in (
        rounded_down,
        wrong_number,
        wrong_metric,
        useless_bound,
        wrong_inference,
        strict_inequality,
        wrong_step,
    )
}

__all__ = ["CHECKS", "Check"]
