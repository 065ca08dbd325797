"""The signs that authors take for granted when they rearrange an equation."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from theorykit.notes.reading.entries import binders, calls, names_in, symbols
from theorykit.terms import OO, PI, Call, Expr, Var, call, is_scalar, rational, variables, walk


def usual_signs(claim: Expr, declared: Collection[str]) -> Iterator[Expr]:
    """Yield the usual signs of an equation's letters. The text bounds those that are `declared`."""
    if isinstance(claim, Call) and claim.op == "=":
        yield from (call(">", x, 0) for x in (*_bases(claim), *_deviations(claim)))
        yield from _limits(claim, declared)


def _bases(claim: Expr) -> Iterator[Expr]:
    """Yield the letters that are raised to variable powers, for the laws of exponents.

    One whose sign could be lost is left out: under a size, a root or a power of a power.
    """
    bases = [x.args[0] for x in calls(claim, "^") if all(map(symbols, x.args))]
    inner = [x.args[0] for base in bases for x in calls(base, "^")]
    roots = [x.args[0] for x in calls(claim, "^") if (rational(x.args[1]) or 0) % 1]
    risky = names_in([*inner, *roots, *calls(claim, "abs", "sqrt", "min", "max")])
    for factor in dict.fromkeys(x for base in bases for x in _letters(base)):
        if len(bases) > 1 and variables(factor) <= variables(claim) - risky:
            yield factor


def _letters(base: Expr) -> Iterator[Expr]:
    """Yield the factors of a base that are a letter, or 1 less a letter."""
    match base:
        case Var():
            yield base
        case Call("-", (one, Var())) if rational(one) == 1:
            yield base
        case Call("*" | "/", (first, second)) if first != second:
            yield from (*_letters(first), *_letters(second))


def _deviations(claim: Expr) -> Iterator[Expr]:
    """Yield each `sigma` of a normal density, which is known by its `pi`."""
    if any(PI in walk(x) for x in calls(claim, "sqrt", "ln", "^")):
        yield from (Var(x) for x in sorted(variables(claim)) if x.partition("_")[0] == "sigma")


def _limits(claim: Expr, declared: Collection[str]) -> Iterator[Expr]:
    """Yield that the limits of an integral of a smooth, written-out function are in order."""
    if any(calls(claim, "abs", "sqrt", "min", "max", "if", "indicator", "ln")):
        return
    for total in binders(claim, "integral"):
        match total.domain:
            case Call("interval", (low, Var(name) as high)) if low != -OO and is_scalar(total.body):
                if name in variables(claim) and name not in declared:
                    yield call(">=", high, low)
