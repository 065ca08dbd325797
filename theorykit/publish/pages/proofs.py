"""The lines of a proof as HTML, with their formulas typeset."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

from theorykit.prover.explaining.document import Line, Prose, latex_of, plain
from theorykit.publish.pages.maths.mathml import typeset


def proof_markup(lines: Iterable[Line]) -> str:
    """Return a `div` for each line."""
    rows = []
    for line in lines:
        says = prose_markup(line.says, large=line.level is not None)
        if line.is_verbatim:
            says = f'<code style="white-space: pre">{escape(plain(line.says))}</code>'
        label = line.label and f'<span class="label">{escape(line.label)}</span>'
        reason = prose_markup(line.reason)
        reason = reason and f'<span class="reason">{reason}</span>'
        indent = f' style="margin-left: {line.level}em"' if line.level else ""
        rows.append(
            f'<div class="line"{indent}>{label}<div><span>{says}</span> {reason}</div></div>'
        )
    return "".join(rows)


def prose_markup(prose: Prose, large: bool = False) -> str:
    """Return words and formulas as HTML."""
    return "".join(escape(x) if isinstance(x, str) else typeset(latex_of(x), large) for x in prose)
