"""What must be assumed of a link's own notation, for it to say what it is read to say."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from itertools import combinations

from theorykit.formula.latex.resolving.dots import at_a_point
from theorykit.formula.plain import to_plain
from theorykit.formula.typing import Kind, SymbolTable
from theorykit.formula.typing.guesses import said_to_be
from theorykit.formula.typing.kinds import NUMBER
from theorykit.notes.reading.context import Context
from theorykit.notes.reading.entries import Role, Trait, binders, calls, lone_name, symbols
from theorykit.terms import Call, Expr, Var, call, children, rational, replace, variables, walk

_LINEAR = ("+", "-", "neg", "E", "=", "in")
_RECENT = 4  # entries
_KNOWN = (Trait.UNREAL, Trait.NUMBER, Trait.RANDOM, Trait.CONSTANT, Trait.ARRAY)
_USUAL_MEANINGS = {"norm": "the norm is the Euclidean one", "abs": "|x| is the absolute value"}


def doubts(claim: Expr, context: Context, table: SymbolTable, has_a_log: bool) -> Iterator[str]:
    r"""Yield the doubts about a claim's operators and kinds. `has_a_log` is for `\log`."""
    for operator in sorted({x.split()[-1] for x in context.redefined} & _USUAL_MEANINGS.keys()):
        if any(calls(claim, operator)):
            yield _USUAL_MEANINGS[operator]
    if "ln" in context.redefined and has_a_log and _needs_the_base(claim):
        yield "log is the natural logarithm"
    for term in dict.fromkeys(walk(claim)) if context.explained else ():
        if term in context.explained:
            yield f"{to_plain(term)} has its usual meaning"
    traits = {name: context.traits_of(name) for name in sorted(variables(claim))}
    unreal = [name for name, own in traits.items() if Trait.UNREAL in own]
    if any(_needs_reals(term, unreal) for term in walk(claim) if unreal):
        yield from (f"{name} is a real number" for name in unreal)
    yield from _unknown_kinds(claim, context, table)
    yield from _hidden_indices(claim, context)
    yield from _stated_poles(claim, context)
    operands = {x for term in calls(claim, "+", "-", "*", "/") for x in term.args}
    yield from (
        said_to_be((x, ""), NUMBER)
        for x, own in traits.items()
        if Trait.SET in own and x[0].isupper() and Var(x) in operands
    )
    arrays = {
        x
        for x, own in traits.items()
        if Trait.ARRAY in own and Trait.RANDOM not in own and table.kind(x) is None
    }
    if any(all(_is_built(x, arrays) for x in term.args) for term in calls(claim, "*") if arrays):
        yield from (said_to_be((name, ""), NUMBER) for name in sorted(arrays))


def _unknown_kinds(claim: Expr, context: Context, table: SymbolTable) -> Iterator[str]:
    """Yield what a claim needs of the names that words describe, but not as numbers."""
    told = {name for e in context.of(Role.HYPOTHESIS, Role.DEFINITION) for name in e.names}
    traits = {name: context.traits_of(name) for name in sorted(variables(claim) - told)}
    vague = [x for x, own in traits.items() if Trait.DESCRIBED in own and own.isdisjoint(_KNOWN)]
    products = {tuple(map(lone_name, term.args)) for term in calls(claim, "*")} if vague else set()
    untyped = [x for x in vague if table.kind(x) in (None, Kind.NUMBER)]
    for a, b in combinations(untyped, 2):
        if {(a, b), (b, a)} <= products:
            yield f"{a} and {b} commute"
        elif f"{a}*{b}" in context.names.dotted and Trait.UNREAD in traits[a] & traits[b]:
            yield from (said_to_be((x, ""), NUMBER) for x in (a, b))
    for size in calls(claim, "abs"):  # it may be a determinant
        inside = (x for x in untyped if x in variables(size) and not lone_name(size))
        yield from (said_to_be((x, ""), NUMBER) for x in inside if x[0].isupper())
    for x in set(vague).difference(untyped) & {"I", "I_bold"}:
        if Trait.UNREAD in traits[x] and Trait.SQUARE not in traits[x]:
            yield f"{x} is the identity"


def _hidden_indices(claim: Expr, context: Context) -> Iterator[str]:
    """Yield that a name in a sum is the same in each term, if its words mention the index."""
    for total in binders(claim, "sum", "prod", "integral") if context.explained_by else ():
        for name in sorted(variables(total.body) & variables(claim)):
            is_a_size = Trait.SIZE in context.traits_of(name) or context.definition(name)
            if total.index in context.explained_by.get(name, ()) and not is_a_size:
                yield f"{name} does not depend on {total.index}"


def _stated_poles(claim: Expr, context: Context) -> Iterator[str]:
    """Yield that a name lacks the value that it was given, if a claim then divides by 0."""
    for entry in context.of(Role.VALUE, Role.HYPOTHESIS, Role.HINT)[-_RECENT:]:
        is_a_value = isinstance(entry.head, Var) and rational(entry.value) is not None
        if entry.head and is_a_value and entry not in context.inherited:
            divisors = (replace(x.args[1], {entry.head: entry.value}) for x in calls(claim, "/"))
            if any(at_a_point(x) == 0 for x in divisors):
                yield to_plain(call("!=", entry.head, entry.value))


def narrowed(claim: Expr, reals: Collection[str]) -> Iterator[str]:
    """Yield the signs that a claim needs, though it is said of all real values of some letters."""
    for term in calls(claim, "ln", "sqrt"):
        if isinstance(inside := term.args[0], Var) and inside.name in reals:
            yield f"{inside.name} {'>' if term.op == 'ln' else '>='} 0"


def _is_built(term: Expr, arrays: Collection[str]) -> bool:
    """Return whether a term is a sum or a product with one of some names in it."""
    if isinstance(term, Call) and term.op in ("+", "-", "neg", "*"):
        return any(_is_built(part, arrays) for part in term.args)
    return isinstance(term, Var) and term.name in arrays


def _needs_the_base(claim: Expr) -> bool:
    """Return whether a claim may hold in one base only, unlike `log(xy) = log x + log y`."""
    has_a_value = any(not symbols(term) for term in calls(claim, "ln"))
    is_analytic = any(calls(claim, "exp", "^")) or any(binders(claim, "diff", "grad", "limit"))
    return has_a_value or is_analytic or getattr(claim, "op", "") != "="


def _needs_reals(term: Expr, unreal: Collection[str]) -> bool:
    """Return whether a term does more than add and scale some names."""
    if not isinstance(term, Call) or term.op in _LINEAR:
        return False
    found = [not variables(part).isdisjoint(unreal) for part in children(term)]
    return all(found) if term.op == "*" else found[1] if term.op == "/" else any(found)
