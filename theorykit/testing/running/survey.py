"""Running the whole suite of inputs, as far as the function's speed allows."""

from __future__ import annotations

from dataclasses import dataclass, field

from theorykit.testing.inputs.families import SIZES, large_cases, small_cases
from theorykit.testing.running.trials import Bench, BudgetSpent, Fault, Trial

_MARGIN = 10  # by which a call must outlast quadratic growth to count as a hang
_SLOW = 0.1  # of the time limit: after a call so long, a larger input is not tried
_TOO_SLOW = "the largest inputs: the function needs too much time or memory for them"


@dataclass
class Survey:
    """The trials of each family of inputs, and what was left out."""

    families: dict[str, list[Trial]] = field(default_factory=dict)
    untested: list[str] = field(default_factory=list)

    @property
    def trials(self) -> list[Trial]:
        """Every trial, in the order of the suite."""
        return [trial for family in self.families.values() for trial in family]


def survey(bench: Bench, seed: int, all_dtypes: bool, timeout: float) -> Survey:
    """Try every input. A family is left at its first hang or crash."""
    found, families = Survey(), small_cases(bench.metric, seed, all_dtypes, bool(bench.weight_name))
    try:
        for name, cases in families.items():
            trials = found.families[name] = []
            for case in cases:
                trials.append(bench.trial(case))
                if trials[-1].outcome.fatal:
                    found.untested.append(f"the rest of the family '{name}', after it was fatal")
                    break
        _try_large_inputs(bench, found, seed, timeout)
    except BudgetSpent as reason:
        found.untested = [f"the remaining inputs: {reason}"]
    return found


def _try_large_inputs(bench: Bench, found: Survey, seed: int, timeout: float) -> None:
    """Try larger inputs until the function is too slow for them, which is not a fault."""
    rows = max(len(trial.case) for trial in found.trials)
    seconds = _cost([trial for trial in found.trials if len(trial.case) == rows])
    steep = False  # whether the time has grown more like the square of the rows than like the rows
    for size in SIZES:
        trials = found.families[f"{size} rows"] = []
        if_quadratic = seconds * (size / rows) ** 2
        may_be_slow = _MARGIN * if_quadratic > timeout
        if seconds > _SLOW * timeout or (steep and if_quadratic > timeout / 2):
            return found.untested.append(_TOO_SLOW)
        for case in large_cases(bench.metric, seed, size):
            trial = bench.trial(case)
            if Fault.UNJUDGED in trial.faults:
                return found.untested.append("the largest inputs: the reference failed on one")
            starved = trial.outcome.ending == "memory" or trial.outcome.text.endswith("SIGKILL")
            if starved or (Fault.HANG in trial.faults and may_be_slow):
                return found.untested.append(_TOO_SLOW)
            trials.append(trial)
            if trial.outcome.fatal:
                return found.untested.append("the largest inputs, after a smaller one was fatal")
            if trial.outcome.seconds > 3 * _SLOW * timeout:
                return found.untested.append(_TOO_SLOW)
        steep = _cost(trials) > seconds * (size / rows) ** 1.6
        rows, seconds = size, _cost(trials)
    return None


def _cost(trials: list[Trial]) -> float:
    """Return the seconds that a call may take. The clock counts for work that is done elsewhere."""
    return max(max(t.outcome.seconds for t in trials), min(t.outcome.elapsed for t in trials))
