"""The Sphinx extension: a `theorykit` directive with the lines of a fence.

Add `"theorykit.sphinx"` to `extensions` in conf.py. A line that fails makes the build fail.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from importlib.metadata import version
from typing import TYPE_CHECKING

from docutils import nodes
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from theorykit.errors import TheorykitError
from theorykit.prover.explaining.document import Line, Prose, latex_of
from theorykit.publish.pages.fence import Passage, run

if TYPE_CHECKING:
    from sphinx.application import Sphinx
    from sphinx.environment import BuildEnvironment
    from sphinx.util.typing import ExtensionMetadata

# A page's faults are kept in its metadata, which Sphinx merges after reading in parallel, keeps
# while the page is unchanged, and clears when it is read again.
_FAULTS = "theorykit-faults"


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the directive."""
    app.add_directive("theorykit", _Directive)
    app.connect("env-updated", _report_faults)
    return {"version": version("theorykit"), "parallel_read_safe": True}


class _Directive(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        try:
            return [self.box(passage) for passage in run(list(self.content))]
        except TheorykitError as error:
            faults = self.env.metadata[self.env.docname].setdefault(_FAULTS, [])
            faults.append((self.lineno, str(error)))
            return []

    def box(self, passage: Passage) -> nodes.Node:
        box = nodes.container(classes=["theorykit", f"theorykit-{passage.kind}"])
        if passage.lead:
            label = nodes.strong("", "", *_inline(passage.lead[:1]))
            box += nodes.paragraph("", "", label, *_inline(passage.lead[1:]))
        options = {"docname": self.env.docname, "number": None, "label": None, "nowrap": False}
        box += nodes.math_block(passage.latex, passage.latex, **options)
        _add_lines(box, passage.after)
        if passage.proof:
            box += nodes.raw("", "<details><summary>Proof</summary>", format="html")
            _add_lines(box, passage.proof)
            box += nodes.raw("", "</details>", format="html")
        return box


def _add_lines(parent: nodes.Element, lines: Iterable[Line]) -> None:
    """Add paragraphs, and items in a line block, which nests deeper than LaTeX's lists can."""
    blocks: list[nodes.Element] = []  # those that are open, the outermost first
    for line in lines:
        depth = 0 if line.level is None else line.level + 1
        del blocks[depth:]
        while len(blocks) < depth:
            (blocks[-1] if blocks else parent).append(block := nodes.line_block())
            blocks.append(block)
        row: nodes.Element = nodes.line() if blocks else nodes.paragraph()
        row.extend(_inline((f"{line.label} " if line.label else "", *line.says)))
        if line.reason:
            reason = _inline((" [", *line.reason, "]"))
            row += nodes.inline("", "", *reason, classes=["theorykit-reason"])
        (blocks[-1] if blocks else parent).append(row)


def _inline(prose: Prose) -> Iterator[nodes.Node]:
    for part in prose:
        yield nodes.Text(part) if isinstance(part, str) else nodes.math("", latex_of(part))


def _report_faults(app: Sphinx, env: BuildEnvironment) -> None:
    for page in sorted(env.found_docs):
        for line, message in env.metadata[page].get(_FAULTS, ()):
            logging.getLogger(__name__).error("%s", message, location=(page, line))
            app.statuscode = 1
