"""Settles what the names in some statements stand for, before anything is defined by them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from theorykit.errors import InputError
from theorykit.kernel.effort import spend
from theorykit.kernel.meaning.properties import PROPERTIES, written_out
from theorykit.kernel.meaning.randomness import AVERAGES, free_names
from theorykit.terms import (
    APPLIED,
    AT_A_POINT,
    REALS,
    TRUE,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    applying,
    at,
    bind,
    fresh,
    mapped,
    number,
    replace,
    variables,
    walk,
)

_MAX_UNFOLDINGS = 12  # definitions in terms of one another


def with_sequences(statements: Sequence[Expr]) -> list[Expr]:
    """Return the statements with `x_1` and `x_n` as terms of `x`, wherever `x` is a sequence.

    A function that is said to be in a set, as in `h in H`, becomes a value that is applied.
    """
    shapes = {t.symbol for s in statements for t in walk(s) if isinstance(t, Apply)}
    families = {x.name for s in statements for x in _families(s)}
    letters = frozenset[str]().union(*map(variables, statements))
    differentiated = frozenset(name for s in statements for name in _differentiated(s))

    def term(expr: Expr, bound: frozenset[str]) -> Expr:
        inside = bound | {expr.index} if isinstance(expr, Binder) else bound
        expr = mapped(expr, lambda part: term(part, inside))
        if isinstance(expr, Call) and expr.op in PROPERTIES:
            return written_out(expr, bound, differentiated)
        if not isinstance(expr, Var | Apply) or expr.name in bound:
            return expr
        args, marks = (expr.args, expr.marks) if isinstance(expr, Apply) else ((), "")
        parts = expr.name.split("_")
        for cut in range(len(parts) - 1, 0, -1):
            stem, labels = "_".join(parts[:cut]), parts[cut:]
            shape = "[" * len(labels) + marks
            is_sequence = (stem, shape) in shapes or (shape == "[" and stem in families)
            if is_sequence and all(x.isdecimal() or x in letters | bound for x in labels):
                indices = (number(int(x)) if x.isdecimal() else Var(x) for x in labels)
                found = Apply(stem, (*indices, *args), shape)
                return applying(found, stem) if stem in bound else found
        return expr

    found = [term(statement, frozenset()) for statement in statements]
    for name in sorted(_members(found)):
        found = [applying(statement, name) for statement in found]
    return found


def _differentiated(statement: Expr) -> Iterator[str]:
    for term in walk(statement):
        match term:
            case Binder(op="diff", body=Apply(name)) | Call("smooth", (Var(name), _)):
                yield name


def _families(statement: Expr) -> Iterator[Var]:
    for term in walk(statement):
        match term:
            case Call("iid" | "independent", (Var() as family,)):
                yield family


def _members(statements: Iterable[Expr]) -> Iterator[str]:
    for statement in statements:
        for term in walk(statement):
            match term:
                case Call("in", (Var(name), Var() | Apply())) if name in variables(statement):
                    yield name


def set_names(statements: Iterable[Expr]) -> frozenset[str]:
    """Return the names that are summed over or have members."""
    found = set()
    for statement in statements:
        for term in walk(statement):
            match term:
                case Binder(op=op, domain=Var(name) | Apply(name)) if op not in AT_A_POINT:
                    found.add(name)
                case Call("in" | "finite", (*_, Var(name) | Apply(name))):
                    found.add(name)
                case Call("subset", sets):
                    found.update(x.name for x in sets if isinstance(x, Var | Apply))
    return frozenset(found - {APPLIED})


def definition(statement: Expr) -> tuple[Apply, Expr] | None:
    """Return the two sides of `f(x, y) = ...`, if that is said for all real `x` and `y`."""
    indices: list[Expr] = []
    while isinstance(statement, Binder) and statement.op == "forall":
        if (statement.domain, statement.where) != (REALS, TRUE):
            return None
        indices.append(Var(statement.index))
        statement = statement.body
    match statement:
        case Call("=", (Apply() as call, value)) if call.name != APPLIED:
            is_general = len(set(indices)) == len(call.args) and set(call.args) == set(indices)
            recurs = any(isinstance(t, Apply) and t.symbol == call.symbol for t in walk(value))
            return (call, value) if is_general and not recurs else None
    return None


class Definitions:
    """Writes out the functions that hypotheses define. `used` holds those hypotheses' places.

    With `M(t) = E[t*X]`, it is wrong to write `M(Y)` as `E[Y*X]` if `Y` is random. It becomes the
    sum of `E[t*X]` over the one value `t = Y`. But `V(X) = E[X^2]` averages nothing but its
    parameter, and so defines an operator on random variables.
    """

    def __init__(self, given: Sequence[Expr], random: frozenset[str]) -> None:
        self.random = random
        self.functions: dict[tuple[str, str], tuple[int, Apply, Expr]] = {}
        self.used: set[int] = set()
        for place, statement in enumerate(given):
            if found := definition(statement):
                self.functions.setdefault(found[0].symbol, (place, *found))

    @property
    def places(self) -> set[int]:
        """The places of the hypotheses that say nothing more once they are written out."""
        return {place for place, _, _ in self.functions.values()}

    def unfolded(self, expr: Expr, depth: int = 0) -> Expr:
        """Return a term with each defined function replaced by its definition."""
        if not self.functions:
            return expr
        spend(1)
        if depth > _MAX_UNFOLDINGS:
            raise InputError("some definitions go round in a circle; define each from earlier ones")
        if isinstance(expr, Binder):
            expr = self._apart(expr)
        expr = mapped(expr, lambda part: self.unfolded(part, depth))
        if not (isinstance(expr, Apply) and expr.symbol in self.functions):
            return expr
        place, call, value = self.functions[expr.symbol]
        changes = dict(zip(call.args, expr.args, strict=True))
        self.used.add(place)
        held: dict[str, Expr] = {}
        for x in self._captured(value, changes):
            name = fresh(min(variables(x)), {*variables(value), *variables(expr), *held})
            held[name], changes[x] = changes[x], Var(name)
        value = self.unfolded(replace(value, changes), depth + 1)
        for name, argument in held.items():
            value = bind("sum", name, Call("list", (argument,)), value)
        return value

    def _captured(self, value: Expr, changes: dict[Expr, Expr]) -> list[Expr]:
        """Return the parameters whose random arguments an expectation would average."""
        random = [x for x, arg in changes.items() if free_names(arg, False) & self.random]
        others = self.random.difference(*map(variables, changes))
        terms = walk(self.unfolded(value, _MAX_UNFOLDINGS // 2)) if random else ()
        means = [t for t in terms if isinstance(t, Call) and t.op in AVERAGES]
        means = [mean for mean in means if free_names(mean, True) & others]
        return [x for x in random if any(variables(x) <= variables(mean) for mean in means)]

    def _apart(self, binder: Binder) -> Binder:
        """Return a binder that cannot capture a parameter of a definition.

        In a derivative, what is defined in terms of the variable moves with it.
        """
        is_slope = binder.op == "diff" or (binder.op, binder.domain) == ("grad", Var(binder.index))
        for _, call, value in () if is_slope else self.functions.values():
            if binder.index in variables(value) - variables(call):
                index = fresh(f"{binder.index}'", variables(binder.body) | variables(binder.where))
                return self._apart(bind(binder.op, index, binder.domain, *at(binder, Var(index))))
        return binder
