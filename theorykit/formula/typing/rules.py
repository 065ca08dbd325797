"""What the operators of a term require of the forms of its parts, and what they suggest.

A rule is the set of the combinations of forms that an operator allows, its own form last.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from theorykit.formula.typing.kinds import (
    ARRAY,
    FORMS,
    MATRIX,
    Symbol,
    is_bold,
    is_capital,
    letter,
    symbol_of,
    takes_anything,
)
from theorykit.terms import (
    ONE,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Num,
    Var,
    children,
    conjuncts,
    rational,
    walk,
)

Rule: TypeAlias = frozenset[tuple[int, ...]]
#: What has a form: a symbol, or a term that is not a name.
Slot: TypeAlias = Hashable

_LETTERS = dict(zip("ncrm", FORMS, strict=True))


def _rule(combinations: str) -> Rule:
    return frozenset(tuple(map(_LETTERS.__getitem__, word)) for word in combinations.split())


_IS_NUMBER, _IS_COLUMN, _IS_ROW, _IS_MATRIX = map(_rule, "ncrm")
_SAME = _rule("nn cc rr mm")
_PRODUCT = _rule("nnn ncc nrr nmm cnc rnr mnm mmm mcc rmr rcn crm")
#: A sum in which a number may be added to each entry of a vector.
BROADCAST = _SAME | _rule("nc nr")
NUMBER_OR_COLUMN = _rule("n c")
#: A product in which a dot stands between two vectors.
DOT_PRODUCT = _PRODUCT | _rule("ccn rrn")
_ENTRYWISE = _rule("nn cc rr")
_POWER = _rule("nn mm")
_ITERATE = _rule("nn mm cc")  # `x^t` is a term of a sequence, if `x` is a vector
_SQUARE = _rule("nn mm cn")  # `v^2` is the square of a norm
_GRADIENT = _rule("nnn cnc rnr mnm ncc ncr nrr nrc nmm ccm rcm crm")
#: The rule between each argument of an operator and its value.
_OF_EACH: Mapping[str, Rule] = {
    **dict.fromkeys(["+", "-", "neg", "E", "hadamard"], _SAME),
    **dict.fromkeys(["exp", "ln", "tanh", "sqrt", "max", "min"], _ENTRYWISE),
    "transpose": _rule("nn cr rc mm"),
    "inv": _POWER,
    **dict.fromkeys(["trace", "det"], _rule("nn mn")),
    **dict.fromkeys(["symmetric", "invertible", "psd", "pd"], _rule("mn")),
    **dict.fromkeys(["Var", "Cov"], _rule("nn cm")),
    "diag": _rule("cm rm mc"),
    "hstack": _rule("nr rr cm mm"),
    "vstack": _rule("nc cc rm mm"),
}
_GIVES: Mapping[str, Rule] = {"eye": _IS_MATRIX, "row": _IS_ROW, "column": _IS_COLUMN}
_OF_NUMBERS = frozenset(
    ["<", "<=", ">", ">=", "range", "interval", "binomial", "floor", "ceil", "factorial"]
)
#: The forms that an operator is meant for, though a number could stand there too.
_SUGGESTS: Mapping[str, int] = {
    **dict.fromkeys(["transpose", "norm", "pnorm", "spectral_norm", "inner"], ARRAY),
    **dict.fromkeys(["hadamard", "kron"], ARRAY),
    **dict.fromkeys(["trace", "det", "rank"], MATRIX),
}
_ON_ARRAYS = frozenset(_SUGGESTS).union(
    _GIVES,
    ["@", "inv", "matrix_power", "diag", "hstack", "vstack", "ones", "entry"],
    ["symmetric", "invertible", "psd", "pd"],
)


class Constraint(NamedTuple):
    """A rule on some slots, and the term that imposes it."""

    rule: Rule
    slots: tuple[Slot, ...]
    term: Expr


@dataclass
class Use:
    """How one statement uses its names. The constraints of a part precede those of the whole."""

    #: Each symbol, with one of the terms in which it stands.
    symbols: dict[Symbol, Expr] = field(default_factory=dict)
    #: The symbols that some operator acts on. The others are only arguments of functions.
    operands: set[Symbol] = field(default_factory=set)
    #: The random variables of densities, which take the forms of their values.
    variables: set[Symbol] = field(default_factory=set)
    constraints: list[Constraint] = field(default_factory=list)
    #: That the arguments in one place of a function have one form. It may fail.
    ties: list[Constraint] = field(default_factory=list)
    suggestions: list[tuple[Slot, int]] = field(default_factory=list)
    #: What is a number unless something says otherwise, such as the argument of `exp`.
    usually_numbers: list[Slot] = field(default_factory=list)
    #: What stands in bars or is squared, which few authors do to a vector.
    seldom_vectors: list[Slot] = field(default_factory=list)
    #: Each factor that stands after another and could be an array, with that other.
    later_factors: list[tuple[Slot, Expr]] = field(default_factory=list)
    #: Whether it has notation that only vectors and matrices call for.
    shows_arrays: bool = False


def slot_of(term: Expr) -> Slot:
    """Return what holds the form of a term."""
    return symbol_of(term) if isinstance(term, Var | Apply) else term


def is_transposing(exponent: Expr) -> bool:
    """Return whether an exponent is the italic `T`, which transposes anything but a number."""
    return exponent == _T


_T = Var("T")
_INDICES = frozenset(map(Var, "ijk"))


def is_iterate(power: Call) -> bool:
    """Return whether a power is like `x^t`, in which the exponent may be an index."""
    base, exponent = power.args
    is_count = all(isinstance(x, Var | Num) or getattr(x, "op", "") in "+-" for x in walk(exponent))
    return isinstance(base, Var | Apply) and not is_capital(base.name) and is_count


def is_zero(term: Expr) -> bool:
    """Return whether a term is 0 or a multiple of it, and so has any shape."""
    return term == ZERO or (isinstance(term, Call) and term.op == "*" and ZERO in term.args)


@lru_cache(maxsize=8192)
def use_in(statement: Expr) -> Use:
    """Return how a statement uses its names."""
    use = Use()
    terms = list(walk(statement))
    labels = {
        x
        for term in terms
        if getattr(term, "op", "") == "density"
        for part in children(term)
        for x in conjuncts(part)
    }
    for term in dict.fromkeys(reversed(terms)):
        if term in labels and isinstance(term, Call) and term.op == "=":
            _require(use, term, _SAME, *term.args, to=use.ties)
            use.variables.add(symbol_of(term.args[0]))
        elif isinstance(term, Var | Apply):
            use.symbols[symbol_of(term)] = term
            for at, argument in enumerate(children(term)):
                if argument in _INDICES and symbol_of(term)[1][at] == "[":
                    _require(use, term, _IS_NUMBER, argument)
                if (
                    symbol_of(term)[1][at] != "["
                    and not takes_anything(term.name)
                    and argument != ZERO
                ):
                    use.ties.append(
                        Constraint(_SAME, (slot_of(argument), (symbol_of(term), at)), term)
                    )
        elif isinstance(term, Call) and term.op in ("matrix", "vector"):
            continue
        elif isinstance(term, Call):
            use.shows_arrays |= term.op in _ON_ARRAYS
            _of_call(use, term)
        elif isinstance(term, Binder):
            use.shows_arrays |= term.op == "grad"
            _of_binder(use, term)
        elif term != ZERO:
            _require(use, term, _IS_NUMBER, term)
    slots = {
        slot_of(statement),
        *use.seldom_vectors,
        *(x for each in use.constraints for x in each.slots),
        *(x for x, _ in use.suggestions),
    }
    use.operands = {symbol for symbol in use.symbols if symbol in slots}
    use.shows_arrays |= any(is_bold(name) for name, _ in use.operands)
    return use


def _require(
    use: Use, term: Expr, rule: Rule, *parts: Expr, to: list[Constraint] | None = None
) -> None:
    """Add a constraint, unless it is on a 0, which has any form."""
    if not any(map(is_zero, parts)):
        (use.constraints if to is None else to).append(
            Constraint(rule, tuple(map(slot_of, parts)), term)
        )


def _of_call(use: Use, term: Call) -> None:
    op, args = term.op, term.args
    if op in _SUGGESTS:
        operands = args[:1] if op == "pnorm" else args
        use.suggestions += [(slot_of(x), _SUGGESTS[op]) for x in operands if x != ZERO]
    if op in ("+", "-") and (identity := _added_identity(*args) or _added_identity(*args[::-1])):
        use.shows_arrays = True
        use.suggestions.append((identity, MATRIX))
    if op == "abs":
        use.seldom_vectors.append(slot_of(args[0]))
    if op in _OF_EACH:
        for arg in args:
            _require(use, term, _OF_EACH[op], arg, term)
        if _OF_EACH[op] is _ENTRYWISE:
            use.usually_numbers.append(term)
    elif op in ("*", "@"):
        _require(use, term, _PRODUCT, *args, term)
        if isinstance(args[1], Var | Apply) or getattr(args[1], "op", "") in ("+", "-"):
            use.later_factors.append((slot_of(args[0]), args[1]))
    elif op in ("/", "given", "over"):
        if op == "/":
            _require(use, term, _IS_NUMBER, args[1])
        _require(use, term, _SAME, args[0], term)
    elif op == "^" and is_transposing(args[1]):
        _require(use, term, _OF_EACH["transpose"], args[0], term)
    elif op in ("^", "matrix_power"):
        _require(use, term, _IS_NUMBER, args[1])
        is_square = rational(args[1]) == 2
        rule = _SQUARE if is_square else _ITERATE if is_iterate(term) else _POWER
        _require(use, term, rule, args[0], term)
        use.seldom_vectors += [slot_of(args[0])] * is_square
    elif op == "if":
        for branch in args[1:]:
            if branch != ONE / ZERO:
                _require(use, term, _SAME, branch, term)
    elif op in ("entry", "row", "column"):
        is_vector = op == "entry" and args[-1] == ONE
        _require(use, term, _rule("c r") if is_vector else _IS_MATRIX, args[0])
        _require(use, term, _GIVES.get(op, _IS_NUMBER), term)
    elif op not in ("ones", "kron"):
        if op in ("=", "!=", "inner"):
            _require(use, term, _SAME, *args)
        for arg in args if op in _OF_NUMBERS else ():
            _require(use, term, _IS_NUMBER, arg)
        _require(use, term, _GIVES.get(op, _IS_NUMBER), term)


def _added_identity(multiple: Expr, other: Expr) -> Symbol | None:
    r"""Return the `I` of `A + \lambda I`, which shows that both are matrices."""
    last = multiple.args[1] if isinstance(multiple, Call) and multiple.op == "*" else multiple
    if not isinstance(last, Var) or last.name != "I":
        return None
    names = [x.name for x in walk(other) if isinstance(x, Var | Apply)]
    return symbol_of(last) if any(is_capital(x) and letter(x) != "I" for x in names) else None


def _of_binder(use: Use, term: Binder) -> None:
    index, domain = Var(term.index), term.domain
    use.symbols.setdefault(symbol_of(index), index)
    if term.op in ("diff", "grad", "limit"):
        _require(use, term, _SAME, index, domain)
    elif isinstance(domain, Call) and domain.op in ("range", "integers"):
        _require(use, term, _IS_NUMBER, index)
    elif isinstance(domain, Call) and domain.op == "space":
        use.shows_arrays = True
        _require(use, term, _IS_COLUMN if children(domain)[1] == ONE else _IS_MATRIX, index)
    if term.op in ("diff", "grad"):
        _require(use, term, _GRADIENT, term.body, index, term)
        use.usually_numbers.append(slot_of(term.body))
        if term.op == "grad":
            use.suggestions.append((slot_of(index), ARRAY))
    elif term.op in ("sum", "integral", "mean", "limit", "function"):
        _require(use, term, _SAME, term.body, term)
    else:
        _require(use, term, _IS_NUMBER, term.body)
        if term.op in ("argmin", "argmax"):
            _require(use, term, _SAME, index, term)
        else:
            _require(use, term, _IS_NUMBER, term)


@lru_cache(maxsize=None)  # noqa: UP033 - there are few rules and few sets of forms
def narrowed(rule: Rule, forms: tuple[int, ...]) -> tuple[int, ...]:
    """Return the forms that each slot may still have under a rule. All are 0 if none fits."""
    fitting = [x for x in rule if all(a & b for a, b in zip(x, forms, strict=True))]
    return tuple(sum({x[at] for x in fitting}) for at in range(len(forms)))
