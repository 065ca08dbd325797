"""All that is in force at one point of a document."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import filterfalse

from theorykit.formula.latex import Environment
from theorykit.notes.reading.directives import Directives
from theorykit.notes.reading.entries import Entry, Role, Trait, core, defined, name_of, subjects
from theorykit.notes.reading.tables import Matrix
from theorykit.terms import Expr

MAX_ENTRIES = 200  # older ones are forgotten, so that time grows in step with the text
_NO_TRAITS = frozenset[Trait]()


@dataclass(frozen=True)
class Context:
    """Entries, oldest first, and what tells how formulas are to be read."""

    entries: tuple[Entry, ...] = ()
    directives: Directives = field(default_factory=Directives)
    names: Environment = field(default_factory=Environment)
    #: The entries that later words may have ended.
    lapsed: frozenset[Entry] = frozenset()
    #: The entries of an earlier section. A first equation still replaces such a definition.
    inherited: frozenset[Entry] = frozenset()
    #: The shapes that earlier sections declared. They hold for a link that fits them.
    earlier_shapes: tuple[Expr, ...] = ()
    #: A theorem's hypotheses, which nothing in its proof ends.
    fixed: frozenset[Entry] = frozenset()
    traits: Mapping[str, frozenset[Trait]] = field(default_factory=dict)
    #: The set over which each index last ran.
    ranges: Mapping[str, Expr] = field(default_factory=dict)
    #: The letters in the last formula for each name, whether or not that was read.
    built_from: Mapping[str, frozenset[str]] = field(default_factory=dict)
    #: The letters in the words that describe each name: the `x` of "the mean of the batch of x".
    explained_by: Mapping[str, frozenset[str]] = field(default_factory=dict)
    #: The operators, such as `norm` and `ln`, to which the words may have given another meaning.
    redefined: frozenset[str] = frozenset()
    #: The terms, such as `e` and `X^-1`, that the words have explained as something else.
    explained: frozenset[Expr] = frozenset()
    #: The confusion tables of the section.
    matrices: tuple[Matrix, ...] = ()
    #: The function that was described last, to which "its minimiser" refers.
    last_function: str = ""
    #: Whether the text has spoken of probability, so that `F_X` and `M_X` have their usual meaning.
    is_about_chance: bool = False
    #: The project's own defaults.
    conventions: tuple[Expr, ...] = ()

    @cached_property
    def environment(self) -> Environment:
        """What the reader is told about the names."""
        return self.names | self.directives.environment

    def of(self, *roles: Role) -> list[Entry]:
        """Return the entries of some roles, oldest first."""
        return [entry for entry in self.entries if entry.role in roles]

    def is_sure(self, entry: Entry) -> bool:
        """Return whether the text has established an entry, and nothing since may have ended it."""
        return not entry.doubt and entry not in self.lapsed

    def is_local(self, entry: Entry) -> bool:
        """Return whether an entry is of this section or one around it, and has not lapsed."""
        return entry not in self.lapsed and entry not in self.inherited

    def definition(self, name: str) -> Entry | None:
        """Return the entry that defines a name or a function, if there is one."""
        return self._definitions.get(name)

    def traits_of(self, name: str) -> frozenset[Trait]:
        """Return what the words have said of a name."""
        return self.traits.get(name, _NO_TRAITS)

    def having(self, trait: Trait) -> set[str]:
        """Return the names that have a trait."""
        return {name for name, traits in self.traits.items() if trait in traits}

    def marking(self, names: Iterable[str], traits: Collection[Trait]) -> Context:
        """Return the context in which some names have some more traits."""
        old = {name: self.traits_of(name) for name in names}
        new = {name: own.union(traits) for name, own in old.items() if not own.issuperset(traits)}
        return replace(self, traits={**self.traits, **new}) if new else self

    def building(self, name: str, parts: frozenset[str]) -> Context:
        """Return the context in which a name is built from some letters."""
        return replace(self, built_from={**self.built_from, name: parts})

    def adding(self, entries: Iterable[Entry]) -> Context:
        """Return the context with more entries. A definition or a value replaces an earlier one."""
        kept = self.entries
        for entry in entries:
            if entry.role in (Role.DEFINITION, Role.VALUE) and (name := defined(entry)):
                kept = tuple(filterfalse(_replaced_by(entry, name, kept), kept))
            kept = (*kept, entry)[-MAX_ENTRIES:]
        return self if kept is self.entries else replace(self, entries=kept)

    def forgetting(self, names: Collection[str]) -> Context:
        """Return the context in which some letters start afresh.

        A definition that only mentions one stays, since a name is often explained after its use.
        """
        fresh = set(names).difference(*(entry.names for entry in self.fixed))
        if not fresh:
            return self
        kept = self.without(
            lambda entry: (
                not fresh.isdisjoint(entry.names)
                and not (
                    entry.role is Role.DEFINITION and name_of(entry.head or entry.core) not in fresh
                )
            )
        )
        traits = {name: own for name, own in self.traits.items() if name not in fresh}
        built = {name: parts for name, parts in self.built_from.items() if name not in fresh}
        shapes = tuple(x for x in self.earlier_shapes if fresh.isdisjoint(subjects(core(x))))
        return replace(kept, traits=traits, built_from=built, earlier_shapes=shapes)

    def dropping(self, hypotheses: Collection[Entry]) -> Context:
        """Return the context less some hypotheses, and the lines that may be derived under them."""
        gone = {*hypotheses, *self._derived_under(hypotheses)} - self.fixed
        return self.without(gone.__contains__) if gone else self

    def doubting(self, hypotheses: Collection[Entry]) -> Context:
        """Return the context in which some hypotheses, and the lines under them, may have ended."""
        hypotheses = [x for x in hypotheses if x not in self.lapsed and x not in self.fixed]
        if not hypotheses:
            return self
        lapsed = self.lapsed.intersection(self.entries)
        return replace(self, lapsed=lapsed.union(hypotheses, self._derived_under(hypotheses)))

    def without(self, unwanted: Callable[[Entry], bool]) -> Context:
        """Return the context less some entries."""
        kept = tuple(filterfalse(unwanted, self.entries))
        return self if len(kept) == len(self.entries) else replace(self, entries=kept)

    def _derived_under(self, hypotheses: Collection[Entry]) -> list[Entry]:
        """Return the lines after some hypotheses that mention what those are about."""
        names: set[str] = set()
        found = []
        for entry in self.entries if hypotheses else ():
            if entry in hypotheses:
                names |= entry.subjects or entry.names
            elif entry.role is Role.DEFINITION and not names.isdisjoint(entry.names):
                names |= entry.subjects
            elif entry.role is Role.FACT and not names.isdisjoint(entry.names):
                found.append(entry)
        return found

    @cached_property
    def _definitions(self) -> dict[str | None, Entry]:
        return {defined(entry): entry for entry in self.of(Role.DEFINITION)}


def _replaced_by(new: Entry, name: str, entries: Sequence[Entry]) -> Callable[[Entry], bool]:
    """Return a test for the entries that a new definition or value of a name replaces."""
    roles = (Role.DEFINITION, Role.VALUE)
    old = [entry for entry in entries if entry.role in roles and defined(entry) == name]
    if new.role is Role.VALUE:
        new.is_restated |= any(entry.core != new.core or entry.is_restated for entry in old)
        return lambda entry: entry in old and entry.role is Role.VALUE
    if any(entry.role is Role.DEFINITION and entry.core != new.core for entry in old):
        return lambda entry: entry in old or (entry.role is Role.FACT and name in entry.names)
    return lambda entry: entry in old or _was_independent(new, name, entry)


def _was_independent(definition: Entry, name: str, entry: Entry) -> bool:
    """Return whether an entry calls a name independent of one from which it is now defined."""
    is_independence = getattr(entry.core, "op", "") == "independent"
    return is_independence and {name} < entry.names & definition.names
