"""What the hypotheses say of each name, in the form that made-up numbers can meet."""

from __future__ import annotations

from collections.abc import Sequence

from theorykit import terms
from theorykit.kernel.meaning.names import set_names, with_sequences
from theorykit.notes.reading.entries import (
    applications,
    calls,
    core,
    expectations,
    names_in,
    symbols,
)
from theorykit.prover.randomness import randomness
from theorykit.terms import (
    INTEGERS,
    ONE,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    call,
    children,
    mapped,
    number,
    variables,
    walk,
)

_TWO = number(2)


class Setting:
    """The kinds of the names in a claim, and each equation solved for something in it.

    `values` gives a name or a compound term its value, and `functions` a function its parameters
    and its body. The names in `listed` take one of two values. The two that are `apart` are
    independent, as are the terms of each of the `families`; those that are `alike` have one law.
    """

    def __init__(self, claim: Expr, given: Sequence[Expr]) -> None:
        def declared(*ops: str) -> frozenset[str]:
            return names_in(x for x in given if isinstance(x, Call) and x.op in ops)

        statements = with_sequences([claim, *given])
        is_random = any(any(expectations(x)) for x in statements) or declared("random")
        first, *others = statements
        self.random = randomness(first, others, first).random if is_random else frozenset()
        applied = (t for x in statements for t in applications(x))
        self.sequences = {t.name for t in applied if t.marks == "["}
        self.sets = set_names(statements)
        self.alike, self.convex = declared("iid"), declared("convex")
        self.families = declared("independent", "iid") & self.sequences
        self.apart = sorted(declared("independent") - self.families)[:2]
        self.whole = names_in(
            x for s in statements for x in calls(s, "range", "factorial", "binomial")
        ) | names_in(x for x in given if INTEGERS in children(x))
        self.listed: dict[str, tuple[Expr, ...]] = {}
        self.values: dict[Expr, Expr] = {}
        self.functions: dict[tuple[str, str], tuple[list[str], Expr]] = {}
        self._needs: dict[str, frozenset[str]] = {}
        self._constant: dict[Expr, bool] = {}
        equations = []
        for statement in given:
            match core(statement):
                case Call("in", (Var(name) | Apply(name), Call("list", members))):
                    self.listed[name] = members
                case Call("=", (left, right)) as equation:
                    equations.append((left, right, variables(equation) - variables(statement)))
        for left, right, bound in [x for x in equations if not self._defines(*x)]:
            if not bound and not self._scales(left, right):
                self._replaces(left, right)

    def is_partly_met(self, equation: Expr, claim: Expr) -> bool:
        """Return whether an equation is met only for a compound term, which the claim goes past."""
        compound = {x: ONE for x in self.values if not isinstance(x, Var | Apply)}
        rest = self.reached(terms.replace(claim, compound))
        return any(side in compound and symbols(side) & rest for side in children(equation))

    def is_constant(self, term: Expr) -> bool:
        """Return whether a term is the same at every outcome."""
        if term not in self._constant:
            is_named = isinstance(term, Var | Apply)
            self._constant[term] = (isinstance(term, Call) and term.op in ("E", "Var", "Pr")) or (
                not (is_named and self.reached(term) & self.random)
                and all(map(self.is_constant, children(term)))
            )
        return self._constant[term]

    def reached(self, term: Expr) -> frozenset[str]:
        """Return the names in a term, and in the definitions of those."""
        found = symbols(term)
        while (more := found.union(*(self._needs.get(name, ()) for name in found))) != found:
            found = more
        return found

    def _defines(self, left: Expr, right: Expr, bound: frozenset[str]) -> bool:
        """Take an equation as the definition of a name on either side, if it can be one."""
        for head, value in ((left, right), (right, left)):
            if isinstance(head, Call) and (head.op, head.args[1:]) == ("^", (_TWO,)):
                head, value = head.args[0], call("sqrt", value)
            if not isinstance(head, Var | Apply) or head.name in self.reached(value):
                continue
            parameters = [x.name for x in children(head) if isinstance(x, Var)]
            is_general = len(parameters) == len(children(head)) and set() < bound <= set(parameters)
            if isinstance(head, Apply) and is_general and head.symbol not in self.functions:
                self.functions[head.symbol] = parameters, value
            elif head in self.values or bound or head.name in self.whole - symbols(left):
                continue
            else:
                self.values[head] = value
            self._needs[head.name] = self._needs.get(head.name, frozenset()) | symbols(value)
            return True
        return False

    def _scales(self, total: Expr, value: Expr) -> bool:
        """Meet `sum(p(x), x) = 1` by scaling `p`, or the function of which that is a marginal."""
        if not (isinstance(total, Binder) and total.op in ("sum", "integral")):
            return False
        body = total.body
        while isinstance(body, Apply) and body.symbol in self.functions:
            parameters, inner = self.functions[body.symbol]
            if not isinstance(inner, Binder):
                return body.name + "%" in symbols(inner)  # it has been scaled already
            body = terms.replace(inner, dict(zip(map(Var, parameters), body.args, strict=True)))
            total = terms.bind(total.op, total.index, total.domain, body, total.where)
            body = inner.body
        if not isinstance(body, Apply) or body.name in self.reached(value):
            return False
        parameters = [f"%{k}" for k in range(len(body.args))]
        raw = _unscaled(Apply(body.name, tuple(map(Var, parameters)), body.marks), body.name)
        self.functions[body.symbol] = parameters, raw * value / _unscaled(total, body.name)
        return True

    def _replaces(self, left: Expr, right: Expr) -> None:
        """Give one side the value of the other, wherever it stands in just that form."""
        for head, value in ((left, right), (right, left)):
            is_taken = head in self.values or value in self.values
            if symbols(head) and not is_taken and head not in walk(value):
                self.values[head] = value
                return


def _unscaled(term: Expr, name: str) -> Expr:
    term = mapped(term, lambda part: _unscaled(part, name))
    is_it = isinstance(term, Apply) and term.name == name
    return Apply(name + "%", term.args, term.marks) if isinstance(term, Apply) and is_it else term
