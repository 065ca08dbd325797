"""Signs that a formula does not mean what it would mean alone, among the real numbers."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Collection
from itertools import pairwise

from theorykit.notes.clauses import Clause
from theorykit.notes.passages import Maths
from theorykit.terms import (
    ONE,
    PI,
    Call,
    Const,
    E,
    Expr,
    Link,
    Rel,
    Var,
    rational,
    variables,
    walk,
)

_VALUES = {PI: math.pi, E: math.e}
_RUNS_ON = re.compile(
    r" ?(?:\\?%|per ?cent|[+×/^]|[-*] ?[$0-9])|\s*(?:\$\$?|\\\[)\s*(?:[+]|\\(?:times|cdot)\b)"
)
_RUNS_IN = re.compile(r"(?:^|[0-9]) ?[-+×/] ?\Z")
_DENIED = re.compile(
    r"(?i)\b(?:contradict\w*|impossible|absurd|no (?:real )?solutions?|mod|modulo|GF\(|in binary"
    r"|boolean|floating[- ]point|integer division)"
)


def doubt_from_prose(maths: Maths) -> str:
    """Why the words around a formula keep it from being taken at face value, if they do."""
    if _RUNS_ON.match(maths.tail) or _RUNS_IN.search(maths.lead):
        return "it runs on outside its delimiters"
    sentence = re.split(r"[.!?]\s", maths.lead)[-1] + " " + maths.tail.partition("$")[0]
    if words := _DENIED.search(sentence):
        return f"the text around it says '{words.group()}'"
    return ""


def runs_together(clause: Clause, text: str) -> bool:
    r"""Whether two statements may stand side by side, with space but no `\\` between them."""
    for side in clause.split()[0][1:-1]:
        for last, first in pairwise(side):
            ends = last.kind != "symbol" or last.text in ("}", ")")
            apart = re.search(r"\n|\\[; ]|~", text[last.stop : first.start])
            if ends and apart and (first.kind in ("name", "number") or first.text == r"\frac"):
                return True
    return False


def constant_as_variable(link: Link) -> Const | None:
    r"""`\pi` or `e`, if the link gives it a value far from its own, as a prior or an error has."""
    if not isinstance(link, Rel):
        return None
    for constant, own in _VALUES.items():
        other = link.rhs if link.lhs == constant else link.lhs if link.rhs == constant else None
        if other is None or (value := rational(other)) is None:
            continue
        caps = ("<" if link.lhs == constant else ">") in link.sign
        if (link.sign == "=" and not own - 1 < value < own + 1) or (caps and value <= 1):
            return constant
    return None


def may_be_matrices(link: Link, declared: Collection[str]) -> bool:
    """Whether a link has a transpose `^T`, or inverts or commutes a product of capitals."""
    parts = Counter(walk(link))
    powers = [part for part in parts if isinstance(part, Call) and part.op == "^"]
    transposes = sum(parts[p] for p in powers if p.args[1] == Var("T") and variables(p.args[0]))
    if transposes and transposes == parts[Var("T")] and "T" not in declared:
        return True
    suspects = [power.args[0] for power in powers if power.args[1] == -ONE]
    suspects += [link.lhs] if isinstance(link, Rel) and link.sign == "!=" else []
    return any(_multiplies_capitals(part, declared) for part in suspects)


def _multiplies_capitals(expr: Expr, declared: Collection[str]) -> bool:
    capitals = [n for n in variables(expr) if len(n) == 1 and n.isupper() and n not in declared]
    return isinstance(expr, Call) and expr.op == "*" and len(capitals) > 1
