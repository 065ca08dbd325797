r"""`\newcommand`, `\def`, `\newenvironment` and the other commands that define a macro."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias

from theorykit.notes.sources.expansion.prelude import NO_VALUE
from theorykit.notes.sources.expansion.stream import Stream
from theorykit.notes.sources.expansion.tokens import PAR, is_command_word, is_comment, spelled
from theorykit.notes.sources.macros import UNREADABLE, Macro

if TYPE_CHECKING:
    from theorykit.notes.sources.expansion.expander import Expander

#: The parameters of a macro, and the defaults of the optional ones. None if they were not read.
_Signature: TypeAlias = tuple[tuple[str, ...], tuple[str, ...]] | None

_MAX_PARAMETER_TEXT = 60  # tokens between the name of a `\def` and its body
_XPARSE = re.compile(
    r"""[\s+!]*(?P<kind>[mbsoOgG]|t(?:\\[A-Za-z]+|\S)|[rRdD][^\s\\]{2})
        (?:\s*\{(?P<default>(?:[^{}]|\{[^{}]*\})*)\})?\s*""",
    re.VERBOSE,
)
_SHORTHANDS = {"s": "t*", "o": "d[]", "O": "d[]", "g": "d{}", "G": "d{}"}
_NOTHING = (r"\relax", r"\undefined", r"\@undefined")


def _name(stream: Stream) -> str:
    """Take the command that is being defined, after any star."""
    stream.accept("*")
    return spelled(stream.argument()).strip()


def _body(stream: Stream) -> str:
    stream.fell_short = False
    body = spelled(stream.argument())
    return UNREADABLE if stream.fell_short else body


def _latex_signature(stream: Stream) -> _Signature:
    """Take the `[2][default]` of a definition."""
    count, default = spelled(stream.option() or ()).strip() or "0", stream.option()
    if not re.fullmatch("[0-9]", count):
        return None
    if default is None:
        return ("m",) * int(count), ()
    return ("d[]",) + ("m",) * (int(count) - 1), (spelled(default),)


def _xparse_signature(stream: Stream) -> _Signature:
    """Take the `{s O{default} m}` of a definition."""
    specification = spelled(stream.argument())
    if _XPARSE.sub("", specification).strip():
        return None
    parameters, defaults = [], []
    for match in _XPARSE.finditer(specification):
        parameters.append(_SHORTHANDS.get(match["kind"]) or re.sub("^[rRD]", "d", match["kind"]))
        if parameters[-1].startswith("d"):
            defaults.append(NO_VALUE if match["default"] is None else match["default"])
    return tuple(parameters), tuple(defaults)


def _tex_signature(stream: Stream, name: str) -> _Signature:
    r"""Take the `(#1,#2)` of a `\def`."""
    parts, before = ["p"], name
    for _ in range(_MAX_PARAMETER_TEXT):
        if stream.peek().text in ("{", "}", "", PAR):
            kept = ("m" if part == "u" else part for part in parts if part != "p")
            return (tuple(kept), ()) if stream.peek().text == "{" else None
        token = stream.character()
        if token.text == "#" and stream.peek().text.isdigit():
            parts.append("u")
            token = stream.character()
        elif token.text == " " and (is_command_word(before) or before.startswith("%")):
            continue
        elif not is_comment(token):
            parts[-1] += token.text
        before = token.text
    return None


def _signature(stream: Stream, definer: str) -> _Signature:
    return _xparse_signature(stream) if "Document" in definer else _latex_signature(stream)


def _macro(name: str, body: str, signature: _Signature) -> Macro:
    return Macro(name, body, *signature) if signature else Macro(name, UNREADABLE)


def _command(expander: Expander, definer: str) -> None:
    name = _name(expander.stream)
    signature = _signature(expander.stream, definer)
    macro = _macro(name, _body(expander.stream), None if definer.endswith("x") else signature)
    if not ("provide" in definer.lower() and expander.is_defined(name)):
        expander.define(name, macro)


def _def(expander: Expander, definer: str) -> None:
    stream = expander.stream
    name = stream.single().text
    signature = _tex_signature(stream, name)
    body = stream.argument() if signature else []
    if definer in (r"\edef", r"\xdef"):
        body = expander.expanded(body)
    expander.is_global |= definer in (r"\gdef", r"\xdef")
    expander.define(name, _macro(name, spelled(body), signature))
    if name.startswith(r"\end") and (opening := expander.macros.current.get("\\" + name[4:])):
        codes = _as_environments(opening.body, spelled(body))
        _define_environment(expander, name[4:], tuple(opening.parameters), opening.defaults, *codes)


def _let(expander: Expander, definer: str) -> None:
    stream = expander.stream
    if definer == r"\let":
        name, _, other = stream.single().text, stream.accept("="), stream.single().text
    else:
        name, other = _name(stream), _name(stream)
    meaning = expander.macros.current.get(other) or Macro(name, other or UNREADABLE, alias=True)
    expander.define(name, None if other in _NOTHING else replace(meaning, name=name))


def _newif(expander: Expander, definer: str) -> None:
    name = expander.stream.single().text
    for value in ("true", "false"):
        setter = "\\" + name[3:] + value
        expander.define(setter, Macro(setter, rf"\let{name}\if{value}"))
    expander.define(name, Macro(name, r"\iffalse", alias=True))


def _global(expander: Expander, definer: str) -> None:
    following = expander.stream.upcoming()
    expander.is_global = following in DEFINERS or following.endswith(("true", "false", "after"))


def _operator(expander: Expander, definer: str) -> None:
    name = _name(expander.stream)
    expander.define(name, Macro(name, rf"\operatorname{{{_body(expander.stream)}}}"))


def _paired_delimiter(expander: Expander, definer: str) -> None:
    """Define a macro that takes a star or a size, which are dropped, before its own arguments."""
    stream = expander.stream
    name, has_body = _name(stream), "DelimiterX" in definer
    signature = _latex_signature(stream) if has_body else (("m",), ())
    parts = [_body(stream) for _ in range(5 if definer.endswith("PP") else 2 + has_body)]
    inside, middle = parts.pop() if has_body else "#1", len(parts) // 2
    body = " ".join([*parts[:middle], inside, *parts[middle:]]).replace(r"\delimsize", " ")
    body = re.sub("#([1-7])", lambda number: f"#{int(number[1]) + 2}", body)
    expander.define(name, _macro(name, body, signature and (("t*", "d[]", *signature[0]), ("",))))


def _environment(expander: Expander, definer: str) -> None:
    stream = expander.stream
    stream.accept("*")
    name = expander.word()
    parameters, defaults = _signature(stream, definer) or ((), ())
    opening = _body(stream)
    if definer.endswith("Environ"):
        parameters += ("b",)
        opening, closing = opening.replace(r"\BODY", f"#{len(parameters)}"), ""
    else:
        opening, closing = _as_environments(opening, _body(stream))
    _define_environment(expander, name, parameters, defaults, opening, closing)


def _define_environment(
    expander: Expander,
    name: str,
    parameters: tuple[str, ...],
    defaults: tuple[str, ...],
    opening: str,
    closing: str,
) -> None:
    r"""Define `\begin{name}` and `\end{name}`. With a parameter `b`, the first does it all."""
    begin, end = rf"\begin{{{name}}}", rf"\end{{{name}}}"
    opening, closing = rf"\begin@{{{name}}}{opening}", rf"{closing}\end@{{{name}}}"
    if "b" in parameters:
        parameters, opening, closing = (*parameters[:-1], f"u{end}"), f"{opening} {closing}", ""
    expander.define(begin, Macro(begin, opening, parameters, defaults))
    expander.define(end, Macro(end, closing))


def _as_environments(opening: str, closing: str) -> tuple[str, str]:
    r"""Return an environment's code with `\begin{align}` for `\align`, and so on."""
    for name in re.findall(r"\\end([A-Za-z]+)", closing):
        opening, count = re.subn(rf"\\{name}(?![A-Za-z])", rf"\\begin{{{name}}}", opening)
        if count and name not in ("group", "csname"):
            closing = re.sub(rf"\\end{name}(?![A-Za-z])", rf"\\end{{{name}}}", closing)
    return opening, closing


_NAMES: Mapping[Callable[[Expander, str], None], str] = {
    _command: """newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd
        renewrobustcmd providerobustcmd newcommandx renewcommandx NewDocumentCommand
        RenewDocumentCommand ProvideDocumentCommand DeclareDocumentCommand
        NewExpandableDocumentCommand RenewExpandableDocumentCommand
        ProvideExpandableDocumentCommand DeclareExpandableDocumentCommand""",
    _def: "def gdef edef xdef",
    _let: "let LetLtxMacro NewCommandCopy RenewCommandCopy DeclareCommandCopy",
    _newif: "newif",
    _global: "global",
    _operator: "DeclareMathOperator",
    _paired_delimiter: "DeclarePairedDelimiter DeclarePairedDelimiterX DeclarePairedDelimiterXPP",
    _environment: """newenvironment renewenvironment NewEnviron RenewEnviron
        NewDocumentEnvironment RenewDocumentEnvironment DeclareDocumentEnvironment""",
}
#: Each takes the rest of its definition from the expander's stream, and is told its own name.
DEFINERS = {f"\\{name}": definer for definer, names in _NAMES.items() for name in names.split()}
