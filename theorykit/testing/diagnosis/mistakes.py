"""Known mistakes, each as the function that a program with that mistake computes."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from operator import mul, neg
from statistics import fmean
from typing import Any, TypeAlias

import numpy as np

from theorykit.metrics.columns import Column
from theorykit.metrics.confusion.measures import MEASURES
from theorykit.metrics.exact import Array
from theorykit.metrics.named import OF_CLASSES, OF_TABLES
from theorykit.metrics.ranking.multiclass_auc import one_vs_rest_auc
from theorykit.testing.inputs.cases import Case
from theorykit.testing.reference import OWN, Exact, Metric

Model: TypeAlias = Callable[..., Exact | None]  # of `y_true`, the values, and any weights

_SMALL = 100  # rows
_OF_WEIGHTS: dict[str, Callable[[Array], Array]] = {
    "the weights are ignored": np.ones_like,
    "the weights are truncated to integers": np.trunc,
    "the weights are rounded to integers": np.round,
    "the weights are squared": np.square,
    "the weights only choose rows": np.sign,
    "a weight of 0 is taken as 1": lambda weights: np.where(weights == 0, 1, weights),
}


@dataclass(frozen=True)
class Mistake:
    """A name for a fault, and a model that gives the same wrong values."""

    name: str
    model: Model
    of_weights: bool = False  # such a model is for inputs with uneven weights, and no other is

    def predict(self, case: Case) -> float | None:
        """Return what a function with this mistake returns, or None if that is not a number."""
        if bool(case.weights) != self.of_weights:
            return None
        with np.errstate(all="ignore"):
            value = self.model(*case.arrays(), *[np.array(case.weights)] * self.of_weights)
        return None if value is None else float(value)


class _CachedMetric(Metric):
    """A metric that computes each small pattern of labels and ranks once, for all the models."""

    def exact(self, y_true: Column, values: Column, weights: Column | None = None) -> Exact | None:
        labels, scores = np.asarray(y_true), np.asarray(values)
        if len(labels) > _SMALL and self.name == "average_precision" and labels.any():
            precision, recall = _precision_recall(labels, scores)  # its exact sum takes seconds
            return Fraction(float(np.diff(recall, prepend=0) @ precision))
        if len(labels) > _SMALL or np.isnan(scores).any():
            return super().exact(y_true, values, weights)
        if self.width:
            ranks = (np.unique(column, return_inverse=True)[1].tolist() for column in scores.T)
            return _of_ranks(self.name, tuple(labels.tolist()), tuple(zip(*ranks, strict=True)))
        listed = scores.tolist()
        levels = sorted(set(listed)) if self.ranks else [0, 1]
        pattern = sorted(zip(labels.tolist(), map(levels.index, listed), strict=True))
        return _of_pattern(self.name, self.beta, tuple(pattern))


@lru_cache(maxsize=2**14)
def _of_pattern(
    name: str, beta: Fraction | None, rows: tuple[tuple[int, int], ...]
) -> Exact | None:
    return Metric(name, beta).exact(*np.array(rows, dtype=int).reshape(-1, 2).T)


@lru_cache(maxsize=2**10)
def _of_ranks(
    name: str, labels: tuple[int, ...], rows: tuple[tuple[int, ...], ...]
) -> Exact | None:
    return Metric.named(name).exact(labels, np.array(rows))


def known_mistakes(metric: Metric) -> list[Mistake]:
    """Return the mistakes that can be made in this metric.

    Of two that fit equally, the first is named.
    """
    if metric.name in OWN:
        return []
    weighted = [
        Mistake(name, partial(_reweighted, metric, change), of_weights=True)
        for name, change in _OF_WEIGHTS.items()
    ]
    if metric.takes_probabilities:
        own = _of_forecasts(metric)
    elif metric.width:
        metric = _CachedMetric(metric.name, classes=metric.classes)
        own = _of_tables(metric)
    elif metric.classes:
        own = _of_classes(metric)
    else:
        metric = _CachedMetric(metric.name, metric.beta)
        own = _of_rankings(metric) if metric.ranks else _of_matrices(metric)
    return [Mistake(name, model) for name, model in (*own, *_of_results(metric))] + weighted


def _reweighted(
    metric: Metric, change: Callable[[Array], Array], y: Array, values: Array, weights: Array
) -> Exact | None:
    return metric.exact(y, values, change(weights))


def _of_forecasts(metric: Metric) -> Iterator[tuple[str, Model]]:
    def away_from_the_ends(model: Model) -> Model:  # where a function may also clip
        return lambda y, p: model(y, p) if (np.minimum(p, 1 - p) > 1e-4).all() else None

    def clipped(least: float) -> Model:
        return lambda y, p: metric.exact(y, np.clip(p, least, 1 - least))

    yield from ((name, away_from_the_ends(model)) for name, model in _of_losses(metric))
    for digits in () if metric.width else range(1, 7):
        yield f"probabilities clipped at 1e-{digits}", clipped(10.0**-digits)


def _of_losses(metric: Metric) -> Iterator[tuple[str, Model]]:
    def on(change: Callable[[Array], Any]) -> Model:
        return lambda y, p: metric.exact(y, change(p))

    yield "a sum, not a mean", lambda y, p: _after(metric, lambda mean: mean * len(y))(y, p)
    yield "the sign is flipped", _after(metric, neg)
    if metric.name == "log_loss":
        for base in (2, 10):
            yield f"logarithms to base {base}", _after(metric, partial(mul, 1 / math.log(base)))
    if metric.width:
        yield "a mean over the classes too", _after(metric, partial(mul, 1 / metric.width))
        yield "a hidden softmax", on(_softmax)
        return
    if metric.name == "log_loss":
        yield "the negatives' term is left out", lambda y, p: -np.mean(y * np.log(p))
        yield "it is the Brier score", Metric("brier_score").exact
    else:
        yield "absolute errors, not squared ones", lambda y, p: np.mean(abs(p - y))
        yield "the root of the mean is taken", _after(metric, math.sqrt)
        yield "both classes' errors are added, which doubles it", _after(metric, partial(mul, 2))
        yield "it is the log loss", Metric("log_loss").exact
    yield "the probabilities are taken as those of the class 0", on(lambda p: 1 - p)
    yield "probabilities turned into labels at 0.5", on(lambda p: p > 0.5)
    yield "probabilities turned into labels at 0.5", on(lambda p: p >= 0.5)
    yield "a hidden sigmoid", on(partial(_sigmoid, dtype="float64"))


def _of_classes(metric: Metric) -> Iterator[tuple[str, Model]]:
    stem = metric.name.rpartition("_")[0]
    for name in sorted(OF_CLASSES, key=lambda name: not (stem and name.startswith(stem))):
        if name != metric.name:
            yield f"it is {name}", Metric(name, classes=metric.classes).exact
    yield "the arguments are swapped", lambda y, p: metric.exact(p, y)


def _of_tables(metric: Metric) -> Iterator[tuple[str, Model]]:
    def on(change: Callable[[Array], Any]) -> Model:
        return lambda y, table: metric.exact(y, change(table))

    def untied(own_first: bool) -> Model:
        def model(y: Array, table: Array) -> Exact | None:
            orders = (np.lexsort(((y == c) == own_first, s)) for c, s in enumerate(table.T))
            return metric.exact(y, np.transpose([order.argsort() for order in orders]))

        return model

    def by_size(y: Array, table: Array) -> float:
        return fmean(one_vs_rest_auc(y, table).values(), np.bincount(y).tolist())

    def pooled(y: Array, table: Array) -> Exact | None:
        return Metric("auc").exact(np.eye(metric.width, dtype=int)[y].ravel(), table.ravel())

    for name in OF_TABLES:
        if name != metric.name:
            yield f"it is {name}", Metric(name, classes=metric.classes).exact
    yield "a mean against the rest, weighted by the sizes of the classes", by_size
    yield "a micro average: the AUC of all the cells together", pooled
    yield "ties counted as 0, not one half", untied(False)
    yield "ties counted as 1, not one half", untied(True)
    yield "direction flipped: lower scores are taken as positive", on(np.negative)
    yield "scores turned into predicted labels", on(lambda s: np.eye(metric.width)[s.argmax(1)])
    # The two usual ways to compute it round differently, and so break different ties.
    yield "a hidden softmax", on(_softmax)
    yield "a hidden softmax", on(lambda s: _softmax(s - s.max(1, keepdims=True)))
    for dtype in ("float32", "float16"):
        yield f"scores cast to {dtype}", on(partial(np.asarray, dtype=dtype))


def _softmax(table: Array) -> Array:
    return np.asarray(np.exp(table) / np.exp(table).sum(1, keepdims=True))


def _of_rankings(metric: Metric) -> Iterator[tuple[str, Model]]:
    def on(change: Callable[[Array], Any]) -> Model:
        return lambda y, s: metric.exact(y, change(s))

    def untied(positives_first: bool) -> Model:
        return lambda y, s: metric.exact(y, np.lexsort(((y == 1) == positives_first, s)).argsort())

    def flipped(y: Array, s: Array) -> Exact | None:
        return metric.exact(y, -np.unique(s, return_inverse=True)[1])

    if metric.name == "auc":
        yield "ties counted as 0, not one half", untied(False)
        yield "ties counted as 1, not one half", untied(True)
        yield "direction flipped: lower scores are taken as positive", flipped
        yield (
            "direction flipped whenever the AUC is below one half",
            _after(metric, lambda auc: max(auc, 1 - auc)),
        )
        yield "it is the Gini coefficient, 2*AUC - 1", _after(metric, lambda auc: 2 * auc - 1)
    else:
        yield "ties broken against the positives, not taken together", untied(False)
        yield "ties broken in favour of the positives, not taken together", untied(True)
        yield "direction flipped: lower scores are taken as positive", flipped
        yield (
            "the classes are swapped: 0 is taken as positive",
            lambda y, s: metric.exact(y == 0, s),
        )
        yield "trapezoids under the precision-recall curve, not steps", _trapezoids
        yield "precision interpolated: the best at any higher recall", _interpolated
        yield "precision interpolated at 11 levels of recall", partial(_interpolated, levels=11)
        yield "precision interpolated at 101 levels of recall", partial(_interpolated, levels=101)
        yield "it is the AUC", Metric("auc").exact
    for dtype in ("float64", "float32", "float16"):
        yield f"scores cast to {dtype}", on(partial(np.asarray, dtype=dtype))
    yield "scores truncated to integers", on(np.trunc)
    for digits in range(16):
        yield f"scores rounded to {digits} decimal places", on(partial(np.round, decimals=digits))
    for dtype in ("float64", "float32"):
        sigmoid = partial(_sigmoid, dtype=dtype)
        yield f"a hidden sigmoid in {dtype}, which makes ties of large logits", on(sigmoid)
        yield (
            f"a hidden sigmoid in {dtype}, applied when a score is outside [0, 1]",
            on(partial(_outside_unit_range, sigmoid)),
        )
    yield "scores clipped to [0, 1]", on(lambda s: np.clip(s, 0, 1))
    yield "the signs of the scores are dropped", on(np.abs)
    yield "scores turned into labels at 0.5", on(lambda s: s > 0.5)
    yield "scores turned into labels at 0.5", on(lambda s: s >= 0.5)
    yield "signed zeros told apart: -0.0 is taken as below 0.0", on(_with_zeros_apart)
    yield "infinite scores replaced by the largest floats", on(np.nan_to_num)
    yield "infinite scores dropped", lambda y, s: metric.exact(y[~np.isinf(s)], s[~np.isinf(s)])


def _with_zeros_apart(scores: Array) -> Array:
    return np.asarray(2 * np.unique(scores, return_inverse=True)[1] - np.signbit(scores))


def _sigmoid(scores: Array, dtype: str) -> Array:
    return np.asarray(1 / (1 + np.exp(-scores.astype(dtype))))


def _outside_unit_range(change: Callable[[Array], Array], scores: Array) -> Array:
    return scores if np.all((scores >= 0) & (scores <= 1)) else change(scores)


def _precision_recall(y: Array, scores: Array) -> tuple[Array, Array]:
    """Return precision and recall at each distinct score, from the highest."""
    level = np.unique(scores, return_inverse=True)[1]
    tp, called = (np.bincount(level, weights)[::-1].cumsum() for weights in (y == 1, None))
    return tp / called, tp / tp[-1]


def _trapezoids(y: Array, scores: Array) -> float:
    precision, recall = _precision_recall(y, scores)
    return float(np.trapezoid(np.append(1, precision), np.append(0, recall)))


def _interpolated(y: Array, scores: Array, levels: int | None = None) -> float:
    precision, recall = _precision_recall(y, scores)
    best = np.maximum.accumulate(precision[::-1])[::-1]
    if levels is None:
        return float(np.diff(recall, prepend=0) @ best)
    return float(best[recall.searchsorted(np.linspace(0, 1, levels))].mean())


def _of_matrices(metric: Metric) -> Iterator[tuple[str, Model]]:
    def averaged(y: Array, predicted: Array, by_size: bool) -> float | None:
        both = metric.exact(y, predicted), metric.exact(y == 0, predicted == 0)
        values = [float(value) for value in both if value is not None]
        weights = [float(np.mean(y == 1)), float(np.mean(y == 0))] if by_size else None
        return fmean(values, weights) if len(values) == 2 else None

    others = [_CachedMetric(name) for name in MEASURES if name not in (metric.name, "f_beta")]
    slips: dict[str, Model] = {
        "the arguments are swapped, or FP and FN": lambda y, p: metric.exact(p, y),
        "the classes are swapped: 0 is taken as positive": lambda y, p: metric.exact(y < 1, p < 1),
        "the direction is flipped: predictions are inverted": lambda y, p: metric.exact(y, p < 1),
    }
    for name, model in slips.items():
        twin = next((other for other in others if _same(model, other.exact)), None)
        yield f"it is {twin.name}, as when {name}" if twin else name, model
    for other in others:
        yield f"it is {other.name}", other.exact
    yield "a macro average over both classes", partial(averaged, by_size=False)
    yield "an average over both classes, weighted by their sizes", partial(averaged, by_size=True)
    if metric.beta is not None:
        yield "beta is not squared", Metric("f_beta", Fraction(float(metric.beta) ** 0.5)).exact
    yield "the sign is dropped", _after(metric, abs)


def _same(first: Model, second: Model) -> bool:
    """Return whether two measures agree on a matrix whose cells are distinct primes."""
    arrays = Case((1, 1, 0, 0), (1, 0, 1, 0), "int64", repeat=(3, 7, 17, 41)).arrays()
    return first(*arrays) == second(*arrays)


def _of_results(metric: Metric) -> Iterator[tuple[str, Model]]:
    yield "the result is a percentage", _after(metric, lambda value: 100 * value)
    yield "the result is cast to float32", _after(metric, np.float32)
    yield "the result is truncated, as by integer division", _after(metric, np.trunc)
    for digits in range(1, 9):
        rounded = partial(round, ndigits=digits)
        yield f"the result is rounded to {digits} decimal places", _after(metric, rounded)


def _after(metric: Metric, change: Callable[[float], Any]) -> Model:
    return lambda y, s: None if (value := metric.exact(y, s)) is None else change(float(value))
