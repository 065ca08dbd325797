"""Three functions, for the examples in "Formulas in your docs"."""

import math

import numpy as np


def g_mean(tp, fn, fp, tn):
    return math.sqrt(tp / (tp + fn) * (tn / (tn + fp)))


def ridge(X, y, w, lam: float):
    return np.sum((y - X @ w) ** 2) + lam * w @ w


def safe_recall(tp, fn):
    return 0 if tp + fn == 0 else tp / (tp + fn)
