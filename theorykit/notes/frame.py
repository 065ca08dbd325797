"""The hypotheses under which a link is read: declared ones first, then the field's conventions."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from theorykit.formula.plain_printer import to_plain
from theorykit.formula.plain_reader import read_plain
from theorykit.notes.opaque import is_opaque
from theorykit.notes.questions import Answer, ask, names_in
from theorykit.terms import (
    Call,
    Expr,
    Link,
    Num,
    Rel,
    Sum,
    Var,
    children,
    links,
    variables,
    walk,
)

COUNTS = ("TP", "FN", "FP", "TN")
_DEFAULTS = (
    "0 < epsilon < 1",
    "0 < delta < 1",
    *(f"{name} {fact}" for name in "nmN" for fact in (">= 1", "in Z")),
    "abs(H) >= 1",
    *(f"{count} >= 0" for count in COUNTS),
)


@cache
def _defaults() -> tuple[Link, ...]:
    statements = map(read_plain, _DEFAULTS)
    return tuple(link for s in statements if not isinstance(s, Expr) for link in links(s))


def conventions_with(own: Sequence[Link]) -> tuple[Link, ...]:
    """A project's own conventions, and the field's for every other name."""
    replaced = declared_by(own)
    return (*own, *(link for link in _defaults() if not variables(link) & replaced))


def lone_name(expr: Expr) -> str | None:
    """The name, if an expression is just `x` or `|X|`."""
    if isinstance(expr, Call) and expr.op == "abs":
        expr = expr.args[0]
    return expr.name if isinstance(expr, Var) and not is_opaque(expr.name) else None


def restricted_name(link: Link) -> str | None:
    """The lone name that a link gives a constant value or range, if it does."""
    name = next(filter(None, map(lone_name, children(link))), None)
    return name if sum(bool(variables(side)) for side in children(link)) == 1 else None


def declared_by(hypotheses: Iterable[Link]) -> frozenset[str]:
    """The variables that hypotheses are about, rather than merely mention."""
    found: set[str | None] = set()
    for link in hypotheses:
        names = variables(link)
        found.update(names if len(names) == 1 else map(lone_name, children(link)))
    return frozenset(filter(None, found))


def connected(hypotheses: Sequence[Link], names: Collection[str]) -> tuple[Link, ...]:
    """The hypotheses that bear on some variables, directly or through one another."""
    reached = frozenset(names)
    while True:
        found = tuple(link for link in hypotheses if variables(link) & reached)
        if names_in(found) <= reached:
            return found
        reached |= names_in(found)


@dataclass(frozen=True)
class Frame:
    """Declared hypotheses, and conventions for the variables that they leave undeclared."""

    declared: tuple[Link, ...]
    conventions: tuple[Link, ...]

    @classmethod
    def of(cls, declared: Sequence[Link], conventions: Sequence[Link]) -> Frame:
        """The frame in which declared hypotheses displace the conventions for their variables."""
        taken = declared_by(declared)
        return cls(tuple(declared), tuple(c for c in conventions if not declared_by([c]) & taken))

    def bearing_on(self, *about: Link) -> tuple[Link, ...]:
        """The hypotheses and conventions that bear on some links."""
        return connected((*self.declared, *self.conventions), names_in(about))

    def ask(self, claim: Link, *premises: Link) -> Answer:
        """The quick verdict on a claim, read where it is defined."""
        return ask(claim, (*self.bearing_on(claim, *premises), *premises))

    def basis(self, *about: Link) -> tuple[str, ...]:
        """What a verdict on these links leans on beyond the declared hypotheses."""
        used: dict[frozenset[str], list[Link]] = {}
        for link in self.bearing_on(*about):
            if link not in self.declared:
                used.setdefault(variables(link), []).append(link)
        partial = any(_is_partial(part) for link in about for part in walk(link))
        return (
            *(f"convention {_spell(group)}" for group in used.values()),
            *["where defined"] * partial,
        )


def _spell(group: Sequence[Link]) -> str:
    """Hypotheses about one variable, as a chain if they make one."""
    match group:
        case [Rel() as first, Rel() as second] if first.rhs == second.lhs:
            return f"{to_plain(first)} {second.sign} {to_plain(second.rhs)}"
    return ", ".join(map(to_plain, group))


def _is_partial(expr: Expr) -> bool:
    """Whether an operation has no value for some values of its variables."""
    if not isinstance(expr, Call) or not variables(expr):
        return isinstance(expr, Sum) and bool(variables(expr))
    if expr.op == "^":
        base, exponent = expr.args
        whole = isinstance(exponent, Num) and exponent.value.denominator == 1
        return not whole and not (isinstance(base, Num) and base.value)
    return expr.op in ("ln", "sqrt", "factorial", "binomial", "/") and bool(
        variables(expr.args[-1]) or expr.op == "binomial"
    )


def only(point: Mapping[str, str] | None, names: Collection[str]) -> dict[str, str] | None:
    """A counterexample without the variables that do not bear on it."""
    return None if point is None else {name: x for name, x in point.items() if name in names}
