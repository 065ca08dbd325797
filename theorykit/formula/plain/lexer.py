"""Cuts plain text into tokens, and spells the typed forms that people paste in ASCII."""

from __future__ import annotations

import re
from collections.abc import Iterator

from theorykit.errors import ParseError
from theorykit.formula.names import (
    FUNCTIONS,
    GREEK,
    KEYWORDS,
    SUBSCRIPTS,
    SUPERSCRIPTS,
    TYPED,
    opaque,
)
from theorykit.formula.tokens import Token

_GREEK, _SUBSCRIPTS = "".join(GREEK), "".join(SUBSCRIPTS)
_TOKEN = re.compile(
    rf"""(?P<space>\s+)
      | (?P<number>(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?)
      | (?P<name>(?:[A-Za-z][A-Za-z0-9]*|[{_GREEK}])
                 (?:_(?:[{_GREEK}]|[A-Za-z0-9]*)|[{_SUBSCRIPTS}]+)*)
      | (?P<quoted>`[^`]+`|"[^"]+")
      | (?P<raised>[{"".join(SUPERSCRIPTS)}]+)
      | (?P<symbol>\*\*|[<>!=]=|\.T(?![A-Za-z0-9_])
                  |[-+*/@ᵀ^()\[\]<>=,;‖¬∧∨⇒⟹⇔⟺|!%⌊⌋⌈⌉ℤ√∞{"".join(TYPED)}])""",
    re.VERBOSE,
)
_SPELLINGS = {**TYPED, "**": "^", "==": "=", "¬": "not", "∧": "and", "∨": "or", "ᵀ": ".T"}
_SPELLINGS |= dict.fromkeys("⇒⟹", "implies") | dict.fromkeys("⇔⟺", "iff")


def tokens_of(text: str) -> Iterator[Token]:
    """Yield the tokens of a plain formula, or raise `ParseError` at an unknown character."""
    at, spaced = 0, False
    while at < len(text):
        match = _TOKEN.match(text, at)
        if match is None:
            hint = "; read LaTeX with parse_latex" if text[at] in "\\{}" else ""
            raise ParseError(f"unknown character {text[at]!r}{hint}", text, at)
        found, place = match.group(), (at, match.end(), spaced)
        if match.lastgroup == "number":
            yield Token("number", found.replace("−", "-"), *place)
        elif match.lastgroup == "quoted":
            yield Token("words", found[1:-1] if found[0] == "`" else opaque(found[1:-1]), *place)
        elif match.lastgroup == "raised":
            exponent = "".join(SUPERSCRIPTS[c] for c in found)
            for token in tokens_of(f"^({' '.join(re.findall('[0-9]+|.', exponent))})"):
                yield Token(token.kind, token.text, *place)
        elif found in FUNCTIONS or found in ("sum", "√"):
            yield Token("function", found, *place)
        elif found == "∞":
            yield Token("name", "oo", *place)
        elif match.lastgroup == "name" and found not in ("in", *KEYWORDS):
            name = re.sub(f"[{_SUBSCRIPTS}]+", r"_\g<0>", found)
            yield Token("name", "".join(GREEK.get(c) or SUBSCRIPTS.get(c, c) for c in name), *place)
        elif match.lastgroup != "space":
            yield Token("symbol", _SPELLINGS.get(found, found), *place)
        at, spaced = match.end(), match.lastgroup == "space"
