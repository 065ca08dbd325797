"""Puts a proof about sums, expectations and events into numbered lines.

Each lemma and each total of one gets a line. Cases and algebra are folded into its reason.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from theorykit.errors import ProofError
from theorykit.kernel.binders.events import FALSE
from theorykit.kernel.rules.integration import Antiderivative, Attain, Integrate, UpperBound
from theorykit.kernel.rules.logic import (
    Abstract,
    Instantiate,
    Introduce,
    Lemma,
    Normalise,
    Obtain,
    Specialise,
    Split,
)
from theorykit.kernel.rules.sequences import Enumerate, Induct, Minimise
from theorykit.kernel.sequent import RESERVED, Sequent, member, symbols
from theorykit.kernel.verdict import Inference, check_goals, premises
from theorykit.prover.explaining.document import Line, Prose, formulas, listed
from theorykit.prover.explaining.steps import cited, explain
from theorykit.prover.explaining.unfolding import is_routine
from theorykit.terms import (
    ONE,
    OUTCOMES,
    TRUE,
    ZERO,
    Apply,
    Binder,
    Call,
    Expr,
    Var,
    as_link,
    at,
    bind,
    call,
    children,
    conjuncts,
    fresh,
    is_scalar,
    mapped,
    negation,
    number,
    rational,
    variables,
)

_TOTALS = {
    "sum": "add up ",
    "prod": "multiply out ",
    "integral": "integrate ",
    "mean": "take expectations in ",
    "sup": "take suprema in ",
}


def readable(term: Expr, taken: frozenset[str] = frozenset()) -> Expr:
    """Return one of the kernel's terms as a person would write it."""
    taken |= symbols(term)
    if isinstance(term, Binder) and term.index.startswith(RESERVED):
        is_count = isinstance(term.domain, Call) and term.domain.op == "range"
        letters = "ω" if term.domain == OUTCOMES else "ijkl" if is_count else "xyuv"
        index = fresh(next((x for x in letters if x not in taken), letters[0]), taken)
        term = bind(term.op, index, term.domain, *at(term, Var(index)))
    inner = taken | {term.index} if isinstance(term, Binder) else taken
    term = mapped(term, lambda part: readable(part, inner))
    match term:
        case Binder(op="forall") if (term.domain, term.where) == (OUTCOMES, TRUE):
            return term.body
        case Binder(op="sum", domain=Var() | Apply()) if (term.body, term.where) == (ONE, TRUE):
            return call("abs", term.domain)
        case Call(">" | "=" | "!=" as sign, (Call("indicator", (event,)), c)) if c == (
            ZERO if sign == ">" else ONE
        ):
            return negation(event) if sign == "!=" else event
        case Call("+", (first, Call("neg", (second,)))):
            return first - second
        case Call("+", (first, Call("*", (Call("neg", (c,)), second)))):
            return first - c * second
        case Call("*", (c, rest)) if rational(c) == -1:
            return -rest
        case Call("*", (first, Call("/", (top, bottom)))) if top == ONE:
            return first / bottom
        case Call("^", (base, n)) if (rational(n) or 0) < 0:
            power = -(rational(n) or 0)
            return 1 / (base if power == 1 else base ** number(power))
    return term


def theorems_in(proofs: Sequence[Inference]) -> tuple[str, ...]:
    """Return the names of the theorems that some proofs use directly."""
    names: dict[str, None] = {}
    for step in proofs:
        is_use = isinstance(step.rule, Instantiate)
        names |= {step.rule.name: None} if isinstance(step.rule, Instantiate) else {}
        names |= dict.fromkeys(theorems_in(step.because[is_use:]))
    return tuple(names)


def argue(goals: Sequence[Sequent], proofs: Sequence[Inference]) -> list[Line]:
    """Return the lines of the proofs of some goals, without those of their conditions."""
    writer = _Writer()
    for goal, proof in zip(goals, proofs, strict=True):
        if not goal.side:
            writer.write(goal, proof, 0)
    return writer.lines


def _main(goal: Sequent, proof: Inference) -> list[tuple[Sequent, Inference]]:
    parts = zip(premises(goal, proof.rule), proof.because, strict=True)
    return [(part, step) for part, step in parts if isinstance(part, Sequent) and not part.side]


def _is_plain(proof: Inference) -> bool:
    """Return whether a proof has no step that deserves a line of its own."""
    if isinstance(proof.rule, Lemma) and proof.rule.statement != FALSE:
        return False
    if isinstance(
        proof.rule,
        Integrate
        | Instantiate
        | Antiderivative
        | Attain
        | UpperBound
        | Obtain
        | Induct
        | Minimise
        | Enumerate,
    ):
        return False
    return isinstance(proof.rule, Abstract) or all(map(_is_plain, proof.because[-2:]))


def _folded(goal: Sequent, proof: Inference) -> Iterator[tuple[Sequent, Inference]]:
    yield goal, proof
    for part in _main(goal, proof):
        yield from _folded(*part)


def _essential(goal: Sequent, proof: Inference, candidates: Collection[Expr]) -> list[Expr]:
    """Return those of some hypotheses without which a closing step does not go through."""
    if isinstance(law := proof.rule, Specialise):
        return [x for x in (law.hypothesis,) if x in candidates]
    if not isinstance(law, Normalise | Abstract):
        return []
    for hypothesis in [x for x in law.using if x in candidates]:
        fewer = type(law)(tuple(x for x in law.using if x != hypothesis), law.alignment)
        with suppress(ProofError):
            check_goals([goal], (Inference(fewer, proof.because),))
            law = fewer
    return [x for x in law.using if x in candidates]


