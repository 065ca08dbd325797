"""One record for each operator and each binder. A name that is not here is an error.

A real function of one argument is wholly described by its record: where it is defined, its value,
its derivative, its range and how it prints. The readers, printers and kernel look it up here.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal, TypeAlias

Sign: TypeAlias = Literal["=", "!=", "<", "<=", ">", ">="]
#: `a < b` says what `b > a` says.
MIRRORED: Mapping[Sign, Sign] = {"=": "=", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
#: Where both sides are defined, `a < b` fails just when `a >= b` holds.
NEGATED: Mapping[Sign, Sign] = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


class Sort(StrEnum):
    """What a term stands for. A name, which has the sort REAL, may also stand for a set.

    An element of any set, and a vector, is coded as a real number.
    """

    REAL = "real"
    PROPOSITION = "proposition"
    SET = "set"


REAL, PROPOSITION, SET = Sort


@dataclass(frozen=True, slots=True)
class Operator:
    """An operator's sorts and, for a real function of one argument `u`, its analysis."""

    name: str
    takes: tuple[Sort, ...]
    gives: Sort = REAL
    #: Whether the last argument may be repeated.
    repeats: bool = False
    #: Whether it is a function of real numbers alone, so that it has a value at a point.
    is_scalar: bool = False
    #: It is defined where `u` compares so with 0.
    domain: Sign | None = None
    #: The method of Arb that computes it, and its value at 0 if that is an integer.
    arb: str | None = None
    at_zero: int | None = None
    #: Its derivative, from the function that builds calls, `u`, and the call itself.
    slope: Callable[[Any, Any, Any], Any] | None = None
    #: If it increases on its domain, the open interval that holds its values. None is no bound.
    increases: tuple[int | None, int | None] | None = None
    #: The LaTeX before and after its argument. A command alone is written as `\ln` is.
    latex: tuple[str, ...] = ()
    #: SymPy's name for it.
    sympy: str | None = None

    def accepts(self, count: int) -> bool:
        """Return whether it can be applied to so many arguments."""
        return count == len(self.takes) or (self.repeats and count > len(self.takes))


def _scalar(name: str, arity: int = 1, **analysis: Any) -> Operator:
    return Operator(name, (REAL,) * arity, is_scalar=True, **analysis)


def _smooth(name: str, slope: Callable[[Any, Any, Any], Any], **analysis: Any) -> Operator:
    usual = {"arb": name, "latex": (f"\\{name}",), "sympy": name}
    return _scalar(name, 1, slope=slope, **usual | analysis)


