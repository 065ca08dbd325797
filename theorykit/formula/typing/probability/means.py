"""Writes chances and means in terms of the densities that stand beside them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property

from theorykit.formula.latex.names import write_name
from theorykit.formula.typing.kinds import is_capital, letter
from theorykit.formula.typing.probability.divergences import is_divergence
from theorykit.formula.typing.probability.joints import Joints, as_indices, stem_of
from theorykit.formula.typing.probability.spellings import (
    TRUE_LAW,
    Density,
    Value,
    applications,
    is_name,
    labelled_variables,
    law_named,
    lowered,
    totals_an_event,
    values_of,
)
from theorykit.terms import (
    TRUE,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    call,
    children,
    conjuncts,
    mapped,
    replace,
    variables,
    walk,
)


class Means:
    """Each method returns None for a term that is to stay as it is."""

    def __init__(self, joints: Joints, rewrite: Callable[[Expr], Expr]) -> None:
        self.joints, self.rewrite = joints, rewrite
        self.guesses: dict[str, None] = {}

    def chance(self, term: Call) -> Density | None:
        """Return `P(y = k | x)` as a density, if it stands among densities."""
        joints = self.joints
        chance, *given = term.args if term.op == "given" else (term,)
        if not (isinstance(chance, Call) and chance.op == "Pr"):
            return None
        front, back = values_of(chance.args), values_of(given)
        if not front or back is None:
            return None
        keys = joints.keys(front)
        totals = {x.op for x in joints.binders if joints.key(Var(x.index)) in keys}
        shares = not joints.variables.isdisjoint(joints.keys(front + back))
        has_conditionals = any(x.back and x.law == TRUE_LAW for x in joints.own)
        if "integral" in totals or not (
            shares or has_conditionals or totals_an_event(joints.claim)
        ):
            return None
        if not totals and any(joints.keys(x.front) == keys for x in joints.own):
            for equation in conjuncts(chance.args[0]):
                match equation:
                    case Call("=", (Var(name), _)) if is_capital(name):
                        self.guesses[f"${write_name(name)}$ is discrete"] = None
        return Density(TRUE_LAW, front, back)

    def under_a_law(self, mean: Binder) -> Expr | None:
        r"""Return `E_{z \sim q}[...]` as a total weighted by `q`."""
        match mean.domain:
            case Call("law", (Var() | Apply() as name, *given)) if self._is_a_weight(name):
                back = values_of(given)
            case _:
                return None
        index = Var(mean.index)
        small = lowered(index)
        is_taken = small != index and small.name in variables(mean.body)
        if back is None or mean.where != TRUE or is_taken:
            return None
        labelled = labelled_variables(name.name)
        variable = labelled[0][0] if labelled and len(labelled[0]) == 1 else small
        density = Density(law_named(name.name, children(name)), (Value(variable, small),), back)
        return self._weighted(density, replace(mean.body, {index: small}))

    def moment(self, term: Call) -> Expr | None:
        """Return `E_q[...]`, `E[g(X)]` or its like as a total."""
        match term:
            case Call("over", (Call("E", (body,)), Var() | Apply() as name)):
                if density := self._named_by(name, body):
                    return self._weighted(density, body)
                is_idle = name == TRUE_LAW or _capitals(body) == [name]
                return self._expected(body) if is_idle else None
            case Call("E", (body,)):
                return self._expected(body)
            case Call("given", (Call("E", (body,)), *given)):
                back = values_of(given)
                is_stated = all(isinstance(x, Call) and x.op == "=" for x in given)
                return self._expected(body, back) if back and is_stated else None
            case Call("Var", (body,)) if mean := self._expected(body):
                return self._expected((body - mean) ** 2, names=_capitals(body))
            case Call("Pr", (event,)) if not _has(event, "=", "event"):
                return self._expected(call("indicator", event))
        return None

    def _is_a_weight(self, name: Var | Apply) -> bool:
        """Return whether a name is that of a density, in a claim that has densities."""
        joints = self.joints
        has_densities = bool(joints.own) or any(map(is_divergence, applications(joints.claim)))
        is_density = joints.is_density(name.name) or letter(name.name) in ("p", "q")
        return has_densities and is_density and is_name(name)

    def _weighted(self, density: Density, body: Expr) -> Expr:
        """Return the total of a body times a density, over the values before its bar."""
        points, changes = as_indices(density.front)
        weight = self.joints.term(density._replace(front=points))
        return self.joints.total(points, weight * replace(self.rewrite(body), changes))

    def _named_by(self, name: Var | Apply, body: Expr) -> Density | None:
        """Return the one density that the subscript of `E_q` or `E_z` can refer to."""
        joints, law = self.joints, law_named(name.name, children(name))
        if law == TRUE_LAW and _capitals(body):
            return None
        if self._is_a_weight(name):
            found = [x for x in joints.own if x.law == law]
            found = found or [x for x in joints.every if x.law == law]
            if not found and law != TRUE_LAW:
                found = [Density(law, (x,)) for x in _latents(joints.densities_in(body))]
        else:
            found = [x for x in joints.own if joints.keys(x.front) == {joints.key(name)}]
        most = max((len(x.front) for x in found), default=0)
        widest = {(x.law, joints.keys(x.front), x.back): x for x in found if len(x.front) == most}
        if len(widest) != 1:
            return None
        (density,) = widest.values()
        return density if all(x.variable == x.value for x in density.front) else None

    def _expected(
        self, body: Expr, back: tuple[Value, ...] = (), names: Sequence[Var | Apply] = ()
    ) -> Expr | None:
        """Return the mean of a function of capitals, if the claim has densities of them all."""
        joints, names = self.joints, names or _capitals(body)
        inside = joints.keys(x for each in joints.densities_in(body) for x in each.values)
        has_density = (
            isinstance(x, Var) and (joints.key(lowered(x)) in joints.variables or x in inside)
            for x in names
        )
        if not names or not all(has_density):
            return None
        body = replace(body, {x: self.rewrite(x) for x in walk(body) if _has_op(x, "E")})
        others = variables(body).difference(x.name for x in names)
        is_captured = any(lowered(x).name in others for x in names)
        if is_captured or others & self._random or _has(body, "E", "Var", "Cov", "Pr"):
            return None
        values = tuple(Value(lowered(x), lowered(x)) for x in names)
        body = _outside_densities(body, {x: lowered(x) for x in names})
        return self._weighted(Density(TRUE_LAW, values, back), body)

    @cached_property
    def _random(self) -> set[str]:
        said = (x for each in self.joints.statements for x in walk(each))
        return {name for x in said if _has_op(x, "random", "independent") for name in variables(x)}


def _has_op(term: Expr, *ops: str) -> bool:
    return isinstance(term, Call) and term.op in ops


def _has(term: Expr, *ops: str) -> bool:
    return any(_has_op(part, *ops) for part in walk(term))


def _capitals(body: Expr) -> list[Var | Apply]:
    """Return the capitals in a term, which in a mean are taken for its random variables."""
    names = {x for x in walk(body) if is_name(x) and is_capital(x.name)}
    return sorted((x for x in names if variables(x) <= variables(body)), key=repr)


def _outside_densities(term: Expr, changes: dict[Expr, Expr]) -> Expr:
    """Return a term with some names replaced, but not in the parts that are already rewritten."""
    if _has_op(term, "density"):
        return term
    return changes.get(term) or mapped(term, lambda part: _outside_densities(part, changes))


def _latents(densities: Sequence[Density]) -> set[Value]:
    """Return each `z` of some densities, which is what an unexplained `q` is the law of."""
    values = (x for each in densities for x in each.values)
    return {x for x in values if letter(stem_of(x.variable)) in ("z", "Z")}
