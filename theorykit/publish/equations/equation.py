"""Makes a printable equation of a metric, a bound, a formula or a function."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from decimal import Decimal

from theorykit import catalog
from theorykit.catalog.measures import COUNTS
from theorykit.catalog.multiclass import sequences_of
from theorykit.errors import InputError, LimitError, UndefinedMetricError
from theorykit.formula.formula import Formula, read
from theorykit.formula.lists import split_list
from theorykit.kernel.values import Undecided, Undefined, holds
from theorykit.metrics import ConfusionMatrix, MulticlassMatrix
from theorykit.metrics.exact import fraction, shown
from theorykit.prover.explaining.document import Notation, Prose, latex_of, plain, supposing
from theorykit.prover.statement import links_of
from theorykit.publish.equations.gradients import proved_gradient
from theorykit.publish.equations.python_printer import to_python
from theorykit.publish.equations.worked import work
from theorykit.publish.sequences import MAX_ROWS, Value, lengths, sequences_in
from theorykit.publish.tracing.parameters import variable_for
from theorykit.publish.tracing.trace import name_of, trace
from theorykit.targets import Function
from theorykit.terms import ONE, Call, Expr, Node, Rel, Var, fresh, variables, walk
from theorykit.terms.operators import MATRIX_OPERATORS

#: Words with the hyphens and signs of `F1-score` and `LR+`. A lone letter or number is not a word.
_NAME = re.compile(r"(?!\d)\w+(?:[ '’-](?:\w\w+|s)|[ ][^\W\d]|-\d)*[-+−]?")

_PROVED = "the gradient is proved wherever its parts are defined and smooth"


@dataclass(frozen=True)
class Equation:
    """A formula and its working, as returned by `show`. Notebooks display it typeset.

    Attributes:
        formula: The formula, without the working.
        given: The hypotheses of a bound, or the shapes of a function's arrays.
        gradient: The gradient that was asked for, which is proved.
    """

    formula: Formula
    given: tuple[Formula, ...] = ()
    _name: str = field(default="f", repr=False)
    _values: tuple[tuple[str, Value], ...] = field(default=(), repr=False)
    _working: tuple[Expr | Notation, ...] = field(default=(), repr=False)
    gradient: Formula | None = None
    #: The right side of a formula in matrix notation, written with sums and subscripts.
    _in_sums: Expr | None = field(default=None, repr=False)
    _is_array: bool = field(default=False, repr=False)

    def text(self) -> str:
        """Return plain text, with any gradient and hypotheses on lines of their own."""
        gradient = (self.gradient.tree,) if self.gradient else ()
        lines = [(self.formula.tree, *self._working), gradient, self._conditions()]
        return "\n".join(map(plain, filter(None, lines)))

    def latex(self) -> str:
        """Return the formula, its working and any gradient in LaTeX, without dollar signs."""
        working = "".join(map(latex_of, self._working))
        working = re.sub(r"(?<=\d)e\^", r" \\cdot e^", working)  # or 2e^x reads as a float
        gradient = rf", \qquad {self.gradient.latex()}" if self.gradient else ""
        return self.formula.latex() + working + gradient

    def markdown(self) -> str:
        """Return a displayed formula, with any hypotheses below it."""
        below = "".join(x if isinstance(x, str) else f"${latex_of(x)}$" for x in self._conditions())
        return f"$$\n{self.latex()}\n$$\n\n{below}".rstrip()

    def python(self) -> str:
        """Return a Python function for the right side of `name = ...` or `name <= ...`."""
        if self.gradient:
            raise InputError("a gradient has no Python form; print it in another format")
        summary = str(self.formula) + (
            f"\n\n    {plain(self._conditions())}\n    " * bool(self.given)
        )
        return to_python(self._name, self._right_side(), summary, dict(self._values))

    def _right_side(self) -> Node:
        """Return what can be worked out, or written in Python."""
        body = self._in_sums or _body(self.formula.tree)
        if self._is_array or any(getattr(x, "op", "") in MATRIX_OPERATORS for x in walk(body)):
            raise InputError(
                f"{self.formula} cannot be written as one number in sums; "
                "print it without values, as text, LaTeX or Markdown"
            )
        return body

    def _conditions(self) -> Prose:
        given = supposing(self.given) if self.given else ()
        return (*given, "; " * bool(given) + _PROVED) if self.gradient else given

    def __str__(self) -> str:
        return self.text()

    def _repr_markdown_(self) -> str:
        return self.markdown()


def show(
    subject: object,
    at: ConfusionMatrix | MulticlassMatrix | Mapping[str, object] | None = None,
    *,
    symbol: str | None = None,
    grad: str | None = None,
    **values: object,
) -> Equation:
    """Return the equation of a name in the catalog, a formula, or an arithmetic function.

    With values for its variables, in `at` or as keywords, it is worked out. `symbol` is the name
    on the left. `grad` names a parameter of a function, to give the gradient in it too.

    >>> print(show("recall", ConfusionMatrix(tp=3, fn=1, fp=2, tn=2)))
    TPR = TP/(TP + FN) = 3/(3 + 1) = 3/4 = 0.75
    >>> print(show(lambda p, r: 2 * p * r / (p + r), symbol="F"))
    F = 2*p*r/(p + r)
    """
    if callable(subject) and not hasattr(subject, "free_symbols"):  # SymPy's symbols are callable
        equation, hypotheses = _of_function(subject, symbol, grad), tuple[Formula, ...]()
    elif grad is not None:
        raise InputError("a gradient is that of a function; name one, as in file.py:loss")
    else:
        equation, hypotheses = _found(subject)
        if symbol is not None:
            equation = replace(equation, formula=_renamed(equation.formula, symbol))
    if isinstance(at, MulticlassMatrix):
        used = sequences_in(equation.formula.tree)
        at = {name: terms for name, terms in sequences_of(at).items() if name in used}
        if not at:
            raise InputError(
                f"{equation.formula} does not sum over classes; "
                "name a measure such as f1_macro, or take one class from one_vs_rest()"
            )
    if not isinstance(at, ConfusionMatrix | Mapping | None):
        raise InputError(f"at={shown(at)} holds no values; pass a ConfusionMatrix or a dict")
    pairs = [
        *(asdict(at) if isinstance(at, ConfusionMatrix) else at or {}).items(),
        *values.items(),
    ]
    return _worked(equation, hypotheses, pairs) if pairs else equation


def read_values(text: str) -> dict[str, str]:
    """Return the values in a list such as `TP = 3, FN = 1`."""
    values = {}
    for item in split_list(text):
        name, _, number = map(str.strip, item.partition("="))
        if not name or not number:
            raise InputError(f"{shown(item)} gives no value; write it as in n = 100")
        if name in values:
            raise InputError(f"{name} has two values; keep one")
        values[name] = number
    return values


def is_name(text: str) -> bool:
    """Return whether text is a name to look up, rather than a formula.

    >>> [is_name(text) for text in ("F1-score", "Youden's J", "LR+", "B*A", "E-R", "2 x")]
    [True, True, True, False, False, False]
    """
    return _NAME.fullmatch(text.strip()) is not None


def _found(subject: object) -> tuple[Equation, tuple[Formula, ...]]:
    """Return the equation without values, and the hypotheses that values must meet."""
    if isinstance(subject, str):
        tree = None if is_name(subject) else read(subject).tree
        if tree is None or isinstance(tree, Var):
            subject = catalog.lookup(subject)
    if isinstance(subject, catalog.Entry):
        is_metric = isinstance(subject.formula.tree, Expr)  # its hypotheses are not printed
        given = () if is_metric else subject.hypotheses
        return Equation(subject.statement, given, subject.name), subject.hypotheses
    return Equation(read(subject)), ()


def _of_function(function: Function, symbol: str | None, grad: str | None) -> Equation:
    variable = None if grad is None else _variable(grad)
    traced = trace(function, variable)
    value, title = traced.shown, name_of(function)
    taken = {*variables(value.term), *dict(value.axes)}
    name = None if symbol is None else _variable(symbol)
    if name in taken:
        raise InputError(f"{symbol} cannot stand for {Formula(value.term)}; give a new name")
    with suppress(InputError):  # a lambda, or a name such as `e`
        name = name or (variable_for(title) if title and variable_for(title) not in taken else None)
    if name is None and (value.indices or variable):
        name = fresh("f", taken)
    right = value.with_subscripts(value.term)
    tree = right if name is None else Rel(value.part_of(Var(name)), "=", right)
    equation = Equation(Formula(tree), (), title or "f", _is_array=value.shape != (ONE, ONE))
    if not value.in_sums:
        given = tuple(map(Formula, value.declarations))
        in_sums = traced.in_sums.term if traced.in_sums and not traced.in_sums.indices else None
        equation = replace(equation, given=given, _in_sums=in_sums)
    if name and variable and traced.gradient:
        return replace(equation, gradient=proved_gradient(name, value, traced.gradient, variable))
    return equation


def _body(node: Node) -> Node:
    """Return the right side if the left is a name that does not occur in it, else the node."""
    match node:
        case Rel(Var(name), sign, body) if sign != "!=" and name not in variables(body):
            return body
    return node


def _renamed(formula: Formula, symbol: str) -> Formula:
    body, left = _body(formula.tree), Var(_variable(symbol))
    if not isinstance(body, Expr) or left.name in variables(body):
        raise InputError(f"{symbol} cannot stand for {formula}; name an expression, by a new name")
    return Formula(Rel(left, formula.tree.sign if isinstance(formula.tree, Rel) else "=", body))


def _variable(name: object) -> str:
    r"""Return the variable's name for a spelling such as `tp`, `\varepsilon` or `|H|`."""
    if isinstance(name, str) and name.isidentifier():
        return variable_for(name)
    tree = read(name).tree
    tree = tree.args[0] if isinstance(tree, Call) and tree.op == "abs" else tree
    if not isinstance(tree, Var):
        raise InputError(f"{shown(name)} is not the name of a variable; write it as in n = 100")
    return tree.name


