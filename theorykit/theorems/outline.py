"""A theorem as a statement and the outline of its proof. The prover fills in each step."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from theorykit.errors import ProofError
from theorykit.formula.formula import Formula, parse
from theorykit.kernel.rules.integration import Integrate
from theorykit.kernel.rules.logic import Instantiate, Introduce, Law, Lemma, Split
from theorykit.kernel.sequent import Sequent, symbols
from theorykit.kernel.verdict import GeneralProblem, Inference
from theorykit.prover.counterexamples.model_hunt import ModelHunt
from theorykit.prover.explaining.arguments import argue
from theorykit.prover.explaining.document import Document, Line, supposing
from theorykit.prover.general.engine import Finish, Prover
from theorykit.prover.general.tactics import TACTICS
from theorykit.prover.proof import Proof
from theorykit.prover.statement import general_problem, read_given
from theorykit.terms import (
    APPLIED,
    Apply,
    Binder,
    Call,
    Expr,
    Sort,
    Var,
    applying,
    call,
    children,
    proposition,
    sort,
    walk,
)

_BUDGET = 100_000  # steps, for all the gaps of one outline
_WITNESS_ATTEMPTS = 400


@dataclass(frozen=True)
class Have:
    """A statement, proved by its own steps if it has any. Its `forall`s name their indices.

    With `then`, one of "sum", "prod" and "mean", that total is taken of both its sides.
    """

    statement: str
    steps: Sequence[Step] = ()
    then: str | None = None


@dataclass(frozen=True)
class Use:
    """An earlier theorem, with formulas in place of some of its symbols, such as `X[i]`."""

    theorem: Theorem
    values: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Cases:
    """The steps for where a test holds, and for where it fails."""

    test: str
    if_so: Sequence[Step] = ()
    if_not: Sequence[Step] = ()


Step = Have | Use | Cases


@dataclass(frozen=True, eq=False)
class Theorem(Document):
    """A general statement, and the idea of its proof."""

    name: str
    title: str
    #: What the symbols stand for, and how the proof goes, in a sentence or two.
    summary: str
    _claim: str
    _given: str
    _outline: Sequence[Step] = field(default=(), repr=False)

    @property
    def statement(self) -> Formula:
        """The claim."""
        return parse(self._claim)

    @property
    def given(self) -> tuple[Formula, ...]:
        """The hypotheses."""
        return read_given(self._given)

    @property
    def uses(self) -> tuple[str, ...]:
        """The names of the other theorems that its proof uses."""
        found = (x.uses if isinstance(x, Auxiliary) else (x.name,) for x in _used(self._outline))
        return tuple(dict.fromkeys(name for own in found for name in own))

    def _lines(self) -> Iterator[Line]:
        yield from self._stated(self.title)
        yield from self._proof_lines()

    def _proof_lines(self) -> Iterator[Line]:
        for count, lemma in enumerate(self._lemmas(), start=1):
            yield from lemma._stated(f"Lemma {count}, {lemma.name}")
            yield from argue([lemma._goal], [lemma._argument])
        yield Line(("Proof" + " of the theorem" * bool(self._lemmas()) + ":",))
        yield from self.proof._lines()

    def _stated(self, heading: str) -> Iterator[Line]:
        yield Line((f"{heading}: ", self.statement.tree))
        yield from [Line(supposing(self.given))] if self.given else []
        yield Line((self.summary,))

    def _lemmas(self) -> list[Theorem]:
        own = (x for x in _used(self._outline) if isinstance(x, Auxiliary))
        return list(dict.fromkeys(lemma for x in own for lemma in (*x._lemmas(), x)))

    @property
    def _goal(self) -> Sequent:
        return self._problem.sequent.showing(self._problem.sequent.claim)

    @cached_property
    def proof(self) -> Proof:
        """The proof, found on first use and checked by the kernel, with all its lemmas inside."""
        prover = Prover(TACTICS, _BUDGET)
        *conditions, _ = self._problem.goals()
        proofs = [_required(prover.prove(goal, 1), self, "is defined") for goal in conditions]
        witness = ModelHunt(self._problem, 50 * _BUDGET).find_witness(_WITNESS_ATTEMPTS)
        return Proof(self.statement, self.given, False, (*proofs, self._argument), witness)

    @cached_property
    def _problem(self) -> GeneralProblem:
        return general_problem(self.statement.tree, [x.tree for x in self.given], False)

    @cached_property
    def _argument(self) -> Inference:
        """The proof that the claim is true wherever it is defined."""
        finish = _Filler(self).following(self._outline, self._claim)
        return _required(finish(self._goal), self, "holds")

    def _at(self, values: Mapping[Expr, Expr]) -> Instantiate:
        """Return the law that uses this theorem with values in place of some symbols."""
        meaning = self._problem.meaning
        return Instantiate(self.name, meaning.given, meaning.claim, (*values,), (*values.values(),))


class Auxiliary(Theorem):
    """A lemma that has no name in the library. It is shown with each theorem that needs it."""


def _used(steps: Sequence[Step]) -> Iterator[Theorem]:
    for step in steps:
        if isinstance(step, Use):
            yield step.theorem
        else:
            yield from _used(step.steps if isinstance(step, Have) else (*step.if_so, *step.if_not))


def _required(proof: Inference | None, theorem: Theorem, what: str) -> Inference:
    if proof is None:
        raise ProofError(f"no proof was found that this {what}, in the theorem {theorem.name}")
    return proof


def lowered(theorem: Theorem, text: str) -> Expr:
    """Return a statement or a term in the kernel's terms, with a theorem's random variables."""
    tree = proposition(parse(text).tree)
    if sort(tree) == Sort.SET:
        return tree
    for term in walk(theorem._problem.claim):
        if isinstance(term, Apply) and term.name == APPLIED and isinstance(term.args[0], Var):
            tree = applying(tree, term.args[0].name)
    statement = tree if sort(tree) == Sort.PROPOSITION else call("=", tree, 0)
    problem = theorem._problem
    random = problem.meaning.random
    kinds = (
        ("random", random),
        ("constant", {x for x in symbols(statement) if x.partition("_")[0] not in random}),
    )
    declared = [Call(op, tuple(map(Var, sorted(names)))) for op, names in kinds if names]
    found = general_problem(
        statement, (*declared, problem.claim, *problem.given), False
    ).meaning.claim
    if statement is tree:
        return found
    return children(found.body if isinstance(found, Binder) else found)[0]


class _Filler:
    """Turns the steps of one outline into a proof."""

    def __init__(self, theorem: Theorem) -> None:
        self.theorem, self.prover = theorem, Prover(TACTICS, _BUDGET)

    def following(self, steps: Sequence[Step], aim: str) -> Finish:
        """Return the way to finish a goal by some steps, and then by a search."""
        prover, theorem = self.prover, self.theorem
        if not steps:
            return lambda goal: _required(prover.prove(goal, 2), theorem, f"holds: {aim}")
        rest = self.following(steps[1:], aim)
        match step := steps[0]:
            case Have():
                statement = lowered(theorem, step.statement)
                how = self._introducing(
                    self.following(step.steps, step.statement), bool(step.steps)
                )
                if step.then and isinstance(statement, Binder):
                    rest = self._by(Integrate(step.then, statement), step.statement, rest)
                return self._by(Lemma(statement), step.statement, how, rest)
            case Use(other, values):
                law = other._at({lowered(other, x): lowered(theorem, y) for x, y in values.items()})
                return self._by(law, f"the use of {other.name}", lambda _: other._argument, rest)
            case Cases(test, if_so, if_not):
                ways = (self.following((*own, *steps[1:]), aim) for own in (if_so, if_not))
                return self._by(Split(lowered(theorem, test)), test, *ways)

    def _by(self, law: Law, aim: str, *finishes: Finish) -> Finish:
        return lambda goal: _required(
            self.prover.by(goal, law, *finishes, care=1), self.theorem, f"is sound: {aim}"
        )

    def _introducing(self, then: Finish, is_wanted: bool) -> Finish:
        def finish(goal: Sequent) -> Inference | None:
            claim = goal.claim
            if is_wanted and isinstance(claim, Binder) and claim.op == "forall":
                return self.prover.by(goal, Introduce(Var(claim.index)), finish)
            return then(goal)

        return finish
