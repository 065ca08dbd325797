"""Expectations, variances and probabilities."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from theorykit.formula.latex.parsing.commands import NEXT_CASE
from theorykit.formula.latex.parsing.rows import GAP
from theorykit.formula.latex.resolving.arithmetic import Reader
from theorykit.formula.latex.resolving.logic import proposition
from theorykit.formula.latex.resolving.ranges import Index, bound
from theorykit.formula.latex.shapes import (
    BIG,
    SET_OPERATORS,
    holds_statement,
    holds_sum,
    mentions,
    split_at_bar,
)
from theorykit.formula.latex.syntax import (
    BRACKETS,
    DOTS,
    Item,
    Row,
    has,
    items_in,
    spelled,
    split_at,
    texts,
)
from theorykit.formula.names import GREEK_NAMES
from theorykit.formula.surface import conditioned, conditions_are_events
from theorykit.terms import (
    Apply,
    Call,
    Expr,
    Sort,
    Var,
    call,
    children,
    conjunction,
    sort,
    variables,
    walk,
)

_SYMBOLS = {
    r"\mathbb{E}": "E",
    **dict.fromkeys([r"\Var", r"\var", r"\mathbb{V}", r"\mathbb{Var}"], "Var"),
    **dict.fromkeys([r"\Cov", r"\cov"], "Cov"),
    **dict.fromkeys([r"\Pr", r"\P", r"\mathbb{P}", r"\mathbb{Pr}"], "Pr"),
}
#: Subscripts that make `E` an error, and no mean.
_ERRORS = ("in", "out", "train", "test", "val", "emp", "aug", "cv")


def _operator(reader: Reader, ahead: int = 0) -> str | None:
    """Return which of E, Var, Cov and Pr an item is. A bare letter is one only by what follows."""
    item = reader.peek(ahead)
    if item.kind != "name" or item.marks or item.font == "script":
        return _SYMBOLS.get(item.text) if item.kind == "symbol" else None
    if item.text not in ("E", "Pr", "Prob", "P", "p"):
        return None
    after = reader.peek(ahead + 1)
    is_bracket = after.is_group(*BRACKETS)
    if item.text != "E":
        is_event = is_bracket and _is_event(reader, split_at_bar(after.inside)[0], item.text != "p")
        return "Pr" if is_event else None
    if item.name in reader.scope:
        return None
    has_law = has(item.sub or (), [r"\sim"])
    is_upright = item.font == "upright" and is_bracket and not item.label[1:].startswith(_ERRORS)
    is_bold = item.font == "bold" and (is_bracket or after.font != "bold")
    is_conditional = is_bracket and has(item.sub or (), "|")
    if is_bold or has_law or is_upright or is_conditional:
        return "E"
    if is_bracket:
        is_listed = has(split_at_bar(after.inside)[0], ",")
        if (
            after.text == "("
            and not item.font
            and (is_listed or _is_hypothesis(reader, after.inside))
        ):
            return None
        is_product = (
            holds_sum(after) and item.name in reader.names.numbers and item.font != "upright"
        )
        is_over = (
            item.sub is None or has(item.sub, [DOTS]) or (after.text != "(" and len(item.sub) < 4)
        )
        return "E" if is_over and not is_product else None
    is_term = after.kind in ("name", "function", "command") or after.text in BIG
    opens_bars = after.text in ("|", r"\lvert", r"\|") and not reader.in_bars
    takes_bare = (is_term and item.font == "upright") or opens_bars
    return "E" if takes_bare and item.sub is None and not reader.strict else None


def _is_hypothesis(reader: Reader, row: Row) -> bool:
    """Return whether a row is a name such as `h`, so that `E(h)` is an error and no mean."""
    if [item.kind for item in row] != ["name"]:
        return False
    return (
        row[0].text.partition("_")[0] in ("h", "f", "g", "w", "theta")
        or row[0].name in reader.scope
    )


def _is_event(reader: Reader, row: Row, may_be_named: bool) -> bool:
    """Return whether a row is a statement or is made of named events, as against values."""
    if holds_statement(row):  # but `z = k, x` is the place of a density
        names = [part[0] for part in split_at(row, ",") if [x.kind for x in part] == ["name"]]
        is_value = [x.text.islower() and x.font != "upright" for x in names]
        return reader.strict or not (has(row, "=") and any(is_value)) or has(row, [DOTS])
    if not may_be_named or not row or has(row, "+-"):
        return False
    first = row[0]
    if first.is_symbol(r"\emptyset", r"\varnothing", "∅"):
        return True
    if has(row, SET_OPERATORS) or first.kind == "group" or first.text == r"\bar":
        return has(row, SET_OPERATORS) or _is_event(reader, first.inside, True)
    is_worded = (
        len(row) == 1
        and len(first.text) > 2
        and first.text not in GREEK_NAMES
        and "_" not in first.text
    )
    is_named = (
        first.kind == "name" and first.font != "bold" and (first.text[0].isupper() or is_worded)
    )
    return (is_named and first.name not in reader.scope) or first.text in reader.names.events


def moment(reader: Reader) -> Expr | None:
    """Read an expectation, a variance, a covariance or a probability."""
    op, start = _operator(reader), reader.at
    if op is None:
        return None
    item = reader.take()
    laws = _laws(reader, item.sub) if op in ("E", "Pr") else []
    with reader.nested("mean", [index.name for index in laws]):
        bracket = None if _reaches_on(reader, op) else reader.take()
        operand = None if bracket else _bare_operand(reader, op, item)
    row = (
        *reader.row[start : reader.at - 1],
        reader.before._replace(sub=None, sup=None) if bracket else reader.before,
    )

    def read() -> Expr:
        if item.sup is not None and (texts(item.sup) != ["2"] or op == "Pr"):
            raise reader.fault("this exponent has no counterpart in a formula", item)
        with reader.nested("mean", [index.name for index in laws]):
            term, given = (
                _stated(reader, op, bracket)
                if bracket
                else (call(op, *filter(None, [operand])), [])
            )
        return reader.exponentiated(_under(reader, term, given, item, laws), item)

    has_parameter = bracket and op != "Pr" and has(bracket.inside, ";") and not reader.strict
    if has_parameter or (bracket and op in ("E", "Var") and _is_parameter(reader, bracket.inside)):
        term = reader.opaque(row)
    elif bracket and op == "Pr" and item.is_bare and _lists_values(reader, bracket.inside):
        letter = item._replace(kind="name", text="P", font="")  # `\mathbb{P}[j | x]` is `P(j | x)`
        term = reader.whole((letter, row[-1]._replace(text="(", closer=")")))
    else:
        term = reader.or_opaque(read, row) if op == "Pr" or not bracket else read()
    return reader.raised(term, bracket) if bracket else term


def _lists_values(reader: Reader, row: Row) -> bool:
    """Return whether all before the bar in a row are small letters, and so no event."""
    parts = split_at(split_at_bar(row)[0], ",")
    are_letters = all(len(x) == 1 and x[0].kind == "name" and len(x[0].text) == 1 for x in parts)
    return are_letters and not reader.strict and all(x[0].text.islower() for x in parts)


def _is_parameter(reader: Reader, row: Row) -> bool:
    """Return whether a row is just an index, so that `Var(p)` is some function of `p`."""
    is_name = len(row) == 1 and row[0].kind == "name" and row[0].is_bare and row[0].text.islower()
    return is_name and reader.scope.get(row[0].name, "mean") != "mean"


def _reaches_on(reader: Reader, op: str) -> bool:
    r"""Return whether the operand is more than the bracket next, as in `\mathbb{E}(X - \mu)^2`."""
    bracket, after = reader.peek(), reader.peek(1)
    if not bracket.is_group(*BRACKETS, "{"):
        return True
    continues = bracket.sup is not None or (bracket.text == "(" and after.is_group("("))
    is_product = bracket.sup is not None and len(bracket.inside) > 1 and bracket.text == "("
    if op != "E" or not continues or not (holds_sum(bracket) or is_product):
        return False
    if bracket.text == "(" and not reader.strict and _is_centred(bracket.inside):
        return True  # its mean is 0, which nobody squares
    operand = spelled((bracket,))
    doubt = reader.fault("it is unclear how far this expectation reaches; add brackets")
    return reader.whether(
        bracket.text == "(" and holds_sum(bracket),
        f"E covers all of {operand}",
        f"E ends within {operand}",
        doubt,
    )


def _is_centred(row: Row) -> bool:
    """Return whether a row is one name less a mean, as `X - E X` is."""
    return texts(row[1:2]) == ["-"] and texts(row[2:3]) in (["mu"], ["E"], [r"\mathbb{E}"])


def _bare_operand(reader: Reader, op: str, item: Item) -> Expr:
    r"""Read an operand without brackets: the factors up to the next expectation or operator."""
    if op in ("Pr", "Cov"):
        raise reader.unexpected(f"a bracket after {item.text}")
    start = reader.at

    def ends() -> bool:
        is_times = reader.sees("*") and not reader.strict
        if not (is_times or reader.sees_factor()) or _operator(reader, int(is_times)):
            return True
        operand = spelled(reader.row[start : reader.at])
        return not reader.whether(
            not (is_times or reader.peek().spaced),
            f"{op} {operand} covers what follows",
            f"{op} covers only {operand}",
        )

    return reader.product(ends)


def _stated(reader: Reader, op: str, bracket: Item) -> tuple[Expr, list[Expr]]:
    """Return an operator at what its bracket holds, and the conditions after the bar."""
    inside = bracket.inside
    if (
        bracket.text == "{"
        and len(inside) == 1
        and inside[0].is_group(*BRACKETS)
        and inside[0].is_bare
    ):
        inside = inside[0].inside
    before, bar, after = split_at_bar(inside)
    if bar == "‖":
        raise reader.fault("it is unclear which bars pair up; add brackets", bracket)
    if op == "Pr":
        if not _is_event(reader, before, True):
            raise reader.fault("expected an event", bracket)
        term = call("Pr", event(reader, before))
    else:
        terms = [reader.whole(row) for row in split_at(before, ",")]
        if len(terms) > 1 + (op == "Cov"):
            raise reader.fault(
                f"{op} takes {'two arguments' if op == 'Cov' else 'one argument'}", bracket
            )
        term = call(op, terms[0], terms[-1]) if op == "Cov" else call(op, *terms)
    return term, _conditions(reader, after, conditions_are_events(term)) if bar else []


def event(reader: Reader, row: Row) -> Expr:
    """Return the event that a row is. One that cannot be read is still some event."""
    term = reader.or_opaque(lambda: proposition(reader, row, events=True), row)
    return term if sort(term) == Sort.PROPOSITION else call("event", term)


def _conditions(reader: Reader, row: Row, events: bool) -> list[Expr]:
    if has(row, [DOTS]):
        return [event(reader, row) if holds_statement(row) else reader.opaque(row)]
    return [_condition(reader, part, events) for part in split_at(row, ",")]


def _condition(reader: Reader, row: Row, events: bool) -> Expr:
    """Return what stands after a bar: an event, or a random variable."""
    is_named = bool(row) and (row[0].text in reader.names.events or texts(row[0].sup) == ["c"])
    is_named |= (
        len(row) == 1
        and row[0].font == "upright"
        and _is_event(reader, row, True)
        and len(row[0].text) > 2
    )
    if is_named or has(row, SET_OPERATORS) or _is_event(reader, row, events):
        return event(reader, row)
    return reader.or_opaque(partial(reader.whole, row), row)


def _laws(reader: Reader, sub: Row | None) -> list[Index]:
    r"""Return the variables that `x \sim D` or `(x, y) \sim D` binds, or none if unclear."""
    found: list[Index] = []
    pending: list[Item] = []
    if sub and len(sub) == 2 and sub[0].kind == "name" and sub[1].is_group("("):
        drawn = _before_conditions(sub[1].inside)
        sub = (
            (*drawn, sub[1]._replace(kind="symbol", text=r"\sim", parts=()), *sub)
            if drawn
            else None
        )
    for part in split_at(sub or (), ",", ";", GAP, NEXT_CASE):
        drawn, *law = split_at(part, r"\sim")
        pending += [
            x
            for x in (drawn[0].inside if drawn and drawn[0].is_group("(") else drawn)
            if not x.is_symbol(",")
        ]
        if (
            not all(x.kind == "name" and x.sup is None for x in pending)
            or len(law) > 1
            or law == [()]
        ):
            return []
        if law:
            names = [_drawn_name(reader, x) for x in pending]
            with reader.nested("mean", [index.name for index in found]):
                source = _law(reader, law[0], names)
            found += [
                Index(name, call("law", *source, *map(Var, names[:k])))
                for k, name in enumerate(names)
            ]
            pending = []
    return [] if pending else found


def _before_conditions(row: Row) -> Row:
    r"""Return the `x, y` of `x, y \mid z` or `x, y; \theta`."""
    return split_at(split_at_bar(row)[0], ";")[0]


def _drawn_name(reader: Reader, item: Item) -> str:
    r"""Return the name that is drawn. Under `X \sim p`, people write `x` for it."""
    name, lower = reader.name(item), item.name.lower()
    operand = split_at(reader.rest, "+", "-")[0]
    return lower if not mentions(operand, item.name) and mentions(operand, lower) else name


def _law(reader: Reader, row: Row, names: Sequence[str]) -> list[Expr]:
    """Return a distribution's name and what it is conditioned on, or else its text."""
    first = row[0]
    inside, *parameters = split_at(row[1].inside, ";") if len(row) == 2 else [()]
    drawn, _, given = split_at_bar(inside)
    is_own = [reader.name(x) for x in drawn if not x.is_symbol(",")] in (list(names), ["*"])
    if first.kind != "name" or first.sup is not None or not (len(row) == 1 or is_own):
        return [reader.opaque(row, besides=names)]

    def read(part: Row) -> Expr:
        sides = split_at(part, "=")
        return call("=", *map(reader.whole, sides)) if len(sides) == 2 else reader.whole(part)

    parts = [row[:1], *filter(None, split_at(given, ","))]
    name, *conditions = (reader.or_opaque(partial(read, part), part) for part in parts)
    values = [
        reader.or_opaque(partial(read, x), x) for part in parameters for x in split_at(part, ",")
    ]
    if values and isinstance(name, Var | Apply):
        args = (*children(name), *values)
        name = Apply(name.name, args, "[" * len(args))
    return [name, *conditions]


