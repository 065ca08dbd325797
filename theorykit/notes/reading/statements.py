"""Says for which points a statement holds: `x_i >= 0` is one about every `i`."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations

from theorykit.formula.latex import Member
from theorykit.formula.names import RANDOM
from theorykit.notes.reading.context import Context
from theorykit.notes.reading.entries import (
    Role,
    Trait,
    applications,
    definiendum,
    expectations,
    names_in,
    subjects,
    symbols,
)
from theorykit.terms import (
    INTEGERS,
    REALS,
    Apply,
    Call,
    Expr,
    Num,
    Var,
    bind,
    call,
    children,
    conjunction,
    fresh,
    replace,
    variables,
)

#: The letters that stand for any point when a line applies a function to them, or for any term.
_POINTS = frozenset("xyztuhijk")
_INDICES = frozenset("ijkt")
_DENSITIES = ("p", "q", "P", "Q")


def for_all(
    statement: Expr,
    letters: Collection[str],
    conditions: Sequence[Expr],
    ranges: Mapping[str, Expr],
) -> Expr:
    """Return a statement for all values of some letters that meet the conditions on them.

    An index with no stated set runs over its range, if it has one.
    """
    indices = {x for term in applications(statement) for x in _subscripts(term)}
    left = [x for x in dict.fromkeys(conditions) if x != statement]
    for letter in sorted(variables(statement).intersection(letters), reverse=True):
        own = [x for x in left if letter in variables(x)]
        left = [x for x in left if x not in own]
        domain, own = _domain(Var(letter), own, letter in indices)
        usual = ranges.get(letter, INTEGERS) if letter in indices else REALS
        statement = bind("forall", letter, domain or usual, statement, conjunction(own))
    return statement


def abstracted(equation: Expr) -> Expr:
    """Return `L(y, f(x)) = (y - f(x))^2` as `L(y, u) = (y - u)^2`, if `f` and `x` then vanish."""
    head = children(equation)[0]
    if (
        not isinstance(head, Apply)
        or "|" in head.marks
        or head.name.partition("_")[0] in _DENSITIES
    ):
        return equation
    for argument, mark in zip(head.args, head.marks, strict=True):
        if isinstance(argument, Apply) and mark != "[":
            point = Var(fresh("u", symbols(equation)))
            general = replace(equation, {argument: point})
            value = children(general)[1]
            is_used = point.name in variables(value) and value != point
            if is_used and symbols(general).isdisjoint(
                {argument.name, *variables(argument)} - _INDICES
            ):
                equation = general
    return equation


def for_any(definition: Expr, letters: Collection[str]) -> Expr:
    """Return a definition for all values of some letters."""
    for letter in sorted(variables(definition).intersection(letters), reverse=True):
        definition = bind("forall", letter, REALS, definition)
    return definition


def is_a_definition(condition: Expr) -> bool:
    """Return whether a formula's own condition is like `z = w x`, and no case such as `n = 1`."""
    return bool(definiendum(condition)) and not isinstance(children(condition)[1], Var | Num)


def _domain(
    letter: Var, conditions: list[Expr], is_an_index: bool
) -> tuple[Expr | None, list[Expr]]:
    """Return the set in which some conditions put a letter, if they do, and the other ones."""
    sides = {
        x: children(x)[:: 1 if x.op == "<=" else -1]
        for x in conditions
        if isinstance(x, Call) and x.op in ("<=", ">=")
    }
    lows = [x for x, (_, high) in sides.items() if high == letter]
    highs = [x for x, (low, _) in sides.items() if low == letter]
    sets = [x for x in conditions if getattr(x, "op", "") == "in" and children(x)[0] == letter]
    is_whole = call("in", letter, INTEGERS) in sets or (is_an_index and not sets)
    if is_whole and lows and highs:
        used = {lows[0], highs[0], call("in", letter, INTEGERS)}
        return call("range", sides[lows[0]][0], sides[highs[0]][1]), [
            x for x in conditions if x not in used
        ]
    return children(sets[0])[1] if sets else None, [x for x in conditions if x not in sets[:1]]


def for_each(member: Member, statement: Expr, conditions: Sequence[Expr], context: Context) -> Expr:
    """Return a statement about `X_i` as one about every term of the sequence."""
    if member.index and member.domain:
        inside = call("in", Var(member.index), member.domain)
        return for_all(statement, [member.index], [inside], {})
    indices = _POINTS | context.names.indices
    points = variables(member.term) & indices if isinstance(member.term, Apply) else frozenset()
    return for_all(statement, points, conditions, {})


def parameters(definition: Expr) -> set[str]:
    """Return the letters for which a definition holds at every value: the `x` of `f(x) = x^2`."""
    head, value = children(definition)
    if not isinstance(head, Apply):
        return set()
    indices = set(_subscripts(head))
    is_averaged = names_in(expectations(value))
    indices |= {x for term in head.args for inner in applications(term) for x in _subscripts(inner)}
    is_a_number = {x for x in variables(head) if x[0].islower() or x in indices}
    is_an_array = {x for x in variables(head) if x not in RANDOM and x not in is_averaged}
    return ((is_a_number | is_an_array) & variables(value)) | (indices & _INDICES)


def generic_letters(statement: Expr, role: Role, context: Context) -> set[str]:
    """Return the letters that stand for any point in a hypothesis or a derived line.

    They are the usual indices and, in a line that treats them alike on both sides, the usual
    arguments. None is generic if the text has chosen it, or has put it in an equation.
    """
    applied = list(applications(statement))
    letters = {x for term in applied for x in _subscripts(term)} & (
        _INDICES | context.names.indices
    )
    if role is Role.FACT:
        letters |= {x.name for term in applied for x in term.args if isinstance(x, Var)} & _POINTS
        if isinstance(statement, Call) and statement.op == "=":
            letters &= variables(statement.args[0]) & variables(statement.args[1])
    if not (letters := letters & variables(statement)):
        return letters
    said = (e for e in context.of(Role.DEFINITION, Role.HYPOTHESIS) if context.is_sure(e))
    settled = {x for e in said for x in variables(e.statement) if e.head or x not in e.subjects}
    return set() if letters & settled else letters - context.having(Trait.CHOSEN)


def bounds_on(letters: Collection[str], context: Context) -> list[Expr]:
    """Return the hypotheses that bound some letters."""
    said = (e.statement for e in context.of(Role.HYPOTHESIS) if not e.subjects.isdisjoint(letters))
    return [x for x in said if is_a_range(x, letters)]


def is_a_range(statement: Expr, letters: Collection[str]) -> bool:
    """Return whether a statement bounds one of some letters, or puts it in a set."""
    is_a_shape = getattr(statement, "op", "") in ("matrix", "vector")
    return not (is_a_shape or (subjects(statement) & variables(statement)).isdisjoint(letters))


def of_two_terms(statement: Expr, letters: Collection[str]) -> Expr:
    """Return a line about `E[X_i X_j]` under `i != j`. It is seldom meant to cover `E[X_i^2]`."""
    values = names_in(side for side in children(statement) if not any(expectations(side)))
    indices = set(letters) - values  # a value such as `delta_ij` tells of both cases
    for mean in expectations(statement):
        terms = [x for x in applications(mean) if x.marks == "[" and variables(x) <= indices]
        for first, second in combinations(dict.fromkeys(terms), 2):
            if first.name == second.name and all(map(variables, (first, second))):
                return call("implies", call("!=", *first.args, *second.args), statement)
    return statement


def _subscripts(term: Apply) -> Iterator[str]:
    for argument, mark in zip(term.args, term.marks, strict=True):
        if mark == "[":
            yield from variables(argument)
