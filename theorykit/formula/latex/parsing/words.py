r"""Decides which letters make one name: `TP` and `Recall_N` do, but `ab` and `pe^t` do not."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from theorykit.formula.latex.names import ABBREVIATIONS, CONNECTIVES, OPERATORS
from theorykit.formula.latex.parsing.scripts import with_subscripts_spelled, without_idle_braces
from theorykit.formula.names import CONST, CONSTANTS, FUNCTIONS, is_variable, words
from theorykit.formula.tokens import CLOSERS, Kind, Token, nesting

_COUNTS = words("tp fp tn fn")
_SHORT_WORDS = words("err acc eps eta tau rho phi psi tpr fpr tnr fnr ppv npv auc mcc opt Pr")
_KNOWN = ABBREVIATIONS | _SHORT_WORDS
_SPACED_COUNTS = frozenset(count.upper() for count in _COUNTS)
_SHORT_OPERATORS = frozenset(word for word in OPERATORS if len(word) == 2)
_FACTORS = words("precision recall sensitivity specificity accuracy prevalence")
_ENDS_TERM = frozenset([*CLOSERS.values(), "!", "%", "'"])
_WORD = re.compile("[A-Z]{3,}|(?=.*[aeiouAEIOU])(?:[A-Z][a-z]{2}|.{4,})")
_SYLLABLE = re.compile("[b-df-hj-np-tv-z][aeiou][b-df-hj-np-tv-z]")
_SCORE = re.compile("(?i)[ -]?(?:score|measure) ?")
_CONSTANT = re.compile(r"(?i)(?:const|constants?|cst|cte)\.?")
_DIFFERENTIALS = re.compile("(?:d[a-z]){2,}")
_GLUED = re.compile("([A-Za-z]?)(log|ln|exp)([A-Za-z]?)|([a-z]?)([TF][PN])([TF][PN]|[a-z]?)")


def gather_names(text: str, tokens: Sequence[Token], declared: Collection[str] = ()) -> list[Token]:
    """Return tokens in which each name is whole.

    Two or more letters in a row are one name if they are `declared`, known, or look like a word.
    """
    tokens = with_subscripts_spelled(_closed_up(without_idle_braces(tokens)))
    runs = {token.text for token in tokens if token.kind == "letters"}
    known = _KNOWN.union(declared, _COUNTS if len(_COUNTS & runs) > 1 else ())
    alone = {run for run in runs if len(run) == 1}
    named: list[Token] = []
    for token, after in zip(tokens, [*tokens[1:], None], strict=False):
        before = named[-1] if named else None
        if token.inner:
            named.append(token._replace(inner=tuple(_in_subscript(token.inner))))
        elif token.kind != "letters":
            named.append(_words(token, before, after) if token.kind == "words" else token)
        elif _CONSTANT.fullmatch(token.text):
            named.append(_word(token, CONST))
        elif len(token.text) == 1 and token.text not in known:
            named.append(_word(token, token.text))
        elif token.text in _SHORT_OPERATORS and not _starts_term(after):
            named += split_run(token, list(token.text))
        else:
            named += _letters(token, known, alone, _is_operand(before, after))
    return _phrases(text, named, known)


def _starts_term(token: Token | None) -> bool:
    return token is not None and (token.kind != "symbol" or nesting(token) > 0)


def _in_subscript(tokens: Sequence[Token]) -> Iterator[Token]:
    """Yield the tokens of a label, in which each bare letter is a name and any word is one."""
    for token in tokens:
        if token.kind == "letters":
            yield from split_run(token, list(token.text))
        elif token.kind in ("words", "function"):
            yield token._replace(kind="name", text=token.text.strip(), font="upright")
        else:
            yield token._replace(inner=tuple(_in_subscript(token.inner))) if token.inner else token


def _closed_up(tokens: list[Token]) -> list[Token]:
    """Read `T P` as `TP` where two counts are spaced out so, as text recognition leaves them."""
    pairs = {a.text + b.text for a, b in pairwise(tokens) if a.kind == b.kind == "letters"}
    if len(pairs & _SPACED_COUNTS) < 2:
        return tokens
    kept: list[Token] = []
    for token in tokens:
        joined = kept[-1].text + token.text if kept and kept[-1].kind == token.kind else ""
        if token.kind == "letters" and joined in ABBREVIATIONS:
            kept[-1] = kept[-1]._replace(text=joined, stop=token.stop)
        else:
            kept.append(token)
    return kept


def _is_operand(before: Token | None, after: Token | None) -> bool:
    """Whether what stands between these tokens has no factor beside it."""
    if before and (before.kind != "symbol" or before.text in _ENDS_TERM):
        return False
    return not after or (after.kind == "symbol" and after.text not in (r"\frac", r"\sqrt"))


def _word(token: Token, word: str) -> Token:
    """A token that spells a word, in the place of another."""
    kind, text = _meaning(word)
    return Token(kind, text, *token[2:])


@lru_cache(maxsize=1024)
def _meaning(word: str) -> tuple[Kind, str]:
    """A word as a function, a foreign operator, a connective or a name."""
    kind: Kind = "function" if word in FUNCTIONS else "prose" if word in CONNECTIVES else "name"
    if word in OPERATORS or (kind == "name" and not is_variable(word) and word not in CONSTANTS):
        return "symbol", f"\\{word}"
    return kind, word


def _letters(
    token: Token, known: Collection[str], alone: Collection[str], operand: bool
) -> Iterator[Token]:
    run = token.text
    parts = list(run)
    if run in known:
        is_declared = run.isupper() and run not in ABBREVIATIONS  # and so is never a product
        yield token._replace(kind="name", font=token.font or ("upright" if is_declared else ""))
        return
    if run in FUNCTIONS or run in OPERATORS or run in CONNECTIVES - {"as", "by", "is"}:
        parts = [run]
    elif glued := _GLUED.fullmatch(run):
        parts = [part for part in glued.groups() if part]
    elif (
        all(letter in alone for letter in run) or run in "abcdefgh" or _DIFFERENTIALS.fullmatch(run)
    ):
        pass
    elif run.isupper() and len(run) == 2 and not any(letter in alone for letter in run):
        if not operand:
            yield token._replace(kind="symbol")  # the reader asks which is meant
            return
        parts = [run]
    elif _WORD.fullmatch(run) or (_SYLLABLE.fullmatch(run) and not any(c in alone for c in run)):
        parts = [run]
    yield from split_run(token, parts)


def split_run(token: Token, parts: Sequence[str]) -> Iterator[Token]:
    """Yield a token for each part of a run of letters."""
    if len(parts) == 1:
        yield _word(token, token.text)
        return
    offset, exact = 0, token.stop - token.start == len(token.text)
    for part in parts:
        start = token.start + offset
        place = (start, start + len(part)) if exact else (token.start, token.stop)
        yield Token(*_meaning(part), *place, token.spaced and not offset, token.font)
        offset += len(part)


def _words(token: Token, before: Token | None, after: Token | None) -> Token:
    """Text is a name where a term is due, and prose where it trails a term."""
    said, token = token.text.strip(), token._replace(font=token.font or "upright")
    if _CONSTANT.fullmatch(said) and before and before.text in ("+", "-", "=", "*"):
        return _word(token, CONST)
    if before is None or before.text == "\\\\":
        said = re.sub(r"(?<=\w) \([\w ]+\)$", "", said)  # Recall (TPR)
    parts = re.split("[ -]+", said)
    if said in FUNCTIONS or "".join(parts) in OPERATORS:
        return _word(token, "".join(parts))
    if not re.fullmatch("[A-Za-z][A-Za-z0-9_ -]*", said) or parts[0] in CONNECTIVES:
        return token._replace(kind="prose")
    if len(said) > 1 and said not in ABBREVIATIONS and _is_set_apart(before, after):
        return token._replace(kind="prose")
    if said == token.text and len(parts) == 1:
        return _word(token, said)
    if parts[-1] in CONNECTIVES or not _is_operand(before, after):
        return token._replace(kind="prose")
    return _word(token, _camel_case(parts))


def _is_set_apart(before: Token | None, after: Token | None) -> bool:
    """Whether what stands between these tokens follows a gap, and has no operator after it."""
    if before is None or before.text not in (r"\quad", "&", ","):
        return False
    return (
        after is None
        or after.kind != "symbol"
        or after.text in ("\\\\", "&", ".", ",")
        or after.text.startswith(r"\end")
    )


def _camel_case(parts: Sequence[str]) -> str:
    return parts[0] + "".join(part[:1].upper() + part[1:] for part in parts[1:])


def _phrases(text: str, tokens: Sequence[Token], known: Collection[str]) -> list[Token]:
    """Join `F1`, and bare words in a row such as `True Positives`."""

    def is_bare_word(token: Token) -> bool:
        is_word = token.kind == "name" and (len(token.text) > 3 or token.text == "F1")
        return is_word and text.startswith(token.text[:3], token.start)

    def joins(first: Token, second: Token) -> bool:
        if second.kind == "number":
            return first.text + second.text in known
        return (
            is_bare_word(second)
            and is_bare_word(first)
            and not all(x.text in known or x.text.lower() in _FACTORS for x in (first, second))
        )

    kept: list[Token] = []
    for token in tokens:
        if len(token.text) > 4 and _SCORE.fullmatch(token.text):
            before = "".join(earlier.text for earlier in kept[-2:])
            if before.endswith(("F_1", "F1", "F_beta")):
                continue
        if kept and kept[-1].kind == "name" and joins(kept[-1], token):
            kept[-1] = kept[-1]._replace(
                text=_camel_case([kept[-1].text, token.text]), stop=token.stop
            )
        else:
            kept.append(token)
    return kept
