"""Prints a tree as LaTeX, as a textbook would set it, so that it reads back as the same tree."""

from __future__ import annotations

import re
from itertools import pairwise

from theorykit.formula.latex.names import write_name as write_name
from theorykit.formula.latex.printing.constructs import Constructs
from theorykit.formula.latex.printing.marks import FENCES, SIGNS, bracketed, op_of, written_name
from theorykit.formula.literals import write_number
from theorykit.formula.names import CONVENTIONAL
from theorykit.formula.names import FOREIGN as FOREIGN
from theorykit.formula.names import is_opaque as is_opaque
from theorykit.formula.names import range_of as range_of
from theorykit.formula.precedence import Level, level, operands, trailing_sums
from theorykit.formula.surface import MOMENTS, surface
from theorykit.formula.surface import application as application
from theorykit.formula.surface import is_named_event as is_named_event
from theorykit.terms import (
    OPERATORS,
    Apply,
    Binder,
    Call,
    Chain,
    Const,
    E,
    Expr,
    IsInt,
    Node,
    Num,
    Rel,
    Var,
    variables,
    walk,
)
from theorykit.terms import REALS as REALS
from theorykit.terms import TRUE as TRUE
from theorykit.terms import conjuncts as conjuncts

_CONSTANTS = {"e": "e", "pi": r"\pi", "oo": r"\infty"}
_PREFIXED = {op.name for op in OPERATORS.values() if len(op.latex) == len(op.takes) == 1} - {
    "exp",
    "sqrt",
}


def to_latex(node: Node) -> str:
    r"""The LaTeX of an expression or a statement.

    >>> print(to_latex(Var("TP") / (Var("TP") + Var("FN"))))
    \frac{TP}{TP + FN}
    """
    match surface(node) if isinstance(node, Node) else node:
        case Rel(lhs, sign, rhs):
            return f"{_expr(lhs)} {SIGNS[sign]} {_expr(rhs)}"
        case IsInt(value):
            return rf"{_expr(value)} \in \mathbb{{Z}}"
        case Chain((first, *rest)):
            return " ".join([to_latex(first), *(f"{SIGNS[k.sign]} {_expr(k.rhs)}" for k in rest)])
        case Expr() as expr:
            return _expr(expr)
    raise TypeError(f"not a node of the tree: {node!r}")


def _expr(expr: Expr, small: bool = False) -> str:
    """`small` is true inside an exponent or a limit, where a slash reads better than a bar."""
    match expr:
        case Num():
            return write_number(expr)
        case Var(name):
            return written_name(name)
        case Const(name):
            return _CONSTANTS[name]
        case Apply():
            return _CONSTRUCTS.application(expr, small)
        case Binder():
            return _CONSTRUCTS.binder(expr, small)
        case Call(op) if OPERATORS[op].is_scalar or op == "@":
            return _call(expr, small)
        case Call():
            return _CONSTRUCTS.operator(expr, small)
    raise TypeError(f"not a node of the tree: {expr!r}")


_CONSTRUCTS = Constructs(_expr)


def _call(expr: Call, small: bool) -> str:
    first, last = expr.args[0], expr.args[-1]
    match expr.op:
        case "+" | "-":
            left = _expr(first, small)
            if any(series.index in variables(last) for series in trailing_sums(first)):
                left = bracketed(left)
            return f"{left} {expr.op} {_CONSTRUCTS.term(last, small)}"
        case "neg":
            return f"-{_CONSTRUCTS.term(first, small)}"
        case "*":
            return _product(operands(expr), small)
        case "@":
            return _product(_factors(expr), small)
        case "/" if small and _fits_on_a_line(expr):
            below = _expr(last, small)
            below = bracketed(below) if level(last) < Level.POWER else below
            return f"{_CONSTRUCTS.term(first, small)}/{below}"
        case "/":
            return rf"\frac{{{_expr(first, small)}}}{{{_expr(last, small)}}}"
        case "^":
            return f"{'(e)' if first == E else _base(first, small)}^{{{_expr(last, True)}}}"
        case "exp" if any(isinstance(part, Binder) for part in walk(first)):
            return rf"\exp{bracketed(_expr(first, small))}"
        case "exp":
            return f"e^{{{_expr(first, True)}}}"
        case "factorial":
            return f"{_base(first, small)}!"
        case "sqrt":
            return rf"\sqrt{{{_expr(first, small)}}}"
        case "binomial":
            return rf"\binom{{{_expr(first, True)}}}{{{_expr(last, True)}}}"
        case op if op in FENCES:
            return bracketed(_expr(first, small), *FENCES[expr.op])
    if _is_unbracketed(expr) and not small:
        return f"\\{expr.op} {_expr(first)}"
    return f"\\{expr.op}{bracketed(', '.join(_expr(part, small) for part in operands(expr)))}"


def _base(expr: Expr, small: bool) -> str:
    text = _expr(expr, small)
    closed = isinstance(expr, Num | Var | Const | Apply) or op_of(expr) in (*FENCES, "binomial")
    return text if closed and not text.endswith(("'", "^{*}")) else bracketed(text)


def _fits_on_a_line(quotient: Call) -> bool:
    inner = [part for side in quotient.args for part in walk(side)]
    return not any(isinstance(part, Binder) or op_of(part) == "/" for part in inner)


def _is_unbracketed(expr: Expr) -> bool:
    r"""Whether it is a function that prints as `\ln x` does."""
    if not isinstance(expr, Call) or expr.op not in _PREFIXED:
        return False
    argument = expr.args[0]
    return isinstance(argument, Num | Var | Const) or op_of(argument) in ("/", "abs")


def _factors(expr: Expr) -> list[Expr]:
    """Return the factors of a matrix product, and the numbers that stand before it."""
    if isinstance(expr, Call) and expr.op in ("@", "*"):
        return [*_factors(expr.args[0]), expr.args[1]]
    return [expr]


def _product(factors: list[Expr], small: bool) -> str:
    texts = []
    for position, factor in enumerate(factors, 1):
        text = _expr(factor, small)
        loose = level(factor) == Level.SUM or op_of(factor) in ("*", "hadamard", "kron")
        slashed = small and isinstance(factor, Call) and factor.op == "/"
        open_ended = isinstance(factor, Binder) and position < len(factors)
        texts.append(bracketed(text) if loose or slashed or open_ended else text)
    pairs = pairwise(zip(factors, texts, strict=True))
    return texts[0] + "".join(_times(a, left, b, right) + right for (a, left), (b, right) in pairs)


def _times(before: Expr, left: str, after: Expr, right: str) -> str:
    """The least that can stand between two factors and leave no doubt that they multiply."""
    dot, bracket = r" \cdot ", right.startswith(("(", r"\left("))
    if right[0].isdigit() or (isinstance(before, Num) and op_of(after) == "/" and not bracket):
        return dot
    if re.fullmatch("[TF][PN]", left[-1] + right[0]):
        return dot
    if _is_unbracketed(before):
        return " " if op_of(after) in _PREFIXED else dot
    head = before.args[0] if isinstance(before, Call) and before.op == "^" else before
    if bracket and (isinstance(head, Var | Const | Apply) or op_of(head) in MOMENTS):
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
    return name in inside.args or (isinstance(name, Var) and name.name in CONVENTIONAL)
