"""Says of each name inside an expectation whether it is random."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from theorykit.formula.names import RANDOM
from theorykit.notes.reading.context import Context
from theorykit.notes.reading.entries import (
    Entry,
    Role,
    Trait,
    applications,
    binders,
    calls,
    expectations,
    lone_name,
    name_of,
    names_in,
    symbols,
)
from theorykit.terms import APPLIED, MIRRORED, Apply, Binder, Call, Expr, Var, call, children

_AVERAGES = ("E", "Var", "Cov", "Pr", "given", "over")
#: Small letters that are random unless something shows that they are not.
_SAMPLES = frozenset(["x", "y", "z", "xi", "epsilon", "e"])
_COUNTS = frozenset("NTKM")


def randomness(
    claim: Expr, chain: Sequence[Expr], given: Sequence[Entry], context: Context
) -> Iterator[Entry]:
    """Yield `random` or `constant` for each averaged name of which the text says neither.

    `chain` holds the other rows of the claim's chain. A name that they take out of the expectation
    is a constant. That is sure only of a small letter beside a capital, which no words describe.
    """
    statements = [claim, *(entry.statement for entry in given)]
    groups = _groups(statements, given)
    inside = frozenset[str]().union(*groups)
    if not inside:
        return
    random, constant = (_said(op, given) for op in ("random", "constant"))
    outside = frozenset[str]().union(*map(_outside, [claim, *chain]))
    counts = names_in(x for statement in statements for x in calls(statement, "range"))
    counts |= _indices(statements)
    values, designs = _values(statements), _designs(statements)
    if not inside.isdisjoint(RANDOM - designs - {"xi"}):  # then x, y and z are values of capitals
        values |= {
            x for x in "xyz" if context.traits_of(x).isdisjoint({Trait.SAMPLED, Trait.UNREAD})
        }
    conditions = {
        name
        for whole in calls(claim, "given", "over")
        for x in whole.args[1:]
        if isinstance(x, Var | Apply)
        for name in ([x.name] if lone_name(x) else symbols(x))
    }
    unsettled = inside - outside - counts - values - designs - constant
    varying = random | {x for x in unsettled if _looks_random(x, context)}
    varying |= {x for x in inside if x in conditions or x.partition("_")[0] in conditions}
    for name in sorted(inside - random - constant):
        traits = context.traits_of(name)
        is_alone = any(name in group and group.isdisjoint(varying) for group in groups)
        is_a_sample = (name in RANDOM - designs) or (
            is_alone and name not in outside | counts | values
        )
        if name in varying or (is_a_sample and Trait.CONSTANT not in traits):
            yield Entry(call("random", Var(name)), Role.USUAL, origin=f"{name} as random")
            continue
        is_plain = (name in _COUNTS or not _looks_random(name, context)) and not is_alone
        is_sure = (
            name in values or Trait.CONSTANT in traits or (is_plain and Trait.UNREAD not in traits)
        )
        entry = Entry(call("constant", Var(name)), Role.USUAL, origin=f"{name} as a constant")
        yield entry.doubted("" if is_sure else f"{name} is not random")


def _said(operator: str, given: Sequence[Entry]) -> frozenset[str]:
    return names_in(e.core for e in given if getattr(e.core, "op", "") == operator and not e.doubt)


def _groups(statements: Sequence[Expr], given: Sequence[Entry]) -> list[set[str]]:
    """Return, for each expectation, the names under it that could be random."""
    means = [mean for statement in statements for mean in expectations(statement)]
    if not means:
        return []
    defining = (e for e in given if e.role in (Role.DEFINITION, Role.USUAL))
    definitions = {name_of(e.head): e for e in defining if e.head and not _is_a_recurrence(e)}
    sets = {x.domain for statement in statements for x in binders(statement, "sup", "inf")}
    names = (
        names_in(statements) - _functions(statements) - {x.name for x in sets if isinstance(x, Var)}
    )
    names -= {name for name in names if name.partition("_")[0] == "I" and _designs(statements)}
    return [_averaged(mean, definitions) & names for mean in means]


def _values(statements: Sequence[Expr]) -> set[str]:
    """Return the names that are values or thresholds of a capital: the `c` of `P(X = c)`."""
    means = [x for statement in statements for x in calls(statement, "Pr", "given")]
    found = set()
    for event in (x for mean in means for x in calls(mean, *MIRRORED)):
        capitals = {name for name in symbols(event.args[0]) if name[0].isupper()}
        name = name_of(event.args[1]) or "_"
        is_a_value = (
            event.op == "=" or name[0] not in "xyz" or name[0].upper() in {x[0] for x in capitals}
        )
        if capitals and name[0].islower() and "_hat" not in name and is_a_value:
            found.add(name)
    return found


def _indices(statements: Sequence[Expr]) -> set[str]:
    """Return the small letters that stand as subscripts."""
    terms = (x for statement in statements for x in applications(statement) if x.marks[0] == "[")
    return {
        x.args[0].name for x in terms if isinstance(x.args[0], Var) and x.args[0].name.islower()
    }


def _is_a_recurrence(definition: Entry) -> bool:
    return name_of(definition.head or definition.value) in symbols(definition.value)


def _functions(statements: Sequence[Expr]) -> set[str]:
    """Return the functions, which are not random unless they are estimates."""
    applied = (x for statement in statements for x in applications(statement))
    return {x.name for x in applied if "(" in x.marks and "_hat" not in x.name} | {APPLIED}


def _averaged(mean: Expr, definitions: dict[str | None, Entry]) -> set[str]:
    """Return the names under an expectation, each defined one replaced by its parts."""
    found, pending = set[str](), list(symbols(mean))
    while pending:
        if (name := pending.pop()) not in found:
            found.add(name)
            pending += _sources(definitions[name]) if name in definitions else ()
    return found - definitions.keys()


def _sources(definition: Entry) -> frozenset[str]:
    """Return the names through which a defined one may be random. A whole mean leaves none."""
    is_partial = any(calls(definition.core, "given", "over"))
    return definition.names if is_partial else definition.names & _outside(definition.core)


def _looks_random(name: str, context: Context) -> bool:
    stem = name.partition("_")[0]
    is_an_estimate = "_hat" in name or "_bar" in name or name.endswith("_S")
    is_sampled = Trait.SAMPLED in context.traits_of(name)
    return (len(stem) == 1 and stem.isupper()) or stem in _SAMPLES or is_an_estimate or is_sampled


def _designs(statements: Sequence[Expr]) -> set[str]:
    """Return the capitals that are transposed, as the design matrix of a regression is."""
    turned = (x.args[0] for statement in statements for x in calls(statement, "transpose"))
    return {x.name for x in turned if isinstance(x, Var) and x.name[0].isupper()}


def _outside(term: Expr) -> frozenset[str]:
    """Return the names that stand outside every expectation and probability."""
    if (isinstance(term, Call) and term.op in _AVERAGES) or (
        isinstance(term, Binder) and term.op == "mean"
    ):
        return frozenset()
    own = frozenset([term.name] if isinstance(term, Var | Apply) else [])
    return own.union(*map(_outside, children(term)))
