"""The field's standard definitions, for the terms of a claim that its document does not define."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, partial
from typing import cast

from theorykit.notes.reading.context import Context, head_name
from theorykit.notes.reading.entries import Entry, Role, Trait, binders, calls, names_in, symbols
from theorykit.notes.reading.field.gamma import gamma_values
from theorykit.notes.reading.field.masses import Masses, Said
from theorykit.notes.reading.notation import Mass, unstated
from theorykit.terms import (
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
    replace,
    variables,
)

_DEVIATIONS = ("SD", "sd", "Std", "std")


def standard_entries(claims: Sequence[Expr], context: Context) -> list[Entry]:
    """Return the standard definitions and properties that bear on some statements."""
    field = _Field(claims, context)
    defined = [
        *field.means(),
        *field.transforms(),
        *field.information(),
        *field.expectations(),
        *field.inverses(),
        *field.densities(),
        *field.total_chances(),
        *gamma_values(claims[0]),
    ]
    said = [*defined, *Masses([*claims, *(x for x, _ in defined)], context).masses()]
    return [Entry(statement, Role.USUAL, origin=origin) for statement, origin in dict(said).items()]


def _applied(name: str, point: Expr) -> Expr:
    return Apply(name, (point,), "(")


class _Field(Masses):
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
            if not bar or (isinstance(term, Apply) and term.marks != "["):
                continue
            count = (
                term.args[0]
                if isinstance(term, Apply)
                else Var(size[1:])
                if size[1:].isalpha() and len(size) == 2
                else None
            )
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

    def information(self) -> Said:
        """Yield the definitions of entropy, mutual information and the KL divergence."""
        for term in self.undefined if self.context.is_about_chance else ():
            if not isinstance(term, Apply) or not all(isinstance(x, Var) for x in term.args):
                continue
            names = [x.name for x in term.args if isinstance(x, Var)]
            letters, p = "".join(names).lower(), self._mass
            if term.name in ("KL", "D_KL") and term.marks == "(‖" and len(letters) == 2:
                first, second = (Apply(name, (Var("x"),), "(") for name in letters)
                yield (
                    call("=", term, self._total("x", first * self._log(first / second))),
                    "the definition of the KL divergence",
                )
            elif not all(name in ("X", "Y", "Z") for name in names) or len(set(names)) < len(names):
                continue
            elif term.name in ("H", "h") and term.marks in ("(", "(,", "(|"):
                joint = p(letters)
                inner = joint / p(letters[1]) if "|" in term.marks else joint
                value = self._total(letters, joint * self._log(inner), term.name == "h")
                yield call("=", term, -value), "the definition of entropy"
            elif term.name == "I" and term.marks in ("(;", "(,"):
                ratio = p(letters) / (p(letters[0]) * p(letters[1]))
                yield (
                    call("=", term, self._total(letters, p(letters) * self._log(ratio))),
                    "the definition of mutual information",
                )

    def expectations(self) -> Said:
        """Yield each mean of a function of `X` as a sum or integral, if one over `x` is at hand."""
        indices = {total.index for total in self.totals if self._is_whole(total)}
        if not self.context.is_about_chance or not self._stems:
            return
        for mean in (term for term in self.terms if isinstance(term, Call) and term.op == "E"):
            capitals = sorted(name for name in variables(mean) if name[0].isupper())
            letters = "".join(capitals).lower()
            is_nested = any(calls(mean.args[0], "E", "Var", "Cov", "Pr"))
            if (
                letters
                and len(letters) == len(capitals)
                and set(letters) <= indices
                and variables(mean).isdisjoint(letters)
                and not is_nested
            ):
                body = replace(mean.args[0], {Var(name): Var(name.lower()) for name in capitals})
                value = self._total(letters, body * self._mass(letters))
                yield call("=", mean, value), "the definition of the expectation"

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
                yield self._always("y", call("=", f(g(y)), y)), origin
                yield self._always("x", call("=", g(f(x)), x)), origin
                for sign, turned in self._orders(name):
                    same = call("iff", call(sign, f(x), y), call(turned, x, g(y)))
                    yield self._always("xy", same), origin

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
            if name[:2] != "f_" or len(name) != 3 or not Mass.named(name):
                continue
            origin, whole = f"{name} is the density of {name[2]}", partial(_applied, f"F{name[1:]}")
            if any(any(binders(claim, "diff")) for claim in self.claims):
                slope = call("=", bind("diff", "t", x, whole(t)), _applied(name, x))
                yield self._always("x", slope), origin
            elif any(getattr(total.domain, "args", (None,))[:1] == (-OO,) for total in self.totals):
                area = bind("integral", "t", call("interval", -OO, x), _applied(name, t))
                yield (
                    self._always("x", call("=", area, call("Pr", call("<=", Var(name[2]), x)))),
                    origin,
                )

    def total_chances(self) -> Said:
        """Yield that the chances of all the values of a variable total 1."""
        for total in self.totals:
            for chance in calls(total.body, "Pr") if total.domain == unstated(total.index) else ():
                match chance.args[0]:
                    case Call("=", (Var(name), Var(total.index))) if (
                        total.op == "sum" and name not in self.context.having(Trait.CONTINUOUS)
                    ):
                        whole = bind("sum", total.index, total.domain, chance)
                        yield call("=", whole, 1), f"{total.index} runs over the values of {name}"
