"""The one law for claims about arrays, which reduces them to claims about numbers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from theorykit.errors import InputError, ProofError
from theorykit.kernel.binders.scope import is_finite
from theorykit.kernel.effort import remembered
from theorykit.kernel.matrices.atoms import Atoms
from theorykit.kernel.matrices.coordinates import SPACE, Coordinates
from theorykit.kernel.matrices.equations import rules
from theorykit.kernel.matrices.facts import cited
from theorykit.kernel.matrices.knowledge import Knowledge
from theorykit.kernel.matrices.normal_form import NormalForm
from theorykit.kernel.matrices.statements import MatrixGoal, is_declaration
from theorykit.kernel.matrices.symbols import Indices, is_plain, is_reserved
from theorykit.kernel.meaning.lowering import where_defined
from theorykit.kernel.meaning.sorts import check_sort
from theorykit.kernel.rules.algebra import require
from theorykit.kernel.sequent import DOMINATED, Sequent, conditions, member, symbols
from theorykit.terms import (
    INTEGERS,
    MIRRORED,
    ONE,
    TRUE,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Num,
    Sort,
    Var,
    as_link,
    at,
    call,
    children,
    conjunction,
    conjuncts,
    nameless,
    variables,
)

#: Some indices, each with its set and its condition.
_Ranges = tuple[tuple[str, Expr, Expr], ...]


@dataclass(frozen=True)
class Reduce:
    """Cite some facts, put the claim into normal form, and hide the sums over some sets."""

    steps: tuple[Expr, ...] = ()
    hidden: tuple[Expr, ...] = ()
    #: The places of the hypotheses that are not used.
    without: tuple[int, ...] = ()

    def premises(self, goal: MatrixGoal) -> list[Sequent]:
        """Return the goals that are left: those of the steps, and last the claim's."""
        return _premises(self, goal)


@remembered
def _premises(law: Reduce, goal: MatrixGoal) -> list[Sequent]:
    try:
        reduction = Reduction(goal, law.hidden, law.without)
        return [*(x for step in law.steps for x in reduction.citing(step)), *reduction.finishing()]
    except InputError as error:
        raise ProofError(str(error)) from None


