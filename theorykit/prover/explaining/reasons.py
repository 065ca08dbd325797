"""The words for each kernel rule."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from theorykit.formula.latex_printer import to_latex
from theorykit.formula.plain_printer import to_plain
from theorykit.kernel.goal import gap
from theorykit.kernel.rules.algebra import (
    Bounds,
    Cases,
    Cite,
    Contradict,
    Evaluate,
    PowerDefined,
    Rearrange,
    Rewrite,
    Rule,
    Subdivide,
)
from theorykit.kernel.rules.calculus import Concave, Convex, Induction, Monotone
from theorykit.kernel.rules.facts import FACTS
from theorykit.kernel.rules.sums import Converges, Differences, SplitSum, Telescope, Termwise
from theorykit.prover.algebra.expressions import times
from theorykit.prover.explaining.document import Notation, Prose, listed
from theorykit.terms import ONE, OO, ZERO, Call, Expr, Rel, Var, rational

_CITED = {
    "antisymmetry": "neither side can exceed the other",
    "strictness": "the sides cannot be equal",
    "integer gap": "integers that differ do so by 1 or more",
    "ln increases": "take logarithms, which keeps the order",
    "take logarithms": "exponentiate, which keeps the order",
    "raise to a power": "take roots, as neither side is negative",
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
        case Rearrange(_, scale) if rational(scale) in (1, -1):
            return "rearrange ", *uses[0]
        case Rearrange(_, scale):
            return "multiply ", *uses[0], " by ", scale, " and rearrange"
        case Cite():
            return _cited(rule, uses)
        case PowerDefined():
            return ("by the signs of the base and the exponent",)
        case Cases():
            return "in both cases, by ", *listed(uses)
        case Contradict(hypothesis):
            return "no point gets here, as ", *uses[0], " contradicts ", hypothesis
        case Rewrite():
            return "from ", *uses[1], ", using ", *uses[0]
        case Induction(n):
            return "by induction on ", n, ", from ", *listed(uses)
        case Termwise():
            return "add up ", *uses[0], " over the terms"
        case SplitSum():
            return ("split the sum",)
        case Converges(model):
            return "compare it with ", model, ", by ", *uses[0]
        case Telescope() | Differences():
            return "the sum telescopes, by ", *uses[0]
    raise AssertionError(f"no words for {type(rule).__name__}")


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
        return "Let ", function, ", so that ", slope, "."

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
        """Why the claim follows from the main parts."""
        rule, g = self.rule, Var(self.name)
        if isinstance(rule, Monotone):
            way = "right" if ">" in rule.start.sign else "left"
            return (
                "it starts true by ",
                *uses[0],
                ", and ",
                g,
                f" grows to the {way} by ",
                *uses[1],
            )
        if isinstance(rule, Convex):
            level = self._is(1, rule.at, ZERO)
            return (
                g,
                " is convex by ",
                *uses[1],
                " and ",
                level,
                ", so it is least there: see ",
                *uses[0],
            )
        return (
            g,
            " is concave by ",
            *uses[2],
            ", so it is least at an end: see ",
            *listed(uses[:2]),
        )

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
        return f"standard fact ({rule.name}): ", fact.conclusion, *_with(uses)
    words = _CITED.get(stem, "it is made of integers")
    return (
        ("from ", *listed(uses), ": ", words)
        if uses and stem != "antisymmetry"
        else (words, *_with(uses))
    )