def _under(
    reader: Reader, term: Expr, given: list[Expr], item: Item, laws: Sequence[Index]
) -> Expr:
    """Return an expectation or its like under the subscript of its operator."""
    assert isinstance(term, Call)
    if item.sub is None:
        return conditioned(term, given)
    is_a_law = [x.kind for x in item.sub] == ["name", "group"]
    _, bar, known = split_at_bar(item.sub[1].inside if is_a_law else item.sub)
    if bar == "|" and not (laws or reader.strict or has(item.sub, [r"\sim"])):  # `E_{Y|X}[Y]`
        return conditioned(term, list(dict.fromkeys([*given, *_conditions(reader, known, False)])))
    body = call("indicator", term.args[0]) if term.op == "Pr" else term.args[0]
    drawn = {index.name for index in laws}
    applied = {x.name for x in walk(body) if isinstance(x, Apply)}
    if laws and drawn & (variables(body) | applied):
        if not given:
            return bound(reader, "mean", laws, body)
        if len(laws) == 1 and all(sort(x) == Sort.PROPOSITION for x in given):
            return bound(reader, "mean", [laws[0]._replace(where=conjunction(given))], body)
    return call("over", conditioned(term, given), _subscript(reader, item.sub))


def _subscript(reader: Reader, row: Row) -> Expr:
    """Return a term for a subscript that binds nothing: one name, a run of names, or its text."""
    names = [item for item in row if not item.is_symbol(",")]
    if len(row) == 1 and row[0].kind == "name" and row[0].sup is None:
        return reader.whole(row)
    if all(x.kind == "name" and x.is_bare and reader.name(x) not in reader.scope for x in names):
        return Var("_and_".join(map(reader.name, names)))
    if stems := _sequences(reader, row):
        return Var("_and_".join(stems))
    return reader.opaque(
        row, besides=(x for x in reader.scope if not mentions(row, x.removesuffix("_bold")))
    )


