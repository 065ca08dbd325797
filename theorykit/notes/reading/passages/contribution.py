"""What a link is to the lines after it: a hypothesis, a definition, a value or a fact."""

from __future__ import annotations

from collections.abc import Iterator

from theorykit.notes.reading.entries import (
    Entry,
    Role,
    Trait,
    applications,
    definiendum,
    holds_infinity,
    name_of,
    names_in,
    subjects,
    symbols,
)
from theorykit.notes.reading.link import ARROWS, Link, Marking
from theorykit.notes.reading.passages.conditions import Conditions
from theorykit.notes.reading.prose.cues import Cue
from theorykit.notes.reading.prose.formulas import named_by
from theorykit.notes.reading.prose.stance import Stance
from theorykit.notes.reading.statements import (
    bounds_on,
    for_all,
    generic_letters,
    is_a_range,
    of_two_terms,
    parameters,
)
from theorykit.notes.reading.written import EQUALS, PROPORTIONAL
from theorykit.terms import (
    REALS,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Num,
    Var,
    bind,
    call,
    children,
    conjunction,
    is_scalar,
    variables,
)

_MARKS_OF_A_POINT = ("_star", "_hat", "_0")


def role_of(link: Link, conditions: Conditions) -> Role:
    """Return what a link is. One that cannot be read is a definition if it looks like one."""
    stance, sign = link.stance, link.written.sign
    if sign in (":=", "=:"):
        return Role.DEFINITION if not link.readings or _definition(link) else Role.HYPOTHESIS
    if (
        link.previous
        and link.written.compares
        and (link.is_display or sign in EQUALS or not stance.is_granted)
    ):
        return Role.FACT
    if not link.readings:
        return Role.HYPOTHESIS if stance.is_granted else _role_as_written(link)
    claim, phrase = link.claim, conditions.account.phrase_of[link.at]
    if getattr(claim, "op", "") in ("matrix", "vector") and not stance.is_sought:
        return Role.HYPOTHESIS
    is_unsaid = (
        phrase.opener in (Cue.EVENT, Cue.EQUALITY) or stance.is_sought or _is_an_update(link)
    )
    is_a_premise = (link.leads_on or link.arrow in ARROWS) and not (
        sign == "=" and stance is Stance.ASSERTED
    )
    if is_unsaid or (phrase.has(Cue.SOME) and not subjects(claim)):
        return Role.HINT
    if is_a_premise and not (link.next and link.is_display):
        return Role.HINT
    if sign == "=" and (role := _role_of_an_equation(link)):
        return role
    if stance.is_granted:
        return Role.HYPOTHESIS
    is_a_bound = bool(subjects(claim) or not link.written.compares) and sign != "="
    is_a_bound &= stance is not Stance.ASSERTED
    is_a_claim = link.is_display and (link.in_theorem or link.in_chain or len(symbols(claim)) > 1)
    return Role.HYPOTHESIS if is_a_bound and not is_a_claim else Role.FACT


def _role_as_written(link: Link) -> Role:
    sides = link.written.sides
    named = (
        named_by(sides[0], link.context.environment) if sides and link.written.sign == "=" else ()
    )
    is_new = len(named) == 1 and not _is_defined(link, name_of(named[0].term) or "")
    return Role.DEFINITION if is_new and not link.in_theorem else Role.FACT


def _role_of_an_equation(link: Link) -> Role | None:
    """Return whether an equation gives a name a value or a meaning, or None if it does neither."""
    head, value = link.sides
    stance, name = link.stance, definiendum(link.claim)
    if _is_a_recurrence(link.claim):
        known = (e for e in link.context.of(Role.DEFINITION) if e.head and link.context.is_local(e))
        is_first = all(name_of(e.head or head) != name_of(head) for e in known)
        return Role.DEFINITION if stance.is_granted or (is_first and not link.in_theorem) else None
    if not name:
        return None
    if isinstance(head, Var) and not symbols(value) and is_scalar(value):
        return Role.HYPOTHESIS if stance is Stance.CONDITIONAL else Role.VALUE
    if isinstance(value, Var) and stance is Stance.STATED and not link.is_display:
        return Role.HINT  # as in "the outcome X = x"
    if stance.is_granted:
        return Role.DEFINITION
    sources = filter(None, map(link.context.definition, symbols(value)))
    is_solved_back = any(name in entry.names for entry in sources)
    is_a_further_case = any(is_a_range(x, variables(head)) for x in link.trailing)
    is_known = _is_defined(link, name) and not is_a_further_case
    is_a_root = isinstance(head, Apply) and value == ZERO and not link.trailing
    return None if is_known or is_solved_back or is_a_root or link.in_theorem else Role.DEFINITION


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


def entries_of(link: Link, conditions: Conditions) -> Iterator[Entry]:
    """Yield what a link adds to the context, given its role."""
    if not _says_something(link):
        return
    if definition := _definition(link):
        yield _defining(link, definition, conditions)
    if link.role is Role.VALUE and not conditions.account.is_narrowed(link.at):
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
    if not link.readings or link.doubt or link.marking in (Marking.SKIPPED, Marking.HYPOTHESIS):
        return False
    if link.stance is Stance.DENIED or (link.is_questioned and link.role is Role.FACT):
        return False
    is_rough = link.written.sign in ("≈", PROPORTIONAL) or "const" in variables(link.claim)
    return not (is_rough or holds_infinity(link.claim)) and bool(
        symbols(link.claim) or link.previous
    )


