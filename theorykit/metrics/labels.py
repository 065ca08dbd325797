"""Class labels: which rows are positive, and which of k classes each row has."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np

from theorykit.errors import InputError
from theorykit.metrics.columns import Column, as_array, fault
from theorykit.metrics.exact import Array, shown


def plain(label: Any) -> Any:
    """Return a label without NumPy's wrapper, so that Python's exact `==` applies to it."""
    return label.item() if isinstance(label, np.generic) else label


def _first_classes(labels: Array, name: str) -> dict[Any, Array]:
    """Return the first two distinct labels, each with the mask of its rows. A third is an error."""
    if not len(labels):
        return {}
    if labels.dtype.kind == "b":
        masks = {True: labels, False: ~labels}
        return {label: mask for label, mask in masks.items() if mask.any()}
    first = _rows_like(labels, 0, name)
    if first[row := int(first.argmin())]:
        return {plain(labels[0]): first}
    second = _rows_like(labels, row, name)
    found = {plain(labels[0]): first, plain(labels[row]): second}
    if np.count_nonzero(first) + np.count_nonzero(second) < len(labels):
        row = int((first | second).argmin())
        raise _third_label(name, row, labels[row], found)
    return found


def _rows_like(labels: Array, row: int, name: str) -> Array:
    _check_hashable(labels[row], name, row)
    rows: Array = labels == labels[row : row + 1]
    return rows


def _check_hashable(label: object, name: str, row: int) -> None:
    try:
        hash(label)
    except TypeError:
        raise fault(name, row, label, "give one label for each instance") from None


def _third_label(name: str, row: int, label: object, known: Iterable[object]) -> InputError:
    return InputError(
        f"{name} has a third label, {shown(label)}, at row {row}, after "
        f"{' and '.join(map(shown, known))}; correct it, or for one class against the rest "
        "pass the booleans `labels == positive`"
    )


def positive_rows(columns: Mapping[str, Column], positive: object) -> list[Array]:
    """Return, for each named column of labels, the mask of its positives. All share two classes.

    >>> positive_rows({"y_true": ["ham", "spam"]}, "spam")
    [array([False,  True])]
    """
    arrays = {name: as_array(column, name) for name, column in columns.items()}
    found = {name: _first_classes(labels, name) for name, labels in arrays.items()}
    seen: dict[Any, tuple[str, Array]] = {}
    for name, masks in found.items():
        for label, mask in masks.items():
            if label not in seen and len(seen) == 2:
                raise _third_label(name, int(mask.argmax()), label, seen)
            seen.setdefault(label, (name, mask))
    positive = plain(positive)
    listed = " and ".join(map(shown, seen))
    if positive is None:
        if not (seen.keys() <= {0, 1} or seen.keys() <= {-1, 1}):
            label = next(label for label in seen if label not in (0, 1))
            name, mask = seen[label]
            remedy = f"say which class is positive with positive=... (the labels are {listed})"
            raise fault(name, int(mask.argmax()), label, remedy)
        positive = 1
    if not isinstance(positive, Hashable) or not _may_be_positive(positive, list(seen)):
        raise InputError(f"positive is {shown(positive)}, but the labels are {listed or 'absent'}")
    return [
        masks[positive] if positive in masks else np.zeros(len(arrays[name]), dtype=bool)
        for name, masks in found.items()
    ]


def _may_be_positive(positive: object, labels: list[Any]) -> bool:
    """Return whether it is a label, or may be one that is absent: not `"1"` beside 1."""
    if positive in labels or not labels:
        return True
    if len(labels) == 2 or isinstance(positive, str) != isinstance(labels[0], str):
        return False
    return str(positive).strip().casefold() != str(labels[0]).strip().casefold()


def classes_of(*columns: Array) -> tuple[Hashable, ...]:
    """Return the distinct labels of the columns, in order."""
    found: set[Any] = set()
    for column in columns:
        try:
            found.update(map(plain, set(column.tolist())))
        except TypeError:
            raise InputError("a label is a list or an array; give one for each instance") from None
    return ordered(found)


def ordered(labels: Iterable[Any]) -> tuple[Hashable, ...]:
    """Return labels in their own order. A mixture such as 1 and "1" is refused."""
    labels = list(labels)
    if len({isinstance(label, str) for label in labels}) > 1:
        raise InputError(f"the labels {shown(labels)} mix text with other types; convert them")
    try:
        return tuple(sorted(labels))
    except TypeError:  # such as the members of an Enum
        return tuple(sorted(labels, key=repr))


def as_classes(classes: Column) -> tuple[Hashable, ...]:
    """Return a user's list of classes, which must be distinct."""
    array = as_array(classes, "classes")
    if len(classes_of(array)) < len(array):
        raise InputError(f"classes is {shown(array.tolist())}; list each class once")
    return tuple(map(plain, array.tolist()))


def class_indices(labels: Array, classes: tuple[Hashable, ...], name: str) -> Array:
    """Return the position of each row's label among the classes."""
    index = {label: i for i, label in enumerate(classes)}
    indices = np.empty(len(labels), dtype=np.intp)
    try:
        indices[:] = [index[label] for label in labels.tolist()]
    except (KeyError, TypeError):
        row = next(row for row, label in enumerate(labels.tolist()) if label not in classes)
        raise fault(name, row, labels[row], f"the classes are {shown(classes)}") from None
    return indices
