"""Cuts a paragraph into sentences, in whose words each formula is a numbered slot."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from theorykit.errors import InputError, TheorykitError
from theorykit.formula.latex import Clause, Display, Environment, Piece, parse_display
from theorykit.formula.latex.syntax import Row
from theorykit.notes.finding import own_fault
from theorykit.notes.sources.blocks import Directive, Paragraph, Prose, Reference
from theorykit.notes.sources.maths import Maths
from theorykit.terms import Expr, conjuncts

SLOT = r"⟦(\d+)⟧"
MAX_FORMULAS = 60  # in one sentence; a longer run is cut there

_ABBREVIATION = r"(?<!\b[a-z])(?<!\bcf)(?<!\beq)(?<!\bvs)(?<!\bno)(?<!\bresp)(?<!\bthm)(?<!\bfig)"
_END = re.compile(rf"(?i)(?=[.!?;。；])(?:{_ABBREVIATION}[.!?;](?=\s|$)|[。；])")
_CARRIES_ON = re.compile(r"\s*(?:[Ww]here|[Hh]ere|with|for|and|if|since|其中)\b")
_CLOSED = re.compile(r"\.(?:\s|\\\\|\\[;,!]|\\(?:end|label|tag)\{[^{}]*\}|\\qedhere|\\nonumber)*$")


@dataclass(eq=False)
class Formula:
    """A formula of a sentence. `display` is its syntax, unless `trouble` says why it has none."""

    maths: Maths
    display: Display | None = None
    trouble: str = ""
    #: The runs of letters that were one name when it was last parsed.
    words: frozenset[str] | None = None

    @property
    def clauses(self) -> tuple[Clause, ...]:
        """Its statements and lone terms."""
        return self.display.clauses if self.display else ()

    @property
    def syntax(self) -> Row:
        """The items of its statements and lone terms, in order."""
        return tuple(item for clause in self.clauses for item in clause.syntax)

    @property
    def relates(self) -> bool:
        """Whether it holds a sign of relation."""
        return any(clause.signs for clause in self.clauses)

    @property
    def letters(self) -> set[str]:
        """The letters that stand anywhere in it, without their accents and subscripts."""
        return {piece.text for piece in self.maths.pieces if piece.text.isalpha()}

    @property
    def is_inline_equation(self) -> bool:
        """Whether it is one equation within a line of text."""
        signs = [sign.text for clause in self.clauses for sign in clause.signs]
        return signs == ["="] and not self.maths.display

    def statements(self, names: Environment) -> Iterator[Expr]:
        """Yield what its clauses state, as far as they can be read."""
        for clause in self.clauses:
            with suppress(InputError):
                yield from conjuncts(clause.proposition(names))

    def parse(self, words: frozenset[str]) -> None:
        """Find its syntax. `words` are the runs of letters that are one name."""
        if words == self.words:
            return
        maths = self.maths
        self.display, self.trouble, self.words = None, maths.trouble, words
        try:
            if not self.trouble:
                self.display = _parsed(maths.text, maths.pieces, words)
        except TheorykitError as error:
            self.trouble = str(error)
        except Exception as error:  # one formula's trouble must not end the run
            self.trouble = own_fault(error)


@lru_cache(maxsize=8192)  # short formulas recur, and an editor reads all again after each keystroke
def _parsed(text: str, pieces: tuple[Piece, ...], words: frozenset[str]) -> Display:
    return parse_display(text, pieces, words)


@dataclass(eq=False)
class Sentence:
    """Words in lower case, with `⟦k⟧` for the k-th formula.

    `references` are the labels that it cites. `directives` holds, for each position of a formula,
    those that come just before it; those at the end are under the number of formulas.
    """

    words: list[str] = field(default_factory=lambda: [""])
    formulas: list[Formula] = field(default_factory=list)
    references: list[str] = field(default_factory=list)
    directives: dict[int, list[Directive]] = field(default_factory=dict)
    #: Whether the next sentence says that it is wrong.
    is_retracted: bool = False
    is_a_question: bool = False
    #: The last few sentences before it.
    preceding: Sequence[Sentence] = field(default=(), repr=False)

    @cached_property
    def text(self) -> str:
        """The whole sentence. It is not to be asked for until the sentence is complete."""
        return (
            "".join([f"{words}⟦{k}⟧" for k, words in enumerate(self.words[:-1])]) + self.words[-1]
        )

    @property
    def introduction(self) -> str:
        """The sentence before it, if that ends in a colon and this one starts with a formula."""
        last = self.preceding[-1].text if self.preceding else ""
        return last if last.rstrip().endswith(":") and not self.words[0].strip() else ""

    def before(self, at: int) -> str:
        """Return the sentence up to one of its formulas."""
        return self.text.partition(f"⟦{at}⟧")[0]

    def after(self, at: int) -> str:
        """Return the sentence from just after one of its formulas."""
        return self.text.partition(f"⟦{at}⟧")[2]


def sentences(
    paragraph: Paragraph, formula_of: Callable[[Maths], Formula] = Formula
) -> Iterator[Sentence]:
    """Yield the sentences of a paragraph. A "where ..." belongs to the formula before it."""
    sentence = Sentence()
    for part in paragraph.parts:
        if _has_ended(sentence, part):
            yield sentence
            sentence = Sentence()
        match part:
            case Prose():
                text = part.text.replace("⟦", "[").replace("⟧", "]")
                *ended, rest = _END.split(text)
                for words, stop in zip(ended, _END.findall(text), strict=True):
                    sentence.words[-1] += words.lower()
                    sentence.is_a_question = stop == "?"
                    yield sentence
                    sentence = Sentence()
                sentence.words[-1] += rest.lower()
            case Maths():
                sentence.formulas.append(formula_of(part))
                sentence.words.append(" " * part.display)
            case Reference():
                sentence.references.append(part.label)
                sentence.words[-1] += "(ref)"
            case Directive():
                sentence.directives.setdefault(len(sentence.formulas), []).append(part)
    yield sentence


def _has_ended(sentence: Sentence, following: object) -> bool:
    """Return whether a sentence ends with its last formula, or is as long as one may be."""
    if len(sentence.formulas) >= MAX_FORMULAS:
        return True
    if not sentence.formulas or sentence.words[-1].strip():
        return False
    last = sentence.formulas[-1].maths
    if not isinstance(following, Prose):
        return isinstance(following, Maths) and _CLOSED.search(last.text[-200:]) is not None
    if _CARRIES_ON.match(following.text) or not following.text.strip():
        return False
    starts_anew = last.display and following.text.lstrip()[:1].isupper()
    return starts_anew or _CLOSED.search(last.text[-200:]) is not None
