"""Certificates: proofs as JSON.

`claim` and `given` are plain formulas. `terms` is a table of subterms, each referring to earlier
ones by position. `steps` is a table of inferences, each a rule's name, its fields, and the earlier
steps that prove its subgoals; `proof` lists the steps for the claim's own goals. `witness` is a
point or a finite model that meets the hypotheses, so the claim is not vacuous. `declared` lists the
terms that say what the letters are. Version 2 lacks `declared`, and version 1 `witness` too.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import is_dataclass
from fractions import Fraction
from inspect import isabstract
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from theorykit.errors import InputError, LimitError, ParseError, ProofError
from theorykit.formula.formula import Formula, parse
from theorykit.formula.names import FOREIGN, words
from theorykit.kernel.evaluation.models import Cell, Model
from theorykit.kernel.matrices.reduction import Reduce
from theorykit.kernel.rules import algebra, calculus, integration, logic, sequences, sums
from theorykit.kernel.rules.algebra import Rule
from theorykit.kernel.rules.logic import Law
from theorykit.kernel.verdict import Inference, Step
from theorykit.prover.declarations import is_declaration, kinds
from theorykit.prover.statement import general_problem
from theorykit.terms import (
    BINDERS,
    MIRRORED,
    OPERATORS,
    Apply,
    Binder,
    Call,
    Const,
    Expr,
    IsInt,
    Link,
    Num,
    Rel,
    Sum,
    Var,
    bind,
    children,
    number,
)

FORMAT, VERSION = "theorykit-proof", 3
MAX_BYTES = 20_000_000
MAX_TERM_SIZE, MAX_TERM_DEPTH = 20_000, 200
RULES: dict[str, type[Step]] = {
    kind.__name__: kind
    for module in (algebra, calculus, sums, logic, integration, sequences)
    for kind in vars(module).values()
    if is_dataclass(kind)
    and isinstance(kind, type)
    and issubclass(kind, Rule | Law)
    and not kind.__name__.startswith("_")
    and not isabstract(kind)
} | {"Reduce": Reduce}
_WORDS_OF_VERSION_2 = words(
    "min max binomial neg exp ln sqrt abs floor ceil factorial cosh sinh tanh true not and or "
    "implies iff in finite convex indicator if reals integers range interval list law outcomes "
    "coordinates event E Var Cov Pr given over random constant independent iid inner norm sum "
    "prod integral sup inf mean diff function forall exists "
)
#: Each variable's value, or a finite model. A certificate of version 1 has neither.
Witness = Mapping[str, Fraction | Expr] | Model | None
Contents = tuple[
    Formula, tuple[Formula, ...], bool, tuple[Inference, ...], Witness, tuple[Expr, ...]
]
_T = TypeVar("_T")


def dumps(
    claim: Formula,
    given: Sequence[Formula],
    where_defined: bool,
    proof: Sequence[Inference],
    witness: Witness,
    declared: tuple[Expr, ...],
) -> str:
    """The text of a certificate."""
    for formula in (claim, *given):
        if parse(str(formula)) != formula:
            raise InputError(f"{formula} does not read back as itself; prove it from its text")
    terms: dict[Expr | Link, int] = {}
    steps: dict[Inference, int] = {}
    tables: dict[str, list[object]] = {"terms": [], "steps": []}

    def value(x: object) -> object:
        if isinstance(x, Expr | Rel | IsInt):
            if x not in terms:
                tables["terms"].append([*_head(x), *map(value, children(x))])
                terms[x] = len(terms)
            return terms[x]
        return (
            list(map(value, x))
            if isinstance(x, tuple)
            else str(x)
            if isinstance(x, Fraction)
            else x
        )

    def step(x: Inference) -> int:
        if x not in steps:
            fields = {name: value(field) for name, field in vars(x.rule).items()}
            tables["steps"].append([type(x.rule).__name__, fields, list(map(step, x.because))])
            steps[x] = len(steps)
        return steps[x]

    point: object = None
    if isinstance(witness, Model):
        cells = [value((*cell, x)) for cell, x in witness.cells.items()]
        point = {"cells": cells, "definitions": value(witness.definitions)}
    elif witness is not None:
        point = {"point": {name: value(number(x)) for name, x in witness.items()}}
    document = {
        "format": FORMAT,
        "version": VERSION,
        "claim": str(claim),
        "given": list(map(str, given)),
        "where_defined": where_defined,
        "declared": value(declared),
        "proof": list(map(step, proof)),
        "witness": point,
        **tables,
    }
    rows = (f" {json.dumps(key)}: {json.dumps(entry)}" for key, entry in document.items())
    return "{\n" + ",\n".join(rows) + "\n}"


def _head(x: Expr | Link) -> list[str]:
    match x:
        case Num():
            return ["num", str(x.value)]
        case Var() | Const():
            return [type(x).__name__.lower(), x.name]
        case Call():
            return ["call", x.op]
        case Sum():
            return ["sum", x.index]
        case Binder():
            return [f"binder {x.op}", x.index]
        case Apply():
            return [f"apply {x.marks}", x.name]
        case Rel():
            return ["rel", x.sign]
    return ["integer", ""]


def load(path: Path) -> Contents:
    """What a certificate holds. Nothing in it is trusted until the kernel has checked it."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise LimitError(f"{path} is over the limit of {MAX_BYTES:,} bytes for a certificate")
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is truncated, or is not JSON ({error}); save it again") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f"{path} is not a proof certificate; make one with theorykit prove --save")
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise InputError(
            f"{path} has format version {version}, and this theorykit reads {VERSION}; upgrade it"
        )
    try:
        if version not in range(1, VERSION + 1):
            raise ValueError(f"there is no format version {version!r}")
        return _Reader(migrated(document)).contents()
    except (KeyError, ValueError, TypeError, ZeroDivisionError) as error:
        fault = f"{error} is missing or unknown" if isinstance(error, KeyError) else error
        fault = error.reason if isinstance(error, ParseError) else fault
        raise ProofError(f"{path} is damaged ({fault}); prove the claim afresh") from None


