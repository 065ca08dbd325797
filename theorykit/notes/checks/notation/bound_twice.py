"""An index that two sums in a row both bind, or that is its own limit."""

from __future__ import annotations

from theorykit.formula.latex.shapes import mentions
from theorykit.formula.latex.syntax import has, spelled
from theorykit.notes.checks.check import Check
from theorykit.notes.checks.notation.operators import big_operators
from theorykit.notes.judging.case import Case
from theorykit.notes.judging.judgement import Judgement, suspect


def on_written(case: Case) -> Judgement | None:
    """Flag an index that has two meanings in one operator, or in two that touch."""
    link = case.link
    found = list(big_operators(link))
    for big in found:
        letter = spelled((big.letter,))
        limit = big.item.sup or ()
        if (
            big.letter.is_bare
            and not has(limit, "=")
            and any(spelled((x,)) == letter for x in limit)
        ):
            return suspect(f"{big.letter.name} is both the index and its upper limit")
        for inner in found:
            is_next = (
                bool(big.body) and big.body[0] is inner.item and inner.item.text == big.item.text
            )
            is_same = spelled((inner.letter,)) == letter
            if is_next and is_same and not mentions((inner.item.sub or ())[1:], big.letter.name):
                return suspect(f"two operators in a row both run over {big.letter.name}")
    return None


CHECK = Check(
    code="bound-twice",
    summary="One letter is the index of two sums in a row, or an index and its own limit.",
    explanation=(
        "The inner sum hides the outer one's index, so the outer sum only multiplies by a count. "
        "A sum that reuses a letter further inside, as in a mean within a variance, is left alone."
    ),
    wrong=r"$$S = \sum_{i=1}^n \sum_{i=1}^m a_{ij}$$",
    right=r"$$S = \sum_{i=1}^n \sum_{j=1}^m a_{ij}$$",
    fix="Give each sum a letter of its own.",
    on_written=on_written,
)
