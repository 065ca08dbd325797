"""An evaluator of the whole language in finite models, written from the textbook definitions.

It reads terms as they were written, and shares only the tree with the kernel. It also reads the
kernel's way of writing a random variable, with an outcome as its last argument.
"""

import math
from collections import Counter
from fractions import Fraction
from functools import partial, reduce
from itertools import pairwise

from tests.kernel.oracle import COMPARE, NoValue, Unsure, add, apply, integer, is_integer, mp, real
from tests.kernel.oracle import tidy as checked
from theorykit.terms import ARITY, OO, Apply, Binder, Call, Const, Num, Var, variables, walk

NOW = "the outcome"  # its key among the indices
VECTORS = ("u", "v", "w")
MOMENTS = ("E", "Var", "Cov", "Pr", "given")


def total(values):
    result = Fraction(0)
    for x in values:
        result = add(result, x)
    return checked(result)


def times(a, b):
    return checked(apply("*", a, b))


class World:
    """A model. A subclass says what is in it; this says what a term then means."""

    outcomes: dict  # each outcome's weight
    #: If set, a statement about all real numbers is taken to be about these.
    samples = None

    def __init__(self, statements):
        terms = [t for x in statements for t in walk(x)]
        self.sequences = {t.name for t in terms if isinstance(t, Apply) and t.marks[0] == "["}
        self.sets = {getattr(t.domain, "name", "") for t in terms if _has_domain(t)}
        self.sets |= {getattr(t.args[-1], "name", "") for t in terms if _is(t, "in", "finite")}
        self.definitions, self.memo = {}, {}

    def holds(self, statement, **indices):
        """Whether a statement is true at every outcome. Raises `NoValue` if it is undefined."""
        names = {t.name for t in walk(statement) if isinstance(t, Var | Apply)}
        is_sure = not self.definitions and not any(map(self.is_random, names))
        outcomes = list(self.outcomes)[: 1 if is_sure else None]
        return False not in [self.value(statement, {**indices, NOW: k}) for k in outcomes]

    def meets(self, hypothesis, **indices):
        """Whether a hypothesis is defined and true."""
        try:
            is_definition = any(hypothesis is x for *_, x in self.definitions.values())
            return (is_definition and _has_domain(hypothesis)) or self.holds(hypothesis, **indices)
        except NoValue:
            return False

    def value(self, term, at):
        """A number, or the truth of a proposition."""
        match term:
            case Num():
                return term.value
            case Const("e" | "pi"):
                return +getattr(mp, term.name)
            case Var(name) if name in at:
                return at[name]
            case Var(name):
                stem, _, label = name.partition("_")
                if stem in self.sequences and label.isdecimal():
                    return self.named(stem, "[", (Fraction(label),), at[NOW])
                return self.named(name, "", (), at[NOW])
            case Apply(name, args, marks):
                values = tuple(self.value(x, at) for x in args)
                if marks[-1] == "ω":
                    return self.named(name, marks[:-1], values[:-1], values[-1])
                return self.named(name, marks, values, at[NOW])
            case Call("abs", (Var(name) as members,)) if name in self.sets:
                return Fraction(len(self.members(members, at)))
            case Call(op, args) if op in ARITY:
                return checked(apply(op, *(self.value(x, at) for x in args)))
            case Call(op) if op not in (*MOMENTS, "independent", "iid"):
                return self.operator(term, at)
            case Call() | Binder():
                is_steady = isinstance(term, Call) and term.op != "given"
                place = term, is_steady or at[NOW], tuple(at.get(x) for x in variables(term))
                if place not in self.memo:
                    rule = self.moment if isinstance(term, Call) else self.binder
                    self.memo[place] = rule(term, at)
                return self.memo[place]
        raise NoValue

    def named(self, name, marks, args, outcome):
        if (name, marks) not in self.definitions:
            return self.read(name, marks, args, outcome)
        parameters, body, _ = self.definitions[name, marks]
        return self.value(body, {**dict(zip(parameters, args, strict=True)), NOW: outcome})

    def define(self, hypothesis, is_open):
        """Let an equation give a value to a name that `is_open`, if it is of that form."""
        equation, indices = hypothesis, []
        while _has_domain(equation) and equation.op == "forall" and _is(equation.domain, "reals"):
            equation, indices = equation.body, [*indices, equation.index]
        for name, body in (equation.args, equation.args[::-1]) if _is(equation, "=") else ():
            if not isinstance(name, Var | Apply):
                continue
            key = name.name, getattr(name, "marks", "")
            used = {t.name for t in walk(body) if isinstance(t, Var | Apply)}
            is_early = used.isdisjoint({name.name, *(x for x, _ in self.definitions)})
            is_general = tuple(map(Var, indices)) == getattr(name, "args", ())
            if is_early and is_general and key not in self.definitions and is_open(*key):
                self.definitions[key] = indices, body, hypothesis
                return

    def operator(self, term, at):
        def part(k):
            return self.value(term.args[k], at)

        match term.op:
            case sign if sign in COMPARE:
                return COMPARE[sign](add(part(0), -part(1)), 0)
            case "true" | "random" | "constant" | "finite":
                return True
            case "not":
                return not part(0)
            case "and":
                return part(0) and part(1)
            case "or":
                return part(0) | part(1)
            case "implies":
                return not part(0) or part(1)
            case "iff":
                return part(0) == part(1)
            case "event":
                return part(0) > 0
            case "indicator":
                return Fraction(part(0))
            case "if":
                return part(1 if part(0) else 2)
            case "in":
                return self.contains(term.args[1], part(0), at)
            case "subset":
                return set(self.members(term.args[0], at)) <= set(self.members(term.args[1], at))
            case "inner" | "norm":
                u, v = (self.vector(term.args[k], at) for k in (0, -1))
                inner = total(map(times, u, v))
                return inner if term.op == "inner" else apply("sqrt", inner)
            case "convex":
                return self.is_convex(term.args[0].name)
        raise Unsure

    def vector(self, term, at):
        match term:
            case Var(name) if name in VECTORS:
                code = self.value(term, at)
                axes = self.members(Call("coordinates", ()), at)
                return [self.read("@", "@[", (code, k), at[NOW]) for k in axes]
            case Call("+" | "-" as op, (u, v)):
                pairs = zip(self.vector(u, at), self.vector(v, at), strict=True)
                return [apply(op, x, y) for x, y in pairs]
            case Call("*", (scale, u)) if variables(scale).isdisjoint(VECTORS):
                return [times(self.value(scale, at), x) for x in self.vector(u, at)]
        raise Unsure

    def moment(self, term, at):
        if term.op not in MOMENTS:
            return self.independent(term, at)
        term, *known = term.args if term.op == "given" else (term,)

        def agrees(there):
            pairs = ((self.value(x, there), x) for x in known)
            return all(y if isinstance(y, bool) else y == self.value(x, at) for y, x in pairs)

        cell = [there for k in self.outcomes if agrees(there := {**at, NOW: k})]
        weights = [self.outcomes[there[NOW]] for there in cell]
        first, last = ([self.value(term.args[k], there) for there in cell] for k in (0, -1))
        if term.op in ("E", "Pr"):
            return _average(weights, [Fraction(x) if term.op == "Pr" else x for x in first])
        centres = _average(weights, first), _average(weights, last)
        pairs = zip(first, last, strict=True)
        return _average(
            weights, [times(add(x, -centres[0]), add(y, -centres[1])) for x, y in pairs]
        )

    def contains(self, domain, x, at):
        match domain:
            case Call("reals" | "outcomes"):
                return True
            case Call("integers"):
                return is_integer(x)
            case Call("range" | "interval" as kind, ends):
                lo, hi = (self.end(end, at) for end in ends)
                if kind == "interval":
                    return min(lo, hi) < x < max(lo, hi)
                lo, hi = (end if math.isinf(end) else integer(end) for end in (lo, hi))
                return is_integer(x) and lo <= x <= hi
        return any(add(x, -y) == 0 for y in self.members(domain, at))

    def end(self, end, at):
        return math.inf if end == OO else -math.inf if end == -OO else self.value(end, at)

    def members(self, domain, at):
        """The members of a finite set, each with its weight."""
        match domain:
            case Call("outcomes"):
                return self.outcomes
            case Call("list", values):
                return dict.fromkeys((self.value(x, at) for x in values), 1)
            case Call("range", ends) if not {OO, -OO} & set(ends):
                lo, hi = (integer(self.value(end, at)) for end in ends)
                if hi - lo < 300:
                    return dict.fromkeys(map(Fraction, range(lo, hi + 1)), 1)
            case Call("reals" | "interval") if self.samples:
                return {x: 1 for x in self.samples if self.contains(domain, x, at)}
            case Var(name):
                return self.named_set(name, ())
            case Apply(name, args) | Call("law" | "coordinates" as name, args):
                return self.named_set(name, tuple(self.value(x, at) for x in args))
        raise Unsure

    def binder(self, term, at):
        def body(x):
            return self.value(term.body, {**at, term.index: x})

        if term.op == "diff":
            return _slope(body, self.value(term.domain, at))
        if term.op == "integral" and _is(term.domain, "interval") and _is(term.where, "true"):
            return _integral(body, *(self.end(end, at) for end in term.domain.args))
        members = self.members(term.domain, at)
        chosen = [x for x in members if self.value(term.where, {**at, term.index: x})]
        values = list(map(body, chosen))
        match term.op:
            case "sum" | "integral":
                return total(values)
            case "prod":
                return reduce(times, values, Fraction(1))
            case "forall" | "exists":
                return all(values) if term.op == "forall" else any(values)
            case "mean":
                return _average([members[x] for x in chosen], values)
        if not values:
            raise NoValue
        if term.op in ("argmin", "argmax"):
            way = 1 if term.op == "argmin" else -1
            gaps = [[way * add(x, -y) for y in values] for x in values]
            return next(x for x, own in zip(chosen, gaps, strict=True) if all(d <= 0 for d in own))
        return reduce(partial(apply, "max" if term.op == "sup" else "min"), values)

    def independent(self, term, at):
        blocks = [self.columns(x, at, is_family=len(term.args) == 1) for x in term.args]
        blocks = blocks if blocks[1:] else [[column] for column in blocks[0]]
        whole = sum(self.outcomes.values())
        joint, laws = Counter(), [Counter() for _ in blocks]
        for k, weight in self.outcomes.items():
            row = tuple(tuple(column[k] for column in block) for block in blocks)
            joint[row] += weight / whole
            for law, x in zip(laws, row, strict=True):
                law[x] += weight / whole
        products = {row: math.prod(map(Counter.get, laws, row)) for row in joint}
        return joint == products and (term.op != "iid" or all(law == laws[0] for law in laws))

    def columns(self, term, at, is_family):
        """The random variables of one argument of `independent`, each by its values."""
        if isinstance(term, Binder) and term.op == "function":
            if not (isinstance(term.body, Binder) and term.body.op == "function"):
                return [{k: self.value(term.body, {**at, term.index: k}) for k in self.outcomes}]
            term, is_family = Var(term.body.body.name), True
        if isinstance(term, Var) and (is_family or term.name in self.sequences):
            indices = self.family(term.name)
            return [
                {k: self.named(term.name, "[", (i,), k) for k in self.outcomes} for i in indices
            ]
        return [{k: self.value(term, {**at, NOW: k}) for k in self.outcomes}]


