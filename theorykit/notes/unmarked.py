"""Judges a link that nobody asserted, and that may be a condition or a definition.

`_Judge.decide` holds the table of rules. The first row that applies decides.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from theorykit.errors import InputError
from theorykit.formula.plain_printer import to_plain
from theorykit.kernel.goal import negated
from theorykit.kernel.verdict import Verdict
from theorykit.notes import known
from theorykit.notes.caution import may_be_matrices
from theorykit.notes.finding import Judgement, Outcome, skipped, spell
from theorykit.notes.frame import Frame, restricted_name
from theorykit.notes.inference import after_arrow, after_hence, premises_of
from theorykit.notes.nearby import Nearby
from theorykit.notes.numeric import judge_numbers
from theorykit.notes.opaque import depends_on, is_probability, known_range, opaque_in
from theorykit.notes.questions import names_in
from theorykit.notes.reading import Item
from theorykit.terms import ONE, OO, Link, Rel, Sign, Var, children, variables

_CLAIM_IT = "if it is a claim, put a 'claim' directive before it"
_WEAKER: dict[Sign, Sign] = {"<": "<=", ">": ">="}


def judge_unmarked(item: Item, link: Link, frame: Frame, nearby: Nearby) -> Judgement:
    """Proved, suspect or skipped. A link is suspect only if no fair reading of it is right."""
    judgement = _Judge(item, link, frame, nearby).decide()
    if judgement.outcome is not Outcome.SUSPECT:
        return judgement
    if item.doubt:
        return skipped(item.doubt)
    for base, reading in _other_bases(item, link):
        if _Judge(item, reading, frame, nearby).decide().outcome is Outcome.PROVED:
            return skipped(rf"it holds if \log is to base {base}; write \log_{{{base}}}")
    return judgement


def _other_bases(item: Item, link: Link) -> Iterator[tuple[int, Link]]:
    if isinstance(link, Rel) and item.written.has("log") and item.written.sign != "in":
        for base in (2, 10):
            try:
                lhs, rhs = (side.read(base) for side in item.written.sides)
            except InputError:
                return
            yield base, Rel(lhs, link.sign, rhs)


class _Judge:
    def __init__(self, item: Item, written: Link, frame: Frame, nearby: Nearby) -> None:
        self.item, self.written, self.frame, self.nearby = item, written, frame, nearby
        self.link = item.scope.unfold(written)
        self.premises = premises_of(item)
        self.leans: tuple[str, ...] = ()
        self.direction = ""  # what is known of how it stands to the condition before it

    def decide(self) -> Judgement:
        rows = (
            self.infinite,
            self.numbers,
            self.condition,
            self.matrices,
            self.metric,
            self.not_exact,
            self.useless_bound,
            self.arrow,
            self.hence,
            self.free_name,
            self.always,
            self.never,
            self.strict,
        )
        for row in rows:
            if judgement := row():
                return judgement
        return self.unsettled()

    def basis(self) -> tuple[str, ...]:
        return (*self.leans, *self.frame.basis(self.link))

    def infinite(self) -> Judgement | None:
        bounded = {OO, -OO}.isdisjoint(children(self.link))
        return None if bounded else skipped("it holds infinity, which is not a number")

    def numbers(self) -> Judgement | None:
        return None if variables(self.link) else judge_numbers(self.link, self.item.written)

    def condition(self) -> Judgement | None:
        if not restricted_name(self.written):
            return None
        return skipped(f"a condition; to use it, add 'assume {to_plain(self.written)}'")

    def matrices(self) -> Judgement | None:
        if not may_be_matrices(self.link, names_in(self.frame.declared)):
            return None
        return skipped(f"it may be about matrices, and variables are numbers; {_CLAIM_IT}")

    def metric(self) -> Judgement | None:
        link, item = self.link, self.item
        if isinstance(link, Rel) and item.written.sign != "≈":
            judgement = known.judge_definition(link, self.frame, self.nearby)
            if judgement:
                return judgement
        if (
            len(variables(link)) > 1  # alone, F_1 may be a force and NPV a present value
            and known.meanings(variables(link))
            and not known.strangers(variables(link))
            and not item.arrow
        ):
            self.link, self.frame = known.in_counts(link, self.frame)
            self.leans = (known.DEFINITIONS,)
        return None

    def not_exact(self) -> Judgement | None:
        if self.item.written.sign == ":=":
            return skipped("a definition; to use it, add a 'let' directive")
        return skipped("it is approximate") if self.item.written.sign == "≈" else None

    def useless_bound(self) -> Judgement | None:
        if not isinstance(link := self.link, Rel) or link.sign in ("=", "!="):
            return None
        small, large = (link.lhs, link.rhs) if "<" in link.sign else (link.rhs, link.lhs)
        above = Rel(large, ">", ONE)
        if not is_probability(small) or not self.frame.ask(above).proved:
            return None
        reason = "the bound is always above 1, so it says nothing of a probability"
        return Judgement(Outcome.SUSPECT, reason, self.frame.basis(above))

    def arrow(self) -> Judgement | None:
        if self.item.arrow in ("", "hence") or not names_in(self.premises) & variables(self.link):
            return None
        return after_arrow(self.item, self.link, self.premises, self.frame, self.nearby)

    def hence(self) -> Judgement | None:
        if self.item.arrow != "hence" or not names_in(self.premises[-1:]) & variables(self.link):
            return None
        if self.item.premises[-1].outcome is not Outcome.SKIPPED or len(self.item.siblings) > 1:
            return None  # it is no condition, or it leads to a chain, whose links stand alone
        found = after_hence(self.item, self.link, self.premises[-1], self.frame, self.nearby)
        if isinstance(found, Judgement):
            return found
        self.direction = found
        return None

    def free_name(self) -> Judgement | None:
        """A side that is one unconstrained name can be anything, so there is no need to ask."""
        if not isinstance(link := self.link, Rel):
            return None
        for side, other in ((link.lhs, link.rhs), (link.rhs, link.lhs)):
            if not isinstance(side, Var) or known_range(side.name):
                continue
            if (
                side.name in variables(other)
                and link.sign == "="
                and side is link.lhs
                and not self.frame.ask(link).proved
            ):
                return self.unsettled("an update or an equation to solve")
            if side.name not in variables(other) | names_in(self.frame.bearing_on(link)):
                return self.unsettled()
        return None

    def always(self) -> Judgement | None:
        answer = self.frame.ask(self.link)
        if answer.verdict is Verdict.VACUOUS:
            return skipped("it is defined nowhere that its hypotheses allow")
        return Judgement(Outcome.PROVED, "it always holds", self.basis()) if answer.proved else None

    def never(self) -> Judgement | None:
        if not isinstance(self.link, Rel) or not self.frame.ask(negated(self.link)).proved:
            return None
        if "i" in variables(self.link) and self.link.sign == "=":
            return skipped("i may be the imaginary unit, and formulas are about reals")
        if excuse := self.nearby.overrules(self.frame, self.link):
            return skipped(excuse)
        point = self.frame.ask(self.link).point
        return Judgement(Outcome.SUSPECT, "it never holds", self.basis(), point)

    def strict(self) -> Judgement | None:
        link = self.link
        if not isinstance(link, Rel) or link.sign not in _WEAKER:
            return None
        answer, weaker = self.frame.ask(link), replace(link, sign=_WEAKER[link.sign])
        if not (all(map(variables, children(link))) and answer.refuted):
            return None
        if not self.frame.ask(weaker).proved:
            return None
        if self.direction.startswith("it follows"):
            return self.unsettled()
        if excuse := self.nearby.excuse(self.frame, link):
            return skipped(excuse)
        reason = f"the sides are equal at {spell(answer.point)}; use {weaker.sign}"
        return Judgement(Outcome.SUSPECT, reason, self.basis(), answer.point)

    def unsettled(self, what: str = "") -> Judgement:
        if self.direction:
            return skipped(self.direction)
        if terms := sorted(opaque_in(self.link)):
            return skipped(depends_on(terms))
        match self.written:
            case Rel(Var(), "=", _) if not what:
                return skipped(f"a definition; to use it, add 'let {to_plain(self.written)}'")
        return skipped(f"{what or 'it may be a condition'}; {_CLAIM_IT}")
