"""Reads one formula of a LaTeX file, from its opening delimiter to the one that closes it."""

from __future__ import annotations

from theorykit.errors import LimitError
from theorykit.formula.latex.source import Piece
from theorykit.notes.sources.expansion.expander import Expander
from theorykit.notes.sources.expansion.formulas import as_pieces
from theorykit.notes.sources.expansion.prelude import MATHS_ENVIRONMENTS
from theorykit.notes.sources.expansion.tokens import PAR, Final, is_comment, spelled
from theorykit.notes.sources.maths import NEVER_CLOSED, Maths, is_prose
from theorykit.notes.sources.places import Source

#: The closing delimiter for each opening one.
CLOSERS = {
    "$": "$",
    r"\(": r"\)",
    r"\[": r"\]",
    **{
        rf"\begin{{{name}{star}}}": rf"\end{{{name}{star}}}"
        for name in MATHS_ENVIRONMENTS
        for star in ("", "*")
    },
}
_INLINE = ("$", r"\(", r"\begin{math}")
#: No formula runs past one of these.
_BARRIERS = ("", r"\section", r"\subsection", r"\chapter", r"\end{document}", r"\end{frame}")


def read_formula(source: Source, expander: Expander, opener: Piece) -> tuple[Maths, list[Piece]]:
    """Return the formula that a token opens, and the comments in it."""
    stream = expander.stream
    is_doubled = opener.text == "$" and stream.peek().text == "$"
    opener = stream.take() if is_doubled else opener
    display = is_doubled or opener.text not in _INLINE
    expander.in_maths, expander.trouble = True, ""
    expander.macros.begin_group()
    inside, closer = _up_to_closer(expander, opener, display)
    expander.macros.end_group()
    expander.in_maths = False
    if is_doubled and closer:
        stream.accept("$")

    comments = list(filter(is_comment, inside))
    if opener.text.startswith(r"\begin"):
        inside = [opener, *inside, *([closer] if closer else [])]
    start = min((token.start for token in inside), default=opener.stop)
    stop = max((token.stop for token in inside), default=start)
    text = list(source.text[start:stop])
    for _, first, last in comments:
        text[first - start : last - start] = " " * (last - first)
    written, trouble = "".join(text), expander.trouble if closer else NEVER_CLOSED
    try:
        pieces = tuple(Piece(x, a - start, b - start) for x, a, b in as_pieces(inside))
    except LimitError as error:
        trouble = str(error)
    if trouble:
        pieces = (Piece(written, 0, len(written)),)
    macros = expander.macros.snapshot()
    return Maths(source, start, written, display, pieces, (), trouble, macros), comments


def _up_to_closer(
    expander: Expander, opener: Piece, display: bool
) -> tuple[list[Piece], Piece | None]:
    r"""Take the tokens of a formula, and its closer.

    A closer inside braces, as in `\text{$x$}`, counts only if no other comes. With none at all,
    the formula ends with its paragraph. A display may hold blank lines, but no prose.
    """
    closer = CLOSERS[opener.text]
    taken: list[Piece] = []
    in_braces = first_break = None  # the indexes of the first such closer, and of a blank line
    depth = paragraph = 0
    while True:
        token = expander.next()
        text = token.text
        if text == closer and depth <= 0:
            if first_break is None or not is_prose(spelled(taken[paragraph:])):
                return taken, token
            break
        if text == closer and in_braces is None and first_break is None:
            in_braces = len(taken)
        elif text in _BARRIERS or (text == opener.text and depth <= 0):
            break
        elif text == PAR:
            if not display or in_braces is not None or is_prose(spelled(taken[paragraph:])):
                break
            first_break, paragraph = first_break or len(taken), len(taken)
        depth += (text == "{") - (text == "}")
        taken.append(token)
    end = next(at for at in (in_braces, first_break, len(taken)) if at is not None)
    rest = [Final(*one) for one in (*taken[end:], token) if one.text]
    expander.stream.put(rest if in_braces is None else rest[1:])
    return taken[:end], None if in_braces is None else rest[0]
