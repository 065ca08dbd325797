"""The tree that every document becomes, whatever its format."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TypeAlias, assert_never

from theorykit.notes.sources.macros import Macro
from theorykit.notes.sources.maths import Maths
from theorykit.notes.sources.places import Place

#: What a line of a `theorykit` fence may start with.
FENCE_WORDS = ("show", "given", "prove", "refute", "solve", "theorem")


@dataclass(frozen=True)
class Prose:
    """Words without their markup. White space is single spaces, and quotations keep their marks."""

    place: Place
    text: str


@dataclass(frozen=True)
class Reference:
    r"""A pointer to a label, such as `\eqref{eq:a}` or `@eq-a`, or to the literature."""

    place: Place
    label: str
    is_citation: bool = False


@dataclass(frozen=True)
class Directive:
    """A comment that starts with `theorykit` or a misspelling of it, and the macros in force."""

    place: Place
    text: str
    macros: Mapping[str, Macro] = field(repr=False)


Inline: TypeAlias = Prose | Maths | Reference | Directive


@dataclass
class Paragraph:
    """A run of prose and formulas. A sentence that runs through a display is in one paragraph."""

    parts: list[Inline] = field(default_factory=list)


@dataclass
class Table:
    """Rows of cells, the heading row included. A cell that spans columns is followed by blanks."""

    place: Place
    rows: list[list[Paragraph]] = field(default_factory=list)


@dataclass(frozen=True)
class Fence:
    """A `theorykit` fence: each of its lines that is not blank, with the place where it starts."""

    place: Place
    lines: tuple[tuple[Place, str], ...]


class Kind(StrEnum):
    """What a group of blocks is. Lemmas, propositions and corollaries are theorems."""

    SECTION = "section"
    FRAME = "frame"
    THEOREM = "theorem"
    PROOF = "proof"
    DEFINITION = "definition"
    ASSUMPTION = "assumption"
    EXAMPLE = "example"
    EXERCISE = "exercise"
    REMARK = "remark"
    ITEM = "item"
    QUOTE = "quote"
    ASIDE = "aside"  # a figure or an algorithm


@dataclass
class Group:
    """A section, an environment, a list item or a quotation.

    `name` is the author's word for it, such as "Lemma 2". `level` is set if a heading opened it,
    as with `## Proof`, and is smaller for a larger section. A proof is a sibling of its theorem.
    `number` is printed with it, such as "2.1" or "(a)".
    """

    kind: Kind
    place: Place
    name: str = ""
    level: int | None = None
    label: str = ""
    title: Paragraph = field(default_factory=Paragraph)
    blocks: list[Block] = field(default_factory=list)
    number: str = ""
    restarts_equations: bool = False


Block: TypeAlias = Group | Paragraph | Table | Fence


def inlines(blocks: Iterable[Block]) -> Iterator[Inline]:
    """Yield all the prose, formulas, references and directives of some blocks, in order."""
    for block in blocks:
        match block:
            case Paragraph():
                yield from block.parts
            case Group():
                yield from inlines([block.title, *block.blocks])
            case Table():
                yield from inlines(cell for row in block.rows for cell in row)
            case Fence():
                pass
            case _:
                assert_never(block)


def sections_at(blocks: Sequence[Block], file: str, lines: range) -> list[Block]:
    """Return the blocks, less the sections and frames that hold none of some lines of a file."""
    kept: list[Block] = []
    following = None  # the line on which the next section starts
    for block in reversed(blocks):
        if isinstance(block, Group) and (block.level is not None or block.kind is Kind.FRAME):
            is_here = block.place.file == file
            holds_none = block.place.line >= lines.stop or (following or lines.stop) <= lines.start
            following = block.place.line if is_here else following
            if is_here and holds_none and block.kind in (Kind.SECTION, Kind.FRAME):
                continue
            block = replace(block, blocks=sections_at(block.blocks, file, lines))
        kept.append(block)
    return kept[::-1]
