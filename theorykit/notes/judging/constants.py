r"""What `\propto` and `+ \text{const}` claim: that a ratio or a difference does not move."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from theorykit.notes.reading.entries import operands
from theorykit.notes.reading.link import Link
from theorykit.notes.reading.written import PROPORTIONAL
from theorykit.terms import ZERO, Apply, Call, Expr, Var, call, children, conjuncts, put, variables

CONSTANT = "const"


@dataclass(frozen=True)
class Variation:
    """The names that move, and whether it is the ratio of the sides that stays or the difference.

    It `is_certain` if the formula leaves no other choice of names.
    """

    names: tuple[str, ...]
    is_ratio: bool
    is_certain: bool

    def statement(self, claim: Expr) -> Expr:
        """Return the equation which says that the constant is the same at two points."""
        left, right = (put(side, {CONSTANT: ZERO}) for side in children(claim))
        moved_left, moved_right = map(self._moved, (left, right))
        if self.is_ratio:
            return call("=", left * moved_right, moved_left * right)
        return call("=", left - moved_left, right - moved_right)

    def hypotheses(self, given: Sequence[Expr]) -> tuple[Expr, ...]:
        """Return what some hypotheses say of the first point, said of the second."""
        return tuple(self._moved(x) for x in given if not variables(x).isdisjoint(self.names))

    def __str__(self) -> str:
        return f"the constant is one in {' and '.join(self.names)}"

    def _moved(self, term: Expr) -> Expr:
        return put(term, {name: Var(f"{name}_other") for name in self.names})


def is_up_to_a_constant(link: Link) -> bool:
    """Return whether a link's sides are said to agree only up to a factor or a summand."""
    return link.written.sign == PROPORTIONAL or CONSTANT in variables(link.claim)


def variations(link: Link) -> list[Variation]:
    r"""Return the ways in which a link may hold up to a constant.

    In a chain that starts at `p(w \mid y)`, it is `w` that moves. Otherwise it is a name that
    stands in every term that the author kept.
    """
    is_ratio, first = link.written.sign == PROPORTIONAL, link
    while first.previous and first.previous.readings:
        first = first.previous
    shared = variables(link.sides[0]) & variables(link.sides[-1]) - {CONSTANT}
    if own := tuple(sorted(_arguments(first.typed(first.claim, ()).claim) & shared)):
        return [Variation(own, is_ratio, True)]
    kept = operands(link.sides[-1], *(("*", "/") if is_ratio else ("+", "-", "neg")))
    names = shared.intersection(*(x for x in map(variables, kept) if x - {CONSTANT}))
    return [Variation((name,), is_ratio, len(names) == 1) for name in sorted(names)]


def _arguments(claim: Expr) -> frozenset[str]:
    """Return what a claim's left side is a function of, if it is a density or a named function."""
    head = children(claim)[0]
    while isinstance(head, Call) and head.op in ("ln", "neg"):
        head = head.args[0]
    match head:
        case Call("density", (_, event, _)):
            return frozenset(x for value in conjuncts(event) for x in variables(children(value)[1]))
        case Apply(_, args, marks) if "(" in marks:
            return variables(args[marks.index("(")])
    return frozenset()
