"""Finding an entry by name: generously when a person asks for it, warily in their notes."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from theorykit.catalog import measures, multiclass, samples
from theorykit.catalog.entry import Entry
from theorykit.errors import InputError, did_you_mean
from theorykit.metrics.confusion.multiclass import MEANS
from theorykit.metrics.exact import shown

_SPELLED_OUT = {"β": "beta", "κ": "kappa", "φ": "phi"}
_SHORTEST_WORD = 3  # letter case is free in `Acc` and `recall`, but not in `ER` or `F_1`


def metrics() -> tuple[Entry, ...]:
    """Return the measures of a confusion matrix, as formulas in `TP`, `FN`, `FP` and `TN`."""
    return measures.entries()


def _all_metrics() -> tuple[Entry, ...]:
    return metrics() + multiclass.entries() + samples.entries()


def entries() -> tuple[Entry, ...]:
    """Return every metric, then every bound.

    The first call solves the bounds for their sample sizes.
    """
    from theorykit.catalog import bounds

    return _all_metrics() + bounds.entries()


def lookup(name: str) -> Entry:
    """Return the metric or bound of that name, whatever its letter case, spacing and punctuation.

    >>> print(lookup("Sensitivity").statement)
    TPR = TP/(TP + FN)
    """
    if entry := _by_key(_all_metrics()).get(_key(name)):
        return entry
    for mean in MEANS:  # of any measure, as in `jaccard_weighted` or `macro specificity`
        for rest in {_key(name).removesuffix(mean), _key(name).removeprefix(mean)}:
            if entry := _by_key(metrics()).get(rest.removesuffix("score")):
                return multiclass.mean_entry(entry.name, mean)
    from theorykit.catalog import bounds

    stated = _by_key(_all_metrics() + bounds.statements())
    sizes = bounds.sample_size_titles()
    unsolved = {_key(spelling): pair for pair in sizes.items() for spelling in pair}
    if _key(name) in unsolved:
        return bounds.sample_size(unsolved[_key(name)][0])
    return _find(name, stated, "metric or bound", unsolved)


def lookup_metric(name: str) -> Entry:
    """Return the metric of that name, as `lookup` does, among those of two classes."""
    return _find(name, _by_key(metrics()), "metric", {})


def _find(name: str, known: dict[str, Entry], kind: str, more: dict[str, tuple[str, str]]) -> Entry:
    """Return a known entry, or raise an error that suggests a name from `known` or `more`."""
    if entry := known.get(_key(name)):
        return entry
    titled = {key: (entry.name, entry.title) for key, entry in reversed(known.items())} | more
    choices = {key: "{} ({})".format(*pair) for key, pair in titled.items()}
    listed = f"the names are {', '.join(dict(titled.values()))}"
    remedy = did_you_mean(_key(name), choices, listed, cutoff=0.7)  # F2 is no misspelling of F1
    raise InputError(f"there is no {kind} called {shown(name)}; {remedy}")


def _spellings(entry: Entry) -> Iterable[str]:
    return entry.name, *entry.aliases, *entry.ambiguous_aliases, entry.title


@cache
def _by_key(among: tuple[Entry, ...]) -> dict[str, Entry]:
    return {_key(name): entry for entry in reversed(among) for name in _spellings(entry)}


def _key(name: str) -> str:
    r"""Return a name without its case, spacing, punctuation and LaTeX.

    >>> _key(r"\text{Recall}_{N}"), _key("F₁-score"), _key("LR−"), _key("Cohen's κ")
    ('recalln', 'f1', 'lrminus', 'cohenskappa')
    """
    text = unicodedata.normalize("NFKC", name).casefold()
    text = re.sub(r"\\(text\w*|math\w+|operatorname)|[{}$\s]", "", text)
    text = re.sub(r"[-−]$", "minus", text).replace("+", "plus")
    return "".join(_SPELLED_OUT.get(c, c) for c in text if c.isalnum()).removesuffix("score")


def recognise(variable: str) -> Entry | None:
    """Return the metric that a variable in someone's notes stands for beyond doubt, or None.

    >>> [entry and entry.name for entry in map(recognise, ["recall", "Recall_N", "R", "f_1"])]
    ['tpr', 'tnr', None, None]
    """
    return _by_variable().get(_variable_key(variable))


@cache
def _by_variable() -> dict[str, Entry]:
    return {_variable_key(alias): entry for entry in metrics() for alias in entry.aliases}


def _variable_key(variable: str) -> str:
    # `Recall_N` is the negative class's recall, while `Recall_n` may be the recall at rank n.
    return "_".join(
        part.casefold() if len(part) >= _SHORTEST_WORD else part for part in variable.split("_")
    )
