"""The density, the entropy and the divergence of normal laws, in one variable or in several."""

from __future__ import annotations

from typing import NamedTuple

from theorykit.formula.typing.inference import has_arrays
from theorykit.formula.typing.kinds import COUNTS, Knowledge, is_capital, letter
from theorykit.terms import PI, ZERO, Apply, E, Expr, Var, call, walk

NORMALS = ("N", "N_cal", "Normal", "Norm", "Gauss", "Gaussian")


class Normal(NamedTuple):
    """A normal law, and the point at which its density is taken, if one is written."""

    mean: Expr
    variance: Expr
    is_joint: bool
    point: Expr | None = None

    def density(self, point: Expr) -> Expr:
        """Return its density at a point."""
        if self.is_joint:
            spread = call("sqrt", call("det", 2 * PI * self.variance))
            return 1 / spread * call("exp", -(self._distance(point) / 2))
        spread = call("sqrt", 2 * PI * self.variance)
        return 1 / spread * call("exp", -(self._gap(point) ** 2 / (2 * self.variance)))

    def entropy(self) -> Expr:
        """Return its differential entropy, in nats."""
        return self._log_size(2 * PI * E * self.variance) / 2

    def divergence(self, other: Normal) -> Expr:
        """Return its KL divergence from another, in nats."""
        other = other._replace(is_joint=self.is_joint or other.is_joint)
        sizes = other._log_size(other.variance) - other._log_size(self.variance)
        excess = self.variance - other.variance
        if not other.is_joint:
            return (sizes + (excess + other._gap(self.mean) ** 2) / other.variance) / 2
        spread = call("trace", call("inv", other.variance) * excess)
        is_centred = self.mean == other.mean
        return (sizes + spread if is_centred else sizes + spread + other._distance(self.mean)) / 2

    def _log_size(self, variance: Expr) -> Expr:
        return call("ln", call("det", variance) if self.is_joint else variance)

    def _gap(self, point: Expr) -> Expr:
        return point if self.mean == ZERO else self.mean if point == ZERO else point - self.mean

    def _distance(self, point: Expr) -> Expr:
        gap = self._gap(point)
        return call("transpose", gap) * call("inv", self.variance) * gap


def as_normal(term: Expr, known: Knowledge) -> Normal | None:
    r"""Return the law that `\mathcal{N}(m, v)` or `\mathcal{N}(x; m, v)` names.

    A bare `\sigma` in the place of the variance may be either, so that law is not read.
    """
    if not isinstance(term, Apply) or term.name not in NORMALS:
        return None
    if term.marks not in ("(,", "(;,", "(|,") or term.args[-1] == Var("sigma"):
        return None
    *point, mean, variance = term.args
    names = [x.name for x in walk(variance) if isinstance(x, Var | Apply)]
    is_joint = any(is_capital(x) and letter(x) not in COUNTS for x in names)
    is_joint = is_joint or has_arrays(known, variance + 0 * mean)
    return Normal(mean, variance, is_joint, *point)
