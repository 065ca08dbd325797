r"""Derivatives and gradients: `\frac{\partial f}{\partial x}`, `df/dx`, `\partial_x f`, `\nabla f`.

Each is read as written, whether or not its operand shows its variable. Typing decides what it
comes to: see `formula.typing.derivatives`.
"""

from __future__ import annotations

from collections.abc import Sequence

from theorykit.formula.latex.resolving.arithmetic import Reader
from theorykit.formula.latex.resolving.forms.binders import first_term, reach
from theorykit.formula.latex.resolving.forms.names import applied
from theorykit.formula.latex.resolving.forms.subscripts import Head, indices_in
from theorykit.formula.latex.shapes import is_d, is_upper_index, mentions
from theorykit.formula.latex.syntax import BRACKETS, Item, Row, spelled, split, texts
from theorykit.formula.names import is_opaque
from theorykit.terms import Apply, Expr, Var, bind, call, fresh, variables, walk

#: What a gradient is taken in, where it does not say.
_WEIGHTS = ("w", "theta", "beta")
_PARTIAL, _NABLA = r"\partial", r"\nabla"


def fraction(reader: Reader) -> Expr | None:
    r"""Read `\frac{d}{dx} f` or `\frac{\partial^2 f}{\partial x \partial y}`."""
    item = reader.peek()
    if item.text != r"\frac" or not _is_derivative(*item.parts):
        return None
    reader.take()
    top, bottom = item.parts
    return _quotient(reader, reader.at - 1, top, bottom, item)


def slashed(reader: Reader) -> Expr | None:
    r"""Read `\partial f / \partial x`, or the same with an upright `d`."""
    item, start = reader.peek(), reader.at
    if not (item.is_symbol(_PARTIAL) or (is_d(item) and item.font)) or item.sub is not None:
        return None
    rest = reader.rest[:6]
    slash = next((at for at, x in enumerate(rest) if x.is_symbol("/", "+", "-")), 0)
    top, bottom = rest[:slash], reader.rest[slash + 1 : slash + 3]
    if not (rest[slash].is_symbol("/") and _is_derivative(top, bottom)):
        return None
    reader.at += slash + 3
    return _quotient(reader, start, top, bottom, item._replace(sup=None))


def _is_mark(item: Item) -> bool:
    return is_d(item) or item.is_symbol(_PARTIAL)


def _is_derivative(top: Row, bottom: Row) -> bool:
    if not top or len(bottom) < 2 or bottom[1].kind not in ("name", "function", "group"):
        return False
    if bottom[1].kind == "group" and bottom[0].font != "upright" and is_d(bottom[0]):
        return False
    return _is_mark(top[0]) and _is_mark(bottom[0]) and bottom[0].sub is None


def _quotient(reader: Reader, start: int, top: Row, bottom: Row, item: Item) -> Expr:
    rows = split(bottom[1:], lambda x: x.text == bottom[0].text and x.is_bare)
    letters = [row[0] for row in rows if row and row[0].kind == "name"]
    operand = None if len(top) > 1 else _operand(reader, start, letters)

    def read() -> Expr:
        order = "".join(texts(top[0].sup)) or "1"
        found = [x for row in rows for x in _variables(reader, row, order != "1")]
        if bottom[0].sup is not None:
            found *= 2  # `\partial^2 x` is a common slip for `\partial x^2`
        if order not in ("1", str(len(found))):
            raise reader.fault("the order of this derivative is unclear", item)
        with reader.nested("diff", _bound(reader, letters)):
            body = operand or reader.whole(top[1:])
        return _derivative(reader, "diff", found, body)

    row = (item._replace(sup=None),) if item.sup else reader.row[start : reader.at]
    return reader.raised(reader.or_opaque(read, row), item)


def _bound(reader: Reader, letters: Sequence[Item]) -> list[str]:
    return [reader.name(x) for x in letters if x.sub is None and not is_upper_index(x)]


