"""A summand that uses some other index in place of its own."""

from __future__ import annotations

from collections.abc import Iterable

from theorykit.formula.latex import Item
from theorykit.formula.latex.shapes import BIG, is_upper_index, mentions
from theorykit.formula.latex.syntax import items_in
from theorykit.notes.checks.check import Check
from theorykit.notes.checks.notation.operators import BigOperator, big_operators
from theorykit.notes.judging.case import Case
from theorykit.notes.judging.judgement import Fix, Judgement, suspect
from theorykit.notes.reading.entries import Role
from theorykit.notes.reading.link import Link


def on_written(case: Case) -> Judgement | None:
    """Flag a sum or product whose body holds an index that nothing in the sentence explains."""
    link = case.link
    for big in big_operators(link):
        own = big.letter.name
        if big.item.text not in (r"\sum", r"\prod") or not (
            big.letter.is_bare and _is_a_small_letter(big.letter)
        ):
            continue
        is_unused = not (any(x.name == own for x in items_in(big.body)) or _holds_later(link, big))
        uses = [x for x in _indices(big.body) if x.name != own and mentions(big.body, x.name)]
        strays = {x.name for x in uses if _is_unexplained(link, big, x.name)}
        is_own = any(not _is_introduced(link, x.name) for x in uses)
        if is_unused and link.role is Role.DEFINITION and is_own and not strays:
            return suspect(f"it runs over {own}, which stands nowhere in its terms")
        if len(strays) != 1 or not (is_unused or strays | {own} == {"i", "j"}):
            continue
        places = [x for x in uses if x.name in strays]
        stray, text = places[0].name, link.written.formula.maths.text
        old, new = (big.letter, places[0]) if is_unused else (places[0], big.letter)
        is_typed = text[old.head.start : old.head.stop].lstrip("\\") == old.name
        fix = Fix(
            old.head,
            text[new.head.start : new.head.stop],
            f"{new.name} for {old.name}",
            kind="index",
        )
        fixes = [fix] * (is_typed and len(new.name) == 1 and (is_unused or len(places) == 1))
        return suspect(
            f"it runs over {own}, but its terms hold {stray}, which nothing binds", fixes=fixes
        )
    return None


def _indices(body: tuple[Item, ...]) -> Iterable[Item]:
    """Return the index letters that stand alone in the scripts of names."""
    for item in items_in(body):
        if item.kind == "name":
            upper = item.sup[0].inside if item.sup and is_upper_index(item) else ()
            for script in (item.sub or (), upper):
                if len(script) == 1 and _is_a_small_letter(script[0]) and not script[0].font:
                    yield script[0]


def _is_a_small_letter(item: Item) -> bool:
    return (
        item.kind == "name" and item.text.islower() and (len(item.text) == 1 or item.text == "ell")
    )


def _is_unexplained(link: Link, big: BigOperator, name: str) -> bool:
    """Return whether a letter stands only in one body, in this sentence and the links before it."""
    inside = {id(item) for item in items_in(big.body)}
    clauses = [clause for formula in link.sentence.formulas for clause in formula.clauses]
    rows = [c.syntax for c in clauses] + [x.clause.syntax for c in clauses for x in c.conditions]
    if any(item.name == name and id(item) not in inside for row in rows for item in items_in(row)):
        return False
    earlier = (side.syntax for link in link.earlier[-4:] for side in link.written.sides)
    is_bound_inside = any(x.text in BIG and mentions(x.sub or (), name) for x in items_in(big.body))
    return not is_bound_inside and not any(mentions(row, name) for row in earlier)


def _is_introduced(link: Link, name: str) -> bool:
    """Return whether a letter stands by itself in the sentence, as in "for a fixed j"."""
    return any(formula.maths.latex.strip() == name for formula in link.sentence.formulas)


def _holds_later(link: Link, big: BigOperator) -> bool:
    """Return whether a later term of the link holds the index, so that the sum may cover it."""
    later = (
        x for side in link.written.sides for x in side.syntax if x.span.start > big.item.span.start
    )
    return mentions(tuple(later), big.letter.name)


CHECK = Check(
    code="stray-index",
    summary="The terms of a sum hold another index than the one that it runs over.",
    explanation=(
        "A sum or a product runs over one letter, and its terms are indexed by another that stands "
        "nowhere else in the sentence and is not free in the lines just before it."
    ),
    wrong=r"$$\hat R = \frac1m \sum_{i=1}^m \ell(h(x_j), y_j)$$",
    right=r"$$\hat R = \frac1m \sum_{j=1}^m \ell(h(x_j), y_j)$$",
    fix="Use one letter under the sign and in the terms.",
    on_written=on_written,
)
