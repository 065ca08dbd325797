"""One sentence that says how a proof goes, read from its claim downwards."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from theorykit.kernel.goal import mirrored
from theorykit.kernel.rules.algebra import Bounds, Cases, Cite, Instance, Subdivide
from theorykit.kernel.rules.calculus import Concave, Convex, Induction, Monotone
from theorykit.kernel.rules.facts import FACTS
from theorykit.kernel.rules.sums import Differences, Telescope, Termwise
from theorykit.prover.explaining.document import Prose, listed
from theorykit.prover.explaining.reasons import order_law
from theorykit.prover.explaining.unfolding import Step
from theorykit.terms import Rel, Sum

_MAX_PHRASES = 4


def idea(steps: Sequence[Step]) -> Prose:
    """Return the first few moves of some proofs that are more than algebra, or nothing."""
    found: dict[object, Prose] = {}
    for step in (below for top in steps for below in top.descendants()):
        for phrase in _phrases(step):
            found.setdefault(phrase[0], phrase)
    phrases = list(islice(found.values(), _MAX_PHRASES))
    return ("Idea: ", *listed(phrases, ", then "), ".") if phrases else ()


def _phrases(step: Step) -> Iterator[Prose]:
    """Yield what a step does. A phrase whose first words were met before is left out."""
    rule = step.rule
    match rule:
        case Cite(name) if FACTS[name].is_notable:
            yield (f"use {'' if name[0].isupper() else 'the '}{name.partition(',')[0]}",)
        case Cite() if law := order_law(rule):
            yield (law[1],)
        case Cases(test) if not any(part.is_obvious for part in step.main):
            yield "take cases on ", test
        case Instance(_, _, letters, values):
            yield "write ", *listed((x, " for ", y) for x, y in zip(letters, values, strict=True))
        case Monotone(x, start):
            yield "show that the gap between the sides grows as ", x, " leaves ", start.rhs
        case Convex(x, at):
            yield "show that the gap between the sides is convex, and least at ", Rel(x, "=", at)
        case Concave(x):
            yield "show that the gap between the sides is concave in ", x
        case Induction(n):
            yield "use induction on ", n
        case Subdivide(x):
            yield "cut the range of ", x, " into pieces"
        case Telescope() | Differences():
            yield ("telescope the sum",)
        case Termwise() if step.goal.relation.sign != "=":
            yield ("compare the sums",)
        case Bounds(facts):
            for fact in (f if "<" in f.sign else mirrored(f) for f in facts[:1]):
                if isinstance(fact.lhs, Sum) and isinstance(fact.rhs, Sum):
                    yield "compare the sums", ", bounding the given one by ", fact.rhs
