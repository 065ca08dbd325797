"""Typesets LaTeX as inline SVG with ziamath, so a page needs no script, font or network."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from html import unescape
from xml.etree.ElementTree import Element, tostring

from markdown.util import AtomicString
from ziamath.zmath import Latex

from theorykit.errors import InputError

_POINTS_PER_EM = 22  # ziamath draws at 24, so its small letters match those of a sans-serif text
_WRAPPED = re.compile(r"\\\((.*)\\\)|\\\[(.*)\\\]", re.DOTALL)
#: LaTeX that ziamath sets badly, with an equivalent that it sets well.
_RESPELLINGS = (
    (r"\\binom\{", r"\\,\\binom {"),  # ziamath's own rewriting stops at the first brace
    (r"\|\|", "| |"),  # `|a||b|` would get one double bar
    (r"([=<>(,]|\\[lg]eq?|\\ne|\\approx)\s*-", r"\1 {-}"),  # a sign, with no space after it
    (r"\\(iff|implies|impliedby)\b", r"\\;\\\1\\;"),
)


def typeset_elements(root: Element, stash: Callable[[str], str]) -> None:
    """Replace the LaTeX in each of arithmatex's elements. `stash` shields markup from Markdown."""
    for box in [box for box in root.iter() if box.get("class") == "arithmatex"]:
        source = "".join((box[-1] if len(box) else box).itertext()).strip()
        wrapped = _WRAPPED.fullmatch(source)
        latex = unescape(wrapped[1] or wrapped[2] if wrapped else source).strip()
        inline = box.tag == "span"
        del box[:]
        box.text = AtomicString(stash(typeset(latex, inline)))
        box.set("class", "theorykit-math")  # so that MathJax does not typeset it again
        if not inline:
            box.set("style", "text-align: center; overflow-x: auto; margin: 1em 0")


@lru_cache(maxsize=4096)
def typeset(latex: str, inline: bool) -> str:
    """Return an SVG that takes its size and colour from the text, labelled with the LaTeX."""
    source = latex
    for pattern, replacement in _RESPELLINGS:
        source = re.sub(pattern, replacement, source)
    try:
        drawing = Latex(source, size=24, inline=inline)
        svg: Element = drawing.svgxml()
    except Exception as error:  # ziamath and latex2mathml share no base class of errors
        raise InputError(f"cannot typeset {latex}: {type(error).__name__} {error}") from None
    for command in re.findall(r"\\[A-Za-z]+", " ".join(drawing.mathml.itertext())):
        raise InputError(f"cannot typeset {latex}: {command} is unknown; write it another way")
    _, top, width, height = (float(x) / _POINTS_PER_EM for x in svg.attrib["viewBox"].split())
    svg.attrib.update(width=f"{width:.3f}em", height=f"{height:.3f}em", role="img")
    svg.attrib.update({"aria-label": latex, "style": f"vertical-align: {-top - height:.3f}em"})
    return re.sub(r'(fill|stroke)="black"', r'\1="currentColor"', tostring(svg, "unicode"))
