"""The errors that bad input raises. Each message names the cause and the remedy."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from difflib import get_close_matches

_SHOWN = 36  # characters of a long formula that are shown on each side of a syntax error


def did_you_mean(word: str, choices: Iterable[str], otherwise: str, cutoff: float = 0.6) -> str:
    """Return the remedy for an unknown name: the choice nearest to it, or else `otherwise`.

    If `choices` is a mapping, its keys are compared with the word, and its values are shown.
    `cutoff` is the least likeness that is suggested, from 0 to 1.

    >>> did_you_mean("recal", ["precision", "recall"], "give a metric")
    'did you mean recall?'
    """
    shown = choices if isinstance(choices, Mapping) else {choice: choice for choice in choices}
    close = get_close_matches(word[:100], shown, n=1, cutoff=cutoff)
    return f"did you mean {shown[close[0]]}?" if close else otherwise


class TheorykitError(Exception):
    """The base of every error that theorykit raises for bad input."""


class InputError(TheorykitError, ValueError):
    """An argument or a file holds a value that cannot be used."""


class LimitError(InputError):
    """The input is past a stated limit of size or nesting."""


class ParseError(InputError):
    """A formula cannot be read. `position` is the offset of the fault in `text`.

    >>> print(ParseError("expected a term", "1 + * 2", 4))
    expected a term
      1 + * 2
          ^
    """

    def __init__(self, reason: str, text: str = "", position: int = 0) -> None:
        super().__init__(reason, text, position)
        self.reason, self.text, self.position = reason, text, position

    def __str__(self) -> str:
        if not self.text:
            return self.reason
        start, stop = max(0, self.position - _SHOWN), self.position + _SHOWN
        before = ("..." if start else "") + self.text[start : self.position]
        after = self.text[self.position : stop] + ("..." if stop < len(self.text) else "")
        line = "".join(c if c.isprintable() else " " for c in before + after)
        return f"{self.reason}\n  {line}\n  {' ' * len(before)}^"


class UndefinedMetricError(TheorykitError, ZeroDivisionError):
    """A metric has no value on this data, because it is 0/0 or divides by zero."""


class SolveError(TheorykitError):
    """A relation could not be solved for the unknown."""


class ProofError(TheorykitError):
    """The kernel rejected a proof, a counterexample or a certificate."""


class MissingExtraError(TheorykitError, ImportError):
    """A feature needs an optional dependency that is not installed."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(feature, extra)
        self.feature, self.extra = feature, extra

    def __str__(self) -> str:
        return (
            f"{self.feature} needs the '{self.extra}' extra; "
            f'in a clone of theorykit, run: pip install ".[{self.extra}]"'
        )
