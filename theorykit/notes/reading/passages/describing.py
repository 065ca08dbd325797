"""What a sentence's descriptions end, grant and tell of their names."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from theorykit.formula.latex import Environment
from theorykit.formula.latex.syntax import items_in
from theorykit.notes.reading.context import Context
from theorykit.notes.reading.entries import (
    Entry,
    Role,
    Trait,
    definiendum,
    name_of,
    spoken,
    symbols,
)
from theorykit.notes.reading.field.laws import support
from theorykit.notes.reading.passages.cases import generalising, suppositions
from theorykit.notes.reading.passages.conditions import Conditions
from theorykit.notes.reading.prose.account import Account
from theorykit.notes.reading.prose.cues import Cue
from theorykit.notes.reading.prose.descriptions import Description
from theorykit.notes.reading.prose.sentences import Sentence
from theorykit.notes.reading.prose.stance import Stance
from theorykit.notes.reading.statements import for_each
from theorykit.terms import Apply, children, is_scalar, variables

_ONE_OF_SEVERAL = re.compile(r"\b(?:1|one) (?:if|when) [^.;]* (?:0|zero) otherwise")


def afresh(context: Context, conditions: Conditions) -> Context:
    """Return the context less what was said of the names that a sentence introduces anew."""
    account, sentence = conditions.account, conditions.sentence
    granted = [x for x in account.descriptions if account.stance(x.at).is_granted]
    context = context.forgetting({name for x in granted if x.introduces for name in x.subjects})
    if freed := frozenset[str]().union(*conditions.quantified.values()):
        context = generalising(context, freed)
    if sentence.has(Cue.ALSO):
        return context
    return _redescribed(
        context, account.descriptions if sentence.has(Cue.TURN) else granted, account
    )


def _redescribed(
    context: Context, descriptions: Sequence[Description], account: Account
) -> Context:
    """Return the context after unread words about some names, as in "for concave f".

    "Where n is ..." starts no new case. Only words such as "is a ..." may end a definition.
    """
    unread = [
        x
        for x in descriptions
        if Trait.UNREAD in x.traits
        and account.phrase_of[x.at].opener not in (Cue.WHERE, Cue.DEFINE)
    ]
    names = {name for x in unread for name in x.subjects}
    new = {name for x in unread if x.is_indefinite for name in x.subjects}
    defining = (e for e in context.of(Role.DEFINITION) if name_of(e.head or e.core) in new)
    return context.doubting([*(e for e in suppositions(context) if e.names & names), *defining])


def hypotheses(
    description: Description, conditions: Conditions, context: Context
) -> Iterator[Entry]:
    """Yield a description's statements. An equation that gives one of its names is a definition."""
    place = conditions.sentence.formulas[description.at].maths.place
    names = description.subjects | description.parameters
    is_qualified = _is_qualified(description, conditions.account)
    for statement, member, is_sure in dict.fromkeys(description.statements):
        points = variables(member.term) if member and isinstance(member.term, Apply) else ()
        limits = conditions.on(points, description.at)
        said = for_each(member, statement, limits, context) if member else statement
        entry = Entry(said, Role.HYPOTHESIS, place, is_law=description.is_law)
        if (
            definiendum(entry.core)
            and name_of(entry.head or said) in names
            and symbols(entry.value)
        ):
            entry.role = Role.DEFINITION
        is_about_them = not description.subjects.isdisjoint(entry.names)
        entry.is_a_parameter = bool(description.parameters) and not is_about_them
        is_a_kind = entry.is_a_declaration and (is_sure or getattr(entry.core, "op", "") != "in")
        if (is_qualified or not is_sure) and not is_a_kind:
            entry.doubt = seems(entry)
        yield entry


def _is_qualified(description: Description, account: Account) -> bool:
    """Return whether a description is only claimed, or is like "f is increasing for x > 1"."""
    phrase = account.phrase_of[description.at]
    following = account.phrases[account.phrases.index(phrase) + 1 :][:1]
    is_limited = any(x.opener in (Cue.FOR, Cue.IF) for x in following)
    is_claimed = phrase.stance is Stance.ASSERTED and account.sentence.has(Cue.HENCE)
    return is_claimed or (is_limited and Trait.FUNCTION in description.traits)


def seems(entry: Entry) -> str:
    """Return the doubt about an entry whose sentence was read in part."""
    return f"{spoken(entry.core)}, as line {entry.line} seems to say"


def with_description(context: Context, description: Description, sentence: Sentence) -> Context:
    """Return the context with what a description tells of its names: traits, ranges and sources."""
    names, traits = description.subjects, description.traits
    is_chosen = description.introduces and traits == {Trait.DESCRIBED, Trait.UNREAD}
    context = context.marking(names, [*traits, *[Trait.CHOSEN] * is_chosen])
    if description.introduces and _ONE_OF_SEVERAL.search(sentence.after(description.at)[:200]):
        context = context.marking(names, [Trait.MEMBERSHIP])
    context = context.marking(description.parameters, [Trait.DESCRIBED])
    for name in names if description.sources else ():
        context = context.building(name, description.sources)
    unread = (sentence.formulas[tag.at] for tag in description.asides if tag.at >= 0)
    if letters := frozenset(x.text for f in unread for x in items_in(f.syntax) if x.kind == "name"):
        context = replace(
            context, explained_by={**context.explained_by, **dict.fromkeys(names, letters)}
        )
    if Trait.FUNCTION in traits and names:
        context = replace(context, last_function=max(names))
    return _with_notation(context, description)


def _with_notation(context: Context, description: Description) -> Context:
    """Return the context in which formulas are read by a description's functions and sequences."""
    names, traits = description.subjects, description.traits
    lists = [member for member in description.members if member.domain]
    ranges = {x: m.domain for m in lists for x in (m.index, name_of(m.term)) if x and m.domain}
    if description.is_law and (values := support([x for x, _, _ in description.statements])):
        ranges |= {f"{name}_cal": values for name in names}
    told = Environment(
        functions=names if Trait.FUNCTION in traits else frozenset(),
        events=names if Trait.EVENT in traits else frozenset(),
        numbers=names if Trait.NUMBER in traits else frozenset(),
        sequences=frozenset(filter(None, (name_of(member.term) for member in lists))),
    )
    if not ranges and told == Environment():
        return context
    return replace(context, names=context.names | told, ranges={**context.ranges, **ranges})


def with_names(context: Context, entries: Sequence[Entry]) -> Context:
    """Return the context in which a bounded name is a factor, and a defined one a function."""
    bounds = (e for e in entries if e.role is Role.HYPOTHESIS and len(e.subjects) == 1)
    numbers = frozenset(
        name for e in bounds if all(map(is_scalar, children(e.statement))) for name in e.subjects
    )
    heads = [entry.head for entry in entries if entry.role is Role.DEFINITION]
    functions = frozenset(x.name for x in heads if isinstance(x, Apply) and "(" in x.marks)
    chosen = (
        e
        for e in entries
        if e.role is Role.DEFINITION and getattr(e.value, "op", "").startswith("arg")
    )
    indices = frozenset(name for entry in chosen for name in entry.subjects if len(name) == 1)
    if not (numbers or functions or indices):
        return context
    told = Environment(numbers=numbers, functions=functions, defined=functions, indices=indices)
    return replace(context, names=context.names | told)
