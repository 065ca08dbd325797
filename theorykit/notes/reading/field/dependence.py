"""Says which names in a derivative depend on its variable, though no formula shows it."""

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
    name_of,
    names_in,
    symbols,
)
from theorykit.terms import Apply, Binder, Expr, Var, call, variables

#: Letters that often name what a model computes: activations, scores, errors, a normaliser.
_COMPUTED = frozenset([*"aefghopqrsuvzLZ", "ell", "delta"])
_LOSSES = ("L", "J", "ell")
_WEIGHTS = ("w", "W", "b", "theta", "beta")
_PARAMETERS = ("theta", "phi", "psi")


def dependences(claim: Expr, given: Sequence[Entry], context: Context) -> Iterator[Entry]:
    """Yield `y = y_of(x)` for each name that is known to depend on the variable of a derivative.

    It does if the words or an unread formula say so, or if the claim holds `dy/dx` itself.
    """
    defined = _defined(given)
    sources: dict[str, dict[Expr, None]] = {}
    for slope in _slopes(claim):
        for name in sorted(_held(slope, given) & variables(claim) - defined):
            is_built = _stems(slope.domain) & _built_from(name, context) and not _is_a_response(
                name
            )
            is_said = Trait.DEPENDENT in context.traits_of(name) and _stems(
                slope.domain
            ) & _built_from(name, context)
            source = context.definition(name_of(slope.domain) or "")
            is_inverse = source is not None and source.names == {name, *symbols(slope.domain)}
            if is_built or is_said or is_inverse or _innermost(slope) == Var(name):
                sources.setdefault(name, {})[slope.domain] = None
    for name, points in sources.items():
        inner = {x for point in points for x in sources.get(name_of(point) or "", ())}
        direct = tuple(point for point in points if point not in inner)
        if not direct:
            continue
        value = Apply(f"{name}_of", direct, "(" + "," * (len(direct) - 1))
        listed = " and ".join(sorted(names_in(direct)))
        doubt = f"{name} varies only through {listed}" * (len(direct) < len(points))
        yield Entry(
            call("=", Var(name), value),
            Role.USUAL,
            origin=f"{name} depends on {listed}",
            doubt=doubt,
        )


def held_fixed(
    claim: Expr, given: Sequence[Entry], context: Context, is_partial: bool
) -> Iterator[str]:
    """Yield, in words, what a derivative holds fixed though it may depend on the variable."""
    defined = _defined(given)
    bounded = {name for e in given if e.role is Role.HYPOTHESIS for name in e.names}
    equations = [e for e in given if e.head and e.role in (Role.HYPOTHESIS, Role.FACT)]
    equations = [e for e in equations if not (e.is_law or any(_slopes(e.core)))]
    for slope in _slopes(claim):
        variable, stems = name_of(slope.domain) or slope.index, _stems(slope.domain)
        if _may_move_the_law(slope, variable, context):
            yield f"the law in the expectation does not depend on {variable}"
        for name in sorted(_held(slope, given) - defined):
            traits = context.traits_of(name)
            is_related = any({name, variable} <= variables(entry.statement) for entry in equations)
            is_related &= not (is_partial and _is_a_response(name))
            is_a_curve = not is_partial and (name, variable) in (("y", "x"), ("q", "p"))
            is_a_loss = name in _LOSSES and not (
                traits or name in bounded or stems.isdisjoint(_WEIGHTS)
            )
            is_an_output = "_hat" in name and "_hat" not in variable
            is_data = not traits.isdisjoint({Trait.CONSTANT, Trait.SAMPLED, Trait.SIZE})
            is_data &= Trait.DEPENDENT not in traits
            is_built = not stems.isdisjoint(_built_from(name, context)) and not _is_a_response(name)
            is_described = _may_be_computed(name, stems, context, is_partial)
            is_moving = variable == "t" and not is_partial and Trait.ARRAY in traits
            is_likely = is_related or is_a_curve or is_a_loss or is_an_output or is_described
            if is_built or is_moving or (is_likely and not is_data):
                yield f"{name} does not depend on {variable}"


