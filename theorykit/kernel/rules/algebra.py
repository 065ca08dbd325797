"""The rules of logic and algebra.

A rule turns a goal into the goals that suffice for it, or raises `ProofError`. It is sound when
the goal is valid whenever those are (see `goal`). Its fields are what a certificate stores.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from theorykit.errors import ProofError
from theorykit.kernel.effort import replaced
from theorykit.kernel.evaluation.exact import decide
from theorykit.kernel.goal import Goal, InDomain, gap, mirrored, negated, power_domains
from theorykit.kernel.normal_form.field import Field
from theorykit.kernel.ranges import Ranges
from theorykit.kernel.rules.facts import FACTS
from theorykit.kernel.values import ADMITS
from theorykit.terms import (
    ONE,
    ZERO,
    Call,
    Expr,
    Link,
    Rel,
    Var,
    number,
    replace,
    variables,
)


class Rule(ABC):
    """One step of a proof."""

    @abstractmethod
    def premises(self, goal: Goal) -> Iterable[Goal]:
        """The goals that are left."""


def require(condition: object, fault: str) -> None:
    """Reject the step, saying why, unless the condition is met."""
    if not condition:
        raise ProofError(fault)


def says(link: Link, claim: object) -> bool:
    """Whether a link is the claim, read from either side."""
    return link == claim or (isinstance(link, Rel) and mirrored(link) == claim)


@dataclass(frozen=True)
class Assumption(Rule):
    """The claim is a hypothesis."""

    def premises(self, goal: Goal) -> Iterable[Goal]:
        require(any(says(link, goal.claim) for link in goal.given), "this is not a hypothesis")
        return ()


@dataclass(frozen=True)
class Evaluate(Rule):
    """The claim has no variables, and is computed to be true."""

    def premises(self, goal: Goal) -> Iterable[Goal]:
        claim = goal.claim
        link = Rel(claim.term * 0, "=", ZERO) if isinstance(claim, InDomain) else claim
        require(not variables(link), "a claim with variables cannot be evaluated")
        require(decide(link, {}), "the claim does not evaluate to true")
        return ()


@dataclass(frozen=True)
class Bounds(Rule):
    """Interval arithmetic shows the claim, from the hypotheses and the `facts`."""

    facts: tuple[Rel, ...] = ()

    def premises(self, goal: Goal) -> Iterable[Goal]:
        shown = Ranges((*goal.given, *self.facts)).shows(goal.relation)
        require(shown, "the ranges of the parts do not settle the comparison")
        return goal.needing(*self.facts, side=False)


@dataclass(frozen=True)
class Subdivide(Rule):
    """Interval arithmetic shows the claim on each piece of the line between the `cuts`."""

    variable: Var
    cuts: tuple[Fraction, ...]

    def premises(self, goal: Goal) -> Iterable[Goal]:
        # The first piece is unbounded below and the last above, so any cuts cover the line.
        for lo, hi in pairwise((None, *self.cuts, None)):
            piece = [] if lo is None else [Rel(self.variable, ">=", number(lo))]
            piece += [] if hi is None else [Rel(self.variable, "<=", number(hi))]
            yield from Bounds().premises(goal.assuming(*piece))


@dataclass(frozen=True)
class Rearrange(Rule):
    """The claim is the comparison `to`, after moving terms and multiplying by `scale`.

    `facts` are the signs on which the identity depends.
    """

    to: Rel
    scale: Expr = ONE
    facts: tuple[Rel, ...] = ()

    def premises(self, goal: Goal) -> Iterator[Goal]:
        (old, wanted), (new, had) = gap(goal.relation), gap(self.to)
        require(ADMITS[had] <= ADMITS[wanted], f"{had} does not give {wanted}")
        field = Field(goal.given)
        for fact in self.facts:
            field.learn(fact)
        require(not field.settle(old - self.scale * new)[0], "the two forms are not identical")
        scaled = Rel(self.scale, ">" if wanted in (">", ">=") else "!=", ZERO)
        yield from goal.needing(*self.facts, *([] if self.scale == ONE else [scaled]))
        yield from goal.needing(self.to, side=False)


@dataclass(frozen=True)
class Cite(Rule):
    """The claim is an instance of a standard fact. `values` follow its variables alphabetically."""

    name: str
    values: tuple[Expr, ...]

    def instance(self) -> tuple[Link, tuple[Link, ...]]:
        """The conclusion and the conditions, with the values put in."""
        require(self.name in FACTS, f"there is no fact named {self.name!r}")
        fact = FACTS[self.name]
        names = sorted(variables(fact.conclusion).union(*map(variables, fact.conditions)))
        require(len(names) == len(self.values), f"{self.name} takes {len(names)} values")
        changes: dict[Expr, Expr] = dict(zip(map(Var, names), self.values, strict=True))
        conditions = tuple(replace(link, changes) for link in fact.conditions)
        return replace(fact.conclusion, changes), conditions

    def premises(self, goal: Goal) -> Iterator[Goal]:
        (conclusion, conditions), claim = self.instance(), goal.claim
        converges = (
            FACTS[self.name].is_series
            and isinstance(conclusion, Rel)
            and claim == InDomain(conclusion.lhs)
        )
        require(converges or says(conclusion, claim), f"this is not an instance of {self.name}")
        yield from goal.defining(*self.values)
        yield from goal.needing(*conditions[:1], side=False)
        yield from goal.needing(*conditions[1:])


@dataclass(frozen=True)
class PowerDefined(Rule):
    """A power is defined in one of the ways that `power_domains` lists."""

    way: int

    def premises(self, goal: Goal) -> Iterable[Goal]:
        match goal.claim:
            case InDomain(Call("^", (base, exponent))) if self.way in range(4):
                return goal.needing(*power_domains(base, exponent)[self.way])
        raise ProofError("the step applies only to the domain of a power")


@dataclass(frozen=True)
class Have(Rule):
    """Prove a lemma, then use it."""

    lemma: Link

    def premises(self, goal: Goal) -> Iterator[Goal]:
        yield from goal.needing(self.lemma, side=False)
        yield goal.assuming(self.lemma)


@dataclass(frozen=True)
class Instance(Rule):
    """Prove a `general` claim from its own `hypotheses` alone, then use it at some `values`."""

    general: Rel
    hypotheses: tuple[Link, ...]
    letters: tuple[Var, ...]
    values: tuple[Expr, ...]

    def premises(self, goal: Goal) -> Iterator[Goal]:
        require(len(self.letters) == len(self.values), "each letter needs one value")
        changes: dict[Expr, Expr] = dict(zip(self.letters, self.values, strict=True))
        instance = replaced(self.general, changes)
        yield Goal(self.hypotheses, self.general)
        yield from goal.defining(*self.values, instance)
        yield from goal.needing(*(replaced(link, changes) for link in self.hypotheses))
        yield goal.assuming(instance)


@dataclass(frozen=True)
class Cases(Rule):
    """Prove the claim where `test` holds, and where it fails."""

    test: Rel

    def premises(self, goal: Goal) -> Iterator[Goal]:
        yield from goal.defining(self.test)
        yield goal.assuming(self.test)
        yield goal.assuming(negated(self.test))


@dataclass(frozen=True)
class Contradict(Rule):
    """One hypothesis is false where the others hold, so no point is admitted."""

    hypothesis: Rel

    def premises(self, goal: Goal) -> Iterable[Goal]:
        require(self.hypothesis in goal.given, "this is not a hypothesis")
        others = tuple(link for link in goal.given if link != self.hypothesis)
        return (Goal(others, negated(self.hypothesis)),)


@dataclass(frozen=True)
class Rewrite(Rule):
    """Replace `old` by the equal term `new`, in the claim and the hypotheses."""

    old: Expr
    new: Expr

    def premises(self, goal: Goal) -> Iterator[Goal]:
        yield from goal.needing(Rel(self.old, "=", self.new), side=False)
        changes, claim = {self.old: self.new}, goal.claim
        given = [replaced(link, changes) for link in goal.given]
        kept = [x for x in given if not (isinstance(x, Rel) and x == Rel(x.lhs, "=", x.lhs))]
        if isinstance(claim, InDomain):
            require(isinstance(self.old, Var), "only a variable is replaced in a domain")
            yield Goal((), InDomain(replaced(claim.term, changes))).assuming(*kept)
        else:
            yield Goal((), replaced(claim, changes)).assuming(*kept)
