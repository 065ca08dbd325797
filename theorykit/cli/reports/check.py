"""The three reports of `theorykit check`: a compiler's, JSON, and GitHub's annotations."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from theorykit.cli.output import printable, say, say_json
from theorykit.notes.finding import Finding, Outcome, spell


def as_text(findings: Sequence[Finding], verbose: bool) -> None:
    """What was flagged, or with `verbose` every result, and then the counts."""
    for finding in findings:
        if verbose or _is_flagged(finding):
            say(f"{_one_line(str(finding.place))}: {finding.verdict}: {finding.source}")
            for line in _details(finding):
                say(f"  {_one_line(line)}")
    say(_summary(findings, verbose))


def as_json(findings: Sequence[Finding]) -> None:
    """Every result, and the count of each verdict."""
    results = [
        {
            "file": finding.place.file,
            "line": finding.place.line,
            "cell": finding.place.cell,
            "source": finding.source,
            "read_as": finding.read_as,
            "verdict": finding.verdict,
            "basis": finding.basis,
            "counterexample": finding.counterexample,
            "reason": finding.reason,
        }
        for finding in findings
    ]
    counts = Counter(finding.verdict for finding in findings)
    say_json({"version": 1, "results": results, "summary": {o: counts[o] for o in Outcome}})


def as_annotations(
    findings: Sequence[Finding], errors: Sequence[str], strict: bool, verbose: bool
) -> None:
    """One workflow command for each fault and each flagged link, and then the counts."""
    for error in errors:
        say(f"::error title=theorykit::{_escape(error)}")
    for finding in findings:
        place, outcome = finding.place, finding.verdict
        if not (verbose or _is_flagged(finding)):
            continue
        failing = outcome.is_error or (strict and outcome.is_warning)
        level = "error" if failing else "warning" if outcome.is_warning else "notice"
        # A line within a notebook's cell is no line of its file.
        line = f",line={place.line}" if place.cell is None else ""
        cell = "" if place.cell is None else f" in cell {place.cell}, line {place.line}"
        title = _escape_property(f"theorykit: {outcome}{cell}")
        message = _escape("\n".join([finding.source, *_details(finding)]))
        say(f"::{level} file={_escape_property(place.file)}{line},title={title}::{message}")
    say(_summary(findings, verbose))


def _is_flagged(finding: Finding) -> bool:
    return finding.verdict not in (Outcome.PROVED, Outcome.SKIPPED)


def _details(finding: Finding) -> list[str]:
    judgement = finding
    fields = {
        "read as": finding.read_as,
        "why": judgement.reason,
        "counterexample": spell(judgement.counterexample),
        "basis": "; ".join(judgement.basis),
    }
    return [f"{label}: {text}" for label, text in fields.items() if text]


def _summary(findings: Sequence[Finding], verbose: bool) -> str:
    if not findings:
        return "no formula with a relation was found"
    counts = Counter(finding.verdict for finding in findings)
    proved, skipped = counts[Outcome.PROVED], counts[Outcome.SKIPPED]
    hint = " (--verbose lists them)" if skipped and not verbose else ""
    return f"{proved} proved, {len(findings) - proved - skipped} flagged, {skipped} skipped{hint}"


def _one_line(text: str) -> str:
    return text.replace("\n", r"\n")


def _escape(text: str) -> str:
    """Text that cannot end a workflow command or start another, in the old `##[` form either."""
    return printable(text).replace("%", "%25").replace("\n", "%0A").replace("##[", "## [")


def _escape_property(text: str) -> str:
    return _escape(text).replace(":", "%3A").replace(",", "%2C")
