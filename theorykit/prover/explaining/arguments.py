"""Puts a proof about sums, expectations and events into numbered lines.

Each lemma and each total of one gets a line. Cases and algebra are folded into its reason.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace as changed

from theorykit.kernel.binders.events import FALSE, events_in
from theorykit.kernel.meaning.names import Definitions
from theorykit.kernel.rules.integration import Antiderivative, Attain, Integrate, UpperBound
from theorykit.kernel.rules.logic import (
    Abstract,
    Instantiate,
    Introduce,
    Lemma,
    Normalise,
    Obtain,
    Refute,
    Specialise,
    Split,
)
from theorykit.kernel.rules.sequences import Enumerate, Induct, Minimise
from theorykit.kernel.sequent import Sequent, clauses
from theorykit.kernel.verdict import GeneralProblem, Inference, premises
from theorykit.prover.algebra.expressions import size
from theorykit.prover.explaining.closings import (
    comparisons,
    gap_in_factors,
    hypotheses_used,
    is_algebra,
)
from theorykit.prover.explaining.document import Line, Notation, Prose, formulas, listed, plain
from theorykit.prover.explaining.laws import by_laws, laws_between
from theorykit.prover.explaining.notation import Spelling, range_of, stated, unquantified
from theorykit.prover.explaining.steps import cited, explain
from theorykit.prover.explaining.unfolding import is_routine
from theorykit.terms import (
    OUTCOMES,
    ZERO,
    Binder,
    Call,
    Expr,
    Node,
    Var,
    children,
    conjuncts,
    fresh,
    nameless,
    number,
    rational,
    replace,
    variables,
    walk,
)

_TOTALS = {
    "sum": "add up ",
    "prod": "multiply together ",
    "integral": "integrate ",
    "mean": "take expectations in ",
    "sup": "take suprema in ",
}
_MAX_QUOTED = 3  # hypotheses in one reason, or cases
_MAX_DERIVATIVE = 60  # nodes of one that is shown before it is simplified
_Part = tuple[Sequent, Inference]


def theorems_in(proofs: Sequence[Inference]) -> tuple[str, ...]:
    """Return the names of the theorems that some proofs use directly."""
    names: dict[str, None] = {}
    for step in proofs:
        is_use = isinstance(step.rule, Instantiate)
        names |= {step.rule.name: None} if isinstance(step.rule, Instantiate) else {}
        names |= dict.fromkeys(theorems_in(step.because[is_use:]))
    return tuple(names)


def argue(problem: GeneralProblem, proofs: Sequence[Inference]) -> list[Line]:
    """Return the lines of a problem's proof, without those that make its claim defined."""
    match problem.claim:
        case Call("=" | "<=" | ">=", (left, right)) if left == right:
            return [Line(("Both sides are ", left, "."), level=0)]
    writer = _Writer(problem)
    writer.write(list(problem.goals())[-1], proofs[-1], 0)
    return writer.lines


def _main(goal: Sequent, proof: Inference) -> list[_Part]:
    parts = zip(premises(goal, proof.rule), proof.because, strict=True)
    return [(part, step) for part, step in parts if isinstance(part, Sequent) and not part.side]


def _is_plain(proof: Inference) -> bool:
    """Return whether a proof has no step that deserves a line of its own."""
    rule = proof.rule
    if isinstance(rule, Normalise | Abstract):
        return True
    is_logic = isinstance(rule, Introduce | Specialise | Split | Refute) or rule == Lemma(FALSE)
    return is_logic and all(map(_is_plain, proof.because[-2:]))


def _folded(goal: Sequent, proof: Inference) -> Iterator[_Part]:
    yield goal, proof
    for part in _main(goal, proof):
        yield from _folded(*part)


def _is(term: Expr, *ops: str) -> bool:
    return isinstance(term, Call | Binder) and term.op in ops


def _is_a_bound(statement: Expr) -> bool:
    return _is(unquantified(statement), "<", "<=", ">", ">=", "!=")


def _is_worth_showing(slope: Expr, sides: Sequence[Expr]) -> bool:
    """Return whether a derivative is short, new, and free of the kernel's own names."""
    is_new = plain((slope,)) not in (plain((side,)) for side in sides)
    return is_new and size(slope) < _MAX_DERIVATIVE and "`" not in plain((slope,))


