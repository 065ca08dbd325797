"""Moves that bring an unknown nearer to standing alone. `solve` proves each one afterwards."""

from __future__ import annotations

from collections.abc import Callable

from theorykit.errors import SolveError
from theorykit.formula.formula import Formula
from theorykit.kernel.goal import mirrored
from theorykit.kernel.normal_form.ratio import UNIT, Ratio, constant, polynomial
from theorykit.prover.algebra.expressions import Form, size, times
from theorykit.prover.algebra.polynomials import NOUGHT, coefficients, split
from theorykit.prover.explaining.document import Prose
from theorykit.prover.solving.regions import Move, move_to
from theorykit.prover.solving.tidying import collected, drawn_out, tidy
from theorykit.terms import (
    MIRRORED,
    ONE,
    ZERO,
    Call,
    Expr,
    Link,
    Rel,
    Sign,
    Var,
    call,
    rational,
    variables,
    walk,
)


class Isolator:
    """Proposes moves. `holds` proves a condition, and `form` makes a normal form with signs."""

    def __init__(self, x: Var, holds: Callable[[Link], bool], form: Callable[[], Form]) -> None:
        self.x, self.holds, self.form = x, holds, form

    def move(self, relation: Rel) -> Move:
        """One move, or `SolveError`."""
        lhs, rhs = relation.lhs, relation.rhs
        if not self._has(lhs):
            return move_to(mirrored(relation), "swap the sides")
        if not self._has(rhs) and isinstance(lhs, Call) and sum(map(self._has, lhs.args)) == 1:
            return self._undo(lhs, relation.sign, rhs)
        return self._gather(relation)

    def _has(self, expr: Expr) -> bool:
        return self.x.name in variables(expr)

    def _need(self, term: Expr, sign: Sign, purpose: str) -> Rel:
        need = Rel(term, sign, ZERO)
        if not self.holds(need):
            raise SolveError(
                f"cannot {purpose}: that needs {Formula(need)}; add it as a hypothesis"
            )
        return need

    def _strict_sign(self, term: Expr, purpose: str) -> Rel:
        for need in (Rel(term, ">", ZERO), Rel(term, "<", ZERO)):
            if self.holds(need):
                return need
        positive = _positive_part(term)
        raise SolveError(
            f"cannot {purpose} {Formula(term)}, whose sign is not known; "
            f"add a hypothesis such as {Formula(Rel(positive, '>', ZERO))}"
        )

    def _scaled(self, verb: str, by: Expr, lhs: Expr, sign: Sign, rhs: Expr) -> Move:
        is_negative = self._strict_sign(by, verb).sign == "<"
        flips = ", so the direction flips" if is_negative and sign != "=" else ""
        why = f"{verb} ", by, f", which is {'negative' if is_negative else 'positive'}{flips}"
        return move_to(Rel(lhs, MIRRORED[sign] if is_negative else sign, rhs), *why)

    def _undo(self, lhs: Call, sign: Sign, rhs: Expr) -> Move:
        is_first = self._has(lhs.args[0])
        u, c = lhs.args[0 if is_first else -1], lhs.args[-1 if is_first else 0]
        match lhs.op:
            case "+":
                return move_to(Rel(u, sign, tidy(rhs - c)), "subtract ", c)
            case "-" if is_first:
                return move_to(Rel(u, sign, tidy(rhs + c)), "add ", c)
            case "-":
                return move_to(Rel(-u, sign, tidy(rhs - c)), "subtract ", c)
            case "neg":
                return self._scaled("multiply by", -ONE, u, sign, tidy(-rhs))
            case "*":
                c, u = self._coefficient(lhs)
                return self._scaled("divide by", c, u, sign, tidy(rhs / c))
            case "/" if is_first:
                return self._scaled("multiply by", c, u, sign, tidy(rhs * c))
            case "/":
                return self._scaled("multiply by", u, c, sign, times(rhs, u))
            case "ln":
                return move_to(Rel(u, sign, tidy(call("exp", rhs))), "exponentiate")
            case "sqrt":
                need = self._need(rhs, ">=", "square both sides")
                return move_to(Rel(u, sign, tidy(rhs**2)), "square, as ", need)
            case "abs":
                return self._size(u, sign, rhs)
            case "^" if is_first:
                return self._root(u, c, sign, rhs)
            case "exp" | "^":
                need = self._need(rhs, ">", "take logarithms")
                if lhs.op == "^":
                    self._need(c, ">", "take logarithms")
                    u = u * call("ln", c)
                return move_to(Rel(u, sign, tidy(call("ln", rhs))), "take logarithms, as ", need)
        raise SolveError(f"cannot undo {lhs.op}; replace it by a bound first")

    def _coefficient(self, term: Expr) -> tuple[Expr, Expr]:
        """The factor of a product that is free of the unknown, and the rest."""
        if isinstance(term, Call) and term.op == "neg":
            c, u = self._coefficient(term.args[0])
            return -c, u
        if isinstance(term, Call) and term.op == "*" and sum(map(self._has, term.args)) == 1:
            free, held = sorted(term.args, key=self._has)
            c, u = self._coefficient(held)
            return tidy(times(free, c)), u
        return ONE, term

    def _size(self, u: Expr, sign: Sign, rhs: Expr) -> Move:
        if self.holds(need := Rel(u, ">=", ZERO)):
            return move_to(Rel(u, sign, rhs), "as ", need)
        if sign == "=":
            self._need(rhs, ">=", "drop the absolute value")
        ends = Rel(u, MIRRORED[sign], tidy(-rhs)), Rel(u, sign, rhs)
        region = (ends,) if "<" in sign else tuple((end,) for end in ends)
        return Move(region, ("drop the absolute value",))

    def _root(self, u: Expr, power: Expr, sign: Sign, rhs: Expr) -> Move:
        is_negative = self._strict_sign(power, "undo the power").sign == "<"
        if (rational(power) or 1) % 2 == 0 and not self.holds(Rel(u, ">=", ZERO)):
            u = call("abs", u)
        needs = [self._need(term, ">" if is_negative else ">=", "take roots") for term in (u, rhs)]
        root = call("sqrt", rhs) if rational(power) == 2 else rhs ** tidy(1 / power)
        root = root if variables(root) else tidy(root)
        flips = "; the power is negative, so the direction flips" * is_negative
        why: Prose = "take roots, as ", needs[0], " and the right side is not negative" + flips
        if isinstance(u, Call) and u.op == "abs":
            why = ("take roots" + flips,)
        return move_to(Rel(u, MIRRORED[sign] if is_negative else sign, root), *why)

    def _gather(self, relation: Rel) -> Move:
        """The unknown stands in several places: collect them."""
        form, x, sign = self.form(), self.x, relation.sign
        left, right = form.settle(relation.lhs, relation.rhs)
        if not self._has(relation.rhs):
            for tree in (drawn_out(relation.lhs, x), form.factored(left)):
                if sum(term == x for term in walk(tree)) == 1 and self.holds(
                    Rel(tree, "=", relation.lhs)
                ):
                    return move_to(Rel(tree, sign, relation.rhs), "collect ", x)
        ratio = form.reduce(left - right)
        moving = form.moving(ratio, x)
        if not moving:
            raise SolveError(f"{x.name} cancels out of the relation; use prove instead")
        if any(form.atoms[i].op == "exp" for i in moving) and all(
            self.holds(Rel(side, ">", ZERO)) for side in (relation.lhs, relation.rhs)
        ):
            logs = form.settle(call("ln", relation.lhs), call("ln", relation.rhs))
            if not any(form.atoms[i].op == "exp" for side in logs for i in form.moving(side, x)):
                lhs, rhs = map(form.readable, logs)
                return move_to(Rel(lhs, sign, rhs), "take logarithms, as both sides are positive")
        below = polynomial(ratio.bottom)
        if form.moving(below, x):
            cleared = form.relation(polynomial(ratio.top), sign)
            return self._scaled("multiply by", form.factored(below), cleared.lhs, sign, cleared.rhs)
        groups = {form.tree(m): (m, c) for m, c in split(ratio, moving)}
        rest = groups.pop(ONE, (UNIT, NOUGHT))[1]
        if len(groups) == 1:
            ((term, (_, c)),) = groups.items()
            gathered = Rel(times(form.factored(c), term), sign, form.readable(-rest))
            if gathered != relation:
                return move_to(gathered, "collect ", x, " on the left")
        if len(moving) == 1 and len(cs := coefficients(ratio, moving[0])) == 3:
            return self._quadratic(form, cs, form.atom_tree(moving[0]), sign)
        if groups.keys() == {x, call("ln", x)} and sign != "=":
            return self._tangent(form, groups[x][1], groups[call("ln", x)][1], rest, sign)
        raise SolveError(
            f"cannot bring {x.name} to one place in {Formula(relation)}; bound a term of it first"
        )

    def _quadratic(self, form: Form, cs: list[Ratio], u: Expr, sign: Sign) -> Move:
        c, b, a = cs
        if self._strict_sign(form.factored(a), "divide by").sign == "<":
            sign = MIRRORED[sign]
        middle = -b / (constant(2) * a)
        centre, spread = form.readable(middle), form.readable(middle * middle - c / a)
        if not all(map(self.holds, (Rel(u, ">=", ZERO), Rel(form.factored(c / a), "<=", ZERO)))):
            return move_to(Rel(tidy(u - centre) ** 2, sign, spread), "complete the square")
        root = tidy(centre + call("sqrt", spread))
        return move_to(
            Rel(u, sign, root), "solve the quadratic in ", u, "; its other root is not positive"
        )

    def _tangent(self, form: Form, linear: Ratio, log: Ratio, rest: Ratio, sign: Sign) -> Move:
        """`x >= a*ln(x) + b` has no closed form, but the tangent to ln at `2*a` gives a bound."""
        x, (a, b) = self.x, (form.readable(-r / linear) for r in (log, rest))
        if self._strict_sign(form.factored(linear), "divide by").sign == "<":
            sign = MIRRORED[sign]
        self._need(a, ">", "bound the logarithm")
        if ">" not in sign:
            raise SolveError(f"this holds only between two values of {x.name} with no closed form")
        twice = tidy(2 * a)
        lemma = Rel(call("ln", x / twice), "<=", x / twice - 1)
        bound = times(twice, call("ln", twice)) - twice
        if b != ZERO:
            bound = 2 * b + times(twice, call("ln", twice)) - twice
        bound = min(bound, collected(self.form(), bound), key=size)
        return Move(((Rel(x, sign, bound),),), ("this suffices, as ", lemma), lemma)


def _positive_part(term: Expr) -> Expr:
    """A term without its leading minus, for naming a likely hypothesis."""
    return min(term, tidy(-term), key=size)
