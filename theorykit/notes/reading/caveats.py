"""Notices words that may give a link's notation another meaning: "all divisions round down"."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from theorykit.notes.reading.entries import calls, symbols
from theorykit.notes.reading.prose.sentences import Sentence
from theorykit.terms import Expr

_REACH = 3  # sentences, unless the words are said of a whole passage
_THROUGHOUT = re.compile(r"^\W*(?:all|throughout|from now on|in this|in what follows|we always)\b")


class Caveat(NamedTuple):
    """Some words, the claims on which they bear, and what must then be assumed of those."""

    words: str
    bears_on: Callable[[Expr], bool]
    assumption: str
    #: Whether a line that fails as it is read may yet be right.
    excuses: bool = True


def _having(*operators: str) -> Callable[[Expr], bool]:
    return lambda claim: any(calls(claim, *operators))


def _naming(*parts: str) -> Callable[[Expr], bool]:
    return lambda claim: any(part in name for name in symbols(claim) for part in parts)


def _any(_: Expr) -> bool:
    return True


_CAVEATS = (
    Caveat(
        r"arithmetic (?:is|in|over|mod)|\b(?:float|fp|int)(?:8|16|32|64)\b|in floating[- ]point"
        r"|round(?:ed|ing) after|divisions? (?:\w+ )?round|(?:integer|floor) division|wraps? around"
        r"|(?:work\w*|taken|computed|are|is) mod(?:ulo)?\b|finite field|tropical|max-plus|semiring"
        r"|minkowski (?:sum|addition|difference)|boolean algebra|saturating (?:add|arith)"
        r"|\b(?:addition|multiplication|juxtaposition|plus) (?:here )?(?:is|means|denotes|stands)",
        _any,
        "the arithmetic is that of real numbers",
    ),
    Caveat(
        r"constants? (?:\S+ ){0,3}absorbed|from line to line|generic constant|^\W*in per ?cent",
        _any,
        "its constants and units stay the same",
    ),
    Caveat(
        r"superscripts? (?:\S+ )?(?:ind|denote|label|refer|count|are|is)|applied twice"
        r"|(?:powers|exponents) (?:\w+ ){0,2}(?:denote|mean|stand)",
        _having("^"),
        "a superscript is a power",
        excuses=False,
    ),
    Caveat(
        r"(?:powers|products|squares|operations|inverses) (?:are|act) (?:\w+ )?"
        r"(?:entry|element|component|coordinate)[- ]?wise",
        _having("^", "*"),
        "its products are not taken entry by entry",
    ),
    Caveat(
        r"(?:weighted|geometric|harmonic|trimmed|moving|running) (?:mean|average)|\bmedian\b"
        r"|\b(?:over)?bars? (?:denote|mean|stand|mark)s? (?!(?:the |an? )?(?:sample )?(?:mean|av))",
        _naming("_bar"),
        "a bar is the plain mean",
        excuses=False,
    ),
    Caveat(r"\bdegrees\b(?! of)", _naming("sin}", "cos}", "tan}"), "angles are in radians"),
    Caveat(
        r"complex(?:[- ]valued| (?:number|plane|conjugate|root|eigen|exponential|amplitude))"
        r"|(?:is|are|be) complex|fourier|imaginary|phasor|roots? of unity"
        r"|eigenvalues? of \w+ rotat",
        _having("<", "<=", ">", ">=", "abs"),
        "its letters are real numbers",
        excuses=False,
    ),
)


def caveats(claim: Expr, sentence: Sentence) -> Iterator[Caveat]:
    """Yield the caveats, in a claim's sentence or before it, that bear on the claim."""
    for distance, said in enumerate(reversed([*sentence.preceding, sentence])):
        found = _said_in(said.text)
        if found and (distance <= _REACH or _THROUGHOUT.match(said.text)):
            yield from (caveat for caveat in found if caveat.bears_on(claim))


@lru_cache(maxsize=256)
def _said_in(text: str) -> list[Caveat]:
    text = " ".join(text.split())
    return [caveat for caveat in _CAVEATS if re.search(caveat.words, text)]
