"""Slowness against hangs, on a function whose times are made up."""

import pytest

from theorykit.testing.reference import Metric
from theorykit.testing.running.calls import Outcome
from theorykit.testing.running.survey import survey
from theorykit.testing.running.trials import Bench, Fault

TIMEOUT = 3


def surveyed(seconds_for):
    def run(case):
        if (seconds := seconds_for(len(case))) > TIMEOUT:
            return Outcome("hang", "no result")
        return Outcome("raised", "ValueError", seconds=seconds, elapsed=seconds)

    return survey(Bench(run, lambda: None, Metric("f1"), 1e-9, None), 0, False, TIMEOUT)


def hangs(found):
    return [len(trial.case) for trial in found.trials if Fault.HANG in trial.faults]


def test_a_linear_function_gets_every_input():
    found = surveyed(lambda rows: 1e-3 + 2e-7 * rows)
    assert (found.untested, len(found.trials[-1].case)) == ([], pytest.approx(4e5, rel=0.01))


@pytest.mark.parametrize("power", [2, 3])
@pytest.mark.parametrize("at_100_rows", [1e-6, 1e-5, 1e-4, 1e-3, 1e-2, 0.2])
def test_a_slow_function_is_never_said_to_hang(power, at_100_rows):
    found = surveyed(lambda rows: at_100_rows * (rows / 100) ** power)
    assert hangs(found) == []
    assert "too much time or memory" in found.untested[0]


def test_a_quick_function_that_stalls_on_a_large_input_hangs():
    assert hangs(surveyed(lambda rows: 1e-4 if rows < 1000 else 1e9)) == [
        pytest.approx(1200, abs=2)
    ]


def test_a_function_that_always_hangs_is_waited_for_three_times():
    found = surveyed(lambda rows: 1e9)
    assert len(hangs(found)) == 3
    assert found.untested == ["the remaining inputs: the function hung or crashed too often"]
