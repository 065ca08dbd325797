"""The slips that people make in typing a formula, each as a change to the text that undoes it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from theorykit.formula.latex import Item, Side, Span
from theorykit.formula.latex.shapes import BIG, is_upper_index
from theorykit.formula.latex.syntax import BRACKETS, Row, items_in, span_of, split_at, texts
from theorykit.notes.judging.slips import SlipKind

_Role: TypeAlias = Literal["term", "exponent", "index", "limit"]

_ORDER = re.compile(r"\\[lg](?:eq?|t)(?:slant|q)?(?![A-Za-z])|&[lg]t;|[<>≤≥]")
_TURN = str.maketrans("lg<>≤≥", "gl><≥≤")
_TRANSPOSES = (["T"], [r"\top"], [r"\intercal"])
_INVERSE = ["-", "1"]
_SWAPPED: tuple[tuple[tuple[str, ...], SlipKind], ...] = (
    (("+", "-"), "sign"),
    (("|", r"\|", ","), "order"),
)
_MAX_LETTERS = 8  # that are tried in the place of another


class Change(NamedTuple):
    """New text for a span, made of strings and of other spans. A lower `rank` is likelier."""

    rank: int
    kind: SlipKind
    span: Span
    parts: tuple[str | Span, ...]
    says: str


class _Place(NamedTuple):
    """An item, the row that it stands in, and what that row is for."""

    row: Row
    at: int
    role: _Role
    #: Whether the row is an argument without braces, as in `x^2` and `\frac12`.
    is_unbraced: bool

    @property
    def item(self) -> Item:
        return self.row[self.at]

    def neighbour(self, step: int) -> Item | None:
        return self.row[self.at + step] if 0 <= self.at + step < len(self.row) else None

    @property
    def starts_term(self) -> bool:
        before = self.neighbour(-1)
        return not self.item.is_symbol(*"+-") and (
            before is None or before.is_symbol(*"+-<>=", "<=", ">=")
        )


def turned(sign: str, span: Span, text: str) -> Change | None:
    """Return the change that turns an inequality round."""
    found = list(_ORDER.finditer(text, *span))
    if sign not in ("<", "<=", ">", ">=") or not found:
        return None
    old = found[-1][0]
    new = old.translate(_TURN) if len(old) == 1 else old[0] + old[1].translate(_TURN) + old[2:]
    return Change(0, "direction", Span(*found[-1].span()), (new,), "the inequality turned round")


def changes(side: Side, around: Sequence[Side]) -> Iterator[Change]:
    """Yield the changes to a side. Letters and numbers are borrowed from the sides `around` it."""
    changer = _Changer(side, around)
    for place in _places(side.syntax, "term", side.source.text, False):
        for change in changer.at(place):
            if place.is_unbraced and change.span == place.item.span and changer.is_long(change):
                yield change._replace(parts=("{", *change.parts, "}"))
            else:
                yield change


def _places(row: Row, role: _Role, text: str, is_argument: bool) -> Iterator[_Place]:
    for at, item in enumerate(row):
        is_unbraced = (
            is_argument and len(row) == 1 and not text[: item.span.start].rstrip().endswith("{")
        )
        yield _Place(row, at, role, is_unbraced)
        is_big = item.text in (*BIG, r"\int")
        for part in item.parts:
            yield from _places(part, role, text, item.kind == "command")
        if item.sub:
            below: _Role = "limit" if is_big else "index" if item.kind == "name" else role
            yield from _places(item.sub, below, text, True)
        if item.sup:
            above: _Role = (
                "limit"
                if is_big
                else "index"
                if is_upper_index(item) and item.kind == "name"
                else "exponent"
            )
            yield from _places(item.sup, role if role == "index" else above, text, True)


class _Changer:
    def __init__(self, side: Side, around: Sequence[Side]) -> None:
        self.text = side.source.text
        near = [item for other in (side, *around) for item in items_in(other.syntax)]
        self.letters = {x.text: x.head for x in near if _is_letter(x) and self.is_typed(x)}
        self.numbers = list(
            dict.fromkeys(x.text for x in near if x.kind == "number" and x.text.isdigit())
        )
        logarithms = [x for x in near if x.text in ("log", "ln") and self.is_typed(x)]
        self.logarithm = logarithms[0].head if logarithms else None
        transposes = [x.raised for x in near if x.raised and texts(x.sup) in _TRANSPOSES]
        #: How the author writes a transpose, if the sides show any sign of matrices.
        is_about_matrices = any(x.font == "bold" or texts(x.sup) == _INVERSE for x in near)
        self.transpose = transposes[0] if transposes else r"^\top" * is_about_matrices
        own = {item.name for item in items_in(side.syntax)}
        self.lost = [span for name, span in self.letters.items() if name not in own]

    def shown(self, span: Span) -> str:
        return " ".join(self.text[span.start : span.stop].split())

    def is_long(self, change: Change) -> bool:
        """Return whether the new text is more than one letter or command."""
        written = "".join(x if isinstance(x, str) else self.shown(x) for x in change.parts)
        return not re.fullmatch(r"\w|\\[A-Za-z]+", written)

    def is_typed(self, item: Item) -> bool:
        """Return whether an item's nucleus is all that its stretch of the text stands for."""
        return re.fullmatch(r"(\\[A-Za-z]+ ?)*(\w|\{[^{}]*\})?", self.shown(item.head)) is not None

    def at(self, place: _Place) -> Iterator[Change]:
        item = place.item
        if item.is_symbol("+", "-"):
            yield from self.signs(place)
        elif item.kind == "symbol" and (change := turned(item.text, item.head, self.text)):
            yield change._replace(rank=2)
        elif item.kind == "number" and self.shown(item.head) == item.text and item.text.isdigit():
            yield from self.constants(place)
        elif _is_letter(item) and self.is_typed(item):
            yield from self.other_letters(place)
        elif item.text == r"\frac" and all(item.parts):
            top, bottom = map(span_of, item.parts)
            if item.head.start < top.start and top.stop <= bottom.start:
                parts = (bottom, Span(top.stop, bottom.start), top)
                if self.text[top.stop : bottom.start].replace(" ", "") == "}{":
                    yield Change(
                        4,
                        "order",
                        item.head,
                        (
                            Span(item.head.start, top.start),
                            *parts,
                            Span(bottom.stop, item.head.stop),
                        ),
                        "the ratio inverted",
                    )
        if place.role == "exponent" and len(place.row) == 1 and item.kind == "name":
            for step in ("-1", "+1"):
                says = f"{item.name}{step} for {item.name}"
                yield Change(4, "exponent", item.span, (item.span, step), says)
        if item.is_group("(") and [x.kind for x in item.inside] == ["name"]:
            only = item.inside[0]
            for step in ("+ 1", "- 1"):
                says = f"{only.name} {step} for {only.name}"
                yield Change(4, "constant", only.span, (only.span, f" {step}"), says)
        if place.role in ("term", "exponent"):
            yield from self.exponents(place)
            yield from self.factors(place)
            yield from self.matrices(place)
            yield from self.swaps(place)
        elif place.at == len(place.row) - 1 and item.kind == "name":
            for step in ("+1", "-1"):
                yield Change(
                    4,
                    place.role,
                    item.span,
                    (item.span, step),
                    f"{item.name}{step} for {item.name}",
                )

    def signs(self, place: _Place) -> Iterator[Change]:
        item, before, after = place.item, place.neighbour(-1), place.neighbour(1)
        old = self.shown(item.head)
        if len(old) != 1 or after is None:
            return
        kind: SlipKind = "sign" if place.role in ("term", "exponent") else place.role
        if before is None or (before.kind == "symbol" and before.text in "=<=>=,"):
            if item.text == "-":
                yield Change(
                    1, kind, Span(item.head.start, after.span.stop), (after.span,), "no minus sign"
                )
            return
        new = "+" if item.text == "-" else "-"
        yield Change(1, kind, item.head, (new,), f"{new} for {old}")
        if after.text == "1" and place.neighbour(2) is None:
            yield Change(
                4,
                "constant" if kind == "sign" else kind,
                Span(before.span.start, after.span.stop),
                (before.span,),
                f"no {old} 1",
            )
        if item.text == "+" and kind == "sign":
            yield Change(6, "factor", item.head, (r"\cdot",), "a product for a sum")

    def constants(self, place: _Place) -> Iterator[Change]:
        item, after = place.item, place.neighbour(1)
        value = int(item.text)
        kind: SlipKind = "constant" if place.role == "term" else place.role
        others = [
            value - 1,
            value + 1,
            value * 2,
            value // 2 if value % 2 == 0 else -1,
            value * value,
        ]
        for order, new in enumerate(dict.fromkeys([*others, *map(int, self.numbers)])):
            rank = 1 + (order > 1) + 2 * (order > 3)
            if new == 1 and item.is_bare and after and _is_factor(after) and place.role != "index":
                span = Span(item.head.start, after.span.stop)
                yield Change(rank, kind, span, (after.span,), f"no factor {value}")
            elif (
                new != value
                and new
                >= (place.role == "term")  # a factor of 0 would mend any step that drops a term
                and not (new == 1 and place.role == "exponent" and len(place.row) == 1)
            ):
                yield Change(rank, kind, item.head, (str(new),), f"{new} for {value}")

    def other_letters(self, place: _Place) -> Iterator[Change]:
        item = place.item
        kind: SlipKind = "letter" if place.role in ("term", "exponent") else place.role
        alike = [
            span
            for name, span in self.letters.items()
            if name != item.text and name[0].islower() == item.text[0].islower()
        ]
        for span in alike[:_MAX_LETTERS]:
            yield Change(
                5, kind, item.head, (span,), f"{self.shown(span)} for {self.shown(item.head)}"
            )

    def exponents(self, place: _Place) -> Iterator[Change]:
        item, after = place.item, place.neighbour(1)
        if (
            item.raised
            and item.sup
            and item.text not in (*BIG, r"\int", "e")
            and not is_upper_index(item)
        ):
            if item.span.start < item.raised.start and self.text[item.raised.start] == "^":
                parts = (
                    Span(item.span.start, item.raised.start),
                    Span(item.raised.stop, item.span.stop),
                )
                raised = texts(item.sup)
                kind: SlipKind = "exponent"
                kind = (
                    "transpose"
                    if raised in _TRANSPOSES
                    else "inverse"
                    if raised == _INVERSE
                    else kind
                )
                rank = 2 if raised == ["2"] or kind != "exponent" else 4
                yield Change(rank, kind, item.span, parts, f"no {kind}")
            return
        is_head = (
            item.kind == "name"
            and after is not None
            and after.is_group(*BRACKETS)
            and not after.spaced
        )
        is_base = item.kind in ("name", "number", "group") or item.is_symbol("|")
        if is_base and item.sup is None and item.text not in ("0", "1", "{"):
            yield Change(
                2 + 2 * is_head,
                "exponent",
                item.span,
                (item.span, "^2"),
                f"{self.shown(item.span)} squared",
            )

    def matrices(self, place: _Place) -> Iterator[Change]:
        """Yield a lost transpose or inverse, and one in the place of the other."""
        item = place.item
        if not (item.kind == "name" or item.is_group("(", "[")):
            return
        shown = self.shown(item.span)
        if item.sup is None:
            yield Change(3, "inverse", item.span, (item.span, "^{-1}"), f"the inverse of {shown}")
            if self.transpose:
                parts = (item.span, self.transpose)
                yield Change(2, "transpose", item.span, parts, f"the transpose of {shown}")
        elif item.raised and texts(item.sup) in _TRANSPOSES:
            yield Change(4, "inverse", item.raised, ("^{-1}",), "an inverse for a transpose")

    def swaps(self, place: _Place) -> Iterator[Change]:
        """Yield two factors, or the two parts of a bracket, in the other order."""
        item, after = place.item, place.neighbour(1)
        pairs: list[tuple[SlipKind, Span, Span]] = []
        if self.transpose and after and {item.kind, after.kind} <= {"name", "group"}:
            pairs.append(("order", item.span, after.span))
        for marks, kind in _SWAPPED if item.kind == "group" else ():
            parts = split_at(item.inside, *marks)
            if len(parts) == 2 and all(parts):
                pairs.append((kind, span_of(parts[0]), span_of(parts[1])))
        for kind, first, second in pairs:
            between, whole = Span(first.stop, second.start), Span(first.start, second.stop)
            says = f"{self.shown(first)} and {self.shown(second)} swapped"
            if first.stop <= second.start:
                yield Change(
                    2 if kind == "sign" else 4, kind, whole, (second, between, first), says
                )

    def factors(self, place: _Place) -> Iterator[Change]:
        item, after = place.item, place.neighbour(1)
        if item.kind == "symbol" and not item.text.startswith(("\\", "|")):
            return
        if place.starts_term and item.kind != "number":
            yield Change(3, "constant", item.span, ("2", item.span), "a factor 2")
            for span in self.lost[:3]:
                yield Change(
                    6, "factor", item.span, (span, " ", item.span), f"a factor {self.shown(span)}"
                )
        if self.logarithm and item.kind == "name" and place.neighbour(1) is None:
            says = f"the logarithm of {self.shown(item.span)}"
            yield Change(4, "function", item.span, (self.logarithm, " ", item.span), says)
        if self.logarithm and item.text == r"\sum":
            yield Change(5, "function", item.span, (self.logarithm, " ", item.span), "a logarithm")
        if item.text == r"\sqrt" and item.parts and item.parts[-1] and item.is_bare:
            parts = ("(", span_of(item.parts[-1]), ")")
            yield Change(
                4,
                "exponent",
                item.span,
                parts[1:2] if len(item.parts[-1]) == 1 else parts,
                "no root",
            )
        if place.at == 0:
            yield Change(3, "sign", item.span, ("-", item.span), "a minus sign")
        if place.starts_term and item.kind != "number":
            yield Change(6, "constant", item.span, (r"\frac{1}{2}", item.span), "a factor 1/2")
        if item.kind != "symbol" and item.kind != "function":
            says = f"no factor {self.shown(item.span)}"
            if after and _is_factor(after):
                yield Change(
                    5, "factor", Span(item.span.start, after.span.stop), (after.span,), says
                )
            elif (
                (before := place.neighbour(-1))
                and before.kind in ("name", "number", "command")
                and item.kind == "name"
            ):
                yield Change(
                    5, "factor", Span(before.span.start, item.span.stop), (before.span,), says
                )


def _is_letter(item: Item) -> bool:
    return item.kind == "name" and item.text not in ("e", "oo", "E", "P") and item.font != "upright"


def _is_factor(item: Item) -> bool:
    return item.kind in ("name", "group", "command", "function") or item.text.startswith(
        (r"\mathbb", r"\sum")
    )
