"""Moved to `theorykit.formula.latex.parsing.commands`."""

from theorykit.formula.latex.parsing.commands import ARROWS as ARROWS
