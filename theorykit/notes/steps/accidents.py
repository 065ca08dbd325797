"""Edits that make a link true by accident, and so are no sign that it has a slip."""

from __future__ import annotations

from itertools import combinations

from theorykit.notes.finding import Outcome
from theorykit.notes.reading.entries import Role, applications, calls, expectations, symbols
from theorykit.notes.reading.prose.vocabulary import name_of
from theorykit.notes.steps.judgement import Fix
from theorykit.notes.steps.relations import is_a_constraint
from theorykit.notes.steps.step import Step
from theorykit.terms import ZERO, Call, Expr, Var, call, children, variables, walk

#: The kinds of edit that leave the names alone.
SLIGHT = ("sign", "constant", "exponent")

_RECENT = 4  # links, before which a name may have belonged to another example
_SHORT = 12  # nodes of a link that is one name away from many true ones


def is_an_accident(step: Step, fix: Fix) -> bool:
    """Return whether a link may well be right although an edit makes it hold."""
    if fix.claim is None or fix.side is None:
        return False
    tests = (
        _is_too_easy,
        _changes_a_lone_equation,
        _meets_a_constraint,
        _undoes_a_variant,
        _drops_a_value,
        _moves_an_event,
        _squares_a_capital,
        _cancels_terms,
    )
    return any(test(step, fix.claim, fix.side, fix.kind) for test in tests)


def _is_too_easy(step: Step, new: Expr, side: int, kind: str) -> bool:
    """Return whether a link is so short, or an edit so blunt, that mending it shows nothing."""
    has_no_variable = not symbols(new) or not all(map(variables, expectations(new)))
    if has_no_variable or _idle_zeros(new) > _idle_zeros(step.claim):
        return True
    is_tiny = not step.is_display and len([*walk(step.claim)]) <= _SHORT // 2
    renames = kind == "letter" or (kind not in SLIGHT and symbols(new) != symbols(step.claim))
    return (renames and _is_short(step)) or (is_tiny and not step.bare.trial.holds(new))


def _changes_a_lone_equation(step: Step, new: Expr, side: int, kind: str) -> bool:
    """Return whether an equation in no chain is mended by a new name, or by another start."""
    changes_start = side == 0 and kind in ("sign", "factor", "exponent")
    return not step.in_chain and (kind == "letter" or changes_start)


def _idle_zeros(claim: Expr) -> int:
    """Return how often a subscript adds or takes away 0."""
    return sum(x.args[1] == ZERO for term in applications(claim) for x in calls(term, "+", "-"))


def _is_short(step: Step) -> bool:
    return not step.is_display or len([*walk(step.claim)]) <= _SHORT


def _meets_a_constraint(step: Step, new: Expr, side: int, kind: str) -> bool:
    """Return whether an expression is only set to a number, which another case may change."""
    if not symbols(step.sides[1 - side]):
        changes_a_function = set(applications(step.claim)) != set(applications(new))
        return is_a_constraint(step) or kind not in SLIGHT or changes_a_function
    is_worked_out = any(expectations(new)) or step.bare.trial.holds(new)
    return is_a_constraint(step) and not is_worked_out


def _undoes_a_variant(step: Step, new: Expr, side: int, kind: str) -> bool:
    """Return whether a name may have a second formula, which is not derived from the first."""
    if step.previous or not any(map(name_of, step.sides)):
        return False
    name = next(filter(None, map(name_of, step.sides)))
    recent = [entry for other in step.earlier[-_RECENT:] for entry in other.entries]
    is_current = any(
        name in entry.names and (entry in (*recent, *step.cited) or entry.role is Role.USUAL)
        for entry in step.given()
    )
    is_slip = kind in SLIGHT or (step.is_asserted and not _is_short(step))
    return not (is_current and is_slip) or any(entry.core == new for entry in step.given())


def _drops_a_value(step: Step, new: Expr, side: int, kind: str) -> bool:
    """Return whether an edit takes out a name whose value, such as 1, the step may put in."""
    return side == 0 and kind != "letter" and not symbols(new).issuperset(step.untied)


def _squares_a_capital(step: Step, new: Expr, side: int, kind: str) -> bool:
    """Return whether an edit squares what may be a projection, and so its own square."""
    powers = set(calls(new, "^")) - set(calls(step.claim, "^"))
    is_capital = any(isinstance(x.args[0], Var) and x.args[0].name.isupper() for x in powers)
    factors = [x for product in calls(step.sides[0], "*") for x in product.args]
    is_repeated = any(factors.count(power.args[0]) > 1 for power in powers)
    return kind == "exponent" and is_capital and is_repeated and not any(expectations(new))


def _moves_an_event(step: Step, new: Expr, side: int, kind: str) -> bool:
    """Return whether an edit leaves a probability as it was, or a symmetry of its law may."""
    old, edited = step.sides[side], children(new)[side]
    if not any(calls(old, "Pr")):
        return False
    is_moved = set(calls(old, "Pr")) != set(calls(edited, "Pr"))
    return (is_moved and (not step.previous or symbols(old) != symbols(edited))) or bool(
        step.bare.trial.holds(call("=", old, edited))
    )


def _cancels_terms(step: Step, new: Expr, side: int, kind: str) -> bool:
    """Return whether a change of sign only makes two terms on the left cancel.

    The author may well know that each is 0, as the cross terms of orthogonal vectors are.
    """
    if kind != "sign" or side != 0:
        return False
    if _mends_previous(step, children(new)[0]):
        return False
    old = set(walk(step.sides[0]))
    sums = (_summands(x) for x in walk(children(new)[0]) if x not in old)
    pairs = {pair for terms in sums for pair in combinations(terms, 2)}
    return any(step.bare.trial.holds(call("=", a, -b)) for a, b in pairs)


def _mends_previous(step: Step, side: Expr) -> bool:
    """Return whether the link before went unproved, but is proved with another right side."""
    before = step.previous
    if not before or not before.readings or before.outcome is Outcome.PROVED:
        return False
    return before.settle(call("=", before.sides[0], side)) is not None


def _summands(term: Expr) -> list[Expr]:
    match term:
        case Call("+", (left, right)):
            return [*_summands(left), right]
        case Call("-", (left, right)):
            return [*_summands(left), -right]
    return [term]
