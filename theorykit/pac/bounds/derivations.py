"""The derivation of each theorem, from the formulas that give its numbers.

The steps about probability are proved in `chances` and in the library of theorems, but for those of
the VC bound and the scenario bound, which are cited. Every other step goes to the prover.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from theorykit.errors import ProofError
from theorykit.formula.formula import Formula
from theorykit.kernel.verdict import Verdict
from theorykit.pac.bounds import chances
from theorykit.pac.bounds.binomial import small_subsets
from theorykit.pac.bounds.bound import DELTA, EPSILON, N
from theorykit.pac.bounds.statement import (
    FAILURE,
    SPLIT,
    D,
    K,
    TheoremStatement,
    between_0_and_1,
    sauer,
)
from theorykit.prover.derivation import Derivation, Step, derive
from theorykit.prover.explaining.document import Document, Line
from theorykit.prover.prove import prove
from theorykit.prover.result import Result
from theorykit.prover.solving.solve import Solution, solve
from theorykit.terms import (
    ONE,
    ZERO,
    Expr,
    IsInt,
    Rel,
    Sum,
    Var,
    call,
    children,
    replace,
    variables,
)
from theorykit.theorems import Theorem
from theorykit.theorems.binomial import BINOMIAL_TAIL
from theorykit.theorems.rectangles import BOX

_LEAST_ERROR, _GHOST, _GROWTH = map(Var, ("r", "P_ghost", "G"))


@dataclass(frozen=True)
class Part:
    """A remark, and the prover's work on it. If `refutes`, a counterexample is what is wanted."""

    remark: str
    work: Derivation | Solution | Result | Theorem
    refutes: bool = False

    @property
    def holds(self) -> bool:
        """Whether the work establishes the remark, given the cited facts."""
        if isinstance(self.work, Result):
            return self.work.verdict == (Verdict.REFUTED if self.refutes else Verdict.PROVED)
        if isinstance(self.work, Theorem):
            return _is_proved(self.work)
        return isinstance(self.work, Solution) or self.work.holds


@dataclass(frozen=True)
class Argument(Document):
    """A theorem's derivation, in parts. It prints with `text()`, `markdown()` and `latex()`."""

    source: str
    parts: tuple[Part, ...]

    @property
    def holds(self) -> bool:
        """Whether every step is proved or cited."""
        return all(part.holds for part in self.parts)

    @property
    def cites(self) -> tuple[str, ...]:
        """The facts of probability and combinatorics that are taken on trust."""
        chains = (part.work for part in self.parts if isinstance(part.work, Derivation))
        return tuple(dict.fromkeys(fact for chain in chains for fact in chain.cites))

    def _lines(self) -> Iterator[Line]:
        yield Line((f"After {self.source}.",))
        for part in self.parts:
            yield Line(())
            yield Line((part.remark,))
            if isinstance(part.work, Theorem) and not part.holds:
                yield Line(("not established: ", part.work.statement.tree))
            else:
                yield from part.work._lines()
        yield Line(())
        cited = f"Taken on trust in all: {'; '.join(self.cites)}."
        yield Line((cited if self.cites else "Nothing is cited: the kernel checks every step.",))


@cache
def argue(theorem: TheoremStatement) -> Argument:
    """The theorem's derivation."""
    return Argument(theorem.source, tuple(_PARTS[theorem.name](theorem)))


@cache
def solved(theorem: TheoremStatement, bound: str = "textbook", unknown: Var = N) -> Solution:
    """One bound's inequality, solved."""
    given = [h for h in with_delta(theorem, bound) if not isinstance(h.tree, IsInt)]
    return solve(theorem.conditions[bound], unknown, given)


def with_delta(theorem: TheoremStatement, bound: str) -> tuple[Formula, ...]:
    """What a bound's inequality assumes."""
    return Formula(between_0_and_1(DELTA)), *theorem.hypotheses(bound)


def _finite(theorem: TheoremStatement) -> Iterator[Part]:
    textbook, union = _probabilities(theorem)
    sharp = replace(union, {EPSILON: _LEAST_ERROR})
    errors = Rel(EPSILON, "<", _LEAST_ERROR), Rel(_LEAST_ERROR, "<=", ONE)
    yield Part(
        "Any of the bad hypotheses may survive, so the union bound is needed.",
        chances.of_a_misleading_fit(sharp),
    )
    closed = [Rel(ZERO, "<=", EPSILON), *errors, Rel(N, ">=", ONE), IsInt(N)]
    least, middle, most = (children(bound)[1] for bound in (sharp, union, textbook))
    each = [Rel(least, "<", middle), Rel(middle, "<=", most)]
    yield Part(
        "The bound is strict for every n >= 1, even at epsilon = 0, because r is above epsilon.",
        derive(each, closed),
    )
    yield Part(
        "Multiply by the size of the class.",
        derive(
            [Rel(sharp, "<", union), Rel(union, "<=", textbook)], [*closed, *theorem._given, *each]
        ),
    )
    yield Part(
        "The last link alone is strict when epsilon > 0. At epsilon = 0 its sides are equal.",
        derive(Rel(middle, "<", most), [between_0_and_1(EPSILON), Rel(N, ">=", ONE)]),
    )
    yield Part("The sample size.", solved(theorem))
    yield Part("The error.", solved(theorem, unknown=EPSILON))


