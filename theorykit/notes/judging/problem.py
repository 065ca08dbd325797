"""A claim under some of the text's statements: typed, and tried on numbers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from theorykit.formula.plain import to_plain
from theorykit.formula.typing import Typed
from theorykit.notes.judging.constants import Variation
from theorykit.notes.judging.judgement import Counterexample
from theorykit.notes.judging.slips import Slip, slips
from theorykit.notes.oracle import JSON, Oracle, key_of
from theorykit.notes.reading.entries import Entry, Role
from theorykit.notes.reading.link import Link
from theorykit.terms import Call, Expr, call
from theorykit.terms.shapes import ShapeError, Shapes
from theorykit.worlds import Outcome, Test, Trial, needed

_LIGHT = 800_000  # numbers computed
_SIFTING = 120_000_000


class Result(NamedTuple):
    """What the worlds say of a statement. `holds` is None if they cannot tell, and `why` says why.

    `orders` holds those of `<`, `=` and `>` that were seen between its sides, and `work` is how
    many numbers had been computed by then.
    """

    holds: bool | None
    why: str = ""
    culprit: str = ""
    orders: str = ""
    work: int = 0


class Problem:
    """A claim and some entries, both typed. All that the worlds answer about it is remembered.

    With a `variation`, the claim's sides are compared up to a constant. `typed` is a typing to use
    in place of the likeliest.
    """

    def __init__(
        self,
        link: Link,
        oracle: Oracle,
        claim: Expr,
        entries: Sequence[Entry],
        variation: Variation | None = None,
        typed: Typed | None = None,
    ) -> None:
        self.link, self.oracle, self.variation = link, oracle, variation
        self.written, self.entries = claim, tuple(entries)
        self.typed = typed or link.typed(claim, self.entries)
        self.claim: Expr = self.typed.claim
        #: One hypothesis for each entry, and then the declarations.
        self.given: tuple[Expr, ...] = (*self.typed.given, *self.typed.declarations)
        if variation:
            self.given += variation.hypotheses(self.given)

    def assuming(self, words: str, statements: Sequence[Expr]) -> Problem:
        """Return the problem with some hypotheses that the text lacks."""
        more = [Entry(statement, Role.HINT, doubt=words) for statement in statements]
        fixed = {
            call("random", *x.args)
            for x in statements
            if isinstance(x, Call) and x.op == "constant"
        }
        kept = [e for e in self.entries if e.role is not Role.USUAL or e.statement not in fixed]
        return self.under([*more, *kept])

    def under(self, entries: Sequence[Entry]) -> Problem:
        """Return the same claim under other entries."""
        return Problem(self.link, self.oracle, self.written, entries, self.variation)

    def posed(self, claim: Expr) -> Expr:
        """Return what must be shown for a typed claim."""
        return self.variation.statement(claim) if self.variation else claim

    @cached_property
    def glance(self) -> Result:
        """Whether the claim holds in a few worlds."""
        return self.test(self.claim)

    @cached_property
    def result(self) -> Result:
        """Whether the claim holds, after a search for a world in which it fails."""
        return self.confirm(self.claim) if self.glance.holds else self.glance

    @property
    def holds(self) -> bool | None:
        """Whether the claim holds, or None if the worlds cannot tell."""
        return self.result.holds

    def test(self, claim: Expr) -> Result:
        """Return whether a typed claim holds in a few of these worlds."""
        return self._result("test", claim, lambda posed: self._trial.test(posed))

    def confirm(self, claim: Expr) -> Result:
        """Return whether a typed claim holds, after a search for a world in which it fails."""
        return self._result("confirm", claim, lambda posed: self._trial.confirm(posed))

    def holds_as(self, written: Expr) -> bool:
        """Return whether the claim would hold if it were written in another way."""
        if self.typed.misfit is None:
            claim = self.typed.variant(written)
            return bool(claim and self.test(claim).holds and self.confirm(claim).holds)
        if self.link.typed(written, ()).misfit:
            return False
        return bool(Problem(self.link, self.oracle, written, self.entries, self.variation).holds)

    @cached_property
    def unmet(self) -> list[Entry]:
        """The entries that the worlds could not be made to meet."""
        places = self._remembered("unmet", self.claim, lambda: list(self._trial.unmet))
        return [self.entries[at] for at in places if at < len(self.entries)]

    @cached_property
    def is_light(self) -> bool:
        """Whether its worlds are so quick to build that many more may be built like them."""
        return self.glance.work <= _LIGHT

    def needs(self, claim: Expr | None = None) -> list[Entry]:
        """Return the entries without the equations and doubts that a claim that holds can spare."""
        posed = self.posed(claim or self.claim)
        spare = {at for at, entry in enumerate(self.entries) if not _is_background(entry)}
        if spare and self.is_light:
            kept = [at for at in range(len(self.entries)) if at not in spare]
            find = partial(needed, posed, self.given, kept)
            spare -= set(self._remembered(f"needed {kept}", posed, find))
        return [
            entry for at, entry in enumerate(self.entries) if at not in spare or not self.is_light
        ]

    def mending(self, sides: Sequence[int], kinds: Sequence[str] = ()) -> list[Slip]:
        """Return the changes to some sides after which the claim holds, the slightest first."""
        claim, tried = self.claim, list[Slip]()
        assert isinstance(claim, Call)

        def changes() -> list[Slip]:
            tried[:] = tried or [
                x for x in slips(claim, self.shapes, sides) if not kinds or x.kind in kinds
            ]
            return tried

        def sift() -> list[int]:
            most = _SIFTING // max(self.glance.work, 1)
            return self._trial.sift([self.posed(slip.claim) for slip in changes()[:most]])

        return [changes()[at] for at in self._remembered(f"mend {sides} {kinds}", claim, sift)]

    def counterexample(self, claim: Expr | None = None) -> Counterexample | None:
        """Return small values at which a typed claim fails, if some are found."""
        posed = self.posed(claim or self.claim)

        def find() -> JSON:
            found = self._trial.counterexample(posed, to_plain)
            return found and [dict(found.values), found.text]

        found = self._remembered("counterexample", posed, find)
        return found and Counterexample(*found)

    @cached_property
    def shapes(self) -> Shapes:
        """The shapes of its names."""
        return Shapes(self.given)

    @cached_property
    def _trial(self) -> Trial:
        return Trial(self.posed(self.claim), self.given)

    def release(self) -> None:
        """Let go of the worlds, which are large. They are built again if a new question comes."""
        vars(self).pop("_trial", None)

    @cached_property
    def _key(self) -> str:
        return key_of("trial", self.posed(self.claim), *self.given)

    def _remembered(self, question: str, claim: Expr, compute: Callable[[], JSON]) -> JSON:
        return self.oracle.remembered(key_of(question + self._key, claim), compute)

    def _result(self, question: str, claim: Expr, ask: Callable[[Expr], Test]) -> Result:
        def compute() -> JSON:
            try:
                found = ask(self.posed(claim))
            except ShapeError:
                return [None, "shapes"]
            holds = {Outcome.HOLDS: True, Outcome.FAILS: False}.get(found.outcome)
            culprit = "" if found.culprit is None else to_plain(found.culprit)
            return [
                holds,
                str(found.why or ""),
                culprit,
                "".join(sorted(found.orders)),
                self._trial.spent,
            ]

        if self.typed.misfit is not None:
            return Result(None, "shapes")
        return Result(*self._remembered(question, claim, compute))


def _is_background(entry: Entry) -> bool:
    """Return whether an entry only bounds a name or says what it is, which costs a proof little."""
    return not (entry.head or entry.doubt or entry.role is Role.FACT)
