"""Finds the values of a theorem's symbols at which one of its terms looks like a given one."""

from __future__ import annotations

from theorykit.terms import Apply, Binder, Call, Expr, Var, at, children, variables

#: A value for each variable, and for each unknown function at the variables that it is applied to.
Values = dict[Expr, Expr]


def matched(pattern: Expr, term: Expr, known: Values, depth: int = 0) -> Values | None:
    """Return `known` with the values that make a pattern a term, if there are any.

    >>> from theorykit.terms import ONE, Sum
    >>> i, n, m = Var("i"), Var("n"), Var("m")
    >>> matched(Sum(Apply("x", (i,), "["), "i", ONE, n), Sum(i * i, "i", ONE, m), {})[n] == m
    True
    """
    parts: tuple[tuple[Expr, ...], tuple[Expr, ...]]
    match pattern, term:
        case Var(), _ if not _is_bound(pattern):
            return _with(pattern, term, known)
        case Apply(args=args), _ if all(map(_is_bound, args)) and len(set(args)) == len(args):
            earlier = (x for x in known if isinstance(x, Apply) and x.symbol == pattern.symbol)
            return known if any(earlier) else _with(pattern, term, known)
        case Binder(), Binder() if pattern.op == term.op:
            x = Var(f"bound'{depth}")
            parts = (pattern.domain, *at(pattern, x)), (term.domain, *at(term, x))
        case Call(), Call() if pattern.op == term.op and len(pattern.args) == len(term.args):
            parts = pattern.args, term.args
        case Apply(), Apply() if pattern.symbol == term.symbol:
            parts = pattern.args, term.args
        case _:
            return known if pattern == term else None
    found: Values | None = known
    for part, other in zip(*parts, strict=True):
        found = None if found is None else matched(part, other, found, depth + 1)
    return found


def _is_bound(term: Expr) -> bool:
    return isinstance(term, Var) and term.name.startswith("bound'")


def _with(symbol: Expr, value: Expr, known: Values) -> Values | None:
    indices = {Var(name) for name in variables(value) if _is_bound(Var(name))}
    fits = indices <= set(children(symbol)) and known.get(symbol, value) == value
    return known | {symbol: value} if fits else None
