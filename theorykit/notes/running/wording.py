"""Findings in words, for the terminal, the editor and the page."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from theorykit.notes.finding import Finding, Kind, Outcome, spell
from theorykit.notes.sources.places import Source

#: The counts of the steps, and then those of the links that assert nothing.
STANDINGS = ("proved", "conditional", "tested", "flagged", "skipped", "definitions", "conditions")

_MAX_LINES = 6  # of source that are shown for one link
_MAX_WIDTH = 100  # of such a line
_MARGIN = 20  # characters that are kept before the mark, in a line that is cut


def is_flagged(finding: Finding) -> bool:
    """Return whether a finding is a warning or an error."""
    return finding.verdict.is_warning or finding.verdict.is_error


def is_step(finding: Finding) -> bool:
    """Return whether a finding counts as a step, and not as a definition or a condition."""
    return finding.kind is Kind.STEP or finding.verdict is not Outcome.SKIPPED


def details(finding: Finding) -> dict[str, str]:
    """Return all that is known about a finding, each part under its label."""
    parts = {
        "read as": finding.read_as,
        "why": finding.reason,
        "assumes": "; ".join(finding.assumes),
        "counterexample": finding.model or spell(finding.counterexample),
        "basis": "; ".join(finding.basis),
        fix_label(finding): finding.fix,
        "check": finding.code,
        "cause": finding.cause,
    }
    return {label: text for label, text in parts.items() if text}


def fix_label(finding: Finding) -> str:
    """Return what a finding's fix is called. One that is not safe is only suggested."""
    return "fix" if finding.fix_is_safe else "suggested fix"


def heading(finding: Finding, is_lost: bool = False) -> str:
    """Return a finding's verdict, or that it was checked in the baseline and is no longer."""
    return "no longer checked" if is_lost else finding.verdict.value


def entry(finding: Finding, source: Source | None = None, is_lost: bool = False) -> str:
    """Return a finding as a compiler reports one. Given its source, a fault is shown marked."""
    place = str(finding.place).replace("\n", r"\n")
    lines = [f"{place}: {heading(finding, is_lost)}: {finding.source}"]
    if source and (is_lost or is_flagged(finding)):
        lines += _excerpt(finding, source)
    for label, text in details(finding).items():
        first, *rest = text.split("\n")
        lines += [f"  {label}: {first}", *(f"    {line}" for line in rest)]
    return "\n".join(lines)


def summary(findings: Sequence[Finding], verbose: bool) -> str:
    """Return the counts of the steps, and apart from them the links that assert nothing."""
    if not findings:
        return "no formula with a relation was found"
    counts = tally(findings)
    hint = " (--verbose lists them)" if counts["skipped"] and not verbose else ""
    named = ["proved", *filter(counts.get, ("conditional", "tested")), "flagged", "skipped"]
    steps = ", ".join(f"{counts[name]} {name}" for name in named)
    others = [
        counted(counts[name], kind)
        for kind in (Kind.DEFINITION, Kind.CONDITION)
        if counts[name := f"{kind}s"]
    ]
    return steps + hint + (f"; also read {' and '.join(others)}" if others else "")


def counted(number: int, noun: str) -> str:
    """Return "1 step" or "2 steps"."""
    return f"{number} {noun}{'s' * (number != 1)}"


def tally(findings: Sequence[Finding]) -> dict[str, int]:
    """Return how many findings have each of the `STANDINGS`."""
    counts = Counter(map(standing, findings))
    return {name: counts[name] for name in STANDINGS}


def standing(finding: Finding) -> str:
    """Return which of the counts of `tally` a finding belongs to."""
    if is_flagged(finding):
        return "flagged"
    return finding.verdict.value if is_step(finding) else f"{finding.kind}s"


def _excerpt(finding: Finding, source: Source) -> Iterator[str]:
    """Yield the lines of a link with carets under it, or under what its fix would change."""
    start, end = (finding.line, finding.column), (finding.end_line, finding.end_column)
    if edit := finding.edit:
        start, end = (edit.line, edit.column), (edit.end_line, edit.end_column)
    numbers = range(start[0], end[0] + 1)[:_MAX_LINES]
    gutter = " " * (len(str(end[0])) + 2)
    for number in numbers:
        line = source.line(number).replace("\t", " ")
        first = start[1] - 1 if number == start[0] else len(line) - len(line.lstrip())
        last = end[1] - 1 if number == end[0] else len(line.rstrip())
        if len(line) > _MAX_WIDTH and first > _MARGIN:
            cut = first - _MARGIN
            line, first, last = "…" + line[cut + 1 :], first - cut, last - cut
        if len(line) > _MAX_WIDTH:
            line = line[:_MAX_WIDTH] + "…"
        yield f"{number:>{len(gutter)}} | {line}".rstrip()
        if line.strip():
            yield f"{gutter} | {' ' * _width(line[:first])}{'^' * max(1, _width(line[first:last]))}"


def _width(text: str) -> int:
    """Return the number of columns that a terminal gives to some text."""
    spacing = (character for character in text if not unicodedata.combining(character))
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in spacing)
