"""The indicator of a proposition, as a polynomial in the indicators of simplest events.

Those are `g > 0` and `g = 0` for a normal form `g`, memberships, and statements about all indices.
"""

from __future__ import annotations

from itertools import product as pairs
from typing import cast

from theorykit.kernel.binders.independence import is_independent
from theorykit.kernel.binders.ranges import in_pieces, realigned
from theorykit.kernel.binders.scope import Scope, is_finite, is_inhabited
from theorykit.kernel.binders.writing import (
    added,
    closed,
    factors_of,
    from_terms,
    key,
    primitive,
    product,
    terms_of,
)
from theorykit.kernel.sequent import belongs, conditions
from theorykit.kernel.values import ADMITS, Undecided
from theorykit.terms import (
    INTEGERS,
    MIRRORED,
    ONE,
    TRUE,
    ZERO,
    Binder,
    Call,
    Expr,
    Sign,
    at,
    bind,
    call,
    children,
    conjunction,
    negation,
    number,
    rational,
    replace,
    variables,
    walk,
)

FALSE = call("not", TRUE)
_SIGN_OF = {signs: sign for sign, signs in ADMITS.items()}


def indicator(scope: Scope, statement: Expr) -> Expr:
    """Return a term equal to a proposition's indicator: the indicator itself if it is simplest."""

    def of(part: Expr) -> Expr:
        return call("indicator", part)

    match statement:
        case Call("true"):
            return ONE
        case Call("not", (inner,)):
            return 1 - of(inner)
        case Call("and" | "implies" as op, (first, second)):
            both = ZERO if scope.normal(first) == ZERO else of(first) * of(second)
            return both if op == "and" else 1 - of(first) + both
        case Call("or", (first, second)):
            return ONE if scope.normal(first) == ONE else 1 - (1 - of(first)) * (1 - of(second))
        case Call(sign, (lhs, rhs)) if sign in MIRRORED:
            stated = _stated(scope, statement)
            return stated if stated in (ZERO, ONE) else _compared(scope, lhs, cast(Sign, sign), rhs)
        case Call("in", (value, domain)):
            return _membership(scope, scope.normal(value), scope.domain(domain))
        case Binder(op="exists"):
            body = negation(statement.body)
            return 1 - of(bind("forall", statement.index, statement.domain, body, statement.where))
        case Binder(op="forall"):
            return _for_all(scope, statement)
        case Call("finite", (Call() as domain,)) if is_finite(domain):
            return ONE
        case Call("independent" | "iid") if is_independent(scope, statement):
            return ONE
    return _stated(scope, statement)


def _stated(scope: Scope, statement: Expr) -> Expr:
    if scope.states(statement):
        return ONE
    return ZERO if scope.states(negation(statement)) else call("indicator", statement)


def _compared(scope: Scope, lhs: Expr, sign: Sign, rhs: Expr) -> Expr:
    for top, how, other in ((lhs, sign, rhs), (rhs, MIRRORED[sign], lhs)):
        if isinstance(top, Binder) and top.op == "sup" and how in (">", "<="):
            x, _, body = scope.inside(top)
            bounded = bind("forall", x.name, top.domain, call("<=", body, other), at(top, x)[1])
            return call("indicator", bounded if how == "<=" else negation(bounded))
    if any(events_in(side) for side in (lhs, rhs)):
        gap = scope.normal(lhs - rhs)
        for event in (call("indicator", x) for x in events_in(gap)[:1]):
            is_safe = event not in walk(conjunction(conditions(gap)))
            if is_safe and event in walk(
                gap
            ):  # compare the sides where the event happens, and where not
                so, not_so = (call(sign, replace(gap, {event: x}), ZERO) for x in (ONE, ZERO))
                return event * call("indicator", so) + (1 - event) * call("indicator", not_so)
    (unit, _), *factors = scope.factored(lhs - rhs)
    if sign == "=" and any(n > 0 and _cancels(scope, factor) for factor, n in factors):
        return ONE
    c = rational(unit) or 0
    way, core = (c > 0) - (c < 0), []
    possible = {1}
    for factor, n in factors:
        signs = scope.signs(factor) - ({0} if n < 0 else set())
        if signs in ({1}, {-1}):
            way *= min(signs) ** abs(n)
        else:
            core.append(factor if n % 2 else factor**2)
            possible = {a * b ** abs(n) for a, b in pairs(possible, signs)}
    gap = core[0] if len(core) == 1 and core[0] in dict(factors) else scope.normal(product(core))
    possible &= scope.signs(gap)
    lead, terms = primitive(terms_of(gap))
    if lead < 0:
        way, possible = -way, {-s for s in possible}
    wanted = {s for s in possible if s * way in ADMITS[sign]}
    if wanted in (possible, set()):
        return ONE if wanted == possible else ZERO
    sides = from_terms(terms), ZERO
    zero = call("indicator", Call("=", sides)) if 0 in possible else ZERO
    above = call("indicator", Call(">", sides)) if -1 in possible else 1 - zero
    above = above if 1 in possible else ZERO
    if -1 in wanted:
        return 1 - _either(*(x for s, x in ((0, zero), (1, above)) if s not in wanted))
    return _either(*(x for s, x in ((0, zero), (1, above)) if s in wanted))


