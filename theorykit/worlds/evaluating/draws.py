"""The random numbers behind a symbol, before any hypothesis shapes them.

A function or a sequence is a sum of waves with random amplitudes. The waves are slow in an
argument, so that it is smooth, and fast in a subscript, so that its terms are unrelated.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import lru_cache
from math import prod
from typing import TYPE_CHECKING
from zlib import crc32

import numpy as np

from theorykit.worlds.evaluating.arrays import BASE, Array, lifted
from theorykit.worlds.evaluating.matrices import stacked
from theorykit.worlds.evaluating.scope import Scope
from theorykit.worlds.planning.symbols import Symbol

if TYPE_CHECKING:
    from theorykit.worlds.evaluating.world import Style

#: The centre and the deviation of values in each of four worlds in a row. Two are signed, and in
#: the others most values are positive, or between 0 and 1, so that logarithms and roots exist.
_CENTRES = np.array([0.0, 1.9, 0.0, 0.5])
_DEVIATIONS = np.array([1.4, 0.65, 0.8, 0.17])
_MANY = 150  # points


def normals(key: Hashable, seed: int, shape: tuple[int, ...]) -> Array:
    """Return standard normal numbers that depend only on a key and a seed."""
    return np.random.default_rng([crc32(repr(key).encode()), seed]).standard_normal(shape)


def uniform(raw: Array) -> Array:
    """Return numbers between 0 and 1, spread about evenly if `raw` is an ordinary draw."""
    return 0.5 + 0.5 * np.tanh(0.75 * raw)


def flattened(args: Sequence[Array]) -> Array:
    """Return all the entries of some arguments as one row."""
    return stacked([x.reshape(*x.shape[:-2], 1, -1) for x in args], -1)


def drawn(
    scope: Scope,
    symbol: Symbol,
    args: Sequence[Array],
    shape: tuple[int, ...],
    is_tilted: bool = True,
    levels: tuple[Array, int] | None = None,
) -> Array:
    """Return a symbol's raw value at some arguments.

    A random one has `levels`: for each outcome, which of so many values it takes there.
    """
    world, entries = scope.world, prod(shape)
    waves = _waves(scope, symbol, args) if args else None
    size = (levels[1] if levels else 1, 1 if waves is None else waves.shape[-1], entries)
    cell = world.cell((symbol, size), lambda: _amplitudes(world.style, symbol, size, is_tilted))
    if levels is None:
        found = lifted(cell[:, 0], BASE) if waves is None else waves @ cell[:, 0]
    elif waves is None or waves.shape[-4] > 1:
        chosen = cell[np.arange(world.count), levels[0][..., 0, 0]]
        world.work.spend(chosen.size)
        found = chosen if waves is None else waves @ chosen
    else:
        each = waves @ cell.transpose(0, 2, 1, 3).reshape(world.count, size[1], -1)
        each = each.reshape(*each.shape[:-2], size[0], entries)
        ndim = max(each.ndim, levels[0].ndim)
        found = np.take_along_axis(lifted(each, ndim), lifted(levels[0], ndim), -2)
    return found.reshape(*found.shape[:-2], *shape)


def _waves(scope: Scope, symbol: Symbol, args: Sequence[Array]) -> Array:
    point = flattened(args)
    scope.world.work.spend(point.size * 12)
    marks = "".join(m * x.shape[-2] * x.shape[-1] for m, x in zip(symbol[1], args, strict=True))
    rates, phases = _frequencies(symbol, marks, scope.world.style.seed)
    rows = point.reshape(-1, len(marks))
    if len(rows) > _MANY and not scope.world.is_shaken:
        # Most points are repeats, as a variable's values are among the outcomes.
        _, firsts, places = np.unique(rows @ rates[:, 1], return_index=True, return_inverse=True)
        waves = np.sin(rows[firsts] @ rates + phases).take(places, 0)
    else:
        waves = np.sin(rows @ rates + phases)
    return waves.reshape(*point.shape[:-1], len(phases))


@lru_cache(1 << 10)
def _frequencies(symbol: Symbol, marks: str, seed: int) -> tuple[Array, Array]:
    """Return the rate of each wave along each entry of the arguments, and its phase."""
    is_fast = np.array([mark in "[@" for mark in marks])[:, None]
    count = 12 if is_fast.sum() < 2 else 28
    drawn = normals(("waves", symbol, len(marks)), seed, (len(marks) + 1, count))
    even = (np.arange(count) + uniform(drawn[0])) * (3.0 / count)
    fast = np.vstack([even, 2 * drawn[1:-1]])
    rates = np.where(is_fast, fast, drawn[:-1] * (0.9 / np.sqrt(len(marks))))
    phases = 9 * drawn[-1]
    rates[:, 0], phases[0] = 0, np.pi / 2  # the first wave is the constant 1
    return rates, phases


@lru_cache(1 << 9)
def _amplitudes(style: Style, symbol: Symbol, size: tuple[int, ...], is_tilted: bool) -> Array:
    found = normals(symbol, style.seed, (style.count, *size))
    if size[1] > 1:
        found[:, :, 0] *= 0.5
        found[:, :, 1:] *= np.sqrt(1.5 / size[1])
    kinds = np.arange(style.count) % 4 if is_tilted else np.zeros(style.count, int)
    found *= _DEVIATIONS[kinds, None, None, None]
    found[:, :, 0] += _CENTRES[kinds, None, None]
    if style.spread:
        own = normals((symbol, "scale"), style.seed, (style.count, 1, 1, 1))
        shared = normals("scale", style.seed, (2, style.count, 1, 1, 1))
        exponent = np.where(shared[0] > 0.5, shared[1], own * np.abs(shared[1]))
        found *= np.exp(style.spread * exponent * (1 if is_tilted else 0.7))
    return found
