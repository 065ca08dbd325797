"""Ready finite classes. A hypothesis is a tuple with a 0/1 label for each instance."""

from __future__ import annotations

from itertools import combinations, product
from typing import TypeAlias

from theorykit.errors import LimitError
from theorykit.pac.inputs import whole

Hypothesis: TypeAlias = tuple[int, ...]

MAX_LABELS = 2**21  # hypotheses times instances


def thresholds(size: int) -> tuple[Hypothesis, ...]:
    """Return the `size + 1` rules `x >= t` on the instances `0 .. size - 1`.

    >>> thresholds(2)
    ((1, 1), (0, 1), (0, 0))
    """
    size = whole(size, "size", 1)
    check_size(size + 1, size, f"thresholds({size})")
    return tuple((0,) * t + (1,) * (size - t) for t in range(size + 1))


def intervals(size: int) -> tuple[Hypothesis, ...]:
    """Return the rules `a <= x < b` on the instances `0 .. size - 1`, the empty one first.

    >>> intervals(2)
    ((0, 0), (1, 0), (1, 1), (0, 1))
    """
    size = whole(size, "size", 1)
    check_size(size * (size + 1) // 2 + 1, size, f"intervals({size})")
    ends = [(0, 0), *combinations(range(size + 1), 2)]
    return tuple((0,) * a + (1,) * (b - a) + (0,) * (size - b) for a, b in ends)


def conjunctions(variables: int) -> tuple[Hypothesis, ...]:
    """Return the `3^variables` conjunctions in which each variable is absent, negated or plain.

    An instance's binary digits are the variables' values, the first variable highest.

    >>> conjunctions(1)
    ((1, 1), (1, 0), (0, 1))
    """
    variables = whole(variables, "variables", 1)
    capped = min(variables, MAX_LABELS.bit_length())
    check_size(3**capped, 2**capped, f"conjunctions({variables})")
    weights = [2**place for place in reversed(range(variables))]
    tests = [
        (sum(used for used, _ in literals), sum(true for _, true in literals))
        for literals in product(*(((0, 0), (w, 0), (w, w)) for w in weights))
    ]
    return tuple(tuple(int(x & used == true) for x in range(2**variables)) for used, true in tests)


def check_size(hypotheses: int, instances: int, name: str) -> None:
    """Refuse a class that is too large to list."""
    if hypotheses * instances > MAX_LABELS:
        raise LimitError(
            f"{name} is too large to list: hypotheses times instances may be at most "
            f"{MAX_LABELS}; use a smaller class"
        )
