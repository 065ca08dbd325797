"""Signs, brackets and names as LaTeX sets them."""

from __future__ import annotations

import re
from itertools import accumulate

from theorykit.formula.latex.names import write_name
from theorykit.formula.names import FOREIGN, GREEK_NAMES, is_opaque, words
from theorykit.terms import (
    OPERATORS,
    Call,
    Expr,
)

SIGNS = {"=": "=", "!=": r"\ne", "<": "<", "<=": r"\le", ">": ">", ">=": r"\ge", "in": r"\in"}
FENCES = {op.name: op.latex for op in OPERATORS.values() if len(op.latex) == 2}
FENCES |= {"norm": (r"\|", r"\|"), "inner": (r"\langle ", r" \rangle"), "list": (r"\{", r"\}")}
_TALL = re.compile(r"\\(?:frac|sum|prod|int|binom|begin)(?![a-z])")
_ESCAPES = {
    **{c: "\\" + c for c in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\^{}",
    "~": r"\~{}",
    "`": r"\`{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}
#: A special character, a tag or a link, `^^5c` for a backslash, a bare script, or words of prose.
_NOT_MATHEMATICS = re.compile(
    r"[#$%&`\n\r]|<[A-Za-z/!?]|\]\(|[_^]([_^}]|$)|[A-Za-z]{2} [A-Za-z]{2}"
)
_COMMANDS = GREEK_NAMES | words(
    "{ } | , ; ! % varepsilon vartheta varphi varrho ell infty partial nabla top prime ast star "
    "frac binom sqrt sum prod int lim limsup liminf sup inf min max arg exp ln log det dim Pr "
    "sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh gcd operatorname text mathrm "
    "mathbb mathbf mathcal mathit mathsf boldsymbol hat widehat bar overline tilde widetilde vec "
    "dot cdot times circ pm otimes odot dots ldots cdots to mapsto rightarrow in notin subset "
    "subseteq setminus cup cap bigcup bigcap emptyset le leq ge geq ne neq sim approx mid parallel "
    "perp land lor neg wedge vee forall exists langle rangle lvert rvert lVert rVert lfloor rfloor "
    "lceil rceil quad"
)


def op_of(expr: Expr) -> str:
    """Return a term's outermost operator, or "" if it has none."""
    return expr.op if isinstance(expr, Call) else ""


def bracketed(inside: str, opener: str = "(", closer: str = ")") -> str:
    """Return text in brackets that are as tall as it is."""
    if _TALL.search(inside) or (opener == "|" and "|" in inside):
        return rf"\left{opener}{inside}\right{closer.strip()}"
    return f"{opener}{inside}{closer}"


def latex_text(words: str) -> str:
    """Return words with LaTeX's special characters escaped."""
    return "".join(_ESCAPES.get(c, c) for c in words)


def written_name(name: str) -> str:
    r"""Return the LaTeX of a name. One that is not plain mathematics is set as text.

    >>> print(written_name(r"{\lim_{n} a_n}"), written_name("{error in %}"))
    \lim_{n} a_n \text{error in \%}
    """
    if not is_opaque(name):
        return write_name(name) if re.fullmatch(r"[\w']+", name) else _as_text(name)
    text = name[1:-1]
    if text in FOREIGN:
        return write_name(text) if text in ("Gamma", "Phi", "zeta") else rf"\operatorname{{{text}}}"
    return text if _is_mathematics(text) else _as_text(text)


def _as_text(words: str) -> str:
    return rf"\text{{{latex_text(' '.join(words.split()))}}}"


def _is_mathematics(text: str) -> bool:
    """Return whether text can stand in a formula as it is: it can only set symbols."""
    commands = set(re.findall(r"\\([A-Za-z]+|.?)", text))
    rest = re.sub(r"\\([A-Za-z]+|.)", "\0", text)
    depths = list(accumulate((c == "{") - (c == "}") for c in rest))
    is_balanced = min(depths, default=0) >= 0 and depths[-1:] == [0]
    return is_balanced and commands <= _COMMANDS and not _NOT_MATHEMATICS.search(rest)
