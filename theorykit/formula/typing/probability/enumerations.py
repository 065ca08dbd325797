r"""Takes a sum over an index for one over all the values of a variable.

Authors write `\sum_i p(x_i)` and `\sum_{k=1}^K p(z = k)`, and seldom say that no value is left out.
"""

from __future__ import annotations

from theorykit.formula.names import range_of
from theorykit.formula.typing.probability.joints import Joints
from theorykit.terms import TRUE, Apply, Binder, Call, Expr, Var, bind, mapped, replace, variables


def enumerated(joints: Joints, term: Expr) -> Expr:
    """Return a term in which each such sum runs over all the values."""
    term = mapped(term, lambda part: enumerated(joints, part))
    if not (isinstance(term, Binder) and term.op == "sum" and term.where == TRUE):
        return term
    is_counted = isinstance(term.domain, Call) and term.domain.op == "range"
    if not is_counted and term.domain != range_of(term.index):
        return term
    index = Var(term.index)
    for _, value in (x for density in joints.densities_in(term.body) for x in density.front):
        if value == index:
            return bind("sum", term.index, range_of(term.index), term.body)
        if isinstance(value, Apply) and value.args == (index,) and value.marks == "[":
            body = replace(term.body, {value: Var(value.name)})
            if term.index not in variables(body) and value.name not in variables(term.body):
                return bind("sum", value.name, range_of(value.name), body)
    return term
