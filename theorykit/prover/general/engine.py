"""The search for a proof of a sequent.

Most goals close at once, in normal form or as a fact about real numbers. The others are taken
apart by logic, and then tactics propose lemmas, each of which uses up one level of depth.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice

from theorykit.errors import InputError, ProofError
from theorykit.kernel.binders.events import FALSE, events_in
from theorykit.kernel.binders.normaliser import Normaliser, normaliser
from theorykit.kernel.effort import MAX_STEP_WORK, Undecided, allowing
from theorykit.kernel.goal import Goal, InDomain
from theorykit.kernel.rules.logic import (
    Abstract,
    Introduce,
    Law,
    Lemma,
    Normalise,
    Obtain,
    Refute,
    Specialise,
    Split,
)
from theorykit.kernel.sequent import Sequent, clauses, symbols
from theorykit.kernel.verdict import Inference, premises
from theorykit.prover.counterexamples.models import fails_somewhere
from theorykit.prover.general.statements import (
    atoms_in,
    bears_on,
    existential,
    fits,
    has_witness,
    instances_of,
    is_built_in,
    is_disjunction,
    is_membership,
    is_undecided,
    new_name,
    outer_calls,
    simple_statements,
)
from theorykit.prover.search.engine import STEP, OutOfSteps, Search
from theorykit.prover.search.series import sparing
from theorykit.prover.tactics import TACTICS
from theorykit.terms import (
    ONE,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Rel,
    Var,
    as_link,
    call,
    children,
    conjunction,
    mapped,
    variables,
    walk,
)

#: Proves a goal that a step has left, or gives up.
Finish = Callable[[Sequent], Inference | None]
#: Tries to prove a goal, leaving so much depth for the lemmas that it needs.
Tactic = Callable[["Prover", Sequent, int], Iterable[Inference | None]]

_SCALAR_DEPTH = 8
_DEAR = 2  # the search's units of work in one of the kernel's, which here are slow
_MAX_CASES = 9  # events split on, one inside another
_MAX_INSTANCES = 12
_RECENT = 5  # the latest hypotheses, among which are the tests of the cases
_SCREENING = 3  # models in which a lemma is tried before its proof is


class Prover:
    """Proves sequents within a budget of steps, remembering the outcome of each."""

    def __init__(self, tactics: Sequence[Tactic], budget: int, screen: bool = True) -> None:
        self.tactics, self.budget, self.work = tactics, budget * STEP, 0
        self.numbers = Search(TACTICS, 0, screen)
        #: The steps that one claim about real numbers may take.
        self.patience = max(budget // 8, min(budget // 2, 300))
        self._outcomes: dict[tuple[Sequent, int], Inference | None] = {}
        self._scopes: dict[tuple[Sequent, int], Normaliser] = {}
        self._false: dict[tuple[tuple[Expr, ...], Expr], bool] = {}
        self._cases = 0

    @contextmanager
    def metered(self) -> Iterator[None]:
        """Charge the kernel's work to the budget. What is too large for it is given up."""
        if self.work > self.budget:
            raise OutOfSteps
        with allowing(min(MAX_STEP_WORK // 2, (self.budget - self.work) // _DEAR + 1)) as spent:
            try:
                with suppress(Undecided, ProofError, InputError, RecursionError):
                    yield
            finally:
                self.work += 20 + _DEAR * spent()

    def scope(self, goal: Sequent, alignment: int = 0) -> Normaliser:
        """Return the scope of a goal's hypotheses."""
        if (goal, alignment) not in self._scopes:
            self._scopes[goal, alignment] = normaliser(goal.given, (goal.claim,), alignment)
        return self._scopes[goal, alignment]

    def by(self, goal: Sequent, law: Law, *finishes: Finish, care: int = 0) -> Inference | None:
        """Apply a law. Its main goals are finished as given, and its conditions to depth `care`."""
        left: list[Goal | Sequent] | None = None
        with self.metered():
            left = premises(goal, law)
        if left is None:
            return None
        proofs, pending = dict[int, Inference](), iter(finishes)
        for place, part in sorted(enumerate(left), key=lambda pair: pair[1].side):
            if isinstance(part, Goal):
                proof = self._about_numbers(part)
            else:
                proof = self.prove(part, care) if part.side else next(pending)(part)
            if proof is None:
                return None
            proofs[place] = proof
        return Inference(law, tuple(proofs[place] for place in range(len(left))))

    def to(self, depth: int) -> Finish:
        """Return the way to finish a goal by searching to some depth."""
        return lambda goal: self.prove(goal, depth)

    def having(self, goal: Sequent, lemma: Expr, how: Finish, then: Finish) -> Inference | None:
        """Prove a lemma in one way, and go on in another."""
        if lemma in goal.given:
            return then(goal)
        return None if self._is_false(goal, lemma) else self.by(goal, Lemma(lemma), how, then)

    def _is_false(self, goal: Sequent, lemma: Expr) -> bool:
        """Return whether a lemma fails in one of a few finite models of the hypotheses."""
        if (goal.given, lemma) not in self._false and self.numbers.screen:
            self._false[goal.given, lemma] = False
            with self.metered():
                self._false[goal.given, lemma] = fails_somewhere(
                    Sequent(goal.given, lemma), _SCREENING
                )
        return self._false.get((goal.given, lemma), False)

    def prove(self, goal: Sequent, depth: int) -> Inference | None:
        """Return a proof that needs lemmas no more than `depth` deep, if one is found."""
        for level in range(depth + 1):
            if (goal, level) not in self._outcomes:
                self._outcomes[goal, level] = None
                self._outcomes[goal, level] = self._attempt(goal, level)
            if proof := self._outcomes[goal, level]:
                return proof
        return None

    def _attempt(self, goal: Sequent, depth: int) -> Inference | None:
        if not depth and (proof := self.at_sight(goal)):
            return proof
        again, claim = self.to(depth), goal.claim
        if isinstance(claim, Binder) and claim.op == "forall":
            return self.by(goal, Introduce(new_name(goal, claim)), again)
        if isinstance(claim, Call) and claim.op in ("and", "implies"):
            return self.by(goal, Introduce(Var("")), again, again)
        for hypothesis in goal.given:
            if (binder := existential(hypothesis)) and not has_witness(goal, hypothesis, binder):
                return self.by(goal, Obtain(hypothesis, new_name(goal, binder)), again)
        if (event := self._event(goal)) is not None and self._cases < _MAX_CASES:
            self._cases += 1
            try:
                return self.by(goal, Split(event), again, again)
            finally:
                self._cases -= 1
        if not depth:
            return self.specialised(goal, self._instances(goal), self._close)
        attempts = (proof for tactic in self.tactics for proof in tactic(self, goal, depth - 1))
        return next(filter(None, attempts), None)

    def at_sight(self, goal: Sequent) -> Inference | None:
        """Return the proof of a claim that is plain in normal form."""
        for alignment in self.alignments(goal):
            with self.metered():
                if (scope := self.scope(goal, alignment)).shows(goal.claim):
                    law = Normalise(
                        tuple(x for x in goal.given if x in scope.reading.used), alignment
                    )
                    with suppress(ProofError):
                        if len(law.using) < len(goal.given):
                            premises(goal, law)
                        return Inference(law)
                    return Inference(Normalise(goal.given, alignment))
        return None

    def alignments(self, goal: Sequent) -> Iterator[int]:
        """Yield the ways of lining up ranges that could matter to a goal, the plain one first."""
        yield 0
        rest = goal.claim
        kinds = {getattr(t, "op", "") for x in (rest, *goal.given) for t in walk(x)}
        if kinds.isdisjoint(("sum", "range", "interval")):
            return
        if isinstance(link := as_link(rest), Rel):
            with self.metered():
                rest = self.scope(goal).normal(link.lhs - link.rhs)
        binders = [t for t in walk(rest) if isinstance(t, Binder) and t.op != "mean"]
        ends = {t.domain for t in binders if getattr(t.domain, "op", "") in ("range", "interval")}
        calls = (t for t in walk(rest) if isinstance(t, Apply))
        is_shifted = any(isinstance(x, Call) for t in calls for x in t.args)
        if len(ends) > 1 or (ends and is_shifted):
            yield from (1, 2, 3) if any(getattr(x, "op", "") == "range" for x in ends) else (1,)

    def _event(self, goal: Sequent) -> Expr | None:
        """Return an event that the claim turns on, or a case of a hypothesis about its terms."""
        with self.metered():
            scope, claim = self.scope(goal), goal.claim
            link = isinstance(as_link(claim), Rel)
            sides = children(claim) if link else (claim,)
            written = (x for side in sides for x in events_in(side)) if link else ()
            forms = (x for side in sides for x in events_in(scope.normal(side)))
            forms = (x for x in forms if link or not as_link(claim))
            for event in (*(leaf for x in written for leaf in simple_statements(x)), *forms):
                if scope.normal(event) not in (ZERO, ONE) and is_undecided(goal, event):
                    return event
            if self._cases and scope.normal(claim) == ZERO:  # this case must be shown not to arise
                sizes = (t for x in goal.given[-_RECENT:] if as_link(x) for t in outer_calls(x))
                for test in (call(">=", t.args[0], 0) for t in sizes if t.op == "abs"):
                    if scope.normal(test) not in (ZERO, ONE) and is_undecided(goal, test):
                        return test
            for hypothesis in goal.given:
                if is_disjunction(hypothesis) and bears_on(hypothesis, goal):
                    for event in simple_statements(hypothesis):
                        if scope.normal(event) not in (ZERO, ONE) and is_undecided(goal, event):
                            return event
        return None

    def _instances(self, goal: Sequent) -> list[Specialise]:
        """Return the uses of general hypotheses that the terms of a goal suggest."""
        found: dict[Expr, Specialise] = {}
        with self.metered():
            scope = self.scope(goal)
            ground = [x for x in goal.given if as_link(x) and symbols(x) - variables(x)]
            is_comparison = isinstance(as_link(goal.claim), Rel)
            forms = [mapped(goal.claim, scope.normal)] if is_comparison else []
            recent = goal.given[-_RECENT:] if self._cases else ()
            seen = conjunction((goal.claim, *forms, *ground[-8:], *recent))
            for hypothesis in goal.given:
                for place, clause in enumerate(clauses(hypothesis)):
                    is_general = clause.unknowns or clause.conditions
                    if not is_general or is_built_in(clause.statement):
                        continue
                    pattern = conjunction((clause.statement, *clause.conditions))
                    for values in instances_of(clause, pattern, seen, goal.claim):
                        needs, statement = clause.at(values)
                        is_new = statement not in goal.given and symbols(statement) & symbols(seen)
                        is_free = variables(statement) <= goal.names
                        if is_new and is_free and fits(statement) and all(map(scope.shows, needs)):
                            found.setdefault(statement, Specialise(hypothesis, place, values))
        return list(found.values())[:_MAX_INSTANCES]

    def specialised(
        self, goal: Sequent, uses: Sequence[Specialise], then: Finish
    ) -> Inference | None:
        """Add some instances of hypotheses, and go on."""
        if not uses:
            return then(goal)
        return self.by(goal, uses[0], lambda more: self.specialised(more, uses[1:], then))

    def _close(self, goal: Sequent) -> Inference | None:
        """Finish with the facts at hand: as a claim about numbers, or by a contradiction."""
        if any((b := existential(x)) and not has_witness(goal, x, b) for x in goal.given):
            return self.prove(goal, 0)
        if any(is_disjunction(x) for x in goal.given) and (event := self._event(goal)) is not None:
            return self.by(goal, Split(event), self._close, self._close)
        is_false = False
        with self.metered():
            is_false = self.scope(goal).normal(goal.claim) == ZERO
        for hypothesis in reversed(goal.given[-_RECENT:] if self._cases and is_false else ()):
            if proof := self.by(goal, Refute(hypothesis), self.at_sight):
                return proof
        if as_link(goal.claim) or goal.claim == FALSE:
            for alignment in islice(self.alignments(goal), 2):
                if proof := self.by(goal, Abstract(self._relevant(goal, alignment), alignment)):
                    return proof
            return None
        if proof := self.at_sight(goal):
            return proof
        return self.by(goal, Lemma(FALSE), self._close, self._absurd) if self._cases else None

    def _absurd(self, goal: Sequent) -> Inference | None:
        return self.by(goal, Refute(FALSE), self.at_sight)

    def _relevant(self, goal: Sequent, alignment: int) -> tuple[Expr, ...]:
        """Return the hypotheses that the normal form needs, and the comparisons that matter."""
        kept: set[Expr] = set()
        with self.metered():
            scope = self.scope(goal, alignment)
            plain = [x for x in goal.given if as_link(x) or is_membership(x)]
            atoms = {x: atoms_in(scope, x) for x in (goal.claim, *plain)}
            tests = plain[-2 * self._cases :] if self._cases else []
            reached = atoms[goal.claim].union(*(atoms[x] for x in tests))
            for _ in range(4):
                kept = {x for x in plain if atoms[x] & reached or goal.claim == FALSE}
                reached.update(*(atoms[x] for x in kept))
            for atom in reached:
                scope.range(atom)
            kept |= scope.reading.used
        return tuple(x for x in goal.given if x in kept)

    def _about_numbers(self, goal: Goal) -> Inference | None:
        search, before = self.numbers, self.numbers.work
        search.budget = before // STEP + min(self.patience, (self.budget - self.work) // STEP)
        claim = goal.claim.term if isinstance(goal.claim, InDomain) else goal.claim
        try:
            with sparing(self.patience, claim, *goal.given):
                return search.prove(goal, _SCALAR_DEPTH)
        except (OutOfSteps, Undecided):
            return None
        finally:
            self.work += search.work - before
