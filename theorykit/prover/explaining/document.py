"""Prose with formulas in it, and its renderings as text, Markdown and LaTeX."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import TypeAlias

from theorykit.formula.formula import Formula, parse
from theorykit.formula.latex import to_latex
from theorykit.formula.latex.printing import latex_text
from theorykit.formula.plain import to_plain
from theorykit.terms import Node


@dataclass(frozen=True)
class Notation:
    """Mathematics that is not a tree, spelt out for both syntaxes."""

    plain: str
    latex: str


Prose: TypeAlias = tuple[str | Node | Notation, ...]
_ALIGNED = 48  # the widest statement that the reasons in plain text line up after
_BESIDE = 40  # the same for LaTeX, in characters of plain text


@dataclass(frozen=True)
class Line:
    """A paragraph if `level` is None; otherwise an item, with a reason if it is a step."""

    says: Prose
    reason: Prose = ()
    level: int | None = None
    label: str = ""
    #: Whether it is a row of a table, whose spaces count.
    is_verbatim: bool = False


class Document(ABC):
    """Something that can be read."""

    @abstractmethod
    def _lines(self) -> Iterable[Line]: ...

    def text(self) -> str:
        """As plain text."""
        rows = []
        for line in self._lines():
            indent = "" if line.level is None else "  " * (line.level + 1)
            label = f"{line.label} " if line.label else ""
            rows.append((indent + label + plain(line.says), plain(line.reason)))
        width = max((len(s) for s, why in rows if why and len(s) <= _ALIGNED), default=0)
        return "\n".join(_row(says, why, width) for says, why in rows)

    def markdown(self) -> str:
        """As Markdown, with formulas between dollar signs."""
        blocks: list[str] = []
        in_list = False
        for line in self._lines():
            says, why = (_join(p, _markdown_text, _dollars) for p in (line.says, line.reason))
            says = f"`{plain(line.says).replace('`', ' ')}`" if line.is_verbatim else says
            body = " ".join(filter(None, (line.label, says, why and f"({why})")))
            is_item = line.level is not None
            blocks += [] if is_item and in_list else [""]
            blocks.append(body if line.level is None else f"{'    ' * line.level}- {body}")
            in_list = is_item
        return "\n".join(blocks[1:])

    def latex(self) -> str:
        """As LaTeX, which needs `amsmath` and `amssymb`. Steps are the rows of an `align*`."""
        blocks: list[str] = []
        for are_items, run in groupby(self._lines(), lambda line: line.level is not None):
            lines = list(run)
            blocks += [_align(lines)] if are_items else map(_paragraph, lines)
        return "\n\n".join(blocks).replace("\n\n{\\allow", "\n{\\allow")

    def __str__(self) -> str:
        return self.text()

    def _repr_markdown_(self) -> str:
        return self.markdown()


def plain(prose: Prose) -> str:
    """Prose as plain text."""
    return _join(prose, str, lambda x: x.plain if isinstance(x, Notation) else to_plain(x))


def listed(items: Iterable[Prose], last: str = " and ") -> Prose:
    """`a, b and c`."""
    parts = list(items)
    joints = [", "] * (len(parts) - 2) + [last] * (len(parts) > 1) + [""] * bool(parts)
    return tuple(x for part, joint in zip(parts, joints, strict=True) for x in (*part, joint))


def formulas(nodes: Iterable[Node], last: str = " and ") -> Prose:
    """Some formulas as a list."""
    return listed(((node,) for node in nodes), last)


def with_formulas(words: str) -> Prose:
    """Return some words, with what stands between `$` signs read as plain formulas."""
    return tuple(parse(part).tree if k % 2 else part for k, part in enumerate(words.split("$")))


def supposing(given: Iterable[Formula]) -> Prose:
    """`given a, b, c`."""
    return "given ", *formulas((f.tree for f in given), ", ")


def latex_of(part: Node | Notation) -> str:
    """The LaTeX of a mathematical part of some prose."""
    return part.latex if isinstance(part, Notation) else to_latex(part)


def _row(says: str, why: str, width: int) -> str:
    if not why:
        return says
    return (
        f"{says.ljust(width)}   {why}"
        if len(says) <= width
        else f"{says}\n{' ' * (len(says) - len(says.lstrip()) + 6)}{why}"
    )


def _paragraph(line: Line) -> str:
    says, why = (_join(prose, latex_text, _dollars) for prose in (line.says, line.reason))
    return r"\noindent " + " ".join(filter(None, (line.label, says, why and f"({why})")))


def _align(lines: list[Line]) -> str:
    """Return items as rows. The reasons stand beside them if there is room, or else below."""
    width = max(2 * (line.level or 0) + len(line.label + plain(line.says)) for line in lines)
    fits = width + max(len(plain(line.reason)) for line in lines) <= 2 * _BESIDE
    rows = []
    for line in lines:
        indent = "&" + r"\quad" * (line.level or 0) + " "
        says = (f"{line.label} " * bool(line.label), *line.says)
        if line.is_verbatim:
            row = indent + rf"\texttt{{{latex_text(plain(says)).replace(' ', '~')}}}"
        elif sum(len(part) for part in says if isinstance(part, str)) > _BESIDE:
            row = indent + _wrapped(says, 0.8)
        else:
            row = indent + _join(says, _in_maths, lambda part: f"{{{latex_of(part)}}}")
        if line.reason and fits:
            row += rf" && \text{{{_join(line.reason, latex_text, _dollars)}}}"
        elif line.reason and width <= _BESIDE:
            row += f" && {_wrapped(line.reason, 0.42)}"
        elif line.reason:
            row += f" \\\\*\n{indent}\\qquad {_wrapped(line.reason, 0.75)}"
        rows.append(row)
    return "{\\allowdisplaybreaks\n\\begin{align*}\n" + " \\\\\n".join(rows) + "\n\\end{align*}}"


def _in_maths(words: str) -> str:
    return words and rf"\text{{{latex_text(words)}}}"


def _wrapped(prose: Prose, share: float) -> str:
    words = _join(prose, latex_text, _dollars)
    return rf"\parbox[t]{{{share}\linewidth}}{{\raggedright {words}}}"


def _join(
    prose: Prose, words: Callable[[str], str], maths: Callable[[Node | Notation], str]
) -> str:
    return "".join(words(part) if isinstance(part, str) else maths(part) for part in prose)


def _dollars(part: Node | Notation) -> str:
    return f"${latex_of(part)}$"


def _markdown_text(words: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&$|#{}~\n]", lambda found: f"&#{ord(found[0])};", words)
