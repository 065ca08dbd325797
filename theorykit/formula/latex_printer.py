"""Prints a tree as LaTeX, as a textbook would set it, so that it reads back as the same tree."""

from __future__ import annotations

import re
from itertools import pairwise

from theorykit.formula.grammar import named
from theorykit.formula.latex_names import write_name
from theorykit.formula.literals import write_number
from theorykit.formula.names import CONVENTIONAL
from theorykit.formula.precedence import Level, level, operands, trailing_sums
from theorykit.terms import (
    Call,
    Chain,
    Const,
    E,
    Expr,
    IsInt,
    Node,
    Num,
    Rel,
    Sum,
    Var,
    variables,
    walk,
)

_SIGNS = {"=": "=", "!=": r"\ne", "<": "<", "<=": r"\le", ">": ">", ">=": r"\ge"}
_CONSTANTS = {"e": "e", "pi": r"\pi", "oo": r"\infty"}
_FENCES = {"abs": ("|", "|"), "floor": (r"\lfloor ", r" \rfloor"), "ceil": (r"\lceil ", r" \rceil")}
_PREFIXED = ("ln", "cosh", "sinh", "tanh")
_TALL = re.compile(r"\\(?:frac|sum|binom)")


def to_latex(node: Node) -> str:
    r"""The LaTeX of an expression or a statement.

    >>> print(to_latex(Var("TP") / (Var("TP") + Var("FN"))))
    \frac{TP}{TP + FN}
    """
    match node:
        case Rel(lhs, sign, rhs):
            return f"{_expr(lhs)} {_SIGNS[sign]} {_expr(rhs)}"
        case IsInt(value):
            return rf"{_expr(value)} \in \mathbb{{Z}}"
        case Chain((first, *rest)):
            return " ".join([to_latex(first), *(f"{_SIGNS[k.sign]} {_expr(k.rhs)}" for k in rest)])
        case Expr():
            return _expr(node)
    raise TypeError(f"not a node of the tree: {node!r}")


def _expr(expr: Expr, small: bool = False) -> str:
    """`small` is true inside an exponent or a limit, where a slash reads better than a bar."""
    match expr:
        case Num():
            return write_number(expr)
        case Var(name):
            return write_name(name)
        case Const(name):
            return _CONSTANTS[name]
        case Sum(body, index, lo, hi):
            limits = f"_{{{write_name(index)}={_expr(lo, True)}}}^{{{_expr(hi, True)}}}"
            return rf"\sum{limits} {_term(body, small)}"
        case Call():
            return _call(expr, small)
    raise TypeError(f"not a node of the tree: {expr!r}")


def _call(expr: Call, small: bool) -> str:
    first, last = expr.args[0], expr.args[-1]
    match expr.op:
        case "+" | "-":
            left = _expr(first, small)
            if any(series.index in variables(last) for series in trailing_sums(first)):
                left = _bracket(left)
            return f"{left} {expr.op} {_term(last, small)}"
        case "neg":
            return f"-{_term(first, small)}"
        case "*":
            return _product(operands(expr), small)
        case "/" if small and _fits_on_a_line(expr):
            below = _expr(last, small)
            return (
                f"{_term(first, small)}/{_bracket(below) if level(last) < Level.POWER else below}"
            )
        case "/":
            return rf"\frac{{{_expr(first, small)}}}{{{_expr(last, small)}}}"
        case "^":
            return f"{'(e)' if first == E else _base(first, small)}^{{{_expr(last, True)}}}"
        case "exp" if any(isinstance(part, Sum) for part in walk(first)):
            return rf"\exp{_bracket(_expr(first, small))}"
        case "exp":
            return f"e^{{{_expr(first, True)}}}"
        case "factorial":
            return f"{_base(first, small)}!"
        case "sqrt":
            return rf"\sqrt{{{_expr(first, small)}}}"
        case "binomial":
            return rf"\binom{{{_expr(first, True)}}}{{{_expr(last, True)}}}"
        case "abs" | "floor" | "ceil":
            return _bracket(_expr(first, small), *_FENCES[expr.op])
    if _is_unbracketed(expr) and not small:
        return f"\\{expr.op} {_expr(first)}"
    return f"\\{expr.op}{_bracket(', '.join(_expr(part, small) for part in operands(expr)))}"


