"""Makes the terms that differ from one by a single slip."""

from contextlib import suppress
from pathlib import Path

from tests.worlds.lines import term as parsed
from theorykit.terms import (
    ONE,
    OO,
    Apply,
    Binder,
    Call,
    Num,
    Sort,
    Var,
    bind,
    call,
    sort,
    variables,
)
from theorykit.terms.shapes import ShapeError
from theorykit.worlds import Outcome, Trial

_SWAPS = {
    "+": "-",
    "-": "+",
    "*": "/",
    "/": "*",
    "min": "max",
    "max": "min",
    "and": "or",
    "exp": "ln",
    "ln": "exp",
    "E": "Var",
    "Var": "E",
    "trace": "det",
    "det": "trace",
    "sum": "prod",
    "prod": "sum",
    "sup": "inf",
    "inf": "sup",
    "argmin": "argmax",
}
_WHOLE = ("density", "law", "event")
_ORDERED = ("-", "/", "^", "@")


def mutants(statement):
    """Return each statement that one slip makes of this one."""
    names = sorted(variables(statement))
    return list(dict.fromkeys(x for x in _within(statement, names) if x != statement))


def survivors(line):
    """Return the number of a true line's mutants, and those that the worlds let pass."""
    trial, changed = Trial(line.claim, line.given), mutants(line.claim)
    passed = []
    for mutant in changed:
        with suppress(ShapeError):
            passed += [mutant] * (trial.confirm(mutant).outcome == Outcome.HOLDS)
    return len(changed), passed


def true_mutants():
    """Return the mutants of the equations in `lines.txt` that are true, as model-labelled."""
    rows = Path(__file__).with_name("true_mutants.txt").read_text().splitlines()
    return {parsed(row) for row in rows}


def _slips(term, names):
    if isinstance(term, Num):
        yield Num(term.value + 1)
    elif isinstance(term, Var):
        yield from (Var(name) for name in names[:4])
    elif isinstance(term, Call):
        if term.op in _SWAPS:
            yield Call(_SWAPS[term.op], term.args)
        if term.op in _ORDERED:
            yield Call(term.op, term.args[::-1])
        yield from (x for x in term.args if sort(x) == sort(term))
    elif isinstance(term, Binder) and term.op in _SWAPS:
        yield bind(_SWAPS[term.op], term.index, term.domain, term.body, term.where)
    if sort(term) == Sort.REAL and not isinstance(term, Num):
        yield from (-term, 2 * term, term + ONE, call("^", term, 2))


def _within(term, names):
    if term in (OO, -OO):
        return
    yield from _slips(term, names)
    if isinstance(term, Binder):
        for body in _within(term.body, [term.index, *names]):
            yield bind(term.op, term.index, term.domain, body, term.where)
        for domain in _within(term.domain, names) if isinstance(term.domain, Call) else ():
            yield bind(term.op, term.index, domain, term.body, term.where)
    elif isinstance(term, Call | Apply) and getattr(term, "op", "") not in _WHOLE:
        for place, arg in enumerate(term.args):
            for new in _within(arg, names):
                args = (*term.args[:place], new, *term.args[place + 1 :])
                is_call = isinstance(term, Call)
                yield Call(term.op, args) if is_call else Apply(term.name, args, term.marks)
