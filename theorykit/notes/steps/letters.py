"""Tells from the way that a link uses a letter whether it may be something else than a number."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import zip_longest

from theorykit.formula.latex.names import BIG_LETTERS
from theorykit.formula.latex.syntax import rows_in
from theorykit.notes.reading.entries import applications, calls, names_in, symbols
from theorykit.notes.steps.step import Step
from theorykit.terms import Var, variables, walk

_OPERANDS = ("name", "group", "command", "function")


def always_applied(step: Step, letters: Collection[str]) -> Iterator[tuple[str, set[str]]]:
    """Yield those letters that are read as factors but always have an operand, with its starts."""
    operands: defaultdict[str, set[str]] = defaultdict(set)
    for row in (row for side in step.written.sides for row in rows_in(side.syntax)):
        for item, after in zip_longest(row, row[1:]):
            is_operand = after is not None and after.kind in _OPERANDS
            name = item.text if item.text in BIG_LETTERS else item.name
            operands[name].add(after.text if is_operand else "")
    called = {x.name for x in applications(step.claim) if "(" in x.marks}
    factors = {name.partition("_")[0] for name in symbols(step.claim) - called}
    for name in letters:
        if name in factors and operands[name] and "" not in operands[name]:
            yield name, operands[name]


def may_transpose(step: Step, mark: Var) -> bool:
    """Return whether a letter stands only as an exponent of something that is not a number."""
    claims = [step.claim, *(premise.claim for premise in step.premises if premise.readings)]
    uses = sum(term == mark for claim in claims for term in walk(claim))
    powers = [x for claim in claims for x in calls(claim, "^") if x.args[1] in (mark, -mark)]
    return 0 < uses == sum(bool(variables(power.args[0])) for power in powers)


def imaginary_unit(step: Step) -> str:
    """Return `i` or `j`, if it stands in an equation as a factor and nowhere as a whole number."""
    counts = [
        *calls(step.claim, "range", "binomial", "factorial"),
        *(power.args[1] for power in calls(step.claim, "^")),
        *(x for x in applications(step.claim) if "[" in x.marks),
    ]
    labels = {name.rpartition("_")[2] for name in variables(step.claim) if "_" in name}
    letters = variables(step.claim).intersection("ij") - names_in(counts) - labels
    return min(letters, default="") if step.written.sign == "=" else ""
