"""The hunt for a finite model in which a claim fails, and for any that meets its hypotheses."""

from __future__ import annotations

from contextlib import suppress

from theorykit.errors import ProofError
from theorykit.kernel.effort import allowing
from theorykit.kernel.evaluation.models import Model
from theorykit.kernel.verdict import GeneralProblem, Verdict, check_countermodel, check_model
from theorykit.prover.counterexamples.models import Builder

_WORK = 400_000


class ModelHunt:
    """Puts models to the kernel. It keeps the first that it accepts, and the smallest failure."""

    def __init__(self, problem: GeneralProblem, work: int = _WORK) -> None:
        self._left = work
        self.problem, self.builder = problem, Builder(problem.sequent)
        self.witness: Model | None = None
        self.failure: tuple[Verdict, Model] | None = None
        #: How many models met the hypotheses, and how many of those refuted the claim.
        self.count = self.refuting = self._attempts = 0

    @property
    def is_refuted(self) -> bool:
        """Whether a model is in hand in which the claim is false."""
        return self.refuting > 0

    def search(self, attempts: int, enough: int = 4) -> None:
        """Make more attempts, but stop at a failure once `enough` models have been seen."""
        for _ in range(attempts):
            if self.is_refuted and self.count >= enough:
                return
            self._try()

    def find_witness(self, attempts: int) -> Model | None:
        """Return a model of the hypotheses, if so many attempts give one."""
        for attempt in range(attempts):
            if not self.witness:
                self._try(judging=False, is_flat=attempt % 6 < 3)
        return self.witness

    def _try(self, judging: bool = True, is_flat: bool = False) -> None:
        if self._left <= 0:
            return
        self._attempts += 1
        with allowing(self._left) as spent, suppress(ProofError):
            try:
                self._judge(self.builder.model(self._attempts - 1, is_flat), judging)
            finally:
                self._left -= spent()

    def _judge(self, model: Model | None, judging: bool) -> None:
        if model is None:
            return
        check_model(self.problem, model)
        self.witness, self.count = self.witness or model, self.count + 1
        if judging:
            found = check_countermodel(self.problem, model), model
            self.refuting += found[0] == Verdict.REFUTED
            self.failure = min(filter(None, (self.failure, found)), key=_intricacy)


def _intricacy(failure: tuple[Verdict, Model]) -> tuple[bool, int, int]:
    verdict, model = failure
    heights = sum(abs(x.numerator) + x.denominator for x in model.cells.values())
    return verdict != Verdict.REFUTED, len(model.cells), heights
