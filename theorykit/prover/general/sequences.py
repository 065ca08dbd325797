"""Tactics for recurrences, minimisers, and variables whose law is given value by value."""

from __future__ import annotations

from collections.abc import Iterator

from theorykit.kernel.binders.independence import sources
from theorykit.kernel.rules.logic import Normalise, Specialise
from theorykit.kernel.rules.sequences import Enumerate, Induct, Minimise
from theorykit.kernel.sequent import OUTCOME, Sequent, member, symbols
from theorykit.kernel.verdict import Inference
from theorykit.prover.general.engine import Prover
from theorykit.prover.general.pointwise import outer_binders
from theorykit.prover.general.statements import recurring
from theorykit.terms import (
    ONE,
    OUTCOMES,
    TRUE,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    as_link,
    at,
    bind,
    call,
    children,
    fresh,
    mapped,
    put,
    rational,
    variables,
    walk,
)


def minimisers(prover: Prover, goal: Sequent, depth: int) -> Iterator[Inference | None]:
    """Use that an `argmin` is in its set, and that its body is least there."""
    found = (t for x in (goal.claim, *goal.given) for t in walk(x) if isinstance(t, Binder))
    for best in dict.fromkeys(t for t in found if t.op == "argmin" and variables(t) <= goal.names):
        if Minimise(best).conclusion not in goal.given:
            yield prover.by(goal, Minimise(best), prover.to(depth + 1))
            return


def unrolling(prover: Prover, goal: Sequent, depth: int) -> Iterator[Inference | None]:
    """Prove a claim about the n-th term of a sequence that has a recurrence, by induction on n."""
    recurs = {symbol for x in goal.given for symbol in recurring(x)}
    calls = [t for t in walk(goal.claim) if isinstance(t, Apply) and t.symbol in recurs]
    if not (as_link(goal.claim) and calls):
        return
    names = (x for t in calls for x in sorted(variables(t.args[0]) & variables(goal.claim)))
    for n in list(dict.fromkeys(names))[:1]:
        firsts = [t.args[0] for t in calls if rational(t.args[0]) is not None]
        k = Var(fresh("k", symbols(goal.claim).union(*map(symbols, goal.given))))
        for start in list(dict.fromkeys((*firsts[:1], ZERO, ONE)))[:2]:
            each = bind("forall", k.name, call("range", start, Var(n)), put(goal.claim, {n: k}))

            def induct(lemma: Sequent, k: Var = k) -> Inference | None:
                return prover.by(lemma, Induct(k), prover.to(0), prover.to(0))

            def at_the_end(more: Sequent, each: Expr = each, n: str = n) -> Inference | None:
                return prover.by(more, Specialise(each, 0, (Var(n),)), prover.to(0))

            is_in_range = False
            with prover.metered():
                is_in_range = prover.scope(goal).shows(member(Var(n), each))
            if is_in_range:
                yield prover.having(goal, each, induct, at_the_end)


def listed_values(prover: Prover, goal: Sequent, depth: int) -> Iterator[Inference | None]:
    """Write the mean of a function of one variable as a sum over the values that it takes."""
    laws = [law for x in goal.given for law in _chances(x)]
    uses: list[Enumerate] = []
    with prover.metered():
        form = (
            mapped(goal.claim, prover.scope(goal).normal) if laws and as_link(goal.claim) else TRUE
        )
        for mean in dict.fromkeys(outer_binders(form)):
            outcome = Var(fresh(OUTCOME, goal.names))
            body = at(mean, outcome)[0]
            is_plain = (mean.op, mean.domain, mean.where) == ("mean", OUTCOMES, TRUE)
            if is_plain and len(variates := sources(body, outcome) or set()) == 1:
                (x,) = variates
                if values := _values([c for name, c in laws if name == x.name]):
                    uses.append(Enumerate(bind("mean", outcome.name, OUTCOMES, body), x, values))

    def total_mass(mass: Sequent) -> Inference | None:
        """Where the variable is said to take only these values, their chances need no adding."""
        others = tuple(x for x in mass.given if not any(_chances(x)))
        return prover.by(mass, Normalise(others)) or prover.prove(mass, 0)

    def using(rest: list[Enumerate], known: Sequent) -> Inference | None:
        if not rest:
            return prover.prove(known, 0)
        return prover.by(known, rest[0], total_mass, lambda more: using(rest[1:], more))

    if uses:
        yield using(uses, goal)


def _chances(hypothesis: Expr) -> Iterator[tuple[str, Expr]]:
    """Yield `X` and `c` from `Pr[X = c] = ...`, or the sum of each `c` that it is said of."""
    each = hypothesis if isinstance(hypothesis, Binder) and hypothesis.op == "forall" else None
    said = each.body if each else hypothesis
    for side in children(said) if isinstance(said, Call) and said.op == "=" else ():
        match side:
            case Binder(op="mean", body=Call("indicator", (Call("=", (Apply() as x, value)),))):
                if x.marks.endswith(OUTCOME) and side.index not in variables(value):
                    if each is not None and each.index in variables(value):
                        value = bind("sum", each.index, each.domain, value)
                    yield x.name, value


def _values(stated: list[Expr]) -> Binder | None:
    """Return the sum of the values of a family, or else of those that are stated one by one."""
    if families := [x for x in stated if isinstance(x, Binder)]:
        return families[0]
    listed = tuple(dict.fromkeys(stated))
    return bind("sum", "x", Call("list", listed), Var("x")) if listed else None