class Reduction:
    """The hypotheses of a goal in coordinates, to which facts may be added."""

    def __init__(
        self, goal: MatrixGoal, hidden: tuple[Expr, ...] = (), without: tuple[int, ...] = ()
    ) -> None:
        indices = Indices()
        sizes = dict.fromkeys(size for shape in goal.shapes.declared.values() for size in shape)
        self.goal, self.known = goal, Knowledge(indices, sizes)
        self.coordinates = Coordinates(goal.shapes, indices, DOMINATED in goal.given)
        self.form = NormalForm(self.known)
        self.atoms = Atoms(self.form, hidden)
        #: The hypotheses as they were written; those in coordinates that have made no rule; and
        #: the others, each with the normal form from before it made one.
        self._written: set[Expr] = set()
        self._given: dict[Expr, None] = {}
        self._spent: list[tuple[Expr, Atoms]] = []
        for size in (part for whole in sizes for part in (*_letters(whole), whole)):
            if not isinstance(size, Num):
                self.known.add(call("in", size, INTEGERS))
                self.known.add(call(">=", size, ONE))
        claim = self.coordinates.read(goal.claim)
        kept = (x for k, x in enumerate(goal.given) if k not in without and x != TRUE)
        given = sorted((x for x in kept if not is_declaration(x)), key=_priority)
        read = [(x, self.coordinates.read(x)) for x in given]
        self._claim = self._checked(claim)
        found = self.known.needs(self._claim) if goal.where_defined else []
        for written, statement in read:
            if (hypothesis := self._hypothesis(statement)) is not None:
                self._written.add(nameless(written))
                found += (*self.known.needs(hypothesis), hypothesis)
        self._assume(*found)

    def normal(self, statement: Expr) -> Expr:
        """Return the normal form of a statement."""
        return self.form.normal(self._checked(self.coordinates.read(statement)))

    def _checked(self, statement: Expr) -> Expr:
        found = self.coordinates.statement(statement)
        check_sort(found, Sort.PROPOSITION)
        return found

    def _hypothesis(self, statement: Expr) -> Expr | None:
        """Return a hypothesis in coordinates. One that cannot be so written is not used."""
        try:
            found = where_defined(self._checked(statement))
            needs = conjunction(conditions(found))
        except (InputError, ProofError):
            return None
        # Said of all arrays, it may be meant only of those for which it is defined.
        return None if SPACE in symbols(needs) else found

    def _assume(self, *statements: Expr) -> None:
        parts = dict.fromkeys(part for statement in statements for part in conjuncts(statement))
        for part in filter(is_plain, parts):
            if not (isinstance(part, Binder) and self.form.normal(part) == TRUE):
                self.known.add(part)
        for part in (x for x in parts if x not in self._given):
            if not (found := rules(self.form, part)):
                self._given[part] = None
                continue
            if not all(rule.is_definition for rule in found):
                self._spent.append((part, self.atoms.under(self.form.frozen())))
            for rule in found:
                self.form.learn(rule)

    def citing(self, step: Expr) -> Iterator[Sequent]:
        """Yield the goals that let a fact be used, and then add it to the hypotheses."""
        self._admit(step)
        *needs, conclusion = cited(step)
        for need in needs:
            # A hypothesis about all real numbers is meant only of those for which it is defined.
            is_partial = isinstance(step, Binder) and self._is_partial(need)
            if is_partial or nameless(need) not in self._written:
                yield from self._showing(self._checked(self.coordinates.read(need)), side=True)
        statement = self._checked(self.coordinates.read(conclusion))
        yield from self._defining(statement)
        self._written.update(map(nameless, conjuncts(conclusion)))
        self._assume(statement)

    def _is_partial(self, statement: Expr) -> bool:
        found = self._checked(self.coordinates.read(statement))
        return where_defined(found) != found

    def _admit(self, step: Expr) -> None:
        """Reject a step with a name of the kernel's own, or a new total that may not exist."""
        statements = (self.goal.claim, *self.goal.given)
        names = frozenset[str]().union(*map(symbols, statements))
        require(not any(map(is_reserved, symbols(step) - names)), "a name is reserved")
        for total, ranges in _totals(step):
            if not (
                total.op == "sum" and isinstance(total.domain, Call) and is_finite(total.domain)
            ):
                is_old = any((total, ranges) in _totals(statement) for statement in statements)
                require(is_old, "a total may not exist")

    def finishing(self) -> Iterator[Sequent]:
        """Yield the goals that are left of the claim."""
        if not self.goal.where_defined:
            yield from self._defining(self._claim)
        yield from self._open(self._claim, (), side=False)

    def _showing(self, statement: Expr, side: bool) -> Iterator[Sequent]:
        yield from self._defining(statement)
        yield from self._open(statement, (), side)

    def _defining(self, statement: Expr) -> Iterator[Sequent]:
        for need in self.known.needs(statement):
            if need not in self._given:
                yield from self._open(need, (), side=True)
                self._assume(need)

    def _open(self, statement: Expr, more: tuple[Expr, ...], side: bool) -> Iterator[Sequent]:
        """Yield the goals that make a statement true where it is defined, if it is not plain."""
        if (form := self.form.normal(statement)) == TRUE or self.known.shows(statement):
            return
        if isinstance(form, Call) and form.op == "and":
            for part in form.args:
                yield from self._open(part, more, side)
        elif self._is_stated(form):
            return
        elif isinstance(form, Binder) and form.op == "forall":
            x = self.form.indices.fresh(self.form.indices.kind(form.op, form.domain))
            yield from self._open(at(form, x)[0], (*more, member(x, form)), side)
        else:
            if isinstance(form, Call) and form.op == "=":
                form = call("=", self.form.normal(form.args[0] - form.args[1]), ZERO)
            yield self.sequent(*more).showing(self.atoms.of(form), side)

    def _is_stated(self, form: Expr) -> bool:
        stated = {part for x in self._given for part in conjuncts(self.form.normal(x))}
        ways = [form]
        if isinstance(form, Call) and form.op in MIRRORED:
            stronger = {">=": (">",), "<=": ("<",), "!=": ("<", ">")}.get(form.op, ())
            ways += (Call(sign, form.args) for sign in stronger)
            ways += [Call(MIRRORED[x.sign], (x.rhs, x.lhs)) for x in map(as_link, ways)]  # type: ignore[union-attr]
        return not stated.isdisjoint(ways)

    def sequent(self, *more: Expr) -> Sequent:
        """Return the hypotheses as ones about numbers."""
        forms = (self.atoms.of(self.form.normal(x)) for x in self._given if not _is_simple(x))
        spent = (atoms.of(atoms.form.normal(x)) for x, atoms in self._spent)
        given = [*self.known.statements, *spent, *(x for x in forms if not is_plain(x))]
        return Sequent((), TRUE).assuming(*given, *map(self.atoms.of, more))


def _letters(size: Expr) -> list[Expr]:
    """Return the letters and the numbers of which a dimension is a polynomial."""
    is_built = isinstance(size, Call) and size.op in ("+", "-", "*")
    return [x for part in children(size) for x in _letters(part)] if is_built else [size]


def _totals(term: Expr, around: tuple[Binder, ...] = ()) -> Iterator[tuple[Binder, _Ranges]]:
    """Yield each total or best point in a term, with the ranges of the outer indices in it."""
    if not isinstance(term, Binder):
        for part in children(term):
            yield from _totals(part, around)
        return
    if term.op not in ("forall", "exists", "grad"):
        names, ranges = variables(term), []
        for outer in reversed(around):
            if outer.index in names:
                where = TRUE if outer.op == "mean" else outer.where
                ranges.append((outer.index, outer.domain, where))
                names = (names | variables(where)) - {outer.index} | variables(outer.domain)
        yield term, tuple(ranges)
    yield from _totals(term.domain, around)
    is_here = term.op == "grad" and term.domain == Var(term.index)
    for part in (term.body, term.where):
        yield from _totals(part, around if is_here else (*around, term))


def _is_simple(statement: Expr) -> bool:
    """Return whether a statement is about nothing but integers or the laws of random variables."""
    return isinstance(statement, Call) and is_plain(statement) and statement.op not in MIRRORED


def _priority(statement: Expr) -> int:
    """Definitions come first, and then symmetry, since either changes how the others look."""
    while isinstance(statement, Binder):
        statement = statement.body
    match statement:
        case Call("=", (Apply(marks=marks), _)) if "(" in marks:
            return 2  # its arguments are among the others
        case Call("=", (Var() | Apply() as letter, other)):
            return int(other == call("transpose", letter))
        case Call("symmetric" | "psd" | "pd"):
            return 1
    return 3
