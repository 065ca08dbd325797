"""Turns an outline into a proof: its moves become laws, and a search fills the gaps."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, TypeAlias

from theorykit.errors import ProofError
from theorykit.formula.formula import parse
from theorykit.kernel.matrices.facts import cite
from theorykit.kernel.matrices.reduction import Reduce, Reduction
from theorykit.kernel.meaning.vectors import COORDINATE
from theorykit.kernel.rules.integration import Attain, Integrate, UpperBound
from theorykit.kernel.rules.logic import (
    Introduce,
    Law,
    Lemma,
    Normalise,
    Obtain,
    Refute,
    Specialise,
    Split,
)
from theorykit.kernel.rules.sequences import Induct
from theorykit.kernel.sequent import OUTCOME, Sequent, clauses, symbols
from theorykit.kernel.verdict import Inference, MatrixProblem, premises
from theorykit.prover.general.engine import Prover
from theorykit.prover.general.statements import existential
from theorykit.prover.general.tactics import TACTICS
from theorykit.prover.search.engine import OutOfSteps
from theorykit.prover.statement import general_problem
from theorykit.terms import (
    APPLIED,
    ONE,
    OUTCOMES,
    Apply,
    Binder,
    Call,
    Expr,
    Sort,
    Var,
    applying,
    bind,
    call,
    children,
    conjunction,
    conjuncts,
    fresh,
    nameless,
    negation,
    proposition,
    sort,
    walk,
)
from theorykit.terms.shapes import declarations
from theorykit.theorems.steps import (
    At,
    Cases,
    Counterexample,
    Extreme,
    Fact,
    Have,
    Induction,
    Move,
    Source,
    Total,
    Use,
)

if TYPE_CHECKING:
    from theorykit.theorems.outline import Theorem

_BUDGET = 12_000  # steps, for one gap
_Finish: TypeAlias = Callable[[Sequent], Inference]


@cache
def lowered(theorem: Theorem, text: str) -> Expr:
    """Return a statement or a term in the kernel's terms, with a theorem's random variables."""
    tree, problem = proposition(parse(text).tree), theorem._problem
    if text in theorem._aside:
        return problem.meaning.given[theorem._aside.index(text)]
    if sort(tree) == Sort.SET:
        return tree
    for term in walk(problem.claim):
        if isinstance(term, Apply) and term.name == APPLIED and isinstance(term.args[0], Var):
            tree = applying(tree, term.args[0].name)
    statement = tree if sort(tree) == Sort.PROPOSITION else call(">=", tree, tree)
    if isinstance(problem, MatrixProblem) and statement is not tree:
        statement = call("=", tree, tree)
    random = problem.meaning.random
    others = symbols(conjunction((statement, *problem.given))) - random
    kinds = ("random", random), ("constant", {x for x in others if x.split("_")[0] not in random})
    declared = [Call(op, tuple(map(Var, sorted(names)))) for op, names in kinds if names]
    given = (*declared, problem.claim, *problem.given)
    found = general_problem(statement, given, False, ()).meaning.claim
    return found if statement is tree else children(_at_an_outcome(found))[0]


def _at_an_outcome(statement: Expr) -> Expr:
    is_pointwise = isinstance(statement, Binder) and statement.domain == OUTCOMES
    return children(statement)[0] if is_pointwise else statement


def searched(goal: Sequent, aim: str) -> Inference:
    """Return the proof that a short search finds. Raises `ProofError`, which names the aim."""
    with suppress(OutOfSteps):
        if proof := Prover(TACTICS, _BUDGET).prove(goal, 1):
            return proof
    raise ProofError(f"no proof was found of {aim}")


def filled(theorem: Theorem) -> Inference:
    """Return the proof that a theorem's claim is true wherever it is defined."""
    if isinstance(problem := theorem._problem, MatrixProblem):
        return _by_reduction(theorem, problem)
    aside = [part for text in theorem._aside for part in conjuncts(lowered(theorem, text))]
    return _Filler(theorem, theorem.name, frozenset(aside)).lines(0)(theorem._goal)


def _by_reduction(theorem: Theorem, problem: MatrixProblem) -> Inference:
    """Return the one step that proves a claim about arrays. Each line is a lemma of it."""
    sizes = (size for _, shape in declarations(problem.given) for size in shape if size != ONE)
    hidden = tuple(dict.fromkeys(call("range", ONE, size) for size in sizes))
    reduction, steps, proofs = Reduction(problem.goal, hidden), list[Expr](), list[Inference]()

    def in_atoms(text: str) -> Expr:
        return children(reduction.atoms.of(reduction.normal(lowered(theorem, f"{text} >= other"))))[
            0
        ]

    def proved(goal: Sequent, filler: _Filler, uses: Sequence[Use]) -> Inference:
        if not uses:
            return filler.following(())(goal)
        other, values = uses[0].theorem, uses[0].values
        law = other._at({lowered(other, x): in_atoms(y) for x, y in values.items()})
        return filler.by(goal, law, _always(other._argument), lambda x: proved(x, filler, uses[1:]))

    for count, line in enumerate(theorem._outline, start=1):
        filler = _Filler(theorem, f"line {count} of {theorem.name}", frozenset())
        uses = [move for move in line.by if isinstance(move, Use)]
        for step in _citations(theorem, line):
            steps.append(step)
            goals = list(reduction.citing(step))
            proofs += [proved(goal, filler, uses * (goal is goals[-1])) for goal in goals]
    proofs += [searched(goal, theorem.name) for goal in list(reduction.finishing())]
    return Inference(Reduce(tuple(steps), hidden), tuple(proofs))


