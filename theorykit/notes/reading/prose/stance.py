"""Cuts a sentence into phrases, and finds what each does with its formulas."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from theorykit.notes.reading.prose.cues import Cue
from theorykit.notes.reading.prose.formulas import Formula
from theorykit.notes.reading.prose.sentences import Sentence
from theorykit.notes.reading.prose.tags import Tag


class Stance(Enum):
    """How a formula is put forward."""

    #: No word says.
    STATED = auto()
    ASSERTED = auto()
    #: Given as a reason: "since ...".
    RECALLED = auto()
    #: Taken to hold from here on: "let", "suppose", "for", "where".
    SUPPOSED = auto()
    #: Taken to hold in this sentence: "if", "when".
    CONDITIONAL = auto()
    DEFINED = auto()
    #: A requirement, or an equation to solve.
    WANTED = auto()
    #: Something that is yet to be shown.
    ANNOUNCED = auto()
    #: Offered as enough for what was wanted.
    SUFFICIENT = auto()
    #: Negated, quoted or called a mistake.
    DENIED = auto()

    @property
    def is_granted(self) -> bool:
        """Whether the formula is taken to hold without being claimed."""
        return self in (Stance.SUPPOSED, Stance.CONDITIONAL, Stance.DEFINED)

    @property
    def is_sought(self) -> bool:
        """Whether the formula is not yet known to hold."""
        return self in (Stance.WANTED, Stance.ANNOUNCED, Stance.SUFFICIENT)


_MAIN = {
    Cue.LET: Stance.SUPPOSED,
    Cue.SUPPOSE: Stance.SUPPOSED,
    Cue.DEFINE: Stance.DEFINED,
    Cue.NEED: Stance.WANTED,
    Cue.GOAL: Stance.ANNOUNCED,
    Cue.ENOUGH: Stance.SUFFICIENT,
    Cue.HENCE: Stance.ASSERTED,
}
_SUBORDINATE = {
    **dict.fromkeys([Cue.IF, Cue.EVENT, Cue.EQUALITY], Stance.CONDITIONAL),
    **dict.fromkeys([Cue.FOR, Cue.GIVEN, Cue.WHERE, Cue.ASSUMING], Stance.SUPPOSED),
    Cue.CHOOSING: Stance.DEFINED,
    Cue.SINCE: Stance.RECALLED,
    Cue.PURPOSE: Stance.WANTED,
    Cue.NOT: Stance.DENIED,
}
_LOOK_AHEAD = 12  # tags
_CONTENT = (Cue.FORMULA, Cue.WORD, Cue.UNKNOWN, Cue.REFERENCE)
_IN_A_LIST = (Cue.AND, Cue.A, Cue.THE, Cue.ALL, Cue.WORD, Cue.COMMA)


@dataclass(eq=False)
class Phrase:
    """A run of tags with one stance. `opener` is the cue that gave it that stance, if any did."""

    stance: Stance
    opener: Cue | None = None
    tags: list[Tag] = field(default_factory=list)

    @property
    def is_subordinate(self) -> bool:
        """Whether it is like "for x > 0" or "since ...", and no main clause."""
        return self.opener in _SUBORDINATE

    @property
    def slots(self) -> list[int]:
        """The numbers of its formulas."""
        return [tag.at for tag in self.tags if tag.cue is Cue.FORMULA]

    def has(self, *cues: Cue) -> bool:
        """Return whether it holds one of some cues."""
        return any(tag.cue in cues for tag in self.tags)


def phrases(sentence: Sentence, bounds_a_name: Callable[[Formula], bool]) -> list[Phrase]:
    """Return a sentence's phrases. A list of conditions goes on while each bounds a name."""
    cutter = _Cutter(sentence, bounds_a_name)
    for position, tag in enumerate(sentence.tags):
        cutter.take(tag, position)
    found = [phrase for phrase in cutter.phrases if phrase.tags]
    if sentence.is_retracted or sentence.has(Cue.MISTAKE, Cue.CONTRADICTION, Cue.RIVAL):
        is_ours = False  # as in "some authors put ..., but we put ..."
        for phrase in found:
            phrase.stance = phrase.stance if is_ours else Stance.DENIED
            is_ours |= sentence.has(Cue.RIVAL) and phrase.tags[-1].text == "we"
    return found


