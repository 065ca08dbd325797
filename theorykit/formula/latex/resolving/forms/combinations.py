"""`C_n^k`, `A_n^k` and `P_n^k`, which in much of the world count choices and are not powers."""

from __future__ import annotations

from fractions import Fraction

from theorykit.formula.latex.resolving.arithmetic import Reader
from theorykit.formula.latex.resolving.dots import at_a_point
from theorykit.formula.latex.shapes import is_upper_index
from theorykit.formula.latex.syntax import Row, items_in, texts
from theorykit.terms import Expr, Var, call, number, replace, variables

#: Made-up values, by which to tell the larger script. Any other letter is 1.
_SIZES = {"N": 10_000, "n": 1000, "M": 100, "m": 100}
_FEWEST = 3  # `C_1^2` and `C_2^2` are squares of constants


def combination(reader: Reader) -> Expr | None:
    """Read `C_n^k`. Some write the larger number above, so any other such `C` is opaque.

    So are `A_n^k` and `P_n^k`, which are powers as often as they count arrangements.
    """
    item = reader.peek()
    letter = item.text + item.marks
    if reader.strict or letter not in ("A", "C", "P") or item.font not in ("", "upright"):
        return None
    if not (item.sub and item.sup and _counts(item.sub + item.sup)) or is_upper_index(item):
        return None
    if item.name in reader.names.unraised:
        return None
    whole, part = reader.whole(item.sub), reader.whole(item.sup)
    n, k = _size(whole), _size(part)
    is_a_choice = n >= _FEWEST and 0 <= k <= n
    if is_a_choice and letter == "C":
        reader.take()
        return call("binomial", whole, part)
    is_unclear = is_a_choice or (n == 2 and k == 1) or (letter == "C" and texts(item.sup) != ["2"])
    return reader.opaque((reader.take(),)) if is_unclear else None


def _counts(scripts: Row) -> bool:
    """Return whether some scripts only add and subtract whole numbers and Latin letters.

    `T` marks a transpose, and `c` a complement.
    """
    return all(
        item.text.isdigit()
        or (item.kind == "name" and len(item.text) == 1 and item.text not in "Tc" and not item.font)
        or item.is_symbol("+", "-")
        for item in items_in(scripts)
    )


def _size(script: Expr) -> Fraction:
    return at_a_point(
        replace(script, {Var(x): number(_SIZES.get(x, 1)) for x in variables(script)})
    )
