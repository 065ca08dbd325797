r"""TeX's conditionals, and the tests of LaTeX's packages that take their branches as arguments.

A test of something that is not known here, such as `\ifdim` or a class's `\if@twoside`, is
undecided. Both its branches are then read, and `\if`, `\else` and `\fi` are left to mark them.
"""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Mapping
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from theorykit.formula.latex.source import Piece
from theorykit.notes.sources.expansion.prelude import NO_VALUE, TRUE
from theorykit.notes.sources.expansion.tokens import (
    Constructed,
    Final,
    is_command_word,
    is_run,
    spelled,
    texts,
)

if TYPE_CHECKING:
    from theorykit.notes.sources.expansion.expander import Expander

#: Takes its operands from the stream, and returns the answer if that is known.
_Test: TypeAlias = Callable[["Expander"], bool | None]

_COMPARISONS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_TRUTH = {r"\iftrue": True, r"\iffalse": False}
_UNKNOWN = r"\if@unknown"


class Branch(Enum):
    """Whether the branch that is being read is the one that TeX takes."""

    TAKEN = auto()
    UNDECIDED = auto()


def _open(test: _Test, expander: Expander, token: Piece) -> Piece | None:
    answer = test(expander)
    return _enter(expander, token, None if answer is None else int(not answer))


def _enter(expander: Expander, token: Piece, branch: int | None) -> Piece | None:
    """Go to a branch of a conditional. The first is number 0, and None stands for all of them."""
    for _ in range(branch or 0):
        mark = _skip_branch(expander)
        if mark == r"\fi":
            return None
        if mark != r"\or":
            branch = 0 if mark else None
            break
    if branch is not None:
        expander.branches.append(Branch.TAKEN)
        return None
    expander.branches.append(Branch.UNDECIDED)
    expander.trouble = f"it depends on {token.text}, whose answer is not known"
    return Final(r"\if", token.start, token.stop)


def _skip_branch(expander: Expander) -> str:
    r"""Pass the tokens up to this conditional's `\or`, `\else` or `\fi`, and return that one.

    If there is none, nothing is passed.
    """
    stream, skipped, depth = expander.stream, list[Piece](), 0
    while (token := stream.take()).text:
        skipped.append(token)
        macro = expander.macros.current.get(token.text)
        name = token.text if macro is None else macro.body if macro.alias else ""
        if name == r"\newif":
            skipped.append(stream.single())
        elif name in (r"\or", r"\else", r"\fi") and depth == 0:
            return name
        elif name.startswith((r"\if", r"\fi")):
            depth += _needs_fi(expander, name) - (name == r"\fi")
    stream.put([token for token in skipped if token.text])
    return ""


def _needs_fi(expander: Expander, name: str) -> bool:
    r"""Return whether a command opens a conditional. One that braces follow is taken not to."""
    if name in _TESTS or name == r"\ifcase":
        return True
    is_other = name == r"\iff" or name in _BRACED_TESTS or not name.startswith(r"\if")
    return not is_other and expander.stream.peek().text != "{"


def open_if_unknown(expander: Expander, token: Piece) -> Piece | None:
    r"""Deal with a command that starts with `\if`, and that nothing here defines."""
    return _enter(expander, token, None) if _needs_fi(expander, token.text) else token


def _else(expander: Expander, token: Piece) -> Piece | None:
    if expander.branches[-1:] == [Branch.UNDECIDED]:
        return Final(r"\else", token.start, token.stop)
    if expander.branches:
        while _skip_branch(expander) in (r"\or", r"\else"):
            pass
        expander.branches.pop()
    return None


def _fi(expander: Expander, token: Piece) -> Piece | None:
    is_marked = expander.branches and expander.branches.pop() is Branch.UNDECIDED
    return Final(*token) if is_marked else None


def _unless(expander: Expander, token: Piece) -> Piece | None:
    name = expander.stream.single().text
    macro = expander.macros.current.get(name)
    test = _TESTS.get(macro.body if macro else name, lambda _: None)
    return _open(_negated(test), expander, token)


def _ifcase(expander: Expander, token: Piece) -> Piece | None:
    number = _number(expander)
    return _enter(expander, token, number if number is None or number >= 0 else 10**6)


def _negated(test: _Test) -> _Test:
    return lambda expander: None if (answer := test(expander)) is None else not answer


def _operand(expander: Expander) -> Piece:
    """Take the next token that cannot be expanded."""
    token = expander.next()
    if is_run(token):
        expander.stream.put([token])
        return expander.stream.character()
    return token


def _first_operand(expander: Expander) -> Piece:
    while (token := _operand(expander)).text == " ":
        pass
    return token


def _number(expander: Expander) -> int | None:
    """Take a whole number that is written out or is a macro's body."""
    text, stream = _first_operand(expander).text, expander.stream
    while re.fullmatch("[-+]?[0-9]{0,9}", text):
        following = stream.peek().text
        macro = expander.macros.current.get(following)
        if not (macro.body if macro else following)[:1].isdigit():
            return int(text) if text[-1:].isdigit() else None
        text += _operand(expander).text
    return None


def _ifnum(expander: Expander) -> bool | None:
    if (left := _number(expander)) is None or expander.stream.upcoming() not in _COMPARISONS:
        return None
    compare, right = _COMPARISONS[expander.stream.single().text], _number(expander)
    return None if right is None else bool(compare(left, right))


def _if(expander: Expander) -> bool | None:
    first = _first_operand(expander).text
    second = (_first_operand if is_command_word(first) else _operand)(expander).text
    is_unknown = any(is_command_word(x) and not expander.is_defined(x) for x in (first, second))
    return None if is_unknown and r"\relax" not in (first, second) else first == second


