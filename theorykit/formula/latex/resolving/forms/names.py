"""Names with their subscripts and their arguments: variables, sequences and unknown functions."""

from __future__ import annotations

import re
from collections.abc import Iterator

from theorykit.formula.latex.resolving.arithmetic import Reader
from theorykit.formula.latex.resolving.forms.subscripts import Head, head_of, indices_in
from theorykit.formula.latex.resolving.lists import entries
from theorykit.formula.latex.shapes import (
    holds_sum,
    is_raised_function,
    is_upper_index,
    split_at_bar,
)
from theorykit.formula.latex.syntax import BRACKETS, DOTS, Item, Row, has, spelled, split_at, texts
from theorykit.formula.names import (
    CONSTANTS,
    CONVENTIONAL,
    DENSITY_LETTERS,
    FOREIGN,
    GREEK_NAMES,
    is_function_letter,
    opaque,
)
from theorykit.terms import Apply, Expr, Var, bind, call, fresh, variables

_ORDERS = re.compile(r"(O|o|Theta|Omega|omega)(_tilde)?")
#: Letters whose superscript `\pi` is a policy.
_OF_POLICIES = frozenset("VQAJvq")
_OF_VARIABLES = DENSITY_LETTERS | {"H", "I"}
#: Letters whose primed forms are more often other functions than derivatives.
_HYPOTHESES = ("h", "c", "p", "q", "D", "S")


def named(reader: Reader) -> Expr:
    """Read a name, with the bracket after it if it is applied to that."""
    item, after = reader.take(), reader.peek()
    if item.sup and len(item.sup) == 1 and item.sup[0].text == "pi" and item.text in _OF_POLICIES:
        item = _with_upper_index(item)
    if after.kind == "group" and after.text in BRACKETS:
        if _is_order_of_growth(reader, item, after):
            return _order_of_growth(reader, item, reader.take())
        if not _is_array(reader, item, after) and _is_applied(reader, item, after):
            return applied(reader, item, reader.take())
    if item.name in CONSTANTS and _is_constant(reader, item):
        if item.name == "e" and item.sup is not None and not reader.is_transposed(item):
            return call("exp", reader.whole(item.sup))
        return reader.exponentiated(CONSTANTS[item.name], item)
    if _is_a_difference(reader, item, after):
        head, item = head_of(reader, reader.take())
        return reader.exponentiated(head._replace(name=f"Delta_{head.name}").applied(), item)
    if _is_transposed_by_prime(reader, item, after):
        head, item = head_of(reader, item._replace(marks=item.marks.replace("_prime", "")))
        return reader.exponentiated(call("transpose", head.applied()), item)
    if part := _row_or_column(reader, item):
        return reader.exponentiated(part, item)
    head, item = head_of(reader, item)
    if _is_kronecker_delta(reader, item):
        places = indices_in(reader, item.sub or ())
        return reader.exponentiated(call("indicator", call("=", *places)), item)
    return reader.exponentiated(head.applied(), item)


def _is_kronecker_delta(reader: Reader, item: Item) -> bool:
    r"""Return whether `\delta_{ij}` is 1 for `i = j` and else 0, which is its second reading."""
    places = [x for x in item.sub or () if not x.is_symbol(",")]
    if reader.strict or item.text != "delta" or [x.kind for x in places] != ["name"] * 2:
        return False
    name = spelled((item._replace(sup=None),))
    return not reader.either(f"{name} is some number", f"{name} is Kronecker's delta")


