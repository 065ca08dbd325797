"""The rules of logic for sequents, and the two ways in which a sequent is closed.

A law turns a sequent into the goals that suffice for it, or raises `ProofError`. It is sound when
the sequent is valid whenever those are. Its fields are what a certificate stores.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from theorykit.errors import ProofError
from theorykit.kernel.binders.abstraction import Abstraction
from theorykit.kernel.binders.existence import is_doubtful
from theorykit.kernel.binders.normaliser import Normaliser, normaliser
from theorykit.kernel.effort import remembered
from theorykit.kernel.goal import Goal
from theorykit.kernel.rules.admission import admit, check_term, head, is_new
from theorykit.kernel.rules.algebra import require
from theorykit.kernel.sequent import Sequent, clauses, member
from theorykit.terms import (
    Apply,
    Binder,
    Call,
    Expr,
    Sort,
    Var,
    at,
    children,
    negation,
    sort,
    substituted,
    walk,
)


class Law(ABC):
    """One step of a proof about sequences, sums, expectations or events."""

    @abstractmethod
    def premises(self, goal: Sequent) -> Iterable[Sequent | Goal]:
        """Return the goals that are left."""


@dataclass(frozen=True)
class _Closing(Law):
    """`using` are the hypotheses that count, and `alignment` says how ranges are lined up."""

    using: tuple[Expr, ...] = ()
    alignment: int = 0

    def scope(self, goal: Sequent) -> Normaliser:
        """Return the scope in which the claim is put into normal form."""
        require(set(self.using) <= set(goal.given), "this is not a hypothesis")
        return normaliser(self.using, (goal.claim,), self.alignment)


@dataclass(frozen=True)
class Normalise(_Closing):
    """The claim's indicator is 1 in normal form."""

    def premises(self, goal: Sequent) -> Iterable[Sequent]:
        require(self.consulted(goal) is not None, "the claim is not plain in normal form")
        return ()

    def consulted(self, goal: Sequent) -> frozenset[Expr] | None:
        """Return the hypotheses that may have had an effect, if the claim is plain."""
        require(set(self.using) <= set(goal.given), "this is not a hypothesis")
        return _consulted(self, goal.claim)


@remembered
def _consulted(law: Normalise, claim: Expr) -> frozenset[Expr] | None:
    scope = normaliser(law.using, (claim,), law.alignment)
    return frozenset(scope.reading.used) if scope.shows(claim) else None


@dataclass(frozen=True)
class Abstract(_Closing):
    """The claim is true of any real numbers in place of the atoms of its normal form."""

    def abstraction(self, goal: Sequent) -> Abstraction:
        """Return the goal about real variables, with what each of them stands for."""
        return Abstraction(self.scope(goal), self.using, goal.claim)

    def premises(self, goal: Sequent) -> Iterable[Goal]:
        return self.abstraction(goal).goals()


@dataclass(frozen=True)
class Lemma(Law):
    """Prove a statement, then use it."""

    statement: Expr

    def premises(self, goal: Sequent) -> Iterator[Sequent]:
        admit(goal, self.statement)
        yield from goal.needing(self.statement)
        yield goal.assuming(self.statement)


@dataclass(frozen=True)
class Split(Law):
    """Prove the claim where `test` holds, and where it fails."""

    test: Expr

    def premises(self, goal: Sequent) -> Iterator[Sequent]:
        admit(goal, self.test)
        yield from goal.defining(self.test)
        yield goal.assuming(self.test)
        yield goal.assuming(negation(self.test))


@dataclass(frozen=True)
class Refute(Law):
    """One hypothesis is false where the others hold."""

    hypothesis: Expr

    def premises(self, goal: Sequent) -> Iterator[Sequent]:
        require(self.hypothesis in goal.given, "this is not a hypothesis")
        others = tuple(x for x in goal.given if x != self.hypothesis)
        yield Sequent(others, negation(self.hypothesis))


