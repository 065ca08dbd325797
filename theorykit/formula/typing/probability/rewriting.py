"""Rewrites the notation of probability and information in terms of densities."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

from theorykit.formula.latex.names import write_name
from theorykit.formula.names import is_opaque
from theorykit.formula.typing.kinds import Knowledge, is_capital, letter
from theorykit.formula.typing.probability.joints import Joints, stem_of
from theorykit.formula.typing.probability.normal import as_normal
from theorykit.formula.typing.probability.spellings import (
    TRUE_LAW,
    Density,
    Value,
    applications,
    as_density,
    is_name,
    labelled_variables,
    law_named,
    lowered,
    may_be_density,
    values_of,
)
from theorykit.terms import (
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Num,
    Var,
    bind,
    call,
    children,
    conjuncts,
    fresh,
    mapped,
    replace,
    variables,
    walk,
)

_DIVERGENCE = re.compile("(?i)(?:D_(?:cal_|bold_)?)?K_?L")
_NOTATION = frozenset(["H", "h", "I", "KL", "kl", "D", "N", "Normal", "Norm", "Gauss", "Gaussian"])


@lru_cache(maxsize=8192)
def _letters(statement: Expr) -> frozenset[str]:
    """Return the functions that a statement applies, and `Pr` if it totals one over an event."""
    names = {x.name for x in applications(statement)}
    binders = (x for x in walk(statement) if isinstance(x, Binder) and x.op == "sum")
    if any(call("event", Var(x.index)) in walk(x.body) for x in binders if is_capital(x.index)):
        names.add("Pr")
    return frozenset(names)


class Probability:
    """Rewrites a claim, its hypotheses and its variants alike."""

    def __init__(self, known: Knowledge, claim: Expr, given: Sequence[Expr]) -> None:
        self.known, self.claim, self.given = known, claim, given
        self.guesses: dict[str, None] = {}
        #: Whether an entropy or a divergence was read, whose unit the text may not state.
        self.has_information = False

    @cached_property
    def joints(self) -> Joints:
        """The densities of the claim and its hypotheses."""
        return Joints(self.known.densities, self.claim, self.given)

    def _is_concerned(self, statement: Expr) -> bool:
        return any(
            may_be_density(x) or letter(x) in _NOTATION or x in self.known.densities or x == "Pr"
            for x in _letters(statement)
        )

    def rewritten(self, statement: Expr) -> Expr:
        """Return a statement in which each density is a `density` term."""
        if not (self._is_concerned(statement) or self._is_concerned(self.claim)):
            return statement
        return self._with_alphabets(self._rewritten(statement))

    def _with_alphabets(self, term: Expr) -> Expr:
        alphabets = self.joints.alphabets
        if alphabets.keys().isdisjoint(map(Var, variables(term))):
            return term
        term = mapped(term, self._with_alphabets)
        match term:
            case Binder() if term.domain in alphabets:
                return bind(term.op, term.index, alphabets[term.domain], term.body, term.where)
            case Call("abs" | "finite" | "in", (*rest, last)) if last in alphabets:
                is_set = (
                    term.op != "abs"
                    or getattr(last, "name", "").endswith("_cal")
                    or not self._has_moments
                )
                return Call(term.op, (*rest, alphabets[last])) if is_set else term
        return term

    @cached_property
    def _has_moments(self) -> bool:
        return any(isinstance(x, Call) and x.op in ("E", "Var", "Pr") for x in walk(self.claim))

    def _rewritten(self, term: Expr) -> Expr:
        found = None
        if isinstance(term, Apply) and "(" in term.marks:
            found = self._applied(term)
        elif isinstance(term, Binder) and term.op == "mean":
            found = self._mean(term)
        elif isinstance(term, Call) and term.op in ("Pr", "given", "over", "E", "Var"):
            found = self._chance(term) or self._moment(term)
        return found or mapped(term, self._rewritten)

    def _term(self, density: Density) -> Expr:
        front, back = (tuple(Value(x, self._rewritten(y)) for x, y in part) for part in density[1:])
        return self.joints.term(Density(density.law, front, back))

    def _applied(self, term: Apply) -> Expr | None:
        if (normal := as_normal(term, self.known)) and normal.point:
            return self._rewritten(normal.density(normal.point))
        if density := self.joints.density(term):
            return self._term(density)
        found = self._divergence(term) or self._entropy(term) or self._information(term)
        self.has_information |= found is not None
        return found

    # Chances and means

    @cached_property
    def _variables(self) -> frozenset[Expr]:
        """The variables that the claim has densities or entropies of, under the true law."""
        own = [x for x in self.joints.own if x.law == TRUE_LAW]
        return self.joints.keys(value for x in own for value in (*x.front, *x.back))

    def _chance(self, term: Call) -> Expr | None:
        """Return `P(y = k | x)` as a density, if it stands among densities."""
        chance, *given = term.args if term.op == "given" else (term,)
        if not (isinstance(chance, Call) and chance.op == "Pr"):
            return None
        front, back = values_of(chance.args), values_of(given)
        if not front or back is None:
            return None
        keys = self.joints.keys(front)
        totals = {x.op for x in self.joints.binders if self.joints.key(Var(x.index)) in keys}
        shares = not self._variables.isdisjoint(self.joints.keys(front + back))
        if "integral" in totals or not (shares or "Pr" in _letters(self.claim) or self._is_bayes):
            return None
        for x in conjuncts(chance.args[0]):
            name = getattr(children(x)[0], "name", "")
            is_rival = any(self.joints.keys(each.front) == keys for each in self.joints.own)
            if getattr(x, "op", "") == "=" and is_capital(name) and is_rival and not totals:
                self.guesses[f"${write_name(name)}$ is discrete"] = None
        return self._term(Density(TRUE_LAW, front, back))

    @cached_property
    def _is_bayes(self) -> bool:
        """Whether the claim has a conditional density, so that its chances are densities too."""
        return any(x.back and x.law == TRUE_LAW for x in self.joints.own)

    def _mean(self, term: Binder) -> Expr | None:
        r"""Return `E_{z \sim q}[...]` as a total weighted by `q`, if it stands among densities."""
        match term.domain:
            case Call("law", (Var() | Apply() as name, *given)) if self._weighs(name):
                back = values_of(given)
            case _:
                return None
        index = Var(term.index)
        small = lowered(index)
        is_free = small == index or variables(small).isdisjoint(variables(term.body))
        if back is None or children(term)[2] != call("true") or not is_free:
            return None
        labelled = labelled_variables(name.name)
        variable = labelled[0][0] if labelled and len(labelled[0]) == 1 else small
        law = law_named(name.name, children(name))
        body = replace(term.body, {index: small})
        return self._weighted(Density(law, (Value(variable, small),), back), body)

    def _weighs(self, name: Var | Apply) -> bool:
        is_among_densities = self.joints.own or any(
            map(self._is_divergence, applications(self.claim))
        )
        is_known = self.joints.is_density(name.name) or letter(name.name) in "pq"
        return bool(is_among_densities) and is_known and is_name(name)

    def _weighted(self, density: Density, body: Expr) -> Expr | None:
        """Return the total of a body times a density, over the values before its bar."""
        points = _as_indices(density.front, body)
        changes = {old.value: new.value for old, new in zip(density.front, points, strict=True)}
        weight = self.joints.term(density._replace(front=points))
        return self.joints.total(points, weight * replace(self._rewritten(body), changes))

    def _moment(self, term: Call) -> Expr | None:
        """Return `E_q[...]` or `E[g(X)]` as a total, if the claim shows the density to use."""
        match term:
            case Call("over", (Call("E", (body,)), Var() | Apply() as name)):
                density = self._density_under(name, body)
                return (
                    self._weighted(density, body)
                    if density
                    else self._moment(call("E", body))
                    if self._names_all(name, body)
                    else None
                )  # type: ignore[arg-type]
            case Call("E", (body,)):
                return self._expected(body, ())
            case Call("given", (Call("E", (body,)), *given)):
                back = values_of(given)
                is_stated = all(isinstance(x, Call) and x.op == "=" for x in given)
                return self._expected(body, back) if back and is_stated else None
            case Call("Var", (body,)) if mean := self._expected(body, ()):
                return self._expected((body - mean) ** 2, (), _capitals(body))
            case Call("Pr", (event,)) if not any(
                getattr(x, "op", "") in ("=", "event") for x in walk(event)
            ):
                return self._expected(call("indicator", event), ())
        return None

    def _names_all(self, name: Var | Apply, body: Expr) -> bool:
        """Return whether a subscript such as `X` or `p` leaves a mean as it would be without."""
        return name == TRUE_LAW or _capitals(body) == [name]

    def _density_under(self, name: Var | Apply, body: Expr) -> Density | None:
        """Return the density that the subscript of `E_q` or `E_z` refers to."""
        every, key = self.joints.every, self.joints.key
        if self._weighs(name):
            law = law_named(name.name, children(name))
            found = [x for x in self.joints.own if x.law == law] or [
                x for x in every if x.law == law
            ]
            if (
                not found
                and law != TRUE_LAW
                and (latent := _latent(self.joints.densities_in(body)))
            ):
                found = [Density(law, latent)]
        else:
            found = [x for x in self.joints.own if self.joints.keys(x.front) == {key(name)}]
            found = found if len({x.law for x in found}) == 1 and not is_capital(name.name) else []
        widest = max(found, key=lambda x: len(x.front), default=None)
        rivals = {
            (self.joints.keys(x.front), x.back)
            for x in found
            if widest and len(x.front) == len(widest.front)
        }
        is_plain = widest and all(x.variable == x.value for x in widest.front)
        is_random = law_named(name.name) == TRUE_LAW and _capitals(body)
        return widest if len(rivals) == 1 and is_plain and not is_random else None

    def _expected(
        self, body: Expr, back: tuple[Value, ...], names: Sequence[Var | Apply] = ()
    ) -> Expr | None:
        """Return the mean of a function of capitals, if the claim has densities of them all."""
        names = names or _capitals(body)
        values = tuple(Value(lowered(x), lowered(x)) for x in names)
        applied = self.joints.keys(
            x for each in self.joints.densities_in(body) for x in each.front + each.back
        )
        known = self._variables | {
            self.joints.key(lowered(x)) for x in names if self.joints.key(x) in applied
        }
        if (
            not names
            or not self.joints.keys(values) <= known
            or not all(isinstance(x, Var) for x in names)
        ):
            return None
        if any(x.name in self._random for x in walk(body) if isinstance(x, Var) and x not in names):
            return None
        inner = {
            x: y
            for x in walk(body)
            if getattr(x, "op", "") == "E" and (y := self._rewritten(x)) != x
        }
        body = replace(body, inner)
        is_nested = any(getattr(x, "op", "") in ("E", "Var", "Cov", "Pr") for x in walk(body))
        if is_nested or any(x.value in map(Var, variables(body)) for x in values):
            return None
        body = _outside_densities(body, {x: lowered(x) for x in names})
        return self._weighted(Density(TRUE_LAW, values, back), body)

    @cached_property
    def _random(self) -> set[str]:
        said = (x for each in self.given for x in walk(each) if isinstance(x, Call))
        return {name for x in said if x.op in ("random", "independent") for name in variables(x)}

    # Information

    def _logarithm(self, term: Expr) -> Expr:
        return self._in_units(call("ln", term))

    def _in_units(self, nats: Expr) -> Expr:
        """Return an amount of information in the unit of the claim's logarithms."""
        for term in walk(self.claim):
            match term:
                case Call("/", (Call("ln"), Call("ln", (Num(),)) as base)):
                    return nats / base
        has_logarithm = any(getattr(x, "op", "") == "ln" for x in walk(self.claim))
        base = None if has_logarithm else self.known.log_base
        return nats / call("ln", base) if base else nats

    def _random_variables(
        self, arguments: Sequence[Expr], is_sure: bool
    ) -> tuple[Value, ...] | None:
        """Return the variables in the arguments of an entropy, in which `XY` is a pair."""
        found: list[Var | Apply] = []
        for argument in arguments:
            for name in _factors(argument):
                if not isinstance(name, Var | Apply) or not is_name(name):
                    return None
                is_run = isinstance(name, Var) and name.name.isalpha() and name.name.isupper()
                found += map(Var, name.name) if is_run else [name]
        values = tuple(Value(lowered(x), lowered(x)) for x in found)
        are_capitals = all(is_capital(x.name) for x in found)
        return (
            values
            if are_capitals or is_sure or self.joints.keys(values) <= self._variables
            else None
        )

    def _entropy_of(
        self,
        front: Sequence[Value],
        back: Sequence[Value],
        fixed: Sequence[Value],
        is_continuous: bool = False,
    ) -> Expr:
        """Return the entropy of some variables, given some others and some values."""
        back = tuple(dict.fromkeys(back))
        front = tuple(x for x in dict.fromkeys(front) if x not in back)
        if not front:
            return ZERO
        points = _as_indices((*front, *back), *(x.value for x in fixed))
        joint = self.joints.term(Density(TRUE_LAW, points, tuple(fixed)))
        inner = Density(TRUE_LAW, points[: len(front)], (*points[len(front) :], *fixed))
        body = joint * self._logarithm(self.joints.term(inner))
        return -self.joints.total(points, body, is_continuous)

    def _conditions(
        self, term: Apply, is_sure: bool
    ) -> tuple[tuple[Value, ...], tuple[Value, ...]] | None:
        """Return the variables after the bar of an entropy, and the values stated there."""
        after = term.args[term.marks.index("|") :] if "|" in term.marks else ()
        stated = [x for x in after if isinstance(x, Call) and x.op == "="]
        back = self._random_variables([x for x in after if x not in stated], is_sure)
        fixed = values_of(stated)
        return None if back is None or fixed is None else (back, fixed)

    def _entropy(self, term: Apply) -> Expr | None:
        if term.name not in ("H", "h", "H_cal", "H_bold") or set(term.marks) - set("(,|"):
            return None
        if term.marks == "(" and (normal := as_normal(term.args[0], self.known)):
            return self._rewritten(self._in_units(normal.entropy()))
        if term.name != "h" and (of_laws := self._entropy_of_laws(term)):
            return of_laws
        is_sure = any("|" in x.marks for x in applications(self.claim) if x.name == term.name)
        is_beside_one = any(";" in x.marks and x.name == "I" for x in applications(self.claim))
        has_log = any(
            getattr(x, "op", "") == "ln" and self.joints.densities_in(x) for x in walk(self.claim)
        )
        if term.name == "h" and not (is_sure or is_beside_one or has_log):
            return None
        front = self._random_variables(
            term.args[: len(term.marks.partition("|")[0])], is_sure and term.name != "h"
        )
        conditions = self._conditions(term, is_sure)
        if not front or conditions is None or self._is_defined_otherwise(term):
            return None
        return self._entropy_of(front, *conditions, is_continuous=term.name == "h")

    def _is_defined_otherwise(self, term: Apply) -> bool:
        """Return whether a function is defined by a formula in which no density stands."""
        for statement in (x for each in (self.claim, *self.given) for x in walk(each)):
            match statement:
                case Call("=", (Apply() as name, value)) if name.symbol == term.symbol:
                    is_of_them = not variables(name).isdisjoint(variables(value))
                    if is_of_them and not applications(value) and not self._has_moments:
                        return True
        return False

    def _information(self, term: Apply) -> Expr | None:
        before = term.marks.partition("|")[0]
        cut = before.find(";") if ";" in before else 1 if before == "(," else -1
        if letter(term.name) != "I" or cut < 1 or before.count(";") > 1 or "[" in before:
            return None
        is_sure = ";" in before and not any(
            letter(getattr(x, "name", "")) == "theta" for x in term.args
        )
        first, second = (
            self._random_variables(x, is_sure)
            for x in (term.args[:cut], term.args[cut : len(before)])
        )
        conditions = self._conditions(term, is_sure)
        if not first or not second or conditions is None:
            return None
        back, fixed = conditions
        is_continuous = any(
            x.name == "h" and is_capital(getattr(x.args[0], "name", ""))
            for x in applications(self.claim)
        )
        whole = self._entropy_of(first, back, fixed, is_continuous)
        return whole - self._entropy_of(first, (*second, *back), fixed, is_continuous)

    def _is_divergence(self, term: Apply) -> bool:
        if _DIVERGENCE.fullmatch(term.name):
            return term.marks in ("(‖", "(,", "(|")
        return term.name in ("D", "D_cal") and term.marks == "(‖"

    def _divergence(self, term: Apply) -> Expr | None:
        if not self._is_divergence(term):
            return None
        first, second = (as_normal(x, self.known) for x in term.args)
        if first and second:
            return self._rewritten(self._in_units(first.divergence(second)))
        laws = self._at_one_point(term.args)
        if not laws:
            return None
        values, (weight, other) = laws
        return self.joints.total(values, weight * self._logarithm(weight / other))

    def _entropy_of_laws(self, term: Apply) -> Expr | None:
        """Return `H(q)`, or the cross-entropy `H(p, q)`, of laws that the claim applies."""
        names = [getattr(x, "name", "") for x in term.args]
        if term.marks not in ("(", "(,") or not all(self.joints.is_density(x) for x in names):
            return None
        if not (laws := self._at_one_point(term.args)):
            return None
        values, weights = laws
        return -self.joints.total(values, weights[0] * self._logarithm(weights[-1]))

    def _at_one_point(self, laws: Sequence[Expr]) -> tuple[tuple[Value, ...], list[Expr]] | None:
        """Return the variables of the first of some laws, and the density of each at them."""
        written = [self._as_densities(x, ()) for x in laws]
        stated = [x for x in written if x and all(each.front for each in x)]
        front = tuple(v for x in stated[0] for v in x.front) if stated else self._variables_of(laws)
        values = _as_indices(front)
        changes = {old.value: new.value for old, new in zip(front, values, strict=True)}
        weights = []
        for law in laws:
            if (normal := as_normal(law, self.known)) and len(front) == 1:
                weights.append(self._rewritten(normal.density(front[0].value)))
            elif factors := self._as_densities(law, front):
                first, *others = map(self._term, factors)
                weights.append(
                    first
                    if not others
                    else first * others[0]
                    if len(others) == 1
                    else call("*", first * others[0], others[1])
                )
            else:
                return None
        return values, [replace(x, changes) for x in weights]

    def _as_densities(self, law: Expr, front: tuple[Value, ...]) -> list[Density] | None:
        """Return the factors of `q(z | x)`, `P_X P_Y` or a bare `q`, which is at `front`."""
        found = []
        for factor in _factors(law):
            if (
                not isinstance(factor, Var | Apply)
                or is_opaque(factor.name)
                or as_normal(factor, self.known)
            ):
                return None
            if not is_name(factor):
                assert isinstance(factor, Apply)
                density = as_density(factor)
            elif factor.name in self.joints._taken:
                return None  # a number or a list, as in the divergence of two coins
            elif named := labelled_variables(factor.name):
                parts = (tuple(Value(x, x) for x in part) for part in named)
                density = Density(law_named(factor.name), *parts)
            else:
                like = self._written(law_named(factor.name, children(factor)), front)
                density = Density(
                    law_named(factor.name, children(factor)), front, like.back if like else ()
                )
            if density is None or len(_factors(law)) > 3:
                return None
            found.append(density)
        return found

    def _written(self, law: Expr, front: tuple[Value, ...]) -> Density | None:
        """Return how the claim applies a law to some variables, if it does so in one way."""
        keys = self.joints.keys(front)
        found = {
            x.back: x for x in self.joints.own if x.law == law and self.joints.keys(x.front) == keys
        }
        return next(iter(found.values())) if len(found) == 1 else None

    def _variables_of(self, laws: Sequence[Expr]) -> tuple[Value, ...]:
        """Return the variables to which the first of some bare laws is applied, or else `x`."""
        named = [law_named(x.name, children(x)) for x in laws if isinstance(x, Var | Apply)]
        found = [x for law in named for x in self.joints.every if x.law == law]
        first = [x for x in found if x.law == found[0].law]
        front = max(first, key=lambda x: len(x.front)).front if found else ()
        return tuple(Value(self.joints.key(x), self.joints.key(x)) for x, _ in front) or (
            Value(Var("x"), Var("x")),
        )


