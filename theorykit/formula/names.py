"""The vocabulary that both syntaxes share: letters, functions and conventional numbers."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache

from theorykit.terms import OO, PI, Const, E, Var

_LOWER = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega"
)
_UPPER = "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
#: The name of each Greek letter that does not look like a Latin one.
GREEK: Mapping[str, str] = {
    **dict(zip("αβγδεζηθικλμνξπρστυφχψω", _LOWER.split(), strict=True)),
    **dict(zip("ΓΔΘΛΞΠΣΥΦΨΩ", _UPPER.split(), strict=True)),
    "ϵ": "epsilon",
    "ɛ": "epsilon",
    "ϑ": "theta",
    "ϕ": "phi",
    "ϱ": "rho",
    "µ": "mu",
}
GREEK_NAMES = frozenset(GREEK.values())

CONSTANTS: Mapping[str, Const] = {"e": E, "pi": PI, "oo": OO}

#: Each spelling of a function, with its name in the tree.
FUNCTIONS: Mapping[str, str] = {
    **{name: name for name in ("exp", "ln", "sqrt", "abs", "min", "max", "floor", "ceil")},
    **{name: name for name in ("cosh", "sinh", "tanh", "binomial", "factorial")},
    "log": "ln",
}

#: Names that the field keeps for numbers, so that `n(k + 1)` is a product.
CONVENTIONAL = frozenset({"epsilon", "delta", "n", "m", "N"})
#: Letters that are nearly always random variables.
RANDOM = frozenset({"X", "Y", "Z", "xi"})

#: The letters of densities and mass functions, and those of the parameters of a model.
DENSITY_LETTERS = frozenset(["p", "q", "P", "Q", "f", "pi"])
PARAMETERS = frozenset(["theta", "phi", "psi", "omega", "w"])
#: The vector of ones, which is written as a bold 1.
ONES = "one_bold"
#: The name of a term that is only said to be constant, as in `+ \text{const}`.
CONST = "const"

#: Names that the field keeps for functions, so that `f(x + y)` is a call.
FUNCTION_LETTERS = frozenset(
    ["f", "g", "h", "F", "G", "H", "L", "ell", "phi", "psi", "Phi", "Psi", "Gamma"]
)

#: Functions that have a fixed meaning which the kernel does not know. They are read as opaque.
FOREIGN = frozenset(
    [
        "sin",
        "cos",
        "tan",
        "cot",
        "sec",
        "csc",
        "arcsin",
        "arccos",
        "arctan",
        "arsinh",
        "arcosh",
        "artanh",
        "arctanh",
        "coth",
        "sign",
        "sgn",
        "erf",
        "erfc",
        "gcd",
        "lcm",
        "softmax",
        "sigmoid",
        "logit",
        "expit",
        "relu",
        "ReLU",
        "softplus",
        "Gamma",
        "Phi",
        "zeta",
        "Beta",
    ]
)

#: Typed characters, with the ASCII that they stand for.
TYPED: Mapping[str, str] = {
    **dict.fromkeys("−–‐‑", "-"),
    **dict.fromkeys("·⋅×∙∗", "*"),
    **dict.fromkeys("÷∕⁄", "/"),
    **dict.fromkeys("≤⩽≦", "<="),
    **dict.fromkeys("≥⩾≧", ">="),
    **dict.fromkeys("′’", "'"),
    "≠": "!=",
    "∈": "in",
    "∣": "|",
}
SUPERSCRIPTS: Mapping[str, str] = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿᵐᵏ", "0123456789+-nmk", strict=True))
SUBSCRIPTS: Mapping[str, str] = dict(zip("₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙₘₜ", "0123456789ijknmt", strict=True))

#: The words that join statements in the plain syntax, from the loosest to the tightest.
CONNECTIVES = ("iff", "implies", "or", "and")
KEYWORDS = frozenset([*CONNECTIVES, "not", "where"])

_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")


def words(text: str) -> frozenset[str]:
    """The set of the words in a text."""
    return frozenset(text.split())


@lru_cache(maxsize=1024)
def is_indexed(name: str, index: str) -> bool:
    """Whether a name's subscript may hold an index, so that it varies with the index.

    >>> is_indexed("x_ij", "i"), is_indexed("p_prime", "i")
    (True, False)
    """
    parts = [part for part in name.split("_")[1:] if part not in ("hat", "bar")]
    return any(index == part or (len(part) <= 3 and index in set(part)) for part in parts)


@lru_cache(maxsize=1024)
def is_variable(name: str) -> bool:
    """Whether the plain syntax reads `name` as a variable.

    >>> [is_variable(name) for name in ("n_f", "lambda", "e", "max", "2x")]
    [True, True, False, False, False]
    """
    reserved = name in CONSTANTS or name in FUNCTIONS or name in ("sum", "in", *KEYWORDS)
    return not reserved and _NAME.fullmatch(name) is not None


def opaque(text: str) -> str:
    """Return the name of a quantity that is known only by the text that denotes it."""
    return f"{{{text}}}"


def is_opaque(name: str) -> bool:
    """Return whether a name was made by `opaque`."""
    return name.startswith("{")


def is_function_letter(name: str) -> bool:
    """Return whether a name, with or without its accents and labels, is kept for functions."""
    return name.partition("_")[0] in FUNCTION_LETTERS


def range_of(index: str) -> Var:
    """Return the set over which an index runs when none is stated."""
    return Var(f"{index}_range")
