"""What is known about the names in a formula, and what its syntax shows about them by itself."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from functools import lru_cache
from itertools import pairwise, takewhile
from operator import attrgetter

from theorykit.formula.latex.shapes import (
    BIG,
    holds_sum,
    is_differential,
    is_raised_function,
    is_upper_index,
    is_variant,
)
from theorykit.formula.latex.syntax import BRACKETS, Item, Row, has, items_in, rows_in, texts
from theorykit.formula.names import is_function_letter
from theorykit.terms import Expr

_NONE = frozenset[str]()


@dataclass(frozen=True, slots=True)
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
    #: Vectors and matrices that are not set in bold, on which a prime or a `T` transposes.
    vectors: frozenset[str] = _NONE
    #: Those, and complex numbers, where a formula declares them.
    unreal: frozenset[str] = _NONE
    events: frozenset[str] = _NONE
    #: Letters that are set plain somewhere, so that their script forms need other names.
    plain: frozenset[str] = _NONE
    #: Letters that are set upright, or in their other Greek form, as `\varphi` is.
    variants: frozenset[str] = _NONE
    #: Letters whose plain and variant forms are two names. Otherwise they are one.
    apart: frozenset[str] = _NONE
    #: Pairs of letters, such as `w*x`, with a `\cdot` between them that may be an inner product.
    dotted: frozenset[str] = _NONE
    #: Letters on which a prime transposes, as `X'X` shows.
    transposed: frozenset[str] = _NONE
    #: Letters that bear a subscript somewhere, so that `x^{(i)}` needs another name than `x_i`.
    subscripted: frozenset[str] = _NONE
    #: Names such as `C_n` that stand somewhere with no superscript, so that `C_n^2` is a power.
    unraised: frozenset[str] = _NONE
    #: Variables of integration, one of which `[F]_a^b` evaluates.
    integrated: frozenset[str] = _NONE
    #: The base of `\log`, if it is not `e`.
    log_base: Expr | None = None

    def __or__(self, other: Environment) -> Environment:
        return _merged(self, other)


_SETS = [field.name for field in fields(Environment) if field.default is _NONE]
_sets_of = attrgetter(*_SETS)


@lru_cache(maxsize=1024)
def _merged(first: Environment, second: Environment) -> Environment:
    """Return the union. A set that gains nothing is shared, so that it is hashed only once."""
    pairs = zip(_SETS, _sets_of(first), _sets_of(second), strict=True)
    sets = {name: a if b <= a else b if a <= b else a | b for name, a, b in pairs}
    return Environment(**sets, log_base=second.log_base or first.log_base)


def shown_by(row: Row) -> Environment:
    """Return what the way in which a formula uses its names says about them."""
    rows = rows_in(row)
    scripted = [item for inner in rows for item in inner if item.sub is not None]
    names = [(item, _letters(item.sub)) for item in scripted if item.kind == "name"]
    below = {x for _, letters in names for x in letters}
    bound = {x for item in scripted if item.text in BIG for x in _letters(item.sub)}
    shifted = {x for item, letters in names if has(item.sub or (), "+-") for x in letters}
    indices = frozenset((bound & below) | shifted)
    uses = _uses(row)
    plain = frozenset(item.name for item, _ in uses if not item.font)
    variants = frozenset(item.text for item, after in uses if is_variant(item, after))
    return Environment(
        functions=frozenset(item.name for item, after in uses if _is_plainly_applied(item, after)),
        numbers=frozenset(item.name for item, after in uses if _stands_bare(item, after)),
        sequences=frozenset(x.text + x.marks for x, letters in names if indices & letters),
        indices=indices,
        vectors=frozenset(x for inner in rows for x in _declared_in(inner, _is_space)),
        unreal=frozenset(x for inner in rows for x in _declared_in(inner, _is_unreal)),
        plain=plain,
        variants=variants,
        transposed=_transposed_by_primes(rows),
        apart=variants.intersection(item.text for item, _ in uses if not item.font),
        dotted=frozenset(x for inner in rows for x in _dotted(inner)),
        subscripted=frozenset(item.text for item, _ in names),
        unraised=frozenset(item.name for item, _ in names if item.sup is None),
        integrated=frozenset(b.name for a, b in uses if b and is_differential(a, b)),
    )


def shows_arrays(names: Environment, row: Row) -> bool:
    """Return whether a row holds a name that is bold, or is known as a vector or a matrix."""
    return any(x.font == "bold" or x.text in names.vectors for x in items_in(row))


def _uses(row: Row) -> list[tuple[Item, Item | None]]:
    """Return each name with the item after it, but for labels and the `T` of a transposition."""
    uses = []
    for item, after in zip(row, (*row[1:], None), strict=False):
        if item.kind == "name":
            uses.append((item, after))
        for part in item.parts:
            uses += _uses(part)
        if item.sub and not item.label:
            uses += _uses(item.sub)
        if item.sup:
            *others, last = item.sup
            may_transpose = texts(tuple(others)) in ([], ["-"], ["("]) and last.text == "T"
            is_power = item.text in BIG or item.kind == "number"
            uses += _uses(tuple(others) if may_transpose and not is_power else item.sup)
    return uses


def _transposed_by_primes(rows: list[Row]) -> frozenset[str]:
    """Return a formula's primed letters, if it has a product like `X'X` or `x'Ax`, and no `T`."""
    primed = [
        (row[at : at + 3])
        for row in rows
        for at, x in enumerate(row)
        if x.marks == "_prime" and x.kind == "name"
    ]
    if not any(map(_is_a_matrix_product, primed)):
        return _NONE
    if any(texts(x.sup) in (["T"], [r"\top"]) for row in rows for x in row):
        return _NONE
    return frozenset(
        row[0].text
        for row in primed
        if not is_function_letter(row[0].text.upper()) or len(row) < 2 or not row[1].is_group("(")
    )