def _ifx(expander: Expander) -> bool:
    stream = expander.stream
    first = stream.single()
    second = stream.single() if is_command_word(first.text) else stream.character()
    for one, other in ((first, second), (second, first)):
        if "undef" in other.text.lower() or (
            other.text == r"\relax" and isinstance(one, Constructed)
        ):
            return one.text.startswith("\\") and not expander.is_defined(one.text)
    return _meaning(expander, first.text) == _meaning(expander, second.text)


def _meaning(expander: Expander, name: str) -> object:
    macro = expander.meaning(name)
    if macro is None or macro.alias:
        return macro.body if macro else name
    return tuple(macro.parameters), texts(macro.body)


def _ifcsname(expander: Expander) -> bool:
    name = spelled(expander.expanded(expander.stream.until([r"\endcsname"]) or []))
    return expander.is_defined("\\" + name.replace(" ", ""))


def _choose(test: _Test, branches: str, expander: Expander, token: Piece) -> None:
    """Make a test, take its branches as arguments, and keep the one that its answer picks."""
    answer = test(expander)
    taken = {letter: expander.stream.argument() for letter in branches}
    yes, no = taken.get("T", []), taken.get("F", [])
    if answer is None:
        opener, middle, closer = expander.supply(rf"{_UNKNOWN}\else\fi", token)
        expander.stream.put([opener, *yes, middle, *no, closer])
    else:
        expander.stream.put(yes if answer else no)


def _ifnextchar(expander: Expander, token: Piece) -> None:
    stream, is_star = expander.stream, token.text == r"\@ifstar"
    wanted = "*" if is_star else spelled(stream.argument())
    yes, no = stream.argument(), stream.argument()
    found = stream.accept(wanted) if is_star else stream.upcoming() == wanted
    stream.put(yes if found else no)


def _written(expander: Expander) -> str:
    return spelled(expander.stream.argument()).strip()


def _undecided(expander: Expander) -> None:
    expander.stream.argument()


def _flag(pattern: str, expander: Expander) -> bool | None:
    macro = expander.macros.current.get(pattern.format(expander.word()))
    return _TRUTH.get(macro.body) if macro else None


def _ifthen(expander: Expander) -> bool | None:
    r"""Return the answer to the test of `\ifthenelse`, if it is a single one."""
    stream = expander.stream
    with stream.confined_to(stream.argument()):
        is_negated = stream.accept(r"\not") or stream.accept(r"\NOT")
        test = _IFTHEN_TESTS.get(stream.upcoming())
        if test:
            stream.single()
        answer = (test or _ifnum)(expander)
        return None if answer is None or stream.upcoming() else answer != is_negated


_TESTS: Mapping[str, _Test] = {
    r"\iftrue": lambda _: True,
    r"\iffalse": lambda _: False,
    r"\ifpdf": lambda _: True,
    r"\ifmmode": lambda expander: expander.in_maths,
    r"\if": _if,
    r"\ifx": _ifx,
    r"\ifnum": _ifnum,
    r"\ifodd": lambda expander: None if (n := _number(expander)) is None else n % 2 == 1,
    r"\ifdefined": lambda expander: expander.is_defined(expander.stream.single().text),
    r"\ifcsname": _ifcsname,
    _UNKNOWN: lambda _: None,
}
_ARGUMENT_TESTS: Mapping[str, _Test] = {
    "Boolean": lambda expander: _written(expander) == TRUE,
    "NoValue": lambda expander: _written(expander) == NO_VALUE,
    "Value": lambda expander: _written(expander) != NO_VALUE,
    "Blank": lambda expander: not _written(expander),
}
_BRACED_TESTS: Mapping[str, _Test] = {
    r"\ifthenelse": _ifthen,
    r"\ifbool": partial(_flag, r"\if{}"),
    r"\iftoggle": partial(_flag, r"\if{}@toggle"),
    r"\nottoggle": _negated(partial(_flag, r"\if{}@toggle")),
    r"\ifblank": _ARGUMENT_TESTS["Blank"],
    r"\ifstrempty": _ARGUMENT_TESTS["Blank"],
    r"\ifstrequal": lambda expander: _written(expander) == _written(expander),
    r"\ifdefempty": lambda expander: not expander.word(),
    r"\ifdef": lambda expander: expander.is_defined(_written(expander)),
    r"\ifundef": lambda expander: not expander.is_defined(_written(expander)),
    r"\ifcsdef": lambda expander: expander.is_defined("\\" + expander.word()),
    **dict.fromkeys([r"\IfFileExists", r"\@ifpackageloaded", r"\@ifclassloaded"], _undecided),
    r"\@ifundefined": lambda expander: not expander.is_defined("\\" + expander.word()),
}
_IFTHEN_TESTS: Mapping[str, _Test] = {
    r"\boolean": _BRACED_TESTS[r"\ifbool"],
    r"\equal": lambda expander: expander.word() == expander.word(),
    r"\isempty": _ARGUMENT_TESTS["Blank"],
    r"\isundefined": _BRACED_TESTS[r"\ifundef"],
}

#: Each expands onto the expander's stream, or returns a token that marks an undecided branch.
CONDITIONALS: Mapping[str, Callable[[Expander, Piece], Piece | None]] = {
    **{name: partial(_open, test) for name, test in _TESTS.items()},
    **{name: partial(_choose, test, "TF") for name, test in _BRACED_TESTS.items()},
    **{
        rf"\If{name}{branches}": partial(_choose, test, branches)
        for name, test in _ARGUMENT_TESTS.items()
        for branches in ("TF", "T", "F")
    },
    r"\@ifnextchar": _ifnextchar,
    r"\@ifstar": _ifnextchar,
    r"\unless": _unless,
    r"\ifcase": _ifcase,
    r"\or": _else,
    r"\else": _else,
    r"\fi": _fi,
}
