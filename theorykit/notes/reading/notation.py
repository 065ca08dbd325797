"""Settles the notation that only a document's earlier lines can explain.

A sum with no range runs over what its index last ran over; an integral borrows no limits. In
`p(x, y) = p(x | y) p(y)` the one letter `p` names three functions, which are told apart by the
letters that they are applied to.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from theorykit import terms
from theorykit.notes.reading.context import Context, defined
from theorykit.notes.reading.directives import unfolded
from theorykit.notes.reading.entries import Role, binders
from theorykit.terms import Apply, Binder, Expr, Var, bind, mapped, variables, walk

_OUTCOMES = frozenset("xyzuvw")
_MAX_UNFOLDED = 8  # definitions that are put into one another, each of which may double the size
_STEMS = ("p", "q", "f")


@dataclass(frozen=True)
class Mass:
    """The mass function or density called `stem`, of some variables `given` some others."""

    stem: str
    letters: str
    given: str = ""

    def at(self, *points: Expr) -> Expr:
        """Return its value at some points, or else at the letters of its variables."""
        name = f"{self.stem}_{self.letters.upper()}" + f"_given_{self.given.upper()}" * bool(
            self.given
        )
        arguments = points or tuple(map(Var, self.letters + self.given))
        return Apply(name, arguments, "(" + "," * (len(arguments) - 1))

    @classmethod
    def named(cls, name: str) -> Mass | None:
        """Return the mass function that `at` gives this name, if there is one."""
        stem, _, rest = name.partition("_")
        letters, _, given = rest.partition("_given_")
        is_valid = letters.isupper() and set((letters + given).lower()) <= _OUTCOMES
        return cls(stem, letters.lower(), given.lower()) if stem in _STEMS and is_valid else None


def noting(context: Context, claims: Iterable[Expr]) -> Context:
    """Return the context after some formulas: their ranges, and their joint mass functions."""
    ranges, joint = dict(context.ranges), set(context.joint)
    for claim in claims:
        for binder in binders(claim, "sum", "prod", "integral", "sup", "inf"):
            if binder.domain != unstated(binder.index):
                ranges[binder.index] = binder.domain
        for term in walk(claim):
            if isinstance(term, Apply) and term.name in "pq" and len(_letters(term) or "") > 1:
                joint.add(term.name)
    return replace(context, ranges=ranges, joint=frozenset(joint))


def unstated(index: str) -> Expr:
    """Return the set over which an index runs when a formula does not say."""
    return Var(f"{index}_range")


def resolved(term: Expr, context: Context) -> Expr:
    """Return a term as the document means it, with the `let` directives put in."""
    term = _shared_ranges(_resolved(context.directives.unfold(term), context))
    bound = {binder.index for binder in walk(term) if isinstance(binder, Binder)}
    varying: dict[Expr, Expr] = {}
    for entry in context.of(Role.DEFINITION) if bound else ():
        if isinstance(entry.head, Var) and defined(entry) not in bound:
            value = (
                terms.replace(entry.value, varying) if len(varying) < _MAX_UNFOLDED else entry.value
            )
            if not bound.isdisjoint(variables(value)):
                varying[entry.head] = value
    return unfolded(term, varying) if varying else term


def assumed_ranges(term: Expr, context: Context) -> Iterator[tuple[str, Expr]]:
    """Yield each index of a term that `resolved` gives a range, with that range."""
    for binder in walk(term):
        if isinstance(binder, Binder) and (domain := _domain(binder, context)) != binder.domain:
            yield binder.index, domain


def _shared_ranges(term: Expr) -> Expr:
    """Return a term in which indices of one sequence, with no stated range, have the same."""
    first: dict[str, Expr] = {}
    same: dict[Expr, Expr] = {}
    for total in binders(term, "sum", "prod"):
        for part in walk(total.body) if total.domain == unstated(total.index) else ():
            if isinstance(part, Apply) and part.marks == "[" and part.args[0] == Var(total.index):
                same.setdefault(total.domain, first.setdefault(part.name, total.domain))
    return terms.replace(term, same) if len(same) > 1 else term


def _domain(binder: Binder, context: Context) -> Expr:
    if isinstance(binder.domain, Var) and binder.domain.name.endswith("_cal"):
        return context.ranges.get(binder.domain.name, binder.domain)
    known = context.ranges.get(binder.index)
    if known is None or binder.domain != unstated(binder.index):
        return binder.domain
    is_continuous = binder.op == "integral" or getattr(known, "op", "") == "interval"
    return known if isinstance(known, Var) or not is_continuous else binder.domain


def _resolved(term: Expr, context: Context) -> Expr:
    term = mapped(term, lambda part: _resolved(part, context))
    if isinstance(term, Binder):
        return bind(term.op, term.index, _domain(term, context), term.body, term.where)
    if not isinstance(term, Apply) or not (letters := _letters(term)):
        return term
    stem, _, subscript = term.name.partition("_")
    is_labelled = stem in _STEMS and "".join(filter(str.isupper, subscript)) == letters.upper()
    if not (is_labelled or term.name in context.joint):
        return term
    cut = term.marks.index("|") if "|" in term.marks else len(letters)
    front, back = (
        sorted(zip(letters[part], term.args[part], strict=True), key=lambda x: x[0])
        for part in (slice(cut), slice(cut, None))
    )
    mass = Mass(stem, "".join(x for x, _ in front), "".join(x for x, _ in back))
    return mass.at(*(point for _, point in front + back))


def _letters(term: Apply) -> str | None:
    """Return the arguments in lower case, if they are distinct letters that name outcomes."""
    names = [x.name.lower() if isinstance(x, Var) else "" for x in term.args]
    is_plain = (
        set(names) <= _OUTCOMES and len(set(names)) == len(names) and set(term.marks) <= set("(,|")
    )
    return "".join(names) if is_plain else None
