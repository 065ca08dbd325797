"""Time the metrics beside scikit-learn and one sort, and print Markdown tables.

    python tests/benchmarks/metrics.py

Rivals take turns, and each keeps its best wall-clock time. Memory is tracemalloc's peak.
"""

import platform
import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import sklearn
from sklearn import metrics as peer

from theorykit import metrics

ROWS = 10**6
PEER_COMMAND = (
    "import sys, pandas, sklearn.metrics as m; t = pandas.read_csv(sys.argv[1]); "
    "m.roc_auc_score(t.label, t.score); c = m.roc_curve(t.label, t.score)"
)
PEER_POINTS = (
    f"{PEER_COMMAND[:-1]}, drop_intermediate=False); pandas.DataFrame(zip(*c)).to_csv(sys.stdout)"
)


def workloads(rows):
    rng = np.random.default_rng(0)
    y = rng.random(rows) < 0.5
    logits = rng.normal(size=rows) + y
    probabilities = 1 / (1 + np.exp(-logits))
    return {
        "float64 probabilities": (y, probabilities),
        "float64 logits, int64 labels": (y.astype(np.int64), logits),
        "float32": (y, probabilities.astype(np.float32)),
        "rounded to 2 places": (y, probabilities.round(2)),
        "rounded to 6 places": (y, probabilities.round(6)),
        "saturated near 0 and 1": (y, 1 / (1 + np.exp(-15 * logits))),
        "already sorted": (y[np.argsort(logits)], np.sort(probabilities)),
        "1% positive": (y & (rng.random(rows) < 0.02), probabilities),
    }


def best_times(calls, *arguments, repeats=7):
    best = [float("inf")] * len(calls)
    for _ in range(repeats):
        for i, call in enumerate(calls):
            start = time.perf_counter()
            call(*arguments)
            best[i] = min(best[i], time.perf_counter() - start)
    return best


def peak_bytes(call, *arguments):
    tracemalloc.start()
    call(*arguments)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def table(header, rows):
    print(f"\n| {' | '.join(header)} |\n|---|{'---:|' * (len(header) - 1)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def speed_rows():
    calls = [metrics.auc, peer.roc_auc_score, metrics.roc_curve, peer.roc_curve]
    for name, (y, scores) in workloads(ROWS).items():
        if abs(metrics.auc(y, scores) - peer.roc_auc_score(y, scores)) > 1e-9:
            sys.exit(f"the AUCs differ on {name}")
        auc, peer_auc, curve, peer_curve, sort = best_times(
            [*calls, lambda _, values: np.sort(values)], y, scores
        )
        yield (
            name,
            *(f"{auc * 1000:.1f} ms", f"{peer_auc / auc:.1f}×", f"{auc / sort:.1f}"),
            *(f"{curve * 1000:.1f} ms", f"{peer_curve / curve:.1f}×"),
        )


def other_rows():
    y, scores = workloads(ROWS)["float64 probabilities"]
    rival = scores + np.random.default_rng(1).normal(size=ROWS) / 10
    rough = partial(metrics.average_precision, exact=False)
    for name, calls in {
        "average precision, exact": [metrics.average_precision, peer.average_precision_score],
        "average precision, float": [rough, peer.average_precision_score],
        "log loss": [metrics.log_loss, peer.log_loss],
        "DeLong's variance": [metrics.delong],
        "DeLong's paired test": [partial(metrics.compare_auc, score_b=rival)],
    }.items():
        times = [f"{seconds:.2f} s" for seconds in best_times(calls, y, scores, repeats=3)]
        yield name, *[*times, "none"][:2]
    for title, rows, options, code in (
        ("`theorykit roc` on a CSV file (peer: with pandas)", ROWS, [], PEER_COMMAND),
        ("the same with `--points`, on 100,000 rows", ROWS // 10, ["--points"], PEER_POINTS),
    ):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "scores.csv")
            lines = map("{:d},{!r}\n".format, y[:rows].tolist(), scores[:rows].tolist())
            path.write_text("label,score\n" + "".join(lines))
            ours = [Path(sys.executable).with_name("theorykit"), "roc", path, *options]
            commands = [
                partial(subprocess.run, command, check=True, capture_output=True)
                for command in (
                    [*ours, "--label", "label", "--score", "score"],
                    [sys.executable, "-c", code, path],
                )
            ]
            yield title, *(f"{seconds:.2f} s" for seconds in best_times(commands, repeats=3))


def memory_rows():
    for name, (y, scores) in workloads(10 * ROWS).items():
        peaks = (peak_bytes(call, y, scores) for call in (metrics.auc, peer.roc_auc_score))
        yield name, *(f"{peak / scores.nbytes:.2f}" for peak in peaks)


if __name__ == "__main__":
    print(
        f"Python {platform.python_version()}, NumPy {np.__version__}, "
        f"scikit-learn {sklearn.__version__}, {platform.machine()}"
    )
    gain = "against scikit-learn"
    table(["A million scores", "AUC", gain, "in sorts", "ROC curve", gain], speed_rows())
    table(["A million scores", "theorykit", "scikit-learn"], other_rows())
    title = "Extra memory for the AUC of ten million scores, in units of their size"
    table([title, "theorykit", "scikit-learn"], memory_rows())
