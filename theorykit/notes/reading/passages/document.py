"""Follows a document from top to bottom, giving each link its context and its premises."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise

from theorykit.errors import InputError
from theorykit.formula.latex import Environment
from theorykit.notes.finding import own_fault
from theorykit.notes.reading.context import Context
from theorykit.notes.reading.directives import Directives, read_hypotheses, read_names
from theorykit.notes.reading.entries import Entry, Role, names_in
from theorykit.notes.reading.link import Link
from theorykit.notes.reading.passages.cases import suppositions
from theorykit.notes.reading.passages.describing import seems
from theorykit.notes.reading.passages.groups import SECTIONS, after
from theorykit.notes.reading.passages.sentence import SentenceReader
from theorykit.notes.reading.passages.thread import Thread
from theorykit.notes.reading.prose.cues import Cue
from theorykit.notes.reading.prose.formulas import Formula
from theorykit.notes.reading.prose.sentences import Sentence, sentences
from theorykit.notes.reading.tables import confusion_matrix
from theorykit.notes.reading.usage import Usage
from theorykit.notes.reading.written import unreadable
from theorykit.notes.sources.blocks import (
    Block,
    Fence,
    Group,
    Kind,
    Paragraph,
    Table,
    inlines,
    sections_at,
)
from theorykit.notes.sources.document import Document
from theorykit.notes.sources.maths import Maths
from theorykit.notes.sources.places import Place
from theorykit.terms import call, conjunction

#: Groups whose statements go on holding after them.
_OPEN = (Kind.ITEM, Kind.ASIDE, Kind.DEFINITION, Kind.ASSUMPTION)
_LOOK_BACK = 20  # sentences, of which each paragraph ends with an empty one


@dataclass
class Read:
    """A document's links and fences in the order of the text, and the faults in its directives."""

    items: list[Link | Fence] = field(default_factory=list)
    sentences: list[tuple[Sentence, Context]] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    #: Each code that an `ignore` directive names, with the directive's place.
    codes: list[tuple[str, Place]] = field(default_factory=list)


def read_document(document: Document, near: range | None = None) -> Read:
    """Return every link of a document, not yet judged.

    With `near`, only the sections that hold some of those lines of the main file are read.
    """
    settings = document.settings
    try:
        directives = Directives(words=frozenset[str]().union(*map(read_names, settings.names)))
        own = [
            x
            for text in settings.conventions
            for x in read_hypotheses(text, directives, document.project_macros)
        ]
    except InputError as error:
        return Read(errors=[f"{settings.file}: [tool.theorykit]: {error}"])
    formulas = {x: Formula(x) for x in inlines(document.blocks) if isinstance(x, Maths)}
    for formula in formulas.values():
        formula.parse(directives.words)
    names = _names_throughout(formulas.values())
    thread = Thread(Context(directives=directives, names=names, conventions=tuple(own)))
    thread.usage = Usage(names=names)
    thread.census.update(letter for formula in formulas.values() for letter in formula.letters)
    reader = _Reader(thread, formulas)
    reader.blocks(
        sections_at(document.blocks, str(document.path), near) if near else document.blocks
    )
    if thread.mark and not near:
        thread.errors.append(
            f"{thread.mark.place}: no formula with a relation follows this directive"
        )
    return Read(thread.items, reader.sentences, thread.errors, thread.codes)


def _names_throughout(formulas: Iterable[Formula]) -> Environment:
    """Return what must be read alike in the whole document: indices, sequences, plain letters."""
    shown = [formula.display.names for formula in formulas if formula.display]
    return Environment(
        indices=frozenset(x for names in shown for x in names.indices),
        sequences=frozenset(x for names in shown for x in names.sequences),
        plain=frozenset(x for names in shown for x in names.plain),
        subscripted=frozenset(x for names in shown for x in names.subscripted),
        unraised=frozenset(x for names in shown for x in names.unraised),
        apart=frozenset(x for names in shown for x in names.apart),
        transposed=frozenset(x for names in shown for x in names.transposed),
        dotted=frozenset(x for names in shown for x in names.dotted),
    )