def _number(name: str, value: object) -> Expr:
    exact = value if isinstance(value, str | Formula) else fraction(value, name)
    tree = read(str(value) if isinstance(value, float | Decimal) else exact).tree  # 0.1, not 1/10
    if not isinstance(tree, Expr) or variables(tree):
        raise InputError(f"{name} is {shown(value)}; give a finite number, such as 0.1 or '1/3'")
    return tree


def _terms(name: str, value: object, subscripts: int) -> Value:
    if subscripts == 1:
        advice = f"{name} is a sequence; give its terms, as in {name} = [0.8, 0.9]"
        return tuple(_number(name, term) for term in _items(value, advice))
    advice = f"{name} is a table; give rows of one length, as in {name} = [[3, 1], [0, 2]]"
    rows = [_items(row, advice) for row in _items(value, advice)]
    if len(set(map(len, rows))) > 1:
        raise InputError(advice)
    if max(len(rows), len(rows[0])) > MAX_ROWS:
        raise LimitError(f"a table of over {MAX_ROWS} rows or columns is not written out")
    return tuple(tuple(_number(name, term) for term in row) for row in rows)


def _items(value: object, advice: str) -> list[object]:
    if isinstance(value, str) and value.startswith("[") and value.endswith("]"):
        value = split_list(value[1:-1])
    items = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else []
    if not items:
        raise InputError(advice)
    return items


