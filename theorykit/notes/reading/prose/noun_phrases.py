"""Finds the lists of names in a sentence, and the words before and after each that describe it.

Past a preposition or a word that is not known, nothing more of a description is read: "the number
of positive examples" does not say "positive".
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from theorykit.formula.latex import Environment, Member
from theorykit.notes.reading.entries import Trait
from theorykit.notes.reading.prose.cues import Cue
from theorykit.notes.reading.prose.formulas import Formula
from theorykit.notes.reading.prose.sentences import Sentence
from theorykit.notes.reading.prose.tags import Tag
from theorykit.notes.reading.prose.vocabulary import (
    COUNT,
    PARAMETER,
    SHAPE,
    SPAN,
    VALUES,
    VARIANCE,
    Part,
    Word,
)
from theorykit.notes.reading.templates import membership
from theorykit.terms import Apply, Expr, Var, call

_DETERMINERS = (Cue.A, Cue.THE, Cue.ALL)
_PREPOSITIONS = (Cue.OF, Cue.BY, Cue.PREPOSITION)
_FILLERS = (*_DETERMINERS, Cue.IS, Cue.HAS, Cue.ALSO, Cue.TURN, Cue.PLAIN, Cue.OPEN, Cue.CLOSE)
_JOINTS = (Cue.AND, Cue.COMMA, Cue.THAT, Cue.WHERE)
_WITHIN = (*_FILLERS, *_PREPOSITIONS, *_JOINTS, Cue.WORD, Cue.UNKNOWN, Cue.CHANGE)
_SIZES = [[Var(letter)] for letter in "nmNMK"]
_METRICS = ("precision", "recall", "sensitivity", "specificity")
_ORDINAL = ("-", "th")


@dataclass
class Use:
    """A word in a description, with its own formula's terms. An unknown word has no row.

    It is not `sure` if words that were not read may change what it says.
    """

    tag: Tag
    word: Word | None
    arguments: tuple[Expr, ...] = ()
    is_sure: bool = True


@dataclass(eq=False)
class NounPhrase:
    """The terms that are listed from formula number `at` on, and the words that describe them."""

    at: int
    members: list[Member]
    uses: list[Use] = field(default_factory=list)
    #: Whether the names start afresh here, as in "let X be".
    introduces: bool = False
    #: The tags that were understood, and those that only name or explain something.
    read: set[Tag] = field(default_factory=set)
    asides: set[Tag] = field(default_factory=set)
    #: Whether "a" or "any" goes with the words, so that they may not be of a thing already known.
    is_indefinite: bool = False
    #: Whether an unknown word stands beside the names, as in "with slope m".
    is_beside_unknown: bool = False


class NounPhrases:
    """The noun phrases of one sentence. `function` is the name to which "its" would refer."""

    def __init__(self, sentence: Sentence, names: Environment, function: str) -> None:
        self.sentence, self.tags = sentence, sentence.tags
        self.names, self.function = names, function
        #: The tags of the phrases so far, and those of them that may be part of another too.
        self._taken: set[Tag] = set()
        self._shared: set[Tag] = set()

    def __iter__(self) -> Iterator[NounPhrase]:
        position = 0
        while position < len(self.tags):
            start, position = position, position + 1
            if self._cue(start) is not Cue.FORMULA or self.tags[start] in self._taken:
                continue
            members, position = self._subjects(start)
            phrase = NounPhrase(self.tags[start].at, members)
            if members:
                phrase.is_beside_unknown = Cue.UNKNOWN in (
                    self._cue(start - 1),
                    self._cue(position),
                )
                self._describe(start, position, phrase)
                sample = self._sample(position, phrase)
                for found in filter(None, (phrase, sample)):
                    self._taken |= found.read - self._shared
                    yield found

    def _cue(self, position: int) -> Cue | None:
        return self.tags[position].cue if 0 <= position < len(self.tags) else None

    def _text(self, position: int) -> str:
        return self.tags[position].text if self._cue(position) else ""

    def _formula(self, position: int) -> Formula | None:
        is_one = self._cue(position) is Cue.FORMULA
        return self.sentence.formulas[self.tags[position].at] if is_one else None

    def _subjects(self, start: int) -> tuple[list[Member], int]:
        """Return the members of a list such as "a, b and c", and the position after it."""
        first, position = self.sentence.formulas[self.tags[start].at], start + 1
        members = list(first.named(self.names))
        if not members and self._cue(position) in (Cue.IS, Cue.WORD) and not first.relates:
            members = list(first.members(self.names))  # as in "$X^T X$ is invertible"
        while members and self._cue(position) in (Cue.AND, Cue.COMMA):
            following = position + 1 + (self._cue(position + 1) is Cue.AND)
            other = self._formula(following)
            if not (other and other.signs[:1] == first.signs[:1] and other.named(self.names)):
                break
            if first.relates and self._cue(following + 1) is not Cue.IS:
                break
            members, position = [*members, *other.named(self.names)], following + 1
        return members, position

    def _describe(self, start: int, stop: int, phrase: NounPhrase) -> None:
        """Read the words around the names from `start` to `stop`. The n of "n examples" counts."""
        words = takewhile(
            lambda tag: tag.cue in (Cue.WORD, Cue.UNKNOWN), self.tags[stop : stop + 4]
        )
        is_a_size = [member.term for member in phrase.members] in _SIZES
        if is_a_size and any(tag.word and tag.text.endswith("s") for tag in words):
            phrase.uses.append(Use(self.tags[start], COUNT))
            return
        self._before(start, phrase)
        if self._cue(start - 1) not in _PREPOSITIONS:
            self._after(stop, phrase)

    def _before(self, start: int, phrase: NounPhrase) -> None:
        """Read the adjectives and nouns just before some names. The last noun may be unknown."""
        first = start - (self._cue(start - 1) is Cue.UNKNOWN)
        while self._is_free(first - 1) or self._is_an_adjective(first - 1):
            first -= 1
            first -= self._cue(first - 1) in (Cue.AND, Cue.COMMA) and self._is_free(first - 2)
        is_known = start - first > (self._cue(start - 1) is Cue.UNKNOWN)
        if is_known and self._cue(first - 1) is Cue.UNKNOWN:
            first -= self._cue(first - 2) in _DETERMINERS  # as in "the weight matrix W"
        is_known |= self._cue(first - 1) is Cue.UNKNOWN and self._cue(first - 2) is Cue.A
        is_known |= self._cue(start - 1) is Cue.UNKNOWN and self._text(start - 1) in _METRICS
        if is_known or self._cue(first - 1) in (*_DETERMINERS, Cue.FOR):
            self._read(first, start, phrase)

    def _is_free(self, position: int) -> bool:
        return self._cue(position) is Cue.WORD and self.tags[position] not in self._taken

    def _is_an_adjective(self, position: int) -> bool:
        """Return whether a formula is a shape, or the start of a word such as "L-smooth"."""
        formula = self._formula(position)
        if not formula or self._cue(position + 1) is not Cue.WORD:
            return False
        return self._text(position + 1).startswith("-") or bool(formula.shape(self.names))

    def _after(self, start: int, phrase: NounPhrase) -> None:
        """Read what is said of some names after them, with or without a verb."""
        first, last = self._formula(start + 1), self._formula(start + 3)
        if first and last and (self._text(start), self._text(start + 2)) == ("from", "to"):
            phrase.uses.append(Use(self.tags[start], SPAN, self._terms(first) + self._terms(last)))
            phrase.read.update(self.tags[start : start + 4])
            return
        start = self._past_complement(start)
        cue, following = self._cue(start), self._cue(start + 1)
        has_a_verb = cue in (Cue.IS, Cue.HAS) or (
            cue is Cue.THAT and following in (Cue.IS, Cue.HAS)
        )
        has_a_verb |= (
            self._text(start) == "as" and following is Cue.A and self.sentence.has(Cue.DEFINE)
        )
        is_attribute = cue is Cue.WHERE and following in (Cue.WORD, Cue.A)
        is_attribute &= self._text(start) != "where"
        is_apposed = cue in (Cue.A, Cue.THE, Cue.UNKNOWN) and self.sentence.has(Cue.LET)
        is_apposed |= cue in (Cue.A, Cue.THE) and self._text(start - 2) == "with"
        is_a_word = cue is Cue.WORD and not self._text(start).startswith("-")
        is_a_word &= self._text(start - 2) not in ("length", "size")  # "a length n vector"
        if has_a_verb or is_attribute or is_apposed or is_a_word:
            phrase.introduces = self._text(start) in ("be", "denote") or cue is Cue.THE
            self._read(start + (self._text(start) == "as"), self._end(start), phrase)

    def _past_complement(self, start: int) -> int:
        """Return where "has" stands in "the average A of n draws has ...", or else `start`."""
        if self._cue(start) is not Cue.OF or self._cue(start - 3) is not Cue.THE or start > 4:
            return start
        position = start + 1 + bool(self._formula(start + 1))
        while self._cue(position) in (Cue.WORD, Cue.UNKNOWN):
            position += 1
        return position if self._text(position) == "has" else start

    def _end(self, start: int) -> int:
        """Return where the description that begins at a position ends."""
        position = start + 1
        while not self._ends_before(position):
            position += 1
        return position

    def _ends_before(self, position: int) -> bool:
        cue = self._cue(position)
        if formula := self._formula(position):
            is_argument = self._cue(position - 1) in (Cue.WORD, *_PREPOSITIONS)
            return formula.is_display or (
                formula.relates and not (is_argument or self._is_listed(position))
            )
        if cue not in _JOINTS:
            return cue not in _WITHIN and self._text(position) != "with probability"
        following = position + 1
        while self._cue(following) in (*_FILLERS, *_JOINTS):
            following += 1
        if self._cue(following) is Cue.FORMULA:
            is_parameter = (
                self._cue(position) is Cue.AND and self._text(position - 2) == "parameters"
            )
            return not (
                self._is_an_adjective(following) or is_parameter or self._is_listed(following)
            )
        is_subject = self._formula(following + 1) and self._cue(following + 2) in (Cue.IS, Cue.HAS)
        return bool(is_subject) or (self._cue(following) is not Cue.WORD and cue is not Cue.THAT)

    def _is_listed(self, position: int) -> bool:
        """Return whether a formula is the first item of "with X > 0 and mean m"."""
        is_first = self._text(position - 1) == "with" and self._cue(position + 1) in (
            Cue.AND,
            Cue.COMMA,
        )
        word = self.tags[position + 2].word if self._cue(position + 2) else None
        return is_first and word is not None and Trait.RANDOM in word.traits

    def _read(self, start: int, stop: int, phrase: NounPhrase) -> None:
        """Add the words from `start` to `stop` to a phrase, as far as they can be read."""
        uses: list[Use] = []
        cues = [self._cue(k) for k in range(start - 2, min(stop, start + 2))]
        phrase.is_indefinite |= Cue.A in cues or Cue.ALL in cues
        position = start
        while position < stop and (count := self._read_one(position, stop, uses)):
            phrase.read.update(self.tags[position : position + count])
            position += count
        if rest := self.tags[position:stop]:
            phrase.asides.update(rest)
            self._qualify(uses, position, stop)
        phrase.uses += uses

    def _read_one(self, position: int, stop: int, uses: list[Use]) -> int:
        """Read the tag at a position. Return how many tags that takes, or 0 on failure."""
        tag, formula = self.tags[position], self._formula(position)
        following = self._formula(position + 1) if position + 1 < stop else None
        last = uses[-1].word if uses else None
        if uses and uses[-1].tag.text.endswith(" of") and not uses[-1].arguments:
            return 0
        if tag.word:
            return self._read_word(position, tag.word, following, uses)
        if formula:
            if shape := formula.shape(self.names):
                uses.append(Use(tag, SHAPE, shape))
            elif last and (last.law or last is PARAMETER):
                uses.append(Use(tag, PARAMETER, self._terms(formula)))
            elif not self._is_listed(position):
                return int(self._text(position + 1).startswith((*_ORDINAL, "row of")))
        elif tag.text == "with probability":
            is_parameter = following and any(use.word and use.word.law for use in uses)
            return self._read_word(position, PARAMETER, following, uses) if is_parameter else 0
        elif tag.cue in _PREPOSITIONS:
            is_a_range = following and following.is_a_set and tag.text in ("in", "on")
            is_a_domain = any(use.word and Trait.FUNCTION in use.word.traits for use in uses)
            is_readable = is_a_range and not is_a_domain
            return self._read_word(position, VALUES, following, uses) if is_readable else 0
        elif tag.cue in (Cue.UNKNOWN, Cue.CHANGE) and tag.text not in _ORDINAL:
            if position + 1 >= stop or self._cue(position + 1) not in (Cue.WORD, Cue.UNKNOWN):
                return 0
            uses.append(Use(tag, None))
        return 1

    def _read_word(
        self, position: int, word: Word, following: Formula | None, uses: list[Use]
    ) -> int:
        tag, arguments = self.tags[position], tuple[Expr, ...]()
        takes_next = bool(following) and self._is_attribute(position)
        if word.part is Part.SUFFIX and (before := self._formula(position - 1)):
            arguments, takes_next = self._terms(before), False
        elif word.part is Part.RELATION and self._text(position - 1) == "its" and self.function:
            arguments, takes_next = (Var(self.function),), False
        elif word.part is Part.RANGE and following:
            arguments = tuple(filter(None, [membership(following.maths.latex, self.names)]))
            takes_next = True
        elif following and (
            word.part is Part.RELATION or (word.part is Part.ATTRIBUTE and takes_next)
        ):
            arguments, takes_next = self._terms(following), True
        elif takes_next and following:  # as in "with density p", which describes p
            self._shared.update(self.tags[position : position + 2])
            if tag.text.startswith("covariance"):
                uses.append(Use(tag, VARIANCE, self._terms(following)))
            return 2
        if word.part in (Part.SUFFIX, Part.RELATION, Part.RANGE) and not arguments:
            return 0
        is_misread = word.part is Part.ATTRIBUTE and not arguments
        is_misread |= tag.text == "negative" and self._cue(position - 1) is Cue.THE
        is_misread |= self._describes_an_attribute(position, word)
        uses.append(Use(tag, None if is_misread else word, arguments))
        return 1 + takes_next

    def _describes_an_attribute(self, position: int, word: Word) -> bool:
        """Return whether an adjective is said of something that the names have: "positive mean"."""
        is_a_property = word.part is Part.ADJECTIVE and Trait.RANDOM not in word.traits
        says_something = bool(word.each or word.together or Trait.CONSTANT in word.traits)
        has_a_noun = self._cue(position + 1) in (Cue.WORD, Cue.UNKNOWN)
        return is_a_property and says_something and has_a_noun and self._is_attribute(position)

    def _is_attribute(self, position: int) -> bool:
        """Return whether a word comes after "with" or "has", and so is not said of the names."""
        before = position
        while before >= 0 and self._cue(before) not in (
            Cue.IS,
            Cue.HAS,
            Cue.WHERE,
            Cue.EVENT,
            Cue.LET,
        ):
            before -= 1
        return self._cue(before) is Cue.HAS or (
            self._text(before).startswith("with") and self._cue(before - 1) is not None
        )

    def _terms(self, formula: Formula) -> tuple[Expr, ...]:
        return tuple(x.term for x in formula.named(self.names) or formula.members(self.names))

    def _qualify(self, uses: list[Use], start: int, stop: int) -> None:
        """Doubt the words that the unread rest of a description may change.

        An unknown noun changes no adjective, as in "positive costs". A complement changes no noun,
        as in "the matrix of second derivatives".
        """
        first = start
        while self._cue(first - 1) is Cue.WORD:
            first -= 1
        is_a_noun = self._cue(start) is Cue.UNKNOWN and stop - start == 1
        is_a_noun &= self._text(start).endswith("s") or self._cue(first - 1) in _DETERMINERS
        if (
            uses
            and uses[-1].word
            and uses[-1].word.part is Part.NOUN
            and self._cue(start) is Cue.UNKNOWN
            and self._cue(start - 1) is Cue.WORD
            and not self._text(start).endswith(("ed", "ing"))
        ):
            is_a_complement = uses[-1].tag.text.endswith(" of")
            uses[-1].word = uses[-1].word if is_a_complement else None  # "a probability measure"
        is_a_rate = any(tag.text == "per" for tag in self.tags[start:stop])
        for use in uses:
            is_unchanged = is_a_noun and use.tag.text != "negative"  # as in "a negative gradient"
            use.is_sure = is_unchanged or (
                use.word is not None and use.word.part is Part.NOUN and not is_a_rate
            )

    def _sample(self, position: int, mean: NounPhrase) -> NounPhrase | None:
        """Return what "the mean X̄ of n independent variables" says of the sequence X."""
        term = mean.members[0].term
        stem, bar, size = term.name.partition("_bar") if isinstance(term, Var) else ("", "", "")
        bar *= size in ("", "_n", "_m", "_N")
        stop = self._end(position) if bar and self._cue(position) else position
        stop = next((k for k in range(position, stop) if self._text(k) == "has"), stop)
        start = next((k for k in range(position, stop - 2) if self._cue(k) is Cue.OF), stop)
        count = self._formula(start + 1) if start < stop else None
        if not (count and self._cue(start + 2) is Cue.WORD and (sizes := self._terms(count))):
            return None
        member = Member(Apply(stem, (Var("i"),), "["), "i", call("range", 1, sizes[0]))
        sample = NounPhrase(mean.at, [member], introduces=True)
        sample.read.update(self.tags[start : start + 2])
        self._read(start + 2, stop, sample)
        return sample
