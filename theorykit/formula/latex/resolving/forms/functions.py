r"""Functions with a meaning of their own, such as `\ln` and `\sin`, whose brackets are optional."""

from __future__ import annotations

from functools import reduce

from theorykit.formula.latex.resolving.arithmetic import Reader
from theorykit.formula.latex.resolving.forms.subscripts import Head
from theorykit.formula.latex.resolving.lists import members
from theorykit.formula.latex.shapes import BIG
from theorykit.formula.latex.syntax import BRACKETS, Item, spelled, split_at, texts
from theorykit.formula.names import FOREIGN, FUNCTIONS, opaque
from theorykit.formula.precedence import Level, level
from theorykit.terms import ARITY, ONE, Apply, Expr, Var, call

_FOREIGN = {f"\\{name}": name for name in (*FOREIGN, "lg")}


def _may_repeat(reader: Reader, item: Item) -> bool:
    """Return whether the exponent of a function may be a power of it, an iterate or an inverse."""
    marks = "".join(texts(item.sup))
    return marks.isdigit() or (reader.peek().is_group("(") and marks in ("-1", "(", "k", "m", "n"))


def function(reader: Reader) -> Expr | None:
    """Read a function with its base, its exponent and its argument."""
    item = reader.peek()
    if item.kind != "function" and not item.is_symbol(*_FOREIGN):
        return None
    reader.take()
    op = FUNCTIONS.get(item.text) or _FOREIGN[item.text]
    exponent = None if item.sup is None else reader.whole(item.sup)
    if op == "exp" and exponent and not (reader.strict or item.sub or _may_repeat(reader, item)):
        return call("exp", exponent)  # notes have `\exp^{-x}` for `e^{-x}`
    if item.sup and exponent and (level(exponent) == Level.SUM or item.sup[-1].is_group("(")):
        raise reader.fault("this exponent may mean an inverse or an iterate", item)
    if item.sub is not None and op not in ARITY and reader.peek().is_group("("):
        return _component(reader, op, item)
    if item.sub is not None and item.text != "log":
        raise reader.fault(f"{item.text} with a subscript has no counterpart in a formula", item)
    with reader.nested():
        term, bracket = _at_arguments(reader, op, item)
    base = reader.whole(item.sub) if item.sub is not None else reader.names.log_base
    if item.text == "log" and base is not None:
        term /= call("ln", base)
    term = term if exponent is None else term**exponent
    if bracket and bracket.sub and isinstance(term, Apply) and len(bracket.sub) == 1:
        # `softmax(z)_k` is `softmax_k(z)`
        term = Apply(term.name, (reader.whole(bracket.sub), *term.args), "[" + term.marks)
        return reader.exponentiated(term, bracket)
    return reader.raised(term, bracket) if bracket else term


def _component(reader: Reader, op: str, item: Item) -> Expr:
    r"""Read a function with a subscript, such as `\operatorname{softmax}_k(z)`."""
    bracket = reader.take()
    head = Head(op if op in reader.names.defined else opaque(op), (reader.whole(item.sub or ()),))
    terms = [reader.whole(row) for row in split_at(bracket.inside, ",")]
    term = head.applied([("," if at else "(", x) for at, x in enumerate(terms)])
    return reader.raised(reader.exponentiated(term, item), bracket)


def _at_arguments(reader: Reader, op: str, item: Item) -> tuple[Expr, Item | None]:
    """Return a function at what follows it, and the bracket whose exponent is still to apply."""
    bracket = reader.peek()
    if op in ("min", "max") and bracket.is_group(*BRACKETS, "{"):
        return _extreme(reader, op, item, reader.take()), bracket
    if not bracket.is_group(*BRACKETS):
        return _apply(reader, op, [_bare_argument(reader, item)], item), None
    terms = [reader.whole(row) for row in split_at(bracket.inside, ",")]
    if len(terms) == 1 and _reaches_past(reader, op, item, terms[0]):
        return _apply(reader, op, [_factors(reader)], item), None
    return _apply(reader, op, terms, item), reader.take()


def _reaches_past(reader: Reader, op: str, item: Item, argument: Expr) -> bool:
    r"""`\ln(x)^2` is a square, but `\ln(1 - x)^n` is as often the logarithm of a power."""
    bracket, after = reader.peek(), reader.peek(1)
    is_loose = level(argument) <= (Level.SUM if op == "exp" else Level.POWER)
    name = spelled((item, bracket))
    inside, outside = f"{name} covers what follows", f"{name} ends at its bracket"
    if after.is_symbol("!") or (bracket.sup is not None and is_loose):
        doubt = reader.fault(
            f"it is unclear whether this is inside {item.text}; add brackets", after
        )
        if bracket.raised:
            doubt.position = bracket.raised.start
        return reader.whether(op == "ln", inside, outside, doubt)
    return (
        op == "ln"
        and after.is_group("(")
        and not after.spaced
        and not reader.either(outside, inside)
    )


