"""Chooses for each name in some statements whether it is a number, a vector or a matrix.

The operators' rules must hold. Everything else is a preference, and preferences are granted one by
one, the strongest first, each if the rules still allow it.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from theorykit.formula.names import RANDOM, is_opaque
from theorykit.formula.typing.kinds import (
    ANY,
    ARRAY,
    COLUMN,
    COUNTS,
    FORM_OF,
    MATRIX,
    NUMBER,
    ROW,
    SCALARS,
    Kind,
    Knowledge,
    Strength,
    Symbol,
    is_bold,
    is_capital,
    is_filled,
    is_identity,
    letter,
    relatives,
    symbol_of,
)
from theorykit.formula.typing.rules import (
    BROADCAST,
    DOT_PRODUCT,
    NUMBER_OR_COLUMN,
    Constraint,
    Rule,
    Slot,
    Use,
    narrowed,
    slot_of,
    use_in,
)
from theorykit.terms import Apply, Binder, Call, Expr, Var


class Solver:
    """The forms that each slot may still have, under the constraints added so far."""

    def __init__(self) -> None:
        self.forms: dict[Slot, int] = {}
        self._watching: dict[Slot, list[Constraint]] = defaultdict(list)

    def of(self, slot: Slot) -> int:
        """Return the forms that a slot may have."""
        return self.forms.get(slot, ANY)

    def prefer(self, slot: Slot, forms: int) -> bool:
        """Keep a slot to some forms if the constraints allow it, and return whether they do."""
        now = self.forms.get(slot, ANY)
        if now & forms in (0, now):
            return bool(now & forms)
        self.forms[slot] = now & forms
        return self._settle(list(self._watching[slot]), [(slot, now)])

    def add(self, constraints: Iterable[Constraint]) -> Constraint | None:
        """Add all of some constraints, or else none, and return the first that cannot hold."""
        undo: list[tuple[Slot, int]] = []
        added: list[Slot] = []
        for constraint in constraints:
            for slot in constraint.slots:
                self._watching[slot].append(constraint)
            added += constraint.slots
            if not self._settle([constraint], undo):
                for slot in added:
                    self._watching[slot].pop()
                return constraint
        return None

    def is_tied_to_an_array(self, symbol: Symbol) -> bool:
        """Return whether a name meets a sure array, directly or through what may be arrays."""
        seen: set[Slot] = {symbol}
        pending: list[Slot] = [symbol]
        while pending:
            for other in (x for each in self._watching[pending.pop()] for x in each.slots):
                if not self.of(other) & NUMBER:
                    return True
                if other not in seen and self.of(other) != NUMBER:
                    seen.add(other)
                    pending.append(other)
        return False

    def _settle(self, pending: list[Constraint], undo: list[tuple[Slot, int]]) -> bool:
        forms = self.forms
        while pending:
            rule, slots, _ = pending.pop()
            before = tuple([forms.get(slot, ANY) for slot in slots])
            if (after := narrowed(rule, before)) == before:
                continue
            for slot, old, new in zip(slots, before, after, strict=True):
                if new != old:
                    undo.append((slot, old))
                    forms[slot] = new & forms.get(slot, ANY)
                    if not forms[slot]:
                        forms.update(reversed(undo))
                        return False
                    pending += self._watching[slot]
        return True


@dataclass
class Choice:
    """A form for each name of a claim and its hypotheses."""

    forms: dict[Symbol, int] = field(default_factory=dict)
    #: The names whose form was left to custom, and those whose use elsewhere was overruled.
    open: set[Symbol] = field(default_factory=set)
    overruled: set[Symbol] = field(default_factory=set)
    #: Whether the claim's own typeface and notation could be followed.
    fits: bool = True


class Custom(NamedTuple):
    """What a typing allows beyond the usual."""

    #: Whether a number may be added to each entry of a vector, and vectors be compared.
    broadcasts: bool = False
    #: Whether `X` and `Y` are random vectors rather than matrices, where they could be either.
    has_capital_vectors: bool = False


_USUAL = Custom()


def choose(
    known: Knowledge, claim: Expr, given: Sequence[Expr] = (), custom: Custom = _USUAL
) -> Choice:
    """Return the likeliest form of each name.

    If the claim fits no forms, its names get those that the text suggests, so that elaboration
    finds the part that is at fault.
    """
    uses = [use_in(statement) for statement in (claim, *given)]
    choice = _Chooser(known, uses, custom).chosen(rules_first=True)
    return choice if choice.fits else _Chooser(known, uses, custom).chosen(rules_first=False)


class _Chooser:
    def __init__(self, known: Knowledge, uses: Sequence[Use], custom: Custom) -> None:
        self.custom = custom
        self.known, self.uses, self.solver, self.choice = known, uses, Solver(), Choice()
        self.symbols = list(dict.fromkeys(symbol for use in uses for symbol in use.symbols))
        operands = {symbol for use in uses for symbol in use.operands}
        #: The random variables that take the forms of their values, whatever their letters are.
        self.variables = {symbol for use in uses for symbol in use.variables} - operands
        others = (x for x in self.symbols if x not in self.variables)
        self.entries = {x: entry for x in others if (entry := known.get(x))}

    def chosen(self, rules_first: bool) -> Choice:
        """Return the forms. Unless `rules_first`, what is known and usual precedes the rules."""
        solver, (own, *others) = self.solver, self.uses
        bold = [x for x in self.symbols if is_bold(x[0]) and x not in self.variables]
        self.follow(Strength.DECLARED)
        for symbol in bold:
            if not symbol[1] and not relatives(symbol):  # a bold `x_i` may be an entry
                solver.prefer(symbol, ARRAY)
        self.suggest(own, of_names=True)
        if not rules_first:
            self.follow(Strength.NEAR)
            self.follow(Strength.FAR)
            self.settle_arrays()
        self.choice.fits = rules_first
        for constraint in self.constraints(own):
            self.choice.fits &= solver.add([constraint]) is None
        for symbol in own.symbols:
            entry = self.entries.get(symbol)
            if not is_capital(symbol[0]) and not (entry and FORM_OF[entry.kind] & (ROW | MATRIX)):
                solver.prefer(symbol, NUMBER | COLUMN)
        for place in own.seldom_vectors:
            if solver.of(place) & NUMBER:
                solver.prefer(place, NUMBER | MATRIX)
        self.follow(Strength.NEAR)
        for use in others:
            if solver.add(self.constraints(use)) is None:
                self.suggest(use, of_names=True)
        for symbol in bold:
            solver.prefer(symbol, ARRAY)
        self.follow(Strength.FAR)
        self.settle_arrays()
        for tie in (x for use in self.uses for x in use.ties):
            solver.add([tie])
        for use in self.uses:
            for place in use.usually_numbers:
                solver.prefer(place, NUMBER)
        for use in self.uses:
            self.suggest(use, of_names=False)
        self.settle_arrays()
        for use in self.uses:
            self.settle_factors(use)
        self.settle_the_rest()
        return self.choice

    def constraints(self, use: Use) -> list[Constraint]:
        """Return the constraints of a statement, with the wider rules that are allowed here."""
        if not (self.known.dotted or self.custom.broadcasts):
            return use.constraints
        return [x._replace(rule=self.widened(x)) for x in use.constraints]

    def widened(self, constraint: Constraint) -> Rule:
        """Return the rule of a constraint, or a wider one."""
        rule, slots, term = constraint
        if len(slots) == 3 and is_dotted(self.known, term):
            return DOT_PRODUCT
        op = term.op if self.custom.broadcasts and isinstance(term, Call) else ""
        if op in ("<", "<=", ">", ">=") and slots != (term,):
            return NUMBER_OR_COLUMN
        return BROADCAST if op in ("+", "-") and not isinstance(slots[0], Call | Binder) else rule

    def follow(self, strength: Strength) -> None:
        """Prefer what the table holds with some strength."""
        for symbol, entry in self.entries.items():
            if entry.strength == strength and not self.solver.prefer(symbol, FORM_OF[entry.kind]):
                self.choice.overruled.add(symbol)

    def suggest(self, use: Use, of_names: bool) -> None:
        """Prefer what a statement's notation suggests of its names, or of its longer parts."""
        for place, forms in use.suggestions:
            if (place in use.symbols) == of_names:
                self.solver.prefer(place, forms)

    def settle_arrays(self) -> None:
        """Make each array a column if its letter is small, and then a matrix if it is a capital."""
        arrays = [x for x in self.symbols if not self.solver.of(x) & NUMBER]
        for symbol in sorted(arrays, key=lambda x: is_capital(x[0])):
            is_random = self.custom.has_capital_vectors and letter(symbol[0]) in RANDOM
            _settle(self.solver, symbol, (COLUMN,) * is_random + _array_forms(symbol))

    def settle_factors(self, use: Use) -> None:
        """Take what follows a matrix or a row for an array, as numbers are written first."""
        for earlier, factor in use.later_factors:
            is_number = isinstance(factor, Var | Apply) and _is_usually_a_number(factor)
            if not self.solver.of(earlier) & (NUMBER | COLUMN) and not is_number:
                is_open = self.solver.of(slot_of(factor)) & NUMBER
                if is_open and self.solver.prefer(slot_of(factor), ARRAY):
                    self.settle_arrays()

    def settle_the_rest(self) -> None:
        """Give each name that is still open the form that its letter usually has."""
        solver = self.solver
        self.choice.open = {
            x for x in self.symbols if solver.of(x) != NUMBER and solver.of(x) & NUMBER
        }
        for symbol in sorted(self.choice.open, key=lambda x: (_rank(x), x)):
            is_matrix = _rank(symbol) in (0, 2) and solver.is_tied_to_an_array(symbol)
            likely = (MATRIX, NUMBER) if is_matrix else (NUMBER,)
            _settle(solver, symbol, (*likely, *_array_forms(symbol)))
        self.settle_arrays()
        self.choice.forms = {symbol: solver.of(symbol) for symbol in self.symbols}


