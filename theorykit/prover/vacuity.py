"""Tells a quick proof from one that holds only because its hypotheses contradict each other."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, lru_cache

from theorykit.kernel.effort import Undecided
from theorykit.kernel.meaning.lowering import Lowered
from theorykit.kernel.rules.integration import Integrate
from theorykit.kernel.rules.logic import (
    Abstract,
    Instantiate,
    Normalise,
    Obtain,
    Refute,
    Specialise,
)
from theorykit.kernel.sequent import Sequent
from theorykit.kernel.verdict import GeneralProblem, Inference, Problem
from theorykit.prover.counterexamples.hunt import Hunt
from theorykit.prover.counterexamples.model_hunt import ModelHunt
from theorykit.prover.general.tactics import contradiction
from theorykit.prover.search.series import sparing
from theorykit.terms import (
    OO,
    TRUE,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Link,
    Rel,
    as_link,
    is_scalar,
    variables,
    walk,
)

SERIES_STEPS = 400
MODEL_WORK = 40_000


def hypotheses_in(proofs: Sequence[Inference]) -> set[Expr]:
    found: set[Expr] = set()
    for step in proofs:
        match step.rule:
            case Normalise(using) | Abstract(using):
                found.update(using)
            case Specialise(x) | Obtain(x) | Refute(x) | Integrate(_, x):
                found.add(x)
        if not isinstance(step.rule, Abstract):
            found |= hypotheses_in(step.because[isinstance(step.rule, Instantiate) :])
    return found


class _Hypotheses(GeneralProblem):
    """Statements that are in the kernel's terms already."""

    @cached_property
    def meaning(self) -> Lowered:
        return Lowered(self.claim, self.given, frozenset(), frozenset(), frozenset(), True)


def says_something(problem: GeneralProblem, proofs: Sequence[Inference], is_identity: bool) -> bool:
    """Return whether the hypotheses that a proof uses, and the claim's own conditions, can hold.

    No finite model holds a series, or an integral of an unknown function, so of those it is only
    asked that no contradiction is found. The same is enough for an identity.
    """
    own, used = Sequent((), TRUE).showing(problem.meaning.claim).given, hypotheses_in(proofs)
    leant_on = tuple(x for x in problem.sequent.given if x in used or x in own)
    needed = [x for x in leant_on if not _is_beyond_models(x)]
    is_unsure = len(needed) < len(leant_on) and not is_identity
    if is_unsure and contradiction(_Hypotheses(TRUE, leant_on), 200):
        return False
    if len(needed) < len(leant_on) and used.difference(own) and _is_absurd(problem, proofs):
        return False
    if not needed:
        return True
    bare = _Hypotheses(TRUE, tuple(needed))
    links = [link for x in needed if (link := as_link(x)) and is_scalar(link)]
    if len(links) == len(needed) and _has_a_point(tuple(links)):
        return True
    if ModelHunt(bare, MODEL_WORK).find_witness(4 if is_identity else 12):
        return True
    return is_identity and not _is_absurd(problem, proofs) and not contradiction(bare, 120)


def _is_absurd(problem: GeneralProblem, proofs: Sequence[Inference]) -> bool:
    """Return whether the normal form met a contradiction on its way to the claim."""
    if not isinstance(law := proofs[-1].rule, Normalise):
        return False
    scope = law.scope(problem.sequent)
    return scope.shows(problem.sequent.claim) and scope.reading.is_absurd


@lru_cache(1024)
def _has_a_point(links: tuple[Link, ...]) -> bool:
    hunt = Hunt(Problem((Rel(ZERO, "=", ZERO),), links), 0)
    with sparing(SERIES_STEPS, *links), suppress(Undecided):
        hunt.find_witness()
    return hunt.witness is not None


def _is_beyond_models(statement: Expr) -> bool:
    for term in walk(statement):
        if isinstance(term, Binder) and isinstance(term.domain, Call) and term.op != "function":
            is_endless = (
                term.domain.op in ("interval", "reals", "integers") or OO in term.domain.args
            )
            moving = (t for t in walk(term.body) if term.index in variables(t))
            is_series = term.op == "forall" and term.domain.op == "range"
            if is_endless and (is_series or any(isinstance(t, Apply) for t in moving)):
                return True
    return False
