"""Prints a tree as plain text, with every `*`, so that it reads back as the same tree."""

from __future__ import annotations

from collections.abc import Iterable

from theorykit.formula.literals import write_number
from theorykit.formula.names import (
    CONNECTIVES,
    CONVENTIONAL,
    FOREIGN,
    is_function_letter,
    is_indexed,
    is_opaque,
    is_variable,
    range_of,
)
from theorykit.formula.plain.vocabulary import SETS, is_built_in
from theorykit.formula.precedence import Level, level, operands
from theorykit.formula.surface import MOMENTS, application, conditions_are_events, surface
from theorykit.terms import (
    AT_A_POINT,
    BINDERS,
    MIRRORED,
    OPERATORS,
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
    Sort,
    Var,
    walk,
)

_MARKS = {"(": "", ",": ", ", ";": "; ", "|": " | ", "‖": " || "}
_SET_NAMES = {domain: name for name, domain in SETS.items() if name.isascii()}


def to_plain(node: Node) -> str:
    """Return the plain text of an expression or a statement.

    >>> to_plain((1 - Var("x")) ** -Var("n"))
    '(1 - x)^(-n)'
    """
    if not isinstance(node, Node):
        raise TypeError(f"not a node of the tree: {node!r}")
    node = surface(node)
    show = _Printer(node).show
    match node:
        case Rel(lhs, sign, rhs):
            return f"{show(lhs)} {sign} {show(rhs)}"
        case IsInt(value):
            return f"{show(value)} in Z"
        case Chain(links):
            return " ".join([show(links[0].lhs), *(f"{k.sign} {show(k.rhs)}" for k in links)])
    return show(node)


