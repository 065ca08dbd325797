"""Starts and ends the cases of an argument, and keeps a statement within the limits set on it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from theorykit.notes.reading.entries import Entry, Role
from theorykit.notes.reading.passages.thread import Thread
from theorykit.notes.reading.prose import limits
from theorykit.notes.reading.prose.sentences import Sentence
from theorykit.notes.reading.prose.stance import Stance
from theorykit.notes.sources.blocks import Kind


def open_cases(sentence: Sentence, thread: Thread) -> bool:
    """End the case that a sentence leaves, and begin the one that it supposes.

    Return whether an "if" in it is a hypothesis of a whole theorem. It is taken for one until a
    later "if" shows that the theorem has parts.
    """
    if turn := limits.turn_of(sentence):
        is_unmarked = turn is limits.Turn.OPPOSITE and thread.before_case is None
        thread.end_case(is_whole_passage=is_unmarked or turn is limits.Turn.GENERAL)
    lasts = thread.in_theorem and not _is_a_later_part(thread)
    is_conditional = limits.has_a_condition(sentence)
    if is_conditional and not lasts and thread.in_theorem and thread.case_is_a_part:
        thread.end_case()
    is_added = thread.before_case is not None and limits.adds(sentence)
    if (limits.supposes(sentence) and not is_added) or (is_conditional and lasts):
        thread.before_case = thread.context.entries
        thread.case_is_a_part = is_conditional and lasts
    if is_conditional and not lasts:
        thread.suppose((), is_premise=True)
    return lasts


def _is_a_later_part(thread: Thread) -> bool:
    """Return whether a theorem has come to a list of parts, or has already drawn a conclusion."""
    concluded = thread.conclusions.intersection(thread.context.entries)
    return thread.kinds[-1:] == (Kind.ITEM,) or not concluded <= {*thread.before_passage}


def limited(
    entries: Sequence[Entry], sentence: Sentence, at: int, stance: Stance
) -> Sequence[Entry]:
    """Return a formula's entries as far as they hold. A case of equality is only a hint."""
    if stance.is_granted and limits.is_about_equality(sentence.before(at)):
        return [replace(entry, role=Role.HINT) for entry in entries]
    for entry in entries:
        entry.is_conditional = stance is Stance.CONDITIONAL
    if sentence.formulas[at].relates and limits.is_about_an_event(sentence):
        for entry in entries:
            is_bound = entry.subjects and entry.role is not Role.DEFINITION and not entry.is_law
            entry.is_an_event = bool(is_bound)
    return entries
