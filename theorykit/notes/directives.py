"""Reads the `theorykit:` comments, and applies them to a scope."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from theorykit.errors import InputError, ParseError, did_you_mean
from theorykit.formula.formula import is_latex
from theorykit.formula.lists import split_list
from theorykit.formula.names import is_variable
from theorykit.formula.plain_reader import read_plain
from theorykit.notes.clauses import clauses
from theorykit.notes.links import Source, written_links
from theorykit.notes.macros import Macro
from theorykit.notes.passages import Place
from theorykit.notes.scope import Scope
from theorykit.terms import Expr, Link, Rel, Var, links

_KEYWORDS = ("assume", "let", "names", "claim", "skip")
_START = re.compile(r"\s*([A-Za-z-]{7,11})\b(\s*:)?\s*([A-Za-z]*)(.*)", re.DOTALL)
_SHARED = re.compile(r"(?:[<>!=≤≥≠∈]|\sin\s|\\(?:[lgn]eq?|[lg]t|in)\b).*", re.DOTALL)
_LONE_NAME = re.compile(r"\\?\w+(?:\{\w+\})?")


@dataclass(frozen=True)
class Mark:
    """A directive about the next formula that holds a relation: `claim`, or `skip`."""

    place: Place
    skip: bool = False
    given: tuple[Link, ...] = ()


def apply_comment(
    text: str, place: Place, scope: Scope, macros: Mapping[str, Macro]
) -> Scope | Mark:
    """The scope after a comment, or the mark that it makes. Any other comment changes nothing.

    >>> apply_comment("theorykit: asume x > 0", Place("a.md"), Scope(), {})
    Traceback (most recent call last):
    theorykit.errors.InputError: there is no directive 'asume'; did you mean 'assume'?
    """
    match = _START.fullmatch(text)
    if match is None:
        return scope
    prefix, colon, keyword, rest = match[1].lower(), match[2], match[3], match[4].strip()
    if prefix != "theorykit" or not colon:
        if keyword in _KEYWORDS and SequenceMatcher(None, prefix, "theorykit").ratio() > 0.85:
            raise InputError(f"a directive starts with 'theorykit:', as in 'theorykit: {keyword}'")
        return scope
    match keyword:
        case "assume":
            return scope.assuming(read_hypotheses(rest, scope, macros))
        case "let":
            return _let(rest, scope, macros)
        case "names":
            return replace(scope, names=scope.names | read_names(rest))
        case "claim":
            return _claim(rest, place, scope, macros)
        case "skip" if rest != "all":
            return Mark(place, skip=True)  # any further words are the writer's reason
        case "skip":
            raise InputError(
                "skip covers one formula; to leave out a file, use the exclude setting"
            )
    raise InputError(
        f"there is no directive '{keyword or rest[:20]}'; {_remedy(keyword, _KEYWORDS)}"
    )


def _remedy(word: str, choices: tuple[str, ...]) -> str:
    quoted = {choice: f"'{choice}'" for choice in choices}
    return did_you_mean(word.lower(), quoted, f"write one of {', '.join(choices)}")


def _claim(rest: str, place: Place, scope: Scope, macros: Mapping[str, Macro]) -> Scope | Mark:
    word, *hypotheses = rest.split(maxsplit=1) or [""]
    if word == "given":
        return Mark(place, given=read_hypotheses("".join(hypotheses), scope, macros))
    if word == "all" and hypotheses:
        raise InputError("nothing follows 'claim all'; put hypotheses in an 'assume' directive")
    if word not in ("", "all"):
        raise InputError(f"'claim {word}' is not a directive; {_remedy(word, ('given', 'all'))}")
    return replace(scope, claim_all=True) if word else Mark(place)


def _let(text: str, scope: Scope, macros: Mapping[str, Macro]) -> Scope:
    for item in _items(text.replace(":=", "=")):
        stem = re.match(r"[A-Za-z]*", item)
        named = replace(scope, names=scope.names | {stem.group() if stem else ""})
        match _read(item, named, macros):
            case (Rel(Var(name), "=", value),):
                scope = scope.defining(name, value)
            case _:
                raise InputError(f"'{item}' is not a definition; write let name = value")
    return scope


def read_names(text: str) -> frozenset[str]:
    """The names in a list such as `OPT, size`."""
    names = text.replace(",", " ").split()
    for name in names or [""]:
        if not is_variable(name):
            raise InputError(f"'{name}' cannot be a name; write letters, as in: names OPT, size")
    return frozenset(name.partition("_")[0] for name in names)


def read_hypotheses(text: str, scope: Scope, macros: Mapping[str, Macro]) -> tuple[Link, ...]:
    r"""The links of a list of hypotheses, each plain or LaTeX. `x, y > 0` is said of both.

    >>> len(read_hypotheses(r"x, y > 0, 0 < \delta < 1", Scope(), {}))
    4
    """
    found: list[Link] = []
    shared = ""
    for item in reversed(_items(text)):
        if _LONE_NAME.fullmatch(item):
            item = f"{item} {shared}"
        elif (said := _SHARED.search(item)) and _LONE_NAME.fullmatch(item[: said.start()].strip()):
            shared = said.group()
        else:
            shared = ""
        found[:0] = _read(item.strip(), scope, macros)
    return tuple(found)


def _items(text: str) -> list[str]:
    """The parts of a list, split outside all brackets."""
    items = split_list(text.replace("$", " ").strip().rstrip("."))
    if not items:
        raise InputError("the directive needs a formula, as in: assume 0 < x < 1")
    return items


def _read(text: str, scope: Scope, macros: Mapping[str, Macro]) -> tuple[Link, ...]:
    if is_latex(text):
        return _read_latex(text, scope, macros)
    try:
        node = read_plain(text, scope.numbers)
    except ParseError as error:
        if "is not a known function" not in error.reason:
            raise
        return _read_latex(text, scope, macros)  # the call is an opaque term, as in the notes
    if isinstance(node, Expr):
        raise InputError(f"'{text}' is not a relation; write one such as x > 0")
    return links(node)


def _read_latex(text: str, scope: Scope, macros: Mapping[str, Macro]) -> tuple[Link, ...]:
    source = Source.of(text, scope, macros)
    found = clauses(source.tokens)
    if len(found) != 1 or found[0].doubt or found[0].hypotheses or not found[0].split()[1]:
        raise InputError(f"'{text}' is not one relation; write one such as x > 0")
    read: list[Link] = []
    for written in written_links(found[0], source, Place("")):
        if written.link is None or written.sign == "≈":
            raise InputError(f"'{text}': {written.trouble or 'it is only approximate'}")
        read.append(written.link)
    return tuple(read)