def _agnostic(theorem: TheoremStatement) -> Iterator[Part]:
    (textbook,) = _probabilities(theorem)
    yield Part("Hoeffding's inequality, then the union bound.", chances.of_a_stray_loss(textbook))
    yield Part("The sample size.", solved(theorem))
    yield Part("The error.", solved(theorem, unknown=EPSILON))
    fit, best, seen_fit, seen_best = map(Var, ("R_fit", "R_best", "T_fit", "T_best"))
    gaps = fit - seen_fit, best - seen_best
    given = [*(Rel(call("abs", gap), "<=", EPSILON) for gap in gaps), *_rising(seen_fit, seen_best)]
    yield Part(
        "Barring failure, the least training error T brings nearly the least true error R.",
        derive(_rising(fit, seen_fit + EPSILON, seen_best + EPSILON, best + 2 * EPSILON), given),
    )


def _vc(theorem: TheoremStatement) -> Iterator[Part]:
    textbook, union = _probabilities(theorem)
    steps = [
        _cite(FAILURE, 2 * _GHOST, "symmetrisation"),
        _cite(2 * _GHOST, 2 * _GROWTH * SPLIT, "union bound over labellings, split at random"),
        _cite(2 * _GROWTH * SPLIT, union, "Sauer's lemma"),
    ]
    legend = _legend(
        P_ghost="the chance that some hypothesis fits the sample, yet errs on epsilon*n/2 or more "
        "of n further examples",
        G="the most labellings that the class gives any 2n points",
    )
    yield Part(
        "A double sample has finitely many labellings. The events are taken to be measurable.",
        derive(steps, theorem.hypotheses(), legend=legend),
    )
    m, i, x = map(Var, "mix")
    scale, term = x**D, call("binomial", m, i) * x**i
    some, every = (Sum(term, i.name, ZERO, last) / scale for last in (D, m))
    power, limit = (1 + x) ** m / scale, call("exp", m * x) / scale
    yield Part(
        "Weights x^i turn Sauer's sum into part of a binomial expansion.",
        derive(
            [
                *_rising(small_subsets(D, m), some, every),
                Rel(every, "=", power),
                *_rising(power, limit),
            ],
            [*theorem._given, Rel(m, ">=", D), IsInt(m), Rel(ZERO, "<", x), Rel(x, "<=", ONE)],
        ),
    )
    closed_form = Rel(replace(limit, {x: D / m}), "=", sauer(m))
    yield Part("Take x = d/m.", derive(closed_form, [Rel(D, ">", ZERO), Rel(m, ">", ZERO)]))
    lemma = _rising(small_subsets(D, 2 * N), sauer(2 * N))
    yield Part(
        "At m = 2n, that gives the textbook bound.",
        derive(_rising(union, textbook), [*theorem.hypotheses(), *lemma]),
    )
    yield Part("A sample size in closed form. It is more than the least.", solved(theorem))
    yield Part("The error.", solved(theorem, unknown=EPSILON))


def _holdout(theorem: TheoremStatement) -> Iterator[Part]:
    textbook, tail = _probabilities(theorem)
    yield Part(
        "The test examples are independent of each other and of the classifier, so the count of "
        "errors is binomial. If k is n or more, the bound is 1 and says nothing.",
        BINOMIAL_TAIL,
    )
    yield Part("The textbook bound does without that.", chances.of_few_test_errors(textbook))
    given = [h for h in with_delta(theorem, "optimal") if K.name not in variables(h.tree)]
    flawless = (1 - EPSILON) ** N
    yield Part(
        "With no errors, the tail has one term.",
        derive(Rel(replace(tail, {K: ZERO}), "=", flawless), given),
    )
    yield Part("The sample size, with no errors.", solve(Rel(flawless, "<=", DELTA), N, given))


def _rectangle(theorem: TheoremStatement) -> Iterator[Part]:
    textbook, union, tail = _probabilities(theorem)
    strips, _ = children(union)
    yield Part("The fit fails only if the sample misses the strip along one side.", BOX)
    any_box = children(BOX.statement.tree)[1]
    yield Part(
        "There are two sides for each dimension.",
        derive(
            [Rel(any_box, "=", union), *_rising(union, textbook)],
            [*theorem.hypotheses(), Rel(Var("m"), "=", strips)],
        ),
    )
    yield Part("The sample size from the union bound.", solved(theorem, "union"))
    yield Part("The sample size from the textbook bound.", solved(theorem))
    enough, needed = solved(theorem).relation, theorem.conditions["union"]
    given = with_delta(theorem, "union")
    yield Part(
        "That is sufficient for the union bound.",
        derive([enough, theorem.conditions["textbook"], needed], given, implications=True),
    )
    yield Part("It is not necessary.", prove(enough, [*given, needed]), refutes=True)
    yield Part(
        "The fit also solves a convex program, with an unknown for each side and a constraint for "
        "each example: make the sum of the widths least.",
        derive(_cite(FAILURE, tail, "Campi and Garatti's scenario bound"), theorem.hypotheses()),
    )


_PARTS: Mapping[str, Callable[[TheoremStatement], Iterator[Part]]] = {
    "finite": _finite,
    "agnostic": _agnostic,
    "vc": _vc,
    "test-set": _holdout,
    "rectangle": _rectangle,
}


def _is_proved(theorem: Theorem) -> bool:
    try:
        return theorem.proof is not None
    except ProofError:
        return False


def _probabilities(theorem: TheoremStatement) -> list[Expr]:
    return [bound.probability for bound in theorem._bounds]


def _rising(*sides: Expr) -> list[Rel]:
    return [Rel(low, "<=", high) for low, high in pairwise(sides)]


def _cite(low: Expr, high: Expr, fact: str) -> Step:
    return Step(Rel(low, "<=", high), cited=fact)


def _legend(**meanings: str) -> dict[str, tuple[str, str]]:
    meanings = {FAILURE.name: "the chance of failure", **meanings}
    return {name: (words, rf"\text{{{words}}}") for name, words in meanings.items()}
