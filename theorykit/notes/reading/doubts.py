"""What must be assumed of a link's own notation, for it to say what it is read to say."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from theorykit.formula.plain import to_plain
from theorykit.formula.typing import SymbolTable
from theorykit.notes.reading.context import Context
from theorykit.notes.reading.entries import Trait, binders, calls, symbols
from theorykit.terms import Call, Expr, Var, children, variables, walk

_LINEAR = ("+", "-", "neg", "E", "=", "in")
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
    operands = {x for term in calls(claim, "+", "-", "*", "/") for x in term.args}
    yield from (
        f"{x} is a number"
        for x, own in traits.items()
        if Trait.SET in own and x[0].isupper() and Var(x) in operands
    )
    arrays = {
        x
        for x, own in traits.items()
        if Trait.ARRAY in own and Trait.RANDOM not in own and table.kind(x) is None
    }
    if any(all(_is_built(x, arrays) for x in term.args) for term in calls(claim, "*") if arrays):
        yield from (f"{name} is a number" for name in sorted(arrays))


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
