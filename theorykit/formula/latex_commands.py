"""Moved to `theorykit.formula.latex.commands`."""

from theorykit.formula.latex.commands import ARROWS as ARROWS
