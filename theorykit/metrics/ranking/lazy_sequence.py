"""A sequence whose items are made on access, so that unread items take no time or memory."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from operator import eq
from typing import TypeVar, overload

T = TypeVar("T")

_SHOWN = 12  # items in a repr


class Lazy(Sequence[T]):
    """`make(i)` for each index. It equals any list or tuple of the same items.

    >>> Lazy(str, range(3))[1:]
    ['1', '2']
    """

    def __init__(self, make: Callable[[int], T], indices: Sequence[int]) -> None:
        self._make, self.indices = make, indices

    def __len__(self) -> int:
        return len(self.indices)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Lazy[T]: ...
    def __getitem__(self, index: int | slice) -> T | Lazy[T]:
        if isinstance(index, slice):
            return Lazy(self._make, self.indices[index])
        return self._make(self.indices[index])

    def __iter__(self) -> Iterator[T]:
        return map(self._make, self.indices)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Lazy | list | tuple):
            return NotImplemented
        return len(self) == len(other) and all(map(eq, self, other))

    def __repr__(self) -> str:
        more = [f"... {len(self) - _SHOWN} more"] if len(self) > _SHOWN else []
        return f"[{', '.join([*map(repr, self[:_SHOWN]), *more])}]"