_ARITHMETIC = (
    *(_scalar(name, 2) for name in "+-*/^"),
    _scalar("min", 2, latex=(r"\min",), sympy="Min"),
    _scalar("max", 2, latex=(r"\max",), sympy="Max"),
    _scalar("binomial", 2, sympy="binomial"),
    _scalar("neg"),
    _smooth("exp", lambda call, u, f: f, at_zero=1, increases=(0, None)),
    _smooth(
        "ln", lambda call, u, f: 1 / u, domain=">", arb="log", increases=(None, None), sympy="log"
    ),
    _smooth("sqrt", lambda call, u, f: 1 / (2 * f), domain=">=", at_zero=0, increases=(None, None)),
    _scalar("abs", latex=("|", "|"), sympy="Abs"),
    _scalar("floor", latex=(r"\lfloor ", r" \rfloor"), sympy="floor"),
    _scalar("ceil", latex=(r"\lceil ", r" \rceil"), sympy="ceiling"),
    _scalar("factorial", sympy="factorial"),
    _smooth("cosh", lambda call, u, f: call("sinh", u), at_zero=1),
    _smooth("sinh", lambda call, u, f: call("cosh", u), at_zero=0, increases=(None, None)),
    _smooth("tanh", lambda call, u, f: 1 - f**2, at_zero=0, increases=(-1, 1)),
)
_LOGIC = (
    *(Operator(sign, (REAL, REAL), PROPOSITION) for sign in MIRRORED),
    Operator("true", (), PROPOSITION),
    Operator("not", (PROPOSITION,), PROPOSITION),
    *(Operator(op, (PROPOSITION,) * 2, PROPOSITION) for op in ("and", "or", "implies", "iff")),
    Operator("in", (REAL, SET), PROPOSITION),
    Operator("finite", (SET,), PROPOSITION),
    Operator("subset", (SET, SET), PROPOSITION),
    # The name of a function of one real argument, which has a tangent below it at every point.
    Operator("convex", (REAL,), PROPOSITION),
    # The name of a function and a constant, in the Euclidean norm. A smooth function's gradient is
    # Lipschitz, and a strongly convex one stays convex when `c*norm(x)^2/2` is taken from it.
    *(Operator(op, (REAL, REAL), PROPOSITION) for op in ("lipschitz", "smooth", "strongly_convex")),
    # A series, an integral or an expectation is finite.
    Operator("converges", (REAL,), PROPOSITION),
    # Any two limits (series, integrals, expectations and derivatives) may be exchanged.
    Operator("dominated", (), PROPOSITION),
    Operator("indicator", (PROPOSITION,)),
    # `if(p, a, b)` is `a` where `p` holds and `b` elsewhere. Only that one need be defined.
    Operator("if", (PROPOSITION, REAL, REAL)),
)
_SETS = (
    Operator("reals", (), SET),
    Operator("integers", (), SET),
    # The integers from one end to the other, both included. The upper end may be `oo`.
    Operator("range", (REAL, REAL), SET),
    # The open interval between the limits of an integral, which may be `-oo` and `oo`.
    Operator("interval", (REAL, REAL), SET),
    Operator("list", (REAL,), SET, repeats=True),
    # A distribution, known only by its name and parameters: `law(D)`, or `law(D, x)` given `x`.
    Operator("law", (REAL,), SET, repeats=True),
    # The outcomes of the one experiment on which every random variable depends.
    Operator("outcomes", (), SET),
    # The coordinates of a vector.
    Operator("coordinates", (), SET),
    # The real matrices with so many rows and columns.
    Operator("space", (REAL, REAL), SET),
)
_PROBABILITY = (
    # A name such as `A` or `A[i]`, taken as an event.
    Operator("event", (REAL,), PROPOSITION),
    Operator("E", (REAL,)),
    Operator("Var", (REAL,)),
    Operator("Cov", (REAL, REAL)),
    Operator("Pr", (PROPOSITION,)),
    # `given(E[Y], X, A)` conditions one of the four above on random variables and on events.
    Operator("given", (REAL, REAL), repeats=True),
    # `over(E[Y], S)` is one of the four above with a subscript that states no law.
    Operator("over", (REAL, REAL)),
    Operator("random", (REAL,), PROPOSITION, repeats=True),
    Operator("constant", (REAL,), PROPOSITION, repeats=True),
    # Mutual independence. Of the name of a sequence, it is that of its terms.
    Operator("independent", (REAL,), PROPOSITION, repeats=True),
    Operator("iid", (REAL,), PROPOSITION),
    # `density(p, X = x and Y = y, Z = z)` is p(x, y | z): the mass or density, under the joint law
    # `p`, of some variables at some values. The condition may be `true`, and `p` may be `p[theta]`.
    Operator("density", (REAL, PROPOSITION, PROPOSITION)),
)
#: `shapes.py` says what each takes and gives. A vector is a column, and a number is 1 by 1.
_MATRICES = (
    # Declarations: `matrix(X, n, d)`, `vector(x[i], d)` for every `i`, `vector(member(S), d)`.
    Operator("matrix", (REAL, REAL, REAL), PROPOSITION),
    Operator("vector", (REAL, REAL), PROPOSITION),
    Operator("member", (SET,)),
    # A definite or semidefinite matrix is symmetric too.
    *(Operator(op, (REAL,), PROPOSITION) for op in ("symmetric", "invertible", "psd", "pd")),
    *(Operator(op, (REAL,)) for op in ("transpose", "inv", "trace", "det", "rank", "eye")),
    *(Operator(op, (REAL, REAL)) for op in ("@", "hadamard", "kron", "ones", "matrix_power")),
    # The diagonal matrix of a vector.
    Operator("diag", (REAL,)),
    # `entry(A, i, j)` counts from 1, and `entry(v, i, 1)` is a vector's. A row is 1 by n.
    Operator("entry", (REAL, REAL, REAL)),
    *(Operator(op, (REAL, REAL)) for op in ("row", "column")),
    # Blocks, or numbers, side by side and one above another.
    *(Operator(op, (REAL,), repeats=True) for op in ("hstack", "vstack")),
    # The sum of the products of the entries, and the root of the sum of their squares.
    Operator("inner", (REAL, REAL)),
    Operator("norm", (REAL,)),
    # `pnorm(v, p)` of the entries, where `p` may be `oo`; and a matrix's largest singular value.
    Operator("pnorm", (REAL, REAL)),
    Operator("spectral_norm", (REAL,)),
)

OPERATORS: Mapping[str, Operator] = {
    operator.name: operator
    for operator in (*_ARITHMETIC, *_LOGIC, *_SETS, *_PROBABILITY, *_MATRICES)
}
#: Each function of real numbers, with its number of arguments. "neg" is the unary minus.
ARITY: Mapping[str, int] = {op.name: len(op.takes) for op in _ARITHMETIC}

#: The operators that declare, build or take a vector or a matrix.
MATRIX_OPERATORS = frozenset({"space", *(op.name for op in _MATRICES)})

#: The binders that have a point where the others have a domain.
AT_A_POINT = frozenset({"diff", "grad", "limit"})
#: Each binder, with the sort of its body and its own.
BINDERS: Mapping[str, Sort] = {
    **dict.fromkeys(["sum", "prod", "integral", "sup", "inf"], REAL),
    # The expectation under a law, or over the outcomes; with a condition, given it.
    "mean": REAL,
    # The derivative of the body in the index, at the point that stands in place of a domain.
    "diff": REAL,
    # The same in a vector or a matrix. A number's gradient has the shape of the point, and a
    # vector's is its Jacobian, with a row for each of its own entries.
    "grad": REAL,
    # The limit of the body as the index tends to the point that stands in place of a domain.
    "limit": REAL,
    # Some member of the domain at which the body is least, or greatest.
    **dict.fromkeys(["argmin", "argmax"], REAL),
    # The body as a function of the index, such as a random variable inside `independent`.
    "function": REAL,
    **dict.fromkeys(["forall", "exists"], PROPOSITION),
}
