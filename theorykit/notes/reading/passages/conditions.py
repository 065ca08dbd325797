"""Finds the conditions under which a sentence states a formula: "for all i > 1", "on [0, 1]"."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import cached_property

from theorykit.formula.latex import Environment
from theorykit.notes.reading.entries import names_in, symbols
from theorykit.notes.reading.prose.account import Account
from theorykit.notes.reading.prose.cues import Cue
from theorykit.notes.reading.prose.stance import Phrase, Stance
from theorykit.notes.reading.statements import is_a_definition, is_a_range
from theorykit.notes.reading.templates import membership, said_of
from theorykit.terms import Expr, Var

_LIMITS = (Cue.FOR, Cue.IF)
_IN_A_LIST = (Cue.FORMULA, Cue.WORD, Cue.UNKNOWN, Cue.AND, Cue.COMMA, Cue.A, Cue.ALL)


class Conditions:
    """The quantifiers and the conditions of one sentence."""

    def __init__(self, account: Account, names: Environment) -> None:
        self.account, self.sentence, self.names = account, account.sentence, names

    @cached_property
    def quantified(self) -> dict[int, frozenset[str]]:
        """The formulas that "all", "every" or "any" stands before, each with its names."""
        found = {}
        for phrase in self.account.phrases if self.sentence.has(Cue.ALL) else ():
            is_open = False
            for tag in phrase.tags if phrase.stance is not Stance.DENIED else ():
                is_open = tag.cue is Cue.ALL or (is_open and tag.cue in _IN_A_LIST)
                if is_open and tag.cue is Cue.FORMULA and phrase.is_subordinate:
                    members = self.sentence.formulas[tag.at].named(self.names)
                    found[tag.at] = names_in(x.term for x in members if isinstance(x.term, Var))
        return found

    @property
    def letters(self) -> set[str]:
        """The small letters of which it says "for all"."""
        return {name for names in self.quantified.values() for name in names if name[0].islower()}

    def on(self, letters: Collection[str], at: int) -> list[Expr]:
        """Return what the sentence requires of some letters in one of its formulas."""
        if not letters:
            return []
        return list(dict.fromkeys([*self._in_formulas(letters, at), *self._in_words(letters, at)]))

    def is_a_limit(self, at: int) -> bool:
        """Return whether a formula picks out points: "if y_i = 1", "for all i with y_i = 1"."""
        phrase = self.account.phrase_of[at]
        return phrase in self._limiting and phrase.opener is not Cue.FOR

    def is_quantified_after(self, at: int) -> bool:
        """Return whether "for all" follows a formula, as in "if x_i > 0 for all i"."""
        return at + 1 in self.quantified

    def is_narrowed(self, letters: Collection[str], at: int) -> bool:
        """Return whether unread words may limit a formula to some values of its letters."""
        about = [
            self.account.phrase_of[k]
            for k, formula in enumerate(self.sentence.formulas)
            if not names_in(x.term for x in formula.named(self.names)).isdisjoint(letters)
        ]
        limits = [phrase for phrase in about if phrase.opener in _LIMITS or phrase.has(Cue.SOME)]
        return self.account.is_narrowed(at) or not all(map(self.account.is_whole, limits))

    def _in_formulas(self, letters: Collection[str], at: int) -> Iterator[Expr]:
        """Yield each range of the letters, and whatever else a "for" or an "if" says of them."""
        limiting = self._limiting
        for k, formula in enumerate(self.sentence.formulas):
            is_own = k == at and len(formula.clauses) == 1
            for said in () if is_own else formula.statements(self.names):
                is_a_limit = self.account.phrase_of[k] in limiting - {self.account.phrase_of[at]}
                is_a_bound = is_a_range(said, letters) and not is_a_definition(said)
                if is_a_bound or (is_a_limit and not symbols(said).isdisjoint(letters)):
                    yield said

    @cached_property
    def _limiting(self) -> set[Phrase]:
        """Return the phrases that start with "for" or "if", and the "with" of "for all i with"."""
        phrases = self.account.phrases
        pairs = zip([None, *phrases], phrases, strict=False)
        return {
            phrase
            for before, phrase in pairs
            if phrase.opener in _LIMITS
            or (
                phrase.opener is Cue.WHERE
                and before
                and before.opener is Cue.FOR
                and before.has(Cue.ALL)
            )
        }

    def _in_words(self, letters: Collection[str], at: int) -> Iterator[Expr]:
        """Yield what "for positive x" says, and what "on [0, 1]" does if there is one letter."""
        for description in self.account.descriptions:
            yield from (x for x, _, _ in description.statements if is_a_range(x, letters))
        for k, formula in enumerate(self.sentence.formulas) if len(letters) == 1 else ():
            is_a_domain = k != at and formula.is_a_set and self.sentence.words[k].endswith(" on ")
            if is_a_domain and (member := membership(formula.maths.latex, self.names)):
                yield from said_of(Var(min(letters)), member)
