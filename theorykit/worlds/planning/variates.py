"""Ties the names of values to their random variables, as `x` is tied to `X` in `Pr[X = x]`."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from theorykit.terms import Binder, Call, Expr, Var, variables, walk
from theorykit.worlds.planning.symbols import Symbol, assignments, is_name, symbol_of, symbols
from theorykit.worlds.planning.uses import Uses


class Variates:
    """The variables that take values in some statements."""

    def __init__(
        self,
        found: Uses,
        random: frozenset[str],
        discrete: Iterable[str],
        is_defined: Callable[[Symbol], bool],
    ) -> None:
        self._random = random
        taken = [x for x in found.values if any(s[0] in random for s in symbols(x[0]))]
        #: The variable of which each free name or sequence is a value.
        self.of_symbol = {
            symbol_of(value): (variable, value)
            for variable, value, binder in reversed(taken)
            if is_name(value) and binder is None and value.name not in random
        }
        self._of_index = {binder.index: x for x, _, binder in reversed(taken) if binder}
        self._of_set: dict[Expr, Expr] = {
            binder.domain: x
            for x, _, binder in reversed(taken)
            if binder and isinstance(binder.domain, Var) and is_name(x)
        }
        named = [(x.name, value, binder) for x, value, binder in taken if is_name(x)]
        discrete = {*found.discrete, *discrete}
        discrete |= {x for x, value, binder in named if binder and binder.op in ("sum", "prod")}
        discrete |= {x for x, value, _ in named if not symbols(value)}
        #: The variables that may have densities above 1: all but those shown to be discrete.
        self.continuous = {x for x, _, _ in named} - discrete
        self.continuous |= {x for x, _, binder in named if binder and binder.op == "integral"}
        #: The variables whose densities are taken at any point, as when they are differentiated.
        self._smooth = {x for x, value, by in named if _is_smooth(value, by, found.differentiated)}
        self._smooth |= {
            x
            for x, value, binder in named
            if not binder and x not in discrete and is_name(value) and is_defined(symbol_of(value))
        }
        self._binders: dict[Binder, Expr | None] = {}

    def of_binder(self, binder: Binder) -> Expr | None:
        """Return the variable whose values a binder's index takes."""
        if not self._of_index and not self.of_symbol:
            return None
        if binder not in self._binders:
            self._binders[binder] = self._find(binder)
        return self._binders[binder]

    def is_smooth(self, variable: Expr | None) -> bool:
        """Return whether a variable has a smooth density, rather than a table of values."""
        return getattr(variable, "name", "") in self._smooth

    def of_name(self, name: str) -> Expr | None:
        """Return the variable of which a free or a bound name is a value."""
        return self.of_symbol.get((name, ""), (self._of_index.get(name),))[0]

    def of_set(self, domain: Expr) -> Expr | None:
        """Return the variable whose values make up a named set."""
        return self._of_set.get(domain)

    def _find(self, binder: Binder) -> Expr | None:
        inner = {t.index for t in walk(binder.body) if isinstance(t, Binder)}
        for term in walk(binder.body):
            if isinstance(term, Call) and term.op in ("density", "Pr", "given"):
                for variable, value in (x for event in term.args for x in assignments(event)):
                    is_random = any(x[0] in self._random for x in symbols(variable))
                    if value == Var(binder.index) and is_random and not variables(variable) & inner:
                        return variable
        is_unbounded = isinstance(binder.domain, Var) and binder.domain.name.endswith("_range")
        named = self._of_index.get(binder.index) if is_unbounded else None
        return named if isinstance(named, Var) else None


def _is_smooth(value: Expr, binder: Binder | None, differentiated: list[str]) -> bool:
    if binder and binder.op == "integral":
        return getattr(binder.domain, "op", "") == "interval"
    is_scaled = isinstance(value, Call) and value.op in ("*", "/") and bool(variables(value))
    return is_scaled or not variables(value).isdisjoint(differentiated)
