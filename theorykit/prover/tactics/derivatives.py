"""Tactics from calculus: the sign of the derivative from an anchor, convexity and concavity."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import cast

from theorykit.errors import ProofError
from theorykit.kernel.derivatives import derivative
from theorykit.kernel.goal import Goal, context, gap
from theorykit.kernel.normal_form.ratio import Ratio, constant
from theorykit.kernel.rules.algebra import Cases, Have
from theorykit.kernel.rules.calculus import Concave, Convex, Monotone
from theorykit.kernel.values import Undecided
from theorykit.prover.algebra.expressions import Form, assemble, size, times
from theorykit.prover.algebra.polynomials import coefficients, split
from theorykit.prover.algebra.roots import bounds_on, zeros
from theorykit.prover.search.comparison import INEQUALITIES, Comparison, on
from theorykit.prover.search.engine import Plan
from theorykit.prover.search.sampler import consequences
from theorykit.prover.tactics.functions import prefers_logarithms
from theorykit.terms import (
    ONE,
    OO,
    ZERO,
    Call,
    Expr,
    Link,
    Rel,
    Var,
    call,
    fresh,
    number,
    replace,
    variables,
    walk,
)

_MAX_POINT = 20  # nodes of a point worth putting in
_MAX_SIZE = 150  # nodes of a function worth differentiating


def tightest(view: Comparison, x: Var, way: str) -> list[Rel]:
    """The bounds on one side of a variable that no other is seen to beat."""
    found = [b for b in bounds_on(x, view.given) if way in b.sign]
    found.sort(key=lambda b: ("=" in b.sign, size(b.rhs)))
    kept: list[Rel] = []
    for bound in found:

        def beats(a: Rel, b: Rel) -> bool:
            return view.samples.allow(Rel(a.rhs, ">=" if way == ">" else "<=", b.rhs))

        if not any(beats(other, bound) for other in kept):
            kept = [other for other in kept if not beats(bound, other)] + [bound]
    return kept


@dataclass
class _Curve:
    """A restatement of the claim, as a function of one variable on an interval."""

    view: Comparison
    x: Var
    claim: Rel
    lower: list[Rel]
    upper: list[Rel]

    @cached_property
    def inside(self) -> tuple[Link, ...]:
        fixed = [link for link in self.view.given if self.x.name not in variables(link)]
        edges = [Rel(self.x, ">" if ">" in b.sign else "<", b.rhs) for b in self.lower + self.upper]
        return context((*fixed, *edges)).given

    @cached_property
    def form(self) -> Form:
        return self.view.search.form(self.inside)

    @cached_property
    def rate(self) -> Ratio:
        self.view.search.spend()
        return self.form.settle(derivative(gap(self.claim)[0], self.x))[0]

    @cached_property
    def slope(self) -> Expr:
        termwise = self.form.termwise(derivative(gap(self.claim)[0], self.x))
        return min(self.form.readable(self.rate), termwise, key=size)

    @cached_property
    def bend(self) -> Expr:
        self.view.search.spend()
        return self.form.readable(self.form.settle(derivative(self.slope, self.x))[0])

    def signs(self, term: Expr) -> set[int]:
        """The signs that a term is seen to take inside the interval."""
        return self.view.search.samples(self.inside, self.view.goal.names).signs(term)

    def plan(self, claim: Rel, then: Plan) -> Plan:
        """Keep what the bounds say of the other variables, restate the claim, and go on."""
        plan = self.view.via(claim, then)
        for lemma in self._lost:
            plan = Plan(Have(lemma), (None, plan))
        return plan

    @cached_property
    def _lost(self) -> list[Rel]:
        kept = self.view.search.samples(self.inside, self.view.goal.names)
        return [c for c in consequences(bounds_on(self.x, self.view.given)) if not kept.allow(c)][
            :2
        ]

    def near(self, *ends: Expr) -> tuple[Rel, list[tuple[Expr, ...]]]:
        """The claim in a form whose limits the kernel can take, and what vanishes at each end."""
        form, x = self.view.form, self.x
        ratio = form.read(gap(self.claim)[0])
        if ends == (OO,):
            t = Var(fresh("t", self.view.goal.names))
            fixed = [link for link in self.view.given if x.name not in variables(link)]
            far = [replace(b, {x: 1 / t}) for b in self.lower]
            inverse = self.view.search.form((*fixed, Rel(t, ">", ZERO), *far))
            tree = assemble(
                inverse.collected(inverse.settle(replace(gap(self.claim)[0], {x: 1 / t}))[0])
            )
            return Rel(replace(tree, {t: 1 / x}), self.view.sign, ZERO), [(1 / x,)]
        vanishing: list[tuple[Expr, ...]] = [() for _ in ends]
        terms = []
        for index in form.of_kind(ratio, "ln"):
            base, cs = form.atoms[index].args[0], coefficients(ratio, index)
            u = form.tree(base)
            for place, end in enumerate(ends):
                if len(cs) == 2 and self.view.samples.signs(replace(u, {x: end})) == {0}:
                    vanishing[place] += (u * call("ln", u),)
                    terms.append(times(form.factored(cs[1] / base), u * call("ln", u)))
                    ratio = cs[0]
                    break
        if not terms:
            return self.claim, vanishing
        return Rel(sum(terms, form.readable(ratio)), self.view.sign, ZERO), vanishing

    def levels(self) -> Iterator[Expr]:
        """Points where the slope is seen to be zero."""
        others = [Var(name) for name in sorted(variables(self.slope) - {self.x.name})]
        guesses = [ZERO, ONE, *zeros(self.form, self.rate, self.x), *others, number(Fraction(1, 2))]
        samples = self.view.samples
        for at in dict.fromkeys(guess for guess in guesses if size(guess) <= _MAX_POINT):
            inside = all(
                samples.allow(Rel(at, ">=" if ">" in b.sign else "<=", b.rhs))
                for b in self.lower + self.upper
            )
            is_near = samples.signs(at * 0) and (inside or samples.split_by(Rel(self.x, ">=", at)))
            if is_near and samples.signs(replace(self.slope, {self.x: at})) <= {0}:
                yield at


def _restatements(view: Comparison, x: Var) -> Iterator[Rel]:
    """Multiples of the claim that may have a simpler derivative: a function is left bare."""
    form, core = view.form, view.core
    ratios = [view.ratio]
    for index in form.moving(core, x):
        cs = coefficients(core, index)
        if form.atoms[index].op == "ln" and len(cs) == 2 and x.name in form.names(cs[1]):
            ratios.append(core / cs[1])
    ratios.append(core)
    powers = [i for i in form.moving(core, x) if form.atoms[i].op == "exp"]
    ratios += [core / monomial for monomial, _ in split(core, powers)[:3] if powers]
    kept: list[Ratio] = []
    for ratio in ratios:
        if all(x.name in form.names(ratio / other) for other in kept):
            scale = form.factored(core / ratio)
            way = view.seen_sign(scale)
            if (
                way
                and not view.samples.signs(1 / scale) & {0}
                and None not in view.samples.each_sign(scale)
            ):
                kept.append(ratio)
                is_own = ratio == view.ratio and _is_smooth(view.claim, x)
                tidy = form.relation(ratio * constant(way), view.sign)
                is_own = (
                    is_own and size(view.gap) <= size(gap(tidy)[0]) + 6 and not _undoes(view.claim)
                )
                yield view.claim if is_own else tidy


def _undoes(claim: Rel) -> bool:
    """Whether a claim holds the logarithm of a power, which is better taken first."""
    logs = [term for term in walk(claim) if isinstance(term, Call) and term.op == "ln"]
    inner = [term for log in logs for term in walk(log) if isinstance(term, Call)]
    return any(t.op == "^" and variables(t.args[1]) for t in inner) or any(
        isinstance(log.args[0], Call) and log.args[0].op == "exp" for log in logs
    )


def _is_smooth(claim: Rel, x: Var) -> bool:
    try:
        derivative(gap(claim)[0], x)
    except ProofError:
        return False
    return True


def _curves(view: Comparison) -> list[_Curve]:
    """The claim and its restatements, along each variable in which they can be differentiated."""
    key = _Curve, view.goal
    if key not in view.search.memory:
        curves = []
        for x in view.variables if view.is_prime and not prefers_logarithms(view) else ():
            lower, upper = tightest(view, x, ">"), tightest(view, x, "<")
            for claim in _restatements(view, x):
                if size(gap(claim)[0]) <= _MAX_SIZE and _is_smooth(claim, x):
                    curves.append(_Curve(view, x, claim, lower, upper))
        view.search.memory[key] = curves
    return cast(list[_Curve], view.search.memory[key])


@on(*INEQUALITIES)
def worst_case(view: Comparison) -> Iterator[Plan]:
    """Of several variables, move one to its bound, where the slope's sign is routine."""
    curves = _curves(view) if len(view.variables) > 1 else []
    for c in sorted(curves, key=lambda c: len(view.form.moving(view.core, c.x))):
        with suppress(Undecided, ProofError):
            for start, stops in ((c.lower, c.upper), (c.upper, c.lower)):
                if len(start) == 1 and (holds := view.search.samples(c.inside, view.goal.names)):
                    at_start = replace(c.claim, {c.x: start[0].rhs})
                    grows = Rel(c.slope, ">=" if start is c.lower else "<=", ZERO)
                    is_defined = None not in holds.each_sign(gap(at_start)[0] * 0)
                    if (
                        is_defined
                        and holds.allow(grows)
                        and view.search.prove(Goal(c.inside, grows), 0)
                    ):
                        yield c.plan(c.claim, Plan(Monotone(c.x, start[0], tuple(stops), c.slope)))
                        return


