"""Reads columns of class labels, and finds the positive class."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

import numpy as np

from theorykit.cli.output import note
from theorykit.cli.tables.columns import DROP, MISSING, Cells, folded, tidied
from theorykit.cli.tables.options import Spellings
from theorykit.cli.tables.spellings import class_key, doubtful_pair
from theorykit.errors import InputError
from theorykit.metrics.exact import Array, shown

_MERGES_SHOWN = 10


@dataclass(frozen=True)
class Labels:
    """Columns of labels, as positions among the classes in order of first appearance.

    Two texts name the same class if they have the same `key`.
    """

    columns: Sequence[Cells]
    indices: list[Array]
    names: list[str]
    key: Callable[[str], str]

    @classmethod
    def read(
        cls, columns: Sequence[Cells], reading: Spellings, named: Sequence[str | None] = ()
    ) -> Labels:
        """Read the columns. A class that the user has `named` is never taken for a missing one."""
        exact = reading is Spellings.EXACT
        key_of = str if exact else class_key
        missing = set() if exact else MISSING - {key_of(name) for name in named if name is not None}
        index_of: dict[str, int] = {}
        spellings: list[list[str]] = []
        indices = []
        for cells in columns:
            classes = dict.fromkeys(cells.texts, 0)
            if reading is Spellings.USUAL:
                _refuse_doubt(cells, classes)
            for text in classes:
                twin = key[:-1] if (key := key_of(text)).endswith(".") else key + "."
                if key in missing:
                    problem = f"the label is missing, so {DROP}, or give --exact-labels to keep it"
                    raise cells.fault(cells.texts.index(text), problem)
                if twin in index_of and not exact:
                    other = shown(spellings[index_of[twin]][0])
                    problem = f"{other} also occurs, so spell them alike, or give --exact-labels"
                    raise cells.fault(cells.texts.index(text), problem)
                classes[text] = index_of.setdefault(key, len(index_of))
                if classes[text] == len(spellings):
                    spellings.append([])
                spellings[classes[text]].append(text if exact else tidied(text))
            indices.append(np.fromiter(map(classes.__getitem__, cells.texts), np.intp))
        if reading is Spellings.USUAL:
            _note_merges([list(dict.fromkeys(texts)) for texts in spellings])
        return cls(columns, indices, [texts[0] for texts in spellings], key_of)

    def positives(self, positive: str | None) -> tuple[str, list[Array]]:
        """Return the positive class's name, and each column's mask of it. Refuse a third class."""
        listed = " and ".join(map(shown, self.names[:2]))
        for cells, indices in zip(self.columns, self.indices, strict=True):
            if (indices == 2).any():
                problem = f"that is a third label, after {listed}, so correct it or drop the row"
                raise cells.fault(int((indices == 2).argmax()), problem)
        keys = list(map(class_key if positive is None else self.key, self.names))
        if positive is None and sorted(keys) not in (["0"], ["1"], ["-1"], ["0", "1"], ["-1", "1"]):
            remedy = f"say which class is positive with --positive (the labels are {listed})"
            raise self.columns[0].fault(0, remedy)
        key = "1" if positive is None else self.key(positive)
        if key in keys:
            index = keys.index(key)
            return self.names[index], [indices == index for indices in self.indices]
        if key == "1" and keys in (["0"], ["-1"]):
            return key, [indices < 0 for indices in self.indices]
        raise InputError(f"--positive is {shown(positive)}, but the labels are {listed}")

    def in_order(self, scale: Sequence[str] | None) -> dict[int, str]:
        """Return each class's position and name, in the order of `scale`, or else sorted.

        A class of the scale that does not occur gets a position of its own.
        """
        if scale is None:
            return dict(sorted(enumerate(self.names), key=lambda item: _natural(item[1])))
        given = {self.key(name): name for name in scale}
        if len(given) < len(scale):
            raise InputError("--order names a class twice; name each once, or give --exact-labels")
        positions = {self.key(name): i for i, name in enumerate(self.names)}
        for key, i in positions.items():
            if key not in given:
                raise InputError(f"--order lacks the class {shown(self.names[i])}; add it")
        return {positions.setdefault(key, len(positions)): name for key, name in given.items()}


def _refuse_doubt(cells: Cells, labels: Collection[str]) -> None:
    if pair := doubtful_pair(labels):
        raise cells.fault(
            cells.texts.index(pair[1]),
            f"it also has {shown(tidied(pair[0]))}, so give --exact-labels if these are two "
            "classes, or --merge-labels if they are one",
        )


def _natural(name: str) -> tuple[int, str]:
    """Return a key that puts the class 2 before the class 10."""
    return (len(name) if name.isdecimal() else 2**31), folded(name)


def _note_merges(spellings: list[list[str]]) -> None:
    merged = [" = ".join(map(shown, texts)) for texts in spellings if len(texts) > 1]
    if merged:
        more = f", and {len(merged) - _MERGES_SHOWN} more" * (len(merged) > _MERGES_SHOWN)
        note(
            f"these labels were merged: {', '.join(merged[:_MERGES_SHOWN])}{more}; "
            "give --exact-labels to keep them apart"
        )
