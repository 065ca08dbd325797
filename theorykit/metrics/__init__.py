"""Exact measures of classifiers: confusion matrices, ROC analysis, tests and cross-validation."""

from theorykit.errors import UndefinedMetricError
from theorykit.metrics.comparison.corrected_t import FoldComparison, compare_folds
from theorykit.metrics.comparison.delong import AucComparison, AucEstimate, compare_auc, delong
from theorykit.metrics.comparison.mcnemar import McNemarTest, mcnemar
from theorykit.metrics.confusion.matrix import ConfusionMatrix
from theorykit.metrics.confusion.multiclass import MulticlassMatrix
from theorykit.metrics.forecasts import brier_score, log_loss
from theorykit.metrics.intervals import holdout_size
from theorykit.metrics.ranking.auc import auc, auc_by_pairs, average_precision
from theorykit.metrics.ranking.curve import OperatingPoint, RocCurve, roc_curve
from theorykit.metrics.ranking.multiclass_auc import multiclass_auc, one_vs_rest_auc
from theorykit.metrics.surd import Surd
from theorykit.metrics.validation.cross_validation import (
    cross_validate,
    score_folds,
)
from theorykit.metrics.validation.folds import KFold, LeaveOneOut, StratifiedKFold
from theorykit.metrics.validation.results import CrossValidation

__all__ = [
    "AucComparison",
    "AucEstimate",
    "ConfusionMatrix",
    "CrossValidation",
    "FoldComparison",
    "KFold",
    "LeaveOneOut",
    "McNemarTest",
    "MulticlassMatrix",
    "OperatingPoint",
    "RocCurve",
    "StratifiedKFold",
    "Surd",
    "UndefinedMetricError",
    "auc",
    "auc_by_pairs",
    "average_precision",
    "brier_score",
    "compare_auc",
    "compare_folds",
    "cross_validate",
    "delong",
    "holdout_size",
    "log_loss",
    "mcnemar",
    "multiclass_auc",
    "one_vs_rest_auc",
    "roc_curve",
    "score_folds",
]
