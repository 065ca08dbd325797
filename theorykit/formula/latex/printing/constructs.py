"""Prints what lies beyond arithmetic: sequences, binders, logic, probability and vectors."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import cast

from theorykit.formula.latex.printing.marks import (
    FENCES,
    SIGNS,
    bracketed,
    latex_text,
    op_of,
    written_name,
)
from theorykit.formula.latex.printing.matrices import matrix_operator
from theorykit.formula.names import FOREIGN, is_opaque, range_of
from theorykit.formula.precedence import Level, level
from theorykit.formula.surface import MOMENTS, application, is_named_event
from theorykit.terms import (
    REALS,
    TRUE,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    conjuncts,
)

_CONNECTIVES = {"and": r"\land", "or": r"\lor", "implies": r"\implies", "iff": r"\iff"}
_MOMENTS = {
    "E": r"\mathbb{E}",
    "Var": r"\operatorname{Var}",
    "Cov": r"\operatorname{Cov}",
    "Pr": r"\Pr",
}
_SETS = {"reals": r"\mathbb{R}", "integers": r"\mathbb{Z}", "outcomes": r"\Omega"}
_BIG = {"limit": r"\lim", "argmin": r"\arg\min", "argmax": r"\arg\max"}
_MARKS = {"(": "", ",": ", ", ";": "; ", "|": r" \mid ", "‖": r" \parallel "}


class Constructs:
    """Prints those terms. `printer` prints any term, in the small style of a script or not."""

    def __init__(self, printer: Callable[[Expr, bool], str]) -> None:
        self.printer = printer

    def show(self, expr: Expr, small: bool = False) -> str:
        """Return any term."""
        return self.printer(expr, small)

    def term(self, expr: Expr, small: bool) -> str:
        """Return a term, in brackets if it is a sum."""
        text = self.show(expr, small)
        return bracketed(text) if level(expr) == Level.SUM else text

    def listed(self, terms: Iterable[Expr], small: bool = False) -> str:
        """Return terms with commas between them."""
        return ", ".join(self.show(term, small) for term in terms)

    def application(self, expr: Apply, small: bool) -> str:
        """Return a sequence or an unknown function at its arguments."""
        head, subscripts, marked = application(expr)
        text = self.show(head, small)
        if is_opaque(expr.name) and expr.name[1:-1] not in FOREIGN:
            return text  # it names its arguments itself
        if subscripts:
            text = f"{{{text}}}" if "_" in text else text
            text += f"_{{{self.listed(subscripts, True)}}}"
        inside = "".join(_MARKS.get(mark, ", ") + self.show(x, small) for mark, x in marked)
        return text + (bracketed(inside) if marked else "")

    def binder(self, expr: Binder, small: bool) -> str:
        """Return a big operator, an integral, a derivative or a quantifier."""
        index, body = written_name(expr.index), self.term(expr.body, small)
        conditions = [self.show(part, True) for part in conjuncts(expr.where)]
        lower, upper = index, ""
        match expr.op, expr.domain:
            case "diff", point:
                slope = rf"\frac{{d}}{{d{index}}} {body}"
                there = rf"\left.{slope}\right|_{{{index}={self.show(point, True)}}}"
                return slope if point == Var(expr.index) else there
            case "grad", point:
                slope = rf"\nabla_{{{index}}} {body}"
                there = rf"\left.{slope}\right|_{{{index}={self.show(point, True)}}}"
                return slope if point == Var(expr.index) else there
            case "limit", point:
                lower = rf"{index} \to {self.show(point, True)}"
            case "integral", domain:
                limits = "" if domain == range_of(expr.index) else f"_{{{self.show(domain, True)}}}"
                if isinstance(domain, Call) and domain.op == "interval":
                    limits = "_{{{}}}^{{{}}}".format(*(self.show(end, True) for end in domain.args))
                if expr.where != TRUE:
                    body = self.term(Call("indicator", (expr.where,)) * expr.body, small)
                return rf"\int{limits} {body} \, d{index}"
            case "sum" | "prod", Call("range", (lo, hi)):
                lower, upper = f"{index}={self.show(lo, True)}", f"^{{{self.show(hi, True)}}}"
            case _, Call("range", (lo, hi)):
                lower = rf"{index} \in \{{{self.show(lo, True)}, \dots, {self.show(hi, True)}\}}"
            case _, Call("law", _):
                lower = rf"{index} \sim {self.show(expr.domain, True)}"
            case _, domain if domain != range_of(expr.index):
                lower = rf"{index} \in {self.show(domain, True)}"
        if expr.op == "mean":
            given = rf" \mid {', '.join(conditions)}" if conditions else ""
            return rf"\mathbb{{E}}_{{{lower}}}" + bracketed(
                self.show(expr.body, small) + given, "[", "]"
            )
        if expr.op in ("forall", "exists"):
            return rf"\{expr.op} {', '.join([lower, *conditions])} : {self.show(expr.body, small)}"
        if conditions and expr.domain == REALS and expr.op in ("sup", "inf"):
            lower = index + r" \in \mathbb{R}"
        sign = _BIG.get(expr.op, rf"\{expr.op}")
        return rf"{sign}_{{{', '.join([lower, *conditions])}}}{upper} {body}"

    def operator(self, expr: Call, small: bool) -> str:
        """Return the LaTeX of an operator of logic, sets, probability or vectors."""
        op, args = expr.op, expr.args
        match op, args:
            case _, (a, b) if op in SIGNS:
                return f"{self.show(a, small)} {SIGNS[op]} {self.show(b, small)}"
            case _, (a, b) if op in _CONNECTIVES:
                sign = (
                    {"and": r"\cap", "or": r"\cup"}[op]
                    if is_named_event(expr)
                    else _CONNECTIVES[op]
                )
                left = (
                    self.show(a, small) if op_of(a) == op in ("and", "or") else self.part(a, small)
                )
                return f"{left} {sign} {self.part(b, small)}"
            case "not", (a,):
                denied = self.show(a, small)
                return rf"\neg {denied if op_of(a) == 'event' else bracketed(denied)}"
            case "event", (a,):
                return self.show(a, small)
            case "indicator", (a,):
                return r"\mathbb{1}" + bracketed(self.show(a, small), "[", "]")
            case "if", _:
                rows, last = [], cast(Expr, expr)
                while isinstance(last, Call) and last.op == "if":
                    rows.append(
                        rf"{self.show(last.args[1])} & \text{{if }} {self.show(last.args[0])} \\"
                    )
                    last = last.args[2]
                otherwise = rf"{self.show(last)} & \text{{otherwise}}"
                return rf"\begin{{cases}} {' '.join(rows)} {otherwise} \end{{cases}}"
            case "range", (lo, hi):
                return rf"\{{{self.show(lo, True)}, \dots, {self.show(hi, True)}\}}"
            case "interval", _:
                return bracketed(self.listed(args, small))
            case "subset", (a, b):
                return rf"{self.show(a, small)} \subseteq {self.show(b, small)}"
            case "density", (law, event, condition):
                parts = (self.listed(conjuncts(x), small) for x in (event, condition))
                return self.show(law, small) + bracketed(r" \mid ".join(filter(None, parts)))
            case "law", (name, *given):
                return self.show(name) + (
                    bracketed(rf"\cdot \mid {self.listed(given)}") if given else ""
                )
        if text := matrix_operator(expr, lambda part: self.show(part, small)):
            return text
        if op in FENCES:
            return bracketed(self.listed(args, small), *FENCES[op])
        if moment := self.moment(expr, small):
            return moment
        word = _SETS.get(op) or rf"\operatorname{{{latex_text(op)}}}"
        return word + (bracketed(self.listed(args, small)) if args else "")

    def moment(self, expr: Call, small: bool) -> str | None:
        """Return an expectation or its like, with its subscripts and its conditions."""
        below: list[Expr] = []
        given: list[Expr] = []
        while expr.op in ("given", "over") and isinstance(expr.args[0], Call):
            (given if expr.op == "given" else below)[:0] = expr.args[1:]
            expr = expr.args[0]
        if expr.op not in MOMENTS:
            return None
        inside = self.listed(expr.args, small) + (
            rf" \mid {self.listed(given, small)}" if given else ""
        )
        subscript = f"_{{{self.listed(below, True)}}}" if below else ""
        return _MOMENTS[expr.op] + subscript + bracketed(inside, "[", "]")

    def part(self, expr: Expr, small: bool) -> str:
        """Return a proposition that stands beside a connective."""
        loose = level(expr) < Level.NOT or isinstance(expr, Binder)
        return bracketed(self.show(expr, small)) if loose else self.show(expr, small)
