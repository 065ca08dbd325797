"""Proves a comparison of totals by finding one that holds at every index, and integrating it.

The totals that enter linearly give up their bodies. What is left is spread over the indices by a
density of total 1. Where totals enter through a curve, its tangent at their own values stands in
for it: that is the proof of Jensen's inequality, and of all its kin.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, permutations

from theorykit.kernel.binders.normaliser import Normaliser
from theorykit.kernel.binders.scope import is_finite, is_inhabited
from theorykit.kernel.binders.writing import added
from theorykit.kernel.meaning.densities import is_margin
from theorykit.kernel.meaning.differentiation import differentiated
from theorykit.kernel.meaning.properties import slope_of
from theorykit.kernel.rules.integration import Integrate
from theorykit.kernel.rules.logic import Introduce, Lemma, Split
from theorykit.kernel.sequent import Sequent, member, symbols
from theorykit.kernel.verdict import Inference
from theorykit.prover.algebra.expressions import times
from theorykit.prover.general.engine import Finish, Prover
from theorykit.prover.general.statements import new_name
from theorykit.terms import (
    ARITY,
    MIRRORED,
    ONE,
    OO,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    at,
    bind,
    call,
    children,
    mapped,
    nameless,
    number,
    replace,
    variables,
    walk,
)

_TURNED = {"<=": ">=", ">=": "<="}
_TWO = number(2)
LINEAR = ("mean", "sum", "integral")


@dataclass(frozen=True)
class Measure:
    """What a total runs over, with a new variable for its index."""

    op: str
    x: Var
    domain: Expr
    where: Expr

    @classmethod
    def of(cls, goal: Sequent, binder: Binder) -> Measure:
        """Return the measure of a binder."""
        x = new_name(goal, binder)
        return cls(binder.op, x, binder.domain, at(binder, x)[1])

    @property
    def kind(self) -> Expr:
        """What is the same for all the measures that differ only in their variable."""
        return nameless(self.total(ONE))

    def total(self, body: Expr) -> Binder:
        """Return the total of a term in the variable."""
        return bind(self.op, self.x.name, self.domain, body, self.where)

    def everywhere(self, statement: Expr) -> Binder:
        """Return the statement that one in the variable holds at every index."""
        return bind("forall", self.x.name, self.domain, statement, self.where)

    def body(self, term: Expr) -> Expr | None:
        """Return the term of which a total, or a sum of such totals, is the total."""
        if not isinstance(term, Binder):
            return None
        if (term.op, term.domain, at(term, self.x)[1]) == (self.op, self.domain, self.where):
            return at(term, self.x)[0]
        is_outer = (
            term.op in ("sum", "integral") and self.op == "mean" and term.index != self.x.name
        )
        if is_outer and self.holds_total(term.body) and (inside := self.lifted(term.body, ONE)):
            return bind(term.op, term.index, term.domain, inside, term.where)
        return None

    def totals(self, term: Expr) -> list[Expr]:
        """Return the totals that are under no other binder."""
        if self.body(term) is not None:
            return [term]
        parts = children(term) if _is_a_curve(term) else ()
        return list(dict.fromkeys(total for part in parts for total in self.totals(part)))

    def holds_total(self, term: Expr) -> bool:
        """Return whether a term has one of this measure's totals in it."""
        return bool(self.totals(term))

    def lifted(self, term: Expr, density: Expr | None) -> Expr | None:
        """Return a term in the variable whose total is this one, if this is linear in totals."""
        if (body := self.body(term)) is not None:
            return body
        if not self.holds_total(term):
            return term if term == ZERO else None if density is None else times(term, density)
        match term:
            case Call("+" | "-" | "neg", args):
                parts = [part for arg in args if (part := self.lifted(arg, density)) is not None]
                return Call(term.op, tuple(parts)) if len(parts) == len(args) else None
            case Call("*", (a, b)) if not self.holds_total(a):
                return None if (part := self.lifted(b, density)) is None else a * part
            case Call("*" | "/", (a, b)) if not self.holds_total(b):
                return (
                    None if (part := self.lifted(a, density)) is None else Call(term.op, (part, b))
                )
        return None

    def tangent(self, term: Expr, density: Expr | None, scope: Normaliser) -> Expr | None:
        """Return a term in the variable whose total is this one, by its tangent in the totals."""
        names = {total: Var(f"#z{k}") for k, total in enumerate(self.totals(term))}
        outline = _outlined(term, names)
        back: dict[Expr, Expr] = {z: total for total, z in names.items()}
        slopes = {t: replace(differentiated(outline, z), back) for t, z in names.items()}
        slopes = {t: _by_tangents(slope, scope) for t, slope in slopes.items()}
        rest = scope.normal(term - added([slope * total for total, slope in slopes.items()]))
        if rest != ZERO and density is None:
            return None
        moving = [times(scope.normal(slope), self.body(t) or ZERO) for t, slope in slopes.items()]
        return added(moving + ([] if rest == ZERO or density is None else [times(rest, density)]))


