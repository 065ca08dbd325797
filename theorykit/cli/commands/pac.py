"""`theorykit pac`: one command for each theorem. This module holds their options."""

from __future__ import annotations

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from theorykit.cli.printers import Style, StyleOption
from theorykit.cli.reports.pac import Experiment, PacStyle, Question, answer
from theorykit.errors import InputError

if TYPE_CHECKING:
    from theorykit.pac import FiniteProblem

app = typer.Typer()
group = typer.Typer(no_args_is_help=True)
app.add_typer(
    group, name="pac", help="PAC bounds: any one of n, epsilon and delta from the others."
)

_TRIALS = 10_000


class Shape(StrEnum):
    """The ready distributions of points."""

    UNIFORM = "uniform"
    GAUSSIAN = "gaussian"
    SKEWED = "skewed"
    CROSS = "cross"


def _number(*names: str, help: str) -> typer.models.OptionInfo:
    """An option that is kept as text, so that it can be read exactly."""
    option: typer.models.OptionInfo = typer.Option(*names, metavar="NUMBER", help=help)
    return option


Size = Annotated[str | None, _number("--n", "-n", help="The sample size.")]
Epsilon = Annotated[str | None, _number("--epsilon", help="The error allowed, as in 0.1.")]
Delta = Annotated[str | None, _number("--delta", help="The chance of failure allowed.")]
Hypotheses = Annotated[str | None, _number("--hypotheses", help="|H|, as in 973 or 3^10.")]
Derive = Annotated[bool, typer.Option("--derive", help="Show the checked derivation.")]
Plot = Annotated[Path | None, typer.Option(help="Plot failure against n: .svg, .png or .pdf.")]
ScriptOption = Annotated[
    PacStyle, typer.Option("--format", help="How to report. With --derive, sympy prints a script.")
]
Simulate = Annotated[bool, typer.Option("--simulate", help="Run the learner on random samples.")]
Trials = Annotated[int, typer.Option(min=1, help="How many samples to simulate for each n.")]
Seed = Annotated[int, typer.Option(min=0, help="The seed of the random numbers.")]


@group.command()
def finite(
    hypotheses: Hypotheses = None,
    epsilon: Epsilon = None,
    delta: Delta = None,
    n: Size = None,
    derive: Derive = False,
    plot: Plot = None,
    simulate: Simulate = False,
    family: Annotated[
        str | None,
        typer.Option("--class", help="thresholds:SIZE, intervals:SIZE or conjunctions:VARIABLES."),
    ] = None,
    concept: Annotated[
        str | None,
        typer.Option(help="The target's labels, as in 0011; else the middle hypothesis."),
    ] = None,
    sampling: Annotated[
        str | None, typer.Option(help="Each instance's probability, as in 1/2,1/4,1/4.")
    ] = None,
    trials: Trials = _TRIALS,
    seed: Seed = 0,
    output: ScriptOption = PacStyle.TEXT,
) -> None:
    """A finite class and a learner that fits the sample (Valiant)."""
    from theorykit.pac import theorems

    question = Question(n, epsilon, delta, derive, plot, output)
    if not simulate and (concept or sampling):
        raise InputError("--concept and --sampling describe a simulation; add --simulate")
    experiment = None
    if family or simulate:
        family = family or _thresholds_for(hypotheses)
        problem = _finite_problem(family, concept, sampling)
        size = len(problem.hypotheses)
        if hypotheses is not None and theorems.finite(hypotheses) != theorems.finite(size):
            raise InputError(f"--class {family} has {size} hypotheses; drop --hypotheses")
        hypotheses = str(size)
        experiment = Experiment(problem, family, trials, seed) if simulate else None
    answer(question, theorems.FINITE, theorems.finite, "hypotheses", hypotheses, experiment)


@group.command()
def agnostic(
    hypotheses: Hypotheses = None,
    epsilon: Epsilon = None,
    delta: Delta = None,
    n: Size = None,
    derive: Derive = False,
    plot: Plot = None,
    output: ScriptOption = PacStyle.TEXT,
) -> None:
    """A finite class that need not hold the target (Hoeffding)."""
    from theorykit.pac import theorems

    question = Question(n, epsilon, delta, derive, plot, output)
    answer(question, theorems.AGNOSTIC, theorems.agnostic, "hypotheses", hypotheses)


