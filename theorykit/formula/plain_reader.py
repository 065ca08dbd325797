"""Moved to `theorykit.formula.plain`."""

from theorykit.formula.plain import read_plain as read_plain
