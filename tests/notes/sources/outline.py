"""A tree of blocks as one line of text, which a test can compare."""

from pathlib import Path

from theorykit.notes.sources.blocks import (
    Directive,
    Fence,
    Group,
    Paragraph,
    Prose,
    Reference,
    Table,
    inlines,
)
from theorykit.notes.sources.documents import load
from theorykit.notes.sources.maths import Maths
from theorykit.notes.sources.settings import Settings


def blocks_of(text, name):
    return load(text, Path(name), Settings(Path.cwd())).blocks


def maths_in(blocks):
    return [part for part in inlines(blocks) if isinstance(part, Maths)]


def formulas(text, name):
    found = maths_in(blocks_of(text, name))
    return [" ".join(maths.latex.split()) for maths in found if not maths.trouble]


def outline(node):
    match node:
        case list():
            return " ".join(map(outline, node))
        case Group(kind=kind, label=label, title=title, blocks=blocks):
            heading = f"'{outline(title)[1:-1]}'" if title.parts else ""
            return f"{kind}{label and '#' + label}{heading}({outline(blocks)})"
        case Paragraph(parts):
            return f"<{''.join(map(outline, parts))}>"
        case Table(rows=rows):
            return f"table({' / '.join(map(outline, rows))})"
        case Fence(lines=lines):
            return f"fence({'; '.join(f'{p.line}:{p.column} {text}' for p, text in lines)})"
        case Prose(text=text):
            return text
        case Reference(label=label):
            return f"@{label}"
        case Directive(text=text):
            return f"!{text.strip()}!"
        case Maths(latex=latex, display=display, labels=labels):
            sign = "$$" if display else "$"
            return f"{sign}{' '.join(latex.split())}{sign}" + "".join(f"#{x}" for x in labels)
