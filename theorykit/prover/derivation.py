"""Derivations: a chain of steps, checked link by link."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from theorykit.errors import InputError
from theorykit.formula.formula import Formula, read_with_assumptions
from theorykit.prover.explaining.document import Document, Line, Notation, Prose, supposing
from theorykit.prover.prove import prove
from theorykit.prover.result import Result
from theorykit.prover.statement import links_of, read_given
from theorykit.prover.typing import with_types
from theorykit.terms import Expr, Rel, Sign, Var, is_statement

_CONTINUES = re.compile(r"\s*(?:[<>=≤≥]|\\(?:le|leq|ge|geq|lt|gt)\b)")


@dataclass(frozen=True)
class Step:
    """A relation in a derivation. If `cited` names a source, it is taken on trust."""

    relation: object
    cited: str | None = None


@dataclass(frozen=True)
class DerivationLink:
    """One link: the prover's `result` for it, or else what is `cited` for it."""

    relation: Formula
    result: Result | None
    cited: str | None = None

    @property
    def holds(self) -> bool:
        """Whether the link is proved or cited."""
        return self.result is None or bool(self.result)

    def _lines(self, count: int) -> Iterator[Line]:
        """Yield the link's line, after the steps of its proof, which are numbered (1.1), (1.2)."""
        result, label = self.result, f"({count})"
        if result is None or result.proof is None:
            why = (f"{result.verdict}: ", *result._why) if result is not None else ()
            yield Line((self.relation.tree,), why or (f"cited: {self.cited}",), 0, label)
            return
        *steps, last = (line for line in result.proof._lines() if line.level is not None)
        labels = {x.label: f"({count}.{x.label[1:]}" for x in steps if x.label}

        def renumbered(prose: Prose) -> Prose:
            return tuple(labels.get(x, x) if isinstance(x, str) else x for x in prose)

        for step in steps:
            level = (step.level or 0) + 1
            yield Line(step.says, renumbered(step.reason), level, labels.get(step.label, ""))
        taken = [x for x in result.proof.assumes if x.endswith(("constant", "constants"))]
        why = (*renumbered(last.reason or last.says), *(f", taking {x}" for x in taken))
        yield Line((self.relation.tree,), why, 0, label)


@dataclass(frozen=True)
class Derivation(Document):
    """Checked links and what they add up to. It is true only if proved with nothing cited.

    If there is a `premise`, each link follows from the one before, and `conclusion` from it.
    """

    links: tuple[DerivationLink, ...]
    conclusion: Formula
    given: tuple[Formula, ...]
    premise: Formula | None = None
    _legend: tuple[tuple[str, Notation], ...] = field(default=(), repr=False)

    @property
    def first_failure(self) -> DerivationLink | None:
        """The first link that is neither proved nor cited."""
        return next((link for link in self.links if not link.holds), None)

    @property
    def holds(self) -> bool:
        """Whether the conclusion follows, granting what is cited."""
        return self.first_failure is None

    @property
    def cites(self) -> tuple[str, ...]:
        """What was taken on trust."""
        return tuple(dict.fromkeys(link.cited for link in self.links if link.cited))

    def __bool__(self) -> bool:
        return self.holds and not self.cites

    def _lines(self) -> Iterator[Line]:
        status = "proved" if self else "follows from the cited steps"
        if failure := self.first_failure:
            status = f"not established, as link {self.links.index(failure) + 1} fails"
        implies: Prose = (self.premise.tree, " implies ") if self.premise else ()
        yield Line((f"{status}: ", *implies, self.conclusion.tree))
        if self.given:
            yield Line(supposing(self.given))
        for name, meaning in self._legend:
            yield Line(("where ", Var(name), " is ", meaning))
        for count, link in enumerate(self.links, start=1):
            yield from link._lines(count)
        if self.cites:
            yield Line(("cited, not proved: " + "; ".join(self.cites),))