def _definition(link: Link) -> Expr | None:
    """Return the equation by which a link defines a name, which may stand in mid-chain."""
    if link.written.sign == "=:":
        turned = call("=", *link.sides[::-1])
        return turned if definiendum(turned) else None
    if link.written.sign == ":=":
        return link.claim if definiendum(link.claim) or _is_a_recurrence(link.claim) else None
    if link.role is Role.DEFINITION:
        return link.claim
    before = link.previous
    if not (before and before.readings and link.written.sign == "=" and definiendum(link.claim)):
        return None
    name = name_of(link.sides[0])
    is_new = all(name not in entry.names for entry in link.context.entries)
    return link.claim if is_new and name not in symbols(before.sides[0]) else None


def _defining(link: Link, definition: Expr, conditions: Conditions) -> Entry:
    """Return a definition for all points of its domain."""
    head = children(definition)[0]
    letters = parameters(definition) | (variables(head) & {*link.quantified, *conditions.letters})
    letters = letters if isinstance(head, Apply) else set()
    stated = [*map(link.resolved, link.trailing), *conditions.on(letters, link.at)]
    within = for_all(definition, letters, [x for x in stated if _restricts(x)], {})
    everywhere = definition
    for letter in sorted(letters & variables(definition), reverse=True):
        everywhere = bind("forall", letter, REALS, everywhere)
    is_restricted = any(map(_restricts, stated)) and isinstance(within, Binder)
    entry = Entry(within if is_restricted else everywhere, Role.DEFINITION, link.place)
    entry.unrestricted = everywhere if is_restricted else None
    opener = conditions.account.phrase_of[link.at].opener
    entry.is_a_case = link.stance is Stance.CONDITIONAL or opener in (Cue.SUPPOSE, Cue.ASSUMING)
    is_at_a_point = link.stance is not Stance.DEFINED and any(
        x.endswith(_MARKS_OF_A_POINT) or Trait.CHOSEN in link.context.traits_of(x) for x in letters
    )
    is_narrowed = conditions.account.is_narrowed(link.at) and not is_restricted
    if letters and (is_at_a_point or is_narrowed or link.sentence.has(Cue.SOME)):
        entry.doubt = f"line {link.place.line} holds at every point"
    return entry


def _restricts(bound: Expr) -> bool:
    """Return whether a condition is a comparison, or names a set with stated members."""
    if not isinstance(bound, Call) or bound.op != "in":
        return getattr(bound, "op", "") in ("<", "<=", ">", ">=", "!=", "=")
    return isinstance(bound.args[1], Call) and bound.args[1].op in ("range", "list")


def _stating(link: Link, statement: Expr, conditions: Conditions) -> Iterator[Entry]:
    """Yield a hypothesis or a derived line, for all the points of which it is said."""
    role, context = link.role, link.context
    own = [link.resolved(condition) for condition in link.trailing]
    is_their_range = role is Role.HYPOTHESIS and is_a_range(statement, conditions.letters)
    named = {*link.quantified, *(() if is_their_range else conditions.letters)}
    if role is not Role.FACT:
        named &= names_in(x for term in applications(statement) for x in term.args)
    is_particular = link.sentence.has(Cue.SOME, Cue.EVENT) or role is Role.HINT
    letters = (
        set(link.quantified) if is_particular else named | generic_letters(statement, role, context)
    )
    said = [*own, *conditions.on(letters, link.at), *bounds_on(letters, context)]
    general = for_all(of_two_terms(statement, letters), letters, said, context.ranges)
    still_open = [x for x in own if symbols(x) <= symbols(general)]
    if still_open and role is Role.FACT:
        general = call("implies", conjunction(still_open), general)
    elif role is Role.HYPOTHESIS:
        yield from (Entry(x, role, link.place) for x in still_open)
    yield Entry(general, role, link.place)


def _ends_in_a_number(link: Link) -> bool:
    """Return whether a link within a line sets an unknown quantity to a number or a name."""
    left, right = link.sides
    return isinstance(right, Num | Var) and not (
        link.is_display or link.trailing or is_scalar(left)
    )


def _from_first_side(link: Link) -> Expr | None:
    """Return how a chain's first side compares with this link's last, if its signs agree."""
    signs, first = {link.written.sign}, link
    while first.previous and first.previous.readings and not first.previous.doubt:
        first = first.previous
        signs.add(first.written.sign)
    signs -= set(EQUALS)
    for weak, strict in (("<=", "<"), (">=", ">")):
        if signs <= {weak, strict}:
            sign = "=" if not signs else strict if strict in signs else weak
            whole = call(sign, first.sides[0], link.sides[-1])
            return whole if symbols(whole) and "const" not in variables(whole) else None
    return None
