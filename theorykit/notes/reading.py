"""Follows a document from top to bottom, giving each link its scope and its premises."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from theorykit.errors import InputError
from theorykit.formula.latex_rows import RELATIONS
from theorykit.formula.tokens import is_symbol, nesting
from theorykit.notes.caution import constant_as_variable, doubt_from_prose, runs_together
from theorykit.notes.clauses import HENCE, Clause, clauses
from theorykit.notes.directives import Mark, apply_comment
from theorykit.notes.documents import Document
from theorykit.notes.finding import Outcome, own_fault
from theorykit.notes.links import COMPARISONS, Side, Source, Written, one_line, written_links
from theorykit.notes.macros import Macro, define
from theorykit.notes.passages import Comment, Heading, Maths
from theorykit.notes.scope import Scope
from theorykit.terms import Const, walk

_PROSE = 120  # characters
_SIGN = re.compile(r"[=<>≤≥≠]|\\(?:[lgn]eq?|[lg]t|approx)(?![A-Za-z])")
_MARKUP = re.compile(
    r"<!--.*?-->|</?[a-z][^<>]*>|\{#[^{}]*\}|\\(?:label|end|begin)\{[^{}]*\}|\\[a-z]+", re.DOTALL
)


class Role(Enum):
    """What the writer has said, or shown, a link to be."""

    UNMARKED = auto()
    ASSERTED = auto()
    SKIPPED = auto()
    HYPOTHESIS = auto()


@dataclass(eq=False)
class Item:
    """A link, with all that bears on its verdict."""

    written: Written
    scope: Scope
    role: Role
    display: bool
    formula: int  # counts the document's formulas; a heading leaves a wide gap
    prose: str = ""  # the words just before and after its formula
    trailing: list[Written] = field(default_factory=list)  # its own "for x > 0"
    doubt: str = ""
    arrow: str = ""
    premises: list[Item] = field(default_factory=list)
    leads_on: bool = False  # whether an arrow starts from it
    before: Item | None = None  # the link before it in its chain
    siblings: list[Item] = field(default_factory=list)  # the links of its statement, itself too
    outcome: Outcome | None = None  # once it is judged


def read_document(document: Document) -> tuple[list[Item], list[str]]:
    """Every link of a document, and the faults in its directives."""
    reader = _Reader(document)
    for passage in document.passages:
        match passage:
            case Heading(level):
                reader.heading(level)
            case Macro():
                define(reader.macros, passage)
            case Comment():
                reader.comment(passage)
            case Maths():
                reader.maths(passage)
    if reader.mark:
        reader.errors.append(
            f"{reader.mark.place}: no formula with a relation follows this directive"
        )
    return reader.items, reader.errors


class _Reader:
    def __init__(self, document: Document) -> None:
        self.macros = {macro.name: macro for macro in document.settings.macros}
        self.scope = Scope(names=document.settings.names)
        self.outer: list[tuple[int, Scope]] = []  # each open section, with the scope around it
        self.mark: Mark | None = None
        self.items: list[Item] = []
        self.errors: list[str] = []
        self.formula, self.prose = 0, ""
        self.rebound: set[Const] = set()  # constants that this document uses as variables
        self.last: list[Item] = []  # the statement that an arrow would now start from
        self.arrow = ""  # one that the last formula ended with

    def heading(self, level: int) -> None:
        while self.outer and self.outer[-1][0] >= level:
            self.scope = self.outer.pop()[1]
        self.outer.append((level, self.scope))
        self.formula, self.last, self.arrow, self.prose = self.formula + 1_000, [], "", ""

    def comment(self, comment: Comment) -> None:
        try:
            outcome = apply_comment(comment.text, comment.place, self.scope, self.macros)
            if isinstance(outcome, Scope):
                self.scope = outcome
            elif self.mark and self.mark.skip != outcome.skip:
                raise InputError("one formula is marked both claim and skip; remove one")
            else:
                self.mark = replace(
                    outcome, given=(self.mark.given if self.mark else ()) + outcome.given
                )
        except InputError as error:
            self.errors.append(f"{comment.place}: {error}")

    def maths(self, maths: Maths) -> None:
        self.formula, self.prose = self.formula + 1, (self.prose + maths.lead)[-_PROSE:]
        mark = self.mark
        try:
            self.readable(maths)
        except Exception as error:  # one formula's trouble must not end the run
            self.mark = mark
            self.unreadable(
                maths, str(error) if isinstance(error, InputError) else own_fault(error)
            )

    def readable(self, maths: Maths) -> None:
        scope = self.scope.assuming(self.mark.given) if self.mark else self.scope
        if not maths.closed:
            raise InputError("its delimiter is never closed")
        source = Source.of(maths.text, scope, self.macros)
        found = clauses(source.tokens)
        if _hides_relation(source, found):
            raise InputError("its relations are inside a bracket or an environment")
        signs = [sign.text for clause in found for sign in clause.split()[1]]
        compares = not COMPARISONS.isdisjoint(signs) or (maths.display and bool(signs))
        role = self.role(maths, compares)
        if role is Role.UNMARKED:
            scope = self.scope
        lead = set(re.findall(r"[^\W\d_]+", _MARKUP.sub(" ", maths.lead).lower()))
        if not lead <= HENCE or not found:
            self.last, self.arrow = [], ""
        elif lead:
            self.arrow = self.arrow or "hence"
        blank = Item(Written(maths.place, ""), scope, role, maths.display, self.formula)
        blank.prose, blank.doubt = self.prose + maths.tail, doubt_from_prose(maths)
        for clause in found:
            self.clause(clause, source, blank)

    def unreadable(self, maths: Maths, reason: str) -> None:
        self.last, self.arrow = [], ""
        if sign := _SIGN.search(maths.text):
            place = maths.place.below(maths.text.count("\n", 0, sign.start()))
            written = Written(
                place, one_line(maths.text[:200]), trouble=f"cannot read it: {reason}"
            )
            role = self.role(maths, compares=True)
            self.items.append(Item(written, self.scope, role, maths.display, self.formula))

    def role(self, maths: Maths, compares: bool) -> Role:
        """The role of a formula's links. One that compares numbers uses up the waiting mark."""
        if compares and self.mark:
            mark, self.mark = self.mark, None
            return Role.SKIPPED if mark.skip else Role.ASSERTED
        return Role.ASSERTED if self.scope.claim_all and maths.display else Role.UNMARKED

    def clause(self, clause: Clause, source: Source, blank: Item) -> None:
        """Add a clause's links, as copies of `blank`, and then those of its hypotheses."""
        place, arrow = blank.written.place, clause.arrow or self.arrow
        if not clause.tokens:
            self.arrow = arrow
            return
        carried: Side | None = None
        before = None
        opens_formula = clause.tokens[0] is source.tokens[0]
        if self.last and not arrow and opens_formula and is_symbol(clause.tokens[0], RELATIONS):
            before = self.last[-1]
            carried = before.written.sides[-1]
        trailing = [w for part in clause.hypotheses for w in written_links(part, source, place)]
        blank = replace(blank, trailing=trailing, doubt=clause.doubt or blank.doubt)
        if runs_together(clause, source.text):
            blank.doubt = r"it may be two statements; put \\ between them"
        if unread := [written.text for written in trailing if written.link is None]:
            blank.doubt = f"its condition, {unread[0]}, cannot be read"
        if arrow:
            blank = replace(blank, arrow=arrow, premises=self.last)
            self.mark_premises(blank)
        elif clause.joined and self.last:
            blank = replace(blank, arrow=self.last[-1].arrow, premises=self.last[-1].premises)
        added = []
        for written in self.without_rebound(written_links(clause, source, place, carried)):
            added.append(before := replace(blank, written=written, before=before))
        if not (clause.joined or carried):
            self.last = []
        self.last += added
        for item in added:
            item.siblings = self.last
        listed = [item.written for item in self.items[-1 - len(trailing) :]]
        self.items += added
        self.items += [
            Item(written, blank.scope, Role.HYPOTHESIS, blank.display, self.formula)
            for written in trailing
            if written not in listed
        ]
        self.arrow = ""

    def without_rebound(self, links: list[Written]) -> Iterator[Written]:
        r"""The links, unread if they hold a constant that is used as a variable, as `\pi` is."""
        self.rebound.update(filter(None, (constant_as_variable(w.link) for w in links if w.link)))
        for written in links:
            if written.link and (used := self.rebound.intersection(walk(written.link))):
                name = min(constant.name for constant in used)
                written = replace(written, link=None, trouble=f"{name} is used as a variable here")
            yield written

    def mark_premises(self, conclusion: Item) -> None:
        r"""To assert `A \implies B` is not to assert `A`."""
        for premise in conclusion.premises:
            premise.leads_on = True
            asserted = conclusion.role is Role.ASSERTED and conclusion.arrow != "hence"
            if asserted and premise.formula == conclusion.formula and not premise.arrow:
                premise.role = Role.HYPOTHESIS


def _hides_relation(source: Source, found: list[Clause]) -> bool:
    """Whether a formula's only comparisons are in `cases`, or after a bracket left open."""
    if any(clause.split()[1] for clause in found):
        return False
    enclosed = sum(map(nesting, source.tokens)) or any(
        token.text.startswith(r"\begin") for token in source.tokens
    )
    return bool(enclosed) and any(is_symbol(token, COMPARISONS) for token in source.tokens)
