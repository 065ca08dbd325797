"""A variance that is called a standard deviation, and other spreads with a root too few or many."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

from theorykit.notes.checks.check import Check
from theorykit.notes.checks.words import introduction
from theorykit.notes.judging.case import Case
from theorykit.notes.judging.judgement import Fix, Judgement, suspect
from theorykit.terms import Apply, Binder, Call, Expr, Var, is_scalar, rational


@dataclass(frozen=True)
class _Spread:
    """The words for a measure of spread, its usual symbols, and what it is without its root."""

    words: str
    symbols: str
    name: str
    square: str


_SPREADS = (
    _Spread(r"standard[- ]deviation", r"sigma|s|S|SD|sd|[sS]td", "standard deviation", "variance"),
    _Spread(r"standard[- ]error", r"SE|se|SEM", "standard error", "variance"),
    _Spread(r"root[- ]mean[- ]square|rmse", r"RMSE|rmse|RMS", "root mean square", "mean square"),
)
_SQUARED = re.compile(r"variance|squared? of|its square|squared standard")


def on_link(case: Case) -> Judgement | None:
    """Flag a standard deviation, or its like, that is set equal to a mean of squares."""
    link = case.link
    if link.written.sign not in ("=", ":=") or link.previous:
        return None
    head, value = link.sides
    side, words = link.written.sides[1], introduction(link.sentence) + link.sentence.text
    if (
        _is_variance(head, words)
        and isinstance(value, Call)
        and value.op == "sqrt"
        and _is_mean_square(value.args[0])
    ):
        return suspect("it is a standard deviation: a variance has no square root")
    if _is_variance(head, words) and _is_mean_of(value, _is_gap):
        return suspect("it is a mean of differences: those of a variance are squared")
    if not isinstance(head, Var | Apply) or not _is_mean_square(value) or _SQUARED.search(words):
        return None
    for spread in _SPREADS:
        stem = head.name.partition("_")[0]
        if re.fullmatch(spread.symbols, stem) and (
            (len(stem) > 1 and stem != "sigma") or re.search(spread.words, words)
        ):
            fix = Fix(side.span, rf"\sqrt{{{side.text}}}", "a square root", kind="exponent", side=1)
            return suspect(
                f"it is a {spread.square}: a {spread.name} is its square root", fixes=[fix]
            )
    return None


def _is_variance(head: Expr, words: str) -> bool:
    match head:
        case Call("Var", _):
            return True
        case Call("^", (Var(name), power)) if rational(power) == 2:
            return name.partition("_")[0] in ("sigma", "s") and "variance" in words
    return False


def _is_mean_square(term: Expr) -> bool:
    """Return whether a term is a variance, or a multiple of a total or a mean of squared gaps."""
    core = _unscaled(term)
    return _is_mean_of(core, _is_squared_gap) or (isinstance(core, Call) and core.op == "Var")


def _is_mean_of(term: Expr, is_wanted: Callable[[Expr], bool]) -> bool:
    match _unscaled(term):
        case Call("E", (body,)) | Binder(op="sum" | "mean", body=body):
            return is_wanted(_unscaled(body))
    return False


def _unscaled(term: Expr) -> Expr:
    """Return a term without the counts that multiply or divide it."""
    match term:
        case Call("/", (rest, count)) | Call("*", (count, rest)) if _is_count(count):
            return _unscaled(rest)
    return term


def _is_gap(term: Expr) -> bool:
    """Return whether a term is one name less another, or less a mean."""
    if not isinstance(term, Call) or term.op != "-":
        return False
    name, centre = term.args
    is_mean = isinstance(centre, Var) or centre == Call("E", (name,))
    return isinstance(name, Var | Apply) and is_mean


def _is_squared_gap(term: Expr) -> bool:
    match term:
        case Call("^", (Call("-", _) | Call("abs", (Call("-", _),)), power)):
            return rational(power) == 2
    return False


def _is_count(term: Expr) -> bool:
    """Return whether a term is made of whole numbers and sizes, as `1/(n - 1)` is."""
    if isinstance(term, Call):
        return term.op in ("-", "*", "/", "abs") and all(map(_is_count, term.args))
    return is_scalar(term) and (not isinstance(term, Var) or term.name[0] in "nmkNMKTB")


_WORDS = r"The standard deviation of $E_1, \dots, E_k$, whose mean is $\mu$, is"
CHECK = Check(
    code="wrong-deviation",
    summary="A variance is called a standard deviation, or the other way round.",
    explanation=(
        "A standard deviation, a standard error or a root mean square is set equal to a mean of "
        "squared differences with no root, or a variance to the root of one."
    ),
    wrong=f"{_WORDS}\n" r"$$\sigma = \frac1k \sum_{i=1}^k (E_i - \mu)^2.$$",
    right=f"{_WORDS}\n" r"$$\sigma = \sqrt{\frac1k \sum_{i=1}^k (E_i - \mu)^2}.$$",
    fix=r"Take the square root, or write `\sigma^2` and call it the variance.",
    on_link=on_link,
)
