"""Rewrites the MathML that Chromium draws wrongly or not at all, for `maths.css` to draw."""

from __future__ import annotations

from xml.etree.ElementTree import Element

_MAX_DEPTH = 150  # elements inside one another, so that later passes have the stack for them
_BARS = ("\u0332", "\u0305", "‾")
_WIDE_HAT, _VECTOR = "\u0302", "\u20d7"  # combining signs, which stand off centre unless stretched


def mend(element: Element, depth: int = 0) -> None:
    """Mend the bars, boxes, strokes and accents of a tree, in place."""
    if depth > _MAX_DEPTH:
        raise RecursionError
    if element.tag in ("mover", "munder") and element[1].text in _BARS:
        element.attrib = {"class": "overline" if element.tag == "mover" else "underline"}
        element.tag, element[:] = "mrow", element[:1]
    elif element.tag == "mover" and element.get("accent"):
        _mend_accent(element[1], symbols=len("".join(element[0].itertext())))
    elif element.tag == "menclose":
        element.tag, element.attrib = "mrow", {"class": element.get("notation", "")}
        element[:] = [x for x in element if not x.get("class", "").startswith("menclose")]
    for child in element:
        mend(child, depth + 1)


def _mend_accent(accent: Element, symbols: int) -> None:
    if accent.text == _VECTOR:
        accent.text, accent.attrib = "→", {"class": "vector", "stretchy": "false"}
    elif accent.text == _WIDE_HAT and symbols == 1:
        accent.text, accent.attrib = "ˆ", {"stretchy": "false"}
    elif accent.text == "~":
        accent.attrib = {"stretchy": "false", "style": f"scale: {min(symbols, 5)} 1"}