@on(*INEQUALITIES)
def convexity(view: Comparison) -> Iterator[Plan]:
    """The gap is least where its slope is zero, or at the ends."""
    for c in _curves(view):
        with suppress(Undecided, ProofError):
            if {-1, 1} <= c.signs(c.slope) and -1 not in c.signs(c.bend):
                for at in c.levels():
                    yield c.plan(
                        c.claim, Plan(Convex(c.x, at, (*c.lower, *c.upper), c.slope, c.bend))
                    )


@on(*INEQUALITIES)
def monotonicity(view: Comparison) -> Iterator[Plan]:
    """The gap grows away from an end of the interval, or from a point inside it."""
    for c in _curves(view):
        with suppress(Undecided, ProofError):
            signs = c.signs(c.slope)
            starts = [] if -1 in signs else [(b, c.upper) for b in c.lower]
            if 1 not in signs:
                starts += [(b, c.lower) for b in c.upper or [Rel(c.x, "<", OO)]]
            for start, stops in starts:
                claim, (vanishing,) = c.near(start.rhs)
                yield c.plan(claim, Plan(Monotone(c.x, start, tuple(stops), c.slope, vanishing)))
            for at in c.levels() if {-1, 1} <= signs else ():
                right = Rel(c.x, ">=", at)
                if view.samples.allow(Rel((c.x - at) * c.slope, ">=", ZERO)):
                    rising = Plan(Monotone(c.x, right, tuple(c.upper), c.slope))
                    falling = Plan(Monotone(c.x, Rel(c.x, "<", at), tuple(c.lower), c.slope))
                    yield c.plan(c.claim, Plan(Cases(right), (rising, falling)))


