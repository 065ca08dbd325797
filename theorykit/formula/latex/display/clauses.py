"""Gathers phrases into statements, each with its conditions and remarks.

Words or marks that are not understood leave a doubt on the statement beside them.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from theorykit.formula.latex.display.model import (
    Clause,
    Condition,
    ConditionKind,
    Note,
    Relation,
    Side,
    Source,
)
from theorykit.formula.latex.display.phrases import Phrase, phrases
from theorykit.formula.latex.parsing.rows import GAP, RELATIONS, ROW
from theorykit.formula.latex.shapes import QUANTIFIERS, is_relation
from theorykit.formula.latex.syntax import (
    Item,
    Row,
    Span,
    has,
    span_of,
    spelled,
    split,
    split_at,
    texts,
)

_QUALIFIES = re.compile(
    r"\b(if|(?<!inequality )(?<!ineq\. )(?<!formula )(?<!rule )for|"
    r"when|whenever|where|unless|provided|assuming|mod|modulo|otherwise|else|only|not|"
    r"w\.?h?\.?p|with(?: high)? prob\w*|a\.[se]|almost|i\.o|eventually|approx\w*|asymptot\w*|"
    r"s\.t|subject|such that|in (?:distribution|probability|law|general)|"
    r"up to|const\w*|wrong|false)\b"
)
#: In a remark, these bear on the step beside it and not on the whole chain.
_OF_ONE_STEP = re.compile(r"\b(approx\w*|up to|const\w*|only|not)\b")
_EXPLAINS = re.compile(
    r"(by|from|using|use|via|since|because|as|see|apply\w*|def\w*|recall|note)\b"
)
_REASONS = ("since", "because", "by", "using")
_QUALIFIERS = (r"\pmod", r"\bmod", r"\mod", r"\nexists", r"\neg", "?", r"\not", ":")


@dataclass(eq=False)
class _Draft:
    """A clause, or a condition, while its row is being read."""

    body: list[Item]
    joint: str = ""
    lead: str = ""
    kind: ConditionKind | None = None
    conditions: list[tuple[int, _Draft]] = field(default_factory=list)  # each with its row
    doubt: str | None = None
    #: Where each remark starts that leaves a doubt on the signs before and after it.
    doubted_steps: list[tuple[int, str]] = field(default_factory=list)

    def distrust(self, reason: str) -> None:
        self.doubt = self.doubt or reason


class _Gatherer:
    def __init__(self) -> None:
        self.drafts: list[_Draft] = []
        self.remarks: list[Note] = []
        #: Conditions, a joint and words that wait for the clause after them.
        self.waiting = _Draft([])
        self.row = 0
        #: Whether the row before held several statements side by side, with no word or arrow.
        self.has_columns = False

    def add_row(self, row: Row) -> None:
        self.row += 1
        if self.drafts and (said := _remark_in(row)):
            self.remark(said, Phrase(said[:1], ()), self.drafts[-1])
            return
        found = phrases(row)
        mine: list[_Draft] = []  # the clauses that stand on this row
        last: _Draft | None = None
        for at, phrase in enumerate(found):
            if mine and _is_remark(phrase):
                rest = tuple(item for later in found[at:] for item in (*later.lead, *later.body))
                self.remark(rest, phrase, mine[-1])
                break
            kind = phrase.condition or _implied_kind(phrase, last, mine, at == len(found) - 1)
            if kind and phrase.body:
                last = self.condition(phrase, kind, mine, at == len(found) - 1)
            elif phrase.body:
                last = self.clause(phrase, mine)
            elif phrase.arrow or phrase.words:
                self.lead(phrase, mine)
        self.has_columns = any(draft.joint == "," for draft in mine[1:])

    def remark(self, row: Row, phrase: Phrase, draft: _Draft) -> None:
        row = tuple(item for item in row if not item.is_symbol(GAP, ",", ".", ";"))
        if len(row) == 1 and row[0].is_bare and any(x.kind == "prose" for x in row[0].inside):
            row = row[0].inside if row[0].is_group("(", "[") else row
        text = " ".join(x.text.strip() if x.kind == "prose" else spelled((x,)) for x in row)
        self.remarks.append(Note("remark", text, span_of(row), row))
        is_label = len(row) == 1 and row[0].is_group("(", "[") and len(row[0].inside) <= 3
        is_label = is_label and not has(row[0].inside, (*_QUALIFIERS, ","))
        is_words = any(item.kind == "prose" for item in row) and not has(row, RELATIONS)
        explains = _EXPLAINS.match(phrase.words) and not has(row, [r"\to"])
        if not explains and (_QUALIFIES.search(text.lower()) or not (is_label or is_words)):
            doubt = f"'{text}' was not understood"
            is_chain = sum(map(is_relation, draft.body)) > 1
            if _QUALIFIES.search(_OF_ONE_STEP.sub("", text.lower())) or not (is_words and is_chain):
                draft.distrust(doubt)
            else:
                draft.doubted_steps.append((row[0].span.start, doubt))

    def lead(self, phrase: Phrase, mine: Sequence[_Draft]) -> None:
        """Keep the arrow or the words before a clause for that clause."""
        words, waiting = phrase.words, self.waiting
        plain = words if words in ("and", "or") else "words" if words else "," if mine else "row"
        waiting.joint = phrase.arrow or (
            plain if waiting.joint in ("", "row", ",") else waiting.joint
        )
        waiting.lead = f"{waiting.lead} {words}".strip()
        is_known = phrase.infers or phrase.arrow or words in ("", "and", "or")
        if not is_known and (mine or _QUALIFIES.search(words)):
            for draft in (*mine[-1:], waiting):
                draft.distrust(f"'{words}' was not understood")

    def clause(self, phrase: Phrase, mine: list[_Draft]) -> _Draft:
        starts = phrase.body[0]
        goes_on = starts.is_symbol(*RELATIONS, "+", "*") or (
            starts.is_symbol("-") and not phrase.states
        )
        if self.drafts and goes_on and not (phrase.arrow or self.waiting.joint in ("⟹", "⟸", "⟺")):
            draft = self.drafts[-1]
            if self.has_columns and not mine:
                for earlier in self.drafts[-2:]:
                    earlier.distrust("it is unclear which column this row carries on")
            draft.body += phrase.body
            words = f"{self.waiting.lead} {phrase.words}".strip()
            is_remark = phrase.infers or words.startswith("(") or _EXPLAINS.match(words)
            may_be_a_side = words and not is_remark and starts.is_symbol(*RELATIONS)
            if may_be_a_side or _QUALIFIES.search(words):
                draft.distrust(f"'{words}' was not understood")
        else:
            self.lead(phrase, mine)
            draft, draft.body = self.waiting, list(phrase.body)
            draft.joint *= bool(self.drafts) or draft.joint not in ("row", ",")
            self.drafts.append(draft)
        if mine and texts(phrase.lead) == ["."]:
            for either in (mine[-1], draft):
                either.distrust(r"its full stop may be a product; write \cdot")
        if draft not in mine:
            mine.append(draft)
        self.waiting = _Draft([])
        return draft

    def condition(
        self, phrase: Phrase, kind: ConditionKind, mine: Sequence[_Draft], ends: bool
    ) -> _Draft:
        """Attach a condition to the clauses on its row, or to those above if it stands alone."""
        condition = _Draft(list(phrase.body), kind=kind)
        stands_alone = (
            not mine and self.drafts and not self.waiting.conditions and (ends or kind == "where")
        )
        if not mine and phrase.arrow:
            self.waiting.joint, stands_alone = phrase.arrow, False
        for draft in mine or (self.drafts if stands_alone else [self.waiting]):
            draft.conditions.append((self.row, condition))
            is_a_limit = has(phrase.body, [r"\to"]) and not phrase.words.endswith(_REASONS)
            if phrase.words == "or" or is_a_limit or (mine and phrase.arrow):
                draft.distrust(f"the condition '{spelled(phrase.body)}' was not understood")
        return condition

    def finish(self) -> list[_Draft]:
        if self.waiting.conditions and not self.drafts:
            return [
                _Draft(draft.body, lead=draft.kind or "") for _, draft in self.waiting.conditions
            ]
        for draft in self.drafts:
            draft.conditions += self.waiting.conditions
            if self.waiting.doubt:
                draft.distrust(self.waiting.doubt)
            if len({row for row, condition in draft.conditions if condition.kind == "if"}) > 1:
                draft.distrust("its rows have conditions of their own")
            for item in draft.body:
                if (item.kind == "symbol" and item.text in _QUALIFIERS) or (
                    item.kind == "prose" and _QUALIFIES.search(item.text)
                ):
                    draft.distrust(f"'{item.text.strip()}' was not understood")
        return self.drafts


def _remark_in(row: Row) -> Row:
    r"""Return what a row says, if it is only a remark in brackets: `(\text{by parts})`."""
    items = [item for item in row if not item.is_symbol(GAP, ",", ".")]
    is_bracketed = len(items) == 1 and items[0].is_group("(", "[") and items[0].is_bare
    inside = items[0].inside if is_bracketed else ()
    is_said = inside and inside[0].kind == "prose" and not Phrase(inside[:1], ()).condition
    return inside if is_said else ()


def _is_remark(phrase: Phrase) -> bool:
    """Return whether a phrase after a statement says something about it, and is no statement."""
    if (
        phrase.arrow
        or has(phrase.lead, QUANTIFIERS)
        or phrase.words in ("and", "or")
        or phrase.infers
    ):
        return False
    if phrase.condition:
        return not phrase.body or (phrase.condition == "since" and not phrase.states)
    if phrase.words:
        return not phrase.states or _EXPLAINS.match(phrase.words) is not None
    return bool(phrase.body) and not phrase.states and has(phrase.lead, [GAP])


def _implied_kind(
    phrase: Phrase, last: _Draft | None, mine: Sequence[_Draft], ends: bool
) -> ConditionKind | None:
    """Return the kind of condition that a phrase is although no word announces it."""
    if last is None or phrase.arrow or phrase.words not in ("", "and", "or"):
        return None
    if phrase.is_aside and mine:
        return "if" if phrase.restricts else "since"
    if last.kind:
        leads_to_statement = not mine and (ends or has(phrase.lead, ":") or not phrase.restricts)
        return None if leads_to_statement and not phrase.words else last.kind
    follows_claim = has(tuple(last.body), RELATIONS) and not Phrase((), tuple(last.body)).restricts
    is_apart = (
        has(phrase.lead, [GAP])
        and not has(phrase.body, ["="])
        and len(last.body) > len(phrase.body)
    )
    return "if" if phrase.restricts and not phrase.words and (follows_claim or is_apart) else None


def clauses(row: Row, source: Source, notes: Sequence[Note]) -> tuple[Clause, ...]:
    """Return the statements in a formula's syntax."""
    gatherer = _Gatherer()
    for line in split_at(row, ROW):
        gatherer.add_row(line)
    drafts = gatherer.finish()
    notes = sorted([*notes, *gatherer.remarks], key=lambda note: note.span)
    starts = [0, *(draft.body[0].span.start for draft in drafts[1:]), len(source.text) + 1]
    return tuple(
        _clause(draft, source, [x for x in notes if start <= x.span.start < stop], notes)
        for draft, start, stop in zip(drafts, starts, starts[1:], strict=False)
    )


