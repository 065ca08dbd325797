"""True lines of each kind hold, and false ones fail."""

import pytest

from tests.worlds.lines import LINES
from theorykit.worlds import Outcome, Trial


@pytest.mark.parametrize("line", LINES, ids=lambda line: line.text[:60])
def test_a_line_gets_its_outcome(line):
    trial = Trial(line.claim, line.given)
    assert trial.unmet == []
    assert trial.confirm(line.claim).outcome == (Outcome.HOLDS if line.is_true else Outcome.FAILS)
