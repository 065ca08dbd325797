"""The functions of Python, NumPy and SciPy again, as twins that take stand-ins."""

from __future__ import annotations

import builtins
import math
import sys
from collections.abc import Mapping
from functools import partial, reduce
from operator import attrgetter, matmul
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from theorykit.publish.tracing import matrix
from theorykit.publish.tracing.run import Mismatch, Refusal, current
from theorykit.publish.tracing.stand_in import StandIn, apply, exact_term, lift, of_term
from theorykit.targets import Function
from theorykit.terms import ONE, OO, PI, E, Expr, Num, Sort, Var


def _op(name: str) -> Function:
    return partial(apply, name)


def _method(name: str) -> Function:
    """Return the function whose first argument is the array, such as `np.sum` for `.sum`."""
    return lambda x, *more, **options: getattr(lift(x), name)(*more, **options)


def _of_terms(name: str, x: Any, *more: object, **options: object) -> Any:
    """Return the sum or the mean of an array, or of a list of numbers."""
    if not isinstance(x, list | tuple) or more or options:
        return _method(name)(x, *more, **options)
    total = sum(lift(term).item() for term in x)
    return total if name == "sum" else total / len(x)


def _log(x: object, base: object = None) -> StandIn:
    return apply("ln", x) if base is None else apply("ln", x) / apply("ln", base)


def _exp(x: object) -> StandIn:
    return apply("exp", x)


def _times_log(x: object, y: object) -> StandIn:
    return apply("if", apply("=", x, 0), 0, x * _log(y))


def _array(a: object, dtype: object = None, *, copy: object = None) -> Any:
    if not isinstance(a, StandIn):
        return np.asarray(a, dtype)  # type: ignore[call-overload]
    return a if dtype is None else a.astype(dtype)


def _at_least(ndim: int, a: object) -> StandIn:
    lift(a).as_array("needs more axes than there are in", ndim)
    return lift(a)


def _size(value: object) -> Expr:
    size = lift(value).item().matrix.entry()
    if not isinstance(size, Var | Num):
        raise Refusal("makes an array whose length is computed")
    return size


def _ones(shape: object, dtype: object = float) -> StandIn:
    sizes = list(map(_size, shape if isinstance(shape, tuple | list) else [shape]))
    if len(sizes) > 2:
        raise Refusal("makes an array of over two axes")
    return StandIn(matrix.ones(matrix.shape_of(sizes)), len(sizes))


def _identity(n: object, *, dtype: object = float) -> StandIn:
    return StandIn(matrix.identity(_size(n)), 2)


def _ones_like(a: object, dtype: object = float) -> StandIn:
    return StandIn(matrix.ones(lift(a).matrix.shape), lift(a).ndim)


def _average(a: object, axis: int | None = None, weights: object = None) -> StandIn:
    if weights is None:
        return lift(a).mean(axis)
    values, shares = _at_least(1, a), _at_least(1, weights)
    if shares.ndim == values.ndim:
        return apply("/", (shares * values).sum(axis), shares.sum(axis))
    if axis is None or shares.ndim > values.ndim:
        raise Mismatch("has weights whose shape does not fit")
    return apply("/", values @ shares if axis else shares @ values, shares.sum())


def _norm(x: object, ord: Any = None, axis: int | None = None, keepdims: bool = False) -> StandIn:
    array = lift(x)
    value = array.as_array("takes the norm of", 2 if isinstance(ord, str) else 1)
    is_of_matrix = array.ndim == 2 and axis is None
    if is_of_matrix and type(ord) in (int, float) and ord == 2:
        return StandIn(matrix.of_whole("spectral_norm", value), 2 * keepdims)
    order = 2 if ord is None or (is_of_matrix and type(ord) is str and ord == "fro") else ord
    if type(order) not in (int, float) or order <= 0 or (is_of_matrix and order != 2):
        raise Refusal("takes a norm that has no formula")
    if axis is None or (array.ndim == 1 and axis == -1):
        p = OO if order == math.inf else exact_term(order)
        return StandIn(matrix.norm(value, p), array.ndim * keepdims)
    if order == math.inf:
        return apply("abs", array).max(axis, keepdims=keepdims)
    powers = array**2 if order == 2 else abs(array) if order == 1 else abs(array) ** order
    total = lift(powers).sum(axis, keepdims=keepdims)
    return total if order == 1 else apply("^", total, of_term(ONE / exact_term(order)))


def _of_square(op: str, a: object) -> StandIn:
    value = lift(a).as_array(f"takes {op} of", 2)
    result = matrix.trace(value) if op == "trace" else matrix.of_whole(op, value)
    return StandIn(result, 2 * (op == "inv"))


def _sign(x: object) -> StandIn:
    return apply("if", apply("<", x, 0), -1, apply(">", x, 0))


def _slogdet(a: object) -> tuple[StandIn, StandIn]:
    determinant = _of_square("det", a)
    return _sign(determinant), _log(abs(determinant))


