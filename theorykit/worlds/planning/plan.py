"""What each name stands for, and the rules by which the hypotheses are met."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from theorykit.terms import (
    INTEGERS,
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
from theorykit.terms.shapes import NUMBER, Shape, ShapeError, Shapes
from theorykit.worlds.planning.properties import (
    function_form,
    integrated,
    inverses,
    matrix_form,
    optimum,
    tabulated,
)
from theorykit.worlds.planning.rules import (
    MOMENTS,
    Clause,
    Rule,
    choices,
    clauses,
    is_everything,
    parameter,
)
from theorykit.worlds.planning.space import Space, random_names
from theorykit.worlds.planning.symbols import (
    SPECIAL,
    Symbol,
    is_name,
    operators,
    symbol_of,
    symbols,
    unaveraged,
)
from theorykit.worlds.planning.uses import Uses, uses
from theorykit.worlds.planning.variates import Variates

#: Hypotheses that say what a name is, and are true of every world that takes notice of them.
_DECLARATIONS = frozenset(
    {"matrix", "vector", "random", "constant", "finite", "converges", "dominated"}
)
_INDEX_LETTERS = frozenset("ijklmnstKMNT")


class Plan:
    """The plan for a claim and its hypotheses. Those at the places `checked` give no rules.

    The left side of an equation at one of the places `pinned` is simply given the right's value.
    """

    def __init__(
        self,
        claim: Expr,
        given: Sequence[Expr],
        checked: Collection[int] = (),
        pinned: Collection[int] = (),
    ) -> None:
        self.claim, self.given = claim, given
        self.shapes, clashing = _shapes(given)
        self.uses = uses((claim, *given))
        self.symbols = set[Symbol]().union(*map(symbols, (claim, *given)))
        #: The symbols for which it was made, before any statement brought more.
        self.first_symbols = frozenset(self.symbols)
        self.operators = frozenset[str]().union(*map(operators, (claim, *given)))
        self.rules: dict[Symbol, list[Rule]] = defaultdict(list)
        #: The places of the hypotheses that gave each symbol a rule.
        self.sources: dict[Symbol, list[int]] = defaultdict(list)
        self.forms: dict[Symbol, set[str]] = defaultdict(set)
        self.properties: dict[str, dict[str, Expr]] = defaultdict(dict)
        self.supersets: dict[Symbol, list[Expr]] = defaultdict(list)
        self.pins: dict[Expr, Expr] = {}
        self._needs: dict[Symbol, set[Symbol]] = defaultdict(set)
        self._closures: dict[frozenset[Symbol], frozenset[Symbol]] = {}
        #: What must be checked of each hypothesis. An ill-shaped one has None.
        self.clauses = [None if x in clashing else self._checkable(x) for x in given]
        every = [clause for found in self.clauses for clause in found or ()]
        self._defined = {name for clause in every if (name := _definiendum(clause))}
        self.sets: set[Symbol] = set()
        self.integers: set[Symbol] = set()
        self.labels = {x for x in self.uses.labels if x[0] not in self.uses.differentiated}
        self.stated_integers: set[Symbol] = set()
        self.counts: set[Symbol] = set()
        self.indices: set[Symbol] = set()
        self.dimensions = _dimensions(self.uses, self.shapes)
        #: The symbols whose values or shapes are the same in all the worlds of a batch.
        self.sized = {*self.dimensions, *(x for x in self.symbols if self.shape(x) != NUMBER)}
        self._take_roles(self.uses, self.symbols, every)
        self.random = random_names(self, every)
        for clause in every:
            for definition in inverses(clause, self._defined, self.shapes):
                self._meet(definition, -1)
        for place, found in enumerate(self.clauses):
            if found and place in pinned:
                for clause in found:
                    self._pin(clause)
            elif found and place not in checked:
                found[:] = [self._meet(clause, place) for clause in found]
        self._imply(self.uses, self.symbols)
        self._pass_on_bounds()
        self._closures.clear()
        listed = [x for x, rules in self.rules.items() if any(r.kind == "in" for r in rules)]
        self.variates = Variates(self.uses, self.random, (x[0] for x in (*self.integers, *listed)))
        self.space = Space(self, every)

    def shape(self, symbol: Symbol) -> Shape:
        """Return the declared shape of a symbol."""
        return self.shapes.declared.get(symbol if symbol[1] else Var(symbol[0]), NUMBER)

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

    def may_pin(self, place: int) -> bool:
        """Return whether a hypothesis is an equation, one side of which could be given a value."""
        clauses = self.clauses[place] or ()
        return any(not x.indices and getattr(x.statement, "op", "") == "=" for x in clauses)

    def is_defined(self, symbol: Symbol) -> bool:
        """Return whether an equation gives a symbol its value at all its arguments."""
        return any(rule.kind == "=" and rule.guard == TRUE for rule in self.rules.get(symbol, ()))

    def is_unknown(self, symbol: Symbol) -> bool:
        """Return whether a symbol is a function or a sequence that is drawn at random."""
        is_given = any(rule.kind == "=" for rule in self.rules.get(symbol, ()))
        return bool(symbol[1]) and symbol not in SPECIAL and not is_given

    def is_index_set(self, symbol: Symbol) -> bool:
        """Return whether the members of a named set are used as subscripts."""
        return any(is_name(x) and symbol_of(x) == symbol for _, x in self.uses.spans)

    def admit(self, statement: Expr) -> None:
        """Give roles to the names that a further statement brings."""
        if new := symbols(statement) - self.symbols:
            found = uses((statement,))
            self.symbols |= new
            self._take_roles(found, new, ())
            self._imply(found, new)

    def _checkable(self, hypothesis: Expr) -> list[Clause] | None:
        try:
            self.shapes.of(hypothesis)
        except ShapeError:
            return None
        passed = _DECLARATIONS | (set() if self.uses.averaged else {"independent", "iid"})
        return [x for x in clauses(hypothesis) if getattr(x.statement, "op", "") not in passed]

    def _take_roles(self, found: Uses, new: Collection[Symbol], every: Iterable[Clause]) -> None:
        self.sets.update(x for x in found.sets if x in new)
        self.counts.update(x for x in (*found.counts, *self.dimensions) if x in new)
        subscripts = {name for name, _ in found.subscripts if name[0] in _INDEX_LETTERS}
        subscripts |= {x.name for x, _, _ in found.picks if isinstance(x, Var)}
        self.indices.update(
            x
            for x in new
            if x[0] in subscripts and not x[1] and x[0] not in found.differentiated
            if x not in self.sets and self.shape(x) == NUMBER
        )
        for variable, _, binder in found.values:  # one that a whole index can equal
            if binder and getattr(binder.domain, "op", "") == "range" and is_name(variable):
                self.integers.add(symbol_of(variable))
        for clause in every:
            match clause.statement:
                case Call("in", (Var() | Apply() as name, domain)) if domain == INTEGERS:
                    self.stated_integers.add(symbol_of(name))
        self.integers |= self.counts | self.indices | self.stated_integers

    def _meet(self, clause: Clause, place: int) -> Clause:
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
            solved = tabulated(integrated(clause, self._defined), self.shapes)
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
        for symbol in (x for x in self.symbols if x[0] == function):
            self._needs[symbol] |= symbols(constant)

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

    def _pin(self, clause: Clause) -> None:
        match clause:
            case Clause(Call("=", (lhs, rhs)), ()):
                term, value = (rhs, lhs) if operators(rhs) > operators(lhs) else (lhs, rhs)
                self.pins.setdefault(nameless(term), value)

    def _cost(self, rule: Rule) -> tuple[bool, ...]:
        is_bounded = rule.kind != "bound" and bool(self.rules.get(rule.symbol))
        return rule.symbol in self.dimensions, not rule.is_direct, is_bounded and not rule.is_direct

    def _allows(self, rule: Rule) -> bool:
        symbol, earlier = rule.symbol, self.rules.get(rule.symbol, [])
        if rule.kind == "integer":
            return True
        if self.is_defined(symbol) or self._reaches(rule.needs, symbol):
            return False
        if any((x.kind, x.guard) == (rule.kind, rule.guard) != ("bound", x.guard) for x in earlier):
            return False
        if rule.kind in MOMENTS:
            is_free = all(x.kind in MOMENTS for x in earlier) and symbol not in self.integers
            return symbol[0] in self.random and is_free
        if rule.kind == "in":
            return True
        is_special = symbol in self.forms or (symbol[0] in self.properties and rule.kind != "=")
        if is_special and not (rule.kind == "=" and rule.is_direct):
            return False
        if symbol[0] in self.properties and rule.guard != TRUE:
            return False
        if symbol in SPECIAL and (rule.kind != "=" or not rule.needs.isdisjoint(SPECIAL)):
            return False
        if symbol in self.sets:
            return rule.kind == "=" and rule.is_direct
        if rule.kind == "bound" and rule.body in (OO, -OO):
            return False
        is_random = any(x[0] in self.random for x in unaveraged(call("=", rule.body, rule.guard)))
        is_definition = rule.kind == "=" and rule.is_direct
        if is_random and symbol[0] not in self.random and not is_definition:
            return False
        if rule.kind == "=" and not rule.is_direct:
            if symbol in self.integers or any(x.kind != "bound" for x in earlier):
                return False
            if symbol[1].strip("[") and rule.guard != TRUE:
                return False  # a function that jumps at one point would have no derivative there
        return rule.is_direct or self._fits(rule)

    def _fits(self, rule: Rule) -> bool:
        """Return whether solving for a symbol gave a term of its shape."""
        if not self.shapes.declared:
            return True
        try:
            return self.shapes.of(rule.body) == self.shape(rule.symbol)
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

    def _imply(self, found: Uses, new: Collection[Symbol]) -> None:
        """Keep each free subscript within the set over which that subscript runs elsewhere."""

        def add(name: str, statement: Expr) -> None:
            for clause in clauses(statement):
                for rules in choices(clause):
                    if rules[0].symbol == (name, "") and self._allows(rules[0]):
                        self._add(rules[0])

        for picker, matrix, axis in found.picks:
            if isinstance(picker, Var) and (picker.name, "") in new:
                try:
                    span = call("range", 1, self.shapes.of(matrix)[axis])
                except ShapeError:
                    continue
                is_set = (picker.name, "") in self.sets
                if not is_set or picker.name.endswith("_range"):
                    add(picker.name, call("=" if is_set else "in", picker, span))
        spans = dict(reversed([*self.uses.spans, *found.spans]))
        for name, slot in dict.fromkeys(found.subscripts):
            symbol, span = (name, ""), spans.get(slot)
            is_free = symbol in new and symbol not in self.counts and not self.rules.get(symbol)
            is_listed = span and (is_name(span) or getattr(span, "op", "") == "range")
            if is_free and span and is_listed and name not in variables(span):
                add(name, call("in", Var(name), span))

    def _pass_on_bounds(self) -> None:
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


def _definiendum(clause: Clause) -> Symbol | None:
    """Return the symbol on the left of an equation, unless it is applied to another function."""
    match clause.statement:
        case Call("=", (Var() | Apply() as name, _)):
            is_plain = not any("(" in x[1] for arg in children(name) for x in symbols(arg))
            return symbol_of(name) if is_plain else None
    return None


def _shapes(given: Sequence[Expr]) -> tuple[Shapes, list[Expr]]:
    """Return the declared shapes, and the hypotheses that clash with earlier ones about them."""
    kept: list[Expr] = []
    clashing: list[Expr] = []
    try:
        return Shapes(given), clashing
    except ShapeError:
        for hypothesis in given:
            try:
                Shapes([*kept, hypothesis])
                kept.append(hypothesis)
            except ShapeError:
                clashing.append(hypothesis)
    return Shapes(kept), clashing


def _dimensions(found: Uses, shapes: Shapes) -> list[Symbol]:
    """Return the symbols of dimensions, those that count columns before those that count rows."""
    height = dict.fromkeys(sorted(x for size in found.dimensions for x in symbols(size)), 0)
    oblong = [x for x in shapes.declared.values() if x.rows != x.columns]
    for _ in range(2):
        for rows, columns in oblong:
            below = [height[x] for x in symbols(columns)]
            for symbol in symbols(rows) if below else ():
                height[symbol] = max(height[symbol], max(below) + 1)
    return sorted(height, key=height.__getitem__)
