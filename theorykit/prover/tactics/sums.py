"""Tactics for finite sums and series."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from theorykit.kernel.goal import Goal, InDomain, context, in_range, term_at
from theorykit.kernel.rules.algebra import Bounds, Rearrange, Rewrite, says
from theorykit.kernel.rules.sums import Converges, Differences, SplitSum, Telescope, Termwise
from theorykit.kernel.values import Undecided
from theorykit.prover.algebra.expressions import Form, added, times
from theorykit.prover.algebra.polynomials import coefficients
from theorykit.prover.algebra.summation import (
    Match,
    antidifference,
    bases,
    matches,
    moved,
    standard,
    straightened,
)
from theorykit.prover.algebra.trees import without_units
from theorykit.prover.search.comparison import INEQUALITIES, Comparison, on
from theorykit.prover.search.engine import STEP, Plan, Search
from theorykit.prover.tactics.estimates import using
from theorykit.terms import (
    MIRRORED,
    ONE,
    OO,
    ZERO,
    Call,
    Expr,
    Rel,
    Sign,
    Sum,
    Var,
    call,
    children,
    fresh,
    number,
    replace,
    variables,
    walk,
)

_GOSPER = 30 * STEP
_TERMWISE, _SPLIT = Plan(Termwise()), Plan(SplitSum())


def _sums(view: Comparison) -> list[Sum]:
    """The sums that are left in the normal form, as they were written."""
    trees = [view.form.atom_tree(i) for i in range(len(view.form.atoms))]
    written = [term for term in walk(view.claim) if isinstance(term, Sum)]
    return [s for s in dict.fromkeys(written) if s in trees]


def _part(total: Sum, lo: Expr, hi: Expr) -> Sum:
    return Sum(total.body, total.index, lo, hi)


def _split(whole: Sum, at: Expr) -> tuple[Sum, Sum]:
    """The terms up to `at`, and those after."""
    return _part(whole, whole.lo, at), _part(whole, moved(at, 1), whole.hi)


@on(">", ">=", "=")
def last_term(view: Comparison) -> Iterator[Plan]:
    """Make a sum as short as one that a hypothesis, or the rest of the claim, speaks of."""
    known = [t for link in (*view.given, view.claim) for t in walk(link) if isinstance(t, Sum)]
    for total in _sums(view):
        for other in known:
            if other != total and other == _part(total, total.lo, other.hi) and other.hi != OO:
                head, tail = _split(total, other.hi)
                yield Plan(Rewrite(total, head + tail), (_SPLIT,))


def _as_standard(total: Sum, match: Match, then: Plan | None = None) -> Plan:
    """Put the standard sums for a sum, and their values for those."""
    if match.drop:
        head, tail = _split(total, moved(total.lo, match.drop - 1))
        return Plan(Rewrite(total, head + tail), (_SPLIT, _as_standard(tail, Match(match.parts))))
    if match.skip:
        whole = _part(total, moved(total.lo, -match.skip), total.hi)
        head = _part(total, whole.lo, moved(total.lo, -1))
        split = Plan(Rearrange(Rel(whole, "=", head + total), number(-1)), (_SPLIT,))
        return Plan(Rewrite(total, whole - head), (split, _as_standard(whole, Match(match.parts))))
    for _, rule in match.parts:
        then = Plan(Rewrite(standard(rule).lhs, standard(rule).rhs), (Plan(rule), then))
    assert then is not None
    return then if match.model == total else Plan(Rewrite(total, match.model), (_TERMWISE, then))


@on(">", ">=", "=")
def standard_sum(view: Comparison) -> Iterator[Plan]:
    """Evaluate a sum by the table, or take a sum of sums apart."""
    for total in _sums(view):
        for match in islice(matches(total, view.given, view.goal.names), 2):
            rule = match.parts[0][1]
            yield Plan(rule) if says(standard(rule), view.claim) else _as_standard(total, match)
        if (apart := _apart(total)) is not None:
            yield Plan(Rewrite(total, apart), (_TERMWISE,))
        if total.hi != OO and total.index not in variables(total.body):
            yield _by_differences(total, total.body * Var(total.index), Var(total.index))


def _by_differences(total: Sum, primitive: Expr, k: Var) -> Plan:
    value = replace(primitive, {k: total.hi + 1}) - replace(primitive, {k: total.lo})
    return Plan(Rewrite(total, value), (Plan(Differences(Sum(primitive, k.name, ZERO, OO))),))


def _apart(total: Sum) -> Expr | None:
    match total.body:
        case Call("+" | "-" as op, terms) if total.hi == OO or any(
            isinstance(t, Call) and t.op == "binomial" for t in walk(total)
        ):
            return Call(op, tuple(Sum(term, total.index, total.lo, total.hi) for term in terms))
    return None


def convergence(search: Search, goal: Goal) -> Iterator[Plan]:
    """A series converges because it is standard, telescopes, or lies below a standard one."""
    if not (isinstance(goal.claim, InDomain) and isinstance(total := goal.claim.term, Sum)):
        return
    for match in islice(matches(total, goal.given, goal.names), 2):
        if match.model == total:
            yield Plan(match.parts[0][1])
        else:
            yield Plan(Converges(match.model, moved(total.lo, match.drop), number(match.skip)))
    for first in (ZERO, ONE) if variables(total.lo) else ():  # the tail of a standard series
        whole = _part(total, first, OO)
        if any(matches(whole, goal.given, goal.names)):
            yield Plan(Converges(whole, total.lo, total.lo - first))
    if (apart := _apart(total)) is not None:
        yield Plan(Converges(apart, total.lo))
    if (remainder := _remainder(search, goal, total)) is not None:
        yield Plan(Telescope(remainder))
    for model in _majorants(total):
        yield Plan(Converges(model, total.lo, dominated=True))


def _majorants(total: Sum) -> Iterator[Sum]:
    """Series with a straightened exponent or made of one factor, and that of inverse squares."""
    k = Var(total.index)
    yield from (Sum(body, k.name, total.lo, OO) for body in straightened(total.body, k, total.lo))
    powers = [t for t in walk(total.body) if isinstance(t, Call) and t.op == "^" and t.args[1] == k]
    for body in (*powers[:1], *(1 / power for power in powers[:1]), 1 / k**2):
        if body != total.body:
            yield Sum(body, total.index, total.lo, OO)


def _remainder(search: Search, goal: Goal, total: Sum) -> Sum | None:
    """The tail of a telescoping series, as a function of `1/k`."""
    k, t = (Var(fresh(stem, goal.names | {total.index} - {stem})) for stem in (total.index, "t"))
    search.spend(_GOSPER)
    body = term_at(total, k)
    closed = _difference_of(body, k) or antidifference(body, k)
    if closed is None:
        return None
    form = search.form((*goal.given, Rel(t, ">", ZERO)))
    tail = form.tree(form.settle(-replace(closed, {k: 1 / t}))[0])
    return Sum(replace(tail, {t: 1 / k}), k.name, total.lo, OO)


def _difference_of(body: Expr, k: Var) -> Expr | None:
    """`F`, if the body is written as `F(k + 1) - F(k)` or the like."""
    if isinstance(body, Call) and body.op == "-":
        first, second = body.args
        for guess in (second, -first, replace(first, {k: k - 1}), -replace(second, {k: k - 1})):
            with suppress(Undecided):
                if not Form().settle(replace(guess, {k: k + 1}) - guess - body)[0]:
                    return guess
    return None


@on(">", ">=", "=")
def telescoping(view: Comparison) -> Iterator[Plan]:
    """Put in a closed form that SymPy proposes, and prove it by induction or by telescoping."""
    for total in _sums(view):
        if total.hi == OO:
            if (remainder := _remainder(view.search, view.goal, total)) is not None:
                yield Plan(
                    Rewrite(total, term_at(remainder, total.lo)), (Plan(Telescope(remainder)),)
                )
            continue
        k, bounds = in_range(total, view.goal.names)
        view.search.spend(_GOSPER)
        body = term_at(total, k)
        if (closed := _difference_of(body, k) or antidifference(body, k)) is not None:
            form = view.search.form(context((*view.given, *bounds)).given)
            yield _by_differences(total, form.factored(form.settle(closed)[0]), k)


@on(">", ">=", "=")
def termwise(view: Comparison) -> Iterator[Plan]:
    """Compare sums of one length term by term."""
    form, rest = view.form, view.core
    sides: tuple[list[Expr], list[Expr]] = [], []
    for index in form.of_kind(rest, "sum"):
        cs = coefficients(rest, index)
        if len(cs) != 2 or form.of_kind(cs[1], "sum"):
            return
        rest, is_negative = cs[0], view.seen_sign(form.tree(cs[1])) < 0
        weight = form.factored(-cs[1] if is_negative else cs[1])
        sides[is_negative].append(times(weight, form.atom_tree(index)))
    if any(sides) and not rest:
        lhs, rhs = map(added, sides)
        yield view.via(Rel(lhs, view.sign, rhs), _TERMWISE)


@on(*INEQUALITIES)
def sum_bounds(view: Comparison) -> Iterator[Plan]:
    """Bound a sum by its first or last term, or by the standard sum of which it is a part."""
    for total in _sums(view):
        for lemma, proof in _estimates(view, total):
            if view.samples.define(lemma.rhs) and view.samples.allow(lemma):
                yield from using(Comparison(view.search, view.goal), lemma, proof)


def _estimates(view: Comparison, total: Sum) -> Iterator[tuple[Rel, Plan]]:
    k = Var(total.index)
    tops = [
        t.args[0]
        for t in walk(total.body)
        if isinstance(t, Call) and t.op == "binomial" and t.args[1] == k
    ]
    if total.hi != OO and total.index not in view.goal.names:
        for end in [top for top in tops if top != total.hi][:1] or [OO]:
            if view.strict:
                yield _extended(total, total, end, ">")
            yield _extended(total, total, end)
            if end != OO:  # Chernoff's trick: weigh the terms so that those added are small
                weighted = Sum(
                    total.body * (total.hi / end) ** (k - total.hi), k.name, total.lo, total.hi
                )
                yield _extended(total, weighted, end)
        for n in tops[:1]:
            yield from _tail_bound(total, n)
    signs: tuple[Sign, ...] = ("<=", ">=")
    for sign in signs:
        for end in (total.lo, total.hi) if total.hi != OO else ():
            level = Sum(term_at(total, end), fresh(k.name, view.goal.names), total.lo, total.hi)
            if k.name in variables(total.body):
                yield Rel(total, sign, level), _TERMWISE
        for model in _majorants(total) if total.hi == OO else _expansions(view, total):
            yield Rel(total, sign, model), _TERMWISE
        yield Rel(total, sign, ZERO), _TERMWISE
        head, tail = _split(total, total.lo)
        first = Plan(Rewrite(total, head + tail), (_SPLIT,))
        yield Rel(total, sign, term_at(total, total.lo)), first


def _tail_bound(total: Sum, n: Expr) -> Iterator[tuple[Rel, Plan]]:
    """Chernoff's trick with the best weight, for either tail of the binomial theorem's sum."""
    k, is_upper = Var(total.index), total.hi == n
    if is_upper != (total.lo == ZERO):
        edge, (a, b) = total.lo if is_upper else total.hi, bases(total.body, k, n)
        weight = without_units(edge * b / ((n - edge) * a)) ** (k - edge)
        weighted = Sum(total.body * weight, k.name, total.lo, total.hi)
        yield _preceded(total, weighted) if is_upper else _extended(total, weighted, n)


def _preceded(total: Sum, weighted: Sum) -> tuple[Rel, Plan]:
    """A sum is at most the whole of one that starts from 0, with terms at least as large."""
    whole, head = (_part(weighted, ZERO, hi) for hi in (total.hi, moved(total.lo, -1)))
    both = Plan(Bounds((Rel(head, ">=", ZERO), Rel(weighted, ">=", total))), (_TERMWISE, _TERMWISE))
    rest = Plan(Rearrange(Rel(head + (weighted - total), ">=", ZERO)), (both,))
    return Rel(total, "<=", whole), Plan(Rewrite(whole, head + weighted), (_SPLIT, rest))


def _expansions(view: Comparison, total: Sum) -> Iterator[Sum]:
    """The powers in the claim that the binomial theorem expands to sums as long as this one."""
    k, n = Var(total.index), total.hi
    if total.lo == ZERO and k.name not in view.goal.names:
        for term in dict.fromkeys(walk(view.claim)):
            is_power = isinstance(term, Call) and term.op == "^" and term.args[1] == n
            if is_power and variables(term) <= view.goal.names:
                a = view.form.tree(view.form.read(children(term)[0] - 1))
                yield Sum(call("binomial", n, k) * a**k, k.name, ZERO, n)


def _extended(total: Sum, weighted: Sum, end: Expr, sign: Sign = ">=") -> tuple[Rel, Plan]:
    """A sum is at most the whole of a longer one with terms at least as large."""
    whole = _part(weighted, total.lo, end)
    head, tail = _split(whole, total.hi)
    facts = Rel(tail, sign, ZERO), Rel(head, ">=", total)
    if weighted == total:
        rest = Plan(Rearrange(facts[0]), (_TERMWISE,))
    else:
        both = Plan(Bounds(facts), (_TERMWISE, _TERMWISE))
        rest = Plan(Rearrange(Rel(tail + (head - total), sign, ZERO)), (both,))
    return Rel(total, MIRRORED[sign], whole), Plan(Rewrite(whole, head + tail), (_SPLIT, rest))
