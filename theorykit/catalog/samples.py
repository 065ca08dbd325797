"""The statistics of a sample, whose formulas are sums over sequences."""

from __future__ import annotations

from functools import cache

from theorykit.catalog.entry import Entry
from theorykit.formula.formula import Formula, parse
from theorykit.metrics.forecasts import squared_error

_FOLD_MEAN = "sum(theta[{0}], {0}, 1, K)/K"
_FOLD_VARIANCE = f"sum((theta[i] - {_FOLD_MEAN.format('j')})^2, i, 1, K)/K"


@cache
def entries() -> tuple[Entry, ...]:
    """Return the scores of a sample, with and without weights, and statistics over K folds.

    `s` and `t` are the positives' and the negatives' scores, and `u` and `v` their weights.
    `p` are forecasts of outcomes `y`, `h` are predictions of them, and `w` are weights.
    """
    beats = "1[s[i] > t[j]] + 1[s[i] = t[j]]/2"
    error = str(Formula(squared_error(parse("p[i]").tree, parse("y[i]").tree)))
    likelihood = "y[i]*ln(p[i]) + (1 - y[i])*ln(1 - p[i])"
    return (
        Entry(
            "auc",
            "Area under the ROC curve",
            "AUC",
            parse(f"{_over_pairs(beats)}/(n_P*n_N)"),
            ambiguous_aliases=("ROC_AUC", "AUROC"),
        ),
        Entry("brier_score", "Brier score", "BS", parse(f"sum({error}, i, 1, n)/n")),
        Entry(
            "log_loss",
            "Log loss",
            "L",
            parse(f"-sum({likelihood}, i, 1, n)/n"),
            ambiguous_aliases=("cross_entropy", "binary_cross_entropy"),
        ),
        Entry(
            "weighted_auc",
            "AUC of weighted instances",
            "AUC_w",
            parse(f"{_over_pairs(f'u[i]*v[j]*({beats})')}/{_over_pairs('u[i]*v[j]')}"),
        ),
        *(
            Entry(
                f"weighted_{name}",
                f"{title} of weighted instances",
                f"{symbol}_w",
                parse(f"{sign}sum(w[i]*({term}), i, 1, n)/sum(w[i], i, 1, n)"),
            )
            for name, title, symbol, sign, term in (
                ("accuracy", "Accuracy", "ACC", "", "1[h[i] = y[i]]"),
                ("error_rate", "Error rate", "ER", "", "1[h[i] != y[i]]"),
                ("brier_score", "Brier score", "BS", "", error),
                ("log_loss", "Log loss", "L", "-", likelihood),
            )
        ),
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


def _over_pairs(term: str) -> str:
    return f"sum(sum({term}, j, 1, n_N), i, 1, n_P)"
