"""A bound that is carried over from the line before, with a slip in its right side."""

from __future__ import annotations

from itertools import islice

from theorykit.notes.checks.check import Check
from theorykit.notes.finding import Outcome
from theorykit.notes.reading.entries import expectations, opaque_in, symbols
from theorykit.notes.reading.prose.stance import Stance
from theorykit.notes.steps.judgement import Judgement, suspect
from theorykit.notes.steps.mending import candidates
from theorykit.notes.steps.step import Step, as_node
from theorykit.prover.questions import Question
from theorykit.terms import Call, Expr, call, children, is_scalar, replace

_NEAR = 8  # lines
_MAX_EDITS = 24
_KINDS = ("constant", "exponent", "sign", "ratio")


def on_unproved(step: Step) -> Judgement | None:
    """Flag a bound that the last one does not give, and that one edit would make the same."""
    sign, earlier = step.written.sign, step.earlier[-1] if step.earlier else None
    if sign not in ("<", "<=", ">", ">=") or step.stance not in (Stance.STATED, Stance.ASSERTED):
        return None
    if not earlier or not earlier.readings or earlier.written.sign != sign or earlier.doubt:
        return None
    is_next = (
        step.is_display and not step.previous and step.place.line - earlier.place.line <= _NEAR
    )
    if not is_next or earlier.outcome is Outcome.SUSPECT or step.trailing != earlier.trailing:
        return None
    (quantity, bound), (old_quantity, old_bound) = step.sides, earlier.sides
    # With the same names in both, the second may be another theorem, and no copy.
    if symbols(bound) == symbols(old_bound) or symbols(bound).isdisjoint(symbols(old_bound)):
        return None
    kinds = {x.op if isinstance(x, Call) else "" for x in (quantity, old_quantity)}
    if kinds not in ({"Pr"}, {"E"}, {"Var"}) or not is_scalar(bound) or opaque_in(earlier.claim):
        return None

    given = [entry.statement for entry in step.given()]
    known = {x.args[0]: x.args[1] for x in given if isinstance(x, Call) and _gives_a_moment(x)}
    old_quantity, old_bound = (replace(side, known) for side in earlier.sides)
    if old_quantity != replace(quantity, known) or not is_scalar(old_bound):
        return None
    bounds = tuple(filter(is_scalar, map(as_node, given)))
    model = step.oracle.refute(Question(as_node(call(sign[0] + "=", old_bound, bound)), bounds))
    if not model:
        return None

    def is_old_bound(term: Expr) -> bool:
        return bool(step.oracle.settle(Question(as_node(call("=", old_bound, term)), ())))

    edits = (fix for fix in candidates(step) if fix.side == 1 and fix.kind in _KINDS)
    for fix in islice(edits, _MAX_EDITS):
        if fix.claim and is_old_bound(children(fix.claim)[1]):
            line = step.cite(earlier)
            reason = f"it does not follow from {line}, which it repeats with one change: {fix.says}"
            return suspect(reason, [line], model, [fix])
    return None


def _gives_a_moment(statement: Call) -> bool:
    """Return whether a statement is like `Var[X] = v`."""
    return statement.op == "=" and statement.args[0] in set(expectations(statement))


_ROWS = (
    r"Let $Y$ have variance $v/m$, and let $t > 0$. Then $$\begin{aligned} "
    r"P(|Y - E[Y]| \ge t) &\le \frac{\mathrm{Var}(Y)}{t^2} \\ "
    r"P(|Y - E[Y]| \ge t) &\le \frac{v}{m %s} \end{aligned}$$"
)
CHECK = Check(
    code="miscopied-bound",
    summary="A bound is restated with known values put in, and one of them has slipped.",
    explanation=(
        "The link bounds the same quantity as the one just before it. Its bound does not follow "
        "from that one, but would be equal to it after one small edit."
    ),
    wrong=_ROWS % "t",
    right=_ROWS % "t^2",
    fix="Apply the edit that is shown.",
    on_unproved=on_unproved,
)