def derive(
    steps: object,
    given: object = (),
    *,
    implications: bool = False,
    legend: Mapping[str, tuple[str, str]] | None = None,
) -> Derivation:
    """Check a chain in which each step starts from the side on which the last one ended.

    A step given as text may leave that side out. With `implications`, the first step is a premise
    and each step implies the next. `legend` says, in words and in LaTeX, what variables stand for.

    >>> chain = derive(["(1 - x)^2 = 1 - 2*x + x^2", "< 1"], given="0 < x < 1")
    >>> print(chain.conclusion, bool(chain))
    (1 - x)^2 < 1 True
    """
    read_steps, assumed = _read_steps(steps, split=not implications)
    hypotheses = read_given((*read_given(given), *assumed))
    typed, hypotheses = with_types([relation for relation, _ in read_steps], hypotheses)
    read_steps = [(relation, cited) for relation, (_, cited) in zip(typed, read_steps, strict=True)]
    premise = read_steps.pop(0)[0] if implications and read_steps else None
    if not read_steps:
        raise InputError("the derivation has no link to check; add a step")
    relations = [relation for relation, _ in read_steps]
    conclusion = relations[-1] if implications else _end_to_end(relations)
    links = []
    for before, (relation, cited) in zip((premise, *relations), read_steps, strict=False):
        known = (*hypotheses, before) if premise else hypotheses
        links.append(DerivationLink(relation, None if cited else prove(relation, known), cited))
    meanings = tuple((name, Notation(*meaning)) for name, meaning in (legend or {}).items())
    return Derivation(tuple(links), conclusion, hypotheses, premise, meanings)


def _read_steps(
    steps: object, split: bool
) -> tuple[list[tuple[Formula, str | None]], list[Formula]]:
    found: list[tuple[Formula, str | None]] = []
    assumed: list[Formula] = []
    for item in steps if isinstance(steps, Iterable) and not isinstance(steps, str) else (steps,):
        step = item if isinstance(item, Step) else Step(item)
        if step.cited is not None and not (isinstance(step.cited, str) and step.cited.strip()):
            raise InputError(f"cited={step.cited!r} names no source; say what the step rests on")
        source, last = step.relation, found[-1][0].tree if found else None
        continues = isinstance(source, str) and bool(_CONTINUES.match(source)) and split
        formula, assumptions = read_with_assumptions(
            f"0 {source}" if continues and last else source
        )
        assumed += map(Formula, assumptions)
        is_whole = not split and is_statement(formula.tree) and isinstance(formula.tree, Expr)
        parts = [] if is_whole else list(links_of(formula, "step"))
        if continues and isinstance(last, Rel) and isinstance(parts[0], Rel):
            parts[0] = Rel(last.rhs, parts[0].sign, parts[0].rhs)
        found += [
            (f, step.cited)
            for f in ([replace(formula, tree=x) for x in parts] if split else [formula])
        ]
    return found, assumed


def _end_to_end(relations: list[Formula]) -> Formula:
    links: list[Rel] = []
    for count, formula in enumerate(relations, start=1):
        link = formula.tree
        if not isinstance(link, Rel) or link.sign == "!=":
            raise InputError(f"link {count}, {formula}, cannot be chained; use =, < or >")
        if links and link.lhs != links[-1].rhs:
            raise InputError(
                f"link {count} starts from {Formula(link.lhs)}, but the one before ends at "
                f"{Formula(links[-1].rhs)}; add a link between them, or pass implications=True"
            )
        links.append(link)
    signs = {link.sign for link in links}
    if signs & {"<", "<="} and signs & {">", ">="}:
        raise InputError("the chain goes both up and down, so its ends are unrelated; split it")
    strongest: tuple[Sign, ...] = ("<", ">", "<=", ">=", "=")
    sign = next(sign for sign in strongest if sign in signs)
    return Formula(Rel(links[0].lhs, sign, links[-1].rhs))
