"""Version spaces of a finite class, and the exact chance that one holds a bad hypothesis."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import accumulate, compress
from math import lcm
from operator import ne, or_

import numpy as np
from flint import fmpq, fmpz

from theorykit.errors import InputError, LimitError
from theorykit.metrics.exact import INT64_MAX, Number, fraction, shown
from theorykit.pac.experiments.finite_classes import Hypothesis, check_size
from theorykit.pac.experiments.simulation import (
    DEFAULT_TRIALS,
    Progress,
    Simulation,
    count_failures,
)
from theorykit.pac.inputs import chance, whole

MAX_TERMS = 2**19  # visited by inclusion and exclusion
MAX_BITS = 2**18  # in the denominator of an exact probability
_COMPARISONS = 2**22  # of one error region with another


@dataclass(frozen=True, init=False)
class FiniteProblem:
    """A finite class, a target concept, and a distribution on the instances (uniform by default).

    The concept need not be in the class.

    >>> problem = FiniteProblem([(1, 1), (0, 1), (0, 0)], concept=(0, 1), sampling=["1/4", "3/4"])
    >>> problem.version_space([1])
    ((1, 1), (0, 1))
    >>> problem.failure_probability(n=2, epsilon=0.1)
    Fraction(5, 8)
    """

    hypotheses: tuple[Hypothesis, ...]
    concept: Hypothesis
    sampling: tuple[Fraction, ...]

    def __init__(
        self,
        hypotheses: Iterable[Sequence[int]],
        concept: Sequence[int],
        sampling: Sequence[Number] | None = None,
    ) -> None:
        size = len(concept := _labels(concept, "concept"))
        distinct: dict[Hypothesis, None] = {}
        for count, hypothesis in enumerate(hypotheses, 1):
            check_size(count, size, "the class")
            distinct[_labels(hypothesis, "a hypothesis", size)] = None
        if not distinct:
            raise InputError("the class is empty; give at least one hypothesis")
        object.__setattr__(self, "hypotheses", tuple(distinct))
        object.__setattr__(self, "concept", concept)
        object.__setattr__(self, "sampling", _distribution(sampling, size))

    def error(self, hypothesis: Sequence[int]) -> Fraction:
        """Return the probability of the instances that the hypothesis gets wrong."""
        labels = _labels(hypothesis, "hypothesis", len(self.concept))
        return Fraction(sum(compress(self._weights, map(ne, labels, self.concept))), self._scale)

    def version_space(self, train: Iterable[int]) -> tuple[Hypothesis, ...]:
        """Return the hypotheses that agree with the concept on all the training instances."""
        seen = {whole(x, "a training instance", 0, len(self.concept) - 1) for x in train}
        return tuple(h for h in self.hypotheses if all(h[x] == self.concept[x] for x in seen))

    # A bad hypothesis survives just when the sample misses its error region. The indicator of
    # "no region is missed" is the product of (1 - [R is missed]), and missing R and S is missing
    # their union. Multiplying out, with like terms collected, leaves a signed sum of [U is missed],
    # each of which has probability (1 - P(U))^n.
    def failure_probability(self, n: int, epsilon: Number) -> Fraction:
        """Return the chance that after `n` draws the version space has an error above epsilon."""
        n = whole(n, "n", 0)
        if n * (self._scale - 1).bit_length() > MAX_BITS:
            raise LimitError(
                f"at n = {shown(n)} the exact probability has over {MAX_BITS} bits; "
                "lower n, or use simulate"
            )
        signs = self._union_weights(self._bad_regions(epsilon))
        safe = sum((sign * fmpz(self._scale - mass) ** n for mass, sign in signs.items()), fmpz(0))
        failure = 1 - fmpq(safe, fmpz(self._scale) ** n)
        return Fraction(int(failure.p), int(failure.q))

    def simulate(
        self,
        n: int,
        epsilon: Number,
        trials: int = DEFAULT_TRIALS,
        *,
        seed: int = 0,
        progress: Progress | None = None,
    ) -> Simulation:
        """Count the samples whose version space holds an error above `epsilon`."""
        n, size = whole(n, "n", 0, INT64_MAX), len(self.concept)
        bad = self._bad_regions(epsilon)
        regions = np.array([[r >> x & 1 for r in bad] for x in range(size)], dtype=np.float32)
        chances = np.array(self.sampling, dtype=float)

        def batch(rng: np.random.Generator, count: int) -> int:
            seen = (rng.multinomial(n, chances, size=count) > 0).astype(np.float32)
            return int((seen @ regions == 0).any(axis=1).sum())

        failures = count_failures(batch, max(size, len(bad)), trials, seed, progress)
        return Simulation(n, chance(epsilon, "epsilon", closed=True), int(trials), failures)

    @cached_property
    def _scale(self) -> int:
        return lcm(*(p.denominator for p in self.sampling))

    @cached_property
    def _weights(self) -> list[int]:
        return [int(p * self._scale) for p in self.sampling]

    def _union_weights(self, regions: list[int]) -> dict[int, int]:
        """Return the weights of the unions of regions, with their signs in inclusion and exclusion.

        An instance that is in no later region is kept only as weight, so more terms are alike.
        """
        later = [*accumulate(reversed(regions), or_, initial=0)][-2::-1]
        weigh = cache(lambda mask: sum(compress(self._weights, map(int, bin(mask)[:1:-1]))))
        terms, visited = {(0, 0): 1}, 0
        for region, needed in zip(regions, later, strict=True):
            if (visited := visited + len(terms)) > MAX_TERMS:
                raise LimitError(
                    f"the exact probability for these {len(self.hypotheses)} hypotheses takes over "
                    f"{MAX_TERMS} terms; use a smaller class, or simulate"
                )
            product: dict[tuple[int, int], int] = {}
            for (union, weight), sign in terms.items():
                for mask, signed in ((union, sign), (union | region, -sign)):
                    key = mask & needed, weight + weigh(mask & ~needed)
                    product[key] = product.get(key, 0) + signed
            terms = {key: sign for key, sign in product.items() if sign}
        return {weight: sign for (_, weight), sign in terms.items()}

    def _bad_regions(self, epsilon: Number) -> list[int]:
        """Return the least error regions above `epsilon`, as bit masks."""
        most = chance(epsilon, "epsilon", closed=True) * self._scale
        bits = [1 << x if weight else 0 for x, weight in enumerate(self._weights)]
        wrong = (list(map(ne, h, self.concept)) for h in self.hypotheses)
        bad = {sum(compress(bits, w)) for w in wrong if sum(compress(self._weights, w)) > most}
        minimal: list[int] = []
        for region in sorted(bad):  # a subset is the smaller number
            # Keeping a superset costs time but is never wrong, so the comparison is cut short.
            if not any(region & kept == kept for kept in minimal[: _COMPARISONS // len(bad)]):
                minimal.append(region)
        return minimal


def _labels(values: Sequence[int], name: str, size: int | None = None) -> Hypothesis:
    labels = tuple(values) if isinstance(values, Sequence | np.ndarray) else ()
    if not labels or not all(label in (0, 1) for label in labels):
        raise InputError(f"{name} is {shown(values)}; give a tuple of the labels 0 and 1")
    if size not in (None, len(labels)):
        raise InputError(f"{name} has {len(labels)} labels; give {size}, as the concept has")
    return tuple(map(int, labels))


def _distribution(sampling: Sequence[Number] | None, size: int) -> tuple[Fraction, ...]:
    if sampling is None:
        return (Fraction(1, size),) * size
    if isinstance(sampling, str) or not isinstance(sampling, Sequence | np.ndarray):
        raise InputError(f"sampling is {shown(sampling)}; give a list of probabilities")
    chances = tuple(fraction(p, "a probability in sampling") for p in sampling)
    if len(chances) != size or min(chances) < 0 or sum(chances) != 1:
        raise InputError(
            f"sampling is {shown(sampling)}; give {size} exact probabilities that add up to 1, "
            'such as "1/3"'
        )
    return chances
