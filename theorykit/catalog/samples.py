"""The statistics of a sample, whose formulas are sums over sequences."""

from __future__ import annotations

from functools import cache

from theorykit.catalog.entry import Entry
from theorykit.formula.formula import Formula, parse
from theorykit.metrics.brier import squared_error

_FOLD_MEAN = "sum(theta[{0}], {0}, 1, K)/K"
_FOLD_VARIANCE = f"sum((theta[i] - {_FOLD_MEAN.format('j')})^2, i, 1, K)/K"


@cache
def entries() -> tuple[Entry, ...]:
    """Return the AUC, the Brier score, and statistics over K folds.

    `s` and `t` are the positives' and the negatives' scores; `p` are forecasts of outcomes `y`.
    """
    pairs = "sum(sum(1[s[i] > t[j]] + 1[s[i] = t[j]]/2, j, 1, n_N), i, 1, n_P)"
    error = Formula(squared_error(parse("p[i]").tree, parse("y[i]").tree))
    return (
        Entry(
            "auc",
            "Area under the ROC curve",
            "AUC",
            parse(f"{pairs}/(n_P*n_N)"),
            ambiguous_aliases=("ROC_AUC", "AUROC"),
        ),
        Entry("brier_score", "Brier score", "BS", parse(f"sum({error}, i, 1, n)/n")),
        Entry("fold_mean", "Mean over the folds", "mu", parse(_FOLD_MEAN.format("i"))),
        Entry("fold_variance", "Variance over the folds", "v", parse(_FOLD_VARIANCE)),
        Entry(
            "fold_deviation",
            "Standard deviation over the folds",
            "sigma",
            parse(f"sqrt({_FOLD_VARIANCE})"),
            ambiguous_aliases=("fold_standard_deviation", "fold_std"),
        ),
    )
