"""Least squares with a fixed design."""

from __future__ import annotations

from theorykit.theorems.outline import Theorem
from theorykit.theorems.steps import Have, hence

_SOLVE = "inv(X.T @ X) @ X.T"
_MODEL = (
    "matrix(X, n, d), vector(beta, d), vector(N, n), vector(Y, n), vector(B, d), "
    f"invertible(X.T @ X), Y = X @ beta + N, B = {_SOLVE} @ Y, random(N, Y, B), constant(X, beta), "
    "E[N] = 0"
)
_SETTING = (
    "The labels Y are linear in the rows of X, but for noise N, and B is the least-squares fit."
)
_ERROR = Have(f"B = beta + {_SOLVE} @ N", "put $Y$ into $B$; the inverse cancels")

LEAST_SQUARES_MEAN = Theorem(
    "least-squares-mean",
    "Least squares is unbiased",
    _SETTING,
    "E[B] = beta",
    _MODEL,
    [_ERROR, hence("take expectations in (1), as $E[N] = 0$")],
)
LEAST_SQUARES_COVARIANCE = Theorem(
    "least-squares-covariance",
    "The covariance of least squares",
    f"{_SETTING} The noises are uncorrelated, and have one variance.",
    "Var[B] = sigma^2*inv(X.T @ X)",
    f"{_MODEL}, Var[N] = sigma^2*eye(n), constant(sigma)",
    [
        _ERROR,
        Have(
            f"Var[B] = {_SOLVE} @ Var[N] @ X @ inv(X.T @ X)",
            "from (1), as $Var[b + A @ N] = A @ Var[N] @ A.T$",
        ),
        hence("put $Var[N] = sigma^2*eye(n)$ into (2); one inverse cancels"),
    ],
)
