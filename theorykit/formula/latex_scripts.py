r"""Folds accents, subscripts, primes and stars into names: `\hat{y}_i` is `y_hat_i`."""

from __future__ import annotations

import re
from collections.abc import Sequence

from theorykit.formula.latex.names import ACCENTS, OPERATORS, SIGNS
from theorykit.formula.names import FUNCTIONS
from theorykit.formula.tokens import Token, group_end

_ACCENTS = frozenset(f"\\{suffix}" for suffix in ACCENTS.values())
_SCORE = re.compile("(?i)[ -]?(?:score|measure) ?")


def without_idle_braces(tokens: Sequence[Token]) -> list[Token]:
    """Drop `{}`, and the braces of `{=}` and `{x}`, unless they hold a command's argument."""
    kept: list[Token] = []
    arguments: list[int] = []  # for each open brace, how many arguments are due from it on
    due = 0
    for token in tokens:
        text = token.text if token.kind == "symbol" else ""
        kept.append(token)
        if text == "{":
            arguments.append(due)
            due = 0
        elif text == "}" and arguments:
            held = arguments.pop()
            due = max(0, held - 1)
            if not held and kept[-2].text == "{":
                del kept[-2:]
            elif not held and len(kept) > 2 and kept[-3].text == "{":
                kept[-3:] = [kept[-2]]
        elif text in (r"\frac", r"\binom"):
            due = 2
        else:
            due = int(text in ("^", "_", r"\sqrt", "]", *_ACCENTS) or token.kind == "function")
    return kept


def with_subscripts_spelled(tokens: Sequence[Token]) -> list[Token]:
    """Make each simple subscript of a name one symbol, such as `_out`, right after the name."""
    kept: list[Token] = []
    at = 0
    while at < len(tokens):
        token = tokens[at]
        at += 1
        owner = _owner(kept) if (token.kind, token.text) == ("symbol", "_") else None
        stop = group_end(tokens, at) if owner is not None else at
        if owner is not None and (suffix := _suffix(tokens[at:stop])):
            kept.insert(
                owner + 1, Token("symbol", f"_{suffix}", token.start, tokens[stop - 1].stop)
            )
            at = stop
        else:
            kept.append(token)
    return kept


def _owner(kept: Sequence[Token]) -> int | None:
    """Where the name ends that a subscript after these tokens belongs to."""
    at = len(kept) - 1
    while at >= 0 and kept[at].text == "'":
        at -= 1
    if at >= 0 and kept[at].text == "}":
        opener = _group_start(kept, at)
        mark = kept[opener - 1].text if opener else ""
        if mark in _ACCENTS:
            return at
        at = opener - 2 if mark == "^" else -1
        if at >= 0 and kept[at].text == "}" and kept[_group_start(kept, at) - 1].text in _ACCENTS:
            return at
    if at < 0 or kept[at].kind not in ("letters", "words"):
        return at if at >= 0 and kept[at].kind == "name" else None
    return None if kept[at].text in FUNCTIONS or kept[at].text in OPERATORS else at


def _group_start(tokens: Sequence[Token], closer: int) -> int:
    depth = 0
    for at in range(closer, -1, -1):
        depth += (tokens[at].text == "}") - (tokens[at].text == "{")
        if not depth:
            return at
    return 0


def _suffix(group: Sequence[Token]) -> str:
    """The ASCII for a subscript of names, numbers, commas and signs; otherwise ""."""
    parts = []
    for token in group:
        if token.kind == "symbol" and token.text in ("{", "}", ",", "_"):
            continue
        if token.kind == "symbol" and not re.fullmatch("[0-9,]+|[-+]", token.text):
            return ""
        parts += SIGNS.get(token.text, token.text).replace(",", " ").split()
    suffix = "_".join(parts)
    return suffix if re.fullmatch("[A-Za-z0-9_]+", suffix) else ""


def decorated(tokens: Sequence[Token]) -> list[Token]:
    """Fold accents, subscripts, primes and stars into the names that bear them."""
    kept: list[Token] = []
    for token in tokens:
        if kept and kept[-1].text in ("F_1", "F1", "F_beta") and _SCORE.fullmatch(token.text):
            continue
        kept.append(token)
        while (folded := _fold(kept[-5:])) is not None:
            count, name = folded
            kept[-count:] = [kept[-count]._replace(kind="name", text=name, stop=token.stop)]
    return kept


def _fold(tail: Sequence[Token]) -> tuple[int, str] | None:
    """How many tokens at the end make one name, and that name."""
    shape = ["name" if token.kind == "name" else token.text for token in tail]
    if shape[-3:] == ["{", "name", "}"] and len(shape) > 3 and shape[-4] in _ACCENTS:
        stem, mark, rest = tail[-2].text.partition("_")
        return 4, f"{stem}_{shape[-4][1:]}{mark}{rest}"
    if shape[-2:-1] == ["name"] and tail[-1].kind == "symbol" and re.fullmatch("_.+|'", shape[-1]):
        return 2, tail[-2].text + ("_prime" if shape[-1] == "'" else shape[-1])
    if shape[:3] == ["name", "^", "{"] and shape[3:] in (["*", "}"], [r"\star", "}"], ["'", "}"]):
        return 5, tail[0].text + ("_prime" if shape[3] == "'" else "_star")
    return None
