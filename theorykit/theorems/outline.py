"""A theorem: its statement, the outline of its proof, and how both are shown."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from theorykit.errors import TheorykitError
from theorykit.formula.formula import Formula, parse
from theorykit.kernel.rules.logic import Instantiate
from theorykit.kernel.sequent import Sequent
from theorykit.kernel.verdict import GeneralProblem, Inference, MatrixProblem
from theorykit.prover.explaining.document import (
    Document,
    Line,
    Prose,
    plain,
    with_formulas,
)
from theorykit.prover.explaining.notation import stated
from theorykit.prover.proof import Proof, recheck
from theorykit.prover.statement import general_problem, read_given
from theorykit.terms import Expr
from theorykit.theorems.filling import filled, moves_in, searched
from theorykit.theorems.steps import Have, Use
from theorykit.theorems.witness import witness

_WIDTH = 80  # characters in a line of hypotheses


@dataclass(frozen=True, eq=False)
class Theorem(Document):
    """A general statement, and the idea of its proof."""

    name: str
    title: str
    #: What the symbols stand for, and how the proof goes, in a sentence or two.
    summary: str
    _claim: str
    _given: str
    _outline: Sequence[Have] = field(default=(), repr=False)
    #: More hypotheses, which the search sees only where a move names them.
    _aside: Sequence[str] = field(default=(), repr=False)
    #: Values that meet the hypotheses, if they are hard to find.
    _example: str = field(default="", repr=False)

    @cached_property
    def statement(self) -> Formula:
        """The claim."""
        return parse(self._claim)

    @cached_property
    def given(self) -> tuple[Formula, ...]:
        """The hypotheses."""
        return read_given([*self._aside, self._given])

    @property
    def uses(self) -> tuple[str, ...]:
        """The names of the other theorems that its proof uses."""
        found = (x.uses if isinstance(x, Auxiliary) else (x.name,) for x in self._used())
        return tuple(dict.fromkeys(name for own in found for name in own))

    @cached_property
    def proof(self) -> Proof:
        """The proof, with all its lemmas inside. The kernel checks it on first use."""
        with suppress(TheorykitError):
            stored = recheck(self._certificate)
            if (stored.claim, stored.given) == (self.statement, self.given):
                return stored
        return self._found()

    @property
    def _certificate(self) -> Path:
        """Where the proof is kept, since finding it takes ten times as long as checking it."""
        return Path(__file__).with_name("certificates") / f"{self.name}.json"

    def _found(self) -> Proof:
        """Return the proof that follows the outline. Raises `ProofError` at a line that fails."""
        problem = self._problem
        conditions = [] if isinstance(problem, MatrixProblem) else list(problem.goals())[:-1]
        proofs = [searched(goal, f"a condition of {self.name}") for goal in conditions]
        model = witness(problem, self._example)
        return Proof(self.statement, self.given, False, (*proofs, filled(self)), model)

    @cached_property
    def _problem(self) -> GeneralProblem:
        return general_problem(self.statement.tree, [x.tree for x in self.given], False)

    @property
    def _goal(self) -> Sequent:
        return self._problem.sequent.showing(self._problem.sequent.claim)

    @cached_property
    def _argument(self) -> Inference:
        """The proof that the claim is true wherever it is defined."""
        return self.proof._inferences[-1]

    def _at(self, values: Mapping[Expr, Expr]) -> Instantiate:
        """Return the law that uses this theorem with values in place of some symbols."""
        meaning = self._problem.meaning
        return Instantiate(self.name, meaning.given, meaning.claim, (*values,), (*values.values(),))

    def _used(self) -> list[Theorem]:
        return [move.theorem for move in moves_in(self._outline) if isinstance(move, Use)]

    def _lemmas(self) -> list[Theorem]:
        own = (x for x in self._used() if isinstance(x, Auxiliary))
        return list(dict.fromkeys(lemma for x in own for lemma in (*x._lemmas(), x)))

    def _lines(self) -> Iterator[Line]:
        yield from self._stated(self.title)
        yield from self._proof_lines()

    def _proof_lines(self) -> Iterator[Line]:
        assumes = self.proof.assumes
        for lemma in self._lemmas():
            yield Line(())
            yield from lemma._stated(f"Lemma on {lemma.name}")
            yield from lemma._steps()
        yield from [Line(())] * bool(self._lemmas())
        taking = f", taking {'; '.join(assumes)}" * bool(assumes)
        yield Line((f"Proof{' of the theorem' * bool(self._lemmas())}{taking}:",))
        yield from self._steps()

    def _stated(self, heading: str) -> Iterator[Line]:
        yield Line((f"{heading}: ", *stated(self.statement.tree)))
        rows = list(_grouped(self.given))
        if len(rows) == 1:
            yield Line(("given ", *rows[0]))
        elif rows:
            yield from (Line(("given",)), *(Line(row, level=0) for row in rows))
        yield from [Line((self.summary,))] * bool(self.summary)

    def _steps(self) -> Iterator[Line]:
        for count, line in enumerate(self._outline, start=1):
            says = stated(parse(line.statement or self._claim).tree)
            yield Line(says, with_formulas(line.why), 0, f"({count})")


class Auxiliary(Theorem):
    """A lemma that has no name in the library. It is shown with each theorem that needs it."""

    @cached_property
    def _argument(self) -> Inference:
        return filled(self)


def lemma(
    subject: str,
    summary: str,
    claim: str,
    given: str,
    outline: Sequence[Have],
    aside: Sequence[str] = (),
) -> Auxiliary:
    """Return a lemma, which reasons call "the lemma on" its subject."""
    return Auxiliary(subject, subject, summary, claim, given, outline, aside)


def _grouped(given: Sequence[Formula]) -> Iterator[Prose]:
    """Yield some hypotheses, as many together as fit in a line. One with words stands alone."""
    row: Prose = ()
    for says in (stated(x.tree) for x in given):
        if row and (says[1:] or len(plain((*row, *says))) > _WIDTH):
            yield row
            row = ()
        if says[1:]:
            yield says
        else:
            row = (*row, ", ", *says) if row else says
    yield from [row] * bool(row)
