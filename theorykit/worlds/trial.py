"""Tries statements in worlds that are built for one claim and its hypotheses."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

import numpy as np

from theorykit.terms import Expr, conjuncts
from theorykit.terms.shapes import ShapeError
from theorykit.terms.shapes import declarations as declared
from theorykit.worlds.building import ENOUGH, Batch, built, planned
from theorykit.worlds.comparing import compared, fails_again, sides
from theorykit.worlds.evaluating.arrays import per_world
from theorykit.worlds.evaluating.world import Style, Work
from theorykit.worlds.examples import Example, example
from theorykit.worlds.faults import is_rough, undefined_part
from theorykit.worlds.outcome import Outcome, Test, Unclear, Why
from theorykit.worlds.planning.aliases import Aliases
from theorykit.worlds.planning.symbols import AVERAGES, Symbol, operators, symbols
from theorykit.worlds.searching import descents

_FIRST = Style()
#: Other sizes, in which what was tall is wide.
_OTHER = Style(seed=1, sizes=(4, 3, 2, 5, 7, 6), reach=5)
#: For a statement that has a value in few worlds.
_CROWD = Style(seed=2, count=128, sizes=(3, 4, 6, 2, 5, 7), spread=0.7)
_THIRD = Style(seed=3, count=32, sizes=(3, 5, 6, 2, 4, 7), spread=0.5, least=1)
_TIES = Style(seed=4, count=96, least=1, is_round=True)
_SCALES = Style(seed=5, count=128, sizes=(1, 2, 3, 4, 5, 6), least=1, spread=2.0)
_LARGE = Style(seed=6, count=64, sizes=(5, 6, 7, 4, 3, 8), reach=40, spread=1.2)
_WORK = 10_000_000
_SIFTING = 1_000_000
_RANDOM = AVERAGES | {"density", "event"}
#: What needs the worlds to be laid out for it.
_STRUCTURAL = _RANDOM - {"E", "Var", "Cov", "Pr"}
_CALCULUS = frozenset({"diff", "grad", "integral", "limit", "sup", "inf", "argmin", "argmax"})


@contextmanager
def quietly() -> Iterator[None]:
    """Let arithmetic give NaN and infinities without a warning."""
    with np.errstate(all="ignore"):
        yield


class Trial:
    """Worlds for the names of a claim that meet as many of `given` as they can, earlier ones first.

    >>> from theorykit.terms import Var, call
    >>> x = Var("x")
    >>> claim = call("=", call("sqrt", x**2), x)
    >>> print(Trial(claim, []).test(claim).outcome)
    fails
    >>> print(Trial(claim, [call(">", x, 0)]).test(claim).outcome)
    holds
    """

    def __init__(self, claim: Expr, given: Sequence[Expr] = ()) -> None:
        self.claim, self.given = claim, tuple(given)
        self._aliases = Aliases((claim, *given))
        self._work = Work()
        with quietly():
            own = [self._aliases.of(x) for x in given]
            self._first = planned(self._aliases.of(claim), own, _FIRST, self._work)
        self._plan = self._first.world.plan
        self._batches: dict[Style, Batch | None] = {_FIRST: self._first}
        self._others: dict[object, Trial] = {}
        #: The places of the hypotheses that the worlds do not meet.
        self.unmet: list[int] = sorted(self._first.unmet)

    def test(self, statement: Expr) -> Test:
        """Return whether a statement holds in a few worlds, wherever it has a value."""
        trial, statement = self._for(statement)
        trial._plan.shapes.of(statement)
        with quietly():
            return _together([trial._test(part, False) for part in _parts(statement)])

    def confirm(self, statement: Expr) -> Test:
        """Return whether a statement holds in many worlds, after a hunt for one where it fails."""
        trial, statement = self._for(statement)
        trial._plan.shapes.of(statement)
        with quietly():
            return _together([trial._test(part, True) for part in _parts(statement)])

    def sift(self, statements: Sequence[Expr]) -> list[int]:
        """Return the places of the statements that `test` finds to hold. Ill-shaped ones do not."""
        found = []
        spare = 40 * _SIFTING
        with quietly():
            for place, statement in enumerate(statements):
                self._work.allow(min(spare, 4 * _SIFTING))
                with suppress(ShapeError, Unclear):
                    allowed = self._work.left
                    try:
                        is_refuted = self._is_refuted(statement)
                    finally:
                        spare -= allowed - max(self._work.left, 0)
                    if not is_refuted and self.test(statement).outcome == Outcome.HOLDS:
                        found.append(place)
        return found

    def counterexample(self, statement: Expr, text: Callable[[Expr], str]) -> Example | None:
        """Return simple values at which a statement fails. `text` writes a term for the reader."""
        trial, statement = self._for(statement)
        trial._plan.shapes.of(statement)
        with quietly():
            for part in _parts(statement):
                if found := example(part, trial._batch, trial._hunt(part), text):
                    return found
        return None

    def _for(self, statement: Expr) -> tuple[Trial, Expr]:
        """Return a trial whose worlds suit a statement, and the statement in its spellings."""
        plan, own = self._plan, self._aliases.of(statement)
        ops, new = operators(own), symbols(own) - plan.symbols
        needs = ops & _RANDOM if not plan.space.digits else (ops & _STRUCTURAL) - plan.operators
        if statement is self.claim or not (needs or (new and ops & _RANDOM)):
            plan.admit(own)
            return self, own
        key = (needs, new)
        if key not in self._others:
            self._others[key] = Trial(statement, self.given)
        other = self._others[key]
        return other, other._aliases.of(statement)

    def _batch(self, style: Style) -> Batch | None:
        """Return worlds of some style that meet what the first ones do, if any can be built."""
        if style not in self._batches:
            fitted = style
            if self._first.solved or self._plan.space.size > 30:
                fitted = replace(style, count=min(style.count, 16 if self._first.solved else 32))
            try:
                self._batches[style] = built(self._plan, fitted, self._work, self._first)
            except Unclear:
                self._batches[style] = None
        return self._batches[style]

    def _is_refuted(self, statement: Expr) -> bool:
        """Return whether a statement fails plainly, or has no value, in the first worlds."""
        plan, batch, own = self._plan, self._first, self._aliases.of(statement)
        plan.shapes.of(own)
        if not symbols(own) <= plan.symbols:
            if plan.space.digits:
                return False
            plan.admit(own)
        if not plan.space.digits and operators(own) & _RANDOM:
            return False
        found = sides(own, batch.world.root)
        gap = found.lhs - found.rhs
        gap = np.abs(gap) if found.sign in ("=", "!=") else gap if found.sign[0] == "<" else -gap
        excess = gap - 1e-4 * (np.abs(found.lhs) + np.abs(found.rhs) + 0.01)
        is_wrong = (excess > 0) & found.mask & batch.is_valid[:, None, None]
        return found.sign != "!=" and per_world(is_wrong, batch.world.count).sum() > 1

    def _test(self, statement: Expr, is_thorough: bool) -> Test:
        tally = _Tally()
        try:
            tally.add(statement, self._first, self._work)
        except Unclear as error:
            return error.test
        plan = self._plan
        styles = [_OTHER] if plan.dimensions or is_thorough or tally.held < ENOUGH else []
        for style in (*styles, _CROWD, _TIES):
            if not tally.failed and (style in styles or tally.held < ENOUGH):
                tally.try_in(statement, self._batch(style), self._work)
        if is_thorough and not tally.failed and tally.held >= ENOUGH:
            for batch in self._hunt(statement, tally.orders == {"="}):
                tally.try_in(statement, batch, self._work)
                if tally.failed:
                    break
        if tally.failed:
            if culprit := is_rough(statement, self._first.world):
                return Test(Outcome.UNCLEAR, Why.UNSUPPORTED, culprit)
            share = tally.failed / (tally.failed + tally.held)
            return Test(Outcome.FAILS, orders=frozenset(tally.orders), share=share)
        if tally.held >= ENOUGH and tally.held * 5 >= tally.defined:
            if not tally.is_telling and symbols(statement):
                return Test(Outcome.UNCLEAR, Why.TRIVIAL, statement, frozenset(tally.orders))
            return Test(Outcome.HOLDS, orders=frozenset(tally.orders))
        if tally.defined >= ENOUGH:
            return Test(Outcome.UNCLEAR, Why.IMPRECISE, statement)
        if tally.is_vacuous:
            return Test(Outcome.UNCLEAR, Why.TRIVIAL, statement)
        self._work.allow(_WORK)
        return Test(Outcome.UNCLEAR, Why.NO_VALUE, undefined_part(statement, self._first))

    def _hunt(self, statement: Expr, is_identity: bool = False) -> Iterator[Batch]:
        """Yield further worlds in which a statement might fail."""
        ops = operators(statement).union(
            *(
                operators(rule.body)
                for symbol in self._plan.closure(symbols(statement))
                for rule in self._plan.rules.get(symbol, ())
            )
        )
        is_numerical = bool(ops & _CALCULUS)
        if batch := self._batch(_THIRD):
            yield batch
        is_piecewise = ops & {
            "if",
            "indicator",
            "min",
            "max",
            "abs",
            "floor",
            "ceil",
            "Pr",
            "given",
        }
        if is_identity and not is_piecewise:
            return
        for style in (_TIES, _SCALES, _LARGE):
            if (batch := self._batch(style)) and not (is_numerical and style is _TIES):
                yield batch
        for style in () if is_identity else (_THIRD, _SCALES):
            if batch := self._batch(style):
                with suppress(Unclear):
                    self._work.allow(_WORK)
                    yield from descents(statement, batch, 3 if batch.solved else 8)


class _Tally:
    """What several batches show of one statement."""

    def __init__(self) -> None:
        self.held = self.failed = self.defined = 0
        self.orders: set[str] = set()
        self.is_telling, self.is_vacuous = False, True

    def add(self, statement: Expr, batch: Batch, work: Work) -> None:
        work.allow(_WORK)
        found, valid = compared(statement, batch.world), batch.is_valid
        held, failing = int((found.holds & valid).sum()), np.flatnonzero(found.fails & valid)
        if 0 < 3 * len(failing) < max(held, 6):
            valid = valid.copy()
            valid[failing] = fails_again(statement, batch.world, failing)
        self.held += held
        self.failed += int((found.fails & valid).sum())
        self.defined += int((found.is_defined & valid).sum())
        self.orders |= {name for name, where in found.orders.items() if (where & valid).any()}
        self.is_telling |= bool((found.holds & valid & ~found.is_zero).any())
        self.is_vacuous &= bool((found.is_vacuous | ~valid).all())

    def try_in(self, statement: Expr, batch: Batch | None, work: Work) -> None:
        if batch is not None:
            with suppress(Unclear):
                self.add(statement, batch, work)


def _parts(statement: Expr) -> list[Expr]:
    return list(conjuncts(statement)) or [statement]


def _together(tests: Sequence[Test]) -> Test:
    """Return the result for a conjunction: its first failure, or else its first doubt."""
    ranks = [Outcome.FAILS, Outcome.UNCLEAR, Outcome.HOLDS]
    return min(tests, key=lambda test: ranks.index(test.outcome))


def needed(claim: Expr, given: Sequence[Expr]) -> list[int]:
    """Return the places of a few hypotheses under which a claim that holds still holds.

    Declarations of shapes are kept for every name that remains.
    """
    declarations = [k for k, x in enumerate(given) if any(declared([x]))]
    others = [k for k in range(len(given)) if k not in declarations]

    def completed(places: Sequence[int]) -> list[int]:
        names = symbols(claim).union(*(symbols(given[k]) for k in places))
        kept = [k for k in declarations if any(symbols(x) & names for x, _ in declared([given[k]]))]
        return sorted([*places, *kept])

    def holds(places: Sequence[int]) -> bool:
        trial = Trial(claim, [given[k] for k in completed(places)])
        check = trial.test if getattr(claim, "op", "") == "=" else trial.confirm
        try:
            return check(claim).outcome == Outcome.HOLDS
        except ShapeError:
            return False

    def least(kept: list[int], tried: list[int]) -> list[int]:
        """Return a part of `tried` that will do with `kept`, which alone will not."""
        if len(tried) <= 1:
            return tried
        first, last = tried[: len(tried) // 2], tried[len(tried) // 2 :]
        last = [] if holds(kept + first) else least(kept + first, last)
        return last + ([] if last and holds(kept + last) else least(kept + last, first))

    if holds([]):
        return completed([])
    names, linked = symbols(claim), list[int]()
    while new := [k for k in others if k not in linked and _is_about(given[k], names)]:
        linked += new
        names = names.union(*(symbols(given[k]) for k in new))
    return completed(least([], sorted(linked)))


def _is_about(hypothesis: Expr, names: frozenset[Symbol]) -> bool:
    return not {name for name, _ in symbols(hypothesis)}.isdisjoint(
        part for name, _ in names for part in (name, name.rpartition("_")[0])
    )