def _variables(reader: Reader, row: Row, is_repeated: bool) -> list[Expr]:
    r"""Return the variable after a `\partial`, as many times as it is meant.

    `\partial \sigma^2` is in the square unless the derivative `is_repeated`. A transpose only sets
    the layout, which typing finds.
    """
    if not row:
        raise reader.fault("expected a variable")
    last = row[-1]
    times = {"2": 2, "3": 3}.get("".join(texts(last.sup)), 1) if is_repeated else 1
    if times > 1 or reader.is_transposed(last) or texts(last.sup) == ["T"]:
        row = (*row[:-1], last._replace(sup=None))
    return [reader.whole(row)] * times


def _derivative(reader: Reader, op: str, found: Sequence[Expr], body: Expr) -> Expr:
    for variable in found:
        is_name = isinstance(variable, Var)
        index = min(variables(variable)) if is_name else _moved(reader, variable, body)
        body = bind(op, index, variable, body)
    return body


def _moved(reader: Reader, point: Expr, body: Expr) -> str:
    """Return a new name for what varies about a point, such as `w_var` for `w_j`."""
    stem = point.name if isinstance(point, Var | Apply) and not is_opaque(point.name) else "u"
    return fresh(f"{stem}_var", _names(reader, body, point))


def _names(reader: Reader, *terms: Expr) -> set[str]:
    """Return every name in some terms or in scope, bound or not."""
    found = {x.name for term in terms for x in walk(term) if isinstance(x, Var | Apply)}
    return found.union(reader.scope)


def _operand(reader: Reader, start: int, letters: Sequence[Item]) -> Expr:
    """Read the factors that an operator covers. It may end before those that lack its variable."""
    first = reader.at

    def ends() -> bool:
        if not (reader.sees("*") or reader.sees_factor()):
            return False
        taken, following = reader.row[first : reader.at], first_term(reader)
        holds = [
            any(mentions(row, x.text + x.marks) for x in letters) for row in (taken, following)
        ]
        is_closed = len(taken) == 1 and taken[0].kind == "group" and reader.sees("*")
        is_another = any(x.is_symbol(_NABLA) or _starts_derivative(x) for x in following[:2])
        is_call = len(taken) in (2, 3) and taken[-2].kind == "name" and taken[-1].is_group("(")
        is_over = (is_call and holds[0] and not holds[1]) or is_closed or is_another
        operand = spelled(reader.row[start : reader.at])
        return reader.whether(is_over, f"{operand} ends there", f"{operand} covers what follows")

    with reader.nested("diff", _bound(reader, letters)):
        if stop := _covers_later_terms(reader, start, letters):
            row, reader.at = reader.row[reader.at : stop], stop
            return reader.whole(row)
        return reader.signed(lambda: reader.product(ends))


def _covers_later_terms(reader: Reader, start: int, letters: Sequence[Item]) -> int | None:
    """Return where an operator ends, if it is taken to cover more than the term after it."""
    stop = reach(reader, [x.text + x.marks for x in letters])
    later = reader.row[reader.at : stop]
    if (
        not stop
        or reader.strict
        or any(x.is_symbol(_NABLA) or _starts_derivative(x) for x in later)
    ):
        return None
    first = first_term(reader)
    is_idle = bool(first) and all(x.kind == "number" for x in first)
    head = spelled(reader.row[start : reader.at])
    covers = reader.whether(is_idle, f"{head} covers the later terms", f"{head} covers one term")
    return stop if covers else None


def _starts_derivative(item: Item) -> bool:
    return item.text == r"\frac" and _is_derivative(*item.parts)