def _apply(reader: Reader, op: str, terms: list[Expr], item: Item) -> Expr:
    if op not in ARITY:
        name = op if op in reader.names.defined else opaque(op)
        return Apply(name, tuple(terms), "(" + "," * (len(terms) - 1))
    if len(terms) != ARITY[op]:
        wanted = "one argument" if ARITY[op] == 1 else "two arguments"
        raise reader.fault(f"{item.text} takes {wanted}, not {len(terms)}", item)
    return call(op, *terms)


def _extreme(reader: Reader, op: str, item: Item, bracket: Item) -> Expr:
    if bracket.text == "{" and len(bracket.inside) == 1 and bracket.inside[0].is_group(*BRACKETS):
        bracket = bracket.inside[0]

    def read() -> Expr:
        listed = members(reader, bracket.inside)
        if len(listed) == 1 and listed[0].index is None:
            if not reader.strict:  # the largest entry of a vector, or member of a set
                return reader.unknown((item,), listed[0].term)
            raise reader.fault(f"{item.text} takes two arguments, not 1", item)
        terms = [member.under(BIG[op], member.term) for member in listed]
        return reduce(lambda a, b: call(op, a, b), terms)

    return reader.or_opaque(read, (item, bracket._replace(sup=None)))


def _factors(reader: Reader) -> Expr:
    """Read a product, up to the next function or big operator."""
    return reader.product(lambda: _starts_operator(reader, reader.sees("*")))


def _starts_operator(reader: Reader, ahead: int = 0) -> bool:
    item = reader.peek(ahead)
    is_command = item.kind == "symbol" and item.text[1:2].isalpha() and item.text[0] == "\\"
    return item.kind == "function" or is_command


def _bare_argument(reader: Reader, name: Item) -> Expr:
    r"""Read an argument without brackets: one term, or letters set close, as in `\ln 2n`."""
    start, first = reader.at, reader.peek()
    unclear = f"it is unclear whether {name.text} covers this; add brackets"
    if first.is_group("{"):
        reader.take()
        if not first.is_bare or reader.sees("!"):
            raise reader.fault(
                f"it is unclear whether this is inside {name.text}; add brackets", first
            )
        return reader.whole(first.inside)
    argument = reader.power()
    while first.kind in ("number", "name") and _continues(reader):
        if reader.before.kind == "group" and not reader.strict:  # as in `\ln p(x) q(x)`
            taken = spelled((name, *reader.row[start : reader.at]))
            if not reader.either(f"{taken} covers what follows", f"{taken} ends there"):
                return argument
        argument *= reader.power()
    if reader.sees("/") and argument == ONE:  # nobody writes ln 1 and then divides it
        reader.take()
        argument /= reader.power()
    while FUNCTIONS.get(name.text) == "ln" and reader.peek().text == "exp" and not reader.strict:
        taken = spelled((name, *reader.row[start : reader.at]))
        if not reader.either(f"{taken} covers what follows", f"{taken} ends there"):
            return argument
        argument *= reader.power()  # as in the logarithm of a normal density
    if first.text in BIG or _starts_operator(reader, reader.sees("*", "/")):
        return argument
    after, doubt = reader.peek(), reader.fault(unclear)
    if reader.sees("/"):
        is_plain = first.text == r"\frac" or Var(reader.peek(1).name) == argument
        likely, refusal = not (is_plain or _is_divided(reader)), None if is_plain else doubt
    elif reader.sees("*"):
        likely, refusal = False, None
    elif reader.sees_factor():
        likely, refusal = first.kind == "number" and not after.spaced, doubt
    else:
        return argument
    call_text = spelled((name, *reader.row[start : reader.at]))
    if reader.whether(
        likely, f"{call_text} covers what follows", f"{call_text} ends there", refusal
    ):
        return _extended(reader, argument)
    return argument


def _is_divided(reader: Reader) -> bool:
    r"""Return whether the slash that is next divides by a count, as in `\ln N / T`."""
    return reader.peek(1).name in ("n", "m", "t", "N", "T") and not reader.peek(2).is_group("(")


def _extended(reader: Reader, argument: Expr) -> Expr:
    while (reader.sees("*", "/") or reader.sees_factor()) and not _starts_operator(
        reader, reader.sees("*", "/")
    ):
        op = reader.take().text if reader.sees("*", "/") else "*"
        argument = call(op, argument, reader.power())
    return argument


def _continues(reader: Reader) -> bool:
    """Return whether a name is next, or a size after a number, with no space typed before it."""
    before, item = reader.before, reader.peek()
    is_command = reader.attempt.text[before.span.start : before.span.start + 1] == "\\"
    close = before.span.stop >= item.span.start or (is_command and before.kind == "name")
    size = before.kind == "number" and reader.sees_factor() and item.text in ("|", r"\lvert")
    return close and not item.spaced and (item.kind == "name" or size)
