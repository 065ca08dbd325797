"""Time `theorykit audit` on scikit-learn and SciPy, beside the import of each, and list errors.

Run from the repository root: python tests/benchmarks/audit.py
"""

import json
import os
import subprocess
import sys
import time
from importlib.metadata import version

TARGETS = {
    "sklearn.metrics:roc_auc_score": "auc",
    "sklearn.metrics:average_precision_score": "average_precision",
    "sklearn.metrics:accuracy_score": "accuracy",
    "sklearn.metrics:balanced_accuracy_score": "balanced_accuracy",
    "sklearn.metrics:precision_score": "precision",
    "sklearn.metrics:recall_score": "recall",
    "sklearn.metrics:f1_score": "f1",
    "sklearn.metrics:matthews_corrcoef": "mcc",
    "sklearn.metrics:cohen_kappa_score": "kappa",
    "sklearn.metrics:brier_score_loss": "brier_score",
    "sklearn.metrics:log_loss": "log_loss",
    "docs/examples/mann_whitney.py:auc": "auc",
}


def timed(code, *arguments):
    """The time on the clock and of the processor, as text, and the output."""
    start, used = time.perf_counter(), sum(os.times()[2:4])
    run = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True)
    clock, processor = time.perf_counter() - start, sum(os.times()[2:4]) - used
    return f"{clock:4.1f} s ({processor:.1f} s CPU)", run.stdout


def main():
    print(*(f"{name} {version(name)}" for name in ("scikit-learn", "scipy", "numpy")), sep=", ")
    for module in ("sklearn.metrics", "scipy.stats"):
        print(f"{timed(f'import {module}')[0]}  import {module}")
    for target, metric in TARGETS.items():
        arguments = "audit", target, "--as", metric, "--format", "json"
        seconds, output = timed("from theorykit.cli.main import main; main()", *arguments)
        report = json.loads(output)
        print(f"{seconds}  {target}", *report["untested"])
        for error in (f for f in report["findings"] if f["severity"] == "error"):
            print(f"         {error['input']}: expected {error['expected']}, got {error['got']}")


if __name__ == "__main__":
    main()
