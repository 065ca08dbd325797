"""Conditions that the prose around a formula sets without a directive.

They never prove anything. They only hold back a warning that they would answer.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from theorykit.formula.names import words
from theorykit.formula.plain_printer import to_plain
from theorykit.kernel.verdict import Verdict
from theorykit.notes.frame import Frame, connected, lone_name, restricted_name
from theorykit.notes.opaque import is_opaque
from theorykit.notes.questions import ask, names_in
from theorykit.notes.reading import Item, Role
from theorykit.terms import ZERO, Link, Rel, Var, children, variables

_BEFORE, _AFTER = 8, 3  # formulas that count as near
_QUIET = (Verdict.PROVED, Verdict.UNKNOWN)
_WINDOW = 40  # links that are looked through on each side
_POSITIVE_WORDS = re.compile(r"(?i)\b(positive|non-?zero)\b")
#: Letters that the field nearly always keeps for positive quantities.
_USUALLY_POSITIVE = words("t T d k K M L B R C D n m N sigma lambda eta gamma epsilon delta")


class Nearby:
    """The conditions in the prose around the link at one position of a document."""

    def __init__(self, items: Sequence[Item], at: int) -> None:
        self.item, self.items = items[at], items[max(0, at - _WINDOW) : at + _WINDOW]

    def groups(self) -> Iterator[tuple[Link, ...]]:
        """The conditions of each formula nearby, and then all of them together."""
        item, by_formula = self.item, dict[int, list[Link]]()
        for other in self.items:
            link = other.written.link
            near = -_BEFORE <= other.formula - item.formula <= _AFTER
            in_prose = not other.display or other.formula == item.formula
            apart = other is not item and other.role is not Role.SKIPPED and not other.arrow
            if link and near and in_prose and apart and any(map(lone_name, children(link))):
                by_formula.setdefault(other.formula, []).append(link)
        yield from map(tuple, by_formula.values())
        if len(by_formula) > 1:
            yield tuple(link for group in by_formula.values() for link in group)

    def excuse(self, frame: Frame, claim: Link, *premises: Link) -> str:
        """Why a refuted claim may be right after all: a condition nearby rules the point out."""
        names = names_in((claim, *premises))
        groups = [*self.groups()]
        if _POSITIVE_WORDS.search(self.item.prose):
            groups.append(_positive(names))
        for group in dict.fromkeys(groups):
            usable = [
                c
                for c in group
                if c not in (claim, *premises) and (premises or not _is_equation(c))
            ]
            conditions = connected(usable, names)
            if conditions and frame.ask(claim, *premises, *conditions).verdict in _QUIET:
                return _under(conditions, "the text nearby says")
        usual = _positive({name for name in names if name.partition("_")[0] in _USUALLY_POSITIVE})
        if premises and usual and frame.ask(claim, *premises, *usual).verdict in _QUIET:
            return _under(usual, "is usual")
        return ""

    def overrules(self, frame: Frame, link: Link) -> str:
        """Why a convention may not apply to a link: the text nearby contradicts it."""
        for condition in dict.fromkeys(c for group in self.groups() for c in group):
            name = restricted_name(condition)
            conventions = tuple(c for c in frame.conventions if variables(c) == {name})
            if name in variables(link) and conventions:
                verdict = ask(condition, (*conventions, condition)).verdict
                if verdict is Verdict.VACUOUS:
                    return _under([condition], "the text nearby says")
        return ""


def _is_equation(link: Link) -> bool:
    return isinstance(link, Rel) and link.sign == "="


def _positive(names: frozenset[str] | set[str]) -> tuple[Link, ...]:
    return tuple(Rel(Var(name), ">", ZERO) for name in sorted(names) if not is_opaque(name))


def _under(conditions: Sequence[Link], source: str) -> str:
    said = ", ".join(map(to_plain, conditions))
    return f"it may rest on {said}, as {source}; to have it checked, add 'assume {said}'"
