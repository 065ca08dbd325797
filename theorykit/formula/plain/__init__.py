"""The plain syntax, which reads back whatever it prints."""

from theorykit.formula.plain.printer import to_plain as to_plain
from theorykit.formula.plain.reader import read_plain as read_plain
