"""Converts a formula to MathML with math-core, and sets marks above its signs.

The converter's output is parsed and written again here, with every text escaped, so that nothing
in the author's LaTeX can become markup. What it cannot convert is shown as code.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, MutableMapping
from difflib import SequenceMatcher
from functools import cache
from html import escape, unescape
from xml.etree.ElementTree import Element, ParseError, fromstring

from math_core import LatexError, LatexToMathML

from theorykit.publish.pages.maths.drawing import mend
from theorykit.publish.pages.maths.respelling import MACROS, Resolver, respelled
from theorykit.publish.pages.maths.tree import PIN, Node, parse, spelled

_MAX_COMMANDS = 1_500  # in one cell; math-core recurses on each, and has no limit of its own
_SHORT = 16  # characters of a formula that is never broken across lines
_BREAKS_AFTER = frozenset("=≠<>≤≥⩽⩾≈≔∼≡∝∈⊂⊆→⇒⟹⇔⟺+−,")
_TAGS = re.compile("m[a-z]+|none|b|i|span|code")
_UNWANTED = ("id", "href")  # attributes


def formula(
    nodes: list[Node],
    resolve: Resolver = str,
    marks: MutableMapping[int, str] | None = None,
    large: bool = False,
    wraps: bool = True,
) -> str:
    """Return a formula's markup, in pieces between which a line may break if it `wraps`.

    A mark is HTML that is set above the sign after a pin. Those placed are taken from `marks`.
    """
    root = _converted(nodes, resolve, large)
    if root is None:
        return _as_code(nodes)
    return _written(root, {} if marks is None else marks, large, wraps)


def typeset(latex: str, large: bool = False) -> str:
    """Return the markup of a formula that has no labels and no marks."""
    return formula(parse(latex), large=large)


def with_changes(before: list[Node], after: list[Node], resolve: Resolver = str) -> list[str]:
    """Return the markup of two formulas, in which the symbols that differ are `changed`."""
    old, new = (_converted(nodes, resolve, large=True) for nodes in (before, after))
    if old is None or new is None:
        return [formula(nodes, resolve, large=True) for nodes in (before, after)]
    symbols = [list(_symbols(root)) for root in (old, new)]
    keys = [[key for key, _ in found] for found in symbols]
    for change, i, j, k, m in SequenceMatcher(None, keys[0], keys[1], False).get_opcodes():
        for _, element in symbols[0][i:j] + symbols[1][k:m] if change != "equal" else ():
            element.set("class", "changed")
    return [_written(root, {}, large=True, wraps=True) for root in (old, new)]


def _symbols(element: Element, role: str = "") -> Iterator[tuple[str, Element]]:
    """Yield each symbol with a key, which tells the 2 of `x^2` from that of `x_2` or `2x`."""
    if (element.text or "").isprintable() and (element.text or element.tag == "msqrt"):
        yield f"{role} {element.text}", element
    for at, child in enumerate(element):
        is_plain = at == 0 or element.tag in ("math", "mrow", "msqrt")
        yield from _symbols(child, role if is_plain else element.tag)


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML(
        macros=MACROS,
        ignore_unknown_commands=True,  # they are shown by name
        allow_unreliable_rendering=True,
        fancy_error=False,
    )


def _converted(nodes: list[Node], resolve: Resolver, large: bool) -> Element | None:
    latex = respelled(nodes, resolve)
    if latex.count("\\") > _MAX_COMMANDS:
        return None
    try:
        markup = _converter().convert_with_local_state(latex, displaystyle=large)
        root = fromstring(re.sub("&(?!amp;|lt;|gt;|quot;)[A-Za-z]+;", _character, markup))
        mend(root)
    except (LatexError, ParseError, UnicodeError, RecursionError):
        return None
    return root


def _character(entity: re.Match[str]) -> str:
    return unescape(entity[0])


def _as_code(nodes: list[Node]) -> str:
    return f"<code>{escape(spelled(nodes))}</code>"


def _written(root: Element, marks: MutableMapping[int, str], large: bool, wraps: bool) -> str:
    wraps = wraps and len("".join(root.itertext())) > _SHORT
    pieces, follows_operand = [""], False
    for child, markup in _children(root, marks):
        pieces[-1] += markup
        is_operator = child.tag == "mo" and child.text in _BREAKS_AFTER
        if wraps and is_operator and follows_operand:
            pieces.append("")
        follows_operand = not is_operator and child.text not in ("(", "[", "{")
    opening = '<math displaystyle="true">' if large else "<math>"
    return "".join(f"{opening}{piece}</math>" for piece in pieces if piece)


def _children(parent: Element, marks: MutableMapping[int, str]) -> Iterator[tuple[Element, str]]:
    """Yield each child with its markup. A pin is not yielded: its mark goes above the next one."""
    pinned: list[int] = []
    for child in parent:
        if (text := child.text or "").startswith(PIN) and text.strip(PIN).isdigit():
            pinned.append(int(text.strip(PIN)))
            continue
        markup = _markup(child, marks)
        if pinned and child.tag != "mspace":
            above = "".join(marks.pop(at, "") for at in pinned)
            markup, pinned = f"<mover>{markup}<mtext>{above}</mtext></mover>", []
        yield child, markup + escape(child.tail or "")


def _markup(element: Element, marks: MutableMapping[int, str]) -> str:
    tag = element.tag if _TAGS.fullmatch(element.tag) else "mrow"
    kept = ((name, value) for name, value in element.items() if name not in _UNWANTED)
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in kept)
    inside = "".join(markup for _, markup in _children(element, marks))
    return f"<{tag}{attributes}>{escape(element.text or '')}{inside}</{tag}>"
