"""Which series, integrals and suprema may be taken to exist."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction

from flint import arb

from theorykit.kernel.binders.functions import KNOWN, is_call
from theorykit.kernel.binders.scope import is_endless, is_finite
from theorykit.kernel.binders.writing import base_of
from theorykit.kernel.effort import MAX_STEP_WORK, allowing
from theorykit.kernel.sequent import belongs, conditions
from theorykit.kernel.values import PRECISIONS, Evaluator, Undecided, Undefined, precision
from theorykit.terms import (
    INTEGERS,
    ONE,
    OO,
    REALS,
    Apply,
    Binder,
    Call,
    Expr,
    Rel,
    Var,
    as_link,
    at,
    call,
    children,
    conjuncts,
    is_scalar,
    number,
    variables,
    walk,
)

_FAR = (2**7, 2**10, 2**13)  # the distances at which terms are looked at


def unknown_calls(total: Binder) -> set[Apply]:
    """Return the applications of unknown functions that move with a binder's index."""
    calls = (t for t in walk(total.body) if isinstance(t, Apply) and not is_call(t, *KNOWN))
    return {t for t in calls if total.index in variables(t)}


def is_limit(total: Binder) -> bool:
    """Return whether a sum, an integral or a mean is more than a sum of finitely many terms."""
    kind = total.domain.op if isinstance(total.domain, Call) else None
    if kind is None:
        return total.op != "sum"
    return kind != "coordinates" and not is_finite(total.domain)


def is_bounded_interval(domain: Expr) -> bool:
    """Return whether a set is an interval with two finite ends."""
    is_interval = isinstance(domain, Call) and domain.op == "interval"
    return is_interval and not any(map(is_endless, children(domain)))


def degree(total: Binder) -> int | None:
    """Return `n`, for the integral of `x^n` between finite limits."""
    match total.domain:
        case Call("interval", ends) if total.op == "integral" and not any(map(is_endless, ends)):
            base, n = base_of(total.body)
            if base == Var(total.index) and n > 0 and n.denominator == 1:
                return int(n)
            return 0 if total.body == ONE else None
    return None


def is_summable(total: Binder) -> bool:
    """Return whether a total may be taken to exist.

    A series or integral of known functions alone may not be: it could plainly diverge.
    """
    if total.op not in ("sum", "integral") or is_finite(total.domain):
        return True
    return degree(total) is not None or bool(unknown_calls(total))


def may_telescope(total: Binder) -> bool:
    """Return whether a series holds two terms of one sequence, like `a[k] - a[k + 1]`.

    Its parts need not converge when it does, and taking it apart would lose their limit.
    """
    calls = unknown_calls(total)
    is_series = total.op == "sum" and isinstance(total.domain, Call) and total.domain.op == "range"
    return is_series and not is_finite(total.domain) and len({f.symbol for f in calls}) < len(calls)


def is_doubtful(term: Expr) -> bool:
    """Return whether a term is a total that could fail to exist though its body is defined.

    On a bounded interval, a body that is defined for every real number is taken to be bounded.
    """
    if isinstance(term, Binder) and term.op == "argmin":
        return not (isinstance(term.domain, Call) and is_finite(term.domain))
    if not isinstance(term, Binder) or term.op not in ("sum", "prod", "integral", "sup"):
        return False
    match term.domain:
        case Call("interval", ends) if not any(map(is_endless, ends)):
            return any(term.index in variables(need) for need in conditions(term.body))
        case Call("coordinates"):
            return False
    return not is_finite(term.domain)


def seems_to_diverge(term: Expr) -> bool:
    """Return whether a total of known numbers has terms that are too large towards an end.

    This is a guess from three terms, so it is a ground only for refusing a proof.
    """
    if not (isinstance(term, Binder) and is_doubtful(term) and term.op not in ("prod", "argmin")):
        return False
    if variables(term) or not is_scalar(term.body):
        return False
    for places in _approaches(term):
        with (
            allowing(MAX_STEP_WORK),
            precision(PRECISIONS[1]),
            suppress(Undecided, Undefined),
        ):
            sizes = [_size(term, x, scale) for x, scale in places]
            if term.op == "sup" and sizes[0] + 1 < sizes[1] and sizes[1] + 1 < sizes[2]:
                return True
            if term.op != "sup" and 0 < sizes[0] < sizes[1] * 1.01 < sizes[2] * 1.02:
                return True
    return False


def _approaches(total: Binder) -> Iterator[list[tuple[Expr, Fraction]]]:
    """Yield places ever nearer to each open end, each with the width that it stands for."""
    ends: Iterable[Expr] = (-OO, OO)
    if isinstance(total.domain, Call) and total.domain not in (REALS, INTEGERS):
        is_open = total.domain.op == "interval"
        ends = (end for end in total.domain.args if is_open or is_endless(end))
    links = (link for link in map(as_link, conjuncts(total.where)) if isinstance(link, Rel))
    edges = (side for link in links for side in (link.lhs, link.rhs))
    for end in (*ends, *(x for x in edges if not variables(x))):
        if is_endless(end):
            yield [(number(k if end == OO else -k), Fraction(k)) for k in _FAR]
        else:
            for way in (1, -1):
                yield [(end + Fraction(way, k), Fraction(1, k)) for k in _FAR]


def _size(total: Binder, x: Expr, width: Fraction) -> arb:
    body, where = at(total, x)
    numbers = Evaluator({})
    for need in (*belongs(x, total.domain), *conjuncts(where)):
        if (link := as_link(need)) is None or not numbers.holds(link):
            raise Undecided
    return arb(numbers.value(body if total.op == "sup" else call("abs", body) * width))
