"""Guesses which names are random. Taking a constant for random loses proofs, and nothing worse.

What the hypotheses declare comes first. Otherwise a letter inside an expectation is a constant
only if it is lower-case, something random remains inside, and it either also stands outside every
expectation or is a customary parameter. The limits of sums, and sets, count as lower-case.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from theorykit.kernel.meaning.names import set_names
from theorykit.kernel.meaning.properties import slope_of
from theorykit.kernel.meaning.randomness import (
    AVERAGES,
    averaged,
    declared_constant,
    declared_random,
    free_names,
    is_opaque,
    scoped_parts,
)
from theorykit.terms import AT_A_POINT, Apply, Binder, Call, Expr, walk

_CUSTOMARY = frozenset({"t", "s", "lambda", "mu"})
USUALLY_RANDOM = frozenset("XYZ")


@dataclass(frozen=True)
class Randomness:
    """A guess at the names that no hypothesis declares, with those that one does."""

    random: frozenset[str] = frozenset()
    #: The undeclared names inside expectations that are not random.
    constant: frozenset[str] = frozenset()
    #: The random names that could as well be constants, as `b` in `Var[X + b]`.
    doubtful: frozenset[str] = frozenset()


def randomness(claim: Expr, given: Sequence[Expr], written: Expr) -> Randomness:
    """Return what is random. `written` is the claim before its functions were written out."""
    statements = (claim, *given)
    declared = declared_random(statements)
    groups = [group for statement in statements for group in averaged(statement)]
    if not groups and not declared:
        return Randomness()
    terms = [term for statement in statements for term in walk(statement)]
    fixed, counts = declared_constant(statements) - declared, set_names(statements) | _limits(terms)
    everything = {name for statement in statements for name in free_names(statement, True)}
    usual = {x for x in everything - fixed if is_opaque(x) or x[0] in USUALLY_RANDOM} - counts
    tags = [t.args[1] for t in terms if isinstance(t, Call) and t.op == "over"]
    parameters = {t.index for t in terms if isinstance(t, Binder) and t.op in AT_A_POINT}
    sources = {name for tag in tags for name in free_names(tag, True)} - parameters
    named = {x for x in everything - fixed if _is_part_of(x, sources)}
    random = set(declared | usual | named)
    showing = [s for s in statements if s is claim or any(averaged(s))]
    outside = {name for statement in (written, *showing) for name in free_names(statement, False)}
    candidates = counts | _CUSTOMARY | {name for name in outside if name[0].islower()}
    functions = [t for t in terms if isinstance(t, Apply) and "(" in t.marks]
    sides = [pair for statement in given for pair in _equated(statement, frozenset())]

    inside: set[str] = set()
    for _ in range(len(everything) + 1):
        before = len(random)
        for group in (*groups, *(other for one, other in sides if one & random)):
            inside |= group
            random |= group - fixed - candidates - {f.name for f in functions}
        moved = {f.name for f in functions if any(free_names(x, False) & random for x in f.args)}
        steady = {f.name for f in functions if not _is_fitted(f.name)} & (moved | outside)
        random |= {f.name for f in functions if f.name in inside} - steady - fixed - counts
        for group in (*groups, *(other for one, other in sides if one & random)):
            if not group & random:
                random |= group - fixed - counts
        for group in groups:
            if not group & random:  # E[N] shows that even the limit of a sum is random
                random |= group - fixed
        if len(random) == before:
            break
    random |= {slope_of(name) for name in random} & everything
    if sum(getattr(t, "op", "") in ("E", "Var", "Cov", "Pr") for t in terms) == len(tags):
        usual -= outside  # the mean of X*Y over X may leave Y fixed
    sure = _needed(set(declared | usual | named), random, groups, sides)
    return Randomness(*map(frozenset, (random, inside - random - fixed, random - sure)))


def _needed(
    sure: set[str], random: set[str], groups: list[set[str]], sides: list[tuple[set[str], set[str]]]
) -> set[str]:
    """Return enough of the random names that each expectation still has something to average."""
    for _ in range(len(random)):
        waiting = (*groups, *(other for one, other in sides if one & sure))
        unmet = [group & random for group in waiting if group & random and not group & sure]
        if not unmet:
            break
        fewest = min(unmet, key=lambda group: (len(group), sorted(group)))
        sure |= {name for name in fewest if name[0].isupper()} or fewest
    return sure


def _is_part_of(name: str, sources: set[str]) -> bool:
    """Return whether a name is like `sigma_i` under `E_sigma`, or like `h_S` under `E_S`."""
    stem, _, label = name.partition("_")
    return (stem in sources and label in ("i", "j", "k")) or label in sources & {"S", "D"}


def _is_fitted(function: str) -> bool:
    """Return whether a function is named as one that depends on a sample."""
    return is_opaque(function) or bool({"hat", "S", "n", "m"} & set(function.split("_")[1:]))


def _limits(terms: Sequence[Expr]) -> set[str]:
    ranges = (term.domain for term in terms if isinstance(term, Binder))
    ends = (end for r in ranges if isinstance(r, Call) and r.op == "range" for end in r.args)
    return {name for end in ends for name in free_names(end, True)}


def _equated(expr: Expr, bound: frozenset[str]) -> Iterator[tuple[set[str], set[str]]]:
    """Yield the names on the two sides of each equation, both ways round."""
    if isinstance(expr, Call) and expr.op in ("=", "iff"):
        left, right = (free_names(side, False, bound) for side in expr.args)
        yield from ((left, right), (right, left))
    elif not (isinstance(expr, Call) and expr.op in AVERAGES):
        for part, inner in scoped_parts(expr, bound):
            yield from _equated(part, inner)
