"""Reads the remark beside a row, such as "(S is symmetric)", as a sentence of its own."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from theorykit.formula.latex.syntax import Row, spelled
from theorykit.notes.reading.entries import Entry, Role, spoken
from theorykit.notes.reading.link import Link
from theorykit.notes.reading.passages.conditions import Conditions
from theorykit.notes.reading.passages.describing import hypotheses
from theorykit.notes.reading.prose.account import Account
from theorykit.notes.reading.prose.formulas import Formula
from theorykit.notes.reading.prose.sentences import Sentence
from theorykit.notes.reading.prose.stance import Stance
from theorykit.notes.sources.maths import read_maths
from theorykit.notes.sources.places import Source


def remarked(link: Link) -> Iterator[Entry]:
    """Yield what the remarks on a link give as its reasons. A verdict that uses one assumes it."""
    context, names = link.context, link.context.environment
    for note in link.written.remarks:
        sentence = _sentence(note.syntax, context.directives.words)
        if not sentence.formulas:
            continue
        account = Account(sentence, context)
        said = [
            entry
            for description in account.descriptions
            if account.stance(description.at) is not Stance.DENIED
            for entry in hypotheses(description, Conditions(account, names), context)
        ]
        said += [
            Entry(link.resolved(statement), Role.HYPOTHESIS)
            for at, formula in enumerate(sentence.formulas)
            if account.stance(at) is not Stance.DENIED
            for statement in formula.statements(names)
        ]
        for entry in said:
            yield replace(
                entry, place=link.place, doubt=f"{spoken(entry.core)}, as its remark says"
            )


def captioned(link: Link) -> Iterator[Entry]:
    r"""Yield what the captions of the `\underbrace`s in a link's left side say, in doubt."""
    written, context = link.written, link.context
    for note in written.clause.notes if written.clause and link.previous else ():
        if note.equation and written.span.start <= note.span.start < written.sign_at:
            formula = _formula(note.equation, context.directives.words)
            for said in formula.statements(context.environment):
                doubt = f"{spoken(said)}, as its brace says"
                yield Entry(link.resolved(said), Role.HYPOTHESIS, link.place, doubt=doubt)


def _formula(latex: str, words: frozenset[str]) -> Formula:
    formula = Formula(read_maths(Source("", latex), 0, latex, {}))
    formula.parse(words)
    return formula


def _sentence(row: Row, words: frozenset[str]) -> Sentence:
    sentence = Sentence()
    for is_prose, items in groupby(row, lambda item: item.kind == "prose"):
        if is_prose:
            sentence.words[-1] += f" {' '.join(item.text for item in items).lower()} "
        else:
            sentence.formulas.append(_formula(spelled(tuple(items)), words))
            sentence.words.append("")
    return sentence
