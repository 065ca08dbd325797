"""What the search needs to know of the shapes of claims and hypotheses."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from theorykit.kernel.binders.events import FALSE
from theorykit.kernel.binders.matching import bindings
from theorykit.kernel.binders.normaliser import Normaliser
from theorykit.kernel.meaning.densities import is_margin
from theorykit.kernel.meaning.properties import slope_of
from theorykit.kernel.sequent import OUTCOME, RESERVED, Clause, Sequent, clauses, symbols
from theorykit.terms import (
    INTEGERS,
    OUTCOMES,
    Apply,
    Binder,
    Call,
    Expr,
    Num,
    Var,
    as_link,
    at,
    children,
    conjuncts,
    fresh,
    is_scalar,
    negation,
    variables,
    walk,
)

_MAX_INSTANCES = 6  # of one clause


def new_name(goal: Sequent, binder: Binder) -> Var:
    """Return a name for one value of a binder's index."""
    taken = symbols(goal.claim).union(*map(symbols, goal.given))
    stem = OUTCOME if binder.domain == OUTCOMES else binder.index
    return Var(fresh("i" if stem.startswith(RESERVED) else stem, taken))


def existential(hypothesis: Expr) -> Binder | None:
    """Return the binder of a hypothesis that says that something exists."""
    match hypothesis:
        case (Binder(op="exists") as binder) | Call("not", (Binder(op="forall") as binder,)):
            return binder
    return None


def has_witness(goal: Sequent, hypothesis: Expr, binder: Binder) -> bool:
    """Return whether what a hypothesis says exists has been named already."""
    bodies = (at(binder, Var(name))[0] for name in goal.names - variables(binder))
    wanted = bodies if hypothesis is binder else map(negation, bodies)
    return any(set(conjuncts(body)) <= set(goal.given) for body in wanted)


def outer_calls(term: Expr) -> Iterator[Call]:
    """Yield the calls in a term that are under no binder and no unknown function."""
    if isinstance(term, Call):
        yield term
        for part in term.args:
            yield from outer_calls(part)


def simple_statements(statement: Expr) -> Iterator[Expr]:
    """Yield the comparisons and other statements that connectives join."""
    match statement:
        case Call("and" | "or" | "not" | "implies", parts):
            for part in parts:
                yield from simple_statements(part)
        case Call("in", (value, Call("list", members))):
            yield from (Call("=", (value, x)) for x in members)
        case Binder(op="exists") | Call(">" | "<=", (Binder(op="sup"), _)):
            return  # the normal form has these as statements about all indices
        case _:
            yield statement


def is_undecided(goal: Sequent, event: Expr) -> bool:
    """Return whether neither an event nor its negation is a hypothesis."""
    return event not in goal.given and negation(event) not in goal.given


def is_disjunction(hypothesis: Expr) -> bool:
    """Return whether a hypothesis leaves several cases."""
    match hypothesis:
        case Call("or") | Call("not", (Call("and"),)) | Call("in", (_, Call("list"))):
            return True
    return False


def bears_on(hypothesis: Expr, goal: Sequent) -> bool:
    """Return whether a disjunction is about the claim's terms, and is not a power's domain."""
    is_domain = INTEGERS in walk(hypothesis)
    return not is_domain and (
        goal.claim == FALSE or bool(symbols(hypothesis) & symbols(goal.claim))
    )


def is_membership(hypothesis: Expr) -> bool:
    """Return whether a hypothesis puts a value in a range, an interval or a list."""
    return (
        isinstance(hypothesis, Call)
        and hypothesis.op == "in"
        and isinstance(hypothesis.args[1], Call)
    )


def is_built_in(statement: Expr) -> bool:
    """Return whether the normal form makes all the use of a statement that there is."""
    match statement:
        case Call("=", (Binder(body=Apply(name)), _)) | Call(">=", (Apply(name), Num())):
            return is_margin(name)
    return isinstance(statement, Call) and statement.op in ("independent", "iid")


def recurring(hypothesis: Expr) -> Iterator[tuple[str, str]]:
    """Yield the sequences of which a general hypothesis relates two terms."""
    for clause in clauses(hypothesis):
        unknowns = {x.name for x in clause.unknowns}
        calls = {t for t in walk(clause.statement) if isinstance(t, Apply)}
        calls = {t for t in calls if t.marks[0] == "[" and variables(t.args[0]) & unknowns}
        for a in calls:
            if any(a.symbol == b.symbol and _is_next(a.args[0], b.args[0]) for b in calls):
                yield a.symbol


def _is_next(later: Expr, earlier: Expr) -> bool:
    return later == earlier + 1 or earlier == later - 1


def instances_of(clause: Clause, pattern: Expr, seen: Expr, claim: Expr) -> list[tuple[Expr, ...]]:
    """Return a few values at which a general hypothesis may help to prove a claim.

    The tangent of a convex function is taken where the function stands on the smaller side.
    """

    def points(term: Expr, suffix: str = "") -> set[tuple[Expr, ...]]:
        return {t.args for t in walk(term) if isinstance(t, Apply) and t.name.endswith(suffix)}

    found = list(islice(bindings(clause, pattern, seen), _MAX_INSTANCES))
    if points(pattern, slope_of("")) and isinstance(claim, Call) and claim.op in ("<=", ">="):
        wanted = points(claim.args[claim.op == ">="])
        found = list(islice(bindings(clause, pattern, seen), _MAX_INSTANCES**2))
        found = [x for x in found if points(clause.at(x)[1], slope_of("")) <= wanted] or found
    return found[:_MAX_INSTANCES]


def fits(statement: Expr) -> bool:
    """Return whether outcomes stand where outcomes should, and nowhere else."""
    for term in walk(statement):
        marks = term.marks if isinstance(term, Apply) else ""
        for mark, part in zip(marks.ljust(len(children(term))), children(term), strict=True):
            name = part.name if isinstance(part, Var) else ""
            if (mark == OUTCOME) != name.startswith(OUTCOME) and not name.startswith(RESERVED):
                return False
    return True


def atoms_in(scope: Normaliser, statement: Expr) -> set[Expr]:
    """Return the atoms in the normal forms of a comparison's sides."""
    found: set[Expr] = set()
    sides = [x for c in clauses(statement) if as_link(c.statement) for x in children(c.statement)]
    pending = [scope.normal(side) for side in sides if side != INTEGERS]
    while pending:
        term = pending.pop()
        if isinstance(term, Var | Apply | Binder):
            found.add(term)
        if isinstance(term, Call) or is_scalar(term):
            pending += children(term)
    return found