def is_a_model(entry: Entry) -> bool:
    """Return whether an equation is like `y = X w + epsilon`, whose `y` a gradient holds fixed."""
    is_noisy = any(name.partition("_")[0] in ("epsilon", "e") for name in entry.names)
    return is_noisy and entry.head is not None and _is_a_response(name_of(entry.head) or "")


def _is_a_response(name: str) -> bool:
    return name.removesuffix("_bold") in ("y", "Y")


def _may_be_computed(name: str, variable: set[str], context: Context, is_partial: bool) -> bool:
    """Return whether words that were not read may make a name a function of a variable.

    A partial derivative in a parameter holds the data and the other parameters fixed.
    """
    traits, stem = context.traits_of(name), name.partition("_")[0]
    if traits & {Trait.FUNCTION, Trait.DEPENDENT} or variable & context.explained_by.get(
        name, set()
    ):
        return True
    return Trait.UNREAD in traits and (
        stem in _COMPUTED or not is_partial or not variable.isdisjoint("xz")
    )


def _slopes(claim: Expr) -> Iterator[Binder]:
    """Yield the derivatives in a named variable. `f'(u)` is none: it has no other letters."""
    slopes = binders(claim, "diff", "grad")
    return (x for x in slopes if isinstance(x.domain, Var | Apply))


def _innermost(slope: Binder) -> Expr:
    return (
        _innermost(slope.body)
        if isinstance(slope.body, Binder) and slope.body.op == slope.op
        else slope.body
    )


def _defined(given: Sequence[Entry]) -> set[str | None]:
    return {
        name_of(e.head)
        for e in given
        if e.head and e.role in (Role.DEFINITION, Role.USUAL, Role.DIRECTIVE)
    }


def _held(slope: Binder, given: Sequence[Entry]) -> set[str]:
    """Return the variables and sequences under a derivative, and those in their definitions."""
    terms, reached = [slope.body], set(symbols(slope.body))
    for entry in given:
        if entry.role is Role.DEFINITION and entry.head and name_of(entry.head) in reached:
            terms.append(entry.statement)
            reached |= entry.names
    applied = [x for term in terms for x in applications(term)]
    sequences = {x.name for x in applied if set(x.marks) == {"["}}
    counts = names_in(x for term in terms for x in calls(term, "range"))
    indices = names_in(x for term in applied if term.name in sequences for x in term.args)
    names = sequences.union(*map(variables, terms)) - counts - indices
    own = {slope.index, *symbols(slope.domain)}
    return {
        x
        for x in names - own
        if not x.endswith(("_range", "_cal")) and x not in RANDOM & names_in(expectations(slope))
    }


def _may_move_the_law(slope: Binder, variable: str, context: Context) -> bool:
    """Return whether the variable may be a parameter of the law of a mean under the slope."""
    averaged = names_in(expectations(slope.body)) - {variable}
    laws = (e for e in context.of(Role.HYPOTHESIS) if e.is_law and e.head is not None)
    return bool(averaged) and (
        variable.partition("_")[0] in _PARAMETERS
        or any(variable in variables(mean.args[1]) for mean in calls(slope.body, "over"))
        or any(variable in variables(law.statement) and law.names & averaged for law in laws)
    )


def _built_from(name: str, context: Context) -> set[str]:
    """Return the letters from which the text has built a name, in any number of steps."""
    found, pending = {name} if "_bar" in name else set[str](), [name]
    while pending:
        parts = context.built_from.get(pending.pop(), frozenset()) - found
        found |= parts
        pending += parts
    return {x.partition("_")[0] for x in found}


def _stems(variable: Expr) -> set[str]:
    return {(name_of(variable) or "").partition("_")[0]}
