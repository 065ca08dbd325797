"""The one way from the notes to the prover, and the memory of all that was worked out for them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from theorykit.files import digest
from theorykit.formula.formula import read
from theorykit.kernel.verdict import Verdict
from theorykit.prover import questions
from theorykit.prover.explaining.document import Document
from theorykit.prover.prove import DEFAULT_BUDGET, prove
from theorykit.prover.questions import Question
from theorykit.terms import Node

#: What `json.loads` returns: None, booleans, numbers, strings, lists, and dicts keyed by strings.
JSON: TypeAlias = Any


class Support(NamedTuple):
    """What a proof leans on: the places of some hypotheses, and assumptions in words.

    `assumes` are those of any proof, and `conditions` those that may well be false.
    """

    uses: list[int]
    assumes: list[str]
    conditions: list[str]


class Ruling(NamedTuple):
    """One of the prover's five verdicts, with its reason and any counterexample."""

    verdict: Verdict
    reason: str
    point: Mapping[str, str] | None = None


def key_of(question: str, *terms: Node) -> str:
    """Return a digest of a question, which unlike its hash is the same in every process."""
    return digest(question, *map(_digest_of, terms))


@lru_cache(8192)  # the links of a section share their hypotheses
def _digest_of(term: Node) -> str:
    return digest(repr(term))


class Oracle:
    """Puts questions to the prover. `answers` holds all that has been worked out, by key."""

    def __init__(self) -> None:
        self.answers: dict[str, JSON] = {}

    def remembered(self, key: str, compute: Callable[[], JSON]) -> JSON:
        """Return what `compute` returns, calling it only if nothing is known under the key.

        The key is a `digest` of all that the value depends on. A subclass overrides this to keep
        values between runs and between processes. The caller must not change the value.
        """
        if key not in self.answers:
            self.answers[key] = compute()
        return self.answers[key]

    def settle(self, question: Question, effort: int) -> Support | None:
        """Return what a proof of the claim leans on, or None if none was found."""

        def compute() -> JSON:
            found = _settle(question, effort)
            return found and [
                list(found.uses),
                list(found.assumes),
                list(found.conditions),
            ]

        key = key_of(f"settle {effort}", question.claim, *question.given)
        return Support(*data) if (data := self.remembered(key, compute)) else None

    def prove(self, question: Question, budget: int = DEFAULT_BUDGET) -> Ruling:
        """Return the verdict of `prove`, for which a claim must also be defined."""

        def compute() -> JSON:
            result = prove(question.claim, question.given, budget=budget)
            point = result.counterexample
            shown = None if point is None else {x: str(read(point[x])) for x in sorted(point)}
            return [result.verdict.value, result.reason, shown]

        key = key_of(f"prove {budget}", question.claim, *question.given)
        verdict, reason, point = self.remembered(key, compute)
        return Ruling(Verdict(verdict), reason, point)

    def proof(self, question: Question, effort: int) -> Document:
        """Return the readable proof of a finding that was proved."""
        return _settle(question, effort) or prove(question.claim, question.given)


def _settle(question: Question, effort: int) -> questions.Settled | None:
    if effort < 2:
        return questions.settle(question, effort)
    from theorykit.theorems.matching import by_a_theorem

    return questions.settle(question, effort, [by_a_theorem])