class _Printer:
    def __init__(self, node: Node) -> None:
        #: Alone, `a < b < c` is read as a chain, and so it is printed only inside another term.
        self.root = node
        terms = list(walk(node))
        self.indices = {term.index for term in terms if isinstance(term, Binder)}
        names = {term.name for term in terms if isinstance(term, Var)}
        #: The names that would be read to multiply a bracketed sum.
        self.numbers = names | self.indices | CONVENTIONAL

    def show(self, expr: Expr, least: Level = Level.IFF) -> str:
        """Return the text of a term, in brackets if it binds more loosely than `least`."""
        match expr:
            case Num():
                return write_number(expr)
            case Const(name):
                return name
            case Var(name):
                return self.name(name)
            case Apply():
                return self.application(expr)
            case Binder():
                return self.binder(expr)
            case Call():
                return self.call(expr) if level(expr) >= least else f"({self.call(expr)})"
        raise TypeError(f"not a node of the tree: {expr!r}")

    def name(self, name: str, reserved: bool = False) -> str:
        if is_opaque(name):
            return '"' + name[1:-1].replace('"', "''") + '"'
        varies = any(is_indexed(name, index) for index in self.indices)
        return f"`{name}`" if reserved or varies or not is_variable(name) else name

    def listed(self, terms: Iterable[Expr]) -> str:
        return ", ".join(map(self.show, terms))

    def event(self, expr: Expr, least: Level = Level.IFF) -> str:
        """Return a proposition where nothing else may stand, so that a name must be an event."""
        match expr:
            case Call("event", (Var() | Apply() as name,)):
                return self.show(name)
        return self.show(expr, least)

    def domain(self, expr: Expr) -> str:
        if isinstance(expr, Var) and expr.name in (*SETS, "N"):
            return self.name(expr.name, reserved=True)
        return _SET_NAMES.get(expr) or self.show(expr)

    def call(self, expr: Call) -> str:
        op, show = expr.op, self.show
        match op, expr.args:
            case "+" | "-", (a, b):
                return f"{show(a)} {op} {show(b, Level.PRODUCT)}"
            case "neg", (a,):
                return f"-{show(a, Level.PRODUCT)}"
            case "*" | "/", (a, b):
                return f"{show(a, Level.PRODUCT)}{op}{show(b, Level.POWER)}"
            case "@", (a, b):
                return f"{show(a, Level.PRODUCT)} @ {show(b, Level.POWER)}"
            case "transpose", (a,):
                return f"{show(a, Level.ATOM)}.T"
            case "^", (a, b):
                base = "(e)" if a == E else show(a, Level.ATOM)  # e^x is read as exp(x)
                exponent = f"({show(b)})" if isinstance(b, Apply) else show(b, Level.ATOM)
                return f"{base}^{exponent}"
            case _, (a, b) if op in MIRRORED:
                return f"{show(a)} {op} {show(b)}"
            case "in", (a, b):
                return f"{show(a)} in {self.domain(b)}"
            case "not", (a,):
                return f"not {self.event(a, Level.NOT)}"
            case "and", (Call(first, (_, middle)) as a, Call(second, (again, last))) if (
                {first, second} <= MIRRORED.keys() and middle == again and expr is not self.root
            ):
                return f"{show(a)} {second} {show(last)}"
            case _, (a, b) if op in CONNECTIVES:
                tighter = Level(level(expr) + 1)
                left = level(expr) if op in ("and", "or") else tighter
                return f"{self.event(a, left)} {op} {self.event(b, tighter)}"
            case "indicator", (a,):
                return f"1[{show(a)}]"
            case "given", (Call() as moment, *conditions) if moment.op in MOMENTS:
                events = conditions_are_events(moment)
                if not (events and any(isinstance(x, Var | Apply) for x in conditions)):
                    given = ", ".join(map(self.event if events else show, conditions))
                    return f"{moment.op}[{self.arguments(moment)} | {given}]"
        if op in MOMENTS:
            return f"{op}[{self.guarded(op, list(expr.args), self.arguments(expr))}]"
        return f"{op}({self.guarded(op, list(expr.args), self.arguments(expr))})"

    def arguments(self, expr: Call) -> str:
        takes = OPERATORS[expr.op].takes
        if takes[:1] == (Sort.PROPOSITION,):
            return ", ".join([self.event(expr.args[0]), *map(self.show, expr.args[1:])])
        return self.listed(operands(expr))

    def guarded(self, name: str, arguments: list[Expr], text: str) -> str:
        """Bracket a lone sum once more if `name(...)` would be read as a product."""
        return f"({text})" if name in self.numbers and _is_one_sum(arguments) else text

    def application(self, expr: Apply) -> str:
        head, subscripts, marked = application(expr)
        name = head.name if isinstance(head, Var) else ""
        if is_opaque(name) and name[1:-1] in FOREIGN:
            text = name = name[1:-1]
        elif name:
            text = self.name(name, reserved=is_built_in(name))
        else:
            text = self.show(head, Level.ATOM)
        if subscripts:
            text += f"[{self.guarded(name, subscripts, self.listed(subscripts))}]"
        if not marked:
            return text
        arguments = [x for _, x in marked]
        inside = "".join(_MARKS.get(mark, ", ") + self.show(x) for mark, x in marked)
        if len(name) > 2 or is_function_letter(name):
            return f"{text}({self.guarded(name, arguments, inside)})"
        return f"{text}(({inside}))" if _is_one_sum(arguments) else f"{text}({inside})"

    def binder(self, expr: Binder) -> str:
        is_quantifier = BINDERS[expr.op] == Sort.PROPOSITION
        parts = [(self.event if is_quantifier else self.show)(expr.body), self.name(expr.index)]
        match expr.domain:
            case point if expr.op in AT_A_POINT:
                parts += [self.show(point)] * (expr.op == "limit" or point != Var(expr.index))
            case Call(op, ends) if op == ("interval" if expr.op == "integral" else "range"):
                parts += map(self.show, ends)
            case domain if domain != range_of(expr.index):
                parts.append(self.domain(domain))
        where = "" if expr.where == TRUE else f" where {self.event(expr.where)}"
        return f"{expr.op}({', '.join(parts)}{where})"


def _is_one_sum(arguments: list[Expr]) -> bool:
    match arguments:
        case [Call("+" | "-", _)]:
            return True
    return False
