"""LaTeX as a tree of tokens, braces and environments."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from typing import TypeAlias

#: A character for private use. Two of them around a number hold the place of a mark.
PIN = "\ue000"

_MAX_DEPTH = 100  # groups inside one another
_TOKEN = re.compile(
    rf"\\(begin|end)\s*\{{\s*([A-Za-z]+\*?)\s*\}}|{PIN}[0-9]+{PIN}|\\[A-Za-z]+|\\?\S|\\?\s+"
)


@dataclass
class Group:
    """What stands in braces, or with a `name`, in that environment."""

    nodes: list[Node] = field(default_factory=list)
    name: str = ""


Node: TypeAlias = str | Group


def parse(latex: str, pins: Iterable[int] = ()) -> list[Node]:
    r"""Return the nodes of a formula, with a pin at each of some offsets.

    A group that is left open ends with the formula. One that is nested too deep is plain text.

    >>> parse(r"\hat{x}  y")
    ['\\hat', Group(nodes=['x'], name=''), ' ', 'y']
    """
    latex = latex.replace(PIN, " ")
    for at in sorted(pins, reverse=True):
        latex = f"{latex[:at]}{PIN}{at}{PIN}{latex[at:]}"
    stack = [Group()]
    for match in _TOKEN.finditer(latex):
        token = re.sub(r"\s+", " ", match[0])
        if token == "{" or match[1] == "begin":
            if len(stack) > _MAX_DEPTH:
                return [r"\text", Group([*latex.replace(PIN, "")])]
            stack[-1].nodes.append(group := Group(name=match[2] or ""))
            stack.append(group)
        elif token != "}" and match[1] != "end":
            stack[-1].nodes.append(token)
        elif len(stack) > 1:
            stack.pop()
    return stack[0].nodes


def spelled(nodes: Iterable[Node]) -> str:
    """Return some nodes as LaTeX, without their pins."""
    return re.sub(f"{PIN}[0-9]+{PIN}", "", "".join(map(_spelled, nodes))).strip()


def _spelled(node: Node) -> str:
    if isinstance(node, str):
        return node
    inside = "".join(map(_spelled, node.nodes))
    return rf"\begin{{{node.name}}}{inside}\end{{{node.name}}}" if node.name else f"{{{inside}}}"


def split(nodes: Iterable[Node], separator: str) -> list[list[Node]]:
    """Return the runs between the separators that stand in no group."""
    runs: list[list[Node]] = [[]]
    for node in nodes:
        if node == separator:
            runs.append([])
        else:
            runs[-1].append(node)
    return runs


class Cursor:
    """Reads some nodes in turn, and the arguments of the commands among them."""

    def __init__(self, nodes: list[Node]) -> None:
        self.nodes, self.at = nodes, 0

    def __iter__(self) -> Iterator[Node]:
        while self.at < len(self.nodes):
            self.at += 1
            yield self.nodes[self.at - 1]

    def takes(self, token: str) -> bool:
        """Return whether a token comes next, and if so pass it."""
        found = self.nodes[self.at : self.at + 1] == [token]
        self.at += found
        return found

    def argument(self) -> list[Node]:
        """Return the next group's content, or the next token."""
        node = next((node for node in self if node != " "), Group())
        return node.nodes if isinstance(node, Group) and not node.name else [node]

    def option(self, pattern: str = ".*") -> None:
        """Pass what comes next in square brackets, if it fits a pattern."""
        ahead = self.nodes[self.at : self.at + 40]
        if "]" in ahead:
            length = ahead.index("]") + 1
            if re.fullmatch(rf"\[(?:{pattern})\]", spelled(ahead[:length])):
                self.at += length

    def until(self, closer: str) -> list[Node]:
        """Return the nodes up to a token, and pass that too."""
        return list(takewhile(lambda node: node != closer, self))
