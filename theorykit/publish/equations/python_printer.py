"""Prints a tree as the source of a Python function. Python's own printer places the brackets."""

from __future__ import annotations

import ast
import keyword
from collections.abc import Mapping

from theorykit.errors import InputError
from theorykit.formula.formula import Formula
from theorykit.formula.literals import write_number
from theorykit.formula.precedence import operands
from theorykit.publish.sequences import MARKS, Value, limits_of, sequences_in
from theorykit.terms import (
    ARITY,
    OO,
    Apply,
    Binder,
    Call,
    Const,
    Expr,
    IsInt,
    Node,
    Num,
    Var,
    as_link,
    children,
    links,
    variables,
    walk,
)

_OPERATORS = {"+": ast.Add, "-": ast.Sub, "*": ast.Mult, "/": ast.Div, "^": ast.Pow}
_SIGNS = {"=": ast.Eq, "!=": ast.NotEq, "<": ast.Lt, "<=": ast.LtE, ">": ast.Gt, ">=": ast.GtE}
_NAMES = {"ln": "math.log", "binomial": "math.comb", "oo": "math.inf", "sup": "max", "inf": "min"}
_BUILT_IN = ("abs", "min", "max", "sum")
_TAKEN = {"math", "int", "range", *_BUILT_IN, *keyword.kwlist}


def to_python(name: str, node: Node, summary: str, values: Mapping[str, Value]) -> str:
    """Return the source of a function of the tree's variables, and a call if there are values.

    >>> to_python("half", Var("lambda") / 2, "Half.", {}).splitlines()[::2]
    ['def half(lambda_):', '    return lambda_ / 2']
    """
    names = [part.name for part in walk(node) if isinstance(part, Var | Apply)]
    free = [x for x in dict.fromkeys(names) if x in {*variables(node), *sequences_in(node)}]
    lines = [
        f"def {_identifier(name)}({', '.join(map(_identifier, free))}):",
        f'    """{summary}"""',
        f"    return {_source(node)}",
    ]
    if values:
        arguments = ", ".join(f"{_identifier(x)}={_value(values[x])}" for x in free)
        lines += ["", "", f"{_identifier(name)}({arguments})"]
    needs_math = any("math." in line for line in lines[2:])
    return "\n".join(["import math", "", ""] * needs_math + lines)


def _identifier(name: str) -> str:
    return f"{name}_" if name.rstrip("_") in _TAKEN else name  # so `in` and `in_` stay apart


def _value(value: Value) -> str:
    return _source(value) if isinstance(value, Expr) else f"[{', '.join(map(_value, value))}]"


def _source(node: Node) -> str:
    if isinstance(node, Expr):
        return ast.unparse(_expr(node))
    first, *rest = map(_expr, children(node))
    if isinstance(node, IsInt):
        return f"{ast.unparse(ast.BinOp(first, ast.Mod(), ast.Constant(1)))} == 0"
    signs = [_SIGNS[link.sign]() for link in links(node) if not isinstance(link, IsInt)]
    return ast.unparse(ast.Compare(first, signs, rest))


def _expr(expr: Expr) -> ast.expr:
    match expr:
        case Num():
            return ast.Name(write_number(expr))  # keeps digits that a float would lose
        case Var(name):
            return ast.Name(_identifier(name))
        case Const(name):
            return _library(name)
        case Call("neg", (operand,)):
            return ast.UnaryOp(ast.USub(), _expr(operand))
        case Call(op, (left, right)) if op in _OPERATORS:
            return ast.BinOp(_expr(left), _OPERATORS[op](), _expr(right))
        case Apply(name, indices, marks) if marks in MARKS:
            term: ast.expr = ast.Name(_identifier(name))
            for position in indices:
                term = ast.Subscript(term, _expr(position - 1))
            return term
        case Call("indicator", (test,)):
            return ast.Call(ast.Name("int"), [_expr(test)], [])
        case Call("if", (test, first, second)):
            return ast.IfExp(_expr(test), _expr(first), _expr(second))
        case Call("not", (test,)):
            return ast.UnaryOp(ast.Not(), _expr(test))
        case Call("and" | "or" as op, tests):
            return ast.BoolOp(ast.And() if op == "and" else ast.Or(), list(map(_expr, tests)))
        case Call() if link := as_link(expr):
            return ast.parse(_source(link), mode="eval").body
        case Call(op) if op in ARITY:
            return ast.Call(_library(op), list(map(_expr, operands(expr))), [])
        case Binder() if limits := limits_of(expr):
            lo, hi = limits
            if hi == OO:
                raise InputError("an infinite sum has no Python form; give it a finite upper limit")
            stop = hi.args[0] if isinstance(hi, Call) and hi == hi.args[0] - 1 else hi + 1
            steps = ast.Call(ast.Name("range"), [_expr(lo), _expr(stop)], [])
            loop = ast.comprehension(ast.Name(_identifier(expr.index)), steps, [], 0)
            return ast.Call(_library(expr.op), [ast.ListComp(_expr(expr.body), [loop])], [])
    raise InputError(f"{Formula(expr)} has no Python form; print it in another format")


def _library(name: str) -> ast.expr:
    return ast.Name(name if name in _BUILT_IN else _NAMES.get(name, f"math.{name}"))
