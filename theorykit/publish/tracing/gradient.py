"""Proposes the gradient of a traced number, by the chain rule in reverse. The prover checks it."""

from __future__ import annotations

from theorykit.publish.tracing import matrix
from theorykit.publish.tracing.matrix import Matrix
from theorykit.publish.tracing.run import Refusal
from theorykit.publish.tracing.stand_in import StandIn, apply, lift
from theorykit.terms import ONE, OPERATORS, rational
from theorykit.terms.shapes import NUMBER, Shape


def gradient(value: StandIn, argument: StandIn) -> StandIn:
    """Return the gradient of a number in one argument, whose shape it has."""
    if value.matrix.shape != NUMBER:
        raise Refusal("returns an array, not one number")
    names = argument.matrix.names
    # The slope of the value in each matrix on the way. Its axes of length 1 broadcast.
    slopes: dict[Matrix, StandIn] = {value.matrix: lift(1)}
    for node in reversed(_in_order(value.matrix, names, {})):
        for place, part in enumerate(node.parts if node in slopes else ()):
            share = _share(node, place, slopes[node]) if part.names & names else None
            if share is not None:
                slopes[part] = share + slopes[part] if part in slopes else share
    total = slopes.get(argument.matrix, lift(0))
    return StandIn(matrix.spread(total.matrix, argument.matrix.shape), argument.ndim)


def _in_order(node: Matrix, names: frozenset[str], seen: dict[Matrix, None]) -> dict[Matrix, None]:
    """Return the matrices that depend on these parameters, each after its parts."""
    if node not in seen and node.names & names:
        for part in node.parts:
            _in_order(part, names, seen)
        seen[node] = None
    return seen


def _array(value: Matrix) -> StandIn:
    return StandIn(value, 2)


def _filled(slope: StandIn, shape: Shape) -> Matrix:
    return matrix.spread(slope.matrix, shape)


def _share(node: Matrix, place: int, slope: StandIn) -> StandIn | None:
    """Return what the slope in a node adds to the slope in one of its parts, if anything."""
    part, parts = node.parts[place], list(map(_array, node.parts))
    match node.op:
        case "sum":
            return slope
        case "transpose":
            return _array(slope.matrix).T
        case "@":
            full = _array(_filled(slope, node.shape))
            return parts[0].T @ full if place else full @ parts[1].T
        case "inv":
            return -(_array(node).T @ _array(_filled(slope, node.shape)) @ _array(node).T)
        case "det":
            return slope * _array(node) * _array(matrix.of_whole("inv", part)).T
        case "trace":
            return slope * _array(matrix.identity(part.shape.rows))
        case "norm":
            return slope * parts[0] / _array(node)
        case "row":
            unit = matrix.row(matrix.identity(part.shape.rows), node.parts[1].entry())
            return _array(unit).T @ _array(_filled(slope, node.shape))
        case "diag":
            return _array(matrix.diagonal(_filled(slope, node.shape)))
        case "diagonal":
            return _array(matrix.diagonal_matrix(_filled(slope, node.shape)))
    if node.op == "indicator" or (node.op, place) == ("if", 0):
        return None
    local = _entrywise_share(node, place, slope, parts)
    return _summed(local, node.shape, part.shape)


def _entrywise_share(node: Matrix, place: int, slope: StandIn, parts: list[StandIn]) -> StandIn:
    a, b, other = parts[0], parts[-1], parts[1 - place] if len(parts) == 2 else None
    match node.op, place:
        case ("+", _) | ("-", 0):
            return slope
        case ("-", _) | ("neg", _):
            return apply("neg", slope)
        case "*", _:
            return apply("*", slope, other)
        case "/", _:
            return apply("neg", slope * a / b**2) if place else apply("/", slope, b)
        case "^", 0:
            power = b.matrix.whole and rational(b.matrix.whole)
            return apply("*", slope * b, a if power == 2 else a ** (power - 1 if power else b - 1))
        case "^", _:
            return apply("*", slope * _array(node), apply("ln", a))
        case "abs", _:
            return apply("*", slope, a / abs(a))
        case "max" | "min", _:
            return apply("*", slope, apply(">" if node.op == "max" else "<", parts[place], other))
        case "if", _:
            return apply("*", slope, a if place == 1 else apply("not", a))
    if node.op in OPERATORS and (derivative := OPERATORS[node.op].slope):
        return apply("*", slope, derivative(apply, a, _array(node)))
    raise Refusal(f"uses {node.op}, for which there is no rule of differentiation")


def _summed(slope: StandIn, shape: Shape, own: Shape) -> StandIn:
    """Return a slope added up over the axes along which a part of shape `own` was broadcast."""
    axes = [axis for axis in (0, 1) if own[axis] == ONE != shape[axis]]
    if not axes:
        return slope
    return _array(_filled(slope, shape)).sum(None if own == NUMBER else axes[0], keepdims=True)
