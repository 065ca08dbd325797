"""Standard facts about arrays. Each gives its conditions, and what follows from them.

A fact is cited by applying its name to terms. It holds for all terms of which its statements are
well shaped and defined. Inside a `forall`, it is cited for every value of the index.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from inspect import signature
from typing import TypeAlias

from theorykit.errors import ProofError
from theorykit.kernel.binders.scope import is_finite
from theorykit.kernel.matrices.symbols import OWN, applied
from theorykit.terms import (
    ONE,
    OO,
    TRUE,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    at,
    bind,
    call,
    children,
    conjunction,
    fresh,
    variables,
    walk,
)

#: The conditions of a fact, and last its conclusion.
Statements: TypeAlias = tuple[Expr, ...]


def _operator(op: str) -> Callable[..., Expr]:
    return lambda *args: call(op, *args)


eq, le, lt, member = map(_operator, ("=", "<=", "<", "in"))
dot, inner, norm, pnorm, size = map(_operator, ("@", "inner", "norm", "pnorm", "abs"))
T, inv, det, spectral = map(_operator, ("transpose", "inv", "det", "spectral_norm"))
psd, pd, invertible, eye = map(_operator, ("psd", "pd", "invertible", "eye"))


def said(op: str, f: Expr, constant: Expr) -> Expr:
    """Return the hypothesis that a function of arrays is "smooth", "lipschitz" or the like."""
    return call(">", applied(f"{OWN}{op} {value(f, ZERO).symbol}", f, constant), ZERO)


def property_of(mark: Apply) -> str:
    """Return the property that the left side of such a hypothesis stands for."""
    return mark.name.removeprefix(OWN).partition(" ")[0]


def value(f: Expr, x: Expr) -> Apply:
    """Return the function that a name stands for, at a point."""
    if not isinstance(f, Var | Apply):
        raise ProofError("this is not the name of a function")
    return Apply(f.name, (*children(f), x), getattr(f, "marks", "") + "(")


def gradient(f: Expr, x: Expr) -> Expr:
    """Return the gradient of a function at a point. For a convex one it is some subgradient."""
    z = fresh("z", variables(f))
    return bind("grad", z, x, value(f, Var(z)))


def _above_tangent(f: Expr, x: Expr, y: Expr) -> Expr:
    return value(f, y) - value(f, x) - inner(gradient(f, x), y - x)


def _binder(term: Expr, *ops: str) -> Binder:
    if not (isinstance(term, Binder) and term.op in ops):
        raise ProofError(f"the fact is about {' or '.join(ops)}")
    return term


def _instance(statement: Expr, x: Expr) -> Statements:
    general = _binder(statement, "forall")
    body, where = at(general, x)
    return general, member(x, general.domain), where, body


def _total(term: Expr) -> Statements:
    total = _binder(term, "sum", "mean")
    return bind("forall", total.index, total.domain, psd(total.body), total.where), psd(total)


def _extreme(term: Expr) -> Statements:
    best = _binder(term, "argmin")
    there, where = at(best, best)
    x = Var(fresh(best.index, variables(best)))
    body, allowed = at(best, x)
    least = bind("forall", x.name, best.domain, le(there, body), allowed)
    return (conjunction((member(best, best.domain), where, least)),)


def _same_best(first: Expr, second: Expr, c: Expr, outer: Callable[[Expr], Expr]) -> Statements:
    """Objectives that differ by an increasing change have the same best points.

    Which of those is meant is taken to depend on nothing else.
    """
    a, b = (_binder(term, "argmin") for term in (first, second))
    x, y = (Var(fresh(name, variables(a) | variables(b) | variables(c))) for name in "xy")
    if (a.domain, at(a, x)[1]) != (b.domain, at(b, x)[1]):
        raise ProofError("the two run over different sets")
    rise = c * (outer(at(a, x)[0]) - outer(at(a, y)[0]))
    same = eq(at(b, x)[0] - at(b, y)[0], rise)
    for z in (y, x):
        same = bind("forall", z.name, a.domain, same, at(a, z)[1])
    return lt(0, c), same, eq(a, b)


def _long_triangle(term: Expr, p: Expr) -> Statements:
    total = _binder(term, "sum", "mean")
    if total.index in variables(p) or (total.op == "sum" and not is_finite(total.domain)):
        raise ProofError("the sum must be finite, and the exponent fixed")
    sizes = bind(total.op, total.index, total.domain, pnorm(total.body, p), total.where)
    return *_from_one(p), le(pnorm(total, p), sizes)


def _stationary(statement: Expr, x: Expr) -> Statements:
    """If `f(x) <= f(y)` for all `y`, or the reverse, the gradient at `x` is 0."""
    general = _binder(statement, "forall")
    match general:
        case Binder(domain=Call("space"), body=Call("<=" | ">=", sides)) if general.where == TRUE:
            still, body = sorted(sides, key=lambda side: general.index in variables(side))
            slope = bind("grad", general.index, x, body)
            # A subgradient could not be chosen to suit two sums that hold one unknown function.
            inside = (t for part in children(body) for t in walk(part))
            is_known = not any(
                isinstance(t, Apply) and general.index in variables(t) for t in inside
            )
            is_known &= not isinstance(body, Apply) or body.args[-1] == Var(general.index)
            if is_known and general.index not in variables(still):
                return general, member(x, general.domain), eq(still, at(slope, x)[0]), eq(slope, 0)
    raise ProofError("the statement does not say that a point is best")


FACTS: Mapping[str, Callable[..., Statements]] = {
    "lemma": lambda statement: (statement, statement),
    "instance": _instance,
    # Inverses
    "cancel left": lambda p, a, b: (invertible(p), eq(dot(p, a), dot(p, b)), eq(a, b)),
    "cancel right": lambda p, a, b: (invertible(p), eq(dot(a, p), dot(b, p)), eq(a, b)),
    "inverse": lambda a, n: (conjunction(eq(x, eye(n)) for x in (dot(a, inv(a)), dot(inv(a), a))),),
    "unit": lambda a, b, n: (eq(dot(a, b), eye(n)), eq(det(a) * det(b), 1)),
    "one-sided inverse": lambda a, b, n: (
        eq(dot(a, b), eye(n)),
        conjunction((eq(inv(a), b), eq(dot(b, a), eye(n)))),
    ),
    "product": lambda a, b: (eq(det(dot(a, b)), det(a) * det(b)),),
    "Sylvester": lambda a, b, m, n: (eq(det(eye(m) + dot(a, b)), det(eye(n) + dot(b, a))),),
    # Definite matrices
    "identity": lambda n: (pd(eye(n)),),
    "Gram": lambda b: (psd(dot(T(b), b)),),
    "congruence": lambda a, b: (psd(a), psd(dot(dot(T(b), a), b))),
    "semidefinite multiple": lambda c, a: (le(0, c), psd(a), psd(c * a)),
    "definite multiple": lambda c, a: (lt(0, c), pd(a), pd(c * a)),
    "semidefinite sum": lambda a, b: (psd(a), psd(b), psd(a + b)),
    "definite sum": lambda a, b: (pd(a), psd(b), pd(a + b)),
    "semidefinite total": _total,
    "definite inverse": lambda a: (pd(a), pd(inv(a))),
    "full rank": lambda a: (psd(a), invertible(a), pd(a)),
    "definite determinant": lambda a: (pd(a), lt(0, det(a))),
    "semidefinite determinant": lambda a: (psd(a), le(0, det(a))),
    "semidefinite trace": lambda a: (psd(a), le(0, call("trace", a))),
    "semidefinite form": lambda a, u: (psd(a), le(0, inner(u, dot(a, u)))),
    "definite form": lambda a, u: (pd(a), lt(0, inner(u, u)), lt(0, inner(u, dot(a, u)))),
    # Norms
    "square": lambda u: (le(0, inner(u, u)),),
    "Cauchy-Schwarz": lambda u, v: (le(size(inner(u, v)), norm(u) * norm(v)),),
    "Cauchy-Schwarz squared": lambda u, v: (le(inner(u, v) ** 2, inner(u, u) * inner(v, v)),),
    "norm": lambda u, p: (*_from_one(p), le(0, pnorm(u, p))),
    "homogeneous": lambda c, u, p: (*_from_one(p), eq(pnorm(c * u, p), size(c) * pnorm(u, p))),
    "triangle": lambda u, v, p: (*_from_one(p), le(pnorm(u + v, p), pnorm(u, p) + pnorm(v, p))),
    "triangle of a total": _long_triangle,
    "Hölder": lambda u, v, p, q: (
        *_from_one(p, q),
        eq(sum((1 / x for x in (p, q) if x != OO), ZERO), 1),
        le(size(inner(u, v)), pnorm(u, p) * pnorm(v, q)),
    ),
    "order of norms": lambda u, p, q: (
        *_from_one(p),
        TRUE if q == OO else le(p, q),
        le(pnorm(u, q), pnorm(u, p)),
    ),
    "spectral norm": lambda a: (conjunction((le(0, spectral(a)), le(spectral(a), norm(a)))),),
    "operator bound": lambda a, u: (le(norm(dot(a, u)), spectral(a) * norm(u)),),
    # Functions
    "strongly convex": lambda f, m, x, y: (
        said("strongly_convex", f, m),
        le(m / 2 * norm(y - x) ** 2, _above_tangent(f, x, y)),
    ),
    "chord": lambda f, m, x, y, t: (
        said("strongly_convex", f, m),
        conjunction((le(0, t), le(t, 1))),
        le(
            value(f, t * x + (1 - t) * y) + m / 2 * t * (1 - t) * norm(x - y) ** 2,
            t * value(f, x) + (1 - t) * value(f, y),
        ),
    ),
    "smooth": lambda f, c, x, y: (
        said("smooth", f, c),
        conjunction(le(s * _above_tangent(f, x, y), c / 2 * norm(y - x) ** 2) for s in (1, -1)),
    ),
    "Lipschitz gradient": lambda f, c, x, y: (
        said("smooth", f, c),
        le(norm(gradient(f, x) - gradient(f, y)), c * norm(x - y)),
    ),
    "Lipschitz": lambda f, c, x, y: (
        said("lipschitz", f, c),
        le(norm(value(f, x) - value(f, y)), c * norm(x - y)),
    ),
    "bounded gradient": lambda f, c, x: (
        said("lipschitz", f, c),
        le(value(f, x), value(f, x)),  # it is a number
        le(norm(gradient(f, x)), c),
    ),
    "extreme": _extreme,
    "rescaled objective": lambda a, b, c: _same_best(a, b, c, lambda value: value),
    "logarithm of loss": lambda a, b, c: _same_best(a, b, c, lambda loss: call("ln", loss)),
    "logarithm of gain": lambda a, b, c: _same_best(a, b, c, lambda loss: -call("ln", -loss)),
    "stationary": _stationary,
}


def _from_one(*exponents: Expr) -> Statements:
    return tuple(le(ONE, p) for p in exponents if p != OO)


def cite(name: str, *terms: Expr) -> Expr:
    """Return the step that cites a fact at some terms."""
    return applied(name, *terms)


def cited(step: Expr) -> Statements:
    """Return the conditions and the conclusion of a step."""
    if isinstance(step, Binder) and step.op == "forall":
        return tuple(
            bind("forall", step.index, step.domain, x, step.where) for x in cited(step.body)
        )
    if not (isinstance(step, Apply) and step.name in FACTS):
        raise ProofError("there is no such fact")
    if len(step.args) != len(signature(FACTS[step.name]).parameters):
        raise ProofError(f"the terms do not fit the fact {step.name}")
    return FACTS[step.name](*step.args)
