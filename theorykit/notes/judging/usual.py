"""The hypotheses that authors most often leave unsaid."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from theorykit.formula.plain import to_plain
from theorykit.notes.judging.problem import Problem
from theorykit.notes.reading.entries import (
    Role,
    applications,
    binders,
    calls,
    expectations,
    names_in,
    spoken,
    symbols,
)
from theorykit.terms import (
    INTEGERS,
    ONE,
    REALS,
    Apply,
    Expr,
    Operand,
    Var,
    bind,
    call,
    children,
    nameless,
    variables,
)
from theorykit.terms.shapes import NUMBER

_Said: TypeAlias = Iterator[tuple[str, list[Expr]]]
_OFTEN_BINARY = ("y", "t", "sigma", "b", "s", "z")
_MAX_HINTS = 4


def rescue(problem: Problem) -> Problem | None:
    """Return a problem with one usual hypothesis added, if there is one under which it holds."""
    known = {nameless(x) for x in (problem.claim, *problem.given)}
    known |= {nameless(call("=", *children(problem.claim)[::-1]))}
    for said in (_nearby, _of_numbers, _of_randomness, _of_matrices):
        for words, statements in said(problem):
            if more := [x for x in statements if nameless(x) not in known]:
                assumed = problem.assuming(words, more)
                is_met = assumed.glance.holds and set(assumed.unmet) <= set(problem.unmet)
                if is_met and assumed.holds:
                    return assumed
    return None


def _nearby(problem: Problem) -> _Said:
    """Yield the conditions whose sentence has ended, one by one and then together."""
    names = symbols(problem.written)
    hints = [e for e in problem.link.context.of(Role.HINT) if e.names & names][-_MAX_HINTS:]
    hints = [e for e in hints if getattr(e.core, "op", "") != "random"]
    for group in (*([hint] for hint in reversed(hints)), *[hints] * (len(hints) > 1)):
        said = ", ".join(spoken(entry.statement) for entry in group)
        yield f"{said}, as the text nearby says", [entry.statement for entry in group]


def _of_numbers(problem: Problem) -> _Said:
    claim = problem.claim
    terms = [x for x in _any_values(claim) if problem.shapes.of(x) == NUMBER]
    sizes = names_in(calls(claim, "range")) | set("nmN")
    free = [x for x in terms if x.name not in sizes]
    if {"p", "q"} <= variables(claim):
        yield "q = 1 - p", [call("=", Var("q"), 1 - Var("p"))]
    is_equation = getattr(claim, "op", "") == "="
    if not is_equation or any(calls(claim, "abs", "sqrt", "min", "max", "Pr", "if", "indicator")):
        yield "its quantities are positive", _each(terms, (">", 0))
        yield "its quantities lie between 0 and 1", _each(free, (">", 0), ("<", 1))
        large = [x for x in terms if x.name not in ("epsilon", "delta")]
        yield "its quantities are above 1", _each(large, (">", 1))
    random = names_in(expectations(claim))
    for x in free:
        if x.name.partition("_")[0] in _OFTEN_BINARY or (x.name in random and x.name.isupper()):
            yield f"{x.name} is 0 or 1", _each([x], ("in", call("list", 0, 1)))
            yield f"{x.name} is -1 or 1", _each([x], ("in", call("list", -1, 1)))
    for total in binders(claim, "sum", "integral"):
        for weight in dict.fromkeys(applications(total.body)):
            whole = call("=", bind(total.op, total.index, total.domain, weight), 1)
            is_weight = total.index in variables(weight) and problem.shapes.of(weight) == NUMBER
            if is_weight and variables(whole) <= variables(claim):
                own = [x for x in terms if x.name == weight.name]
                yield f"the values of {weight.name} total 1", [whole, *_each(own, (">=", 0))]


def _of_randomness(problem: Problem) -> _Said:
    claim = problem.claim
    averaged = names_in(expectations(claim)) - names_in(calls(claim, "range"))
    inside = [x for x in _any_values(claim) if x.name in averaged]
    random = [x for x in inside if x.name[0].isupper()] or inside
    listed = " and ".join(x.name for x in random)
    names = [Var(x.name) for x in random]
    sequences = [Var(x.name) for x in random if isinstance(x, Apply) and x.marks == "["]
    if random[1:] or sequences:
        yield f"{listed} are independent", [call("independent", *names)]
    if sequences:
        yield (
            f"{listed} are i.i.d.",
            [call(op, x) for x in sequences for op in ("independent", "iid")],
        )
    for x in random:
        yield f"{x.name} has mean 0", [_always(call("=", call("E", x), 0), x)]
    for x in inside if inside[1:] else ():
        yield f"{x.name} is not random", [call("constant", Var(x.name))]


def _of_matrices(problem: Problem) -> _Said:
    square = []
    for x in _any_values(problem.claim):
        rows, columns = problem.shapes.of(x)
        if rows != ONE and columns != ONE:
            name, gram = to_plain(x), call("@", call("transpose", x), x)
            square += [x] * (rows == columns)
            yield (
                f"{name} has orthonormal columns",
                [_always(call("=", gram, call("eye", columns)), x)],
            )
    for x in square:
        symmetric, name = _always(call("symmetric", x), x), x.name
        yield f"{name} is symmetric", [symmetric]
        yield f"{name} is positive definite", [_always(call("pd", x), x)]
        yield f"{name} is a projection", [symmetric, _always(call("=", call("@", x, x), x), x)]
    if square[1:]:
        listed = " and ".join(x.name for x in square)
        yield f"{listed} are symmetric", [_always(call("symmetric", x), x) for x in square]


def _any_values(claim: Expr) -> list[Var | Apply]:
    """Return a claim's variables, and each of its functions at points that have no other use."""
    applied = {term.name: term.marks for term in applications(claim)}
    points = {
        name: Apply(name, tuple(Var(f"point_{k}") for k in range(len(marks))), marks)
        for name, marks in applied.items()
    }
    skipped = names_in(calls(claim, "event", "eye"))
    return [points.get(name, Var(name)) for name in sorted(symbols(claim) - skipped)]


def _each(terms: Sequence[Expr], *forms: tuple[str, Operand]) -> list[Expr]:
    return [_always(call(op, x, value), x) for x in terms for op, value in forms]


def _always(statement: Expr, term: Expr) -> Expr:
    """Return a statement about a term, for all of the term's points."""
    for point, mark in zip(term.args, term.marks, strict=True) if isinstance(term, Apply) else ():
        (name,) = variables(point)
        statement = bind("forall", name, INTEGERS if mark == "[" else REALS, statement)
    return statement
