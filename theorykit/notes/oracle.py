"""The one way from the notes to the prover, so that its answers can be kept."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import astuple, dataclass
from functools import lru_cache
from typing import Any, Literal, TypeAlias, assert_never, cast

from theorykit.files import digest
from theorykit.formula.formula import read
from theorykit.kernel.verdict import Verdict
from theorykit.prover import questions
from theorykit.prover.prove import DEFAULT_BUDGET, prove
from theorykit.prover.questions import Question
from theorykit.terms import TRUE, Node

#: The effort after 0, 1 and 2: the longer search, with the library of theorems.
WITH_THEOREMS = 3

#: What `json.loads` returns: None, booleans, numbers, strings, lists, and dicts keyed by strings.
JSON: TypeAlias = Any


@dataclass(frozen=True)
class Request:
    """A question, and what is wanted: `prove` is the full verdict, and its effort a budget."""

    action: Literal["settle", "refute", "screen", "consistent", "prove"]
    question: Question
    effort: int = 0

    @property
    def key(self) -> str:
        """A digest of the request, which unlike its hash is the same in every process."""
        terms = (self.question.claim, *self.question.given)
        return digest(self.action, str(self.effort), *map(_digest_of, terms))


@lru_cache(8192)  # the links of a section share their hypotheses
def _digest_of(term: Node) -> str:
    return digest(repr(term))


@dataclass(frozen=True)
class Support:
    """What a proof leans on: the positions of some hypotheses, and assumptions in words."""

    uses: tuple[int, ...]
    assumes: tuple[str, ...]


@dataclass(frozen=True)
class Model:
    """A counterexample. `share` is the part of the models tried in which the claim fails."""

    values: Mapping[str, str]
    text: str = ""
    is_tie: bool = False
    share: float = 1.0


@dataclass(frozen=True)
class Ruling:
    """One of the prover's five verdicts, with its reason and any counterexample."""

    verdict: Verdict
    reason: str
    point: Mapping[str, str] | None = None


Answer: TypeAlias = Support | Model | Ruling | bool | None


def _settle(question: Question, effort: int) -> questions.Settled | None:
    if effort != WITH_THEOREMS:
        return questions.settle(question, effort)
    from theorykit.theorems.matching import by_a_theorem

    return questions.settle(question, 2, [by_a_theorem])


@lru_cache(2048)  # the documents of one run ask much the same
def _answer(request: Request) -> Answer:
    question = request.question
    match request.action:
        case "settle":
            settled = _settle(question, request.effort)
            return None if settled is None else Support(settled.uses, settled.assumes)
        case "refute":
            if (found := questions.refute(question)) is None:
                return None
            return Model(dict(found.values), found.text(), found.is_tie, found.share)
        case "screen":
            return questions.is_false(question)
        case "consistent":
            return questions.consistent(question.given)
        case "prove":
            result = prove(question.claim, question.given, budget=request.effort)
            point = result.counterexample
            shown = None if point is None else {x: str(read(point[x])) for x in sorted(point)}
            return Ruling(result.verdict, result.reason, shown)
        case _:
            assert_never(request.action)


def _as_json(answer: Answer) -> JSON:
    if answer is None or isinstance(answer, bool):
        return answer
    return [list(field) if isinstance(field, tuple) else field for field in astuple(answer)]


def _from_json(request: Request, data: JSON) -> Answer:
    if data is None or isinstance(data, bool):
        return data
    if request.action == "settle":
        return Support(tuple(data[0]), tuple(data[1]))
    return Model(*data) if request.action == "refute" else Ruling(Verdict(data[0]), *data[1:])


class Oracle:
    """Puts questions to the prover. `answers` holds all that it has been asked, by key."""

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

    def answer(self, request: Request) -> Answer:
        """Return the prover's answer."""
        return _answer(request)

    def settle(self, question: Question, effort: int = 0) -> Support | None:
        """Return what a proof of the claim leans on, or None if none was found."""
        return cast(Support | None, self._ask(Request("settle", question, effort)))

    def refute(self, question: Question) -> Model | None:
        """Return a model of the hypotheses in which the claim fails, or None if none was found."""
        return cast(Model | None, self._ask(Request("refute", question)))

    def is_false(self, question: Question) -> bool:
        """Return whether the claim fails in one of a few models, so that no search can prove it."""
        return cast(bool, self._ask(Request("screen", question)))

    def consistent(self, given: tuple[Node, ...]) -> bool | None:
        """Return whether some statements can all hold, or None if that was not settled."""
        return cast(bool | None, self._ask(Request("consistent", Question(TRUE, given))))

    def prove(self, question: Question, budget: int = DEFAULT_BUDGET) -> Ruling:
        """Return the verdict of `prove`, for which a claim must also be defined."""
        return cast(Ruling, self._ask(Request("prove", question, budget)))

    def proof(self, question: Question, effort: int) -> str:
        """Return the readable proof of a finding that was proved."""
        settled = _settle(question, effort)
        return settled.text() if settled else prove(question.claim, question.given).text()

    def _ask(self, request: Request) -> Answer:
        data = self.remembered(request.key, lambda: _as_json(self.answer(request)))
        return _from_json(request, data)
