"""A link, with all that the text says around it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property

from theorykit.formula.plain import to_plain
from theorykit.notes.reading.context import Context
from theorykit.notes.reading.entries import Entry, Role, cite, is_partial, mentions
from theorykit.notes.reading.events import for_some_outcomes
from theorykit.notes.reading.field.conventions import constants, estimates, spoken
from theorykit.notes.reading.gathering import gathered
from theorykit.notes.reading.notation import assumed_ranges, resolved
from theorykit.notes.reading.prose.sentences import Sentence
from theorykit.notes.reading.prose.stance import Stance
from theorykit.notes.reading.written import Reading, Written
from theorykit.notes.sources.places import Place
from theorykit.terms import Expr, Node, as_link, children, walk

ARROWS = ("⟹", "⟸", "⟺")


class Marking(Enum):
    """What a directive, or the link's place in its formula, makes of it."""

    UNMARKED = auto()
    CLAIMED = auto()
    SKIPPED = auto()
    HYPOTHESIS = auto()


@dataclass(frozen=True)
class Typed:
    """A claim and its hypotheses, with the declarations of their vectors and matrices."""

    claim: Expr
    given: tuple[Expr, ...]
    declarations: tuple[Expr, ...] = ()
    guesses: tuple[str, ...] = ()
    misfit: None = None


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
    doubt: str = ""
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

    @property
    def place(self) -> Place:
        """Where its sign stands."""
        return self.written.place

    @property
    def is_display(self) -> bool:
        """Whether its formula is set on lines of its own."""
        return self.written.formula.maths.display

    @property
    def in_chain(self) -> bool:
        """Whether it shares a side with another link."""
        return bool(self.previous or self.next)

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
        if self.stance in (Stance.DENIED, Stance.WANTED, Stance.SUFFICIENT, Stance.CONDITIONAL):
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
    def has_a_remark(self) -> bool:
        """Whether words or a reference stand beside its sign, or over it."""
        clause = self.written.clause
        notes = clause.signs[self.written.index].notes if clause else ()
        return any(note.kind in ("ref", "over", "remark") for note in notes)

    @property
    def is_step(self) -> bool:
        """Whether it is a claim to be checked, rather than a definition or a hypothesis."""
        if self.marking is not Marking.UNMARKED or not self.written.compares:
            return self.marking is Marking.CLAIMED
        roles = {entry.role for entry in self.entries}
        if self.written.sign in (":=", "=:") or self.stance is Stance.DENIED:
            return False
        if roles & {Role.DEFINITION, Role.VALUE} and not self.previous:
            return False
        return self.is_asserted or (self.is_display and not self.stance.is_granted)

    @property
    def is_questioned(self) -> bool:
        """Whether the text asks, denies or quotes it, or sets it as an exercise to fault."""
        return self.stance is Stance.DENIED or self.sentence.is_a_question

    @property
    def unread_words(self) -> str:
        """The words around it that may give a reason or a setting, and were not read."""
        plain = {"we", "have", "get", "then", "hence", "so", "thus", "therefore", "and"}
        words = self.sentence.words[self.at].replace(",", " ").replace(":", " ").split()
        return " ".join(word for word in words if word not in plain)

    @property
    def described(self) -> frozenset[str]:
        """Its names that have a description that was not read."""
        return self.context.unread & mentions(self.claim) if self.readings else frozenset()

    @property
    def doubts(self) -> tuple[str, ...]:
        """What must be assumed for it to say what it is read to say."""
        return (self.doubt,) if self.is_partly_read else ()

    def typed(self, claim: Expr, entries: Sequence[Entry]) -> Typed:
        """Return a claim and some entries' statements, with the types of the link's scope."""
        return Typed(claim, tuple(entry.statement for entry in entries))

    def resolved(self, claim: Expr) -> Expr:
        """Return a statement of this formula in the document's notation."""
        return resolved(claim, self.context)

    def cite(self, other: Link) -> str:
        """Return how this link refers to another."""
        return cite(other.place, self.place)

    def basis(self, used: Iterable[Entry], claim: Expr | None = None) -> tuple[str, ...]:
        """Return, in words, what a verdict that uses some entries leans on."""
        places = sorted(
            used, key=lambda entry: (bool(entry.origin), entry.place.line if entry.place else 0)
        )
        ranges = assumed_ranges(self.written.readings[0].claim, self.context)
        words = (
            *(entry.cited_from(self.place) for entry in places),
            *(f"{index} runs over {to_plain(domain)}" for index, domain in ranges),
            *["where defined"] * any(map(is_partial, walk(claim or self.claim))),
        )
        return tuple(dict.fromkeys(filter(None, words)))

    @cached_property
    def _declared(self) -> list[Entry]:
        """What the directives and the formula's own conditions say."""
        return [
            *(Entry(self.resolved(x), Role.DIRECTIVE) for x in self.context.directives.hypotheses),
            *(
                Entry(self.resolved(x), Role.HYPOTHESIS, origin=f"for {spoken(x)}")
                for x in self.trailing
            ),
        ]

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
        claim = claim or self.claim
        own = {*(entry for link in self.siblings for entry in link.entries), *self.entries}
        stated = self.context.of(Role.HYPOTHESIS, Role.DEFINITION, Role.FACT)
        if self.stance is Stance.RECALLED and not self.previous:  # a reason for the lines above
            stated = [entry for entry in stated if entry.role is not Role.FACT or entry in proved]
        said = self.context.entries
        unusable = own.union(*(for_some_outcomes(x, said) for x in {claim, self.claim}))
        usable = [
            entry
            for entry in stated
            if entry not in unusable and entry not in without
            if entry in proved or not self._restates(entry)
        ]
        cited = [entry for entry in self.cited if entry not in own and entry not in without]
        chain = [link.claim for link in self.siblings if link.readings and link is not self]
        chosen = gathered(claim, [*usable, *self._declared], extra, cited, self.context, False)
        chosen += estimates(claim, chosen, self.context)
        return [*chosen, *constants(claim, chain, chosen)]

    def _restates(self, entry: Entry) -> bool:
        """Return whether an entry is this very link, which is not proved by being repeated."""
        is_same = entry.core == self.claim or children(entry.core)[::-1] == self.sides
        return is_same and not self.previous and entry not in self.cited


def as_node(statement: Expr) -> Node:
    """Return a proposition as the prover takes it."""
    return as_link(statement) or statement