def migrated(document: dict[str, Any]) -> dict[str, Any]:
    """Return a certificate of any version in today's form. The kernel checks what comes of it.

    Before version 3 the letters were not declared, so they are guessed as they were then.
    """
    if document["version"] == VERSION:
        return document
    texts = [_as_then(x) for x in (document["claim"], *_as(list, document["given"]))]
    document = document | {"claim": texts[0], "given": texts[1:]}
    claim, given = _statements(parse(texts[0]), map(parse, texts[1:]))
    terms, declared = list(_as(list, document["terms"])), []
    for kind in kinds(claim, given):
        first = len(terms)
        terms += map(_head, children(kind))
        terms.append([*_head(kind), *range(first, len(terms))])
        declared.append(len(terms) - 1)
    witness = document["witness"] if document["version"] > 1 else None
    return document | {"version": VERSION, "terms": terms, "declared": declared, "witness": witness}


def _as_then(text: object) -> str:
    """Return a formula of version 1 or 2, when a word such as `rank` named any function."""
    later = {*OPERATORS, *BINDERS} - _WORDS_OF_VERSION_2 - FOREIGN
    calls = re.compile(r'`[^`]*`|"[^"]*"|\w+(?=[(\[])')
    return calls.sub(lambda word: f"`{word[0]}`" if word[0] in later else word[0], _as(str, text))


def _statements(claim: Formula, given: Iterable[Formula]) -> tuple[Expr, tuple[Expr, ...]]:
    problem = general_problem(claim.tree, [x.tree for x in given], False, ())
    return problem.claim, problem.given


