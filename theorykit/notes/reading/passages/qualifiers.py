"""Finds the points for which a sentence says that a formula holds: "for i > 1", "for all even i".

A line about `x_i` is taken to cover every `i`. A range narrows that. Words that narrow it in a way
that is not read leave it a line about one `i`.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from theorykit.formula.latex import Environment
from theorykit.formula.latex.syntax import has
from theorykit.notes.reading.prose.sentences import Formula, Sentence
from theorykit.terms import Expr, Var, children, variables

_FOR = re.compile(r"\bfor ((?:(?!for |we |have |that )[a-z-]+ )*)$")
_NARROWING = (
    "even|odd|prime|rational|non-?zero|large|small|distinct|other|remaining|such|most|many|these"
    "|those|bad|good|support|but|almost|sufficiently|infinitely"
)
#: What may stand between "for" and a letter: a quantifier, adjectives that are read, and nouns.
_PLAIN = re.compile(
    r"(?:(?:all|every|each|any|an?) )?(?:(?:real|positive|non-?negative|negative|fixed|given) )*"
    rf"(?:(?!(?:{_NARROWING}|\w+ed) )\w+ ){{0,3}}"
)
_LINK = re.compile(r"[ ,(]*(?:such that|with|satisfying|for which|whenever|when|if|provided) $")
_BESIDE = re.compile(r"[ ,(]*(?:where |with )?")
_NARROWS = re.compile(
    r" (?:such that|with(?! probab)|satisfying|for which|that|which|whose|except|other than"
    r"|outside|near|close|between|up to|sufficiently|large|small|greater|less"
    r"|(?:in|on)(?! ⟦))\b"
)
_IN_WORDS = re.compile(
    rf"[ ,(]*(?:except|for (?:the |all )?(?:{_NARROWING}|positive|negative|\w+ed) [a-z -]+$)"
)


def ranges_of(
    letters: Collection[str], sentence: Sentence, at: int, names: Environment
) -> list[Expr] | None:
    """Return the ranges that follow a formula for some letters, or None if a limit is not read."""
    if not letters:
        return []
    if _IN_WORDS.match(sentence.after(at)) or _is_followed_by_a_limit(sentence, at, " on "):
        return None
    is_followed = _BESIDE.fullmatch(sentence.words[at + 1]) is not None
    own = [sentence.formulas[at]] if len(sentence.formulas[at].clauses) > 1 else []
    beside = [*own, *sentence.formulas[at + 1 : at + 1 + is_followed]]
    said = (x for formula in beside for x in formula.statements(names))
    ranges = [x for x in said if _is_a_range(x, letters)]
    for k in _qualifiers(sentence, at):
        formula = sentence.formulas[k]
        if not any(piece.text.lstrip("\\") in letters for piece in formula.maths.pieces):
            continue
        if _is_narrowed_in_words(sentence, k):
            return None
        if formula.relates and not _names_the_reals(formula):
            bounds = list(formula.statements(names))
            if not (bounds and all(_is_a_range(bound, letters) for bound in bounds)):
                return None
            ranges += bounds
    return ranges


def _qualifiers(sentence: Sentence, at: int) -> Iterator[int]:
    """Yield the formulas that "for" starts before a formula, and the conditions just after it."""
    is_open = False
    for k, lead in enumerate(sentence.words[:at]):
        is_open = bool(_FOR.search(lead) or (is_open and _LINK.match(lead)))
        yield from [k] * is_open
    for k in range(at + 1, len(sentence.formulas)):
        lead = sentence.words[k]
        starts = _FOR.match(lead.lstrip(" ,(")) or (_LINK.match(lead) and lead.strip() != "with")
        if not (starts or (k > at + 1 and _LINK.match(lead))):
            return
        yield k


def _is_narrowed_in_words(sentence: Sentence, at: int) -> bool:
    lead, trail = _FOR.search(sentence.words[at]), sentence.words[at + 1]
    is_linked = _LINK.match(trail) and any(x.relates for x in sentence.formulas[at + 1 : at + 2])
    if (lead and not _PLAIN.fullmatch(lead[1])) or _is_followed_by_a_limit(sentence, at, " from "):
        return True
    return bool(_NARROWS.match(trail) and not is_linked)


def _is_followed_by_a_limit(sentence: Sentence, at: int, word: str) -> bool:
    """Return whether a word leads to a formula that may leave out points, as `1` does not."""
    following = sentence.formulas[at + 1 : at + 2] if sentence.words[at + 1] == word else ()
    return any(x.maths.text not in ("0", "1") and not _names_the_reals(x) for x in following)


def _names_the_reals(formula: Formula) -> bool:
    spaces = (item for item in formula.syntax[-1:] if item.is_symbol(r"\mathbb{R}"))
    return any(space.sub is None and not has(space.sup or (), "+") for space in spaces)


def _is_a_range(statement: Expr, letters: Collection[str]) -> bool:
    """Return whether a statement sets a letter against something that does not depend on it."""
    sides = children(statement)
    return any(Var(x) in sides and sum(x in variables(y) for y in sides) == 1 for x in letters)