def _is_array(reader: Reader, item: Item, bracket: Item) -> bool:
    """Return whether a name before a bracket is a vector or a matrix that multiplies it."""
    if has(bracket.inside, ",;=") or split_at_bar(bracket.inside)[1]:
        return False
    if item.sup is not None and not is_upper_index(item):
        is_known = item.font == "bold" or item.text in reader.names.vectors
        return is_known or texts(item.sup[-1:]) in (["T"], [r"\top"])
    if item.name in reader.names.defined or (
        is_function_letter(item.text.lower()) and item.text.islower()
    ):
        return False
    if "_prime" in item.marks and _is_transposed_by_prime(reader, item, bracket):
        return True
    is_known = item.font == "bold" or item.text in reader.names.vectors
    return (
        is_known
        and item.text[0].isupper()
        and item.name not in reader.names.functions
        and len(bracket.inside) > 1
    )


def _is_transposed_by_prime(reader: Reader, item: Item, after: Item) -> bool:
    """Return whether the prime of a name transposes it, as in `X'X`, or makes another name."""
    if item.marks.count("_prime") != 1 or reader.name(item) in reader.scope:
        return False
    before = reader.peek(-2)
    if item.text in reader.names.transposed:
        is_beside = after.kind in ("name", "group") or before.kind in ("name", "group")
        name = spelled((item,))
        return reader.whether(is_beside, f"{name} is a transpose", f"{name} is another name")
    return False


def _row_or_column(reader: Reader, item: Item) -> Expr | None:
    """Read `A_{i,:}` or `A_{:,j}`."""
    places = [x for x in item.sub or () if not x.is_symbol(",")]
    if len(places) != 2 or sum(x.is_symbol(":") for x in places) != 1:
        return None
    is_column = places[0].is_symbol(":")
    matrix = Var(reader.stem(item) + item.marks)
    return call("column" if is_column else "row", matrix, reader.whole((places[is_column],)))


def _order_of_growth(reader: Reader, item: Item, bracket: Item) -> Expr:
    r"""Read `O(n)` and its like. `\mathcal{O}` is `O` too."""
    if reader.strict:
        raise reader.fault("an order of growth is not a number", item)
    rate = reader.or_opaque(lambda: reader.whole(bracket.inside), bracket.inside)
    return reader.raised(Apply(item.text, (rate,), "("), bracket)


def _is_a_difference(reader: Reader, item: Item, after: Item) -> bool:
    r"""Return whether `\Delta x` is one quantity, the change in `x`."""
    if reader.strict or item.name != "Delta" or not item.is_bare or after.kind != "name":
        return False
    change = spelled((item, after._replace(sup=None)))
    return reader.either(f"{change} is one quantity", f"{change} is a product")


def _is_constant(reader: Reader, item: Item) -> bool:
    """Return whether `e` or its like has its usual meaning."""
    is_indexed = item.sub is not None or (is_upper_index(item) and not reader.strict)
    return not (is_indexed or item.name in reader.scope or item.font == "bold")


def _is_order_of_growth(reader: Reader, item: Item, bracket: Item) -> bool:
    if not _ORDERS.fullmatch(item.text) or item.name in reader.names.defined - {"O", "o"}:
        return False
    return not (holds_sum(bracket) and item.name in reader.names.numbers)


