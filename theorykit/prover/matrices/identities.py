"""Steps for equations: about inverses, minimisers, and hypotheses that hold at every index."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations

from theorykit.kernel.matrices.facts import cite, cited
from theorykit.prover.matrices.parts import Part, Survey, chain, multiplied, op_of
from theorykit.terms import (
    ONE,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    at,
    call,
    children,
    variables,
    walk,
)
from theorykit.terms.shapes import NUMBER

_MAX_INVERSES = 3


def from_hypotheses(survey: Survey) -> Iterator[Expr]:
    """Yield what the hypotheses plainly imply: inverses, best points, and instances."""
    for part in survey.stated("="):
        for product, unit in permutations(children(part.term)):
            if op_of(unit) == "eye" and len(factors := chain(product, part.shapes)) > 1:
                a, b, (n,) = factors[0], multiplied(factors[1:]), children(unit)
                if part.shapes.of(a) == part.shapes.of(unit):
                    yield from (
                        part.everywhere(cite(x, a, b, n)) for x in ("unit", "one-sided inverse")
                    )
    general = [x for x in survey.given if isinstance(x, Binder) and x.op == "forall"]
    for part in (*survey.claimed, *survey.assumed):
        if isinstance(best := part.term, Binder) and best.op.startswith("arg") and not part.around:
            yield (step := cite("extreme", best))
            general += _best(step)
    for statement in general:
        if op_of(statement.domain) == "space":
            yield from _at_arrays(survey, statement)
        else:
            yield from _unrolled(survey, statement)


def _best(step: Expr) -> list[Binder]:
    return [x for x in children(cited(step)[-1])[-1:] if isinstance(x, Binder)]


def _at_arrays(survey: Survey, general: Binder) -> Iterator[Expr]:
    """Yield a statement about all arrays at those of the claim, and what it says of a gradient."""
    shape = survey.shapes.of_index(general)
    points = [x for x in _points(survey.claimed) if x.shape == shape]
    if op_of(general.body) in ("<=", ">="):
        best = [x for x in (*points, *_points(survey.assumed)) if x.shape == shape and not x.around]
        for x in dict.fromkeys(x.term for x in best):
            if len(set(children(at(general, x)[0]))) == 1:
                yield cite("stationary", general, x)
    for part in points[:3]:
        yield part.everywhere(cite("instance", general, part.term))
        inner = at(general, part.term)[0]
        if isinstance(inner, Binder) and inner.op == "forall" and not part.around:
            others = (x for x in points[:3] if x is not part and not x.around)
            yield from (cite("instance", inner, x.term) for x in others)


def _points(found: list[Part]) -> list[Part]:
    """Return the arguments of functions and the points of gradients, or else the letters."""
    points = {
        arg: part.beside(arg)
        for part in found
        for arg in (
            (part.term.domain,)
            if isinstance(part.term, Binder) and part.term.op == "grad"
            else children(part.term)
        )
        if isinstance(part.term, Apply) or op_of(part.term) == "grad"
        if part.shapes.of(arg) != NUMBER
    }
    others = (
        x for x in found if isinstance(x.term, Var | Apply) or op_of(x.term).startswith("arg")
    )
    return [*points.values(), *(x for x in others if x.shape != NUMBER and x.term not in points)]


def _unrolled(survey: Survey, general: Binder) -> Iterator[Expr]:
    """Yield a recurrence at each term of the claim whose predecessor is there too."""
    inside = general.body
    while isinstance(inside, Binder) and inside.op == "forall":
        inside = inside.body
    match inside:
        case Call("=", (Apply(args=(place, *_)) as name, value)) if name.marks[0] == "[":
            if not any(isinstance(t, Apply) and t.symbol == name.symbol for t in walk(value)):
                return
            terms = [x for x in survey.claimed if getattr(x.term, "symbol", None) == name.symbol]
            for part in terms:
                own = children(part.term)[0]
                is_last = all(op_of(children(x.term)[0]) != "+" for x in terms)
                if is_last and op_of(own) != "-" and general.index in variables(place):
                    value = own - (children(place)[-1] if op_of(place) == "+" else ZERO)
                    yield part.everywhere(cite("instance", general, value))


def cancellations(survey: Survey) -> Iterator[list[Expr]]:
    """Yield ways to prove an equation by multiplying through by what is inverted in it."""
    claim = survey.goal.claim
    inverses = [
        x for x in (*survey.claimed, *survey.assumed) if op_of(x.term) == "inv" and x.is_free
    ]
    inverted = sorted(dict.fromkeys(children(x.term)[0] for x in inverses), key=_is_letter)
    inverted = inverted[:_MAX_INVERSES]
    if op_of(claim) != "=" or not inverted:
        return
    for inverse, other in permutations(children(claim)):
        if op_of(inverse) == "inv":
            yield [
                cite("one-sided inverse", *children(inverse), other, survey.shapes.of(inverse).rows)
            ]
    yield [x for pair in permutations(inverted, 2) for x in _pushed_through(survey, *pair)]
    a, b = children(claim)
    rows, columns = survey.shapes.of(a if a != ZERO else b)
    left = [m for m in inverted if survey.shapes.of(m).rows == rows]
    right = [m for m in inverted if survey.shapes.of(m).rows == columns]
    b, a = (0 * a if b == ZERO else b), (0 * b if a == ZERO else a)
    known = [cite("inverse", m, survey.shapes.of(m).rows) for m in inverted if _has_blocks(m)]
    yield from ([*known, cite("cancel left", m, a, b)] for m in left)
    yield from ([*known, cite("cancel right", m, a, b)] for m in right)
    for m in (children(x.term)[0] for x in survey.assumed if op_of(x.term) == "inv" and x.is_free):
        if m in left:  # the claim is what is left of a hypothesis that holds this inverse
            undo = call("inv", m)
            yield [(first := cite("cancel left", undo, a, b))]
            if m in right:
                yield [cite("cancel right", undo, call("@", undo, a), call("@", undo, b)), first]
    for p in left:
        inner = call("@", p, a), call("@", p, b)
        for m in (m for m in left if m != p):
            yield [cite("cancel left", m, *inner), cite("cancel left", p, a, b)]
        for m in right:
            yield [cite("cancel right", m, *inner), cite("cancel left", p, a, b)]


def _pushed_through(survey: Survey, p: Expr, q: Expr) -> Iterator[Expr]:
    """Yield `inv(p) @ x = x @ inv(q)` for a factor `x` of `p` with `p @ x = x @ q`, if one is."""
    wanted = survey.shapes.of(p).rows, survey.shapes.of(q).rows
    firsts = (
        chain(t, survey.shapes)[0] for t in walk(p) if op_of(t) == "@" and not _is_bound(t, p)
    )
    for x in dict.fromkeys(x for x in firsts if survey.shapes.of(x) == wanted):
        yield cite("cancel left", p, call("@", call("inv", p), x), call("@", x, call("inv", q)))


def _is_bound(term: Expr, whole: Expr) -> bool:
    return not variables(term) <= variables(whole)


def _is_letter(term: Expr) -> bool:
    return isinstance(term, Var | Apply)


def _has_blocks(term: Expr) -> bool:
    return any(op_of(t) in ("hstack", "vstack") for t in walk(term))


def objectives(survey: Survey) -> Iterator[Expr]:
    """Yield that the best points of the two sides' objectives are the same."""
    best = [x for x in survey.claimed if op_of(x.term).startswith("arg")]
    for first, second in permutations(best[:2], 2):
        a, b = first.term, second.term
        assert isinstance(a, Binder) and isinstance(b, Binder)
        own, other = (_scale(x.body, x.index) for x in (a, b))
        logs = [sum(op_of(t) == "ln" for t in walk(x.body)) for x in (a, b)]
        if logs[0] < logs[1]:
            name = "logarithm of gain" if op_of(a.body) == "neg" else "logarithm of loss"
            yield first.everywhere(cite(name, a, b, call("abs", other)))
        if first is best[0]:
            yield first.everywhere(cite("rescaled objective", a, b, call("abs", other / own)))


