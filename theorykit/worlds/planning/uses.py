"""What the use of each name shows it to be: a count, an index, a set, a random variable."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import lru_cache

from theorykit.terms import APPLIED, OO, REALS, Apply, Binder, Call, Expr, Num, Var, rational
from theorykit.terms import variables as free
from theorykit.worlds.planning.symbols import (
    AVERAGES,
    Symbol,
    assignments,
    has_domain,
    is_name,
    offset,
    symbol_of,
    symbols,
    unaveraged,
)

#: One argument of a symbol, by its position.
Slot = tuple[Symbol, int]
_Bound = Mapping[str, Binder]


@dataclass
class Uses:
    """The uses of names in some statements, each kind in the order of reading."""

    #: Limits of sums, and other terms that must be whole numbers.
    counts: list[Symbol] = field(default_factory=list)
    dimensions: list[Expr] = field(default_factory=list)
    inverted: list[Expr] = field(default_factory=list)
    #: A free name that is a subscript, and where.
    subscripts: list[tuple[str, Slot]] = field(default_factory=list)
    #: A set over which a subscript runs.
    spans: list[tuple[Slot, Expr]] = field(default_factory=list)
    #: A name or a named set whose values pick entries of a matrix, with the matrix and the axis.
    picks: list[tuple[Expr, Expr, int]] = field(default_factory=list)
    sets: list[Symbol] = field(default_factory=list)
    #: The symbols over which each expectation averages.
    averaged: list[frozenset[Symbol]] = field(default_factory=list)
    #: The variables that are conditioned on, or are said to take a value.
    observed: list[Symbol] = field(default_factory=list)
    #: A variable and a value that it takes, with the binder of that value if it has one.
    values: list[tuple[Expr, Expr, Binder | None]] = field(default_factory=list)
    #: The variables that take a value with some probability, and so have no density.
    discrete: list[str] = field(default_factory=list)
    #: The names that a condition says to equal something, as `y` in `1[y = k]`.
    labels: list[Symbol] = field(default_factory=list)
    events: list[Symbol] = field(default_factory=list)
    #: The subscript of each expectation, or None.
    tags: list[Expr | None] = field(default_factory=list)
    laws: list[str] = field(default_factory=list)
    differentiated: list[str] = field(default_factory=list)
    #: The functions that are integrated over an infinite interval.
    integrated: list[Symbol] = field(default_factory=list)
    #: An unknown function and an argument of it that has no bound name.
    arguments: list[tuple[Slot, Expr]] = field(default_factory=list)

    def add(self, other: Uses) -> None:
        """Take in the uses of another statement."""
        for kind in _KINDS:
            getattr(self, kind).extend(getattr(other, kind))


_KINDS = [kind.name for kind in fields(Uses)]


def uses(statements: Iterable[Expr]) -> Uses:
    """Return the uses of names in some statements."""
    found = Uses()
    for statement in statements:
        found.add(_uses(statement))
    return found


@lru_cache(1 << 12)
def _uses(statement: Expr) -> Uses:
    found = Uses()
    _visit(statement, {}, found)
    return found


def _visit(term: Expr, bound: _Bound, found: Uses) -> None:
    if isinstance(term, Binder):
        if has_domain(term) and is_name(term.domain):
            found.sets.append(symbol_of(term.domain))
        if term.op in ("diff", "grad"):
            found.differentiated += [term.index, getattr(term.domain, "name", "")]
        found.labels += [x for x in _equated(term.where) if x != (term.index, "")]
        _visit(term.domain, bound, found)
        for part in (term.body, term.where):
            _visit(part, {**bound, term.index: term}, found)
    elif isinstance(term, Apply | Call):
        if isinstance(term, Apply):
            _note_apply(term, bound, found)
        else:
            _note_call(term, bound, found)
        for part in term.args:
            _visit(part, bound, found)


def _note_apply(term: Apply, bound: _Bound, found: Uses) -> None:
    for place, (arg, mark) in enumerate(zip(term.args, term.marks, strict=True)):
        slot, (base, _) = (term.symbol, place), offset(arg)
        binders = [bound[name] for name in free(arg) if name in bound]
        if mark != "[":
            if not binders:
                found.arguments.append((slot, arg))
            if any(map(_is_improper, binders)):
                found.integrated.append(term.symbol)
        elif isinstance(base, Var) and not binders:
            found.subscripts.append((base.name, slot))
        elif isinstance(base, Var) and free(binders[0].domain).isdisjoint(bound):
            found.spans.append((slot, binders[0].domain))


def _is_improper(binder: Binder) -> bool:
    ends = binder.domain.args if isinstance(binder.domain, Call) else ()
    return binder.op == "integral" and (binder.domain == REALS or OO in ends or -OO in ends)


def _note_call(term: Call, bound: _Bound, found: Uses) -> None:
    def unbound(names: Iterable[Symbol]) -> list[Symbol]:
        return sorted(x for x in names if x[0] != APPLIED and (x[1] or x[0] not in bound))

    match term.op, term.args:
        case "range" | "factorial" | "binomial", args:
            found.counts += unbound(x for arg in args for x in _whole(arg))
        case "inv" | "invertible", (matrix,):
            found.inverted.append(matrix)
        case "matrix_power", (_, exponent):
            found.counts += unbound(_whole(exponent))
        case "^", (base, exponent) if (rational(base) or 0) < 0:
            found.counts += unbound(_whole(exponent))
        case ("matrix" | "vector", (_, *sizes)) | ("eye" | "ones" | "space", sizes):
            found.dimensions += sizes
        case "entry" | "row" | "column", (matrix, *indices):
            for axis, index in enumerate(indices, term.op == "column"):
                if isinstance(own := offset(index)[0], Var):
                    picker = bound[own.name].domain if own.name in bound else own
                    found.picks += [(picker, matrix, axis)] if isinstance(picker, Var) else []
        case ("in", (_, *sets)) | ("finite" | "subset" | "member", sets):
            found.sets += [symbol_of(x) for x in sets if is_name(x)]
        case "indicator" | "if", (condition, *_):
            found.labels += unbound(_equated(condition))
        case "event", (name,) if is_name(name):
            found.events += unbound([symbol_of(name)])
        case "density", (law, *events):
            found.laws += [law.name] if is_name(law) else []
            for variable, value in (pair for event in events for pair in assignments(event)):
                found.averaged.append(frozenset(unbound(_heads(variable))))
                _note_value(variable, value, bound, found)
        case "given", (_, *conditions):
            for condition in conditions:
                _note_event(condition, bound, found)
                if not any(assignments(condition)):
                    found.observed += unbound(_heads(condition))
                    found.averaged.append(frozenset(unbound(_heads(condition))))
        case "over", (_, tag):
            found.tags.append(tag)
        case op, args if op in AVERAGES:
            found.tags.append(None)
            if op == "Pr":
                found.labels += unbound(x for x in _equated(args[0]) if "(" in x[1])
                _note_event(args[0], bound, found)
            found.averaged += [frozenset(unbound(_heads(arg))) for arg in args]


def _note_event(event: Expr, bound: _Bound, found: Uses) -> None:
    match event:
        case Call("and" | "or" | "not", parts):
            for part in parts:
                _note_event(part, bound, found)
        case Call("=" | "!=", (Var() | Apply() as variable, value)):
            _note_value(variable, value, bound, found)
            found.averaged.append(frozenset({symbol_of(variable)}))
            found.discrete.append(variable.name)


def _note_value(variable: Expr, value: Expr, bound: _Bound, found: Uses) -> None:
    found.observed += sorted(_heads(variable))
    found.values.append((variable, value, bound.get(value.name) if is_name(value) else None))


def _equated(condition: Expr) -> list[Symbol]:
    match condition:
        case Call("=" | "!=", sides):
            return [symbol_of(side) for side in sides if is_name(side)]
        case Call("and" | "or" | "not", parts):
            return [symbol for part in parts for symbol in _equated(part)]
    return []


def _heads(term: Expr) -> frozenset[Symbol]:
    """Return the symbols outside every expectation, but for those that are only subscripts."""
    if isinstance(term, Apply):
        args = (arg for arg, mark in zip(term.args, term.marks, strict=True) if mark != "[")
        return frozenset({term.symbol}).union(*map(_heads, args))
    if isinstance(term, Binder):
        return (_heads(term.body) | _heads(term.where) | _heads(term.domain)) & symbols(term)
    if isinstance(term, Call) and term.op not in AVERAGES and term.op != "density":
        return frozenset[Symbol]().union(*map(_heads, term.args))
    return unaveraged(term)


def _whole(term: Expr) -> list[Symbol]:
    """Return the symbols that are whole numbers if a term is, as `n` and `k` are in `2*n - k`."""
    match term:
        case Var() | Apply():
            return [symbol_of(term)]
        case Call("+" | "-" | "neg", args):
            return [x for arg in args for x in _whole(arg)]
        case Call("*" | "^", (Num(), rest)) | Call("/" | "^", (rest, Num())):
            return _whole(rest)
    return []
