"""Claims about arrays, and a test of soundness on changed copies of them."""

import random
from collections import Counter
from pathlib import Path

from theorykit.errors import InputError, ProofError
from theorykit.formula.formula import Formula
from theorykit.kernel.verdict import check_proof
from theorykit.prover.general.engine import Prover
from theorykit.prover.general.tactics import TACTICS
from theorykit.prover.matrices.parts import parts
from theorykit.prover.matrices.search import reduced
from theorykit.prover.statement import general_problem, read_all
from theorykit.terms import Apply, Call, Num, Var, call, mapped, number, proposition, walk
from theorykit.terms.shapes import Shapes, declarations
from theorykit.worlds import Outcome, Trial

SWAPS = {"+": "-", "-": "+", "<=": "<", "<": ">", ">=": "<=", ">": "<", "pd": "psd"}
SWAPS |= {"psd": "symmetric", "trace": "det", "smooth": "strongly_convex", "exp": "tanh"}


def claims(name):
    """Yield each claim of a file with its hypotheses, as text."""
    for line in (Path(__file__).parent / name).read_text(encoding="utf-8").splitlines():
        if line.startswith("given "):
            given = line.removeprefix("given ")
        elif line and not line.startswith("#"):
            claim, _, own = line.partition("; ")
            yield claim, f"{given}, {own}"


def _changed(rng, statement, shapes):
    """Return a statement with one part, or every copy of one letter, changed."""
    found = list(parts(statement, shapes))
    part = rng.choice(found)
    term, alike = (
        part.term,
        [x.term for x in found if x.shape == part.shape and x.around == part.around],
    )
    letters = [x for x in alike if isinstance(x, Var | Apply)] or [term]
    ways = [rng.choice(letters), 2 * term, -term, term + rng.choice(letters)]
    ways += [call(op, term) for op in ("transpose", "inv")] + [call("@", term, rng.choice(alike))]
    if isinstance(term, Num):
        ways = [number(term.value + 1), number(0)]
    elif isinstance(term, Call) and term.args:
        ways += 2 * [Call(SWAPS.get(term.op, term.op), term.args), Call(term.op, term.args[::-1])]
        ways += [term.args[0]]
    new, copies = rng.choice(ways), [x for x in walk(statement) if x == term]
    left = [rng.randrange(len(copies))] if rng.random() < 0.5 else None

    def put(inner):
        if inner != term:
            return mapped(inner, put)
        if left is None:
            return new
        left[0] -= 1
        return new if left[0] == -1 else inner

    return put(statement)


def mutant(rng, claim, given):
    """Return a well-shaped problem with a changed claim, or a changed or missing hypothesis."""
    formula, formulas = read_all(claim, given)
    statements = [proposition(x.tree) for x in (formula, *formulas)]
    shapes = Shapes(statements[1:])
    said = [k for k, x in enumerate(statements) if k and not any(declarations([x]))]
    while True:
        new = list(statements)
        try:
            for k in rng.choices([0, 0, 0, *said], k=rng.choice((1, 1, 2))):
                is_dropped = k and rng.random() < 0.5
                new[k] = call("true") if is_dropped else _changed(rng, new[k], shapes)
            problem = general_problem(new[0], new[1:], rng.random() < 0.7)
            if new != statements and problem.goal and all(map(_reads_back, new)):
                return problem
        except (InputError, ProofError, ValueError):
            pass


def _reads_back(statement):
    return bool(read_all(str(Formula(statement)), ()))


def trial(seeds, depth=0):
    """Search for proofs of some mutants with no screening, and try each proved one in worlds.

    Return the counts, and the proved claims that fail.
    """
    corpus, counts, wrong = list(claims("claims.txt")), Counter(), []
    for seed in seeds:
        rng = random.Random(seed)
        problem = mutant(rng, *rng.choice(corpus))
        counts["claims"] += 1
        if proof := reduced(Prover(TACTICS, 150, screen=False), problem.goal, depth):
            check_proof(problem, (proof,))
            worlds = Trial(problem.claim, problem.given)
            outcome = Outcome.UNCLEAR if worlds.unmet else worlds.confirm(problem.claim).outcome
            counts[f"proved and {outcome}"] += 1
            if outcome == Outcome.FAILS:
                wrong.append((seed, *(str(Formula(x)) for x in (problem.claim, *problem.given))))
    return counts, wrong
