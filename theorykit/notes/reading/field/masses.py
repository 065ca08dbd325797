"""What makes `p(x)`, `f_X(x)` and `p(x | y)` mass functions or densities."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

from theorykit.notes.reading.context import Context
from theorykit.notes.reading.entries import Role, Trait, binders, names_in
from theorykit.notes.reading.notation import Mass, unstated
from theorykit.terms import (
    OO,
    REALS,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    bind,
    call,
    variables,
    walk,
)

Said = Iterator[tuple[Expr, str]]
_WHOLE_LINE = call("interval", -OO, OO)


class Masses:
    """The mass functions and densities in some statements, and the sums over their values."""

    def __init__(self, claims: Sequence[Expr], context: Context) -> None:
        self.claims, self.context = claims, context
        self.terms = list(dict.fromkeys(term for claim in claims for term in walk(claim)))
        self.totals = [b for claim in claims for b in binders(claim, "sum", "integral")]

    def masses(self) -> Said:
        """Yield what makes each `p(x)`, `f_X(x)` or `p(x | y)` a mass function or a density."""
        is_logged = any(isinstance(term, Call) and term.op == "ln" for term in self.terms)
        applied = {term.name: term for term in self.terms if isinstance(term, Apply)}
        named = dict.fromkeys(filter(None, map(Mass.named, applied)))
        for mass in [*named]:
            both = "".join(sorted(mass.letters + mass.given))
            parts = [both, mass.given, *both] if len(both) > 1 else []
            named |= dict.fromkeys(Mass(mass.stem, letters) for letters in parts if letters)
        for mass in named:
            origin = f"{mass.stem} is a mass function or density"
            both, value = mass.letters + mass.given, mass.at()
            if mass.given:
                joint = Mass(mass.stem, "".join(sorted(both))).at()
                yield (
                    self._always(both, call("=", value, joint / Mass(mass.stem, mass.given).at())),
                    origin,
                )
                continue
            yield from self._weights(value, both, is_logged, origin)
            if len(both) == 2 and self._are_independent(both):
                product = Mass(mass.stem, both[0]).at() * Mass(mass.stem, both[1]).at()
                yield (
                    self._always(both, call("=", value, product)),
                    "independent variables' masses multiply",
                )
            for letter in both if len(both) > 1 else "":
                rest = both.replace(letter, "")
                if self._runs_over_all(letter):
                    marginal = call("=", self._total(letter, value), Mass(mass.stem, rest).at())
                    yield self._always(rest, marginal), origin
            chance = call("Pr", call("=", Var(both.upper()), Var(both)))
            if (
                len(both) == 1
                and any(
                    x.op == "Pr" and both.upper() in variables(x)
                    for x in self.terms
                    if isinstance(x, Call)
                )
                and not any(b.op == "integral" for b in self.totals)
                and both.upper() not in self.context.having(Trait.CONTINUOUS)
            ):
                yield self._always(both, call("=", value, chance)), origin
        for name, term in applied.items():
            is_usual = name in ("p", "q") and self.context.is_about_chance
            if (is_usual or name in self.context.masses) and term.marks == "(":
                index = next(
                    (
                        b.index
                        for b in self.totals
                        if Apply(name, (Var(b.index),), "(") in walk(b.body)
                    ),
                    None,
                )
                if index:
                    value = Apply(name, (Var(index),), "(")
                    yield from self._weights(
                        value,
                        index,
                        is_logged,
                        f"{name} is a mass function or density",
                        name in self.context.masses,
                    )

    def _weights(
        self, value: Expr, letters: str, is_logged: bool, origin: str, is_declared: bool = False
    ) -> Said:
        if is_logged:
            yield (
                self._always(letters, call(">", value, 0)),
                "masses under a logarithm are positive",
            )
        else:
            yield self._always(letters, call(">=", value, 0)), origin
        if len(letters) == 1 and (
            self._runs_over_all(letters) or (is_declared and isinstance(self._range(letters), Var))
        ):
            yield call("=", self._total(letters, value), 1), origin

    @cached_property
    def _stems(self) -> list[str]:
        """The names by which the claims call their mass functions."""
        applied = [
            term.name for term in self.terms if isinstance(term, Apply) and term.marks[0] == "("
        ]
        return [name for name in applied if Mass.named(name) or name == "p"]

    def _mass(self, letters: str) -> Expr:
        if self._stems[:1] == ["p"] and len(letters) == 1 and "p" not in self.context.joint:
            return Apply("p", (Var(letters),), "(")
        return Mass(self._stems[0][0] if self._stems else "p", "".join(sorted(letters))).at()

    def _range(self, letter: str) -> Expr:
        written = (total.domain for total in self.totals if total.index == letter)
        return next(written, self.context.ranges.get(letter, unstated(letter)))

    def _is_whole(self, total: Binder) -> bool:
        return self._runs_over_all(total.index) and total.domain == self._range(total.index)

    def _runs_over_all(self, letter: str) -> bool:
        """Return whether a letter runs over all the values of the variable of its name."""
        sets = (
            Var(letter.upper()),
            Var(f"{letter.upper()}_cal"),
            unstated(letter),
            REALS,
            _WHOLE_LINE,
        )
        return self._range(letter) in sets

    def _total(self, letters: str, body: Expr, is_continuous: bool = False) -> Expr:
        for letter in reversed(letters):
            kinds = [total.op for total in self.totals if total.index == letter] or [
                total.op for total in self.totals
            ]
            kind = kinds[0] if kinds else "integral" if is_continuous else "sum"
            body = bind(kind, letter, self._range(letter), body)
        return body

    def _always(self, letters: str, statement: Expr) -> Expr:
        for letter in reversed(letters):
            statement = bind("forall", letter, REALS, statement)
        return statement

    def _log(self, term: Expr) -> Expr:
        """Return a logarithm to the base that the claims use."""
        for quotient in (x for x in self.terms if isinstance(x, Call) and x.op == "/"):
            if all(isinstance(part, Call) and part.op == "ln" for part in quotient.args):
                return call("ln", term) / quotient.args[1]
        return call("ln", term)

    def _are_independent(self, letters: str) -> bool:
        said = (e.statement for e in self.context.of(Role.HYPOTHESIS))
        return any(
            isinstance(s, Call)
            and s.op == "independent"
            and set(letters.upper()) <= names_in(s.args)
            for s in said
        )
