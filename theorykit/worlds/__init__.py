"""Builds small random worlds that meet some hypotheses, and tries statements in them.

Nothing here is a proof. `planning/` decides from the terms what each name is, `evaluating/` gives
terms their values, and `Trial` compares the sides of a statement.
"""

from theorykit.worlds.examples import Example
from theorykit.worlds.needs import needed
from theorykit.worlds.outcome import Outcome, Test, Why
from theorykit.worlds.trial import Trial
from theorykit.worlds.values import evaluate

__all__ = ["Example", "Outcome", "Test", "Trial", "Why", "evaluate", "needed"]
