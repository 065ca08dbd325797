"""Reads the `theorykit:` comments, and keeps what they declare."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from itertools import islice

from theorykit import terms
from theorykit.errors import InputError, LimitError, ParseError, did_you_mean
from theorykit.formula.formula import is_latex
from theorykit.formula.latex import Environment, parse_display
from theorykit.formula.limits import check_depth
from theorykit.formula.lists import split_list
from theorykit.formula.names import is_variable
from theorykit.formula.plain import read_plain
from theorykit.notes.reading.entries import symbols
from theorykit.notes.sources.macros import Macro
from theorykit.notes.sources.maths import read_maths
from theorykit.notes.sources.places import Place, Source
from theorykit.terms import (
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    bind,
    conjuncts,
    is_statement,
    mapped,
    proposition,
    variables,
    walk,
)

MAX_TERMS = 2_000  # in a formula once its definitions are put in

_KEYWORDS = ("assume", "let", "names", "claim", "skip", "ignore")
_START = re.compile(r"\s*([A-Za-z-]{7,11})\b(\s*:)?\s*([A-Za-z]*)(.*)", re.DOTALL)
_SHARED = re.compile(r"(?:[<>!=≤≥≠∈]|\sin\s|\\(?:[lgn]eq?|[lg]t|in)\b).*", re.DOTALL)
_LONE_NAME = re.compile(r"\\?\w+(?:\{\w+\})?")


@dataclass(frozen=True)
class Mark:
    """A directive about the next formula that holds a relation: `claim`, or `skip`."""

    place: Place
    skip: bool = False
    given: tuple[Expr, ...] = ()


@dataclass(frozen=True)
class Ignore:
    """A directive that turns some checks off for the next formula that holds a relation."""

    codes: frozenset[str]


@dataclass(frozen=True)
class Directives:
    """What the directives in force have declared.

    `definitions` maps a name, or a function at its parameters, to a value that mentions no other
    defined name. `words` are the runs of letters that are one name.
    """

    hypotheses: tuple[Expr, ...] = ()
    definitions: Mapping[Expr, Expr] = field(default_factory=dict)
    words: frozenset[str] = frozenset()
    environment: Environment = field(default_factory=Environment)
    claim_all: bool = False

    def assuming(self, hypotheses: Iterable[Expr]) -> Directives:
        """Return the directives with more hypotheses."""
        added = tuple(x for x in hypotheses if x not in self.hypotheses)
        return replace(self._mentioning(added), hypotheses=self.hypotheses + added)

    def defining(self, head: Var | Apply, value: Expr) -> Directives:
        """Return the directives with one more definition, which replaces any of that name."""
        others = {old: new for old, new in self.definitions.items() if head.name != _name(old)}
        free = {old: new for old, new in others.items() if old not in terms.children(head)}
        value = unfolded(value, free)
        if head.name in symbols(value):
            raise InputError(
                f"{head.name} is defined in terms of itself; give the new value a new name"
            )
        earlier = {
            old: new if head in terms.children(old) else unfolded(new, {head: value})
            for old, new in others.items()
        }
        return replace(self._mentioning([head, value]), definitions={**earlier, head: value})

    def unfold(self, term: Expr) -> Expr:
        """Return a term with each defined name replaced by its value."""
        return unfolded(term, self.definitions) if self.definitions else term

    def _mentioning(self, nodes: Iterable[Expr]) -> Directives:
        parts = [part for node in nodes for part in walk(node)]
        numbers = frozenset(part.name for part in parts if isinstance(part, Var))
        functions = frozenset(p.name for p in parts if isinstance(p, Apply) and "(" in p.marks)
        stems = {name.partition("_")[0] for name in numbers | functions}
        environment = self.environment | Environment(functions=functions, numbers=numbers)
        return replace(self, words=self.words | stems, environment=environment)


def _name(head: Expr) -> str:
    assert isinstance(head, Var | Apply)
    return head.name


def unfolded(term: Expr, definitions: Mapping[Expr, Expr]) -> Expr:
    """Return a term with definitions put in. Under a sum over `k`, `t = k^2` varies with `k`."""
    functions = {head.symbol: head for head in definitions if isinstance(head, Apply)}

    def unfold(part: Expr, bound: frozenset[str]) -> Expr:
        if isinstance(part, Binder):
            body, where = (unfold(x, bound | {part.index}) for x in (part.body, part.where))
            return bind(part.op, part.index, unfold(part.domain, bound), body, where)
        if isinstance(part, Var):
            return part if part.name in bound else definitions.get(part, part)
        part = mapped(part, lambda inner: unfold(inner, bound))
        if isinstance(part, Apply) and (head := functions.get(part.symbol)):
            arguments = dict(zip(head.args, part.args, strict=True))
            return _bounded(terms.replace(definitions[head], arguments))
        return part

    return _bounded(unfold(term, frozenset()))


def _bounded(term: Expr) -> Expr:
    if any(islice(walk(term), MAX_TERMS, None)):
        raise LimitError(
            f"with its definitions it has over {MAX_TERMS:,} terms, which is the limit"
        )
    check_depth(term)
    return term


def apply_comment(
    text: str, place: Place, directives: Directives, macros: Mapping[str, Macro]
) -> Directives | Mark | Ignore:
    """Return the directives after a comment, or the mark that it makes.

    >>> apply_comment("theorykit: asume x > 0", Place("a.md"), Directives(), {})
    Traceback (most recent call last):
    theorykit.errors.InputError: there is no directive 'asume'; did you mean 'assume'?
    """
    match = _START.fullmatch(text)
    if match is None:
        return directives
    prefix, colon, keyword, rest = match[1].lower(), match[2], match[3], match[4].strip()
    if prefix != "theorykit" or not colon:
        if keyword in _KEYWORDS and SequenceMatcher(None, prefix, "theorykit").ratio() > 0.85:
            raise InputError(f"a directive starts with 'theorykit:', as in 'theorykit: {keyword}'")
        return directives
    match keyword:
        case "assume":
            return directives.assuming(read_hypotheses(rest, directives, macros))
        case "let":
            return _let(rest, directives, macros)
        case "names":
            return replace(directives, words=directives.words | read_names(rest))
        case "claim":
            return _claim(rest, place, directives, macros)
        case "ignore" if codes := rest.replace(",", " ").split():
            return Ignore(frozenset(codes))
        case "ignore":
            raise InputError("ignore needs the code of a check, as in: ignore strict-inequality")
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


def _claim(
    rest: str, place: Place, directives: Directives, macros: Mapping[str, Macro]
) -> Directives | Mark:
    word, *hypotheses = rest.split(maxsplit=1) or [""]
    if word == "given":
        return Mark(place, given=read_hypotheses("".join(hypotheses), directives, macros))
    if word == "all" and hypotheses:
        raise InputError("nothing follows 'claim all'; put hypotheses in an 'assume' directive")
    if word not in ("", "all"):
        raise InputError(f"'claim {word}' is not a directive; {_remedy(word, ('given', 'all'))}")
    return replace(directives, claim_all=True) if word else Mark(place)


def _let(text: str, directives: Directives, macros: Mapping[str, Macro]) -> Directives:
    for item in _items(text.replace(":=", "=")):
        stem = re.match(r"\\?([A-Za-z]*)(\S*\()?", item.partition("=")[0])
        assert stem
        functions = frozenset([stem[1]] if stem[2] else [])
        applied = Environment(functions=functions, defined=functions)
        named = replace(
            directives,
            words=directives.words | {stem[1]},
            environment=directives.environment | applied,
        )
        match _read(item, named, macros):
            case (Call("=", (Var() | Apply() as head, value)),) if _is_head(head):
                directives = directives.defining(head, value)
            case _:
                raise InputError(
                    f"'{item}' is not a definition; write let name = value, or let f(x) = value"
                )
    return directives


def _is_head(term: Var | Apply) -> bool:
    """Return whether a term is a name, or a function at distinct names."""
    arguments = terms.children(term)
    are_names = all(isinstance(argument, Var) for argument in arguments)
    return isinstance(term, Var) or (are_names and len(variables(term)) == len(arguments))


def read_names(text: str) -> frozenset[str]:
    """Return the names in a list such as `OPT, size`."""
    names = text.replace(",", " ").split()
    for name in names or [""]:
        if not is_variable(name):
            raise InputError(f"'{name}' cannot be a name; write letters, as in: names OPT, size")
    return frozenset(name.partition("_")[0] for name in names)


def read_hypotheses(
    text: str, directives: Directives, macros: Mapping[str, Macro]
) -> tuple[Expr, ...]:
    r"""Return a list of hypotheses, each plain or LaTeX. `x, y > 0` is said of both.

    >>> len(read_hypotheses(r"x, y > 0, 0 < \delta < 1", Directives(), {}))
    4
    """
    found: list[Expr] = []
    shared = ""
    for item in reversed(_items(text)):
        if _LONE_NAME.fullmatch(item):
            item = f"{item} {shared}"
        elif (said := _SHARED.search(item)) and _LONE_NAME.fullmatch(item[: said.start()].strip()):
            shared = said.group()
        else:
            shared = ""
        found[:0] = _read(item.strip(), directives, macros)
    return tuple(found)


def _items(text: str) -> list[str]:
    """Return the parts of a list, split outside all brackets."""
    items = split_list(text.replace("$", " ").strip().rstrip("."))
    if not items:
        raise InputError("the directive needs a formula, as in: assume 0 < x < 1")
    return items


def _read(text: str, directives: Directives, macros: Mapping[str, Macro]) -> tuple[Expr, ...]:
    if is_latex(text):
        return _read_latex(text, directives, macros)
    try:
        node = read_plain(text, directives.environment.numbers)
    except ParseError as error:
        if "is not a known function" not in error.reason:
            raise
        return _read_latex(text, directives, macros)  # the call is read as it is in the notes
    if not is_statement(node):
        raise InputError(f"'{text}' is not a relation; write one such as x > 0")
    return tuple(conjuncts(proposition(node)))


def _read_latex(text: str, directives: Directives, macros: Mapping[str, Macro]) -> tuple[Expr, ...]:
    maths = read_maths(Source("", text), 0, text, macros)
    if maths.trouble:
        raise InputError(f"'{text[:40]}': {maths.trouble}")
    clauses = parse_display(text, maths.pieces, directives.words).clauses
    if len(clauses) != 1 or clauses[0].doubt or clauses[0].conditions or not clauses[0].signs:
        raise InputError(f"'{text}' is not one relation; write one such as x > 0")
    if any(sign.text == "≈" for sign in clauses[0].signs):
        raise InputError(f"'{text}': it is only approximate")
    return tuple(conjuncts(clauses[0].proposition(directives.environment)))