class _Writer:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.labels: dict[Expr, str] = {}
        self.count = 0

    def line(self, statement: Expr, why: Prose, level: int, lead: Prose = ()) -> None:
        self.count += 1
        self.labels[statement] = label = f"({self.count})"
        says: Prose = ("this case cannot arise",) if statement == FALSE else (readable(statement),)
        self.lines.append(Line((*lead, *says), why, level, label))

    def write(self, goal: Sequent, proof: Inference, level: int) -> None:
        if _is_plain(proof):
            self._plain(goal, proof, level)
            return
        rule, parts = proof.rule, _main(goal, proof)
        if isinstance(rule, Introduce | Split):
            for part, step in parts:
                news = [x for x in part.given if x not in goal.given][:1]
                if isinstance(rule, Introduce) and isinstance(goal.claim, Binder):
                    news = list(conjuncts(member(rule.name, goal.claim)))
                opening = "Case " if isinstance(rule, Split) else "For "
                is_headed = isinstance(rule, Split) or (
                    news and part.names != goal.names and not _of_outcome(goal.claim)
                )
                if is_headed:
                    self.lines.append(
                        Line((opening, *formulas(map(readable, news)), ":"), level=level)
                    )
                self.write(part, step, level + bool(is_headed))
            self.labels[goal.claim] = f"({self.count})"
            return
        if isinstance(rule, Induct):
            openings: list[Prose] = [
                ("By induction. At the start:",),
                ("If it holds at ", rule.name, ":"),
            ]
            for heading, (part, step) in zip(openings, parts, strict=True):
                self.lines.append(Line(heading, level=level))
                self.write(part, step, level + 1)
            self.labels[goal.claim] = f"({self.count})"
            return
        rest, step = parts[-1]
        new = next((x for x in rest.given if x not in goal.given), None)
        if isinstance(rule, Lemma):
            self.write(*parts[0], level)
        elif new is not None and (why := self._reason(proof)):
            if isinstance(rule, Minimise):
                new = rule.conclusion
            if isinstance(rule, Attain | Obtain):
                new = [
                    x for x in rest.given if x not in goal.given and rule.name.name in variables(x)
                ][-1]
            self.line(
                rule.instance(rule.claim) if isinstance(rule, Instantiate) else new, why, level
            )
        elif isinstance(rule, Specialise) and new is not None and rule.hypothesis in self.labels:
            self.labels[new] = self.labels[rule.hypothesis]
        is_said = bool(self.lines) and readable(rest.claim) == self.lines[-1].says[-1]
        if isinstance(step.rule, Normalise) and is_said:
            self.labels[rest.claim] = f"({self.count})"
        else:
            self.write(rest, step, level)

    def _reason(self, proof: Inference) -> Prose:
        match proof.rule:
            case Integrate(op, each):
                return _TOTALS[op], self.labels.get(each, "the hypothesis")
            case Instantiate(name):
                return (f"by {name}",)
            case Antiderivative(_, primitive):
                return "an antiderivative is ", primitive
            case Minimise():
                return ("no value is below that at a minimiser",)
            case Enumerate():
                return ("the chances of these values total 1",)
            case UpperBound():
                return ("a supremum is above its terms",)
            case Attain(_, name):
                return "for some ", name, ", as the set is finite"
            case Obtain(_, name):
                return "for some ", name
        return ()

    def _plain(self, goal: Sequent, proof: Inference, level: int) -> None:
        """Write one line, or the whole argument for a lemma that is about real numbers alone."""
        is_whole = not self.lines and all(
            is_scalar(as_link(x) or x) for x in (goal.claim, *goal.given)
        )
        if (
            is_whole
            and isinstance(proof.rule, Abstract)
            and not all(map(is_routine, proof.because))
        ):
            self.lines += explain(list(proof.rule.premises(goal)), proof.because)
        else:
            self.line(goal.claim, self._plain_reason(goal, proof), level)

    def _plain_reason(self, goal: Sequent, proof: Inference) -> Prose:
        parts = list(_folded(goal, proof))
        steps = [step for _, step in parts]
        tests = dict.fromkeys(readable(x.rule.test) for x in steps if isinstance(x.rule, Split))
        laws = (x for x in goal.given if isinstance(x, Call) and x.op in ("independent", "iid"))
        notable = {*self.labels, *laws}
        used = [x for part in parts for x in _essential(*part, notable)]
        labels = sorted(
            {self.labels[x] for x in used if x in self.labels}, key=lambda x: (len(x), x)
        )
        numbers = [x for step in steps if isinstance(step.rule, Abstract) for x in step.because]
        is_identity = any(
            isinstance(t, Call) and t.op == "=" for t in (goal.claim, *children(goal.claim)[:1])
        )
        words = "by the definitions and linearity" if is_identity else "by the signs of its parts"
        words = "rearrange" if labels else words
        if numbers:
            words = (
                "by algebra"
                if all(map(is_routine, numbers))
                else "by an inequality between real numbers"
            )
        if any(isinstance(x, Call) and x.op in ("independent", "iid") for x in used):
            words += ", with independence"
        facts = f" ({'; '.join(cited(numbers))})" if cited(numbers) else ""
        cases: Prose = (", in the cases of ", *formulas(list(tests)[:3])) if tests else ()
        uses: Prose = (", from ", *listed((label,) for label in labels)) if labels else ()
        return words, facts, *cases, *uses


def _of_outcome(claim: Expr) -> bool:
    return isinstance(claim, Binder) and claim.domain == OUTCOMES
