"""The adjectives and nouns that may describe a name, and what each says of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import combinations
from typing import TypeAlias

from theorykit.formula.latex import Member
from theorykit.notes.reading.entries import Trait as T
from theorykit.notes.reading.entries import name_of, names_in
from theorykit.notes.reading.field.laws import between
from theorykit.notes.reading.templates import filled, said_of
from theorykit.terms import INTEGERS, REALS, Apply, Call, Expr, Var, bind, call, fresh

Said: TypeAlias = Expr | Iterable[Expr]


class Part(Enum):
    """How a word stands in a description."""

    ADJECTIVE = auto()
    NOUN = auto()
    #: An adjective that is joined to a formula, as in "L-smooth".
    SUFFIX = auto()
    #: It needs the formula after it, as in "independent of X".
    RELATION = auto()
    #: A noun that takes the formula after it, if "with" or "has" comes before: "with mean m".
    ATTRIBUTE = auto()
    #: It needs a set after it, as in "values in [0, 1]".
    RANGE = auto()


@dataclass(frozen=True, eq=False)
class Word:
    """Some spellings, with `|` between them and without their plurals, and what they say.

    `each` is said of every name that is described, with the word's own formula if it takes one.
    `together` is said of them as a list. `example` is a sentence that grants `means`.
    """

    part: Part
    spellings: str
    example: str
    means: str = ""
    traits: tuple[T, ...] = ()
    each: Callable[..., Said] | None = None
    together: Callable[..., Said] | None = None
    #: The family of distributions that it names.
    law: str = ""


ADJECTIVE, NOUN, SUFFIX, RELATION, ATTRIBUTE, RANGE = Part


def _sign(sign: str) -> Callable[[Expr], Expr]:
    return lambda x: call(sign, x, 0)


def _is(operator: str) -> Callable[..., Expr]:
    return lambda x, *more: call(operator, x, *more)


def _function_is(operator: str) -> Callable[..., Expr]:
    return lambda f, *more: call(operator, Var(name_of(f) or "f"), *more)


def _like(*formulas: str) -> Callable[..., Said]:
    """Return what fills some LaTeX in: `X` is the name that is described, `Y` the next formula."""
    return lambda *terms: [
        filled(latex, dict(zip("XY", terms, strict=False))) for latex in formulas
    ]


def _moment(operator: str, value: int | None = None) -> Callable[..., Expr]:
    return lambda x, said=value: call("=", call(operator, x), said)


def _count(x: Expr) -> Said:
    return [call("in", x, INTEGERS), call(">=", x, 0)]


def _independent(members: Sequence[Member]) -> Iterator[Expr]:
    terms = [Var(m.term.name) if isinstance(m.term, Apply) else m.term for m in members]
    if len(terms) > 1 or any(isinstance(member.term, Apply) for member in members):
        yield call("independent", *terms)


def iid(members: Sequence[Member]) -> Iterator[Expr]:
    """Yield that some variables, or the terms of some sequences, are independent and alike."""
    first, *others = terms = [member.term for member in members]
    if all(isinstance(x, Apply) for x in terms):  # inputs and their labels are each i.i.d.
        names = (Var(name_of(x) or "") for x in terms)
        yield from (call(op, name) for name in names for op in ("independent", "iid"))
    else:
        yield from _independent(members)
        yield from (call("=", call(op, x), call(op, first)) for op in ("E", "Var") for x in others)


def _independent_of(x: Expr, y: Expr) -> Iterator[Expr]:
    """Yield independence, unless the names suggest "c does not vary with t"."""
    stems = [(name_of(term) or "").partition("_")[0] for term in (x, y)]
    if stems[1][:1].isupper() or all(stem in ("x", "y", "z", "epsilon", "xi") for stem in stems):
        yield call("independent", y, x)


def _independent_given(members: Sequence[Member], condition: Expr) -> Iterator[Expr]:
    if len(members) == 2:
        taken = names_in([condition, *(member.term for member in members)])
        points = [fresh(letter, taken) for letter in "abc"]
        terms = (members[0].term, members[1].term, condition, *map(Var, points))
        said = filled(
            r"P(X = a, Y = b \mid Z = c) = P(X = a \mid Z = c) P(Y = b \mid Z = c)",
            dict(zip("XYZabc", terms, strict=True)),
        )
        for point in reversed(points):
            said = bind("forall", point, REALS, said)
        yield said


def _pairs(said: Callable[[Expr, Expr], Expr]) -> Callable[[Sequence[Member]], Said]:
    """Return what says something of every two members, and of every two terms of a sequence."""

    def together(members: Sequence[Member]) -> Iterator[Expr]:
        yield from (said(a.term, b.term) for a, b in combinations(members, 2))
        for member in members:
            if isinstance(x := member.term, Apply) and len(x.args) == 1:
                i, j, domain = Var("i"), Var("j"), member.domain or INTEGERS
                body = said(Apply(x.name, (i,), x.marks), Apply(x.name, (j,), x.marks))
                yield bind(
                    "forall", "i", domain, bind("forall", "j", domain, body, call("!=", i, j))
                )

    return together


def _disjoint(a: Expr, b: Expr) -> Expr:
    return call("not", call("and", call("event", a), call("event", b)))


def _monotone(sign: str, spellings: str) -> Word:
    def each(f: Expr) -> Expr:
        x, y, name = Var("x"), Var("y"), name_of(f) or "f"
        body = call(sign, Apply(name, (x,), "("), Apply(name, (y,), "("))
        return bind("forall", "x", REALS, bind("forall", "y", REALS, body, call("<", x, y)))

    example = f"Let $f$ be {spellings.partition('|')[0]}."
    return Word(ADJECTIVE, spellings, example, f"f(x) {sign} f(y)", (T.FUNCTION,), each)


def _with_a_constant(operator: str, adjective: str, *others: str) -> Iterator[Word]:
    """Yield the rows for "L-smooth" and "smooth with constant L", or for their like."""
    said = (f"{operator}(f, L)", (T.FUNCTION,), _function_is(operator))
    yield Word(SUFFIX, "|".join([f"-{adjective}", *others]), f"Let $f$ be $L$-{adjective}.", *said)
    longer = [f"{adjective} with {noun}" for noun in ("constant", "parameter", "modulus")]
    yield Word(RELATION, "|".join(longer), f"Let $f$ be {longer[0]} $L$.", *said)


def _extreme(operator: str) -> Callable[[Expr, Expr], Said]:
    """Return what says that a point is where a function, given by name or as `f(w)`, is extreme."""

    def each(point: Expr, f: Expr) -> Iterator[Expr]:
        index = fresh("u", names_in([point, f]))
        if isinstance(f, Var) or (isinstance(f, Apply) and f.marks == "("):
            yield call("=", point, bind(operator, index, REALS, Apply(f.name, (Var(index),), "(")))

    return each


def _row(row: Expr, matrix: Expr) -> Iterator[Expr]:
    if isinstance(row, Apply) and len(row.args) == 1:
        yield call("=", row, call("transpose", call("row", matrix, *row.args)))


def _has_rows(matrix: Expr, row: Expr) -> Iterator[Expr]:
    row = row.args[0] if isinstance(row, Call) and row.op == "transpose" else row
    if isinstance(row, Apply) and isinstance(index := row.args[0], Var):
        yield from (bind("forall", index.name, INTEGERS, said) for said in _row(row, matrix))


VALUES = Word(
    RANGE,
    "values in|bounded in|bounded within|supported on|supported in",
    "Let $X$ take values in $[0, 1]$.",
    "X <= 1",
    each=said_of,
)
PARAMETER = Word(ATTRIBUTE, "parameter|rate", "Let $X$ be Poisson with rate $r$.", "E[X] = r")
VARIANCE = Word(
    ATTRIBUTE,
    "variance|covariance",
    "Let $X$ have variance $v$.",
    "Var[X] = v",
    (T.RANDOM,),
    _moment("Var"),
)
#: A formula such as `n \times d`, where it stands for an adjective.
SHAPE = Word(
    ADJECTIVE, "", r"Let $X$ be $n \times d$.", "matrix(X, n, d)", (T.MATRIX,), _is("matrix")
)
#: The words "from ... to ...", with their two formulas.
SPAN = Word(
    ADJECTIVE,
    "",
    "Fix $i$ from $1$ to $n$.",
    "i in range(1, n)",
    each=lambda i, *ends: call("in", i, call("range", *ends)),
)
#: A plural noun after a name, which makes that a count.
COUNT = Word(ADJECTIVE, "", "Consider $n$ examples.", traits=(T.NUMBER, T.SIZE))
_NUMBERS = (
    Word(ADJECTIVE, "positive|strictly positive", "Let $x$ be positive.", "x > 0", (), _sign(">")),
    Word(ADJECTIVE, "negative|strictly negative", "Let $x$ be negative.", "x < 0", (), _sign("<")),
    Word(
        ADJECTIVE, "non negative|nonnegative", "Fix a nonnegative $x$.", "x >= 0", (), _sign(">=")
    ),
    Word(
        ADJECTIVE, "non positive|nonpositive", "Fix a nonpositive $x$.", "x <= 0", (), _sign("<=")
    ),
    Word(ADJECTIVE, "non zero|nonzero", "Fix a non-zero $x$.", "x != 0", (), _sign("!=")),
    Word(ADJECTIVE, "real|real valued", "Let $x$ be real.", traits=(T.NUMBER, T.REAL)),
    Word(NOUN, "number|scalar", "Let $x$ be a scalar.", traits=(T.NUMBER,)),
    Word(
        ADJECTIVE,
        "integer|whole number|integer valued",
        "Let $k$ be an integer.",
        "k in Z",
        (T.NUMBER,),
        lambda x: call("in", x, INTEGERS),
    ),
    Word(NOUN, "natural number|number of", "Let $k$ be a natural number.", "k >= 0", (), _count),
    Word(
        NOUN,
        "sample size|dimension|batch size|number of sample|number of observation"
        "|number of example|number of data point|number of training example|number of feature"
        "|number of class|number of trial|number of round|number of iteration",
        "Let $n$ be the sample size.",
        "n in Z",
        (T.NUMBER, T.SIZE),
        _count,
    ),
    Word(
        NOUN,
        "learning rate|step size|stepsize|temperature|regularisation parameter|bandwidth",
        "Let $t$ be the learning rate.",
        "t > 0",
        (T.NUMBER, T.CONSTANT),
        _sign(">"),
    ),
    Word(
        NOUN,
        "probability|success probability",
        "Let $p$ be a probability.",
        "p <= 1",
        (T.NUMBER,),
        lambda x: between(0, x, 1),
    ),
    Word(
        ADJECTIVE,
        "constant|deterministic|non random|nonrandom|fixed|known|hyperparameter|常数",
        "Let $c$ be a constant.",
        "constant(c)",
        (T.CONSTANT,),
    ),
    Word(
        NOUN,
        "indicator|indicator variable|bit",
        "Let $b$ be an indicator.",
        "b in list(0, 1)",
        (T.NUMBER, T.SAMPLED),
        lambda x: call("in", x, call("list", 0, 1)),
    ),
    Word(
        ADJECTIVE, "distinct", "Let $a$ and $b$ be distinct.", "a != b", together=_pairs(_is("!="))
    ),
    VALUES,
)
_CHANCE = (
    Word(
        ADJECTIVE,
        "random|随机变量|rv|r.v.|stochastic",
        "Let $x$ be random.",
        "random(x)",
        (T.RANDOM,),
    ),
    Word(
        NOUN,
        "estimator|noise|noise term|error term|stopping time|statistic",
        r"Let $\tau$ be a stopping time.",
        "random(tau)",
        (T.RANDOM,),
    ),
    Word(
        ADJECTIVE,
        "independent|mutually independent|statistically independent|jointly independent"
        "|independence of|独立|相互独立",
        "Let $X$ and $Y$ be independent.",
        "independent(X, Y)",
        (T.RANDOM,),
        together=_independent,
    ),
    Word(
        ADJECTIVE,
        "i.i.d.|independent and identically distributed|independent identically distributed"
        "|independent , identically distributed|独立同分布",
        r"Let $X_1, \dots, X_n$ be i.i.d.",
        "iid(X)",
        (T.RANDOM,),
        together=iid,
    ),
    Word(
        ADJECTIVE,
        "pairwise independent",
        "Let $X$, $Y$ and $Z$ be pairwise independent.",
        "independent(X, Z)",
        (T.RANDOM,),
        together=_pairs(_is("independent")),
    ),
    Word(
        RELATION,
        "independent given|conditionally independent given",
        "Let $X$ and $Y$ be independent given $Z$.",
        "Pr[X = a and Y = b | Z = c] = Pr[X = a | Z = c]*Pr[Y = b | Z = c]",
        traits=(T.RANDOM,),
        together=_independent_given,
    ),
    Word(
        RELATION,
        "independent of",
        "Let $X$ be independent of $Y$.",
        "independent(Y, X)",
        (),
        _independent_of,
    ),
    Word(
        ADJECTIVE,
        "uncorrelated|pairwise uncorrelated",
        "Let $X$ and $Y$ be uncorrelated.",
        "Cov[X, Y] = 0",
        (T.RANDOM,),
        together=_pairs(lambda a, b: call("=", call("Cov", a, b), 0)),
    ),
    Word(
        ADJECTIVE,
        "disjoint|pairwise disjoint|mutually exclusive|mutually disjoint",
        "Let $A$ and $B$ be disjoint events.",
        "not (A and B)",
        together=_pairs(_disjoint),
    ),
    Word(
        ADJECTIVE,
        "centred|centered|zero mean|mean zero|mean 0|expectation zero|expectation 0",
        "Let $X$ have mean zero.",
        "E[X] = 0",
        (T.RANDOM,),
        _moment("E", 0),
    ),
    Word(
        ADJECTIVE,
        "unit variance|variance one|variance 1",
        "Let $X$ have unit variance.",
        "Var[X] = 1",
        (T.RANDOM,),
        _moment("Var", 1),
    ),
    Word(
        ATTRIBUTE,
        "mean|expectation|expected value|mean vector|sample mean|average",
        "Let $X$ have mean $m$.",
        "E[X] = m",
        (T.RANDOM,),
        _moment("E"),
    ),
    VARIANCE,
    Word(
        ATTRIBUTE,
        "standard deviation",
        "Let $X$ have standard deviation $s$.",
        "Var[X] = s^2",
        (T.RANDOM,),
        lambda x, s: [call("=", call("Var", x), s**2), call(">=", s, 0)],
    ),
    PARAMETER,
    *(
        Word(ADJECTIVE, spellings, f"Let $X$ be {example}.", means, (T.RANDOM,), law=law)
        for law, spellings, example, means in (
            ("bernoulli", "bernoulli", "Bernoulli($p$)", "E[X] = p"),
            ("binomial", "binomial", "binomial($n, p$)", "E[X] = n*p"),
            ("poisson", "poisson", "Poisson($r$)", "Var[X] = r"),
            ("rademacher", "rademacher", "a Rademacher variable", "E[X] = 0"),
            ("uniform", "uniform|uniformly", "uniform($a, b$)", "X <= b"),
            (
                "normal",
                "normal|gaussian|normally|multivariate normal",
                "normal($m, v$)",
                "E[X] = m",
            ),
            ("standard normal", "standard normal|standard gaussian", "standard normal", "E[X] = 0"),
        )
    ),
    Word(ADJECTIVE, "continuous", "Let $X$ be continuous.", traits=(T.CONTINUOUS,)),
    Word(ADJECTIVE, "discrete|finitely many value", "Let $X$ be discrete.", traits=(T.DISCRETE,)),
    Word(NOUN, "event", "Let $A$ be an event.", traits=(T.EVENT,)),
    Word(
        NOUN,
        "density|density function|mass function|probability density|probability density function"
        "|probability mass function|pdf|pmf|p.d.f.|p.m.f.|marginals",
        "Let $g$ be a density.",
        traits=(T.FUNCTION, T.DENSITY),
    ),
    Word(
        ADJECTIVE,
        "probability vector|vector of probability",
        "Let $q$ be a probability vector.",
        traits=(T.WEIGHTS,),
    ),
    Word(ADJECTIVE, "one hot", "Let $y$ be one-hot.", traits=(T.WEIGHTS, T.ONE_HOT)),
)
_MATRICES = (
    Word(NOUN, "vector|column vector|向量|列向量", "Let $v$ be a vector.", traits=(T.VECTOR,)),
    Word(NOUN, "row vector", "Let $v$ be a row vector.", traits=(T.ROW,)),
    Word(
        NOUN,
        "unit vector",
        "Let $v$ be a unit vector.",
        "norm(v) = 1",
        (T.VECTOR,),
        _like(r"\|X\| = 1"),
    ),
    Word(
        NOUN,
        "matrix|matrices|矩阵|design|jacobian",
        "Let $A$ be the design matrix.",
        traits=(T.MATRIX,),
    ),
    Word(ADJECTIVE, "square|preconditioner", "Let $A$ be square.", traits=(T.SQUARE,)),
    Word(
        ADJECTIVE,
        "identity|单位矩阵",
        "Let $J$ be the identity.",
        "J = I",
        (T.SQUARE,),
        _like("X = I"),
    ),
    *(
        Word(ADJECTIVE, spellings, f"Let $A$ be {example}.", f"{op}(A)", (T.SQUARE,), _is(op))
        for op, spellings, example in (
            ("symmetric", "symmetric|symmetry of|diagonal|hessian|对称", "the Hessian"),
            (
                "invertible",
                "invertible|invertibility of|non singular|nonsingular|可逆",
                "non-singular",
            ),
            (
                "pd",
                "positive definite|positive definiteness of|precision matrix|正定",
                "positive definite",
            ),
            (
                "psd",
                "positive semidefinite|positive semi definite|psd|p.s.d.|non negative definite"
                "|covariance matrix|covariance matrices|gram matrix|kernel matrix|半正定",
                "a covariance matrix",
            ),
        )
    ),
    Word(
        ADJECTIVE,
        "full rank|full column rank|of full rank|of full column rank|linearly independent column",
        "Let $A$ have full rank.",
        "invertible(A.T*A)",
        (T.MATRIX,),
        lambda x: call("invertible", filled(r"X^\top X", {"X": x})),
    ),
    Word(
        ADJECTIVE,
        "orthogonal|orthogonality of|正交|rotation matrix|orthonormal matrix",
        "Let $Q$ be orthogonal.",
        "Q.T*Q = I",
        (T.SQUARE,),
        _like(r"X^\top X = I", r"X X^\top = I"),
    ),
    Word(
        ADJECTIVE,
        "orthonormal column",
        "Let $Q$ have orthonormal columns.",
        "Q.T*Q = I",
        (T.MATRIX,),
        _like(r"X^\top X = I"),
    ),
    Word(
        ADJECTIVE,
        "idempotent|idempotence of|projection matrix|projection matrices",
        "Let $P$ be idempotent.",
        "P*P = P",
        (T.SQUARE,),
        _like("X X = X"),
    ),
    Word(
        ADJECTIVE,
        "orthogonal projection|orthogonal projector|hat matrix",
        "Let $P$ be an orthogonal projection.",
        "symmetric(P)",
        (T.SQUARE,),
        lambda x: [call("symmetric", x), call("=", x * x, x)],
    ),
    Word(
        RELATION,
        "row of|rows of",
        r"Let $x_1, \dots, x_n$ be the rows of $X$.",
        "x[i] = row(X, i).T",
        traits=(T.VECTOR,),
        each=_row,
    ),
    Word(
        ATTRIBUTE,
        "row",
        r"Let $X$ have rows $x_1, \dots, x_n$.",
        "x[i] = row(X, i).T",
        traits=(T.MATRIX,),
        each=_has_rows,
    ),
    Word(
        SUFFIX,
        "-dimensional",
        "Let $v$ be a $d$-dimensional vector.",
        "vector(v, d)",
        (T.VECTOR,),
        _is("vector"),
    ),
    Word(
        NOUN,
        "complex|complex number|operator|permutation|quaternion|tensor|group element",
        "Let $z$ be a complex number.",
        traits=(T.UNREAL,),
    ),
)
_FUNCTIONS = (
    Word(NOUN, "function|map|mapping|函数", "Let $r$ be a function.", traits=(T.FUNCTION,)),
    Word(
        ADJECTIVE,
        "convex|strictly convex|convexity of|凸",
        "Let $f$ be convex.",
        "convex(f)",
        (T.FUNCTION,),
        _function_is("convex"),
    ),
    *_with_a_constant(
        "smooth",
        "smooth",
        "-smoothness of",
        "-lipschitz gradient",
        "-lipschitz continuous gradient",
    ),
    *_with_a_constant("strongly_convex", "strongly convex", "-strong convexity of"),
    *_with_a_constant("lipschitz", "lipschitz", "-lipschitz continuous", "-lipschitzness of"),
    _monotone("<", "strictly increasing"),
    _monotone(">", "strictly decreasing"),
    _monotone("<=", "increasing|non decreasing|nondecreasing|monotonically increasing"),
    _monotone(">=", "decreasing|non increasing|nonincreasing|monotonically decreasing"),
    Word(
        RELATION,
        "minimiser|minimiser of|global minimiser of|minimise",
        "Let $f$ be convex, and let $w$ be its minimiser.",
        "w = argmin(f(u), u, R)",
        traits=(T.CHOSEN,),
        each=_extreme("argmin"),
    ),
    Word(
        RELATION,
        "maximiser|maximiser of|global maximiser of|maximise",
        "Let $w$ maximise $f$.",
        "w = argmax(f(u), u, R)",
        traits=(T.CHOSEN,),
        each=_extreme("argmax"),
    ),
    Word(
        NOUN,
        "sigmoid|sigmoid function|logistic function|logistic sigmoid",
        "Let $g$ be the sigmoid function.",
        traits=(T.FUNCTION, T.SIGMOID),
    ),
    Word(
        RELATION,
        "function of|depends on|depend on",
        "Let $y$ be a function of $x$.",
        traits=(T.DEPENDENT,),
    ),
    Word(
        RELATION,
        "does not depend on|do not depend on|not depending on",
        "Here $c$ does not depend on $x$.",
    ),
)
_OTHERS = (
    Word(NOUN, "set|class|hypothesis class|space", "Let $A$ be a set.", traits=(T.SET,)),
    Word(
        NOUN,
        "finite set|finite class|finite hypothesis class|finite hypothesis set",
        "Let $H$ be a finite class.",
        "finite(H)",
        (T.SET,),
        _is("finite"),
    ),
    Word(
        RELATION,
        "subset of",
        "Let $A$ be a subset of $B$.",
        "subset(A, B)",
        (T.SET,),
        _is("subset"),
    ),
    Word(
        NOUN,
        "weight|feature|example|input|observation|data point|data|sample|point|test point"
        "|training example|positive example|negative example|embedding",
        "Let $x$ be an example.",
        traits=(T.SAMPLED, T.ARRAY),
    ),
    Word(
        NOUN,
        "output|prediction|activation|logit|loss|residual|partition function|normalising constant",
        "Let $a$ be the output.",
        traits=(T.DEPENDENT, T.SAMPLED),
    ),
    Word(
        NOUN,
        "label|target|response|covariate|predictor|outcome|the independent variable|reward",
        "Let $y$ be the label.",
        traits=(T.SAMPLED,),
    ),
    Word(
        NOUN,
        "variable|value|coefficient|index|indices|term|sequence|sequence of|trial|distribution"
        "|round|step|time|time step|iteration|epoch|layer|state|action|arm|coordinate|component"
        "|pair|hypothesis|hypotheses|law|possible value|possible outcome",
        "Let $x$ be a variable.",
    ),
    Word(
        ADJECTIVE,
        "marginal"
        "|differentiable|twice differentiable|continuously differentiable|integrable|bounded"
        "|finite|identically distributed|measurable|common|same|joint|distributed"
        "|unknown|finite variance|finite mean|finite second moment|in the euclidean norm"
        "|euclidean norm|absolute value|cardinality",
        "Let $f$ be differentiable.",
    ),
)
WORDS = (*_NUMBERS, *_CHANCE, *_MATRICES, *_FUNCTIONS, *_OTHERS)
