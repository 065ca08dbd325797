"""The head of the page: the counts, the files, the warnings and the skipped steps, as links."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from html import escape

from theorykit.notes.running.report import Report, summary_of
from theorykit.publish.pages.article import Article
from theorykit.publish.pages.marks import LEGEND, Mark, Tour, sign

_STEPS = ("proved", "conditional", "tested", "flagged", "skipped")


def contents(report: Report, articles: Sequence[Article], tour: Tour) -> str:
    """Return what stands between the title and the first document."""
    present = [standing for standing in LEGEND if tour.marks[standing]]
    legend = " ".join(
        f"<span>{sign(standing)} {LEGEND[standing][1]}</span>" for standing in present
    )
    faults = (f'<p class="fault">{escape(x)}</p>' for x in (*report.errors, *report.warnings))
    return (
        f"<p>{escape(summary_of(report, verbose=True))}.</p>"
        + (legend and f'<p class="legend">{legend} <span>Click a mark to see why.</span></p>')
        + "".join(faults)
        + _files(articles, [standing for standing in present if standing in _STEPS])
        + _listing("Warnings", tour.marks["flagged"], is_open=True)
        + _listing("Skipped steps", tour.marks["skipped"], is_open=False)
    )


def _files(articles: Sequence[Article], standings: Sequence[str]) -> str:
    rows = [row for article in articles for row in _rows(article, standings)]
    heading = "".join(f"<th>{name}</th>" for name in ("file", *standings))
    table = (
        f'<div class="scrolls"><table class="files"><tr>{heading}</tr>{"".join(rows)}</table></div>'
    )
    return _folded("Files", len(rows), table, is_open=True) if len(rows) > 1 else ""


def _rows(article: Article, standings: Sequence[str]) -> Iterator[str]:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for mark in article.marks:
        counts[mark.finding.file][mark.standing] += 1
    for file, anchor in article.files.items():
        cells = "".join(f"<td>{counts[file][standing]}</td>" for standing in standings)
        if article.checked.report.errors and not article.marks:
            cells = f'<td class="fault" colspan="{len(standings)}">not checked</td>'
        yield f'<tr><td><a href="#{anchor}">{escape(file)}</a></td>{cells}</tr>'


def _listing(title: str, marks: Sequence[Mark], is_open: bool) -> str:
    items = (f"<li>{x.link(str(x.finding.place))}: {escape(x.finding.reason)}</li>" for x in marks)
    return _folded(title, len(marks), f"<ul>{''.join(items)}</ul>", is_open) if marks else ""


def _folded(title: str, count: int, markup: str, is_open: bool) -> str:
    return f"<details{' open' * is_open}><summary>{title} ({count})</summary>{markup}</details>"
