"""The finite space of outcomes on which the random names live.

An outcome is a row of digits. The digits fall into blocks that are independent of one another,
and each random name depends on some of the digits.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import combinations
from math import prod
from typing import TYPE_CHECKING

from theorykit.terms import ONE, Call, Expr, children, rational
from theorykit.worlds.planning.randomness import declarations, subjects
from theorykit.worlds.planning.symbols import (
    is_name,
)

if TYPE_CHECKING:
    from theorykit.worlds.planning.plan import Plan

MAX_OUTCOMES = 800
_ROOMY = 250  # outcomes, past which digits are given fewer values


@dataclass
class Digit:
    """One coordinate of an outcome. Digits with one `law` are independent copies of each other."""

    size: int
    block: str
    law: str


class Space:
    """The digits of an outcome, and those on which each random name depends."""

    def __init__(self, plan: Plan) -> None:
        self.digits: list[Digit] = []
        #: The digits of each name. One that is not here depends on all.
        self.digits_of: dict[str, list[int]] = {}
        #: For a sequence, the digits of each of its first few terms.
        self.slots_of: dict[str, list[list[int]]] = {}
        #: The sequences whose terms all take the same values.
        self.alike: set[str] = set()
        #: The values that a variable is said to take, which are among its own.
        self.literals: dict[str, list[Expr]] = {}
        #: How many terms of such a sequence there are.
        self.slots = 0
        #: Whether the blocks are independent all together, and not only in pairs.
        self.is_mutual = True
        tags = plan.uses.tags
        named = {tag for tag in tags if tag}
        is_plain = tags.count(None) > len(tags) - tags.count(None)
        #: The names that an expectation with a subscript averages over, if it is only partial.
        self.tags = sorted(
            {x for tag in named for x in subjects(tag)} - set(plan.uses.laws)
            if len(named) + is_plain > 1
            else ()
        )
        if plan.uses.averaged:
            self._lay_out(plan)

    @property
    def size(self) -> int:
        """The number of outcomes."""
        return prod(digit.size for digit in self.digits)

    def _lay_out(self, plan: Plan) -> None:
        sequences = {name for name, marks in plan.symbols if marks.startswith("[")}
        apart, families = self._independence(plan)
        families &= sequences
        observed = _sources(plan, {x[0] for x in plan.uses.observed}) | set(self.tags)
        sizes = self._sizes(plan)
        observed |= sizes.keys() - (sequences - families)
        self.alike |= (observed & sequences) - families
        blocks = _blocks(sorted({x for pair in apart for x in pair} | families), apart, families)
        placed = {name for block in blocks for name in block}
        loose = sorted(plan.random - placed | set(self.tags) - placed)
        is_vector = any(
            x[0] in plan.random and plan.roles.shape(x).rows != ONE for x in plan.symbols
        )
        has_events = bool(plan.uses.events) or "Pr" in plan.operators
        if loose and (not blocks or observed.intersection(loose)):
            blocks.append(loose)
        # A covariance needs more outcomes than dimensions, and three events have eight atoms.
        wide = 7 if is_vector else 4 if len(blocks) > 1 or families or observed else 6
        wide = 12 if has_events and wide == 6 else wide
        for self.slots, narrow in ((3, 3), (3, 2), (2, 2)):
            self.digits = []
            for block in blocks:
                own = [x for x in block if x in observed]
                rest = [x for x in block if x not in observed and not _is_derived(plan, x)]
                size = narrow if families.intersection(block) else max(wide - 3 + narrow, narrow)
                self._add_block(block, own, rest, families, sequences, sizes, narrow, size)
            if self.size <= _ROOMY:
                break
        if not self.digits:
            self.digits.append(Digit(wide, "", ""))
        if not self.slots_of:
            self.slots = 0
        for name in loose:
            if name not in observed:
                self.digits_of.pop(name, None)
        count = len({name for pair in apart for name in pair})
        widest = max((len(args) for _, args in declarations(plan.given, "independent")), default=0)
        self.is_mutual = count < 3 or widest > 2 or bool(families) or len(blocks) > count

    def _independence(self, plan: Plan) -> tuple[set[frozenset[str]], set[str]]:
        """Return the pairs of independent names, and the sequences with independent terms."""
        apart: set[frozenset[str]] = set()
        families: set[str] = set()
        for op, args in declarations(plan.given, "independent", "iid"):
            groups = [_sources(plan, subjects(arg)) for arg in args]
            if len(set(map(frozenset, groups))) == 1:
                families |= groups[0]
                self.alike |= groups[0] if op == "iid" else set()
            for one, other in combinations(groups, 2):
                apart |= {frozenset({a, b}) for a in one for b in other if a != b}
        return apart, families

    def _sizes(self, plan: Plan) -> dict[str, int]:
        """Return the number of values of each variable for which they are listed."""
        for variable, written, binder in plan.uses.values:
            is_listed = binder and getattr(binder.domain, "op", "") == "list"
            for value in children(binder.domain) if binder and is_listed else [written]:
                if is_name(variable) and rational(value) is not None:
                    listed = self.literals.setdefault(variable.name, [])
                    listed += [] if value in listed else [value]
        sizes = {name: len(listed) + 1 for name, listed in self.literals.items() if listed[2:]}
        for (name, _), rules in plan.book.rules.items():
            for rule in rules:
                if name in plan.random and isinstance(rule.body, Call) and rule.body.op == "list":
                    sizes[name] = len(rule.body.args)
                    self.literals.pop(name, None)
        return sizes

    def _add_block(
        self,
        block: list[str],
        own: list[str],
        rest: list[str],
        families: set[str],
        sequences: set[str],
        sizes: dict[str, int],
        narrow: int,
        wide: int,
    ) -> None:
        """Give each name in `own` a `narrow` digit of its own, and the `rest` one to share."""

        def digit(name: str, size: int, slot: int | None = None) -> int:
            label = block[0] if slot is None or not is_family else f"{block[0]} {slot}"
            law = block[0] if self.alike.issuperset(block) else label
            self.digits.append(Digit(sizes.get(name, size), label, law))
            return len(self.digits) - 1

        is_family = bool(families.intersection(block))
        start, slots = len(self.digits), range(self.slots)
        if is_family:
            rows = [
                [digit(x, narrow, k) for x in own] + [digit("", wide, k) for _ in rest[:1]]
                for k in slots
            ]
            for name in block:
                self.slots_of[name] = [
                    [row[own.index(name)]] if name in own else row for row in rows
                ]
            return
        for name in own:
            if name in sequences:
                self.slots_of[name] = [[digit(name, narrow, k)] for k in slots]
            else:
                self.digits_of[name] = [digit(name, narrow)]
        if rest:
            digit("", narrow if own else wide)
        for name in rest:
            self.digits_of[name] = list(range(start, len(self.digits)))


def _sources(plan: Plan, names: set[str]) -> set[str]:
    """Return the random names, defined by no others, from which some names get their values."""
    start = frozenset(x for x in plan.symbols if x[0] in names)
    reached = plan.book.closure(start) if any(map(plan.book.is_defined, start)) else start
    return {x[0] for x in reached if x[0] in plan.random and not plan.book.is_defined(x)}


def _is_derived(plan: Plan, name: str) -> bool:
    own = [x for x in plan.symbols if x[0] == name]
    return all(map(plan.book.is_defined, own))


def _blocks(names: list[str], apart: set[frozenset[str]], families: set[str]) -> list[list[str]]:
    """Put names together wherever nothing says that they are independent."""
    blocks: list[list[str]] = []
    for name in names:
        for block in blocks:
            is_alike = (name in families) == (block[0] in families)
            if is_alike and not any(frozenset({name, other}) in apart for other in block):
                block.append(name)
                break
        else:
            blocks.append([name])
    return blocks
