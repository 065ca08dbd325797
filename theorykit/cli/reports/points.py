"""Points of a ROC curve as rows of a report. There may be millions, so they are made by column."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from theorykit.cli.reports.quantity import Report, one_cell, ratio
from theorykit.cli.tables.numbers import Scores
from theorykit.metrics import OperatingPoint, RocCurve
from theorykit.metrics.columns import objects
from theorykit.metrics.exact import Array

TITLES = ("score", "threshold", "TP", "FN", "FP", "TN", "TPR", "FPR")
_JSON = '{"threshold": %s, "tp": %s, "fn": %s, "fp": %s, "tn": %s, "tpr": %s, "fpr": %s}'


@dataclass(frozen=True)
class Points:
    """Some of the points of the curve of the column `name`."""

    name: str
    scores: Scores
    curve: RocCurve
    points: Sequence[OperatingPoint]

    def as_json(self) -> Iterator[str]:
        """Yield the JSON text of each point."""
        thresholds, *others = self._columns(_json_count, _json_rate)
        quoted = ("null" if text is None else f'"{text}"' for text in thresholds)
        yield from map(_JSON.__mod__, zip(quoted, *others, strict=True))

    def as_columns(self) -> list[list[str]]:
        """Return the cells below each of `TITLES`."""
        thresholds, *others = self._columns(str, one_cell)
        return [[self.name] * len(thresholds), [text or "none" for text in thresholds], *others]

    def _columns(
        self, count: Callable[[int | Fraction], str], rate: Callable[[Report], str]
    ) -> list[list[Any]]:
        sweep, steps = self.curve._sweep, self.curve._steps_of(self.points)

        def of_class(counts: Array) -> list[list[str]]:
            # A count stays the same over many points, so each is written once.
            distinct, which = np.unique(counts[steps], return_inverse=True)
            found, total, unit = distinct.tolist(), int(counts[-1]), sweep.denominator
            write = count if unit == 1 else lambda n: count(Fraction(n, unit))
            texts = (
                map(write, found),
                (write(total - n) for n in found),
                (rate(ratio(n, total)) for n in found),
            )
            return [objects(column)[which].tolist() for column in texts]

        (tp, fn, tpr), (fp, tn, fpr) = of_class(sweep.tp), of_class(sweep.fp)
        thresholds = list(self.scores.spell(list(map(self.curve._threshold, steps))))
        return [thresholds, tp, fn, fp, tn, tpr, fpr]


def _json_count(count: int | Fraction) -> str:
    return str(count) if count.denominator == 1 else f'"{count}"'


def _json_rate(rate: Report) -> str:
    exact = "null" if rate["exact"] is None else f'"{rate["exact"]}"'
    return f'{{"exact": {exact}, "decimal": {rate["decimal"]!r}}}'
