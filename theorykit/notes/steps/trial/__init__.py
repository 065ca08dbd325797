"""Tries a comparison on made-up numbers.

A trial proves nothing and refutes nothing. It is far quicker than the prover, so it picks the links
and the edits that are worth a proof.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from theorykit.notes.reading.entries import calls, core, symbols
from theorykit.notes.steps.trial.setting import Setting
from theorykit.notes.steps.trial.slips import is_one_slip_away
from theorykit.notes.steps.trial.worlds import COUNT, TINY, Worlds, are_close
from theorykit.terms import Call, Expr, Var, children, is_scalar

_ALLOWED = {sign: set(sign) | {"="} for sign in ("=", "<", "<=", ">", ">=")}
_MET_BY_DESIGN = ("random", "constant", "independent", "iid", "in", "convex")
_ROUGH = ("interval", "norm", "inner")  # a vector has one coordinate here, and a limit is finite
_BY_CASES = ("Pr", "indicator", "if", "abs", "min", "max")


def _kind(statement: Expr) -> str:
    return getattr(core(statement), "op", "")


class Trial:
    """The worlds in which a comparison's sides have values, and the bounds on its names hold.

    Those with variables between 0 and 1 are preferred, since most unstated hypotheses hold there.
    """

    def __init__(self, claim: Expr, given: Sequence[Expr]) -> None:
        self.claim, self.given = claim, given
        self._worlds = Worlds(setting := Setting(claim, given))
        self.random = setting.random
        fitting = np.ones(COUNT, bool)
        for bound in (x for x in given if isinstance(x, Call) and x.op in ("<", "<=", ">", ">=")):
            if all(map(is_scalar, bound.args)) and symbols(bound).isdisjoint(setting.random):
                fitting &= self._worlds.gives(bound) == 1
        for side in children(claim):
            fitting &= np.isfinite(self._worlds.gives(side))
        chosen = np.flatnonzero(fitting)
        self._chosen = chosen[chosen < COUNT // 2] if fitting[: COUNT // 2].any() else chosen

    def __bool__(self) -> bool:
        return bool(len(self._chosen))

    def holds(self, claim: Expr) -> bool | None:
        """Return whether a comparison holds in every world, or None if that is unclear."""
        orders = self.orders(claim)
        sign = claim.op if isinstance(claim, Call) else ""
        if not orders or sign not in _ALLOWED:
            return None
        if not orders <= _ALLOWED[sign]:
            return False
        is_all_zero = (abs(self._worlds.gives(children(claim)[0])[self._chosen]) < TINY).all()
        return None if is_all_zero and all(map(symbols, children(claim))) else True

    def orders(self, claim: Expr) -> set[str]:
        """Return which of `<`, `=` and `>` hold between the sides; none if one has no value."""
        sides = children(claim)[0], children(claim)[-1]
        left, right = (self._worlds.gives(side)[self._chosen] * 1.0 for side in sides)
        has_value = np.isfinite(left) & np.isfinite(right)
        left, right = left[has_value], right[has_value]
        return set(np.where(are_close(left, right), "=", np.where(left < right, "<", ">")).tolist())

    def rules_out(self, claim: Expr) -> bool:
        """Return whether a comparison fails, and no hypothesis that is not met could save it.

        None could if one side depends on a name of which they all say nothing.
        """
        if self.holds(claim) is not False or any(calls(claim, *_ROUGH)):
            return False
        needs_equations = _kind(claim) == "=" and not any(calls(claim, *_BY_CASES))
        unmet = [x for x in self.unmet if not needs_equations or _kind(x) in ("=", "iff")]
        reached = self._worlds.setting.reached
        said = frozenset[str]().union(*map(reached, unmet))
        left, right = children(claim)
        one_sided = (symbols(left) - reached(right)) | (symbols(right) - reached(left))
        return not unmet or any(reached(Var(name)).isdisjoint(said) for name in one_sided)

    @cached_property
    def unmet(self) -> list[Expr]:
        """The hypotheses that may fail in these worlds, or that hold only as they are written."""
        setting = self._worlds.setting
        return [
            x
            for x in self.given
            if _kind(x) not in _MET_BY_DESIGN or symbols(x) & setting.sets
            if (_kind(x) != "=" and not setting.is_constant(x))
            or setting.is_partly_met(x, self.claim)
            or not (self._worlds.gives(x)[self._chosen] == 1).all()
        ]

    def is_one_slip_away(self) -> bool | None:
        """Return whether a small change to one part makes the sides agree, or None if unclear."""
        if not self:
            return False
        return is_one_slip_away(self.claim, self._worlds.setting, int(self._chosen[0]))
