"""Checks that a term is one of the kernel's own, with each part of the sort that it should have."""

from __future__ import annotations

from functools import lru_cache

from theorykit.errors import ProofError
from theorykit.kernel.meaning.properties import PROPERTIES
from theorykit.terms import BINDERS, OPERATORS, Apply, Binder, Call, Expr, Sort, Var, sort
from theorykit.terms.operators import MATRIX_OPERATORS

#: The operators that are written out by their definitions.
_DEFINED = frozenset(
    {"E", "Var", "Cov", "Pr", "given", "over", "event", "iff", "inner", "norm"}
    | {"random", "constant", "density", "subset", "argmax", *PROPERTIES}
)
#: The operators for which the kernel has no laws, so that they are never taken for numbers.
_UNKNOWN = MATRIX_OPERATORS | {"grad", "limit"}
_COUNTED = ("range", "list", "integers", "reals")
#: For each binder that cannot run over every set, the kinds besides named sets that it can.
_RUNS_OVER = {
    "sum": (*_COUNTED, "coordinates"),
    "prod": _COUNTED,
    "integral": ("interval", "reals"),
    "mean": (*_COUNTED, "outcomes", "law"),
}


@lru_cache(8192)
def check_sort(term: Expr, wanted: Sort) -> None:
    """Raise `ProofError` unless a term is well formed, and of some sort. A name may be a set."""
    if sort(term) != wanted and not (wanted == Sort.SET and isinstance(term, Var | Apply)):
        raise ProofError(f"a {sort(term)} stands where a {wanted} should")
    parts: list[tuple[Expr, Sort]] = []
    match term:
        case Call(op) | Binder(op=op) if op in _DEFINED or op in ("inf", "diff"):
            raise ProofError(f"{op} cannot stand here")
        case Call(op) | Binder(op=op) if op in _UNKNOWN:
            raise ProofError(f"there are no laws for {op} here")
        case Call(op, args):
            takes = OPERATORS[op].takes
            parts = [(arg, takes[min(k, len(takes) - 1)]) for k, arg in enumerate(args)]
        case Apply():
            parts = [(arg, Sort.REAL) for arg in term.args]
        case Binder(op=op, domain=domain):
            if isinstance(domain, Call) and domain.op not in _RUNS_OVER.get(op, (domain.op,)):
                raise ProofError(f"{op} cannot run over {domain.op}")
            parts = [(domain, Sort.SET), (term.body, BINDERS[op]), (term.where, Sort.PROPOSITION)]
    for part, its_sort in parts:
        check_sort(part, its_sort)
