"""Notices words that may give a link's notation another meaning: "all divisions round down"."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from theorykit.notes.reading.entries import binders, calls, symbols
from theorykit.notes.reading.prose.cues import Cue
from theorykit.notes.reading.prose.sentences import Sentence
from theorykit.terms import ONE, Expr, variables

_REACH = 3  # sentences, unless the words are said of a whole passage
_NOTATION = (
    "prime|dagger|dot|bracket|brace|parenthese|product|division|fraction|subtraction|inequalitie"
    "|inequality sign|equalitie|equal sign|root|inverse|derivative|integral|norm|variance|sum"
)
#: The words that a symbol's usual meaning is given in.
_PLAIN = (
    r"(?:the|an?|usual|standard|ordinary|for|that|operator|function|symbol|expect\w+|value|mean"
    r"|(?:co)?variance|probability|natural|logarithm|exponential|trace|determinant|gradient"
    r"|derivative|differentiation|partial|transpos\w+|euclidean|inner|dot|scalar|product|hadamard"
    r"|kronecker|indicator|floor|ceiling|summation)\b"
)
_EXPLAINED = re.compile(
    r"^(?: here)? (?:is|be|denotes?|means|stands for|refers to|represents|acts)\b"
    rf"(?! (?:{_PLAIN}| )*(?:[,.:⟦]|$|(?:of|over|with|and|taken|under|in)\b))"
)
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


def _is_about_laws(claim: Expr) -> bool:
    letters = {name.partition("_")[0] for name in symbols(claim) - variables(claim)}
    return any(calls(claim, "Pr")) or not letters.isdisjoint("pqPQ")


def _inverts(claim: Expr) -> bool:
    return any(calls(claim, "inv")) or any(x.args[1] == -ONE for x in calls(claim, "^"))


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
    Caveat(
        rf"\b(?:{_NOTATION})s? (?:here |below )?(?:denotes?|means?|stands? for|refers? to"
        r"|(?:is|are) (?:understood|interpreted|meant|to be read|in the \S+ sense))\b"
        rf"(?! (?:{_PLAIN}| )*(?:[,.:⟦]|$|(?:of|over|with)\b))",
        _any,
        "its notation has the usual meaning",
    ),
    Caveat(
        r"unnormali[sz]ed|not normali[sz]ed|improper|not (?:sum|add up|integrate) to|signed measure"
        r"|sub-?probabilit|quasi-?probabilit",
        _is_about_laws,
        "its densities and probabilities total 1",
        excuses=False,
    ),
    Caveat(
        r"\b(?:is|be|are|standard) cauchy\b(?![- –]+schwarz)|cauchy (?:distrib|random|variable|law)"
        r"|(?:infinite|undefined|no(?: finite)?) (?:mean|variance|expectation|second moment)",
        _having("E", "Var", "Cov"),
        "its moments are finite",
        excuses=False,
    ),
    Caveat(
        r"(?<!non-)\bsingular(?! vector)|rank[- ]deficient|not (?:be )?invertible|pseudo-?inv",
        _inverts,
        "what it inverts is invertible",
        excuses=False,
    ),
    Caveat(
        r"stop[- ]?grad|does not flow|no gradient|detach|straight[- ]through|gradient reversal"
        r"|\bit[oô](?:'s)? (?:sense|integral|calculus)|stochastic integral",
        lambda claim: any(binders(claim, "diff", "grad", "integral")),
        "the rules of calculus are the usual ones",
    ),
    Caveat(r"vectors are rows|are row vectors", _having("transpose"), "its vectors are columns"),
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


def caveats(claim: Expr, signs: Collection[str], sentence: Sentence) -> Iterator[Caveat]:
    """Yield the caveats, in a claim's sentence or before it, that bear on the claim.

    `signs` are the operators and the brackets with which it is written.
    """
    for distance, said in enumerate(reversed([*sentence.preceding, sentence])):
        for sign in filter(signs.__contains__, _explained_in(said)):
            yield Caveat("", _any, f"{sign} has its usual meaning")
        found = _said_in(said.text)
        if found and (distance <= _REACH or _THROUGHOUT.match(said.text)):
            yield from (caveat for caveat in found if caveat.bears_on(claim))


@lru_cache(maxsize=256)
def _explained_in(sentence: Sentence) -> list[str]:
    r"""Return the operators to which a sentence gives a meaning, as in "$+$ denotes XOR"."""
    found = []
    for at, formula in enumerate(() if sentence.has(Cue.BASE) else sentence.formulas):
        first, *others = formula.syntax or (None,)
        is_a_sign = first is not None and not others and first.kind in ("symbol", "function")
        is_a_bracket = first is not None and not others and first.is_group(r"\langle")
        after = " ".join(f"_ {sentence.after(at)}".split())[1:]
        if sentence.cue_before(at) is Cue.DEFINE:
            after = after.replace(" for ", " denotes ", 1)
        if first and (is_a_sign or is_a_bracket) and _EXPLAINED.match(after):
            found += [first.text] * (
                not first.text.startswith(r"\mathbb") or first.text[-2] in "EP"
            )
    return found


@lru_cache(maxsize=256)
def _said_in(text: str) -> list[Caveat]:
    text = " ".join(text.split())
    return [caveat for caveat in _CAVEATS if re.search(caveat.words, text)]
