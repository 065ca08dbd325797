"""A bound on a probability about a sum of draws that some independent draws break."""

from __future__ import annotations

import re
from contextlib import suppress
from itertools import islice

from theorykit.errors import InputError
from theorykit.notes.checks.check import Check
from theorykit.notes.judging.case import Case
from theorykit.notes.judging.fixes import candidates
from theorykit.notes.judging.judgement import Counterexample, Fix, Judgement, suspect
from theorykit.notes.numerics.draws import Draws
from theorykit.notes.numerics.floats import NotNumeric
from theorykit.notes.reading.entries import (
    Role,
    applications,
    binders,
    calls,
    opaque_in,
    symbols,
)
from theorykit.notes.reading.link import Link
from theorykit.notes.reading.prose.sentences import SLOT
from theorykit.notes.reading.prose.stance import Stance
from theorykit.terms import Expr, Sum, Var, call, variables

_CONFIDENCE = re.compile(
    rf"with probability (?:of )?(?:at least|greater than|more than|no less than) {SLOT}"
)
_LOOSE = re.compile(
    r"sufficiently|large enough|asymptot|approximat|roughly|\bconstants?\b|there (?:is|exists)"
)
_CONSTANT = re.compile(r"[cCkK](?:_.*)?")
_MAX_EDITS = 40
_CLAIMING = (Stance.STATED, Stance.ASSERTED, Stance.RECALLED)


def on_link(case: Case) -> Judgement | None:
    """Flag a bound that fails for draws which meet every hypothesis."""
    link = case.link
    confidence = _confidence(link)
    claim = _as_bound(link.claim, confidence)
    if (
        link.written.sign not in ("<", "<=", ">", ">=")
        or len(link.readings) > 1
        or opaque_in(claim)
    ):
        return None
    is_claimed = link.is_asserted or link.stance in _CLAIMING or confidence is not None
    if (
        len(list(calls(claim, "Pr"))) != 1
        or not is_claimed
        or link.leads_on
        or _LOOSE.search(link.sentence.text)
    ):
        return None
    if link.described:
        return None
    given = case.given(claim)
    stated = [entry for entry in given if entry.role not in (Role.FACT, Role.USUAL)]
    with suppress(NotNumeric):
        sequence, size = _sample([claim, *(entry.statement for entry in given)])
        optional = [entry.statement for entry in given if entry not in stated]
        draws = Draws(sequence, size, [entry.statement for entry in stated], optional)
        inside = symbols(next(calls(claim, "Pr")))
        free = frozenset(name for name in inside if not _CONSTANT.fullmatch(name))
        if world := draws.counterexample(claim, free):
            said = f"{world.law}, and then the probability is {float(world.probability):.4g}"
            reason = "the bound fails for independent draws that meet its hypotheses"
            fixes = _unbroken(link, draws, confidence, free)
            reason += "".join(f"; none were found that break it with {fix.says}" for fix in fixes)
            return suspect(reason, link.basis(stated), Counterexample(world.values, said))
    return None


def _confidence(link: Link) -> Expr | None:
    """Return the `1 - δ` of "with probability at least 1 - δ", if the link is all that follows."""
    found = _CONFIDENCE.search(link.sentence.before(link.at))
    if found and len(link.siblings) == 1 and not any(calls(link.claim, "Pr")) and link.is_display:
        with suppress(InputError):
            for clause in link.sentence.formulas[int(found[1])].clauses:
                return None if clause.signs else clause.sides[0].term(link.context.environment)
    return None


def _as_bound(claim: Expr, confidence: Expr | None) -> Expr:
    return claim if confidence is None else call(">=", call("Pr", claim), confidence)


def _sample(statements: list[Expr]) -> tuple[str, Var]:
    """Return the sequence that is summed, and the number of its terms."""
    for statement in statements:
        for total in binders(statement, "sum"):
            if isinstance(total, Sum) and isinstance(total.hi, Var):
                terms = (x for x in applications(total.body) if x.marks == "[")
                names = sorted({x.name for x in terms if total.index in variables(x)})
                if capitals := [name for name in names if name[0].isupper() or len(names) == 1]:
                    return capitals[0], total.hi
    raise NotNumeric


def _unbroken(link: Link, draws: Draws, confidence: Expr | None, free: frozenset[str]) -> list[Fix]:
    """Return the likeliest change to a constant or an exponent that no draws break, if any."""
    wanted = (
        x for x in candidates(link) if x.kind in ("constant", "exponent", "factor") and x.claim
    )
    event = list(calls(link.claim, "Pr"))
    for fix in islice(wanted, _MAX_EDITS):
        assert fix.claim is not None
        if list(calls(fix.claim, "Pr")) == event and symbols(fix.claim) == symbols(link.claim):
            with suppress(NotNumeric):
                if draws.counterexample(_as_bound(fix.claim, confidence), free) is None:
                    return [fix]
    return []


_SETTING = (
    r"Let $X_1, \dots, X_n$ be independent, with values in $[0, 1]$ and mean $\mu$. For $t > 0$,"
)
_TAIL = r"\Pr\Big[\frac1n \sum_{i=1}^n X_i - \mu \ge t\Big]"
CHECK = Check(
    code="false-bound",
    summary="A tail bound, such as Hoeffding's inequality, is stated more strongly than it holds.",
    explanation=(
        "The probability is worked out exactly for up to 256 independent draws from two values "
        "that meet the hypotheses. A lost square, a lost factor 2, or the constant of another "
        "range then shows. A weaker form that is still true is left alone."
    ),
    wrong=f"{_SETTING}\n$${_TAIL} \\le e^{{-2nt}}.$$",
    right=f"{_SETTING}\n$${_TAIL} \\le e^{{-2nt^2}}.$$",
    fix="Compare the bound with the theorem, and its range with that of the draws.",
    on_link=on_link,
)