def _cancels(scope: Scope, form: Expr) -> bool:
    """Return whether the totals of a normal form are 0 together, as those of fractions can be.

    The totals of `1/(1 + x)` and `x/(1 + x)^2` are atoms, and so is that of `1/(1 + x)^2`.
    """
    bodies: dict[tuple[str, Expr, Scope], list[Expr]] = {}
    quotients = (t for t in walk(form) if isinstance(t, Call) and t.op == "/")
    if not any(name.startswith("%") for t in quotients for name in variables(t.args[1])):
        return False
    for monomial, c in terms_of(form).items():
        totals = [x for x in factors_of(monomial) if isinstance(x, Binder)]
        if len(totals) != 1 or (total := totals[0]).op not in ("sum", "integral", "mean"):
            return False
        _, inner, body = scope.inside(total)
        weight = number(c) * product(x for x in factors_of(monomial) if x != total)
        bodies.setdefault((total.op, total.domain, inner), []).append(weight * body)
    forms = ((inner, inner.normal(added(parts))) for (_, _, inner), parts in bodies.items())
    return all(rest == ZERO or _cancels(inner, rest) for inner, rest in forms)


def _either(*parts: Expr) -> Expr:
    return parts[0] + parts[1] if parts[1:] else parts[0]


def _membership(scope: Scope, value: Expr, domain: Expr) -> Expr:
    for source, stated in scope.sets_of(value):
        if stated == domain:
            scope.reading.used.add(source)
            return ONE
    if domain == INTEGERS:
        if (c := rational(value)) is not None:
            return ONE if c.denominator == 1 else ZERO
        if _is_integer(scope, value):
            return ONE
    elif isinstance(domain, Call) and domain.op == "list":
        return 1 - product(call("indicator", call("!=", value, x)) for x in domain.args)
    elif (parts := belongs(value, domain)) != (call("in", value, domain),):
        return call("indicator", conjunction(parts))
    return _stated(scope, call("in", value, domain))


def _is_integer(scope: Scope, value: Expr) -> bool:
    match value:
        case Call("floor" | "ceil" | "factorial" | "binomial" | "indicator"):
            return True
        case Call("^", (_, exponent)) if not scope.shows(call(">=", exponent, 0)):
            return False
        case Call("+" | "*" | "abs" | "^", parts):
            return all(scope.shows(call("in", part, INTEGERS)) for part in parts)
        case Binder(op="sum" | "prod"):
            _, inner, body = scope.inside(value)
            return inner.shows(call("in", body, INTEGERS))
    for source, stated in scope.sets_of(value):
        if isinstance(stated, Call) and stated.op == "list":
            scope.reading.used.add(source)
            if all((rational(x) or 0.5) % 1 == 0 or x == ZERO for x in stated.args):
                return True
    return False


def _for_all(scope: Scope, statement: Binder) -> Expr:
    if scope.states(statement):
        return ONE
    if (pieces := in_pieces(scope, statement)) is not None:
        return call("indicator", pieces)
    x, inner, body = scope.inside(statement)
    if inner.shows(body):
        return ONE
    whole = bind("forall", x.name, statement.domain, TRUE)
    _, inner, _ = scope.inside(whole)
    body = as_proposition(inner, inner.normal(call("implies", at(statement, x)[1], body)))
    if x.name not in variables(body) and is_inhabited(scope, whole):
        return call("indicator", body)
    atom = closed("forall", x, scope.domain(statement.domain), body)
    moved = realigned(scope, atom)
    return _stated(scope, atom) if moved is None else call("indicator", moved)


def events_in(form: Expr) -> list[Expr]:
    """Return the simplest events of a normal form that are under no binder, outermost first."""
    if isinstance(form, Call) and form.op in ("indicator", "if"):
        return [form.args[0]]
    parts = () if isinstance(form, Binder) else children(form)
    return list(dict.fromkeys(event for part in parts for event in events_in(part)))


def as_proposition(scope: Scope, form: Expr) -> Expr:
    """Return the proposition whose indicator is a normal form."""
    if form in (ZERO, ONE):
        return TRUE if form == ONE else FALSE
    events = events_in(form)
    if not events:
        raise Undecided

    def given(*truths: tuple[Expr, bool]) -> Expr:
        changes = {call("indicator", event): ONE if is_so else ZERO for event, is_so in truths}
        return as_proposition(scope, scope.normal(replace(form, changes)))

    first = min(events, key=lambda event: key(children(event)[0]))
    cases: list[tuple[Expr, Expr]]
    if isinstance(first, Call) and first.op in (">", "="):
        above, zero = Call(">", first.args), Call("=", first.args)
        rests = {s: given((above, s == 1), (zero, s == 0)) for s in (1, 0, -1)}
        groups = {rest: frozenset(s for s in rests if rests[s] == rest) for rest in rests.values()}
        if len(groups) == 1:
            return rests[0]
        cases = [(Call(_SIGN_OF[signs], first.args), rest) for rest, signs in groups.items()]
    else:
        cases = [(first, given((first, True))), (negation(first), given((first, False)))]
    first, *others = [conjunction(case) for case in cases if case[1] != FALSE] or [FALSE]
    for other in others:
        first = call("or", first, other)
    return first
