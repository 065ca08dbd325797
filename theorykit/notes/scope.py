"""What the directives in force at one point of a document have declared."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import TypeVar

from theorykit import terms
from theorykit.errors import InputError, LimitError
from theorykit.formula.limits import check_depth
from theorykit.terms import Expr, Link, Var, variables, walk

MAX_TERMS = 2_000  # in a formula once its definitions are put in

_N = TypeVar("_N", Expr, Link)


@dataclass(frozen=True)
class Scope:
    """Hypotheses, definitions and names. `numbers` are the names that the first two mention."""

    hypotheses: tuple[Link, ...] = ()
    definitions: Mapping[Expr, Expr] = field(default_factory=dict)
    names: frozenset[str] = frozenset()
    numbers: frozenset[str] = frozenset()
    claim_all: bool = False

    def assuming(self, hypotheses: Iterable[Link]) -> Scope:
        """The scope with more hypotheses."""
        added = tuple(link for link in hypotheses if link not in self.hypotheses)
        scope = self._mentioning(name for link in added for name in variables(link))
        return replace(scope, hypotheses=self.hypotheses + added)

    def defining(self, name: str, value: Expr) -> Scope:
        """The scope with one more definition, which replaces any other of that name."""
        earlier = {old: new for old, new in self.definitions.items() if old != Var(name)}
        value = _bounded(terms.replace(value, earlier))
        if name in variables(value):
            raise InputError(f"{name} is defined in terms of itself; give the new value a new name")
        earlier = {
            old: _bounded(terms.replace(new, {Var(name): value})) for old, new in earlier.items()
        }
        scope = self._mentioning([name, *variables(value)])
        return replace(scope, definitions={**earlier, Var(name): value})

    def unfold(self, link: Link) -> Link:
        """The link with each defined name replaced by its value."""
        return _bounded(terms.replace(link, self.definitions)) if self.definitions else link

    def _mentioning(self, names: Iterable[str]) -> Scope:
        new = frozenset(names)
        stems = {name.partition("_")[0] for name in new}
        return replace(self, names=self.names | stems, numbers=self.numbers | new)


def _bounded(node: _N) -> _N:
    if any(islice(walk(node), MAX_TERMS, None)):
        raise LimitError(
            f"with its definitions it has over {MAX_TERMS:,} terms, which is the limit"
        )
    check_depth(node)
    return node
