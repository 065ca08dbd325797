"""One comparison of a formula, as written and as read."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from theorykit.errors import InputError, ParseError
from theorykit.formula.latex import Clause, Environment, Link, Note, Side, Span
from theorykit.formula.latex.syntax import DOTS, spelled
from theorykit.formula.plain import to_plain
from theorykit.notes.reading.entries import spoken as spoken
from theorykit.notes.reading.prose.formulas import Formula
from theorykit.notes.sources.places import Place
from theorykit.terms import MIRRORED, Apply, Binder, Call, Expr, call, conjuncts

PROPORTIONAL = r"\propto"
EQUALS = ("=", ":=", "=:")
#: The signs that make a formula one "that holds a relation".
COMPARISONS = frozenset([*MIRRORED, ":=", "=:", "≈", PROPORTIONAL])

#: Signs that are read as hypotheses. An inclusion has its direction.
_PROPERTIES = ("in", r"\succ", r"\succeq", r"\prec", r"\preceq", r"\perp")
_INCLUSIONS = {r"\subseteq": 1, r"\subset": 1, r"\supseteq": -1, r"\supset": -1}
_EXTREME = re.compile(r"\W*(?:(?:operatorname|mathop|mathrm|underset)\W*)*arg")
_OPAQUE_EXTREMES = tuple("{\\" + x for x in ("max_", "min_", "sup_", "inf_", "argm"))
_NUMBER = re.compile(r"\( ?(?:[\d. ]+|(?:\*|\\cdot| )+)\)")
_LAYOUT = re.compile(r"\\\\|(?<!\\)&(?![a-z]+;)|\\nonumber|\\label\{[^{}]*\}|\x00")
_SIGN = re.compile(r"[=<>≤≥≠]|\\(?:[lgn]eq?|[lg]t|approx)(?![A-Za-z])")


@dataclass(frozen=True)
class Reading:
    """One fair meaning of a link. `note` tells it from the others."""

    claim: Expr
    note: str = ""


@dataclass(frozen=True, eq=False)
class Written:
    """Link number `index` of a clause. It has readings, best first, unless it has `trouble`.

    `sign` is as written: `≈`, `∝` and `:=` are read as `=`. `carried` is the text of the left side,
    if an earlier formula supplies that.
    """

    formula: Formula
    span: Span
    sign_at: int
    clause: Clause | None = None
    index: int = 0
    sign: str = ""
    readings: tuple[Reading, ...] = ()
    trouble: str = ""
    carried: str = ""

    @property
    def place(self) -> Place:
        """Where its sign stands."""
        maths = self.formula.maths
        return maths.source.place(maths.start + self.sign_at)

    @property
    def text(self) -> str:
        """The link on one line, without layout."""
        return self.mended(Span(self.span.start, self.span.start), "")

    @property
    def compares(self) -> bool:
        """Whether its sign, if that is known, compares numbers."""
        return not self.sign or self.sign in COMPARISONS

    @property
    def sides(self) -> tuple[Side, ...]:
        """Its two sides, if it has them."""
        return self.clause.sides[self.index : self.index + 2] if self.clause else ()

    @property
    def remarks(self) -> list[Note]:
        """The words and the references that stand beside its sign, or over it."""
        notes = self.clause.signs[self.index].notes if self.clause and self.clause.signs else ()
        return [x for x in notes if x.kind in ("ref", "over", "remark") and not is_a_label(x)]

    def places(self, span: Span) -> tuple[Place, Place]:
        """Return where in its file a span of the formula starts and ends."""
        maths = self.formula.maths
        return maths.source.place(maths.start + span.start), maths.source.place(
            maths.start + span.stop
        )

    def mended(self, span: Span, replacement: str) -> str:
        """Return the link on one line, with other text for one span of it."""
        text = self.formula.maths.text
        parts = (text[self.span.start : span.start], replacement, text[span.stop : self.span.stop])
        return one_line(f"{self.carried} {''.join(parts)}")

    def spoken(self, claim: Expr) -> str:
        """Return one of its readings in the plain syntax."""
        if self.sign == "≈" and isinstance(claim, Call):
            return " ~= ".join(map(to_plain, claim.args))
        return spoken(claim)


def is_a_label(note: Note) -> bool:
    """Return whether a note names its formula: a label, a tag, or a number typed after it."""
    return note.kind in ("label", "tag") or (
        note.kind == "remark" and bool(_NUMBER.fullmatch(note.text))
    )


def one_line(text: str) -> str:
    """Return a formula's text without its line breaks and alignment marks."""
    return " ".join(_LAYOUT.sub(" ", text).split())


