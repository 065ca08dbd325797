"""Code on arrays, as libraries write it, gives the textbook's formula or is refused."""

import math
from typing import Annotated

import numpy as np
import pytest
from numpy.typing import ArrayLike, NDArray
from scipy import linalg
from scipy.special import expit, logsumexp

from theorykit import TheorykitError, parse
from theorykit.publish import show
from theorykit.publish.tracing import twins
from theorykit.publish.tracing.trace import trace

DESIGN = "matrix(X, n, d), vector(y, n), vector(w, d)"


def ridge(X, y, w, lam: float):
    return np.sum((y - X @ w) ** 2) + lam * w @ w


def fit(X, y, lam):
    _, d = X.shape
    return np.linalg.solve(X.T @ X + lam * np.eye(d), X.T @ y)


def gaussian(x, mu, cov):
    gap = x - mu
    return (
        -(gap @ linalg.solve(cov, gap) + np.linalg.slogdet(cov)[1] + len(x) * np.log(2 * np.pi)) / 2
    )


def annotated(a: Annotated[NDArray, "m k"], b: "Annotated[NDArray, 'k']"):
    return np.linalg.norm(a * b)


def documented(a, b):
    """Return a distance.

    a : array-like of shape (n_samples, n_features)
    b : array-like of shape (n_samples, n_features)
    """
    return np.linalg.norm(a - b)


@pytest.mark.parametrize(
    ("function", "formula", "given"),
    [
        (ridge, "norm(y - X @ w)^2 + lam*w.T @ w", DESIGN),
        (
            lambda X, y, w, alpha: np.mean((X.dot(w) - y) ** 2) + alpha * np.abs(w).sum(),
            "norm(X @ w - y)^2/n + alpha*pnorm(w, 1)",
            DESIGN,
        ),
        (
            lambda X, y, w, b: np.sum((X @ w + b - y) ** 2),
            "norm(X @ w + b*ones(n, 1) - y)^2",
            DESIGN,
        ),
        (lambda x, y, w: np.sum((y - x @ w) ** 2), "norm(y - x @ w)^2", DESIGN.replace("X", "x")),
        (
            lambda X, y, w: np.sum(np.maximum(0, 1 - y * (X @ w))),
            "sum(max(0, 1 - y[i]*entry(X @ w, i, 1)), i, 1, n)",
            DESIGN,
        ),
        (
            lambda X, y, w: X.T @ (expit(X @ w) - y),
            "sum((1/(1 + exp(-entry(X @ w, i, 1))) - y[i])*row(X, i).T, i, 1, n)",
            DESIGN,
        ),
        (fit, "inv(X.T @ X + lam*eye(d)) @ X.T @ y", "matrix(X, n, d), vector(y, n)"),
        (
            lambda u, v: u @ v / (np.linalg.norm(u) * np.linalg.norm(v)),
            "u.T @ v/(norm(u)*norm(v))",
            "vector(u, n), vector(v, n)",
        ),
        (
            lambda u, v: np.outer(u, v) - u[:, None] * v,
            "u @ v.T - u @ v.T",
            "vector(u, n), vector(v, d)",
        ),
        (
            gaussian,
            "-((x - mu).T @ inv(cov) @ (x - mu) + ln(abs(det(cov))) + n*ln(2*pi))/2",
            "vector(x, n), vector(mu, n), matrix(cov, n, n)",
        ),
        (lambda A, B: np.trace(A @ B), "trace(A @ B)", "matrix(A, n, d), matrix(B, d, n)"),
        (lambda A: np.linalg.norm(A, 2), "spectral_norm(A)", "matrix(A, n, d)"),
        (lambda x: np.mean(x, axis=0), "x.T @ ones(n, 1)/n", "matrix(x, n, d)"),
        (
            lambda W, x, b: np.tanh(W @ x + b),
            "tanh(W @ x + b)",
            "matrix(W, n, d), vector(x, d), vector(b, n)",
        ),
        (
            lambda X, w: X[0] @ w + w[-1],
            "row(X, 1) @ w + w[d]",
            "matrix(X, n, d), vector(w, d)",
        ),
        (lambda X, y, w, a: a * w @ w - y @ X @ w, "a*w.T @ w - y.T @ X @ w", DESIGN),
        (annotated, "norm(a @ diag(b))", "matrix(a, m, k), vector(b, k)"),
        (documented, "norm(a - b)", "matrix(a, n, d), matrix(b, n, d)"),
    ],
)
def test_linear_algebra_is_printed_in_matrix_notation_with_its_shapes(function, formula, given):
    equation = show(function, symbol="f")
    assert equation.text() == f"f = {formula}\ngiven {given}"
    assert parse(str(equation.formula)) == equation.formula


