"""The laws of order for binders, and the fundamental theorem of calculus.

Linearity, total mass, exchange of order, independence and the tower law are in the normal form.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from theorykit.errors import ProofError
from theorykit.kernel.binders.existence import is_bounded_interval
from theorykit.kernel.binders.normaliser import normaliser
from theorykit.kernel.binders.scope import is_endless, is_finite
from theorykit.kernel.binders.writing import added, base_of, factors_of
from theorykit.kernel.derivatives import derivative, smooth
from theorykit.kernel.rules.admission import admit, is_known_finite, is_new
from theorykit.kernel.rules.algebra import require
from theorykit.kernel.rules.logic import Law
from theorykit.kernel.sequent import Sequent, conditions, member
from theorykit.terms import (
    ONE,
    OO,
    REALS,
    TRUE,
    ZERO,
    Binder,
    Call,
    Expr,
    Sort,
    Var,
    at,
    bind,
    call,
    children,
    conjunction,
    fresh,
    is_scalar,
    proposition,
    put,
    replace,
    variables,
    walk,
)

#: The kinds of set over which each binder may run. None is a named set.
_RUNS_OVER = {
    "sum": (None, "range", "list", "coordinates"),
    "prod": (None, "range", "list"),
    "integral": (None, "interval", "reals"),
    "mean": ("outcomes", "law"),
    "sup": (None, "range", "list", "reals", "integers", "interval"),
}
_WEAK = {"=": "=", "<=": "<=", ">=": ">=", "<": "<=", ">": ">="}


@dataclass(frozen=True)
class Integrate(Law):
    """What holds at every index holds of the sum, integral, mean, supremum or product."""

    op: str
    pointwise: Binder

    def conclusion(self) -> Call:
        """Return the comparison of the totals."""
        each, body = self.pointwise, self.pointwise.body
        kind = each.domain.op if isinstance(each.domain, Call) else None
        require(each.op == "forall" and kind in _RUNS_OVER.get(self.op, ()), "these do not fit")
        if not (isinstance(body, Call) and body.op in _WEAK):
            raise ProofError("only an equation or an inequality is integrated")
        totals = (bind(self.op, each.index, each.domain, side, each.where) for side in body.args)
        return Call(body.op if self.op == "mean" else _WEAK[body.op], tuple(totals))

    def premises(self, goal: Sequent) -> Iterator[Sequent]:
        each, conclusion = self.pointwise, self.conclusion()
        require(each in goal.given, "this is not a hypothesis")
        admit(goal, conclusion)
        yield from goal.defining(conclusion)
        if self.op == "prod":
            require(is_finite(each.domain), "the product is endless")
        if self.op == "prod" and conclusion.op != "=":
            least = children(each.body)[conclusion.op == ">="]
            signs = bind("forall", each.index, each.domain, call(">=", least, 0), each.where)
            yield goal.showing(signs, side=True)
        if self.op == "integral" and is_bounded_interval(each.domain) and conclusion.op != "=":
            yield goal.showing(Call("<=", children(each.domain)), side=True)
        yield goal.assuming(conclusion)


def _require_present(goal: Sequent, supremum: Binder) -> None:
    admit(goal, supremum, Sort.REAL)
    require(supremum.op == "sup", "this is not a supremum")
    present = (t for x in (goal.claim, *goal.given) for t in walk(x) if isinstance(t, Binder))
    require(any(t.op == "sup" and t.domain == supremum.domain for t in present), "it may not exist")


@dataclass(frozen=True)
class UpperBound(Law):
    """A supremum is at least each of its terms."""

    supremum: Binder

    def premises(self, goal: Sequent) -> Iterator[Sequent]:
        top = self.supremum
        _require_present(goal, top)
        yield from goal.defining(top)
        index = fresh(top.index, variables(top))
        term, where = at(top, Var(index))
        yield goal.assuming(bind("forall", index, top.domain, call("<=", term, top), where))


@dataclass(frozen=True)
class Attain(Law):
    """A supremum over a finite set is one of its terms. `name` is the index of that one."""

    supremum: Binder
    name: Var

    def premises(self, goal: Sequent) -> Iterator[Sequent]:
        top, domain = self.supremum, self.supremum.domain
        _require_present(goal, top)
        is_few = is_finite(domain) if isinstance(domain, Call) else is_known_finite(goal, domain)
        require(is_few, "the set is not known to be finite")
        require(
            is_new(goal, self.name) and self.name.name not in variables(top), "the name is not new"
        )
        yield from goal.defining(top)
        yield goal.assuming(member(self.name, top), call("=", top, at(top, self.name)[0]))


@dataclass(frozen=True)
class Antiderivative(Law):
    """An integral is the change in `primitive`, which is a term in the integral's own index.

    The integrand is continuous on the closed interval, since it is the slope of a smooth function.
    """

    integral: Binder
    primitive: Expr

    def premises(self, goal: Sequent) -> Iterator[Sequent]:
        total, f, x = self.integral, self.primitive, Var(self.integral.index)
        match total.op, total.domain:
            case "integral", Call("interval", (lo, hi)) if lo != OO and hi != -OO:
                pass
            case _:
                raise ProofError("this is not an integral over an interval")
        require(total.where == TRUE and is_scalar(f) and is_scalar(total.body), "it is not known")
        require(x.name not in variables(total.domain), "the index is also a limit")
        for term in (f, total.body, *(end for end in (lo, hi) if not is_endless(end))):
            admit(goal, put(term, {x.name: ONE}), Sort.REAL)
        ends = [(sign, end) for sign, end in ((">=", lo), ("<=", hi)) if not is_endless(end)]
        yield from goal.defining(*(end for _, end in ends))
        if len(ends) == 2:
            yield goal.showing(call("<=", lo, hi), side=True)
        slope = call("=", derivative(f, x), total.body)
        needs = (*conditions(f), *map(proposition, smooth(f, x)), slope)
        between = conjunction(call(sign, x, end) for sign, end in ends)
        yield from goal.needing(bind("forall", x.name, REALS, conjunction(needs), between))
        (top, above), (bottom, below) = (_at_end(f, x, end) for end in (hi, lo))
        for need in (*above, *below):
            yield from goal.needing(need, side=True)
        yield from goal.defining(top - bottom)
        yield goal.assuming(call("=", total, top - bottom))


def _at_end(f: Expr, x: Var, end: Expr) -> tuple[Expr, list[Expr]]:
    """Return the value or the limit at an end, and what that needs.

    At infinity, a negative power of `x` tends to 0, and so does any power times a falling `exp`.
    """
    if not is_endless(end):
        return replace(f, {x: end}), []
    scope, needs = normaliser((), ()), []
    parts = scope.separated(f, x, expand=True)
    for _, monomial in parts:
        degree, rates = 0, dict[int, list[Expr]]()
        for factor in factors_of(monomial):
            if isinstance(factor, Call) and factor.op == "exp":
                for rate, power in scope.separated(factor.args[0], x, expand=True):
                    rates.setdefault(_degree(power, x), []).append(rate)
            else:
                degree += _degree(factor, x)
        if rates and (top := max(rates)) > 0:
            needs.append(call("<", added(rates[top]) * (-1 if end != OO and top % 2 else 1), ZERO))
        else:
            require(monomial == ONE or degree < 0, "the limit is not in the table")
    return added([weight for weight, monomial in parts if monomial == ONE]), needs


def _degree(power: Expr, x: Var) -> int:
    base, n = base_of(power)
    require(base == x and n.denominator == 1, "the limit is not in the table")
    return int(n)