def _is_applied(reader: Reader, item: Item, bracket: Item) -> bool:
    """Return whether a name is applied to the bracket after it, and does not multiply it."""
    names, name, inside = reader.names, item.name, bracket.inside
    is_number = name in names.numbers or name in CONVENTIONAL or name in CONSTANTS
    is_function = not reader.strict and any(
        name in known or item.text in known for known in (names.functions, names.defined)
    )
    is_word = (
        len(item.text.partition("_")[0]) > 1 and item.text.partition("_")[0] not in GREEK_NAMES
    )
    is_sigmoid = name == "sigma" and not (is_number or reader.strict)
    is_customary = is_function_letter(name) or is_word or is_sigmoid
    if has(inside, ",;=") or split_at_bar(inside)[1]:
        return not (
            bracket.text == "["
            and has(inside, "=")
            and not is_word
            and item.sub is None
            and name.islower()
        )
    if item.sup is not None and not is_upper_index(item):
        if name in CONSTANTS or not (
            is_raised_function(item, bracket) or (is_function and not is_number)
        ):
            return False
        if is_number and not is_function:
            return False
        if name == "sigma" and inside[1:] and name not in names.defined and not reader.strict:
            return not reader.either("sigma multiplies the bracket after it", "sigma is a function")
    doubt = reader.fault(
        rf"{name}(...) may be a product or a call; for a product, write {name} \cdot (...)", item
    )
    applies, multiplies = f"{name} is a function", f"{name} multiplies the bracket after it"
    if holds_sum(bracket):
        if spelled(inside) == f"1 - {spelled((item,))}" and not reader.strict:
            return False
        if is_number and (reader.strict or not (is_function or is_customary)):
            return False
        if (
            not is_number
            and (is_customary or is_function)
            and bracket.text == "("
            and not bracket.spaced
        ):
            return True
        return reader.whether(
            is_function and bracket.text == "(" and not bracket.spaced, applies, multiplies, doubt
        )
    is_simple = len(inside) == 1 and inside[0].kind == "name" and inside[0].sup is None
    if is_function or is_customary or (is_simple and (not is_number or name in reader.scope)):
        return True
    if reader.strict and not is_number and bracket.text == "(":
        return True
    is_close = bracket.text == "(" and not (reader.strict or bracket.spaced or bracket.sup)
    if is_close and texts(inside) in (["0"], ["1"], ["2"]):
        return True  # nobody writes a product as y(0)
    is_lone = bracket.text == "(" and not (is_number or bracket.sup)
    likely = not bracket.spaced and (is_simple or is_lone)
    return reader.whether(likely, applies, multiplies, doubt)


def applied(reader: Reader, item: Item, bracket: Item) -> Expr:
    """Return a name at the bracket after it."""
    row = (item, bracket._replace(sub=None, sup=None))
    return reader.raised(reader.or_opaque(lambda: _call(reader, item, bracket), row), bracket)


def _call(reader: Reader, item: Item, bracket: Item) -> Expr:
    label, marked = _arguments(reader, bracket, item.text in _OF_VARIABLES and not reader.strict)
    order = item.marks.count("_prime") if len(marked) == 1 and _is_derivative(reader, item) else 0
    if order:
        item = item._replace(marks=item.marks.replace("_prime", ""))
    if item.text in ("f", "g") and texts(item.sup) == ["("] and not reader.names.indices:
        raise reader.fault("this may be a derivative or an index", item)
    head, item = head_of(reader, item, applied=True)
    if label and head.name in reader.scope:
        raise reader.fault("expected a term", bracket)
    head = Head(head.name + label, head.subscripts)
    if texts(item.sup) == ["-", "1"]:
        head, item = head._replace(name=f"{head.name}_inv"), item._replace(sup=None)
    elif item.sup is not None and texts(item.sup) != ["2"]:
        raise reader.fault("this exponent may be a power, an iterate or an index", item)
    is_beta = head.name == "B" and len(marked) == 2
    is_defined = head.name in reader.names.defined or head.name in reader.scope
    if (head.name in FOREIGN or is_beta) and not is_defined:
        head = head._replace(name=opaque("Beta" if is_beta else head.name))
    if not order:
        return reader.exponentiated(head.applied(marked), item)
    point = marked[0][1]
    index = fresh("t", variables(head.applied(marked)) | set(reader.scope) | {head.name})
    term = head.applied([("(", Var(index))])
    for _ in range(order - 1):
        term = bind("diff", index, Var(index), term)
    return reader.exponentiated(bind("diff", index, point, term), item)


def _is_derivative(reader: Reader, item: Item) -> bool:
    """Return whether the prime of `f'(x)` makes a derivative, and not another function."""
    if "_prime" not in item.marks or item.name in reader.scope or item.name in reader.names.numbers:
        return False
    name = spelled((item._replace(sup=None),))
    return reader.whether(
        item.text not in _HYPOTHESES, f"{name} is a derivative", f"{name} is another function"
    )


