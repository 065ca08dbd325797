"""A gradient is printed only if it is proved, and it agrees with finite differences."""

import numpy as np
import pytest
from scipy.special import expit, logsumexp

from theorykit import TheorykitError
from theorykit.publish import show
from theorykit.publish.equations import gradients
from theorykit.worlds import evaluate

RNG = np.random.default_rng(0)
SHAPES = {"X": (4, 3), "y": (4,), "p": (4,), "w": (3,), "v": (3,), "A": (3, 3), "b": (), "lam": ()}
POINT = {name: RNG.normal(size=shape) for name, shape in SHAPES.items()}


def ridge(X, y, w, lam):
    return np.sum((y - X @ w) ** 2) + lam * w @ w


@pytest.mark.parametrize(
    ("function", "name", "expected"),
    [
        (ridge, "w", "grad(f, w) = -2*X.T @ (y - X @ w) + 2*lam*w"),
        (ridge, "X", "grad(f, X) = -2*(y - X @ w) @ w.T"),
        (ridge, "lam", "diff(f, lam) = w.T @ w"),
        (lambda y, p: np.mean((y - p) ** 2), "p", "grad(f, p) = -2*(y - p)/n"),
        (lambda A, w: w @ A @ w, "w", "grad(f, w) = A @ w + A.T @ w"),
        (lambda A: np.log(np.linalg.det(A)), "A", "grad(f, A) = inv(A).T"),
        (lambda x: x * np.exp(-x), "x", "diff(f, x) = -x*exp(-x) + exp(-x)"),
    ],
)
def test_a_gradient_reads_as_in_a_textbook(function, name, expected):
    assert str(show(function, symbol="f", grad=name).gradient) == expected


@pytest.mark.parametrize(
    ("function", "name"),
    [
        (lambda w, v: w @ v / (np.linalg.norm(w) * np.linalg.norm(v)), "w"),
        (lambda X, y, w, b: np.mean((X @ w + b - y) ** 2), "b"),
        (lambda X, y, w: np.mean(np.log1p(np.exp(-y * (X @ w)))), "w"),
        (lambda X, y, w: np.sum((expit(X @ w) - y) ** 2), "w"),
        (lambda X, y, w: np.sum(y * np.tanh(X @ w)), "X"),
        (lambda A, w: w @ np.linalg.solve(A, w), "A"),
        (lambda X, w: np.sum((X - w) ** 2, axis=1).mean(), "w"),
        (lambda w: logsumexp(w), "w"),
        (lambda w: w[0] * w[1] + w @ w, "w"),
        (lambda y, p: np.mean(np.abs(y - p)), "p"),
        (lambda X, y, w, lam: ridge(X, y, w, 0) + lam * np.linalg.norm(w, 1), "w"),
        (lambda X, y, w: np.sum(np.maximum(0, 1 - y * (X @ w))), "w"),
        (lambda y, p: np.where(abs(y - p) < 1, (y - p) ** 2 / 2, abs(y - p) - 0.5).mean(), "p"),
    ],
)
def test_a_gradient_is_the_limit_of_differences(function, name):
    point = {x: POINT[x] for x in function.__code__.co_varnames}
    equation = show(function, grad=name)
    axes = {x.tree.args[0].name: x.tree.args[1:] for x in equation.given}
    sizes = {s.name: k for x in axes for s, k in zip(axes[x], SHAPES[x], strict=True)}
    for place in np.ndindex(SHAPES[name]):
        step = np.zeros(SHAPES[name])
        step[place] = 1e-6
        above, below = (function(**point | {name: point[name] + x}) for x in (step, -step))
        indices = {index: k + 1 for index, k in zip("ij", place, strict=False)}
        found = evaluate(equation.gradient.tree.rhs, point | sizes | indices)
        assert found[place[: found.ndim]] == pytest.approx((above - below) / 2e-6, abs=1e-6)


def test_a_wrong_proposal_is_not_printed(monkeypatch):
    monkeypatch.setattr(gradients, "tidied", lambda term, shapes: 2 * term)
    for function in (ridge, lambda w: np.sum(np.abs(w))):
        with pytest.raises(TheorykitError, match="could not be proved"):
            show(function, grad="w")


@pytest.mark.parametrize(
    ("subject", "name", "fault"),
    [
        (ridge, "z", "depends on X, y, w, lam"),
        (lambda X, w: X @ w, "w", "returns an array"),
        (lambda w: np.max(w), "w", "no rule of differentiation"),
        ("tpr", "TP", "that of a function"),
    ],
)
def test_what_has_no_gradient_is_refused(subject, name, fault):
    with pytest.raises(TheorykitError, match=fault):
        show(subject, grad=name)


def test_every_typeset_format_has_the_gradient():
    equation = show(ridge, grad="w")
    assert r"\nabla_{w} \mathrm{ridge} = -2" in equation.latex()
    assert equation.latex() in equation.markdown()
