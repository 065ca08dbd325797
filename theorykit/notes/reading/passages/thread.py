"""What is carried from one sentence of a document to the next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import takewhile

from theorykit.errors import InputError
from theorykit.notes.reading.context import Context
from theorykit.notes.reading.directives import Directives, Ignore, Mark, apply_comment
from theorykit.notes.reading.entries import Entry, Role
from theorykit.notes.reading.link import Link
from theorykit.notes.sources.blocks import Directive, Fence, Kind
from theorykit.notes.sources.places import Place
from theorykit.terms import Apply, Const

RECENT = 12  # how many earlier links a step may look back on


@dataclass
class Thread:
    """The context, the links read so far, and what the next formula may carry on.

    `last` is the statement from which an arrow would start, and `arrow` one that is left open.
    `conditional` entries end with their sentence. `hidden` ones are the claims now being proved.
    """

    context: Context
    items: list[Link | Fence] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    mark: Mark | None = None
    #: The checks that are turned off for the next formula, and each such code with its place.
    ignored: frozenset[str] = frozenset()
    codes: list[tuple[str, Place]] = field(default_factory=list)
    kinds: tuple[Kind, ...] = ()
    last: list[Link] = field(default_factory=list)
    arrow: str = ""
    recent: tuple[Link, ...] = ()
    labelled: dict[str, list[Entry]] = field(default_factory=dict)
    conclusions: set[Entry] = field(default_factory=set)
    conditional: list[Entry] = field(default_factory=list)
    has_premise: bool = False
    suspended: tuple[Entry, ...] = ()
    #: The entries that were in force before the passage, and before its last supposition.
    before_passage: tuple[Entry, ...] = ()
    before_case: tuple[Entry, ...] | None = None
    #: Whether that supposition is an "if" in a theorem, which may cover only one of its parts.
    case_is_a_part: bool = False
    hidden: set[Entry] = field(default_factory=set)
    #: Constants that this document uses as variables, as a prior `pi` is.
    rebound: set[Const] = field(default_factory=set)
    #: In how many of the document's formulas each letter stands.
    census: Counter[str] = field(default_factory=Counter)

    @property
    def in_theorem(self) -> bool:
        """Whether the statement of a theorem is being read."""
        closed = [kind for kind in self.kinds if kind in (Kind.THEOREM, Kind.PROOF)]
        return closed[-1:] == [Kind.THEOREM]

    @property
    def is_in_a_later_case(self) -> bool:
        """Whether the "if" in force comes straight after another about the same name."""
        ended = takewhile(lambda entry: entry.role is Role.HINT, reversed(self.suspended))
        names = {name for entry in ended for name in entry.subjects}
        return any(e.role is Role.HYPOTHESIS and e.subjects & names for e in self.conditional)

    def interrupt(self, forget: bool = False) -> None:
        """End the statement that an arrow or a bare sign would carry on."""
        self.last, self.arrow = [], ""
        if forget:
            self.recent = ()

    def suppose(self, entries: Iterable[Entry], is_premise: bool = False) -> None:
        """Note entries that end with their sentence, as does all that follows from a premise."""
        self.suspended = self.suspended if self.conditional else self.context.entries
        self.conditional += entries
        self.has_premise |= is_premise

    def end_conditions(self) -> None:
        """End the scope of an "if". What it granted stays only as a hint."""
        if self.conditional:
            ended, context = set(self.conditional), self.context
            hints = [
                replace(e, role=Role.HINT) for e in self.conditional if e.role is not Role.FACT
            ]
            kept = [e for e in context.entries if e not in ended]
            restored = [e for e in self.suspended if e not in kept]
            self.context = replace(context, entries=(*restored, *kept, *hints))
        self.conditional, self.suspended, self.has_premise = [], (), False

    def end_case(self, is_whole_passage: bool = False) -> None:
        """End the last supposition and all that followed. What it granted stays only as a hint."""
        self.end_conditions()
        if self.before_case is None and not is_whole_passage:
            return
        context, case = self.context, set(self.before_case or ())
        kept = {*(self.before_passage if is_whole_passage else case), *context.fixed}
        kept.update(
            entry
            for entry in context.of(Role.DEFINITION)
            if self.before_case is None or entry in case or isinstance(entry.head, Apply)
        )
        entries = (
            entry if entry in kept else replace(entry, role=Role.HINT)
            for entry in context.entries
            if entry in kept or entry.role is not Role.FACT
        )
        self.context, self.before_case = replace(context, entries=tuple(entries)), None

    def cited(self, labels: Iterable[str]) -> tuple[Entry, ...]:
        """Return the entries under some labels, less the claims that are being proved."""
        found = (entry for label in labels for entry in self.labelled.get(label.strip("() "), ()))
        return tuple(dict.fromkeys(entry for entry in found if entry not in self.hidden))

    def obey(self, directives: Iterable[Directive]) -> None:
        """Apply some directives, and note their faults."""
        for directive in directives:
            self._obey(directive)

    def _obey(self, directive: Directive) -> None:
        try:
            outcome = apply_comment(
                directive.text, directive.place, self.context.directives, directive.macros
            )
            if isinstance(outcome, Directives):
                self.context = replace(self.context, directives=outcome)
            elif isinstance(outcome, Ignore):
                self.ignored |= outcome.codes
                self.codes += [(code, directive.place) for code in sorted(outcome.codes)]
            elif self.mark and self.mark.skip != outcome.skip:
                raise InputError("one formula is marked both claim and skip; remove one")
            else:
                self.mark = replace(
                    outcome, given=(self.mark.given if self.mark else ()) + outcome.given
                )
        except InputError as error:
            self.errors.append(f"{directive.place}: {error}")
