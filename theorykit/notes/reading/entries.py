"""One thing that a document has said, and the names in it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property, lru_cache

from theorykit.catalog import recognise
from theorykit.formula.names import RANDOM, is_opaque
from theorykit.formula.plain import to_plain
from theorykit.notes.sources.places import Place
from theorykit.terms import (
    APPLIED,
    INTEGERS,
    MIRRORED,
    OO,
    Apply,
    Binder,
    Call,
    Expr,
    Node,
    Num,
    Sum,
    Var,
    as_link,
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

    #: Some words describe it, so that no default for its letter is sure.
    DESCRIBED = auto()
    #: Some of those words were not read.
    UNREAD = auto()
    # Its kind.
    NUMBER = auto()
    VECTOR = auto()
    ROW = auto()
    MATRIX = auto()
    SQUARE = auto()
    #: Perhaps a vector, as "the weights" are.
    ARRAY = auto()
    #: It is described by its terms, as `x_1, ..., x_n`.
    SEQUENCE = auto()
    FUNCTION = auto()
    DENSITY = auto()
    SET = auto()
    EVENT = auto()
    #: A complex number, an operator or the like.
    UNREAL = auto()
    # Its values.
    REAL = auto()
    #: A count of examples, features or rounds.
    SIZE = auto()
    #: Its entries are not negative, and total 1.
    WEIGHTS = auto()
    ONE_HOT = auto()
    #: It is 1 if something holds, and otherwise 0.
    MEMBERSHIP = auto()
    SIGMOID = auto()
    CONTINUOUS = auto()
    DISCRETE = auto()
    #: A point that the words single out, such as a minimiser.
    CHOSEN = auto()
    # What it depends on.
    RANDOM = auto()
    CONSTANT = auto()
    #: An input, a label or the like, which may be random but is no function of a parameter.
    SAMPLED = auto()
    DEPENDENT = auto()


ARRAYS = frozenset([Trait.VECTOR, Trait.ROW, Trait.MATRIX, Trait.SQUARE])
_COUNTS = ("n", "m", "N")
_DECLARATIONS = ("matrix", "vector", "random")


@dataclass(eq=False)
class Entry:
    """A proposition, with the place that it came from or else its `origin` in words."""

    statement: Expr
    role: Role
    place: Place | None = None
    origin: str = ""
    #: What must be assumed to use it, in words, if the text does not fully establish it.
    doubt: str = ""
    #: Whether it spells out a named distribution, so that another for the variable replaces it.
    is_law: bool = False
    #: Whether it is a value for a name that had another before.
    is_restated: bool = False
    #: How it was put forward: after an "if", or as one case ("suppose", "for").
    is_conditional: bool = False
    is_a_case: bool = False
    #: Whether it is what a law needs of its parameters, which holds wherever the law is written.
    is_a_parameter: bool = False
    #: A definition without its domain. The prover differentiates only one that holds everywhere.
    unrestricted: Expr | None = None
    _doubted: dict[str, Entry] = field(default_factory=dict, init=False, repr=False)

    def doubted(self, doubt: str) -> Entry:
        """Return the entry with a doubt, unless it has one. The same doubt gives the same entry."""
        if self.doubt or not doubt:
            return self
        if doubt not in self._doubted:
            self._doubted[doubt] = replace(self, doubt=doubt)
        return self._doubted[doubt]

    @property
    def is_a_declaration(self) -> bool:
        """Whether it says what kind of thing a name is, which no case of an argument changes."""
        operator = getattr(self.core, "op", "")
        is_a_kind = operator in _DECLARATIONS or (operator == "in" and isinstance(self.value, Var))
        return is_a_kind or self.is_a_parameter or INTEGERS in children(self.core)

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

    @property
    def line(self) -> int:
        """The line that it came from, or 0."""
        return self.place.line if self.place else 0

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


def one_sided(claim: Expr) -> frozenset[str]:
    """Return the names that stand on just one side of a claim."""
    sides = children(claim)
    return mentions(sides[0]) ^ mentions(sides[-1]) if sides else frozenset()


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


def name_of(term: Expr) -> str | None:
    """Return the name of a variable, a sequence or a function."""
    return term.name if isinstance(term, Apply) else lone_name(term)


def head_name(term: Expr) -> str | None:
    """Return what a term such as `t` or `f(x)` would define. `H(X)` and `H(Y)` are two things."""
    match term:
        case Var(name):
            return name
        case Apply(name, arguments, marks) if all(isinstance(x, Var) for x in arguments):
            fixed = sorted(x for argument in arguments for x in symbols(argument) if x in RANDOM)
            return name if len(marks) == 1 and not fixed else f"{name}{marks}{''.join(fixed)}"
    return None


def defined(entry: Entry) -> str | None:
    """Return what an equation's left side names: a variable, or a function at its arguments."""
    return head_name(entry.head) if entry.head else None


def definiendum(statement: Expr) -> str | None:
    """Return what an equation would define: its left side, if that is a name not on its right."""
    match statement:
        case Call("=", (Var() | Apply() as head, value)):
            is_a_count = isinstance(head, Apply) and head.name in _COUNTS  # `n_k` is not `n`
            used = _functions(value) if is_a_count else symbols(value)
            if head.name not in used and not is_opaque(head.name) and head.name != APPLIED:
                return None if recognise(head.name) else head_name(head)
    return None


def holds_infinity(statement: Expr) -> bool:
    """Return whether a comparison has infinity for a side."""
    return not {OO, -OO}.isdisjoint(children(statement))


def spoken(statement: Expr) -> str:
    """Return a proposition in the plain syntax."""
    return to_plain(as_link(statement) or statement)


def connected(statements: Sequence[Expr], names: Iterable[str]) -> list[Expr]:
    """Return the statements that bear on some names, directly or through one another."""
    reached = frozenset(names)
    while True:
        found = [statement for statement in statements if symbols(statement) & reached]
        more = reached.union(*map(symbols, found))
        if more == reached:
            return found
        reached = more


def subjects(statement: Node) -> frozenset[str]:
    """Return the lone names that a comparison or a membership restricts."""
    match proposition(statement):
        case Call("in" | "matrix" | "vector", (member, *_)):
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


def operands(term: Expr, *operators: str) -> list[Expr]:
    """Return what some operators join, however it is bracketed: the factors, for `*`."""
    if isinstance(term, Call) and term.op in operators:
        return [x for part in term.args for x in operands(part, *operators)]
    return [term]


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
