"""What some notes say and show of their names."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from theorykit.formula.latex import Environment
from theorykit.formula.typing.inference import choose, forced_numbers, has_arrays
from theorykit.formula.typing.interpretations import likeliest
from theorykit.formula.typing.kinds import (
    KIND_OF,
    NUMBER,
    Entry,
    Kind,
    Knowledge,
    Strength,
    Symbol,
    is_filled,
    relatives,
    symbol_of,
)
from theorykit.formula.typing.probability import joint_densities, shown_densities
from theorykit.formula.typing.rules import use_in
from theorykit.formula.typing.typed import Typed
from theorykit.terms import (
    ONE,
    TRUE,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    bind,
    conjuncts,
    fresh,
    put,
    variables,
)
from theorykit.terms.shapes import Shape


@dataclass(frozen=True, eq=False)
class SymbolTable:
    """The kinds of some names. Each method that adds to it returns a new table.

    A declaration outranks use in a statement itself, which outranks use nearby, which outranks use
    far away. Among equals, the later wins.
    """

    _known: Knowledge = field(default_factory=Knowledge)

    def declaring(self, *statements: Expr) -> SymbolTable:
        """Return the table with what hypotheses such as `matrix(X, n, d)` and `psd(A)` declare."""
        found: dict[Symbol, Entry] = {}
        for symbol, entry in (each for x in statements for each in _declarations(x)):
            old = found.get(symbol) or self._known.entries.get(symbol)
            if entry.shape or not (old and old.shape and ONE not in old.shape):
                found[symbol] = entry
        return self._with(found) if found else self

    def stating(self, name: Expr | str, kind: Kind) -> SymbolTable:
        """Return the table in which a name is declared to be of some kind, with any dimensions."""
        symbol = symbol_of(name)
        if kind == Kind.DENSITY:
            return SymbolTable(replace(self._known, densities=self._known.densities | {symbol[0]}))
        old = self._known.entries.get(symbol)
        is_known = old and old.strength == Strength.DECLARED and old.kind == kind
        return self if is_known else self._with({symbol: Entry(kind, Strength.DECLARED)})

    def forgetting(self, name: str) -> SymbolTable:
        """Return the table without what it holds of a name, as when the name is introduced anew."""
        known = self._known
        entries = {symbol: x for symbol, x in known.entries.items() if symbol[0] != name}
        return SymbolTable(replace(known, entries=entries, densities=known.densities - {name}))

    def showing(self, names: Environment) -> SymbolTable:
        """Return the table with what the syntax of some formulas shows and their terms do not."""
        known = self._known
        dotted = known.dotted if names.dotted <= known.dotted else known.dotted | names.dotted
        return SymbolTable(replace(known, dotted=dotted, log_base=names.log_base or known.log_base))

    def using(self, statements: Iterable[Expr], near: bool = False) -> SymbolTable:
        """Return the table with what the use of names in some untyped statements shows.

        Where the statements disagree about a name, it gets the kind that most of them give it.
        """
        strength = Strength.NEAR if near else Strength.FAR
        statements = list(dict.fromkeys(statements))
        votes: dict[Symbol, list[Kind]] = defaultdict(list)
        table = self
        for shows_arrays in (True, False):
            for statement in statements:
                if use_in(statement).shows_arrays == shows_arrays:
                    for symbol, kind in _shown(table._known, statement):
                        for each in (symbol, *relatives(symbol)):
                            votes[each].append(kind)
            old = self._known.entries
            table = self._with(
                {
                    symbol: Entry(max(dict.fromkeys(kinds), key=kinds.count), strength)
                    for symbol, kinds in votes.items()
                    if symbol not in old or old[symbol].strength <= strength
                }
            )
        known = table._known
        densities = known.densities.union(*map(shown_densities, statements))
        joint = known.joint_densities.union(*map(joint_densities, statements))
        return SymbolTable(replace(known, densities=densities, joint_densities=joint))

    def kind(self, name: Expr | str) -> Kind | None:
        """Return what a name is declared or shown to be, if anything."""
        symbol = symbol_of(name)
        if symbol[0] in self._known.densities:
            return Kind.DENSITY
        entry = self._known.get(symbol)
        return entry.kind if entry else None

    def typed(self, statement: Expr, given: Iterable[Expr] = ()) -> Typed:
        """Return an untyped statement and its hypotheses, elaborated together."""
        given = tuple(given)
        known = self.declaring(*given, statement)._known
        found = likeliest(known, statement, given)
        pairs = zip(given, found.given, strict=True)
        freed = tuple(_at_any_point(old) if new == TRUE else old for old, new in pairs)
        if freed == given or found.misfit:
            return found
        other = likeliest(known, statement, freed)
        return (
            found if other.misfit or other.given.count(TRUE) >= found.given.count(TRUE) else other
        )

    def _with(self, entries: Mapping[Symbol, Entry]) -> SymbolTable:
        return SymbolTable(replace(self._known, entries={**self._known.entries, **entries}))


def _at_any_point(statement: Expr) -> Expr:
    """Return `f(z) = ...` with a new name for `z`, which may be a vector elsewhere."""
    match statement:
        case Binder(op="forall", body=Call("=", (Apply(_, (Var(name),), "("), _))):
            if name == statement.index and statement.where == TRUE:
                point = fresh("u", variables(statement.body))
                return bind(
                    "forall", point, statement.domain, put(statement.body, {name: Var(point)})
                )
    return statement


@lru_cache(maxsize=8192)
def _declarations(statement: Expr) -> list[tuple[Symbol, Entry]]:
    found: list[tuple[Symbol, Entry]] = []
    for part in conjuncts(statement):
        match part:
            case Call("matrix" | "vector", (Var() | Apply() as name, rows, *rest)):
                shape = Shape(rows, rest[0] if rest else ONE)
                kind = KIND_OF[1 << ((shape.rows != ONE) + 2 * (shape.columns != ONE))]
                found.append((symbol_of(name), Entry(kind, Strength.DECLARED, shape)))
            case Call("symmetric" | "psd" | "pd", (Var() | Apply() as name,)):
                found.append((symbol_of(name), Entry(Kind.SQUARE, Strength.DECLARED)))
            case Binder(op="forall"):
                found += [x for x in _declarations(part.body) if x[0] != (part.index, "")]
    return found


def _shown(known: Knowledge, statement: Expr) -> Sequence[tuple[Symbol, Kind]]:
    """Return each name whose kind a statement settles."""
    if not has_arrays(known, statement):
        return _shown_numbers(statement)
    entries = ((symbol, known.get(symbol)) for symbol in use_in(statement).symbols)
    return _shown_kinds(statement, tuple((x, entry) for x, entry in entries if entry), known.dotted)


@lru_cache(maxsize=8192)
def _shown_numbers(statement: Expr) -> list[tuple[Symbol, Kind]]:
    return [(symbol, Kind.NUMBER) for symbol in forced_numbers(statement)]


@lru_cache(maxsize=8192)  # a statement is near to many others, and mostly under the same entries
def _shown_kinds(
    statement: Expr, entries: tuple[tuple[Symbol, Entry], ...], dotted: frozenset[str]
) -> list[tuple[Symbol, Kind]]:
    choice = choose(Knowledge(dict(entries), dotted=dotted), statement)
    return [
        (symbol, KIND_OF[form])
        for symbol, form in choice.forms.items()
        if choice.fits and (form != NUMBER or symbol not in choice.open)
        if symbol in use_in(statement).operands and not is_filled(symbol[0])
    ]
