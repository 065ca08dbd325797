"""Words beside a formula that tell which example its numbers are from, and in what unit."""

from __future__ import annotations

import re

from theorykit.notes.reading.prose.sentences import Sentence

_OTHER_SETTING = re.compile(
    r"^\W*(?:(?:for|at|over|with) (?!example|instance|th(?:is|at|e|ese|ose)\b|our\b|⟦)"
    r"|if\b|after\b|now\b|instead\b"
    r"|(?!substitut|plugg|us|putt|apply|insert|evaluat|comput|calculat|combin|solv)\w+ing the )"
    r"|\bwhen\b"
    r"|\b(?:second|third|new|another|other|negative) (?:model|classifier|class|sample|threshold)"
)
_UNIT = re.compile(
    r"[ ~]*(?:(?:second|minute|hour|day|week|month|year|cent|byte|[a-z]*(?:metre|meter|gram))s?"
    r"|ppm|per|[kmg]b|[kcm]m|[km]g|ms|thousand|[a-z]+illion)\b"
)


def introduction(sentence: Sentence) -> str:
    """Return the sentence before, if that ends in a colon and this one starts with a formula."""
    last = sentence.preceding[-1].text if sentence.preceding else ""
    return last if last.rstrip().endswith(":") and not sentence.words[0].strip() else ""


def changes_the_setting(sentence: Sentence, at: int) -> bool:
    """Return whether the words before a formula turn to a special case or to another example."""
    return _OTHER_SETTING.search(introduction(sentence) + sentence.before(at)) is not None


def names_a_unit(words: str) -> bool:
    """Return whether some words start with a unit or a scale, such as "minutes"."""
    return _UNIT.match(words) is not None
