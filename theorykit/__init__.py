"""Check derivations, and compute exactly, in the theory of classifier evaluation and learning."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from theorykit.errors import ParseError, TheorykitError

if TYPE_CHECKING:
    from theorykit.formula.formula import Formula, parse, parse_latex
    from theorykit.kernel.verdict import Verdict
    from theorykit.notes.running.report import Report
    from theorykit.notes.running.run import check, check_text
    from theorykit.prover.derivation import Derivation, Step, derive
    from theorykit.prover.proof import Proof, recheck
    from theorykit.prover.result import Result
    from theorykit.prover.solving.solve import Solution, solve
    from theorykit.proving import prove

__all__ = [
    "Derivation",
    "Formula",
    "ParseError",
    "Proof",
    "Report",
    "Result",
    "Solution",
    "Step",
    "TheorykitError",
    "Verdict",
    "check",
    "check_text",
    "derive",
    "parse",
    "parse_latex",
    "prove",
    "recheck",
    "solve",
]

# Names load on first use, so that `theorykit.metrics` does not pay for the prover.
_HOMES = {
    "formula.formula": ("Formula", "parse", "parse_latex"),
    "kernel.verdict": ("Verdict",),
    "notes.running.report": ("Report",),
    "notes.running.run": ("check", "check_text"),
    "prover.derivation": ("Derivation", "Step", "derive"),
    "prover.proof": ("Proof", "recheck"),
    "prover.result": ("Result",),
    "prover.solving.solve": ("Solution", "solve"),
    "proving": ("prove",),
}


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
