"""Subsets. A total over a subset is one over the whole set, of the members that it holds."""

from __future__ import annotations

from collections.abc import Sequence

from theorykit.terms import (
    ONE,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    at,
    bind,
    call,
    conjunction,
    fresh,
    mapped,
    variables,
    walk,
)


def with_subsets(statements: Sequence[Expr]) -> list[Expr]:
    """Return a claim and its hypotheses with `subset` written out."""
    terms = [term for statement in statements for term in walk(statement)]
    if not any(isinstance(term, Call) and term.op == "subset" for term in terms):
        return list(statements)
    finite = {t.domain for t in terms if isinstance(t, Binder) and t.op in ("sum", "prod")}
    finite |= {t.args[0] for t in terms if isinstance(t, Call) and t.op in ("abs", "finite")}
    pairs = (x.args for x in statements[1:] if isinstance(x, Call) and x.op == "subset")
    wholes: dict[Expr, Expr] = {
        part: whole for part, whole in pairs if isinstance(part, Var | Apply) and whole in finite
    }

    def written(term: Expr, inside: dict[Expr, Expr]) -> Expr:
        match term:
            case Call("subset", (part, whole)):
                x = Var(fresh("x", variables(term)))
                return bind("forall", x.name, part, call("in", x, whole))
            case Call("abs", (part,)) if part in inside:
                return written(bind("sum", "x", part, ONE), inside)
            case Binder(op="sum" | "prod", domain=part) if part in inside:
                x = Var(fresh(term.index, variables(term) | variables(inside[part])))
                body, where = at(term, x)
                total = bind(
                    term.op, x.name, inside[part], body, conjunction((call("in", x, part), where))
                )
                others = {key: value for key, value in inside.items() if key != part}
                return written(total, others if inside[part] in inside else inside)
            case Binder(index=index):
                inside = {
                    a: b for a, b in inside.items() if index not in variables(a) | variables(b)
                }
        return mapped(term, lambda part: written(part, inside))

    return [written(statement, wholes) for statement in statements]
