r"""Reads `\newcommand` and the other commands that define a macro."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import cached_property

from theorykit.notes.sources.macros import NO_VALUE, Macro

MAX_DEFINITION = 5_000  # characters

DEFINERS = (
    r"(?:\\global\s*)?\\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand"
    r"|DeclareMathOperator|(?:New|Renew|Provide|Declare)(?:Expandable)?DocumentCommand"
    r"|DeclarePairedDelimiter|[gex]?def|let)(?![A-Za-z])"
)
_HEAD = re.compile(
    rf"(?P<definer>{DEFINERS})\*?\s*(?P<brace>\{{)?\s*(?P<name>\\(?:[A-Za-z@]+|.))\s*(?(brace)\}})"
)
_SIGNATURE = re.compile(r"\s*(?:\[\s*([0-9])\s*\]\s*(?:\[([^\]]{0,200})\])?|((?:#[1-9])*))")
_PARAMETER = re.compile(r"[\s+!]*(?:([mos])|O\s*\{((?:[^{}]|\{[^{}]*\})*)\})\s*")
_TOKEN = re.compile(r"[\s\u200b]*(\\[A-Za-z@]+|\\.|.)", re.DOTALL)
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_UNREADABLE = r"\unreadablemacro"


class Braces:
    """A text whose braces are paired once, so that finding an argument takes constant time."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def partners(self) -> dict[int, int]:
        """The offset of the closing brace for that of each opening brace that has one."""
        partners, opened = {}, []
        for mark in _BRACE.finditer(self.text):
            if mark.group() == "{":
                opened.append(mark.start())
            elif mark.group() == "}" and opened:
                partners[opened.pop()] = mark.start()
        return partners

    def argument(self, at: int) -> tuple[str, int] | None:
        r"""Return the argument at an offset, in braces or a single token, and where it ends.

        >>> Braces(r"\frac {a{b}} c").argument(5)
        ('a{b}', 12)
        """
        token = _TOKEN.match(self.text, at)
        if token is None or token[1] == "}":
            return None
        if token[1] != "{":
            return token[1], token.end()
        closer = self.partners.get(token.start(1))
        if closer is None or closer - at > MAX_DEFINITION:
            return None
        return self.text[token.end() : closer], closer + 1


def read_definition(braces: Braces, at: int) -> tuple[Macro, int] | None:
    r"""Return the macro whose definition starts at an offset, and the offset of its end.

    >>> macro, end = read_definition(Braces(r"\newcommand{\inv}[1]{\frac1{#1}} x"), 0)
    >>> macro.parameters, end
    ('m', 32)
    """
    head = _HEAD.match(braces.text, at)
    if head is None:
        return None
    prefix, _, definer = head["definer"].rpartition("\\")
    macro, end = _meaning(braces, definer, head["name"], head.end())
    is_global = bool(prefix) or definer in ("gdef", "xdef")
    body = macro.body.replace("\u200b", " ")
    return replace(macro, body=body, fallback="rovide" in definer, is_global=is_global), end


def _meaning(braces: Braces, definer: str, name: str, at: int) -> tuple[Macro, int]:
    text = braces.text
    if definer == "let":
        body, end = braces.argument(at + text.startswith("=", at)) or (_UNREADABLE, at)
        return Macro(name, body, alias=True), end
    signature = _SIGNATURE.match(text, at)
    assert signature is not None
    found = braces.argument(signature.end())
    if found is None or (definer.endswith("def") and text[found[1] - 1] != "}"):
        return Macro(name, _UNREADABLE), signature.end()  # such as \def\pair(#1,#2){...}
    first, end = found
    if definer == "DeclareMathOperator":
        return Macro(name, rf"\operatorname{{{first}}}"), end
    if definer == "DeclarePairedDelimiter":
        closer, end = braces.argument(end) or (_UNREADABLE, end)
        return Macro(name, f"{first} #3 {closer}", "som", ("",)), end
    if definer.endswith("DocumentCommand"):
        body, end = braces.argument(end) or (_UNREADABLE, end)
        return _document_command(name, first, body), end
    count = int(signature[1] or len(signature[3]) // 2)
    if signature[2] is None:
        return Macro(name, first, "m" * count), end
    return Macro(name, first, "o" + "m" * (count - 1), (signature[2],)), end


def _document_command(name: str, specification: str, body: str) -> Macro:
    """Return a macro from xparse's notation. Only its arguments m, o, O and s are read."""
    if _PARAMETER.sub("", specification).strip():
        return Macro(name, _UNREADABLE)
    found = _PARAMETER.findall(specification)
    parameters = "".join(letter or "o" for letter, _ in found)
    defaults = (NO_VALUE if letter else default for letter, default in found if letter in ("o", ""))
    return Macro(name, body, parameters, tuple(defaults))
