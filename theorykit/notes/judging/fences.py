"""Checks the `prove` and `refute` lines of a `theorykit` fence. Nothing in it is imported."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from theorykit.errors import TheorykitError
from theorykit.formula.formula import Formula, read
from theorykit.notes.finding import Finding, Outcome
from theorykit.notes.oracle import Oracle
from theorykit.notes.sources.blocks import FENCE_WORDS, Fence
from theorykit.notes.sources.places import Place
from theorykit.prover.questions import Question
from theorykit.prover.statement import read_all, read_given


def judge_fence(fence: Fence, oracle: Oracle) -> Iterator[Finding]:
    """Yield a finding for each claim of a fence, and for each line that cannot be read."""
    given: list[Formula] = []
    for place, line in fence.lines:
        word, _, rest = " ".join(line.split()).partition(" ")
        try:
            if word == "given":
                given += read_given(rest)
            elif word in ("prove", "refute"):
                claim, hypotheses = read_all(rest, given)
                question = Question(claim.tree, tuple(x.tree for x in hypotheses))
                yield _claim(place, line, question, word == "prove", oracle)
            elif word not in FENCE_WORDS and not word.startswith("#"):
                reason = f"a line is one of {', '.join(FENCE_WORDS)}, and then its subject"
                yield _finding(place, line, Outcome.UNKNOWN, reason)
        except TheorykitError as error:
            yield _finding(place, line, Outcome.UNKNOWN, f"cannot read it: {error}".splitlines()[0])
            if word == "given":
                return


def _claim(place: Place, line: str, question: Question, is_true: bool, oracle: Oracle) -> Finding:
    ruling = oracle.prove(question)
    outcome, reason = Outcome(ruling.verdict), ruling.reason
    if not is_true and outcome in (Outcome.REFUTED, Outcome.UNDEFINED):
        outcome, reason = Outcome.PROVED, f"it fails, as the fence says: {reason}"
    elif not is_true and outcome is Outcome.PROVED:
        outcome, reason = Outcome.REFUTED, "the fence says that it fails, but it is proved"
    return replace(
        _finding(place, line, outcome, reason),
        read_as=str(read(question.claim)),
        counterexample=ruling.point,
        question=question if is_true and outcome is Outcome.PROVED else None,
        effort=2,
    )


def _finding(place: Place, line: str, outcome: Outcome, reason: str) -> Finding:
    text, code = line.strip(), "wrong-step" if outcome.is_error else None
    span = (place.column, place.line, place.column + len(text))
    found = Finding(place.file, place.line, place.cell, *span, text, None, outcome, reason)
    return replace(found, code=code, sign_column=place.column)
