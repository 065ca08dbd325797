"""Makes the entries that a link adds to the context, for all the points of which it is said."""

from __future__ import annotations

import re
from collections.abc import Iterator

from theorykit.notes.reading.entries import (
    Entry,
    Role,
    Trait,
    applications,
    holds_infinity,
    name_of,
    names_in,
    symbols,
)
from theorykit.notes.reading.link import ARROWS, Link, Marking
from theorykit.notes.reading.passages.cases import is_a_function
from theorykit.notes.reading.passages.conditions import Conditions
from theorykit.notes.reading.passages.roles import definition_in
from theorykit.notes.reading.prose.cues import Cue
from theorykit.notes.reading.prose.stance import Stance
from theorykit.notes.reading.statements import (
    abstracted,
    bounds_on,
    for_all,
    for_any,
    generic_letters,
    is_a_definition,
    is_a_range,
    of_two_terms,
    parameters,
)
from theorykit.notes.reading.written import EQUALS, PROPORTIONAL
from theorykit.terms import (
    Apply,
    Binder,
    Call,
    Expr,
    Num,
    Var,
    call,
    children,
    conjunction,
    is_scalar,
    variables,
)

#: Words that open "at the boundary", "to first order" and their like.
_NEARBY = ("at", "on", "near", "around", "to", "up to", "within")
_ROUGHLY = re.compile(r"approx|roughly|\bnearly|first[- ]order|lineari[sz]|neglect|ignor|近似")
_STAND_INS = ("_hat", "_tilde")
_MARKS_OF_A_POINT = ("_star", "_0")


def entries_of(link: Link, conditions: Conditions) -> Iterator[Entry]:
    """Yield what a link adds to the context, given its role."""
    if not _says_something(link):
        return
    if definition := definition_in(link):
        yield _defining(link, abstracted(definition), conditions)
    if link.role is Role.VALUE and not conditions.is_narrowed((), link.at):
        yield Entry(link.claim, Role.VALUE, link.place, is_a_case=link.stance.is_granted)
    if link.role in (Role.DEFINITION, Role.VALUE):
        return
    if link.role is Role.FACT and link.previous:
        if whole := _from_first_side(link):
            yield from _stating(link, whole, conditions)
        if link.written.sign == "=" and _ends_in_a_number(link):
            yield Entry(link.claim, Role.FACT, link.place)  # in `a = b = 0`, b is 0 too
    else:
        yield from _stating(link, link.claim, conditions)


def _says_something(link: Link) -> bool:
    if not link.readings or link.flaw or link.marking is Marking.SKIPPED:
        return False
    if link.marking is Marking.HYPOTHESIS:  # of its own formula only, unless it follows "where"
        return link.stance is Stance.DEFINED and link.role is Role.DEFINITION
    if link.stance is Stance.DENIED or (link.is_questioned and link.role is Role.FACT):
        return False
    is_rough = link.written.sign in ("≈", PROPORTIONAL) or "const" in variables(link.claim)
    return not (is_rough or holds_infinity(link.claim)) and bool(
        symbols(link.claim) or link.previous
    )


