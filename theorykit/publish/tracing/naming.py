"""Turns a traced value into a term, with readable names for its sizes and indices."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from theorykit.publish.tracing import matrix
from theorykit.publish.tracing.parameters import Parameter
from theorykit.publish.tracing.run import current, is_unknown_size
from theorykit.publish.tracing.stand_in import StandIn
from theorykit.terms import (
    ONE,
    Binder,
    Call,
    Expr,
    Var,
    at,
    bind,
    call,
    fresh,
    mapped,
    put,
    variables,
)


@dataclass(frozen=True)
class Written:
    """The formula of a number or an array.

    Attributes:
        term: The whole value; or, if there are `indices`, its entry at them.
        indices: The row and the column of that entry, where 1 stands for an axis that it lacks.
        shape: The value's rows and columns.
        axes: The length of each axis of each parameter.
        in_sums: Whether it is written with subscripts, and with no matrix notation.
    """

    term: Expr
    indices: tuple[Expr, ...]
    shape: tuple[Expr, Expr]
    axes: tuple[tuple[str, tuple[Expr, ...]], ...]
    in_sums: bool

    @property
    def declarations(self) -> tuple[Expr, ...]:
        """The hypotheses that give the arrays their shapes."""
        return tuple(
            call("vector" if len(sizes) == 1 else "matrix", Var(name), *sizes)
            for name, sizes in self.axes
            if sizes
        )

    def with_subscripts(self, term: Expr) -> Expr:
        """Return a term with `x[i]` in place of `entry(x, i, 1)`, for each parameter."""
        match term := mapped(term, self.with_subscripts):
            case Call("entry", (Var(name), *indices)):
                return matrix.subscripted(name, *indices[: len(dict(self.axes)[name])])
        return term

    def part_of(self, whole: Expr) -> Expr:
        """Return what `term` equals, if the value is `whole`."""
        if isinstance(whole, Var) and self.indices:
            return matrix.subscripted(whole.name, *filter(variables, self.indices))
        return call("entry", whole, *self.indices) if self.indices else whole


def written(
    value: StandIn, arguments: Mapping[str, StandIn], parameters: Sequence[Parameter]
) -> Written:
    """Return the formula of a value in the current run."""
    sizes = _size_names(arguments, parameters)
    taken = {*arguments, *(size.name for size in sizes.values())}

    def named(term: Expr) -> Expr:
        unknown = (Var(name) for name in variables(term) if is_unknown_size(Var(name)))
        resolved = {size.name: current().resolved(size) for size in unknown}
        return put(term, {name: sizes.get(size, size) for name, size in resolved.items()})

    term, indices = value.matrix.whole, []
    if term is None:
        for size in value.matrix.shape:
            indices.append(ONE if size == ONE else _new_index(taken))
            taken |= variables(indices[-1])
        term = value.matrix.entry(*indices)
    rows, columns = map(named, value.matrix.shape)
    axes = ((name, tuple(map(named, x.matrix.shape[: x.ndim]))) for name, x in arguments.items())
    term = _signs_first(_with_indices(named(term), taken))
    return Written(term, tuple(indices), (rows, columns), tuple(axes), current().in_sums)


def _size_names(
    arguments: Mapping[str, StandIn], parameters: Sequence[Parameter]
) -> dict[Expr, Var]:
    """Return a name for each unknown size: a letter that was stated, or else n, d, m and so on."""
    names: dict[Expr, Var] = {}

    def give_name(size: Expr, letter: str) -> None:
        if is_unknown_size(size := current().resolved(size)) and size not in names:
            names[size] = Var(fresh(letter, {*arguments, *(x.name for x in names.values())}))

    for parameter in parameters:
        for size, axis in zip(arguments[parameter.name].matrix.shape, parameter.axes, strict=False):
            if len(axis) == 1 and axis.isalpha() and axis not in "eEij":
                give_name(size, axis)
    for argument in sorted(arguments.values(), key=lambda x: -x.ndim):
        for size in argument.matrix.shape:
            used = {x.name[0] for x in names.values()}
            give_name(size, next((x for x in "ndmpq" if x not in used), "r"))
    return names


def _new_index(taken: set[str]) -> Var:
    return Var(next((x for x in "ijkl" if x not in taken), fresh("i", taken)))


def _with_indices(term: Expr, taken: set[str]) -> Expr:
    """Return a term whose sums use i, then j inside those, and so on."""
    if not isinstance(term, Binder):
        return mapped(term, lambda part: _with_indices(part, taken))
    index = _new_index(taken)
    body = _with_indices(at(term, index)[0], taken | {index.name})
    return bind(term.op, index.name, term.domain, body)


def _signs_first(term: Expr) -> Expr:
    """Return a term in which `(-a)*b`, as Python reads `-a*b`, is `-(a*b)`, which prints so."""
    match term := mapped(term, _signs_first):
        case Call("*" | "/" | "@" | "transpose" | "entry" as op, (Call("neg", (first,)), *rest)):
            return -Call(op, (first, *rest))
    return term
