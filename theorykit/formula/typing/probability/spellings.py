"""Tells which unknown functions are densities, and of which variables."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeGuard

from theorykit.formula.names import DENSITY_LETTERS, GREEK_NAMES, PARAMETERS, is_opaque
from theorykit.formula.typing.kinds import is_capital, letter
from theorykit.terms import (
    OO,
    Apply,
    Binder,
    Call,
    Const,
    Expr,
    Var,
    call,
    conjuncts,
    rational,
    walk,
)

#: The law of the document's own random variables, which `P`, `f_X` and `H(X)` all refer to.
TRUE_LAW = Var("p")


class Value(NamedTuple):
    """A random variable, named by the small letter for its values, and one value of it."""

    variable: Expr
    value: Expr


class Density(NamedTuple):
    """A law at the values of some variables, given those of some others."""

    law: Expr
    front: tuple[Value, ...]
    back: tuple[Value, ...] = ()

    @property
    def values(self) -> tuple[Value, ...]:
        """The values on both sides of the bar."""
        return self.front + self.back


def lowered(name: Var | Apply) -> Var | Apply:
    """Return the name of the values of a random variable: `x_i` for `X_i`."""
    small = name.name[0].lower() + name.name[1:] if is_capital(name.name) else name.name
    return Apply(small, name.args, name.marks) if isinstance(name, Apply) else Var(small)


def is_name(term: Expr) -> TypeGuard[Var | Apply]:
    """Return whether a term is a name, perhaps with subscripts."""
    is_indexed = isinstance(term, Apply) and set(term.marks) == {"["}
    return (is_indexed or isinstance(term, Var)) and not is_opaque(getattr(term, "name", ""))


def factors(term: Expr) -> list[Expr]:
    """Return the factors of a product, or the term itself."""
    if isinstance(term, Call) and term.op == "*":
        return [part for arg in term.args for part in factors(arg)]
    return [term]


@lru_cache(maxsize=8192)
def totals_an_event(statement: Expr) -> bool:
    r"""Return whether a capital is summed over as in `\sum_Y P(X, Y)`, and so is no event."""
    sums = (x for x in walk(statement) if isinstance(x, Binder) and x.op == "sum")
    return any(call("event", Var(x.index)) in walk(x.body) for x in sums if is_capital(x.index))


def value_of(argument: Expr) -> Value | None:
    """Return what an argument such as `x`, `y = k` or a set of data says."""
    match argument:
        case Call("=", (Var() | Apply() as name, value)) if is_name(name):
            return Value(lowered(name), value)
        case Call("event", (name,)):
            return value_of(name)
        case Var() | Apply() if is_name(argument):
            return Value(argument, argument)
        case Call("^", (Var("sigma") as name, exponent)) if rational(exponent) == 2:
            return Value(name, argument)
        case Const(name):  # the evidence `e`, or the weights `pi`
            return Value(Var(name), Var(name) if name == "e" else argument)
        case Apply(name) if is_opaque(name):
            return Value(Var(name), argument)  # such as `x_1, \dots, x_n`
    return Value(argument, argument) if isinstance(argument, Var) else None


def values_of(arguments: Sequence[Expr]) -> tuple[Value, ...] | None:
    """Return what each of some arguments says, or None if one is no value of a known variable."""
    found = [value_of(part) for x in arguments for part in conjuncts(x)]
    return None if None in found else tuple(filter(None, found))


_VARIABLE = re.compile(f"_?((?:{'|'.join(GREEK_NAMES)}|[A-Za-z])(?:_hat|_bold|_[0-9]+)*)")


@lru_cache(maxsize=1024)
def labelled_variables(name: str) -> tuple[tuple[Expr, ...], ...] | None:
    """Return the variables before and after the bar in a name such as `P_XY` or `f_Y_given_X`."""
    stem, _, label = name.partition("_")
    if stem not in ("p", "P", "f", "q", "Q") or not label:
        return None
    found = [_VARIABLE.findall(part) for part in label.split("_given_")]
    spelled = "given".join("".join(part) for part in found).replace("_", "")
    if spelled != label.replace("_", "") or not all(is_capital(x) for part in found for x in part):
        return None
    return tuple(tuple(lowered(Var(x)) for x in part) for part in found)


def law_named(name: str, parameters: Sequence[Expr] = ()) -> Expr:
    """Return the law that a letter names, at its parameters."""
    stem = letter(name)
    name = {"P": "p"}.get(name, name)
    if labelled_variables(name):
        name = "q" if stem in "qQ" else TRUE_LAW.name
    return Apply(name, tuple(parameters), "[" * len(parameters)) if parameters else Var(name)


def _parts(term: Apply) -> tuple[list[Expr], list[Expr], list[Expr]]:
    """Return the parameters of an application, and its arguments before and after a bar."""
    parameters, front, back = parts = list[Expr](), list[Expr](), list[Expr]()
    current = parameters
    for mark, argument in zip(term.marks, term.args, strict=True):
        current = {"(": front, "|": back, "‖": back, ";": parameters}.get(mark, current)
        current.append(argument)
    return parts


def as_density(term: Apply) -> Density | None:
    """Return what an application says if it is a density, or None if its variables are unclear."""
    parameters, front, back = _parts(term)
    if not front:
        return None
    named = labelled_variables(term.name)
    capitals = [x for x in parameters if isinstance(x, Var | Apply) and is_capital(x.name)]
    if term.marks[0] == "[" and len(capitals) == len(parameters) == len(front):  # `f_{X_i}(x)`
        values = tuple(map(Value, map(lowered, capitals), front))
        return None if back else Density(law_named(f"{letter(term.name)}_X"), values)
    if named and len(named[0]) == len(front):
        given = named[1] if named[1:] else ()
        others = values_of(back[len(given) :])
        if len(back) < len(given) or others is None:
            return None
        conditions = (*map(Value, given, back), *others)
        return Density(
            law_named(term.name, parameters), tuple(map(Value, named[0], front)), conditions
        )
    before, after = values_of(front), values_of(back)
    if named or before is None or after is None:
        return None
    is_own = term.name[1:] == "_" + "_".join(getattr(x, "name", "") for x in front)  # `p_x(x)`
    return Density(law_named(term.name[0] if is_own else term.name, parameters), before, after)


def may_be_density(name: str) -> bool:
    r"""Return whether a name has a letter for densities. `\tilde p` may not be normalised."""
    is_marked = any(mark in name for mark in ("_tilde", "_hat", "_star", "_inv"))
    return letter(name) in DENSITY_LETTERS and (not is_marked or bool(labelled_variables(name)))


def family(name: str) -> str:
    """Return what two names share if one being a density makes the other one: `p_1` and `p`."""
    stem = letter(name)
    return stem.lower() if stem in ("p", "P", "q") else name


@lru_cache(maxsize=8192)
def applications(statement: Expr) -> tuple[Apply, ...]:
    """Return the unknown functions in a statement that have arguments in brackets."""
    return tuple({x: None for x in walk(statement) if isinstance(x, Apply) and "(" in x.marks})


def shows_density(term: Apply) -> bool:
    """Return whether the spelling of an application shows it to be a density."""
    if not may_be_density(term.name):
        return False
    stem, (_, front, back) = letter(term.name), _parts(term)
    if stem == "Q" and any(letter(getattr(x, "name", "")) == "theta" for x in front):
        return False  # the objective of EM
    is_stated = any(isinstance(x, Call) and x.op == "=" for x in term.args)
    is_joint = stem in ("p", "q", "P") and (len(front) > 1 or ";" in term.marks)
    is_labelled = bool(labelled_variables(term.name)) and stem != "Q"
    return bool(back) or is_stated or is_labelled or (is_joint and values_of(front) is not None)


@lru_cache(maxsize=8192)
def joint_densities(statement: Expr) -> frozenset[str]:
    """Return the letters that a statement applies with a bar or to several variables."""
    return frozenset(family(x.name) for x in applications(statement) if shows_density(x))


@lru_cache(maxsize=8192)
def shown_densities(statement: Expr) -> frozenset[str]:
    """Return the letters that a statement uses as only densities are used."""
    weights = (family(x) for x in _used_as_weights(statement) if letter(x) in ("p", "q", "P"))
    ratios = (x.args[0] for x in walk(statement) if isinstance(x, Call) and x.op == "ln")
    is_q = any(
        x.name == "Q" and x.marks in ("(", "[(") for each in ratios for x in applications(each)
    )
    return joint_densities(statement).union(weights, ["Q"] * is_q)


def is_one_of_several(term: Apply) -> bool:
    """Return whether an application is like `p_k(x)`, which is as often the chance of class `k`."""
    if "|" in term.marks or labelled_variables(term.name):
        return False
    subscripts = [x for x, mark in zip(term.args, term.marks, strict=True) if mark == "["]
    names = [getattr(x, "name", "") for x in subscripts]
    is_indexed = any(letter(x) not in PARAMETERS and not is_capital(x) for x in names)
    return is_indexed or re.fullmatch("[pP]_[0-9kc]", term.name) is not None


def _used_as_weights(statement: Expr) -> Iterator[str]:
    """Yield each function that is under a logarithm, is totalled, or is the law of a mean."""
    for term in walk(statement):
        match term:
            case Call("ln", (inside,)):
                yield from (x.name for x in applications(inside) if may_be_density(x.name))
            case Binder(op="sum" | "integral") if getattr(term.domain, "op", "") != "range":
                totalled = (x for x in applications(term.body) if Var(term.index) in x.args)
                is_partial = term.op == "integral" and not is_whole_line(term.domain)
                yield from (x.name for x in totalled if may_be_density(x.name) and not is_partial)
            case Call("law", (Var(name) | Apply(name), *_)) if may_be_density(name):
                yield name


def is_whole_line(domain: Expr) -> bool:
    """Return whether a domain is a named set or has no finite end."""
    ends = domain.args if isinstance(domain, Call) and domain.op == "interval" else ()
    return all(x in (OO, -OO) for x in ends)
