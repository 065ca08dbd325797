"""One input to a metric, kept in a form that is short to print however many rows it has."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from theorykit.metrics.exact import Array


@dataclass(frozen=True)
class Case:
    """True labels, with scores or predicted labels as `values`.

    Row `i` stands `repeat[i]` times, if `repeat` is given. The value in position `k` of the long
    array is then raised by `k * step`, which turns a few rows into many distinct scores.
    If there is a `weight_name`, that keyword argument holds the `weights`, by default all 1.
    If there is a `width`, the scores are a table with so many columns, listed row after row.

    >>> Case((0, 1), (0.5, 0.25), repeat=(2, 1), step=1.0).arrays()
    (array([0, 0, 1]), array([0.5 , 1.5 , 2.25]))
    """

    labels: tuple[int, ...]
    values: tuple[float, ...]
    dtype: str = "float64"
    label_dtype: str = "int64"
    repeat: tuple[int, ...] = ()
    step: float = 0.0
    weights: tuple[float, ...] = ()
    weight_name: str = ""
    width: int = 0

    def __len__(self) -> int:
        return sum(self.repeat) or len(self.labels)

    def arrays(self) -> tuple[Array, Array]:
        """Return new arrays, which a function may do with as it likes."""
        labels, values = np.array(self.labels, self.label_dtype), np.array(self.values, self.dtype)
        if self.width:
            values = values.reshape(-1, self.width)
        if self.repeat:
            labels, values = labels.repeat(self.repeat), values.repeat(self.repeat, axis=0)
        return labels, values + self.step * np.arange(len(self)) if self.step else values

    def keywords(self) -> dict[str, Array]:
        """Return the weights as a keyword argument, if the function takes them."""
        if not self.weight_name:
            return {}
        return {self.weight_name: np.array(self.weights) if self.weights else np.ones(len(self))}

    def rows(self, positions: Iterable[int]) -> Case:
        """Return the rows at these positions, in this order."""
        kept, width = list(positions), self.width or 1
        return replace(
            self,
            labels=tuple(self.labels[i] for i in kept),
            values=tuple(self.values[i * width + j] for i in kept for j in range(width)),
            repeat=tuple(self.repeat[i] for i in kept if self.repeat),
            weights=tuple(self.weights[i] for i in kept if self.weights),
        )

    def ranked(self) -> Case:
        """Return the same order of scores, evenly spaced between 0 and 1.

        >>> Case((0, 1, 1), (-math.inf, 7.0, 1e300)).ranked().values
        (0.25, 0.5, 0.75)
        """
        levels = sorted(set(self.values))
        spaced = tuple((levels.index(value) + 1) / (len(levels) + 1) for value in self.values)
        return replace(self, values=spaced, dtype="float64", step=0.0)

    @property
    def complexity(self) -> tuple[int, bool, int, int]:
        """What orders inputs from the plainest: rows, unusual types, exponents, digits."""
        text = repr(self.values)
        return len(self), self.dtype != "float64", text.count("e"), len(text)

    @property
    def has_nan(self) -> bool:
        """Whether a score is NaN."""
        return any(map(math.isnan, self.values))

    def as_json(self, second: str) -> dict[str, object]:
        """Return the input as JSON holds it: `"nan"`, `"inf"` and `"-inf"` are text."""
        values = [value if math.isfinite(value) else str(value) for value in self.values]
        fields: dict[str, object] = {
            "y_true": list(self.labels),
            second: _in_rows(values, self.width),
            "dtypes": [self.label_dtype, self.dtype],
        }
        if self.weight_name:
            fields["weights"] = list(self.weights or [1.0] * len(self.labels))
        return fields | ({"repeat": list(self.repeat), "step": self.step} if self.repeat else {})

    def source(self, second: str) -> list[str]:
        """Return lines of Python that build the arrays.

        >>> Case((0, 1), (0.5, math.inf)).source("y_score")
        ['y_true = np.array([0, 1])', 'y_score = np.array([0.5, np.inf])']
        """
        repeat = f".repeat({list(self.repeat)})" if self.repeat else ""
        step = f" + {self.step!r} * np.arange({len(self)})" if self.step else ""
        weights = _array(self.weights, "float64") if self.weights else f"np.ones({len(self)})"
        values = _array(self.values, self.dtype, self.width)
        values += f"{repeat[:-1]}, axis=0)" if repeat and self.width else repeat
        return [
            f"y_true = {_array(self.labels, self.label_dtype)}{repeat}",
            f"{second} = {values}{step}",
            *[f"{self.weight_name} = {weights}"] * bool(self.weight_name),
        ]


def _in_rows(values: Sequence[object], width: int) -> list[object]:
    if not width:
        return list(values)
    return [list(values[start : start + width]) for start in range(0, len(values), width)]


def _array(values: tuple[float, ...], dtype: str, width: int = 0) -> str:
    if width and not values:
        return f"np.empty((0, {width}))"
    items = repr(_in_rows(values, width)).replace("inf", "np.inf").replace("nan", "np.nan")
    implied = np.array(values).dtype == dtype
    return f"np.array({items})" if implied else f"np.array({items}, dtype=np.{dtype})"
