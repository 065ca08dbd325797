"""Count the false mutants of true lines that the worlds let pass, and time the worlds.

    python -m tests.benchmarks.worlds [--no-prover]

A mutant of an equation that passes must be in `tests/worlds/true_mutants.txt`. Many mutants of an
inequality are true, so each that passes is put to the prover, whose counterexamples are exact.
The worlds take an undeclared limit of a sum for a count, so a mutant may pass that the prover
refutes at a negative limit. The prover's time on the lines themselves is the baseline.
"""

import argparse
import statistics
import time
from collections import Counter
from contextlib import suppress

import theorykit as tk
from tests.worlds.lines import LINES
from tests.worlds.mutants import mutants, survivors, true_mutants
from theorykit.errors import TheorykitError
from theorykit.worlds import Trial


def milliseconds(function, *args):
    start = time.process_time()
    function(*args)
    return 1000 * (time.process_time() - start)


def verdict(claim, line):
    with suppress(TheorykitError):
        return str(tk.prove(tk.Formula(claim), given=list(line.hypotheses)).verdict)
    return "unknown"


def count_mutants(uses_prover):
    true, tally = true_mutants(), Counter()
    for line in (line for line in LINES if line.is_true):
        kind = "equations" if line.claim.op == "=" else "others"
        count, passed = survivors(line)
        tally.update({(kind, "lines"): 1, (kind, "mutants"): count, (kind, "pass"): len(passed)})
        for mutant in passed:
            if kind == "equations":
                found = "proved" if mutant in true else "refuted"
            else:
                found = verdict(mutant, line) if uses_prover else "unknown"
            tally[kind, found] += 1
            if found == "refuted":
                print(f"passes, though false: {tk.Formula(mutant)}")
    for kind in ("equations", "others"):
        lines, count, passed, right, wrong = (
            tally[kind, key] for key in ("lines", "mutants", "pass", "proved", "refuted")
        )
        print(
            f"{lines} {kind}: of {count} mutants {passed} pass, "
            f"of which {right} are known to be true and {wrong} to be false"
        )


def time_lines(uses_prover):
    times = {"build and test": [], "confirm": [], "sift, for each edit": [], "prove": []}
    for line in LINES:
        claim, given, edits = line.claim, line.given, mutants(line.claim)
        times["build and test"].append(milliseconds(lambda: Trial(claim, given).test(claim)))  # noqa: B023
        trial = Trial(claim, given)
        times["confirm"].append(milliseconds(trial.confirm, claim))
        times["sift, for each edit"].append(milliseconds(trial.sift, edits) / len(edits))
        if uses_prover and line.is_true and line.claim.op == "=":
            times["prove"].append(milliseconds(verdict, claim, line))
    for name, found in times.items():
        if found:
            print(f"{name}: median {statistics.median(found):.2f} ms, most {max(found):.0f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--no-prover", action="store_true", help="leave the inequalities unchecked")
    uses_prover = not parser.parse_args().no_prover
    time_lines(uses_prover)
    count_mutants(uses_prover)
