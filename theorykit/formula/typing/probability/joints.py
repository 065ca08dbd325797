"""Names the laws and the random variables of the densities in a claim and its hypotheses."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from theorykit.formula.names import GREEK_NAMES, is_opaque, range_of
from theorykit.formula.surface import MOMENTS
from theorykit.formula.typing.kinds import Kind, Knowledge, is_capital, letter, symbol_of
from theorykit.formula.typing.probability.spellings import (
    TRUE_LAW,
    Density,
    Value,
    applications,
    as_density,
    family,
    is_name,
    is_one_of_several,
    is_whole_line,
    joint_densities,
    lowered,
    may_be_density,
    shown_densities,
    shows_density,
)
from theorykit.terms import (
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    bind,
    call,
    children,
    conjunction,
    fresh,
    variables,
    walk,
)

_TOTALS = ("sum", "integral", "mean")
_DECORATIONS = re.compile("_(?:prime|star|up|[0-9]+|[a-z]|[KMNT]|plus|minus)(?=_|$)")


def stem_of(variable: Expr) -> str:
    """Return the name of a variable without its subscripts and primes."""
    name = getattr(variable, "name", "")
    return name if is_opaque(name) else _DECORATIONS.sub("", name)


def as_indices(
    values: Sequence[Value], *others: Expr
) -> tuple[tuple[Value, ...], dict[Expr, Expr]]:
    """Return some values, each as a name that a total can bind, and the change from each old one.

    No name is one that stands in the `others`.
    """
    taken = {name for x in others for name in variables(x)}
    found: list[Value] = []
    for variable, value in values:
        is_own = isinstance(value, Var) and not is_opaque(value.name)
        stem = getattr(value, "name", "") if is_own else letter(stem_of(variable))
        taken.add(name := fresh(stem if stem.isidentifier() else "x", taken))
        found.append(Value(variable, Var(name)))
    return tuple(found), {old.value: new.value for old, new in zip(values, found, strict=True)}


class Joints:
    """The densities of a claim and its hypotheses."""

    def __init__(self, known: Knowledge, claim: Expr, given: Sequence[Expr]) -> None:
        self.claim, self.statements = claim, (claim, *given)
        self.known = known
        self.letters = known.densities.union(*map(shown_densities, self.statements))
        self.binders = _binders(claim)

    def is_density(self, name: str) -> bool:
        """Return whether a name is known to be that of a density."""
        return name in self.letters or (may_be_density(name) and family(name) in self.letters)

    def density(self, term: Apply) -> Density | None:
        """Return what an application says, if it is a density."""
        if not (shows_density(term) or self.is_density(term.name)) or term.name in self._others:
            return None
        totalled = {x.index for x in self.binders if x.op in _TOTALS}
        last = term.args[term.marks.index("(")]
        if is_one_of_several(term) and not (isinstance(last, Var) and last.name in totalled):
            return None
        return as_density(term) or self._like_its_fellows(term)

    @cached_property
    def _dummies(self) -> list[Expr]:
        r"""The bound letters that are values of one variable, as in `\sum_x p(x) = \sum_z p(z)`.

        That is so where no letter is a joint density, and they are not of two sets or variables.
        """
        if self.known.joint_densities or any(map(joint_densities, self.statements)):
            return []
        applied = {x for f in self._applications if self.is_density(f.name) for x in f.args}
        totals = [x for x in self.binders if x.op in _TOTALS and Var(x.index) in applied]
        sets = {x.domain for x in totals if x.op != "mean" and x.domain != range_of(x.index)}
        named = {letter(name).lower() for name in variables(self.claim) if is_capital(name)}
        if len(sets) > 1 or len(named.intersection(x.index for x in totals)) > 1:
            return []
        return [Var(x.index) for x in totals if x.index.islower()]

    def _like_its_fellows(self, term: Apply) -> Density | None:
        """Return `p(0)` or `p(1 | x)` as a density, if its fellows show the variables."""
        fellows = {
            Density(x.law, *(tuple(Value(v.variable, v.variable) for v in part) for part in x[1:]))
            for other in self._applications
            if other.symbol == term.symbol and (x := as_density(other))
        }
        if len(fellows) != 1 or set(term.marks) - set("(,|"):
            return None
        law, front, back = fellows.pop()
        values = tuple(Value(x.variable, y) for x, y in zip(front + back, term.args, strict=False))
        return Density(law, values[: len(front)], values[len(front) :])

    @cached_property
    def _applications(self) -> list[Apply]:
        return [x for statement in self.statements for x in applications(statement)]

    @cached_property
    def _others(self) -> set[str]:
        """The functions of one argument whose letter is that of a density, but that are none.

        In `p(x) = P(y = 1 | x)` the function `p` is a chance, and no density of `x`.
        """
        return {x.index for x in self.binders}.union(*map(_chances_named, self.statements))

    def densities_in(self, statement: Expr) -> list[Density]:
        """Return the densities that a statement applies."""
        return [found for x in applications(statement) if (found := self.density(x))]

    @cached_property
    def own(self) -> list[Density]:
        """The densities of the claim."""
        return self.densities_in(self.claim)

    @cached_property
    def every(self) -> list[Density]:
        """The densities of the claim, and then those of its hypotheses."""
        return [x for statement in self.statements for x in self.densities_in(statement)]

    @cached_property
    def variables(self) -> frozenset[Expr]:
        """The variables that the claim has densities of, under the true law."""
        return self.keys(value for x in self.own if x.law == TRUE_LAW for value in x.values)

    @cached_property
    def _told_apart(self) -> set[str]:
        """The stems whose decorated forms are several variables, as in `p(x_2 | x_1)`."""
        found = {stem_of(Var(x.index)) for x in self.binders if re.search("_[0-9]", x.index)}
        lists = [[x.variable for x in each.values] for each in self.every]
        lists += [listed for each in self.statements for listed in _listed_together(each)]
        for listed in lists:
            stems = [stem_of(x) for x in set(listed)]
            found.update(stem for stem in stems if stems.count(stem) > 1)
            found.update(x.removesuffix("_span") for x in stems if x.endswith("_span"))
        return found

    def key(self, variable: Expr) -> Expr:
        """Return the one name of the variable that a value belongs to.

        `x_i` and `x'` are values of `x` if that has a density too, and no density has them both.
        """
        if variable in self._dummies:
            return self._dummies[0]
        stem = Var(stem_of(variable))
        is_a_part = "_minus" in getattr(variable, "name", "")
        is_a_value = stem in self._plain and stem.name not in self._told_apart and not is_a_part
        return stem if is_a_value else variable

    @cached_property
    def _plain(self) -> set[Expr]:
        return {x.variable for each in self.every for x in each.values}

    def keys(self, values: Iterable[Value]) -> frozenset[Expr]:
        """Return the variables of some values."""
        return frozenset(self.key(x.variable) for x in values)

    @cached_property
    def taken(self) -> set[str]:
        """The names that stand for something other than a random variable or a law."""
        return set[str]().union(*map(_taken_in, self.statements))

    def _variable(self, variable: Expr) -> Expr:
        """Return the random variable whose values a small letter names: `X` for `x`."""
        key = self.key(variable)
        name = getattr(key, "name", "")
        is_small = not is_capital(name) and (len(letter(name)) == 1 or letter(name) in GREEK_NAMES)
        if is_opaque(name):
            return Var(f"{{\\mathrm{{rv}} {name[1:]}")
        name = name[0].upper() + name[1:] if is_small else f"{name}_whole"
        entry = self.known.get((name, symbol_of(key)[1]))
        is_a_matrix = entry is not None and entry.kind in (Kind.MATRIX, Kind.SQUARE)
        name += "_rv" * (name in self.taken or is_a_matrix)
        return Apply(name, key.args, key.marks) if isinstance(key, Apply) else Var(name)

    def _law(self, density: Density) -> Expr:
        """Return the name of a law. The prior `p(z)` beside `p_\\theta(x | z)` is part of that."""
        law = density.law
        if isinstance(law, Var) and len(density.front) == 1 and not density.back:
            own = self.keys(density.front)
            kin = [x for x in self.own if isinstance(x.law, Apply) and x.law.name == law.name]
            is_rival = any(self.keys(x.front) == own and not x.back for x in kin)
            laws = {x.law for x in kin if own <= self.keys(x.back)}
            law = laws.pop() if len(laws) == 1 and not is_rival else law
        name = getattr(law, "name", "") + "_law" * (getattr(law, "name", "") in self.taken)
        return Apply(name, law.args, law.marks) if isinstance(law, Apply) else Var(name)

    def term(self, density: Density) -> Expr:
        """Return a density as a term, with its variables in one order."""
        front, back = (
            conjunction(sorted((call("=", self._variable(x), y) for x, y in part), key=_order))
            for part in density[1:]
        )
        return call("density", self._law(density), front, back)

    def total(self, values: Sequence[Value], body: Expr, is_continuous: bool = False) -> Expr:
        """Return the total of a body over all the values of some variables, each named by a `Var`.

        It is a sum or an integral, and runs over a set, as the claim's own totals do.
        """
        totals = [x for x in self.binders if x.op in ("sum", "integral") and self._is_whole(x)]
        for variable, value in reversed(values):
            key = self.key(variable)
            same = [x for x in totals if self.key(Var(x.index)) == key]
            op = (same or totals)[0].op if totals else "integral" if is_continuous else "sum"
            domain = same[0].domain if same else range_of(stem_of(key).strip("{}"))
            body = bind(op, getattr(value, "name", ""), domain, body)
        return body

    def _is_whole(self, total: Binder) -> bool:
        domain = total.domain
        if isinstance(domain, Var):
            return domain == range_of(total.index) or domain in self.alphabets
        is_space = getattr(domain, "op", "") in ("space", "reals")
        return is_space or (getattr(domain, "op", "") == "interval" and is_whole_line(domain))

    @cached_property
    def alphabets(self) -> dict[Expr, Expr]:
        r"""Each set of all the values of a variable, such as `\mathcal{X}`, with its one name."""
        stems = {stem_of(x.variable) for each in self.every for x in each.values}
        found: dict[Expr, Expr] = {}
        for total in (x for each in self.statements for x in _binders(each)):
            stem = stem_of(Var(total.index))
            capital = letter(stem)[:1].upper() + letter(stem)[1:]
            names = (Var(capital), Var(f"{capital}_cal"), range_of(total.index))
            if stem in stems and total.domain in names and total.op in ("sum", "integral"):
                found[total.domain] = range_of(stem)
        return found


@lru_cache(maxsize=4096)
def _binders(statement: Expr) -> list[Binder]:
    return [x for x in walk(statement) if isinstance(x, Binder)]


@lru_cache(maxsize=4096)
def _taken_in(statement: Expr) -> set[str]:
    return set(_plain_names(statement))


@lru_cache(maxsize=4096)
def _listed_together(statement: Expr) -> list[list[Expr]]:
    return [list(_names(x)) for x in walk(statement) if _is_joint(x)]


@lru_cache(maxsize=4096)
def _chances_named(statement: Expr) -> set[str]:
    found = set[str]()
    for term in walk(statement):
        match term:
            case Call("=", (Apply(name, (x,), "("), Call("given", (Call("Pr"), *given)))):
                if any(x == condition or x in children(condition) for condition in given):
                    found.add(name)
    return found


def _order(equation: Expr) -> tuple[str, str]:
    variable = children(equation)[0]
    return getattr(variable, "name", ""), repr(children(variable))


def _is_joint(term: Expr) -> bool:
    """Return whether a term is an entropy, an information or a chance of several variables."""
    if isinstance(term, Apply):
        return letter(term.name) in ("H", "h", "I") and "(" in term.marks
    return isinstance(term, Call) and term.op in ("given", "Pr")


def _names(term: Expr) -> Iterator[Expr]:
    """Yield the variables that an entropy or a chance is about, by their small letters."""
    if is_name(term):
        yield lowered(term)
    else:
        for part in children(term)[: 1 if getattr(term, "op", "") == "=" else None]:
            yield from _names(part)


def _plain_names(term: Expr) -> Iterator[str]:
    """Yield the names in a term, but for those of random variables, laws and sets of values."""
    if isinstance(term, Var):
        yield term.name
    elif isinstance(term, Binder):
        yield from (x for part in (term.body, term.where) for x in _plain_names(part))
    elif (
        isinstance(term, Apply)
        and letter(term.name) in ("H", "h", "I", "KL", "D")
        and "(" in term.marks
    ):
        return
    elif isinstance(term, Call) and term.op in MOMENTS:
        yield from (x for x in _plain_names(term.args[0]) if not is_capital(x))
    elif not (
        isinstance(term, Call) and term.op in ("law", "random", "independent", "over", "vector")
    ):
        is_stated = isinstance(term, Apply) and may_be_density(term.name)
        if isinstance(term, Apply) and set(term.marks) == {"["}:
            yield term.name
        for part in children(term):
            is_equation = (
                isinstance(part, Call) and part.op == "=" and (is_stated or _is_joint(term))
            )
            yield from _plain_names(children(part)[1] if is_equation else part)
