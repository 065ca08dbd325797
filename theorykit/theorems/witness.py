"""A model of a theorem's hypotheses, which shows that the theorem says something."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from theorykit.errors import ProofError
from theorykit.kernel.evaluation.models import SIZE, WEIGHT, Cell, Model, defined_by
from theorykit.kernel.meaning.names import set_names
from theorykit.kernel.sequent import clauses
from theorykit.kernel.verdict import GeneralProblem, MatrixProblem, check_model
from theorykit.prover.counterexamples.model_hunt import ModelHunt
from theorykit.prover.matrices.models import Instances
from theorykit.prover.statement import read_given
from theorykit.terms import (
    APPLIED,
    REALS,
    Apply,
    Call,
    Expr,
    Var,
    bind,
    call,
    children,
    proposition,
    rational,
    variables,
    walk,
)

_WORK, _ATTEMPTS = 5_000_000, 400
_CODE, _COORDINATE = Var("v"), Var("k")
_ENTRY = call("=", Apply(APPLIED, (_CODE, _COORDINATE), APPLIED + "["), _CODE)
#: A vector in one dimension is the number that stands for it.
_ON_A_LINE = bind("forall", "v", REALS, bind("forall", "k", REALS, _ENTRY))


def witness(problem: GeneralProblem, example: str) -> Model | None:
    """Return the model that an example describes, or else one that a hunt finds.

    The example is a list of equations, as in `g = 0, abs(C) = 2, flip(c, x) = 3 - c`. All that it
    does not mention is 1, and there is one outcome and one dimension.
    """
    if isinstance(problem, MatrixProblem):
        return Instances(problem).witness()
    with suppress(ProofError):
        check_model(problem, model := _described(problem, example))
        return model
    return ModelHunt(problem, _WORK).find_witness(_ATTEMPTS)


def _described(problem: GeneralProblem, example: str) -> Model:
    given, values = problem.sequent.given, dict[str, Fraction]()
    definitions = [x for x in given if all(c.unknowns and defined_by(c) for c in clauses(x))]
    definitions.append(_ON_A_LINE)
    for equation in (proposition(x.tree) for x in read_given(example or ())):
        left, right = children(equation)
        if isinstance(left, Apply):
            for name in sorted(variables(left)):
                equation = bind("forall", name, REALS, equation)
            definitions.append(equation)
        else:
            values[min(variables(left))] = rational(right) or Fraction(0)
    cells = _cells((problem.sequent.claim, *given))
    return Model({x: values.get(x.name, Fraction(1)) for x in cells}, tuple(definitions))


def _cells(statements: tuple[Expr, ...]) -> Iterator[Cell]:
    sets = set_names(statements)
    for statement in statements:
        yield from (Cell(x, SIZE if x in sets else "") for x in sorted(variables(statement)))
        for term in walk(statement):
            match term:
                case Apply(name, _, marks):
                    yield Cell(name, marks, None)
                case Call("outcomes" | "coordinates" as name):
                    yield Cell(name, SIZE)
                    yield from [Cell(name, WEIGHT, (Fraction(1),))] * (name == "outcomes")
