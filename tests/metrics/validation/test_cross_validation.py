import math
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse
from sklearn import metrics as sk
from sklearn import model_selection
from sklearn.base import BaseEstimator
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, OneClassSVM

from theorykit import TheorykitError, metrics
from theorykit.metrics import KFold, LeaveOneOut, StratifiedKFold, UndefinedMetricError

RNG = np.random.default_rng(0)
Y = np.arange(40) % 2
X = RNG.normal(size=(40, 3)) + Y[:, None] / 2
CV = StratifiedKFold(4, seed=1)


def first_feature(X_train, y_train, X_test):
    return X_test[:, 0]


@pytest.mark.parametrize(
    ("metric", "scoring"),
    [("auc", "roc_auc"), (metrics.auc, "roc_auc"), ("f1", "f1"), ("accuracy", "accuracy")],
)
@pytest.mark.parametrize("model", [GaussianNB(), make_pipeline(StandardScaler(), SVC())])
def test_estimators_score_as_in_scikit_learn_with_our_splitter(model, metric, scoring):
    ours = metrics.cross_validate(model, X, Y, metric, cv=CV)
    theirs = model_selection.cross_val_score(model, X, Y, scoring=scoring, cv=CV)
    assert ours.values == pytest.approx(tuple(theirs))
    assert (type(ours.mean), type(ours.variance)) == (Fraction, Fraction)
    assert float(ours.standard_deviation) == pytest.approx(theirs.std())
    assert not hasattr(model, "classes_")


@pytest.mark.parametrize("splitter", [KFold(3), CV, LeaveOneOut()])
def test_splitters_drive_a_grid_search(splitter):
    search = model_selection.GridSearchCV(GaussianNB(), {"var_smoothing": [1e-9]}, cv=splitter)
    expected = metrics.cross_validate(GaussianNB(), X, Y, cv=splitter).mean
    assert search.fit(X, Y).best_score_ == pytest.approx(float(expected))


@pytest.mark.parametrize(
    "hold", [np.ndarray.tolist, pl.DataFrame, sparse.coo_array, lambda x: pd.DataFrame(x, Y)]
)
@pytest.mark.parametrize("positive", ["a", "b"])
def test_any_table_and_either_positive_class(hold, positive):
    words = pd.Series(np.where(Y, "b", "a"), index=range(40, 0, -1))
    model = LogisticRegression()
    ours = metrics.cross_validate(model, hold(X), words, "auc", cv=CV, positive=positive)
    assert ours == metrics.cross_validate(model, X, Y, "auc", cv=CV)


def test_a_precomputed_kernel_is_cut_both_ways():
    ours = metrics.cross_validate(SVC(kernel="precomputed"), X @ X.T, Y, "auc", cv=CV)
    assert ours == metrics.cross_validate(SVC(kernel="linear"), X, Y, "auc", cv=CV)


def test_any_metric_function_and_any_splitter():
    cv = model_selection.KFold(4)
    ours = metrics.cross_validate(Ridge(), X, X[:, 0] ** 2, sk.mean_squared_error, cv=cv)
    predictions = model_selection.cross_val_predict(Ridge(), X, X[:, 0] ** 2, cv=cv)
    assert ours.pooled == pytest.approx(sk.mean_squared_error(X[:, 0] ** 2, predictions))
    theirs = metrics.cross_validate(GaussianNB(), X, Y, sk.roc_auc_score, cv=CV, use_scores=True)
    exact = metrics.cross_validate(GaussianNB(), X, Y, "auc", cv=CV)
    assert float(theirs.mean) == pytest.approx(float(exact.mean))


def test_accuracy_needs_no_positive_class():
    three = np.array(["a", "b", "c"])[np.arange(40) % 3]
    predictions = model_selection.cross_val_predict(GaussianNB(), X, three, cv=CV)
    pooled = metrics.cross_validate(GaussianNB(), X, three, cv=CV).pooled
    assert pooled == Fraction(int((predictions == three).sum()), 40)


def test_variance_and_standard_deviation_have_their_right_names():
    values = iter([0.7, 0.9, Fraction(7, 10), "9/10"])
    result = metrics.score_folds(lambda *fold: next(values), X, Y, cv=4)
    assert (result.mean, result.variance) == (Fraction(4, 5), Fraction(1, 100))
    assert result.standard_deviation == Fraction(1, 10)


