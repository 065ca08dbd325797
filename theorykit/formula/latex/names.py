r"""How a variable's name is written in LaTeX: `y_hat_i` is `\hat{y}_{i}`."""

from __future__ import annotations

from functools import lru_cache

from theorykit.formula.names import FUNCTIONS, GREEK_NAMES, ONES, words

#: Each accent, with the suffix that it gives a name.
ACCENTS = {
    **dict.fromkeys([r"\hat", r"\widehat"], "hat"),
    **dict.fromkeys([r"\bar", r"\overline"], "bar"),
    **dict.fromkeys([r"\tilde", r"\widetilde"], "tilde"),
    **{f"\\{name}": name for name in ("dot", "ddot", "check", "breve", "underline")},
}
#: The signs that a subscript may hold: `x_{t+1}` is `x_t_plus_1`.
SIGNS = {"+": "plus", "-": "minus"}
_FONTS = {"bold": r"\boldsymbol", "rm": r"\mathrm", "cal": r"\mathcal"}
#: The other form of each Greek letter that has two. If the two are told apart, it ends in `_alt`.
VARIANTS = {"epsilon": r"\epsilon", "phi": r"\varphi", "theta": r"\vartheta", "rho": r"\varrho"}
_MARKS = {"prime": "'", "star": "^{*}"}
#: Abbreviations that are one name even when they are written bare, as letters in a row.
ABBREVIATIONS = words(
    "TP FP TN FN TPR FPR TNR FNR PPV NPV FDR FOR ACC ER ERR BA MCC AUC ROC AP MSE RMSE MAE SE SD "
    "KL TV VC F1"
)
#: Letters that are written for the signs of a sum and a product.
BIG_LETTERS = {"Sigma": r"\sum", "Pi": r"\prod"}
#: Words that are applied to what follows them, and words of prose. Neither is a name.
OPERATORS = words(
    "sin cos tan cot arcsin arccos arctan sup inf lim arg argmin argmax det tr trace rank dim deg "
    "sec csc liminf limsup Tr Trace Diag "
    "diag sign sgn Var var Cov cov lg mod gcd erf softmax sigmoid logit"
)
CONNECTIVES = words(
    "if iff for and or where when whenever then else otherwise with since because by so hence thus "
    "therefore is are in all any each every some such that as on let provided given using from"
)


@lru_cache(maxsize=1024)
def write_name(name: str) -> str:
    r"""The LaTeX that is read as this name.

    >>> print(*map(write_name, ["epsilon", "E_out", "TP", "recall", "y_hat_i", "x_prime"]))
    \varepsilon E_{\mathrm{out}} TP \mathrm{recall} \hat{y}_{i} x'
    """
    stem, *parts = name.split("_")
    if not all(parts) or stem in FUNCTIONS or stem in ("sum", "oo"):
        return r"\mathrm{" + name.replace("_", r"\_") + "}"
    text = stem if stem in ABBREVIATIONS else _word(stem)
    if stem in VARIANTS and "alt" in parts:
        parts.remove("alt")
        text = VARIANTS[stem]
    if name.startswith(ONES):
        text = "1"
    if font := next((part for part in parts if part in _FONTS), None):
        parts.remove(font)
        text = f"{_FONTS[font]}{{{text}}}"
    if stem in OPERATORS or stem in CONNECTIVES:
        text = rf"\mathit{{{stem}}}"
    if parts and parts[0] in ACCENTS.values():
        text = f"\\{parts.pop(0)}{{{text}}}"
    mark = _MARKS[parts.pop()] if parts and parts[-1] in _MARKS else ""
    below = ",".join(map(_word, parts))
    for sign, word in SIGNS.items():
        below = below.replace(f",{_word(word)},", sign)
    return text + (f"_{{{below}}}" if below else "") + mark


def _word(word: str) -> str:
    if word in GREEK_NAMES or word == "ell":
        return r"\varepsilon" if word == "epsilon" else f"\\{word}"
    return word if len(word) == 1 or word.isdigit() else rf"\mathrm{{{word}}}"
