"""The field's standard definitions, for the terms of a claim that its document does not define."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import TypeAlias, cast

from theorykit.formula.names import opaque, range_of
from theorykit.notes.reading.context import Context
from theorykit.notes.reading.entries import (
    Entry,
    Role,
    Trait,
    applications,
    binders,
    calls,
    head_name,
    names_in,
    symbols,
)
from theorykit.notes.reading.templates import filled
from theorykit.terms import (
    INTEGERS,
    MIRRORED,
    ONE,
    OO,
    REALS,
    Apply,
    Call,
    Expr,
    Sign,
    Var,
    bind,
    call,
    fresh,
    variables,
    walk,
)

#: Statements, each with its origin in words.
Said: TypeAlias = Iterator[tuple[Expr, str]]

_SIZES = tuple(map(Var, "nmNT"))
#: The names of some laws, each with its arguments and its density.
_MASSES = {
    "Ber Bern Bernoulli": ("xp", r"p^x \cdot (1 - p)^{1 - x}"),
    "Bin Binom Binomial": ("xnp", r"\binom{n}{x} p^x \cdot (1 - p)^{n - x}"),
    "Poi Pois Poisson": ("xr", r"\frac{r^x e^{-r}}{x!}"),
    "Beta": ("xab", r"\frac{x^{a - 1} \cdot (1 - x)^{b - 1}}{B(a, b)}"),
}
_DEVIATIONS = ("SD", "sd", "Std", "std")


def standard_entries(claims: Sequence[Expr], context: Context) -> list[Entry]:
    """Return the standard definitions and properties that bear on some statements."""
    field = _Field(claims, context)
    said = [
        *field.means(),
        *field.transforms(),
        *field.activations(),
        *field.masses(),
        *field.weights(),
        *field.inverses(),
        *field.densities(),
        *field.total_chances(),
    ]
    return [Entry(statement, Role.USUAL, origin=origin) for statement, origin in dict(said).items()]


def _applied(name: str, point: Expr) -> Expr:
    return Apply(name, (point,), "(")


def _always(letters: str, statement: Expr) -> Expr:
    for letter in reversed(letters):
        statement = bind("forall", letter, REALS, statement)
    return statement


class _Field:
    def __init__(self, claims: Sequence[Expr], context: Context) -> None:
        self.claims, self.context = claims, context
        self.terms = list(dict.fromkeys(term for claim in claims for term in walk(claim)))
        self.totals = [b for claim in claims for b in binders(claim, "sum", "integral")]

    @cached_property
    def undefined(self) -> list[Var | Apply]:
        """The names and calls that the document has not defined."""
        named = (term for term in self.terms if isinstance(term, Var | Apply))
        return [term for term in named if not self.context.definition(head_name(term) or term.name)]

    def means(self) -> Said:
        """Yield that a bar over the name of a sequence is the mean of its terms."""
        ranges = self.context.ranges
        for term in self.undefined:
            stem, bar, size = term.name.partition("_bar")
            sizes = term.args if isinstance(term, Apply) else [Var(size[1:])] * bool(size)
            if not bar or not all(x in _SIZES for x in sizes) or getattr(term, "marks", "[") != "[":
                continue
            count = sizes[0] if sizes else None
            domain = call("range", 1, count) if count else ranges.get(stem)
            used = stem in self.context.names.sequences or any(
                isinstance(t, Apply) and t.name == stem for t in self.terms
            )
            domain = domain or next(
                (b.domain for b in self.totals if stem in symbols(b.body)), None
            )
            if used and isinstance(domain, Call) and domain.op == "range" and domain.args[0] == ONE:
                i = fresh("i", variables(domain))
                total = bind("sum", i, domain, Apply(stem, (Var(i),), "["))
                yield call("=", term, total / domain.args[1]), "a bar is the mean"

    def transforms(self) -> Said:
        """Yield the definitions of `M_X`, `G_X`, `F_X`, `mu_X`, `sigma_X` and the correlation."""
        t = Var("t")
        for term in self.undefined if self.context.is_about_chance else ():
            stem, _, name = term.name.partition("_")
            if isinstance(term, Apply) and term.marks == "(" and len(name) == 1 and name.isupper():
                x = Var(name)
                value, what = {
                    "M": (call("E", call("exp", t * x)), "moment-generating"),
                    "G": (call("E", t**x), "probability-generating"),
                    "F": (call("Pr", call("<=", x, t)), "distribution"),
                }.get(stem, (None, ""))
                if value and (stem != "F" or self._is_about_chances_of(x)):
                    definition = call("=", Apply(term.name, (t,), "("), value)
                    yield (
                        bind("forall", "t", REALS, definition),
                        f"{term.name} is the {what} function",
                    )
            elif isinstance(term, Apply) and term.symbol == ("Corr", "(,"):
                first, second = term.args
                spread = call("sqrt", call("Var", first)) * call("sqrt", call("Var", second))
                yield (
                    call("=", term, call("Cov", first, second) / spread),
                    "the definition of correlation",
                )
            elif isinstance(term, Apply) and term.name in _DEVIATIONS and term.marks in "([":
                spread = call("sqrt", call("Var", term.args[0]))
                yield call("=", term, spread), f"{term.name} is the standard deviation"
            elif isinstance(term, Var) and stem == "mu" and len(name) == 1 and name.isupper():
                yield call("=", term, call("E", Var(name))), f"{term.name} is the mean"
            elif isinstance(term, Var) and stem == "sigma" and len(name) == 1 and name.isupper():
                yield (
                    call("=", term, call("sqrt", call("Var", Var(name)))),
                    f"{term.name} is the standard deviation",
                )

    def _is_about_chances_of(self, x: Var) -> bool:
        """Return whether `F_X` is best written as a probability: not in a slope or an inverse."""
        claim = self.claims[0]
        is_inverted = f"F_{x.name}_inv" in symbols(claim)
        chances = names_in(calls(claim, "Pr"))
        is_inside = f"F_{x.name}" in chances and x.name not in chances
        is_idle = is_inside or (is_inverted and x not in self.terms)
        return not (is_idle or any(binders(claim, "diff")))

    def activations(self) -> Said:
        """Yield the definitions of the sigmoid, the logit, the softplus, ReLU and softmax."""
        x = Var("x")
        sigmoid = 1 / (1 + call("exp", -x))
        values = {
            **dict.fromkeys(self.context.having(Trait.SIGMOID), sigmoid),
            **dict.fromkeys(map(opaque, ["sigmoid", "expit"]), sigmoid),
            **dict.fromkeys(map(opaque, ["relu", "ReLU"]), call("max", x, 0)),
            opaque("logit"): call("ln", x / (1 - x)),
            opaque("softplus"): call("ln", 1 + call("exp", x)),
        }
        for term in self.undefined:
            if isinstance(term, Apply) and term.marks == "(" and term.name in values:
                said = _always("x", call("=", _applied(term.name, x), values[term.name]))
                yield said, f"the definition of {term.name.strip('{}')}"
            elif isinstance(term, Apply) and term.symbol == (opaque("softmax"), "[("):
                own, other = (call("exp", call("entry", Var("u"), Var(i), 1)) for i in "ij")
                share = own / bind("sum", "j", range_of("j"), other)
                said = call("=", Apply(term.name, (Var("i"), Var("u")), term.marks), share)
                yield _always("iu", said), "the definition of softmax"

    def masses(self) -> Said:
        """Yield the formulas of `Bern(x | p)`, `Bin(x | n, p)` and their like."""
        for term in self.undefined:
            if isinstance(term, Apply) and term.marks[:2] in ("(|", "(;"):
                for names, (letters, latex) in _MASSES.items():
                    if term.name.strip("{}") in names.split() and len(letters) == len(term.args):
                        head = Apply(term.name, tuple(map(Var, letters)), term.marks)
                        said = _always(letters, call("=", head, filled(latex, {})))
                        yield said, f"the definition of {term.name.strip('{}')}"

    def weights(self) -> Said:
        """Yield that the entries of a probability vector, or of a one-hot one, total 1."""
        for total in self.totals:
            for term in applications(total.body):
                traits = self.context.traits_of(term.name) | self.context.traits_of(
                    f"{term.name}_bold"
                )
                if Trait.WEIGHTS in traits and term.args[-1] == Var(total.index):
                    is_a_bit = Trait.ONE_HOT in traits
                    each = call("in", term, call("list", 0, 1)) if is_a_bit else call(">=", term, 0)
                    whole = call("=", bind(total.op, total.index, total.domain, term), 1)
                    origin = f"{term.name} is {'one-hot' if is_a_bit else 'a probability vector'}"
                    for said in (each, whole):
                        for index in sorted(variables(said) & variables(term)):
                            said = bind("forall", index, INTEGERS, said)
                        yield said, origin

    def inverses(self) -> Said:
        """Yield that `f^{-1}` undoes `f`, and keeps order if `f` is a distribution function."""
        x, y = Var("x"), Var("y")
        for term in self.terms:
            if isinstance(term, Apply) and term.marks == "(" and term.name.endswith("_inv"):
                name = term.name.removesuffix("_inv")
                is_stepped = name.removeprefix("F_") in self.context.having(Trait.DISCRETE)
                if is_stepped or (name.islower() and name in self.context.names.defined):
                    continue
                f, g = (partial(_applied, each) for each in (name, term.name))
                origin = f"{name} is invertible"
                yield _always("y", call("=", f(g(y)), y)), origin
                yield _always("x", call("=", g(f(x)), x)), origin
                for sign, turned in self._orders(name):
                    same = call("iff", call(sign, f(x), y), call(turned, x, g(y)))
                    yield _always("xy", same), origin

    def _orders(self, name: str) -> list[tuple[str, str]]:
        """Return how `f(x)` compares with `y` just when `x` so compares with its inverse at `y`."""
        said = (e.core for e in self.context.of(Role.HYPOTHESIS) if e.names == {name})
        signs = {getattr(statement, "op", "") for statement in said}
        chances = (term for term in self.terms if isinstance(term, Call) and term.op == "Pr")
        used = {
            MIRRORED[cast(Sign, x.op)] if f"{name}_inv" in symbols(x.args[0]) else x.op
            for chance in chances
            for x in calls(chance, "=", "<=", ">=")
            if f"{name}_inv" in symbols(x)
        }
        orders = {"=": "="}
        if "<" in signs or name.startswith("F"):
            orders |= {"<=": "<=", ">=": ">="}
        elif ">" in signs:
            orders |= {"<=": ">=", ">=": "<="}
        return [pair for pair in orders.items() if used.intersection(pair)]

    def densities(self) -> Said:
        """Yield that `f_X` is the derivative of `F_X`, or that `F_X` is its integral."""
        x, t = Var("x"), Var("t")
        for name in dict.fromkeys(term.name for term in self.terms if isinstance(term, Apply)):
            if name[:2] != "f_" or len(name) != 3 or not name[2].isupper():
                continue
            origin, whole = f"{name} is the density of {name[2]}", partial(_applied, f"F{name[1:]}")
            if any(any(binders(claim, "diff")) for claim in self.claims):
                slope = call("=", bind("diff", "t", x, whole(t)), _applied(name, x))
                yield _always("x", slope), origin
            elif any(getattr(total.domain, "args", (None,))[:1] == (-OO,) for total in self.totals):
                area = bind("integral", "t", call("interval", -OO, x), _applied(name, t))
                yield (
                    _always("x", call("=", area, call("Pr", call("<=", Var(name[2]), x)))),
                    origin,
                )

    def total_chances(self) -> Said:
        """Yield that the chances of all the values of a variable total 1."""
        for total in self.totals:
            for chance in calls(total.body, "Pr") if total.domain == range_of(total.index) else ():
                match chance.args[0]:
                    case Call("=", (Var(name), Var(total.index))) if (
                        total.op == "sum" and name not in self.context.having(Trait.CONTINUOUS)
                    ):
                        whole = bind("sum", total.index, total.domain, chance)
                        yield call("=", whole, 1), f"{total.index} runs over the values of {name}"