def _as_value(row: Row) -> Row:
    """Return `x^i` as `x^{(i)}`, since the value of a variable is seldom a power."""
    if len(row) != 1 or row[0].kind != "name" or texts(row[0].sup) not in (["i"], ["j"], ["n"]):
        return row
    if row[0].text[0].isupper() and texts(row[0].sup) == ["n"]:
        return row  # the first `n` variables
    return (_with_upper_index(row[0]),)


def _with_upper_index(item: Item) -> Item:
    brackets = item._replace(kind="group", text="(", closer=")", sub=None, sup=None, label="")
    return item._replace(sup=(brackets._replace(parts=(item.sup or (),)),))


def _variables(reader: Reader, rows: list[tuple[str, Row]]) -> Iterator[tuple[str, Expr]]:
    r"""Yield arguments that may be equations. `x_1, \dots, x_n` is `x_{1:n}`."""
    rows = [(mark if not at else ",", x) for mark, row in rows for at, x in enumerate(entries(row))]
    found: list[tuple[str, Expr]] = []
    has_bar = any(mark == "|" for mark, _ in rows)
    has_dots = any(texts(row) == [DOTS] for _, row in rows)
    while rows:
        mark, row = rows.pop(0)
        if texts(row) == [DOTS]:
            inner = reader.on(row)
            last = inner.whole(rows.pop(0)[1]) if rows else None
            start = max((at for at, (sign, _) in enumerate(found) if sign != ","), default=0)
            family = inner.family([term for _, term in found[start:]], last, row[0])
            term, bound = family.body, {x.partition("_")[0] for x in reader.scope}
            is_plain = isinstance(term, Apply) and term.args == (Var(family.index),)
            if not (isinstance(term, Apply) and is_plain) or term.name.partition("_")[0] in bound:
                raise reader.fault(r"it is unclear which terms \dots stands for", row[0])
            span = Apply(f"{term.name}_span", (family.lo, family.hi), "[[")
            found[-family.used :] = [(found[-family.used][0], span)]
        elif len(sides := split_at(row, "=")) == 2:
            found.append((mark, call("=", *map(reader.whole, sides))))
        else:
            inner = reader.on(row)
            inner.lists_terms |= has_dots
            found.append(
                (
                    mark,
                    Var("dot")
                    if texts(row) == ["*"]
                    else inner.whole(_as_value(row) if has_bar else row),
                )
            )
    yield from found


def _arguments(
    reader: Reader, bracket: Item, is_of_variables: bool
) -> tuple[str, list[tuple[str, Expr]]]:
    """Return the terms in a bracket, each with the mark before it.

    The argument `U = 1` is 1. It makes another function, whose label is returned too. But a
    function that `is_of_variables`, such as a density, takes the equation.
    """
    inside = bracket.inside
    if len(inside) == 1 and inside[0].is_group("(") and inside[0].is_bare:
        inside = inside[0].inside  # `f((x, y))` is `f(x, y)`
    before, bar, after = split_at_bar(inside)
    rows: list[tuple[str, Row]] = []
    for first, row in (("(", before), (bar, after))[: 1 + bool(bar)]:
        marks = [first, *[item.text for item in row if item.is_symbol(",", ";") and item.is_bare]]
        rows += zip(marks, split_at(row, ",", ";"), strict=True)
    if is_of_variables or (has(inside, [DOTS]) and has(inside, ",") and not reader.strict):
        return "", list(_variables(reader, rows))
    label, marked = "", []
    for place, (mark, row) in enumerate(rows, 1):
        if (
            texts(row[1:2]) == ["="]
            and row[0].kind == "name"
            and row[0].is_bare
            and not reader.strict
        ):
            label, row = f"{label}_{reader.name(row[0])}{place}is", row[2:]
        marked.append((mark, reader.whole(row)))
    return label, marked
