"""The tokens that both readers work on, and what can be told from a run of them."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from theorykit.formula.names import CONVENTIONAL, KEYWORDS
from theorykit.terms import MIRRORED

#: "letters" (bare, in a row) and "words" (set as text) are LaTeX that is not yet told apart.
Kind: TypeAlias = Literal[
    "number", "name", "function", "symbol", "prose", "letters", "words", "end"
]

#: "variant" is the other form of a Greek letter, such as `\varphi`.
Font: TypeAlias = Literal["", "upright", "script", "bold", "variant"]

CLOSERS: Mapping[str, str] = {
    **dict(zip("([{⌊⌈", ")]}⌋⌉", strict=True)),
    r"\{": r"\}",
    r"\lvert": r"\rvert",
}


class Token(NamedTuple):
    """A piece of a formula, in a standard spelling, and where it stands in the text."""

    kind: Kind
    text: str
    start: int
    stop: int
    spaced: bool = False  # whether the writer put visible space before it
    font: Font = ""
    #: The source that it stands for, with any braces or commands that only dress it.
    reach: tuple[int, int] | None = None
    #: The tokens of a subscript that has been spelled as one symbol, such as `_t_plus_1`.
    inner: tuple[Token, ...] = ()

    def reaching(self, start: int, stop: int) -> Token:
        """Return the token with its reach widened to cover a stretch of the source."""
        first, last = self.reach or (self.start, self.stop)
        return self._replace(reach=(min(first, start), max(last, stop)))


def is_symbol(token: Token, symbols: Collection[str]) -> bool:
    """Whether the token is one of the symbols, and not a word that is spelled the same."""
    return token.kind == "symbol" and token.text in symbols


def group_end(tokens: Sequence[Token], opener: int) -> int:
    """The index just past the bracket that closes the one at `opener`, of whatever shape."""
    depth = 0
    for at in range(opener, len(tokens)):
        depth += nesting(tokens[at])
        if depth <= 0:
            return at + 1
    return len(tokens)


def nesting(token: Token) -> int:
    """1 for a token that opens a bracket or an environment, -1 for one that closes it, else 0."""
    return _nesting(token.text) if token.kind == "symbol" else 0


@lru_cache(maxsize=1024)
def _nesting(symbol: str) -> int:
    if symbol in CLOSERS or symbol.startswith((r"\begin{", r"\langle")):
        return 1
    return -(symbol in CLOSERS.values() or symbol.startswith((r"\end{", r"\rangle")))


def holds_sum(tokens: Sequence[Token], bracket: int) -> bool:
    """Whether the bracket at that index holds one sum or difference, rather than a list."""
    depth, found, in_bars = 0, False, False
    for at in range(bracket, len(tokens)):
        kind, text, *_ = tokens[at]
        if kind != "symbol":
            continue
        depth += (text in CLOSERS) - (text in CLOSERS.values())
        if depth == 0:
            break
        if depth == 1:
            if text in (",", ";", ":", "‖", "in", *MIRRORED, *KEYWORDS):
                return False
            in_bars ^= text == "|"
            follows_term = tokens[at - 1].text not in (*CLOSERS, "*", "/", "^")
            found |= text in ("+", "-") and follows_term and not in_bars
    return found and not in_bars


def number_names(tokens: Sequence[Token]) -> frozenset[str]:
    """The conventional numbers, and the names that stand somewhere with no bracket after them."""
    following = [*(token.text for token in tokens[1:]), ""]
    return CONVENTIONAL.union(
        token.text
        for token, after in zip(tokens, following, strict=False)
        if token.kind == "name" and after not in ("(", "[", r"\{")
    )
