"""In a gradient, a letter that is defined in terms of the variable moves with it.

Given `r = y - X @ w`, the gradient of `norm(r)` in `w` has `y - X @ w` in place of `r`. Any other
letter is fixed, and a gradient whose body has letters but not its variable is refused.
"""

from __future__ import annotations

from collections.abc import Sequence

from theorykit.errors import InputError
from theorykit.kernel.effort import spend
from theorykit.kernel.sequent import Clause, clauses, symbols
from theorykit.terms import (
    TRUE,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    at,
    bind,
    call,
    children,
    conjunction,
    fresh,
    mapped,
    put,
    variables,
)
from theorykit.terms.shapes import symbol

_MAX_DEPTH = 12  # definitions in terms of one another


class Moving:
    """Writes definitions into gradients. `used` holds the places of those hypotheses."""

    def __init__(self, given: Sequence[Expr]) -> None:
        self.used: set[int] = set()
        self._definitions: list[tuple[int, Var | Apply, Expr, Clause]] = []
        for place, clause in (
            (k, x) for k, statement in enumerate(given) for x in clauses(statement)
        ):
            match clause.statement:
                case Call("=", (Var() | Apply() as name, value)) | Call(
                    "=", (value, Var() as name)
                ):
                    if name.name not in symbols(value) and name not in clause.unknowns:
                        self._definitions.append((place, name, value, clause))
        self._free = frozenset[str]().union(*map(variables, given))

    def shown(self, term: Expr) -> Expr:
        """Return a term in which each gradient shows all that it depends on."""
        spend(1)
        term = mapped(term, self.shown)
        if not (isinstance(term, Binder) and term.op == "grad"):
            return term
        body = term.body
        if term.domain == Var(term.index):
            body = self._unfolded(body, self._moving_with(term.index), term.index, 0)
        if symbols(body) and term.index not in variables(body):
            raise InputError(
                f"a derivative in {term.index} does not show {term.index}; write it out"
            )
        return bind("grad", term.index, term.domain, body, term.where)

    def _moving_with(self, x: str) -> dict[object, int]:
        """Return the symbols that move with a variable, each with the place of its definition."""
        found, names = dict[object, int](), {x}
        for _ in self._definitions:
            for k, (_, name, value, _) in enumerate(self._definitions):
                if symbols(name).isdisjoint(names) and symbols(value) & names:
                    found[symbol(name)] = k
                    names.add(name.name)
        return found

    def _unfolded(self, term: Expr, moving: dict[object, int], x: str, depth: int) -> Expr:
        spend(1)
        if not moving:
            return term
        if isinstance(term, Binder) and term.index in self._free and term.domain != Var(term.index):
            index = fresh(term.index, self._free | variables(term.body) | variables(term.where))
            term = bind(term.op, index, term.domain, *at(term, Var(index)))
        term = mapped(term, lambda part: self._unfolded(part, moving, x, depth))
        if not (isinstance(term, Var | Apply) and symbol(term) in moving):
            return term
        place, name, value, clause = self._definitions[moving[symbol(term)]]
        pairs = dict(zip(children(name), children(term), strict=True))
        values = {own.name: arg for own, arg in pairs.items() if isinstance(own, Var)}
        is_general = set(clause.unknowns) <= pairs.keys() and len(pairs) == len(children(term))
        is_general &= all(own in clause.unknowns or own == arg for own, arg in pairs.items())
        if depth > _MAX_DEPTH or not is_general:
            raise InputError(f"{term.name} depends on {x} in a way that is not shown; write it out")
        self.used.add(place)
        value = self._unfolded(put(self.shown(value), values), moving, x, depth + 1)
        test = put(conjunction(clause.conditions), values)
        return value if test == TRUE else call("if", test, value, term)
