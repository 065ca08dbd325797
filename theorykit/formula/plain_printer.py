"""Prints a tree as plain ASCII, with every `*`, so that it reads back as the same tree."""

from __future__ import annotations

from theorykit.formula.literals import write_number
from theorykit.formula.precedence import Level, level, operands
from theorykit.terms import Call, Chain, Const, E, Expr, IsInt, Node, Num, Rel, Sum, Var


def to_plain(node: Node) -> str:
    """The plain text of an expression or a statement.

    >>> to_plain((1 - Var("x")) ** -Var("n"))
    '(1 - x)^(-n)'
    """
    match node:
        case Num():
            return write_number(node)
        case Var(name) | Const(name):
            return name
        case Call():
            return _call(node)
        case Sum(body, index, lo, hi):
            return f"sum({to_plain(body)}, {index}, {to_plain(lo)}, {to_plain(hi)})"
        case Rel(lhs, sign, rhs):
            return f"{to_plain(lhs)} {sign} {to_plain(rhs)}"
        case IsInt(value):
            return f"{to_plain(value)} in Z"
        case Chain((first, *rest)):
            return " ".join([to_plain(first), *(f"{k.sign} {to_plain(k.rhs)}" for k in rest)])
    raise TypeError(f"not a node of the tree: {node!r}")


def _call(expr: Call) -> str:
    first, last = expr.args[0], expr.args[-1]
    match expr.op:
        case "+" | "-":
            return f"{to_plain(first)} {expr.op} {_at(Level.PRODUCT, last)}"
        case "neg":
            return f"-{_at(Level.PRODUCT, first)}"
        case "*" | "/":
            return f"{_at(Level.PRODUCT, first)}{expr.op}{_at(Level.POWER, last)}"
        case "^":
            base = "(e)" if first == E else _at(Level.ATOM, first)  # e^x is read as exp(x)
            return f"{base}^{_at(Level.ATOM, last)}"
    return f"{expr.op}({', '.join(map(to_plain, operands(expr)))})"


def _at(least: Level, expr: Expr) -> str:
    return to_plain(expr) if level(expr) >= least else f"({to_plain(expr)})"
