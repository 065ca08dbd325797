"""What a link is to the lines after it: a hypothesis, a definition, a value or a fact."""

from __future__ import annotations

from theorykit.notes.reading.entries import (
    Role,
    applications,
    definiendum,
    name_of,
    restricted_name,
    subjects,
    symbols,
)
from theorykit.notes.reading.link import ARROWS, Link
from theorykit.notes.reading.passages.conditions import Conditions
from theorykit.notes.reading.prose.cues import Cue
from theorykit.notes.reading.prose.formulas import named_by
from theorykit.notes.reading.prose.stance import Stance
from theorykit.notes.reading.statements import (
    abstracted,
    is_a_range,
)
from theorykit.notes.reading.written import EQUALS
from theorykit.terms import (
    APPLIED,
    ZERO,
    Apply,
    Call,
    Expr,
    Var,
    call,
    children,
    is_scalar,
    variables,
)


def role_of(link: Link, conditions: Conditions) -> Role:
    """Return what a link is. One that cannot be read is a definition if it looks like one."""
    stance, sign = link.stance, link.written.sign
    if sign in (":=", "=:"):
        return Role.DEFINITION if not link.readings or definition_in(link) else Role.HYPOTHESIS
    is_an_end = stance is not Stance.ASSERTED and bool(
        link.readings and restricted_name(link.claim)
    )
    is_a_row = link.is_display or sign in EQUALS or not (stance.is_granted or is_an_end)
    if link.previous and link.written.compares and is_a_row:
        return Role.FACT
    if not link.readings:
        return Role.HYPOTHESIS if stance.is_granted else _role_as_written(link)
    claim, phrase = link.claim, conditions.account.phrase_of[link.at]
    if getattr(claim, "op", "") in ("matrix", "vector") and stance is not Stance.DENIED:
        return Role.HYPOTHESIS
    if phrase.opener in (Cue.EVENT, Cue.EQUALITY) or _is_an_update(link):
        return Role.HINT
    if conditions.is_a_limit(link.at) and any(applications(claim)):
        return Role.HYPOTHESIS
    role = _role_of_an_equation(link) if sign == "=" and len(link.sides) == 2 else None
    if role is Role.DEFINITION and isinstance(link.sides[0], Apply) and link.arrow not in ARROWS:
        return role  # as in "we want to minimise L(w) = ..."
    is_a_premise = link.leads_on or (link.arrow in ARROWS and not (sign == "=" and link.is_display))
    if is_a_premise or stance.is_sought or (phrase.has(Cue.SOME) and not subjects(claim)):
        return Role.HINT
    if link.arrow in ARROWS:
        return Role.FACT
    if role or stance.is_granted:
        return role or Role.HYPOTHESIS
    is_a_bound = bool(subjects(claim) or not link.written.compares) and sign != "="
    is_a_claim = link.is_display and (link.in_theorem or link.in_chain or len(symbols(claim)) > 1)
    is_supposed = is_a_bound and not is_a_claim and stance is not Stance.ASSERTED
    return Role.HYPOTHESIS if is_supposed else Role.FACT


def only_names(link: Link) -> bool:
    """Return whether an equation stands for a noun, as in "the law of Y = g(X) is ...".

    So does one in a sentence that starts with "here" or "where".
    """
    sentence = link.sentence
    if link.is_display or link.previous or not (link.readings and definiendum(link.claim)):
        return False
    following = sentence.tags[sentence.positions[link.at] + 1 :][:1]
    is_a_subject = any(x.cue is Cue.IS or x.text.startswith("is ") for x in following)
    return sentence.tags[0].cue is Cue.WHERE or (is_a_subject and link.in_theorem)


def _role_as_written(link: Link) -> Role:
    sides, names = link.written.sides, link.context.environment
    named = named_by(sides[0], names) if sides and link.written.sign == "=" else ()
    is_new = len(named) == 1 and not _is_defined(link, name_of(named[0].term) or "")
    return Role.DEFINITION if is_new and not link.in_theorem else Role.FACT


def _role_of_an_equation(link: Link) -> Role | None:
    """Return whether an equation gives a name a value or a meaning, or None if it does neither."""
    head, value = link.sides
    stance, name = link.stance, definiendum(abstracted(link.claim))
    if _is_a_recurrence(link.claim):
        known = (e for e in link.context.of(Role.DEFINITION) if e.head and link.context.is_local(e))
        is_first = all(name_of(e.head or head) != name_of(head) for e in known)
        return Role.DEFINITION if stance.is_granted or (is_first and not link.in_theorem) else None
    if not name:
        is_explained = stance is Stance.DEFINED or (
            stance is Stance.SUPPOSED and bool(symbols(value))
        )
        return Role.DEFINITION if is_explained and _defines_at_terms(link.claim) else None
    if isinstance(head, Var) and not symbols(value) and is_scalar(value):
        return Role.HYPOTHESIS if stance is Stance.CONDITIONAL else Role.VALUE
    if isinstance(value, Var) and stance is Stance.STATED and not link.is_display:
        return Role.HINT  # as in "the outcome X = x"
    if stance.is_granted or only_names(link):
        return Role.DEFINITION
    sources = filter(None, map(link.context.definition, symbols(value)))
    is_solved_back = any(name in entry.names for entry in sources)
    is_a_further_case = any(is_a_range(x, variables(head)) for x in link.trailing)
    is_known = _is_defined(link, name) and not is_a_further_case
    is_a_root = isinstance(head, Apply) and not symbols(value) and not link.trailing
    is_a_root &= value == ZERO or stance.is_sought
    return None if is_known or is_solved_back or is_a_root or link.in_theorem else Role.DEFINITION


def _defines_at_terms(claim: Expr) -> bool:
    """Return whether an equation gives a function at some names, as `p(x_i; w) = ...` does."""
    head, value = children(claim)
    is_a_call = isinstance(head, Apply) and head.name not in (*symbols(value), APPLIED)
    return is_a_call and all(map(name_of, children(head)))


def _is_defined(link: Link, name: str) -> bool:
    entry = link.context.definition(name)
    return entry is not None and link.context.is_local(entry)


def _is_a_recurrence(claim: Expr) -> bool:
    """Return whether an equation gives a term of a sequence from other terms of it."""
    head, value = children(claim)
    if not isinstance(head, Apply) or head.marks[0] != "[" or not variables(head):
        return False
    others = [term for term in applications(value) if term.symbol == head.symbol]
    return bool(others) and all(x != head and variables(x) == variables(head) for x in others)


def _is_an_update(link: Link) -> bool:
    """Return whether an equation is like `w = w - t g`, an assignment or one to solve."""
    head, value = link.sides[0], link.sides[-1]
    is_a_sum = isinstance(value, Call) and value.op in ("+", "-") and value.args[0] == head
    return link.written.sign == "=" and is_a_sum and not link.in_chain and bool(name_of(head))


def definition_in(link: Link) -> Expr | None:
    """Return the equation by which a link defines a name, which may stand in mid-chain."""
    if link.written.sign == "=:":
        turned = call("=", *link.sides[::-1])
        return turned if definiendum(turned) else None
    if link.written.sign == ":=":
        forms = (definiendum, _is_a_recurrence, _defines_at_terms)
        return link.claim if any(is_one(link.claim) for is_one in forms) else None
    if link.role is Role.DEFINITION:
        return link.claim
    before = link.previous
    if not (before and before.readings and link.written.sign == "=" and definiendum(link.claim)):
        return None
    name = name_of(link.sides[0])
    is_new = all(name not in entry.names for entry in link.context.entries)
    return link.claim if is_new and name not in symbols(before.sides[0]) else None