def _is_usually_a_number(name: Var | Apply) -> bool:
    stem, marks = letter(name.name), symbol_of(name)[1]
    is_weight = stem in ("p", "q", "f", "P") and "(" in marks
    return is_weight or marks == "[[" or stem in SCALARS - {"alpha", "gamma", "delta", "t"}


def _rank(symbol: Symbol) -> int:
    """Return when a name that may be a number is settled: the surer its custom, the sooner."""
    name, marks = symbol
    if is_identity(symbol):
        return 0
    if letter(name) in SCALARS:
        return 1
    if is_capital(name) and letter(name) not in COUNTS and "(" not in marks and marks != "[[":
        return 2
    return 4 if is_opaque(name) or letter(name) in "uvwxyz" else 3


def _array_forms(symbol: Symbol) -> tuple[int, ...]:
    is_matrix = is_capital(symbol[0]) and not is_filled(symbol[0])
    return (MATRIX, COLUMN, ROW) if is_matrix else (COLUMN, ROW, MATRIX)


def _settle(solver: Solver, symbol: Symbol, forms: Sequence[int]) -> None:
    if not any(solver.prefer(symbol, form) for form in forms):
        solver.forms[symbol] = next((x for x in forms if x & solver.of(symbol)), NUMBER)


def is_dotted(known: Knowledge, term: Expr) -> bool:
    """Return whether a term is a product that may have been written with a dot."""
    if not (isinstance(term, Call) and term.op == "*"):
        return False
    left, right = ({letter(name) for name, _ in use_in(x).symbols} for x in term.args)
    return any(f"{a}*{b}" in known.dotted for a in left for b in right)


