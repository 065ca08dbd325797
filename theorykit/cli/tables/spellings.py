"""Decides which spellings of a label name the same class."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection

from theorykit.cli.tables.columns import folded, tidied

#: Columns of just these classes answer a question, so `Y` is `y`, and `true` is `1`.
_ANSWERS = ({"0", "1"}, {"-1", "1"}, {"y", "n"}, {"t", "f"})
_REPEATED_LETTERS = re.compile(r"(?:(.)\1+)+")  # as in the genotype `AaBb` or the rating `Aaa`


def class_key(text: str) -> str:
    """Return one text for all the spellings that may name one class.

    >>> [class_key(text) for text in (" Spam", "01", "1.0", "TRUE", "−1")]
    ['spam', '1', '1', '1', '-1']
    """
    key = folded(text).replace("−", "-")
    if whole := re.fullmatch(r"([-+]?\d{1,18})(?:[.,]0+)?", key):
        return str(int(whole[1]))
    return {"true": "1", "false": "0"}.get(key, key)


def doubtful_pair(column: Collection[str]) -> tuple[str, str] | None:
    """Return two labels of a column that could as well be one class as two, if there are any.

    >>> doubtful_pair(["A", "B", "a"]), doubtful_pair(["Spam", "spam", "1", "1.0"])
    (('A', 'a'), None)
    """
    keys = {text: class_key(text) for text in column}
    classes = set(keys.values())
    if len(classes) == len(keys):
        return None
    is_answer = classes in _ANSWERS
    # `No` is a word beside `yes`, but `Co` is a code beside `Fe`.
    shortest_word = 2 if any(_has_word(key, 3) for key in classes) else 3

    def certain_key(text: str) -> str:
        written = tidied(text).replace("−", "-")
        if re.fullmatch(r"[-+]?0\d.*|[-+]?[1-9]\d*[.,]000", written):  # `01`; `1,000`
            return written
        if is_answer or re.fullmatch(r"[-+]?[0-9]+([.,]0+)?", written):
            return keys[text]
        word = unicodedata.normalize("NFKC", written).lower()  # `casefold` would make ß into ss
        return word if _has_word(word, shortest_word) else written

    first: dict[str, str] = {}
    for text, key in keys.items():
        if certain_key(other := first.setdefault(key, text)) != certain_key(text):
            return other, text
    return None


def _has_word(text: str, letters: int) -> bool:
    runs = re.findall(rf"[^\W\d_]{{{letters},}}", text)
    return not all(map(_REPEATED_LETTERS.fullmatch, runs))
