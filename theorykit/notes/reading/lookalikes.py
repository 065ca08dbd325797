"""Notices a letter that is read as a factor but may be something else, as `D` is in `D(2X)`."""

from __future__ import annotations

from collections import defaultdict
from itertools import zip_longest

from theorykit.formula.latex import Side
from theorykit.formula.latex.names import BIG_LETTERS
from theorykit.formula.latex.shapes import is_differential
from theorykit.formula.latex.syntax import has, rows_in
from theorykit.formula.names import RANDOM
from theorykit.formula.typing import Kind, SymbolTable
from theorykit.notes.reading.entries import applications, calls, names_in, symbols
from theorykit.notes.reading.written import Written
from theorykit.terms import Expr, variables

#: A variance, a mean, a derivative, a measure or a difference, in one book or another.
_OPERATORS = ("D", "E", "M", "P", "V", "Delta", "delta", *BIG_LETTERS)
_OPERANDS = ("name", "group", "command", "function")


def lookalike(written: Written, table: SymbolTable) -> tuple[str, str] | None:
    """Return a letter that may be no number, and what it may be instead."""
    claim = written.readings[0].claim
    if letter := _operator(written, claim, table):
        return letter, "an operator"
    if letter := _imaginary_unit(written, claim):
        return letter, "the imaginary unit"
    if "d" in variables(claim) and all(map(_ends_in_a_differential, written.sides)):
        return "d", "a differential"
    return ("<a, b>", "a vector") if all(map(_is_a_typed_pair, written.sides)) else None


def _operator(written: Written, claim: Expr, table: SymbolTable) -> str:
    """Return a factor that always has an operand, one of them a bracket or a random variable."""
    called = {term.name for term in applications(claim) if "(" in term.marks}
    factors = {x.partition("_")[0]: x for x in symbols(claim) - called if "_bold" not in x}
    if not (letters := [x for x in _OPERATORS if x in factors]) or any(calls(claim, "transpose")):
        return ""
    operands: defaultdict[str, set[str]] = defaultdict(set)
    for row in (row for side in written.sides for row in rows_in(side.syntax)):
        for item, after in zip_longest(row, row[1:]):
            is_an_operand = after is not None and after.kind in _OPERANDS
            name = item.text if item.text in BIG_LETTERS else item.name
            operands[name].add(after.text if is_an_operand else "")
    for letter in letters:
        own = operands[letter]
        is_likely = letter in (*BIG_LETTERS, "E") or not own.isdisjoint({"(", *RANDOM})
        if (
            own
            and "" not in own
            and is_likely
            and table.kind(factors[letter]) in (None, Kind.NUMBER)
        ):
            return letter
    return ""


def _imaginary_unit(written: Written, claim: Expr) -> str:
    """Return `i` or `j`, if it is a factor beside an exponential and nowhere a whole number."""
    if not (letters := variables(claim).intersection("ij")) or written.sign != "=":
        return ""
    counts = [
        *calls(claim, "range", "binomial", "factorial"),
        *(power.args[1] for power in calls(claim, "^")),
        *(term for term in applications(claim) if "[" in term.marks),
    ]
    labels = {name.rpartition("_")[2] for name in variables(claim) if "_" in name}
    is_complex = any(calls(claim, "exp", "abs")) or variables(claim) == letters
    return min(letters - names_in(counts) - labels, default="") if is_complex else ""


def _ends_in_a_differential(side: Side) -> bool:
    return len(side.syntax) > 1 and is_differential(*side.syntax[-2:])


def _is_a_typed_pair(side: Side) -> bool:
    """Return whether a side is a multiple of one `<a, b>`."""
    return side.text.rstrip(" .,").endswith(">") and not has(side.syntax, "+-")
