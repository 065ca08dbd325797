"""Terms of known sign, and the proof that a gap is a combination of them.

The weights come from an exact linear program whose rows are the monomials of the normal form.
By Farkas's lemma that decides every claim that is linear in those monomials.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from theorykit.kernel.goal import Goal, gap, negated
from theorykit.kernel.normal_form.ratio import UNIT, Ratio, polynomial
from theorykit.kernel.rules.algebra import Bounds, Cases, Contradict, Evaluate, Have, Rearrange
from theorykit.kernel.values import fraction
from theorykit.prover.algebra.expressions import Form, assemble
from theorykit.prover.algebra.simplex import nonnegative_weights
from theorykit.prover.search.engine import Plan
from theorykit.prover.tactics.logic import ASSUMED
from theorykit.terms import ZERO, Expr, Link, Rel, Sign, number, variables


@dataclass(frozen=True)
class Signed:
    """`ratio sign 0`, where the ratio is the product of `factors` and the sign follows from theirs.

    `facts` are what interval arithmetic must be told to see that, each with a plan or with None.
    """

    factors: tuple[Expr, ...]
    ratio: Ratio
    sign: Sign
    facts: tuple[tuple[Rel, Plan | None], ...] = ()

    def times(self, other: Signed, form: Form) -> Signed:
        """Return the product of two terms."""
        signs = {self.sign, other.sign}
        sign: Sign = "=" if "=" in signs else ">=" if ">=" in signs else ">"
        ratio = form.reduce(self.ratio * other.ratio)
        form.meter(3 + 4 * len(form.relations))
        return Signed(self.factors + other.factors, ratio, sign, self.facts + other.facts)


POSITIVE_NUMBER = Signed((), UNIT, ">")
Weighted = Sequence[tuple[Fraction, Signed]]


def stated(link: Rel, form: Form, proof: Plan | None = ASSUMED) -> Signed:
    """Return what a comparison says. One of the form `a != b` makes a square positive."""
    term, sign = gap(link)
    if sign == "!=":
        fact = Rel(term**2, ">", ZERO)
        return Signed((fact.lhs,), form.read(fact.lhs), ">", ((fact, None),))
    return Signed((term,), form.read(term), sign, ((link, proof),))


def square(ratio: Ratio, form: Form) -> Signed:
    """Return the square of a ratio."""
    if ratio.constant:
        return POSITIVE_NUMBER
    return Signed((form.tree(ratio) ** 2,), form.reduce(ratio * ratio), ">=")


def connected(given: Iterable[Link], names: frozenset[str]) -> list[Rel]:
    """Return the comparisons that some chain of shared variables ties to the names."""
    links, size = [link for link in given if isinstance(link, Rel)], -1
    while len(names) != size:
        size = len(names)
        names = names.union(*(variables(link) for link in links if variables(link) & names))
    return [link for link in links if variables(link) & names]


def vectors(ratios: Sequence[Ratio], form: Form) -> list[dict[Hashable, Fraction]]:
    """Return the coefficients of the numerators of some ratios, over one denominator."""
    common = UNIT
    for ratio in ratios:
        if not ratio.bottom.is_one():
            common *= polynomial((ratio * common).bottom)
    tops = [ratio.top if common is UNIT else (ratio * common).top for ratio in ratios]
    form.meter(sum(2 + len(top) for top in tops))
    return [{tuple(map(int, key)): fraction(c) for key, c in top.terms()} for top in tops]


def contradiction_among(terms: Sequence[Signed], form: Form) -> Weighted | None:
    """Return weights under which some terms add up to 0, though their signs make that positive."""
    columns: list[Mapping[Hashable, Fraction]] = []
    sources: list[tuple[int, Signed]] = []
    for term, vector in zip(
        terms, vectors([form.reduce(t.ratio) for t in terms], form), strict=True
    ):
        columns.append(vector | {"strict": Fraction(1)} if term.sign == ">" else vector)
        sources.append((1, term))
        if term.sign == "=":
            columns.append({key: -c for key, c in vector.items()})
            sources.append((-1, term))
    weights = nonnegative_weights(columns, {"strict": Fraction(1)}, form.meter)
    if weights is None:
        return None
    least = min(weights.values())
    return [(c / least * sources[j][0], sources[j][1]) for j, c in weights.items()]


def plainly(weighted: Weighted, sign: Sign) -> tuple[Rel, Plan]:
    """Return the comparison of a combination with 0, and its proof from the signs of its terms."""
    total = assemble([(c, list(_powers(term.factors)), []) for c, term in weighted])
    facts = dict(fact for _, term in weighted for fact in term.facts)
    return Rel(total, sign, ZERO), Plan(Bounds(tuple(facts)), tuple(facts.values()))


def by_contradiction(
    goal: Goal,
    weighted: Weighted,
    denial: Signed | None,
    form: Form,
    restate: Callable[[Rel, Plan], Plan] | None = None,
) -> Plan:
    """Return a proof of a goal from a contradiction, in which the claim's denial may take part.

    If the denial stands there only by itself, the proof is direct: the gap is the other terms.
    If they are only a multiple of the gap, `restate` must make the step to them.
    """
    signs = tuple(form.facts)
    uses = [(c, t) for c, t in weighted if denial and denial.facts[0] in t.facts]
    if [term for _, term in uses] == [denial]:
        rest = [(c / uses[0][0], term) for c, term in weighted if term != denial]
        claim, proof = plainly(rest, gap(goal.relation)[1])
        return restate(claim, proof) if restate else Plan(Rearrange(claim, facts=signs), (proof,))
    absurd, proof = plainly(weighted, ">")
    vanishes = Plan(Rearrange(Rel(ZERO, ">=", ZERO), facts=signs), (Plan(Evaluate()),))
    plan = Plan(Have(absurd), (proof, Plan(Contradict(absurd), (vanishes,))))
    return Plan(Cases(goal.relation), (ASSUMED, plan)) if uses else plan


def denial_of(goal: Goal, form: Form) -> Signed | None:
    """Return what is known where the claim fails, if that is an inequality."""
    claim = goal.claim
    is_inequality = isinstance(claim, Rel) and claim.sign not in ("=", "!=")
    return stated(negated(goal.relation), form) if is_inequality else None


def _powers(factors: tuple[Expr, ...]) -> Iterator[Expr]:
    for factor in dict.fromkeys(factors):
        yield factor if (n := factors.count(factor)) == 1 else factor ** number(n)
