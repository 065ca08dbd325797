"""Cuts a paragraph into sentences, in whose words each formula is a numbered slot."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from theorykit.notes.reading.prose.cues import Cue
from theorykit.notes.reading.prose.formulas import Formula
from theorykit.notes.reading.prose.tags import Tag, tagged
from theorykit.notes.sources.blocks import Directive, Paragraph, Prose, Reference
from theorykit.notes.sources.maths import Maths

SLOT = r"⟦(\d+)⟧"
MAX_FORMULAS = 60  # in one sentence; a longer run is cut there

_ABBREVIATION = r"(?<!\b[a-z])(?<!\bcf)(?<!\beq)(?<!\bvs)(?<!\bno)(?<!\bresp)(?<!\bthm)(?<!\bfig)"
_END = re.compile(rf"(?i)(?=[.!?;。；])(?:{_ABBREVIATION}[.!?;](?=\s|$)|[。；])")
_CARRIES_ON = re.compile(r"\s*(?:[Ww]here|[Hh]ere|with|for|and|if|since|其中)\b")
_CLOSED = re.compile(r"\.(?:\s|\\\\|\\[;,!]|\\(?:end|label|tag)\{[^{}]*\}|\\qedhere|\\nonumber)*$")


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
    #: Whether its paragraph ends in it with no full stop, as it may before a display.
    is_unfinished: bool = False
    #: The last few sentences before it.
    preceding: Sequence[Sentence] = field(default=(), repr=False)

    @cached_property
    def text(self) -> str:
        """The whole sentence. It is not to be asked for until the sentence is complete."""
        return (
            "".join([f"{words}⟦{k}⟧" for k, words in enumerate(self.words[:-1])]) + self.words[-1]
        )

    @cached_property
    def tags(self) -> list[Tag]:
        """Its words and formulas, each with its cue."""
        return tagged(self.text)

    @cached_property
    def _cues(self) -> frozenset[Cue]:
        return frozenset(tag.cue for tag in self.tags)

    def has(self, *cues: Cue) -> bool:
        """Return whether it holds one of some cues."""
        return not self._cues.isdisjoint(cues)

    def cue_before(self, at: int) -> Cue | None:
        """Return the cue of the words just before a formula, if there are any."""
        lead = self.lead(at)
        return lead[-1].cue if lead else None

    def lead(self, at: int) -> list[Tag]:
        """Return the tags between a formula and the one before it, or the start."""
        return self.tags[self.positions[at - 1] + 1 if at else 0 : self.positions[at]]

    @cached_property
    def positions(self) -> list[int]:
        """Where each formula stands among the tags."""
        return [k for k, tag in enumerate(self.tags) if tag.cue is Cue.FORMULA]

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
    sentence.is_unfinished = bool(sentence.words[-1].strip())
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
