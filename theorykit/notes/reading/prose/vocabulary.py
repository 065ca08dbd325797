"""The adjectives and nouns that may stand beside a name, and what each says of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations

from theorykit.formula.latex import Environment, Member
from theorykit.notes.reading.entries import Trait, lone_name
from theorykit.notes.reading.field.conventions import SIZES
from theorykit.notes.reading.field.laws import between, law_says
from theorykit.notes.reading.statements import for_each
from theorykit.terms import INTEGERS, REALS, Apply, Expr, Var, bind, call, number


@dataclass
class Description:
    """What some words say of the names that are listed from formula number `at` on."""

    at: int
    members: list[Member]
    statements: list[Expr] = field(default_factory=list)
    names: Environment = field(default_factory=Environment)
    #: Whether the names start afresh here, as after "let".
    introduces: bool = False
    is_partly_read: bool = False
    is_mass: bool = False
    traits: set[Trait] = field(default_factory=set)

    @property
    def subjects(self) -> frozenset[str]:
        """The names that are described."""
        return frozenset(filter(None, (name_of(member.term) for member in self.members)))

    def each(self, said: Callable[[Expr], Expr | Iterable[Expr]]) -> None:
        """Say something of each member."""
        for member in self.members:
            found = said(member.term)
            parts = [found] if isinstance(found, Expr) else found
            self.statements += [for_each(member, part) for part in parts]

    def named(self, operator: str) -> None:
        """Say something of each name, whether that of a number, a sequence or a function."""
        self.statements += [call(operator, Var(name)) for name in sorted(self.subjects)]

    def read_as(self, kind: str) -> None:
        """Tell the reader what the names are."""
        self.names |= Environment(**{kind: self.subjects})  # type: ignore[arg-type]


def name_of(term: Expr) -> str | None:
    """Return the name of a variable, a sequence or a function."""
    return term.name if isinstance(term, Apply) else lone_name(term)


def _sign(sign: str) -> Callable[[Description], None]:
    return lambda d: d.each(lambda x: call(sign, x, 0))


def _real(x: Expr) -> list[Expr]:
    """Return that a letter is any real, if a convention would otherwise make it a count."""
    return [call("in", x, REALS)] if isinstance(x, Var) and x.name in SIZES else []


def _independent(d: Description) -> None:
    terms = [Var(m.term.name) if isinstance(m.term, Apply) else m.term for m in d.members]
    if len(terms) > 1 or any(isinstance(member.term, Apply) for member in d.members):
        d.named("random")
        d.statements.append(call("independent", *terms))


def _iid(d: Description) -> None:
    _independent(d)
    if all(isinstance(member.term, Apply) for member in d.members):
        d.named("iid")
    else:
        first, *others = (member.term for member in d.members)
        for op in ("E", "Var"):
            d.statements += [call("=", call(op, x), call(op, first)) for x in others]


def _pairs(said: Callable[[Expr, Expr], Expr]) -> Callable[[Description], None]:
    def describe(d: Description) -> None:
        d.statements += [said(a.term, b.term) for a, b in combinations(d.members, 2)]
        for member in d.members:
            if isinstance(x := member.term, Apply) and len(x.args) == 1:
                i, j, domain = Var("i"), Var("j"), member.domain or INTEGERS
                body = said(Apply(x.name, (i,), x.marks), Apply(x.name, (j,), x.marks))
                inner = bind("forall", "j", domain, body, call("!=", i, j))
                d.statements.append(bind("forall", "i", domain, inner))

    return describe


def _monotone(sign: str) -> Callable[[Description], None]:
    def describe(d: Description) -> None:
        d.read_as("functions")
        x, y = Var("x"), Var("y")
        for name in sorted(d.subjects):
            body = call(sign, Apply(name, (x,), "("), Apply(name, (y,), "("))
            inner = bind("forall", "y", REALS, body, call("<", x, y))
            d.statements.append(bind("forall", "x", REALS, inner))

    return describe


def _convex(d: Description) -> None:
    d.read_as("functions")
    d.named("convex")


def _constant(d: Description) -> None:
    d.read_as("numbers")
    d.named("constant")


def _probability(d: Description) -> None:
    d.is_mass = any(isinstance(m.term, Apply) and "(" in m.term.marks for m in d.members)
    d.each(lambda x: () if d.is_mass else between(0, x, 1))


def _mass(d: Description) -> None:
    d.read_as("functions")
    d.is_mass = True


def of_law(law: str, parameters: Sequence[Expr], member: Expr) -> list[Expr]:
    """Return what it says of a variable that it has a law; nothing, if the law is unknown."""
    return law_says(law, member, parameters) or []


def _rademacher(d: Description) -> None:
    d.named("random")
    d.each(partial(of_law, "rademacher", ()))


def _standard_normal(d: Description) -> None:
    d.traits.add(Trait.CONTINUOUS)
    d.named("random")
    d.each(partial(of_law, "normal", (number(0), number(1))))


def _disjoint(a: Expr, b: Expr) -> Expr:
    return call("not", call("and", call("event", a), call("event", b)))


#: Each adjective or noun that may stand beside a name, and what it says.
WORDS: dict[str, Callable[[Description], None]] = {
    r"(?:strictly )?positive(?![- ](?:semi|def))": _sign(">"),
    r"non-? ?negative": _sign(">="),
    r"(?:strictly )?negative(?![- ](?:semi|def))": _sign("<"),
    r"non-? ?positive": _sign("<="),
    r"non-? ?zero": _sign("!="),
    r"real(?!-)s?": lambda d: d.each(_real),
    r"integers?|whole numbers?": lambda d: d.each(lambda x: call("in", x, INTEGERS)),
    r"natural numbers?": lambda d: d.each(lambda x: [call("in", x, INTEGERS), call(">=", x, 0)]),
    r"probabilit(?:y|ies)(?! (?:dens|mass|dist|meas|space))": _probability,
    r"random (?:vectors?|matri(?:x|ces))|(?:square |symmetric )?matri(?:x|ces)|vectors?": (
        lambda d: d.read_as("vectors")
    ),
    r"random(?: variables?)?|r\.?v\.?s?|estimators?": lambda d: d.named("random"),
    r"constants?|deterministic|non-?random": _constant,
    r"pairwise independent": _pairs(lambda a, b: call("independent", a, b)),
    r"i\.? ?i\.? ?d\.?|independent(?:,| and)? identically distributed": _iid,
    r"(?:mutually |statistically )?independent(?! (?:of|given|conditional))": _independent,
    r"(?:pairwise )?uncorrelated": _pairs(lambda a, b: call("=", call("Cov", a, b), 0)),
    r"(?:pairwise |mutually )?(?:disjoint|exclusive)": _pairs(_disjoint),
    r"cent(?:e?red)|zero[- ]mean|mean[- ]zero": lambda d: d.each(
        lambda x: call("=", call("E", x), 0)
    ),
    r"continuous": lambda d: d.traits.add(Trait.CONTINUOUS),
    r"discrete": lambda d: d.traits.add(Trait.DISCRETE),
    r"rademacher": _rademacher,
    r"standard (?:normal|gaussian)": _standard_normal,
    r"convex(?! (?:set|hull|comb))": _convex,
    r"strictly increasing": _monotone("<"),
    r"strictly decreasing": _monotone(">"),
    r"increasing|non-?decreasing": _monotone("<="),
    r"decreasing|non-?increasing": _monotone(">="),
    r"(?:probability )?(?:(?:mass|density) functions?|densit(?:y|ies))|p[md]fs?": _mass,
    r"functions?": lambda d: d.read_as("functions"),
    r"events?": lambda d: d.read_as("events"),
    r"finite(?= (?:hypothesis )?(?:set|class|space)| *(?:$|[,.]|with|and))": lambda d: d.named(
        "finite"
    ),
}
