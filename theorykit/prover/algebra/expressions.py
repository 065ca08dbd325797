"""The kernel's normal form, with signs found on demand and a way back to readable trees."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import reduce

from theorykit.kernel.normal_form.field import Field
from theorykit.kernel.normal_form.ratio import UNIT, Ratio, constant, generator, polynomial
from theorykit.kernel.values import fraction
from theorykit.prover.algebra.polynomials import NOUGHT, coefficients, content, divide, split
from theorykit.terms import (
    ONE,
    ZERO,
    Call,
    E,
    Expr,
    Link,
    Rel,
    Sign,
    Sum,
    Var,
    call,
    number,
)

#: A rational coefficient, with the factors above and below the line.
Term = tuple[Fraction, list[Expr], list[Expr]]
_MAX_RUN = 32  # more terms than this are added in halves, which keeps the tree shallow


class Form(Field):
    """A field that asks an oracle for signs, and keeps the answers as `facts` for the kernel."""

    def __init__(
        self,
        given: Iterable[Link] = (),
        oracle: Callable[[Rel], bool] | None = None,
        meter: Callable[[int], None] = lambda work: None,
    ) -> None:
        super().__init__(given)
        self.oracle, self.meter = oracle, meter
        self.ranks: dict[int, tuple[bool, list[str], str]] = {}
        self.facts: dict[Rel, None] = {}
        self.sums: dict[int, Sum] = {}
        self.trees: dict[int, Expr] = {}
        self.written: dict[tuple[str, str], Expr] = {}

    def recall(self, ratio: Ratio, strict: bool) -> int:
        """The sign that the oracle proves."""
        for way in (1, -1) if self.oracle else ():
            fact = Rel(self.tree(ratio if way > 0 else -ratio), ">" if strict else ">=", ZERO)
            if self.oracle and self.oracle(fact):
                self.facts[fact] = None
                return way
        return 0

    def _sum(self, total: Sum) -> Ratio:
        ratio = super()._sum(total)
        if ratio.atom is not None and self.atoms[ratio.atom].op == "sum":
            self.sums.setdefault(ratio.atom, total)
        return ratio

    def of_kind(self, ratio: Ratio, *ops: str) -> list[int]:
        """The atoms of some kinds that occur in a ratio."""
        return [i for i in ratio.atoms if self.atoms[i].op in ops]

    def discrete(self, ratio: Ratio) -> list[int]:
        """The atoms of a ratio that are, or hold, a sum, a factorial or a binomial."""
        return [
            i
            for i in ratio.atoms
            if self.atoms[i].op in ("sum", "factorial", "binomial")
            or any(map(self.discrete, self.atoms[i].args))
        ]

    def moving(self, ratio: Ratio, x: Var) -> list[int]:
        """The atoms of a ratio that depend on a variable."""
        return [i for i in ratio.atoms if x.name in self.names(generator(i))]

    def is_algebraic(self, index: int) -> bool:
        """Whether an atom is a variable, a root of one, or a constant other than a logarithm."""
        atom = self.atoms[index]
        inner = self.kind(atom.args[0]) if atom.op == "root" else None
        is_constant = atom.op != "ln" and not self.names(generator(index))
        return is_constant or "var" in (atom.op, inner and inner.op)

    def atom_tree(self, index: int) -> Expr:
        """One atom, written out."""
        if index not in self.trees:
            self.trees[index] = self._atom_tree(index)
        return self.trees[index]

    def _atom_tree(self, index: int) -> Expr:
        atom = self.atoms[index]
        if atom.op in ("exp", "root"):
            return assemble([self._term(Fraction(1), {index: 1})])
        if atom.source is not None:
            return self.sums.get(index, atom.source)
        args = [self.tree(arg) for arg in atom.args]
        return number(-1) ** args[0] if atom.op == "parity" else call(atom.op, *args)

    def tree(self, ratio: Ratio) -> Expr:
        """A ratio as a sum of terms, or as a quotient of two."""
        if (c := ratio.constant) is not None:
            return number(c)
        key = str(ratio.top), str(ratio.bottom)
        if key not in self.written:
            self.written[key] = self._tree(ratio)
        return self.written[key]

    def _tree(self, ratio: Ratio) -> Expr:
        if len(ratio.bottom) == 1:
            return assemble(self._monomials(ratio))
        scale = constant(1 / content(ratio.bottom))
        top, bottom = (polynomial(p) * scale for p in (ratio.top, ratio.bottom))
        if _mostly_negative(bottom):
            top, bottom = -top, -bottom
        return self.tree(top) / self.tree(bottom)

    def factored(self, ratio: Ratio) -> Expr:
        """A ratio as a product."""
        return assemble([self._product(ratio)]) if ratio else ZERO

    def collected(self, ratio: Ratio) -> list[Term]:
        """A ratio as a few terms: each function once, with its coefficient factored."""
        functions = [i for i in ratio.atoms if not self.is_algebraic(i)]
        below = polynomial(ratio.bottom)
        if len(ratio.bottom) > 1 and set(functions) & set(below.atoms):
            whole, rest = self._apart(ratio, functions)
            return [*self.collected(whole), self._product(rest)] if whole else [self._product(rest)]
        terms: list[Term] = []
        logs, rest = self.logarithms(ratio)
        for weight, argument in logs:
            c, up, down = self._product(weight)
            terms.append((c, [*up, call("ln", self.plain(argument))], down))
        for monomial, weight in split(rest, functions):
            if monomial == UNIT and len(weight.bottom) == 1 and len(weight.top) <= 3:
                terms += self._monomials(weight)
            else:
                terms.append(self._product(weight * monomial))
        return terms

    def _apart(self, ratio: Ratio, functions: list[int]) -> tuple[Ratio, Ratio]:
        """A part whose denominator is free of the functions, and the rest."""
        below = polynomial(ratio.bottom)
        index = next(i for i in functions if i in below.atoms)
        whole = divide(polynomial(ratio.top), below, index)[0]
        if set(functions) & set(polynomial(whole.bottom).atoms):
            return NOUGHT, ratio
        return whole, ratio - whole

    def plain(self, ratio: Ratio) -> Expr:
        """The shorter of the expanded and the factored tree."""
        if len(ratio.bottom) == 1 and (
            len(ratio.top) == 1 or ratio.top.total_degree() <= 1 > ratio.bottom.total_degree()
        ):
            return self.tree(ratio)
        return min(self.tree(ratio), self.factored(ratio), key=size)

    def readable(self, ratio: Ratio) -> Expr:
        """The shortest way found to write a ratio."""
        return min(assemble(self.collected(ratio)), self.plain(ratio), key=size)

    def termwise(self, expr: Expr) -> Expr:
        """An expression with each of its terms tidied, but not brought over one denominator."""
        ratios = [self.read(term) * constant(sign) for term, sign in _summands(expr, 1)]
        return assemble([self._product(ratio) for ratio in ratios if ratio])

    def relation(self, ratio: Ratio, sign: Sign) -> Rel:
        """`ratio sign 0`, with the negative terms moved to the right."""
        terms = self.collected(ratio)
        if len(ratio.bottom) == 1:
            terms = min(terms, self._monomials(ratio), key=lambda terms: size(assemble(terms)))
        left = assemble([term for term in terms if term[0] > 0])
        return Rel(left, sign, assemble([(-c, up, down) for c, up, down in terms if c < 0]))

    def logarithms(self, ratio: Ratio) -> tuple[list[tuple[Ratio, Ratio]], Ratio]:
        """Pairs `(w, u)` and a rest such that the ratio is the sum of `w*ln(u)` plus the rest."""
        groups: list[tuple[Ratio, Ratio]] = []
        logs = self.of_kind(ratio, "ln")
        for index in sorted(logs, key=lambda i: not self.names(generator(i))):
            parts = coefficients(ratio, index) if ratio.bottom.degrees()[index] <= 0 else []
            if len(parts) != 2:
                continue
            ratio, weight, argument = parts[0], parts[1], self.atoms[index].args[0]
            for place, (known, product) in enumerate(groups):
                n = (weight / known).constant
                if n and n.denominator == 1 and abs(n) <= (1 if argument.atoms else 8):
                    groups[place] = known, product * argument ** int(n)
                    break
            else:
                groups.append((weight, argument))
        return groups, ratio

    def _monomials(self, ratio: Ratio) -> list[Term]:
        below, atoms = ratio.bottom.monoms()[0], ratio.atoms
        self.meter(len(ratio.top) * (1 + len(atoms)))
        atoms, terms = sorted(atoms, key=self._rank), []
        for exponents, c in sorted(ratio.top.terms(), key=lambda t: [-t[0][i] for i in atoms]):
            powers = {i: int(exponents[i] - below[i]) for i in atoms if exponents[i] != below[i]}
            terms.append(self._term(fraction(c), powers))
        return terms

    def _rank(self, index: int) -> tuple[bool, list[str], str]:
        """Orders atoms by what they are, not when they were met, so that trees come out alike."""
        if index not in self.ranks:
            op = self.atoms[index].op
            self.ranks[index] = op != "var", sorted(self.names(generator(index))), op
        return self.ranks[index]

    def _product(self, ratio: Ratio) -> Term:
        self.meter(10 + 3 * len(ratio.top))
        c, factors = ratio.factors()
        c, up, down = self._term(c, {p.atom: n for p, n in factors if p.atom is not None})
        for p, n in factors:
            if p.atom is None:
                if _mostly_negative(p):
                    p, c = -p, c * (-1) ** abs(n)
                (up if n > 0 else down).append(_raised(self.tree(p), abs(n)))
        return c, up, down

    def _term(self, c: Fraction, powers: dict[int, int]) -> Term:
        up: list[Expr] = []
        down: list[Expr] = []
        exponent = NOUGHT
        for index, n in sorted(powers.items(), key=lambda item: self._rank(item[0])):
            atom = self.atoms[index]
            if atom.op == "exp":
                exponent += constant(atom.unit * n) * atom.args[0]
            elif atom.op == "root":
                (up if n > 0 else down).append(self._root_tree(atom.args[0], atom.unit * abs(n)))
            else:
                (up if n > 0 else down).append(_raised(self.atom_tree(index), abs(n)))
        logs, exponent = self.logarithms(exponent) if exponent else ([], exponent)
        up += [self.plain(base) ** self.plain(power) for power, base in logs]
        if exponent:
            up.append(E if exponent == UNIT else call("exp", self.plain(exponent)))
        return c, up, down

    def _root_tree(self, base: Ratio, power: Fraction) -> Expr:
        if power != Fraction(1, 2):
            return _raised(self.tree(base), power)
        c, factors = base.factors()
        if c == 1 and [n for _, n in factors] == [2]:
            return call("abs", self.tree(factors[0][0]))
        return call("sqrt", self.tree(base))


def assemble(terms: Sequence[Term]) -> Expr:
    """The sum of some terms, leading with a positive one if there is any."""
    if len(terms) > _MAX_RUN:
        return assemble(terms[: len(terms) // 2]) + assemble(terms[len(terms) // 2 :])
    total: Expr | None = None
    for c, up, down in sorted(terms, key=lambda term: term[0] < 0):
        above = [number(abs(c.numerator))] * (abs(c.numerator) != 1 or not up) + up
        below = [number(c.denominator)] * (c.denominator != 1) + down
        term = reduce(Expr.__mul__, above)
        term = term / reduce(Expr.__mul__, below) if below else term
        if total is None:
            total = term if c > 0 else -term
        else:
            total = total + term if c > 0 else total - term
    return total or ZERO


def added(parts: Sequence[Expr]) -> Expr:
    """The sum of some expressions."""
    return assemble([(Fraction(1), [part], []) for part in parts])


def times(a: Expr, b: Expr) -> Expr:
    """A product without a factor of 1."""
    return b if a == ONE else a if b == ONE else a * b


def size(expr: Expr) -> int:
    """The number of nodes."""
    if isinstance(expr, Call):
        return 1 + sum(map(size, expr.args))
    return 3 + size(expr.body) if isinstance(expr, Sum) else 1


def _summands(expr: Expr, sign: int) -> Iterator[tuple[Expr, int]]:
    if isinstance(expr, Call) and expr.op in ("+", "-", "neg"):
        yield from _summands(expr.args[0], -sign if expr.op == "neg" else sign)
        if expr.op != "neg":
            yield from _summands(expr.args[1], sign if expr.op == "+" else -sign)
    else:
        yield expr, sign


def _raised(base: Expr, power: Fraction | int) -> Expr:
    return base if power == 1 else base ** number(power)


def _mostly_negative(p: Ratio) -> bool:
    """Whether `-p` reads better, as `1 - x` does beside `x - 1`."""
    cs = p.top.coeffs()
    negative = sum(c < 0 for c in cs)
    return 2 * negative > len(cs) or (
        2 * negative == len(cs) and not any(p.top.monoms()[-1]) and cs[-1] < 0
    )
