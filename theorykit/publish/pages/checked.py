"""Checked documents as one page, which has no script and loads nothing."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from importlib.resources import files
from itertools import chain, count

from theorykit.notes.running.jobs import Checked
from theorykit.notes.running.report import Report
from theorykit.publish.pages.article import Article
from theorykit.publish.pages.contents import contents
from theorykit.publish.pages.marks import Mark, Tour
from theorykit.publish.pages.maths.font import style_for
from theorykit.publish.pages.panels import CLOSED

_PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; style-src 'unsafe-inline'; font-src data:">
<title>{title}</title><style>{style}</style></head>
<body><header id="top"><h1>{title}</h1>{contents}</header>
<main>{articles}</main>
<a class="top" href="#top">contents</a><span id="{closed}" hidden></span></body></html>"""


def page(report: Report, documents: Sequence[Checked]) -> str:
    """Return the page for some documents that were checked with their proofs."""
    numbers = count(1)
    marks = [
        [Mark(next(numbers), *both) for both in zip(one.report.results, one.proofs, strict=True)]
        for one in documents
    ]
    tour = Tour(chain(*marks))
    articles = [Article(one, marks[n], tour, f"file-{n + 1}") for n, one in enumerate(documents)]
    body = "\n".join(article.markup for article in articles)
    rules = files(__package__).joinpath("checked.css").read_text("utf-8")
    most_marks = max((article.most_marks for article in articles), default=0)
    return _PAGE.format(
        title=escape(documents[0].path.name if len(documents) == 1 else "Checked notes"),
        style=style_for(body) + rules + "".join(map(_opening_rule, range(most_marks))),
        contents=contents(report, articles, tour),
        articles=body,
        closed=CLOSED,
    )


def _opening_rule(number: int) -> str:
    """Return the CSS by which the mark with this number in its part shows its panel."""
    return f".part:has(.k{number}:target) > .k{number} {{ display: block; }}\n"
