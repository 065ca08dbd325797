"""Writes `KL(p || q)`, and the entropy and cross-entropy of laws, as totals of densities."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import reduce
from operator import mul

from theorykit.formula.names import is_opaque
from theorykit.formula.typing.kinds import Knowledge
from theorykit.formula.typing.probability.entropies import ENTROPIES
from theorykit.formula.typing.probability.joints import Joints, as_indices
from theorykit.formula.typing.probability.normal import as_normal
from theorykit.formula.typing.probability.spellings import (
    TRUE_LAW,
    Density,
    Value,
    as_density,
    factors,
    is_name,
    labelled_variables,
    law_named,
    lowered,
    values_of,
)
from theorykit.terms import Apply, Call, Expr, Var, call, children, replace

_KL = re.compile("(?i)(?:D_(?:cal_|bold_)?)?K_?L")
_Values = tuple[Value, ...]


def is_divergence(term: Apply) -> bool:
    """Return whether a function is spelled as the KL divergence is."""
    if _KL.fullmatch(term.name):
        return term.marks in ("(‖", "(,", "(|")
    return term.name in ("D", "D_cal") and term.marks == "(‖"


class Divergences:
    """Each method returns None unless all the arguments of its function are laws."""

    def __init__(self, known: Knowledge, joints: Joints, in_units: Callable[[Expr], Expr]) -> None:
        self.known, self.joints, self.in_units = known, joints, in_units

    def divergence(self, term: Apply) -> Expr | None:
        """Return a KL divergence. That of two normal laws is its closed form."""
        if not is_divergence(term):
            return None
        first, second = (as_normal(x, self.known) for x in term.args)
        if first and second:
            return self.in_units(first.divergence(second))
        if not (found := self._at_one_point(term.args)):
            return None
        values, (weight, other) = found
        return self.joints.total(values, weight * self.in_units(call("ln", weight / other)))

    def entropy(self, term: Apply) -> Expr | None:
        """Return the entropy `H(q)` of a law, or the cross-entropy `H(p, q)`."""
        if term.name not in ENTROPIES or term.marks not in ("(", "(,"):
            return None
        if term.marks == "(" and (normal := as_normal(term.args[0], self.known)):
            return self.in_units(normal.entropy())
        are_laws = all(self.joints.is_density(getattr(x, "name", "")) for x in term.args)
        if term.name == "h" or not are_laws or not (found := self._at_one_point(term.args)):
            return None
        values, weights = found
        return -self.joints.total(values, weights[0] * self.in_units(call("ln", weights[-1])))

    def _at_one_point(self, laws: Sequence[Expr]) -> tuple[_Values, list[Expr]] | None:
        """Return the variables of some laws, and the density of each at them."""
        written = (self._densities(law, ()) for law in laws)
        stated = next((x for x in written if x and all(each.front for each in x)), [])
        front = tuple(value for x in stated for value in x.front) or self._variables(laws)
        weights = []
        for law in laws:
            if (normal := as_normal(law, self.known)) and len(front) == 1:
                weights.append(normal.density(front[0].value))
            elif densities := self._densities(law, front):
                weights.append(reduce(mul, map(self.joints.term, densities)))
            else:
                return None
        values, changes = as_indices(front)
        return values, [replace(weight, changes) for weight in weights]

    def _densities(self, law: Expr, front: _Values) -> list[Density] | None:
        """Return the factors of `q(z | x)`, `P_X P_Y` or a bare `q`, which is at `front`."""
        found = [self._density(factor, front) for factor in factors(law)]
        return None if None in found else list(filter(None, found))

    def _density(self, law: Expr, front: _Values) -> Density | None:
        match law:
            case Call("Pr", (events,)):  # `P(X, Y)`
                values = values_of([events]) or ()
                small = tuple(
                    Value(lowered(x), lowered(x)) for x, y in values if x == y and is_name(x)
                )
                return Density(TRUE_LAW, small) if small and len(small) == len(values) else None
        if not isinstance(law, Var | Apply) or is_opaque(law.name) or as_normal(law, self.known):
            return None
        if isinstance(law, Apply) and not is_name(law):
            return as_density(law)
        if law.name in self.joints.taken:
            return None  # a number or a list, as in the divergence of two coins
        name = law_named(law.name, children(law))
        if labelled := labelled_variables(law.name):
            return Density(name, *(tuple(Value(x, x) for x in part) for part in labelled))
        keys = self.joints.keys
        backs = {x.back for x in self.joints.own if x.law == name and keys(x.front) == keys(front)}
        return Density(name, front, backs.pop() if len(backs) == 1 else ())

    def _variables(self, laws: Sequence[Expr]) -> _Values:
        """Return the variables to which some bare laws are applied elsewhere, or else `x`."""
        for law in (law_named(x.name, children(x)) for x in laws if is_name(x)):
            if fronts := [x.front for x in self.joints.every if x.law == law]:
                keys = (self.joints.key(x.variable) for x in max(fronts, key=len))
                return tuple(Value(x, x) for x in keys)
        return (Value(Var("x"), Var("x")),)