def has_arrays(known: Knowledge, statement: Expr) -> bool:
    """Return whether a statement computes with vectors or matrices.

    One that is only passed to functions, as `x` is in `p(x | y)`, may as well be a number.
    """
    use = use_in(statement)
    return use.shows_arrays or any(_counts_as_array(known, symbol) for symbol in use.operands)


def _counts_as_array(known: Knowledge, symbol: Symbol) -> bool:
    """Return whether a name is an array even in a statement that has no notation for one.

    A small letter that is one only far away is not: there it could only be added and scaled.
    """
    entry = known.get(symbol)
    if entry is None or entry.kind == Kind.NUMBER:
        return False
    is_matrix = entry.kind == Kind.MATRIX and is_capital(symbol[0])
    is_dotted = any(letter(symbol[0]) in pair.split("*") for pair in known.dotted)
    return entry.strength > Strength.FAR or is_matrix or is_dotted


def forced_numbers(statement: Expr) -> list[Symbol]:
    """Return the names that a statement's operators allow to be nothing but numbers."""
    use, solver = use_in(statement), Solver()
    if solver.add(use.constraints):
        return []
    for slot in use.usually_numbers:
        solver.prefer(slot, NUMBER)
    return [symbol for symbol in use.symbols if solver.of(symbol) == NUMBER]
