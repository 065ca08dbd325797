r"""What an index runs over, from a subscript such as `i=1`, `x \in A` or `1 \le i < j \le n`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from theorykit.errors import ParseError
from theorykit.formula.latex.parsing.commands import NEXT_CASE
from theorykit.formula.latex.parsing.rows import GAP, RELATIONS
from theorykit.formula.latex.resolving.arithmetic import Reader
from theorykit.formula.latex.resolving.sets import Stating, domain_of
from theorykit.formula.latex.shapes import mentions, split_at_bar
from theorykit.formula.latex.syntax import DOTS, Item, Row, has, items_in, split, split_at
from theorykit.formula.limits import check_depth
from theorykit.formula.names import range_of
from theorykit.terms import (
    ONE,
    OO,
    REALS,
    TRUE,
    ZERO,
    Apply,
    Call,
    Expr,
    Num,
    Var,
    applying,
    bind,
    conjunction,
    number,
    rational,
    replace,
    walk,
)

_COUNTERS = frozenset("ijkmn")
_RISING = ("<", "<=")


class Index(NamedTuple):
    r"""A bound name. That of `(x, y) \in S` stands for the pair, and `names` for its parts."""

    name: str
    domain: Expr
    where: Expr = TRUE
    parts: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        """The names that the body may use."""
        return self.parts or (self.name,)


def bound(reader: Reader, op: str, found: Sequence[Index], body: Expr) -> Expr:
    """Return a body under one binder for each index, the first outermost."""
    check_depth(body)
    for index in reversed(found):
        stem = index.name.rpartition("_")[0]
        if any(isinstance(x, Apply) and x.name == stem and x.marks[0] == "[" for x in walk(body)):
            raise reader.fault(
                f"{index.name} is bound, and also a term of a sequence", reader.before
            )
        inner = [body, index.where]
        for name in index.names:
            inner = [applying(term, name) for term in inner]
        parts = {
            Var(x): Apply(f"part_{k}", (Var(index.name),), "(")
            for k, x in enumerate(index.parts, 1)
        }
        body = bind(op, index.name, index.domain, *(replace(term, parts) for term in inner))  # type: ignore[arg-type]
    return body


def indices(
    reader: Reader, op: str, sub: Row | None, sup: Row | None, body: Row, stating: Stating
) -> list[Index]:
    """Return the indices that the scripts of a big operator bind."""
    return _Ranges(reader, op, sup, body, stating).read(sub)


class _Ranges:
    def __init__(
        self, reader: Reader, op: str, sup: Row | None, body: Row, stating: Stating
    ) -> None:
        self.reader, self.op, self.body, self.stating = reader.on(()), op, body, stating
        self.place = reader.before
        self.hi = None if sup is None else reader.whole(split_at(sup, "=")[-1])
        self.found: list[Index] = []

    def unclear(self) -> ParseError:
        return self.reader.fault(
            r"it is unclear what this runs over; give limits, as in \sum_{k=1}^{n}", self.place
        )

    def read(self, sub: Row | None) -> list[Index]:
        if sub is None or [item.kind for item in sub] == ["number"]:
            return [self.implied(sub)]
        head, _, tail = split_at_bar(sub) if not has(sub, ":") else (sub, "", ())
        head, *conditions = split(
            head,
            lambda x: (
                x.is_symbol(":", ";")
                or (x.kind == "prose" and x.text.strip() in ("s.t.", "such that"))
            ),
        )
        for clause in _clauses(head):
            with self.reader.nested(self.op, self.names()):
                if not self.introduce(clause):
                    conditions.append(clause)
        if not self.found or self.hi is not None:
            raise self.unclear()
        with self.reader.nested(self.op, self.names()):
            rows = (line for row in (*conditions, tail) for line in split_at(row, NEXT_CASE))
            stated = [self.stating(self.reader, row) for row in rows if row]
        last = self.found.pop()
        return [*self.found, last._replace(where=conjunction([last.where, *stated]))]

    def names(self) -> list[str]:
        return [name for index in self.found for name in index.names]

    def implied(self, sub: Row | None) -> Index:
        r"""Return the index of `\sum x_i` or `\sum_1^n x_i`, which only the body names."""
        first_term = split_at(self.body, "+", "-")[0]
        below = {
            x.name for item in items_in(first_term) for x in item.sub or () if x.kind == "name"
        }
        letters = (below & {*"ijkt", *self.reader.names.indices}) - set(self.reader.scope)
        if len(letters) != 1 or (sub is None) != (self.hi is None) or self.reader.strict:
            raise self.unclear()
        (name,) = letters
        return Index(
            name,
            Call("range", (self.reader.whole(sub), self.hi)) if sub and self.hi else range_of(name),
        )

    def new_names(self, row: Row) -> list[str]:
        """Return the names in a list of them, if none is already an index of this operator."""
        parts = split_at(row, ",")
        if not all(
            len(part) == 1 and part[0].kind == "name" and part[0].sup is None for part in parts
        ):
            return []
        if any(part[0].sub is not None and not part[0].label for part in parts):
            return []
        names = [self.reader.name(part[0]) for part in parts]
        return [] if set(names) & set(self.names()) else names

    def add(self, names: Sequence[str], domain: Expr | None = None) -> bool:
        self.found += [Index(name, domain or range_of(name)) for name in names]
        return True

    def introduce(self, clause: Row) -> bool:
        """Add the indices that a clause brings in, and return whether that is all that it says."""
        signs = [item.text for item in clause if item.is_symbol(*RELATIONS)]
        sides = split(clause, lambda item: item.is_symbol(*RELATIONS))
        names = self.new_names(sides[0])
        if signs == ["in"]:
            return self.within(names, *sides)
        if signs == ["="] and self.hi is None and (index := self.selected(sides)):
            return not self.add([index])
        if signs == ["="] and names:
            return self.counted(names, sides[1])
        is_a_set = clause[0].font == "script" and not mentions(self.body, clause[0].name)
        if not signs and names and not is_a_set:
            hi, self.hi = self.hi, None
            if hi is None:
                return self.add(names)
            from_one = self.reader.either(
                f"{names[0]} starts at 1", f"{names[0]} starts at 0", self.unclear()
            )
            return self.add(names, Call("range", (ONE if from_one else ZERO, hi)))
        if len(signs) > 1 and all(sign in _RISING for sign in signs):
            return self.between(signs, sides)
        if len(signs) == 1 and not self.found:
            return self.bounded(names, signs[0], sides)
        return False

    def selected(self, sides: Sequence[Row]) -> str:
        """Return the `i` of `y_i = k`, which runs over the terms that meet that condition."""
        below = [x.name for item in sides[0] for x in item.sub or () if x.kind == "name"]
        free = [x for x in below if x not in self.reader.scope and mentions(self.body, x)]
        is_plain = len(sides[0]) == len(free) == 1 and not has(sides[1], (",", DOTS))
        return free[0] if is_plain and not self.found and not self.reader.strict else ""

    def within(self, names: Sequence[str], left: Row, right: Row) -> bool:
        parts = self.new_names(left[0].inside) if len(left) == 1 and left[0].is_group("(") else []
        if parts:
            name = "_and_".join(parts)
            self.found.append(
                Index(name, *domain_of(self.reader, Var(name), right, self.stating), tuple(parts))
            )
        for name in names:
            domain, where = domain_of(self.reader, Var(name), right, self.stating)
            if domain == REALS and self.op in ("sum", "prod"):
                domain = range_of(name)
            self.found.append(Index(name, domain, where))
        return bool(names or parts)

    def counted(self, names: Sequence[str], right: Row) -> bool:
        r"""Take `i = 1` with an upper limit, `i = 1, \dots, n`."""
        hi, self.hi = self.hi, None
        if hi is not None:
            return self.add(names, Call("range", (self.reader.whole(right), hi)))
        if has(right, (",", DOTS)):
            braces = Item(
                "group", r"\{", right[0].span, right[0].head, parts=(right,), closer=r"\}"
            )
            return self.within(names, (), (braces,))
        if self.found:
            return False
        if len(names) == 1 and not self.reader.strict and any(x.kind == "group" for x in right):
            return not self.add(names)  # the solutions of `x = g^{-1}(y)`
        raise self.unclear()

    def between(self, signs: Sequence[str], sides: Sequence[Row]) -> bool:
        r"""Take `1 \le i < j \le n` and its like."""
        groups = [self.new_names(side) for side in sides[1:-1]]
        if not all(groups):
            return False
        if not self.counts(groups[0][0]):
            self.add([name for names in groups for name in names], REALS)
            return False
        lo, hi = (
            self.reader.whole(sides[0]),
            _step(self.reader.whole(sides[-1]), -(signs[-1] == "<")),
        )
        for sign, names in zip(signs, groups, strict=False):
            self.add(names, Call("range", (_step(lo, sign == "<"), hi)))
            lo = Var(names[-1])
        return True

    def bounded(self, names: list[str], sign: str, sides: Sequence[Row]) -> bool:
        r"""Take one comparison, such as `k \ge 0`, `i \ne j` or `\|w\| \le 1`."""
        reader, scope = self.reader, self.reader.scope
        others = [name for name in self.new_names(sides[1]) if name not in scope]
        if not names:
            inside = {reader.name(x) for x in items_in(sides[0]) if x.kind == "name"}
            names = [
                name
                for name in inside - set(scope)
                if mentions(self.body, name.removesuffix("_bold"))
            ]
            if len(names) != 1:
                raise self.unclear()
            return not self.add(names)
        name = names[0]
        counted = None
        if self.hi is not None and (sign == "!=" or (others and sign in _RISING)):
            counted, self.hi = Call("range", (ONE, self.hi)), None  # as in `\sum_{i \ne j}^n`
        if name in scope and others:
            return not self.add(others, counted)
        if others and {name, *others} <= _COUNTERS - {"m", "n"} and mentions(self.body, others[0]):
            both, one = f"both {name} and {others[0]} vary", f"only {name} varies"
            if reader.either(both, one, self.unclear()):
                return not self.add([*names, *others], counted or range_of(name))
        if counted:
            return not self.add(names, counted)
        if sign == "!=" or not self.counts(name):
            return not self.add(
                names, REALS if self.op not in ("sum", "prod") and sign != "!=" else None
            )
        end = reader.whole(sides[1])
        if sign in (">", ">=") and (isinstance(end, Num) or self.hi is not None):
            hi, self.hi = self.hi or OO, None
            return self.add(names, Call("range", (_step(end, sign == ">"), hi)))
        if sign in _RISING and name in (*_COUNTERS, "t", "s"):
            from_one = reader.either(f"{name} starts at 1", f"{name} starts at 0", self.unclear())
            return self.add(
                names, Call("range", (ONE if from_one else ZERO, _step(end, -(sign == "<"))))
            )
        return not self.add(names)

    def counts(self, name: str) -> bool:
        """Return whether an index that is only bounded runs over integers, not over reals."""
        below = any(mentions(item.sub or (), name) for item in items_in(self.body))
        return (
            self.op in ("sum", "prod")
            or name in _COUNTERS
            or (below and name in self.reader.names.indices)
        )


def _clauses(row: Row) -> list[Row]:
    r"""Split a subscript at its commas, but keep `i, j = 1` and `i = 1, \dots, n` whole."""
    found: list[Row] = []
    for line in split(
        row, lambda x: x.is_symbol(NEXT_CASE, GAP, r"\land") or x.text.strip() == "and"
    ):
        start, clauses = 0, list[Row]()
        for part in split_at(line, ","):
            stop = start + len(part)
            if clauses and part and _goes_on(clauses[-1], part):
                clauses[-1] = line[start - len(clauses[-1]) - 1 : stop]
            elif part:
                clauses.append(part)
            start = stop + 1
        found += clauses
    return found


def _goes_on(clause: Row, part: Row) -> bool:
    """Return whether what follows a comma belongs to the clause before it."""
    signs = sum(item.is_symbol(*RELATIONS) for item in clause)
    is_half_chain = signs == 1 and (clause[0].kind, part[0].kind) == ("number", "name")
    return not signs or is_half_chain or (has(clause, "=") and not has(part, RELATIONS))


def _step(term: Expr, by: int) -> Expr:
    if not by or term == OO:
        return term
    value = rational(term)
    return number(value + by) if value is not None else term + 1 if by > 0 else term - 1
