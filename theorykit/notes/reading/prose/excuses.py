"""Words that hold back a warning, because the formula beside them may be meant another way."""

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
_SUBJUNCTIVE = re.compile(r"\b(?:whether|would (?:have|need|require|imply|mean))\b")
#: Two letters in a row of a script that comes after the Greek in Unicode.
_OTHER_SCRIPT = re.compile(r"[^\W\d_\u0000-\u03ff]{2}")


def changes_the_setting(sentence: Sentence, at: int) -> bool:
    """Return whether the words before a formula turn to a special case or to another example."""
    return _OTHER_SETTING.search(sentence.introduction + sentence.before(at)) is not None


def names_a_unit(words: str) -> bool:
    """Return whether some words start with a unit or a scale, such as "minutes"."""
    return _UNIT.match(words) is not None


def only_asks(sentence: Sentence, at: int) -> bool:
    """Return whether a formula is a test that may fail, as after "whether" or in a question."""
    return sentence.is_a_question or _SUBJUNCTIVE.search(sentence.before(at)) is not None


def is_among_unread_words(sentence: Sentence, at: int) -> bool:
    """Return whether a formula stands within a sentence in another script, which may deny it."""
    words = sentence.words[at + 1] if sentence.formulas[at].maths.display else sentence.text
    return _OTHER_SCRIPT.search(words) is not None
