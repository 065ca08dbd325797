"""Steps for inequalities: squares, Cauchy-Schwarz, Hölder, triangles, and convex functions."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import combinations, permutations, product

from theorykit.kernel.matrices.facts import cite, property_of
from theorykit.kernel.matrices.symbols import OWN
from theorykit.prover.matrices.definite import Definite
from theorykit.prover.matrices.parts import Part, Survey, chain, multiplied, op_of, transposed
from theorykit.terms import OO, Apply, Binder, Call, Expr, Var, call, children, number
from theorykit.terms.shapes import NUMBER

TWO = number(2)
_MAX_TERMS = 5  # of one kind, of which all pairs are tried
_MAX_POINTS = 3


class Estimates:
    """Proposes facts about the norms, inner products and functions in a goal."""

    def __init__(self, survey: Survey, are_equal: Callable[[Part, Expr], bool]) -> None:
        self.survey, self.are_equal = survey, are_equal
        bounds = {x.term for x in survey.stated("<", "<=", ">", ">=")}
        self.parts = survey.claimed + [x for x in survey.assumed if bounds]

    @cached_property
    def _norms(self) -> list[tuple[Part, Expr]]:
        """What stands in each norm, with its exponent."""
        found = {}
        for part in self.parts:
            match part.term:
                case Call("norm" | "pnorm", (u, *p)):
                    found[u, *p] = part.beside(u), (*p, TWO)[0]
        return list(found.values())[:_MAX_TERMS]

    @cached_property
    def _products(self) -> list[tuple[Part, Expr]]:
        """The ways to see a number in the claim as an inner product."""
        found = {}
        for part in self.survey.claimed:
            match part.term:
                case Call("inner", (u, v)):
                    found[u, v] = part.beside(u), v
                case Call("trace", (whole,)) | (Call("@") as whole) if part.shape == NUMBER:
                    factors = chain(whole, part.shapes)
                    for k in range(1, len(factors)):
                        u = multiplied(map(transposed, reversed(factors[:k])))
                        found[u, factors[k]] = part.beside(u), multiplied(factors[k:])
        return list(found.values())[:_MAX_TERMS]

    def signs(self) -> Iterator[Expr]:
        """Yield that norms, squares and definite forms are not negative."""
        definite = Definite(self.survey)
        for part, p in self._norms:
            u = part.term
            yield part.everywhere(cite("square", u) if p == TWO else cite("norm", u, p))
        squared = [part for part, p in self._norms if p == TWO]
        for first, second in combinations(squared, 2) if len(squared) == 2 else ():
            if first.shape == second.shape:
                where = max(first, second, key=lambda part: len(part.around))
                yield where.everywhere(cite("square", first.term - second.term))
        for part, v in self._products:
            if self.are_equal(part, v):
                yield part.everywhere(cite("square", v))
                continue
            for u, other in ((part.term, v), (v, part.term)):
                *middle, _ = factors = chain(other, part.shapes)
                for k in range(1, len(factors)):
                    if self.are_equal(part.beside(u), multiplied(factors[k:])):
                        yield from self._form(definite, part.beside(multiplied(middle[:k])), u)
        for part in self.survey.claimed:
            if op_of(part.term) in ("trace", "det"):
                (a,) = children(part.term)
                if (steps := definite.steps(part.beside(a), False)) is not None:
                    name = "trace" if op_of(part.term) == "trace" else "determinant"
                    yield from (*steps, part.everywhere(cite(f"semidefinite {name}", a)))
            elif op_of(part.term) == "spectral_norm":
                yield part.everywhere(cite("spectral norm", *children(part.term)))
            elif op_of(part.term) in ("psd", "pd"):
                yield from (
                    definite.steps(part.beside(children(part.term)[0]), op_of(part.term) == "pd")
                    or ()
                )

    def _form(self, definite: Definite, matrix: Part, u: Expr) -> Iterator[Expr]:
        is_strict = op_of(self.survey.goal.claim) in ("<", ">", "!=")
        for strict in (True, False)[not is_strict :]:
            if (steps := definite.steps(matrix, strict)) is not None:
                name = "definite form" if strict else "semidefinite form"
                yield from (*steps, matrix.everywhere(cite(name, matrix.term, u)))

    def products(self) -> Iterator[Expr]:
        """Yield the bounds on inner products, and on a matrix times a vector, by norms."""
        exponents = dict.fromkeys(p for _, p in self._norms)
        is_squared = any(
            op_of(x.term) == "^" and op_of(children(x.term)[0]) in ("inner", "@")
            for x in self.parts
        )
        for part, v in self._products:
            u = part.term
            if is_squared:
                yield part.everywhere(cite("Cauchy-Schwarz squared", u, v))
            elif TWO in exponents and not self.are_equal(part, v):
                yield part.everywhere(cite("Cauchy-Schwarz", u, v))
            for p, q in permutations([x for x in exponents if x != TWO], 2):
                yield part.everywhere(cite("Hölder", u, v, p, q))
        spectral = any(op_of(x.term) == "spectral_norm" for x in self.parts)
        for part, p in (
            (*self._norms, *((x.beside(v), TWO) for x, v in self._products)) if spectral else ()
        ):
            if p == TWO and len(factors := chain(part.term, part.shapes)) > 1:
                a, u = factors[0], multiplied(factors[1:])
                yield from (
                    part.everywhere(x)
                    for x in (
                        cite("operator bound", a, u),
                        cite("spectral norm", a),
                        cite("square", u),
                    )
                )
        for (part, p), (other, q) in permutations(self._norms, 2):
            if p != q and p != OO and part.term == other.term:
                yield part.everywhere(cite("order of norms", part.term, p, q))

    def triangles(self) -> Iterator[Expr]:
        """Yield the triangle inequality for sums, and for three norms that close up."""
        exponents = dict.fromkeys(p for _, p in self._norms)
        sums = [
            *self._norms,
            *(
                (x.beside(w), p)
                for x, v in self._products
                for w in (x.term, v)
                for p in exponents
                if p != TWO
            ),
        ]
        for part, p in sums:
            match part.term:
                case Binder(op="sum" | "mean"):
                    yield part.everywhere(cite("triangle of a total", part.term, p))
                case Call("*", (c, u)) if part.shapes.of(c) == NUMBER:
                    yield part.everywhere(cite("homogeneous", c, u, p))
                case Call("+" | "-" as op, (u, v)) if not any(self._closing(part, p)):
                    yield part.everywhere(cite("triangle", u, v if op == "+" else -v, p))
            yield from self._closing(part, p)

    def _closing(self, whole: Part, p: Expr) -> Iterator[Expr]:
        others = [
            x.term
            for x, q in self._norms
            if q == p and x.term != whole.term and x.shape == whole.shape
        ]
        for count in (2, 3):
            for sides in combinations(others, count):
                for signed in product(*((x, -x) for x in sides)):
                    totals = [sum(signed[1:k], signed[0]) for k in range(1, count + 1)]
                    if self.are_equal(whole, totals[-1]):
                        for total, side in zip(totals, signed[1:], strict=False):
                            yield whole.everywhere(cite("triangle", total, side, p))

    def functions(self) -> Iterator[Expr]:
        """Yield what convexity, smoothness and Lipschitz bounds say at the claim's points."""
        for statement in self.survey.stated(">"):
            said = children(statement.term)[0]
            if isinstance(said, Apply) and said.name.startswith(OWN):
                yield from self._of_function(property_of(said), *said.args)

    def _of_function(self, kind: str, f: Expr, c: Expr) -> Iterator[Expr]:
        values, slopes = dict[Expr, Part](), dict[Expr, Part]()
        for part in self.parts:
            match part.term:
                case Binder(op="grad", body=Apply() as body, domain=point) if _applies(body, f):
                    slopes[call("list", *body.args[:-1], point)] = part.beside(
                        Apply(body.name, (*body.args[:-1], point), body.marks)
                    )
                case Apply() as body if _applies(body, f):
                    values[call("list", *body.args)] = part
        points = list((slopes | values).items())[:_MAX_POINTS]
        for (place, first), (_, second) in permutations(points, 2):
            *own, x = children(first.term)
            y, where = (
                children(second.term)[-1],
                max(first, second, key=lambda part: len(part.around)),
            )
            g = Apply(f.name, tuple(own), f.marks) if isinstance(f, Apply) else f
            if kind == "lipschitz":
                yield where.everywhere(cite("Lipschitz", g, c, x, y))
            elif place in slopes or not slopes:
                yield where.everywhere(
                    cite("smooth" if kind == "smooth" else "strongly convex", g, c, x, y)
                )
            if kind == "smooth" and len(slopes) > 1:
                yield where.everywhere(cite("Lipschitz gradient", g, c, x, y))
        for place, part in points:
            *own, point = children(part.term)
            g = Apply(f.name, tuple(own), f.marks) if isinstance(f, Apply) else f
            if kind == "lipschitz" and place in slopes:
                yield part.everywhere(cite("bounded gradient", g, c, point))
            match point:
                case Call("+", (Call("*", (t, x)), Call("*", (_, y)))) if kind == "strongly_convex":
                    yield part.everywhere(cite("chord", g, c, x, y, t))


def _applies(term: Apply, f: Expr) -> bool:
    return isinstance(f, Var | Apply) and term.symbol == (f.name, getattr(f, "marks", "") + "(")