def rmse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    y_true, y_pred = np.asarray(y_true, dtype=float).ravel(), np.array(y_pred, np.float64)
    if y_true.shape != y_pred.shape:
        raise ValueError(f"{y_true.shape} is not {y_pred.shape}")
    if not len(y_true) or np.isnan(y_true).any():
        raise ValueError("there are no numbers")
    return math.sqrt(np.square(y_true - y_pred).mean())


def divergence(p, q):
    import numpy

    with numpy.errstate(divide="ignore"):
        return float(numpy.where(numpy.asarray(p) > 0, p * numpy.log(p / q), 0).sum())


def spread(x, mu: float):
    return math.sqrt(((x - mu) ** 2).sum() / (len(x) - 1))


@pytest.mark.parametrize(
    ("function", "formula"),
    [
        (lambda y, p: np.mean((y - p) ** 2), "sum((y[i] - p[i])^2, i, 1, n)/n"),
        (lambda x: np.sum(x - np.mean(x)), "sum(x[i] - sum(x[j], j, 1, n)/n, i, 1, n)"),
        (lambda x, n: n * sum(x / n), "n*sum(x[i]/n, i, 1, n_1)"),
        (lambda y, p: np.mean((y == 1) & (p != 0)), "sum(1[y[i] = 1 and p[i] != 0], i, 1, n)/n"),
        (lambda x, w: np.average(x, weights=w), "sum(w[i]*x[i], i, 1, n)/sum(w[i], i, 1, n)"),
        (lambda z: logsumexp(z), "ln(sum(exp(z[i]), i, 1, n))"),
        (lambda X: np.sum(X.max(axis=1)), "sum(sup(X[i, j], j, 1, d), i, 1, n)"),
        (lambda X, w: np.sum(X * w), "sum(sum(X[i, j]*w[j], j, 1, d), i, 1, n)"),
        (
            lambda a, b: np.einsum("ij,j->i", a, b).clip(0, np.inf).squeeze().sum(),
            "sum(max(sum(a[i, j]*b[j], j, 1, d), 0), i, 1, n)",
        ),
        (rmse, "sqrt(sum((y_true[i] - y_pred[i])^2, i, 1, n)/n)"),
        (divergence, "sum(if(p[i] > 0, p[i]*ln(p[i]/q[i]), 0), i, 1, n)"),
        (spread, "sqrt(sum((x[i] - mu)^2, i, 1, n)/(n - 1))"),
        (lambda z: z * z + (z + 1) * (z + 1) * (z + 1), "z^2 + (z + 1)^3"),
    ],
)
def test_a_function_of_sequences_is_a_sum(function, formula):
    assert show(function, symbol="S").text() == f"S = {formula}"


def test_an_array_with_no_matrix_notation_is_given_by_its_entries():
    assert str(show(lambda x: x / x.sum())) == "f[i] = x[i]/sum(x[j], j, 1, n)"
    assert str(show(lambda X, W, b: np.maximum(X @ W + b, 0)).formula) == (
        "f[i, j] = max(entry(X @ W, i, j) + b[j], 0)"
    )


def in_place(x):
    total = x
    total += 1
    return np.sum(x)


def two_answers(x):
    return 0.0 if len(x) > 100 else np.sum(x)


def broken_branch(x):
    return x.real.sum() if x.sum() > 100 else np.sum(x)


@pytest.mark.parametrize(
    ("function", "reason"),
    [
        (lambda x: np.sum(np.mean(x)), "of a number"),
        (lambda x: np.median(x), "numpy.median"),
        (lambda x: np.sum(max(x, 0)), "of a number"),
        (lambda x: np.sum(x, where=x > 0), "numpy.sum in a way"),
        (lambda x: np.sum(x[1:]), "a mask, a slice"),
        (lambda x: np.sum(x[x > 0]), "a mask, a slice"),
        (lambda x: np.sum(x.astype(int)), "to int"),
        (lambda x, y: np.sum((x > 0) + (y > 0)), "arrays of booleans"),
        (lambda X: np.linalg.norm(X, 1), "norm that has no formula"),
        (lambda X: np.linalg.det(np.maximum(X, 0)), "no matrix notation"),
        (lambda x: x @ np.arange(3), "ndarray"),
        (lambda X: X[:, None, :] - X, "over two axes"),
        (in_place, "returns .* x = "),
        (two_answers, "branches"),
        (broken_branch, "needs actual numbers"),
    ],
)
def test_what_has_no_formula_is_refused(function, reason):
    with pytest.raises(TheorykitError, match=reason):
        trace(function)


def test_a_formula_that_differs_from_the_function_is_never_printed(monkeypatch):
    monkeypatch.setitem(twins._TWINS["numpy"], "transpose", lambda a: a)
    with pytest.raises(TheorykitError, match=r"returns .* but trace\(A @ A\) is"):
        trace(lambda A: np.trace(np.transpose(A) @ A))
