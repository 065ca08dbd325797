"""Reads one sentence: makes its links, and adds to the context what it grants and derives."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress

from theorykit.errors import TheorykitError
from theorykit.formula.latex import Side
from theorykit.formula.latex.parsing.rows import RELATIONS
from theorykit.formula.latex.syntax import has, items_in
from theorykit.notes.reading.entries import (
    Entry,
    Role,
    Trait,
    name_of,
)
from theorykit.notes.reading.link import Link
from theorykit.notes.reading.passages.cases import superseding, suppositions
from theorykit.notes.reading.passages.conditions import Conditions
from theorykit.notes.reading.passages.contribution import entries_of
from theorykit.notes.reading.passages.describing import (
    afresh,
    hypotheses,
    seems,
    with_description,
    with_names,
)
from theorykit.notes.reading.passages.formula import links_of
from theorykit.notes.reading.passages.remarks import captioned, remarked
from theorykit.notes.reading.passages.roles import only_names, role_of
from theorykit.notes.reading.passages.thread import Thread
from theorykit.notes.reading.prose.account import Account
from theorykit.notes.reading.prose.conventions import with_conventions
from theorykit.notes.reading.prose.cues import Cue
from theorykit.notes.reading.prose.descriptions import Description, law_in
from theorykit.notes.reading.prose.formulas import named_by
from theorykit.notes.reading.prose.sentences import Sentence
from theorykit.notes.reading.prose.stance import Stance
from theorykit.notes.reading.written import COMPARISONS, is_a_label
from theorykit.terms import Apply

_REALS = r"\mathbb{R}"
_REAL = (Trait.NUMBER, Trait.REAL, Trait.DESCRIBED)
_MAX_CITED = 8  # entries under one label
_MAX_ROWS = 8  # earlier statements of its own formula that a link may use


class SentenceReader:
    """Reads a sentence into a thread."""

    def __init__(self, sentence: Sentence, thread: Thread) -> None:
        self.sentence, self.thread = sentence, thread
        thread.obey(sentence.directives.get(0, ()))
        for formula in sentence.formulas:
            formula.parse(thread.context.directives.words)
        self.account = Account(sentence, thread.context)
        self.conditions = Conditions(self.account, thread.context.environment)
        #: Whether what follows an "if" in it holds on, as the hypothesis of a theorem does.
        self.lasts = thread.open_cases(self.account)
        self.older = frozenset(thread.context.entries)
        self.links: list[list[Link]] = []
        #: Conditions that hold for this sentence's own claim, but may not hold beyond it.
        self.passing: list[Entry] = []

    def read(self) -> None:
        """Read the words and then each formula. A condition also covers the formula before it."""
        sentence, thread = self.sentence, self.thread
        thread.context = with_conventions(thread.context, self.account)
        thread.context = afresh(thread.context, self.conditions)
        descriptions, first = self.account.descriptions, self.account.first_claim
        later = [
            x for x in descriptions if x.at > first and self.account.stance(x.at) is Stance.ASSERTED
        ]
        self.describe_all(x for x in descriptions if x not in later)
        for at in range(len(sentence.formulas)):
            self.describe_all(x for x in later if x.at == at)  # "..., so J is convex"
            self.formula(at)
            thread.obey(sentence.directives.get(at + 1, ()))
        for at, links in enumerate(self.links):
            self.look_ahead(at, links)
        thread.context = thread.context.doubting(self.passing)
        thread.finish(self.account)

    def describe_all(self, descriptions: Iterable[Description]) -> None:
        """Add each of some descriptions, as far as it can be read."""
        for description in descriptions:
            with suppress(TheorykitError):
                self.describe(description)

    def describe(self, description: Description) -> list[Entry]:
        """Add a description's hypotheses, and what it tells of how its names are to be read."""
        thread, at, names = self.thread, description.at, description.subjects
        stance, traits = self.account.stance(at), description.traits
        if stance is Stance.DENIED or stance.is_sought:
            thread.context = thread.context.marking(names, traits & {Trait.DESCRIBED, Trait.UNREAD})
            thread.usage.note_kinds(description.members, traits if stance.is_sought else ())
            return []
        if description.is_law:
            laws = [e for e in thread.context.entries if e.is_law and not names.isdisjoint(e.names)]
            thread.context = thread.context.dropping([e for e in laws if e in self.older])
        entries = list(hypotheses(description, self.conditions, thread.context))
        if thread.in_theorem and stance is Stance.ASSERTED:
            thread.conclusions.update(entry for entry in entries if not entry.is_a_declaration)
        self.grant(entries, at)
        thread.context = with_description(thread.context, description, self.sentence)
        thread.usage.note_kinds(description.members, traits)
        return entries

    def formula(self, at: int) -> None:
        """Make a formula's links, and add their entries."""
        thread, formula = self.thread, self.sentence.formulas[at]
        formula.parse(thread.context.directives.words)
        if at and any(tag.cue is Cue.OTHERWISE for tag in self.sentence.lead(at)):
            case = [e for e in suppositions(thread.context) if e not in self.older]
            thread.context = thread.context.dropping(case)
        if formula.display:
            thread.context = thread.context.marking(
                formula.display.names.unreal - formula.display.names.vectors, [Trait.UNREAL]
            )
        self.links.append(links := links_of(self.account, at, thread))
        thread.items += links
        laws: list[Entry] = []
        for clause in formula.clauses if r"\sim" in formula.signs else ():
            with suppress(TheorykitError):
                if law := law_in(clause, self.sentence, at, thread.context):
                    laws += self.describe(law)
        added: list[tuple[Link, Entry]] = []
        for link in links:  # a later row may use an earlier statement, or a definition in its chain
            link.context = link.context.adding(
                entry
                for other, entry in added[-_MAX_ROWS:]
                if other.siblings is not link.siblings or entry.role is Role.DEFINITION
            )
            with suppress(TheorykitError):
                link.role = role_of(link, self.conditions)
                link.entries += entries_of(link, self.conditions)
                link.cited += (*remarked(link), *captioned(link))
            added += [(link, entry) for entry in link.entries]
            self.note(link)
        self.grant([entry for _, entry in added], at)
        usable = [*laws, *(entry for _, entry in added[::-1] if entry.role is not Role.HINT)]
        notes = [x.text for clause in formula.clauses for x in clause.notes if is_a_label(x)]
        for key in (*formula.maths.labels, *notes):
            thread.labelled[key.strip("() ")] = usable[:_MAX_CITED]

    def note(self, link: Link) -> None:
        """Note a link's conclusions, and the letters from which it builds a name."""
        thread, sides = self.thread, link.written.sides
        is_claimed = link.in_theorem or link.stance is Stance.ASSERTED
        if is_claimed and not (link.stance.is_granted or only_names(link)):
            thread.conclusions.update(e for e in link.entries if e.role is not Role.HYPOTHESIS)
        for entry in link.entries:
            carries_on = link.start is not None and link.start.role is Role.DEFINITION
            if (
                entry.head
                and (entry.role is Role.DEFINITION or carries_on)
                and not link.is_questioned
            ):
                thread.equations.setdefault(name_of(entry.head) or "", []).append(entry)
        members = (
            named_by(sides[0], link.context.environment) if sides and not link.previous else ()
        )
        names = [name_of(member.term) or "" for member in members]
        for name in names if link.written.sign in ("=", ":=") else ():
            thread.context = thread.context.building(name, _letters_in(sides[1]))
        home = sides[1].syntax if link.written.sign == "in" else ()
        if is_real := [x.text for x in home if x.is_bare] == [_REALS]:
            is_a_term = any(isinstance(member.term, Apply) for member in members)
            thread.context = thread.context.marking(names, [*_REAL, *[Trait.SEQUENCE] * is_a_term])
        elif home and home[0].kind != "group" and not home[0].text.startswith(r"\mathbb"):
            thread.context = thread.context.marking(names, [Trait.ARRAY])  # as in `R in SO(3)`
        is_unread = not is_real and (not link.readings or link.flaw)
        if is_unread and link.written.sign in ("in", *COMPARISONS):
            thread.context = thread.context.marking(names, [Trait.DESCRIBED, Trait.UNREAD])

    def grant(self, entries: Sequence[Entry], at: int) -> None:
        """Add entries to the context: for this sentence only, if they hang on an "if"."""
        if not entries:
            return
        thread, phrase = self.thread, self.account.phrase_of[at]
        is_defining = phrase.stance is Stance.DEFINED and all(entry.head for entry in entries)
        is_worded = not self.sentence.formulas[at].relates
        supposed = [
            e
            for e in entries
            if (e.role is Role.HYPOTHESIS or is_worded) and not e.is_a_declaration
        ]
        if supposed and not (is_defining or self.account.establishes(at)):
            is_own_condition = phrase.is_subordinate and self.account.is_whole(phrase)
            for entry in supposed:
                is_plain = is_own_condition and entry.statement is entry.core
                entry.doubt = entry.doubt or ("" if is_plain else seems(entry))
            self.passing += () if thread.in_theorem else supposed
        for entry in entries:
            entry.is_conditional = phrase.stance is Stance.CONDITIONAL
        if not self.lasts and (phrase.stance is Stance.CONDITIONAL or thread.has_premise):
            is_a_premise = phrase.stance is Stance.CONDITIONAL
            thread.suppose([e for e in entries if is_a_premise or e.role is not Role.HYPOTHESIS])
        context = superseding(thread.context, entries, self.older, self.is_new_case(at))
        thread.context = with_names(context.adding(entries), entries)

    def is_new_case(self, at: int) -> bool:
        """Return whether a formula is supposed in place of what was, and not on top of it."""
        opener = self.account.phrase_of[at].opener
        return opener in (Cue.LET, Cue.SUPPOSE, Cue.FOR) and not self.sentence.has(Cue.ALSO)

    def look_ahead(self, at: int, links: Sequence[Link]) -> None:
        """Give a formula's links what the words after it grant, as in "where t > 0"."""
        if not links or self.account.stance(at).is_granted:
            return
        later: list[Entry] = []
        for k in range(at + 1, len(self.links)):
            phrase, relates = self.account.phrase_of[k], self.sentence.formulas[k].relates
            is_a_condition = phrase.stance.is_granted or phrase.stance is Stance.RECALLED
            goes_on = any(tag.cue is Cue.HENCE for tag in self.sentence.lead(k))
            if (relates and not is_a_condition) or goes_on or self.starts_a_clause(k):
                break
            later += [entry for link in self.links[k] for entry in link.entries]
        for link in links if later else ():
            context = superseding(link.context, later, self.older, is_new_case=False)
            link.context = context.adding(later)

    def starts_a_clause(self, at: int) -> bool:
        """Return whether a condition belongs to the next claim, as in "..., and for x < 0, ..."."""
        phrases = self.account.phrases
        own = phrases.index(self.account.phrase_of[at])
        is_joined = phrases[own - 1].tags[-1].cue in (Cue.AND, Cue.TURN, Cue.HENCE)
        return phrases[own].opener is Cue.EQUALITY or (
            phrases[own].is_subordinate and is_joined and not phrases[own - 1].is_subordinate
        )


def _letters_in(side: Side) -> frozenset[str]:
    """Return the names in a side, readable or not, less those that a subscript binds."""
    items = items_in(side.syntax)
    bound = {x.sub[0].name for x in items if x.sub and has(x.sub, RELATIONS)}
    return frozenset(item.name for item in items if item.kind == "name") - bound
