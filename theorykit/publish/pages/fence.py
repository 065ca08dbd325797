"""Runs the lines of a `theorykit` fence, and returns a passage of the page for each claim."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from theorykit import catalog, theorems
from theorykit.errors import InputError, TheorykitError
from theorykit.formula.formula import Formula
from theorykit.kernel.verdict import Verdict
from theorykit.metrics.exact import shown
from theorykit.notes.sources.blocks import FENCE_WORDS
from theorykit.prover.explaining.document import Line, Prose, formulas
from theorykit.prover.result import Result
from theorykit.prover.solving.solve import solve
from theorykit.prover.statement import read_given
from theorykit.proving import prove
from theorykit.publish.equations.equation import is_name, read_values, show
from theorykit.targets import is_target, load

_SHOW = re.compile(r"(?P<name>.+?)(?: as (?P<symbol>\S+))?(?: at (?P<values>.*=.*))?")


@dataclass(frozen=True)
class Passage:
    """A displayed formula in LaTeX, with what is said before and after it, and a folded proof."""

    kind: str
    lead: Prose
    latex: str
    after: tuple[Line, ...] = ()
    proof: tuple[Line, ...] = ()


def run(lines: Sequence[str]) -> list[Passage]:
    """Return the passages for the lines of a fence. An error quotes the line that failed."""
    texts = [" ".join(line.split()) for line in lines]
    commands = [text.partition(" ")[::2] for text in texts if text and not text.startswith("#")]
    if not commands:
        raise InputError("the fence is empty; add a line such as `show tpr`")
    passages: list[Passage] = []
    given: list[Formula] = []
    for place, (word, rest) in enumerate(commands):
        later = [word for word, _ in commands[place + 1 :]]
        try:
            if word not in FENCE_WORDS or not rest:
                raise InputError(f"a line is one of {', '.join(FENCE_WORDS)}, and then its subject")
            if word == "given":
                if not {*later} - {"given", "show", "theorem"}:
                    raise InputError("no claim follows; put `given` above the lines that need it")
                given += read_given(rest)
            elif word == "show":
                passages.append(_show(rest))
            elif word == "theorem":
                passages.append(_theorem(theorems.theorem(rest)))
            elif word == "prove":
                passages.append(_proved(_decided(rest, given, Verdict.PROVED)))
            elif word == "refute":
                result = _decided(rest, given, Verdict.REFUTED, Verdict.UNDEFINED)
                passages += _refuted(result, with_repair="prove" not in later)
            else:
                passages.append(_solved(rest, given))
        except TheorykitError as error:
            raise InputError(f"`{f'{word} {rest}'.strip()}`: {error}") from None
    return passages


def _show(text: str) -> Passage:
    parts = _SHOW.fullmatch(text)
    assert parts  # any text is a name
    name = parts["name"]
    if not is_target(name) and not is_name(name):  # a formula here would go unchecked
        raise InputError(
            f"{shown(name)} is not a name in the catalog or a module:function; "
            "for a formula, use `prove`"
        )
    subject = load(name) if is_target(name) else catalog.lookup(name)
    equation = show(subject, read_values(parts["values"] or ""), symbol=parts["symbol"])
    after = (Line((*equation._conditions(), ".")),) if equation.given else ()
    return Passage("formula", (), equation.latex(), after)


def _decided(claim: str, given: Sequence[Formula], *wanted: Verdict) -> Result:
    result = prove(claim, given)
    if result.verdict not in wanted:
        raise InputError(f"the claim is not {wanted[0]}\n{result.text()}")
    return result


def _supposing(given: Sequence[Formula]) -> Prose:
    return (" Given ", *formulas(f.tree for f in given), ":") if given else ()


def _proved(result: Result, label: str = "Proved.") -> Passage:
    assert result.proof
    lead = (label, *_supposing(result.given))
    return Passage("proved", lead, result.claim.latex(), (), tuple(result.proof._lines()))


def _theorem(theorem: theorems.Theorem) -> Passage:
    lead = (f"{theorem.title}.", *_supposing(theorem.given))
    return Passage("proved", lead, theorem.statement.latex(), (), tuple(theorem._proof_lines()))


def _refuted(result: Result, with_repair: bool) -> Iterator[Passage]:
    label = "False." if result.verdict == Verdict.REFUTED else "Not always defined."
    lead = (label, *_supposing(result.given))
    yield Passage(
        "refuted", lead, result.claim.latex(), (Line(_sentence(result._why)), *result._detail)
    )
    if with_repair and (repair := result.repair()):
        yield _proved(repair, "Repaired.")


def _solved(text: str, given: Sequence[Formula]) -> Passage:
    relation, _, unknown = text.rpartition(" for ")
    if not relation:
        raise InputError("name the unknown, as in `solve 2*n >= 1 for n`")
    solution = solve(relation, unknown, given)
    label, arrow = "Solved.", r"\iff"
    if not solution.equivalent:
        label, arrow = "Solved, for a sufficient condition only.", r"\impliedby"
    latex = rf"{solution.original.latex()} \quad{arrow}\quad {solution.relation.latex()}"
    steps = tuple(line for line in solution._lines() if line.level is not None)
    return Passage("solved", (label, *_supposing(solution.given)), latex, steps)


def _sentence(prose: Prose) -> Prose:
    first, *rest = prose
    return (first[:1].upper() + first[1:] if isinstance(first, str) else first, *rest, ".")
