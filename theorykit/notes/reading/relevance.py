"""Picks, from all that a document has said, what bears on one claim."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Container, Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias

from theorykit.notes.reading.entries import (
    Entry,
    Role,
    applications,
    binders,
    expectations,
    mentions,
    name_of,
    symbols,
)
from theorykit.terms import (
    Apply,
    Call,
    Expr,
    Var,
    children,
    is_scalar,
    variables,
    walk,
)

_Shape: TypeAlias = tuple[str, frozenset[str]]

MAX_FACTS = 6
MAX_HYPOTHESES = 30
_MOMENTS = ("E", "Var", "Cov", "Pr")
_IDENTITIES = frozenset(["I", "I_bold"])
_ROUNDS = 3  # how many definitions deep a claim is followed


def bearing_on(
    claim: Expr,
    entries: Sequence[Entry],
    cited: Collection[Entry] = (),
    standard: Collection[Entry] = (),
    proved: Container[Entry] = (),
) -> list[Entry]:
    """Return the entries that may settle a claim: those cited, then the others, newest first.

    The names in the `standard` definitions count as the claim's own.
    """
    is_equation = getattr(claim, "op", "") == "="
    current = [
        e for e in _current(entries, claim, proved) if not (is_equation and _is_derived_bound(e))
    ]
    chosen = dict.fromkeys(cited)
    names, parts = (
        set(mentions(claim)).union(*(e.names for e in standard)),
        set(_parts(claim)).union(*(_parts(e.core) for e in (*standard, *cited))),
    )
    if random := _of_densities(claim):
        names, parts = names | random, parts | {("Pr", random)}
    names |= _forms(claim)
    for depth in range(_ROUNDS):
        found = [e for e in current if e not in chosen and _bears(e, names, parts, depth)]
        facts = [entry for entry in found if entry.role is Role.FACT]
        room = MAX_FACTS - sum(entry.role is Role.FACT for entry in chosen)
        surplus = sorted(facts, key=lambda entry: not _matches(entry, names, parts))[max(room, 0) :]
        chosen |= dict.fromkeys(entry for entry in found if entry not in surplus)
        for entry in chosen:
            names |= entry.names | _forms(entry.core)
            if entry.role is Role.DEFINITION:
                parts |= _parts(entry.core)
        if not found:
            break
    order = {entry: at for at, entry in enumerate(current)}
    return sorted(chosen, key=lambda entry: order.get(entry, -1) if entry not in cited else -2)[
        : MAX_FACTS + MAX_HYPOTHESES
    ]


def _of_densities(claim: Expr) -> frozenset[str]:
    """Return the variables whose densities a claim holds: the `X` of `f_X(x)` and of `p(x)`."""
    terms = [x for x in applications(claim) if x.marks == "("]
    labelled = {
        x.name[2:] for x in terms if x.name[:2] in ("f_", "p_", "P_") and x.name[2:].isupper()
    }
    return frozenset(
        labelled.union(x.upper() for term in terms if term.name == "p" for x in variables(term))
    )


def _current(entries: Sequence[Entry], claim: Expr, proved: Container[Entry]) -> Iterator[Entry]:
    """Yield the entries, newest first, less the equations that a later one may have replaced.

    Of the lines about one quantity, that whose other side is most like the claim is kept.
    """
    granted = {
        entry.statement for entry in entries if entry.role is not Role.FACT and not entry.doubt
    }
    usable = (e for e in entries if e.role is not Role.FACT or e.statement not in granted)
    once = {entry.statement: entry for entry in usable}
    newest = [entry for entry in reversed(entries) if once.get(entry.statement) is entry]
    alike: dict[object, list[Entry]] = defaultdict(list)
    for entry in newest:
        if entry.head is not None and entry.role in (Role.FACT, Role.DEFINITION):
            is_general = isinstance(entry.head, Apply) and entry.statement is not entry.core
            alike[getattr(entry.head, "symbol", None) if is_general else entry.head].append(entry)
    kept: dict[Entry, Entry | None] = {}
    for group in alike.values():
        best = max(group, key=lambda entry: _likeness(entry, claim))
        may_replace = {e for e in group if e not in proved and e.role is Role.FACT and _is_plain(e)}
        is_replaced = not may_replace.isdisjoint(group[: group.index(best)])
        kept |= {e: None for e in group if e.role is Role.FACT or best in may_replace}
        kept[best] = best.doubted(f"line {best.line} still holds" * is_replaced)
    return filter(None, (kept.get(entry, entry) for entry in newest))


def _likeness(equation: Entry, claim: Expr) -> tuple[bool, bool]:
    """Return whether a claim has an equation's right side itself, and whether it has its names."""
    value = equation.value
    names = symbols(value) & equation.names
    return bool(names) and _shape(value) in _parts(claim), bool(names) and names <= mentions(claim)


def _is_derived_bound(entry: Entry) -> bool:
    """Return whether an earlier line is an inequality, other than a bound on a name."""
    return entry.role is Role.FACT and entry.head is None and not entry.subjects


def _is_plain(equation: Entry) -> bool:
    """Return whether an equation gives a name a value in real variables, as a new choice does."""
    head, value = children(equation.core)
    return isinstance(head, Var) or (
        isinstance(head, Apply) and is_scalar(value) and head.name.islower()
    )


@lru_cache(maxsize=4096)
def _forms(term: Expr) -> frozenset[str]:
    """Return each name that a term applies, with the marks of its arguments."""
    return frozenset(x.name + x.marks for x in applications(term))


def _bears(entry: Entry, names: set[str], parts: set[_Shape], depth: int) -> bool:
    head = entry.head
    is_labelled = (
        isinstance(head, Apply) and head.marks[0] == "[" and "_bold" in str(name_of(head.args[0]))
    )
    if is_labelled and isinstance(head, Apply) and head.name + head.marks not in names:
        return False  # `w_X` is not `w`
    if entry.role is Role.FACT:
        return _matches(entry, names, parts) or (
            not depth
            and bool(entry.names)
            and symbols(entry.statement) <= names
            and not any(binders(entry.core, "sum", "integral"))
        )
    if entry.role is Role.DEFINITION and isinstance(entry.head, Var | Apply):
        return entry.head.name in names
    if entry.is_law and any(x[0].isupper() and x not in names for x in symbols(entry.statement)):
        return False
    if moments := {term.op for term in expectations(entry.core)}:
        wanted = ("Pr",) if entry.is_law and moments == {"Pr"} else _MOMENTS
        if not any(op in wanted for op, _ in parts):
            return False
    about = (entry.subjects - _IDENTITIES if depth else None) or entry.names
    return not names.isdisjoint(about)


def _matches(fact: Entry, names: set[str], parts: set[_Shape]) -> bool:
    """Return whether a side of an earlier line occurs in the claim, perhaps at other points."""
    if (
        isinstance(fact.head, Apply)
        and fact.statement is not fact.core
        and fact.head.name not in names
    ):
        return False  # it is about another function
    for side in children(fact.core) if isinstance(fact.core, Call) else ():
        bound = variables(side) - variables(fact.statement)
        rest = symbols(side) - bound
        if rest and (rest <= names if bound else _shape(side) in parts):
            return True
    return False


def _shape(term: Expr) -> _Shape:
    """Return what a term shares with those that differ from it only in their bound names."""
    return getattr(term, "op", ""), symbols(term)


@lru_cache(maxsize=4096)
def _parts(term: Expr) -> frozenset[_Shape]:
    return frozenset(map(_shape, walk(term)))
