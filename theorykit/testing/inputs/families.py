"""The inputs of an audit: every tiny one, the known traps, seeded random ones, then large ones."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product
from typing import TypeAlias

from theorykit.testing.inputs.cases import Case
from theorykit.testing.inputs.draws import Draws
from theorykit.testing.inputs.hard_scores import HARD_SCORES, ScoreSet, dtype_of
from theorykit.testing.inputs.tables import large_table, small_tables
from theorykit.testing.reference import Metric

#: Inputs by the kind of trouble that they look for.
Families: TypeAlias = dict[str, list[Case]]

#: Rows of the large inputs. Pairs overflow an int32 from 92,682 rows, and the product under the
#: root of the MCC overflows an int64 from 110,218.
SIZES = (300, 1_200, 5_000, 20_000, 130_000, 400_000)
_MOST_DISTINCT = 130_000  # scores in a large input
_CELLS = ((1, 1), (1, 0), (0, 1), (0, 0))  # the label and the prediction of TP, FN, FP and TN
_NARROW_SCORES: dict[str, ScoreSet] = {
    "float32": (-3.0, 0.0, 0.25, 0.5, 0.5 + 2**-24, 1.0, 20.0, 30.0),
    "float16": (-3.0, 0.0, 0.25, 0.5, 0.5 + 2**-11, 1.0, 6e4),
    "bool": (0, 1),
    "int8": (-128, -127, -1, 0, 1, 127),
    "uint8": (0, 1, 2, 128, 255),
    "int64": (-(2**63), -1, 0, 1, 2**63 - 1),
    "uint64": (0, 1, 2**63, 2**64 - 2, 2**64 - 1),
}
_NARROW_PROBABILITIES: dict[str, ScoreSet] = dict.fromkeys(
    ("float32", "float16"), (0.125, 0.25, 0.5, 0.875)
)
_HARD_PROBABILITIES: dict[str, ScoreSet] = {
    "ties": (0.25, 0.5, 0.75),
    "nearly sure": (1e-300, 1e-20, 1e-10, 1e-5, 1e-3, 1 - 1e-3, 1 - 1e-5, 1 - 1e-10, 1 - 2**-53),
    "sure": (0.0, 0.5, 1.0),
}
_LABEL_DTYPES = ("bool", "int8", "uint8", "float32", "float64")
#: Each is a float whose printed decimal is its exact value.
_WEIGHTS = {
    "whole weights": (1.0, 2.0, 3.0, 7.0),
    "fractional weights": (0.25, 0.5, 1.5, 2.75),
    "zero weights": (0.0, 1.0, 1.0, 2.0),
    "uneven weights": (2.0**-7, 1.0, 1000.0),
}


def small_cases(metric: Metric, seed: int, all_dtypes: bool, weighted: bool = False) -> Families:
    """Return inputs of up to 100 rows, the plainest first."""
    draws = Draws(seed)
    if metric.width:
        families = small_tables(metric.width, draws, all_dtypes)
    elif metric.classes:
        families = _of_classes(metric.classes, draws)
    elif metric.takes_probabilities:
        families = _forecast(draws)
    else:
        families = _scored(draws) if metric.ranks else _predicted(draws)
    if weighted:
        plain = families["ordinary"][::3] + families.get("ties", [])[-12:]
        for kind, weights in _WEIGHTS.items():
            families[kind] = [
                replace(case, weights=tuple(draws.pick(weights) for _ in case.labels))
                for case in plain
            ]
    if all_dtypes:
        for dtype in _LABEL_DTYPES[1:] if metric.classes > 2 else _LABEL_DTYPES:
            other = {} if metric.ranks else {"dtype": dtype}
            families[f"{dtype} labels"] = [
                replace(case, label_dtype=dtype, **other)  # type: ignore[arg-type]
                for case in families["ordinary"][::4]
            ]
        narrow = _NARROW_PROBABILITIES if metric.takes_probabilities else _NARROW_SCORES
        for dtype, score_set in narrow.items() if metric.ranks and not metric.width else ():
            families[f"{dtype} scores"] = list(_from_score_set(score_set, dtype, draws))
    empty = Case((), (), "float64" if metric.ranks else "int64", width=metric.width)
    return families | {"empty": [empty]}


def _scored(draws: Draws) -> Families:
    rising = (0.2, 0.4, 0.6, 0.8)
    tiny = [Case(y, rising[:size]) for size in (2, 3, 4) for y in product((0, 1), repeat=size)]
    ordinary = [case for case in tiny if len(set(case.labels)) == 2]
    for size, share in product((3, 5, 7, 10, 13, 17, 24, 33, 64, 100), (0.5, 0.5, 0.05, 0.95)):
        labels, lead = draws.labels(size, share), draws.pick((-0.2, 0, 0.2, 0.2))
        scores = tuple(0.2 + 0.6 * draws.random() + lead * label for label in labels)
        ordinary.append(Case(labels, scores))
    families = {"ordinary": ordinary}
    for kind, score_sets in HARD_SCORES.items():
        families[kind] = [
            case
            for score_set in score_sets
            for case in _from_score_set(score_set, dtype_of(score_set), draws)
        ]
    for size, levels in product((3, 3, 4, 4, 5, 6, 20, 50), (1, 2, 3, 5, 10)):
        scores = tuple(draws.pick(range(levels)) / levels for _ in range(size))
        families["ties"].append(Case(draws.labels(size), scores))
    families["one class"] = [Case((y,) * n, rising[:n]) for n in (1, 2, 4) for y in (0, 1)]
    families["nan"] = [
        Case(labels, tuple(math.nan if i in holes else rising[i] for i in range(len(labels))))
        for labels in ((0, 1), (1, 0), (0, 1, 0, 1))
        for holes in ({0}, {1}, {len(labels) - 1}, range(4))
    ]
    return families


def _forecast(draws: Draws) -> Families:
    """Return inputs whose scores are probabilities."""
    scored = _scored(draws)
    ordinary = [
        replace(case, values=tuple(min(max(p, 0.02), 0.98) for p in case.values))
        for case in scored["ordinary"]
    ]
    hard = {
        kind: list(_from_score_set(probabilities, "float64", draws))
        for kind, probabilities in _HARD_PROBABILITIES.items()
    }
    hard["sure"] += [Case((0, 1), (0.0, 1.0)), Case((0, 1, 1), (0, 1, 0), "int64")]
    return {"ordinary": ordinary, **hard, "one class": scored["one class"], "nan": scored["nan"]}


def _from_score_set(score_set: ScoreSet, dtype: str, draws: Draws) -> Iterator[Case]:
    """Yield each pair of neighbours, the two ends tied, and random rows of close scores."""
    for low, high in pairwise(score_set):
        yield Case((0, 1), (low, high), dtype)
        yield Case((0, 1), (high, low), dtype)
    for end, labels in product((score_set[0], score_set[-1]), ((0, 1), (1, 0))):
        yield Case(labels, (end, end), dtype)
    for size in (3, 3, 4, 4, 5, 6, 8, 12, 20):
        start = draws.pick(range(len(score_set) - 1))
        near = score_set if size % 2 == 0 else score_set[start : start + 3]
        yield Case(draws.labels(size), tuple(draws.pick(near) for _ in range(size)), dtype)


def _predicted(draws: Draws) -> Families:
    def case(counts: Sequence[int]) -> Case:
        rows = [cell for cell, count in zip(_CELLS, counts, strict=True) for _ in range(count)]
        labels, predictions = zip(*sorted(rows, key=lambda _: draws.random()), strict=True)
        return Case(labels, predictions, "int64")

    tiny = sorted(product(range(3), repeat=4), key=sum)[1:]
    uneven = [[draws.pick(range(1, most)) for _ in _CELLS] for most in (4, 8, 25) * 20]
    lopsided = [[draws.pick((0, 1, 2, 24)) for _ in _CELLS] for _ in range(40)]
    return {
        "ordinary": [case(counts) for counts in [*filter(all, tiny), *uneven]],
        "empty cells": [case(counts) for counts in tiny if not all(counts)],
        "imbalance": [case(counts) for counts in lopsided if any(counts)],
    }


def _of_classes(k: int, draws: Draws) -> Families:
    """Return predictions of the classes 0 to k - 1.

    Each occurs, so a function can tell them all.
    """

    def case(labels: Sequence[int], predictions: Sequence[int], more: int) -> Case:
        # Each of `labels` is true at least once, and each of `predictions` is predicted.
        rows = [(y, draws.pick(predictions)) for y in labels]
        rows += [(draws.pick(labels), p) for p in predictions if p not in {p for _, p in rows}]
        for _ in range(more):
            y = min(draws.pick(labels), draws.pick(labels))  # the classes differ in size
            rows.append(
                (y, y if y in predictions and draws.random() < 0.4 else draws.pick(predictions))
            )
        y_true, y_pred = zip(*sorted(rows, key=lambda _: draws.random()), strict=True)
        return Case(y_true, y_pred, "int64")

    every = range(k)
    fewer = [[c for c in every if c != absent] for absent in every]
    return {
        "ordinary": [
            case(every, every, more) for more in (0, 1, 2, 4, 8, 20, 80) for _ in range(12)
        ],
        "never predicted": [case(every, some, more) for more in (0, 3, 20) for some in fewer],
        "never true": [case(some, every, more) for more in (0, 3, 20) for some in fewer],
    }


def large_cases(metric: Metric, seed: int, size: int) -> Iterator[Case]:
    """Yield inputs of about `size` rows: several balanced ones, then one for each rare class."""
    draws = Draws(f"{seed} {size}")
    if metric.width:
        yield large_table(metric.width, draws, size)
        return
    if metric.classes:
        labels, predictions = zip(*product(range(metric.classes), repeat=2), strict=True)
        for _ in range(2):
            repeat = tuple(round((0.5 + draws.random()) * size / len(labels)) for _ in labels)
            yield Case(labels, predictions, "int64", repeat=repeat)
        return
    shapes = [[1 + draws.random() for _ in _CELLS] for _ in range(2 if metric.ranks else 4)]
    if size <= _MOST_DISTINCT:
        shapes += [[1 / size, 2 / size, 0.2, 0.8], [0.7, 0.3, 3 / size, 1 / size]]
    for number, shape in enumerate(shapes):
        repeat = tuple(max(1, round(size * part / sum(shape))) for part in shape)
        labels, predictions = zip(*_CELLS, strict=True)
        if not metric.ranks:
            yield Case(labels, predictions, "int64", repeat=repeat)
        elif number % 2 or size > _MOST_DISTINCT:
            yield Case(labels, (0.75, 0.25, 0.5, 0.25), repeat=repeat)
        else:  # the runs overlap, and every score stays between 0 and 1
            step = 2.0 ** -(size.bit_length() + 1)
            yield Case(labels, (0.4, 0.2, 0.15, 0.01), repeat=repeat, step=step)
