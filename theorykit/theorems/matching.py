"""Uses the library in other proofs: finds the instance of a theorem that a claim calls for.

The kernel checks the instance's hypotheses, and the theorem's own proof, each time.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from theorykit.kernel.binders.scope import Scope
from theorykit.kernel.effort import uncounted
from theorykit.kernel.sequent import OUTCOME, Sequent, symbols
from theorykit.kernel.verdict import Inference
from theorykit.prover.general.engine import Prover
from theorykit.prover.general.patterns import matched
from theorykit.prover.general.pointwise import outer_binders
from theorykit.terms import (
    ONE,
    OUTCOMES,
    TRUE,
    Apply,
    Call,
    Expr,
    Sum,
    Var,
    at,
    bind,
    children,
    conjuncts,
    fresh,
    number,
    put,
)
from theorykit.theorems import library
from theorykit.theorems.concentration import (
    HOEFFDING_FOR_A_MEAN,
    HOEFFDING_LEMMA,
    HOEFFDING_TWO_SIDED,
)
from theorykit.theorems.expectations import CHEBYSHEV
from theorykit.theorems.outline import Theorem

_Instance = tuple[Theorem, dict[Expr, Expr]]
_LATER = Inference(CHEBYSHEV._at({}))  # stands in for a theorem's proof until the rest is found


def by_a_theorem(prover: Prover, goal: Sequent, depth: int) -> Iterator[Inference | None]:
    """Use a theorem that has the shape of the claim, or that bounds a deviation in it."""
    instances: list[_Instance] = []
    with prover.metered():
        scope, taken = prover.scope(goal), symbols(goal.claim).union(*map(symbols, goal.given))
        outcome, i = Var(fresh(OUTCOME, taken)), Var(fresh("i", taken))
        for mean in dict.fromkeys(outer_binders(goal.claim)):
            if (mean.op, mean.domain, mean.where) == ("mean", OUTCOMES, TRUE):
                instances += _instances(scope, at(mean, outcome)[0], outcome, i)
    for theorem, values in (*instances, *_alike(goal)):
        if proof := prover.by(goal, theorem._at(values), lambda _: _LATER, prover.to(0)):
            with uncounted():  # a theorem is proved once, whichever claim first needs it
                argument = theorem._argument
            yield Inference(proof.rule, (argument, *proof.because[1:]))


def _alike(goal: Sequent) -> Iterator[_Instance]:
    """Yield the theorems that bound what a claim bounds, with values read from the hypotheses too.

    One that the search could prove anew is tried only if its bound looks like the claim's.
    """
    if not (sides := _small_and_large(goal.claim)) or not outer_binders(sides[0]):
        return
    for theorem, (small, large) in _bounds():
        if (values := matched(small, sides[0], {})) is None:
            continue
        if (both := matched(large, sides[1], values)) is None and not theorem.uses:
            continue
        values = both or values
        for need in (x for said in theorem._problem.meaning.given for x in conjuncts(said)):
            found = (matched(need, x, values) for x in goal.given)
            values = next((x for x in found if x is not None), values)
        yield theorem, values


@cache
def _bounds() -> list[tuple[Theorem, tuple[Expr, Expr]]]:
    with uncounted():
        claims = {x: x._problem.meaning.claim for x in library.bounds()}
    return [(x, sides) for x, claim in claims.items() if (sides := _small_and_large(claim))]


def _small_and_large(claim: Expr) -> tuple[Expr, Expr] | None:
    match claim:
        case Call("<=" | "<", (small, large)) | Call(">=" | ">", (large, small)):
            return small, large
    return None


def _instances(scope: Scope, body: Expr, outcome: Var, i: Var) -> Iterator[_Instance]:
    one, each = Apply("X", (outcome,), OUTCOME), Apply("X", (i, outcome), "[" + OUTCOME)
    a, b, n, s, t = map(Var, "abnst")
    match body:
        case Call("exp", (exponent,)):
            moving = [part for part in scope.separated(exponent, outcome, True) if part[1] != ONE]
            if len(moving) == 1 and (ends := _ends(scope, moving[0][1])):
                yield HOEFFDING_LEMMA, {one: moving[0][1], s: moving[0][0], a: ends[0], b: ends[1]}
        case Call("indicator", (Call("<" | "<=" | ">" | ">=", sides),)):
            for side, threshold in (sides, sides[::-1]):
                is_size = isinstance(side, Call) and side.op == "abs"
                deviation = children(side)[0] if is_size else side - threshold
                if terms := _as_mean(scope, deviation, outcome, i):
                    term, count, (least, most) = terms
                    expected = bind("mean", outcome.name, OUTCOMES, deviation)
                    margin = threshold if is_size else scope.normal(-expected)
                    values = {each: term, n: count, a: least, b: most, t: margin}
                    yield HOEFFDING_TWO_SIDED if is_size else HOEFFDING_FOR_A_MEAN, values
                if is_size:
                    yield CHEBYSHEV, {one: deviation, t: threshold}
                    return


def _as_mean(
    scope: Scope, deviation: Expr, outcome: Var, i: Var
) -> tuple[Expr, Expr, tuple[Expr, Expr]] | None:
    """Return the term whose mean from 1 to `n` is what varies in a deviation, `n`, and its ends."""
    parts = [part for part in scope.separated(deviation, outcome, True) if part[1] != ONE]
    if len(parts) != 1 or not isinstance(total := parts[0][1], Sum) or total.lo != ONE:
        return None
    x, inner, body = scope.inside(total)
    weight, ends = scope.normal(parts[0][0] * total.hi), _ends(inner, inner.normal(body))
    signs = scope.signs(weight)
    if not ends or signs not in ({1}, {-1}) or any(x.name in symbols(end) for end in ends):
        return None
    least, most = (scope.normal(weight * end) for end in ends[:: min(signs)])
    return weight * put(body, {x.name: i}), total.hi, (least, most)


def _ends(scope: Scope, term: Expr) -> tuple[Expr, Expr] | None:
    """Return the bounds that are stated for a term, or else those that arithmetic gives."""
    found = [None if isinstance(end, float) else number(end) for end, _ in scope.range(term)]
    for _, fact in scope.about(term, "<", "<=", ">", ">="):
        low, high = map(scope.normal, fact.args if "<" in fact.op else fact.args[::-1])
        if term in (low, high) and symbols(low).isdisjoint(symbols(high)):
            found[term == low] = high if term == low else low
    return None if found[0] is None or found[1] is None else (found[0], found[1])
