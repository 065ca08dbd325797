"""Sums, integrals, expectations, products and suprema, in terms of their simplest ones."""

from __future__ import annotations

from collections.abc import Callable

from theorykit.kernel.binders.events import as_proposition
from theorykit.kernel.binders.exchange import exchanges
from theorykit.kernel.binders.existence import is_doubtful, is_summable, may_telescope
from theorykit.kernel.binders.independence import factorised, sources
from theorykit.kernel.binders.minimisers import ranking
from theorykit.kernel.binders.ranges import in_pieces, realigned
from theorykit.kernel.binders.scope import Scope, is_finite, is_inhabited
from theorykit.kernel.binders.tables import closed_form, improper
from theorykit.kernel.binders.writing import (
    added,
    base_of,
    closed,
    factors_of,
    from_terms,
    key,
    primitive,
    product,
    terms_of,
)
from theorykit.kernel.sequent import belongs, conditions
from theorykit.terms import (
    ONE,
    OUTCOMES,
    TRUE,
    ZERO,
    Binder,
    Call,
    Expr,
    Var,
    at,
    bind,
    call,
    children,
    conjunction,
    conjuncts,
    number,
    put,
    rational,
    replace,
    variables,
    walk,
)

#: Takes note that a binder is an atom, and returns its normal form.
Settle = Callable[[Binder], Expr]


class Totals:
    """Takes apart the binders of one scope."""

    def __init__(self, scope: Scope, settle: Settle) -> None:
        self.scope, self.settle = scope, settle

    def of(self, binder: Binder, may_exchange: bool = True) -> Expr:
        """Return a term equal to a binder, and made of simpler ones or of atoms."""
        scope = self.scope
        if (pieces := in_pieces(scope, binder)) is not None:
            return pieces
        x, inner, body = scope.inside(binder)
        where = self._condition(binder)
        if where != TRUE and binder.op in ("sum", "integral"):
            whole = bind(binder.op, x.name, binder.domain, call("indicator", where) * body)
            if scope.inside(whole)[1].defines(body):
                return self.of(whole, may_exchange)
        shape = bind(binder.op, x.name, scope.domain(binder.domain), ONE, where)

        def over(term: Expr, op: str = binder.op) -> Binder:
            return bind(op, x.name, shape.domain, term, where)

        if binder.op == "sup":
            return self._supremum(inner, over(body))
        if binder.op == "argmin":
            return self._atom(over(ranking(scope, inner, body, x)))
        if binder.op == "prod":
            if is_finite(shape.domain) and self._may_leave(shape, body):
                return self._product(inner, over(body))
            return self._atom(over(inner.normal(body)))
        parts = inner.separated(body, x, expand=True)
        whole = over(added([monomial for _, monomial in parts]))
        exists = (is_summable(over(m)) or improper(scope, over(m)) for _, m in parts)
        if may_telescope(whole) or not all(exists):
            parts = inner.separated(body, x, expand=False)
        if not all(self._may_leave(shape, weight) for weight, _ in parts):
            lead, terms = primitive(terms_of(inner.normal(body)))
            atom = self._atom(over(from_terms(terms)))
            return atom if lead == 1 else number(lead) * atom
        totals = ((w, self._monomial(inner, over(m), may_exchange)) for w, m in parts)
        return added([total if w == ONE else w * total for w, total in totals])

    def _may_leave(self, binder: Binder, weight: Expr) -> bool:
        """What is inside an empty sum need not be defined, so it may not always move out."""
        is_plain = binder.index not in variables(conjunction(conditions(weight)))
        return is_inhabited(self.scope, binder) or (is_plain and self.scope.defines(weight))

    def _condition(self, binder: Binder) -> Expr:
        if binder.where == TRUE:
            return TRUE
        x, inner, _ = self.scope.inside(bind(binder.op, binder.index, binder.domain, ONE))
        where = at(binder, x)[1]
        if binder.op == "mean" and all(_is_equation(part) for part in conjuncts(where)):
            parts = (call("=", *map(inner.normal, children(part))) for part in conjuncts(where))
            return conjunction(sorted(set(parts), key=key))
        return as_proposition(inner, inner.normal(where))

    def _atom(self, binder: Binder) -> Expr:
        atom = closed(binder.op, Var(binder.index), binder.domain, binder.body, binder.where)
        moved = realigned(self.scope, atom) if binder.op not in ("sup", "mean", "argmin") else None
        return self.settle(atom) if moved is None else moved

    def _monomial(self, inner: Scope, total: Binder, may_exchange: bool) -> Expr:
        simpler = self._of_mean(inner, total) if total.op == "mean" else self._plain(total)
        if simpler is not None:
            return simpler
        ways = [self._atom(total)]
        is_absolute = is_summable(total) or not is_doubtful(total)  # or the order could matter
        if may_exchange and total.op != "mean" and is_absolute:
            ways += [self.of(x, may_exchange=False) for x in exchanges(self.scope, total)]
        if len(ways) == 1:
            return ways[0]
        return min(map(self.scope.normal, ways), key=lambda way: (len(key(way)), key(way)))

    def _plain(self, total: Binder) -> Expr | None:
        """Return a closed form, or the one term that an indicator leaves."""
        x, scope = Var(total.index), self.scope
        if total.where != TRUE:
            return None
        if (value := closed_form(scope, total)) is not None:
            return value
        for factor in factors_of(total.body) if total.op == "sum" else ():
            match factor:
                case Call("indicator", (Call("=", (gap, _)),)) if c := terms_of(gap).get(x):
                    rest = added([a * m for m, a in terms_of(gap).items() if m != x])
                    if x.name in variables(rest):
                        continue
                    value = -rest / c
                    term = product(f for f in factors_of(total.body) if f != factor)
                    term, inside = (
                        replace(term, {x: value}),
                        conjunction(belongs(value, total.domain)),
                    )
                    if scope.defines(value) and (scope.shows(inside) or scope.defines(term)):
                        return call("indicator", inside) * term
                case Binder(op="mean") if (mean := self._over_values(total, factor)) is not None:
                    return mean
        return None

    def _over_values(self, total: Binder, chance: Binder) -> Expr | None:
        """Return the sum of `g(x)*Pr[X = x]` as the mean of `g(X)`, where `X` is in the range."""
        others = [factor for factor in factors_of(total.body) if factor != chance]
        is_law = total.index not in variables(chance.domain) | variables(chance.where)
        if not is_law or any(
            isinstance(t, Binder) and t.op == "mean" for x in others for t in walk(x)
        ):
            return None
        if not any(getattr(factor, "op", "") == "indicator" for factor in factors_of(chance.body)):
            return None
        outcome, inner, _ = self.scope.inside(chance)
        x = Var(f"#{inner.depth}")
        here = at(bind("sum", total.index, total.domain, chance), x)[0]
        assert isinstance(here, Binder)
        body = product([put(product(others), {total.index: x}), at(here, outcome)[0]])
        term = Totals(inner, self.settle)._plain(bind("sum", x.name, total.domain, body))
        return term and bind("mean", outcome.name, chance.domain, term, at(chance, outcome)[1])

    def _of_mean(self, inner: Scope, mean: Binder) -> Expr | None:
        if mean.body == ONE:
            return ONE
        for exchanged in exchanges(self.scope, mean):
            return exchanged
        if (line := _through_two_values(inner, mean)) is not None:
            return bind("mean", mean.index, mean.domain, line, mean.where)
        if (mean.domain, mean.where) != (OUTCOMES, TRUE):
            return None
        return _tower(inner, mean) or factorised(inner, Var(mean.index), mean.body)

    def _product(self, inner: Scope, binder: Binder) -> Expr:
        def over(op: str, term: Expr) -> Binder:
            return bind(op, binder.index, binder.domain, term, binder.where)

        parts = []
        for factor, n in inner.factored(binder.body):
            if binder.index not in variables(factor):
                parts.append((factor ** over("sum", ONE)) ** n)
            elif isinstance(factor, Call) and factor.op == "exp":
                parts.append(call("exp", n * over("sum", factor.args[0])))
            else:
                parts.append(self._atom(over("prod", factor)) ** n)
        return product(parts)

    def _supremum(self, inner: Scope, binder: Binder) -> Expr:
        parts = inner.separated(binder.body, Var(binder.index), expand=True)
        fixed = added([weight for weight, monomial in parts if monomial == ONE])
        moving = inner.normal(added([w * m for w, m in parts if m != ONE]))
        if moving == ZERO:
            return fixed
        ((weight, shape),) = inner.separated(moving, Var(binder.index), expand=False)
        signs = self.scope.signs(self.scope.normal(weight))
        if {-1, 1} <= signs:
            weight, shape = ONE, moving
        elif -1 in signs:
            weight, shape = -weight, inner.normal(-shape)
        return fixed + weight * self._atom(
            bind("sup", binder.index, binder.domain, shape, binder.where)
        )


