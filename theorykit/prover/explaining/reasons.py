"""The words for each kernel rule."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from theorykit.formula.latex import to_latex
from theorykit.formula.plain import to_plain
from theorykit.kernel.goal import gap
from theorykit.kernel.rules.algebra import (
    Bounds,
    Cases,
    Cite,
    Contradict,
    Evaluate,
    PowerDefined,
    Rearrange,
    Rule,
    Subdivide,
)
from theorykit.kernel.rules.calculus import Concave, Convex, Induction, Monotone
from theorykit.kernel.rules.facts import FACTS
from theorykit.kernel.rules.sums import Converges, Differences, SplitSum, Telescope, Termwise
from theorykit.prover.algebra.expressions import added, size, times
from theorykit.prover.explaining.document import Notation, Prose, listed
from theorykit.terms import ONE, OO, ZERO, Call, Expr, Rel, Var, walk

#: The facts that apply an increasing function: what a proof does, read forwards and backwards.
ORDER_LAWS = {
    "ln increases": ("take logarithms", "exponentiate"),
    "take logarithms": ("exponentiate", "take logarithms"),
    "raise to a power": ("take roots", "square both sides"),
}
_LONG = 24  # nodes of a sum that is better described than printed
_CITED = {
    "antisymmetry": "neither side can exceed the other",
    "strictness": "the sides cannot be equal",
    "integer gap": "integers that differ do so by 1 or more",
    "non-zero product": "no factor is 0",
    "non-zero quotient": "the numerator is not 0",
    "non-zero power": "the base is not 0",
}


def reason(rule: Rule, uses: Sequence[Prose]) -> Prose:
    """Why a step holds. `uses` refer to its main parts."""
    match rule:
        case Evaluate():
            return ("by computation",)
        case Bounds():
            return "by the signs and ranges of its parts", *_with(uses)
        case Subdivide(x, cuts):
            return f"by interval arithmetic on {len(cuts) + 1} pieces of the range of ", x
        case Cite():
            return _cited(rule, uses)
        case PowerDefined():
            return ("by the signs of the base and the exponent",)
        case Cases():
            return "in both cases, by ", *listed(uses)
        case Contradict(hypothesis):
            return "no point gets here, as ", *uses[0], " contradicts ", hypothesis
        case Induction(n):
            return "by induction on ", n, ", from ", *listed(uses)
        case Termwise():
            return ("term by term, as ", *uses[0]) if uses else ("the terms are equal",)
        case SplitSum():
            return ("split the sum",)
        case Converges(model):
            return "compare it with ", model, *_with(uses)
        case Telescope() | Differences():
            return "the sum telescopes, as ", *uses[0]
    raise AssertionError(f"no words for {type(rule).__name__}")


def order_law(rule: Rule) -> tuple[str, str] | None:
    """Return the words for a rule that applies an increasing function to both sides, if it does."""
    return ORDER_LAWS.get(rule.name.partition(",")[0]) if isinstance(rule, Cite) else None


def is_sum_of(rule: Rearrange, facts: Sequence[Rel]) -> bool:
    """Whether a difference is long, and is just those of several comparisons added up."""
    difference = gap(rule.to)[0]
    is_long = size(difference) > _LONG and len(facts) > 1 and rule.scale == ONE
    return is_long and difference == added([gap(fact)[0] for fact in facts])


def simplified(rule: Rearrange, claim: Rel, uses: Sequence[Prose]) -> Prose:
    """Why a comparison holds whose difference, once tidied, has a plain sign."""
    difference, sign = gap(rule.to)[0], gap(claim)[1]
    if difference == ZERO:
        return ("the sides are equal, by algebra",)
    is_rising = "<" in claim.sign
    subject = "right minus left" if is_rising else "left minus right"
    if claim.rhs == ZERO:
        subject = "minus this" if is_rising else "this"
    what = {">": "positive", ">=": "not negative", "=": "0", "!=": "not 0"}[sign]
    whole = times(rule.scale, difference)
    if isinstance(rule.scale, Call) and rule.scale.op == "/" and rule.scale.args[0] == ONE:
        whole = difference / rule.scale.args[1]
    return f"{subject} is ", whole, f", which is {what}", *_with(uses)


@dataclass(frozen=True)
class Curve:
    """The words for a step of calculus, in which the difference of the sides gets a name."""

    rule: Monotone | Convex | Concave
    claim: Rel
    name: str

    @property
    def definition(self) -> Prose:
        """The sentence that names the function and gives its derivative."""
        x, rule = self.rule.variable, self.rule
        function, slope = self._is(0, x, gap(self.claim)[0]), self._is(1, x, rule.slope)
        opening: Prose = "To show that ", self.claim, ", let ", function
        if gap(self.claim)[0] in (self.claim.lhs, self.claim.rhs):
            opening = "To find its sign, let ", function
        return *opening, ". Then ", slope, "."

    @property
    def leads(self) -> list[Prose]:
        """What stands before each main part."""
        rule, x = self.rule, self.rule.variable
        if isinstance(rule, Monotone):
            return [self._at(rule.start.rhs, rule.vanishing), (self._of(1, x), ": ")]
        if isinstance(rule, Convex):
            return [self._at(rule.at, ()), (self._of(2, x), ": ")]
        below = self._at(rule.lower.rhs, rule.vanishing_below)
        return [below, self._at(rule.upper.rhs, rule.vanishing_above), (self._of(2, x), ": ")]

    def reason(self, uses: Sequence[Prose]) -> Prose:
        """Why the claim follows from the main parts. Those left out of `uses` are routine."""
        rule, g, (*ends, shape) = self.rule, Var(self.name), uses
        checked = (" by ", *listed(filter(None, ends))) if any(ends) else ()
        if isinstance(rule, Monotone):
            way, start = "right" if ">" in rule.start.sign else "left", rule.start.rhs
            at = "in the limit at " if rule.vanishing or start == OO else "at "
            return (
                f"it holds {at}",
                start,
                *checked,
                ", and ",
                g,
                f" grows to the {way} by ",
                *shape,
            )
        if isinstance(rule, Convex):
            level = " and ", self._is(1, rule.at, ZERO), ", so it is least at ", rule.at
            return g, " is convex by ", *shape, *level, ", where this holds", *checked
        least = ", so it is least at ", rule.lower.rhs, " or ", rule.upper.rhs
        return g, " is concave by ", *shape, *least, ", where this holds", *checked

    def _at(self, point: Expr, vanishing: tuple[Expr, ...]) -> Prose:
        if vanishing or point == OO:
            return "as ", self.rule.variable, " tends to ", point, ": "
        return "at ", Rel(self.rule.variable, "=", point), ": "

    def _of(self, order: int, at: Expr) -> Notation:
        primes, name = "'" * order, Var(self.name)
        return Notation(
            f"{self.name}{primes}({to_plain(at)})", f"{to_latex(name)}{primes}({to_latex(at)})"
        )

    def _is(self, order: int, at: Expr, value: Expr) -> Notation:
        left = self._of(order, at)
        return Notation(f"{left.plain} = {to_plain(value)}", f"{left.latex} = {to_latex(value)}")


def _with(uses: Sequence[Prose]) -> Prose:
    return (", given ", *listed(uses)) if uses else ()


def _cited(rule: Cite, uses: Sequence[Prose]) -> Prose:
    fact, stem = FACTS[rule.name], rule.name.partition(",")[0]
    if fact.is_notable:
        general = (
            (": ", fact.conclusion) if sum(1 for _ in walk(fact.conclusion)) <= _LONG // 2 else ()
        )
        return f"standard fact ({rule.name})", *general, *_with(uses)
    words = _CITED.get(stem, "it is made of integers")
    return (
        ("from ", *listed(uses), ": ", words)
        if uses and stem != "antisymmetry"
        else (words, *_with(uses))
    )
