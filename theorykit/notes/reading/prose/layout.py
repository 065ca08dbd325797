"""Notices a formula that is only part of what its sentence says, as in "1 - $p = 0.2$"."""

from __future__ import annotations

import re

from theorykit.formula.latex.syntax import has
from theorykit.notes.reading.prose.cues import Cue
from theorykit.notes.reading.prose.sentences import Sentence

_RUNS_ON = re.compile(r" ?(?:\\?%|per ?cent|[+×/^]|[-–−*] ?[⟦0-9])")
_RUNS_IN = re.compile(r"(?:[⟧0-9] ?[-–−+×/]|@|\b(?:times|twice|minus|plus|divided by)) ?\Z")
#: Words that complete a number, as in "1 in 1000" and "2 million".
_SCALE = re.compile(r" ?(?:(?:in|out of|per) ⟦?[0-9]|remainder\b|thousand\b|[mb]illion\b)")
_OPERATORS = ("+", "*", "/")


def doubt_from_prose(sentence: Sentence, at: int) -> str:
    """Return why the words around a formula keep it from being taken at face value, if they do."""
    if _runs_on(sentence, at) or _runs_in(sentence, at):
        return "it runs on outside its delimiters"
    if sentence.has(Cue.OR) and _is_an_alternative(sentence, at):
        return "it is one of several alternatives"
    return ""


def _runs_on(sentence: Sentence, at: int) -> bool:
    """Return whether the words or the formula after a formula may finish its last side."""
    after, last = sentence.after(at), sentence.formulas[at].syntax[-1:]
    if _RUNS_ON.match(after) or (last and last[0].kind == "number" and _SCALE.match(after)):
        return True
    following = sentence.formulas[at + 1 : at + 2] if not sentence.words[at + 1].strip() else []
    return any(
        has(x.syntax[:1], _OPERATORS if x.relates else (*_OPERATORS, "-")) for x in following
    )


def _runs_in(sentence: Sentence, at: int) -> bool:
    """Return whether a formula's first side may start in the words or the formula before it."""
    formula, lead = sentence.formulas[at], sentence.words[at]
    earlier = sentence.formulas[at - 1].syntax[-1:] if at and not lead.strip() else ()
    if _RUNS_IN.search(sentence.before(at)[-12:]) or has(formula.syntax[:1], _OPERATORS):
        return True
    if has(earlier, (*_OPERATORS, "-")):
        return True
    first = formula.clauses[0].sides[0].syntax if formula.relates else ()
    cue = sentence.cue_before(at)
    if formula.is_display or not first:
        return False
    if len(first) == 1 and first[0].kind == "number" and first[0].is_bare:  # "class 1 = 30/40"
        is_an_outcome = any(tag.cue is Cue.EVENT for tag in sentence.lead(at))
        return first[0].text.isdigit() and (is_an_outcome or cue in (Cue.UNKNOWN, Cue.WORD, Cue.OF))
    is_named = first[0].kind == "name" and first[0].sup is None  # as in "of f(x) = x^2 is"
    return not is_named and cue is Cue.OF


def _is_an_alternative(sentence: Sentence, at: int) -> bool:
    """Return whether a formula is one of "a or b". Two displays so joined say the same."""
    return any(
        re.search(r"^\W*or\b", sentence.words[k]) and len(sentence.words[k].split()) <= 3
        for k in (at, at + 1)
        if 0 < k < len(sentence.formulas) and not sentence.formulas[k].is_display
        if all(x.relates for x in sentence.formulas[k - 1 : k + 1])
    )
