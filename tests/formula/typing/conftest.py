import pytest

from theorykit.formula.latex import Environment, parse_display, pieces
from theorykit.formula.typing import SymbolTable


def _read(*texts):
    displays = [parse_display(text, pieces(text)) for text in texts]
    names = Environment()
    for display in displays:
        names |= display.names
    clauses = [clause for display in displays for clause in display.clauses]
    return [x.proposition(names) if x.signs else x.sides[0].term(names) for x in clauses], names


@pytest.fixture
def untyped():
    """Return the statements of some formulas."""
    return lambda *texts: _read(*texts)[0]


@pytest.fixture
def typed():
    """Return the last of some formulas, which `;;` parts, typed with the others as hypotheses."""

    def elaborate(text, table=None):
        (*given, claim), names = _read(*text.split(" ;; "))
        return (table or SymbolTable()).showing(names).typed(claim, given)

    return elaborate
