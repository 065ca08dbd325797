"""Columns of scores and weights, read as the decimals that are written."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation

import numpy as np

from theorykit.cli.tables.columns import DROP, MISSING, Cells, folded
from theorykit.cli.tables.options import Mark
from theorykit.errors import InputError
from theorykit.metrics.columns import SAFE_DIGITS, Score, objects
from theorykit.metrics.exact import MAX_EXPONENT, Array, shown

_GROUP_MARKS = "'’ \u00a0\u2009\u202f"  # which part thousands, besides the point and the comma
_TYPOGRAPHY = {"−": "-", "–": "-", "∞": "inf"}
# A cell in which the mark could as well be parting thousands, such as 1,234.
_THOUSANDS = r"[-+]?[1-9]\d{{0,2}}(?:[{marks}]\d{{3}})+"


@dataclass(frozen=True)
class Scores:
    """Numbers whose `values` are ordered, and tied, exactly as the decimals in `texts` are."""

    values: Array
    texts: list[str]

    @classmethod
    def of(cls, texts: list[str], floats: Array) -> Scores:
        """Keep the floats, unless two different decimals round to the same one."""
        distinct = len(np.unique(floats))
        if distinct == len(texts) or distinct == len(spellings := set(texts)):
            return cls(floats, texts)
        if distinct == len(set(map(Decimal, spellings))):
            return cls(floats, texts)
        return cls(objects(map(Decimal, texts)), texts)

    def spell(self, thresholds: Sequence[Score | None]) -> Iterator[str | None]:
        """Yield thresholds with the digits that the file has for them."""
        rows = np.flatnonzero(self._among([t for t in thresholds if t is not None]))
        values, firsts = np.unique(self.values[rows], return_index=True)
        row_of = dict(zip(values.tolist(), rows[firsts].tolist(), strict=True))
        for threshold in thresholds:
            if (
                threshold in row_of
                and (exact := Decimal(self.texts[row_of[threshold]])).is_finite()
            ):
                yield _trimmed(exact)
            else:
                yield None if threshold is None else str(float(threshold))

    def _among(self, thresholds: list[Score]) -> Array:
        if self.values.dtype == object:
            return np.fromiter(map(set(thresholds).__contains__, self.values), bool)
        return np.isin(self.values, np.array(thresholds))


def _trimmed(number: Decimal) -> str:
    """Return a decimal without the zeros that pad it.

    >>> [_trimmed(Decimal(text)) for text in ("0.50", "1.2E+2", "-0.0", "3e-40")]
    ['0.5', '120', '0', '3e-40']
    """
    digits, e, exponent = format(number, "f" if -7 < number.adjusted() < 21 else "e").partition("e")
    trimmed = digits.rstrip("0").rstrip(".") if "." in digits else digits
    return trimmed + e + exponent if number else "0"


def read_numbers(cells: Cells, mark: Mark | None) -> tuple[list[str], Array]:
    """Return each cell as text that `Decimal` reads, and as the nearest float."""
    # The whole column is rewritten at once, which is far quicker than cell by cell.
    column = "\0".join(cells.texts)
    for fancy, plain in _TYPOGRAPHY.items():
        column = column.replace(fancy, plain)
    texts = _with_points(cells, column, mark)
    if "%" in column:
        texts = [re.sub(r"\s*%\s*$", "e-2", text) for text in texts]
    try:
        floats = np.fromiter(map(float, texts), float, len(texts))
    except ValueError:
        floats = np.fromiter(map(_float_or_nan, texts), float, len(texts))
    if "_" in column:  # Python reads 1_000
        floats[["_" in text for text in texts]] = np.nan
    if np.isnan(floats).any():
        row = int(np.isnan(floats).argmax())
        missing = folded(texts[row]) in MISSING
        raise cells.fault(row, f"the number is missing, so {DROP}" if missing else "give a number")
    for text in {texts[row] for row in np.flatnonzero((floats == 0) | np.isinf(floats))}:
        if re.search(r"[eE][-+]?\d{10}", text):  # more than a Decimal is sure to hold
            raise cells.fault(texts.index(text), "an exponent may have at most 9 digits")
    return texts, floats


def _float_or_nan(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return np.nan


def _with_points(cells: Cells, column: str, mark: Mark | None) -> list[str]:
    """Return the cells with a point as their decimal mark, and with no marks between thousands."""
    decimal = {Mark.POINT: ".", Mark.COMMA: ","}[mark] if mark else _decimal_mark(cells, column)
    other = "," if decimal == "." else "."
    groups = other + _GROUP_MARKS
    if any(group in column for group in groups):
        grouped = re.compile(_THOUSANDS.format(marks=groups) + rf"(?:[{decimal}]\d*)?\s*%?")
        texts = column.split("\0")
        for row, text in enumerate(texts):
            if grouped.fullmatch(text.strip()):
                texts[row] = re.sub(f"[{groups}]", "", text)
            elif other in text:
                raise cells.fault(row, f"the decimal mark is {decimal!r}, so write it that way")
        column = "\0".join(texts)
    column = column.replace(decimal, ".")
    return cells.texts if column == "\0".join(cells.texts) else column.split("\0")


def _decimal_mark(cells: Cells, column: str) -> str:
    """Return the mark that some cell shows to be the decimal one.

    A doubt is an error, not a guess.
    """
    if "," not in column and (cells.delimiter != ";" or "." not in column):
        return "."
    thousands = re.compile(_THOUSANDS.format(marks=".,"))
    doubtful = None
    for row, text in enumerate(map(str.strip, cells.texts)):
        if not (marks := re.findall("[.,]", text)):
            continue
        if len(marks) > 1 and len(set(marks)) == 1:  # 1,234,567
            return "." if marks[0] == "," else ","
        if len(marks) > 1 or not thousands.fullmatch(text.strip("−–% ")):
            return str(marks[-1])
        doubtful = row if doubtful is None else doubtful
    raise cells.fault(
        doubtful or 0,
        "the mark may part decimals or thousands, so give --decimal point or --decimal comma",
    )


def read_scores(cells: Cells, mark: Mark | None) -> Scores:
    """Return a column of scores."""
    return Scores.of(*read_numbers(cells, mark))


def above(cells: Cells, mark: Mark | None, threshold: str, inclusive: bool) -> Array:
    """Return the mask of the scores above the threshold, or at it if `inclusive`."""
    try:
        cut = Decimal(threshold)
        nearest = float(cut)
    except (InvalidOperation, ValueError):
        nearest = np.nan
    if np.isnan(nearest):
        raise InputError(f"--threshold is {shown(threshold)}; give a decimal, such as 0.5")
    texts, floats = read_numbers(cells, mark)
    chosen = floats > nearest
    for row in np.flatnonzero(floats == nearest):
        chosen[row] = Decimal(texts[row]) >= cut if inclusive else Decimal(texts[row]) > cut
    return chosen


def read_probabilities(cells: Cells, scores: Scores) -> Array:
    """Return the scores of a column, checked to be from 0 to 1."""
    exact = scores.values if _are_short(scores.texts) else objects(map(Decimal, scores.texts))
    if (outside := (exact < 0) | (exact > 1)).any():
        raise cells.fault(int(outside.argmax()), "--brier needs probabilities, from 0 to 1")
    return exact


def read_weights(cells: Cells, mark: Mark | None) -> Array:
    """Return a column of weights, each of which stands for the exact decimal that is written."""
    texts, floats = read_numbers(cells, mark)
    if _are_short(texts) and (floats >= 0).all():
        return floats
    exact: dict[str, Decimal] = {}
    for text in dict.fromkeys(texts):
        exact[text] = weight = Decimal(text)
        if not weight.is_finite() or weight < 0 or abs(weight.adjusted()) > MAX_EXPONENT:
            problem = f"a weight must be 0, or positive and within 1e±{MAX_EXPONENT}"
            raise cells.fault(texts.index(text), problem)
    return objects(map(exact.__getitem__, texts))


def _are_short(texts: list[str]) -> bool:
    """Return whether decimals are so short and plain that their floats print as the same."""
    return max(map(len, texts)) <= SAFE_DIGITS and not re.search("[a-zA-Z]", "".join(texts))