def _is_a_curve(term: Expr) -> bool:
    """Return whether a term is a real function, known or not, of its parts."""
    return term.marks == "(" if isinstance(term, Apply) else getattr(term, "op", "") in ARITY


def _by_tangents(slope: Expr, scope: Normaliser) -> Expr:
    """Return a slope with the tangent of each convex function in place of its derivative."""
    slope = mapped(slope, lambda part: _by_tangents(part, scope))
    if isinstance(slope, Apply) and slope.name.endswith("'"):
        name = slope_of(slope.name.removesuffix("'"))
        if any(name in symbols(fact.statement) for fact in scope.facts):
            return Apply(name, slope.args, slope.marks)
    return slope


def _outlined(term: Expr, names: dict[Expr, Var]) -> Expr:
    if term in names or not _is_a_curve(term):
        return names.get(term, term)
    return mapped(term, lambda part: _outlined(part, names))


def outer_binders(term: Expr) -> list[Binder]:
    """Return the binders of a term or comparison that are under no other."""
    if isinstance(term, Binder):
        return [term]
    is_open = isinstance(term, Call) and (term.op in ARITY or term.op in MIRRORED)
    return [binder for part in children(term) for binder in outer_binders(part)] if is_open else []


def measures(goal: Sequent, claim: Expr, *ops: str) -> list[Measure]:
    """Return the measures of a claim's outer binders, the commonest first."""
    found = [Measure.of(goal, binder) for binder in outer_binders(claim) if binder.op in ops]
    kinds = [measure.kind for measure in found]
    distinct = {measure.kind: measure for measure in reversed(found)}
    return sorted(distinct.values(), key=lambda m: (-kinds.count(m.kind), kinds.index(m.kind)))


def integrated(
    prover: Prover, goal: Sequent, measure: Measure, statement: Expr, depth: int, then: Finish
) -> Inference | None:
    """Prove a statement at every index, integrate it, and go on."""
    each = measure.everywhere(statement)
    law = Integrate(measure.op, each)
    return prover.having(goal, each, prover.to(depth), lambda more: prover.by(more, law, then))


def integrated_by(
    prover: Prover, goal: Sequent, measure: Measure, statement: Expr, how: Finish, then: Finish
) -> Inference | None:
    """Prove a statement at one arbitrary index in a given way, integrate it, and go on."""
    each = measure.everywhere(statement)
    return prover.by(
        goal,
        Lemma(each),
        lambda lemma: prover.by(lemma, Introduce(measure.x), how),
        lambda more: prover.by(more, Integrate(measure.op, each), then),
    )


def pointwise(prover: Prover, goal: Sequent, depth: int) -> Iterator[Inference | None]:
    """Integrate the claim's own comparison, as written or else in normal form."""
    claim = goal.claim
    if not (isinstance(claim, Call) and claim.op in ("=", "<=", ">=", "<", ">")):
        return
    tried: set[Expr] = set()
    for alignment in (None, *prover.alignments(goal)):
        lemmas: list[tuple[Measure, Expr]] = []
        with prover.metered():
            scope = prover.scope(goal, alignment or 0)
            stated = claim if alignment is None else mapped(claim, scope.normal)
            for measure in measures(goal, stated, *LINEAR)[:3]:
                lemmas += ((measure, x) for x in _lemmas(goal, stated, measure, scope))
            lemmas = [(m, x) for m, x in lemmas if _is_untried(m, x, scope, tried)]
        for measure, lemma in lemmas:
            yield integrated(prover, goal, measure, lemma, depth, prover.to(0))


def _is_untried(measure: Measure, lemma: Expr, scope: Normaliser, tried: set[Expr]) -> bool:
    _, inner, body = scope.inside(measure.everywhere(lemma))
    form = inner.normal(children(body)[0] - children(body)[1]) + measure.kind
    is_new = form not in tried
    tried.add(form)
    return is_new