def _worked(
    equation: Equation, hypotheses: tuple[Formula, ...], pairs: list[tuple[str, object]]
) -> Equation:
    body = equation._right_side()
    if not isinstance(body, Expr):
        raise InputError(f"cannot work out {equation.formula}; put one name alone on its left")
    point, sequences = _point(body, pairs)
    where = ", ".join(f"{name} = {_spelled(x)}" for name, x in (point | sequences).items())
    try:
        working = work(body, point, sequences)
        for hypothesis in hypotheses:
            known = (x for x in links_of(hypothesis, "hypothesis") if variables(x) <= point.keys())
            if not all(holds(link, point) for link in known):
                raise InputError(f"{equation._name} needs {hypothesis}, which fails at {where}")
    except Undefined:
        raise UndefinedMetricError(f"{equation.formula} is undefined at {where}") from None
    except Undecided:
        raise LimitError(
            f"{equation.formula} at {where} is too large, or too close to a tie, to work out"
        ) from None
    return replace(equation, _values=(*point.items(), *sequences.items()), _working=tuple(working))


def _spelled(value: Value) -> str:
    return (
        str(Formula(value)) if isinstance(value, Expr) else f"[{', '.join(map(_spelled, value))}]"
    )


def _point(body: Expr, pairs: list[tuple[str, object]]) -> tuple[dict[str, Expr], dict[str, Value]]:
    """Return the value of each variable, and the terms of each sequence."""
    subscripted = sequences_in(body)
    needed = variables(body).union(subscripted)
    named = [(key if key in needed else _variable(key), value) for key, value in pairs]
    sequences = {
        name: _terms(name, x, subscripted[name]) for name, x in named if name in subscripted
    }
    point = {name: _number(name, value) for name, value in named if name not in subscripted}
    for name, count in Counter(name for name, _ in named).items():
        if count > 1:
            raise InputError(f"{name} has two values; keep one")
    for name, length in lengths(body, sequences).items():
        if point.setdefault(name, length) != length:
            raise InputError(f"{name} has two values, since it is a sequence's length; drop it")
    missing = needed - point.keys() - sequences.keys()
    spare = point.keys() - needed - {count.name for count in COUNTS}
    for names, problem in ((spare, "does not depend on"), (missing, "also needs")):
        if names:
            raise InputError(
                f"{Formula(body)} {problem} {', '.join(sorted(names))}; "
                f"give values for {', '.join(sorted(needed)) or 'nothing'}"
            )
    return point, sequences
