"""Named distributions, as the plain hypotheses that they amount to."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from theorykit.notes.reading.entries import names_in
from theorykit.terms import (
    INTEGERS,
    ONE,
    OO,
    REALS,
    ZERO,
    Binder,
    Call,
    Expr,
    Operand,
    Var,
    bind,
    call,
    fresh,
    variables,
)

#: How the names of the continuous families start.
CONTINUOUS = ("n", "gaussian", "exp", "gam", "bet")


@dataclass(frozen=True)
class Law:
    """A family: its names, its number of parameters, and what it says of a variable."""

    names: tuple[str, ...]
    parameters: int
    says: Callable[..., Iterator[Expr]]


def _moments(x: Expr, mean: Operand, variance: Operand) -> Iterator[Expr]:
    yield call("=", call("E", x), mean)
    yield call("=", call("Var", x), variance)


def between(low: Operand, x: Expr, high: Operand) -> Iterator[Expr]:
    """Yield the two bounds that put a term in a closed interval."""
    yield call("<=", low, x)
    yield call("<=", x, high)


def _chance(x: Expr, value: Operand, chance: Operand) -> Expr:
    return call("=", call("Pr", call("=", x, value)), chance)


def _mass(x: Expr, last: Expr, formula: Callable[[Expr], Expr], *parameters: Expr) -> Expr:
    k = fresh("k", names_in((x, *parameters)))
    return bind("forall", k, call("range", ZERO, last), _chance(x, Var(k), formula(Var(k))))


def _bernoulli(x: Expr, p: Expr) -> Iterator[Expr]:
    yield call("in", x, call("list", 0, 1))
    yield from between(0, p, 1)
    yield from _moments(x, p, p * (1 - p))
    yield _chance(x, 1, p)
    yield _chance(x, 0, 1 - p)


def _binomial(x: Expr, n: Expr, p: Expr) -> Iterator[Expr]:
    yield call("in", x, INTEGERS)
    yield call("in", n, INTEGERS)
    yield from between(0, x, n)
    yield from between(0, p, 1)
    yield from _moments(x, n * p, n * p * (1 - p))
    yield _mass(x, n, lambda k: call("binomial", n, k) * p**k * (1 - p) ** (n - k), n, p)


def _rademacher(x: Expr) -> Iterator[Expr]:
    yield call("in", x, call("list", -1, 1))
    yield from _moments(x, 0, 1)
    yield _chance(x, 1, ONE / 2)
    yield _chance(x, -1, ONE / 2)


def _poisson(x: Expr, rate: Expr) -> Iterator[Expr]:
    yield call("in", x, INTEGERS)
    yield call(">=", x, 0)
    yield call(">", rate, 0)
    yield from _moments(x, rate, rate)
    yield _mass(x, OO, lambda k: rate**k * call("exp", -rate) / call("factorial", k), rate)


def _uniform(x: Expr, low: Expr, high: Expr) -> Iterator[Expr]:
    """Yield only what the continuous and the discrete law share, since both are written so."""
    yield call("<=", low, high)
    yield from between(low, x, high)
    yield call("=", call("E", x), (low + high) / 2)


def _normal(x: Expr, mean: Expr, variance: Expr) -> Iterator[Expr]:
    yield from _moments(x, mean, variance)
    if any(name[0].isupper() or "_bold" in name for name in names_in([variance])):
        if isinstance(variance, Var) and variance.name.startswith("Sigma"):
            yield call("psd", variance)
        return  # it may be a vector
    t = Var(fresh("t", names_in((x, mean, variance))))
    generating = call(
        "=", call("E", call("exp", t * x)), call("exp", t * mean + t**2 * variance / 2)
    )
    yield bind("forall", t.name, REALS, generating)


def _exponential(x: Expr, rate: Expr) -> Iterator[Expr]:
    yield call(">=", x, 0)
    yield call(">", rate, 0)


def _gamma(x: Expr, first: Expr, second: Expr) -> Iterator[Expr]:
    """Yield only the signs, since the second parameter may be a rate or a scale."""
    yield from (call(">", term, 0) for term in (x, first, second))


def _beta(x: Expr, a: Expr, b: Expr) -> Iterator[Expr]:
    yield from _gamma(x, a, b)
    yield call("<", x, 1)
    yield from _moments(x, a / (a + b), a * b / ((a + b) ** 2 * (a + b + 1)))


_LAWS = (
    Law(("bernoulli", "bern", "ber"), 1, _bernoulli),
    Law(("binomial", "bin", "binom"), 2, _binomial),
    Law(("rademacher", "rad"), 0, _rademacher),
    Law(("poisson", "poiss", "pois", "poi", "po"), 1, _poisson),
    Law(("uniform", "unif", "u"), 2, _uniform),
    Law(("normal", "gaussian", "n", "mvn"), 2, _normal),
    Law(("standard normal",), 0, lambda x: _normal(x, ZERO, ONE)),
    Law(("exponential", "exp"), 1, _exponential),
    Law(("gamma", "gam"), 2, _gamma),
    Law(("beta", "bet"), 2, _beta),
)


def law_says(name: str, member: Expr, parameters: Sequence[Expr]) -> list[Expr] | None:
    """Return what it means for a variable to have a law, or None if the law is not known."""
    for law in _LAWS:
        if name.partition("_")[0].lower() in law.names and len(parameters) == law.parameters:
            constants = sorted({x for term in parameters for x in variables(term) if x.islower()})
            said = [call("constant", Var(x)) for x in constants if x not in variables(member)]
            return [*said, *law.says(member, *parameters)]
    return None


def support(said: Sequence[Expr]) -> Expr | None:
    """Return the set of a discrete variable's values, from what its law says."""
    for statement in said:
        match statement:
            case Call("in", (_, Call("list") as values)) | Binder(domain=Call("range") as values):
                return values
    return None
