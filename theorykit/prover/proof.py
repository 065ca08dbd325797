"""A proof that the kernel has checked: to read, to save, and to check again."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from theorykit.errors import ProofError
from theorykit.files import replace_file
from theorykit.formula.formula import Formula
from theorykit.kernel.verdict import Inference, check_proof
from theorykit.prover import certificate
from theorykit.prover.explaining.document import Document, Line
from theorykit.prover.explaining.steps import cited, explain
from theorykit.prover.statement import problem_of


@dataclass(frozen=True)
class Proof(Document):
    """A claim, its hypotheses and their proof. Making one runs the kernel, so none is unchecked.

    With `where_defined`, the claim is proved only at the points where it has a value.
    """

    claim: Formula
    given: tuple[Formula, ...]
    where_defined: bool
    _inferences: tuple[Inference, ...] = field(repr=False)

    def __post_init__(self) -> None:
        check_proof(problem_of(self.claim, self.given, self.where_defined), self._inferences)

    @property
    def facts(self) -> tuple[str, ...]:
        """The names of the standard facts that the proof cites."""
        return cited(self._inferences)

    def to_json(self) -> str:
        """The certificate, which `recheck` verifies."""
        return certificate.dumps(self.claim, self.given, self.where_defined, self._inferences)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the certificate to a file."""
        replace_file(path, f"{self.to_json()}\n".encode())

    def _lines(self) -> Iterator[Line]:
        goals = problem_of(self.claim, self.given, self.where_defined).goals()
        yield from explain(list(goals), self._inferences)


def recheck(path: str | PathLike[str]) -> Proof:
    """Verify a saved certificate against the claim that it states, with the kernel alone.

    Raises `TheorykitError` if the file is unreadable, of a newer version, or not a proof.
    """
    parts = certificate.load(Path(path))
    try:
        return Proof(*parts)
    except ProofError as error:
        raise ProofError(f"{path} does not prove its claim ({error}); prove it afresh") from None
