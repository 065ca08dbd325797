"""Moved to `theorykit.formula.latex.source`."""

from theorykit.formula.latex.source import Cursor as Cursor
from theorykit.formula.latex.source import Piece as Piece
from theorykit.formula.latex.source import pieces as pieces