def test_irrational_values_have_float_summaries():
    result = metrics.cross_validate(GaussianNB(), X, Y, "mcc", cv=CV)
    theirs = model_selection.cross_val_score(GaussianNB(), X, Y, scoring="matthews_corrcoef", cv=CV)
    assert (result.mean, result.standard_deviation) == pytest.approx((theirs.mean(), theirs.std()))


def test_leave_one_out_has_only_a_pooled_auc():
    result = metrics.cross_validate(first_feature, X, Y, "auc", cv=LeaveOneOut())
    assert result.values == (None,) * 40
    assert result.pooled == metrics.auc(Y, X[:, 0])
    with pytest.raises(UndefinedMetricError, match=r"fold 0, AUC is undefined.*pooled"):
        _ = result.mean


def test_a_seed_fixes_the_folds():
    def folds(seed):
        return [test.tolist() for _, test in KFold(3, seed).split(range(7))]

    assert folds(0) == [[3, 5, 6], [0, 2], [1, 4]] != folds(1)


@pytest.mark.parametrize("positive", [1, -1])
def test_an_outlier_detector_is_ranked_by_its_decision_function(positive):
    y = np.where(abs(X).max(axis=1) > 1.6, -1, 1)
    margins = [(y[b], OneClassSVM().fit(X[a]).decision_function(X[b])) for a, b in CV.split(X, y)]
    ours = metrics.cross_validate(OneClassSVM(), X, y, "auc", cv=CV, positive=positive)
    assert ours.values == tuple(metrics.auc(*fold) for fold in margins)


class Unsigned(BaseEstimator):
    """A regressor whose scores would wrap around if they were negated as they are."""

    def fit(self, X, y):
        return self

    def predict(self, X):
        return (X.sum(axis=1) > 0).astype(np.uint64)


class Probabilities(Unsigned):
    def predict_proba(self, X):
        return 1 / (1 + np.exp(X[:, :1] * [1, -1]))


@pytest.mark.parametrize("model", [Ridge(), Unsigned(), Probabilities()])
@pytest.mark.parametrize("labels", [(0, 1), (1, 2), (False, True)])
def test_scores_without_classes_are_turned_for_the_lesser_label(model, labels):
    y = np.array(labels)[Y]
    low, high = (metrics.cross_validate(model, X, y, "auc", cv=CV, positive=p) for p in labels)
    assert low == high
    assert high.mean > 0.5


def test_probabilities_without_classes_are_not_replaced_by_labels():
    assert run(Probabilities()) == run(first_feature) != run(Unsigned())


@pytest.mark.parametrize(
    ("y", "names"),
    [
        (Y, {"auc": "roc_auc", "brier_score": "neg_brier_score", "jaccard": "jaccard"}),
        (
            np.array(["c", "a", "b"])[np.arange(40) % 3],
            {
                **{name: name for name in ("f1_macro", "recall_weighted", "balanced_accuracy")},
                "multiclass_auc": "roc_auc_ovr",
                "hand_till_auc": "roc_auc_ovo",
                "quadratic_kappa": sk.make_scorer(sk.cohen_kappa_score, weights="quadratic"),
            },
        ),
    ],
)
def test_several_metrics_come_from_one_fit_a_fold(y, names):
    fits = []

    class Counted(GaussianNB):
        def fit(self, X, y):
            fits.append(len(y))
            return super().fit(X, y)

    ours = metrics.cross_validate(Counted(), X, y, list(names), cv=CV)
    theirs = model_selection.cross_validate(GaussianNB(), X, y, scoring=names, cv=CV)
    assert (list(ours), fits) == (list(names), [30] * 4)
    for name, result in ours.items():
        sign = -1 if name == "brier_score" else 1
        assert result.values == pytest.approx(tuple(sign * theirs[f"test_{name}"]))
        assert result == metrics.cross_validate(GaussianNB(), X, y, name, cv=CV)


def test_a_pooled_table_of_scores_keeps_its_named_columns():
    def frame(X_train, y_train, X_test):
        return pd.DataFrame({"1": X_test[:, 0], "0": -X_test[:, 0]})

    assert run(frame, metric={"mine": "multiclass_auc"})["mine"] == run()


def test_a_fold_that_lacks_a_class_has_no_mean_over_the_classes():
    result = run(lambda X, y, test: [0], metric="balanced_accuracy", cv=LeaveOneOut())
    assert (set(result.values), result.pooled) == ({None}, Fraction(1, 2))


