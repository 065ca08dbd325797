"""The plain syntax, which reads back whatever it prints."""

from theorykit.formula.plain.printer import to_plain
from theorykit.formula.plain.reader import read_plain

__all__ = ["read_plain", "to_plain"]
