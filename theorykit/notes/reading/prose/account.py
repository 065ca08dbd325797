"""Accounts for each word of a sentence. What is left over may qualify anything that it says."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import dropwhile, pairwise, takewhile

from theorykit.notes.reading.context import Context
from theorykit.notes.reading.prose.cues import Cue
from theorykit.notes.reading.prose.descriptions import descriptions
from theorykit.notes.reading.prose.formulas import Formula
from theorykit.notes.reading.prose.sentences import Sentence
from theorykit.notes.reading.prose.stance import Phrase, Stance, phrases
from theorykit.notes.reading.prose.tags import Tag, tagged
from theorykit.notes.reading.prose.vocabulary import Part

_WORDS = (Cue.UNKNOWN, Cue.WORD)
#: Cues that say nothing which is read, unless a description takes them up.
_UNREAD = frozenset(
    [
        *_WORDS,
        Cue.PREPOSITION,
        Cue.NOT,
        Cue.OR,
        Cue.SOME,
        Cue.EVENT,
        Cue.EQUALITY,
        Cue.CHANGE,
        Cue.ANEW,
    ]
)
_OPENS_A_SETTING = (
    *(Cue.PREPOSITION, Cue.FOR, Cue.IF, Cue.GIVEN, Cue.WHERE, Cue.NOT),
    *(Cue.LET, Cue.SUPPOSE, Cue.ASSUMING),
)
_CONNECTIVES = (Cue.PLAIN, Cue.COMMA, Cue.HENCE, Cue.TURN, Cue.ALSO, Cue.AND, Cue.OPEN)
_PRONOUNS = ("it", "this", "that", "them")
_OBJECTS = ("them", "only", "each", "every")
#: How the verbs start that tell only of the argument.
_TELLS = (
    "begin",
    "start",
    "deriv",
    "bound",
    "stud",
    "appl",
    "turn",
    "proce",
    "contin",
    "check",
    "call",
)
_CLAUSE = [Cue.THE, Cue.WORD, Cue.IS, Cue.WORD]
_REALS = r"\mathbb{R}"
_ALSO = [Cue.COMMA, Cue.AND]
_ENGLISH = (Cue.THE, Cue.A, Cue.IS, Cue.HAS, Cue.OF, Cue.BY, Cue.PREPOSITION, Cue.PLAIN, Cue.MOVE)


class Account:
    """A sentence's phrases and descriptions, and the words that neither explains."""

    def __init__(self, sentence: Sentence, context: Context) -> None:
        self.sentence, names = sentence, context.environment
        self.phrases = phrases(sentence, lambda formula: bool(formula.named(names)))
        self.phrase_of = {at: phrase for phrase in self.phrases for at in phrase.slots}
        self.descriptions = list(descriptions(sentence, context)) if sentence.formulas else []
        self._read = {tag for description in self.descriptions for tag in description.read}
        self._asides = {tag for description in self.descriptions for tag in description.asides}
        self._unread = {phrase: list(self._left_over(phrase)) for phrase in self.phrases}

    def stance(self, at: int) -> Stance:
        """Return how a formula is put forward."""
        return self.phrase_of[at].stance

    @property
    def first_claim(self) -> int:
        """The number of the first formula that it claims, or else the number of its formulas."""
        claims = (phrase.slots[0] for phrase in self.phrases if self._claims(phrase))
        return next(claims, len(self.sentence.formulas))

    def is_whole(self, phrase: Phrase) -> bool:
        """Return whether every word of a phrase is accounted for."""
        return not self._unread[phrase]

    def establishes(self, at: int) -> bool:
        """Return whether every word that could qualify what is said at a formula is accounted for.

        The claim that follows a condition could not: "for t > 0, the walk obeys ...".
        """
        if self.sentence.is_a_question:
            return False
        own = self.phrases.index(self.phrase_of[at])
        later = list(takewhile(lambda x: x.opener is not Cue.HENCE, self.phrases[own + 1 :]))
        if any(self._claims(phrase) for phrase in self.phrases[own + 1 :]):
            later = [phrase for phrase in later if phrase.is_subordinate]
        elif self.phrases[own].stance.is_granted:  # ", and ..." only adds to it
            later = list(takewhile(lambda x: [tag.cue for tag in x.tags[:2]] != _ALSO, later))
        return all(map(self.is_whole, [*self.phrases[: own + 1], *later]))

    def is_narrowed(self, at: int) -> bool:
        """Return whether words such as "for small inputs" or "otherwise" go with a formula."""
        own = self.phrase_of[at]
        rest = own.tags[own.tags.index(self._tag(at)) + 1 :]
        later = self.phrases[self.phrases.index(own) + 1 :]
        limits = [
            x
            for x in takewhile(self._is_a_condition, later)
            if x.opener in (Cue.FOR, Cue.IF) and not x.slots
        ]
        is_followed = bool(rest) and rest[0].cue is Cue.PREPOSITION and rest[0] in self._unread[own]
        is_a_case = self.sentence.has(Cue.OTHERWISE)
        return is_followed or is_a_case or not all(map(self.is_whole, limits))

    @cached_property
    def changes_the_setting(self) -> bool:
        """Whether unread words may end what was supposed, as "on new data" and "now ..." may."""
        if all(map(self.is_whole, self.phrases)):
            return False
        tags = self.sentence.tags
        leads = takewhile(
            lambda pair: not (pair[0] and self._claims(pair[0])), pairwise([None, *self.phrases])
        )
        return (
            any(phrase and self._opens_a_setting(phrase, before) for before, phrase in leads)
            or self.sentence.has(Cue.TURN, Cue.CHANGE, Cue.ANEW, Cue.NOT, Cue.OTHERWISE)
            or self.sentence.has(Cue.MISTAKE)
            or any(map(self._names_a_case, self.phrases))
            or self._is_foreign
            or tags[-1].text in _PRONOUNS  # as in "real data violate this"
        )

    @property
    def acts(self) -> bool:
        """Whether it tells, in unread words alone, what is done to the data: "sort them"."""
        tags = [
            tag for tag in self.sentence.tags if tag.cue not in _CONNECTIVES or tag.text == "we"
        ]
        rest = tags[1:] if tags and tags[0].text == "we" else tags
        is_a_verb = (
            bool(rest) and rest[0].cue is Cue.UNKNOWN and not rest[0].text.startswith(_TELLS)
        )
        has_an_object = any(tag.text in _OBJECTS for tag in rest[1:3])
        is_ours = len(rest) < len(tags) and not any(x.relates for x in self.sentence.formulas)
        return is_a_verb and (is_ours or has_an_object)

    def _names_a_case(self, phrase: Phrase) -> bool:
        """Return whether a phrase is like "for negative arguments"."""
        words = (tag.word for tag in self._unread[phrase] if tag.word)
        is_a_case = phrase.opener in (Cue.FOR, Cue.IF) and not phrase.slots
        return is_a_case and any(x.part is Part.ADJECTIVE and (x.each or x.together) for x in words)

    @property
    def _is_foreign(self) -> bool:
        """Whether it has no English grammar, and is no mere heading such as "Bernoulli loss"."""
        tags = self.sentence.tags
        unknown = [tag.text for tag in tags if tag.cue is Cue.UNKNOWN]
        if not unknown or any(tag.cue in _ENGLISH and tag.text.isascii() for tag in tags):
            return False
        return len(unknown) > 3 or not "".join(unknown).isascii() or self.sentence.has(Cue.ASSERT)

    @property
    def opening(self) -> Tag | None:
        """Its first word, if that starts a setting which was not read, as in "at the boundary"."""
        tags = self.sentence.tags
        first = next((tag for tag in tags if tag.cue not in _CONNECTIVES), None)
        if first is None:
            return None
        phrase = next(phrase for phrase in self.phrases if first in phrase.tags)
        is_an_adverb = first in self._unread[phrase] and first.text.endswith("ly")
        return first if is_an_adverb or self._opens_a_setting(phrase, None) else None

    def _opens_a_setting(self, phrase: Phrase, before: Phrase | None) -> bool:
        """Return whether a phrase starts a clause as "in practice" or "for large n" does."""
        first = next((tag for tag in phrase.tags if tag.cue not in _CONNECTIVES), None)
        starts = (
            before is None or first is not phrase.tags[0] or before.tags[-1].cue in _CONNECTIVES
        )
        if first is None or not starts or self.is_whole(phrase):
            return False
        is_gerund = first.cue is Cue.UNKNOWN and first.text.endswith("ing") and before is None
        return is_gerund or (
            first.cue in _OPENS_A_SETTING and (before is None or first.cue is not Cue.WHERE)
        )

    def reasons(self, at: int) -> list[str]:
        """Return the unread words that may give a formula's reason, or its setting."""
        own = self.phrases.index(self.phrase_of[at])
        start = max((k + 1 for k in range(own) if self._claims(self.phrases[k])), default=0)
        if not self.sentence.formulas[at].is_display:
            start = 0
        later = takewhile(lambda phrase: not self._claims(phrase), self.phrases[own + 1 :])
        near = [*self.phrases[start : own + 1], *(x for x in later if x.is_subordinate)]
        subject = self._subject(at)
        return [tag.text for phrase in near for tag in self._unread[phrase] if tag not in subject]

    @property
    def remark(self) -> list[str]:
        """Its unread words, if it states something in words alone that a later line may rest on."""
        is_a_statement = self.sentence.has(Cue.IS, Cue.HAS) or self.changes_the_setting
        if not is_a_statement or any(formula.relates for formula in self.sentence.formulas):
            return []
        return [tag.text for phrase in self.phrases for tag in self._unread[phrase]]

    def _subject(self, at: int) -> Sequence[Tag]:
        """Return the words that only name a formula's left side: "the mean of the loss is"."""
        tags = self.sentence.tags[: self.sentence.positions[at]]
        tags = list(dropwhile(lambda tag: tag.cue is Cue.COMMA, reversed(tags)))
        is_over = (Cue.COMMA, Cue.SINCE, Cue.FOR, Cue.IF, Cue.PREPOSITION, Cue.CHANGE, Cue.BY)
        clause = list(takewhile(lambda tag: tag.cue not in is_over and tag.text != "so", tags))[
            ::-1
        ]
        if len(clause) < len(tags) and tags[len(clause)].cue in is_over[1:]:
            return ()
        clause = list(dropwhile(lambda tag: tag.cue in _CONNECTIVES, clause))
        predicate = list(dropwhile(lambda tag: tag.cue is not Cue.IS, clause))
        is_a_name = bool(clause) and clause[0].cue is Cue.THE
        return clause if is_a_name and not any(tag.cue in _WORDS for tag in predicate) else ()

    def _tag(self, at: int) -> Tag:
        return self.sentence.tags[self.sentence.positions[at]]

    def _formulas(self, phrase: Phrase) -> Iterator[Formula]:
        return (self.sentence.formulas[at] for at in phrase.slots)

    def _claims(self, phrase: Phrase) -> bool:
        is_main = not (phrase.is_subordinate or phrase.stance.is_granted)
        return is_main and any(formula.relates for formula in self._formulas(phrase))

    def _is_a_condition(self, phrase: Phrase) -> bool:
        return phrase.is_subordinate or all(tag.cue is Cue.COMMA for tag in phrase.tags)

    def _left_over(self, phrase: Phrase) -> Iterator[Tag]:
        harmless = self._other_suppositions(phrase)
        for tag, following in pairwise(phrase.tags):
            if following.at >= 0 and self.sentence.formulas[following.at].maths.latex == _REALS:
                harmless.add(tag)  # "on R" leaves out no point
        for tag in _unread(phrase.tags):
            if tag not in self._read and tag not in self._asides and tag not in harmless:
                yield tag
        yield from self._adjectives(phrase) if phrase.opener is Cue.FOR else ()
        if phrase.opener is Cue.GIVEN and not any(x.relates for x in self._formulas(phrase)):
            yield from [phrase.tags[0]] * self._read.isdisjoint(phrase.tags)

    def _adjectives(self, phrase: Phrase) -> Iterator[Tag]:
        """Yield each unknown word that may narrow a lone name, as in "for all even i"."""
        for before, tag, after in zip(phrase.tags, phrase.tags[1:], phrase.tags[2:], strict=False):
            is_lone = after.cue is Cue.FORMULA and not self.sentence.formulas[after.at].relates
            if is_lone and before.cue in (Cue.FOR, Cue.ALL) and tag in self._asides:
                yield tag

    def _other_suppositions(self, phrase: Phrase) -> set[Tag]:
        """Return words that only add to a supposed formula: "the errors are small and ...".

        So do known words in a clause of their own: "..., the design being fixed".
        """
        cues = [tag.cue for tag in phrase.tags if tag.cue is not Cue.COMMA]
        if phrase.stance is Stance.SUPPOSED and not phrase.opener and cues == _CLAUSE:
            return set(phrase.tags)
        if cues[:4] == [Cue.THE, Cue.WORD, Cue.IS, Cue.FORMULA]:  # "the labels are y = 1"
            return set(phrase.tags[:4])
        if phrase.opener not in (Cue.SUPPOSE, Cue.LET) or not phrase.slots:
            return set()
        words = list(takewhile(lambda tag: tag.cue is not Cue.FORMULA, phrase.tags))
        joints = [k for k, tag in enumerate(words) if tag.cue is Cue.AND]
        first = words[: joints[-1]] if joints else []
        return set(first) if any(tag.cue is Cue.IS for tag in first) else set()


def unread_in(remark: str) -> list[str]:
    """Return the words of a remark beside a formula that are not accounted for."""
    return [tag.text for tag in _unread(tagged(remark.lower()))]


def _unread(tags: Iterable[Tag]) -> Iterator[Tag]:
    """Yield the tags that need reading. What a move such as "expanding" acts on does not."""
    is_moved = False
    for tag, following in pairwise([*tags, Tag(Cue.PLAIN, "")]):
        is_moved = tag.cue is Cue.MOVE or (
            is_moved and tag.cue not in (Cue.PREPOSITION, Cue.FORMULA)
        )
        cites = following.cue is Cue.REFERENCE or following.text.startswith("eq")
        is_read = (is_moved and tag.cue in _WORDS) or (tag.cue is Cue.PREPOSITION and cites)
        if tag.cue in _UNREAD and not is_read and tag.text != "as":
            yield tag