def _diagonal(a: object) -> StandIn:
    return StandIn(matrix.diagonal(lift(a).as_array("takes the diagonal of", 2)), 1)


def _diag(v: object) -> StandIn:
    value = lift(v).as_array("takes the diagonal of")
    return _diagonal(v) if lift(v).ndim == 2 else StandIn(matrix.diagonal_matrix(value), 2)


def _dot(a: object, b: object) -> StandIn:
    return lift(a) @ b


def _outer(a: object, b: object) -> StandIn:
    return lift(a).ravel()[:, None] @ lift(b).ravel()[None, :]


def _einsum(subscripts: str, *operands: object) -> StandIn:
    inputs, output = subscripts.replace(" ", "").split("->")
    if len(output) > 2 or "." in inputs:
        raise Refusal("calls numpy.einsum for over two axes")
    factors = list(zip(inputs.split(","), map(lift, operands), strict=True))
    if any(len(letters) != factor.ndim for letters, factor in factors):
        raise Mismatch("gives numpy.einsum arrays that do not fit its subscripts")
    matrices = [(letters, factor.of_sort(Sort.REAL).matrix) for letters, factor in factors]
    return StandIn(matrix.contracted(matrices, output), len(output))


def _matrix_power(a: object, n: object) -> StandIn:
    if type(n) is not int or n < 1:
        raise Refusal("raises a matrix to a power that is not a fixed positive integer")
    square = _at_least(2, a)
    current().equate(*square.matrix.shape)
    power: StandIn = reduce(matmul, [square] * min(n, matrix.MAX_NODES))
    return power


def _logsumexp(a: object, axis: int | None = None, *, keepdims: bool = False) -> StandIn:
    return _log(_exp(a).sum(axis, keepdims=keepdims))


def _softmax(x: object, axis: int | None = None) -> StandIn:
    return apply("/", _exp(x), _exp(x).sum(axis, keepdims=True))


def _extreme(op: str, *operands: Any) -> Any:
    if len(operands) == 1 and isinstance(array := operands[0], StandIn):
        if array.ndim == 2:
            raise Mismatch(f"takes Python's {op} of a matrix")
        return getattr(array, op)()
    items = list(operands[0] if len(operands) == 1 else operands)
    if not any(isinstance(item, StandIn) for item in items):
        return getattr(builtins, op)(items)
    return reduce(partial(apply, op), (lift(item).item() for item in items))


def _sum(x: Any, start: Any = 0) -> Any:
    return start + x.sum(0 if x.ndim == 2 else None) if isinstance(x, StandIn) else sum(x, start)


class _Float(float):
    """`float`, which leaves a stand-in as it is, and still names NumPy's dtype."""

    dtype = np.dtype(float)

    def __new__(cls, x: Any = 0.0) -> Any:
        return x.item() if isinstance(x, StandIn) else float(x)


