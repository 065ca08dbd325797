"""Prints a report's sentences, tables and proofs, as text or as LaTeX."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from theorykit.cli.output import say, say_table

if TYPE_CHECKING:
    from theorykit.formula.formula import Formula
    from theorykit.prover.explaining.document import Document

#: A number that LaTeX sets as mathematics: one with a minus sign, a root or a power of ten.
_NUMBER = re.compile(r"(?<![^\s(])(-?)(?:sqrt\(([\d/]+)\)|([\d./]+)(?:e([-+]\d+))?)(?![^\s),])")


class Style(StrEnum):
    """How a command that prints tables reports."""

    TEXT = "text"
    JSON = "json"
    LATEX = "latex"


StyleOption = Annotated[Style, typer.Option("--format", help="How to report.")]


class Printer:
    """Prints plain text."""

    def say(self, text: str = "") -> None:
        """Print a sentence, or a blank line."""
        say(text)

    def table(self, header: Sequence[str], rows: Iterable[Sequence[str | Formula]]) -> None:
        """Print a table."""
        say_table(header, (list(map(str, row)) for row in rows))

    def document(self, document: Document) -> None:
        """Print a proof or a derivation."""
        say(document.text())


class LatexPrinter(Printer):
    """Prints LaTeX that needs only `amsmath` and `amssymb`."""

    def say(self, text: str = "") -> None:
        if text.strip():
            say(f"\\noindent {_latex(text.strip())}\n")

    def table(self, header: Sequence[str], rows: Iterable[Sequence[str | Formula]]) -> None:
        # After `\\`, LaTeX would take a bracket or a star for an argument.
        lines = (" & ".join(map(_latex, row)) + r" \\" for row in (header, *rows))
        heading, *body = (re.sub(r"^(?=[\[*])", "{}", line) for line in lines)
        say(r"\begin{center}\renewcommand{\arraystretch}{1.3}")
        say(f"\\begin{{tabular}}{{{'l' * len(header)}}}")
        say("\n".join([r"\hline", heading, r"\hline", *body, r"\hline"]))
        say("\\end{tabular}\n\\end{center}\n")

    def document(self, document: Document) -> None:
        say(document.latex())


def printer_for(style: StrEnum) -> Printer:
    """Return the printer for a format other than JSON."""
    return LatexPrinter() if style == Style.LATEX else Printer()


def _latex(cell: str | Formula) -> str:
    r"""Return a formula between dollar signs, or words escaped and with their numbers typeset.

    >>> print(_latex("50% of -sqrt(1/2) (1.5e-05)"))
    50\% of $-\sqrt{1/2}$ ($1.5 \times 10^{-5}$)
    """
    from theorykit.formula.latex.printing import latex_text

    if not isinstance(cell, str):
        return f"${cell.latex()}$"
    return _NUMBER.sub(_typeset, latex_text(cell))


def _typeset(number: re.Match[str]) -> str:
    sign, radicand, digits, power = number.groups()
    if radicand:
        return rf"${sign}\sqrt{{{radicand}}}$"
    if power:
        return rf"${sign}{digits} \times 10^{{{int(power)}}}$"
    return f"$-{digits}$" if sign else digits
