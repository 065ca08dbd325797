r"""Finds the general term that `x_1 + \dots + x_n` or `1 + r + r^2 + \dots` leaves to the reader.

A guess is kept only if it gives back the terms that are written. Terms are compared by their
values at one point, so that `x^1` matches `x` and `(n - 1) + 1` matches `n`.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb, factorial
from zlib import crc32

from theorykit.terms import (
    ONE,
    OO,
    Apply,
    Call,
    Expr,
    Num,
    Var,
    children,
    fresh,
    number,
    rational,
    replace,
    variables,
    walk,
)

_ARITHMETIC: Mapping[str, Callable[..., Fraction]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "neg": operator.neg,
}
_SMALL = 200  # the largest exponent or factorial that is worked out
_HOLE, _OUT_OF_STEP = Var("%"), Var("%%")


@dataclass(frozen=True)
class Family:
    """The terms `body` for `lo <= index <= hi`. They take in the last `used` before the dots."""

    body: Expr
    index: str
    lo: Expr
    hi: Expr
    used: int

    @property
    def domain(self) -> Expr:
        """The range of the index."""
        return Call("range", (self.lo, self.hi))


def family(before: Sequence[Expr], last: Expr | None, taken: frozenset[str]) -> Family | None:
    """Return the family that runs from the terms before the dots to `last`, or on without end."""
    taken = taken.union(*map(variables, [*before, last or ONE]))
    index = next((letter for letter in "ikj" if letter not in taken), fresh("i", taken))
    if not before:
        return None
    guesses = _endless(before) if last is None else _ending(before[-1], last)
    for body, near, far, step in guesses:
        used = _matches(body, near, step, before)
        if _is_enough(body, before, used, last is None):
            first = _shifted(near, -step * (used - 1))
            lo, hi = (first, far) if step > 0 else (far, first)
            return Family(replace(body, {_HOLE: Var(index)}), index, lo, hi, used)
    return None


#: A general term, its index just before the dots and at the end, and the step between terms.
_Guess = tuple[Expr, Expr, Expr, int]


def _ending(near: Expr, last: Expr) -> Iterator[_Guess]:
    pairs: list[tuple[Expr, Expr]] = []

    def hole(a: Expr, b: Expr) -> Expr:
        pairs.append((a, b))
        return _HOLE

    def shifted_hole(a: Expr, b: Expr) -> Expr:
        offset = at_a_point(a) - at_a_point(pairs[0][0])
        is_in_step = _is_count(a) and at_a_point(b) - at_a_point(pairs[0][1]) == offset
        return _shifted(_HOLE, offset) if is_in_step and abs(offset) < 3 else _OUT_OF_STEP

    body = _common(near, last, hole)
    if len(set(pairs)) > 1:  # as in `(z_n - z_{n-1}) + \dots + (z_1 - z_0)`
        body = _common(near, last, shifted_hole)
    if pairs and _OUT_OF_STEP.name not in variables(body):
        first, final = pairs[0]
        ends = rational(first), rational(final)
        falls = ends[1] is not None and (ends[0] is None or ends[0] > ends[1])
        if _is_subscripted(body) or all(map(_is_count, pairs[0])):
            yield body, first, final, -1 if falls else 1
            if not falls and ends[0] is None:
                yield body, first, final, -1
    for name in sorted(variables(last)):
        for body in dict.fromkeys([_varied(near, last, name), replace(last, {Var(name): _HOLE})]):
            yield from ((body, number(k), Var(name), 1) for k in range(6))


def _endless(before: Sequence[Expr]) -> Iterator[_Guess]:
    if len(before) < 2:
        return
    (sign, a), (next_sign, b) = map(_unsigned, before[-2:])
    for grows in (False, True):
        places: list[Fraction] = []

        def hole(x: Expr, y: Expr, grows: bool = grows, places: list[Fraction] = places) -> Expr:
            p, q = rational(x), rational(y)
            if p is None or q is None or (grows and not (p and q)):
                return x
            places.append(q if q - p == 1 else Fraction(len(before)))
            return _sequence(p, q, places[0], grows)

        body = _common(a, b, hole)
        if places and places[0].denominator == 1:
            if sign != next_sign:
                body = (-ONE) ** _shifted(_HOLE, int(places[0] + (next_sign < 0)) % 2) * body
            yield -body if sign == next_sign == -1 else body, number(places[0]), OO, 1


def _sequence(p: Fraction, q: Fraction, at: Fraction, grows: bool) -> Expr:
    """Return the arithmetic or geometric term that is `q` at the index `at`, and `p` before it."""
    if grows:
        return (
            number(q / (q / p) ** int(at)) * number(q / p) ** _HOLE
            if abs(at) < _SMALL
            else number(q)
        )
    return _shifted(_HOLE if q - p == 1 else number(q - p) * _HOLE, q - (q - p) * at)


def _unsigned(term: Expr) -> tuple[int, Expr]:
    return (-1, term.args[0]) if isinstance(term, Call) and term.op == "neg" else (1, term)


def _common(a: Expr, b: Expr, differ: Callable[[Expr, Expr], Expr]) -> Expr:
    """Return what two terms have in common, with `differ` of their parts wherever they differ."""
    if a == b:
        return a
    if isinstance(a, Apply) and isinstance(b, Apply) and a.symbol == b.symbol:
        pairs = zip(a.args, b.args, strict=True)
        return Apply(
            a.name, tuple(x if x == y else _within(x, y, differ) for x, y in pairs), a.marks
        )
    if not (isinstance(a, Call) and isinstance(b, Call)) or (a.op, len(a.args)) != (
        b.op,
        len(b.args),
    ):
        return differ(a, b)
    if a.op in "+-" and _is_count(a) and _is_count(b):
        return differ(a, b)
    return Call(a.op, tuple(_common(x, y, differ) for x, y in zip(a.args, b.args, strict=True)))


def _within(a: Expr, b: Expr, differ: Callable[[Expr, Expr], Expr]) -> Expr:
    return differ(a, b) if _is_count(a) else _common(a, b, differ)


def _varied(near: Expr, last: Expr, name: str) -> Expr:
    """Return `last` with a hole for each occurrence of a name that `near` does not share."""
    return _common(near, last, lambda _, part: replace(part, {Var(name): _HOLE}))


def _is_count(term: Expr) -> bool:
    """Return whether a term is made of whole numbers and names by adding and subtracting."""
    if isinstance(term, Call):
        return term.op in ("+", "-", "neg") and all(map(_is_count, term.args))
    return isinstance(term, Var) or (isinstance(term, Num) and term.value.denominator == 1)


def _is_subscripted(body: Expr) -> bool:
    return any(isinstance(term, Apply) and _HOLE.name in variables(term) for term in walk(body))


def _shifted(term: Expr, by: int | Fraction) -> Expr:
    if (value := rational(term)) is not None:
        return number(value + by)
    if isinstance(term, Call) and term.op in "+-" and (last := rational(term.args[1])) is not None:
        return _shifted(term.args[0], by + (last if term.op == "+" else -last))
    return term + number(by) if by > 0 else term - number(-by) if by else term


def _matches(body: Expr, near: Expr, step: int, before: Sequence[Expr]) -> int:
    """Return how many of the terms before the dots a guess gives back, counting from the dots."""
    for count, term in enumerate(reversed(before)):
        if at_a_point(replace(body, {_HOLE: _shifted(near, -step * count)})) != at_a_point(term):
            return count
    return len(before)


def _is_enough(body: Expr, before: Sequence[Expr], used: int, endless: bool) -> bool:
    """Return whether so many matches leave no doubt. Terms that do not match must be unlike."""
    if _HOLE.name not in variables(body) or used == 0:
        return False
    if _is_subscripted(body):
        symbols = {
            x.symbol for x in walk(body) if isinstance(x, Apply) and _HOLE.name in variables(x)
        }
        earlier = [x for term in before[:-used][-1:] for x in walk(term) if isinstance(x, Apply)]
        return used > endless and not any(x.symbol in symbols for x in earlier)
    return used >= 3 or (used == len(before) and not endless)


def at_a_point(term: Expr) -> Fraction:
    """Return the value of a term at a fixed point. What is not arithmetic gets an arbitrary one."""
    if isinstance(term, Num):
        return term.value
    args = [at_a_point(part) for part in children(term)]
    op = term.op if isinstance(term, Call) else ""
    whole = bool(args) and args[-1].denominator == 1 and abs(args[-1]) < _SMALL
    if op in _ARITHMETIC and (op != "/" or args[1]):
        return _ARITHMETIC[op](*args)
    if (
        op == "^"
        and whole
        and args[0]
        and max(args[0].as_integer_ratio(), key=abs).bit_length() < _SMALL
    ):
        return args[0] ** int(args[1])
    if op in ("factorial", "binomial") and whole and min(args) >= 0 and args[0] < _SMALL:
        counts = [int(value) for value in args]
        return Fraction(factorial(*counts) if op == "factorial" else comb(*counts))
    name = op or getattr(term, "name", "")
    return Fraction(
        41
        + crc32(f"{name}{[hash(x) for x in args]}".encode())
        % (97 if isinstance(term, Var) else 10**9)
    )