def _lemmas(goal: Sequent, claim: Call, measure: Measure, scope: Normaliser) -> Iterator[Expr]:
    weights = weights_of(goal, claim, measure, scope)
    match claim.args:  # a ratio of totals is compared by its numerator
        case (Call("/", (top, bottom)), other) if measure.holds_total(bottom):
            if scope.signs(scope.normal(bottom)) <= {0, 1}:
                claim = Call(claim.op, (top, times(other, bottom)))
    for density in _densities(goal, measure, scope, weights):
        sides = [measure.lifted(side, density) for side in claim.args]
        if claim.op != "=":
            pairs = zip(sides, claim.args, strict=True)
            sides = [measure.tangent(x, density, scope) if y is None else y for y, x in pairs]
        left, right = sides
        if left is None or right is None:
            continue
        yield call(claim.op, left, right)
        if density is None or measure.op == "mean":
            break
    left, right = (measure.lifted(side, weights[0] if weights else None) for side in claim.args)
    if claim.op != "=" and left is not None and right is not None:
        for first, second in permutations(weights[:3], 2):  # each has total 1, as in Gibbs's proof
            yield call(claim.op, left, right + (first - second))


def weights_of(goal: Sequent, claim: Expr, measure: Measure, scope: Normaliser) -> list[Expr]:
    """Return the terms in a claim that total 1."""
    return list(dict.fromkeys((*_weights(goal, measure), *_margins(claim, measure, scope))))


def _weights(goal: Sequent, measure: Measure) -> Iterator[Expr]:
    """Yield the terms that a hypothesis makes total 1."""
    for hypothesis in goal.given:
        match hypothesis:
            case Call("=", (Binder() as total, value)) | Call("=", (value, Binder() as total)):
                body = measure.body(total)
                if body is not None and value != ZERO and symbols(body) & symbols(goal.claim):
                    yield body if value == ONE else body / value


def _margins(claim: Expr, measure: Measure, scope: Normaliser) -> Iterator[Expr]:
    """Yield each density in a claim's totals, divided by its own total if that is a margin."""
    bodies = (measure.body(total) for side in children(claim) for total in measure.totals(side))
    calls = (t for body in bodies if body for t in walk(body) if isinstance(t, Apply))
    for margin in dict.fromkeys(t for t in calls if is_margin(t.name) and measure.x in t.args):
        is_free = variables(margin) <= variables(claim) | {measure.x.name}
        if is_free and not outer_binders(mass := scope.normal(measure.total(margin))):
            yield margin if mass == ONE else margin / mass


def _densities(
    goal: Sequent, measure: Measure, scope: Normaliser, weights: list[Expr]
) -> Iterator[Expr | None]:
    if measure.op == "mean":
        yield ONE
        return
    yield None
    yield from weights[:2]
    mass = measure.total(ONE)
    if measure.op == "sum":
        for k in _indices(goal):
            if scope.shows(member(k, mass)):
                yield call("indicator", call("=", measure.x, k))
    is_bounded = is_finite(measure.domain) or measure.op == "integral"
    if is_bounded and is_inhabited(scope, mass) and OO not in walk(measure.domain):
        yield 1 / mass


def _indices(goal: Sequent) -> list[Var]:
    """Return the free variables that are subscripts or arguments, the latest named first."""
    statements = (*reversed(goal.given), goal.claim)
    found = (
        arg
        for x in statements
        for f in walk(x)
        if isinstance(f, Apply)
        for arg in f.args
        if isinstance(arg, Var) and arg.name in variables(x)
    )
    return list(dict.fromkeys(found))


def like_parts(prover: Prover, goal: Sequent, depth: int) -> Iterator[Inference | None]:
    """Compare a binder on one side with its like on the other, whatever is around them."""
    claim = goal.claim
    if not (isinstance(claim, Call) and claim.op in ("=", "<=", ">=", "<", ">")):
        return
    left, right = ([*dict.fromkeys(outer_binders(side))] for side in claim.args)
    own = [nameless(x) for x in left], [nameless(x) for x in right]
    signs = {"=": "=", "<=": "<= >=", "<": "<= >=", ">=": ">= <=", ">": ">= <="}[claim.op].split()
    pairs = [
        (a, b)
        for a in left
        if nameless(a) not in own[1]
        for b in right
        if nameless(b) not in own[0]
    ]
    for a, b in pairs[:4]:
        measure = Measure.of(goal, a)
        if (other := measure.body(b)) is not None and a.op != "function":
            for sign in signs:
                lemma = call(sign, at(a, measure.x)[0], other)
                yield integrated(prover, goal, measure, lemma, depth, prover.to(0))