class _Reader:
    def __init__(self, document: dict[str, Any]) -> None:
        self.document = document
        self.terms: list[Expr | Link] = []
        self.extents: list[tuple[int, int]] = []  # the size and depth of each term
        self.steps: list[Inference] = []

    def contents(self) -> Contents:
        for kind, name, *places in self.document["terms"]:
            self.terms.append(self._term(kind, self._field(name, str), places))
        for name, fields, because in self.document["steps"]:
            hints = get_type_hints(RULES[name])
            values = {key: self._field(x, hints[key]) for key, x in _as(dict, fields).items()}
            self.steps.append(Inference(RULES[name](**values), self._steps(because)))
        claim = parse(self.document["claim"])
        given = tuple(map(parse, _as(list, self.document["given"])))
        declared = self._field(self.document["declared"], tuple[Expr, ...])
        if not all(is_declaration(x, *_statements(claim, given)) for x in declared):
            raise ValueError("a hypothesis stands among the declarations")
        return (
            claim,
            given,
            _as(bool, self.document["where_defined"]),
            self._steps(self.document["proof"]),
            self._witness(self.document["witness"]),
            declared,
        )

    def _witness(self, entry: Any) -> Witness:
        if entry is None:
            return None
        if "point" in _as(dict, entry):
            return {name: self._field(x, Expr) for name, x in _as(dict, entry["point"]).items()}
        cells = {}
        for name, marks, args, x in _as(list, entry["cells"]):
            place = None if args is None else self._field(args, tuple[Fraction, ...])
            cells[Cell(_as(str, name), _as(str, marks), place)] = self._field(x, Fraction)
        return Model(cells, self._field(entry["definitions"], tuple[Expr, ...]))

    def _steps(self, places: object) -> tuple[Inference, ...]:
        return tuple(_earlier(self.steps, place) for place in _as(list, places))

    def _term(self, kind: str, name: Any, places: list[object]) -> Expr | Link:
        args = [self._field(place, Expr) for place in places]
        extents = [_earlier(self.extents, place) for place in places]
        size, depth = 1 + sum(s for s, _ in extents), 1 + max((d for _, d in extents), default=0)
        if size > MAX_TERM_SIZE or depth > MAX_TERM_DEPTH:
            raise ValueError("a term is too large")
        self.extents.append((size, depth))
        kind, _, detail = _as(str, kind).partition(" ")
        match kind, args:
            case "binder", [body, domain, where]:
                return bind(detail, name, domain, body, where)
            case "apply", _:
                return Apply(name, tuple(args), detail)
            case "num", [] if (x := self._field(name, Fraction)) >= 0:
                return Num(x)
            case "var", []:
                return Var(name)
            case "const", [] if name in ("e", "pi", "oo"):
                return Const(name)
            case "call", _:
                return Call(name, tuple(args))
            case "sum", [body, lo, hi]:
                return Sum(body, name, lo, hi)
            case "rel", [lhs, rhs] if name in MIRRORED:
                return Rel(lhs, name, rhs)
            case "integer", [x]:
                return IsInt(x)
        raise ValueError(f"term {len(self.terms)} is malformed")

    def _field(self, x: object, kind: Any) -> Any:
        if get_origin(kind) is tuple:
            return tuple(self._field(item, get_args(kind)[0]) for item in _as(list, x))
        if kind is Fraction:
            if not re.fullmatch(r"-?\d+(/\d+)?", _as(str, x)):
                raise ValueError("a number is malformed")
            return Fraction(_as(str, x))
        if kind in (str, int, bool):
            return _as(kind, x)
        return _as(kind, _earlier(self.terms, x))


def _as(kind: type[_T], x: object) -> _T:
    if not isinstance(x, kind):
        raise TypeError(f"a field holds {type(x).__name__}, not {kind.__name__}")
    return x


def _earlier(table: list[_T], place: object) -> _T:
    if not 0 <= _as(int, place) < len(table):
        raise ValueError(f"entry {place} is referred to before it is given")
    return table[_as(int, place)]
