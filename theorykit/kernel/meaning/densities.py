"""Masses and densities, as margins of one joint law for each letter such as `p`.

`p(x | y)` is `p{X,Y}(x, y)/p{Y}(y)`, so the product rule and Bayes' rule are algebra. These facts
come with the margins: none is negative, and the total of one over all the values of a variable is
the margin without that variable, which a sum's terms do not exceed. The margin of none is 1.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from theorykit.errors import InputError
from theorykit.kernel.binders.writing import key
from theorykit.kernel.effort import spend
from theorykit.kernel.meaning.randomness import declared_random
from theorykit.terms import (
    ONE,
    OO,
    REALS,
    TRUE,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    bind,
    call,
    children,
    conjuncts,
    fresh,
    mapped,
    variables,
    walk,
)
from theorykit.terms.shapes import NUMBER, Shapes

_LINE = call("interval", -OO, OO)


@dataclass(frozen=True)
class _Variable:
    """A random variable at a value. `X[i] = x` has the label `X[]` and the subscript `i`."""

    label: str
    subscripts: tuple[Expr, ...]
    value: Expr


@dataclass(frozen=True)
class _Margin:
    """A law, such as `p` or `p[theta]`, of some variables in order."""

    law: Var | Apply
    variables: tuple[_Variable, ...]

    @property
    def term(self) -> Expr:
        if not self.variables:
            return ONE
        subscripts = [k for x in self.variables for k in x.subscripts]
        values = [*(x.value for x in self.variables), *children(self.law)]
        marks = "[" * len(subscripts) + "(" + "," * (len(self.variables) - 1)
        name = f"{self.law.name}{{{','.join(x.label for x in self.variables)}}}"
        return Apply(name, (*subscripts, *values), marks + ";" * len(children(self.law)))

    def general(self, taken: frozenset[str], shapes: Shapes) -> tuple[_Margin, Shapes]:
        """Return this margin with a new variable for each argument, and the shapes of those."""
        names, declared = set(taken), []

        def new(stem: str, argument: Expr) -> Var:
            names.add(name := fresh(stem, names))
            declared.append(call("matrix", Var(name), *shapes.of(argument)))
            return Var(name)

        parts = [
            _Variable(x.label, tuple(new("i", k) for k in x.subscripts), new("u", x.value))
            for x in self.variables
        ]
        return _Margin(mapped(self.law, lambda t: new("t", t)), tuple(parts)), Shapes(declared)


def is_margin(name: str) -> bool:
    """Return whether a function's name is that of a margin."""
    return "{" in name[1:] and not name.startswith("{")


def with_margins(statements: Sequence[Expr]) -> tuple[list[Expr], list[Expr]]:
    """Return a claim and its hypotheses with the densities written out, and the facts of those."""
    if not any(isinstance(t, Call) and t.op == "density" for x in statements for t in walk(x)):
        return list(statements), []
    claim, *given = statements = _with_varying_laws(statements)
    declared = Shapes(given)
    calls = [found for statement in statements for found in _densities(statement, declared)]
    written = [_written(claim), *(_written(_multiplied_out(x)) for x in given)]
    taken = frozenset[str]().union(*map(variables, statements))
    found = [x for statement in statements for x in _totals(statement, given)]
    totals = dict(reversed(found))
    # A variable that is both summed and integrated over has a mass under some laws only.
    mixed = {label for label, (op, _) in found if op != totals[label][0]}
    totals = {label: total for label, total in totals.items() if label not in mixed}
    margins = [x.general(taken, shapes) for term, shapes in calls for x in _margins(term)]
    facts: dict[Expr, None] = {}
    is_bound = any(getattr(term, "op", "") in ("<", "<=", ">", ">=") for term in walk(claim))
    while margins:
        margin, shapes = margins.pop(0)
        spend(50)
        positive = _everywhere(call(">=", margin.term, ZERO), taken, shapes)
        if margin.variables and positive not in facts:
            facts[positive] = None
            for x in (x for x in margin.variables if x.label in totals):
                rest = replace(margin, variables=tuple(y for y in margin.variables if y != x))
                op, domain = totals[x.label]
                total = bind(op, min(variables(x.value)), domain, margin.term)
                facts[_everywhere(call("=", total, rest.term), taken, shapes)] = None
                if op == "sum" and is_bound:
                    facts[_everywhere(call("<=", margin.term, rest.term), taken, shapes)] = None
                margins.append(rest.general(taken, shapes))
    return written, list(facts)


def _densities(term: Expr, shapes: Shapes) -> Iterator[tuple[Call, Shapes]]:
    """Yield each density in a term, with the shapes that hold where it stands."""
    if isinstance(term, Call) and term.op == "density":
        yield term, shapes
    if isinstance(term, Binder):
        yield from _densities(term.domain, shapes)
        for part in (term.body, term.where):
            yield from _densities(part, shapes.inside(term))
    else:
        for part in children(term):
            yield from _densities(part, shapes)


