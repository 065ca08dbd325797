"""Reads one sentence: makes its steps, and adds to the context what it grants and derives."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from theorykit.errors import InputError, TheorykitError
from theorykit.formula.latex import Clause, Environment, Side
from theorykit.notes.reading.entries import Entry, Role, Trait, lone_name, symbols
from theorykit.notes.reading.field.laws import support
from theorykit.notes.reading.link import Link
from theorykit.notes.reading.passages.cases import is_a_further_case, is_one_case
from theorykit.notes.reading.passages.conflicts import granted
from theorykit.notes.reading.passages.contribution import contribution
from theorykit.notes.reading.passages.formula import formula_steps
from theorykit.notes.reading.passages.redescribing import (
    generalising,
    with_another_law,
    with_another_relation,
)
from theorykit.notes.reading.passages.suppositions import limited, open_cases
from theorykit.notes.reading.passages.thread import Thread
from theorykit.notes.reading.prose import limits
from theorykit.notes.reading.prose.phrases import Phrases
from theorykit.notes.reading.prose.sentences import Formula, Sentence
from theorykit.notes.reading.prose.stance import Stance, stance_of
from theorykit.notes.reading.prose.vocabulary import Description
from theorykit.notes.reading.statements import distributed
from theorykit.notes.steps.dependence import letters_in
from theorykit.terms import Apply, E, Expr, conjuncts

_CHANCE = re.compile(r"probabilit|entrop|densit|distribut|random|expect|varianc|\bp[md]f|概率|随机")
_QUANTIFIER = re.compile(r"\b(?:all|every|each|any)\b[a-z -]*$")
_NEW_CLAUSE = re.compile(r"\b(?:and|while|but|whereas|then|so)\b.*\b(?:for|if|when|with)\b")
_CONTINUOUS = re.compile(r"^\W*(?:\w+\{)?(?:N|Norm\w*|Exp\w*|Gam\w*|Beta)\b")
_LISTED = re.compile(r"\W*(?:and\W*)?")
_ENGLISH = re.compile(r"\b(?:the|is|are|of|and|to|that|we|in)\b")


class SentenceReader:
    """Reads a sentence into a thread."""

    def __init__(self, sentence: Sentence, thread: Thread) -> None:
        self.sentence, self.thread = sentence, thread
        #: Whether what follows an "if" in it holds on, as the hypothesis of a theorem does.
        self.lasts = open_cases(sentence, thread)
        self.older = frozenset(thread.context.entries)
        self.stances: list[Stance] = []
        self.steps: list[list[Link]] = []
        #: The letters that it says "for all" of, and the ranges that it gives them.
        self.quantified: set[str] = set()
        self.ranges: list[Expr] = []

    def read(self) -> None:
        """Read the words and then each formula. A condition also covers the formula before it."""
        sentence, thread = self.sentence, self.thread
        if not thread.context.is_about_chance and _CHANCE.search(sentence.text):
            thread.context = replace(thread.context, is_about_chance=True)
        thread.obey(sentence.directives.get(0, ()))
        for at, formula in enumerate(sentence.formulas):
            formula.parse(thread.context.directives.words)
            self.stances.append(stance_of(sentence, at, partial(self.bounds_a_name, formula)))
        with suppress(TheorykitError):
            self.words()
        self.quantifiers()
        for at in range(len(sentence.formulas)):
            self.formula(at)
            thread.obey(sentence.directives.get(at + 1, ()))
        is_partial = limits.is_about_an_event(sentence) or limits.is_about_equality(sentence.text)
        is_premise = not (is_partial or self.stances[-1:] == [Stance.DENIED])
        if re.search(r"[^\W\d_]", sentence.words[-1]) or (self.stances and not is_premise):
            thread.interrupt()
        for at, steps in enumerate(self.steps):
            later = list(self.conditions_after(at))
            for step in steps if later else ():
                step.context = granted(step.context, later, self.older)
        if limits.reaches_a_contradiction(sentence):
            thread.end_case()

    def quantifiers(self) -> None:
        """Note the letters after "for all", which may be listed, and shed their earlier bounds."""
        freed, is_listed = set[str](), False
        for at, stance in enumerate(self.stances):
            words = self.sentence.words[at]
            carries_on = is_listed and _LISTED.fullmatch(words) and stance.is_granted
            is_listed = bool(_QUANTIFIER.search(words) or carries_on)
            if is_listed and stance is not Stance.DENIED:
                freed |= self.quantify(self.sentence.formulas[at])
        if freed:
            self.thread.context = self.thread.context.unbounding(freed, self.older)

    def words(self) -> None:
        """Add what the words say of the names."""
        thread = self.thread
        phrases = Phrases(self.sentence, thread.context.environment)
        if base := phrases.log_base():
            names = replace(thread.context.names, log_base=None if base == E else base)
            thread.context = replace(thread.context, names=names)
        descriptions = list(phrases.descriptions()) if self.sentence.formulas else []
        if fresh := {name for d in descriptions if d.introduces for name in d.subjects}:
            thread.context = thread.context.forgetting(fresh)
        self.redescribe(descriptions)
        for description in descriptions:
            self.describe(description)
        for name, sources in phrases.dependences():
            thread.context = thread.context.building(name, sources)

    def redescribe(self, descriptions: Sequence[Description]) -> None:
        """End the earlier hypotheses that the sentence's own words replace."""
        sentence, context = self.sentence, self.thread.context
        if limits.adds(sentence):
            return
        context = generalising(context, self.lone_names(limits.generalised(sentence)))
        laws = [at for at in limits.given_a_law(sentence) if self.stances[at].is_granted]
        context = with_another_law(context, self.lone_names(laws))
        supposed = [x for x in descriptions if self.stances[x.at].is_granted]
        self.thread.context = with_another_relation(context, supposed)

    def lone_names(self, slots: Iterable[int]) -> set[str]:
        """Return the names in those of some formulas that are only lists of names."""
        formulas = (self.sentence.formulas[at] for at in slots)
        sides = (c.sides[0] for f in formulas if not f.relates for c in f.clauses)
        return {name for side in sides for name in self.names_of(side)}

    def describe(self, description: Description, is_law: bool = False) -> None:
        """Add a description's hypotheses, and what it tells of how its names are to be read."""
        thread, names, members = self.thread, description.subjects, description.members
        place = self.sentence.formulas[description.at].maths.place
        said = dict.fromkeys(description.statements)
        entries = [Entry(x, Role.HYPOTHESIS, place, is_law=is_law) for x in said]
        if thread.in_theorem and self.stances[description.at] is Stance.ASSERTED:
            thread.conclusions.update(e for e in entries if getattr(e.core, "op", "") != "random")
        self.grant(entries, description.at)
        is_chosen = description.introduces and description.is_partly_read
        context = thread.context.marking(names, *description.traits, *[Trait.CHOSEN] * is_chosen)
        ranges = {
            x: m.domain for m in members if m.domain for x in (m.index, lone_name(m.term)) if x
        }
        sequences = {
            m.term.name for m in members if isinstance(m.term, Apply) and m.term.marks == "["
        }
        thread.context = replace(
            context,
            names=context.names | description.names | Environment(sequences=frozenset(sequences)),
            ranges={**context.ranges, **ranges},
            masses=context.masses | names if description.is_mass else context.masses,
            unread=context.unread | names if description.is_partly_read else context.unread,
        )

    def formula(self, at: int) -> None:
        """Make a formula's steps, and add their entries unless it is only wanted or denied."""
        thread, formula, stance = self.thread, self.sentence.formulas[at], self.stances[at]
        formula.parse(thread.context.directives.words)
        if limits.turns_before(self.sentence, at):
            case = [e for e in thread.context.of(Role.HYPOTHESIS) if e not in self.older]
            thread.context = thread.context.retiring(case)
        if formula.display:
            thread.context = thread.context.marking(formula.display.names.unreal, Trait.UNREAL)
        self.steps.append(steps := formula_steps(self.sentence, at, stance, thread))
        thread.items += steps
        for clause in formula.clauses if stance is not Stance.DENIED else ():
            if [sign.text for sign in clause.signs] == [r"\sim"]:
                self.law(clause, at)
        is_only_wanted = stance in (Stance.WANTED, Stance.SUFFICIENT)
        if stance is Stance.DENIED or (is_only_wanted and not any(s.is_asserted for s in steps)):
            return
        added: list[tuple[Link, Entry]] = []
        for step in steps:  # a later row may use an earlier statement of its formula
            step.context = step.context.adding(
                e for s, e in added[-8:] if s.siblings is not step.siblings
            )
            with suppress(TheorykitError):
                if is_further := is_a_further_case(step):
                    thread.context = thread.context.forgetting(symbols(step.sides[0]))
                if is_further or is_one_case(step):
                    step.doubt = "it is one case of a definition; a 'cases' environment is read"
                step.entries += contribution(step, self.quantified, self.ranges)
            added += [(step, entry) for entry in step.entries]
            self.note(step)
        self.grant([entry for _, entry in added], at)
        notes = [note for clause in formula.clauses for note in clause.notes]
        for key in (*formula.maths.labels, *(n.text for n in notes if n.kind in ("label", "tag"))):
            thread.labelled[key.strip("() ")] = [
                e for _, e in added[::-1] if e.role is not Role.HINT
            ][:4]

    def quantify(self, formula: Formula) -> set[str]:
        """Return the letters that a formula after "for all" names, and note their bounds."""
        names = {x for clause in formula.clauses[:1] for x in self.names_of(clause.sides[0])}
        self.quantified |= {name for name in names if name.islower()}
        for clause in formula.clauses[:1] if names and formula.relates else ():
            with suppress(InputError):
                self.ranges += conjuncts(clause.proposition(self.thread.context.environment))
        return names

    def law(self, clause: Clause, at: int) -> None:
        r"""Add what `X \sim law` says, in place of any earlier law of `X`."""
        thread = self.thread
        with suppress(InputError):
            members, said = distributed(clause, thread.context)
            said = None if limits.qualifies_a_law(self.sentence, at) else said
            is_alone = not clause.doubt and len(self.sentence.formulas[at].clauses) == 1
            description = Description(at, members, is_partly_read=not (said and is_alone))
            # Of several laws side by side, only the ranges of the parameters are sure.
            description.statements = [
                x for x in said or () if is_alone or description.subjects.isdisjoint(symbols(x))
            ]
            names = description.subjects
            if not said:
                description.named("random")
            if _CONTINUOUS.search(clause.sides[1].text):
                description.traits.add(Trait.CONTINUOUS)
            thread.context = thread.context.without(
                lambda e: e.is_law and not names.isdisjoint(e.names)
            )
            self.describe(description, is_law=True)
            if is_alone and (values := support(description.statements)):
                sets = {f"{name}_cal": values for name in names}
                thread.context = replace(thread.context, ranges={**thread.context.ranges, **sets})

    def note(self, step: Link) -> None:
        """Note a link's conclusions, and the names that it restricts in a way that is not read."""
        thread = self.thread
        if not step.stance.is_granted and (step.in_theorem or step.stance is Stance.ASSERTED):
            thread.conclusions.update(e for e in step.entries if e.role is not Role.HYPOTHESIS)
        if step.written.sign in ("=", ":=") and step.written.sides and not step.previous:
            left, right = step.written.sides
            for name in self.names_of(left):
                thread.context = thread.context.building(name, letters_in(right))
        if (not step.readings or step.doubt) and step.written.sign != r"\sim":
            names = {x for side in step.written.sides[:1] for x in self.names_of(side)}
            thread.context = replace(thread.context, unread=thread.context.unread | names)

    def grant(self, entries: Sequence[Entry], at: int) -> None:
        """Add entries to the context: for this sentence only, if they hang on an "if"."""
        thread, stance, formula = self.thread, self.stances[at], self.sentence.formulas[at]
        has_bounds = any(entry.role is Role.HYPOTHESIS for entry in entries)
        is_passing = stance is Stance.STATED and formula.relates and not formula.maths.display
        is_passing = is_passing and has_bounds and _ENGLISH.search(self.sentence.text) is not None
        entries = limited(entries, self.sentence, at, stance)
        is_local = stance is Stance.CONDITIONAL or is_passing
        if entries and is_local and not (self.lasts or (thread.in_theorem and is_passing)):
            thread.suppose(entries, is_premise=stance is Stance.CONDITIONAL and formula.relates)
        elif thread.has_premise and not has_bounds:
            thread.suppose(entries)
        replaces = self.older if stance is not Stance.RECALLED else frozenset()
        thread.context = granted(thread.context, entries, replaces)

    def conditions_after(self, at: int) -> Iterator[Entry]:
        """Yield what the words after a formula grant for it, as in "where t > 0"."""
        sentence = self.sentence
        for later in range(at + 1, len(self.steps)) if not self.stances[at].is_granted else ():
            is_condition = self.stances[later].is_granted or self.stances[later] is Stance.RECALLED
            is_new_clause = later == at + 1 and _NEW_CLAUSE.search(sentence.words[later])
            is_other = sentence.formulas[later].relates and not is_condition
            if is_other or is_new_clause or limits.is_about_equality(sentence.words[later]):
                return
            yield from (entry for step in self.steps[later] for entry in step.entries)

    def bounds_a_name(self, formula: Formula) -> bool:
        """Return whether a formula is a lone name, or sets one against something."""
        sides = formula.clauses[0].sides if formula.clauses else ()
        return any(map(self.names_of, sides[: 1 + (len(sides) > 2)]))

    def names_of(self, side: Side) -> list[str]:
        """Return the names of a side, if it is only a list of names."""
        if any(item.kind not in ("name", "symbol") or item.text in "+-*/" for item in side.syntax):
            return []  # it is not read twice
        with suppress(InputError):
            names = [lone_name(m.term) for m in side.members(self.thread.context.environment)]
            return [name for name in names if name] * all(names)
        return []