def unreadable(formula: Formula, reason: str) -> Written | None:
    """Return the one link that stands for a formula that cannot be read, if it has a sign."""
    text = formula.maths.text
    sign = _SIGN.search(text)
    span = Span(0, min(len(text), 200))
    return sign and Written(formula, span, sign.start(), trouble=f"cannot read it: {reason}")


def written_links(
    formula: Formula, clause: Clause, names: Environment, before: Written | None = None
) -> Iterator[Written]:
    """Yield the links of a clause. `before` supplies its first side, if it starts with a sign."""
    spans = [side.span for side in clause.sides]
    carried = ""
    if before and before.sides and clause.signs and clause.sides[0].is_empty:
        last = before.sides[1]
        carried = one_line(before.formula.maths.text[last.span.start : last.span.stop])
        last = replace(last, source=clause.sides[1].source)
        spans[0], clause = clause.signs[0].span, replace(clause, sides=(last, *clause.sides[1:]))
    for k, sign in enumerate(clause.signs):
        start = sign.span.start if clause.sides[k].is_empty else spans[k].start
        span = Span(start, max(spans[k + 1].stop, sign.span.stop))
        link = partial(
            Written,
            formula,
            span,
            sign.span.start,
            clause,
            k,
            sign.text,
            carried=carried * (k == 0),
        )
        found = _readings(clause, k, names | clause.sides[k + 1].source.names)
        if isinstance(found, str):
            yield link(trouble=found)
        else:
            yield from (link(readings=readings) for readings in found)


def _is_a_span(clause: Clause) -> bool:
    r"""Return whether a clause is like `n = 1 \dots N`, which is no product."""
    return [item.text for item in clause.syntax[1:-1]] in (["=", "1", DOTS], ["=", "0", DOTS])


def _under_one_extreme(
    sides: Sequence[Side], links: tuple[Link, ...], names: Environment
) -> tuple[Link, ...]:
    r"""Return `\max_w A = \max_w B` with one opaque maximum, if just one side hides its `w`."""
    terms = links[0][:2]
    hiding = [x for x in terms if isinstance(x, Apply) and x.name.startswith(_OPAQUE_EXTREMES)]
    if len(hiding) != 1 or not any(isinstance(x, Binder) for x in terms):
        return links
    if len({spelled(side.syntax[:1]) for side in sides}) != 1 or sides[0].syntax[0].sub is None:
        return links
    operands = (replace(side, syntax=side.syntax[1:]).term(names) for side in sides)
    left, right = (Apply(hiding[0].name, (x,), "(") for x in operands)
    return (Link(left, right),)


@lru_cache(maxsize=16384)
def _readings(clause: Clause, k: int, names: Environment) -> str | list[tuple[Reading, ...]]:
    """Return the readings of each statement that one sign makes, or why there are none."""
    sign = clause.signs[k].text
    if sign not in (*COMPARISONS, *_PROPERTIES, *_INCLUSIONS):
        return f"{sign} is not a comparison of numbers"
    operator = sign if sign in MIRRORED else "="
    try:
        if sign in _INCLUSIONS:
            sets = [side.term(names) for side in clause.sides[k : k + 2]][:: _INCLUSIONS[sign]]
            return [(Reading(call("subset", *sets)),)]
        if (sign in COMPARISONS and not _is_a_span(clause)) or (
            sign == "in" and _EXTREME.match(clause.sides[k + 1].text)
        ):
            links = _under_one_extreme(clause.sides[k : k + 2], clause.link(k, names), names)
            return [tuple(Reading(Call(operator, (x.lhs, x.rhs)), x.note) for x in links)]
        trouble = "it is about a set" if sign == "in" else f"{sign} is not a comparison of numbers"
    except InputError as error:
        trouble = f"cannot read it: {error.reason if isinstance(error, ParseError) else error}"
    if len(clause.signs) > 1:
        return trouble
    try:  # a membership, or a list such as `x, y > 0`
        return [(Reading(said),) for said in conjuncts(clause.proposition(names))] or trouble
    except InputError:
        return trouble
