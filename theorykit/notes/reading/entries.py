"""One thing that a document has said, and the names in it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache

from theorykit.formula.names import is_opaque
from theorykit.notes.sources.places import Place
from theorykit.terms import (
    APPLIED,
    MIRRORED,
    Apply,
    Binder,
    Call,
    Expr,
    Node,
    Num,
    Sum,
    Var,
    children,
    proposition,
    variables,
    walk,
)


class Role(Enum):
    """Why a statement may be used."""

    DIRECTIVE = auto()
    HYPOTHESIS = auto()
    DEFINITION = auto()
    #: A number given to a name. It is used only where a link puts numbers in place of names.
    VALUE = auto()
    #: An earlier line.
    FACT = auto()
    #: A convention or a standard definition of the field.
    USUAL = auto()
    #: A condition whose scope has ended. It proves nothing, but may hold back a warning.
    HINT = auto()


class Trait(Enum):
    """What the words say of a name that no proposition does."""

    #: A matrix, a complex number or the like.
    UNREAL = auto()
    #: A point that the words describe, such as a minimiser.
    CHOSEN = auto()
    CONTINUOUS = auto()
    DISCRETE = auto()


@dataclass(eq=False)
class Entry:
    """A proposition, with the place that it came from or else its `origin` in words.

    `is_proved` and `is_flagged` are set once the line that states it has been judged.
    """

    statement: Expr
    role: Role
    place: Place | None = None
    origin: str = ""
    #: What must be assumed to use it, in words, if the text does not fully establish it.
    doubt: str = ""
    is_proved: bool = False
    is_flagged: bool = False
    #: Whether it spells out a named distribution, so that another for the variable replaces it.
    is_law: bool = False
    #: Whether it is a value for a name that had another before.
    is_restated: bool = False
    #: Whether it holds for some outcomes only, so that it says nothing inside an expectation.
    is_an_event: bool = False
    #: Whether it follows an "if" or a "when".
    is_conditional: bool = False
    #: A definition without its domain. The prover differentiates only one that holds everywhere.
    unrestricted: Expr | None = None

    @cached_property
    def core(self) -> Expr:
        """The statement without its quantifiers and conditions."""
        return core(self.statement)

    @cached_property
    def names(self) -> frozenset[str]:
        """The variables and unknown functions that it mentions."""
        return mentions(self.statement)

    @cached_property
    def head(self) -> Expr | None:
        """The left side, if it is an equation."""
        core = self.core
        return core.args[0] if isinstance(core, Call) and core.op == "=" else None

    @property
    def is_a_comparison(self) -> bool:
        """Whether it is an equation or an inequality."""
        return isinstance(self.core, Call) and self.core.op in MIRRORED

    @property
    def value(self) -> Expr:
        """The right side."""
        return children(self.core)[-1]

    @cached_property
    def subjects(self) -> frozenset[str]:
        """The names that it is about, rather than merely mentions."""
        return subjects(self.core)

    def cited_from(self, here: Place) -> str:
        """Return how a basis names it. A directive is not named."""
        return self.origin or (cite(self.place, here) if self.place else "")


def cite(there: Place, here: Place) -> str:
    """Return how one place refers to another."""
    same = (here.file, here.cell) == (there.file, there.cell)
    return f"line {there.line}" if same else str(there)


def core(statement: Expr) -> Expr:
    """Return a statement without its quantifiers and conditions."""
    match statement:
        case Binder(op="forall"):
            return core(statement.body)
        case Call("implies", (_, conclusion)):
            return core(conclusion)
    return statement


@lru_cache(maxsize=65536)
def _functions(node: Node) -> frozenset[str]:
    own = [node.name] if isinstance(node, Apply) and node.name != APPLIED else []
    return frozenset(own).union(*map(_functions, children(node)))


def symbols(node: Node) -> frozenset[str]:
    """Return the names of a node's free variables and unknown functions."""
    return variables(node) | _functions(node)


@lru_cache(maxsize=16384)
def mentions(node: Node) -> frozenset[str]:
    """Return a node's symbols, and the sequences of which names such as `x_1` may be terms."""
    names = symbols(node)
    parts = (name.rpartition("_") for name in names)
    return names | {stem for stem, _, last in parts if stem and (last.isdigit() or last in "ijkmn")}


def names_in(nodes: Iterable[Node]) -> frozenset[str]:
    """Return the symbols of some nodes."""
    return frozenset[str]().union(*map(symbols, nodes))


def opaque_in(node: Node) -> list[str]:
    """Return the parts of a node that were not read."""
    return sorted(filter(is_opaque, symbols(node)))


def lone_name(term: Expr) -> str | None:
    """Return the name, if a term is just `x`, `|X|` or `x_i`."""
    match term:
        case Call("abs", (inner,)):
            return lone_name(inner)
        case Var(name) if not is_opaque(name):
            return name
        case Apply(name, _, marks) if set(marks) == {"["} and not is_opaque(name):
            return name
    return None


def subjects(statement: Node) -> frozenset[str]:
    """Return the lone names that a comparison or a membership restricts."""
    match proposition(statement):
        case Call("in", (member, _)):
            return frozenset(filter(None, [lone_name(member)]))
        case Call(op, sides) as comparison if op in MIRRORED:
            names = variables(comparison)
            lone = frozenset(filter(None, map(lone_name, sides)))
            return names if len(names) == 1 and names == symbols(comparison) else lone
    return frozenset()


def restricted_name(statement: Node) -> str | None:
    """Return the lone name to which a statement gives a constant value or range, if it does."""
    sides = children(statement)
    name = next(filter(None, map(lone_name, sides)), None)
    return name if sum(bool(symbols(side)) for side in sides) == 1 else None


def calls(node: Node, *operators: str) -> Iterator[Call]:
    """Yield the uses of some operators in a node."""
    terms = (term.domain if isinstance(term, Sum) else term for term in walk(node))
    return (term for term in terms if isinstance(term, Call) and term.op in operators)


def applications(node: Node) -> Iterator[Apply]:
    """Yield the unknown functions and terms of sequences in a node, each with its arguments."""
    return (term for term in walk(node) if isinstance(term, Apply))


def binders(node: Node, *kinds: str) -> Iterator[Binder]:
    """Yield the binders of some kinds in a node."""
    return (term for term in walk(node) if isinstance(term, Binder) and term.op in kinds)


def expectations(node: Node) -> Iterator[Call]:
    """Yield the expectations, variances, covariances and probabilities in a node."""
    return calls(node, "E", "Var", "Cov", "Pr")


def is_partial(term: Expr) -> bool:
    """Return whether an operation has no value for some values of its variables."""
    if not isinstance(term, Call) or not symbols(term):
        return isinstance(term, Sum) and bool(variables(term))
    if term.op == "^":
        base, exponent = term.args
        whole = isinstance(exponent, Num) and exponent.value.denominator == 1
        return not whole and not (isinstance(base, Num) and base.value)
    return term.op in ("ln", "sqrt", "factorial", "binomial", "/") and bool(
        symbols(term.args[-1]) or term.op == "binomial"
    )
