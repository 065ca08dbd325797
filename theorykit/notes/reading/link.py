"""A link, with all that the text says around it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property

from theorykit.formula.latex.syntax import items_in
from theorykit.formula.plain import to_plain
from theorykit.formula.typing import Kind, SymbolTable, Typed
from theorykit.notes.reading.caveats import Caveat, caveats
from theorykit.notes.reading.context import Context
from theorykit.notes.reading.doubts import doubts, narrowed
from theorykit.notes.reading.entries import (
    ARRAYS,
    Entry,
    Role,
    Trait,
    binders,
    cite,
    core,
    is_partial,
    mentions,
    restricted_name,
    spoken,
    subjects,
    symbols,
)
from theorykit.notes.reading.field.dependence import held_fixed
from theorykit.notes.reading.given import given
from theorykit.notes.reading.lookalikes import lookalike
from theorykit.notes.reading.prose.cues import Cue
from theorykit.notes.reading.prose.sentences import Sentence
from theorykit.notes.reading.prose.stance import Stance
from theorykit.notes.reading.ranges import assumed_ranges, resolved
from theorykit.notes.reading.statements import for_any, is_a_definition, parameters
from theorykit.notes.reading.usage import Usage, with_declarations
from theorykit.notes.reading.written import Reading, Written
from theorykit.notes.sources.places import Place
from theorykit.terms import Expr, Node, as_link, children, walk

ARROWS = ("⟹", "⟸", "⟺")
_NEAR = 12  # rows
_PLAIN_LOG = re.compile(r"\\log(?!\s*_)")


class Marking(Enum):
    """What a directive, or the link's place in its formula, makes of it."""

    UNMARKED = auto()
    CLAIMED = auto()
    SKIPPED = auto()
    HYPOTHESIS = auto()