def _defining(link: Link, definition: Expr, conditions: Conditions) -> Entry:
    """Return a definition for all points of its domain."""
    head = children(definition)[0]
    letters = parameters(definition) | (variables(head) & {*link.quantified, *conditions.letters})
    letters = letters if isinstance(head, Apply) else set()
    stated = [*map(link.resolved, link.trailing), *conditions.on(letters, link.at)]
    within = for_all(definition, letters, [x for x in stated if _restricts(x)], {})
    everywhere = for_any(definition, letters)
    is_restricted = any(map(_restricts, stated)) and isinstance(within, Binder)
    entry = Entry(within if is_restricted else everywhere, Role.DEFINITION, link.place)
    entry.unrestricted = everywhere if is_restricted else None
    opener = conditions.account.phrase_of[link.at].opener
    entry.is_a_case = link.stance is Stance.CONDITIONAL or opener in (Cue.SUPPOSE, Cue.ASSUMING)
    is_chosen = link.stance.is_granted or link.written.sign != "="
    opening = None if is_chosen else conditions.account.opening
    name = name_of(head) or ""
    is_reused = is_a_function(entry) or (name.islower() and not name.endswith(("_hat", "_star")))
    if opening and is_reused:
        entry.is_a_case = True  # as in "for the squared loss, ..." and "at the optimum, ..."
    is_local = (
        opening is not None
        and opening.text in _NEARBY
        and link.sentence.tags[1].cue is not Cue.UNKNOWN
    )
    is_at_a_point = link.stance is not Stance.DEFINED and any(
        x.endswith(_MARKS_OF_A_POINT) or Trait.CHOSEN in link.context.traits_of(x) for x in letters
    )
    is_narrowed = conditions.is_narrowed(letters, link.at) and not is_restricted
    if letters and (is_at_a_point or is_narrowed or is_local):
        entry.doubt = f"line {link.place.line} holds at every point"
    elif (opening and opening.text.endswith("ly")) or _is_rough(link, name):
        entry.doubt = f"line {link.place.line} holds exactly"
    return entry


def _is_rough(link: Link, name: str) -> bool:
    """Return whether a name is given a value that the words call an approximation of it."""
    is_its_own = link.stance.is_granted or link.written.sign != "=" or name.endswith(_STAND_INS)
    return not is_its_own and _ROUGHLY.search(link.sentence.text) is not None


def _restricts(bound: Expr) -> bool:
    """Return whether a condition is a comparison, or names a set with stated members."""
    if not isinstance(bound, Call) or bound.op != "in":
        return getattr(bound, "op", "") in ("<", "<=", ">", ">=", "!=", "=")
    return isinstance(bound.args[1], Call) and bound.args[1].op in ("range", "list")


def _stating(link: Link, statement: Expr, conditions: Conditions) -> Iterator[Entry]:
    """Yield a hypothesis or a derived line, for all the points of which it is said."""
    role, context = link.role, link.context
    own = [x for x in map(link.resolved, link.trailing) if not is_a_definition(x)]
    is_their_range = role is Role.HYPOTHESIS and is_a_range(statement, conditions.letters)
    named = {*link.quantified, *(() if is_their_range else conditions.letters)}
    if role is not Role.FACT:
        named &= names_in(x for term in applications(statement) for x in term.args)
    is_particular = link.sentence.has(Cue.SOME, Cue.EVENT) or role is Role.HINT
    if is_particular or (
        conditions.is_a_limit(link.at) and not conditions.is_quantified_after(link.at)
    ):
        letters = set(link.quantified)
    else:
        letters = named | generic_letters(statement, role, context)
    said = [*own, *conditions.on(letters, link.at), *bounds_on(letters, context)]
    general = for_all(of_two_terms(statement, letters), letters, said, context.ranges)
    still_open = [x for x in own if symbols(x) <= symbols(general)]
    if still_open and role is Role.FACT:
        general = call("implies", conjunction(still_open), general)
    elif role is Role.HYPOTHESIS:
        yield from (Entry(x, role, link.place) for x in still_open)
    is_inferred = role is Role.FACT and any(x.arrow in ARROWS for x in (link, *link.siblings))
    yield Entry(general, role, link.place, doubt=f"line {link.place.line} holds" * is_inferred)


def _ends_in_a_number(link: Link) -> bool:
    """Return whether a link within a line sets an unknown quantity to a number or a name."""
    left, right = link.sides
    return isinstance(right, Num | Var) and not (
        link.is_display or link.trailing or is_scalar(left)
    )


def _from_first_side(link: Link) -> Expr | None:
    """Return how a chain's first side compares with this link's last, if its signs agree."""
    first, signs = link.start or link, link.signs.union([link.written.sign]).difference(EQUALS)
    for weak, strict in (("<=", "<"), (">=", ">")):
        if signs <= {weak, strict}:
            sign = "=" if not signs else strict if strict in signs else weak
            whole = call(sign, first.sides[0], link.sides[-1])
            return whole if symbols(whole) and "const" not in variables(whole) else None
    return None