@group.command()
def vc(
    dimension: Annotated[str | None, _number("--dimension", help="The VC dimension.")] = None,
    epsilon: Epsilon = None,
    delta: Delta = None,
    n: Size = None,
    derive: Derive = False,
    plot: Plot = None,
    output: StyleOption = Style.TEXT,
) -> None:
    """A class of finite VC dimension and a learner that fits the sample."""
    from theorykit.pac import theorems

    question = Question(n, epsilon, delta, derive, plot, output)
    answer(question, theorems.VC, theorems.vc, "dimension", dimension)


@group.command("test-set")
def holdout(
    errors: Annotated[str, _number("--errors", help="Errors made on the test set.")] = "0",
    epsilon: Epsilon = None,
    delta: Delta = None,
    n: Size = None,
    derive: Derive = False,
    plot: Plot = None,
    output: StyleOption = Style.TEXT,
) -> None:
    """One classifier's true error, from its errors on n test examples."""
    from theorykit.pac import inputs, theorems

    if n is not None and inputs.whole(errors, "errors", 0) > inputs.whole(n, "n", 1):
        raise InputError(f"errors is {errors}, but n is {n}; give no more errors than examples")
    question = Question(n, epsilon, delta, derive, plot, output)
    answer(question, theorems.HOLDOUT, theorems.holdout, "errors", errors)


@group.command()
def rectangle(
    dimensions: Annotated[str, _number("--dimensions", help="The number of axes.")] = "2",
    epsilon: Epsilon = None,
    delta: Delta = None,
    n: Size = None,
    derive: Derive = False,
    plot: Plot = None,
    plot_strips: Annotated[
        Path | None, typer.Option(help="Draw one sample, its fit and the four strips.")
    ] = None,
    simulate: Simulate = False,
    distribution: Annotated[Shape, typer.Option(help="Where the points fall.")] = Shape.UNIFORM,
    trials: Trials = _TRIALS,
    seed: Seed = 0,
    output: ScriptOption = PacStyle.TEXT,
) -> None:
    """The tightest axis-aligned rectangle around the positive examples."""
    from theorykit.pac import Distribution, RectangleProblem, inputs, theorems

    question = Question(n, epsilon, delta, derive, plot, output, plot_strips)
    experiment = None
    if simulate or plot_strips:
        d = inputs.whole(dimensions, "dimensions", 1, inputs.MAX_DIMENSIONS)
        problem = RectangleProblem(getattr(Distribution, distribution)(d))
        experiment = Experiment(problem, distribution.value, trials if simulate else 0, seed)
    answer(question, theorems.RECTANGLE, theorems.rectangle, "dimensions", dimensions, experiment)


def _thresholds_for(hypotheses: str | None) -> str:
    """The class that is simulated when only a size is given."""
    from theorykit.pac.experiments.finite_classes import MAX_LABELS
    from theorykit.pac.inputs import class_size
    from theorykit.terms import rational

    size = None if hypotheses is None else rational(class_size(hypotheses))
    if size is None or not 0 < size * (size - 1) <= MAX_LABELS:
        raise InputError(
            "--simulate needs a class small enough to list; in place of --hypotheses, "
            "give one such as --class conjunctions:6"
        )
    return f"thresholds:{size - 1}"


def _finite_problem(family: str, concept: str | None, sampling: str | None) -> FiniteProblem:
    from theorykit.pac import FiniteProblem, conjunctions, intervals, thresholds
    from theorykit.pac.inputs import whole

    classes = {build.__name__: build for build in (thresholds, intervals, conjunctions)}
    name, _, size = family.partition(":")
    if name not in classes or not size:
        raise InputError(
            f"--class is {family!r}; give {', '.join(classes)} and a size: intervals:9"
        )
    hypotheses = classes[name](whole(size, "the size in --class", 1))
    target = hypotheses[len(hypotheses) // 2]
    if concept is not None:
        if len(concept) != len(target) or concept.strip("01"):
            raise InputError(f"--concept is {concept!r}; give {len(target)} digits, each 0 or 1")
        target = tuple(map(int, concept))
    return FiniteProblem(hypotheses, target, None if sampling is None else sampling.split(","))
