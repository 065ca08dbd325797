"""Tactics that use a known inequality `h >= 0`, by writing the gap as `q*h + r`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from theorykit.kernel.goal import gap, mirrored
from theorykit.kernel.normal_form.ratio import UNIT, Ratio, constant, generator, polynomial
from theorykit.kernel.rules.algebra import Bounds, Cite, says
from theorykit.kernel.values import Undecided
from theorykit.prover.algebra.expressions import size, times
from theorykit.prover.algebra.polynomials import NOUGHT, coefficients, divide
from theorykit.prover.algebra.roots import solved
from theorykit.prover.algebra.summation import standard
from theorykit.prover.search.comparison import INEQUALITIES, Comparison, cases, on
from theorykit.prover.search.engine import Plan
from theorykit.prover.tactics.logic import ASSUMED, cite
from theorykit.prover.tactics.polynomials.positivity import is_rational_function
from theorykit.terms import ONE, ZERO, Call, Expr, Rel, Sign, call, variables, walk

STRENGTH = {"<": ", strictly", ">": ", strictly", "=": ", one-to-one", "<=": "", ">=": ""}


def using(
    view: Comparison, known: Rel, proof: Plan | None, outright: bool = False
) -> Iterator[Plan]:
    """Plans that lean on a known comparison; with `outright`, only as the claim in disguise."""
    (term, sign), form = gap(known), view.form
    if (sign == "!=") != (view.sign == "!=") or (view.sign == "=" and sign != "="):
        return
    with suppress(Undecided):
        (h,) = form.settle(term)
        if not h or not view.ratio:
            return
        is_multiple = (
            (view.is_prime or view.sign not in INEQUALITIES or (h / view.core).constant)
            and view.factors
            and (_divides(h, view.core) or _divides(view.core, h))
        )
        if h.top.is_constant() and (outright or not _divides(view.core, UNIT / h)):
            return
        if is_multiple and (sign == view.sign or (sign, view.sign) == (">", ">=")):
            cofactor = Rel(form.factored(h / view.core), ">", ZERO)
            if view.sign not in INEQUALITIES or view.samples.allow(cofactor):
                yield view.via(known, proof)
            elif (
                not outright
                and view.samples.split_by(cofactor)
                and view.seen_sign(cofactor.lhs) > 0
            ):
                yield cases(cofactor)
        if outright or sign == "!=":
            return
        for quotient, rest, cost in _divisions(view.core, h, view):
            yield from (
                replace(plan, cost=cost) for plan in _combined(view, known, proof, quotient, rest)
            )


def _divides(h: Ratio, p: Ratio) -> bool:
    return (polynomial(p.top) / polynomial(h.top)).bottom.is_constant()


def _divisions(p: Ratio, h: Ratio, view: Comparison) -> Iterator[tuple[Ratio, Ratio, int | None]]:
    """Quotients and remainders that rid `p` of one atom of `h`, functions before variables.

    Little else can be done with a sum or a factorial, so being rid of one costs nothing.
    """
    form, found = view.form, list[Ratio]()
    top, below = polynomial(h.top), polynomial(h.bottom)
    shared = [i for i in top.atoms if i in p.atoms and form.names(generator(i))]
    discrete = [i for i in shared if i in form.discrete(p)]
    for index in discrete or sorted(shared, key=form.is_algebraic):
        quotient, rest = divide(p, top, index) if p.bottom.degrees()[index] <= 0 else (NOUGHT, p)
        if quotient and quotient not in found:
            found.append(quotient)
            is_rid = discrete and len(form.discrete(rest)) < len(form.discrete(p))
            yield quotient * below, form.reduce(rest), 0 if is_rid else None


def _combined(
    view: Comparison, known: Rel, proof: Plan | None, q: Ratio, r: Ratio
) -> Iterator[Plan]:
    form, (term, sign) = view.form, gap(known)
    if not view.samples.allow(Rel(form.tree(r), ">=" if view.strict else view.sign, ZERO)):
        return
    scale = view.ratio / view.core
    if size(form.factored(q * scale)) < size(form.factored(q)):
        q, r = form.reduce(q * scale), form.reduce(r * scale)
    weight, rest = form.factored(q), form.readable(r)
    if not r and weight == ONE:
        return
    total = times(weight, term) + rest if r else times(weight, term)
    ways: list[tuple[Sign, Sign]] = [(">=", view.sign)]
    if view.strict and sign == ">":
        ways.insert(0, (">", ">="))
    for of_weight, of_rest in ways:
        facts = [known]
        facts += [Rel(weight, of_weight, ZERO)] if sign != "=" and q.constant is None else []
        facts += [Rel(rest, of_rest, ZERO)] if r else []
        fits = (r or of_rest != ">") and (sign == "=" or (q.constant or 1) > 0)
        if fits and all(map(view.samples.allow, facts[1:])):
            yield view.equals(total, Plan(Bounds(tuple(facts)), (proof,)))
            return


def _relevant(view: Comparison) -> list[Rel]:
    names = view.form.names(view.ratio)
    found = [x for x in view.given if isinstance(x, Rel) and variables(x) & names]
    return sorted(found, key=lambda link: -size(gap(link)[0]))


@on(">", ">=", "=", "!=", blind=True)
def restated_hypothesis(view: Comparison) -> Iterator[Plan]:
    """The claim is a hypothesis, rearranged."""
    for link in _relevant(view):
        if variables(link) >= view.form.names(view.core):
            yield from using(_fresh(view, link), link, ASSUMED, outright=True)


@on(">", ">=", "=", "!=")
def hypothesis(view: Comparison) -> Iterator[Plan]:
    """Replace a term by its bound from a hypothesis, or from the logarithm of one."""
    for link in _relevant(view):
        if len(variables(link)) > 1 or not is_rational_function(link) or not solved(link):
            yield from using(_fresh(view, link), link, ASSUMED)
        if link.sign != "!=" and _grows(link) and view.form.of_kind(view.core, "ln"):
            low, sign, high = _rising(link)
            if view.samples.allow(Rel(low, ">", ZERO)):
                logs = Rel(call("ln", low), sign, call("ln", high))
                proof = cite(f"ln increases{STRENGTH[sign]}", low, high, then=ASSUMED)
                yield from using(_fresh(view, link), logs, proof)


def _rising(link: Rel) -> tuple[Expr, Sign, Expr]:
    link = mirrored(link) if ">" in link.sign else link
    return link.lhs, link.sign, link.rhs


def _grows(link: Rel) -> bool:
    """Whether a comparison has an exponential, or a power that is not a number."""
    return any(
        isinstance(t, Call) and t.op in ("exp", "^") and variables(t.args[-1]) for t in walk(link)
    )


def _fresh(view: Comparison, link: Rel) -> Comparison:
    """A view in which reading the link does no harm: roots and powers change the atoms."""
    return view if is_rational_function(link) else Comparison(view.search, view.goal, link)


@on(*INEQUALITIES)
def standard_fact(view: Comparison) -> Iterator[Plan]:
    """The claim is a standard bound in disguise. The bound itself deserves a proof of its own."""
    for rule in dict.fromkeys(_instances(view)) if view.is_prime else ():
        if not says(standard(rule), view.claim) or "tangent" not in rule.name:
            yield from using(view, standard(rule), Plan(rule), outright=True)


@on(*INEQUALITIES)
def standard_bound(view: Comparison) -> Iterator[Plan]:
    """Replace a logarithm, an exponential, a binomial or a rounded term by its standard bound."""
    for rule in dict.fromkeys(_instances(view)) if view.is_prime else ():
        is_plain = "binomial" not in rule.name and "series" not in rule.name
        yield from using(
            view if is_plain else Comparison(view.search, view.goal), standard(rule), Plan(rule)
        )


def _instances(view: Comparison) -> Iterator[Cite]:
    form, core = view.form, view.core
    arguments = [argument for _, argument in form.logarithms(core)[0]]
    arguments += [form.atoms[i].args[0] for i in form.of_kind(core, "ln")]
    written = [t.args[0] for t in walk(view.claim) if isinstance(t, Call) and t.op == "ln"]
    for u in (*written, *map(form.plain, (*arguments, *_tangent_points(view)))):
        if variables(u) and variables(u) <= view.goal.names:
            yield from (Cite(name, (u,)) for name in ("tangent to ln", "tangent to ln, inverted"))
    exponents = [t.args[0] for t in walk(view.claim) if isinstance(t, Call) and t.op == "exp"]
    exponents = [u for u in exponents if variables(u) <= view.goal.names]
    yield from (Cite("tangent to exp", (u,)) for u in exponents)
    for term in dict.fromkeys(walk(view.claim)):
        if not isinstance(term, Call) or not variables(term) <= view.goal.names:
            continue
        if term.op in ("floor", "ceil"):
            name = "floor" if term.op == "floor" else "ceiling"
            yield from (Cite(f"{name} from {side}", term.args) for side in ("below", "above"))
        elif term.op == "binomial":
            yield Cite("positive binomial", term.args[::-1])
            yield Cite("binomial from above", term.args[::-1])
            n, k = term.args
            for weight in (ONE, k / (n - k)) if variables(n) and variables(k) else (ONE,):
                yield Cite("term of the binomial theorem", (weight, k, n))
        elif term.op == "factorial":
            yield from (Cite("term of the series of exp", (u, *term.args)) for u in exponents)


def _tangent_points(view: Comparison) -> Iterator[Ratio]:
    """For `c*x - a*ln(x)`, the arguments at which a tangent cancels all or half of `c*x`."""
    form = view.form
    for index in form.of_kind(view.core, "ln"):
        x, weights = form.atoms[index].args[0], coefficients(view.core, index)
        if x.atom is not None and len(weights) == 2 and x.atom not in weights[1].atoms:
            slopes = coefficients(weights[0], x.atom)
            if len(slopes) == 2 and not form.of_kind(slopes[1] / weights[1], "ln"):
                yield from (-x * slopes[1] / weights[1] / constant(share) for share in (1, 2))
