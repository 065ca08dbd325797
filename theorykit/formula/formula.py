"""The public formula, and the ways to get one."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from theorykit.errors import InputError, ParseError
from theorykit.formula.latex import read_latex, to_latex
from theorykit.formula.limits import check_depth
from theorykit.formula.plain import read_plain, to_plain
from theorykit.terms import Link, Node, nameless, number


@dataclass(frozen=True, repr=False, eq=False)
class Formula:
    r"""An expression or a relation, kept just as it was written.

    >>> f = parse("1 - ε ≤ e^(-ε)")
    >>> print(f)
    1 - epsilon <= exp(-epsilon)
    >>> print(f.latex())
    1 - \varepsilon \le e^{-\varepsilon}
    """

    tree: Node
    #: Whether it was read from LaTeX, in which letters side by side may yet be matrices.
    _is_untyped: bool = False

    def __eq__(self, other: object) -> bool:
        """Two formulas are equal if they differ at most in the names that they bind."""
        if not isinstance(other, Formula):
            return NotImplemented
        return self.tree == other.tree or nameless(self.tree) == nameless(other.tree)

    def __hash__(self) -> int:
        return hash(nameless(self.tree))

    def __str__(self) -> str:
        return to_plain(self.tree)

    def __repr__(self) -> str:
        return f"parse({str(self)!r})"

    def latex(self) -> str:
        """The formula in LaTeX, without dollar signs."""
        return to_latex(self.tree)

    def sympy(self) -> Any:
        """The formula in SymPy, over real symbols. The two agree wherever this one is defined."""
        from theorykit.formula.sympy import to_sympy

        return to_sympy(self.tree)

    def _repr_latex_(self) -> str:
        return rf"$\displaystyle {self.latex()}$"


def parse(text: str) -> Formula:
    """Read an expression or a relation in the plain syntax, or raise `ParseError`.

    >>> parse("p(1 - p) ≤ 0.25")
    parse('p*(1 - p) <= 0.25')
    """
    return Formula(read_plain(_checked(text)))


def parse_latex(text: str) -> Formula:
    r"""Read an expression or a relation in LaTeX, or raise `ParseError`.

    >>> parse_latex(r"|\mathcal{H}| e^{-\varepsilon n} \le \delta")
    parse('abs(H)*exp(-epsilon*n) <= delta')
    """
    return Formula(read_latex(_checked(text)), _is_untyped=True)


def factorial_reading(source: object) -> Formula | None:
    """Return what plain text says if a `!=` that touches its operand ends a factorial instead.

    >>> factorial_reading("n!=n*(n-1)!"), factorial_reading("x != y")
    (parse('factorial(n) = n*factorial(n - 1)'), None)
    """
    if not isinstance(source, str) or is_latex(source):
        return None
    spaced, count = re.subn(r"(?<=[\w)\]])!=", "! =", source)
    try:
        return parse(spaced) if count else None
    except ParseError:
        return None


def is_latex(text: str) -> bool:
    """Whether text is taken as LaTeX: it holds a backslash or a brace, or is between dollars."""
    unquoted = re.sub(r'"[^"]+"', "", text)
    return any(mark in unquoted for mark in "\\{}") or text.lstrip().startswith("$")


def read(source: object) -> Formula:
    """The formula for text (plain or LaTeX), a `Formula`, a bare tree, a rational or SymPy."""
    if isinstance(source, Formula):
        return source
    if isinstance(source, str):
        return parse_latex(source) if is_latex(source) else parse(source)
    if isinstance(source, bool):
        raise InputError(f"this relation was already reduced to {source}; pass it as text")
    if isinstance(source, int | Fraction):
        return Formula(number(source))
    if isinstance(source, Node):
        check_depth(source)
        return Formula(source)
    if not _is_sympy(source):
        raise InputError(f"expected text, a Formula or SymPy, not {type(source).__name__}")
    from theorykit.formula.sympy import from_sympy

    return Formula(from_sympy(source))


def read_with_assumptions(source: object) -> tuple[Formula, tuple[Link, ...]]:
    """As `read`, with the hypotheses that the assumptions on SymPy symbols amount to."""
    formula = read(source)
    if not _is_sympy(source):
        return formula, ()
    from theorykit.formula.sympy import assumptions

    return formula, assumptions(source)


def _is_sympy(source: object) -> bool:
    return any(kind.__module__.startswith("sympy.") for kind in type(source).__mro__)


def _checked(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f"expected the text of a formula, not {type(text).__name__}")
    return text
