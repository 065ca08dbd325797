"""What a link adds to the context: a hypothesis, a definition, a value or a fact."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence

from theorykit.notes.reading.entries import (
    Entry,
    Role,
    Trait,
    applications,
    names_in,
    subjects,
    symbols,
)
from theorykit.notes.reading.link import ARROWS, Link, Marking
from theorykit.notes.reading.passages.domains import within_domain
from theorykit.notes.reading.passages.qualifiers import ranges_of
from theorykit.notes.reading.prose.limits import holds_point_by_point, is_about_a_point
from theorykit.notes.reading.prose.stance import Stance
from theorykit.notes.reading.statements import definiendum, generalised, holds_infinity
from theorykit.notes.reading.written import PROPORTIONAL
from theorykit.terms import (
    ZERO,
    Apply,
    Binder,
    Expr,
    Num,
    Var,
    call,
    children,
    conjunction,
    is_scalar,
    variables,
)

_EXISTS = re.compile(r"\b(?:some|exists?|there (?:is|are))\b[a-z -]*$")
_NAMES_A_POINT = re.compile(r"_(?:star|hat|0)$")
_EQUALS = ("=", ":=", "=:")


def contribution(
    step: Link, quantified: Collection[str], ranges: Sequence[Expr]
) -> Iterator[Entry]:
    """Yield a link's entries. Its sentence says "for all" of some letters, in `ranges`."""
    written = step.written
    if not step.readings or step.doubt or step.marking in (Marking.SKIPPED, Marking.HYPOTHESIS):
        return
    if step.sentence.is_a_question and not (step.stance.is_granted or step.previous):
        return
    is_calculation = written.sign in _EQUALS or (step.is_display and not step.stance.is_granted)
    statement = _from_first_side(step) if step.previous and is_calculation else step.claim
    if (
        statement is None
        or written.sign in ("≈", PROPORTIONAL)
        or "const" in variables(statement)
        or not symbols(statement)
        or holds_infinity(statement)
    ):
        return
    role = _role(step, statement)
    conditions = [step.resolved(condition) for condition in step.trailing]
    bounds = [Entry(condition, Role.HYPOTHESIS, step.place) for condition in conditions]
    is_their_range = role is Role.HYPOTHESIS and not subjects(statement).isdisjoint(quantified)
    letters = {*step.quantified, *(() if is_their_range else quantified)}
    narrower = [] if role is Role.DEFINITION else _narrower(step, statement, letters)
    stated = [Entry(bound, Role.HYPOTHESIS) for bound in (*ranges, *(narrower or ()))]
    context = step.context.adding([*bounds, *stated])
    is_particular = is_about_a_point(step.sentence) or holds_point_by_point(step.sentence)
    is_particular |= narrower is None
    if is_particular and role is not Role.DEFINITION and not step.quantified:
        letters = set()  # each point may have its own witness, or its own bad outcomes
    general = generalised(statement, role, context, letters, is_particular)
    still_open = [bound for bound in bounds if symbols(bound.statement) <= symbols(general)]
    if still_open and role is Role.FACT:
        general = call("implies", conjunction(bound.statement for bound in still_open), general)
    elif role is not Role.HINT:
        yield from still_open
    if step.previous and written.sign == "=" and _is_a_value(step) and role is not Role.HINT:
        yield Entry(step.claim, Role.FACT, step.place)  # in `a = b = 0`, b is 0 too
    if role is Role.DEFINITION and general is not statement and isinstance(general, Binder):
        within = within_domain(step, statement, context, letters)
        yield Entry(within, role, step.place, unrestricted=general if within != general else None)
    else:
        yield Entry(general, role, step.place)


def _narrower(step: Link, statement: Expr, letters: Collection[str]) -> list[Expr] | None:
    """Return the ranges of a statement's points. Those of a definition are its domain instead."""
    arguments = names_in(x for term in applications(statement) for x in term.args)
    points = arguments.union(letters) & variables(statement)
    return ranges_of(points, step.sentence, step.at, step.context.environment)


def _is_a_value(step: Link) -> bool:
    """Return whether a link within a line sets an unknown quantity to a number or a name."""
    left, right = step.sides
    is_plain = isinstance(right, Num | Var)
    return is_plain and not (step.is_display or step.trailing or is_scalar(left))


def _role(step: Link, statement: Expr) -> Role:
    stance, is_equation = step.stance, step.written.sign in _EQUALS
    if _EXISTS.search(step.sentence.words[step.at]) and not subjects(statement):
        return Role.HINT
    if (step.leads_on or step.arrow in ARROWS) and not (is_equation and stance is Stance.ASSERTED):
        return Role.HINT
    if name := definiendum(statement):
        head, value = children(statement)
        if isinstance(head, Var) and not symbols(value) and is_scalar(value):
            return Role.HYPOTHESIS if stance is Stance.CONDITIONAL else Role.VALUE
        is_chosen = stance.is_granted or step.written.sign == ":="
        if (
            isinstance(value, Var)
            and isinstance(head, Var)
            and stance is Stance.STATED
            and not step.is_display
        ):
            return Role.HINT  # as in "the outcome X = x"
        sources = filter(None, map(step.context.definition, symbols(value)))
        is_solved_back = any(name in entry.names for entry in sources)
        is_first = not (step.context.definition(name) or step.in_theorem or is_solved_back)
        is_chosen &= stance is Stance.DEFINED or not any(map(_NAMES_A_POINT.search, _points(head)))
        if (is_chosen or (is_first and not _is_at_a_point(step))) and not step.previous:
            return Role.DEFINITION
    if stance.is_granted:
        return Role.HYPOTHESIS
    if is_equation or not subjects(statement) or stance is Stance.ASSERTED:
        return Role.FACT
    is_range = len(symbols(statement)) == 1 and not (step.is_display and step.in_theorem)
    return Role.HYPOTHESIS if is_range or not step.is_display else Role.FACT


def _is_at_a_point(step: Link) -> bool:
    """Return whether `f(x) = ...` tells of one `x`, as it does of a root or a minimiser."""
    head, value = step.sides
    if not isinstance(head, Apply):
        return False
    chosen = step.context.having(Trait.CHOSEN)
    is_chosen = any(x in chosen or _NAMES_A_POINT.search(x) for x in _points(head))
    return is_chosen or is_about_a_point(step.sentence) or (value == ZERO and not step.trailing)


def _points(head: Expr) -> frozenset[str]:
    return variables(head) if isinstance(head, Apply) else frozenset()


def _from_first_side(step: Link) -> Expr | None:
    """Return how a chain's first side compares with this link's last, if its signs agree."""
    signs, first = {step.written.sign}, step
    while first.previous and first.previous.readings and not first.previous.doubt:
        first = first.previous
        signs.add(first.written.sign)
    signs -= set(_EQUALS)
    for weak, strict in (("<=", "<"), (">=", ">")):
        if signs <= {weak, strict}:
            sign = "=" if not signs else strict if strict in signs else weak
            return call(sign, first.sides[0], step.sides[1])
    return None