def _op(expr: Expr) -> str:
    return expr.op if isinstance(expr, Call) else ""


def _bracket(inside: str, opener: str = "(", closer: str = ")") -> str:
    if _TALL.search(inside) or (opener == "|" and "|" in inside):
        return rf"\left{opener}{inside}\right{closer.strip()}"
    return f"{opener}{inside}{closer}"


def _term(expr: Expr, small: bool) -> str:
    text = _expr(expr, small)
    return _bracket(text) if level(expr) == Level.SUM else text


def _base(expr: Expr, small: bool) -> str:
    text = _expr(expr, small)
    closed = isinstance(expr, Num | Var | Const) or _op(expr) in (*_FENCES, "binomial")
    return text if closed and not text.endswith(("'", "^{*}")) else _bracket(text)


def _fits_on_a_line(quotient: Call) -> bool:
    inner = [part for side in quotient.args for part in walk(side)]
    return not any(isinstance(part, Sum) or _op(part) == "/" for part in inner)


def _is_unbracketed(expr: Expr) -> bool:
    r"""Whether it is a function that prints as `\ln x` does."""
    if not isinstance(expr, Call) or expr.op not in _PREFIXED:
        return False
    argument = expr.args[0]
    return isinstance(argument, Num | Var | Const) or _op(argument) in ("/", "abs")


def _product(factors: list[Expr], small: bool) -> str:
    texts = []
    for position, factor in enumerate(factors, 1):
        text = _expr(factor, small)
        loose = level(factor) == Level.SUM or _op(factor) == "*"
        slashed = small and isinstance(factor, Call) and factor.op == "/"
        open_ended = isinstance(factor, Sum) and position < len(factors)
        texts.append(_bracket(text) if loose or slashed or open_ended else text)
    pairs = pairwise(zip(factors, texts, strict=True))
    return texts[0] + "".join(_times(a, left, b, right) + right for (a, left), (b, right) in pairs)


def _times(before: Expr, left: str, after: Expr, right: str) -> str:
    """The least that can stand between two factors and leave no doubt that they multiply."""
    dot, bracket = r" \cdot ", right.startswith(("(", r"\left("))
    if right[0].isdigit() or (isinstance(before, Num) and _op(after) == "/" and not bracket):
        return dot
    if re.fullmatch("[TF][PN]", left[-1] + right[0]):
        return dot
    if _is_unbracketed(before):
        return " " if _op(after) in _PREFIXED else dot
    head = before.args[0] if isinstance(before, Call) and before.op == "^" else before
    if bracket and isinstance(head, Var | Const):
        return "" if _plainly_multiplies(head, after) else dot
    if _is_word(head) or (_is_word(_head(after)) and not isinstance(before, Num)):
        return dot
    return "" if bracket or (isinstance(before, Num) and right[0].isalpha()) else " "


def _head(expr: Expr) -> Expr:
    return expr.args[0] if isinstance(expr, Call) and expr.op in ("^", "factorial") else expr


def _is_word(expr: Expr) -> bool:
    return isinstance(expr, Var) and re.match(r"[A-Za-z]{2}|\\math", _expr(expr)) is not None


def _plainly_multiplies(name: Expr, bracketed: Expr) -> bool:
    """Whether `name(...)` cannot be a call: it holds a sum, and the name is a number."""
    inside = _head(bracketed)
    if not isinstance(inside, Call) or inside.op not in ("+", "-"):
        return False
    return name in inside.args or name in map(named, CONVENTIONAL)
