"""`prove`, which reads a claim, has it decided, and lets the result mend itself."""

from __future__ import annotations

from dataclasses import replace

from theorykit.errors import InputError
from theorykit.formula.formula import factorial_reading
from theorykit.prover.deciding import decide
from theorykit.prover.explaining.document import Line
from theorykit.prover.repair import repair
from theorykit.prover.result import Result
from theorykit.prover.statement import read_all

DEFAULT_BUDGET = 3000


def prove(
    claim: object, given: object = (), *, where_defined: bool = False, budget: int = DEFAULT_BUDGET
) -> Result:
    """Prove a claim under hypotheses, or find where it fails.

    Each formula is plain text, LaTeX, a `Formula` or SymPy. With `where_defined`, points at
    which the claim has no value are passed over. `budget` bounds the steps of the search.

    >>> prove("1 - y < exp(-y)", given=["y < 1"]).counterexample
    {'y': 0}
    >>> bool(prove("1 - y <= exp(-y)"))
    True
    """
    if not isinstance(budget, int) or budget < 0:
        raise InputError(f"budget={budget!r} is not a number of steps; pass an integer >= 0")
    result = replace(decide(*read_all(claim, given), where_defined, budget), _mend=repair)
    meant = None if result else factorial_reading(claim)
    if meant and decide(meant, result.given, where_defined, budget):
        hint = ("!= is read as 'not equal'; with a space after the !, this is proved: ", meant.tree)
        return replace(result, _detail=(*result._detail, Line(hint)))
    return result
