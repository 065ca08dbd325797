"""Running many trials in batches, and what their count of failures says."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

import numpy as np

from theorykit.errors import LimitError
from theorykit.metrics.exact import Number, shown
from theorykit.pac.inputs import chance, whole

#: Called after each batch with the number of trials in it.
Progress: TypeAlias = Callable[[int], object]

DEFAULT_TRIALS = 10_000
MAX_DRAWS = 10**10  # random numbers in one simulation
MAX_DRAWS_IN_TRIAL = 10**7
_BATCH = 2**17  # random numbers at a time: few enough to stay in the processor's cache


@dataclass(frozen=True)
class Simulation:
    """In `failures` of `trials` samples of size `n`, the error was above `epsilon`."""

    n: int
    epsilon: Fraction
    trials: int
    failures: int

    @property
    def rate(self) -> Fraction:
        """The observed failure rate."""
        return Fraction(self.failures, self.trials)

    def interval(self, level: Number = 0.95) -> tuple[float, float]:
        """Return Clopper and Pearson's confidence interval of the rate.

        >>> low, high = Simulation(76, Fraction(1, 10), trials=100, failures=0).interval()
        >>> low, round(high, 4)
        (0.0, 0.0362)
        """
        from scipy.special import betainccinv, betaincinv

        tail = float(1 - chance(level, "level")) / 2
        failures, successes = self.failures, self.trials - self.failures
        return (
            float(betaincinv(failures, successes + 1, tail)) if failures else 0.0,
            float(betainccinv(failures + 1, successes, tail)) if successes else 1.0,
        )


def count_failures(
    batch: Callable[[np.random.Generator, int], int],
    draws: int,
    trials: int,
    seed: int,
    progress: Progress | None,
) -> int:
    """Add up `batch(rng, count)` over all the trials, each of which takes about `draws` numbers."""
    trials, draws = whole(trials, "trials", 1), max(draws, 1)
    if draws > MAX_DRAWS_IN_TRIAL or draws * trials > MAX_DRAWS:
        raise LimitError(
            f"{shown(trials)} trials of {shown(draws)} random numbers each are too many: the "
            f"limits are {MAX_DRAWS_IN_TRIAL:.0e} in a trial and {MAX_DRAWS:.0e} in all; "
            "use fewer trials or a smaller sample"
        )
    rng = np.random.default_rng(whole(seed, "seed", 0))
    failures, step = 0, max(_BATCH // draws, 1)
    for done in range(0, trials, step):
        count = min(step, trials - done)
        failures += batch(rng, count)
        if progress:
            progress(count)
    return failures