def _factors(term: Expr) -> list[Expr]:
    if isinstance(term, Call) and term.op == "*":
        return [part for arg in term.args for part in _factors(arg)]
    return [term]


def _capitals(body: Expr) -> list[Var | Apply]:
    """Return the capitals in a term, which in a mean are taken for its random variables."""
    free = variables(body)
    found = (
        x for x in walk(body) if isinstance(x, Var | Apply) and is_name(x) and is_capital(x.name)
    )
    return sorted({x for x in found if variables(x) <= free}, key=repr)


def _outside_densities(term: Expr, changes: dict[Expr, Expr]) -> Expr:
    """Return a term with some names replaced, but not in the parts that are already rewritten."""
    if isinstance(term, Call) and term.op == "density":
        return term
    return changes.get(term) or mapped(term, lambda part: _outside_densities(part, changes))


def _latent(densities: Sequence[Density]) -> tuple[Value, ...]:
    """Return the variable `z` of some densities, which is what an unexplained `q` is a law of."""
    found = {
        x
        for each in densities
        for x in each.front + each.back
        if letter(stem_of(x.variable)).lower() == "z"
    }
    return tuple(found) if len(found) == 1 else ()


def _as_indices(values: Sequence[Value], *others: Expr) -> tuple[Value, ...]:
    """Return some values with a name for each that a total can bind."""
    taken = {name for x in others for name in variables(x)}
    found = []
    for variable, value in values:
        is_own = isinstance(value, Var) and not is_opaque(value.name)
        name = (
            value.name
            if isinstance(value, Var) and is_own
            else fresh(letter(stem_of(variable)).strip("{}\\ ")[:1] or "x", taken)
        )
        taken.add(name)
        found.append(Value(variable, Var(name)))
    return tuple(found)
