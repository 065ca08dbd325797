"""The measures of K classes, whose formulas are sums over the classes.

`TP[c]`, `FN[c]`, `FP[c]` and `TN[c]` are the counts of the class c against the rest. `C[i, j]`
instances of the class i were predicted to be of the class j.
"""

from __future__ import annotations

from functools import cache

from theorykit.catalog import measures
from theorykit.catalog.entry import Entry
from theorykit.formula.formula import Formula, parse
from theorykit.metrics.confusion.multiclass import KAPPA_POWERS, MEANS, MulticlassMatrix
from theorykit.metrics.exact import Count

# measure: its name in a mean, its words, its symbol
_USUAL = {
    "precision": ("precision", "precision", "P"),
    "tpr": ("recall", "recall", "R"),
    "f1": ("f1", "F1 score", "F"),
}
_SIZE = "TP[c] + FN[c]"


@cache
def entries() -> tuple[Entry, ...]:
    """Return the means of precision, recall and F1, the balanced accuracy, and weighted kappas."""
    balanced = Entry(
        "multiclass_balanced_accuracy",
        "Balanced accuracy of K classes",
        "BA",
        _mean("tpr", "macro"),
        hypotheses=(parse("K >= 2"),),
    )
    means = (mean_entry(one, mean) for one in _USUAL for mean in MEANS)
    return (*means, balanced, *map(_weighted_kappa, KAPPA_POWERS))


@cache
def mean_entry(measure: str, mean: str) -> Entry:
    """Return the entry for the macro, micro or weighted mean of a measure over the classes."""
    one = next(entry for entry in measures.entries() if entry.name == measure)
    name, words, symbol = _USUAL.get(measure, (measure, one.symbol, one.symbol.replace("_", "")))
    return Entry(
        f"{name}_{mean}",
        f"{mean.capitalize()} mean of {words}",
        f"{symbol}_{mean}",
        _mean(measure, mean),
        ambiguous_aliases=(f"{mean}_{name}",),
    )


def sequences_of(matrix: MulticlassMatrix) -> dict[str, list[Count] | list[list[Count]]]:
    """Return the terms that a matrix gives to each sequence of these formulas."""
    classes = matrix.one_vs_rest().values()
    cells = {x.name: [getattr(one, x.name.lower()) for one in classes] for x in measures.COUNTS}
    return {**cells, "C": [list(row) for row in matrix.counts]}


def _mean(measure: str, mean: str) -> Formula:
    cells = [f"{count.name}[c]" for count in measures.COUNTS]
    if mean == "micro":
        cells = list(map(_over_classes, cells))
    value = Formula(measures.formula_of(measure, [parse(cell).tree for cell in cells]))
    if mean == "macro":
        return parse(f"{_over_classes(value)}/K")
    if mean == "weighted":
        return parse(f"{_over_classes(f'({_SIZE})*({value})')}/{_over_classes(_SIZE)}")
    return value


def _over_classes(term: Formula | str) -> str:
    return f"sum({term}, c, 1, K)"


def _weighted_kappa(kind: str) -> Entry:
    def over_cells(term: str) -> str:
        return f"sum(sum({term}, j, 1, K), i, 1, K)"

    cost = "abs(i - j)" if KAPPA_POWERS[kind] == 1 else f"(i - j)^{KAPPA_POWERS[kind]}"
    observed = f"{over_cells('C[i, j]')}*{over_cells(f'{cost}*C[i, j]')}"
    by_chance = over_cells(f"{cost}*sum(C[i, k], k, 1, K)*sum(C[k, j], k, 1, K)")
    formula = parse(f"1 - {observed}/{by_chance}")
    other = (f"{kind}_weighted_kappa",)
    return Entry(f"{kind}_kappa", f"{kind.capitalize()} kappa", "kappa_w", formula, (), (), other)
