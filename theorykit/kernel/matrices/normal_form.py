"""The normal form of a term in coordinates: a sum of monomials, with the rules applied.

Wherever the hypotheses hold and a term is defined, its normal form is defined and equal to it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from theorykit.kernel.binders.scope import is_endless, is_finite
from theorykit.kernel.binders.writing import key
from theorykit.kernel.effort import Undecided, spend
from theorykit.kernel.matrices import inverses
from theorykit.kernel.matrices.knowledge import Knowledge
from theorykit.kernel.matrices.monomials import (
    UNIT,
    Monomial,
    body,
    factor,
    merged,
    standard_names,
    summed,
    times,
    written,
)
from theorykit.kernel.matrices.rewriting import Rule, Values, is_delta, letters
from theorykit.kernel.matrices.symbols import (
    DETERMINANT,
    ENTRY,
    GUARD,
    INDEX,
    ROOT,
    SYMMETRIC,
    applied,
    first_free,
    kind_of,
)
from theorykit.kernel.sequent import conditions
from theorykit.terms import (
    MIRRORED,
    ONE,
    TRUE,
    Apply,
    Binder,
    Call,
    Expr,
    Num,
    Sort,
    Var,
    at,
    bind,
    call,
    children,
    conjunction,
    mapped,
    put,
    rational,
    sort,
    variables,
)

_MAX_POWER = 8  # a higher power is not expanded
Terms = Sequence[Monomial]


class NormalForm:
    """Puts terms into normal form, under some knowledge and some rules."""

    def __init__(self, known: Knowledge) -> None:
        self.known, self.indices = known, known.indices
        self._rules: tuple[Rule, ...] = ()
        self._terms: dict[Expr, Terms] = {}
        self._forms: dict[Expr, Expr] = {}
        self._squares: dict[Expr, inverses.Square] = {}

    def learn(self, rule: Rule) -> None:
        """Apply one more rule from now on."""
        self._rules += (rule,)
        self._terms, self._forms, self._squares = {}, {}, {}

    def frozen(self) -> NormalForm:
        """Return a normal form with the rules so far, which will learn no others."""
        other = NormalForm(self.known)
        other._rules = self._rules
        return other

    def normal(self, term: Expr) -> Expr:
        """Return the normal form of a number, an array, a set or a statement."""
        if isinstance(term, Num) or (isinstance(term, Var) and term.name.startswith(INDEX)):
            return term
        if term not in self._forms:
            self._forms[term] = self._normal(term)
        return self._forms[term]

    def _normal(self, term: Expr) -> Expr:
        match term:
            case Binder(op="function" | "forall" | "exists"):
                return self._binder(term)
            case _ if is_endless(term):
                return term
            case _ if sort(term) == Sort.REAL:
                terms = self.terms(term)
                form = written(terms, self.indices)
                self._terms.setdefault(form, terms)
                return form
            case Call("and", parts):
                return conjunction(map(self.normal, parts))
            case Call("=" | "<=" | ">=", (a, b)) if self.normal(a) == self.normal(b):
                return TRUE
            case Call(op) if op in (*MIRRORED, "or", "not", "implies", "in"):
                return mapped(term, self.normal)
        return mapped(term, self.normal) if sort(term) == Sort.SET else term

    def _binder(self, binder: Binder) -> Expr:
        """Return a binder with its parts in normal form, and the standard name for its index."""
        kind = self.indices.kind(binder.op, binder.domain)
        index = first_free(kind, variables(binder))
        inside, where = map(self.normal, at(binder, Var(index)))
        is_idle = where == TRUE and index not in variables(inside)
        if binder.op == "forall" and (
            inside == TRUE or (is_idle and self.known.has_members(binder.domain))
        ):
            return inside
        domain = self.normal(binder.domain) if kind == INDEX else binder.domain
        found = bind(binder.op, index, domain, inside, where)
        return found if index == first_free(kind, variables(found)) else self._binder(found)

    def terms(self, term: Expr) -> Terms:
        """Return the monomials of a number's normal form, in order."""
        if term not in self._terms:
            found: dict[Expr, Monomial] = {}
            for monomial in map(self._named, self.reduced(self.expanded(term))):
                alike = found.get(name := body(monomial, self.indices))
                found[name] = monomial._replace(
                    scale=monomial.scale + (alike.scale if alike else 0)
                )
            self._terms[term] = [found[x] for x in sorted(found, key=key) if found[x].scale]
        return self._terms[term]

    def expanded(self, term: Expr) -> Terms:
        """Return a number as monomials whose factors are in normal form."""
        spend(2)
        match term:
            case Num(value):
                return [UNIT.scaled(value)] if value else []
            case Call("+", (a, b)):
                return [*self.expanded(a), *self.expanded(b)]
            case Call("-" | "neg", (*first, last)):
                taken = (x.scaled(Fraction(-1)) for x in self.expanded(last))
                return [*(x for a in first for x in self.expanded(a)), *taken]
            case Call("*" | "/" as op, (a, b)):
                left = self.expanded(a)
                return self.product(left, self.power(b, 1 if op == "*" else -1)) if left else []
            case Call("^", (a, b)) if (n := rational(b)) is not None and abs(n) <= _MAX_POWER:
                if n.denominator == 1:
                    return self.power(a, int(n))
            case Call("abs", (a,)) if terms := self.terms(a):
                size = written((x.scaled(1 / terms[0].scale) for x in terms), self.indices)
                return [
                    (UNIT if size == ONE else factor(call("abs", size))).scaled(abs(terms[0].scale))
                ]
            case Call("if", (test, a, _)) if self._holds(test):
                return self.expanded(a)
            case Call("indicator", (test,)):
                return self._indicator(test)
            case Binder():
                return self._total(term)
            case Apply():
                return self._application(term)
        return [factor(mapped(term, self.normal))]

    def product(self, first: Terms, second: Terms) -> Terms:
        """Return the monomials of a product."""
        return [times(a, b, self.indices) for a in first for b in second]

    def power(self, base: Expr, n: int) -> Terms:
        """Return the monomials of an integer power."""
        if n == 1:
            return self.expanded(base)
        found: Terms = [UNIT]
        once = self.terms(base) if n >= 0 else self._reciprocal(self.terms(base))
        for _ in range(abs(n)):
            found = self.product(found, once)
        return found

    def _reciprocal(self, terms: Terms) -> Terms:
        if not terms:
            raise Undecided
        first = terms[0]
        found: Terms = [UNIT.scaled(1 / first.scale)]
        if len(terms) == 1:
            free = [f for f, links in self.known.links(first).items() if not links]
            for f in free:
                n = first.powers[f]
                found = self.product(found, [factor(f, -n)] if n > 0 else self.power(f, -n))
            if not first.indices:
                return found
            rest = {f: n for f, n in first.powers.items() if f not in free}
            terms = [first._replace(powers=rest)]
        base = written((x.scaled(1 / first.scale) for x in terms), self.indices)
        return self.product(found, [factor(base, -1)])

    def _holds(self, test: Expr) -> bool:
        return self.known.shows(test) or self.normal(test) == TRUE

    def _indicator(self, test: Expr) -> Terms:
        if not (isinstance(test, Call) and test.op == "="):
            return [UNIT if self._holds(test) else factor(call("indicator", self.normal(test)))]
        a, b = sorted(map(self.normal, test.args), key=key)
        if a == b or (isinstance(a, Num) and isinstance(b, Num)):
            return [UNIT] * (a == b)
        return [factor(call("indicator", call("=", a, b)))]

    def _total(self, total: Binder) -> Terms:
        """A finite sum and a mean are linear. Any other binder is a factor."""
        kind, domain = self.indices.kind(total.op, total.domain), total.domain
        way = domain.op if isinstance(domain, Call) else "named"
        is_sum = total.op == "sum" and way in ("range", "named") and is_finite(domain)
        is_mean = total.op == "mean" and way in ("outcomes", "law", "named")
        is_linear = (is_sum or is_mean) and total.where == TRUE and kind != INDEX
        if not (is_linear and all(map(self.known.shows, conditions(domain)))):
            return [factor(self._binder(total))]
        x = Var(total.index) if kind_of(total.index) == kind else self.indices.fresh(kind)
        inside = total.body if x.name == total.index else at(total, x)[0]
        return [summed(m, (x.name,), self.indices) for m in self.expanded(inside)]

    def _application(self, term: Apply) -> Terms:
        if term.name == GUARD:
            return []
        if term.name == ROOT:
            return [factor(call("sqrt", self.normal(term.args[0])))]
        term = mapped(term, self.normal)
        first, *rest = term.args
        if term.name == DETERMINANT and isinstance(first, Binder):
            return self._square(first).determinant()
        if term.name in (ENTRY, SYMMETRIC) and (matrix := inverses.inverted(first)):
            return self._square(matrix).inverse(*rest)
        return [
            factor(
                applied(SYMMETRIC, first, *sorted(rest, key=key))
                if term.name == SYMMETRIC
                else term
            )
        ]

    def _square(self, matrix: Binder) -> inverses.Square:
        if matrix not in self._squares:
            self._squares[matrix] = inverses.Square(self, matrix)
        return self._squares[matrix]

    def reduced(self, terms: Iterable[Monomial], rewriting: bool = True) -> Iterator[Monomial]:
        """Yield monomials with the same sum, in which nothing is left to simplify."""
        pending = list(terms)
        while pending:
            spend(5)
            simpler = self._simpler(monomial := pending.pop())
            if simpler is None and rewriting:
                simpler = self._rewritten(monomial)
            if simpler is None:
                yield monomial
            else:
                pending += simpler

    def _changed(self, monomial: Monomial, new: Iterable[tuple[Expr, int]]) -> Terms:
        """Return a monomial times some powers, inside its sums."""
        found: Terms = [monomial._replace(indices=())]
        for base, n in new:
            found = self.product(found, self.power(base, n))
        return [summed(x, monomial.indices, self.indices) for x in found]

    def _substituted(self, monomial: Monomial, values: Values, among: Iterable[Expr]) -> Terms:
        moved = {f: monomial.powers[f] for f in among if not variables(f).isdisjoint(values)}
        rest = monomial._replace(
            powers={f: n for f, n in monomial.powers.items() if f not in moved}
        )
        return self._changed(rest, ((put(f, values), n) for f, n in moved.items()))

    def _simpler(self, monomial: Monomial) -> Terms | None:
        scale, bound, powers = monomial
        for base, n in powers.items():
            if is_delta(base) and n > 0 and (found := self._by_delta(monomial, base)) is not None:
                return found
            if abs(n) > 1 and isinstance(base, Call) and base.op in ("sqrt", "abs"):
                half = n // 2 if n > 0 else -(-n // 2)
                rest = Monomial(scale, bound, merged((*powers.items(), (base, -2 * half))))
                return self._changed(
                    rest, [(base.args[0], half if base.op == "sqrt" else 2 * half)]
                )
        for x in bound:
            op, domain = self.indices.range_of(x)
            if any(x in variables(f) for f in powers) or not self.known.has_members(domain):
                continue
            rest = Monomial(scale, tuple(y for y in bound if y != x), powers)
            if op == "mean":
                return [rest]
            if isinstance(domain, Call):
                return self._changed(rest, [(domain.args[1] - domain.args[0] + 1, 1)])
        return None

    def _by_delta(self, monomial: Monomial, delta: Expr) -> Terms | None:
        """Use a factor `1[a = b]`: it picks one term of a sum, and lets `a` stand for `b`."""
        scale, bound, powers = monomial
        if powers[delta] > 1:
            return [Monomial(scale, bound, {**powers, delta: 1})]
        a, b = children(children(delta)[0])
        for x, value in ((b, a), (a, b)):
            if isinstance(x, Var) and x.name in bound and x.name not in variables(value):
                op, domain = self.indices.range_of(x.name)
                if op == "sum" and self.known.shows(call("in", value, domain)):
                    rest = Monomial(scale, tuple(y for y in bound if y != x.name), powers)
                    return self._substituted(rest, {x.name: value}, powers)
        a, b = sorted((a, b), key=lambda side: (isinstance(side, Var), key(side)))
        if isinstance(a, Var | Num) and isinstance(b, Var):
            others = (f for f in powers if f != delta and b.name in variables(f))
            # Where `a` is not `b` the product is 0, but it must still have a value.
            values = {b.name: a}
            if total := [f for f in others if powers[f] > 0 and self.known.defines(put(f, values))]:
                return self._substituted(monomial, values, total)
        return None

    def applying(self, rule: Rule, monomial: Monomial) -> Terms | None:
        """Return what one use of a rule makes of a monomial, if it applies."""
        ways = (self._by_rule(monomial, rule, values) for values in rule.guesses(monomial))
        return next((way for way in ways if way is not None), None)

    def _rewritten(self, monomial: Monomial) -> Terms | None:
        names = letters(monomial) if self._rules else frozenset()
        for rule in self._rules:
            if rule.letters <= names and (found := self.applying(rule, monomial)) is not None:
                return found
        for matrix in filter(None, map(inverses.inverted_in, monomial.powers)):
            for rule in self._square(matrix).rules:
                for values in rule.guesses(monomial):
                    # Inside an empty sum, the inverse need not exist.
                    gone = {values.get(x) for x in rule.pattern.indices}
                    is_safe = gone.isdisjoint(map(Var, self.known.doubtful(monomial)))
                    if is_safe and (found := self._by_rule(monomial, rule, values)) is not None:
                        return found
        return None

    def _by_rule(self, monomial: Monomial, rule: Rule, values: Values) -> Terms | None:
        """Replace a rule's pattern, if it is part of a monomial at the values that were guessed."""
        own = rule.pattern.indices
        if values.keys() != rule.unknowns.union(own):
            return None
        gone = [x.name for x in map(values.__getitem__, own) if isinstance(x, Var)]
        unknowns = {name: values[name] for name in rule.unknowns}
        value = put(rule.value, unknowns)
        outside = (rule.pattern.names - values.keys()).union(
            variables(value), *map(variables, unknowns.values())
        )
        if list(map(kind_of, gone)) != list(map(kind_of, own)) or len(set(gone)) < len(own):
            return None
        if not set(gone) <= set(monomial.indices) - outside:
            return None
        part = UNIT
        for f, n in rule.pattern.powers.items():
            found = [factor(f, n)] if (f := put(f, values)) in monomial.powers else self.power(f, n)
            if len(found) != 1 or found[0].indices:
                return None
            part = times(part, found[0], self.indices)
        if not all(monomial.powers.get(f, 0) / n >= 1 for f, n in part.powers.items()):
            return None
        powers = merged((*monomial.powers.items(), *((f, -n) for f, n in part.powers.items())))
        rest = Monomial(monomial.scale / part.scale, monomial.indices, powers)
        if gone and any(links.intersection(gone) for links in self.known.links(rest).values()):
            return None
        if not all(self.known.shows(put(need, unknowns)) for need in rule.conditions):
            return None
        left = tuple(x for x in monomial.indices if x not in gone)
        return self._changed(rest._replace(indices=left), [(value, 1)])

    def _named(self, monomial: Monomial) -> Monomial:
        """Return a monomial with the standard names for its indices."""
        if not monomial.indices:
            return monomial
        names = standard_names(monomial)
        changes = {old: Var(new) for old, new in names.items() if old != new}
        scale, powers = monomial.scale, list[tuple[Expr, int]]()
        for base, n in monomial.powers.items():
            renamed = put(base, changes)
            again = () if renamed is base else self.power(renamed, n)  # its own order may change
            if len(again) == 1 and not again[0].indices:
                scale *= again[0].scale
                powers += again[0].powers.items()
            else:
                powers.append((renamed, n))
        return Monomial(scale, tuple(sorted(names.values())), merged(powers))