def gradient(reader: Reader) -> Expr | None:
    r"""Read `\nabla_w L`, `\nabla f(x)`, `\nabla^2 f(x)` or `\partial_x f`."""
    item, start = reader.peek(), reader.at
    if not (item.is_symbol(_NABLA) or (item.is_symbol(_PARTIAL) and item.sub)):
        return None
    reader.take()
    is_turned = reader.is_transposed(item)
    is_alone = not (
        reader.sees_factor() or (reader.sees("-") and item.sub and not _is_step(item.sub))
    )
    if item.text == _NABLA and (is_alone or (is_turned and _is_step(item.sub))):
        head = Head("nabla_bold", tuple(indices_in(reader, item.sub)) if item.sub else ())
        return reader.exponentiated(head.applied(), item)  # `\nabla_t` names the gradient at step t
    letters = [x for x in item.sub or () if x.kind == "name"]
    name, bracket = reader.peek(), reader.peek(1)
    is_call = name.kind == "name" and bracket.is_group(*BRACKETS) and name.sup is None
    after = None
    if is_call and (
        not letters or bracket.sup is not None or not mentions(reader.rest[2:3], letters[0].text)
    ):
        reader.at += 2
        after = bracket
        body = _called(reader, name, bracket._replace(sub=None, sup=None))
    elif not letters:
        is_a_factor = name.kind == "number" or name.text == r"\frac"
        body = reader.product() if is_a_factor and bracket.kind == "group" else reader.power()
    else:
        body = _operand(reader, start, letters)
    row = reader.row[start : reader.at]
    row = (*row[:-1], row[-1]._replace(sub=None, sup=None)) if after else row

    def read() -> Expr:
        if texts(item.sup) not in ([], ["2"]) and not is_turned:
            raise reader.fault("the order of this derivative is unclear", item)
        term = _gradient(reader, item, body, 2 if texts(item.sup) == ["2"] else 1)
        return call("transpose", term) if is_turned else term

    term = reader.or_opaque(read, row)
    return reader.raised(term, after) if after else term


def _is_step(sub: Row | None) -> bool:
    return bool(sub) and texts(sub)[0] in ("t", "k", "s", "i", "tau")


def _called(reader: Reader, name: Item, bracket: Item) -> Expr:
    """Return a name at a bracket. After a nabla it is a function, whatever it is elsewhere."""
    return (
        applied(reader, name, bracket)
        if bracket.text == "(" and name.text not in ("E", "P")
        else reader.whole((name, bracket))
    )


def _gradient(reader: Reader, item: Item, body: Expr, order: int) -> Expr:
    op = "grad" if item.text == _NABLA else "diff"
    variable = reader.whole(item.sub) if item.sub else None
    if isinstance(body, Apply) and (place := _argument(body, variable)) is not None:
        point = body.args[place]
        others = (*body.args[:place], *body.args[place + 1 :])
        is_own = isinstance(point, Var) and point.name not in _names(reader, *others)
        index = min(variables(point)) if is_own else _moved(reader, point, body)
        term: Expr = Apply(
            body.name, (*body.args[:place], Var(index), *body.args[place + 1 :]), body.marks
        )
        for at in range(order):
            term = bind(op, index, point if at == order - 1 else Var(index), term)
        return term
    free = variables(body).difference(reader.scope)
    free = frozenset(x for x in free if x.partition("_")[0] in _WEIGHTS) or free
    if variable is None and len(free) != 1:
        raise reader.fault(r"it is unclear what this gradient is taken in; write \nabla_w", item)
    return _derivative(reader, op, [variable or Var(min(free))] * order, body)


def _argument(function: Apply, variable: Expr | None) -> int | None:
    r"""Return which argument a gradient is in: the first, or `w_t` in `\nabla_w f(x, w_t)`."""
    places = [at for at, mark in enumerate(function.marks) if mark != "["]
    if variable is None:
        usual = [at for at in places if _stem(function.args[at]) in _WEIGHTS]
        return next(iter(usual or places), None)
    if not isinstance(variable, Var) or variable in function.args:
        return None
    return next((at for at in places if _stem(function.args[at]) == _stem(variable)), None)


def _stem(term: Expr) -> str:
    return term.name.partition("_")[0] if isinstance(term, Var | Apply) else ""
