"""Other meanings of a link's notation, which hold back a warning but do not stop a proof."""

from __future__ import annotations

from theorykit.formula.latex import Side
from theorykit.formula.latex.shapes import is_differential
from theorykit.formula.latex.syntax import has, items_in, texts
from theorykit.notes.reading.entries import applications, calls, mentions
from theorykit.notes.steps.letters import always_applied, imaginary_unit, may_transpose
from theorykit.notes.steps.step import Step
from theorykit.terms import Var, variables, walk

_OFTEN_OPERATORS = ("D", "E", "M", "P", "Delta", "delta")


def other_meaning(step: Step) -> str:
    """Return what a letter may mean, on which a link that fails for reals is right."""
    links = [link for link in step.siblings if link.readings and _has_an_exponential(link)]
    if unit := next(filter(None, map(imaginary_unit, [step, *links])), ""):
        return f"{unit} may be the imaginary unit, and formulas are about reals"
    for letter, operands in always_applied(step, _OFTEN_OPERATORS):
        if "(" in operands:
            return f"{letter} may be an operator or a function, and is read as a factor"
    if Var("d") in walk(step.claim) and all(map(_ends_in_a_differential, step.written.sides)):
        return "it may be about differentials, and d is read as a factor"
    if all(map(_is_a_typed_pair, step.written.sides)):
        return "<a, b> may be a vector, and is read as an inner product"
    if label := _upper_label(step):
        return f"the superscript of {label} may be a label, and is read as a power"
    if name := _function_as_a_number(step):
        return f"{name} is a function, and is read as a number where it stands alone"
    if letter := _tending(step):
        return rf"it may mean the limit in {letter}; if so, repeat the \lim"
    return "t may stand for a transpose" if may_transpose(step, Var("t")) else ""


def _has_an_exponential(step: Step) -> bool:
    return any(calls(step.claim, "exp"))


def _ends_in_a_differential(side: Side) -> bool:
    return len(side.syntax) > 1 and is_differential(*side.syntax[-2:])


def _is_a_typed_pair(side: Side) -> bool:
    """Return whether a side is a multiple of one `<a, b>`."""
    return side.text.rstrip(" .,").endswith(">") and not has(side.syntax, "+-")


def _upper_label(step: Step) -> str:
    """Return a capital that its chain raises to 1, which few people write of a power."""
    items = (
        x for link in step.siblings for side in link.written.sides for x in items_in(side.syntax)
    )
    raised = (x.text for x in items if x.kind == "name" and texts(x.sup) == ["1"])
    return min((x for x in raised if x.isupper() and x in mentions(step.claim)), default="")


def _function_as_a_number(step: Step) -> str:
    r"""Return a function that a premise bounds without its argument, as in `|f| \le C`."""
    bare = (name for link in step.premises if link.readings for name in variables(link.claim))
    applied = (x for entry in step.given() for x in applications(entry.statement))
    return min({x.name for x in applied if "(" in x.marks}.intersection(bare), default="")


def _tending(step: Step) -> str:
    """Return a letter of a link in which its chain has taken a limit, if there is one."""
    rows = (side.syntax for link in step.siblings for side in link.written.sides)
    letters = {x.sub[0].name for row in rows for x in row if x.is_symbol(r"\lim") and x.sub}
    return min(letters & variables(step.claim), default="")
