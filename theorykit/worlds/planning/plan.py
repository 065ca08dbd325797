"""What each name stands for, and the rules by which the hypotheses are met."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from theorykit.terms import (
    Expr,
)
from theorykit.terms.shapes import NUMBER, ShapeError, Shapes
from theorykit.worlds.planning.randomness import random_names
from theorykit.worlds.planning.roles import Roles
from theorykit.worlds.planning.rulebook import Rulebook, rank
from theorykit.worlds.planning.rules import (
    Clause,
    clauses,
)
from theorykit.worlds.planning.space import Space
from theorykit.worlds.planning.symbols import (
    Symbol,
    operators,
    symbols,
)
from theorykit.worlds.planning.uses import uses
from theorykit.worlds.planning.variates import Variates

#: Hypotheses that say what a name is, and are true of every world that takes notice of them.
_DECLARATIONS = frozenset(
    {"matrix", "vector", "random", "constant", "finite", "converges", "dominated"}
)


class Plan:
    """The plan for a claim and its hypotheses. Those at the places `checked` give no rules.

    The left side of an equation at one of the places `pinned` is simply given the right's value.
    """

    def __init__(
        self,
        claim: Expr,
        given: Sequence[Expr],
        checked: Collection[int] = (),
        pinned: Collection[int] = (),
    ) -> None:
        self.claim, self.given = claim, given
        self.shapes, clashing = _shapes(given)
        self.uses = uses((claim, *given))
        self.symbols = set[Symbol]().union(*map(symbols, (claim, *given)))
        #: The symbols for which it was made, before any statement brought more.
        self.first_symbols = frozenset(self.symbols)
        self.operators = frozenset[str]().union(*map(operators, (claim, *given)))
        #: What must be checked of each hypothesis. An ill-shaped one has None.
        self.clauses = [None if x in clashing else self._checkable(x) for x in given]
        every = [clause for found in self.clauses for clause in found or ()]
        self.roles = roles = Roles(self.uses, self.shapes, every)
        roles.admit(self.uses, self.symbols)
        #: The symbols whose values or shapes are the same in all the worlds of a batch.
        self.sized = {*roles.dimensions, *(x for x in self.symbols if roles.shape(x) != NUMBER)}
        self.random = random_names(given, every, self.uses, roles)
        self.book = book = Rulebook(every, self.shapes, roles, self.random)
        # Definitions come first: a line that follows from them then holds with no rule of its own.
        waiting = [
            (rank(clause), place, k, found)
            for place, found in enumerate(self.clauses)
            if found and place not in checked
            for k, clause in enumerate(found)
        ]
        for _, place, k, found in sorted(waiting):
            if place in pinned:
                book.pin(found[k])
            else:
                found[k] = book.meet(found[k], place)
        book.imply(self.uses, self.uses, self.symbols)
        book.pass_on_bounds()
        listed = [x for x, rules in book.rules.items() if any(r.kind == "in" for r in rules)]
        discrete = [name for name, _ in (*roles.integers, *listed)]
        self.variates = Variates(self.uses, self.random, discrete, book.is_defined)
        self.space = Space(self)

    def may_pin(self, place: int) -> bool:
        """Return whether a hypothesis is an equation, one side of which could be given a value."""
        clauses = self.clauses[place] or ()
        return any(not x.indices and getattr(x.statement, "op", "") == "=" for x in clauses)

    def admit(self, statement: Expr) -> None:
        """Give roles to the names that a further statement brings."""
        if new := symbols(statement) - self.symbols:
            found = uses((statement,))
            self.symbols |= new
            self.roles.admit(found, new)
            self.book.imply(found, self.uses, new)

    def _checkable(self, hypothesis: Expr) -> list[Clause] | None:
        try:
            self.shapes.of(hypothesis)
        except ShapeError:
            return None
        passed = _DECLARATIONS | (set() if self.uses.averaged else {"independent", "iid"})
        return [x for x in clauses(hypothesis) if getattr(x.statement, "op", "") not in passed]


def _shapes(given: Sequence[Expr]) -> tuple[Shapes, list[Expr]]:
    """Return the declared shapes, and the hypotheses that clash with earlier ones about them."""
    kept: list[Expr] = []
    clashing: list[Expr] = []
    try:
        return Shapes(given), clashing
    except ShapeError:
        for hypothesis in given:
            try:
                Shapes([*kept, hypothesis])
                kept.append(hypothesis)
            except ShapeError:
                clashing.append(hypothesis)
    return Shapes(kept), clashing
