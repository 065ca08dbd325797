"""Says in words which types were guessed, where a proof could lean on the guess."""

from __future__ import annotations

from functools import lru_cache

from theorykit.formula.latex.names import write_name
from theorykit.formula.names import words
from theorykit.formula.typing.inference import Choice, forced_numbers
from theorykit.formula.typing.kinds import (
    COUNTS,
    KIND_OF,
    MATRIX,
    NUMBER,
    ROW,
    Kind,
    Knowledge,
    Strength,
    Symbol,
    is_capital,
    is_filled,
    letter,
    symbol_of,
)
from theorykit.formula.typing.rules import use_in
from theorykit.terms import ONE, Apply, Call, Expr, Var, walk

#: Capitals that may be matrices even in notes that show none.
_MATRICES = words("A B C H M P Q U V W Sigma Lambda")


def guessed_kinds(known: Knowledge, claim: Expr, choice: Choice | None) -> tuple[str, ...]:
    """Return the guesses about the names of a claim. With no `choice`, all of them are numbers."""
    symbols = use_in(claim).symbols
    doubtful = [x for x in _commuted(known, claim) if not choice or choice.forms[x] == NUMBER]
    for symbol in choice.overruled if choice else ():
        entry = known.get(symbol)
        was_array = entry and entry.kind != Kind.NUMBER and entry.strength == Strength.NEAR
        if symbol in symbols and was_array and "(" not in symbol[1]:
            doubtful.append(symbol)
    for symbol in symbols if choice else ():
        is_unusual = (
            choice and choice.forms[symbol] in (ROW, MATRIX) and letter(symbol[0]).islower()
        )
        if is_unusual and not (known.get(symbol) or "(" in symbol[1] or is_filled(symbol[0])):
            doubtful.append(symbol)  # or else a transpose is missing
    return tuple(
        said_to_be(x, choice.forms[x] if choice else NUMBER) for x in sorted(set(doubtful))
    )


def said_to_be(symbol: Symbol, form: int) -> str:
    """Return in words that a name has some form."""
    return f"${write_name(symbol[0])}$ is a {KIND_OF[form]}"


def _commuted(known: Knowledge, claim: Expr) -> list[Symbol]:
    """Return the capitals that are multiplied together, and that nothing shows to be numbers."""
    pairs = _multiplied_capitals(claim)
    if not pairs:
        return []
    has_matrices = any(x.kind in (Kind.MATRIX, Kind.SQUARE) for x in known.entries.values())
    numbers = forced_numbers(claim)
    return [
        symbol
        for pair in pairs
        if not any(x in numbers or known.get(x) for x in pair)
        and (
            has_matrices
            or _is_inverted(claim, pair)
            or all(letter(name) in _MATRICES for name, _ in pair)
        )
        for symbol in pair
    ]


@lru_cache(maxsize=1024)
def _multiplied_capitals(claim: Expr) -> set[tuple[Symbol, Symbol]]:
    pairs = set[tuple[Symbol, Symbol]]()
    for term in walk(claim):
        if isinstance(term, Call) and term.op in ("*", "^"):
            left, right = (_capitals(x) for x in (term.args[0], term.args[term.op == "*"]))
            pairs.update((a, b) for a in left for b in right if a != b)
    return pairs


def _is_inverted(claim: Expr, symbols: tuple[Symbol, ...]) -> bool:
    """Return whether one of some names is under an exponent -1, which numbers seldom are."""
    powers = (x for x in walk(claim) if isinstance(x, Call) and x.op == "^" and x.args[1] == -ONE)
    return any(not _capitals(x).isdisjoint(symbols) for x in powers)


def _capitals(term: Expr) -> set[Symbol]:
    """Return the capitals of which a term is a polynomial."""
    if isinstance(term, Call) and term.op in ("+", "-", "neg", "*", "^", "/"):
        operands = term.args[:1] if term.op in ("^", "/") else term.args
        return set[Symbol]().union(*map(_capitals, operands))
    is_name = isinstance(term, Var) or (isinstance(term, Apply) and term.marks == "[")
    name, _ = symbol = symbol_of(term) if is_name else ("", "")
    return {symbol} if is_capital(name) and letter(name) not in COUNTS else set()
