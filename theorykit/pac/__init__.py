"""PAC learning: the theorems with certified numbers, and learners to test them on."""

from theorykit.pac.experiments.distributions import Distribution
from theorykit.pac.experiments.finite_classes import conjunctions, intervals, thresholds
from theorykit.pac.experiments.finite_problem import FiniteProblem
from theorykit.pac.experiments.rectangle_problem import RectangleProblem
from theorykit.pac.experiments.rectangles import Rectangle, tightest_fit
from theorykit.pac.experiments.simulation import Simulation
from theorykit.pac.theorem import Theorem
from theorykit.pac.theorems import agnostic, finite, holdout, rectangle, vc

__all__ = [
    "Distribution",
    "FiniteProblem",
    "Rectangle",
    "RectangleProblem",
    "Simulation",
    "Theorem",
    "agnostic",
    "conjunctions",
    "finite",
    "holdout",
    "intervals",
    "rectangle",
    "thresholds",
    "tightest_fit",
    "vc",
]
