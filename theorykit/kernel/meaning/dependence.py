"""A letter that a hypothesis ties to the variable of a derivative or a total is a function of it.

Given `y = x^2`, a derivative in `x` has `x^2` in place of `y`. Given `y^3 + y = x`, every `y`
becomes `y(x)`. So does each letter of a derivative whose body does not show the variable at all.
The hypothesis `forall(diff(a, x) = 0, x, R)` keeps `a` out of this.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from theorykit.kernel.effort import spend
from theorykit.kernel.meaning.names import set_names
from theorykit.kernel.meaning.randomness import free_names, is_opaque
from theorykit.kernel.sequent import Clause, clauses
from theorykit.terms import (
    INTEGERS,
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
    children,
    conjunction,
    mapped,
    put,
    variables,
    walk,
)

_QUANTIFIERS = ("forall", "exists", "function")
_SLOPES = ("diff", "grad")


def fixing(name: str, x: str) -> Expr:
    """Return the hypothesis that a letter does not depend on `x`."""
    return bind("forall", x, REALS, call("=", bind("diff", x, Var(x), Var(name)), ZERO))


def fixed_by(statement: Expr) -> tuple[str, str] | None:
    """Return the letter and the variable, if a statement is one that `fixing` makes."""
    match statement:
        case Binder(index=x, body=Call("=", (Binder(body=Var(name)), _))) if name != x:
            return (name, x) if statement == fixing(name, x) else None
    return None


@dataclass(frozen=True)
class _Definition:
    """`head = value` wherever the conditions of a clause hold. It is the hypothesis at `place`."""

    place: int
    head: Var | Apply
    value: Expr
    clause: Clause

    def at(self, term: Var | Apply) -> Expr | None:
        """Return what the definition makes of a use of its name, if it covers every use."""
        args, unknowns = children(self.head), self.clause.unknowns
        is_alike = getattr(term, "marks", "") == getattr(self.head, "marks", "")
        if not is_alike or len(args) != len(unknowns) or set(args) != set(unknowns):
            return None
        values = {x.name: children(term)[args.index(x)] for x in unknowns}
        value, test = (put(x, values) for x in (self.value, conjunction(self.clause.conditions)))
        return value if test == TRUE else call("if", test, value, term)


class Dependence:
    """Some statements, the claim first, with each dependence written out."""

    def __init__(self, statements: Sequence[Expr]) -> None:
        self._fixed = {pair for x in statements[1:] if (pair := fixed_by(x))}
        self.statements = [statements[0], *(TRUE if fixed_by(x) else x for x in statements[1:])]
        #: The places of the hypotheses that were written into a derivative, or fix a letter.
        self.used = {k for k, x in enumerate(statements[1:]) if fixed_by(x)}
        #: Each name that has become a function, with one of its variables.
        self.tied: set[tuple[str, str]] = set()
        #: The variables of the derivatives whose bodies have letters, but not the variable.
        self.unshown: set[str] = set()
        #: Whether no equation such as `f(x) = x^2` may be meant of every `x` near the one at hand.
        self._is_pointwise = True
        terms = [term for statement in self.statements for term in walk(statement)]
        binders = [t for t in terms if isinstance(t, Binder) and t.op not in _QUANTIFIERS]
        free = frozenset[str]().union(*map(variables, self.statements[1:]))
        self._slopes = {t.index for t in binders if t.op in _SLOPES}
        indices = self._slopes | {t.index for t in binders} & free
        if not indices:
            return
        self._whole = set_names(self.statements).union(*map(_discrete, terms))
        self._moving = {x: self._moving_with(x) for x in sorted(indices)}
        unfolded = [self._unfolded(x, {}) for x in self.statements]
        self.statements = [self._as_functions(x, frozenset()) for x in unfolded]
        self._is_pointwise = not any(
            _differentiated(unfolded, x) & _said_at(unfolded[1:], x) for x in self._slopes
        )

    @property
    def is_faithful(self) -> bool:
        """Whether a model, in which a slope has a table of its own, respects the equations."""
        return self._is_pointwise and not self.tied

    def _moving_with(self, x: str) -> dict[str, _Definition | None]:
        """Return the names that are tied to a variable, each with its definition if it has one."""
        found: dict[str, _Definition | None] = {}
        waiting = [
            (place, clause)
            for place, statement in enumerate(self.statements[1:])
            for clause in _clauses(statement)
        ]
        while True:
            moving = {x, *found}
            touched = [(k, c) for k, c in waiting if moving & free_names(c.statement, True)]
            spend(len(waiting))
            defined = [d for k, c in touched for d in _definitions(k, c, moving)]
            if defined := [d for d in defined if d.head.name not in self._whole]:
                found[defined[0].head.name] = defined[0]
                waiting.remove((defined[0].place, defined[0].clause))
                continue
            ties = self._ties([clause.statement for _, clause in touched], x)
            new = {name for name in ties - moving if self._may_move(name, x)}
            if not new:
                return found
            found |= dict.fromkeys(sorted(new))

    def _ties(self, statements: Sequence[Expr], x: str) -> set[str]:
        return _ties(statements, x, x in self._slopes)

    def _may_move(self, name: str, x: str) -> bool:
        is_own = name.startswith("?") or is_opaque(name)
        return not (is_own or name in self._whole or (name, x) in self._fixed)

    def _unfolded(self, term: Expr, around: dict[str, str]) -> Expr:
        """Write definitions into derivatives. `around` has the binder of each index in scope."""
        spend(1)
        if isinstance(term, Binder):
            inside = {**around, term.index: term.op}
            body, where = (self._unfolded(x, inside) for x in (term.body, term.where))
            if term.op in _SLOPES and term.index not in variables(body):
                names = free_names(body, True, frozenset(around))
                self.unshown |= {term.index} if names else set()
                self.tied |= {(y, term.index) for y in names if self._may_move(y, term.index)}
            return bind(term.op, term.index, self._unfolded(term.domain, around), body, where)
        term = mapped(term, lambda part: self._unfolded(part, around))
        if not isinstance(term, Var | Apply) or term.name in around:
            return term
        moved = [x for x, op in around.items() if op not in _QUANTIFIERS and x in self._moving]
        moved = [x for x in moved if term.name in self._moving[x] and x not in variables(term)]
        definition = self._moving[moved[-1]][term.name] if moved else None
        value = definition and definition.at(term)
        # A letter of the definition may be bound here only by a derivative, which moves it.
        letters = variables(definition.value) & around.keys() if definition else ()
        if definition and value and all(around[x] in _SLOPES for x in (*moved, *letters)):
            self.used.add(definition.place)
            if not definition.clause.conditions:
                return self._unfolded(value, around)
            test, then, _ = children(value)
            self.tied |= {(term.name, x) for x in moved}
            return call("if", test, self._unfolded(then, around), term)
        self.tied |= {(term.name, x) for x in moved if self._may_move(term.name, x)}
        return term

    def _as_functions(self, term: Expr, bound: frozenset[str]) -> Expr:
        if not self.tied:
            return term
        if isinstance(term, Binder):
            inside = (self._as_functions(x, bound | {term.index}) for x in (term.body, term.where))
            return bind(term.op, term.index, self._as_functions(term.domain, bound), *inside)
        if isinstance(term, Call) and term.op in ("random", "constant"):
            return term
        term = mapped(term, lambda part: self._as_functions(part, bound))
        if not isinstance(term, Var | Apply) or term.name in bound:
            return term
        more = tuple(Var(x) for name, x in sorted(self.tied) if name == term.name)
        marks = getattr(term, "marks", "")
        marks += ((";" if "(" in marks else "(") + "," * len(more))[: len(more)]
        return Apply(term.name, (*children(term), *more), marks) if more else term


def _clauses(statement: Expr) -> tuple[Clause, ...]:
    """Return the clauses of a hypothesis, but for those that say how a thing is declared."""
    kinds = ("=", "<=", ">=", "in", "or", "iff", "not")
    found = (c for c in clauses(statement) if getattr(c.statement, "op", "") in kinds)
    return tuple(found)


def _is_slope(term: Expr, x: str) -> bool:
    return isinstance(term, Binder) and term.op in _SLOPES and term.index == x


def _called_at(term: Expr, x: str) -> set[str]:
    return {t.name for t in walk(term) if isinstance(t, Apply) and x in variables(t)}


def _differentiated(statements: Sequence[Expr], x: str) -> set[str]:
    """Return the unknown functions that are differentiated in a variable."""
    slopes = (t for statement in statements for t in walk(statement) if _is_slope(t, x))
    return {name for slope in slopes for name in _called_at(slope, x)}


def _said_at(given: Sequence[Expr], x: str) -> set[str]:
    """Return the unknown functions that an equation with no derivative applies to a variable."""
    said = (c.statement for statement in given for c in clauses(statement))
    equations = (s for s in said if isinstance(s, Call) and s.op == "=" and x in variables(s))
    plain = (s for s in equations if not any(_is_slope(t, x) for t in walk(s)))
    return {name for equation in plain for name in _called_at(equation, x)}


def _discrete(term: Expr) -> set[str]:
    """Return the names that a term shows to be integers or laws, which have no derivative."""
    match term:
        case Call("range" | "space" | "eye" | "ones", ends) | Call("matrix", (_, *ends)):
            return {name for end in ends for name in variables(end)}
        case Call("in", (Var(name), domain)) if domain == INTEGERS:
            return {name}
        case Call("law", (Var(name) | Apply(name), *_)):
            return {name}
    return set()


def _definitions(place: int, clause: Clause, moving: set[str]) -> Iterator[_Definition]:
    """Yield the ways to read an equation as giving a name in terms of some that move."""
    if isinstance(clause.statement, Call) and clause.statement.op == "=":
        sides = clause.statement.args
        for head, value in (sides, sides[::-1]):
            if isinstance(head, Var | Apply) and head not in clause.unknowns:
                is_new = moving.isdisjoint(free_names(head, True))
                if is_new and head.name not in free_names(value, True):
                    yield _Definition(place, head, value, clause)


def _ties(statements: Sequence[Expr], x: str, is_slope: bool) -> set[str]:
    """Return the letters that some statements about a variable could force to move with it.

    One bound such as `x >= a` leaves room for `a` to stay, and `f(x) = a*x` is about `f`.
    """
    tied, bounded = set[str](), set[str]()
    for statement in statements:
        sides, op = children(statement), getattr(statement, "op", "")
        terms, names = list(walk(statement)), free_names(statement, True)
        names -= _called_at(statement, x)
        if any(_is_slope(t, x) and free_names(t, True) - {x} for t in terms):
            continue  # a differential equation is about its unknown function
        is_about_a_function = op == "=" and any(isinstance(side, Apply) for side in sides)
        if is_about_a_function and all(x in variables(side) for side in sides):
            continue
        if not is_slope:
            is_subscript = any(isinstance(t, Apply) and Var(x) in t.args for t in terms)
            tied |= names if op == "=" and not is_subscript else set()
        elif op in ("<=", ">=") and any(isinstance(side, Var | Apply) for side in sides):
            tied |= names & bounded
            bounded |= names
        else:
            tied |= names
    return tied