def _clause(
    draft: _Draft, source: Source, notes: Sequence[Note], every: Sequence[Note] = ()
) -> Clause:
    row = tuple(draft.body)
    marks = [item for item in row if is_relation(item)]
    places = [row[0].span.start, *(mark.span.stop for mark in marks)]
    parts = [_unpunctuated(part) for part in split(row, is_relation)]
    sides = [
        Side(part, span_of(part) if part else Span(at, at), source)
        for part, at in zip(parts, places, strict=True)
    ]
    stops = [*(mark.span.start for mark in marks[1:]), len(source.text) + 1]
    signs = [
        _relation(mark, [x for x in notes if mark.span.start <= x.span.start < stop], every)
        for mark, stop in zip(marks, stops, strict=False)
    ]
    for place, doubt in draft.doubted_steps:
        after = sum(sign.span.start < place for sign in signs)
        beside = slice(max(after - 1, 0), after + 1)
        signs[beside] = [replace(sign, doubt=doubt) for sign in signs[beside]]
    conditions = [Condition(x.kind, _clause(x, source, ())) for _, x in draft.conditions if x.kind]
    return Clause(
        row,
        span_of(row),
        tuple(sides),
        tuple(signs),
        draft.joint,
        draft.lead,
        tuple(conditions),
        tuple(notes),
        draft.doubt,
    )


def _unpunctuated(row: Row) -> Row:
    return _unpunctuated(row[:-1]) if row and row[-1].is_symbol(",", ".", ";") else row


def _relation(mark: Item, notes: Sequence[Note], every: Sequence[Note]) -> Relation:
    over = [note.text for note in notes if note.kind == "over" and note.span.start < mark.span.stop]
    is_lettered = any(note.text == "(c)" for note in every)
    doubt = None if mark.is_bare else "the script on this sign was not understood"
    for text in over:
        if (
            (text == "(d)" and not is_lettered)
            or re.search(r"\\(?:to|rightarrow|approx|gg|ll)\b|[?!]", text)
            or _QUALIFIES.search(text.lower().partition("\\")[0])
        ):
            doubt = f"'{text}' over this sign was not understood"
    return Relation(mark.text, mark.span, tuple(notes), doubt)
