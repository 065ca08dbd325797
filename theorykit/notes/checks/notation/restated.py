"""A name or an assumption that is stated again, slightly differently."""

from __future__ import annotations

import re

from theorykit.notes.checks.check import Check
from theorykit.notes.judging.case import Case
from theorykit.notes.judging.fixes import mend
from theorykit.notes.judging.judgement import Fix, Judgement, suspect
from theorykit.notes.reading.entries import Role, symbols
from theorykit.notes.reading.prose.stance import Stance
from theorykit.terms import Call, Expr, Var, call, children, is_scalar, replace, variables

_QUOTES = re.compile(
    r"\b(?:by|from|recall(?:ing)?|using) (?:our|the) (?:assumption|hypothesis) that ?$"
)
_CONTRASTS = re.compile(
    r"\b(?:instead|alternativ\w+|or|whereas|while|(?:an)?other\w*|similar\w*|if|when|cases?|for|"
    r"(?:un)?biased|replac\w+|new|now|but|unlike|example|some\w*|also|use[sd]?|version|correct\w*|"
    r"second|next|updat\w+|let|set|take|choose|get|gives|becomes|both|two|respectively)\b"
)
_VALUE_EDITS = ("constant", "exponent", "sign", "order")
_NEAR = 6  # lines


def on_link(case: Case) -> Judgement | None:
    """Flag a link that one small edit would turn into the statement that it repeats."""
    link = case.link
    if link.previous or len(link.sides) != 2 or not isinstance(link.sides[0], Var):
        return None
    if _QUOTES.search(link.sentence.words[link.at]):
        return _misquoted(case)
    return _redefined(case) if link.written.sign == "=" else None


def _misquoted(case: Case) -> Judgement | None:
    link = case.link
    assumed = [
        entry
        for entry in link.context.of(Role.HYPOTHESIS)
        if isinstance(entry.core, Call)
        and entry.core.op[0] == link.written.sign[0]
        and entry not in link.entries
        if children(entry.core)[0] == link.sides[0] and symbols(entry.core) == symbols(link.claim)
    ]
    if not assumed or any(_says_the_same(case, link.claim, entry.core) for entry in assumed):
        return None
    line = assumed[-1].cited_from(link.place)
    fixes = mend(link, lambda claim: _says_the_same(case, claim, assumed[-1].core), _VALUE_EDITS)
    return suspect(f"it is not what {line} assumes", [line], fixes=fixes)


def _redefined(case: Case) -> Judgement | None:
    link = case.link
    earlier = link.earlier[-1] if link.earlier else None
    if (
        not earlier
        or not earlier.readings
        or earlier.written.sign not in ("=", ":=")
        or earlier.previous
        or earlier.next
    ):
        return None
    (head, value), (old_head, old) = link.sides, earlier.sides
    if head != old_head or link.place.line - earlier.place.line > _NEAR or len(symbols(old)) < 2:
        return None
    if (
        link.stance not in (Stance.STATED, Stance.ASSERTED)
        or link.arrow
        or link.trailing
        or earlier.trailing
    ):
        return None
    if earlier.doubt or earlier.stance is Stance.DENIED:
        return None
    if symbols(head) & symbols(value) or not is_scalar(value):
        return None
    fixes: list[Fix] = []
    if earlier.written.formula is link.written.formula:
        clause = link.written.clause
        is_slip = clause is not None and clause.joint == "row" and _differ_in_a_letter(value, old)
    else:
        if not _CONTRASTS.search(link.sentence.text) and symbols(value) == symbols(old):
            fixes = mend(
                link, lambda claim: _says_the_same(case, claim, earlier.claim), _VALUE_EDITS
            )
        is_slip = bool(fixes) and not _says_the_same(case, link.claim, earlier.claim)
    if not is_slip or case.holds:
        return None
    line = link.cite(earlier)
    return suspect(
        f"{line} has just given {link.written.sides[0].text} another value", [line], fixes=fixes
    )


def _differ_in_a_letter(value: Expr, old: Expr) -> bool:
    """Return whether a term is another with one name in the place of one, as a copied row is."""
    new, gone = variables(value) - variables(old), variables(old) - variables(value)
    return len(new) == len(gone) == 1 and replace(value, {Var(min(new)): Var(min(gone))}) == old


def _says_the_same(case: Case, claim: Expr, other: Expr) -> bool:
    """Return whether two statements about one name have the same right side, by algebra alone."""
    (head, value), (other_head, other_value) = children(claim), children(other)
    if head != other_head or symbols(value) != symbols(other_value):
        return False
    return bool(case.identity(call("=", value, other_value)).holds)


_WORDS = r"The scaled estimate $Q = (k + m - 2) s^2/\tau^2$ is"
CHECK = Check(
    code="restated",
    summary="A name, or an assumption, is stated again with a slightly different value.",
    explanation=(
        "An equation gives a name the value that the link just before gave it, but for one small "
        'edit, and no word says that it is another case. Or "by our assumption that" is followed '
        "by another bound than the one that was assumed."
    ),
    wrong=f"{_WORDS}\n" r"$$Q = \frac{(k + m - 1) s^2}{\tau^2}.$$",
    right=f"{_WORDS}\n" r"$$Q = \frac{(k + m - 2) s^2}{\tau^2}.$$",
    fix="Make the two agree, or give the second one another name.",
    on_link=on_link,
)