def _is(term, *ops):
    return isinstance(term, Call) and term.op in ops


def _has_domain(term):
    return isinstance(term, Binder) and term.op != "diff"


def _average(weights, values):
    if not weights:
        raise NoValue
    return apply("/", total(map(times, map(Fraction, weights), values)), Fraction(sum(weights)))


def _slope(f, x):
    if mp.dps > 600:
        raise Unsure
    step = Fraction(1, 10 ** (mp.dps + 20))
    with mp.workdps(3 * mp.dps):
        slope = real(apply("/", add(f(add(x, step)), -f(add(x, -step))), 2 * step))
    return +mp.chop(slope, mp.mpf(10) ** -mp.dps)


def _integral(f, lo, hi):
    """The integral of a function whose values at twelve places are those of a polynomial."""
    if not (isinstance(lo, Fraction) and isinstance(hi, Fraction)):
        raise Unsure
    values = [f(lo + (hi - lo) * k / 13) for k in range(1, 13)] if lo != hi else [lo - hi] * 12
    area = Fraction(0)
    for weight in _AREAS:
        area = add(area, times(weight, values[0]))
        values = [add(b, -a) for a, b in pairwise(values)]
    if any(values):
        raise Unsure
    return times(area, hi - lo)


def _area(degree):
    """The mean of `binomial(t, degree)` over `-1 < t < 12`, for Newton's forward differences."""
    powers = [Fraction(1)]
    for j in range(degree):
        powers = [(a - j * b) / (j + 1) for a, b in zip([0, *powers], [*powers, 0], strict=True)]
    return sum(c * (12 ** (n + 1) - (-1) ** (n + 1)) / (n + 1) for n, c in enumerate(powers)) / 13


_AREAS = [_area(degree) for degree in range(9)]
