"""The shape of a check."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from theorykit.notes.steps.judgement import Judgement
from theorykit.notes.steps.step import Step


@dataclass(frozen=True)
class Check:
    """One kind of mistake, under a stable `code`.

    `wrong` and `right` are Markdown that it must flag and must leave alone, and `fix` says what to
    do. `on_link` sees each readable link that no directive marks, before any proof is tried.
    `on_unproved` sees those that were then not proved. `on_written` comes first, and sees a link
    even if it cannot be read. Each returns None to pass.
    """

    code: str
    summary: str
    explanation: str
    wrong: str
    right: str
    fix: str
    on_written: Callable[[Step], Judgement | None] | None = None
    on_link: Callable[[Step], Judgement | None] | None = None
    on_unproved: Callable[[Step], Judgement | None] | None = None
