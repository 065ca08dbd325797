r"""Makes the operand of each derivative show how it depends on its variable.

As a term, the derivative of `L` in `w` is 0. An author means that `L` hides `w`. So names are
replaced by their definitions, and a derivative whose operand still lacks its variable is opaque.
"""

from __future__ import annotations

import re
from collections.abc import Container, Sequence
from functools import cached_property, lru_cache

from theorykit.formula.latex import to_latex
from theorykit.formula.names import is_opaque, opaque
from theorykit.formula.typing.kinds import Kind, Knowledge, Symbol, letter, symbol_of
from theorykit.formula.typing.rules import use_in
from theorykit.terms import (
    ONE,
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
    conjuncts,
    fresh,
    mapped,
    number,
    replace,
    substituted,
    variables,
    walk,
)

_MAX_UNFOLDINGS = 6
_LABELLED = re.compile("(.+?)((?:_(?:[0-9]+|[a-z]))+|_[ijkl]{2})")


@lru_cache(maxsize=8192)
def has_derivative(term: Expr) -> bool:
    """Return whether a term holds a derivative or a gradient."""
    return any(isinstance(x, Binder) and x.op in ("diff", "grad") for x in walk(term))


def idle_in(claim: Expr) -> list[Expr]:
    """Return the summands that differentiate a label or a compound in a letter that it lacks."""
    sums = (x for x in walk(claim) if isinstance(x, Call) and x.op in ("+", "-"))
    slopes = (x for total in sums for x in total.args if getattr(x, "op", "") in ("diff", "grad"))
    found: list[Expr] = []
    for slope in (x for x in slopes if isinstance(x, Binder)):
        own, inside = (
            {letter(x) for x, _ in use_in(y).symbols} for y in (slope.domain, slope.body)
        )
        is_a_name = isinstance(slope.body, Var | Apply) and not (
            slope.body.name == "y" and children(slope.body)
        )
        if own.isdisjoint(inside) and not is_a_name and not any(map(is_opaque, inside)):
            found.append(slope)
    return found


class Derivatives:
    """Rewrites derivatives by the definitions among some hypotheses."""

    def __init__(self, known: Knowledge, given: Sequence[Expr], idle: Container[Expr] = ()) -> None:
        self.known, self.given = known, given
        #: The derivatives that are 0 if their operands do not show their variables.
        self.idle = idle

    @cached_property
    def definitions(self) -> dict[Symbol, tuple[Expr, Expr]]:
        """Each defined symbol, at its parameters, with its value. The latest counts."""
        found: dict[Symbol, tuple[Expr, Expr]] = {}
        for statement in (part for x in self.given for part in conjuncts(x)):
            bound = set()
            while isinstance(statement, Binder) and statement.op == "forall":
                bound.add(Var(statement.index))
                statement = statement.body
            match statement:
                case Call("=", (Var() | Apply() as name, value)) if not has_derivative(value):
                    parameters = name.args if isinstance(name, Apply) else ()
                    is_general = bound.issuperset(parameters) and len(set(parameters)) == len(
                        parameters
                    )
                    if is_general and symbol_of(name) not in use_in(value).symbols:
                        found[symbol_of(name)] = (name, value)
        return found

    def shown(self, term: Expr) -> Expr:
        """Return a term in which each derivative shows its variable, or else is opaque."""
        if not has_derivative(term):
            return term
        term = mapped(term, self.shown)
        if not (isinstance(term, Binder) and term.op in ("diff", "grad")):
            return term
        variable = term.domain
        if variable != Var(term.index) and term.index in variables(term.body):
            return term  # such as `f'(2x)`
        body = self._unfolded(term.body, variable)
        entry = self.known.get(symbol_of(variable)) if isinstance(variable, Var | Apply) else None
        is_array = entry is not None and entry.kind != Kind.NUMBER
        if found := _in_variable(term, body, is_array):
            return found
        return ZERO if term in self.idle and body == term.body else _opaque(term)

    def _unfolded(self, body: Expr, variable: Expr) -> Expr:
        """Return an operand with a definition in place of each name that hides the variable."""
        own = set(use_in(variable).symbols)
        is_name = isinstance(variable, Var | Apply)
        letters = {letter(name) for name, _ in ([symbol_of(variable)] if is_name else own)}
        hiding: dict[Symbol, tuple[Expr, Expr]] = {}
        for _ in range(_MAX_UNFOLDINGS):
            for symbol, (name, value) in self.definitions.items():
                parameters = {symbol_of(x) for x in getattr(name, "args", ())}
                used = use_in(value).symbols.keys() - parameters
                is_other = symbol not in own and letter(symbol[0]) not in letters
                if is_other and any(letter(x[0]) in letters or x in hiding for x in used):
                    hiding[symbol] = (name, value)
        for _ in range(_MAX_UNFOLDINGS):
            values = dict(hiding[x] for x in use_in(body).symbols if x in hiding)
            if not values:
                break
            body = substituted(body, values)
        return body


