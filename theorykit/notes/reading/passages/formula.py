"""Makes the links of one formula: its chains, their arrows and their trailing conditions."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import groupby, pairwise

from theorykit.errors import InputError, TheorykitError
from theorykit.formula.latex import Clause, Note, Relation
from theorykit.formula.latex.syntax import has
from theorykit.notes.finding import own_fault
from theorykit.notes.reading.link import ARROWS, Link, Marking
from theorykit.notes.reading.passages.thread import RECENT, Thread
from theorykit.notes.reading.prose.account import Account, unread_in
from theorykit.notes.reading.prose.cues import Cue
from theorykit.notes.reading.prose.formulas import Formula
from theorykit.notes.reading.prose.layout import doubt_from_prose
from theorykit.notes.reading.prose.stance import Stance
from theorykit.notes.reading.prose.tags import tagged
from theorykit.notes.reading.ranges import noting
from theorykit.notes.reading.written import (
    COMPARISONS,
    Reading,
    Written,
    one_line,
    unreadable,
    written_links,
)
from theorykit.notes.sources.blocks import Kind
from theorykit.terms import PI, Call, Const, E, Expr, conjunction, conjuncts, rational, walk

#: Signs that are no part of a chain of comparisons.
_APART = ("in", r"\subseteq", r"\subset", r"\supseteq", r"\supset")
_WIDE = re.compile(r"\n|\\[; ]|~")
#: A short side, and the start of a row that has its own sign of relation.
_NEXT_ROW = re.compile(r"[^\\]{1,12}(?:\\\\)+[\s&>]*-(?:[^\\]|\\[^\\])*")
_LOOSENS = re.compile(r"const|approx|up to|only")
_DENIES = re.compile(r"\b(?:not|wrong|false|if|when|for)\b|[?!]")
_VALUES = {PI: math.pi, E: math.e}


def links_of(account: Account, at: int, thread: Thread) -> list[Link]:
    """Return the links of a sentence's formula, and leave the thread ready for the next."""
    formula, mark = account.sentence.formulas[at], thread.mark
    reader = _FormulaReader(account, at, thread)
    try:
        if formula.trouble:
            raise InputError(formula.trouble)
        return reader.read()
    except Exception as error:  # one formula's trouble must not end the run
        thread.mark = mark
        thread.interrupt()
        written = unreadable(
            formula, str(error) if isinstance(error, TheorykitError) else own_fault(error)
        )
        if written is None:
            return []
        link = Link(written, thread.context, account.sentence, at, account.stance(at))
        return [replace(link, marking=reader.marking(True))]


