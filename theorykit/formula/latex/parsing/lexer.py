r"""Turns pieces of LaTeX into tokens: drops what is only layout, and braces every argument.

It never refuses. What it does not know becomes a symbol that the reader will not accept, so that
the parts of a formula around it can still be found.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from theorykit.formula.latex.parsing import commands
from theorykit.formula.latex.parsing.fonts import FontLexer, is_letter
from theorykit.formula.latex.parsing.numbers import take_number
from theorykit.formula.latex.parsing.prescripts import Prescript, prescript_at
from theorykit.formula.latex.source import Piece, spelling
from theorykit.formula.names import SUBSCRIPTS, SUPERSCRIPTS
from theorykit.formula.tokens import Token
from theorykit.terms import MIRRORED

_ARGUMENTS = {r"\frac": 2, r"\binom": 2, r"\sqrt": 1, "^": 1, "_": 1}
_SIGNS = frozenset([*MIRRORED, *commands.ARROWS, *commands.OTHER_RELATIONS])
_NARROW = re.compile(r"-.*|0?\.[0-9]+ ?e[mx]|[0-9](\.[0-9]+)? ?pt|[0-2] ?mm")
_LABEL = re.compile(r"(?:[1-9][0-9]*(?:\.[0-9]+)*|\*+)\) ?(?:$|\\\\|\\end)")
_LONGEST_LABEL = 12
#: In typed blanks, the width of a command such as `\;`, and the least gap before a line's number.
_SPACE_WIDTH, _LABEL_GAP = 2, 4
_INTEGRALS = {r"\iint": 2, r"\iiint": 3}
_ANNOTATED = (r"\overset", r"\underset", r"\stackrel")
#: Over a sign, these say that it holds in distribution, up to a constant, or only perhaps.
_LOOSENING = frozenset(
    ["?", "!", "d", "D", "p", "P", "a.s.", ".", "c", "C", "+", "+c", "+C", "const"]
)
#: The commonest symbols, which need not be looked for among the commands.
_PUNCTUATION = frozenset("()[]{}+-*/=<>,;|&")
_DIGITS = frozenset("0123456789")
_DIGRAPH_STARTS = frozenset(digraph[0] for digraph in commands.DIGRAPHS)
_BRACKET_DEPTHS = {"(": 1, "[": 1, r"\{": 1, ")": -1, "]": -1, r"\}": -1}


def lex(source: Sequence[Piece], depth: int = 0) -> list[Token]:
    r"""The tokens of some pieces, before letters are gathered into names.

    >>> from theorykit.formula.latex.source import pieces
    >>> " ".join(token.text for token in lex(pieces(r"\tfrac12 \leq \big(x^2\big)")))
    '\\frac { 1 } { 2 } <= ( x ^ { 2 } )'
    """
    lexer = _Lexer(source, depth)
    while lexer.skip_spaces():
        lexer.item()
    return lexer.tokens


@lru_cache(maxsize=1024)  # an edit leaves most arguments in a side as they were
def _argument(source: tuple[Piece, ...], depth: int) -> tuple[Token, ...]:
    return tuple(lex(source, depth))


def _is_a_space(piece: Piece) -> bool:
    return piece.text == " " or piece.text in commands.SPACES


class _Lexer(FontLexer):
    def __init__(self, source: Sequence[Piece], depth: int) -> None:
        super().__init__(source, depth)
        self.brackets = 0
        self.environments: list[str] = []

    @property
    def has_cells(self) -> bool:
        """Whether rows and cells mean something here, and do not only lay the formula out."""
        return bool(self.environments) and self.environments[-1] in ("cases", "matrix", "vmatrix")

    def lex(self, inside: Sequence[Piece]) -> list[Token]:
        return list(_argument(tuple(inside), self.deeper()))

    def item(self, alone: bool = False) -> None:
        """Take one thing. As an argument without braces, a digit or letter stands `alone`."""
        first = self.take()
        text = commands.SYMBOLS.get(first.text, first.text)
        if is_letter(text):
            self.letters(first, alone)
        elif text in _PUNCTUATION:
            self.symbol(text, first)
        elif text in _DIGITS and alone:
            self.emit("number", text, first)
        elif text in _DIGITS or (text == "." and self.peek() in _DIGITS):
            self.at -= 1
            self.emit(*take_number(self, in_brackets=self.brackets > 0), first)
        elif text in commands.NAMES:
            self.emit("name", commands.NAMES[text], first)
            if text in commands.VARIANT_LETTERS:
                self.tokens[-1] = self.tokens[-1]._replace(font="variant")
        elif text in commands.FUNCTION_COMMANDS:
            self.emit("function", text[1:], first)
        elif text in ("^", "_") and (found := prescript_at(self.source, self.at - 1)):
            self.prescript(found, first)
        elif text in _ARGUMENTS:
            self.with_arguments(text, first)
        elif text in _INTEGRALS:
            for _ in range(_INTEGRALS[text]):
                self.emit("symbol", r"\int", first)
        elif text == "√":
            self.typed_root(first)
        elif text in SUPERSCRIPTS or text in SUBSCRIPTS:
            self.typed_script(first)
        elif not (self.layout(text, first) or self.font(text, first)):
            self.symbol(text, first)

    def letters(self, first: Piece, alone: bool) -> None:
        r"""Letters in a row. `batch\_size` is one word, and `R_emp` was meant to be."""
        text = first.text
        if alone and not (
            is_letter(self.peek()) and is_letter(self.peek(1)) and self.peek(-2) == "_"
        ):
            self.emit("letters", text, first)
            return
        while is_letter(after := self.peek()) or (after == r"\_" and is_letter(self.peek(1))):
            text += self.take().text[-1]
        self.emit("symbol" if alone else "words" if "_" in text else "letters", text, first)

    def symbol(self, text: str, first: Piece) -> None:
        if text in _DIGRAPH_STARTS and (digraph := self.digraph(text)):
            self.at += len(digraph) - 1
            text = commands.DIGRAPHS[digraph]
        elif text in ("!", "!=") and self.is_unequal(text):
            self.at, text = self.at + 1, "!="
        elif text == r"\not" and self.skip_spaces():
            text = {"=": "!=", r"\in": r"\notin"}.get(self.take().text, text)
        elif text == "&" and self.has_cells:
            text = commands.NEXT_CELL
        elif text == "{" and self.skip_spaces() in commands.FONT_SWITCHES:
            switch = self.take().text
            inside = self.until("}")
            self.emit("symbol", "{", first)
            self.styled(commands.FONT_SWITCHES[switch], inside, first)
            text = "}"
        elif text == "(" and not self.depth and self.starts_a_label():
            self.emit("symbol", r"\quad", first)
        if text in _BRACKET_DEPTHS:
            self.brackets = max(0, self.brackets + _BRACKET_DEPTHS[text])
        self.emit("symbol", text, first)

    def digraph(self, text: str) -> str | None:
        """Return the sign of several characters that starts with the one just taken, if any."""
        typed = text + self.peek() + self.peek(1)
        found = typed[:3] if typed[:3] in commands.DIGRAPHS else typed[:2]
        return found if found in commands.DIGRAPHS else None

    def is_unequal(self, text: str) -> bool:
        """Return whether the symbol just taken starts `!=`. In `n!=` it is a factorial."""
        is_apart = self.peek(-2) == " " or self.peek(1) == "0"
        return is_apart and (text + self.peek()).startswith("!=")

    def starts_a_label(self) -> bool:
        """Return whether the bracket just taken stands well apart, and holds a line's number."""
        spaces = takewhile(_is_a_space, (self.source[k] for k in range(self.at - 2, -1, -1)))
        width = sum(x.stop - x.start if x.text == " " else _SPACE_WIDTH for x in spaces)
        ahead = map(self.peek, range(_LONGEST_LABEL))
        return width >= _LABEL_GAP and _LABEL.match("".join(ahead)) is not None

    def with_arguments(self, command: str, first: Piece) -> None:
        self.emit("symbol", command, first)
        if command == r"\sqrt" and (degree := self.option()) is not None:
            self.group(degree, first, "[]")
        for _ in range(_ARGUMENTS[command]):
            self.braced_argument()

    def typed_root(self, first: Piece) -> None:
        """Take `√`, which covers a whole number or bracket."""
        self.emit("symbol", r"\sqrt", first)
        start, depth = self.at, 0
        if self.skip_spaces() != "(" and self.peek() not in _DIGITS:
            self.braced_argument()
            return
        while self.peek() and (depth or self.peek() in _DIGITS or self.peek() in "(."):
            depth += _BRACKET_DEPTHS.get(self.take().text, 0)
            if not depth and self.peek(-1) == ")":
                break
        self.group(self.source[start : self.at], first, "{}")

    def prescript(self, found: Prescript, first: Piece) -> None:
        """Take `{}^nC_k` as a binomial coefficient, and any other such term as unknown."""
        start, self.at = self.at - 1, found.stop
        if found.letter == "C" and found.subscript:
            self.emit("symbol", r"\binom", first)
            self.group(found.script, first, "{}")
            self.group(found.subscript, first, "{}")
        else:
            self.emit("symbol", "{}" + spelling(self.source[start : self.at]), first)

    def braced_argument(self) -> None:
        if not self.skip_spaces():
            return
        start, first = self.at, self.source[self.at]
        if first.text == "{":
            inside = self.argument()
            is_closed = self.at == start + len(inside) + 2
            if inside and inside[0].text in commands.FONT_SWITCHES:
                inside = [first, *inside, self.source[self.at - 1]]
            self.group(inside, first, "{}" if is_closed else "{")
            return
        self.tokens.append(Token("symbol", "{", first.start, first.start))
        outer, self.depth = self.depth, self.deeper()
        self.item(alone=True)
        self.depth = outer
        self.emit("symbol", "}", self.source[self.at - 1])

    def group(self, inside: Sequence[Piece], first: Piece, marks: str) -> None:
        self.tokens.append(Token("symbol", marks[0], first.start, first.stop))
        self.tokens += self.lex(inside)
        if marks[1:]:
            self.emit("symbol", marks[1], self.source[self.at - 1])

    def typed_script(self, first: Piece) -> None:
        table, mark = (SUPERSCRIPTS, "^") if first.text in SUPERSCRIPTS else (SUBSCRIPTS, "_")
        inside = [first]
        while self.peek() in table:
            inside.append(self.take())
        self.emit("symbol", mark, first)
        self.group([piece._replace(text=table[piece.text]) for piece in inside], first, "{}")

    def layout(self, text: str, first: Piece) -> bool:
        """Deal with a command that only changes the look, and say whether `text` is one."""
        if text in commands.SPACES:
            self.spaced = True
        elif text in commands.DROPPED or text == r"\hspace":
            self.accept("*")
            width = spelling(self.argument())
            if text == r"\hspace" and _NARROW.fullmatch(width):
                self.spaced = True
            elif text == r"\hspace":
                self.emit("symbol", r"\quad", first)
        elif text in commands.SIZES:
            if self.accept("."):
                return True
            if self.skip_spaces() in ("|", r"\vert"):
                self.take()
                opens = text == r"\left" or text.endswith("gl")
                closes = text == r"\right" or text.endswith("gr")
                self.emit("symbol", r"\lvert" if opens else r"\rvert" if closes else "|", first)
            elif self.peek() and self.peek() not in commands.SIZES:
                bracket = self.take().text
                bracket = {"<": r"\langle", ">": r"\rangle"}.get(bracket, bracket)
                self.symbol(commands.SYMBOLS.get(bracket, bracket), first)
        elif text in commands.TRANSPARENT or text in (r"\textcolor", r"\underbrace", r"\overbrace"):
            self.dressed(text, first)
        elif text in commands.STRUCK:
            count = len(self.tokens)
            self.dressed(text, first)
            if len(self.tokens) == count + 1 and (sign := self.tokens[-1]).text in _SIGNS:
                self.tokens[-1] = sign._replace(text="!=" if sign.text == "=" else r"\not")
        elif text == r"\substack":
            rows = [
                p._replace(text=commands.NEXT_CASE) if p.text == "\\\\" else p
                for p in self.argument()
            ]
            self.tokens += self.lex(rows)
        elif text in _ANNOTATED:
            self.annotated(text, first)
        elif text in (r"\begin", r"\end"):
            self.environment(text, first)
        elif text == "\\\\":
            if self.peek() == "[" and (self.peek(1) in _DIGITS or self.peek(1) in ("-", ".")):
                self.option()
            self.emit("symbol", commands.NEXT_CASE if self.has_cells else text, first)
        elif text in (r"\intertext", r"\shortintertext"):
            self.emit("symbol", r"\quad", first)
            self.emit("prose", spelling(self.argument()), first)
            self.emit("symbol", "\\\\", first)
        elif text in commands.FENCES and self.skip_spaces() in ("{", "*"):
            self.accept("*")
            self.emit("symbol", commands.FENCES[text][0], first)
            self.tokens += self.lex(self.argument())
            self.emit("symbol", commands.FENCES[text][1], self.source[self.at - 1])
        else:
            return text in commands.IGNORED
        return True

    def dressed(self, command: str, first: Piece) -> None:
        r"""Take what a command such as `\boxed` or `\underbrace` holds, without its caption."""
        if command == r"\textcolor":
            self.argument()
        dressed = self.argument()
        if command == r"\mathop" and dressed and dressed[0].text in commands.FONT_SWITCHES:
            self.styled(commands.FONT_SWITCHES[dressed[0].text], dressed[1:], first)
            return
        inside = self.lex(dressed)
        if command.endswith("brace") and self.accept("_" if "under" in command else "^"):
            kept = len(self.tokens)
            self.braced_argument()
            del self.tokens[kept:]
        if inside:
            inside[0] = inside[0].reaching(first.start, first.start)
            inside[-1] = inside[-1].reaching(inside[-1].start, self.source[self.at - 1].stop)
        self.tokens += inside

    def environment(self, command: str, first: Piece) -> None:
        r"""Take a `\begin` or an `\end`. Rows that follow a lone `\{` are cases."""
        name = spelling(self.argument()).strip("* ")
        if command == r"\end":
            name = self.environments.pop() if self.environments else name
        else:
            if name in commands.ROW_ENVIRONMENTS:
                if self.peek() == "[" and self.peek(1) in ("t", "b", "c") and self.peek(2) == "]":
                    self.option()
                for _ in range(commands.ROW_ENVIRONMENTS[name]):
                    self.argument()
            if self.tokens and self.tokens[-1].text == r"\{":
                name, first = "cases", first._replace(start=self.tokens.pop().start)
                self.brackets -= 1
            is_bracketed = bool(self.tokens) and self.tokens[-1].text in ("(", "[", "|", r"\lvert")
            if name in commands.MATRIX_ENVIRONMENTS or (name == "array" and is_bracketed):
                name = "matrix"
            name = "cases" if name in commands.CASE_ENVIRONMENTS else name
            self.environments.append(name)
        self.emit("symbol", f"{command}{{{name}}}", first)

    def annotated(self, command: str, first: Piece) -> None:
        r"""`\overset{(a)}{\le}` is `\le`, but `\overset{d}{=}` and `\overset{?}{=}` are not `=`."""
        annotation = self.argument()
        note = re.sub(r"\\(?:text|math)[a-z]*|[{} ]", "", spelling(annotation))
        base = self.lex(self.argument())
        if len(base) != 1 or base[0].text not in _SIGNS:
            self.tokens += [token.reaching(first.start, first.start) for token in base[:1]] + base[
                1:
            ]
            is_limit = command != r"\underset" and any(
                t.text in (r"\sum", r"\prod") for t in base[:1]
            )
            self.emit(
                "symbol", "^" if is_limit else "_", first
            )  # on anything else it is no exponent
            self.group(annotation, first, "{}")
        elif note.lower().strip(".") in ("def", r"\delta", r"\triangle"):
            self.emit("symbol", ":=", first)
        else:
            loose = note in _LOOSENING and base[0].text != r"\sim"
            self.emit("symbol", r"\cong" if loose else base[0].text, first)