def run(model=first_feature, y=Y, metric="auc", cv=CV):
    return metrics.cross_validate(model, X, y, metric, cv=cv)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: KFold(1), "at least 2"),
        (lambda: KFold(5, seed=None), "seed is None"),
        (lambda: KFold(5).split([1, 2]), "2 rows cannot fill 5 folds"),
        (lambda: KFold(2).split(X, Y, groups=Y), "GroupKFold"),
        (lambda: CV.split(X), "need the labels"),
        (lambda: run(y=Y[1:]), "40 rows but y has 39"),
        (lambda: run(y=np.arange(40) % 3), "third label, 2, at row 2"),
        (lambda: run(metric="recal"), "no metric 'recal'"),
        (lambda: run(metric="accuracy"), "labels, not scores"),
        (lambda: run(metric=["auc", "f1"]), "need scores and labels, but a function"),
        (lambda: run(metric=["f1", "f1"]), "distinct names"),
        (lambda: run(SVC(), metric="brier_score"), "SVC has no predict_proba"),
        (
            lambda: metrics.cross_validate(
                OneClassSVM(), X, np.where(Y, "a", "b"), "auc", positive="a"
            ),
            "not known which label it scores higher",
        ),
        (lambda: run(model=GaussianNB), "estimator object"),
        (lambda: run(model=lambda *fold: [0.5]), "1 predictions for 10 test rows"),
        (lambda: run(cv="five"), "give a number of folds"),
        (lambda: run(cv=iter([])), "no folds"),
        (lambda: run(cv=[([0, 1], [1, 2])]), "both trains and tests on row 1"),
        (lambda: run(cv=[([0, 1], [40])]), "positions below 40"),
        (lambda: run(cv=[([0], [1, 2]), ([0], [2, 3])]).pooled, "more than once"),
        (
            lambda: metrics.score_folds(lambda *fold: math.nan, X, Y).mean,
            "fold 0, the metric is NaN",
        ),
        (lambda: metrics.score_folds(lambda *fold: 1, X, Y).pooled, "use cross_validate"),
    ],
)
def test_bad_requests_are_refused(ask, message):
    with pytest.raises(TheorykitError, match=message):
        ask()


@pytest.mark.parametrize(
    ("function", "scoring"),
    [
        (sk.log_loss, "neg_log_loss"),
        (metrics.log_loss, "neg_log_loss"),
        (sk.brier_score_loss, "neg_brier_score"),
        (lambda y, s: sk.brier_score_loss(y, s), "neg_brier_score"),
        (lambda y, p: np.mean((p - y) ** 2), "neg_brier_score"),
        (lambda y, scores: np.mean((scores - y) ** 2), "neg_brier_score"),
    ],
)
def test_a_scorer_of_probabilities_gets_no_decision_values(function, scoring):
    ours = metrics.cross_validate(LogisticRegression(), X, Y, function, cv=CV, use_scores=True)
    theirs = model_selection.cross_val_score(LogisticRegression(), X, Y, scoring=scoring, cv=CV)
    assert ours.values == pytest.approx(tuple(-theirs))


@pytest.mark.parametrize("function", [sk.log_loss, lambda y, p: np.mean((p - y) ** 2)])
def test_a_scorer_of_probabilities_refuses_a_model_with_none(function):
    with pytest.raises(TheorykitError, match="no predict_proba"):
        metrics.cross_validate(SVC(), X, Y, function, cv=CV, use_scores=True)


@pytest.mark.parametrize(
    ("function", "use_scores"),
    [(sk.hinge_loss, True), (lambda y, p: sk.hinge_loss(y, p), True), (sk.hinge_loss, "decision")],
)
def test_a_scorer_of_decision_values_gets_them(function, use_scores):
    model, hinge = (
        LogisticRegression(),
        sk.make_scorer(sk.hinge_loss, response_method="decision_function"),
    )
    ours = metrics.cross_validate(model, X, Y, function, cv=CV, use_scores=use_scores)
    theirs = model_selection.cross_val_score(model, X, Y, scoring=hinge, cv=CV)
    assert ours.values == pytest.approx(tuple(theirs))


def test_the_log_loss_of_three_classes():
    three = np.array(["a", "b", "c"])[np.arange(40) % 3]
    ours = metrics.cross_validate(GaussianNB(), X, three, "log_loss", cv=CV)
    theirs = model_selection.cross_val_score(GaussianNB(), X, three, scoring="neg_log_loss", cv=CV)
    assert (ours.mean, ours.values) == (pytest.approx(-theirs.mean()), pytest.approx(-theirs))
