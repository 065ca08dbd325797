"""What `prove` returns."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TypeAlias

from theorykit.formula.formula import Formula
from theorykit.kernel.verdict import Verdict
from theorykit.prover.explaining.document import Document, Line, Prose, formulas, plain, supposing
from theorykit.prover.proof import Proof

#: A value in a counterexample. A vector is a tuple, and a matrix a tuple of its rows.
Public: TypeAlias = "int | Fraction | Formula | tuple[Public, ...]"


@dataclass(frozen=True)
class Result(Document):
    """A verdict on a claim, with its evidence. It is true only if the verdict is `proved`.

    `counterexample` maps each variable to an `int` or a `Fraction`, or to a `Formula` such as
    `e` when no rational was found that will do. For a finite model it also has keys such as
    `x[2]`, `|H|`, `X at outcome 1` and `Pr[outcome 1]`.
    """

    verdict: Verdict
    claim: Formula
    given: tuple[Formula, ...]
    counterexample: Mapping[str, Public] | None = None
    proof: Proof | None = field(default=None, repr=False)
    where_defined: bool = field(default=False, repr=False)
    _why: Prose = field(default=(), repr=False)
    _detail: tuple[Line, ...] = field(default=(), repr=False)
    _mend: Callable[[Result], Result | None] | None = field(default=None, repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.verdict == Verdict.PROVED

    @property
    def reason(self) -> str:
        """Why, in a line: the sides at the counterexample, or what was tried and would help."""
        return plain(self._why)

    def repair(self) -> Result | None:
        """The proof of a nearby claim, if this one fails and a small change mends it."""
        return self._mend(self) if self._mend else None

    def _with_repair(self, mended: Result | None) -> Result:
        """This result, ending with a suggestion when it is printed."""
        if mended is None:
            return self
        added = [f.tree for f in mended.given if f not in self.given]
        extra: Prose = (" given ", *formulas(added)) if added else ()
        line = Line(("this is proved instead: ", mended.claim.tree, *extra))
        return replace(self, _detail=(*self._detail, line))

    def _lines(self) -> Iterator[Line]:
        where = (", where it is defined",) if self.where_defined else ()
        yield Line((f"{self.verdict}: ", self.claim.tree, *where))
        if self.given:
            yield Line(supposing(self.given))
        if self.proof:
            yield from self.proof._lines()
        else:
            yield Line(self._why)
            yield from self._detail
