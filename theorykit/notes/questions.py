"""Puts questions to the prover, which knows nothing of opaque terms, and remembers the answers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from theorykit.formula.formula import read
from theorykit.formula.plain_printer import to_plain
from theorykit.kernel.goal import negated
from theorykit.kernel.verdict import Verdict
from theorykit.notes.opaque import depends_on, is_opaque, known_range
from theorykit.prover.deciding import QUICK_BUDGET
from theorykit.prover.prove import DEFAULT_BUDGET, prove
from theorykit.terms import (
    ZERO,
    Expr,
    Link,
    Rel,
    Sum,
    Var,
    call,
    fresh,
    replace,
    variables,
    walk,
)


@dataclass(frozen=True)
class Answer:
    """A verdict that holds whatever values the opaque terms have."""

    verdict: Verdict
    reason: str
    point: Mapping[str, str] | None = None

    @property
    def proved(self) -> bool:
        """Whether the claim was proved."""
        return self.verdict is Verdict.PROVED

    @property
    def refuted(self) -> bool:
        """Whether the claim was shown to be false somewhere."""
        return self.verdict is Verdict.REFUTED


def names_in(links: Iterable[Link]) -> frozenset[str]:
    """The variables of some links."""
    return frozenset[str]().union(*map(variables, links))


@lru_cache(maxsize=4096)
def ask(claim: Link, given: tuple[Link, ...], *, asserted: bool = False) -> Answer:
    """The verdict on a claim: in full if it is `asserted`, else quickly and where it is defined."""
    names = names_in((claim, *given))
    terms = sorted(filter(is_opaque, names))
    stand_ins = {term: fresh(f"opaque{k}", names) for k, term in enumerate(terms)}
    ranges = tuple(link for term in terms for link in known_range(term))
    sizes = _sizes((claim, *given))
    changes: dict[Expr, Expr] = {Var(term): Var(name) for term, name in stand_ins.items()}
    changes |= {call("abs", size): size for size in sizes}
    given, ranges = (tuple(replace(link, changes) for link in links) for links in (given, ranges))
    claim, given = replace(claim, changes), (*given, *(Rel(size, ">=", ZERO) for size in sizes))

    budget = DEFAULT_BUDGET if asserted else QUICK_BUDGET
    result = prove(claim, (*given, *ranges), where_defined=not asserted, budget=budget)
    reason = result.reason
    for term, name in reversed(stand_ins.items()):
        reason = reason.replace(name, term)
    if result.counterexample is None:
        return Answer(result.verdict, reason)
    point = {
        name: value
        for name, found in sorted(result.counterexample.items())
        if name not in stand_ins.values() and isinstance(value := read(found).tree, Expr)
    }
    shown = {name: to_plain(value) for name, value in point.items()}
    if not terms:
        return Answer(result.verdict, reason, shown)
    if _is_firm(claim, given, ranges, point, result.verdict):
        return Answer(result.verdict, "it fails there whatever its opaque terms are", shown)
    return Answer(Verdict.UNKNOWN, depends_on(terms))


def _sizes(links: tuple[Link, ...]) -> list[Var]:
    """The capitals that stand only as `|H|`, which is cheaper to reason about as a variable."""
    parts = Counter(part for link in links for part in walk(link))
    indices = {part.index for part in parts if isinstance(part, Sum)}
    capitals = (Var(name) for name in sorted(names_in(links) - indices) if name[0].isupper())
    return [size for size in capitals if parts[size] == parts[call("abs", size)]]


def _is_firm(
    claim: Link,
    given: tuple[Link, ...],
    ranges: tuple[Link, ...],
    point: Mapping[str, Expr],
    verdict: Verdict,
) -> bool:
    """Whether a point is a counterexample at every value of the variables that it leaves free."""
    fixed: dict[Expr, Expr] = {Var(name): value for name, value in point.items()}
    goals = [link for link in given if variables(link) - point.keys()]
    if variables(claim) - point.keys():
        if verdict is not Verdict.REFUTED or not isinstance(claim, Rel):
            return False
        goals.append(negated(claim))
    return all(prove(replace(goal, fixed), ranges, budget=QUICK_BUDGET) for goal in goals)
