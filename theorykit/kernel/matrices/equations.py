"""Makes rules of the equations among the hypotheses."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from theorykit.kernel.matrices.monomials import Monomial, factor, written
from theorykit.kernel.matrices.normal_form import NormalForm
from theorykit.kernel.matrices.rewriting import Rule, weight
from theorykit.kernel.matrices.symbols import ENTRY, SYMMETRIC, applied
from theorykit.terms import Apply, Binder, Call, Expr, at, call, conjuncts, variables


def rules(form: NormalForm, statement: Expr) -> list[Rule]:
    """Return the rules that a true statement gives."""
    return list(_rules(form, statement, frozenset(), ()))


def _rules(
    form: NormalForm, statement: Expr, unknowns: frozenset[str], needs: tuple[Expr, ...]
) -> Iterator[Rule]:
    match statement:
        case Binder(op="forall"):
            x = form.indices.fresh(form.indices.kind("forall", statement.domain))
            inside, where = at(statement, x)
            needs = (*needs, call("in", x, statement.domain), *conjuncts(where))
            yield from _rules(form, inside, unknowns | {x.name}, needs)
        case Call("and", parts):
            for part in parts:
                yield from _rules(form, part, unknowns, needs)
        case Call("implies", (first, second)):
            yield from _rules(form, second, unknowns, (*needs, *conjuncts(first)))
        case Call("=", (left, right)):
            if found := _solved(form, left, right, unknowns):
                rule = Rule(*found, unknowns, needs)
                always = replace(rule, conditions=())
                if all(form.applying(always, x) is None for x in form.terms(rule.value)):
                    yield rule
            match form.normal(left):
                case Call("sqrt", (square,)):
                    yield from _rules(form, call("=", square, right**2), unknowns, needs)


def _solved(
    form: NormalForm, left: Expr, right: Expr, unknowns: frozenset[str]
) -> tuple[Monomial, Expr] | None:
    """Return one monomial of an equation and its value: the left side, or else the heaviest."""
    terms = form.terms(left - right)
    letters = [next(iter(x.powers)) if _is_letter(x) else None for x in terms]
    match letters:
        case [Apply(name, (a, i, j)) as entry, other] if name == ENTRY:
            if other == applied(ENTRY, a, j, i) and terms[0].scale == -terms[1].scale:
                return factor(entry), applied(SYMMETRIC, a, i, j)
    whole = [x for x in terms if unknowns <= x.names]
    if not whole:
        return None
    lead = max(whole, key=lambda x: weight(x, unknowns))
    defined = form.normal(left)
    if defined in letters and unknowns <= variables(defined):
        lead = terms[letters.index(defined)]
    elif not weight(lead, unknowns)[0] or weight(lead, unknowns) < max(
        weight(x, unknowns) for x in terms
    ):
        return None
    rest = written((x.scaled(-1 / lead.scale) for x in terms if x is not lead), form.indices)
    lead, known = lead.scaled(1 / lead.scale), form.known
    numbers = (
        f for f, x in known.links(lead).items() if not x and unknowns.isdisjoint(variables(f))
    )
    for f in numbers if len(lead.powers) > 1 else ():
        if (n := lead.powers[f]) < 0 or known.shows(call("!=", f, 0)):
            lead = lead._replace(powers={g: m for g, m in lead.powers.items() if g != f})
            rest /= f**n
    return lead, rest


def _is_letter(monomial: Monomial) -> bool:
    return not monomial.indices and list(monomial.powers.values()) == [1]
