"""Says what a claim about sums, expectations and the like is taken to mean."""

from __future__ import annotations

from collections.abc import Sequence

from theorykit.kernel.binders.functions import KNOWN
from theorykit.kernel.binders.scope import is_endless
from theorykit.kernel.meaning.randomness import declared_constant
from theorykit.kernel.verdict import GeneralProblem
from theorykit.terms import Binder, Call, Expr, walk


def assumptions(problem: GeneralProblem, declared: Sequence[Expr]) -> tuple[str, ...]:
    """Return phrases that can follow "taking": the constants, and what is taken to exist.

    `declared` are the hypotheses that the writer did not state.
    """
    meaning, found = problem.meaning, []
    if letters := sorted(declared_constant(declared) - meaning.random - {*KNOWN}):
        found.append(f"{', '.join(letters)} as {'constants' if letters[1:] else 'a constant'}")
    if any(getattr(t, "op", "") == "in" for x in declared for t in walk(x)):
        found.append("a total with no stated range to run over all the values")
    binders = [term for term in walk(meaning.claim) if isinstance(term, Binder)]
    totals = [term for term in binders if term.op in ("sum", "prod")]
    endless = (
        t for t in totals if isinstance(t.domain, Call) and any(map(is_endless, t.domain.args))
    )
    kinds = {
        "expectations": any(term.op == "mean" for term in binders),
        "integrals": any(term.op == "integral" for term in binders),
        "series": any(endless),
        "suprema": any(term.op == "sup" for term in binders),
        "minimisers": any(term.op == "argmin" for term in binders),
        "derivatives": any(isinstance(t, Binder) and t.op == "diff" for t in walk(problem.claim)),
    }
    if named := [kind for kind, is_there in kinds.items() if is_there]:
        found.append(f"the {' and '.join(named)} to exist")
    stated = (t for x in (meaning.claim, *meaning.given) for t in walk(x) if isinstance(t, Binder))
    ops = {term.op for term in stated if not isinstance(term.domain, Call)}
    if ops & {"sum", "prod"}:
        found.append("the sets to be finite and not empty")
    elif ops & {"forall", "exists", "sup"}:
        found.append("the sets not to be empty")
    if any(isinstance(term, Call) and term.op == "norm" for term in walk(problem.claim)):
        found.append("the norm to be Euclidean")
    return tuple(found)
