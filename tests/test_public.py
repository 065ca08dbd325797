"""The public names. A name may be added to these lists, but never taken out of them."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import theorykit
from theorykit.cli.main import COMMANDS

#: These gather the names of their own files for the rest of the project, and promise nothing.
INTERNAL = ("theorykit.terms", "theorykit.notes.checks", "theorykit.worlds")
PUBLIC = {
    "theorykit": """
        Derivation Formula ParseError Proof Report Result Solution Step TheorykitError Verdict
        check check_text derive parse parse_latex prove recheck solve
    """,
    "theorykit.metrics": """
        AucComparison AucEstimate ConfusionMatrix CrossValidation KFold LeaveOneOut
        MulticlassMatrix OperatingPoint RocCurve StratifiedKFold Surd UndefinedMetricError auc
        auc_by_pairs average_precision compare_auc cross_validate delong multiclass_auc
        one_vs_rest_auc roc_curve score_folds
        FoldComparison McNemarTest brier_score compare_folds holdout_size log_loss mcnemar
    """,
    "theorykit.pac": """
        Distribution FiniteProblem Rectangle RectangleProblem Simulation Theorem agnostic
        conjunctions finite holdout intervals rectangle thresholds tightest_fit vc
    """,
    "theorykit.nfl": """
        Averages Learner SymbolicError anti_majority averages concept_errors constant
        expected_error majority memoriser nearest_neighbour random_guess symbolic_error
    """,
    "theorykit.catalog": """
        Entry entries lookup lookup_metric metrics recognise
    """,
    "theorykit.publish": """
        Equation show
    """,
    "theorykit.publish.pac_plot": """
        failure_plot strips_plot
    """,
    "theorykit.theorems": "Theorem names theorem",
    "theorykit.testing": """
        Finding Report assert_correct audit laws load
    """,
    "theorykit.testing.laws": """
        Law class_swap exact_value increasing_map keeps_arguments no_free_lunch partition
        parts_add_up refuses_undefined repeatable replication row_order terminates
    """,
    "theorykit.testing.strategies": """
        SCORE_KINDS concepts confusion_matrices distributions folds hypothesis_classes
        labelled_predictions labelled_scores labels learners numbers priors scores
    """,
}


@pytest.mark.parametrize("name", PUBLIC)
def test_the_exports_are_pinned_and_exist(name):
    module = import_module(name)
    assert sorted(module.__all__) == sorted(PUBLIC[name].split())
    assert all(getattr(module, export) is not None for export in module.__all__)


def test_no_other_module_exports_anything():
    root = Path(theorykit.__file__).parent
    files = [path for path in root.rglob("*.py") if "\n__all__ = " in path.read_text("utf-8")]
    names = {".".join(path.relative_to(root.parent).with_suffix("").parts) for path in files}
    assert {name.removesuffix(".__init__") for name in names} == {*PUBLIC, *INTERNAL}


def test_the_commands_are_pinned():
    commands = "check explain server prove solve recheck theorem formula roc confusion pac nfl"
    assert list(COMMANDS) == [*commands.split(), "audit"]


@pytest.mark.parametrize(
    "code", ["import theorykit.metrics", "from theorykit.cli.main import build; build()"]
)
def test_light_uses_load_nothing_heavy(code):
    script = f"import sys; {code}; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"sympy", "matplotlib", "scipy", "hypothesis"} & set(modules)