class _FormulaReader:
    def __init__(self, account: Account, at: int, thread: Thread) -> None:
        self.account, self.sentence, self.at, self.thread = account, account.sentence, at, thread
        self.formula: Formula = self.sentence.formulas[at]
        self.stance = account.stance(at)
        self.steps: list[Link] = []

    def marking(self, compares: bool) -> Marking:
        """Return the marking of the links. A formula that compares uses up the waiting mark."""
        thread = self.thread
        if compares and thread.mark:
            mark, thread.mark = thread.mark, None
            return Marking.SKIPPED if mark.skip else Marking.CLAIMED
        claimed = thread.context.directives.claim_all and self.formula.is_display
        return Marking.CLAIMED if claimed else Marking.UNMARKED

    def read(self) -> list[Link]:
        thread, clauses = self.thread, self.formula.clauses
        signs = [sign.text for clause in clauses for sign in clause.signs]
        given = thread.mark.given if thread.mark else ()
        marking = self.marking(
            not COMPARISONS.isdisjoint(signs) or (self.formula.is_display and bool(signs))
        )
        self.ignored = thread.ignored
        if not COMPARISONS.isdisjoint(signs):
            thread.ignored = frozenset()
        self.directives, self.names = thread.context.directives, thread.context.environment
        if given and marking is Marking.CLAIMED:
            self.directives = self.directives.assuming(given)
            self.names = thread.context.names | self.directives.environment
        lead = {tag.cue for tag in self.sentence.lead(self.at)} - {Cue.COMMA}
        if not lead <= {Cue.HENCE} or not clauses:
            thread.interrupt()
        elif lead:
            thread.arrow = thread.arrow or "hence"
        for position, clause in enumerate(clauses):
            self.clause(clause, marking, is_first=position == 0)
        if not self.steps and "begin{cases}" in self.formula.maths.text and len(clauses) == 1:
            clauses[0].sides[0].term(self.names)  # relations inside it are listed if it is unread
        return self.steps

    def clause(self, clause: Clause, marking: Marking, is_first: bool) -> None:
        thread = self.thread
        said = {tag.cue for tag in tagged(clause.lead.lower())} - {Cue.COMMA}
        arrow = (
            clause.joint
            if clause.joint in ARROWS
            else "hence"
            if said == {Cue.HENCE}
            else thread.arrow
        )
        if not clause.signs:
            is_bare = all(side.is_empty for side in clause.sides)
            thread.usage.note(self.joint_densities(clause))
            thread.arrow = arrow * is_bare
            thread.last = thread.last if is_bare else [self.lone_term(clause)]
            if self.formula.is_display and not is_bare:
                thread.open_chain = thread.last[-1]
            return
        carries_on = is_first and clause.sides[0].is_empty and not (clause.lead or arrow in ARROWS)
        is_apart = all(
            x.stance.is_granted or x.stance is Stance.RECALLED
            for x in thread.last
            if not x.is_display
        )
        is_apart &= not any(x.is_display for x in thread.last)
        if carries_on and is_apart and thread.open_chain and self.formula.is_display:
            thread.last = thread.open_chain.siblings or [thread.open_chain]
        before = thread.last[-1] if thread.last and carries_on else None
        written = list(
            written_links(self.formula, clause, self.names, before.written if before else None)
        )
        trailing, doubt = self.conditions(clause)
        claims = [link.readings[0].claim for link in written if link.readings]
        thread.context = noting(thread.context, claims)
        thread.usage.note([*claims, *trailing])
        context = thread.context
        if self.directives is not context.directives:
            context = replace(context, directives=self.directives)
        blank = Link(
            written[0],
            context,
            self.sentence,
            self.at,
            self.stance,
            marking,
            in_theorem=thread.in_theorem,
            in_proof=Kind.PROOF in thread.kinds,
            trailing=trailing,
            quantified=frozenset(self.quantified(clause)),
            earlier=thread.recent,
            census=thread.census,
            ignored=self.ignored,
            is_questioned=self.is_questioned(),
            theorems=thread.theorems,
            equations=thread.equations,
            usage=thread.usage,
        )
        is_joined = clause.joint in (",", "and") and bool(thread.last) and not arrow
        if arrow and not before:
            blank = replace(blank, arrow=arrow, premises=thread.last)
            self.mark_premises(blank)
        elif is_joined:
            blank = replace(blank, arrow=thread.last[-1].arrow, premises=thread.last[-1].premises)
        thread.last = thread.last if is_joined or before else []
        layout_doubt = self.doubt_from_layout(clause)
        for link in self.without_rebound(written):
            relation = clause.signs[link.index]
            notes = link.remarks
            labels = [*(x for note in notes for x in _labels(note)), *self.sentence.references]
            step = replace(
                blank,
                written=link,
                flaw=doubt or relation.doubt or layout_doubt,
                is_partly_read=bool(clause.doubt or relation.doubt)
                and not _is_only_weakened(clause, relation),
                cited=thread.cited(labels),
                unread_words=self.unread_words(notes, labels),
                siblings=thread.last,
                entries=[],
            )
            if (
                before
                and before.written.sign not in _APART
                and link.sign not in _APART
                and (before.written.clause is not link.clause or before.written.index != link.index)
            ):
                step.previous, before.next = before, step
                if before.written.readings and not before.flaw:
                    step.start, step.signs = (
                        before.start or before,
                        before.signs | {before.written.sign},
                    )
            thread.last.append(before := step)
            self.steps.append(step)
        thread.recent, thread.arrow = (*thread.recent, *self.steps[-len(written) :])[-RECENT:], ""
        if self.formula.is_display:
            thread.open_chain = self.steps[-1]
        self.steps += self.hypotheses(clause, blank)

    def is_questioned(self) -> bool:
        thread, is_denied = (
            self.thread,
            self.stance is Stance.DENIED or self.sentence.has(Cue.EXERCISE),
        )
        return (
            is_denied
            or self.sentence.is_a_question
            or thread.is_an_exercise
            or thread.follows_a_warning
        )

    def unread_words(self, notes: Sequence[Note], labels: Sequence[str]) -> str:
        """Return the words around a link that may give its reason, and were not read."""
        words = [*self.reasons, *(x for note in notes if note.kind != "ref" for x in _remark(note))]
        known = self.thread.labelled
        words += [f"({label})" for label in labels if label.strip("() ") not in known]
        return " ".join(words)

    @cached_property
    def reasons(self) -> list[str]:
        """The unread words of its sentence, and of the one before if it has no lead-in."""
        lead = self.sentence.lead(0) if self.at == 0 else None
        is_bare = lead is not None and all(tag.cue in (Cue.HENCE, Cue.COMMA) for tag in lead)
        return [*self.thread.remark * is_bare, *self.account.reasons(self.at)]

    def doubt_from_layout(self, clause: Clause) -> str:
        """Return why a clause may be less or more than its author's statement, if it may."""
        text = self.formula.maths.text
        for side in clause.sides[1:-1] if "\\\\" not in text else ():
            last = side.syntax[-3:-1] if side.syntax and side.syntax[-1].is_group("(") else ()
            last = last if len(last) == 2 else side.syntax[-2:]
            gap = text[last[0].span.stop : last[-1].span.start] if last else ""
            if _WIDE.search(gap) and last[0].kind != "symbol" and last[-1].kind == "name":
                return r"it may be two statements; put \\ between them"
        if any(_NEXT_ROW.fullmatch(text[x.span.start : x.span.stop]) for x in clause.sides[1:-1]):
            return "it is unclear whether a row that starts with '-' carries on the one before"
        return doubt_from_prose(self.sentence, self.at)

    def joint_densities(self, clause: Clause) -> Iterator[Expr]:
        """Yield a lone `p(x, y)`, which shows that `p(x)` and `p(y)` are two functions."""
        row = clause.syntax
        if len(row) == 2 and row[0].text in ("p", "q") and has(row[1].inside, ",|"):
            with suppress(InputError):
                yield clause.sides[0].term(self.names)

    def lone_term(self, clause: Clause) -> Link:
        """Return a step, never reported, for a lone term that a later `= ...` may carry on."""
        twice = replace(clause, sides=(*clause.sides, *clause.sides))
        written = Written(
            self.formula, clause.span, clause.span.start, twice, trouble="it is no statement"
        )
        return Link(written, self.thread.context, self.sentence, self.at)

    def conditions(self, clause: Clause) -> tuple[tuple[Expr, ...], str]:
        """Return a clause's trailing conditions, and why it is in doubt, if it is."""
        found: list[Expr] = []
        doubt = clause.doubt or ""
        clauses = self.formula.clauses
        following = next((b for a, b in pairwise(clauses) if a is clause), None)
        if clause.joint == "or" or (
            following and following.joint == "or" and not _restates(following, clause)
        ):
            doubt = "it is one of several alternatives"
        for condition in clause.conditions:
            span = condition.clause.span
            text = one_line(self.formula.maths.text[span.start : span.stop])
            try:
                found += conjuncts(condition.proposition(self.names))
            except InputError:
                if condition.kind != "since":  # a reason leaves the statement as it is
                    doubt = f"its condition, {text}, cannot be read"
            if condition.kind == "exists":
                doubt = f"it is said only of some {text}"
        return tuple(found), doubt

    def quantified(self, clause: Clause) -> Iterator[str]:
        """Yield the letters that a clause says "for all" of."""
        for condition in clause.conditions:
            with suppress(InputError):
                yield from condition.names(self.names) if condition.kind == "forall" else ()

    def hypotheses(self, clause: Clause, blank: Link) -> Iterator[Link]:
        """Yield the links of a clause's conditions, unless an earlier clause shares them."""
        listed = {step.written.span for step in self.steps if step.marking is Marking.HYPOTHESIS}
        for condition in clause.conditions:
            for link in _joined(written_links(self.formula, condition.clause, self.names)):
                if link.span not in listed:
                    yield Link(
                        link,
                        blank.context,
                        self.sentence,
                        self.at,
                        Stance.DEFINED if condition.kind == "where" else Stance.SUPPOSED,
                        marking=Marking.HYPOTHESIS,
                    )

    def without_rebound(self, links: list[Written]) -> Iterator[Written]:
        r"""Yield the links, unread if they hold a constant that is used as a variable."""
        rebound = self.thread.rebound
        rebound.update(
            filter(None, (_constant_as_variable(w.readings[0].claim) for w in links if w.readings))
        )
        for link in links:
            if (
                link.readings
                and rebound
                and (used := rebound.intersection(walk(link.readings[0].claim)))
            ):
                name = min(constant.name for constant in used)
                link = replace(link, readings=(), trouble=f"{name} is used as a variable here")
            yield link

    def mark_premises(self, conclusion: Link) -> None:
        r"""Note that to assert `A \implies B` is not to assert `A`."""
        for premise in conclusion.premises if conclusion.arrow in ARROWS else ():
            premise.leads_on = premise.previous is None and premise.next is None
            is_beside = premise.written.formula is self.formula and not premise.arrow
            if conclusion.marking is Marking.CLAIMED and is_beside:
                premise.marking = Marking.HYPOTHESIS


