"""The part of the lexer that tells, by its font, a word from letters and prose from a name."""

from __future__ import annotations

import re
import string
from abc import ABC, abstractmethod
from collections.abc import Sequence

from theorykit.formula.latex.names import ACCENTS, CONNECTIVES, OPERATORS
from theorykit.formula.latex.parsing import commands
from theorykit.formula.latex.source import Cursor, Piece, spelling
from theorykit.formula.limits import check_nesting
from theorykit.formula.names import FUNCTIONS
from theorykit.formula.tokens import Font, Kind, Token

_FONTS = (
    commands.WORD_FONTS | commands.SCRIPT_FONTS | commands.BOLD_FONTS | commands.BLACKBOARD_FONTS
)
#: Entropy and divergence, which some set in blackboard bold.
_INFORMATION = ("H", "KL")
_LETTERS = frozenset(string.ascii_letters)


class FontLexer(Cursor, ABC):
    """Takes pieces, and emits the tokens that they make."""

    def __init__(self, source: Sequence[Piece], depth: int) -> None:
        super().__init__(source)
        self.depth, self.spaced = depth, False
        self.tokens: list[Token] = []

    def emit(self, kind: Kind, text: str, first: Piece) -> None:
        """Add a token that runs from a piece to the last one taken."""
        last = self.source[self.at - 1]
        stop = first.stop if last is first else max(first.stop, last.stop)
        self.tokens.append(Token(kind, text, first.start, stop, self.spaced))
        self.spaced = False

    def deeper(self) -> int:
        """Return the depth of an argument, which must be within the limit."""
        check_nesting(self.depth + 1)
        return self.depth + 1

    @abstractmethod
    def lex(self, inside: Sequence[Piece]) -> list[Token]:
        """Return the tokens of an argument."""

    @abstractmethod
    def braced_argument(self) -> None:
        """Take an argument, and emit it between braces."""

    def font(self, text: str, first: Piece) -> bool:
        """Deal with a font or an accent, and say whether `text` is one."""
        if text in commands.TEXT_FONTS:
            inside = self.argument()
            is_switched = spelling(inside[:1]) == r"\bf"
            letter = [x for x in inside[is_switched:] if x.text not in " {}"]
            if (is_switched or text == r"\textbf") and len(letter) == 1:
                self.in_font("bold", letter, first)
            else:
                self.text(inside, first)
        elif text in _FONTS:
            self.accept("*")
            self.styled(text, self.argument(), first)
        elif text in ACCENTS:
            self.emit("symbol", f"\\{ACCENTS[text]}", first)
            self.braced_argument()
        else:
            return False
        return True

    def styled(self, font: str, inside: Sequence[Piece], first: Piece) -> None:
        """Take the argument of a font command."""
        word = spelling(inside).strip()
        if font in commands.BLACKBOARD_FONTS and word in _INFORMATION:
            self.emit("name", word, first)
        elif font in commands.BLACKBOARD_FONTS:
            self.emit("symbol", rf"\mathbb{{{word}}}", first)
        elif font in commands.BOLD_FONTS and not re.fullmatch(r"[A-Za-z ]{2,}|[0-9.]{2,}", word):
            self.in_font("bold", inside, first)
        elif font in commands.SCRIPT_FONTS:
            self.in_font("script", inside, first)
        elif (
            font == r"\operatorname"
            and word.isalpha()
            and word not in (*FUNCTIONS, "d")
            and is_letter(self.skip_spaces())
        ):
            self.emit("symbol", f"\\{word}", first)  # applied to what follows
        elif font == r"\mathit" and (word in OPERATORS or word in CONNECTIVES):
            self.emit("name", word, first)
        elif re.fullmatch(r"(?:[A-Za-z0-9 .~+*/()-]|\\[_, ;])*", word):
            self.text([piece for piece in inside if piece.text != " "], first)
        else:
            self.upright(inside)

    def in_font(self, font: Font, inside: Sequence[Piece], first: Piece) -> None:
        """Take mathematics whose letters, apart from those in scripts, are in a font."""
        tokens, scripted = self.lex(inside), False
        stop = self.source[self.at - 1].stop
        if len(tokens) == 1:
            tokens = [tokens[0]._replace(start=first.start, stop=stop, spaced=self.spaced)]
        for at, token in enumerate(tokens):
            scripted |= token.text in ("_", "^")
            token = token if scripted or token.kind == "symbol" else token._replace(font=font)
            token = token.reaching(first.start, first.start) if at == 0 else token
            self.tokens.append(
                token.reaching(token.start, stop) if at == len(tokens) - 1 else token
            )
        self.spaced = False

    def upright(self, inside: Sequence[Piece]) -> None:
        """Mathematics in which letters in a row are one word."""
        for token in self.lex(inside):
            self.tokens.append(token._replace(kind="words") if token.kind == "letters" else token)

    def text(self, inside: Sequence[Piece], first: Piece) -> None:
        """Text is words, unless it is arithmetic on single words. It may hold `$...$` in turn."""
        parts: list[list[Piece]] = [[]]
        for piece in inside:
            if piece.text in ("$", r"\(", r"\)"):
                parts.append([])
            elif piece.text not in ("{", "}") or len(parts) % 2 == 0:
                parts[-1].append(
                    piece._replace(text=" ") if piece.text in commands.SPACES else piece
                )
        for position, part in enumerate(parts):
            said = spelling(part).replace(r"\_", "_")
            if position % 2:
                self.tokens += self.lex(part)
            elif not said.strip():
                self.spaced = True
            elif len(parts) > 1:
                self.emit("prose", said, first)
            elif _is_arithmetic(said):
                self.upright(part)
            else:
                self.emit("words", said, first)


def is_letter(text: str) -> bool:
    """Return whether a piece is one Latin letter."""
    return text in _LETTERS


def _is_arithmetic(text: str) -> bool:
    """Whether text is like `TP + FP` or `0.5`, and not like `F-score` or `(by parts)`."""
    if not re.fullmatch(r"(?:[A-Za-z0-9 .,()+*/×=<>-]|\\%)+", text):
        return False
    if re.search(r"[A-Za-z] +[A-Za-z0-9]|[a-z]-[A-Za-z]|-[A-Za-z][a-z]|[A-Za-z][.,]", text):
        return False
    return (
        re.search("[-+*/×=<>]", text) is not None or re.fullmatch(r"[0-9.,\\% ]+", text) is not None
    )
