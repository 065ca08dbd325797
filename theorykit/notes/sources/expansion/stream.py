"""The tokens that are still to be read, and the ways of taking arguments from them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from theorykit.errors import LimitError
from theorykit.formula.latex.source import Piece
from theorykit.notes.sources.expansion.tokens import END, PAR, characters, is_comment, is_run

_NO_ARGUMENT = ("", "}", "$", PAR)


class Stream:
    """Tokens, none of them expanded. Those that are put back come first.

    `size` is the length of their text. The tokens that may be put back are a multiple of it, so
    reading takes linear time whatever the macros do.
    """

    def __init__(self, source: Iterable[Piece], size: int) -> None:
        self.size = size
        #: The last token that was taken as an argument or a delimiter.
        self.last = END
        #: Whether an argument was looked for and not found.
        self.fell_short = False
        #: Comments that stood between a command and its argument.
        self.passed: list[Piece] = []
        self._source: Iterator[Piece] = iter(source)
        self._pending: list[Piece] = []  # in reverse
        self._allowance = 50 * size + 500_000

    def take(self) -> Piece:
        """Return the next token, or `END`."""
        return self._pending.pop() if self._pending else next(self._source, END)

    def put(self, tokens: Sequence[Piece]) -> None:
        """Have some tokens read next."""
        self._allowance -= len(tokens)
        if self._allowance < 0:
            raise LimitError("its macros expand past the limit, or its braces are never closed")
        self._pending += reversed(tokens)

    def drop_from(self, start: int) -> None:
        """Drop the next tokens, as long as they come from the macro that is called at an offset."""
        while self._pending and self._pending[-1].start == start:
            self._pending.pop()

    @contextmanager
    def confined_to(self, tokens: Sequence[Piece]) -> Iterator[None]:
        """Give only some tokens for a while, and then go on as before."""
        outer = self._source, self._pending, self.last
        self._source, self._pending = iter(tokens), []
        try:
            yield
        finally:
            self._source, self._pending, self.last = outer

    def peek(self) -> Piece:
        """Return the very next token, and leave it."""
        if (token := self.take()) is not END:
            self._pending.append(token)
        return token

    def upcoming(self) -> str:
        """Return the text of what `single` would take, and leave it."""
        spaces = self._spaces()
        token = self.peek()
        self._pending += reversed(spaces)
        return token.text[0] if is_run(token) else token.text

    def accept(self, text: str) -> bool:
        """Take a token if it comes next, spaces apart."""
        if found := self.upcoming() == text:
            self.single()
        return found

    def single(self) -> Piece:
        """Take the next token that is no space or comment."""
        self.passed += filter(is_comment, self._spaces())
        return self.character()

    def character(self) -> Piece:
        """Take the very next token. Of a run of words, take the first letter."""
        token = self.take()
        if is_run(token):
            token, *rest = characters(token)
            self._pending += reversed(rest)
        self.last = token if token.text else self.last
        return token

    def argument(self) -> list[Piece]:
        """Take what a pair of braces holds, or else one token. If there is neither, take none."""
        if self.upcoming() in _NO_ARGUMENT:
            self.fell_short = True
            return []
        token = self.single()
        if token.text != "{":
            return [token]
        inside = self.until(["}"])
        if inside is None:
            self.put([token])
        return inside or []

    def option(self, opener: str = "[", closer: str = "]") -> list[Piece] | None:
        """Take an argument between two marks, if one comes next."""
        if self.upcoming() != opener:
            return None
        token = self.single()
        inside = self.until([closer], opener)
        if inside is None:
            self.put([token])
        return inside

    def until(self, closer: Sequence[str], opener: str = "") -> list[Piece] | None:
        """Take the tokens up to a closer that is outside all braces, and pass it.

        Each `opener` on the way has a closer of its own. If the enclosing braces or the text end
        first, nothing is taken.
        """
        taken: list[Piece] = []
        depth = nested = 0
        take = self.take if closer[0][0] in "\\}]" and len(closer) == 1 else self.character
        while (token := take()).text:
            taken.append(token)
            text = token.text
            if depth == 0 and text == closer[-1]:
                if not nested and [one.text for one in taken[-len(closer) :]] == list(closer):
                    self.last = token
                    return taken[: -len(closer)]
                nested -= nested > 0
            elif text == "{":
                depth += 1
            elif text == "}" and (depth := depth - 1) < 0:
                break
            elif depth == 0 and text == opener:
                nested += 1
        self.put(taken)
        self.fell_short = True
        return None

    def _spaces(self) -> list[Piece]:
        spaces = []
        while (token := self.take()).text == " " or is_comment(token):
            spaces.append(token)
        if token is not END:
            self._pending.append(token)
        return spaces
