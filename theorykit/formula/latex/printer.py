"""Prints a tree as LaTeX, as a textbook would set it, so that it reads back as the same tree."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import cast

from theorykit.formula.latex.names import write_name
from theorykit.formula.literals import write_number
from theorykit.formula.names import CONVENTIONAL, FOREIGN, is_opaque, range_of
from theorykit.formula.precedence import Level, level, operands, trailing_sums
from theorykit.formula.surface import MOMENTS, application, is_named_event, surface
from theorykit.terms import (
    OPERATORS,
    REALS,
    TRUE,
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
    conjuncts,
    variables,
    walk,
)

_SIGNS = {"=": "=", "!=": r"\ne", "<": "<", "<=": r"\le", ">": ">", ">=": r"\ge", "in": r"\in"}
_CONNECTIVES = {"and": r"\land", "or": r"\lor", "implies": r"\implies", "iff": r"\iff"}
_CONSTANTS = {"e": "e", "pi": r"\pi", "oo": r"\infty"}
_FENCES = {op.name: op.latex for op in OPERATORS.values() if len(op.latex) == 2}
_FENCES |= {"norm": (r"\|", r"\|"), "inner": (r"\langle ", r" \rangle"), "list": (r"\{", r"\}")}
_PREFIXED = {op.name for op in OPERATORS.values() if len(op.latex) == len(op.takes) == 1} - {
    "exp",
    "sqrt",
}
_MOMENTS = {
    "E": r"\mathbb{E}",
    "Var": r"\operatorname{Var}",
    "Cov": r"\operatorname{Cov}",
    "Pr": r"\Pr",
}
_SETS = {"reals": r"\mathbb{R}", "integers": r"\mathbb{Z}", "outcomes": r"\Omega"}
_MARKS = {"(": "", ",": ", ", ";": "; ", "|": r" \mid ", "‖": r" \parallel "}
_TALL = re.compile(r"\\(?:frac|sum|prod|int|binom|begin)(?![a-z])")


def to_latex(node: Node) -> str:
    r"""The LaTeX of an expression or a statement.

    >>> print(to_latex(Var("TP") / (Var("TP") + Var("FN"))))
    \frac{TP}{TP + FN}
    """
    match surface(node) if isinstance(node, Node) else node:
        case Rel(lhs, sign, rhs):
            return f"{_expr(lhs)} {_SIGNS[sign]} {_expr(rhs)}"
        case IsInt(value):
            return rf"{_expr(value)} \in \mathbb{{Z}}"
        case Chain((first, *rest)):
            return " ".join([to_latex(first), *(f"{_SIGNS[k.sign]} {_expr(k.rhs)}" for k in rest)])
        case Expr() as expr:
            return _expr(expr)
    raise TypeError(f"not a node of the tree: {node!r}")


def _expr(expr: Expr, small: bool = False) -> str:
    """`small` is true inside an exponent or a limit, where a slash reads better than a bar."""
    match expr:
        case Num():
            return write_number(expr)
        case Var(name):
            return _name(name)
        case Const(name):
            return _CONSTANTS[name]
        case Apply():
            return _application(expr, small)
        case Binder():
            return _binder(expr, small)
        case Call():
            return _call(expr, small) if OPERATORS[expr.op].is_scalar else _wider_call(expr, small)
    raise TypeError(f"not a node of the tree: {expr!r}")


def _name(name: str) -> str:
    if not is_opaque(name):
        return write_name(name)
    text = name[1:-1]
    if text in FOREIGN:
        return write_name(text) if text in ("Gamma", "Phi", "zeta") else rf"\operatorname{{{text}}}"
    return text


def _listed(terms: Iterable[Expr], small: bool = False) -> str:
    return ", ".join(_expr(term, small) for term in terms)


def _application(expr: Apply, small: bool) -> str:
    head, subscripts, marked = application(expr)
    text = _expr(head, small)
    if is_opaque(expr.name) and expr.name[1:-1] not in FOREIGN:
        return text  # it names its arguments itself
    if subscripts:
        text = f"{{{text}}}" if "_" in text else text
        text += f"_{{{_listed(subscripts, True)}}}"
    inside = "".join(_MARKS.get(mark, ", ") + _expr(x, small) for mark, x in marked)
    return text + (_bracket(inside) if marked else "")


def _binder(expr: Binder, small: bool) -> str:
    index, body = write_name(expr.index), _term(expr.body, small)
    conditions = [_expr(part, True) for part in conjuncts(expr.where)]
    lower, upper = index, ""
    match expr.op, expr.domain:
        case "diff", point:
            slope = rf"\frac{{d}}{{d{index}}} {body}"
            there = rf"\left.{slope}\right|_{{{index}={_expr(point, True)}}}"
            return slope if point == Var(expr.index) else there
        case "integral", domain:
            limits = "" if domain == range_of(expr.index) else f"_{{{_expr(domain, True)}}}"
            if isinstance(domain, Call) and domain.op == "interval":
                limits = "_{{{}}}^{{{}}}".format(*(_expr(end, True) for end in domain.args))
            if expr.where != TRUE:
                body = _term(Call("indicator", (expr.where,)) * expr.body, small)
            return rf"\int{limits} {body} \, d{index}"
        case "sum" | "prod", Call("range", (lo, hi)):
            lower, upper = f"{index}={_expr(lo, True)}", f"^{{{_expr(hi, True)}}}"
        case _, Call("range", (lo, hi)):
            lower = rf"{index} \in \{{{_expr(lo, True)}, \dots, {_expr(hi, True)}\}}"
        case _, Call("law", _):
            lower = rf"{index} \sim {_expr(expr.domain, True)}"
        case _, domain if domain != range_of(expr.index):
            lower = rf"{index} \in {_expr(domain, True)}"
    if expr.op == "mean":
        given = rf" \mid {', '.join(conditions)}" if conditions else ""
        return rf"\mathbb{{E}}_{{{lower}}}" + _bracket(_expr(expr.body, small) + given, "[", "]")
    if expr.op in ("forall", "exists"):
        return rf"\{expr.op} {', '.join([lower, *conditions])} : {_expr(expr.body, small)}"
    if conditions and expr.domain == REALS and expr.op in ("sup", "inf"):
        lower = index + r" \in \mathbb{R}"
    return rf"\{expr.op}_{{{', '.join([lower, *conditions])}}}{upper} {body}"


def _wider_call(expr: Call, small: bool) -> str:
    """Return the LaTeX of an operator of logic, sets, probability or vectors."""
    op, args = expr.op, expr.args
    match op, args:
        case _, (a, b) if op in _SIGNS:
            return f"{_expr(a, small)} {_SIGNS[op]} {_expr(b, small)}"
        case _, (a, b) if op in _CONNECTIVES:
            sign = {"and": r"\cap", "or": r"\cup"}[op] if is_named_event(expr) else _CONNECTIVES[op]
            left = _expr(a, small) if _op(a) == op in ("and", "or") else _part(a, small)
            return f"{left} {sign} {_part(b, small)}"
        case "not", (a,):
            return rf"\neg {_expr(a) if _op(a) == 'event' else _bracket(_expr(a, small))}"
        case "event", (a,):
            return _expr(a, small)
        case "indicator", (a,):
            return r"\mathbb{1}" + _bracket(_expr(a, small), "[", "]")
        case "if", _:
            rows, last = [], cast(Expr, expr)
            while isinstance(last, Call) and last.op == "if":
                rows.append(rf"{_expr(last.args[1])} & \text{{if }} {_expr(last.args[0])} \\")
                last = last.args[2]
            otherwise = rf"{_expr(last)} & \text{{otherwise}}"
            return rf"\begin{{cases}} {' '.join(rows)} {otherwise} \end{{cases}}"
        case "range", (lo, hi):
            return rf"\{{{_expr(lo, True)}, \dots, {_expr(hi, True)}\}}"
        case "interval", _:
            return _bracket(_listed(args, small))
        case "law", (name, *given):
            return _expr(name) + (_bracket(rf"\cdot \mid {_listed(given)}") if given else "")
    if op in _FENCES:
        return _bracket(_listed(args, small), *_FENCES[op])
    if moment := _moment(expr, small):
        return moment
    word = _SETS.get(op) or rf"\operatorname{{{op}}}"
    return word + (_bracket(_listed(args, small)) if args else "")


def _moment(expr: Call, small: bool) -> str | None:
    """Return the LaTeX of an expectation or its like, with its subscripts and its conditions."""
    below: list[Expr] = []
    given: list[Expr] = []
    while expr.op in ("given", "over") and isinstance(expr.args[0], Call):
        (given if expr.op == "given" else below)[:0] = expr.args[1:]
        expr = expr.args[0]
    if expr.op not in MOMENTS:
        return None
    inside = _listed(expr.args, small) + (rf" \mid {_listed(given, small)}" if given else "")
    subscript = f"_{{{_listed(below, True)}}}" if below else ""
    return _MOMENTS[expr.op] + subscript + _bracket(inside, "[", "]")


def _part(expr: Expr, small: bool) -> str:
    """Return a proposition that stands beside a connective."""
    loose = level(expr) < Level.NOT or isinstance(expr, Binder)
    return _bracket(_expr(expr, small)) if loose else _expr(expr, small)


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
        case "exp" if any(isinstance(part, Binder) for part in walk(first)):
            return rf"\exp{_bracket(_expr(first, small))}"
        case "exp":
            return f"e^{{{_expr(first, True)}}}"
        case "factorial":
            return f"{_base(first, small)}!"
        case "sqrt":
            return rf"\sqrt{{{_expr(first, small)}}}"
        case "binomial":
            return rf"\binom{{{_expr(first, True)}}}{{{_expr(last, True)}}}"
        case op if op in _FENCES:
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
    closed = isinstance(expr, Num | Var | Const | Apply) or _op(expr) in (*_FENCES, "binomial")
    return text if closed and not text.endswith(("'", "^{*}")) else _bracket(text)


def _fits_on_a_line(quotient: Call) -> bool:
    inner = [part for side in quotient.args for part in walk(side)]
    return not any(isinstance(part, Binder) or _op(part) == "/" for part in inner)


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
        open_ended = isinstance(factor, Binder) and position < len(factors)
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
    if bracket and (isinstance(head, Var | Const | Apply) or _op(head) in MOMENTS):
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
