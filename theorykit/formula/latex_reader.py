r"""Reads LaTeX. Whatever is unknown, or has two readings, is refused.

>>> from theorykit.formula.plain import to_plain
>>> to_plain(read_latex(r"\sum_{k=0}^n \binom nk p^k (1-p)^{n-k} = 1"))
'sum(binomial(n, k)*p^k*(1 - p)^(n - k), k, 0, n) = 1'
"""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from itertools import accumulate

from theorykit.formula.latex.source import Piece, pieces
from theorykit.formula.latex_grammar import LatexReader
from theorykit.formula.latex_lexer import lex
from theorykit.formula.latex_rows import GAP, join_rows
from theorykit.formula.latex_words import gather_names
from theorykit.formula.limits import check_length, check_nesting
from theorykit.formula.tokens import (
    Token,
    is_symbol,
    nesting,
    number_names,
)
from theorykit.terms import (
    Node,
)

_DELIMITED = re.compile(r"\s*(?:(\$\$?)|\\[(\[])(.*?)(?(1)\1|\\[)\]])\s*", re.DOTALL)
_TAIL = re.compile(r"[,.;]*(_?(T|\(T\))|_\(x\))?[,.;]*$")
_CONDITIONAL = re.compile(r"(?i)\b(if|for|when|whenever|where|unless|provided|mod|modulo)\b")


def read_latex(text: str, numbers: Collection[str] = ()) -> Node:
    """The tree of a LaTeX formula. Each of `numbers` is known to be one name, and a number."""
    check_length(text)
    source = pieces(text)
    if delimited := _DELIMITED.fullmatch(text):
        source = [piece for piece in source if piece.start in range(*delimited.span(2))]
    tokens = [
        token._replace(text="=") if is_symbol(token, (":=",)) else token
        for token in _without_remark(tokenize(text, source, numbers))
    ]
    return LatexReader(text, tokens, number_names(tokens).union(numbers)).formula()


def tokenize(text: str, source: Sequence[Piece], names: Collection[str] = ()) -> list[Token]:
    """The tokens of the pieces of `text`, with whole names and without layout."""
    tokens = lex(source)
    depths = list(accumulate(map(nesting, tokens), initial=0))
    check_nesting(max(depths) - min(depths))
    return join_rows(gather_names(text, tokens, names))


def _without_remark(tokens: list[Token]) -> list[Token]:
    """Drop trailing punctuation, and a trailing label or remark that sets no condition."""
    shape = "".join(map(_shape, tokens[-12:]))
    tail = _TAIL.search(shape)
    dropped = tokens[len(tokens) - len(tail.group()) :] if tail else []
    for at, token in enumerate(dropped):
        apart = at > 0 or token.text.strip().startswith("(")
        if token.kind == "prose" and (_CONDITIONAL.search(token.text) or not apart):
            return tokens
    return tokens[: len(tokens) - len(dropped)]


def _shape(token: Token) -> str:
    """One character for a token: `T` for text, `_` for a gap, `x` for a number or a name."""
    if token.kind != "symbol":
        return "T" if token.kind == "prose" else "x"
    return "_" if token.text == GAP else token.text if token.text in tuple("(),.;") else "?"