@on(*INEQUALITIES)
def concavity(view: Comparison) -> Iterator[Plan]:
    """The gap is concave, so it is least at an end."""
    for c in _curves(view):
        with suppress(Undecided, ProofError):
            if c.lower and c.upper and 1 not in c.signs(c.bend):
                lo, hi = c.lower[0], c.upper[0]
                claim, vanishing = c.near(lo.rhs, hi.rhs)
                yield c.plan(claim, Plan(Concave(c.x, lo, hi, c.slope, c.bend, *vanishing)))


@on(*INEQUALITIES)
def turning_points(view: Comparison) -> Iterator[Plan]:
    """Split the interval where the gap is level, or on which of two bounds is the tighter."""
    for x in view.variables:
        for bounds in (tightest(view, x, ">"), tightest(view, x, "<")):
            if len(bounds) > 1:
                yield Plan(Cases(Rel(bounds[0].rhs, "<=", bounds[1].rhs)))
    for c in _curves(view):
        with suppress(Undecided, ProofError):
            for at in c.levels() if {-1, 1} <= c.signs(c.slope) else ():
                if view.samples.split_by(Rel(c.x, ">", at)) and view.samples.split_by(
                    Rel(c.x, ">=", at)
                ):
                    yield Plan(Cases(Rel(c.x, ">=", at)))