def _is_a_matrix_product(row: Row) -> bool:
    """Return whether a primed name and the items after it look like `X'y`, `x'x` or `x'Ax`."""
    first, *others = row
    factors = list(takewhile(lambda x: x.kind == "name" and x.text != "d" and not x.marks, others))
    if not factors or (is_function_letter(first.text) and first.font != "bold"):
        return False
    is_marked = any(x.font == "bold" or x.text[0].isupper() for x in (first, factors[0]))
    return is_marked or any(x.text == first.text for x in factors)


def _dotted(row: Row) -> Iterator[str]:
    """Yield the pairs of letters on the two sides of each dot, where both may be columns."""
    for at, item in enumerate(row) if has(row, "*") else ():
        if item.is_symbol("*") and 0 < at < len(row) - 1:
            left = row[at - 2 : at] if row[at - 1].is_group("(") and at > 1 else row[at - 1 : at]
            right = row[at + 1 : at + 2 + row[at + 1].is_symbol(r"\nabla")]
            yield from (f"{a}*{b}" for a in _columns(left) for b in _columns(right))


def _columns(row: Row) -> Iterator[str]:
    """Yield the letters in a row and its brackets that have no exponent or transpose."""
    for item in row:
        if item.sup is None or is_upper_index(item) or texts(item.sup) in (["+"], ["-"]):
            yield from [item.text.partition("_")[0]] * (item.kind == "name")
            yield from _columns(item.inside)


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
    if after.sup is not None and any(x.sup and not is_upper_index(x) for x in inside):
        return False  # the brackets of `c (A^T)^{-1}` are there for the exponent
    return not holds_sum(after) and ([x.kind for x in inside] == ["name"] or has(inside, ",;"))


def _is_space(item: Item) -> bool:
    return item.is_symbol(r"\mathbb{R}") and texts(item.sup) not in ([], ["+"])


def _is_unreal(item: Item) -> bool:
    return _is_space(item) or item.is_symbol(r"\mathbb{C}")


def _declared_in(row: Row, is_set: Callable[[Item], bool]) -> Iterator[str]:
    r"""Yield the names in `x, y \in \mathbb{R}^d`, for the sets that pass a test."""
    for at, (sign, space) in enumerate(pairwise(row) if has(row, ["in"]) else ()):
        if sign.is_symbol("in") and is_set(space):
            for item in reversed(row[:at]):
                if item.kind == "name":
                    yield item.text + item.marks
                elif not item.is_symbol(",", r"\dots"):
                    break
