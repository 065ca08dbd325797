"""Splits a displayed formula into its rows and cells, and takes out its labels and tags."""

from __future__ import annotations

from dataclasses import dataclass, field

from theorykit.publish.pages.maths.respelling import LENGTH
from theorykit.publish.pages.maths.tree import Cursor, Group, Node, spelled, split

_EACH_ROW_NUMBERED = ("align", "alignat", "flalign", "gather", "eqnarray", "IEEEeqnarray")
_NUMBERED_ONCE = ("equation", "multline", "dmath")
_NOT_NUMBERED = ("aligned", "alignedat", "split", "gathered", "displaymath", "subequations")
_WITH_AN_ARGUMENT = ("alignat", "alignedat", "IEEEeqnarray")


@dataclass
class Row:
    r"""A row of a display. `tag` is that of a `\tag`, and `words` are from an `\intertext`."""

    cells: list[list[Node]] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    tag: list[Node] | None = None
    is_numbered: bool = False
    words: list[Node] = field(default_factory=list)


@dataclass(frozen=True)
class Display:
    """Rows, and the alignment of their columns as letters that repeat, such as `rl`."""

    rows: list[Row]
    columns: str


def display_of(nodes: list[Node], labels: tuple[str, ...] = ()) -> Display:
    r"""Return the rows of a display. One that LaTeX would number, or that has a label, is numbered.

    >>> from theorykit.publish.pages.maths.tree import parse
    >>> shown = display_of(parse(r"\begin{align} a &= b \notag \\ &= c \label{x} \end{align}"))
    >>> [(len(row.cells), row.labels, row.is_numbered) for row in shown.rows]
    [(2, [], False), (2, ['x'], True)]
    """
    whole, names = Row(labels=list(labels), is_numbered=True), []
    while inner := _sole_environment(nodes):
        _without_notes([node for node in nodes if node is not inner], whole)
        names.append(inner.name)
        cursor = Cursor(inner.nodes)
        cursor.option("[tbc]")
        if inner.name.rstrip("*") in _WITH_AN_ARGUMENT:
            cursor.argument()
        nodes = list(cursor)
    rows = [_row(run) for run in split(nodes, r"\\")]
    if len(rows) > 1 and not (rows[-1].labels or rows[-1].tag or any(map(spelled, rows[-1].cells))):
        rows.pop()
    each_row = bool(names) and names[-1] in _EACH_ROW_NUMBERED
    holder = next((row for row in reversed(rows) if row.tag and not each_row), rows[-1])
    holder.tag = holder.tag or whole.tag
    if not any(name.rstrip("*") in _EACH_ROW_NUMBERED for name in names):
        for row in rows:  # such a display has one number, wherever its label stands
            whole.labels, row.labels = whole.labels + row.labels, []
    holder.labels += whole.labels
    once = whole.is_numbered and any(name in _NUMBERED_ONCE for name in names)
    for row in rows:
        by_latex = row.is_numbered and (each_row or (once and row is holder))
        row.is_numbered = not row.tag and (by_latex or bool(row.labels))
    if all(len(row.cells) == 1 for row in rows):
        return Display(rows, "c")
    return Display(rows, "rcl" if any("eqnarray" in name for name in names) else "rl")


def _sole_environment(nodes: list[Node]) -> Group | None:
    """Return the environment of rows that is all of some nodes, but for labels and tags."""
    groups = [node for node in nodes if isinstance(node, Group) and node.name]
    known = (*_EACH_ROW_NUMBERED, *_NUMBERED_ONCE, *_NOT_NUMBERED)
    if len(groups) != 1 or groups[0].name.rstrip("*") not in known:
        return None
    others = _without_notes([node for node in nodes if node is not groups[0]], Row())
    return groups[0] if all(node == " " for node in others) else None


def _row(nodes: list[Node]) -> Row:
    row, cursor = Row(is_numbered=True), Cursor(nodes)
    cursor.option(LENGTH)
    row.cells = split(_without_notes(list(cursor), row), "&")
    return row


def _without_notes(nodes: list[Node], row: Row) -> list[Node]:
    """Return the nodes without their labels, tags and the like, which are entered in a row."""
    cursor, kept = Cursor(nodes), list[Node]()
    for node in cursor:
        match node:
            case Group():
                kept.append(Group(_without_notes(node.nodes, row), node.name))
            case r"\label":
                row.labels.append(spelled(cursor.argument()))
            case r"\tag":
                cursor.takes("*")
                row.tag = [*row.tag, ",", " "] if row.tag else []
                row.tag += cursor.argument()
            case r"\nonumber" | r"\notag":
                row.is_numbered = False
            case r"\intertext" | r"\shortintertext":
                row.words += cursor.argument()
            case _:
                kept.append(node)
    return kept
