"""Ends what was supposed, when a later sentence says something else of the same names."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from theorykit.formula.names import is_function_letter
from theorykit.notes.reading.context import Context
from theorykit.notes.reading.entries import Entry, Role, calls, expectations, lone_name, name_of
from theorykit.terms import Apply, Call, Expr, children, rational

_LOWER = {">": 1, ">=": 1, "<": -1, "<=": -1}


def suppositions(context: Context) -> list[Entry]:
    """Return the entries that belong to a case or an example, and so may end with it."""
    return [
        entry
        for entry in context.entries
        if entry.role in (Role.HYPOTHESIS, Role.VALUE) or entry.is_a_case
        if not entry.is_a_declaration and getattr(entry.core, "op", "") != "constant"
    ]


def is_a_function(definition: Entry) -> bool:
    """Return whether a definition is of a function such as `f`, which may be only an example."""
    head = definition.head
    is_applied = isinstance(head, Apply) and "(" in head.marks
    return is_applied and is_function_letter(name_of(head or definition.core) or "")


def is_about_a_law(entry: Entry) -> bool:
    """Return whether a hypothesis tells how some variables are distributed."""
    is_joint = getattr(entry.core, "op", "") in ("independent", "iid")
    return entry.is_law or is_joint or any(expectations(entry.core))


def generalising(context: Context, names: Collection[str]) -> Context:
    """Return the context after "for all x" or "for any events A and B"."""
    about = [entry for entry in context.entries if not entry.names.isdisjoint(names)]
    own = [
        entry
        for entry in about
        if (entry.head and name_of(entry.head) in names and _is_whole(entry, names))
        or (entry.role is Role.HYPOTHESIS and _is_a_bound(entry) and entry.subjects <= set(names))
    ]
    others = [entry for entry in suppositions(context) if entry in about and not _is_a_bound(entry)]
    return context.dropping(own).doubting(others)


def superseding(
    context: Context, entries: Sequence[Entry], older: Collection[Entry], is_new_case: bool
) -> Context:
    """Return the context less the `older` hypotheses that some entries rule out.

    In a new case, the other bounds on the same names may have ended too.
    """
    new = [entry for entry in entries if entry.role is Role.HYPOTHESIS or entry.is_a_case]
    if not new:
        return context
    names = frozenset[str]().union(*(entry.names for entry in new))
    repeated = {entry.statement for entry in new}
    old = [
        entry
        for entry in context.of(Role.HYPOTHESIS, Role.DEFINITION, Role.VALUE)
        if entry in older and entry.statement not in repeated and not names.isdisjoint(entry.names)
    ]
    ruled_out = [entry for entry in old if any(rules_out(x, entry) for x in new)]
    rivals = [entry for entry in old if any(_is_a_rival(x, entry, is_new_case) for x in new)]
    return context.dropping(ruled_out).doubting(rivals)


def _is_whole(entry: Entry, names: Collection[str]) -> bool:
    """Return whether an equation gives one of some names itself, and not one of its terms."""
    return entry.role is not Role.HYPOTHESIS or entry.subjects <= set(names)


def _is_a_bound(entry: Entry) -> bool:
    """Return whether an entry limits the values of one name."""
    is_about_one = len(entry.subjects) == 1 and any(map(lone_name, children(entry.core)))
    return is_about_one and not (entry.is_law or entry.is_a_declaration)


def rules_out(new: Entry, old: Entry) -> bool:
    """Return whether two hypotheses are of different cases, as `a <= b` and `a >= b` are."""
    first, second = new.core, old.core
    if not (isinstance(first, Call) and isinstance(second, Call)) or _limits(new) != _limits(old):
        return False
    if first.op in ("matrix", "vector"):
        return second.op in ("matrix", "vector") and first.args[0] == second.args[0]
    if not (new.is_a_comparison and old.is_a_comparison):
        return False
    if new.head and new.head == old.head:
        return True
    if set(first.args) == set(second.args):
        turned = 1 if first.args == second.args else -1
        return _LOWER.get(first.op, 0) != turned * _LOWER.get(second.op, 0) and "!=" not in (
            first.op,
            second.op,
        )
    return _are_apart(first, second)


def _are_apart(first: Call, second: Call) -> bool:
    """Return whether two numerical bounds on one term leave no room between them."""
    bounds = []
    for bound in (first, second):
        values = [rational(side) for side in bound.args]
        if values.count(None) != 1 or bound.op == "!=":
            return False
        at = values.index(None)
        bounds.append((bound.args[at], _LOWER.get(bound.op, 0) * (1 - 2 * at), values[1 - at] or 0))
    (term, way, value), (other, other_way, other_value) = bounds
    if term != other or way == other_way:
        return False
    return (way - other_way) * (value - other_value) >= 0


def _is_a_rival(new: Entry, old: Entry, is_new_case: bool) -> bool:
    """Return whether two hypotheses bound one name, or relate the same variables in two ways."""
    if _is_a_bound(new) and _is_a_bound(old) and old.role is Role.HYPOTHESIS:
        return is_new_case and new.subjects == old.subjects
    return (
        new.names == old.names
        and _relates(new)
        and _relates(old)
        and (is_new_case or new.is_conditional)
    )


def _relates(entry: Entry) -> bool:
    return getattr(entry.core, "op", "") in ("independent", "not") or any(calls(entry.core, "Cov"))


def _limits(entry: Entry) -> list[Expr]:
    """Return the conditions under an entry's quantifiers."""
    found, statement = [], entry.statement
    while statement is not entry.core:
        *_, inner = parts = children(statement)
        found += [getattr(statement, "where", parts[0])]
        statement = getattr(statement, "body", inner)
    return found
