"""Small changes that turn a failed claim into one that can be proved."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from theorykit.errors import InputError
from theorykit.formula.formula import Formula
from theorykit.kernel.goal import implied
from theorykit.kernel.rules.algebra import says
from theorykit.kernel.verdict import Verdict
from theorykit.prover.algebra.roots import solved
from theorykit.prover.deciding import QUICK_BUDGET, decide
from theorykit.prover.result import Result
from theorykit.prover.search.screening import Samples
from theorykit.prover.statement import general_problem, problem_of
from theorykit.terms import (
    ONE,
    ZERO,
    Chain,
    Expr,
    IsInt,
    Link,
    Rel,
    Sign,
    Var,
    call,
    is_scalar,
    variables,
)

_MAX_PROOFS = 6
#: For each sign, the others that may have been meant, the nearest first.
_MEANT: dict[Sign, tuple[Sign, ...]] = {
    "<": ("<=", ">", ">="),
    ">": (">=", "<", "<="),
    "<=": (">=",),
    ">=": ("<=",),
    "=": ("<=", ">="),
    "!=": (),
}
_Candidate = tuple[Formula, tuple[Formula, ...]]


def repair(result: Result) -> Result | None:
    """The first nearby claim that is proved: another sign, one more hypothesis, or the converse."""
    if result.verdict not in (Verdict.REFUTED, Verdict.UNDEFINED):
        return None
    hopeful = (c for c in _candidates(result) if _is_plausible(*c, result.where_defined))
    if not all(is_scalar(formula.tree) for formula in (result.claim, *result.given)):
        hopeful = (c for c in _general_candidates(result))
    for claim, given in islice(hopeful, _MAX_PROOFS):
        with suppress(InputError):  # such as `A > 0`, of a matrix
            if mended := decide(claim, given, result.where_defined, QUICK_BUDGET):
                return mended
    return None


def _is_plausible(claim: Formula, given: tuple[Formula, ...], where_defined: bool) -> bool:
    """Whether a claim holds at the sample points, of which there must be several."""
    problem = problem_of(claim, given, where_defined)
    samples = Samples(problem.hypotheses, problem.names)
    is_broad = len(samples.probes) > 3 or not problem.names
    return is_broad and all(map(samples.allow, problem.claim))


def _candidates(result: Result) -> Iterator[_Candidate]:
    claim, given = result.claim, result.given
    problem = problem_of(claim, given)
    if result.verdict == Verdict.REFUTED:
        for place, link in enumerate(problem.claim):
            for sign in _MEANT[link.sign] if isinstance(link, Rel) else ():
                parts = [x for x in problem.claim if isinstance(x, Rel)]
                parts[place] = Rel(parts[place].lhs, sign, parts[place].rhs)
                yield Formula(Chain(tuple(parts)) if parts[1:] else parts[0]), given
        for last in given[-1:]:
            if isinstance(last.tree, Rel) and len(variables(last.tree)) > 1:
                yield last, (*given[:-1], claim)
    needs = [x for x in implied(problem.claim) if x not in problem.hypotheses]
    tidy = [solved(x)[0] if len(variables(x)) == 1 and solved(x) else x for x in needs]
    for extra in (*([x] for x in tidy), tidy, *([x] for x in _conditions(problem.names))):
        if extra and not any(says(x, link) for x in extra for link in problem.claim):
            yield claim, (*given, *map(Formula, extra))


def _general_candidates(result: Result) -> Iterator[_Candidate]:
    """Another sign, or one of the hypotheses that are most often left unsaid."""
    claim, given = result.claim, result.given
    if isinstance(link := claim.tree, Rel) and result.verdict == Verdict.REFUTED:
        yield from ((Formula(Rel(link.lhs, sign, link.rhs)), given) for sign in _MEANT[link.sign])
    meaning = general_problem(claim.tree, [f.tree for f in given], False).meaning
    letters = [Var(name) for name in sorted(variables(claim.tree))]
    random = [x for x in letters if x.name in meaning.random]
    if random[1:]:
        yield claim, (*given, Formula(call("independent", *random)))
    for x in random:
        yield claim, (*given, Formula(Rel(x, ">=", ZERO)))
    for x in (x for x in letters if x not in random):
        yield claim, (*given, Formula(Rel(x, ">", ZERO)))


def _conditions(names: frozenset[str]) -> Iterator[Link]:
    """The conditions that writers most often leave unsaid."""
    usual: tuple[tuple[Sign, Expr], ...] = (
        ("!=", ZERO),
        (">=", ZERO),
        (">", ZERO),
        ("<=", ZERO),
        ("<=", ONE),
        ("<", ONE),
        (">=", ONE),
        (">", ONE),
        (">", -ONE),
    )
    for sign, edge in usual:
        yield from (Rel(Var(name), sign, edge) for name in sorted(names))
    yield from (IsInt(Var(name)) for name in sorted(names))
