"""Concessions that let a hypothesis be used as its writer used it, to try after a failure."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from theorykit.formula.formula import Formula
from theorykit.kernel.meaning.names import definition
from theorykit.kernel.meaning.randomness import AVERAGES, free_names
from theorykit.kernel.verdict import GeneralProblem, MatrixProblem
from theorykit.prover.concessions import Concession, undecided
from theorykit.prover.relevance import at_term, core_of
from theorykit.terms import (
    REALS,
    TRUE,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    bind,
    call,
    children,
    conjunction,
    conjuncts,
    replace,
    variables,
    walk,
)


def remedies(problem: GeneralProblem, stated: int) -> list[Concession]:
    """Return what could mend a problem, of whose hypotheses the first few were stated."""
    claim, given = problem.claim, problem.given[:stated]
    found = (
        *_subscripts_in_range(problem, given),
        *_picked_terms(problem),
        *_differentiated(claim, given),
        *_instances(problem, given),
        *_sources_apart(problem, given),
        *_factorised(claim, given),
    )
    return [x for x in dict.fromkeys(found) if x.hypothesis not in given]


def _quantifiers(statement: Expr) -> Iterator[Binder]:
    while isinstance(statement, Binder) and statement.op == "forall":
        yield statement
        statement = statement.body


def _is_equation(statement: Expr) -> bool:
    return getattr(core_of(statement), "op", "") == "="


def _subscripts_in_range(problem: GeneralProblem, given: Sequence[Expr]) -> Iterator[Concession]:
    """Yield that a free subscript is among those for which an equation is stated."""
    free = variables(problem.claim)
    terms = [term for term in walk(problem.claim) if isinstance(term, Apply)]
    memberships = (
        call("in", subscript, general.domain)
        for statement in filter(_is_equation, given)
        for general in _quantifiers(statement)
        if getattr(general.domain, "op", "") in ("range", "integers")
        and variables(general.domain) <= variables(statement)
        for side in children(core_of(statement))
        for term in terms
        if isinstance(side, Apply) and side.symbol == term.symbol
        for index, subscript in zip(side.args, term.args, strict=True)
        if index == Var(general.index) and isinstance(subscript, Var) and subscript.name in free
    )
    return (Concession(x, str(Formula(x))) for x in undecided(problem, memberships))


def _picked_terms(problem: GeneralProblem) -> Iterator[Concession]:
    """Yield that the `k` of a test `i = k` or `i != k` is a value of a sum's index `i`."""
    free, memberships = variables(problem.claim), []
    for total in (t for t in walk(problem.claim) if isinstance(t, Binder) and t.op == "sum"):
        tests = (children(t) for t in walk(total) if getattr(t, "op", "") in ("=", "!="))
        for index, k in (pair for sides in tests for pair in permutations(sides)):
            membership = call("in", k, total.domain)
            if index == Var(total.index) and isinstance(k, Var) and variables(membership) <= free:
                memberships.append(membership)
    return (Concession(x, str(Formula(x))) for x in undecided(problem, memberships))


def _differentiated(claim: Expr, given: Sequence[Expr]) -> Iterator[Concession]:
    """Yield that a formula such as `L(w) = w^2` may be put into a derivative in `w`."""
    for slope in _slopes(claim):
        for statement in filter(_is_equation, given):
            name = children(core_of(statement))[0]
            is_name = isinstance(name, Apply) or getattr(name, "op", "") == "density"
            is_name &= all(x.where == TRUE for x in _quantifiers(statement))
            if not is_name or definition(statement) or variables(slope) - variables(claim):
                continue
            changes = {
                term: replace(value, values)
                for term in walk(slope.body)
                for value, values in at_term(statement, term)
                if value != name
            }
            moving = {
                k: x for k, x in changes.items() if slope.index in variables(k) & variables(x)
            }
            written = bind(slope.op, slope.index, slope.domain, replace(slope.body, moving))
            if moving and variables(written) <= variables(slope) | variables(statement):
                phrase = f"the formula for {Formula(name)} may be differentiated"
                yield Concession(call("=", slope, written), phrase)
                break