def _with_varying_laws(statements: Sequence[Expr]) -> list[Expr]:
    """Return some statements in which a law that is an index, or random, is its own subscript.

    So the margins of `q` change with `q`, as they must in a supremum over it.
    """
    indices = {t.index for x in statements for t in walk(x) if isinstance(t, Binder)}
    varying = indices | declared_random(statements)

    def changed(term: Expr) -> Expr:
        match term := mapped(term, changed):
            case Call("density", (Var(name) | Apply(name) as law, *events)) if name in varying:
                args = (Var(name), *children(law))
                return Call("density", (Apply(name, args, "[" * len(args)), *events))
        return term

    return list(map(changed, statements))


def _everywhere(statement: Expr, taken: frozenset[str], shapes: Shapes) -> Expr:
    for name in sorted(variables(statement) - taken):
        shape = shapes.of(Var(name))
        domain = REALS if shape == NUMBER else call("space", *shape)
        statement = bind("forall", name, domain, statement)
    return statement


def _variable(event: Expr) -> _Variable:
    match event:
        case Call("=", (Var(name), value)):
            return _Variable(name, (), value)
        case Call("=", (Apply(name, args, marks), value)) if set(marks) == {"["}:
            if not any(map(variables, args)):
                return _Variable(f"{name}[{','.join(key(k).lstrip('~') for k in args)}]", (), value)
            return _Variable(name + "[]" * len(args), args, value)
    raise InputError("a density takes variables at values, as in density(p, X = x, Y = y)")


def _margins(density: Call) -> tuple[_Margin, _Margin]:
    """Return the margin of all the variables of a density, and of those that are given."""
    law, event, condition = density.args
    if not isinstance(law, Var | Apply):
        raise InputError("the first argument of a density names a law, as p or p[theta] does")

    def of(*events: Expr) -> _Margin:
        found = dict.fromkeys(_variable(x) for event in events for x in conjuncts(event))
        order = sorted(found, key=lambda x: (x.label, [*map(key, x.subscripts)]))
        if len({(x.label, x.subscripts) for x in order}) < len(order):
            raise InputError("a density gives one variable two values")
        return _Margin(law, tuple(order))

    return of(event, condition), of(condition)


def _written(term: Expr) -> Expr:
    if not (isinstance(term, Call) and term.op == "density"):
        return mapped(term, _written)
    joint, known = (mapped(margin.term, _written) for margin in _margins(term))
    return joint if known == ONE else joint / known


def _multiplied_out(hypothesis: Expr) -> Expr:
    """Return `p(x | y) = f` as `p(x, y) = f*p(y)`, which gives the larger margin."""
    match hypothesis:
        case Binder(op="forall"):
            body = _multiplied_out(hypothesis.body)
            return bind("forall", hypothesis.index, hypothesis.domain, body, hypothesis.where)
        case Call("and"):
            return mapped(hypothesis, _multiplied_out)
        case Call("=", sides):
            density, value = sorted(sides, key=_breadth, reverse=True)
            if isinstance(density, Call) and density.op == "density":
                joint, known = (margin.term for margin in _margins(density))
                return call("=", joint, value if known == ONE else value * known)
    return hypothesis


def _breadth(term: Expr) -> int:
    is_density = isinstance(term, Call) and term.op == "density"
    return sum(len([*conjuncts(x)]) for x in children(term)[1:]) if is_density else 0


def _totals(statement: Expr, given: Sequence[Expr]) -> Iterator[tuple[str, tuple[str, Expr]]]:
    """Yield the label of each variable over all of whose values a total runs, with that total."""
    for total in walk(statement):
        if not (isinstance(total, Binder) and total.op in ("sum", "integral")):
            continue
        densities = (t for t in walk(total.body) if isinstance(t, Call) and t.op == "density")
        for event in (x for t in densities for part in t.args[1:] for x in conjuncts(part)):
            x = _variable(event)
            is_whole = total.domain in (REALS, _LINE) or getattr(total.domain, "op", "") == "space"
            is_whole = is_whole or any(_covers(said, x.label, total.domain) for said in given)
            is_fixed = variables(total.domain) <= variables(statement)
            if x.value == Var(total.index) and is_whole and is_fixed:
                yield x.label, (total.op, total.domain)


def _covers(hypothesis: Expr, label: str, domain: Expr) -> bool:
    """Return whether a hypothesis is `X in S`, or `X[i] in S` for every `i`."""
    indices = []
    while isinstance(hypothesis, Binder) and hypothesis.op == "forall":
        if (hypothesis.domain, hypothesis.where) != (REALS, TRUE):
            return False
        indices.append(Var(hypothesis.index))
        hypothesis = hypothesis.body
    match hypothesis:
        case Call("in", (Var() | Apply() as name, stated)) if stated == domain:
            if isinstance(name, Var) or set(name.marks) == {"["}:
                x = _variable(call("=", name, ZERO))
                return x.label == label and list(x.subscripts) == indices
    return False
