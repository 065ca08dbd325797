"""Hypothesis strategies for the inputs of metrics and of learning theory."""

from __future__ import annotations

import math
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from random import Random
from typing import Any, TypeVar

import numpy as np

from theorykit.errors import InputError, MissingExtraError
from theorykit.metrics import ConfusionMatrix
from theorykit.metrics.exact import Array, Count, shown
from theorykit.nfl.world import Concept, Learner, Sample, all_concepts, as_count
from theorykit.testing.inputs.hard_scores import HARD_SCORES, ScoreSet, dtype_of

try:
    from hypothesis import strategies as st
    from hypothesis.extra.numpy import from_dtype
except ImportError as error:
    raise MissingExtraError("theorykit.testing.strategies", "testing") from error

__all__ = [
    "SCORE_KINDS",
    "concepts",
    "confusion_matrices",
    "distributions",
    "folds",
    "hypothesis_classes",
    "labelled_predictions",
    "labelled_scores",
    "labels",
    "learners",
    "numbers",
    "priors",
    "scores",
]

T = TypeVar("T")

#: The kinds of scores that are drawn by default. Each gives an array of float64 or of int64.
SCORE_KINDS = ("probabilities", "floats", *HARD_SCORES)
_ON_REQUEST = ("any_dtype", "mixed_types")
_DTYPES = ("f8", "f4", "f2", ">f8", "i8", "u8", "i4", "u4", "i1", "u2", "?")


def _exactly(size: int, element: st.SearchStrategy[T]) -> st.SearchStrategy[list[T]]:
    return st.lists(element, min_size=size, max_size=size)


def confusion_matrices(
    counts: st.SearchStrategy[Count] | None = None,
) -> st.SearchStrategy[ConfusionMatrix]:
    """Return matrices with cells from `counts`: by default small, often 0, or as large as 10^30."""
    cell = st.integers(0, 6) | st.integers(0, 10**30) if counts is None else counts
    return st.builds(ConfusionMatrix, cell, cell, cell, cell)


def labels(*, min_each: int = 1, max_size: int = 20) -> st.SearchStrategy[Array]:
    """Return arrays of 0 and 1, with at least `min_each` of both. Often one class is rare."""
    least = [0, 1] * as_count(min_each, "min_each", 0)
    room = as_count(max_size, "max_size", len(least)) - len(least)
    mixed = st.lists(st.integers(0, 1), max_size=room)
    lopsided = st.builds(lambda label, n: [label] * n, st.integers(0, 1), st.integers(0, room))
    rows = st.one_of(mixed, mixed.map(list), lopsided)  # a plain repeat would be dropped
    return rows.flatmap(lambda more: st.permutations(least + more)).map(_int64)


def _int64(values: Iterable[int]) -> Array:
    return np.array(values, dtype=np.int64)


def numbers() -> st.SearchStrategy[int | float | Fraction | Decimal]:
    """Return ints, floats, Fractions and Decimals that differ by less than a float can show."""
    edges = (math.inf, 1.0, math.nextafter(1, 2), 5e-324, 0.0, 2.0**53, 10**400)
    return st.one_of(
        st.sampled_from([0.1, Fraction(1, 10), Decimal("0.1"), *edges, *(-x for x in edges)]),
        st.integers(2**53 - 1, 2**53 + 2),
        st.fractions(-1, 1, max_denominator=4),
        st.decimals(-1, 1, places=1),
    )


def scores(size: int, *, kinds: Iterable[str] = SCORE_KINDS) -> st.SearchStrategy[Array]:
    """Return arrays of `size` scores of one of the `kinds`, with no NaN. Ties are common in each.

    Besides `SCORE_KINDS`, there are `"any_dtype"`, and `"mixed_types"` for arrays of `numbers`.
    """
    size = as_count(size, "size", 0)
    return st.one_of([_scores(size, kind) for kind in _as_kinds(kinds)])


def _as_kinds(kinds: Iterable[str]) -> tuple[str, ...]:
    chosen, known = (kinds,) if isinstance(kinds, str) else (*kinds,), (*SCORE_KINDS, *_ON_REQUEST)
    if not chosen or not all(kind in known for kind in chosen):
        raise InputError(f"kinds is {shown(chosen)}; choose from {', '.join(known)}")
    return chosen


