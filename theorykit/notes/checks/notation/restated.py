"""A name or an assumption that is stated again, slightly differently."""

from __future__ import annotations

import re

from theorykit.notes.checks.check import Check
from theorykit.notes.reading.entries import Role, symbols
from theorykit.notes.reading.prose.stance import Stance
from theorykit.notes.steps.judgement import Fix, Judgement, suspect
from theorykit.notes.steps.mending import mend
from theorykit.notes.steps.step import Step, as_node
from theorykit.prover.questions import Question
from theorykit.terms import Call, Expr, Var, call, children, is_scalar, replace, variables

_QUOTES = re.compile(
    r"\b(?:by|from|recall(?:ing)?|using) (?:our|the) (?:assumption|hypothesis) that ?$"
)
_CONTRASTS = re.compile(
    r"\b(?:instead|alternativ\w+|or|whereas|while|(?:an)?other\w*|similar\w*|if|when|cases?|for|"
    r"(?:un)?biased|replac\w+|new|now|but|unlike|example|some\w*|also|use[sd]?|version|correct\w*|"
    r"second|next|updat\w+|let|set|take|choose|get|gives|becomes|both|two|respectively)\b"
)
_VALUE_EDITS = ("constant", "exponent", "sign", "ratio")
_NEAR = 6  # lines


def on_link(step: Step) -> Judgement | None:
    """Flag a link that one small edit would turn into the statement that it repeats."""
    if step.previous or len(step.sides) != 2 or not isinstance(step.sides[0], Var):
        return None
    if _QUOTES.search(step.sentence.words[step.at]):
        return _misquoted(step)
    return _redefined(step) if step.written.sign == "=" else None


def _misquoted(step: Step) -> Judgement | None:
    assumed = [
        entry
        for entry in step.context.of(Role.HYPOTHESIS)
        if isinstance(entry.core, Call)
        and entry.core.op[0] == step.written.sign[0]
        and entry not in step.entries
        if children(entry.core)[0] == step.sides[0] and symbols(entry.core) == symbols(step.claim)
    ]
    if not assumed or any(_says_the_same(step, step.claim, entry.core) for entry in assumed):
        return None
    line = assumed[-1].cited_from(step.place)
    fixes = mend(step, lambda claim: _says_the_same(step, claim, assumed[-1].core), _VALUE_EDITS)
    return suspect(f"it is not what {line} assumes", [line], fixes=fixes)


def _redefined(step: Step) -> Judgement | None:
    earlier = step.earlier[-1] if step.earlier else None
    if (
        not earlier
        or not earlier.readings
        or earlier.written.sign not in ("=", ":=")
        or earlier.previous
        or earlier.next
    ):
        return None
    (head, value), (old_head, old) = step.sides, earlier.sides
    if head != old_head or step.place.line - earlier.place.line > _NEAR or len(symbols(old)) < 2:
        return None
    if (
        step.stance not in (Stance.STATED, Stance.ASSERTED)
        or step.arrow
        or step.trailing
        or earlier.trailing
    ):
        return None
    if earlier.doubt or earlier.stance is Stance.DENIED:
        return None
    if symbols(head) & symbols(value) or not is_scalar(value):
        return None
    fixes: list[Fix] = []
    if earlier.written.formula is step.written.formula:
        clause = step.written.clause
        is_slip = clause is not None and clause.joint == "row" and _differ_in_a_letter(value, old)
    else:
        if not _CONTRASTS.search(step.sentence.text) and symbols(value) == symbols(old):
            fixes = mend(
                step, lambda claim: _says_the_same(step, claim, earlier.claim), _VALUE_EDITS
            )
        is_slip = bool(fixes) and not _says_the_same(step, step.claim, earlier.claim)
    if not is_slip or step.attempt():
        return None
    line = step.cite(earlier)
    return suspect(
        f"{line} has just given {step.written.sides[0].text} another value", [line], fixes=fixes
    )


def _differ_in_a_letter(value: Expr, old: Expr) -> bool:
    """Return whether a term is another with one name in the place of one, as a copied row is."""
    new, gone = variables(value) - variables(old), variables(old) - variables(value)
    return len(new) == len(gone) == 1 and replace(value, {Var(min(new)): Var(min(gone))}) == old


def _says_the_same(step: Step, claim: Expr, other: Expr) -> bool:
    """Return whether two statements about one name have the same right side, by algebra alone."""
    (head, value), (other_head, other_value) = children(claim), children(other)
    if head != other_head or symbols(value) != symbols(other_value):
        return False
    return step.oracle.settle(Question(as_node(call("=", value, other_value)), ())) is not None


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
