"""In a gradient or a total, a letter that an equation gives in terms of the variable moves with it.

Given `r = y - X @ w`, the gradient of `norm(r)` in `w` has `y - X @ w` in place of `r`. Given
`r + X @ w = y`, each of `r` and `y` is some function of `w`. But `A @ w = B @ w` is about the point
`w`, and leaves `A` and `B` fixed.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from theorykit.kernel.meaning.dependence import Dependence
from theorykit.terms import Apply, Call, Expr, Var, rational
from theorykit.terms.shapes import declarations


class Moving(Dependence):
    """Some statements about arrays, with each dependence written out."""

    def __init__(self, statements: Sequence[Expr]) -> None:
        names = (name for name, _ in declarations(statements[1:]))
        self._arrays = {name.name for name in names if isinstance(name, Var | Apply)}
        super().__init__(statements)

    def _ties(self, statements: Sequence[Expr], x: str) -> set[str]:
        """An array, or the gradient in one, has only the letters that an equation is solved for."""
        tied = super()._ties(statements, x)
        equations = (s for s in statements if isinstance(s, Call) and s.op == "=")
        lone = {name for equation in equations for name in self._summands(equation)}
        return tied & lone if x in self._arrays else tied - (self._arrays - lone)

    def _summands(self, term: Expr) -> Iterator[str]:
        """Yield the letters that are added in a term, perhaps scaled, transposed or in part."""
        match term:
            case Var(name) | Apply(name):
                yield name
            case Call("=" | "+" | "-" | "neg" | "transpose", parts):
                yield from (name for part in parts for name in self._summands(part))
            case Call("/" | "entry" | "row" | "column", (part, *_)):
                yield from self._summands(part)
            case Call("*", (a, b)):
                for part, scale in ((a, b), (b, a)):
                    names = set(self._summands(part))
                    yield from names & self._arrays if rational(scale) is None else names
