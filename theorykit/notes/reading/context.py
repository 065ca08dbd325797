"""All that is in force at one point of a document."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import filterfalse, product

from theorykit.formula.latex import Environment
from theorykit.notes.reading.directives import Directives
from theorykit.notes.reading.entries import Entry, Role, Trait, lone_name, names_in, symbols
from theorykit.notes.reading.tables import Matrix
from theorykit.terms import INTEGERS, Apply, Call, Expr, Var, children, is_scalar

MAX_ENTRIES = 200  # older ones are forgotten, so that time grows in step with the text


@dataclass(frozen=True)
class Context:
    """Entries, oldest first, and what tells how formulas are to be read.

    `ranges` holds the set over which each index last ran, `matrices` the confusion tables of the
    section, and `unread` the names about which the text said something that was not understood.
    `built_from` has the letters in the last formula for each name, whether or not that was read.
    `fixed` entries are a theorem's hypotheses, which nothing in its proof replaces. `masses` are
    the functions that were called mass functions or densities, and `joint` those of several
    variables. Standard notation is known only once the text `is_about_chance`.
    """

    entries: tuple[Entry, ...] = ()
    directives: Directives = field(default_factory=Directives)
    names: Environment = field(default_factory=Environment)
    ranges: Mapping[str, Expr] = field(default_factory=dict)
    matrices: tuple[Matrix, ...] = ()
    unread: frozenset[str] = frozenset()
    traits: frozenset[tuple[Trait, str]] = frozenset()
    built_from: Mapping[str, frozenset[str]] = field(default_factory=dict)
    fixed: frozenset[Entry] = frozenset()
    masses: frozenset[str] = frozenset()
    joint: frozenset[str] = frozenset()
    is_about_chance: bool = False
    conventions: tuple[Expr, ...] = ()

    @cached_property
    def environment(self) -> Environment:
        """What the reader is told about the names."""
        return self.names | self.directives.environment

    def of(self, *roles: Role) -> list[Entry]:
        """Return the entries of some roles, oldest first, but none from a flagged line."""
        return [entry for entry in self.entries if entry.role in roles and not entry.is_flagged]

    def having(self, trait: Trait) -> set[str]:
        """Return the names that have a trait."""
        return {name for own, name in self.traits if own is trait}

    def marking(self, names: Iterable[str], *traits: Trait) -> Context:
        """Return the context in which some names have some traits."""
        more = set(product(traits, names))
        return self if more <= self.traits else replace(self, traits=self.traits | more)

    def building(self, name: str, parts: frozenset[str]) -> Context:
        """Return the context in which a name is built from some letters."""
        return replace(self, built_from={**self.built_from, name: parts})

    def definition(self, name: str) -> Entry | None:
        """Return the entry that defines a name or a function, if there is one."""
        defining = self.of(Role.DEFINITION)
        return next((entry for entry in reversed(defining) if defined(entry) == name), None)

    def adding(self, entries: Iterable[Entry]) -> Context:
        """Return the context with more entries. A definition or a value replaces an earlier one."""
        kept = self.entries
        for entry in entries:
            if entry.role in (Role.DEFINITION, Role.VALUE) and (name := defined(entry)):
                kept = tuple(filterfalse(_replaced_by(entry, name, kept), kept))
            kept = (*kept, entry)[-MAX_ENTRIES:]
        return self if kept is self.entries else replace(self, entries=kept)

    def forgetting(self, names: Collection[str]) -> Context:
        """Return the context in which some letters start afresh."""
        fixed = {name for entry in self.fixed for name in entry.names}
        fresh = set(names) - fixed
        kept = self.without(lambda entry: not fresh.isdisjoint(entry.names))
        traits = frozenset(pair for pair in self.traits if pair[1] not in fresh)
        built = {name: parts for name, parts in self.built_from.items() if name not in fresh}
        return replace(kept, unread=self.unread - fresh, traits=traits, built_from=built)

    def granting(self, entries: Sequence[Entry], older: Collection[Entry]) -> Context:
        """Return the context with more entries. A new bound on a name replaces `older` ones."""
        if not entries:
            return self
        bounds = [entry for entry in entries if entry.role is Role.HYPOTHESIS and _is_bound(entry)]
        names = {name for entry in bounds for name in entry.subjects}
        repeated = {entry.statement for entry in entries}
        context = (
            self.unbounding(names, [e for e in older if e.statement not in repeated])
            if names
            else self
        )
        numbers = frozenset(
            x for e in bounds if all(map(is_scalar, children(e.statement))) for x in e.subjects
        )
        heads = [entry.head for entry in entries if entry.role is Role.DEFINITION]
        functions = frozenset(x.name for x in heads if isinstance(x, Apply) and "(" in x.marks)
        context = context.adding(entries)
        if not (numbers or functions):
            return context
        told = Environment(numbers=numbers, functions=functions, defined=functions)
        ordered = names_in(e.core for e in bounds if getattr(e.core, "op", "") in ("<", ">"))
        traits = context.traits - {(Trait.UNREAL, name) for name in ordered}
        return replace(context, names=context.names | told, traits=traits)

    def unbounding(self, names: Collection[str], among: Collection[Entry]) -> Context:
        """Return the context less some bounds on some names, and the lines derived under them."""
        bounds = [
            entry
            for entry in self.of(Role.HYPOTHESIS)
            if _is_bound(entry) or (entry.head is None and entry.subjects <= set(names))
            if not entry.subjects.isdisjoint(names) and not entry.is_law
            if INTEGERS not in children(entry.core)
            if entry in among and entry not in self.fixed
        ]
        return self.dropping(bounds)

    def dropping(self, hypotheses: Collection[Entry]) -> Context:
        """Return the context less some hypotheses, and the lines that may be derived under them."""
        if not hypotheses:
            return self
        gone = {name for entry in hypotheses for name in entry.subjects or entry.names}
        return self.without(
            lambda entry: (
                entry in hypotheses
                or (
                    entry.role in (Role.FACT, Role.DEFINITION)
                    and bool(gone & entry.names)
                    and not isinstance(entry.head, Var)
                )
            )
        )

    def retiring(self, hypotheses: Collection[Entry]) -> Context:
        """Return the context in which some hypotheses have ended, and stay only as hints."""
        return self.dropping(hypotheses).adding(replace(e, role=Role.HINT) for e in hypotheses)

    def without(self, unwanted: Callable[[Entry], bool]) -> Context:
        """Return the context less some entries."""
        kept = tuple(filterfalse(unwanted, self.entries))
        return self if len(kept) == len(self.entries) else replace(self, entries=kept)


def _replaced_by(new: Entry, name: str, entries: Sequence[Entry]) -> Callable[[Entry], bool]:
    """Return a test for the entries that a new definition or value of a name replaces."""
    old = [
        entry
        for entry in entries
        if entry.role in (Role.DEFINITION, Role.VALUE) and defined(entry) == name
    ]
    if new.role is Role.VALUE:
        new.is_restated |= any(entry.core != new.core or entry.is_restated for entry in old)
        return lambda entry: entry in old and entry.role is Role.VALUE
    if not any(entry.role is Role.DEFINITION and entry.core != new.core for entry in old):
        return lambda entry: entry in old or _ties_what_was_independent(new, name, entry)
    return lambda entry: (
        entry in old or (entry.role in (Role.FACT, Role.DEFINITION) and name in entry.names)
    )


def _ties_what_was_independent(definition: Entry, name: str, entry: Entry) -> bool:
    is_independence = getattr(entry.core, "op", "") == "independent"
    return is_independence and {name} < entry.names & definition.names


def defined(entry: Entry) -> str | None:
    """Return what an equation's left side names: a variable, or a function at its arguments."""
    return head_name(entry.head) if entry.head else None


def head_name(term: Expr) -> str | None:
    """Return what a term such as `t` or `f(x)` would define. `H(X)` and `H(Y)` are two things."""
    match term:
        case Var(name):
            return name
        case Apply(name, arguments, marks) if all(isinstance(x, Var) for x in arguments):
            fixed = sorted(x for argument in arguments for x in symbols(argument) if x[0].isupper())
            return name if len(marks) == 1 and not fixed else f"{name}{marks}{''.join(fixed)}"
    return None


def _is_bound(entry: Entry) -> bool:
    """Return whether an entry limits the values of one name, other than to the integers."""
    core = entry.core
    if not isinstance(core, Call) or len(entry.subjects) != 1 or INTEGERS in core.args:
        return False
    return any(map(lone_name, core.args)) and (entry.head is None or isinstance(entry.head, Var))
