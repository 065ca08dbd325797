"""The shape of a check."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from theorykit.notes.judging.case import Case
    from theorykit.notes.judging.judgement import Judgement

_Hook: TypeAlias = "Callable[[Case], Judgement | None] | None"


@dataclass(frozen=True)
class Check:
    """One kind of mistake, under a stable `code`.

    `wrong` and `right` are Markdown that it must flag and must leave alone, and `fix` says what to
    do. A kind that the one rule for warning finds has no hook. The others are slips that leave no
    false step behind, or need exact arithmetic. `on_written` sees a link even if it cannot be read,
    `on_link` sees it before it is tried, `on_unchecked` if it then does not hold, and `on_skipped`
    if the rule does not flag it. Each returns None to pass.
    """

    code: str
    summary: str
    explanation: str
    wrong: str
    right: str
    fix: str
    on_written: _Hook = None
    on_link: _Hook = None
    on_unchecked: _Hook = None
    on_skipped: _Hook = None
