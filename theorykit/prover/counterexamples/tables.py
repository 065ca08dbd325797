"""Shows a finite model as a small table that a reader can check by hand."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from flint import arb, fmpq

from theorykit.kernel.evaluation.models import SIZE, WEIGHT, Cell, InModel, Model
from theorykit.kernel.sequent import OUTCOME
from theorykit.kernel.values import PRECISIONS, Undecided, Undefined, Value, precision
from theorykit.terms import APPLIED, Binder, Expr, Rel, as_link, children, conjuncts

_MAX_SHOWN_BITS = 40  # a longer fraction is shown as a decimal


def _label(cell: Cell) -> str:
    """Return `x[1]` or `f(2, 3)`, without the outcome."""
    marks = cell.marks.replace(OUTCOME, "")
    args = [str(x) for x in cell.args or ()][: len(marks)] if cell.args else ["."] * len(marks)
    name = cell.name
    if name == APPLIED:
        name, marks, args = f"<{args[0]}>", marks[1:], args[1:]
    count = marks.count("[")
    below = f"[{', '.join(args[:count])}]" if count else ""
    parts = [
        (", " if m == "," else f" {m} ") * (m != "(") + x for m, x in zip(marks, args, strict=True)
    ]
    return name + below + (f"({''.join(parts[count:])})" if parts[count:] else "")


def _set_name(cell: Cell, args: tuple[Fraction, ...]) -> str:
    return cell.name + (f"({', '.join(map(str, args))})" if args else "")


def _probabilities(model: Model) -> Iterator[tuple[Cell, Fraction]]:
    weights = {cell: x for cell, x in model.cells.items() if cell.marks == WEIGHT and cell.args}
    for cell, weight in weights.items():
        alike = (
            x
            for c, x in weights.items()
            if (c.name, c.args and c.args[:-1]) == (cell.name, cell.args and cell.args[:-1])
        )
        yield cell, weight / sum(alike)


def values(model: Model) -> dict[str, Fraction]:
    """Return each entry of a model under a readable name, such as `x[2]`, `|H|` or `X at 1`."""
    found: dict[str, Fraction] = {}
    for cell, x in sorted(model.cells.items(), key=lambda item: _order(item[0])):
        if cell.marks == SIZE and cell.name not in ("outcomes", "law"):
            found[f"|{_set_name(cell, cell.args or ())}|"] = x
        elif cell.marks not in (SIZE, WEIGHT):
            outcomes = cell.args[len(cell.marks.rstrip(OUTCOME)) :] if cell.args else ()
            found[_label(cell) + "".join(f" at outcome {k}" for k in outcomes)] = x
    for cell, p in _probabilities(model):
        *law, k = cell.args or ()
        found[
            f"Pr[outcome {k}]"
            if cell.name == "outcomes"
            else f"Pr[{k} under {_set_name(cell, tuple(law))}]"
        ] = p
    return found


def _order(cell: Cell) -> tuple[object, ...]:
    return bool(cell.marks), cell.name, cell.marks, cell.args is None, cell.args or ()


def table(model: Model) -> list[str]:
    """Return the lines that show a model: its numbers, then its random variables by outcome."""
    plain = {name: x for name, x in values(model).items() if "outcome " not in name}
    lines = [", ".join(f"{name} = {x}" for name, x in plain.items())] if plain else []
    columns: dict[str, dict[Fraction, Fraction]] = {}
    for cell, p in _probabilities(model):
        if cell.name == "outcomes" and cell.args:
            columns.setdefault("probability", {})[cell.args[-1]] = p
    for cell, x in sorted(model.cells.items(), key=lambda item: _order(item[0])):
        if cell.marks.endswith(OUTCOME) and cell.args:
            columns.setdefault(_label(cell), {})[cell.args[-1]] = x
    outcomes = sorted({k for column in columns.values() for k in column})
    rows = [list(columns), *([str(c.get(k, "")) for c in columns.values()] for k in outcomes)]
    widths = [max(len(row[k]) for row in rows) for k in range(len(columns))]
    return lines + ["  ".join(map(str.rjust, row, widths)) for row in rows if columns]


def sides(claim: Expr, model: Model) -> str:
    """Return a sentence on how a claim fails in a model."""
    with precision(PRECISIONS[1]), suppress(Undecided):
        try:
            return _sides(claim, InModel(model), "")
        except Undefined:
            return "the claim has no value"
    return "the claim is false"


def _sides(claim: Expr, inside: InModel, place: str) -> str:
    part = next((x for x in conjuncts(claim) if not inside.truth(x)), claim)
    if isinstance(part, Binder) and part.op == "forall":
        for value, there in inside.each(part):
            if not there.truth(part.body):
                name = "outcome" if part.index.startswith(OUTCOME) else f"{part.index} ="
                return _sides(part.body, there, f"{place}at {name} {value}, ")
    if not isinstance(as_link(part), Rel):
        return f"{place}the claim is false"
    left, right = (_shown(inside.value(side)) for side in children(part))
    if left == right and inside.holds(Rel(children(part)[0], "=", children(part)[1])):
        return f"{place}both sides are {left}"
    return f"{place}the left side is {left} and the right is {right}"


def _shown(value: Value) -> str:
    if isinstance(value, fmpq) and value.height_bits() <= _MAX_SHOWN_BITS:
        return str(value)
    ball = arb(value)
    digits = max(2, min(6, ball.rel_accuracy_bits() // 4))
    return f"about {ball.mid().str(digits, radius=False)}"
