"""The names of the confusion-matrix measures. Their formulas come from running their code."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from inspect import signature

from theorykit import terms
from theorykit.catalog.entry import Entry
from theorykit.formula.formula import Formula
from theorykit.metrics.confusion.measures import MEASURES
from theorykit.terms import ZERO, Call, Expr, Node, Rel, Var

#: The variables of every metric's formula, in the order of `ConfusionMatrix`.
COUNTS = (Var("TP"), Var("FN"), Var("FP"), Var("TN"))

# name: title, symbol, aliases, ambiguous aliases
_NAMES = {
    "accuracy": ("Accuracy", "ACC", "ACC Accuracy", ""),
    "error_rate": (
        "Error rate",
        "ER",
        "ER ErrorRate Error_rate MisclassificationRate Misclassification_rate",
        "error Err",
    ),
    "tpr": (
        "True positive rate",
        "TPR",
        "TPR Recall Recall_P Sensitivity Sens TruePositiveRate HitRate Hit_rate",
        "R Rec",
    ),
    "tnr": (
        "True negative rate",
        "TNR",
        "TNR Recall_N Specificity TrueNegativeRate",
        "Spec SPC selectivity",
    ),
    "fpr": ("False positive rate", "FPR", "FPR FalsePositiveRate Fallout", "false_alarm_rate"),
    "fnr": ("False negative rate", "FNR", "FNR FalseNegativeRate MissRate Miss_rate", ""),
    "precision": (
        "Precision",
        "Precision",
        "Precision Precision_P PPV Prec PositivePredictiveValue",
        "P",
    ),
    "npv": ("Negative predictive value", "NPV", "NPV Precision_N NegativePredictiveValue", ""),
    "f1": ("F1 score", "F_1", "F_1 F1 F1Score F1_score", "F F_score F_measure Dice"),
    "f_beta": ("F-beta score", "F_beta", "F_beta Fbeta", ""),
    "jaccard": (
        "Jaccard index",
        "Jaccard",
        "Jaccard JaccardIndex Jaccard_index",
        "IoU intersection_over_union CSI threat_score",
    ),
    # Some authors give this name to the geometric mean of precision and recall.
    "g_mean": ("G-mean", "G", "", "G GM geometric_mean"),
    "balanced_accuracy": (
        "Balanced accuracy",
        "BA",
        "BA BACC BalancedAccuracy Balanced_accuracy",
        "",
    ),
    "youden_j": (
        "Youden's J",
        "J",
        "Informedness YoudenJ",
        "J Youden Youden_index Youdens_index",
    ),
    "mcc": ("Matthews correlation coefficient", "MCC", "MCC", "phi Matthews matthews_corrcoef"),
    "kappa": ("Cohen's kappa", "kappa", "CohenKappa CohensKappa", "kappa"),
    "positive_likelihood_ratio": ("Positive likelihood ratio", "PLR", "PLR LR_plus LR_pos", ""),
    "negative_likelihood_ratio": ("Negative likelihood ratio", "NLR", "NLR LR_minus LR_neg", ""),
    "prevalence": ("Prevalence", "Prevalence", "Prevalence", "Prev base_rate"),
}


@cache
def entries() -> tuple[Entry, ...]:
    """Return one entry for each measure."""
    return tuple(map(_entry, MEASURES))


def formula_of(name: str, counts: Sequence[Node]) -> Expr:
    """Return a measure's formula, with these terms for TP, FN, FP and TN."""
    return _with_radicals(MEASURES[name](*counts, *_parameters(name)))


def _parameters(name: str) -> list[Var]:
    return [Var(p) for p in signature(MEASURES[name]).parameters][len(COUNTS) :]


def _entry(name: str) -> Entry:
    title, symbol, aliases, ambiguous = _NAMES[name]
    formula = formula_of(name, COUNTS)
    hypotheses = [Rel(count, ">=", ZERO) for count in COUNTS]
    hypotheses += [
        Rel(positive, ">", ZERO) for positive in (*_parameters(name), *_divisors(formula))
    ]
    return Entry(
        name,
        title,
        symbol,
        Formula(formula),
        tuple(aliases.split()),
        tuple(map(Formula, hypotheses)),
        tuple(ambiguous.split()),
    )


def _with_radicals(expr: Expr) -> Expr:
    """Write `x^(1/2)`, which is all that operators can build, as `sqrt(x)`."""
    half = terms.number(Fraction(1, 2))
    powers = (e for e in terms.walk(expr) if isinstance(e, Call) and e.op == "^")
    return terms.replace(
        expr, {e: terms.call("sqrt", e.args[0]) for e in powers if e.args[1] == half}
    )


def _divisors(expr: Expr) -> list[Expr]:
    """Return the terms that must be positive for a formula of counts to have a value."""
    found: list[Expr] = []
    pending = [e.args[1] for e in terms.walk(expr) if isinstance(e, Call) and e.op == "/"]
    while pending:
        divisor = pending.pop(0)
        if isinstance(divisor, Call) and divisor.op in ("*", "/", "sqrt"):
            pending[:0] = divisor.args
        elif terms.variables(divisor) and divisor not in found:
            found.append(divisor)
    return found
