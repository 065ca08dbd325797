"""A function's parameters: their variables, and how many axes each is likely to have.

An annotation or the docstring may state a shape. Otherwise every number of axes is tried, and the
reading with the least cost is taken: few axes, little broadcasting, and names used as is usual.
"""

from __future__ import annotations

import inspect
import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from theorykit.catalog.measures import COUNTS
from theorykit.errors import InputError, ParseError
from theorykit.formula.formula import parse
from theorykit.publish.tracing.run import Refusal
from theorykit.targets import Function
from theorykit.terms import Var

_NUMBERS = (int, float, Fraction)


class Costs(NamedTuple):
    """What it costs to take a name for a number, a vector or a matrix, and to broadcast it."""

    number: float
    vector: float
    matrix: float
    number_over_vector: float
    number_over_matrix: float
    vector_over_matrix: float


_USUALLY_A_NUMBER = Costs(0, 6, 9, 0, 0, 2)
_OTHER = Costs(0, 1, 3, 2, 4, 1.75)
_SUFFIX = r"(\d*|_\w+)"
#: The costs of the names that match each pattern. The first to match counts.
_CONVENTIONS = {
    r"(lam|lamb|lambda|lmbda|lambd|alpha|gamma|delta|eps|epsilon|eta|tau|rho|sigma|l|reg\w*|ridge"
    r"|penalty|\w*decay|lr|\w*rate|step\w*|temp\w*|margin|threshold|tol|smooth\w*|bandwidth"
    r"|length_?scale|degree|intercept|[cCkmnN]|n_\w+)_?\d?": _USUALLY_A_NUMBER,
    rf"[WXYZ]{_SUFFIX}|\w*(mat|matrix|cov|covariance|hessian)": Costs(0, 3, 1, 5, 5, 1.75),
    rf"([A-Z]|Sigma|Lambda|Theta|Phi){_SUFFIX}": Costs(0, 3, 1, 2, 4, 1.75),
    rf"y{_SUFFIX}|labels?|targets?": Costs(0, 1, 3, 4, 5, 4),
    r"w|\w*weights?|mask": Costs(0, 1, 3, 4, 6, 1.75),
}
#: Beside weights that are a vector, `b` is an intercept.
_WEIGHTS, _BIASES = {"w", "weights", "coef", "theta", "beta"}, {"b", "bias", "w0", "b0"}


@dataclass(frozen=True)
class Parameter:
    """A parameter that becomes a variable.

    Attributes:
        keyword: Its name in Python.
        name: The variable's name.
        ndims: The numbers of axes that it may have.
        axes: The names that its annotation or the docstring gives to their lengths, if any.
    """

    keyword: str
    name: str
    ndims: tuple[int, ...]
    axes: tuple[str, ...]
    costs: Costs

    def cost(self, ndim: int, spread_over: int = 0) -> float:
        """Return the cost of so many axes, and of broadcasting them over more."""
        if len(self.ndims) == 1:
            return 0
        return self.costs[ndim] + (self.costs[2 + ndim + spread_over] if spread_over > ndim else 0)


@dataclass(frozen=True)
class Signature:
    """The parameters that become variables. The others keep their defaults."""

    free: tuple[Parameter, ...]
    _all: tuple[inspect.Parameter, ...]

    @classmethod
    def of(cls, function: Function) -> Signature:
        """Return the signature of a function."""
        try:
            parameters = tuple(inspect.signature(function).parameters.values())
        except (TypeError, ValueError):
            raise Refusal("has no signature") from None
        fixed = function.keywords if isinstance(function, partial) else {}
        docstring = inspect.getdoc(function.func if isinstance(function, partial) else function)
        free = []
        for x in parameters:
            if x.kind in (x.VAR_POSITIONAL, x.VAR_KEYWORD):
                raise Refusal(f"takes {x}, which names no variable")
            if x.default is x.empty or (type(x.default) in _NUMBERS and x.name not in fixed):
                costs = _costs(x.name, {other.name for other in parameters})
                free.append(Parameter(x.name, variable_for(x.name), *_shape(x, docstring), costs))
        if len({x.name for x in free}) < len(free):
            raise Refusal("has two parameters that print alike")
        return cls(tuple(free), parameters)

    def call(self, function: Function, values: Mapping[str, object]) -> object:
        """Call a function of this signature, with a value for each variable."""
        named = {x.keyword: values[x.name] for x in self.free}
        first = [named.pop(x.name, x.default) for x in self._all if x.kind != x.KEYWORD_ONLY]
        return function(*first, **named)


def variable_for(name: str) -> str:
    """Return the name of the variable for a Python parameter.

    >>> [variable_for(name) for name in ("tp", "lambda_", "ε")]
    ['TP', 'lambda', 'epsilon']
    """
    if Var(name.upper()) in COUNTS:
        return name.upper()
    try:
        tree = parse(name.strip("_")).tree
    except ParseError:
        tree = None
    if not isinstance(tree, Var):
        raise InputError(f"{name!r} cannot be a variable in a formula; rename it")
    return tree.name


def _costs(keyword: str, others: set[str]) -> Costs:
    if keyword in _BIASES and others & _WEIGHTS:
        return _USUALLY_A_NUMBER
    name = variable_for(keyword)
    return next((x for names, x in _CONVENTIONS.items() if re.fullmatch(names, name)), _OTHER)


def _shape(x: inspect.Parameter, docstring: str | None) -> tuple[tuple[int, ...], tuple[str, ...]]:
    """Return the numbers of axes that a parameter may have, and any names of their lengths."""
    written = (
        x.annotation if isinstance(x.annotation, str) else inspect.formatannotation(x.annotation)
    )
    described = re.search(rf"^\s*{x.name}\s*(\(.*\))?\s*:.*", docstring or "", re.MULTILINE)
    is_number = re.fullmatch(
        r"(\w+\.)?(int|float\d*|Fraction|Real)( \| (int|float|None))*", written
    )
    if is_number or type(x.default) in _NUMBERS:
        return (0,), ()
    axes = _axes(written)
    if (
        axes is None
        and described
        and (shape := re.search(r"shape\W*?[(\[](.*?)[)\]]", described[0]))
    ):
        axes = tuple(re.findall(r"\w+", shape[1]))
    if axes is not None:
        if len(axes) > 2:
            raise Refusal(f"takes {x.name}, an array of over two axes")
        return (len(axes),), axes
    is_array = re.search(r"(?i)array|tensor|list|sequence|series", written)
    return (1, 2) if is_array and not re.search(r"\| *float|float *\|", written) else (0, 1, 2), ()


def _axes(annotation: str) -> tuple[str, ...] | None:
    """Return a name, or "", for each axis that an annotation states.

    >>> _axes("Float[Array, 'n d']"), _axes("np.ndarray[tuple[int, int], Any]"), _axes("Vector")
    (('n', 'd'), ('', ''), ('',))
    """
    if named := re.search(r"""[,\[] *(?:Shape\[)?['"]\(?([\w ,]+)\)?['"]""", annotation):
        return tuple(re.findall(r"\w+", named[1]))
    if sizes := re.search(r"ndarray\[tuple\[([\w, ]+)\]", annotation):
        return ("",) * len(re.findall(r"\w+", sizes[1]))
    if re.search(r"(?i)matrix|2d|(list|sequence)\[(\w+\.)?(list|sequence)", annotation):
        return "", ""
    return ("",) if re.search(r"(?i)vector|1d|series|(list|sequence)\[", annotation) else None
