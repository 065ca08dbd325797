"""Turns the formulas that a text grants or derives into entries of its context."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from itertools import combinations

from theorykit.catalog import recognise
from theorykit.errors import InputError
from theorykit.formula.latex import Clause, Environment, Member, parse_display, pieces
from theorykit.formula.names import is_opaque
from theorykit.notes.reading.context import Context, defined, head_name
from theorykit.notes.reading.entries import (
    Role,
    Trait,
    applications,
    expectations,
    lone_name,
    names_in,
    symbols,
)
from theorykit.notes.reading.field.laws import law_says
from theorykit.notes.reading.prose.sentences import Formula
from theorykit.terms import (
    INTEGERS,
    OO,
    REALS,
    Apply,
    Call,
    Expr,
    Var,
    bind,
    call,
    children,
    conjunction,
    conjuncts,
    replace,
    variables,
)

#: The letters that stand for any point when a line applies a function to them.
_DUMMIES = frozenset("xyztuhijk")


def for_each(member: Member, statement: Expr) -> Expr:
    """Return a statement about `X_i` as one about every term of the sequence."""
    term = member.term
    points = variables(term) & _DUMMIES if isinstance(term, Apply) else frozenset()
    for index in sorted({member.index} if member.index else points, reverse=True):
        whole = INTEGERS if isinstance(term, Apply) and term.marks[0] == "[" else REALS
        if index in variables(statement):
            statement = bind("forall", index, member.domain or whole, statement)
    return statement


def membership(term: Expr, formula: Formula, names: Environment) -> list[Expr]:
    """Return what it says of a term that it lies in the set that a formula is."""
    text = rf"\zeta \in {formula.maths.latex}"
    with suppress(InputError):
        for clause in parse_display(text, pieces(text)).clauses[:1]:
            return list(conjuncts(replace(clause.proposition(names), {Var("zeta"): term})))
    return []


def distributed(clause: Clause, context: Context) -> tuple[list[Member], list[Expr] | None]:
    r"""Return the variables of `X \sim law`, and what that says, or None if the law is unknown."""
    members = list(clause.sides[0].members(context.environment))
    law, parameters = clause.sides[1].distribution(context.environment)
    declared = (e.statement for e in context.of(Role.HYPOTHESIS))
    random = names_in(x for x in declared if getattr(x, "op", "") == "random")
    if random & names_in(parameters) or parameters[1:] == (Var("sigma"),):
        return members, None  # it is a conditional law, or may give a deviation for a variance
    said: list[Expr] = []
    is_iid = any(
        "iid" in note.text.lower().replace(".", "").replace(" ", "") for note in clause.notes
    )
    for member in members:
        name, says = lone_name(member.term), law_says(law, member.term, parameters)
        if name is None or says is None:
            return members, None
        said += [call("random", Var(name)), *(for_each(member, part) for part in says)]
        if is_iid and isinstance(member.term, Apply):
            said += [call("independent", Var(name)), call("iid", Var(name))]
    return members, said


def definiendum(statement: Expr) -> str | None:
    """Return what an equation would define: its left side, if that is a name not on its right."""
    match statement:
        case Call("=", (Var() | Apply() as head, value)):
            if head.name not in symbols(value) and not is_opaque(head.name) and head.name != "@":
                return None if recognise(head.name) else head_name(head)
    return None


def holds_infinity(statement: Expr) -> bool:
    """Return whether a comparison has infinity for a side."""
    return not {OO, -OO}.isdisjoint(children(statement))


def generalised(
    statement: Expr,
    role: Role,
    context: Context,
    quantified: Collection[str] = (),
    is_particular: bool = False,
) -> Expr:
    """Return a statement with "for all" before the letters that stand for any point in it.

    Those are the parameters of a definition, the subscripts in a hypothesis, and in any other line
    the usual letters for arguments, if it treats them alike on both sides and they were not chosen.
    Each keeps the bounds that the context sets on it.
    """
    points = {x for term in applications(statement) for x in variables(term)}
    named = set(quantified) if role is Role.FACT else points.intersection(quantified)
    is_definition = role is Role.DEFINITION
    free = _free_letters(statement, role, context)
    if not is_definition:
        free = set() if is_particular else free - context.having(Trait.CHOSEN)
    letters = (free | named) & variables(statement)
    indices = {x for t in applications(statement) for x in _subscripts(t)}
    if not is_definition and (apart := _two_terms(statement, letters)):
        statement = call("implies", apart, statement)
    for letter in sorted(letters, reverse=True):
        said = (e.statement for e in context.of(Role.HYPOTHESIS) if letter in e.subjects)
        bounds = [bound for bound in dict.fromkeys(said) if letter in variables(bound)]
        domain, where = _domain(letter, bounds, context.ranges if letter in indices else {})
        if is_definition and letter not in quantified:
            domain, where = REALS, []
        if statement not in bounds:
            whole = (
                INTEGERS if domain == REALS and letter in indices and not is_definition else domain
            )
            statement = bind("forall", letter, whole, statement, conjunction(where))
    return statement


def _two_terms(statement: Expr, letters: Collection[str]) -> Expr | None:
    """Return `i != j` for a line about `E[X_i X_j]`, which is seldom meant to cover `E[X_i^2]`."""
    values = names_in(side for side in children(statement) if not any(expectations(side)))
    indices = set(letters) - values  # a value such as `delta_ij` tells of both cases
    for mean in expectations(statement):
        terms = [x for x in applications(mean) if x.marks == "[" and variables(x) <= indices]
        for first, second in combinations(dict.fromkeys(terms), 2):
            if first.name == second.name and all(map(variables, (first, second))):
                return call("!=", *first.args, *second.args)
    return None


def _subscripts(term: Apply) -> Iterator[str]:
    for argument, mark in zip(term.args, term.marks, strict=True):
        if mark == "[":
            yield from variables(argument)


def _free_letters(statement: Expr, role: Role, context: Context) -> set[str]:
    applied = list(applications(statement))
    sides = [variables(side) for side in children(statement)]
    if role is Role.DEFINITION:
        return {
            name
            for name in sides[0] & sides[1]
            if applied and applied[0] == children(statement)[0]
            if name[0].islower() or name in _subscripts(applied[0])
        }
    letters = {name for term in applied for name in _subscripts(term)} & set("ijkt")
    if role is Role.FACT:
        letters |= {x.name for term in applied for x in term.args if isinstance(x, Var)} & _DUMMIES
        if isinstance(statement, Call) and statement.op == "=":
            letters &= sides[0] & sides[1]
    tied = {
        name
        for entry in context.of(Role.DEFINITION)
        for name in (defined(entry), *variables(entry.statement))
    }
    return set() if letters & tied else letters


def _domain(letter: str, bounds: list[Expr], ranges: Mapping[str, Expr]) -> tuple[Expr, list[Expr]]:
    """Return the set over which a letter runs, and the other bounds on it."""
    for bound in bounds:
        if isinstance(bound, Call) and bound.op == "in" and bound.args[0] == Var(letter):
            return bound.args[1], [other for other in bounds if other != bound]
    return ranges.get(letter, REALS), bounds
