"""Tags the words of a sentence, once, by the tables of cues and of vocabulary."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from theorykit.notes.reading.prose.cues import CUES, Cue
from theorykit.notes.reading.prose.vocabulary import WORDS, Word

_IDEOGRAPHS = "\u3040-\u30ff\u4e00-\u9fff"
_TOKEN = re.compile(
    r"⟦\d+⟧|(?<![^⟧|])-(?=\w)|\(ref\)|(?<![\w⟧])\(\d+(?:[.-]\d+)*[a-z]?\)|(?<=式)\([\d.]+\)"
    rf"|(?:[a-z]\.){{2,}}|[{_IDEOGRAPHS}]|\d+(?:\.\d+)?|[^\W\d_{_IDEOGRAPHS}]+(?:'s|'t)?"
    r"|``|''|[,:()\"“”，：、（）—=+×/%<>_|]"
)
_BEFORE_A_NOUN = (Cue.THE, Cue.A, Cue.ALL, Cue.WORD, Cue.UNKNOWN)


@dataclass(eq=False, slots=True)
class Tag:
    """Some words and their cue. A formula has its number `at`, and a noun or adjective its row."""

    cue: Cue
    text: str
    at: int = -1
    word: Word | None = None
    #: Whether it is an unknown word that a hyphen joins to the next, as in "cross-covariance".
    is_a_prefix: bool = False


def tagged(text: str) -> list[Tag]:
    """Return the tags of a sentence in lower case. The longest spelling in the tables wins.

    >>> [tag.cue.name for tag in tagged("let ⟦0⟧ be positive definite today")]
    ['LET', 'FORMULA', 'IS', 'WORD', 'UNKNOWN']
    """
    written = _TOKEN.findall(text.replace("’", "'"))
    tokens, tags, start = [_normal(token) for token in written], list[Tag](), 0
    while start < len(tokens):
        wants_a_noun = bool(tags) and tags[-1].cue in _BEFORE_A_NOUN
        length, meaning = _longest(tokens, start, wants_a_noun)
        words = " ".join(written[start : start + length])
        if isinstance(meaning, Word):
            tags.append(Tag(Cue.WORD, words, word=meaning))
        else:
            tags.append(Tag(meaning, words, int(words[1:-1]) if meaning is Cue.FORMULA else -1))
        tags[-1].is_a_prefix = meaning is Cue.UNKNOWN and f"{words}-" in text
        start += length
    return tags


def _normal(token: str) -> str:
    if token[0] == "⟦":
        return "_"
    return "not" if token.endswith("n't") else token.replace(".", "").replace("iz", "is").strip("_")


def _longest(tokens: Sequence[str], start: int, wants_a_noun: bool) -> tuple[int, Cue | Word]:
    """Return how many tokens the next tag covers, and its meaning. `set` is a noun after `the`."""
    first = tokens[start]
    if first == "_":
        return 1, Cue.FORMULA
    found = [
        (len(spelling) - (spelling[-1] == "_"), isinstance(meaning, Word) == wants_a_noun, meaning)
        for spelling, meaning in _spellings().get(first, ())
        if spelling == tokens[start : start + len(spelling)]
    ]
    if not found:
        return 1, Cue.REFERENCE if first.startswith("(") else Cue.UNKNOWN
    length, _, meaning = max(found, key=lambda match: match[:2])
    return length, meaning


@cache
def _spellings() -> dict[str, list[tuple[list[str], Cue | Word]]]:
    """Return each spelling's tokens and meaning, under its first token."""
    rows: list[tuple[str, Cue | Word]] = [(row.spellings, row.cue) for row in CUES]
    rows += [("|".join(_with_plurals(word.spellings)), word) for word in WORDS]
    table = defaultdict(list)
    for spellings, meaning in rows:
        for spelling in spellings.split("|"):
            tokens = [x if x == "_" else _normal(x) for x in _TOKEN.findall(spelling)]
            table[tokens[0]].append((tokens, meaning))
    return dict(table)


def _with_plurals(spellings: str) -> Iterator[str]:
    for spelling in spellings.split("|"):
        yield spelling
        yield re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(?<=ss)$", "e", spelling)) + "s"
