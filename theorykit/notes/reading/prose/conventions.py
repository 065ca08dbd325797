r"""Reads what a sentence says of the notation itself: the base of `\log`, another norm."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from theorykit.formula.latex import Environment
from theorykit.notes.reading.context import Context
from theorykit.notes.reading.entries import Trait, names_in
from theorykit.notes.reading.prose.account import Account
from theorykit.notes.reading.prose.cues import Cue
from theorykit.notes.reading.prose.formulas import Formula
from theorykit.notes.reading.prose.sentences import Sentence
from theorykit.notes.reading.prose.stance import Stance
from theorykit.terms import PI, Call, E, Expr, Var, children, number, rational

#: What `Context.redefined` holds once a section has spoken of other norms than the Euclidean one.
ANY_NORM = "any norm"
_CHANCE = re.compile(r"probabilit|entrop|densit|distribut|random|expect|varianc|\bp[md]f|概率|随机")
_FIXED_DESIGN = re.compile(r"fixed[- ]design|design (?:matrix )?(?:is|being) fixed")
_LOG_MEANS = re.compile(r"(?<![^=])\\log:?=\\log_(2|10)(?![^=])")
_OF_LOGS = re.compile(r"\blog(?:arithm)?s (?:here )?are (?:dec|common|taken|to |in )")
_AS_USUAL = re.compile(
    r"varianc|squar|cube|power|(?<!pseudo-)(?<!pseudo)(?<!pseudo )(?<!sed )(?<!zed )inverse|recipr"
    r"|precision|\bbase\b|euler|circle"
)
_VARIES = re.compile(
    r"[ ,]*(?:which |that )?(?:also |may |can )?"
    r"(?:var(?:y|ies)|change|decay|grow|shrink|increase|decrease|evolve|move|drift|differ)s?\b"
)
_PRIOR = re.compile(r"\b(?:prior|posterior|distribution) (?:\w+ )?(?:on|over) \Z")
_BASES = {"2": 2, "two": 2, "binary": 2, "10": 10, "ten": 10}


def with_conventions(context: Context, account: Account) -> Context:
    """Return the context after a sentence that may fix, or cast doubt on, some notation."""
    sentence = account.sentence
    if not context.is_about_chance and _CHANCE.search(sentence.text):
        context = replace(context, is_about_chance=True)
    speaks_of_a_base = sentence.has(Cue.BASE) or _OF_LOGS.search(sentence.text)
    if base := _log_base(account, context):
        names = replace(context.names, log_base=None if base == E else base)
        context = replace(context, names=names, redefined=context.redefined - {"ln"})
    elif speaks_of_a_base and not (context.names.log_base or sentence.has(Cue.RIVAL)):
        context = replace(context, redefined=context.redefined | {"ln"})
    for at, formula in enumerate(sentence.formulas):
        if not formula.relates and _is_explained(account, at):
            context = _explaining(context, formula, sentence)
        if not formula.relates and len(formula.syntax) == 1:
            context = _naming(context, account, at)
    if _FIXED_DESIGN.search(sentence.text) and not sentence.has(Cue.NOT, Cue.IF, Cue.OR):
        context = context.marking(["X", "X_bold"], [Trait.CONSTANT])
    if both := _both_forms(account):
        context = replace(context, names=context.names | Environment(apart=both))
    if any(_other_norms(account)):
        context = replace(context, redefined=context.redefined | {ANY_NORM})
    return context


def _log_base(account: Account, context: Context) -> Expr | None:
    r"""Return the base that a sentence gives to `\log`, if it does."""
    sentence = account.sentence
    short = [formula.maths.text for formula in sentence.formulas if len(formula.maths.text) < 30]
    has_a_log = any("log" in text for text in short)
    if has_a_log and (said := _LOG_MEANS.search(re.sub(r"[\s{}]", "", "=".join(short)))):
        return number(int(said[1]))
    for phrase in account.phrases if sentence.has(Cue.BASE) else ():
        for tag, following in zip(phrase.tags, [*phrase.tags[1:], None], strict=True):
            if tag.cue is not Cue.BASE or phrase.stance is Stance.DENIED:
                continue
            if tag.text.startswith("nat"):
                return E if tag.text == "nats" or not sentence.has(Cue.MOVE) else None
            if not (has_a_log or "log" in sentence.text):
                continue
            if tag.text == "base" and following:
                terms = sentence.formulas[following.at].members(context.environment)
                return terms[0].term if terms else None
            if base := next((_BASES[x] for x in tag.text.split() if x in _BASES), None):
                return number(base)
    return None


def _is_explained(account: Account, at: int) -> bool:
    """Return whether a formula is like the first of "write |A| for ..." or "|A| denotes ..."."""
    tags = account.sentence.tags
    own = account.sentence.positions[at]
    after = [tag.cue for tag in tags[own + 1 : own + 3]]
    is_defined = after == [Cue.IS, Cue.THE] or (own > 0 and tags[own - 1].cue is Cue.DEFINE)
    rest = tags[own + 1 : own + 6]
    return is_defined and any(tag.cue in (Cue.UNKNOWN, Cue.FORMULA) for tag in rest)


def _explaining(context: Context, formula: Formula, sentence: Sentence) -> Context:
    """Return the context after unread words explain a norm, a size or a product."""
    row = formula.syntax
    if len(row) == 1 and row[0].is_group(r"\|") and row[0].is_bare:
        return replace(
            context, redefined=context.redefined | {"norm" if sentence.has(Cue.LET) else ANY_NORM}
        )
    terms = [member.term for member in formula.members(context.environment)]
    if any(getattr(term, "op", "") == "*" for term in terms):
        return context.marking(names_in(terms), [Trait.ARRAY])
    if any(getattr(term, "op", "") == "abs" for term in terms):
        if "determinant" in sentence.text:
            return context.marking(names_in(terms), [Trait.SQUARE])
        return replace(context, redefined=context.redefined | {"abs"})
    return context


def _naming(context: Context, account: Account, at: int) -> Context:
    r"""Return the context after words that no description takes in name one symbol.

    So do "let $e$ be the residual", "a prior on $w$" and "the loss switches at $\delta$".
    """
    sentence, own = account.sentence, account.sentence.positions[at]
    terms = [member.term for member in sentence.formulas[at].members(context.environment)]
    if len(terms) != 1 or not sentence.has(Cue.UNKNOWN, Cue.WORD):
        return context
    term, following = terms[0], [tag.cue for tag in sentence.tags[own + 1 : own + 2]]
    is_named = following == [Cue.IS] or sentence.cue_before(at) in (Cue.WORD, Cue.UNKNOWN)
    is_a_power = isinstance(term, Call) and term.op == "^" and isinstance(term.args[0], Var)
    is_a_power = (
        is_a_power and rational(children(term)[1]) is not None and _is_explained(account, at)
    )
    if (term in (E, PI) and is_named) or (is_a_power and "sigma" not in names_in([term])):
        is_usual = _AS_USUAL.search(sentence.text)
        return context if is_usual else replace(context, explained=context.explained | {term})
    if isinstance(term, Var) and _VARIES.match(sentence.after(at)):
        later = frozenset(x for formula in sentence.formulas[at + 1 :] for x in formula.letters)
        context = replace(context, explained_by={**context.explained_by, term.name: later})
        return context.marking([term.name], [Trait.DEPENDENT])
    if _PRIOR.search(sentence.before(at)):
        return context.marking(names_in([term]), [Trait.SAMPLED])
    is_bare = term in (Var("epsilon"), Var("delta")) and not sentence.has(Cue.ALL, Cue.LET)
    if is_bare and not any(formula.relates for formula in sentence.formulas):
        return context.marking(names_in([term]), [Trait.DESCRIBED])
    return context


def _both_forms(account: Account) -> frozenset[str]:
    r"""Return the letters that a sentence introduces in two forms, as `\phi` and `\varphi`."""
    lone = [x.display.names for x in account.sentence.formulas if x.display and len(x.syntax) == 1]
    variants = frozenset[str]().union(*(names.variants for names in lone))
    return variants.intersection(x for names in lone for x in names.plain - names.variants)


def _other_norms(account: Account) -> Iterator[bool]:
    """Yield for each "norm" whether it may not be the Euclidean one: "a norm", "the dual norm"."""
    sentence = account.sentence
    for before, tag in zip(sentence.tags, sentence.tags[1:], strict=False):
        if tag.text in ("norm", "norms"):
            named = sentence.formulas[before.at].maths.text if before.cue is Cue.FORMULA else ""
            is_plain = (
                before.cue is Cue.THE or before.text in ("squared", "unit", "2") or "2" in named
            )
            yield not is_plain and not any(x.relates for x in sentence.formulas)