def _scores(size: int, kind: str) -> st.SearchStrategy[Array]:
    def array(element: st.SearchStrategy[Any], dtype: str) -> st.SearchStrategy[Array]:
        levels = st.lists(element, min_size=2, max_size=max(size, 2))
        rows = levels.flatmap(lambda drawn: _exactly(size, st.sampled_from(drawn)))
        return rows.map(lambda drawn: np.array(drawn, dtype))

    def of_dtype(dtype: str) -> st.SearchStrategy[Array]:
        return array(from_dtype(np.dtype(dtype), allow_nan=False), dtype)

    def of_set(score_set: ScoreSet) -> st.SearchStrategy[Array]:
        # A few neighbours show a fault in precision, and the whole set one in range.
        near = [score_set[start : start + 3] for start in range(len(score_set) - 1)]
        parts = st.sampled_from(near) | st.just(score_set)
        rows = parts.flatmap(lambda part: _exactly(size, st.sampled_from(part)))
        return rows.map(lambda drawn: np.array(drawn, dtype_of(score_set)))

    if kind in HARD_SCORES:
        return st.sampled_from(HARD_SCORES[kind]).flatmap(of_set)
    if kind == "any_dtype":
        return st.sampled_from(_DTYPES).flatmap(of_dtype)
    if kind == "mixed_types":
        return array(numbers(), "object")
    finite = st.floats(allow_nan=False, allow_infinity=False)
    return array(st.floats(0, 1) if kind == "probabilities" else finite, "float64")


def labelled_scores(
    *, kinds: Iterable[str] = SCORE_KINDS, min_each: int = 1, max_size: int = 20
) -> st.SearchStrategy[tuple[Array, Array]]:
    """`(y_true, y_score)`, as `labels` and `scores` draw them."""
    chosen = _as_kinds(kinds)
    return labels(min_each=min_each, max_size=max_size).flatmap(
        lambda y: st.tuples(st.just(y), scores(len(y), kinds=chosen))
    )


def labelled_predictions(
    *, min_each: int = 0, max_size: int = 20
) -> st.SearchStrategy[tuple[Array, Array]]:
    """`(y_true, y_pred)` of 0 and 1. Any cell of their confusion matrix may be empty."""
    return labels(min_each=min_each, max_size=max_size).flatmap(
        lambda y: st.tuples(st.just(y), _exactly(len(y), st.integers(0, 1)).map(_int64))
    )


def folds(size: int) -> st.SearchStrategy[list[tuple[Array, Array]]]:
    """Return the `(train, test)` positions of two or more folds of `size` rows, even or uneven."""

    def split(k: int) -> st.SearchStrategy[list[tuple[Array, Array]]]:
        spare = _exactly(size - k, st.integers(0, k - 1))
        homes = spare.flatmap(lambda more: st.permutations([*range(k), *more])).map(_int64)
        return homes.map(
            lambda home: [(np.flatnonzero(home != i), np.flatnonzero(home == i)) for i in range(k)]
        )

    return st.integers(2, as_count(size, "size", 2)).flatmap(split)


def concepts(size: int) -> st.SearchStrategy[Concept]:
    """Return tuples with a label, 0 or 1, for each of `size` instances."""
    return _exactly(as_count(size, "size", 1), st.integers(0, 1)).map(tuple)


def hypothesis_classes(size: int, *, max_size: int = 10) -> st.SearchStrategy[tuple[Concept, ...]]:
    """Return classes of 1 to `max_size` distinct hypotheses on `size` instances."""
    most = as_count(max_size, "max_size", 1)
    return st.lists(concepts(size), min_size=1, max_size=most, unique=True).map(tuple)


def distributions(size: int) -> st.SearchStrategy[list[Fraction]]:
    """`size` exact probabilities that add up to 1. Some may be 0."""
    return _exactly(as_count(size, "size", 1), st.integers(0, 5)).filter(any).map(_normalised)


def _normalised(weights: list[int]) -> list[Fraction]:
    return [Fraction(weight, sum(weights)) for weight in weights]


def priors(size: int) -> st.SearchStrategy[dict[Concept, Fraction]]:
    """Return distributions over all the concepts on `size` instances."""
    every = all_concepts(as_count(size, "size", 1))
    return distributions(len(every)).map(lambda chances: dict(zip(every, chances, strict=True)))


def learners(size: int) -> st.SearchStrategy[Learner]:
    """Return arbitrary learners, deterministic on some samples and stochastic on others."""
    every = all_concepts(as_count(size, "size", 1))

    def learner(seed: int) -> Learner:
        def learn(sample: Sample) -> Concept | dict[Concept, Fraction]:
            draws = Random(f"{seed} {[(int(x), int(label)) for x, label in sample]}")
            if draws.random() < 0.3:
                return draws.choice(every)
            chances = _normalised([draws.randint(1, 9), draws.randint(0, 9)])
            return dict(zip(draws.sample(every, 2), chances, strict=True))

        return learn

    return st.builds(learner, st.integers(0, 10**6))
