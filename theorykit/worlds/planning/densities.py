"""Rewrites the densities of a law that the hypotheses give by a formula, which no table can meet.

Each joint density of such a law becomes an unknown function, and `p(a | b)` the quotient of two.
The formula for `p(a | b)` then defines `p(a, b)`, so the chain rule and Bayes' rule still hold.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import replace

from theorykit.terms import TRUE, Apply, Call, Expr, call, children, conjunction, mapped, walk
from theorykit.worlds.planning.rules import Clause, clauses
from theorykit.worlds.planning.symbols import assignments, is_name, operators, symbols


def stated_laws(hypotheses: Iterable[Expr]) -> set[str]:
    """Return the names of the laws that have a density with a formula."""
    about = (x for x in hypotheses if "density" in operators(x))
    return {law for hypothesis in about for x in clauses(hypothesis) if (law := _stated_law(x))}


def with_functions(statement: Expr, laws: Collection[str], is_hypothesis: bool) -> Expr:
    """Return a statement in which the densities of some laws are functions."""
    if "density" not in operators(statement):
        return statement
    if is_hypothesis:
        return conjunction(_defining(clause, laws).whole for clause in clauses(statement))
    statement = mapped(statement, lambda part: with_functions(part, laws, False))
    if not _is_of(statement, laws):
        return statement
    law, event, condition = children(statement)
    joint = call("abs", _joint(law, event, condition))
    return joint if condition == TRUE else joint / call("abs", _joint(law, condition))


def _defining(clause: Clause, laws: Collection[str]) -> Clause:
    match clause.statement:
        case Call("=", sides):
            for density, value in (sides, sides[::-1]):
                if _is_of(density, laws) and not is_name(value):
                    law, event, condition = children(density)
                    value = with_functions(value, laws, False)
                    if condition != TRUE:
                        value = value * call("abs", _joint(law, condition))
                    return replace(
                        clause, statement=call("=", _joint(law, event, condition), value)
                    )
    return replace(clause, statement=with_functions(clause.statement, laws, False))


def _stated_law(clause: Clause) -> str:
    """Return the law of the density that a clause equates with a formula in its values."""
    match clause.statement:
        case Call("=", sides):
            for density, value in (sides, sides[::-1]):
                if _is_of(density, [_law(density)]) and isinstance(value, Call):
                    own = [x for part in children(density)[1:] for _, x in assignments(part)]
                    is_formula = operators(value).isdisjoint({"density", "Pr"})
                    if is_formula and any(x in own and symbols(x) for x in walk(value)):
                        return _law(density)
    return ""


def _law(term: Expr) -> str:
    return getattr(children(term)[0], "name", "") if getattr(term, "op", "") == "density" else ""


def _is_of(term: Expr, laws: Collection[str]) -> bool:
    if not _law(term) or _law(term) not in laws:
        return False
    pairs = [pair for event in children(term)[1:] for pair in assignments(event)]
    return bool(pairs) and all(is_name(variable) for variable, _ in pairs)


def _joint(law: Expr, *events: Expr) -> Expr:
    pairs = sorted((x for event in events for x in assignments(event)), key=lambda x: repr(x[0]))
    names = ",".join(getattr(variable, "name", "") for variable, _ in pairs)
    args = (*children(law), *(x for variable, value in pairs for x in (*children(variable), value)))
    name = getattr(law, "name", "")
    return Apply(f"{{{name}_{{{names}}}}}", args, "(" + "," * (len(args) - 1))
