"""Finds the italic `E` that is an expectation, as in `EX^2 - (EX)^2` and `E(X + c) = EX + c`."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence

from theorykit.formula.latex.parsing.words import split_run
from theorykit.formula.names import RANDOM
from theorykit.formula.tokens import Token, nesting

#: Letters in a row such as `aEX` and `EXEY`. Words such as `MSE` and `ERM` are not of this form.
_RUN = re.compile("[a-z]{0,2}[XYZ]?(?:E(?:[XYZUVW]{1,2}|[STNefg])?)+")
_BRACKET, _FUNCTION, _ESTIMATE, _NOTHING = "(", "f", r"\hat", ""
_COMMANDS = (r"\frac", r"\sqrt", r"\bar", r"\sum", r"\prod", r"\sup", r"\inf", r"\int")


def with_means_upright(tokens: Sequence[Token], declared: Collection[str]) -> Sequence[Token]:
    r"""Return the tokens with `\mathrm{E}` for `E`, if that letter is used only as an operator.

    It must always have an operand, and one of them must look random: `X` or its like, an
    estimate, a function in a formula that holds such a letter, or any capital if another operand
    is in brackets.
    """
    if not any(_holds_a_mean(token, declared) for token in tokens):
        return tokens
    parts = [part for token in tokens for part in _parts(token, declared)]
    followers = zip(parts, [*parts[1:], None], strict=True)
    operands = {_operand(after) for part, after in followers if _holds_a_mean(part, declared)}
    looks_random = (
        operands & RANDOM
        or _ESTIMATE in operands
        or (_FUNCTION in operands and any(map(_holds_a_random_letter, parts)))
        or (_BRACKET in operands and any(map(str.isupper, operands)))
    )
    if _NOTHING in operands or not looks_random:
        return tokens
    return [
        x._replace(kind="name", font="upright") if _holds_a_mean(x, declared) else x for x in parts
    ]


def _holds_a_mean(token: Token, declared: Collection[str]) -> bool:
    is_italic = token.kind == "letters" and not token.font
    return is_italic and _RUN.fullmatch(token.text) is not None and token.text not in declared


def _holds_a_random_letter(token: Token) -> bool:
    return not RANDOM.isdisjoint(token.text if token.kind == "letters" else [token.text])


def _parts(token: Token, declared: Collection[str]) -> Iterator[Token]:
    if len(token.text) > 1 and _holds_a_mean(token, declared):
        yield from (part._replace(kind="letters") for part in split_run(token, list(token.text)))
    else:
        yield token


def _operand(token: Token | None) -> str:
    """Return the name that a token starts with, or whether it starts a function or a bracket."""
    if token is None:
        return _NOTHING
    if token.text == _ESTIMATE:
        return _ESTIMATE
    if token.kind == "function" or token.text in ("e", "f", "g", *_COMMANDS):
        return _FUNCTION
    if token.kind in ("letters", "name"):
        return token.text[0] if token.kind == "letters" else token.text
    return _BRACKET if nesting(token) > 0 or token.text in ("|", r"\lvert", r"\|") else _NOTHING