@dataclass(frozen=True)
class Introduce(Law):
    """Take a claim apart at its `and`, `implies` or `forall`. `name` is the arbitrary member."""

    name: Var

    def premises(self, goal: Sequent) -> Iterator[Sequent]:
        match claim := goal.claim:
            case Call("and", (first, second)):
                yield goal.showing(first)
                yield goal.assuming(first).showing(second)
            case Call("implies", (first, second)):
                yield goal.assuming(first).showing(second)
            case Binder(op="forall"):
                require(is_new(goal, self.name), "the name is not new")
                yield goal.assuming(member(self.name, claim)).showing(at(claim, self.name)[0])
            case _:
                raise ProofError("the claim has no parts")


@dataclass(frozen=True)
class Specialise(Law):
    """Use one of the `clauses` of a hypothesis at some values, having met its conditions."""

    hypothesis: Expr
    place: int
    values: tuple[Expr, ...]

    def premises(self, goal: Sequent) -> Iterator[Sequent]:
        parts = clauses(self.hypothesis)
        require(self.hypothesis in goal.given, "this is not a hypothesis")
        require(self.place in range(len(parts)), "the hypothesis has no such part")
        require(len(self.values) == len(parts[self.place].unknowns), "the values do not fit")
        for value in self.values:
            admit(goal, value, Sort.REAL)
        needs, statement = parts[self.place].at(self.values)
        yield from goal.defining(*self.values)
        known = goal
        for need in needs:
            if need not in known.given:
                yield known.showing(need, side=True)
                known = known.assuming(need)
        yield known.assuming(statement)


@dataclass(frozen=True)
class Obtain(Law):
    """Name something that a hypothesis says exists, or a counterexample to what it denies."""

    hypothesis: Expr
    name: Var

    def premises(self, goal: Sequent) -> Iterator[Sequent]:
        require(self.hypothesis in goal.given, "this is not a hypothesis")
        require(is_new(goal, self.name), "the name is not new")
        match self.hypothesis:
            case Binder(op="exists") as binder:
                found = at(binder, self.name)[0]
            case Call("not", (Binder(op="forall") as binder,)):
                found = negation(at(binder, self.name)[0])
            case _:
                raise ProofError("the hypothesis does not say that something exists")
        yield goal.assuming(member(self.name, binder), found)


@dataclass(frozen=True)
class Instantiate(Law):
    """Prove a general theorem, and use it with `values` in place of its `symbols`.

    A symbol is a variable, or an unknown function at variables, of which its value is a function.
    """

    name: str
    given: tuple[Expr, ...]
    claim: Expr
    symbols: tuple[Expr, ...]
    values: tuple[Expr, ...]

    def instance(self, statement: Expr) -> Expr:
        """Return one of the theorem's statements with the values put in."""
        require(len(self.symbols) == len(self.values), "the values do not fit")
        return substituted(statement, dict(zip(self.symbols, self.values, strict=True)))

    def premises(self, goal: Sequent) -> Iterator[Sequent]:
        for statement in (*self.given, self.claim):
            check_term(statement, Sort.PROPOSITION)
            require(not any(map(is_doubtful, walk(statement))), "an instance could diverge")
        yield Sequent((), self.claim).assuming(*self.given).showing(self.claim)
        binders = (t for x in (*self.given, self.claim) for t in walk(x) if isinstance(t, Binder))
        sets = {binder.domain for binder in binders if not isinstance(binder.domain, Call)}
        needs = []
        for symbol, value in zip(self.symbols, self.values, strict=False):
            parameters = symbol.args if isinstance(symbol, Apply) else (symbol,)
            require(all(isinstance(x, Var) for x in parameters), "this is not a symbol")
            if sort(value) == Sort.SET and isinstance(symbol, Var) and symbol in sets:
                # A named set is finite and not empty.
                require(isinstance(value, Call) and value.op == "range", "this set may be endless")
                needs.append(Call("<=", children(value)))
            else:
                require(sort(value) == Sort.REAL, "a value is not a number")
                stands_for_set = head(symbol) in map(head, sets)
                require(not stands_for_set or isinstance(value, Var | Apply), "this is not a set")
        known = goal
        for need in (*needs, *map(self.instance, self.given)):
            admit(known, need)
            yield from known.needing(need, side=True)
            known = known.assuming(need)
        admit(known, conclusion := self.instance(self.claim))
        yield from known.defining(conclusion)
        yield goal.assuming(conclusion)
