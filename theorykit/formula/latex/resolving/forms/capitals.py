"""Tells a product of capitals, such as `AB` or `UDV^T`, from an abbreviation."""

from __future__ import annotations

from functools import reduce
from operator import mul

from theorykit.formula.latex.names import ABBREVIATIONS
from theorykit.formula.latex.resolving.arithmetic import Reader
from theorykit.formula.latex.syntax import Item, items_in, texts
from theorykit.formula.names import words
from theorykit.terms import Expr

_STATISTICS = words(
    "RSS TSS ESS SSE SSR SST SS MS MLE MAP OLS GLS AIC BIC DIC ELBO NLL LL CE IG MI CV EPE PE SNR "
    "CDF PDF BF LR DF CI TD UCB OPT MMD ERM"
)
_OF_MATRICES = (["T"], [r"\top"], ["-", "1"])


def capitals(reader: Reader) -> Expr | None:
    """Read italic capitals in a row as a product, if they are likely to be one."""
    item = reader.peek()
    run = item.text
    if not (1 < len(run) < 6 and run.isupper() and run.isalpha()) or item.font == "upright":
        return None
    if run in _STATISTICS or run in reader.names.defined or not _is_a_product(reader, item):
        return None
    reader.take()
    bare = item._replace(kind="name", sub=None, sup=None, label="", marks="")
    letters = [*(bare._replace(text=x) for x in run[:-1]), item._replace(kind="name", text=run[-1])]
    factors = [reader.whole((letter,)) for letter in letters]
    return reduce(mul, factors)


def _is_a_product(reader: Reader, item: Item) -> bool:
    run = item.text
    if item.font == "bold" or texts(item.sup) in _OF_MATRICES[:2]:
        return True
    if reader.peek(1).is_group("(", "[") and item.kind == "name":
        return False
    is_among_matrices = any(texts(x.sup) in _OF_MATRICES for x in items_in(reader.row))
    is_reordered = any(x != run and sorted(x) == sorted(run) for x in reader.names.plain)
    are_letters = reader.names.plain.issuperset(run)
    if run in ABBREVIATIONS:  # `BA` and `AP` are metrics too
        return run in ("BA", "AP") and (is_reordered or is_among_matrices)
    if reader.strict:
        return is_among_matrices
    is_likely = is_among_matrices or is_reordered or are_letters
    if item.kind == "symbol":
        return is_likely or not reader.names.plain.isdisjoint(run)
    return is_likely and reader.either(f"{run} is a product", f"{run} is one name")
