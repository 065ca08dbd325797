"""Settles the notation that only a document's earlier lines can explain.

A sum with no range runs over what its index last ran over. An integral borrows no limits.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from theorykit import terms
from theorykit.formula.names import opaque, range_of
from theorykit.notes.reading.context import Context
from theorykit.notes.reading.directives import unfolded
from theorykit.notes.reading.entries import Role, applications, binders, defined, name_of
from theorykit.terms import Apply, Binder, Expr, Var, bind, mapped, variables, walk

_EXTREMES = {opaque(r"\max"): "sup", opaque(r"\min"): "inf"}
_MAX_UNFOLDED = 8  # definitions that are put into one another, each of which may double the size


def noting(context: Context, claims: Iterable[Expr]) -> Context:
    """Return the context after some formulas, with the range that each of their indices has."""
    found = (x for claim in claims for x in binders(claim, "sum", "prod", "integral", "sup", "inf"))
    ranges = {x.index: x.domain for x in found if x.domain != range_of(x.index)}
    is_new = not ranges.items() <= context.ranges.items()
    return replace(context, ranges={**context.ranges, **ranges}) if is_new else context


def resolved(term: Expr, context: Context) -> Expr:
    """Return a term as the document means it, with the `let` directives put in."""
    term = context.directives.unfold(term)
    bound = {binder.index for binder in walk(term) if isinstance(binder, Binder)}
    if not bound:
        return term
    term = _shared_ranges(_with_ranges(term, context))
    term = _with_extremes(_with_arguments(term, context))
    varying: dict[Expr, Expr] = {}
    for entry in context.of(Role.DEFINITION):
        if isinstance(entry.head, Var) and defined(entry) not in bound and context.is_local(entry):
            value = (
                terms.replace(entry.value, varying) if len(varying) < _MAX_UNFOLDED else entry.value
            )
            if not bound.isdisjoint(variables(value)):
                varying[entry.head] = value
    return unfolded(term, varying) if varying else term


def assumed_ranges(term: Expr, context: Context) -> Iterator[tuple[str, Expr]]:
    """Yield each index of a term that `resolved` gives a range, with that range."""
    for binder in walk(term):
        if isinstance(binder, Binder) and (domain := _domain(binder, context)) != binder.domain:
            yield binder.index, domain


def _shared_ranges(term: Expr) -> Expr:
    """Return a term in which indices of one sequence, with no stated range, have the same."""
    first: dict[str, Expr] = {}
    same: dict[Expr, Expr] = {}
    for total in binders(term, "sum", "prod"):
        for part in walk(total.body) if total.domain == range_of(total.index) else ():
            if isinstance(part, Apply) and part.marks == "[" and part.args[0] == Var(total.index):
                same.setdefault(total.domain, first.setdefault(part.name, total.domain))
    return terms.replace(term, same) if len(same) > 1 else term


def _with_arguments(term: Expr, context: Context) -> Expr:
    """Return a term in which the `L` of `dL/dw` is `L(w, b)`, if the text has defined that."""
    changes: dict[Expr, Expr] = {}
    for slope in binders(term, "diff", "grad"):
        name = slope.body.name if isinstance(slope.body, Var) else None
        heads = [e.head for e in context.of(Role.DEFINITION) if e.head and name_of(e.head) == name]
        if name and heads and isinstance(head := heads[-1], Apply) and slope.domain in head.args:
            changes[slope] = bind(slope.op, slope.index, slope.domain, head)
    return terms.replace(term, changes) if changes else term


def _with_extremes(term: Expr) -> Expr:
    r"""Return a term in which `\max(a)` is the largest of the `a_j` that it sums over."""
    changes: dict[Expr, Expr] = {}
    for extreme in (x for x in applications(term) if x.name in _EXTREMES):
        for total in binders(term, "sum") if isinstance(whole := extreme.args[0], Var) else ():
            part = Apply((name_of(whole) or "").removesuffix("_bold"), (Var(total.index),), "[")
            if part in walk(total.body):
                changes[extreme] = bind(_EXTREMES[extreme.name], total.index, total.domain, part)
    return terms.replace(term, changes) if changes else term


def _domain(binder: Binder, context: Context) -> Expr:
    if isinstance(binder.domain, Var) and binder.domain.name.endswith("_cal"):
        return context.ranges.get(binder.domain.name, binder.domain)
    known = context.ranges.get(binder.index)
    if known is None or binder.domain != range_of(binder.index):
        return binder.domain
    is_continuous = binder.op == "integral" or getattr(known, "op", "") == "interval"
    return known if isinstance(known, Var) or not is_continuous else binder.domain


def _with_ranges(term: Expr, context: Context) -> Expr:
    term = mapped(term, lambda part: _with_ranges(part, context))
    if isinstance(term, Binder):
        return bind(term.op, term.index, _domain(term, context), term.body, term.where)
    return term
