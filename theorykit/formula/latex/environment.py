"""What is known about the names in a formula, and what its syntax shows about them by itself."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import lru_cache
from itertools import pairwise

from theorykit.formula.latex.shapes import BIG, holds_sum, is_differential, is_raised_function
from theorykit.formula.latex.syntax import BRACKETS, Item, Row, has, items_in, rows_in, texts
from theorykit.terms import Expr

_NONE = frozenset[str]()


@dataclass(frozen=True)
class Environment:
    """Sets of names. Those of variables are as the plain syntax has them, such as `y_hat_1`."""

    #: These are applied to a bracket after them, and these multiply it.
    functions: frozenset[str] = _NONE
    numbers: frozenset[str] = _NONE
    #: Functions that the notes define, so that `Gamma` or `sigmoid` means nothing else.
    defined: frozenset[str] = _NONE
    #: `x_k` is a term of a sequence if `x` is one of the first, or `k` one of the second.
    sequences: frozenset[str] = _NONE
    indices: frozenset[str] = _NONE
    #: Vectors and matrices that are not set in bold.
    vectors: frozenset[str] = _NONE
    events: frozenset[str] = _NONE
    #: Letters that are set plain somewhere, so that their script forms need other names.
    plain: frozenset[str] = _NONE
    #: Letters that bear a subscript somewhere, so that `x^{(i)}` needs another name than `x_i`.
    subscripted: frozenset[str] = _NONE
    #: Variables of integration, one of which `[F]_a^b` evaluates.
    integrated: frozenset[str] = _NONE
    #: The base of `\log`, if it is not `e`.
    log_base: Expr | None = None

    def __or__(self, other: Environment) -> Environment:
        return _merged(self, other)


@lru_cache(maxsize=4096)
def _merged(first: Environment, second: Environment) -> Environment:
    names = [field.name for field in fields(first) if field.name != "log_base"]
    merged = {name: getattr(first, name) | getattr(second, name) for name in names}
    return Environment(**merged, log_base=second.log_base or first.log_base)


def shown_by(row: Row) -> Environment:
    """Return what the way in which a formula uses its names says about them."""
    names = [item for item in items_in(row) if item.kind == "name"]
    pairs = [pair for inner in _outside_labels(row) for pair in pairwise((*inner, None))]
    uses = [(item, after) for item, after in pairs if item and item.kind == "name"]
    below = {letter for item in names for letter in _letters(item.sub)}
    bound = {x for item in items_in(row) if item.text in BIG for x in _letters(item.sub)}
    shifted = {x for item in names if has(item.sub or (), "+-") for x in _letters(item.sub)}
    indices = frozenset((bound & below) | shifted)
    return Environment(
        functions=frozenset(item.name for item, after in uses if _is_plainly_applied(item, after)),
        numbers=frozenset(item.name for item, after in uses if _stands_bare(item, after)),
        sequences=frozenset(x.text + x.marks for x in names if indices & _letters(x.sub)),
        indices=indices,
        vectors=frozenset(name for inner in rows_in(row) for name in _declared_vectors(inner)),
        plain=frozenset(item.name for item, _ in uses if not item.font),
        subscripted=frozenset(item.text for item in names if item.sub is not None),
        integrated=frozenset(b.name for a, b in pairs if a and b and is_differential(a, b)),
    )


def _outside_labels(row: Row) -> Iterator[Row]:
    """Yield the rows within a row, but for labels and for the `T` of a transposition."""
    yield row
    for item in row:
        for inner in item.rows():
            transposes = inner is item.sup and texts(inner) == ["T"] and item.text not in BIG
            if not (inner is item.sub and item.label) and not (
                transposes and item.kind != "number"
            ):
                yield from _outside_labels(inner)


def _letters(row: Row | None) -> set[str]:
    """Return the lower-case letters that stand directly in a script."""
    return {x.text for x in row or () if x.kind == "name" and x.text.islower() and not x.font}


def _stands_bare(item: Item, after: Item | None) -> bool:
    if after is None or not after.is_group(*BRACKETS):
        return True
    return item.sup is not None and not is_raised_function(item, after)


def _is_plainly_applied(item: Item, after: Item | None) -> bool:
    if after is None or not after.is_group("(") or after.spaced or item.sup is not None:
        return False
    inside = after.inside
    return not holds_sum(after) and ([x.kind for x in inside] == ["name"] or has(inside, ",;"))


def _declared_vectors(row: Row) -> Iterator[str]:
    r"""Yield the names in `x, y \in \mathbb{R}^d`."""
    for at, (sign, space) in enumerate(pairwise(row)):
        if (
            sign.is_symbol("in")
            and space.is_symbol(r"\mathbb{R}")
            and texts(space.sup) not in ([], ["+"])
        ):
            for item in reversed(row[:at]):
                if item.kind == "name":
                    yield item.text + item.marks
                elif not item.is_symbol(",", r"\dots"):
                    break
