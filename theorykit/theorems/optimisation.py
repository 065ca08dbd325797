"""Algorithms that take steps: the perceptron and gradient descent."""

from __future__ import annotations

from theorykit.theorems.outline import Theorem, lemma
from theorykit.theorems.steps import At, Cases, Fact, Have, Induction, Use, hence

_GROWS = "forall(a[t + 1] >= a[t] + c, t, 0, M - 1)"
_GROWTH = lemma(
    "growth",
    "",
    "a[M] >= a[0] + M*c",
    "M in Z, M >= 1",
    [
        Have(
            "forall(a[t] >= a[0] + t*c, t, 0, M)",
            "by induction on $t$",
            [Induction(step=[At(_GROWS, ["t"])])],
        ),
        hence("take $t = M$ in (1)", [At(1, ["M"])]),
    ],
    aside=[_GROWS],
)


def _at_each_mistake(statement: str) -> str:
    return f"forall({statement}, t, 0, M - 1)"


_UPDATE = _at_each_mistake("w[t + 1] = w[t] + y[t]*x[t]")
_MISTAKE = _at_each_mistake("y[t]*inner(w[t], x[t]) <= 0")
_LABELS = _at_each_mistake("abs(y[t]) = 1")
_RADIUS = _at_each_mistake("norm(x[t]) <= r")
_MARGIN = _at_each_mistake("y[t]*inner(u, x[t]) >= gamma")
_UPDATED = Have("w[t + 1] = w[t] + y[t]*x[t]", by=[At(_UPDATE, ["t"])])
PERCEPTRON = Theorem(
    "perceptron",
    "The perceptron's mistake bound",
    "The perceptron makes M mistakes, on the points x[t] with the labels y[t], and after each "
    "moves its weights w[t]. A unit vector u separates the examples with the margin gamma. The "
    "weights grow along u faster than their length can.",
    "M <= (r/gamma)^2",
    "w[0] = 0, norm(u) = 1, gamma > 0, M in Z, M >= 1",
    [
        Have(
            _at_each_mistake("inner(u, w[t + 1]) >= inner(u, w[t]) + gamma"),
            "by the update and the margin",
            [_UPDATED, At(_MARGIN, ["t"])],
        ),
        Have(
            _at_each_mistake("norm(w[t + 1])^2 <= norm(w[t])^2 + r^2"),
            "expand the square; at a mistake, the cross term is not positive",
            [
                Have("norm(x[t])^2 <= r^2", by=[At(_RADIUS, ["t"])]),
                At(_LABELS, ["t"]),
                Cases("y[t] > 0", [Have("y[t] = 1")], [Have("y[t] = -1")]),
                _UPDATED,
                At(_MISTAKE, ["t"]),
            ],
        ),
        Have(
            "inner(u, w[M]) >= M*gamma",
            "from (1), by the lemma on growth",
            [Use(_GROWTH, {"a[t]": "inner(u, w[t])", "c": "gamma"})],
        ),
        Have(
            "norm(w[M])^2 <= M*r^2",
            "likewise from (2)",
            [Use(_GROWTH, {"a[t]": "-norm(w[t])^2", "c": "-r^2"})],
        ),
        Have("inner(u, w[M])^2 <= norm(u)^2*norm(w[M])^2", "by Cauchy-Schwarz"),
        Have(
            "(M*gamma)^2 <= M*r^2",
            "from (3), (4) and (5), as $norm(u) = 1$",
            [
                Have("norm(u)^2 = 1"),
                Have("(M*gamma - inner(u, w[M]))*(M*gamma + inner(u, w[M])) <= 0"),
            ],
        ),
        hence("divide (6) by $M*gamma^2$"),
    ],
    _aside=[_UPDATE, _MISTAKE, _LABELS, _RADIUS, _MARGIN],
    _example="w[t] = t",
)

_SLOPE, _STEP = "grad(f(x), x)", "x - eta*grad(f(x), x)"
DESCENT_LEMMA = Theorem(
    "descent-lemma",
    "The descent lemma",
    "The gradient of f is L-Lipschitz, so f lies below a parabola at each point. A step of size "
    "at most 1/L goes down that parabola.",
    f"f({_STEP}) <= f(x) - eta/2*norm({_SLOPE})^2",
    "vector(x, d), smooth(f, L), eta > 0, eta*L <= 1",
    [
        Have(
            f"f({_STEP}) <= f(x) - eta*norm({_SLOPE})^2 + L*eta^2/2*norm({_SLOPE})^2",
            "by smoothness, $f(y) <= f(x) + inner(grad(f(x), x), y - x) + L/2*norm(y - x)^2$",
            [Fact("smooth", ["f", "L", "x", _STEP])],
        ),
        hence("from (1), as $eta*L <= 1$", [Fact("square", [_SLOPE])]),
    ],
)


def _at_each_step(statement: str) -> str:
    return f"forall({statement}, t, 0, T - 1)"


def _potential(t: str) -> str:
    return f"(2*eta*{t}*(f(x[{t}]) - f(u)) + norm(x[{t}] - u)^2)"


_GRADIENT, _MOVE = "grad(f(z), z, x[t])", "x[t + 1] - x[t]"
GRADIENT_DESCENT = Theorem(
    "gradient-descent",
    "The rate of gradient descent",
    "The function f is convex and its gradient is L-Lipschitz. The point u is any other, such as "
    "a minimiser. A potential, made of the excess value and the distance to u, never grows.",
    "f(x[T]) - f(u) <= norm(x[0] - u)^2/(2*eta*T)",
    f"vector(x[t], d), vector(u, d), {_at_each_step(f'x[t + 1] - x[t] = -eta*{_GRADIENT}')}, "
    "convex(f), smooth(f, L), eta > 0, eta*L <= 1, T in Z, T >= 1",
    [
        Have(
            _at_each_step(f"2*eta*(f(x[t]) - f(x[t + 1])) >= norm({_MOVE})^2"),
            "by smoothness, as in the descent lemma",
            [
                Fact("smooth", ["f", "L", "x[t]", "x[t + 1]"]),
                Fact("square", [_MOVE]),
                Have(_at_each_step(f"{_GRADIENT} = (x[t] - x[t + 1])/eta")),
            ],
        ),
        Have(
            _at_each_step("eta*(f(x[t]) - f(u)) <= inner(x[t] - x[t + 1], x[t] - u)"),
            "a convex function is above its tangent at $x[t]$",
            [Fact("strongly convex", ["f", "0", "x[t]", "u"])],
        ),
        Have(
            _at_each_step(f"{_potential('(t + 1)')} <= {_potential('t')}"),
            "add $t + 1$ times (1) to twice (2), and complete the square",
        ),
        Have(
            f"{_potential('T')} <= norm(x[0] - u)^2",
            "from (3), by the lemma on growth",
            [Use(_GROWTH, {"a[t]": f"-{_potential('t')}", "c": "0", "M": "T"})],
        ),
        hence("drop a square from (4), and divide by $2*eta*T$", [Fact("square", ["x[T] - u"])]),
    ],
)