def _scale(term: Expr, index: str) -> Expr:
    """Return the number by which the first part of a term that holds an index is multiplied."""
    moving = [x for x in children(term) if index in variables(x)]
    match term:
        case Call("*" | "/" as op, (a, c)) if moving == [a]:
            return call(op, _scale(a, index), c)
        case Call("*", (c, a)) if moving == [a]:
            return c * _scale(a, index)
        case (
            Call("+" | "-" | "neg") | Binder(op="sum") | Call("@", (Call("*" | "@" | "neg"), _))
        ) if moving:
            return _scale(moving[0], index)
    return ONE


def determinants(survey: Survey) -> Iterator[Expr]:
    """Yield Sylvester's identity for each `det(I + A @ B)`, and `det(M + A @ B)` by way of it."""
    for part in survey.claimed:
        match part.term:
            case Call("det", (Call("+", both),)):
                for m, product in permutations(both):
                    if op_of(product) == "@":
                        yield from map(part.everywhere, _updated(part, m, *children(product)))


def _updated(part: Part, m: Expr, a: Expr, b: Expr) -> Iterator[Expr]:
    sizes = part.shapes.of(a)
    if op_of(m) != "eye":
        a = call("@", call("inv", m), a)
        yield cite("product", m, call("eye", sizes.rows) + call("@", a, b))
    yield cite("Sylvester", a, b, *sizes)