class _Writer:
    def __init__(self, problem: GeneralProblem) -> None:
        self.problem, self.lines, self.count = problem, list[Line](), 0
        self.labels: dict[Expr, str] = {}
        self.spelling = Spelling((problem.claim, *problem.given))
        meaning = problem.meaning
        #: The claim and the hypotheses, as their author wrote them.
        self.written = {
            part: written
            for lowered, written in zip(meaning.given, problem.given, strict=False)
            for part in conjuncts(lowered)
            if not _is(written, "and")
        }
        self.written[meaning.claim] = problem.claim
        #: The facts that come with densities.
        self.of_laws = meaning.given[len(problem.given) :]

    def shown(self, statement: Expr) -> Expr:
        return self.written.get(statement) or self.spelling.of(statement)

    def says(self, statement: Expr) -> Prose:
        return ("this case cannot arise",) if statement == FALSE else stated(self.shown(statement))

    def line(self, statement: Expr, why: Prose, level: int) -> None:
        self.count += 1
        self.labels[statement] = label = f"({self.count})"
        self.lines.append(Line(self.says(statement), why, level, label))

    def write(self, goal: Sequent, proof: Inference, level: int) -> None:
        """Write the lines of a proof, the last of which states its claim."""
        if _is_plain(proof):
            self._plain(goal, proof, level)
        elif isinstance(proof.rule, Introduce | Split | Induct):
            self._in_parts(goal, proof, level)
        else:
            self._after_a_fact(goal, proof, level)

    def _in_parts(self, goal: Sequent, proof: Inference, level: int) -> None:
        rule, ends = proof.rule, list[Prose]()
        for place, (part, step) in enumerate(_main(goal, proof)):
            heading: Prose = ()
            if isinstance(rule, Induct):
                heading = ("If it holds at ", rule.name, ":") if place else ("At the start:",)
            elif isinstance(rule, Split):
                heading = ("Otherwise:",) if place else ("If ", *self.says(rule.test), ":")
            elif isinstance(rule, Introduce) and isinstance(each := goal.claim, Binder):
                is_random = each.domain == OUTCOMES
                heading = () if is_random else ("For ", *range_of(each, rule.name), ":")
            self.lines += [Line(heading, level=level)] * bool(heading)
            self.write(part, step, level + bool(heading))
            ends.append((f"({self.count})",))
        if len(ends) == 1:
            self.labels[goal.claim] = f"({self.count})"
        else:
            how = "by induction, " * isinstance(rule, Induct) + "in both cases, " * isinstance(
                rule, Split
            )
            self.line(goal.claim, (how, "from ", *listed(ends)), level)

    def _after_a_fact(self, goal: Sequent, proof: Inference, level: int) -> None:
        """Write what a step adds to the hypotheses, and then the rest."""
        rule, parts = proof.rule, _main(goal, proof)
        (rest, step), fact = parts[-1], _added(goal, proof, parts[-1][0])
        if isinstance(rule, Lemma):
            self.write(*parts[0], level)
        elif isinstance(rule, Specialise):
            self._note(rule)
        elif fact is not None and (why := self._reason(proof)):
            is_same = nameless(self.spelling.of(fact)) == nameless(self.spelling.of(rest.claim))
            is_total = isinstance(rule, Integrate | Antiderivative)
            if is_same or (is_total and isinstance(step.rule, Normalise)):
                used = [] if is_same else [x for x in hypotheses_used(rest, step) if x != fact]
                more = [x for x in self._sources(used) if x[0] not in why]
                self.line(rest.claim, (*why, *_using(more)), level)
                return
            self.line(fact, why, level)
        if isinstance(step.rule, Normalise) and self.lines[-1:] and self._was_said(rest.claim):
            self.labels[rest.claim] = f"({self.count})"
        else:
            self.write(rest, step, level)

    def _was_said(self, claim: Expr) -> bool:
        return self.lines[-1].says == self.says(claim)

    def _note(self, rule: Specialise) -> None:
        """Let an instance be referred to as its source is."""
        if rule.hypothesis in self.labels:
            instance = clauses(rule.hypothesis)[rule.place].at(rule.values)[1]
            self.labels[instance] = self.labels[rule.hypothesis]

    def _reason(self, proof: Inference) -> Prose:
        match proof.rule:
            case Integrate(op, each):
                return _TOTALS[op], *(self._cited([each]) or [self.says(each)])[0]
            case Instantiate(name):
                return (f"by the theorem {name}",)
            case Antiderivative(integral, primitive):
                own = (t for t in walk(self.problem.claim) if isinstance(t, Binder))
                letter = next((t.index for t in own if t.op == "integral"), "x")
                x = Var(fresh(letter, variables(integral)))
                shown = self.spelling.of(replace(primitive, {Var(integral.index): x}))
                return "an antiderivative in ", x, " is ", shown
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
        """Write one line, or the whole argument if it is a single one about real numbers."""
        parts = list(_folded(goal, proof))
        for _, step in parts:
            if isinstance(rule := step.rule, Specialise):
                self._note(rule)
        used = [x for part in parts for x in hypotheses_used(*part)]
        tests = [self.shown(x.rule.test) for _, x in parts if isinstance(x.rule, Split)]
        closings = [part for part in parts if isinstance(part[1].rule, Normalise | Abstract)]
        last, step = closings[-1]
        numbers = [x for _, own in closings for x in own.because]
        is_routine_step = all(map(is_routine, numbers))
        if len(closings) == 1 and numbers and not (is_routine_step and self._cited(used)):
            first = len(self.lines)
            self._about_numbers(goal.claim, last, step, level)
            said = {x for line in self.lines[first:] for x in line.reason}
            more = _using([x for x in self._cited(used) if x[0] not in said])
            self.lines[-1] = changed(self.lines[-1], reason=(*self.lines[-1].reason, *more))
            return
        given = [x for x in used if x in goal.given]
        sources = [*self._cited(used), *self._quoted(given)]
        why: Prose
        if goal.claim in goal.given and goal.claim not in self.labels:
            why = ("by hypothesis",)
        elif tests:
            facts = "".join(f"; by the standard fact ({name})" for name in cited(numbers))
            tests = list(dict.fromkeys(tests))[:_MAX_QUOTED]
            why = "check each case of ", *formulas(tests), *_using(sources), facts
        elif self._cited(used):
            why = "from ", *listed(self._sources(used))
        elif all(
            _is(unquantified(x), "=")
            for x in (self.spelling.of(goal.claim), self.shown(goal.claim))
        ):
            why = self._identity(goal.claim, step, [x for x in given if not _is_a_bound(x)])
        else:
            why = self._signs(last, step, sources)
        self.line(goal.claim, why, level)

    def _identity(self, claim: Expr, step: Inference, using: list[Expr]) -> Prose:
        """Return why an equation holds in normal form."""
        sources = self._quoted([x for x in using if x not in self.of_laws])
        definitions = Definitions(self.problem.given, self.problem.meaning.random)
        left, right = children(unquantified(definitions.unfolded(self.shown(claim))))
        defined = [f for place, f, _ in definitions.functions.values() if place in definitions.used]
        laws: list[Prose] = [("the definition of ", f) for f in defined]
        is_lined_up = isinstance(step.rule, Normalise) and step.rule.alignment > 0
        laws += [("lining up the ranges",)] * is_lined_up
        sides = zip((left, right), children(unquantified(self.spelling.of(claim))), strict=True)
        slopes = [value for side, value in sides if any(_is(t, "diff") for t in walk(side))]
        if len(slopes) == 1 and _is_worth_showing(slopes[0], (left, right)):
            return "differentiate, to get ", slopes[0], ", and simplify", *_using(sources)
        if is_algebra(Call("=", (left, right)), map(self.shown, using)):
            return by_laws(laws, sources, "algebra")
        return by_laws([*laws, *laws_between(left, right)], sources, "simplifying both sides")

    def _signs(self, goal: Sequent, step: Inference, sources: list[Prose]) -> Prose:
        """Return why any other claim holds in normal form."""
        claim = unquantified(goal.claim)
        if events := events_in(claim) if _is(claim, "<", "<=", ">", ">=") else []:
            return "check each case of ", *formulas(map(self.shown, events)), *_using(sources)
        if isinstance(step.rule, Normalise) and (gap := gap_in_factors(goal, step.rule)):
            return "the larger side exceeds the other by ", self.spelling.of(gap), *_using(sources)
        if any(_is(side, "sum") for side in children(claim)):
            is_lined_up = isinstance(step.rule, Normalise) and step.rule.alignment > 0
            return "by the signs of the ", "extra " * is_lined_up, "terms", *_using(sources)
        match self.spelling.of(claim):
            case Call("<=" | ">=", (left, right)) if left == right:
                return ("the sides are equal",)
            case Call(">=", (Call("^", (_, power)), zero)) if (power, zero) == (number(2), ZERO):
                return ("it is a square",)
        if any(rational(side) == 0 for side in children(claim)) or not sources:
            return "by the signs of its parts", *_using(sources)
        return "from ", *listed(sources)

    def _about_numbers(self, claim: Expr, goal: Sequent, proof: Inference, level: int) -> None:
        """Write the argument about real numbers, in the terms that those stand for."""
        law = proof.rule
        assert isinstance(law, Abstract)
        abstraction = law.abstraction(goal)
        compared = comparisons(goal, law, abstraction).items()
        known = {x: self.labels[y] for x, y in compared if y in self.labels}
        lines = explain(list(abstraction.goals()), proof.because, self.count, known)
        atoms: dict[Expr, Expr] = {x: self.spelling.of(y) for y, x in abstraction.atoms.items()}
        if atoms and any(isinstance(x, Notation) for line in lines for x in line.says):
            names = listed((x, " for ", atom) for x, atom in atoms.items())
            self.lines.append(Line(("Write ", *names, "."), level=level))
            atoms = {}

        def restored(prose: Prose) -> Prose:
            return tuple(replace(x, atoms) if isinstance(x, Node) else x for x in prose)

        for line in lines:
            says, why, depth = restored(line.says), restored(line.reason), level + (line.level or 0)
            self.lines.append(changed(line, says=says, reason=why, level=depth))
            self.count += bool(line.label)
        if lines:
            self.lines[-1] = changed(self.lines[-1], says=self.says(claim))
            self.labels[claim] = f"({self.count})"
        else:
            self.line(claim, ("from ", *listed((x,) for x in known.values())), level)

    def _sources(self, used: Sequence[Expr]) -> list[Prose]:
        """Return the lines and the equations among some hypotheses."""
        return [*self._cited(used), *self._quoted([x for x in used if not _is_a_bound(x)])]

    def _cited(self, used: Sequence[Expr]) -> list[Prose]:
        labels = {self.labels[x] for x in used if x in self.labels}
        return [(label,) for label in sorted(labels, key=lambda x: (len(x), x))]

    def _quoted(self, used: Sequence[Expr]) -> list[Prose]:
        """Return the hypotheses that are worth a mention, the equations first."""
        found = [x for x in dict.fromkeys(used) if x not in self.labels]
        laws: list[Prose] = [("independence",)] * any(_is(x, "independent", "iid") for x in found)
        laws += [("the sum rule",)] * any(
            _is(unquantified(x), "=") for x in found if x in self.of_laws
        )
        found = [x for x in found if not (_is(x, "independent", "iid") or x in self.of_laws)]
        listing = [x for x in found if any(_is(t, "list") for t in walk(x))]
        found = [x for x in found if not _is(unquantified(x), "in")]
        equations = [*listing, *(x for x in found if _is(unquantified(x), "="))]
        shown = dict.fromkeys(unquantified(self.shown(x)) for x in equations or found)
        return [*laws, *((x,) for x in shown)][:_MAX_QUOTED]


def _added(goal: Sequent, proof: Inference, rest: Sequent) -> Expr | None:
    """Return the statement that a step adds to the hypotheses, if it is new."""
    new = [x for x in rest.given if x not in goal.given]
    match rule := proof.rule:
        case Instantiate():
            return rule.instance(rule.claim)
        case Minimise():
            return rule.conclusion
        case Attain() | Obtain():
            return [x for x in new if rule.name.name in variables(x)][-1]
    return next(iter(new), None)


def _using(sources: Sequence[Prose]) -> Prose:
    return (", using ", *listed(sources)) if sources else ()
