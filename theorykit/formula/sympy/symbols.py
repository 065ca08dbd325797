"""The names of SymPy's symbols, and the hypotheses that their assumptions amount to."""

from __future__ import annotations

import sympy
from sympy.core.function import AppliedUndef

from theorykit.errors import InputError
from theorykit.formula.limits import (
    MAX_DEPTH,
    too_deep,
)
from theorykit.formula.names import GREEK, is_variable
from theorykit.formula.sympy.writer import (
    Sympy,
)
from theorykit.terms import (
    ONE,
    ZERO,
    Expr,
    IsInt,
    Link,
    Rel,
    Sign,
    Var,
    number,
)

_SIGNS = ("zero", "nonzero", "positive", "negative", "nonnegative", "nonpositive")
_WHOLE = ("integer", "even", "odd", "prime", "rational")
_REAL = sympy.Symbol("x", real=True).assumptions0


def assumptions(obj: Sympy) -> tuple[Link, ...]:
    """What the free symbols of a SymPy object are assumed to be, as hypotheses.

    >>> n = Var("n")
    >>> assumptions(sympy.Symbol("n", integer=True, positive=True)) == (IsInt(n), Rel(n, ">=", ONE))
    True
    """
    found: list[Link] = []
    for symbol in sorted(obj.free_symbols & obj.atoms(sympy.Symbol), key=str):
        x = Var(name_of(symbol))
        if symbol.is_integer:
            found.append(IsInt(x))
        if symbol.is_even or symbol.is_odd:
            found.append(IsInt(x / 2 if symbol.is_even else (x - 1) / 2))
        signs: list[tuple[bool | None, Sign, Expr]] = [
            (symbol.is_zero, "=", ZERO),
            (symbol.is_prime, ">=", number(2)),
            (symbol.is_integer and symbol.is_positive, ">=", ONE),
            (symbol.is_extended_positive, ">", ZERO),
            (symbol.is_extended_negative, "<", ZERO),
            (symbol.is_extended_nonnegative, ">=", ZERO),
            (symbol.is_extended_nonpositive, "<=", ZERO),
            (symbol.is_zero is False, "!=", ZERO),
        ]
        found += [Rel(x, sign, bound) for known, sign, bound in signs if known][:1]
    return tuple(found)


def check_symbols(obj: Sympy) -> None:
    """Refuse a nest too deep to recurse on, and two symbols that would become one variable."""
    level, seen = {obj}, dict[str, Sympy]()
    for _ in range(MAX_DEPTH + 1):
        level = {arg for above in level for arg in above.args}
    if level:
        raise too_deep()
    for base in obj.atoms(sympy.IndexedBase) | {f.func for f in obj.atoms(AppliedUndef)}:
        stated = (
            base.assumptions0 if isinstance(base, sympy.IndexedBase) else base.default_assumptions
        )
        if any(_REAL.get(fact) != value for fact, value in stated.items()):
            raise InputError(
                f"the assumptions on SymPy's {base} are not read; give them as hypotheses"
            )
    for symbol in obj.atoms(sympy.Symbol):
        if seen.setdefault(name_of(symbol), symbol) != symbol:
            raise InputError(f"two different SymPy symbols are called {symbol}; rename one")


def name_of(symbol: Sympy) -> str:
    """Return the name of a symbol as a variable, unless it cannot be a real one."""
    name = "".join(GREEK.get(c, c) for c in str(getattr(symbol, "name", symbol)) if c not in "\\{}")
    name = name.replace("varepsilon", "epsilon")
    if not isinstance(symbol, sympy.Symbol) or not is_variable(name):
        raise InputError(f"the SymPy symbol {symbol} cannot be a variable's name; rename it")
    if symbol.is_real is False or not symbol.is_commutative:
        raise InputError(f"the SymPy symbol {symbol} is not real, and formulas are about reals")
    if symbol.is_complex and not symbol.is_extended_real:
        raise InputError(f"the SymPy symbol {symbol} may be complex; make it with real=True")
    if (fact := _unstatable(symbol)) is not None:
        raise InputError(
            f"the SymPy symbol {symbol} is assumed {fact}, which no hypothesis can say; "
            "make it without that assumption"
        )
    return name


def _unstatable(symbol: Sympy) -> str | None:
    """Return an assumption on a symbol that its sign, parity and being whole do not imply.

    As the manual says, a prime is only an integer of at least 2, and a rational only a real.
    """
    kept = {fact: value for fact, value in symbol.assumptions0.items() if _is_statable(fact, value)}
    implied = sympy.Symbol("x", **{"real": True, **kept}).assumptions0
    lost = [fact for fact, value in symbol.assumptions0.items() if implied.get(fact) != value]
    fact = min(lost, key=lambda fact: (not symbol.assumptions0[fact], fact), default=None)
    return None if fact is None else "not " * (not symbol.assumptions0[fact]) + fact


def _is_statable(fact: str, value: bool) -> bool:
    return fact.removeprefix("extended_") in _SIGNS or (value and fact in _WHOLE)