def _slopes(term: Expr) -> list[Binder]:
    """Return the derivatives in a term that are inside no other."""
    if isinstance(term, Binder) and term.op in ("diff", "grad"):
        return [term]
    return [slope for part in children(term) for slope in _slopes(part)]


def _instances(problem: GeneralProblem, given: Sequence[Expr]) -> Iterator[Concession]:
    """Yield an equation about all values at the claim's own letters, if they are arrays or random.

    The kernel cannot put those in: it may have no value there, or may average over them.
    """
    letters = variables(problem.claim)
    if not isinstance(problem, MatrixProblem):
        letters &= problem.meaning.random
    for statement in filter(_is_equation, given):
        general, equation = list(_quantifiers(statement)), core_of(statement)
        is_whole = all(
            x.where == TRUE and getattr(x.domain, "op", "") in ("reals", "space") for x in general
        )
        name = children(equation)[0]
        is_here = all(x.index in letters for x in general) and name in walk(problem.claim)
        if is_whole and is_here and not definition(statement):
            yield Concession(equation, f"the formula for {Formula(name)} holds here")


def _sources_apart(problem: GeneralProblem, given: Sequence[Expr]) -> Iterator[Concession]:
    """Yield that `E_S` leaves fixed the subscript of another mean, and what only a plain one holds.

    The latter needs no phrase, since a plain mean averages over everything.
    """
    claim, random = problem.claim, problem.meaning.random
    over = (t.args[1] for t in walk(claim) if isinstance(t, Call) and t.op == "over")
    tags = [tag for tag in dict.fromkeys(over) if isinstance(tag, Var) and tag.name in random]
    for a, b in combinations(tags, 2):
        yield Concession(
            call("independent", a, b), f"{Formula(a)} and {Formula(b)} are independent"
        )
    said = [x for x in given if getattr(x, "op", "") not in ("random", "vector", "matrix")]
    shown = frozenset[str]().union(*map(_outside_plain_means, (claim, *said) if tags else ()))
    for name in sorted(free_names(claim, True) & random - shown):
        yield from (Concession(call("independent", tag, Var(name)), "") for tag in tags)


def _outside_plain_means(term: Expr) -> set[str]:
    """Return the names on which a term may still depend, if a plain mean averages everything."""
    ops = {getattr(part, "op", "") for part in walk(term)}
    if getattr(term, "op", "") in AVERAGES and "over" not in ops:
        return free_names(term, False)
    found = {term.name} if isinstance(term, Var | Apply) else set()
    parts = list(children(term))
    while isinstance(term, Call) and term.op in ("over", "given"):  # its own mean is not plain
        term = parts.pop(0)
        parts = [*children(term), *parts]
    return found.union(*map(_outside_plain_means, parts))


def _factorised(claim: Expr, given: Sequence[Expr]) -> Iterator[Concession]:
    """Yield that a joint density of two independent variables is the product of their own."""
    pairs = [set(x.args) for x in given if isinstance(x, Call) and x.op == "independent"]
    for term in walk(claim) if pairs else ():
        law, *events = children(term) if getattr(term, "op", "") == "density" else (None,)
        if not isinstance(law, Var):
            continue
        labels = [children(x)[0] for event in events for x in conjuncts(event) if x != TRUE]
        names = {Var(x.name.removesuffix("_rv")) for x in labels if isinstance(x, Var)}
        if len(labels) == len(names) == 2 and any(names <= pair for pair in pairs):
            a, b = (call("=", x, Var(u)) for x, u in zip(labels, ("u'", "v'"), strict=True))
            both, first, second = (
                call("density", law, x, TRUE) for x in (conjunction((a, b)), a, b)
            )
            said = bind("forall", "v'", REALS, call("=", both, first * second))
            phrase = (
                f"{' and '.join(sorted(x.name for x in names))} are independent under {law.name}"
            )
            yield Concession(bind("forall", "u'", REALS, said), phrase)
