"""The field's conventions, for the names about which a document says nothing."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence

from theorykit.formula.plain import to_plain
from theorykit.kernel.meaning.names import AVERAGES
from theorykit.notes.reading.context import Context
from theorykit.notes.reading.entries import (
    Entry,
    Role,
    applications,
    calls,
    expectations,
    mentions,
    names_in,
    subjects,
)
from theorykit.notes.reading.field.signs import usual_signs
from theorykit.notes.reading.tables import COUNTS
from theorykit.terms import (
    INTEGERS,
    OO,
    REALS,
    Binder,
    Call,
    Expr,
    Var,
    as_link,
    call,
    children,
    conjunction,
    rational,
    variables,
    walk,
)

_UNIT = ("epsilon", "delta")
_OF_A_SAMPLE = re.compile(r"_(?:hat|S|ERM|emp|in)(?:_|$)")
SIZES = ("n", "m", "N")


def all_conventions(
    claim: Expr, given: Sequence[Entry], premises: Sequence[Entry], own: Sequence[Expr]
) -> Iterator[Entry]:
    """Yield the conventions for a claim under some entries. Its `premises` displace none."""
    claims = [claim, *(entry.statement for entry in given)]
    bounds = [e for e in given if e.role in (Role.DIRECTIVE, Role.HYPOTHESIS) and e not in premises]
    declared = {name for entry in bounds for name in entry.subjects}
    complete = (
        e for e in bounds if e.role is Role.DIRECTIVE or e.head or REALS in children(e.core)
    )
    wholly = {name for entry in complete for name in entry.subjects}
    yield from _for_names(claims, own, declared)
    yield from _whole_counts(claims, declared - wholly)
    yield from _for_ranges(claims, declared)
    yield from _memberships(claim, claims[1:])
    yield from (_convention(x, spoken(x)) for x in usual_signs(claim, declared))


def estimates(claim: Expr, given: Sequence[Entry], context: Context) -> Iterator[Entry]:
    """Yield that a name is random, if it has a hat or is built from a capital that is averaged.

    So is the `h_S` of an empirical risk, which is chosen on the sample that the risk is taken on.
    """
    means = list(expectations(claim))
    inside = frozenset[str]().union(*map(variables, means))
    capitals = {x for mean in means for x in mentions(mean) if x[0].isupper()}
    said = names_in(
        e.statement for e in given if getattr(e.core, "op", "") in ("random", "constant")
    )
    risks = (x for mean in means for x in applications(mean) if _OF_A_SAMPLE.search(x.name))
    learned = {name for name in names_in(risks) if _OF_A_SAMPLE.search(name)}
    for name in sorted(inside - said):
        entry = context.definition(name)
        is_built = entry and not any(expectations(entry.core)) and capitals & entry.names - {name}
        if is_built or (not entry and ("_hat" in name or name in learned)):
            yield Entry(call("random", Var(name)), Role.USUAL, origin=f"{name} as random")


def constants(claim: Expr, chain: Sequence[Expr], given: Sequence[Entry]) -> Iterator[Entry]:
    """Yield that a small letter is constant, if the chain takes it out of every expectation.

    It must stand beside a capital, which stays random, and the text must not define it.
    """
    inside = [variables(mean) for mean in expectations(claim)]
    letters = frozenset[str]().union(*inside) - _outside(claim)
    if not letters or not all(any(x[0].isupper() for x in names) for names in inside):
        return
    kinds = ("=", "random", "constant")
    said = names_in(e.statement for e in given if getattr(e.core, "op", "") in kinds)
    for name in sorted((letters - said) & frozenset[str]().union(*map(_outside, chain))):
        if name[0].islower():
            yield Entry(call("constant", Var(name)), Role.USUAL, origin=f"{name} as a constant")


def _outside(term: Expr) -> frozenset[str]:
    """Return the variables that stand outside every expectation and probability."""
    if isinstance(term, Call) and term.op in AVERAGES:
        return frozenset()
    inner = frozenset[str]().union(*map(_outside, children(term)))
    return variables(term) if isinstance(term, Var) else inner & variables(term)


def _for_names(
    claims: Sequence[Expr], own: Sequence[Expr], declared: Collection[str]
) -> Iterator[Entry]:
    """Yield the conventions for the names in some statements that are not `declared`.

    A project's `own` conventions replace the field's for their variables.
    """
    names = frozenset[str]().union(*map(variables, claims))
    replaced = {name for statement in own for name in subjects(statement)}
    for statement in own:
        if variables(statement) & names and subjects(statement).isdisjoint(declared):
            alike = conjunction(x for x in own if variables(x) == variables(statement))
            yield _convention(statement, spoken(alike))
    for name in sorted(names - replaced - set(declared)):
        x = Var(name)
        if name in _UNIT and not _is_noise(x, claims):
            yield from (
                _convention(s, f"0 < {name} < 1") for s in (call("<", 0, x), call("<", x, 1))
            )
        elif name in SIZES:
            yield from _count(x)
        elif name in COUNTS:
            yield _convention(call(">=", x, 0), f"{name} >= 0")
        elif name in ("H", "H_cal") and any(call("abs", x) in walk(claim) for claim in claims):
            yield _convention(call(">=", call("abs", x), 1), f"abs({name}) >= 1")


def _for_ranges(claims: Sequence[Expr], declared: Collection[str]) -> Iterator[Entry]:
    """Yield that the limits of a sum or product are integers, and that it has a term."""
    for low, high in dict.fromkeys(r.args for claim in claims for r in calls(claim, "range")):
        free = frozenset[str]().union(*map(variables, claims))
        names = variables(low) | variables(high)
        if not names <= free:
            continue
        for name in sorted(names - set(SIZES).difference(declared)):
            yield _convention(call("in", Var(name), INTEGERS), f"{name} in Z")
        is_plain = isinstance(high, Var) and not (high.name in SIZES and rational(low) in (0, 1))
        if high != OO and is_plain and names.isdisjoint(declared):
            ordered = call(">=", high, low)
            yield _convention(ordered, spoken(ordered))
        elif (count := _count_of(low, high)) and names.isdisjoint([*declared, *SIZES]):
            yield _convention(call(">=", count, 0), f"{count.name} >= 0")


def _count_of(low: Expr, high: Expr) -> Var | None:
    """Return the `k` of a range from 0 to `k - 1`, which is its number of terms."""
    match high:
        case Call("-", (Var() as count, one)) if rational(one) == 1 and rational(low) == 0:
            return count
    return None


def _memberships(claim: Expr, given: Sequence[Expr]) -> Iterator[Entry]:
    """Yield that a letter with a hat or a star lies in the set over which the plain one runs."""
    for statement in given:
        if isinstance(statement, Binder) and isinstance(statement.domain, Var):
            for mark in ("hat", "star", "prime"):
                member = call("in", Var(name := f"{statement.index}_{mark}"), statement.domain)
                if name in variables(claim) and call("not", member) not in given:
                    yield _convention(member, spoken(member))


def _whole_counts(claims: Sequence[Expr], declared: Collection[str]) -> Iterator[Entry]:
    """Yield that `n`, `m` and `N` are still integers where the prose only bounds them."""
    for name in SIZES:
        if name in declared and any(name in variables(claim) for claim in claims):
            yield _convention(call("in", Var(name), INTEGERS), f"{name} in Z")


def spoken(statement: Expr) -> str:
    """Return a proposition in the plain syntax."""
    return to_plain(as_link(statement) or statement)


def _count(x: Var) -> Iterator[Entry]:
    for statement in (call(">=", x, 1), call("in", x, INTEGERS)):
        yield _convention(statement, f"{x.name} >= 1, {x.name} in Z")


def _convention(statement: Expr, words: str) -> Entry:
    return Entry(statement, Role.USUAL, origin=f"convention {words}")


def _is_noise(x: Var, claims: Sequence[Expr]) -> bool:
    """Return whether a letter stands only inside means and variances, as a noise term does."""
    means = [term for claim in claims for term in expectations(claim) if term.op != "Pr"]

    def is_outside(term: Expr) -> bool:
        return term == x or (
            not (isinstance(term, Call) and term in means) and any(map(is_outside, children(term)))
        )

    return not any(map(is_outside, claims))