def _sequences(reader: Reader, row: Row) -> list[str]:
    r"""Return the names of which `x_1, \dots, x_n \sim P` or `\{x_i\}, y_i` lists every term."""
    stems: list[str] = []
    for part in split_at(split_at(row, r"\sim")[0], ","):
        if len(part) == 1 and part[0].is_group("(", r"\{"):
            inner = _sequences(reader, part[0].inside)
        elif len(part) == 1 and part[0].kind == "name":
            scripts = (*(part[0].sub or ()), *(part[0].sup or ()))
            places = {x.text for x in items_in(scripts) if x.kind != "group"}
            ends = {"1", "2", "n", "m", "N"} if has(row, [DOTS]) else {"i", "j"}
            is_whole = places <= ends.difference(reader.scope) and part[0].name not in reader.scope
            clashes = bool(part[0].sup) and part[0].text in reader.names.subscripted
            inner = [reader.stem(part[0]) + part[0].marks + "_up" * clashes] * is_whole
        elif texts(part) == [DOTS]:
            continue
        else:
            inner = []
        if not inner:
            return []
        stems += inner
    return list(dict.fromkeys(stems))


def average(reader: Reader) -> Expr | None:
    r"""Read `\langle f \rangle`, and `\langle f(x) \rangle_{p(x)}`, as expectations."""
    item = reader.peek()
    if not item.is_group(r"\langle") or has(item.inside, ",|"):
        return None
    reader.take()
    laws = _laws(reader, item.sub)
    with reader.nested("mean", [index.name for index in laws]):
        term = call("E", reader.whole(item.inside))
    return reader.exponentiated(_under(reader, term, [], item, laws), item)
