"""What the oracle makes of goals, and of the goals that a rule leaves."""

from contextlib import suppress
from fractions import Fraction
from itertools import product

from tests.kernel import oracle
from tests.kernel.sampling import admitted, hypotheses, points, tree
from theorykit.kernel.goal import Goal, InDomain
from theorykit.kernel.rules.algebra import Instance
from theorykit.terms import Expr, IsInt, Sum, Var, number, replace

INDICES = sorted(range(-30, 45), key=abs)
LANDMARKS = [Fraction(c, 2) for c in (0, 2, -2, 1, 4, -1, -4, 3, 6, 8, 80, -80, 400)]
STRIDES = [Fraction(1), *(Fraction(j, 16) for j in range(1, 16)), Fraction(1, 10**4)]


def goal(text):
    """A goal from `hypothesis; ... |- claim`. A claim that is a term asks for its domain."""
    given, _, claim = text.rpartition("|-")
    claim = tree(claim.strip())
    return Goal(hypotheses(given), InDomain(claim) if isinstance(claim, Expr) else claim)


def fails_at(goal, point):
    """Whether the hypotheses hold and the claim is defined and false."""
    if not admitted(goal.given, point):
        return False
    if not isinstance(goal.claim, InDomain):
        return oracle.truth(goal.claim, point) is False
    term = goal.claim.term
    parts = (
        (Sum(term.body, term.index, term.lo, term.lo + 20),) if isinstance(term, Sum) else term.args
    )
    return all(oracle.is_defined(x, point) for x in parts) and not oracle.is_defined(term, point)


def is_seen_to_fail(goal, point):
    with suppress(oracle.Unsure):
        return fails_at(goal, point)


def failure(rng, goal, tries):
    """A point at which a goal is not valid, if one is found."""
    found = points(rng, goal.given, goal.names, tries)
    return next((point for point in found if is_seen_to_fail(goal, point)), None)


def some_premise_fails(goal, rule, premises, point):
    """Whether a premise is seen to fail, at a point or on a line that the rule follows."""
    walks = [_walk(goal, rule, premise, point) for premise in premises]
    while walks:  # all advance together, since most will find nothing
        truths = [next(walk, "ended") for walk in walks]
        if True in truths:
            return True
        walks = [walk for walk, truth in zip(walks, truths, strict=True) if truth != "ended"]
    return False


def _walk(goal, rule, premise, point):
    new = {link.value for link in set(premise.given) - set(goal.given) if isinstance(link, IsInt)}
    indices = {x.name for x in new if isinstance(x, Var)} | (premise.names - point.keys())
    lines = dict.fromkeys(indices, INDICES)
    if (x := getattr(rule, "variable", None)) and x.name in premise.names:
        here = point[x.name] if isinstance(point[x.name], Fraction) else 0
        on_the_way = (here + (c - here) * t for t in STRIDES for c in LANDMARKS)
        is_integer = IsInt(x) in premise.given
        lines[x.name] = [point[x.name], *(INDICES if is_integer else on_the_way)]
    if isinstance(rule, Instance) and premise.claim == rule.general:
        fixed = {Var(name): number(value) for name, value in point.items()}
        pairs = zip(rule.letters, rule.values, strict=True)
        with suppress(oracle.NoValue):
            yield is_seen_to_fail(premise, point | {x.name: replace(y, fixed) for x, y in pairs})
    for values in product(*lines.values()):
        yield is_seen_to_fail(premise, {**point, **dict(zip(lines, values, strict=True))})
