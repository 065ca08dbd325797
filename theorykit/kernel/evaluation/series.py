"""Sums at a point that cannot be added up term by term.

A series is enclosed, or shown to diverge, if the ratio `t(k+1)/t(k)` of its terms is a constant
times a rational function of `k`. It is also enclosed if that ratio has a factor `exp(-c*k)`, as
it has for the terms `exp(-k^2)`.
"""

from __future__ import annotations

from fractions import Fraction

from flint import arb, ctx, fmpq, fmpq_mpoly, fmpq_poly

from theorykit.kernel.goal import InDomain, context, power_domains
from theorykit.kernel.normal_form.field import Field
from theorykit.kernel.normal_form.ratio import Ratio
from theorykit.kernel.ranges import Ranges, rounded
from theorykit.kernel.values import Evaluator, Undecided, Undefined, Value, exact
from theorykit.terms import (
    ZERO,
    Call,
    Expr,
    IsInt,
    Link,
    Rel,
    Sum,
    Var,
    number,
    replace,
    walk,
)


def enclose_sum(at: Evaluator, total: Sum, lo: int, hi: int) -> arb:
    """A long sum, in ever longer runs. The terms of a run lie in the body's value on its ball."""
    fineness = at.max_terms // (hi - lo).bit_length()
    if not fineness or any(isinstance(term, Sum) for term in walk(total.body)):
        raise Undecided
    at.count_terms(at.max_terms // 8)  # room for a few, but not for one in each term of a series
    result, start = arb(0), lo
    while start <= hi:
        end = min(start + (start - lo) // fineness, hi)
        run = Evaluator(at.closed_point())
        run.memo[Var(total.index)] = _between(fmpq(start), fmpq(end))
        result += (end - start + 1) * run.value(total.body)
        start = end + 1
    return result


def sum_series(at: Evaluator, series: Sum, field: Field) -> Value:
    """The value of a series with no free variables. `field` knows the signs of its constants."""
    lo = at.integer(series.lo)
    start = max(lo, 0) + min(ctx.prec // 2, 1000)  # the tail is the terms from here on
    head, first = at.partial_sum(series, lo, start - 1), at.term(series, start)
    k = Var(series.index)
    in_tail = (IsInt(k), Rel(k, ">=", number(start)))
    field.integers.add(k)
    field.learn(Rel(k, ">", ZERO))
    now, then = field.settle(series.body, replace(series.body, {k: k + 1}))
    tail: Value = fmpq(0)
    if now:
        if not (first > 0 or first < 0):
            raise Undecided
        up, down, has_exponential = _polynomials(field.reduce(then / now), k, field)
        if not (_positive(up, start) and _positive(down, start)):
            raise Undecided
        scale = at.term(series, start + 1) / first * down(start) / up(start)
        if has_exponential:
            terms = at.term(series, start + 2) / at.term(series, start + 1)
            if not 0 < terms * down(start + 1) / up(start + 1) / scale < 1:
                raise Undecided
        tail = first * _tail(scale, up, down, start, shrinks=has_exponential)
    if not _defined(series.body, in_tail):
        raise Undecided
    return head + tail


def _polynomials(ratio: Ratio, k: Var, field: Field) -> tuple[fmpq_poly, fmpq_poly, bool]:
    """Monic polynomials in `k` whose quotient is the ratio, up to a factor that is free of `k`.

    If the last value is true, the ratio also has a factor `exp(c*k)`.
    """
    index = field.read(k).atom
    if index is None:
        raise Undecided
    up, down, has_exponential = fmpq_poly([1]), fmpq_poly([1]), False
    for p, n in ratio.factors()[1]:
        atom = field.kind(p)
        if p.atoms == [index]:
            monic = _univariate(p.top / p.top.leading_coefficient(), index)
            up, down = (up * monic**n, down) if n > 0 else (up, down * monic**-n)
        elif atom and atom.op == "exp" and k.name not in field.names(atom.args[0] / field.read(k)):
            has_exponential = True
        elif k.name in field.names(p):
            raise Undecided
    return up, down, has_exponential


def _univariate(p: fmpq_mpoly, index: int) -> fmpq_poly:
    return sum(
        (c * fmpq_poly([0, 1]) ** int(powers[index]) for powers, c in p.terms()), fmpq_poly()
    )


def _positive(p: fmpq_poly, start: int, strictly: bool = True) -> bool:
    """Whether the coefficients about `start` show that `p > 0` (or `>= 0`) from there on."""
    shifted = p(fmpq_poly([start, 1]))
    return all(c >= 0 for c in shifted.coeffs()) and (p(start) > 0 or not strictly)


def _tail(scale: Value, up: fmpq_poly, down: fmpq_poly, start: int, shrinks: bool) -> Value:
    """The tail in units of its first term, when `t(k+1)/t(k) = scale * up(k)/down(k)`.

    If the scale `shrinks` as `k` grows, it is given at `start`, and the tail can only be enclosed.
    """

    def always(p: fmpq_poly) -> bool:
        return _positive(p, start, strictly=False)

    size = abs(scale) if isinstance(scale, arb) else max(scale, -scale)
    ends = [rounded(size, way)[0] for way in (-1, 1)]
    if not (isinstance(ends[0], Fraction) and isinstance(ends[1], Fraction)):
        raise Undecided
    least, most = exact(ends[0]) * up, exact(ends[1]) * up
    early, late = fmpq_poly([-(start // 2), 1]), fmpq_poly([start, 1])
    # Terms that do not shrink diverge; so do terms of one sign that shrink no faster than 1/k.
    if always(least - down) or (scale > 0 and always((early + 1) * least - early * down)):
        raise Undecided if shrinks else Undefined
    q = (1 + max(most(start) / down(start), exact(ends[1]) * (up.degree() == down.degree()))) / 2
    if q < 1 and always(q * down - most):  # below a geometric series
        return _between(fmpq(int(scale > 0)), 1 / (1 - q))
    if shrinks:
        raise Undecided
    if scale < 0 and always(late * down - (late + 1) * most):  # alternating, and O(1/k)
        return _between(fmpq(0), fmpq(1))
    # Kummer: if w(k) t(k) - w(k+1) t(k+1) >= t(k)/2, the tail telescopes to 2 w t at most.
    for weight in (early + start // 2, late):
        if scale > 0 and always((weight - fmpq(1, 2)) * down - (weight + 1) * most):
            return _between(fmpq(1), 2 * weight(start))
    raise Undecided


def _between(lo: fmpq, hi: fmpq) -> arb:
    return arb(lo).union(arb(hi))


def _defined(body: Expr, in_tail: tuple[Link, ...]) -> bool:
    # A field of its own: one that has read the body has taken it to be defined.
    ranges, field = Ranges(in_tail), Field(in_tail)

    def shown(need: Link | InDomain) -> bool:
        match need:
            case Rel():
                return ranges.shows(need)
            case IsInt():
                return field.is_integer(field.read(need.value))
            case InDomain(Call("^", (base, exponent))):
                return any(all(map(shown, way)) for way in power_domains(base, exponent))
        return False

    return all(g.given == in_tail and shown(g.claim) for g in context(in_tail).defining(body))
