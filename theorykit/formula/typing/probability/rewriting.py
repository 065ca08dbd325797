"""Rewrites the notation of probability and information in terms of densities."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache

from theorykit.formula.surface import MOMENTS
from theorykit.formula.typing.kinds import Knowledge, is_capital, letter
from theorykit.formula.typing.probability.divergences import Divergences, is_divergence
from theorykit.formula.typing.probability.entropies import Entropies
from theorykit.formula.typing.probability.joints import Joints
from theorykit.formula.typing.probability.means import Means
from theorykit.formula.typing.probability.normal import NORMALS, as_normal
from theorykit.formula.typing.probability.spellings import (
    Density,
    Value,
    applications,
    is_name,
    may_be_density,
    totals_an_event,
)
from theorykit.terms import (
    TRUE,
    Apply,
    Binder,
    Call,
    Expr,
    Num,
    Var,
    bind,
    call,
    mapped,
    variables,
    walk,
)

_LAWS = ("random", "independent", "iid")


@lru_cache(maxsize=8192)
def _has_notation(statement: Expr) -> bool:
    return totals_an_event(statement) or any(
        may_be_density(x.name) or letter(x.name) in ("H", "h", "I", *NORMALS) or is_divergence(x)
        for x in applications(statement)
    )


def is_about_densities(known: Knowledge, statement: Expr) -> bool:
    """Return whether a statement may hold a density, an entropy or a divergence."""
    declared = (x.name in known.densities for x in applications(statement))
    return _has_notation(statement) or any(declared)


class Probability:
    """Rewrites a claim, its hypotheses and its variants alike."""

    def __init__(self, known: Knowledge, claim: Expr, given: Sequence[Expr]) -> None:
        self.known, self.claim = known, claim
        self.joints = Joints(known, claim, given)
        self.means = Means(self.joints, self._rewritten)
        self.entropies = Entropies(self.joints, self._in_units)
        self.divergences = Divergences(known, self.joints, self._in_units)
        #: Whether an entropy or a divergence was taken in nats only because no unit is stated.
        self.lacks_a_unit = False

    def rewritten(self, statement: Expr) -> Expr:
        """Return a statement in which each density is a `density` term."""
        if statement is not self.claim and self._makes_a_value_random(statement):
            return TRUE
        if is_about_densities(self.known, statement) or (
            self.joints.own and _has_moments(statement)
        ):
            statement = self._rewritten(statement)
        return self._with_alphabets(statement)

    def _makes_a_value_random(self, statement: Expr) -> bool:
        """Return whether a hypothesis calls `x` random, where the claim has it only in `p(x)`."""
        names = {letter(x.name) for x in walk(statement) if isinstance(x, Var | Apply)}
        if names.isdisjoint(self._values) or is_about_densities(self.known, statement):
            return False
        laws = [x for x in self.joints.statements if getattr(x, "op", "") in _LAWS]
        noise = {letter(name) for law in laws for name in variables(law)}
        is_averaged = _has_moments(statement) or not names.isdisjoint(noise - self._values)
        return statement in laws or (is_averaged and not (names & self._values).isdisjoint("xyz"))

    @cached_property
    def _values(self) -> set[str]:
        """The small letters at which the claim takes densities, unless it averages too."""
        if not self.joints.own or _has_moments(self._rewritten(self.claim)):
            return set()
        values = (x.value for each in self.joints.own for x in each.values)
        return {letter(x.name) for x in values if is_name(x) and not is_capital(x.name)}

    def _rewritten(self, term: Expr) -> Expr:
        found = None
        if isinstance(term, Apply) and "(" in term.marks:
            found = self._applied(term)
        elif isinstance(term, Binder) and term.op == "mean":
            found = self.means.under_a_law(term)
        elif isinstance(term, Call) and term.op in (*MOMENTS, "given", "over"):
            chance = self.means.chance(term)
            found = self._term(chance) if chance else self.means.moment(term)
        return found or mapped(term, self._rewritten)

    def _applied(self, term: Apply) -> Expr | None:
        if (normal := as_normal(term, self.known)) and normal.point:
            return self._rewritten(normal.density(normal.point))
        if density := self.joints.density(term):
            return self._term(density)
        return (
            self.divergences.divergence(term)
            or self.divergences.entropy(term)
            or self.entropies.entropy(term)
            or self.entropies.information(term)
        )

    def _term(self, density: Density) -> Expr:
        front, back = (tuple(Value(x, self._rewritten(y)) for x, y in part) for part in density[1:])
        return self.joints.term(Density(density.law, front, back))

    def _in_units(self, nats: Expr) -> Expr:
        """Return an amount of information in the unit of the claim's logarithms."""
        has_logarithm = False
        for term in walk(self.claim):
            match term:
                case Call("/", (Call("ln"), Call("ln", (Num(),)) as base)):
                    return nats / base
                case Call("ln"):
                    has_logarithm = True
        stated = None if has_logarithm else self.known.log_base
        self.lacks_a_unit |= not (has_logarithm or stated)
        return nats / call("ln", stated) if stated else nats

    def _with_alphabets(self, term: Expr) -> Expr:
        r"""Return a term with one name for each set of all values, such as `\mathcal{X}`."""
        alphabets = self.joints.alphabets
        if alphabets.keys().isdisjoint(map(Var, variables(term))):
            return term
        match term := mapped(term, self._with_alphabets):
            case Binder() if term.domain in alphabets:
                return bind(term.op, term.index, alphabets[term.domain], term.body, term.where)
            case Call("abs" | "finite" | "in" as op, (*rest, Var(name) as last)):
                may_be_random = (
                    op == "abs" and not name.endswith("_cal") and _has_moments(self.claim)
                )
                return term if may_be_random else Call(op, (*rest, alphabets.get(last, last)))
        return term


@lru_cache(maxsize=8192)
def _has_moments(statement: Expr) -> bool:
    return any(getattr(x, "op", "") in (*MOMENTS, "mean") for x in walk(statement))