@dataclass(eq=False)
class Link:
    """A link, with all that bears on its verdict.

    It stands in formula number `at` of `sentence`. `previous` and `next` are its neighbours in a
    chain, `siblings` the links of its statement, and `earlier` the last few links of its section.
    `arrow` is how it follows from its `premises`. `entries` are what it adds to the context.
    """

    written: Written
    context: Context
    sentence: Sentence
    at: int = 0
    stance: Stance = Stance.STATED
    marking: Marking = Marking.UNMARKED
    in_theorem: bool = False
    in_proof: bool = False
    trailing: tuple[Expr, ...] = ()
    quantified: frozenset[str] = frozenset()
    #: Why it may be less or more than its author's statement, so that it adds no entry.
    flaw: str = ""
    is_partly_read: bool = False
    arrow: str = ""
    leads_on: bool = False
    cited: tuple[Entry, ...] = ()
    premises: list[Link] = field(default_factory=list, repr=False)
    siblings: list[Link] = field(default_factory=list, repr=False)
    earlier: tuple[Link, ...] = field(default=(), repr=False)
    previous: Link | None = field(default=None, repr=False)
    next: Link | None = field(default=None, repr=False)
    #: In how many of the whole document's formulas each letter stands.
    census: Counter[str] = field(default_factory=Counter, repr=False)
    entries: list[Entry] = field(default_factory=list)
    #: The codes of the checks that an `ignore` directive turns off.
    ignored: frozenset[str] = frozenset()
    #: The first link from which its chain is read without a gap, and the signs in between.
    start: Link | None = field(default=None, repr=False)
    signs: frozenset[str] = frozenset()
    #: What it is to the lines after it, even if it cannot be read and so adds no entry.
    role: Role = Role.FACT
    #: The words around it that may give a reason or a setting, and were not read.
    unread_words: str = ""
    #: Whether the text asks, denies or quotes it, or sets it as an exercise to fault.
    is_questioned: bool = False
    #: The document's theorems, each of which carries its own hypotheses.
    theorems: Container[Entry] = field(default=(), repr=False)
    #: Each name's definitions in the whole document, and the chains that carry those on.
    equations: Mapping[str, Sequence[Entry]] = field(default_factory=dict, repr=False)
    usage: Usage = field(default_factory=Usage, repr=False)

    @property
    def place(self) -> Place:
        """Where its sign stands."""
        return self.written.place

    @property
    def is_display(self) -> bool:
        """Whether its formula is set on lines of its own."""
        return self.written.formula.is_display

    @property
    def in_chain(self) -> bool:
        """Whether it shares a side with another link."""
        return bool(self.previous or self.next)

    @property
    def nearby(self) -> list[Link]:
        """The other links of its statement that can be read, up to a few rows away."""
        at = self.siblings.index(self) if self in self.siblings else 0
        rows = self.siblings[max(at - _NEAR, 0) : at + _NEAR + 1]
        return [other for other in rows if other.readings and other is not self]

    @cached_property
    def readings(self) -> tuple[Reading, ...]:
        """Its fair meanings in the document's notation, best first."""
        return tuple(replace(r, claim=self.resolved(r.claim)) for r in self.written.readings)

    @property
    def claim(self) -> Expr:
        """Its likeliest meaning, as a proposition."""
        return self.readings[0].claim

    @property
    def sides(self) -> tuple[Expr, ...]:
        """The sides of `claim`."""
        return children(self.claim)

    @property
    def is_asserted(self) -> bool:
        """Whether its author says that it is true: it carries on a chain, or words assert it."""
        if self.stance in (Stance.DENIED, Stance.CONDITIONAL) or self.stance.is_sought:
            return (
                self.previous is not None and self.is_display and self.stance is not Stance.DENIED
            )
        if self.leads_on or self.arrow in ARROWS:
            return False
        if self.previous or (self.next and self.is_display):
            return self.is_display or not self.stance.is_granted
        return self.stance in (Stance.ASSERTED, Stance.RECALLED) or (
            self.in_theorem and self.stance is Stance.STATED
        )

    @property
    def is_step(self) -> bool:
        """Whether it is a claim to be checked, rather than a definition or a hypothesis."""
        if self.marking is not Marking.UNMARKED or not self.written.compares:
            return self.marking is Marking.CLAIMED
        if self.role in (Role.DEFINITION, Role.VALUE, Role.HYPOTHESIS):
            return False
        if self.previous:
            return self.is_display or self.stance is not Stance.DENIED
        if self.role is Role.HINT:
            is_inferred = self.arrow in ARROWS and not self.stance.is_granted
            return is_inferred or (self.stance is Stance.ANNOUNCED and self.is_display)
        if self.stance is Stance.DENIED or self.is_display:
            return self.stance is not Stance.DENIED
        if self.readings and restricted_name(self.claim):
            return False
        stands_alone = not "".join(self.sentence.words).strip(" .,:")
        is_a_sum = bool(self.readings) and not symbols(self.claim)
        return (
            self.is_asserted
            or stands_alone
            or is_a_sum
            or bool(self.quantified)
            or self.sentence.has(Cue.ALL)
        )

    @property
    def described(self) -> frozenset[str]:
        """Its names that have a description that was not read."""
        names = mentions(self.claim) if self.readings else ()
        return frozenset(name for name in names if Trait.UNREAD in self.context.traits_of(name))

    @property
    def doubt(self) -> str:
        """Why it may not say what it is read to say, so that it cannot be called wrong."""
        other = None if self.flaw else self._lookalike
        if other:
            return f"{other[0]} may be {other[1]}"
        excuses = (f"it is unclear whether {x.assumption}" for x in self._caveats if x.excuses)
        return self.flaw or next(excuses, "")

    @cached_property
    def _caveats(self) -> list[Caveat]:
        is_open = self.readings and self.marking is not Marking.CLAIMED
        signs = {x.text for side in self.written.sides for x in items_in(side.syntax)}
        return (
            list(caveats(self.claim, {*signs, self.written.sign}, self.sentence)) if is_open else []
        )

    @cached_property
    def _lookalike(self) -> tuple[str, str] | None:
        is_a_comparison = self.written.readings and self.written.compares and self.written.sides
        is_open = is_a_comparison and self.marking is not Marking.CLAIMED
        return lookalike(self.written, self.table) if is_open else None

    @cached_property
    def doubts(self) -> tuple[str, ...]:
        """What must be assumed for it to say what it is read to say."""
        if not self.readings:
            return ()
        claim, context, latex = self.claim, self.context, self.written.formula.maths.latex
        found = [
            *[self.flaw] * self.is_partly_read,
            *([f"{self._lookalike[0]} is not {self._lookalike[1]}"] if self._lookalike else []),
            *doubts(claim, context, self.table, _PLAIN_LOG.search(latex) is not None),
            *(caveat.assumption for caveat in self._caveats),
        ]
        if any(binders(claim, "diff", "grad")):
            is_partial = r"\partial" in latex or r"\nabla" in latex
            found += held_fixed(claim, self.given(), context, is_partial)
        if self.sentence.has(Cue.ALL):
            bounded = {name for entry in context.of(Role.HYPOTHESIS) for name in entry.subjects}
            found += narrowed(claim, context.having(Trait.REAL) - bounded)
        return tuple(dict.fromkeys(found))

    @cached_property
    def table(self) -> SymbolTable:
        """The kinds of the names, as they are declared and used around it."""
        if self.siblings and self.siblings[0] is not self and self.siblings[0].readings:
            return self.siblings[0].table
        near = [
            x.written.readings[0].claim
            for x in (*self.earlier, *self.siblings)
            if x.written.readings
        ]
        return with_declarations(self.usage.table, self.context, near).using(near, near=True)

    def is_a_number(self, name: str) -> bool:
        """Return whether nothing shows a name to be a vector, a function or the like."""
        others = {*ARRAYS, Trait.FUNCTION, Trait.UNREAL, Trait.SET, Trait.RANDOM}
        is_plain = others.isdisjoint(self.context.traits_of(name))
        return is_plain and self.table.kind(name) in (None, Kind.NUMBER)

    def typed(self, claim: Expr, entries: Sequence[Entry]) -> Typed:
        """Return a claim and some entries' statements, with the types of the link's scope."""
        statements = [entry.statement for entry in entries]
        everything, names = [claim, *statements], symbols(claim)
        arrays = {name for name in names if self.table.kind(name) is not Kind.NUMBER}
        shapes = [x for x in self.context.earlier_shapes if subjects(core(x)) & arrays]
        if shapes:
            table = with_declarations(self.table.declaring(*shapes), self.context, everything)
            if not (found := table.typed(claim, statements)).misfit:
                return found
        return with_declarations(self.table, self.context, everything).typed(claim, statements)

    def resolved(self, claim: Expr) -> Expr:
        """Return a statement of this formula in the document's notation."""
        return resolved(claim, self.context)

    def cite(self, other: Link) -> str:
        """Return how this link refers to another."""
        return cite(other.place, self.place)

    def basis(self, used: Iterable[Entry], claim: Expr | None = None) -> tuple[str, ...]:
        """Return, in words, what a verdict that uses some entries leans on."""
        places = sorted(used, key=lambda entry: (bool(entry.origin), entry.line))
        ranges = assumed_ranges(self.written.readings[0].claim, self.context)
        words = (
            *(entry.cited_from(self.place) for entry in places),
            *(f"{index} runs over {to_plain(domain)}" for index, domain in ranges),
            *["where defined"] * any(map(is_partial, walk(claim or self.claim))),
        )
        return tuple(dict.fromkeys(filter(None, words)))

    @cached_property
    def declared(self) -> list[Entry]:
        """What the directives and the formula's own conditions say."""
        found = [
            Entry(self.resolved(x), Role.DIRECTIVE) for x in self.context.directives.hypotheses
        ]
        for written in self.trailing:
            said, role = self.resolved(written), Role.HYPOTHESIS
            if is_a_definition(said):
                said, role = for_any(said, parameters(said)), Role.DEFINITION
            found.append(Entry(said, role, origin=f"for {spoken(written)}"))
        return found

    def given(
        self,
        claim: Expr | None = None,
        extra: Sequence[Entry] = (),
        without: Container[Entry] = (),
        proved: Container[Entry] = (),
    ) -> list[Entry]:
        """Return the entries that bear on a claim, with the `extra` ones first.

        Those in `without` are left out. `proved` holds the earlier lines that have been proved.
        """
        return given(self, claim or self.claim, extra, without, proved)


def as_node(statement: Expr) -> Node:
    """Return a proposition as the prover takes it."""
    return as_link(statement) or statement
