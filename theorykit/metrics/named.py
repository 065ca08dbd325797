"""The metrics that can be asked for by name, and what each needs from a classifier."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from operator import attrgetter, methodcaller
from typing import Any, Literal, TypeAlias

from theorykit.metrics.confusion.multiclass import (
    ATTRIBUTES,
    KAPPA_POWERS,
    MEANS,
    SYMMETRIC,
    MulticlassMatrix,
)
from theorykit.metrics.forecasts import brier_score, log_loss
from theorykit.metrics.ranking.auc import auc, average_precision

#: Predicted labels; a score of the positive class; its probability; its probability if the model
#: has one, or else its score; or a column of probabilities for each class.
Output: TypeAlias = Literal["labels", "scores", "probabilities", "either", "table"]

#: Each takes `y_true`, the output, and `positive`.
OF_SCORES: Mapping[str, tuple[Callable[..., Any], Output]] = {
    "auc": (auc, "scores"),
    "average_precision": (average_precision, "scores"),
    "brier_score": (brier_score, "probabilities"),
    "log_loss": (log_loss, "probabilities"),
}
#: The `method` of `multiclass_auc`.
OF_TABLES: Mapping[str, Literal["one-vs-rest", "hand-till"]] = {
    "multiclass_auc": "one-vs-rest",
    "hand_till_auc": "hand-till",
}
#: Those of any number of classes, which need no positive one.
OF_CLASSES: Mapping[str, Callable[[MulticlassMatrix], Any]] = {
    **{name: attrgetter(name) for name in SYMMETRIC},
    **{f"{kind}_kappa": methodcaller("weighted_kappa", kind) for kind in KAPPA_POWERS},
    **{f"{name}_{mean}": methodcaller(mean, name) for name in ATTRIBUTES for mean in MEANS},
    **{f"recall_{mean}": methodcaller(mean, "tpr") for mean in MEANS},
}
