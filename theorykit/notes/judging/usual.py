"""The hypotheses that authors most often leave unsaid."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TypeAlias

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
    Call,
    Expr,
    Operand,
    Var,
    bind,
    call,
    children,
    nameless,
    variables,
    walk,
)
from theorykit.terms.shapes import NUMBER

_Said: TypeAlias = Iterator[tuple[str, list[Expr]]]
_LABELS = ("y", "t", "b", "s", "z", "sigma")
_WEIGHTS = "pqfwPDabgry"  # the first letters of weights, such as `pi`, `alpha` and `gamma`
_ORTHONORMAL = "UVQWPRO"
_BY_SIGN = ("abs", "sqrt", "min", "max", "Pr", "if", "indicator")
_MAX_HINTS = 2
_MAX_TRIED = 8


def rescue(problem: Problem) -> Problem | None:
    """Return a problem with one usual hypothesis added, if there is one that seems to mend it."""
    known = {nameless(x) for x in (problem.claim, *problem.given)}
    known |= {nameless(call("=", *children(problem.claim)[::-1]))}
    usual = (
        x
        for said in (_of_randomness, _of_matrices, _of_numbers, _of_weights, _nearby)
        for x in said(problem)
    )
    new = (
        (words, [x for x in statements if nameless(x) not in known]) for words, statements in usual
    )
    for words, statements in islice((pair for pair in new if pair[1]), _MAX_TRIED):
        assumed = problem.assuming(words, statements)
        if assumed.glance.holds and set(assumed.unmet) <= set(problem.unmet):
            return assumed
    return None


def with_the_unsaid(problem: Problem) -> Problem | None:
    """Return a problem that still fails if its matrices are symmetric and its weights total 1."""
    said = [_always(call("symmetric", x), x) for x in _square(problem)]
    said += [x for _, statements in islice(_of_weights(problem), 1) for x in statements]
    assumed = problem.assuming("the usual hypotheses", said) if said else None
    return assumed if assumed and assumed.glance.holds is False else None


def _square(problem: Problem) -> list[Var | Apply]:
    shaped = ((x, problem.shapes.of(x)) for x in _any_values(problem.claim))
    return [x for x, (rows, columns) in shaped if rows == columns != ONE]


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
    random = {x for x in names_in(expectations(claim)) if x[0].isupper()}
    sizes = names_in(calls(claim, "range")) | set("nmN")
    terms = [x for x in _any_values(claim) if problem.shapes.of(x) == NUMBER]
    fixed = [x for x in terms if x.name not in random]
    if {"p", "q"} <= variables(claim):
        yield "q = 1 - p", [call("=", Var("q"), 1 - Var("p"))]
    is_a_bound = getattr(claim, "op", "") != "="
    is_inferred = any(entry.role is Role.FACT for entry in problem.entries)
    if is_a_bound or any(calls(claim, *_BY_SIGN)) or is_inferred:
        yield "its quantities are positive", _each(terms, (">", 0))
    for x in (x for x in fixed if is_a_bound and x.name in problem.link.described):
        yield f"{x.name} is negative", _each([x], ("<", 0))
    if is_a_bound and not random:
        small = [x for x in fixed if x.name not in sizes]
        yield "its quantities lie between 0 and 1", _each(small, (">", 0), ("<", 1))
        large = [x for x in fixed if x.name not in ("epsilon", "delta")]
        yield "its quantities are above 1", _each(large, (">", 1))
    for x in terms:
        is_a_label = x.name.partition("_")[0] in _LABELS and (x.name[0] == "y" or x != Var(x.name))
        is_squared = x.name in random and x**2 in walk(claim)
        if is_a_label or is_squared:
            yield f"{x.name} is 0 or 1", _each([x], ("in", call("list", 0, 1)))
            yield f"{x.name} is -1 or 1", _each([x], ("in", call("list", -1, 1)))


def _of_weights(problem: Problem) -> _Said:
    claim, terms = problem.claim, _any_values(problem.claim)
    for total in binders(claim, "sum"):
        for event in (x.args[0] for x in calls(total.body, "Pr")):
            match event:
                case Call("=", (Var() as variable, value)) if value == Var(total.index):
                    whole = call("in", variable, total.domain)
                    yield f"the sum covers all the values of {variable.name}", [whole]
    for total in binders(claim, "sum", "integral"):
        for weight in dict.fromkeys(applications(total.body)):
            whole = call("=", bind(total.op, total.index, total.domain, weight), 1)
            is_weight = total.index in variables(weight) and problem.shapes.of(weight) == NUMBER
            if is_weight and weight.name[0] in _WEIGHTS and variables(whole) <= variables(claim):
                own = [x for x in terms if x.name == weight.name]
                yield f"the values of {weight.name} total 1", [whole, *_each(own, (">=", 0))]


def _of_randomness(problem: Problem) -> _Said:
    claim = problem.claim
    averaged = names_in(expectations(claim)) - names_in(calls(claim, "range"))
    inside = [x for x in _any_values(claim) if x.name in averaged]
    fixed = names_in(x for x in problem.given if getattr(x, "op", "") == "constant")
    inside = [x for x in inside if x.name not in fixed]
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
    for x in (
        x for x in inside if x.name in ("sigma", "epsilon") and getattr(x, "marks", "") == "["
    ):
        fair = [*_each([x], ("in", call("list", -1, 1))), _always(call("=", call("E", x), 0), x)]
        others = [call("constant", Var(other)) for other in sorted(averaged - {x.name})]
        yield f"{x.name} are fair signs", [call("independent", Var(x.name)), *fair, *others]
    for x in random[:2]:
        yield f"{x.name} has mean 0", [_always(call("=", call("E", x), 0), x)]
    for x in (x for x in inside if x not in random):
        yield f"{x.name} is not random", [call("constant", Var(x.name))]


def _of_matrices(problem: Problem) -> _Said:
    claim, shapes = problem.claim, problem.shapes
    matrices = [x for x in _any_values(claim) if ONE not in shapes.of(x)]
    square = _square(problem)
    symmetric = [_always(call("symmetric", x), x) for x in square]
    for x, said in zip(square, symmetric, strict=True):
        yield f"{x.name} is symmetric", [said]
    if square[1:]:
        yield f"{' and '.join(x.name for x in square)} are symmetric", symmetric
    inverted = names_in(x.args[0] for x in calls(claim, "inv") if isinstance(x.args[0], Var))
    transposed = names_in(calls(claim, "transpose"))
    for x in (x for x in matrices if x.name in transposed or x.name not in inverted):
        if any(
            sum(getattr(t, "name", "") == x.name for t in walk(side)) > 1
            for side in children(claim)
        ):
            gram = call("=", call("@", call("transpose", x), x), call("eye", shapes.of(x).columns))
            if x.name[0] in _ORTHONORMAL:
                yield f"{x.name} has orthonormal columns", [_always(gram, x)]
            if x in square and x.name not in inverted:
                idempotent = _always(call("=", call("@", x, x), x), x)
                yield f"{x.name} is a projection", [symmetric[square.index(x)], idempotent]
    if square and getattr(claim, "op", "") != "=":
        yield "its matrices are positive definite", [_always(call("pd", x), x) for x in square]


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
