"""A proof that the kernel has checked: to read, to save, and to check again."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path

from theorykit.errors import ProofError
from theorykit.files import replace_file
from theorykit.formula.formula import Formula
from theorykit.kernel.evaluation.models import Model
from theorykit.kernel.verdict import (
    GeneralProblem,
    Inference,
    MatrixProblem,
    Problem,
    check_model,
    check_proof,
    is_witness,
)
from theorykit.prover import certificate
from theorykit.prover.explaining.arguments import argue
from theorykit.prover.explaining.assumptions import assumptions
from theorykit.prover.explaining.document import Document, Line
from theorykit.prover.explaining.steps import cited, explain
from theorykit.prover.statement import any_problem
from theorykit.terms import Expr


@dataclass(frozen=True)
class Proof(Document):
    """A claim, its hypotheses and their proof. Making one runs the kernel, so none is unchecked.

    With `where_defined`, the claim is proved only at the points where it has a value.
    """

    claim: Formula
    given: tuple[Formula, ...]
    where_defined: bool
    _inferences: tuple[Inference, ...] = field(repr=False)
    _witness: certificate.Witness = field(default=None, repr=False, compare=False)
    #: The hypotheses that declare the letters. Without them they are guessed.
    _declared: tuple[Expr, ...] | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        problem, witness = self._problem, self._witness
        check_proof(problem, self._inferences)
        if isinstance(problem, GeneralProblem) and isinstance(witness, Model):
            check_model(problem, witness)
        elif isinstance(problem, GeneralProblem) or isinstance(witness, Model):
            raise ProofError("the witness is missing, or is of the wrong kind")
        elif witness is not None and not is_witness(problem, witness):
            raise ProofError("the witness does not meet the hypotheses")

    @cached_property
    def _problem(self) -> Problem | GeneralProblem:
        return any_problem(self.claim, self.given, self.where_defined, self._declared)

    @property
    def _unstated(self) -> tuple[Expr, ...]:
        problem = self._problem
        return problem.given[len(self.given) :] if isinstance(problem, GeneralProblem) else ()

    @property
    def may_be_vacuous(self) -> bool:
        """Whether no point is known to meet the hypotheses, as in a certificate of version 1."""
        return self._witness is None and bool(self.given or self.where_defined)

    @property
    def assumes(self) -> tuple[str, ...]:
        """What the claim is taken to mean: which letters are constants, and what exists."""
        problem = self._problem
        return assumptions(problem, self._unstated) if isinstance(problem, GeneralProblem) else ()

    @property
    def facts(self) -> tuple[str, ...]:
        """The names of the standard facts that the proof cites."""
        return cited(self._inferences)

    def to_json(self) -> str:
        """The certificate, which `recheck` verifies."""
        statement = self.claim, self.given, self.where_defined
        return certificate.dumps(*statement, self._inferences, self._witness, self._unstated)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the certificate to a file."""
        replace_file(path, f"{self.to_json()}\n".encode())

    def _lines(self) -> Iterator[Line]:
        if isinstance(self._problem, Problem):
            yield from explain(list(self._problem.goals()), self._inferences)
            return
        if self.assumes:
            yield Line((f"taking {'; '.join(self.assumes)}",))
        yield from argument(self._problem, self._inferences)


def argument(problem: GeneralProblem, proofs: tuple[Inference, ...]) -> Iterable[Line]:
    """Return the lines of the proof of a claim beyond real variables."""
    if isinstance(problem, MatrixProblem):
        from theorykit.prover.matrices import explaining  # it loads the search, unlike `recheck`

        return explaining.lines(problem, proofs[0])
    return argue(problem, proofs)


def recheck(path: str | PathLike[str]) -> Proof:
    """Verify a saved certificate against the claim that it states, with the kernel alone.

    Raises `TheorykitError` if the file is unreadable, of a newer version, or not a proof.
    """
    parts = certificate.load(Path(path))
    try:
        return Proof(*parts)
    except ProofError as error:
        raise ProofError(f"{path} does not prove its claim ({error}); prove it afresh") from None
