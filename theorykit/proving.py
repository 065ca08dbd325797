"""The public `prove`, which joins the prover to the catalog of metrics."""

from __future__ import annotations

from theorykit.prover import prove as prover
from theorykit.prover.result import Result


def prove(
    claim: object,
    given: object = (),
    *,
    where_defined: bool = False,
    budget: int = prover.DEFAULT_BUDGET,
) -> Result:
    """Prove a claim under hypotheses, or find where it fails.

    Each formula is plain text, LaTeX, a `Formula` or SymPy. With `where_defined`, points at
    which the claim has no value are passed over. `budget` bounds the steps of the search.
    A metric's name means its definition, unless a hypothesis such as `FPR = a/b` gives it another.

    >>> prove("1 - y < exp(-y)", given=["y < 1"]).counterexample
    {'y': 0}
    >>> print(*prove("FPR = 1 - TNR").given[:2], sep=", ")
    FPR = FP/(FP + TN), TNR = TN/(TN + FP)
    """
    # A claim that holds whatever its names mean needs no definition.
    result = prover.prove(claim, given, where_defined=where_defined, budget=budget)
    if result:
        return result
    from theorykit.catalog.proving import with_definitions  # which loads NumPy

    return with_definitions(result, budget)
