"""Notices a derivative whose body depends on its variable in a way that no formula shows."""

from __future__ import annotations

from theorykit.formula.latex import Side
from theorykit.formula.latex.parsing.rows import RELATIONS
from theorykit.formula.latex.syntax import has, items_in
from theorykit.notes.reading.entries import Role, binders, calls, expectations, names_in
from theorykit.notes.reading.prose.phrases import ANYTHING
from theorykit.notes.steps.step import Step
from theorykit.terms import Binder, variables


def hidden_dependence(step: Step) -> str:
    """Return, in words, what a link would wrongly hold fixed while it differentiates."""
    for slope in binders(step.claim, "diff"):
        if _moves_the_law(step, slope):
            return f"the law in the expectation depends on {slope.index}"
        for name in sorted(variables(slope.body) - {slope.index}):
            is_function = name in step.context.names.functions or "implicit" in step.sentence.text
            if is_function or {_stem(slope.index), ANYTHING} & _sources(step, name):
                return f"{name} may depend on {slope.index}; write it as a function"
    return ""


def letters_in(side: Side) -> frozenset[str]:
    """Return the names in a side, readable or not, less those that a subscript binds."""
    items = list(items_in(side.syntax))
    bound = {x.sub[0].name for x in items if x.sub and has(x.sub, RELATIONS)}
    return frozenset(item.name for item in items if item.kind == "name") - bound


def _moves_the_law(step: Step, slope: Binder) -> bool:
    """Return whether a variable is a parameter of the law of a mean that is differentiated."""
    averaged = names_in(expectations(slope.body))
    laws = (e for e in step.context.of(Role.HYPOTHESIS) if e.is_law and e.head is not None)
    return any(slope.index in variables(mean.args[1]) for mean in calls(slope.body, "over")) or any(
        slope.index in variables(law.statement) and law.names & averaged - {slope.index}
        for law in laws
    )


def _sources(step: Step, name: str) -> set[str]:
    """Return the letters from which the text has built a name, in any number of steps."""
    found, pending = {_stem(name)} if "_bar" in name else set[str](), [name]
    while pending:
        parts = step.context.built_from.get(pending.pop(), frozenset()) - found
        found |= parts
        pending += parts
    return set(map(_stem, found))


def _stem(name: str) -> str:
    return name.partition("_")[0]