def _is_only_weakened(clause: Clause, relation: Relation) -> bool:
    """Return whether the words on a step only loosen it, so that it is right if it holds as is."""
    words = (relation.doubt or "").lower().removesuffix("was not understood")
    return not clause.doubt and bool(_LOOSENS.search(words)) and not _DENIES.search(words)


def _labels(note: Note) -> list[str]:
    """Return what a reference, or a remark such as "by (3)", cites."""
    if note.kind == "ref":
        return [note.text]
    return [tag.text.strip("()") for tag in tagged(note.text) if tag.cue is Cue.REFERENCE]


def _remark(note: Note) -> list[str]:
    return [] if "ref" in note.text.partition("\\")[2][:6] else unread_in(note.text)


def _joined(links: Iterable[Written]) -> Iterator[Written]:
    r"""Yield one link for each sign, though `n = 1, 2, \dots` makes two statements."""
    for _, group in groupby(links, lambda link: link.index):
        first, *others = group
        if others:
            claim = conjunction(link.readings[0].claim for link in (first, *others))
            first = replace(first, readings=(Reading(claim),))
        yield first


def _constant_as_variable(claim: Expr) -> Const | None:
    r"""Return `\pi` or `e`, if a claim gives it a value far from its own, as a prior has."""
    if not isinstance(claim, Call) or len(claim.args) != 2:
        return None
    left, right = (PI if side == PI**1 else side for side in claim.args)  # that 1 is a label
    for constant, own in _VALUES.items():
        other = right if left == constant else left if right == constant else None
        if other is None or (value := rational(other)) is None:
            continue
        caps = ("<" if left == constant else ">") in claim.op
        if (claim.op == "=" and abs(value - own) > 0.1) or (caps and value <= 1):
            return constant
    return None


def _restates(later: Clause, clause: Clause) -> bool:
    r"""Return whether a clause is the value before it as a percentage, as in "0.75 or 75\%"."""
    return not later.signs and has(later.syntax, "%") and not has(clause.sides[-1].syntax, "%")
