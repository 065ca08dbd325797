"""Seeded random choices that are the same in every version of Python."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Draws(Random):
    """Draws made from `random()` alone, the one stream that Python promises never to change."""

    def pick(self, items: Sequence[T]) -> T:
        """Return one of the items."""
        return items[int(self.random() * len(items))]

    def labels(self, size: int, share: float = 0.5) -> tuple[int, ...]:
        """Return labels of both classes, in any order."""
        drawn = [0, 1, *(int(self.random() < share) for _ in range(size - 2))]
        return tuple(sorted(drawn, key=lambda _: self.random()))