class _Reader:
    def __init__(self, thread: Thread, formulas: Mapping[Maths, Formula]) -> None:
        self.thread, self.formulas = thread, formulas
        self.sentences: list[tuple[Sentence, Context]] = []
        #: The names in the formulas of the last section that ended.
        self.used = frozenset[str]()

    def blocks(self, blocks: Iterable[Block]) -> None:
        """Read some siblings. A proof is read under the hypotheses of the theorem before it."""
        thread = self.thread
        theorem: _Theorem | None = None
        for block in blocks:
            match block:
                case Paragraph():
                    self.paragraph(block)
                case Table():
                    self.table(block)
                case Fence():
                    thread.items.append(block)
                case Group(kind=Kind.THEOREM):
                    theorem = self.theorem(block)
                case Group(kind=Kind.PROOF):
                    self.proof(block, theorem)
                case Group():
                    self.group(block)

    def paragraph(self, paragraph: Paragraph) -> None:
        written = list(sentences(paragraph, self.formulas.__getitem__))
        for sentence, following in pairwise(written):
            sentence.is_retracted = _retracts(following)
        for sentence in written:
            if sentence.has(Cue.REFERENCE):
                numbers = (tag.text for tag in sentence.tags if tag.cue is Cue.REFERENCE)
                sentence.references += [
                    x.strip("()") for x in numbers if x != "(ref)" and sentence.tags[0].text != x
                ]
            sentence.preceding = [x for x, _ in self.sentences[-_LOOK_BACK:] if x.text.strip()]
            self.sentence(sentence)
            self.sentences.append((sentence, self.thread.context))

    def sentence(self, sentence: Sentence) -> None:
        """Read a sentence. If that fails, say so at its formulas, and doubt what it may end."""
        thread, count = self.thread, len(self.thread.items)
        try:
            SentenceReader(sentence, thread).read()
        except Exception as error:  # one sentence's trouble must not end the run
            found = (unreadable(formula, own_fault(error)) for formula in sentence.formulas)
            thread.items[count:] = [
                Link(x, thread.context, sentence, at) for at, x in enumerate(found) if x
            ]
            thread.context = thread.context.doubting(thread.context.entries)
            thread.interrupt(forget=True)

    @property
    def is_unfinished(self) -> bool:
        """Whether the last paragraph ended with no full stop, as it may before a display."""
        return bool(self.sentences and self.sentences[-1][0].is_unfinished)

    def table(self, table: Table) -> None:
        """Read each cell by itself, and note the table if it is a confusion matrix."""
        thread = self.thread
        for cell in (cell for row in table.rows for cell in row):
            before = thread.context
            thread.interrupt(forget=True)
            self.paragraph(cell)
            thread.context = replace(before, directives=thread.context.directives)
        thread.interrupt()
        if matrix := confusion_matrix(table):
            thread.context = replace(
                thread.context, matrices=(*thread.context.matrices[-3:], matrix)
            )

    def group(self, group: Group, start: Context | None = None) -> Context:
        """Read a group, leave what outlasts it in force, and return the context at its end."""
        thread = self.thread
        thread.end_conditions()
        outer, kinds = thread.context, thread.kinds
        is_open = group.kind in _OPEN and group.level is None
        if not is_open:
            thread.interrupt(forget=True)
        thread.context, thread.kinds = start or outer, (*kinds, group.kind)
        passage, case = thread.before_passage, thread.before_case
        usage, is_an_exercise = thread.usage, thread.is_an_exercise
        if group.kind in SECTIONS:
            thread.usage = Usage(usage.outer or usage)
        if not is_open:
            thread.before_passage, thread.before_case = thread.context.entries, None
        count = len(thread.items)
        self.paragraph(group.title)
        thread.is_an_exercise |= thread.follows_a_warning
        self.blocks(group.blocks)
        if not (is_open and self.is_unfinished):
            thread.end_conditions()
        is_a_case = group.kind is Kind.ITEM and thread.before_case is not case
        if is_a_case and any(e not in outer.entries for e in thread.context.of(Role.FACT)):
            thread.end_case()
        if group.kind is Kind.ITEM and any(
            isinstance(x, Link) and x.is_step for x in thread.items[count:]
        ):  # an item that draws its own conclusion may be a case of its own
            own = [e for e in suppositions(thread.context) if e not in outer.entries]
            thread.context = thread.context.doubting(own)
        if not is_open:
            thread.before_passage, thread.before_case = passage, case
        inner, thread.kinds = thread.context, kinds
        used = self.used
        if group.kind in SECTIONS:
            self.used = names_in(thread.usage.statements)
        thread.usage, thread.is_an_exercise = usage, is_an_exercise
        if not is_open:
            thread.interrupt(forget=True)
            thread.context = after(outer, inner, group, used | self.used)
        return inner

    def theorem(self, group: Group) -> _Theorem:
        thread = self.thread
        outer = thread.context
        inner = self.group(group)
        added = [entry for entry in inner.entries if entry not in outer.entries]
        claimed = [entry for entry in added if entry in thread.conclusions]
        granted = [e for e in added if e.role is Role.HYPOTHESIS and e not in claimed]
        for entry in claimed:  # from here on it holds only under its hypotheses
            needs = [x.statement for x in granted if x.names & entry.names]
            entry.statement = (
                call("implies", conjunction(needs), entry.statement) if needs else entry.statement
            )
        thread.theorems.update(claimed)
        if group.label:
            thread.labelled[group.label] = claimed
        inside = inner.without(lambda entry: entry in claimed)
        return _Theorem(replace(inside, fixed=frozenset(granted)), claimed)

    def proof(self, group: Group, theorem: _Theorem | None) -> None:
        """Read a proof without its claim: the theorem before it, or else the lines above it."""
        thread = self.thread
        thread.end_conditions()
        outer, hidden = thread.context, thread.hidden
        if theorem:
            start = replace(theorem.context, directives=outer.directives)
            claimed = theorem.claimed
        else:
            start, claimed = (
                outer,
                [e for e in outer.entries if e.role is Role.FACT or e in thread.conclusions],
            )
            start = start.adding(_premises(outer, thread.before_passage))
        thread.hidden = hidden | set(claimed)
        self.group(group, start.without(lambda entry: entry in thread.hidden))
        thread.hidden = hidden


@dataclass(frozen=True)
class _Theorem:
    context: Context
    claimed: list[Entry]


def _premises(context: Context, older: Collection[Entry]) -> list[Entry]:
    """Return, in doubt, what the one "if" of a passage supposed. Its proof is read under that."""
    ended = [e for e in context.of(Role.HINT) if e.is_conditional and e not in older]
    is_one = len({entry.line for entry in ended}) == 1
    return [replace(e, role=Role.HYPOTHESIS, doubt=seems(e)) for e in ended if is_one]


def _retracts(sentence: Sentence) -> bool:
    """Return whether a sentence is like "But this is wrong"."""
    cues = [tag.cue for tag in sentence.tags if tag.cue not in (Cue.TURN, Cue.COMMA, Cue.PLAIN)]
    refers_back = bool(cues) and cues[0] in (Cue.THE, Cue.THAT, Cue.MISTAKE, Cue.IS)
    return refers_back and Cue.MISTAKE in cues[:4] and not sentence.formulas
