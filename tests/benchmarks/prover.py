"""Decides the labelled claims with theorykit, SymPy and z3, and prints a Markdown table.

    pip install z3-solver
    python tests/benchmarks/prover.py [--no-peers] [FILE.jsonl ...]

The peers are asked about the true claims alone, each in a child process with a time limit. They
are not asked to show that a claim is defined, which is to their advantage.
"""

import argparse
import json
import multiprocessing
import statistics
import time
from functools import reduce
from pathlib import Path

import sympy

import theorykit as tk
from theorykit.terms import Call, IsInt, Num, Var, links, rational

CASES = Path(__file__).parents[1] / "prover"
VERDICTS = {"true": "proved", "false": "refuted", "undefined": "undefined", "vacuous": "vacuous"}
PEER_SECONDS = 3
COMPARE = {
    "=": "__eq__",
    "!=": "__ne__",
    "<": "__lt__",
    "<=": "__le__",
    ">": "__gt__",
    ">=": "__ge__",
}


def parts(*texts):
    return [link for text in texts for link in links(tk.parse(text).tree)]


def by_sympy(case):
    """Simplify under the signs of the symbols, then `ask`, then solve a claim in one variable."""
    given = [tk.Formula(link).sympy() for link in parts(*case["given"])]
    relations = [g for g in given if g.is_Relational]
    symbols = {}
    for symbol in set().union(
        *(tk.parse(t).sympy().free_symbols for t in [case["claim"], *case["given"]])
    ):
        own = [g for g in relations if g.free_symbols == {symbol}]
        span = sympy.Intersection(sympy.Reals, *(g.as_set() for g in own))
        flags = {
            "positive": span.is_subset(sympy.Interval.open(0, sympy.oo)),
            "nonnegative": span.is_subset(sympy.Interval(0, sympy.oo)),
            "integer": IsInt(Var(symbol.name)) in parts(*case["given"]),
        }
        symbols[symbol] = (
            sympy.Symbol(symbol.name, real=True, **{k: True for k in flags if flags[k]}),
            span,
        )
    values = [
        (g.lhs, g.rhs) for g in reversed(relations) if isinstance(g, sympy.Eq) and g.lhs.is_Symbol
    ]
    signed = {old: new for old, (new, _) in symbols.items()}

    def proves(claim):
        gap = (claim.lhs - claim.rhs).subs(values).subs(signed).doit()
        if any(claim.func(tidy(gap), 0) == sympy.true for tidy in (sympy.factor, sympy.simplify)):
            return True
        if len(symbols) == 1 and claim.free_symbols:
            ((x, (_, span)),) = symbols.items()
            if span.is_subset(sympy.solveset(claim, x, span)):
                return True
        return sympy.ask(claim, sympy.And(*relations)) is True

    return all(proves(tk.Formula(link).sympy()) for link in parts(case["claim"]))


def by_z3(case):
    """Nonlinear real arithmetic; a function that z3 lacks is left uninterpreted."""
    import z3

    def term(x):
        if isinstance(x, Num):
            return z3.RealVal(str(x.value))
        if not isinstance(x, Call):
            return z3.Real(str(tk.Formula(x)))
        a, b = term(x.args[0]), term(x.args[-1])
        power = rational(x.args[-1])
        if x.op == "^" and power is not None and power.denominator == 1 and abs(power) < 40:
            product = reduce(lambda p, _: p * a, range(abs(int(power))), z3.RealVal(1))
            return product if power >= 0 else 1 / product
        known = {
            "+": lambda: a + b,
            "-": lambda: a - b,
            "*": lambda: a * b,
            "/": lambda: a / b,
            "^": lambda: a**b,
            "neg": lambda: -a,
            "sqrt": lambda: z3.Sqrt(a),
            "abs": lambda: z3.If(a < 0, -a, a),
            "min": lambda: z3.If(a < b, a, b),
            "max": lambda: z3.If(a < b, b, a),
            "floor": lambda: z3.ToReal(z3.ToInt(a)),
            "ceil": lambda: -z3.ToReal(z3.ToInt(-a)),
        }
        return known.get(x.op, lambda: z3.Function(x.op, *[z3.RealSort()] * 3)(a, b))()

    def formula(link):
        if isinstance(link, IsInt):
            return z3.IsInt(term(link.value))
        return getattr(term(link.lhs), COMPARE[link.sign])(term(link.rhs))

    solver = z3.Solver()
    solver.add(
        *map(formula, parts(*case["given"])), z3.Not(z3.And(*map(formula, parts(case["claim"]))))
    )
    return solver.check() == z3.unsat


def peer_proves(peer, case):
    with multiprocessing.Pool(1) as pool:
        try:
            return pool.apply_async(peer, (case,)).get(PEER_SECONDS)
        except Exception:  # a time-out or an error is no proof
            return False


def row(path, with_peers):
    cases = [json.loads(line) for line in path.open()]
    times, right, wrong = [], {True: 0, False: 0}, 0
    for case in cases:
        start = time.process_time()
        verdict = tk.prove(case["claim"], case["given"]).verdict
        times.append(time.process_time() - start)
        right[case["truth"] == "true"] += verdict == VERDICTS[case["truth"]]
        wrong += verdict not in ("unknown", VERDICTS[case["truth"]])
        if verdict != VERDICTS[case["truth"]]:
            print(f"<!-- {case['id']} is {verdict}: {case['claim']} -->", flush=True)
    true = [case for case in cases if case["truth"] == "true"]
    peers = [
        sum(peer_proves(peer, c) for c in true) if with_peers else "" for peer in (by_sympy, by_z3)
    ]
    caught = f"{right[False]} of {len(cases) - len(true)}"
    timing = f"{statistics.median(times):.2f} s", f"{max(times):.1f} s"
    return [f"`{path.name}`", len(true), right[True], *peers, caught, wrong, *timing]


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("files", nargs="*", type=Path, default=sorted(CASES.glob("*.jsonl")))
    parser.add_argument("--no-peers", action="store_true")
    arguments = parser.parse_args()
    header = [
        "Claims",
        "True",
        "theorykit",
        "SymPy",
        "z3",
        "Others caught",
        "Wrong",
        "Median",
        "Slowest",
    ]
    rows = [row(path, not arguments.no_peers) for path in arguments.files]
    for cells in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, cells)), "|")
