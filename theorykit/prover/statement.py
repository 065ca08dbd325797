"""From what a user passes to the problem that the kernel is asked about."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from theorykit.errors import InputError, LimitError, ProofError
from theorykit.formula.formula import Formula, read_with_assumptions
from theorykit.formula.limits import holds_infinity
from theorykit.formula.lists import split_list
from theorykit.kernel.binders.existence import is_doubtful
from theorykit.kernel.goal import mirrored
from theorykit.kernel.matrices.statements import has_arrays
from theorykit.kernel.verdict import GeneralProblem, MatrixProblem, Problem
from theorykit.prover.declarations import declarations
from theorykit.prover.typing import with_types
from theorykit.terms import (
    OO,
    Expr,
    Link,
    Node,
    Rel,
    Var,
    as_link,
    call,
    children,
    conjunction,
    conjuncts,
    is_scalar,
    is_statement,
    links,
    proposition,
    walk,
)
from theorykit.terms.shapes import ShapeError

MAX_HYPOTHESES = 60
MAX_VARIABLES = 24


def read_all(claim: object, given: object) -> tuple[Formula, tuple[Formula, ...]]:
    """A claim and its hypotheses as typed formulas, with the assumptions on any SymPy symbols."""
    formula, assumed = read_with_assumptions(claim)
    hypotheses = tuple(dict.fromkeys((*read_given(given), *map(Formula, assumed))))
    (formula,), hypotheses = with_types([formula], hypotheses)
    return formula, hypotheses


def read_given(given: object) -> tuple[Formula, ...]:
    """Hypotheses as formulas. One needs no list around it, and a text may hold several."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        given = [] if given is None else [given]
    formulas: list[Formula] = []
    for item in given:
        for source in split_list(item) if isinstance(item, str) else [item]:
            formula, assumed = read_with_assumptions(source)
            formulas += [formula, *map(Formula, assumed)]
    return tuple(dict.fromkeys(formulas))


def any_problem(
    claim: Formula,
    given: Sequence[Formula],
    where_defined: bool = False,
    declared: Sequence[Expr] | None = None,
) -> Problem | GeneralProblem:
    """The problem about real variables if a claim is one, and otherwise the general problem."""
    trees = [formula.tree for formula in (claim, *given)]
    if all(is_scalar(tree) or not is_statement(tree) for tree in trees):
        return problem_of(claim, given, where_defined)
    for formula in (claim, *given):
        if not is_statement(formula.tree):
            links_of(formula, "claim" if formula is claim else "hypothesis")
    if len(trees) > MAX_HYPOTHESES:
        raise LimitError(
            f"{len(trees)} statements are over the limit of {MAX_HYPOTHESES}; split the claim up"
        )
    problem = general_problem(claim.tree, trees[1:], where_defined, declared)
    try:
        problem.meaning if isinstance(problem, MatrixProblem) else problem.sequent
    except ShapeError as error:
        raise InputError(f"in {Formula(error.term)}, {error}") from None
    except ProofError as error:
        raise InputError(f"{error} in {claim}; it may only be a limit, or a bound") from None
    return problem


def general_problem(
    claim: Node, given: Iterable[Node], where_defined: bool, declared: Sequence[Expr] | None = None
) -> GeneralProblem:
    """The general problem for some statements, whose last hypotheses declare its letters.

    Unless those are passed, they are guessed. A bound such as `x < oo` says nothing.
    """

    def finite(part: Expr) -> Expr:
        if not ((link := as_link(part)) and _is_endless(link)):
            return part
        sides = (x for x in children(part) if any(map(_may_diverge, walk(x))))
        return conjunction(call("converges", side) for side in sides)

    term = proposition(claim)
    hypotheses = [conjunction(map(finite, conjuncts(proposition(x)))) for x in given]
    more = declarations(term, hypotheses) if declared is None else declared
    kind = MatrixProblem if has_arrays((term, *hypotheses)) else GeneralProblem
    return kind(term, (*hypotheses, *more), where_defined)


def _may_diverge(term: Expr) -> bool:
    return is_doubtful(term) or getattr(term, "op", "") == "integral"


def problem_of(claim: Formula, given: Iterable[Formula], where_defined: bool = False) -> Problem:
    """The links of a claim and of its hypotheses, having checked that they make sense."""
    hypotheses = [x for f in given for x in links_of(f, "hypothesis") if not _is_no_bound(x)]
    problem = Problem(links_of(claim, "claim"), tuple(dict.fromkeys(hypotheses)), where_defined)
    for link in (*problem.claim, *problem.given):
        if holds_infinity(link):
            raise InputError(
                f"oo is not a number in {Formula(link)}: it may only be the upper limit of a sum, "
                "or a bound in a hypothesis such as x < oo"
            )
    for count, limit, what in (
        (len(problem.given) + len(problem.claim), MAX_HYPOTHESES, "comparisons"),
        (len(problem.names), MAX_VARIABLES, "variables"),
    ):
        if count > limit:
            raise LimitError(f"{count} {what} are over the limit of {limit}; split the claim up")
    return problem


def links_of(formula: Formula, role: str) -> tuple[Link, ...]:
    """The links of a formula that must be a relation."""
    if isinstance(formula.tree, Expr):
        raise InputError(f"the {role} {formula} is not a relation; compare it, as in x >= 0")
    return links(formula.tree)


def _is_no_bound(link: Link) -> bool:
    """Whether a hypothesis only says that a variable lies within the infinities."""
    return _is_endless(link) and any(isinstance(x, Var) for x in children(link))


def _is_endless(link: Link) -> bool:
    if not isinstance(link, Rel):
        return False
    low = mirrored(link) if ">" in link.sign else link
    return "<" in low.sign and (low.rhs == OO or low.lhs == -OO)