class _Cutter:
    def __init__(self, sentence: Sentence, bounds_a_name: Callable[[Formula], bool]) -> None:
        self.sentence, self.bounds_a_name = sentence, bounds_a_name
        #: The phrase that the last main cue opened. A comma goes back to its stance.
        self.main = Phrase(Stance.STATED)
        self.phrases = [self.main]
        self.is_filled = self.is_quoted = False
        self.outside: list[Phrase] = []

    def take(self, tag: Tag, position: int) -> None:
        cue, phrase = tag.cue, self.phrases[-1]
        rest = self.sentence.tags[position + 1 : position + 1 + _LOOK_AHEAD]
        if cue is Cue.FORMULA:
            self.formula(self.sentence.formulas[tag.at])
        elif cue is Cue.QUOTE:
            self.is_quoted = not self.is_quoted
            self.open(self.main.stance)
        elif cue in _MAIN or (cue is Cue.ANEW and "consider" in tag.text):
            self.main_cue(cue if cue in _MAIN else Cue.LET)
        elif cue is Cue.ASSERT or (cue is Cue.HAS and self.main.stance is Stance.STATED):
            self.verb(tag, rest)
        elif cue in _SUBORDINATE and not (
            phrase.opener is Cue.EQUALITY and cue in (Cue.IF, Cue.FOR)
        ):
            self.open(_SUBORDINATE[cue], cue)
        elif cue is Cue.ALL and phrase.stance in (Stance.STATED, Stance.ASSERTED):
            if self.next_formula(rest):
                self.open(Stance.SUPPOSED, Cue.FOR)
        elif cue is Cue.BY and phrase.stance is Stance.STATED and not phrase.has(*_CONTENT):
            self.main.stance = Stance.ASSERTED
            self.open(Stance.RECALLED, Cue.SINCE)
        elif cue is Cue.COMMA and not self.carries_on(rest):
            self.close(is_a_colon=tag.text == ":")
        elif cue is Cue.OPEN:
            self.outside.append(phrase)
        elif cue is Cue.CLOSE and self.outside and (outer := self.outside.pop()) is not phrase:
            self.open(outer.stance, outer.opener)
        self.phrases[-1].tags.append(tag)
        self.is_filled |= cue in _CONTENT and not self.phrases[-1].is_subordinate

    def open(self, stance: Stance, opener: Cue | None = None) -> None:
        self.phrases.append(Phrase(Stance.DENIED if self.is_quoted else stance, opener))

    def main_cue(self, cue: Cue) -> None:
        phrase = self.phrases[-1]
        is_negated = phrase.opener is Cue.NOT and cue is not Cue.HENCE
        is_within = phrase.stance is Stance.CONDITIONAL and not phrase.has(*_CONTENT)
        if not (is_negated or is_within):
            self.main, self.is_filled = Phrase(_MAIN[cue], cue), False
            self.open(self.main.stance, cue)

    def verb(self, tag: Tag, rest: Sequence[Tag]) -> None:
        """Start the claim, unless the verb belongs to "if we have" or "suppose we have"."""
        phrase = self.phrases[-1]
        if tag.cue is Cue.HAS and (phrase.is_subordinate or not self.next_formula(rest[:1])):
            return
        if phrase.opener is Cue.NOT and not tag.text.startswith("we "):
            return
        follows_and = bool(phrase.tags) and phrase.tags[-1].cue in (Cue.AND, Cue.THAT)
        is_empty = not phrase.has(*_CONTENT) and phrase.opener is not Cue.EVENT
        if phrase.is_subordinate and (is_empty or follows_and):
            return
        is_pending = self.main.stance.is_granted or self.main.stance.is_sought
        if not is_pending or (self.is_filled and not follows_and):
            self.main = Phrase(Stance.ASSERTED, Cue.ASSERT)
        self.open(self.main.stance, self.main.opener)

    def close(self, is_a_colon: bool = False) -> None:
        """End a subordinate phrase. What follows "if x > 0," is asserted."""
        phrase = self.phrases[-1]
        is_a_lead = phrase.is_subordinate and self.main.stance is Stance.STATED
        is_over = is_a_colon and self.main.stance.is_sought and self.is_filled
        if (is_a_lead and not self.is_filled) or is_over or phrase.has(Cue.MOVE):
            self.main.stance = self.main.stance if self.main.stance.is_granted else Stance.ASSERTED
        self.open(self.main.stance)

    def carries_on(self, rest: Sequence[Tag]) -> bool:
        """Return whether a comma is one within a list of conditions, or of adjectives."""
        phrase = self.phrases[-1]
        if not (phrase.tags and rest) or phrase.opener is Cue.NOT:
            return False
        if phrase.tags[-1].cue is rest[0].cue is Cue.WORD:
            return True
        is_joined = [tag.cue for tag in rest[:2]] == [Cue.AND, Cue.THAT]  # ", and such that"
        tag = self.next_formula(rest[2:] if is_joined else rest)
        if not (tag and phrase.is_subordinate and phrase.slots):
            return False
        formula = self.sentence.formulas[tag.at]
        is_the_claim = tag is rest[-1] and not self.is_filled and self.main.opener is None
        if rest[0].cue is Cue.AND or formula.is_display:
            return rest[0].cue is Cue.AND
        return self.bounds_a_name(formula) and not is_the_claim and rest[0].cue is not Cue.THE

    def next_formula(self, rest: Sequence[Tag]) -> Tag | None:
        """Return the next formula, if only words such as "and a positive" come before it."""
        tag = next((tag for tag in rest if tag.cue not in _IN_A_LIST), None)
        return tag if tag and tag.cue is Cue.FORMULA else None

    def formula(self, formula: Formula) -> None:
        """End a subordinate phrase at a statement that is no part of it."""
        phrase = self.phrases[-1]
        if not (phrase.is_subordinate and formula.relates) or phrase.opener is Cue.NOT:
            return
        last = phrase.tags[-1].cue if phrase.tags else None
        if last not in (Cue.AND, Cue.OR, Cue.THAT, Cue.COMMA) and phrase.has(*_CONTENT):
            is_a_verb = last is Cue.IS and phrase.opener is not Cue.WHERE
            is_apart = bool(phrase.slots) and not self.bounds_a_name(formula)
            if formula.is_display or is_a_verb or is_apart:
                self.close()
        elif phrase.opener is Cue.FOR and formula.is_inline_equation:
            phrase.stance = Stance.CONDITIONAL  # a special case, as in "for a = b"
