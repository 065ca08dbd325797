r"""Cuts TeX source into tokens.

Three tokens are longer than TeX's. A comment is one, so that a directive is hidden with the text
around it. So are `\begin{name}` and `\end{name}`. And so, for speed, is a run of words in a file,
until `characters` is asked to cut it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from theorykit.formula.latex.source import Piece

#: What a stream gives when it has no more.
END = Piece("", 0, 0)
#: A blank line.
PAR = r"\par"
#: Stands for verbatim text, an address, or the code of a knitr document.
VERBATIM = r"\verbatimtext"

_TOKEN = r"""[^\\\s%<] | (?P<space>\s+)
  | (?P<verbatim>(?<!\\def)\\(?:verb\*?|lstinline)(?P<mark>[^A-Za-z@\s{}\[\\]).{0,500}?(?P=mark)
      | (?<!\\def)\\(?:url|href|Sexpr|lstinline(?:\[[^\]\n]*\])?|mintinline\{\w+\})\{[^{}\n]*\}
      | ^<<.{0,500}>>=.*(?:\n(?![ \t]*@[ \t]*(?:%.*)?$).*)*(?:\n[ \t]*@)?)
  | \\(?:begin|end)@?\{[\w*@-]+\} | \\[A-Za-z@]+ | \\. | %.* | ."""
_CHARACTERS = re.compile(_TOKEN, re.VERBOSE | re.MULTILINE)
_WORDS = re.compile(
    rf"[^\W\d_](?:[\w,.;:() ]{{0,200}}[\w,.;:()])? | {_TOKEN}", re.VERBOSE | re.MULTILINE
)
_COMMAND_WORD = re.compile(r"\\[A-Za-z@]+")
_ENVIRONMENT = re.compile(r"\\(begin|end)(@?)\{(.*)\}")


class Final(Piece):
    """A token that is not to be expanded again."""

    __slots__ = ()


class Constructed(Piece):
    r"""A command made by `\csname`, which equals `\relax` if it has no meaning."""

    __slots__ = ()


def tokens(text: str, start: int = 0, in_runs: bool = True) -> Iterator[Piece]:
    r"""Yield the tokens of a text from an offset.

    >>> [token.text for token in tokens("So, it is \\begin{a}% b\n\n")]
    ['So, it is', ' ', '\\begin{a}', '% b', '\\par']
    """
    for match in (_WORDS if in_runs else _CHARACTERS).finditer(text, start):
        kind, found = match.lastgroup, match.group()
        if kind == "space":
            found = PAR if found.count("\n") > 1 else " "
        elif kind == "verbatim":
            found = VERBATIM
        elif found == "\\":  # before a line end
            found = "\\ "
        yield Piece(found, *match.span())


@lru_cache(4096)
def texts(text: str) -> tuple[str, ...]:
    """Return the tokens of a macro's body, without its comments."""
    return tuple(token.text for token in tokens(text, in_runs=False) if not is_comment(token))


def is_comment(token: Piece) -> bool:
    """Return whether a token is a comment."""
    return token.text.startswith("%")


def is_run(token: Piece) -> bool:
    """Return whether a token is a run of words."""
    return len(token.text) > 1 and token.text[0].isalnum()


def is_command_word(text: str) -> bool:
    """Return whether a token is a backslash and letters, after which TeX passes over spaces."""
    return _COMMAND_WORD.fullmatch(text) is not None


def environment(text: str) -> tuple[str, bool, str] | None:
    r"""Return the parts of `\begin{name}` or `\end{name}`: the word, whether `@` follows, the name.

    `\begin@{name}` and `\end@{name}` stand around the code of an environment that was expanded.
    """
    match = _ENVIRONMENT.fullmatch(text)
    return (match[1], bool(match[2]), match[3]) if match else None


def characters(run: Piece) -> list[Piece]:
    """Return the single tokens of a run of words."""
    return [Piece(text, at, at + 1) for at, text in enumerate(run.text, run.start)]


def spelled(source: Iterable[Piece]) -> str:
    r"""Return text that has these tokens. A comment takes the line end after it along, as in TeX.

    >>> spelled([Piece(r"\pi", 0, 3), Piece("r", 5, 6)])
    '\\pi r'
    """
    parts, before = [], ""
    for text, _, _ in source:
        if text[0].isalpha() and is_command_word(before):
            parts.append(" ")
        if not (text.startswith("%") or (text == " " and before.startswith("%"))):
            parts.append(text)
        before = text
    return "".join(parts)
