"""Shows that a matrix is definite or invertible, from how it is built."""

from __future__ import annotations

from collections.abc import Iterator

from theorykit.kernel.matrices.facts import cite
from theorykit.prover.matrices.parts import Part, Survey, chain, multiplied, op_of, transposed
from theorykit.terms import Binder, Call, Expr, call, children
from theorykit.terms.shapes import NUMBER, symbol

Steps = list[Expr]


class Definite:
    """Proposes the facts that make a matrix positive definite or semidefinite."""

    def __init__(self, survey: Survey) -> None:
        self._said = {
            (op_of(x.term), symbol(children(x.term)[0])) for x in survey.stated("psd", "pd")
        }
        equations = (children(x.term) for x in survey.stated("=") if not x.around)
        self._defined = {name: value for name, value in equations if not children(name)}
        self._invertible = {children(x.term)[0] for x in survey.stated("invertible")}
        if survey.goal.where_defined:
            self._invertible |= {
                children(x.term)[0] for x in survey.claimed if op_of(x.term) == "inv"
            }

    def steps(self, part: Part, is_strict: bool) -> Steps | None:
        """Return steps that end in `pd` of a matrix, or in `psd` unless `is_strict`."""
        term = part.term
        if ("pd", symbol(term)) in self._said or (
            not is_strict and ("psd", symbol(term)) in self._said
        ):
            return []
        if (found := self._built(part, is_strict)) is not None:
            return found
        if is_strict and term in self._invertible:
            return self._after(part, False, cite("full rank", term))
        return None

    def _after(self, part: Part, is_strict: bool, step: Expr) -> Steps | None:
        before = self.steps(part, is_strict)
        return None if before is None else [*before, part.everywhere(step)]

    def _built(self, part: Part, is_strict: bool) -> Steps | None:
        kind, shapes = "definite" if is_strict else "semidefinite", part.shapes
        match term := part.term:
            case _ if (value := self._defined.pop(term, None)) is not None:
                found = self.steps(part.beside(value), is_strict)
                self._defined[term] = value
                return found
            case Call("eye", (n,)):
                return [cite("identity", n)]
            case Call("inv", (a,)):
                before = self._after(part.beside(a), True, cite("definite determinant", a))
                return before and [*before, part.everywhere(cite("definite inverse", a))]
            case Call("*" | "/" as op, (a, c)):
                c, a = (a, c) if shapes.of(a) == NUMBER else (c if op == "*" else 1 / c, a)
                return self._after(part.beside(a), is_strict, cite(f"{kind} multiple", c, a))
            case Call("+", both):
                for a, b in (both, both[::-1]):
                    first = self.steps(part.beside(a), is_strict)
                    if first is not None and (
                        rest := self._after(part.beside(b), False, cite(f"{kind} sum", a, b))
                    ):
                        return first + rest
            case Binder(op="sum" | "mean") if not is_strict:
                inside = self.steps(
                    Part(term.body, (*part.around, term), shapes.inside(term)), False
                )
                if inside is not None:
                    return [*inside, part.everywhere(cite("semidefinite total", term))]
            case Call("@") if not is_strict:
                return self._congruent(part)
        return None

    def _congruent(self, part: Part) -> Steps | None:
        """For `B.T @ B` and `B.T @ A @ B`, perhaps with a number before them."""
        match part.term:
            case Call("@", (Call("*", (c, a)), b)) if part.shapes.of(c) == NUMBER:
                return self.steps(part.beside(c * call("@", a, b)), False)
        factors = chain(part.term, part.shapes)
        half = len(factors) // 2
        last = multiplied(factors[-half:])
        if len(factors) % 2 == 0:
            is_gram = factors[0] == transposed(factors[-1])
            return [part.everywhere(cite("Gram", last))] if is_gram else None
        return self._after(
            part.beside(factors[half]), False, cite("congruence", factors[half], last)
        )

    def of_inverses(self, found: list[Part]) -> Iterator[Expr]:
        """Yield steps that give the sign of each determinant that some parts need."""
        for part in found:
            if op_of(part.term) in ("inv", "det", "invertible"):
                (a,) = children(part.term)
                yield from self._after(part.beside(a), True, cite("definite determinant", a)) or ()
