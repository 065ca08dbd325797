"""What an audit reports."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from textwrap import indent
from typing import Literal, TypeAlias

Severity: TypeAlias = Literal["error", "note"]


@dataclass(frozen=True)
class Finding:
    """One fault, shown on the smallest input that was found to have it.

    Attributes:
        severity: `"error"` or `"note"`.
        law: The name of the law in `theorykit.testing.laws` that is broken.
        summary: What happened, in a few words.
        mistake: The known mistake that explains it, or None.
        input: The arguments, as JSON holds them.
        expected: The exact value or `"undefined"`; for other faults, what should have happened.
        got: The value returned, or what happened instead.
        warning: The first warning that the call gave, or None.
        test: The source of a pytest test that fails until the fault is mended.
    """

    severity: Severity
    law: str
    summary: str
    mistake: str | None
    input: Mapping[str, object]
    expected: str
    got: str
    warning: str | None
    test: str
    _source: tuple[str, ...] = field(default=(), repr=False)

    def text(self, *, test: bool = True) -> str:
        """Return the finding as `theorykit audit` prints it."""
        rows = [
            ("mistake", self.mistake),
            *zip(("input", "", ""), self._source, strict=False),
            ("expected", self.expected),
            ("got", self.got),
            ("warning", self.warning),
        ]
        lines = [f"{self.severity}: {self.summary} (law: {self.law})"]
        lines += [f"  {name:<9} {value}" for name, value in rows if value]
        return "\n".join(lines) + (f"\n  test\n{indent(self.test, '    ')}".rstrip() * test)


@dataclass(frozen=True)
class Report:
    """The result of an audit.

    Attributes:
        target: The function's name.
        metric: The metric's name.
        findings: Errors first, then notes.
        untested: The inputs that were left out, each with the reason.
        answered: Whether the function gave a number for any input that has an answer.
    """

    target: str
    metric: str
    findings: tuple[Finding, ...]
    untested: tuple[str, ...]
    answered: bool

    @property
    def errors(self) -> tuple[Finding, ...]:
        """The findings that are errors."""
        return tuple(finding for finding in self.findings if finding.severity == "error")

    def text(self) -> str:
        """Return the report as `theorykit audit` prints it. Only errors come with their tests."""
        errors, notes = len(self.errors), len(self.findings) - len(self.errors)
        parts = [finding.text(test=finding.severity == "error") for finding in self.findings]
        total = f"{self.target} as {self.metric}: {_some(errors, 'error')}, {_some(notes, 'note')}"
        last = "\n".join([*(f"not tried: {what}" for what in self.untested), total])
        return "\n\n".join([*parts, last])


def _some(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
