"""Independent factors multiply, and equal laws have equal means."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from theorykit.kernel.binders.scope import Scope, is_finite
from theorykit.kernel.binders.writing import base_of, factors_of, product
from theorykit.kernel.sequent import OUTCOME
from theorykit.terms import (
    ONE,
    OUTCOMES,
    TRUE,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    at,
    bind,
    call,
    children,
    nameless,
    replace,
    variables,
)

_INDEX = Var("%0")  # of a family; no normal form has it free


def sources(term: Expr, outcome: Var) -> set[Apply] | None:
    """Return the random variables of which a term is a function, or None if it is not just that."""
    if outcome.name not in variables(term):
        return set()
    if isinstance(term, Apply) and (term.args[-1], term.marks[-1]) == (outcome, OUTCOME):
        return None if any(outcome.name in variables(x) for x in term.args[:-1]) else {term}
    parts = [sources(part, outcome) for part in children(term)]
    if term == outcome or None in parts:
        return None
    return {source for part in parts for source in part or ()}


def _block(function: Expr) -> tuple[Apply, set[str]] | None:
    """Return the random variable in one argument of `independent`, and its open subscripts."""
    indices: list[str] = []
    while isinstance(function, Binder) and function.op == "function":
        indices.append(function.index)
        function = function.body
    if not (isinstance(function, Apply) and indices and function.args[-1] == Var(indices[-1])):
        return None
    is_plain = all(isinstance(x, Var) or not variables(x) & set(indices) for x in function.args)
    opened = [x.name for x in function.args if isinstance(x, Var) and x.name in indices]
    return (function, set(indices)) if is_plain and sorted(opened) == sorted(indices) else None


def _covers(scope: Scope, block: tuple[Apply, set[str]], source: Apply) -> bool:
    pattern, indices = block
    return pattern.symbol == source.symbol and all(
        bool(variables(wanted) & indices) or scope.normal(wanted) == seen
        for wanted, seen in zip(pattern.args, source.args, strict=True)
    )


def _groups(scope: Scope, parts: Sequence[Expr], outcome: Var) -> list[list[Expr]] | None:
    """Return some terms in two or more groups that a hypothesis makes independent."""
    found = [sources(part, outcome) for part in parts]
    for hypothesis, fact in scope.about(product(parts), "independent"):
        blocks = [(k, block) for k, arg in enumerate(fact.args) if (block := _block(arg))]
        groups: list[tuple[set[int], list[Expr]]] = []
        for part, variates in zip(parts, found, strict=True):
            places = [{k for k, b in blocks if _covers(scope, b, x)} for x in variates or ()]
            if variates is None or not all(places):
                break
            own, members = set[int]().union(*places), [part]
            for other in [group for group in groups if group[0] & own]:
                groups.remove(other)
                own, members = own | other[0], members + other[1]
            groups.append((own, members))
        else:
            if len(groups) > 1:
                scope.reading.used.add(hypothesis)
                return [members for _, members in groups]
    return None


def _in_family(scope: Scope, variates: set[Apply] | None, *ops: str) -> bool:
    """Return whether these are all terms of one sequence of independent variables."""
    if (
        not variates
        or len({x.symbol for x in variates}) > 1
        or any(len(x.args) != 2 for x in variates)
    ):
        return False
    for hypothesis, fact in scope.about(product(variates), *ops):
        block = _block(fact.args[0]) if len(fact.args) == 1 else None
        if block and len(block[1]) == 2 and all(_covers(scope, block, x) for x in variates):
            scope.reading.used.add(hypothesis)
            return True
    return False


def factorised(scope: Scope, outcome: Var, monomial: Expr) -> Expr | None:
    """Return the expectation of a monomial in terms of simpler ones. `scope` is the one inside."""

    def mean(body: Expr) -> Expr:
        return bind("mean", outcome.name, OUTCOMES, body)

    factors, variates = factors_of(monomial), sources(monomial, outcome)
    if factors[1:] and (groups := _groups(scope, factors, outcome)):
        return product(mean(product(group)) for group in groups)
    if not variates or not _in_family(scope, variates, "independent", "iid"):
        return None
    if not any(variables(x) - variables(monomial) for x in variates):
        return _by_index(scope, outcome, factors, variates)
    over = [found for factor in factors if (found := _as_product(factor, outcome))]
    if len(over) < len(factors) or len({domain for domain, _ in over}) > 1:
        return None
    term = product(term for _, term in over)
    if any(x.args[0] != _INDEX for x in sources(term, outcome) or ()):
        return None
    return bind("prod", _INDEX.name, over[0][0], mean(term))


def _by_index(scope: Scope, outcome: Var, factors: list[Expr], variates: set[Apply]) -> Expr | None:
    def mean(parts: list[Expr]) -> Expr:
        return bind("mean", outcome.name, OUTCOMES, product(parts))

    if len(variates) == 1:
        (x,) = variates
        first = Apply(x.name, (ONE, outcome), x.marks)
        is_alike = x != first and _in_family(scope, variates, "iid")
        return mean([replace(factor, {x: first}) for factor in factors]) if is_alike else None
    own = sources(factors[0], outcome) or set()
    head = [factor for factor in factors if (sources(factor, outcome) or set()) <= own]
    tail = [factor for factor in factors if factor not in head]
    others = sources(product(tail), outcome) or set()
    if not tail or own & others:
        return None
    if all(scope.shows(call("!=", x.args[0], y.args[0])) for x in own for y in others):
        return mean(head) * mean(tail)
    if len(variates) > 2:
        return None
    (x,), (y,) = own, others
    together = [replace(factor, {y: x}) for factor in factors]
    if not scope.defines(product(together)):
        return None
    same = call("indicator", call("=", x.args[0], y.args[0]))
    return same * mean(together) + (1 - same) * mean(head) * mean(tail)


def _as_product(factor: Expr, outcome: Var) -> tuple[Expr, Expr] | None:
    """Return the finite set over which a factor is a product, and its term at `_INDEX`."""
    base, power = base_of(factor)
    match base:
        case Binder(op="prod") if power.denominator == 1:
            binder, term = base, at(base, _INDEX)[0] ** power
        case Call("indicator", (Binder(op="forall") as binder,)) if power == 1:
            term = call("indicator", at(binder, _INDEX)[0])
        case Call("exp", (exponent,)) if power == 1:
            moving = [x for x in factors_of(exponent) if outcome.name in variables(x)]
            if len(moving) != 1 or not isinstance(moving[0], Binder) or moving[0].op != "sum":
                return None
            binder = moving[0]
            rest = [x for x in factors_of(exponent) if x != binder]
            term = call("exp", product([*rest, at(binder, _INDEX)[0]]))
        case _:
            return None
    is_fixed = binder.where == TRUE and outcome.name not in variables(binder.domain)
    is_counted = isinstance(binder.domain, Call) or binder.op != "forall"
    return (binder.domain, term) if is_fixed and is_counted and is_finite(binder.domain) else None


def is_independent(scope: Scope, statement: Call) -> bool:
    """Return whether these are functions of different variables that are said to be independent."""
    outcome = Var("%ω")
    opened = list(_opened(nameless(statement).args, outcome))
    if len(opened) != len(statement.args):
        return False
    if len(opened) > 1:
        groups = _groups(scope, opened, outcome)
        return groups is not None and len(groups) == len(opened)
    variates = sources(opened[0], outcome)
    if not variates or any(x.args[0] != _INDEX for x in variates):
        return False
    if statement.op == "independent":
        return _in_family(scope, variates, "independent", "iid")
    fixed = replace(opened[0], dict.fromkeys(variates, ONE))
    return _INDEX.name not in variables(fixed) and _in_family(scope, variates, "iid")


def _opened(functions: Sequence[Expr], outcome: Var) -> Iterator[Expr]:
    for function in functions:
        if len(functions) == 1 and isinstance(function, Binder):
            function = at(function, _INDEX)[0]
        if isinstance(function, Binder) and (function.op, function.domain) == (
            "function",
            OUTCOMES,
        ):
            yield at(function, outcome)[0]
