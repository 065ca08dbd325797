"""Prints the operators of vectors and matrices."""

from __future__ import annotations

from collections.abc import Callable

from theorykit.formula.latex.printing.marks import bracketed, op_of
from theorykit.formula.precedence import Level, level
from theorykit.terms import ONE, Apply, Binder, Call, Expr, Var

_BETWEEN = {"hadamard": r"\odot", "kron": r"\otimes"}
_WORDS = {"trace": r"\operatorname{tr}", "det": r"\det"}


def matrix_operator(expr: Call, show: Callable[[Expr], str]) -> str | None:
    """Return the LaTeX of an operator that has a notation of its own. `show` prints its parts."""

    def base(term: Expr, script: str) -> str:
        text = show(term)
        is_closed = isinstance(term, Var | Apply) or op_of(term) in ("hstack", "vstack")
        is_taken = script in text or (script == "^" and text.endswith("'"))
        return text if is_closed and not is_taken else bracketed(text)

    def factor(term: Expr) -> str:
        is_loose = level(term) < Level.POWER or op_of(term) in _BETWEEN or isinstance(term, Binder)
        return bracketed(show(term)) if is_loose else show(term)

    match expr.op, expr.args:
        case "transpose", (a,):
            return base(a, "^") + r"^{\top}"
        case "inv", (a,):
            return base(a, "^") + "^{-1}"
        case "matrix_power", (a, k):
            return f"{base(a, '^')}^{{{show(k)}}}"
        case "trace" | "det", (a,):
            return _WORDS[expr.op] + bracketed(show(a))
        case "hadamard" | "kron", (a, b):
            return f"{factor(a)} {_BETWEEN[expr.op]} {factor(b)}"
        case "eye", (n,):
            return f"I_{{{show(n)}}}"
        case "ones", sizes:
            return rf"\mathbf{{1}}_{{{_size(sizes, show)}}}"
        case "entry", (a, i, j):
            return f"{base(a, '_')}_{{{show(i)}{'' if j == ONE else ', ' + show(j)}}}"
        case "row", (a, i):
            return f"{base(a, '_')}_{{{show(i)}, :}}"
        case "column", (a, j):
            return f"{base(a, '_')}_{{:, {show(j)}}}"
        case "hstack" | "vstack", blocks:
            rows = blocks if expr.op == "vstack" else (expr,)
            cells = (x.args if isinstance(x, Call) and x.op == "hstack" else (x,) for x in rows)
            inside = r" \\ ".join(" & ".join(map(show, row)) for row in cells)
            return rf"\begin{{bmatrix}} {inside} \end{{bmatrix}}"
        case "pnorm", (a, p):
            return bracketed(show(a), r"\|", r"\|") + f"_{{{show(p)}}}"
        case "spectral_norm", (a,):
            return bracketed(show(a), r"\|", r"\|") + r"_{\mathrm{op}}"
        case "space", sizes:
            return rf"\mathbb{{R}}^{{{_size(sizes, show)}}}"
        case "matrix" | "vector", (a, *sizes):
            return rf"{show(a)} \in \mathbb{{R}}^{{{_size(tuple(sizes), show)}}}"
        case "psd" | "pd", (a,):
            return show(a) + (r" \succeq 0" if expr.op == "psd" else r" \succ 0")
    return None


def _size(sizes: tuple[Expr, ...], show: Callable[[Expr], str]) -> str:
    if len(sizes) == 1 or sizes[1] == ONE:
        return show(sizes[0])
    return r" \times ".join(bracketed(show(x)) if level(x) == Level.SUM else show(x) for x in sizes)