def _citations(theorem: Theorem, line: Have) -> Iterator[Expr]:
    """Yield the facts that a line about arrays cites, at each of its indices, and then itself."""
    own = lowered(theorem, line.statement) if line.statement else None
    for move in (*line.by, line):
        if isinstance(move, Fact):
            fact = cite(move.name, *(_array_term(theorem, term) for term in move.terms))
            yield bind("forall", own.index, own.domain, fact) if isinstance(own, Binder) else fact
        elif isinstance(move, Have) and move.statement:
            yield cite("lemma", lowered(theorem, move.statement))


def _array_term(theorem: Theorem, text: str) -> Expr:
    return Var(text) if text.isidentifier() else lowered(theorem, text)


@dataclass(frozen=True)
class _Filler:
    """Proves goals at one place in an outline. The search does not see what is `hidden`."""

    theorem: Theorem
    aim: str
    hidden: frozenset[Expr]

    def lines(self, done: int) -> _Finish:
        """Return the way to prove the claim, once some lines are among the hypotheses."""
        outline = self.theorem._outline
        if done == len(outline):
            return self._seeing(done, [done]).following(())
        line = outline[done]
        spent = set(_sources(line.by))
        inner = self._seeing(done, [k for k in line.cites if k not in spent])
        if not spent <= set(line.cites):
            raise ProofError(f"{inner.aim} uses a line that its reason does not cite")
        if not line.statement:
            return inner.proving(line.by)
        law = Lemma(lowered(self.theorem, line.statement))
        return lambda goal: inner.by(goal, law, inner.proving(line.by), self.lines(done + 1))

    def _seeing(self, done: int, cited: Sequence[int]) -> _Filler:
        others = (self._known(k) for k in range(1, done + 1) if k not in cited)
        hidden = self.hidden.union(*map(conjuncts, others))
        return _Filler(self.theorem, f"line {done + 1} of {self.theorem.name}", hidden)

    def proving(self, moves: Sequence[Move]) -> _Finish:
        """Return the way to take a claim's `forall` and `implies` apart, and then make moves."""

        def finish(goal: Sequent) -> Inference:
            match goal.claim, moves:
                case Binder(index=name), [Induction(start, step), *rest]:
                    ways = (self.proving((*own, *rest)) for own in (start, step))
                    return self.by(goal, Induct(Var(name)), *ways)
                case Binder(op="forall", index=name), [_, *_]:
                    return self.by(goal, Introduce(Var(name)), finish)
                case Call("implies"), [_, *_]:
                    return self.by(goal, Introduce(Var("")), finish)
            return self.following(moves)(goal)

        return finish

    def following(self, moves: Sequence[Move]) -> _Finish:
        """Return the way to finish a goal by some moves, and then by a search."""
        return (lambda goal: self._move(goal, moves[0], moves[1:])) if moves else self._search

    def _move(self, goal: Sequent, move: Move, later: Sequence[Move]) -> Inference:
        theorem, rest = self.theorem, self.following(later)
        match move:
            case Have(text, _, moves):
                lemma, inner = self._here(goal, text), replace(self, aim=f"{text}, in {self.aim}")
                rest = replace(self, hidden=self.hidden - {lemma}).following(later)
                return inner.by(goal, Lemma(lemma), inner.proving(moves), rest)
            case Use(other, values):
                law = other._at({lowered(other, x): lowered(theorem, y) for x, y in values.items()})
                return self.by(goal, law, lambda _: other._argument, rest)
            case Total(op, Have() as lemma):
                return self._move(goal, lemma, (Total(op, lemma.statement), *later))
            case Total(op, int() | str() as source):
                each = self._known(source) if op == "mean" else self._here(goal, source)
                assert isinstance(each, Binder)
                return self.by(goal, Integrate(op, each), self._hiding(each).following(later))
            case At(source, values):
                return self._specialise(goal, source, values, later)
            case Cases(test, if_so, if_not):
                ways = (self.following((*own, *later)) for own in (if_so, if_not))
                return self.by(goal, Split(self._here(goal, test)), *ways)
            case Counterexample(name):
                denial = next(filter(existential, reversed(goal.given)))
                return self.by(
                    goal, Obtain(denial, Var(name)), self._hiding(denial).following(later)
                )
            case Extreme(term, name):
                top = next(x for x in walk(lowered(theorem, term)) if isinstance(x, Binder))
                return self.by(goal, Attain(top, Var(name)) if name else UpperBound(top), rest)
        raise ProofError(f"{self.aim} has a move that does not apply there")

    def _specialise(
        self, goal: Sequent, source: Source, texts: Sequence[str], later: Sequence[Move]
    ) -> Inference:
        """Use each part of a general statement that has as many indices as there are values."""
        general = self._known(source)
        general = general if general in goal.given else self._here(goal, source)
        values = [lowered(self.theorem, text) for text in texts]
        values[:0] = [Var(OUTCOME)] * (_at_an_outcome(general) != general)
        values += [COORDINATE] * (COORDINATE.name in goal.names)
        places = [k for k, x in enumerate(clauses(general)) if len(x.unknowns) == len(values)]

        def using(known: Sequent, done: int = 0) -> Inference:
            if done == len(places):
                return self._hiding(general).following(later)(known)
            law = Specialise(general, places[done], tuple(values))
            return self.by(known, law, lambda more: using(more, done + 1))

        return using(goal)

    def _known(self, source: Source) -> Expr:
        text = self.theorem._outline[source - 1].statement if isinstance(source, int) else source
        return lowered(self.theorem, text)

    def _here(self, goal: Sequent, source: Source) -> Expr:
        """Return a statement, said of the outcome at hand if the goal has one."""
        statement = self._known(source)
        return _at_an_outcome(statement) if OUTCOME in goal.names else statement

    def _hiding(self, statement: Expr) -> _Filler:
        return replace(self, hidden=self.hidden | {statement})

    def by(self, goal: Sequent, law: Law, *finishes: _Finish) -> Inference:
        """Apply a law. Its main goals are finished as given, and its conditions by a search."""
        pending, proofs = iter(finishes), []
        for part in premises(goal, law):
            assert isinstance(part, Sequent)
            proofs.append(self._search(part) if part.side else next(pending)(part))
        return Inference(law, tuple(proofs))

    def _search(self, goal: Sequent) -> Inference:
        for hypothesis in goal.given:
            if nameless(hypothesis) == nameless(goal.claim):
                return self._restate(goal, hypothesis)
        for hypothesis in goal.given:
            if (denial := negation(hypothesis)) in goal.given:
                return Inference(Refute(hypothesis), (Inference(Normalise((denial,))),))
        seen = tuple(x for x in goal.given if x not in self.hidden and not _is_about_a_power(x))
        near = tuple(x for x in seen if symbols(x) <= symbols(goal.claim))
        if goal.side and (proof := Prover(TACTICS, _BUDGET).at_sight(Sequent(near, goal.claim))):
            return proof
        return searched(Sequent(seen, goal.claim), self.aim)

    def _restate(self, goal: Sequent, hypothesis: Expr, names: tuple[Var, ...] = ()) -> Inference:
        """Prove what a hypothesis says, by taking both apart alike."""

        def inside(*more: Var) -> _Finish:
            return lambda part: self._restate(part, hypothesis, (*names, *more))

        match goal.claim:
            case Binder(op="forall", index=index):
                name = Var(fresh(index, symbols(conjunction((goal.claim, *goal.given)))))
                return self.by(goal, Introduce(name), inside(name))
            case Call("and" | "implies"):
                return self.by(goal, Introduce(Var("")), inside(), inside())
        for place, clause in enumerate(clauses(hypothesis)):
            if len(clause.unknowns) == len(names):
                said = clause.at(names)[1]
                if nameless(said) == nameless(goal.claim):
                    law, done = Specialise(hypothesis, place, names), Inference(Normalise((said,)))
                    return done if said in goal.given else self.by(goal, law, _always(done))
        return searched(goal, self.aim)


def _always(proof: Inference) -> _Finish:
    return lambda _: proof


def _is_about_a_power(hypothesis: Expr) -> bool:
    """Return whether it lists the ways for a power to be defined, each a case for a search."""
    return any(isinstance(term, Call) and term.op == "or" for term in walk(hypothesis))


def moves_in(moves: Iterable[Move]) -> Iterator[Move]:
    """Yield some moves, and all those inside them."""
    for move in moves:
        yield move
        match move:
            case Have(by=inner) | Total(of=Have(by=inner)):
                yield from moves_in(inner)
            case Cases(_, first, second) | Induction(first, second):
                yield from moves_in((*first, *second))


def _sources(moves: Iterable[Move]) -> Iterator[int]:
    """Yield the numbers of the lines that are totalled or specialised."""
    for move in moves_in(moves):
        match move:
            case At(int(line)) | Total(_, int(line)):
                yield line
