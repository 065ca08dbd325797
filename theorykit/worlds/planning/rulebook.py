"""Chooses, for each hypothesis in turn, a way of meeting it that disturbs no earlier one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from theorykit.terms import (
    ONE,
    OO,
    TRUE,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    at,
    call,
    children,
    mapped,
    nameless,
    put,
    variables,
)
from theorykit.terms.shapes import NUMBER, ShapeError, Shapes
from theorykit.worlds.planning.properties import (
    function_form,
    integrated,
    inverses,
    matrix_form,
    optimum,
    tabulated,
)
from theorykit.worlds.planning.roles import Roles
from theorykit.worlds.planning.rules import (
    MOMENTS,
    Clause,
    Rule,
    choices,
    clauses,
    is_everything,
    parameter,
)
from theorykit.worlds.planning.symbols import (
    SPECIAL,
    Symbol,
    is_name,
    operators,
    symbol_of,
    symbols,
    unaveraged,
)
from theorykit.worlds.planning.uses import Uses


class Rulebook:
    """How each symbol gets its value. No value depends on itself, but for earlier terms."""

    def __init__(
        self, every: Sequence[Clause], shapes: Shapes, roles: Roles, random: frozenset[str]
    ) -> None:
        self._shapes, self._roles, self._random = shapes, roles, random
        self.rules: dict[Symbol, list[Rule]] = defaultdict(list)
        #: The places of the hypotheses that gave each symbol a rule.
        self.sources: dict[Symbol, list[int]] = defaultdict(list)
        #: Which matrices are symmetric, orthogonal and so on.
        self.forms: dict[Symbol, set[str]] = defaultdict(set)
        #: Which functions are convex, smooth and so on, with the constant of each property.
        self.properties: dict[str, dict[str, Expr]] = defaultdict(dict)
        self.supersets: dict[Symbol, list[Expr]] = defaultdict(list)
        #: Terms that cannot be evaluated, with the values that equations give them.
        self.pins: dict[Expr, Expr] = {}
        self._needs: dict[Symbol, set[Symbol]] = defaultdict(set)
        self._closures: dict[frozenset[Symbol], frozenset[Symbol]] = {}
        self._defined = {name for clause in every if (name := _definiendum(clause))}
        for clause in every:
            for definition in inverses(clause, self._defined, shapes):
                self.meet(definition, -1)

    def closure(self, start: frozenset[Symbol]) -> frozenset[Symbol]:
        """Return some symbols, with all on which their values depend."""
        if start not in self._closures:
            found, pending = set(start), list(start)
            while pending:
                symbol = pending.pop()
                terms = [x for rule in self.rules.get(symbol, ()) for x in (rule.body, rule.guard)]
                new = self._needs.get(symbol, set()).union(*map(symbols, terms)) - found
                found |= new
                pending += new
            self._closures[start] = frozenset(found)
        return self._closures[start]

    def operators_behind(self, term: Expr) -> frozenset[str]:
        """Return the operators of a term and of the definitions on which it depends."""
        return operators(term).union(*map(operators, self.definitions_behind(term)))

    def definitions_behind(self, term: Expr) -> list[Expr]:
        """Return the terms by which rules define the symbols on which a term depends."""
        rules = (
            rule for x in sorted(self.closure(symbols(term))) for rule in self.rules.get(x, ())
        )
        return [rule.body for rule in rules if rule.kind == "="]

    def unfolded(self, term: Expr) -> Expr:
        """Return a term in which the functions that have one plain definition are written out."""
        if not any(x[1] and self.is_defined(x) for x in symbols(term)):
            return term
        term = mapped(term, self.unfolded)
        if isinstance(term, Apply) and self.is_defined(term.symbol):
            rule = self.rules[term.symbol][-1]
            if rule.kind == "=" and not rule.looks_back:
                return put(rule.body, {parameter(k): x for k, x in enumerate(term.args)})
        return term

    def is_defined(self, symbol: Symbol) -> bool:
        """Return whether an equation gives a symbol its value at all its arguments."""
        return any(rule.kind == "=" and rule.guard == TRUE for rule in self.rules.get(symbol, ()))

    def is_unknown(self, symbol: Symbol) -> bool:
        """Return whether a symbol is a function or a sequence that is drawn at random."""
        is_given = any(rule.kind == "=" for rule in self.rules.get(symbol, ()))
        return bool(symbol[1]) and symbol not in SPECIAL and not is_given

    def meet(self, clause: Clause, place: int) -> Clause:
        """Take the first way of meeting a clause that disturbs no earlier one.

        Return what is then to be checked.
        """
        best = optimum(clause)
        if matrix := matrix_form(clause.statement):
            self.forms[matrix[0]].add(matrix[1])
        elif function := function_form(clause):
            self._describe(*function)
        elif best and (name := self._optimised(*best)):
            self._describe(name, best[1].op, best[0])
            point, found = best
            sign = "<=" if found.op == "argmin" else ">="
            return Clause(
                call(sign, at(found, point)[0], found.body), ((found.index, found.domain),)
            )
        elif isinstance(clause.statement, Call) and clause.statement.op == "subset":
            part, whole = clause.statement.args
            if is_name(part) and not self._reaches(symbols(whole), symbol_of(part)):
                self.supersets[symbol_of(part)].append(whole)
                self._needs[symbol_of(part)] |= symbols(whole)
        else:
            solved = tabulated(integrated(clause, self._defined), self._shapes)
            solved = Clause(call("=", *best)) if best else solved
            ways = sorted(choices(solved), key=lambda rules: self._cost(rules[0]))
            for rules in ways:
                if self._allows(rules[0]):
                    for rule in rules:
                        self._add(rule)
                    self.sources[rules[0].symbol].append(place)
                    break
        return clause

    def _describe(self, function: str, kind: str, constant: Expr) -> None:
        self.properties[function].setdefault(kind, constant)
        for marks in ("(", "[("):
            self._needs[function, marks] |= symbols(constant)

    def _optimised(self, point: Var, found: Binder) -> str | None:
        """Return the unknown function that can be drawn to be least or greatest at a point."""
        f = found.body
        if not (isinstance(f, Apply) and f.args == (Var(found.index),) and f.marks == "("):
            return None
        is_free = f.symbol not in self._defined and not self.rules.get(f.symbol)
        is_first = self.properties.get(f.name, {}).keys().isdisjoint({"argmin", "argmax"})
        is_whole = is_everything(found.domain) and found.where == TRUE
        is_apart = not self._reaches([symbol_of(point)], f.symbol)
        return f.name if is_free and is_first and is_whole and is_apart else None

    def pin(self, clause: Clause) -> None:
        """Give one side of an equation the value of the other."""
        match clause:
            case Clause(Call("=", (lhs, rhs)), ()):
                term, value = (rhs, lhs) if operators(rhs) > operators(lhs) else (lhs, rhs)
                self.pins.setdefault(nameless(term), value)

    def _cost(self, rule: Rule) -> tuple[bool, ...]:
        is_bounded = rule.kind != "bound" and bool(self.rules.get(rule.symbol))
        return (
            rule.symbol in self._roles.dimensions,
            not rule.is_direct,
            is_bounded and not rule.is_direct,
        )

    def _allows(self, rule: Rule) -> bool:
        symbol, earlier = rule.symbol, self.rules.get(rule.symbol, [])
        if rule.kind == "integer":
            return True
        if self.is_defined(symbol) or self._reaches(rule.needs, symbol):
            return False
        if any((x.kind, x.guard) == (rule.kind, rule.guard) != ("bound", x.guard) for x in earlier):
            return False
        if rule.kind in MOMENTS:
            is_free = all(x.kind in MOMENTS for x in earlier) and symbol not in self._roles.integers
            return symbol[0] in self._random and is_free
        if rule.kind == "in":
            return True
        is_special = symbol in self.forms or (symbol[0] in self.properties and rule.kind != "=")
        if is_special and not (rule.kind == "=" and rule.is_direct):
            return False
        if symbol[0] in self.properties and rule.guard != TRUE:
            return False
        if symbol in SPECIAL and (rule.kind != "=" or not rule.needs.isdisjoint(SPECIAL)):
            return False
        if symbol in self._roles.sets:
            return rule.kind == "=" and rule.is_direct
        if rule.kind == "bound" and rule.body in (OO, -OO):
            return False
        is_random = any(x[0] in self._random for x in unaveraged(call("=", rule.body, rule.guard)))
        is_definition = rule.kind == "=" and rule.is_direct
        if is_random and symbol[0] not in self._random and not is_definition:
            return False
        if rule.kind == "=" and not rule.is_direct:
            if symbol in self._roles.integers or any(x.kind != "bound" for x in earlier):
                return False
            if symbol[1].strip("[") and rule.guard != TRUE:
                return False  # a function that jumps at one point would have no derivative there
        return rule.is_direct or self._fits(rule)

    def _fits(self, rule: Rule) -> bool:
        """Return whether solving for a symbol gave a term of its shape."""
        if not self._shapes.declared:
            return True
        try:
            return self._shapes.of(rule.body) == self._roles.shape(rule.symbol)
        except ShapeError:
            return False

    def _reaches(self, start: Iterable[Symbol], goal: Symbol) -> bool:
        seen, pending = set(start), list(start)
        while pending and goal not in seen:
            new = self._needs.get(pending.pop(), set()) - seen
            seen |= new
            pending += new
        return goal in seen

    def _add(self, rule: Rule) -> None:
        if rule.kind != "integer":
            self.rules[rule.symbol].append(rule)
            self._needs[rule.symbol] |= rule.needs
            self._closures.clear()
        match rule.kind, rule.body:
            case "variance" | "square", (Var() as matrix) | Call("*", (_, Var() as matrix)):
                if self._shapes.of(matrix) != NUMBER:
                    self.forms[symbol_of(matrix)].add("psd")

    def imply(self, found: Uses, first: Uses, new: Collection[Symbol]) -> None:
        """Keep each free subscript within the set over which that subscript runs elsewhere."""

        def add(name: str, statement: Expr) -> None:
            for clause in clauses(statement):
                for rules in choices(clause):
                    if rules[0].symbol == (name, "") and self._allows(rules[0]):
                        self._add(rules[0])

        for picker, matrix, axis in found.picks:
            if isinstance(picker, Var) and (picker.name, "") in new:
                try:
                    span = call("range", 1, self._shapes.of(matrix)[axis])
                except ShapeError:
                    continue
                is_set = (picker.name, "") in self._roles.sets
                if not is_set or picker.name.endswith("_range"):
                    add(picker.name, call("=" if is_set else "in", picker, span))
        spans = dict(reversed([*first.spans, *found.spans]))
        for name, slot in dict.fromkeys(found.subscripts):
            symbol, whole = (name, ""), spans.get(slot)
            is_free = (
                symbol in new and symbol not in self._roles.counts and not self.rules.get(symbol)
            )
            is_listed = whole and (is_name(whole) or getattr(whole, "op", "") == "range")
            if is_free and whole and is_listed and name not in variables(whole):
                add(name, call("in", Var(name), whole))

    def pass_on_bounds(self) -> None:
        """Give `b` the bound `0 < b` that `0 < a < b` implies, so that `a` has room."""
        for _ in range(2):
            for rules in list(self.rules.values()):
                plain = [x for x in rules if x.kind == "bound" and x.guard == TRUE]
                for one, other in ((a, b) for a in plain for b in plain):
                    is_opposite = {one.direction, other.direction} == {ONE, -ONE}
                    if is_opposite and isinstance(one.body, Var) and not one.symbol[1]:
                        is_strict = one.is_strict or other.is_strict
                        rule = replace(other, symbol=(one.body.name, ""), is_strict=is_strict)
                        is_new = rule not in self.rules.get(rule.symbol, ())
                        if is_new and self._allows(rule):
                            self._add(rule)


def rank(clause: Clause) -> int:
    """Return 0 for a clause that says what a name is like, 1 for a definition, and else 2."""
    if matrix_form(clause.statement) or function_form(clause) or optimum(clause):
        return 0
    return 1 if _definiendum(clause) else 2


def _definiendum(clause: Clause) -> Symbol | None:
    """Return the symbol on the left of an equation, unless it is applied to another function."""
    match clause.statement:
        case Call("=", (Var() | Apply() as name, _)):
            is_plain = not any("(" in x[1] for arg in children(name) for x in symbols(arg))
            return symbol_of(name) if is_plain else None
    return None