def _is_equation(statement: Expr) -> bool:
    return isinstance(statement, Call) and statement.op == "="


def _through_two_values(inner: Scope, mean: Binder) -> Expr | None:
    """Return the body as a linear function of a variable that takes just two values."""
    for x in sorted(sources(mean.body, Var(mean.index)) or (), key=key):
        if variables(x) - variables(mean.body) or conditions(mean.body):
            continue
        if x not in walk(product(factor for factor in factors_of(mean.body) if factor != x)):
            continue
        for source, values in inner.sets_of(x):
            match values:
                case Call("list", (a, b)) if a != b and None not in (rational(a), rational(b)):
                    inner.reading.used.add(source)
                    low, high = (replace(mean.body, {x: value}) for value in (a, b))
                    if not conditions(low + high):  # a value that is given may never be taken
                        return low + (high - low) * (x - a) / (b - a)
    return None


def _tower(inner: Scope, mean: Binder) -> Expr | None:
    """Return the mean with a lone conditional mean opened, or with the rest conditioned alike."""
    outcome, factors = Var(mean.index), factors_of(mean.body)
    for factor in factors:
        part = base_of(factor)[0]
        if not (isinstance(part, Binder) and (part.op, part.domain) == ("mean", OUTCOMES)):
            continue
        same = [children(x) for x in conjuncts(at(part, outcome)[1]) if _is_equation(x)]
        known = [b for a, b in same if inner.normal(a - b) == ZERO]
        seen = [children(x) for x in conjuncts(part.where)]
        if not known or len(known) != len(seen) or any(part.index in variables(b) for _, b in seen):
            continue
        if any(outcome.name in variables(a) for a, _ in seen):
            continue

        def is_known(term: Expr, known: list[Expr] = known) -> bool:
            return outcome.name not in variables(replace(term, dict.fromkeys(known, ONE)))

        rest = [other for other in factors if other != factor]
        unknown = product(other for other in rest if not is_known(other))
        if not is_known(part):
            continue
        if unknown != ONE:
            there = replace(unknown, {outcome: Var("%0")})
            conditioned = bind("mean", "%0", OUTCOMES, there, at(part, Var("%0"))[1])
            body = product([*filter(is_known, factors), conditioned])
        elif factor == part and not any(isinstance(base_of(x)[0], Binder) for x in rest):
            body = product([*rest, at(part, outcome)[0]])
        else:
            continue
        return bind("mean", mean.index, OUTCOMES, body)
    return None
