"""Fair readings on which a link that fails in a model is right. They never prove anything."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from theorykit.formula.latex import Environment
from theorykit.formula.names import words
from theorykit.notes.reading.entries import (
    Entry,
    Role,
    applications,
    binders,
    calls,
    expectations,
    names_in,
    symbols,
)
from theorykit.notes.reading.field.conventions import spoken
from theorykit.notes.reading.relevance import connected
from theorykit.notes.reading.written import written_links
from theorykit.notes.steps.step import Step
from theorykit.terms import (
    INTEGERS,
    REALS,
    Apply,
    Expr,
    Operand,
    Var,
    bind,
    call,
    number,
    variables,
)

#: Letters that the field nearly always keeps for positive quantities.
_USUALLY_POSITIVE = words("a t T d k K M L B R C D n m N sigma lambda eta gamma epsilon delta")


_OFTEN_BINARY = ("y", "sigma", "b", "s", "z")
_IGNORES_SCALE = re.compile(
    r"\b(?:up to|ignor\w+|drop\w*|omit\w*|absorb\w*) (?:\w+ ){0,3}"
    r"(?:constants?|factors?|sign|scal\w+)"
)


def nearby_condition(
    step: Step,
    claim: Expr | None = None,
    extra: Sequence[Entry] = (),
    without: Collection[Entry] = (),
) -> str:
    """Return, in words, any conditions near a link under which it no longer fails."""
    claim = claim or step.claim
    taken = {claim, *(entry.statement for entry in extra)}
    hints = [
        e.statement
        for e in step.context.of(Role.HINT)[-8:]
        if e.statement not in taken and (extra or e.head is None)
        if getattr(e.core, "op", "") != "random"  # that rules nothing out
    ]
    hints = connected(hints, names_in(taken))
    for group in [*([hint] for hint in reversed(hints)), hints] if hints else ():
        if _rescues(step, claim, group, extra, without):
            return _under(group, "the text nearby says")
    return ""


def usually_positive(
    step: Step, claim: Expr, extra: Sequence[Entry], without: Collection[Entry]
) -> str:
    """Return that a step needs letters such as `t` and `sigma` to be positive, if it does.

    To solve an equation in several letters, authors take a root or cancel a factor without a word.
    """
    names = frozenset[str]().union(variables(claim), *(variables(e.statement) for e in extra))
    is_solved = step.written.sign == "=" and len(names) > 1
    chosen = [x for x in sorted(names) if is_solved or x.partition("_")[0] in _USUALLY_POSITIVE]
    usual = [call(">", Var(x), 0) for x in chosen]
    return (
        _under(usual, "is usual") if usual and _rescues(step, claim, usual, extra, without) else ""
    )


def unstated_hypothesis(step: Step) -> str:
    """Return one usual hypothesis under which a link no longer fails, in words, if there is one."""
    known = {entry.statement for entry in step.given()}
    for said, group in _usual(step.claim):
        more = [Entry(x, Role.HYPOTHESIS) for x in group if x not in known]
        if more and _rescues(step, step.claim, [entry.statement for entry in more]):
            is_proved = step.settle(extra=more)
            return f"it {'holds' if is_proved else 'may hold'} if {said}; if that is meant, say so"
    return ""


def in_other_base(step: Step) -> Iterator[tuple[int, Step]]:
    r"""Yield the link as it reads if `\log` is to base 2 or 10, if that makes a difference."""
    written, context = step.written, step.context
    if not context.names.log_base and "log" in written.formula.maths.latex:
        for base in (2, 10):
            other = read_again(step, Environment(log_base=number(base)))
            if other and other.written.readings != written.readings:
                yield base, other


def read_again(step: Step, more: Environment) -> Step | None:
    """Return a link as it reads with more said of its names, if it can then be read."""
    written, context = step.written, replace(step.context, names=step.context.names | more)
    if written.clause:
        for other in written_links(written.formula, written.clause, context.environment):
            if other.index == written.index and other.readings:
                return replace(
                    step, written=replace(written, readings=other.readings), context=context
                )
    return None


def is_up_to_a_factor(step: Step) -> bool:
    """Return whether a link only rescales a quantity that is 0, or whose scale the text ignores."""
    first = step
    while first.previous:
        first = first.previous
    is_zero = any(side.text.strip("& \n") == "0" for side in first.written.sides[:1])
    if not (is_zero or _IGNORES_SCALE.search(step.sentence.text)):
        return False
    left, right = step.sides
    return any(step.bare.trial.holds(call("=", 2 * left, k * right)) for k in (-4, -2, -1, 1, 4))


def _usual(claim: Expr) -> Iterator[tuple[str, list[Expr]]]:
    """Yield the hypotheses that authors most often leave unsaid, in words and as statements."""
    names = sorted(symbols(claim))
    inside = sorted(names_in(expectations(claim)) - names_in(calls(claim, "event")))
    sizes = names_in(calls(claim, "range"))
    random = [name for name in inside if name[0].isupper()] or sorted(set(inside) - sizes)
    listed = " and ".join(random)

    names = [name for name in names if name not in names_in(calls(claim, "event"))]

    def each(chosen: Sequence[str], *forms: tuple[str, Operand]) -> list[Expr]:
        terms = [_any_value(name, claim) for name in chosen]
        return [_always(call(op, x, value), x) for x in terms for op, value in forms]

    if {"p", "q"} <= variables(claim):
        yield "q = 1 - p", [call("=", Var("q"), 1 - Var("p"))]
    yield "its quantities are positive", each(names, (">", 0))
    if random:
        sequences = [Var(name) for name in random if name not in variables(claim)]
        if random[1:] or sequences:
            yield f"{listed} are independent", [call("independent", *map(Var, random))]
        yield (
            f"{listed} are i.i.d.",
            [call(op, x) for x in sequences for op in ("independent", "iid")],
        )
    for name in random:
        term = _any_value(name, claim)
        yield f"{name} has mean 0", [_always(call("=", call("E", term), 0), term)]
    for name in (x for x in names if x in random or x.partition("_")[0] in _OFTEN_BINARY):
        yield f"{name} is 0 or 1", each([name], ("in", call("list", 0, 1)))
        yield f"{name} is -1 or 1", each([name], ("in", call("list", -1, 1)))
    free = [name for name in names if name not in sizes and name not in "nmN"]
    yield "its quantities lie between 0 and 1", each(free, (">", 0), ("<", 1))
    yield (
        "its quantities are above 1",
        each([x for x in names if x not in ("epsilon", "delta")], (">", 1)),
    )
    for total in binders(claim, "sum", "integral"):
        for weight in dict.fromkeys(applications(total.body)):
            whole = call("=", bind(total.op, total.index, total.domain, weight), 1)
            if total.index in variables(weight) and variables(whole) <= variables(claim):
                yield (
                    f"the values of {weight.name} total 1",
                    [whole, *each([weight.name], (">=", 0))],
                )


def _any_value(name: str, claim: Expr) -> Expr:
    """Return a variable, or a function of the claim at points that have no other use."""
    term = next((x for x in applications(claim) if x.name == name), None)
    if term is None:
        return Var(name)
    return Apply(name, tuple(Var(f"point_{k}") for k in range(len(term.args))), term.marks)


def _always(statement: Expr, term: Expr) -> Expr:
    """Return a statement about a term, for all of the term's points."""
    for point, mark in zip(term.args, term.marks, strict=True) if isinstance(term, Apply) else ():
        (name,) = variables(point)
        statement = bind("forall", name, INTEGERS if mark == "[" else REALS, statement)
    return statement


def _rescues(
    step: Step,
    claim: Expr,
    group: Sequence[Expr],
    extra: Sequence[Entry] = (),
    without: Collection[Entry] = (),
) -> bool:
    """Return whether some conditions can hold here, and leave a claim with no counterexample."""
    more = [*extra, *(Entry(statement, Role.HYPOTHESIS) for statement in group)]
    return (
        not step.refute(claim, more, without)
        and step.is_consistent(claim, more, without) is not False
    )


def _under(conditions: Sequence[Expr], source: str) -> str:
    said = ", ".join(map(spoken, conditions))
    return f"it may rest on {said}, as {source}; to have it checked, add 'assume {said}'"
