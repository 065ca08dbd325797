"""The field's defaults, such as `0 < epsilon < 1`. A description of a name casts doubt on them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence

from theorykit.formula.names import GREEK_NAMES
from theorykit.notes.reading.context import Context
from theorykit.notes.reading.entries import (
    ARRAYS,
    Entry,
    Role,
    Trait,
    applications,
    binders,
    calls,
    expectations,
    spoken,
    subjects,
)
from theorykit.notes.reading.field.dependence import is_a_model
from theorykit.notes.reading.field.signs import usual_signs
from theorykit.notes.reading.tables import COUNTS
from theorykit.terms import (
    INTEGERS,
    OO,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    call,
    children,
    conjunction,
    rational,
    variables,
)

_UNIT = ("epsilon", "delta")
SIZES = ("n", "m", "N")


def defaults(
    claim: Expr,
    given: Sequence[Entry],
    premises: Sequence[Entry],
    context: Context,
    is_a_number: Callable[[str], bool],
) -> Iterator[Entry]:
    """Yield the defaults for a claim under some entries. Its `premises` displace none."""
    claims = [claim, *(entry.statement for entry in given)]
    names = frozenset[str]().union(*map(variables, claims))
    roles = (Role.DIRECTIVE, Role.HYPOTHESIS, Role.DEFINITION)
    bounds = [e for e in given if e.role in roles and e not in premises and not e.doubt]
    declared = {x for e in bounds if INTEGERS not in children(e.core) for x in _settled(e)}
    declared -= {x for x in declared if Trait.SIZE in context.traits_of(x)}
    others = {x for x in names if Trait.REAL in context.traits_of(x) or not is_a_number(x)}
    others |= {"epsilon" for entry in context.entries if is_a_model(entry)}
    settled = others.union(*(_settled(e) for e in bounds if e.role is Role.DIRECTIVE or e.head))
    found = [
        *_for_names(claims, context.conventions, declared | others),
        *(
            _convention(call("in", Var(x), INTEGERS), f"{x} in Z")
            for x in SIZES
            if x in declared - settled
        ),
    ]
    yield from _limits(claims, names - others)
    for entry in [*found, *_first_terms(claims, names - declared)]:
        is_withdrawn = any(
            _is_described(context.traits_of(x)) or _is_a_slope(x, context) for x in entry.subjects
        )
        yield entry.doubted(spoken(entry.statement) * is_withdrawn)
    yield from _memberships(claim, claims[1:])
    yield from _covariances(claim, others)
    yield from _classes(claims, context)
    yield from (
        _convention(x, spoken(x))
        for x in usual_signs(claim, declared)
        if variables(x).isdisjoint(others)
    )


def _settled(entry: Entry) -> frozenset[str]:
    """Return the names that a hypothesis bounds, or the one that a definition gives."""
    if entry.role is not Role.DEFINITION:
        return entry.subjects
    return frozenset([entry.head.name] if isinstance(entry.head, Var) else [])


def _is_described(traits: Collection[Trait]) -> bool:
    """Return whether words describe a name, other than as a sample size or the like."""
    return Trait.UNREAD in traits or (Trait.DESCRIBED in traits and Trait.SIZE not in traits)


def _is_a_slope(name: str, context: Context) -> bool:
    """Return whether a size is a coefficient in a definition, as `m` is in `y = m x + b`."""
    sums = (e.value for e in context.of(Role.DEFINITION) if name in SIZES and name in e.names)
    terms = (x for value in sums if getattr(value, "op", "") in ("+", "-") for x in children(value))
    return any(getattr(x, "op", "") == "*" and children(x) == (Var(name), Var("x")) for x in terms)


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


def _ranges(claims: Sequence[Expr]) -> list[tuple[Expr, ...]]:
    return list(dict.fromkeys(x.args for claim in claims for x in calls(claim, "range")))


def _limits(claims: Sequence[Expr], free: frozenset[str]) -> Iterator[Entry]:
    """Yield that bounded subscripts and limits of sums are integers, and no count is negative."""
    subscripts = (
        x for term in applications(claims[0]) if term.marks[0] == "[" for x in term.args[:1]
    )
    bounded = {name for claim in claims[1:] for name in subjects(claim)}
    for name in sorted(
        {x.name for x in subscripts if isinstance(x, Var)} & bounded & free - GREEK_NAMES
    ):
        yield _convention(call("in", Var(name), INTEGERS), f"{name} in Z")
    for low, high in _ranges(claims):
        for name in sorted((variables(low) | variables(high)) & free):
            yield _convention(call("in", Var(name), INTEGERS), f"{name} in Z")
        count = (
            high.args[0]
            if isinstance(high, Call) and high.op == "-" and rational(high.args[1]) == 1
            else high
        )
        if isinstance(count, Var) and count.name in free and rational(low) in (0, 1):
            yield _convention(call(">=", count, 0), f"{count.name} >= 0")


def _first_terms(claims: Sequence[Expr], free: frozenset[str]) -> Iterator[Entry]:
    """Yield that a sum or a product has a term."""
    for low, high in _ranges(claims):
        is_plain = isinstance(high, Var) and not (high.name in SIZES and rational(low) in (0, 1))
        if is_plain and high != OO and variables(low) | variables(high) <= free:
            yield _convention(call(">=", high, low), spoken(call(">=", high, low)))


def _covariances(claim: Expr, arrays: Collection[str]) -> Iterator[Entry]:
    r"""Yield that a matrix `\Sigma` is positive definite, if it is inverted or in a determinant."""
    operands = {x.args[0] for x in calls(claim, "inv", "det", "abs")}
    operands |= {x.args[0] for x in calls(claim, "^") if rational(x.args[1]) == -1}
    for x in sorted(operands, key=repr):
        if (
            isinstance(x, Var | Apply)
            and x.name.startswith("Sigma")
            and (x.name in arrays or "_bold" in x.name)
        ):
            yield _convention(call("pd", x), f"{x.name} is a covariance matrix")


def _classes(claims: Sequence[Expr], context: Context) -> Iterator[Entry]:
    """Yield that a class `H` of hypotheses has a member."""
    sizes = {x for claim in claims for x in calls(claim, "abs")}
    for name in ("H", "H_cal"):
        traits, said = context.traits_of(name), call(">=", call("abs", Var(name)), 1)
        if call("abs", Var(name)) in sizes and traits.isdisjoint(ARRAYS):
            is_withdrawn = Trait.DESCRIBED in traits and Trait.SET not in traits
            yield _convention(said, spoken(said)).doubted(spoken(said) * is_withdrawn)


def _memberships(claim: Expr, given: Sequence[Expr]) -> Iterator[Entry]:
    """Yield that a letter with a hat or a star lies in the set over which the plain one runs."""
    for statement in (*given, *binders(claim, "sup", "inf")):
        if isinstance(statement, Binder) and isinstance(statement.domain, Var):
            for mark in ("hat", "star", "prime"):
                member = call("in", Var(name := f"{statement.index}_{mark}"), statement.domain)
                if name in variables(claim) and call("not", member) not in given:
                    yield _convention(member, spoken(member))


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
