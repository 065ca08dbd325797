"""Exact measures of classifiers: confusion matrices, ROC analysis and cross-validation."""

from theorykit.errors import UndefinedMetricError
from theorykit.metrics.comparison.delong import AucComparison, AucEstimate, compare_auc, delong
from theorykit.metrics.confusion.matrix import ConfusionMatrix
from theorykit.metrics.confusion.multiclass import MulticlassMatrix
from theorykit.metrics.ranking.auc import auc, auc_by_pairs, average_precision
from theorykit.metrics.ranking.curve import OperatingPoint, RocCurve, roc_curve
from theorykit.metrics.ranking.multiclass_auc import multiclass_auc, one_vs_rest_auc
from theorykit.metrics.surd import Surd
from theorykit.metrics.validation.cross_validation import (
    CrossValidation,
    cross_validate,
    score_folds,
)
from theorykit.metrics.validation.folds import KFold, LeaveOneOut, StratifiedKFold

__all__ = [
    "AucComparison",
    "AucEstimate",
    "ConfusionMatrix",
    "CrossValidation",
    "KFold",
    "LeaveOneOut",
    "MulticlassMatrix",
    "OperatingPoint",
    "RocCurve",
    "StratifiedKFold",
    "Surd",
    "UndefinedMetricError",
    "auc",
    "auc_by_pairs",
    "average_precision",
    "compare_auc",
    "cross_validate",
    "delong",
    "multiclass_auc",
    "one_vs_rest_auc",
    "roc_curve",
    "score_folds",
]
