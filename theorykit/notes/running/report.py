"""What a check of some documents found."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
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
        results: One for each link, in the order of the text, with the JSON's fields as attributes.
        errors: The faults that kept a file from being checked, such as a misspelt directive.
        warnings: The inputs that were not found, without which the rest was checked.
    """

    results: tuple[Finding, ...] = ()
    errors: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    sources: tuple[Source, ...] = field(default=(), compare=False)

    @property
    def flagged(self) -> tuple[Finding, ...]:
        """The results that are warnings or errors."""
        return tuple(filter(wording.is_flagged, self.results))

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
        verdicts = {result.verdict for result in self.results}
        warned = bool(self.warnings) or any(verdict.is_warning for verdict in verdicts)
        return not (self.errors or any(v.is_error for v in verdicts) or (strict and warned))

    def text(self, verbose: bool = False) -> str:
        """Return what is flagged, or with `verbose` every step, and then the counts."""
        sources = {(source.file, source.cell): source for source in self.sources}
        shown = self.steps if verbose else self.flagged
        entries = [wording.entry(one, sources.get((one.file, one.cell))) for one in shown]
        return "\n\n".join([*entries, wording.summary(self.results, verbose)])

    def __add__(self, other: Report) -> Report:
        return Report(
            self.results + other.results,
            tuple(dict.fromkeys(self.errors + other.errors)),
            tuple(dict.fromkeys(self.warnings + other.warnings)),
            self.sources + other.sources,
        )

    def __str__(self) -> str:
        return "\n".join([*self._faults(), self.text()])

    def __repr__(self) -> str:
        return f"<Report: {wording.summary(self.results, verbose=True)}>"

    def _faults(self) -> list[str]:
        return [*(f"error: {x}" for x in self.errors), *(f"warning: {x}" for x in self.warnings)]

    def _repr_html_(self) -> str:
        lines = [*self._faults(), wording.summary(self.results, verbose=True)]
        heading = "".join(f"<p>{escape(line)}</p>" for line in lines)
        rows = "".join(map(_row, self.flagged))
        # The classes keep MathJax away from any dollar sign in the author's text.
        table = f"<table>{rows}</table>" if rows else ""
        return f'<div class="tex2jax_ignore mathjax_ignore">{heading}{table}</div>'


def _row(finding: Finding) -> str:
    cells = (
        escape(str(finding.place)),
        f"<b>{finding.verdict}</b>",
        "<br>".join([f"<code>{escape(finding.source)}</code>", *map(escape, _details(finding))]),
    )
    return "<tr>" + "".join(f'<td style="text-align: left">{cell}</td>' for cell in cells) + "</tr>"


def _details(finding: Finding) -> list[str]:
    return [f"{label}: {text}" for label, text in wording.details(finding).items()]
