"""What the hypotheses about plain numbers show at sight: signs, ranges, and where a term exists."""

from __future__ import annotations

from collections.abc import Collection

from theorykit.kernel.binders.normaliser import Normaliser, normaliser
from theorykit.kernel.matrices.monomials import Monomial
from theorykit.kernel.matrices.symbols import INVERSE, Indices, is_plain
from theorykit.kernel.sequent import belongs, clauses, conditions
from theorykit.terms import (
    ONE,
    OUTCOMES,
    REALS,
    TRUE,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    bind,
    call,
    conjunction,
    variables,
    walk,
)


class Knowledge:
    """Statements without arrays. An index in a question is taken to be in its range."""

    def __init__(self, indices: Indices, dimensions: Collection[Expr]) -> None:
        self.indices = indices
        self.statements: dict[Expr, None] = {}
        self._filled = {call("range", ONE, size) for size in dimensions}
        self._scope: Normaliser | None = None
        self._answers: dict[Expr, bool] = {}

    def add(self, statement: Expr) -> None:
        """Take a statement to be true."""
        if statement not in self.statements:
            self.statements[statement] = None
            self._scope, self._answers = None, {}

    def shows(self, statement: Expr) -> bool:
        """Return whether a statement is plainly true."""
        match statement:
            case _ if statement == TRUE or statement in self.statements:
                return True
            case Call("in", (_, domain)) if domain in (REALS, OUTCOMES):
                return True
            case Call("in", (Var(name), domain)) if self.indices.domain(name) == domain:
                return True
        if statement not in self._answers:
            self._answers[statement] = is_plain(statement) and self._follows(statement)
        return self._answers[statement]

    def _follows(self, statement: Expr) -> bool:
        self._scope = scope = self._scope or normaliser(tuple(self.statements), ())
        ranges = ((x, self.indices.domain(x)) for x in sorted(variables(statement)))
        if inside := [fact for x, domain in ranges if domain for fact in belongs(Var(x), domain)]:
            scope = scope.assuming(clauses(conjunction(inside)))
        if isinstance(statement, Call) and statement.op == "in":
            return all(map(scope.shows, belongs(*statement.args)))
        return scope.shows(statement)

    def needs(self, term: Expr) -> list[Expr]:
        """Return what a term needs in order to be defined, but for what is stated."""
        found: dict[Expr, None] = {}
        for need in conditions(term):
            found[self._bare(need, found)] = None
        return [need for need in found if need != TRUE]

    def _bare(self, need: Expr, earlier: Collection[Expr]) -> Expr:
        """Return a statement without each `forall` that makes no difference, or else `TRUE`."""
        if need in self.statements or need in earlier:
            return TRUE
        if isinstance(need, Call) and need.op == "implies":
            return TRUE if self._bare(need.args[1], earlier) == TRUE else need
        if not (isinstance(need, Binder) and need.op == "forall"):
            return need
        inside = self._bare(need.body, earlier)
        is_idle = need.where == TRUE and need.index not in variables(inside)
        if inside == TRUE or (is_idle and self.has_members(need.domain)):
            return inside
        return bind("forall", need.index, need.domain, inside, need.where)

    def defines(self, base: Expr, power: int = 1) -> bool:
        """Return whether a power of a term is plainly defined."""
        if any(isinstance(t, Apply) and t.name == INVERSE for t in walk(base)):
            return False
        return all(map(self.shows, (*conditions(base), *[call("!=", base, ZERO)] * (power < 0))))

    def has_members(self, domain: Expr) -> bool:
        """Return whether a set that is summed or averaged over is plainly not empty."""
        if domain in self._filled or not isinstance(domain, Call):
            return True
        is_range = domain.op == "range" and self.shows(Call("<=", domain.args))
        return is_range or domain.op in ("outcomes", "law", "reals")

    def doubtful(self, monomial: Monomial) -> frozenset[str]:
        """Return the indices of a monomial whose ranges may be empty."""
        ranges = ((x, self.indices.range_of(x)[1]) for x in monomial.indices)
        return frozenset(x for x, domain in ranges if not self.has_members(domain))

    def links(self, monomial: Monomial) -> dict[Expr, frozenset[str]]:
        """Return, for each factor, the indices whose sums it may not leave.

        Those are its own. An empty sum of `1/x` is defined at 0, so that stays inside it too.
        """
        doubtful, found = self.doubtful(monomial), {}
        for base, n in monomial.powers.items():
            own = variables(base).intersection(monomial.indices)
            found[base] = own if doubtful <= own or self.defines(base, n) else own | doubtful
        return found