def powers(prover: Prover, goal: Sequent, depth: int) -> Iterator[Inference | None]:
    """Compare a product with a power, or with the exponential of a sum, factor by factor."""
    claim = goal.claim
    if not (isinstance(claim, Call) and claim.op in ("<=", ">=")):
        return
    lemmas = []
    with prover.metered():
        scope = prover.scope(goal)
        for stated in (claim, mapped(claim, scope.normal)):
            for (side, other), sign in zip(
                permutations(stated.args), (claim.op, _TURNED[claim.op]), strict=True
            ):
                for product in [x for x in outer_binders(side) if x.op == "prod"][:1]:
                    measure = Measure.of(goal, product)
                    share = scope.normal(other / replace(side, {product: ONE}))
                    if (root := _root(share, measure, scope)) is not None:
                        lemmas.append((measure, call(sign, at(product, measure.x)[0], root)))
    for measure, lemma in dict.fromkeys(lemmas):
        yield integrated(prover, goal, measure, lemma, depth, prover.to(0))


def _root(whole: Expr, measure: Measure, scope: Normaliser) -> Expr | None:
    """Return a term whose product is `whole`."""
    summing = Measure("sum", measure.x, measure.domain, measure.where)
    count = scope.normal(summing.total(ONE))
    if isinstance(whole, Call) and whole.op == "^" and whole.args[1] == count:
        return whole.args[0]
    exponent = summing.lifted(scope.normal(call("ln", whole)), 1 / count)
    return None if exponent is None or whole == ZERO else call("exp", scope.normal(exponent))


def signs_of_totals(prover: Prover, goal: Sequent, depth: int) -> Iterator[Inference | None]:
    """Take the two signs of a total whose size is asked for."""
    sizes = (t for t in walk(goal.claim) if isinstance(t, Call) and t.op == "abs")
    for inside in (
        t.args[0] for t in sizes if outer_binders(t.args[0]) and variables(t) <= goal.names
    ):
        test, is_open = call(">=", inside, ZERO), False
        with prover.metered():
            is_open = prover.scope(goal).normal(test) not in (ZERO, ONE)
        if is_open:
            yield prover.by(goal, Split(test), prover.to(depth + 1), prover.to(depth + 1))
            return


def roots_of_totals(prover: Prover, goal: Sequent, depth: int) -> Iterator[Inference | None]:
    """Try the inequality of Cauchy and Schwarz first, where a root suggests it."""
    roots = (t for t in walk(goal.claim) if isinstance(t, Call) and t.op == "sqrt")
    if any(map(outer_binders, roots)):
        yield from cauchy_schwarz(prover, goal, depth)


def cauchy_schwarz(prover: Prover, goal: Sequent, depth: int) -> Iterator[Inference | None]:
    """Bound the total of a product by those of the squares of its factors."""
    claim = goal.claim
    if any(x.op == total.op for total in outer_binders(claim) for x in outer_binders(total.body)):
        with prover.metered():  # a sum of a product with another sum is the product of two sums
            claim = mapped(claim, prover.scope(goal).normal)
    for measure in measures(goal, claim, *LINEAR):
        totals = (total for side in children(claim) for total in measure.totals(side))
        bodies = dict.fromkeys(measure.body(total) for total in totals)
        roots = [
            x.args[0] for x in bodies if isinstance(x, Call) and (x.op, x.args[-1]) == ("^", _TWO)
        ]
        if len(roots) == 1 and measure.op != "mean" and is_finite(measure.domain):
            roots.append(ONE)
        has_size = any(isinstance(x, Call) and x.op == "abs" for x in bodies)
        for a, b in list(combinations(roots, 2))[: 3 if len(roots) < 4 else 0]:
            factors = (call("abs", a), call("abs", b)) if has_size else (a, b)
            bound, proof = _squares(prover, measure, *factors)
            yield prover.having(goal, bound, proof, prover.to(0))


def _squares(prover: Prover, measure: Measure, a: Expr, b: Expr) -> tuple[Expr, Finish]:
    """Return the inequality of Cauchy and Schwarz, and its proof from totals of squares."""
    aa, bb, ab = (measure.total(x) for x in (a**2, b**2, a * b))

    def using(*roots: Expr) -> Finish:
        if not roots:
            return prover.to(0)
        square = call(">=", roots[0] ** 2, ZERO)
        return lambda goal: integrated(prover, goal, measure, square, 0, using(*roots[1:]))

    def unless_zero(total: Expr, root: Expr, otherwise: Finish) -> Finish:
        return lambda goal: prover.by(goal, Split(call(">", total, 0)), using(root), otherwise)

    rest = unless_zero(aa, aa * b - ab * a, using(a - b, a + b))
    return call("<=", ab**2, aa * bb), unless_zero(bb, bb * a - ab * b, rest)
