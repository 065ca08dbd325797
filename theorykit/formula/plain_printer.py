"""Moved to `theorykit.formula.plain`."""

from theorykit.formula.plain import to_plain as to_plain
