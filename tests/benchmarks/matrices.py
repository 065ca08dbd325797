"""Tests the soundness of the laws for arrays at length, and times the true claims.

    python -m tests.benchmarks.matrices [COUNT]

It compares COUNT random terms with their normal forms in NumPy, and searches for proofs of COUNT
changed claims with no screening. It exits with 1 if a proved claim fails in some world.
"""

import statistics
import sys
import time
from collections import Counter

from tests.kernel.matrices.test_normal_form import compare
from tests.prover.matrices.corpus import claims, trial
from theorykit.prover.questions import Question, settle
from theorykit.prover.statement import read_all


def seconds(claim, given):
    formula, hypotheses = read_all(claim, given)
    start = time.process_time()
    settle(Question(formula.tree, tuple(x.tree for x in hypotheses), is_consistent=True), 2)
    return time.process_time() - start


def main(count):
    times = [seconds(*case) for case in claims("claims.txt")]
    print(f"{len(times)} true claims: median {statistics.median(times):.3f} s of CPU time")
    print("normal forms:", dict(Counter(map(compare, range(count)))))
    counts, wrong = trial(range(count))
    print("changed claims:", dict(counts), *wrong, sep="\n")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 10_000))