_ELEMENTARY: Mapping[str, Function] = {
    **{name: _op(name) for name in ("exp", "sqrt", "floor", "ceil", "cosh", "sinh", "tanh")},
    "fabs": _op("abs"),
    "log": _log,
    "log2": lambda x: _log(x, 2),
    "log10": lambda x: _log(x, 10),
    "log1p": lambda x: _log(apply("+", 1, x)),
    "expm1": lambda x: _exp(x) - 1,
    "hypot": lambda x, y: apply("sqrt", lift(x) ** 2 + lift(y) ** 2),
    "isfinite": lambda x: apply("=", x, x),
    "isnan": lambda x: apply("!=", x, x),
}
_OPERATORS = {
    "add": "+",
    "subtract": "-",
    "multiply": "*",
    "divide": "/",
    "power": "^",
    "negative": "neg",
    "absolute": "abs",
    "minimum": "min",
    "maximum": "max",
    "where": "if",
    "equal": "=",
    "not_equal": "!=",
    "less": "<",
    "less_equal": "<=",
    "greater": ">",
    "greater_equal": ">=",
    "logical_and": "and",
    "logical_or": "or",
    "logical_not": "not",
}
_METHODS = "prod max min var std any all transpose ravel squeeze reshape copy"
_LINEAR_ALGEBRA: Mapping[str, Function] = {
    "norm": _norm,
    "inv": partial(_of_square, "inv"),
    "det": partial(_of_square, "det"),
    "solve": lambda a, b: _of_square("inv", a) @ b,
}
#: The twins of each module's functions.
_TWINS: Mapping[str, Mapping[str, Function]] = {
    "math": {
        **_ELEMENTARY,
        "pow": _op("^"),
        "comb": _op("binomial"),
        "factorial": _op("factorial"),
    },
    "numpy": {
        **_ELEMENTARY,
        **{name: _op(op) for name, op in _OPERATORS.items()},
        **{name: _method(name) for name in _METHODS.split()},
        **dict.fromkeys(("array", "asarray", "asanyarray", "ascontiguousarray"), _array),
        **dict.fromkeys(("dot", "matmul"), _dot),
        "log": lambda x: _log(x),
        "sum": partial(_of_terms, "sum"),
        "mean": partial(_of_terms, "mean"),
        "amax": _method("max"),
        "amin": _method("min"),
        "square": lambda x: apply("^", x, 2),
        "reciprocal": lambda x: apply("/", 1, x),
        "logaddexp": lambda x, y: _log(_exp(x) + _exp(y)),
        "sign": _sign,
        "clip": lambda a, a_min=None, a_max=None: lift(a).clip(a_min, a_max),
        "einsum": _einsum,
        "average": _average,
        "count_nonzero": lambda a, axis=None: lift(a).of_sort(Sort.PROPOSITION).sum(axis),
        "atleast_1d": partial(_at_least, 1),
        "atleast_2d": partial(_at_least, 2),
        "shape": attrgetter("shape"),
        "size": attrgetter("size"),
        "ndim": attrgetter("ndim"),
        "inner": lambda a, b: lift(a) @ lift(b).T,
        "vdot": lambda a, b: _at_least(1, a).ravel() @ lift(b).ravel(),
        "outer": _outer,
        "trace": partial(_of_square, "trace"),
        "diag": _diag,
        "diagonal": _diagonal,
        "ones": _ones,
        "ones_like": _ones_like,
        "zeros": lambda shape, dtype=float: 0 * _ones(shape),
        "zeros_like": lambda a, dtype=float: 0 * _ones_like(a),
        **dict.fromkeys(("eye", "identity"), _identity),
    },
    "numpy.linalg": {
        **_LINEAR_ALGEBRA,
        "slogdet": _slogdet,
        "matrix_power": _matrix_power,
        "multi_dot": lambda arrays: reduce(_dot, arrays),
    },
    "scipy.linalg": _LINEAR_ALGEBRA,
    "scipy.special": {
        "expit": lambda x: 1 / (1 + _exp(-lift(x))),
        "logit": lambda p: _log(p / (1 - lift(p))),
        "xlogy": _times_log,
        "logsumexp": _logsumexp,
        "softmax": _softmax,
    },
}
_BUILTINS: Mapping[str, object] = {
    **{op: partial(_extreme, op) for op in ("min", "max")},
    "len": lambda x: x.shape[0] if isinstance(x, StandIn) else len(x),
    "sum": _sum,
    "float": _Float,
}


def _known(function: object) -> Function | None:
    """Return the twin of a library's function, which refuses arguments that it does not know."""
    name = str(getattr(function, "__name__", "")) if callable(function) else ""
    for module, twins in _TWINS.items():
        if name in twins and getattr(sys.modules.get(module), name, None) is function:
            return partial(_call, f"{module}.{name}", twins[name])
    return None


def _call(name: str, twin: Function, /, *inputs: object, **options: object) -> object:
    if options.get("dtype") is _Float and name in ("numpy.sum", "numpy.mean"):
        del options["dtype"]
    try:
        return twin(*inputs, **options)
    except (TypeError, ValueError, KeyError):
        raise Refusal(f"calls {name} in a way that has no formula") from None


def twin_of(function: Any) -> Function:
    """Return the twin of a function that NumPy handed a stand-in to, or refuse."""
    if twin := _known(function):
        return twin
    module = getattr(function, "__module__", None) or "numpy"
    raise Refusal(f"calls {module}.{function.__name__}, which has no formula")


class _Library:
    """A module whose functions are replaced by their twins."""

    def __init__(self, module: ModuleType) -> None:
        self._module = module

    def __getattr__(self, name: str) -> object:
        return _replaced(getattr(self._module, name))


def _replaced(x: object) -> object:
    if isinstance(x, ModuleType) and x.__name__.partition(".")[0] in ("math", "numpy", "scipy"):
        return _Library(x)
    for constant, term in ((math.pi, PI), (math.e, E)):
        if type(x) is float and x == constant:
            return of_term(term)
    return _Float if x is np.float64 else _known(x) or x


def with_twins(function: Function) -> Function:
    """Return a copy of a function, and of the helpers in its module, that calls the twins."""
    if isinstance(function, partial):
        return partial(with_twins(function.func), *function.args, **function.keywords)
    if not isinstance(function, FunctionType):
        return function
    home = function.__globals__
    scope: dict[str, Any] = {
        "__builtins__": {
            **vars(builtins),
            **_BUILTINS,
            "__import__": lambda *args: _replaced(builtins.__import__(*args)),
        }
    }

    def copied(x: Any) -> Any:
        if type(x) is not FunctionType or x.__globals__ is not home:
            return _replaced(x)
        copy = FunctionType(x.__code__, scope, x.__name__, x.__defaults__, x.__closure__)
        copy.__kwdefaults__ = x.__kwdefaults__
        return copy

    scope.update({name: copied(x) for name, x in home.items() if name != "__builtins__"})
    copy: Function = copied(function)
    return copy
