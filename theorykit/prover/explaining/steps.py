"""Turns a checked proof into numbered lines, each after what it uses, below a line for the idea.

What is obvious is stated where it is used, and a run of restatements shares one line.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count

from theorykit.kernel.goal import Goal, InDomain, mirrored
from theorykit.kernel.rules.algebra import (
    Assumption,
    Bounds,
    Cases,
    Cite,
    Contradict,
    Evaluate,
    Have,
    Instance,
    Rearrange,
    Rewrite,
)
from theorykit.kernel.rules.calculus import Concave, Convex, Induction, Monotone
from theorykit.kernel.rules.facts import FACTS
from theorykit.kernel.rules.sums import Converges, SplitSum, Termwise
from theorykit.kernel.verdict import ABSURD, Inference
from theorykit.prover.explaining.document import Line, Prose, formulas, listed
from theorykit.prover.explaining.idea import idea
from theorykit.prover.explaining.notation import tidy
from theorykit.prover.explaining.reasons import Curve, is_sum_of, order_law, reason, simplified
from theorykit.prover.explaining.unfolding import Step, is_routine
from theorykit.terms import ZERO, Chain, Expr, Link, Node, Rel, Sum, children, rational, variables

_MAX_WITHOUT_IDEA = 2  # lines


def cited(proofs: Sequence[Inference]) -> tuple[str, ...]:
    """The facts of analysis that some proofs take from the table."""
    names: dict[str, None] = {}
    pending, seen = list(reversed(proofs)), set[Inference]()
    while pending:
        step = pending.pop()
        if step not in seen:
            seen.add(step)
            pending += reversed(step.because)
            if isinstance(step.rule, Cite) and FACTS[step.rule.name].is_notable:
                names[step.rule.name] = None
    return tuple(names)


def explain(
    goals: Sequence[Goal],
    proofs: Sequence[Inference],
    count: int = 0,
    labels: Mapping[Link, str] | None = None,
) -> list[Line]:
    """The lines of the proofs of some goals, with routine side conditions left out.

    They may follow `count` earlier lines, which gave some of the hypotheses these `labels`.
    """
    writer = _Writer(frozenset[str]().union(*(goal.names for goal in goals)), goals)
    writer.count, writer.labels = count, {Goal((), x): y for x, y in (labels or {}).items()}
    steps = list(map(Step, goals, proofs))
    for step in steps:
        if not step.goal.side and isinstance(step.rule, Assumption):
            writer.line(step.goal, ("this is a hypothesis",), 0)
        elif not (step.goal.side and is_routine(step.inference)):
            writer.write(step, 0)
    is_long = len(writer.lines) > _MAX_WITHOUT_IDEA
    outline = idea([step for step in steps if not step.goal.side]) if is_long else ()
    return [Line(outline, level=0)] * bool(outline) + writer.lines


class _Writer:
    def __init__(self, taken: frozenset[str], goals: Sequence[Goal]) -> None:
        self.claims = {goal.claim for goal in goals}
        letters = [letter for letter in "gfuvw" if letter not in taken]
        self.names = chain(letters, (f"g_{n}" for n in count(1) if f"g_{n}" not in taken))
        self.lines: list[Line] = []
        self.labels: dict[Goal, str] = {}
        self.count = 0

    def line(self, goal: Goal, why: Prose, level: int, lead: Prose = ()) -> Prose:
        self.count += 1
        self.labels[goal] = label = f"({self.count})"
        says = in_words(goal) if goal.claim in self.claims else _tidied(in_words(goal))
        self.lines.append(Line((*lead, *says), _tidied(why), level, label))
        return (label,)

    def write(self, step: Step, level: int, lead: Prose = ()) -> Prose:
        """Write a step after its parts, and return the words that refer to it."""
        if known := self._recall(step.goal):
            return known
        if isinstance(step.rule, Assumption):
            return "the hypothesis ", *in_words(step.goal)
        return self.line(step.goal, self._why(step, level), level, lead)

    def _why(self, step: Step, level: int) -> Prose:
        """Write the parts of a step, and of the restatements that it begins; return the reason."""
        before: list[Prose] = []  # what is done to the claim, outermost first
        after: list[Prose] = []  # what is done to the last statement to get the claim back
        needs: list[Prose] = []
        is_same = True  # whether a reader would take the statement at hand for the claim
        while True:
            rule, main = step.rule, step.main
            conditions = [p for p in step.parts if p.goal.side and not is_routine(p.inference)]
            needs += [self._part(step, part, level) for part in conditions]
            if isinstance(rule, Have) and _is_absurd_sum(step):
                facts = (self._mention(step, fact, level) for fact in main[0].main)
                total = main[0].goal.relation.lhs
                why: Prose = ("impossible: ", total, " is 0, yet positive as ", *listed(facts))
                break
            if isinstance(rule, Have):
                if not main[0].is_obvious:
                    self.write(main[0], level)
            elif isinstance(rule, Rewrite):
                (before if is_same else after).extend(self._rewriting(main[0], level))
            elif isinstance(rule, Instance):
                pairs = zip(rule.letters, rule.values, strict=True)
                values = formulas(Rel(x, "=", value) for x, value in pairs)
                source = self._part(step, main[0], level)
                why = _derived((*source, " with ", *values), before, after)
                break
            elif isinstance(rule, Rearrange) and not isinstance(main[0].rule, Bounds | Evaluate):
                is_unscaled = rational(rule.scale) in (1, -1)
                after.append(("rearrange",) if is_unscaled else ("multiply by ", rule.scale))
                is_same = False
            elif law := order_law(rule):
                after.append((law[0],))
                is_same = False
            else:
                why = (*_in_turn(before), *[": "] * bool(before), *self._reason(step, level))
                break
            step = main[-1]
            if self._is_known(step) or not (is_same or _restates(step)):
                why = _derived(self.write(step, level), before, after)
                break
        return (*why, "; it needs ", *listed(dict.fromkeys(needs))) if needs else why

    def _is_known(self, step: Step) -> bool:
        return isinstance(step.rule, Assumption) or bool(self._recall(step.goal))

    def _rewriting(self, equation: Step, level: int) -> list[Prose]:
        """Return the words for the use of an equation, or none if it is a change of notation."""
        rules = [step.rule for step in (equation, *equation.main)]
        if any(isinstance(rule, SplitSum) for rule in rules):
            return [("split the sum",)]
        if isinstance(equation.rule, Termwise) and is_routine(equation.main[0].inference):
            return []
        return [("use ", *self._mention(equation, equation, level))]

    def _reason(self, step: Step, level: int) -> Prose:
        """Write the main parts of a step that is more than a restatement, and return its reason."""
        rule, main = step.rule, step.main
        if isinstance(rule, Rearrange):
            facts = [part for part in main[0].main if not _is_evident(part)]
            uses = [self._mention(step, part, level) for part in facts]
            if is_sum_of(rule, [part.goal.relation for part in facts]):
                return "add ", *listed(uses)
            return simplified(rule, step.goal.relation, uses)
        if isinstance(rule, Monotone | Convex | Concave):
            curve = Curve(rule, step.goal.relation, next(self.names))
            self.lines.append(Line(curve.definition, level=level))
            return curve.reason(
                [
                    () if p.is_obvious and p is not main[-1] else self._part(step, p, level, lead)
                    for p, lead in zip(main, curve.leads, strict=True)
                ]
            )
        if isinstance(rule, Cases | Induction):
            return reason(rule, [self._part(step, part, level) for part in main])
        if isinstance(rule, Converges) or (
            isinstance(rule, Termwise) and step.goal.relation.sign == "="
        ):
            main = [part for part in main if not is_routine(part.inference)]
        elif isinstance(rule, Bounds | Cite):
            main = [part for part in main if not _is_evident(part)]
        return reason(rule, [self._mention(step, part, level) for part in main])

    def _mention(self, step: Step, part: Step, level: int) -> Prose:
        """Return the claim of a subgoal if it is obvious; otherwise write it, and refer to that."""
        if part.is_obvious:
            return self._recall(part.goal) or in_words(part.goal)
        return self._part(step, part, level)

    def _part(self, step: Step, part: Step, level: int, lead: Prose = ()) -> Prose:
        """Write a subgoal, under a heading if it has hypotheses of its own."""
        rule, new = step.rule, [x for x in part.goal.given if x not in step.goal.given]
        opening = "Case " if isinstance(rule, Cases) else "For "
        if isinstance(rule, Induction):
            opening, new = "Suppose ", [Rel(rule.variable, ">=", rule.base), step.goal.relation]
            new = new if step.goal.claim in part.goal.given else []
        elif isinstance(rule, Monotone | Convex | Concave):
            new = [x for x in part.goal.given if rule.variable.name in variables(x)]
        elif isinstance(rule, Rewrite):
            new = []
        elif isinstance(rule, Instance):  # to have a sign is to differ from 0
            signed = (y for x in new for y in children(x) if _has_sign(y, new))
            idle = {Rel(y, "!=", ZERO) for y in signed}
            new = [x for x in new if x not in idle]
        if not new or self._is_known(part):
            return self.write(part, level, lead)
        self.lines.append(Line((opening, *formulas(_joined(new)), ":"), level=level))
        return self.write(part, level + 1, lead)

    def _recall(self, goal: Goal) -> Prose:
        """The label of an earlier line that says the same under no more hypotheses."""
        claims = [goal.claim, *([mirrored(goal.claim)] if isinstance(goal.claim, Rel) else [])]
        for earlier, label in self.labels.items():
            if earlier.claim in claims and set(earlier.given) <= set(goal.given):
                return (label,)
        return ()


def _has_sign(term: Expr, given: Sequence[Link]) -> bool:
    return Rel(ZERO, "<", term) in given or Rel(term, ">", ZERO) in given


def _tidied(prose: Prose) -> Prose:
    return tuple(tidy(x) if isinstance(x, Node) else x for x in prose)


def _restates(step: Step) -> bool:
    """Whether a step only turns its claim into one other."""
    if isinstance(step.rule, Rearrange):
        return not isinstance(step.main[0].rule, Bounds | Evaluate)
    return isinstance(step.rule, Have | Rewrite | Instance) or bool(order_law(step.rule))


def _is_absurd_sum(step: Step) -> bool:
    """Whether a lemma says, by the signs of its terms, that a sum which is 0 is positive."""
    lemma, rest = step.main
    if not (isinstance(lemma.rule, Bounds) and lemma.main and isinstance(rest.rule, Contradict)):
        return False
    vanishes = rest.main[0].rule
    is_zero = isinstance(vanishes, Rearrange) and vanishes.to == Rel(ZERO, ">=", ZERO)
    return is_zero and lemma.goal.claim == rest.rule.hypothesis == Rel(
        lemma.goal.relation.lhs, ">", ZERO
    )


def _in_turn(moves: Sequence[Prose]) -> Prose:
    """Return some moves as a list, without repeating the verb."""
    before = ((), *moves)
    return listed(
        x[1:] if x[:1] == y[:1] and x[1:] else x for x, y in zip(moves, before, strict=False)
    )


def _derived(source: Prose, before: list[Prose], after: list[Prose]) -> Prose:
    """Return the words that lead from a source to a claim. The moves are given outermost first."""
    moves = list(dict.fromkeys(reversed([*before, *after])))
    moves = [move for move in moves if move != ("rearrange",)] or moves
    if moves == [("rearrange",)]:
        return "rearrange ", *source
    return "from ", *source, *[": "] * bool(moves), *_in_turn(moves)


def _is_evident(step: Step) -> bool:
    """Whether a condition is too plain to be mentioned."""
    return isinstance(step.rule, Evaluate) or (isinstance(step.rule, Bounds) and not step.main)


def in_words(goal: Goal) -> Prose:
    """What a goal claims."""
    claim = goal.claim
    if isinstance(claim, InDomain):
        return claim.term, " converges" if isinstance(claim.term, Sum) else " is defined"
    return ("the hypotheses contradict each other",) if claim == ABSURD else (claim,)


def _joined(links: list[Link]) -> Iterator[Node]:
    """The links, with `x > a` and `x < b` written as `a < x < b`."""
    while links:
        first, *links = links
        second = links[0] if links else None
        if isinstance(first, Rel) and isinstance(second, Rel) and first.lhs == second.lhs:
            low, high = sorted((first, second), key=lambda bound: "<" in bound.sign)
            if ">" in low.sign and "<" in high.sign:
                links.pop(0)
                yield Chain((mirrored(low), high))
                continue
        yield first
