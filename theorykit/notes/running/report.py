"""What a check of some documents found."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from html import escape

from theorykit.notes.finding import Finding, Outcome
from theorykit.notes.running import wording
from theorykit.notes.sources.places import Source


@dataclass(frozen=True, repr=False)
class Report:
    """What `check` and `check_text` return. It can be pickled, and notebooks display it.

    The sum of two reports is the report on the documents of both.

    Attributes:
        results: One for each link, in the order of the text, with the JSON's fields but
            `baseline` as attributes.
        errors: The faults that kept a file from being checked, such as a misspelt directive.
        warnings: The inputs that were not found, without which the rest was checked.
        known: With a baseline, the results that it already warned of.
        lost: With a baseline, the skipped results that it had checked.
    """

    results: tuple[Finding, ...] = ()
    errors: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    sources: tuple[Source, ...] = field(default=(), compare=False)
    known: tuple[Finding, ...] = ()
    lost: tuple[Finding, ...] = ()

    @property
    def flagged(self) -> tuple[Finding, ...]:
        """The results that are warnings or errors, without those that are `known`."""
        known = set(map(id, self.known))
        return tuple(x for x in self.results if wording.is_flagged(x) and id(x) not in known)

    @property
    def steps(self) -> tuple[Finding, ...]:
        """The results without the definitions and conditions, which assert nothing."""
        return tuple(filter(wording.is_step, self.results))

    @property
    def summary(self) -> Mapping[str, int]:
        """The number of results with each verdict."""
        counts = Counter(result.verdict for result in self.results)
        return {verdict.value: counts[verdict] for verdict in Outcome}

    def passes(self, strict: bool = False) -> bool:
        """Return whether the command, with or without `--strict`, would exit with status 0."""
        if self.errors or any(result.verdict.is_error for result in self.results):
            return False
        return not (strict and (self.flagged or self.warnings or self.lost))

    def text(self, verbose: bool = False) -> str:
        """Return what is flagged, or with `verbose` every step, and then the counts."""
        sources = {(source.file, source.cell): source for source in self.sources}
        entries = (
            wording.entry(one, sources.get((one.file, one.cell)), is_lost)
            for one, is_lost in listed(self, verbose)
        )
        return "\n\n".join([*entries, closing(self, verbose)])

    def __add__(self, other: Report) -> Report:
        return Report(
            self.results + other.results,
            tuple(dict.fromkeys(self.errors + other.errors)),
            tuple(dict.fromkeys(self.warnings + other.warnings)),
            self.sources + other.sources,
            self.known + other.known,
            self.lost + other.lost,
        )

    def __str__(self) -> str:
        return "\n".join([*self._faults(), self.text()])

    def __repr__(self) -> str:
        return f"<Report: {summary_of(self, verbose=True)}>"

    def _faults(self) -> list[str]:
        return [*(f"error: {x}" for x in self.errors), *(f"warning: {x}" for x in self.warnings)]

    def _repr_html_(self) -> str:
        lines = [*self._faults(), summary_of(self, verbose=True)]
        heading = "".join(f"<p>{escape(line)}</p>" for line in lines)
        rows = "".join(map(_row, self.flagged))
        # The classes keep MathJax away from any dollar sign in the author's text.
        table = f"<table>{rows}</table>" if rows else ""
        return f'<div class="tex2jax_ignore mathjax_ignore">{heading}{table}</div>'


def listed(report: Report, verbose: bool) -> Iterator[tuple[Finding, bool]]:
    """Yield the results that a report lists, in order, each with whether it is a lost step."""
    lost = set(map(id, report.lost))
    shown = lost | set(map(id, report.steps if verbose else report.flagged))
    return ((one, id(one) in lost) for one in report.results if id(one) in shown)


def summary_of(report: Report, verbose: bool) -> str:
    """Return the counts in words, or that faults kept everything from being checked."""
    if report.errors and not report.results:
        return "nothing was checked"
    return wording.summary(report.results, verbose)


def closing(report: Report, verbose: bool) -> str:
    """Return the line of counts, and one about the baseline if that made a difference."""
    counts = summary_of(report, verbose)
    if not (report.known or report.lost):
        return counts
    known = wording.counted(len(report.known), "known warning")
    lost = wording.counted(len(report.lost), "step")
    return f"{counts}\nagainst the baseline: {known}, {lost} no longer checked"


def _row(finding: Finding) -> str:
    cells = (
        escape(str(finding.place)),
        f"<b>{finding.verdict}</b>",
        "<br>".join([f"<code>{escape(finding.source)}</code>", *map(escape, _details(finding))]),
    )
    return "<tr>" + "".join(f'<td style="text-align: left">{cell}</td>' for cell in cells) + "</tr>"


def _details(finding: Finding) -> list[str]:
    return [f"{label}: {text}" for label, text in wording.details(finding).items()]
