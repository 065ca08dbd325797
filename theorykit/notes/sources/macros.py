"""Macros, and the table of those in force at a point of a document."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

#: The body of a macro whose definition was not understood. No formula that uses it can be read.
UNREADABLE = r"\unreadablemacro"


@dataclass(frozen=True)
class Macro:
    r"""A command and what it stands for. An environment is two: `\begin{name}` and `\end{name}`.

    Each of `parameters` is written as in xparse: `m` is mandatory, `d[]` is optional and stands
    between those marks, `t*` is an optional star, and `u\stop` runs up to those tokens. `p(` is
    no argument, but tokens that must come next. `defaults` are those of the `d` parameters.

    An `alias`, from `\let`, stands for the built-in meaning of its body, however that command is
    redefined.
    """

    name: str
    body: str
    parameters: Sequence[str] = ()
    defaults: tuple[str, ...] = ()
    alias: bool = False


def macros_from(bodies: Mapping[str, str]) -> dict[str, Macro]:
    """Return macros with these bodies. Each takes as many arguments as its body uses."""
    return {
        name: Macro(name, body, ("m",) * max(map(int, re.findall("#([1-9])", body)), default=0))
        for name, body in bodies.items()
    }


class MacroTable:
    """The macros in force. As in TeX, a definition ends with the group that it is made in."""

    def __init__(self, macros: Mapping[str, Macro]) -> None:
        self.current = dict(macros)
        self._replaced: list[dict[str, Macro | None]] = []  # by each open group
        self._snapshot: Mapping[str, Macro] | None = None

    def assign(self, name: str, macro: Macro | None, is_global: bool = False) -> None:
        """Give a name a meaning, or with None take its meaning away."""
        if is_global:
            for replaced in self._replaced:
                replaced.pop(name, None)
        elif self._replaced:
            self._replaced[-1].setdefault(name, self.current.get(name))
        self._set(name, macro)

    def begin_group(self) -> None:
        """Start a group."""
        self._replaced.append({})

    def end_group(self) -> None:
        """End the latest group, if there is one, and undo its definitions."""
        for name, earlier in (self._replaced.pop() if self._replaced else {}).items():
            self._set(name, earlier)

    def snapshot(self) -> Mapping[str, Macro]:
        """Return the macros in force, in a mapping that later definitions leave alone."""
        if self._snapshot is None:
            self._snapshot = dict(self.current)
        return self._snapshot

    def _set(self, name: str, macro: Macro | None) -> None:
        self._snapshot = None
        if macro is None:
            self.current.pop(name, None)
        else:
            self.current[name] = macro
