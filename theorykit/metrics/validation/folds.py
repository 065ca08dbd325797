"""Dividing data into folds. Each splitter also works as `cv=` in scikit-learn."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np

from theorykit.errors import InputError
from theorykit.metrics.columns import as_array, check_lengths
from theorykit.metrics.exact import Array, shown
from theorykit.metrics.labels import class_indices, classes_of


def row_count(data: Any) -> int:
    """Return the number of rows of a list, an array, a data frame or a sparse matrix."""
    try:
        return int(data.shape[0]) if hasattr(data, "shape") else len(data)
    except (TypeError, IndexError):
        raise InputError(f"the data is {shown(data)}; give a list, an array or a table") from None


class _Splitter(ABC):
    @abstractmethod
    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        """Return the number of folds."""

    @abstractmethod
    def _order(self, rows: int, y: Any) -> Array:
        """Return the order in which the rows are assigned to the folds, one to each in turn."""

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[tuple[Array, Array]]:
        """Return, for each fold, the positions of the training rows and of the test rows."""
        if groups is not None:
            raise InputError(
                f"{type(self).__name__} would part the rows of a group; "
                "use a splitter that keeps them together, such as scikit-learn's GroupKFold"
            )
        rows, k = row_count(X), self.get_n_splits(X)
        if rows < max(k, 2):
            raise InputError(f"{rows} rows cannot fill {max(k, 2)} folds; each fold needs a row")
        fold = np.empty(rows, dtype=np.intp)
        fold[self._order(rows, y)] = np.arange(rows) % k
        return ((np.flatnonzero(fold != i), np.flatnonzero(fold == i)) for i in range(k))


@dataclass(frozen=True)
class KFold(_Splitter):
    """`k` random folds whose sizes differ by at most 1. A seed gives the same folds everywhere.

    >>> [test.tolist() for train, test in KFold(3, seed=0).split(range(7))]
    [[3, 5, 6], [0, 2], [1, 4]]
    """

    k: int = 5
    seed: int = 0

    def __post_init__(self) -> None:
        for name, value, least in (("k", self.k, 2), ("seed", self.seed, 0)):
            if not isinstance(value, Integral) or value < least:
                raise InputError(f"{name} is {shown(value)}; give an integer of at least {least}")

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        """Return the number of folds, `k`."""
        return int(self.k)

    def _order(self, rows: int, y: Any) -> Array:
        # NumPy promises to keep PCG64's raw stream, but not the shuffles that it draws from it.
        return np.argsort(np.random.PCG64(self.seed).random_raw(rows), kind="stable")


@dataclass(frozen=True)
class StratifiedKFold(KFold):
    """As `KFold`, and the count of each class, too, differs by at most 1 between folds."""

    def _order(self, rows: int, y: Any) -> Array:
        if y is None:
            raise InputError("stratified folds need the labels; call split(X, y)")
        labels, shuffled = as_array(y, "y"), super()._order(rows, y)
        check_lengths(X=shuffled, y=labels)
        indices = class_indices(labels, classes_of(labels), "y")
        return shuffled[np.argsort(indices[shuffled], kind="stable")]


@dataclass(frozen=True)
class LeaveOneOut(_Splitter):
    """One fold for each row, in the order of the rows."""

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        """Return the number of folds, which is the number of rows of `X`."""
        return row_count(X)

    def _order(self, rows: int, y: Any) -> Array:
        return np.arange(rows)
