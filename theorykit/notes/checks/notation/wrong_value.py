"""A random variable that is set equal to another variable's value, as in `P(X = y)`."""

from __future__ import annotations

from collections.abc import Iterator

from theorykit.formula.latex import Item
from theorykit.formula.latex.syntax import rows_in
from theorykit.notes.checks.check import Check
from theorykit.notes.judging.case import Case
from theorykit.notes.judging.judgement import Fix, Judgement, suspect


def on_link(case: Case) -> Judgement | None:
    """Flag the one pair that breaks the link's own pairing of variables with values."""
    written = case.link.written
    if written.sign != "=":
        return None
    sides = [list(_pairs(side.syntax)) for side in written.sides]
    named = [{(x.name, value.name) for x, value in pairs} for pairs in sides]
    for own, other in ((0, 1), (1, 0)):
        odd, lost = named[own] - named[other], named[other] - named[own]
        if (
            len(odd) != 1
            or len(lost) != 1
            or len(named[other]) < 2
            or not _is_one_to_one(named[other])
        ):
            continue
        if _is_one_to_one(named[own]):
            continue
        (wrong,), (right,) = odd, lost
        places = [pair for pair in sides[own] if (pair[0].name, pair[1].name) == wrong]
        changed = [k for k in (0, 1) if wrong[k] != right[k]]
        if len(changed) != 1 or case.identity().holds:
            continue
        fixes = [
            Fix(pair[k].head, right[k], f"{right[k]} for {wrong[k]}", kind="letter", side=own)
            for pair in places
            for k in changed
        ]
        said = "{} = {} stands where the other side has {} = {}".format(*wrong, *right)
        return suspect(said, fixes=fixes if len(fixes) == 1 else ())
    return None


def _pairs(row: tuple[Item, ...]) -> Iterator[tuple[Item, Item]]:
    """Yield each `X = x` in a side: a capital, and a small letter that is all of its value."""
    for inner in rows_in(row):
        for at in range(len(inner) - 2):
            variable, sign, value = inner[at : at + 3]
            around = (*inner[max(at - 1, 0) : at], *inner[at + 3 : at + 4])
            is_alone = all(
                x.is_symbol(",", "|", r"\land", r"\lor", r"\cap", r"\cup") for x in around
            )
            are_letters = all(
                x.kind == "name" and x.is_bare and len(x.name) == 1 for x in (variable, value)
            )
            if (
                sign.is_symbol("=")
                and is_alone
                and are_letters
                and variable.text.isupper()
                and value.text.islower()
            ):
                yield variable, value


def _is_one_to_one(pairs: set[tuple[str, str]]) -> bool:
    return len({x for x, _ in pairs}) == len({value for _, value in pairs}) == len(pairs)


CHECK = Check(
    code="wrong-value",
    summary="A random variable is given the value that belongs to another.",
    explanation=(
        "One side of an equation gives each variable a letter of its own. The other side differs "
        "in one letter, and so gives two variables one value, or one variable two."
    ),
    wrong=r"For independent $X$ and $Y$, $$P(X = x, Y = y) = P(X = x) \, P(Y = x).$$",
    right=r"For independent $X$ and $Y$, $$P(X = x, Y = y) = P(X = x) \, P(Y = y).$$",
    fix="Pair the letters alike on both sides.",
    on_link=on_link,
)
