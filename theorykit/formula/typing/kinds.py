"""The kinds of thing that a name may stand for, and what its spelling suggests."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from theorykit.formula.names import ONES, is_opaque, words
from theorykit.terms import Apply, Expr, Var
from theorykit.terms.shapes import Shape

#: A name, with the marks of its arguments if it has any: `x_i` is `("x", "[")`.
Symbol: TypeAlias = tuple[str, str]

#: A set of forms is the sum of these bits. It leaves the dimensions open.
NUMBER, COLUMN, ROW, MATRIX = FORMS = (1, 2, 4, 8)
ARRAY = COLUMN | ROW | MATRIX
ANY = NUMBER | ARRAY


class Kind(StrEnum):
    """What a name stands for."""

    NUMBER = "number"
    VECTOR = "vector"
    ROW = "row vector"
    MATRIX = "matrix"
    SQUARE = "square matrix"
    DENSITY = "density"


FORM_OF: Mapping[Kind, int] = dict(
    zip(Kind, (NUMBER, COLUMN, ROW, MATRIX, MATRIX, NUMBER), strict=True)
)
KIND_OF: Mapping[int, Kind] = dict(zip(FORMS, Kind, strict=False))


class Strength(IntEnum):
    """How a name's kind is known."""

    FAR = 1
    NEAR = 2
    DECLARED = 3


class Entry(NamedTuple):
    """What is known of one symbol."""

    kind: Kind
    strength: Strength
    shape: Shape | None = None


@dataclass(frozen=True)
class Knowledge:
    """What a table holds."""

    entries: Mapping[Symbol, Entry] = field(default_factory=dict)
    #: The names of densities and mass functions.
    densities: frozenset[str] = frozenset()
    #: Those that are used with a bar or with several variables, and so stand for many functions.
    joint_densities: frozenset[str] = frozenset()
    #: The pairs of letters that a dot stands between: see `Environment.dotted`.
    dotted: frozenset[str] = frozenset()

    #: The base of logarithms, and so the unit of entropies, if it is not `e`.
    log_base: Expr | None = None

    def get(self, symbol: Symbol) -> Entry | None:
        """Return the entry of a symbol. `x_1` and `x_t` have that of the sequence `x`."""
        entry = self.entries.get(symbol)
        for other in map(self.entries.get, relatives(symbol)):
            if other and (entry is None or other.strength > entry.strength):
                entry = other
        return entry


def symbol_of(term: Expr | str) -> Symbol:
    """Return the symbol of a name, or of a name at its arguments."""
    if isinstance(term, Apply):
        return term.name, term.marks
    return term.name if isinstance(term, Var) else str(term), ""


_INDEXED = re.compile(r"(.+?)_(?:[0-9]+|[a-zKMNT])(?:_(?:plus|minus)_[0-9]+)?")


@lru_cache(maxsize=4096)
def relatives(symbol: Symbol) -> tuple[Symbol, ...]:
    """Return the sequence of which a name such as `x_1` or `x_t_plus_1` may be a term."""
    name, marks = symbol
    found = None if is_opaque(name) else _INDEXED.fullmatch(name)
    return ((found[1], "[" + marks),) if found else ()


def letter(name: str) -> str:
    """Return a name without its accents, font and labels."""
    return name.partition("_")[0]


def is_bold(name: str) -> bool:
    """Return whether a name is set in bold."""
    return "_bold" in name and not is_opaque(name)


def is_capital(name: str) -> bool:
    """Return whether a name is one capital letter, Latin or Greek, whatever its labels."""
    stem = letter(name)
    return (len(stem) == 1 and stem.isupper()) or stem in _GREEK_CAPITALS


def is_identity(symbol: Symbol) -> bool:
    """Return whether a symbol is spelled as the identity matrix is: `I`, in bold or with a size."""
    return _IDENTITY.fullmatch(symbol[0]) is not None and symbol[1] in ("", "[")


def takes_anything(name: str) -> bool:
    """Return whether a function is known only by its text, and is no word such as `softmax`."""
    return is_opaque(name) and not name[1:-1].isalpha()


def is_filled(name: str) -> bool:
    """Return whether a name is a bold 1."""
    return name.startswith(ONES)


_IDENTITY = re.compile("(?:I|Id)(?:_bold)?(?:_[A-Za-z0-9]+(?:_(?:plus|minus)_[A-Za-z0-9]+)?)?")
_GREEK_CAPITALS = words("Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega")
#: Capitals that usually count or bound something, even among matrices.
COUNTS = words("N T")
#: Letters that are seldom vectors or matrices unless they are bold.
SCALARS = words("lambda eta alpha gamma sigma tau rho kappa delta n m k i j t d N T")