def _in_variable(term: Binder, body: Expr, is_array: bool) -> Expr | None:
    """Return a derivative with the variable abstracted from its operand, if that shows it."""
    variable, symbols = term.domain, use_in(body).symbols
    if not symbols:
        return term
    if any(is_opaque(name) and not marks for name, marks in symbols):
        return None
    if not isinstance(variable, Var | Apply):
        return _in_compound(term, body)
    stem, places = _parts(variable)
    if (f"{stem}_span", "[[") in symbols:
        return None  # `x_1, \dots, x_n` hides it
    wholes = [x for x in symbols.values() if places and _is_whole(x, stem, len(places))]
    terms = [x for x in walk(body) if _is_term(x, stem, variable, places)]
    if wholes:
        whole = wholes[0]
        if terms or is_array or len(wholes) > 1 or not isinstance(whole, Var):
            return None
        return call("entry", bind("grad", whole.name, whole, body), *(*places, ONE)[:2])
    entries = {(name, marks) for name in (stem, stem.replace("_bold", "")) for marks in ("[", "[[")}
    if not terms or (not places and not entries.isdisjoint(symbols)):
        return None
    if all(x == variable for x in terms) and isinstance(variable, Var):
        return bind(term.op, term.index, variable, body)
    index = fresh(f"{stem}_var", {name for name, _ in symbols} | variables(variable))
    return bind(term.op, index, variable, _varied(body, variable, Var(index)))


def _in_compound(term: Binder, body: Expr) -> Expr | None:
    r"""Return a derivative in a term such as `\sigma^2`, whose names must stand nowhere else."""
    variable, index = term.domain, Var(term.index)
    changes: dict[Expr, Expr] = {variable: index}
    match variable:
        case Call("^", (Var() as base, exponent)) if exponent == number(2):
            changes |= {base ** number(2 * k): index ** number(k) for k in (2, 3, -1, -2)}
            changes[base] = call("sqrt", index)
    varied = replace(body, changes)
    if varied == body or not variables(varied).isdisjoint(variables(variable)):
        return None
    return bind(term.op, term.index, variable, varied)


def _parts(name: Var | Apply) -> tuple[str, tuple[Expr, ...]]:
    """Return the stem of a name and its arguments: those of `w_j` are `w` and `j`."""
    if isinstance(name, Apply):
        return name.name, name.args
    if not (found := _LABELLED.fullmatch(name.name)):
        return name.name, ()
    labels = re.findall("[0-9]+|[a-z]", found[2])
    return found[1], tuple(number(int(x)) if x.isdigit() else Var(x) for x in labels)


def _is_whole(term: Expr, stem: str, count: int) -> bool:
    """Return whether a name may be the array of which `stem`, with so many places, is a part."""
    name, marks = symbol_of(term)
    plain, own = name.replace("_bold", ""), stem.replace("_bold", "")
    is_alike = plain == own or (count == 2 and plain == own.capitalize())
    return is_alike and set(marks) <= {"["} and len(marks) < count


def _is_term(term: Expr, stem: str, variable: Expr, places: Sequence[Expr]) -> bool:
    """Return whether a term is the variable, or another term of its sequence."""
    if isinstance(term, Apply) and term.name == stem and len(term.args) == len(places):
        return term.marks == getattr(variable, "marks", "[" * len(places))
    return term == variable


def _varied(term: Expr, variable: Var | Apply, index: Expr) -> Expr:
    """Return a term with `index` for the variable, and for `w[k]` where `k` is its place."""
    stem, places = _parts(variable)
    mine = frozenset[str]().union(*map(variables, places))
    if isinstance(term, Binder) and term.index in mine:
        other = fresh(term.index, mine | variables(term.body) | variables(index))
        body, where = (replace(x, {Var(term.index): Var(other)}) for x in (term.body, term.where))
        term = bind(term.op, other, term.domain, body, where)
    if isinstance(term, Binder) and term.domain == variable == Var(term.index):
        return bind(term.op, term.index, index, term.body)
    if isinstance(term, Var | Apply) and _is_term(term, stem, variable, places):
        if term == variable or children(term) == places:
            return index
        is_it = conjunction(
            call("=", a, b) for a, b in zip(children(term), places, strict=True) if a != b
        )
        return term + call("indicator", is_it) * (index - variable)
    return mapped(term, lambda part: _varied(part, variable, index))


def _opaque(term: Binder) -> Expr:
    """Return a derivative as a quantity that is known only by its text."""
    body, variable = to_latex(term.body), to_latex(term.domain)
    text = (
        rf"\nabla_{{{variable}}} ({body})"
        if term.op == "grad"
        else rf"\frac{{\partial {body}}}{{\partial {variable}}}"
    )
    names = tuple(map(Var, sorted(variables(term))))
    return Apply(opaque(text), names, "(" + "," * (len(names) - 1)) if names else Var(opaque(text))
