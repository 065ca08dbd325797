"""Writes densities, means under them, entropies and divergences as `density` terms and totals."""

from theorykit.formula.typing.probability.enumerations import enumerated as enumerated
from theorykit.formula.typing.probability.rewriting import Probability as Probability
from theorykit.formula.typing.probability.rewriting import is_about_densities as is_about_densities
from theorykit.formula.typing.probability.spellings import joint_densities as joint_densities
from theorykit.formula.typing.probability.spellings import shown_densities as shown_densities
