"""What the `pac` commands share: asking a theorem, simulating, plotting and printing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from theorykit.cli.output import say, say_json
from theorykit.cli.printers import Printer, Style, printer_for
from theorykit.errors import InputError, LimitError

if TYPE_CHECKING:
    from theorykit.pac import FiniteProblem, RectangleProblem, Simulation, Theorem

_PLOTTED_RUNS = 12
_USUAL_DELTA = "0.05"  # the level that a plot marks when delta is the unknown
_NOTHING = "says nothing"


class PacStyle(StrEnum):
    """How a theorem that SymPy can derive is reported."""

    TEXT = "text"
    JSON = "json"
    LATEX = "latex"
    SYMPY = "sympy"


@dataclass(frozen=True)
class Question:
    """The options that every theorem takes."""

    n: str | None
    epsilon: str | None
    delta: str | None
    derive: bool
    plot: Path | None
    output: Style | PacStyle
    plot_strips: Path | None = None

    @property
    def given(self) -> dict[str, str]:
        """Those of n, epsilon and delta that were given."""
        numbers = {"n": self.n, "epsilon": self.epsilon, "delta": self.delta}
        return {name: text for name, text in numbers.items() if text is not None}


@dataclass(frozen=True)
class Experiment:
    """A learning problem, and how often to run it for each sample size."""

    problem: FiniteProblem | RectangleProblem
    name: str
    trials: int
    seed: int

    def run(self, settings: Iterable[tuple[Any, Any]]) -> dict[tuple[Any, Any], Simulation]:
        """Simulate each (n, epsilon), with a progress bar if there is a terminal to show it."""
        from rich.console import Console
        from rich.progress import Progress

        distinct, console = list(dict.fromkeys(settings)), Console(stderr=True)
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            step = partial(
                bar.advance, bar.add_task("simulating", total=len(distinct) * self.trials)
            )
            simulate = partial(self.problem.simulate, seed=self.seed, progress=step)
            return {(n, epsilon): simulate(n, epsilon, self.trials) for n, epsilon in distinct}


def answer(
    question: Question,
    general: Theorem,
    build: Callable[[str], Theorem],
    parameter: str,
    value: str | None,
    experiment: Experiment | None = None,
) -> None:
    """Answer for the theorem `build(value)`. A derivation alone needs no value."""
    from theorykit.publish.plots.figure import image_format

    pictures = [path for path in (question.plot, question.plot_strips) if path]
    for path in pictures:
        image_format(path)
    theorem = general if value is None else build(value)
    if question.output is PacStyle.SYMPY:
        say(_script(question, theorem, parameter, value, bool(pictures or experiment)))
        return
    report: dict[str, Any] = {
        "version": 1,
        "theorem": theorem.name,
        "source": theorem.source,
        "given": ({} if value is None else {parameter: value}) | question.given,
        "conditions": {name: str(formula) for name, formula in theorem.conditions.items()},
    }
    unknown = None
    if question.given or pictures or experiment or not question.derive:
        if value is None:
            raise InputError(
                f"--{parameter} is missing; give it with two of --n, --epsilon, --delta"
            )
        unknown, found = _solve(theorem, question)
        report[unknown] = {name: _spelled(x) for name, x in found.items()}
        report["says_nothing"] = [name for name, x in found.items() if x is None]
        # Where each bound puts the learner: its sample size, and the error that counts as failure.
        settings = {
            name: (question.n or x, question.epsilon or x)
            for name, x in found.items()
            if x or unknown == "delta"
        }
        if pictures and not settings:
            raise InputError(f"at n = {question.n} no bound says anything; plot a larger n")
        if experiment and experiment.trials:
            report["simulation"] = _simulate(theorem, experiment, settings)
        if pictures:
            _draw(theorem, question, experiment, *next(iter(settings.values())))
    argument = theorem.derive() if question.derive else None
    if argument is not None:
        report["derivation"] = {"holds": argument.holds, "text": argument.text()}
    if question.output == Style.JSON:
        say_json(report)
    else:
        out = printer_for(question.output)
        _say_report(out, theorem, report, unknown)
        if argument is not None:
            out.say()
            out.document(argument)
    if argument is not None and not argument.holds:
        raise typer.Exit(1)


def _script(
    question: Question, theorem: Theorem, parameter: str, value: str | None, has_extras: bool
) -> str:
    from theorykit.pac.bounds.script import sympy_script

    if not question.derive:
        raise InputError("--format sympy prints the derivation as a script; add --derive")
    if has_extras or question.n is not None:
        raise InputError("the script derives the sample size alone; drop --n, --simulate and plots")
    if not question.given:
        return sympy_script(theorem, None)
    if value is None or question.epsilon is None or question.delta is None:
        raise InputError(f"a script with numbers needs --{parameter}, --epsilon and --delta")
    return sympy_script(theorem, theorem._point(epsilon=question.epsilon, delta=question.delta))


def _solve(theorem: Theorem, question: Question) -> tuple[str, Mapping[str, int | Decimal | None]]:
    match question.n, question.epsilon, question.delta:
        case None, str(epsilon), str(delta):
            return "sample_size", theorem.sample_size(epsilon, delta)
        case str(n), None, str(delta):
            return "epsilon", theorem.epsilon(n, delta)
        case str(n), str(epsilon), None:
            return "delta", theorem.delta(n, epsilon)
    raise InputError(
        f"give exactly two of --n, --epsilon and --delta, not {len(question.given)}; "
        "the third is computed"
    )


def _simulate(
    theorem: Theorem, experiment: Experiment, settings: Mapping[str, tuple[Any, Any]]
) -> dict[str, Any]:
    from theorykit.pac import FiniteProblem

    runs, rows = experiment.run(settings.values()), {}
    for name, setting in settings.items():
        run, exact = runs[setting], None
        if isinstance(experiment.problem, FiniteProblem):
            with suppress(LimitError):
                exact = float(experiment.problem.failure_probability(*setting))
        rows[name] = {
            "n": run.n,
            "epsilon": _spelled(setting[1]),
            "bound": _spelled(theorem.delta(*setting)[name]),
            "failures": run.failures,
            "rate": float(run.rate),
            "interval": run.interval(),
            "probability": exact,
        }
    return {
        "problem": experiment.name,
        "trials": experiment.trials,
        "seed": experiment.seed,
        "bounds": rows,
    }


def _draw(
    theorem: Theorem, question: Question, experiment: Experiment | None, n: Any, epsilon: Any
) -> None:
    from theorykit.pac import RectangleProblem
    from theorykit.publish import pac_plot
    from theorykit.publish.plots.figure import save

    if question.plot_strips and experiment and isinstance(experiment.problem, RectangleProblem):
        figure = pac_plot.strips_plot(experiment.problem, n, epsilon, seed=experiment.seed)
        save(figure, question.plot_strips)
    if question.plot:
        delta, runs = question.delta or _USUAL_DELTA, {}
        if experiment and experiment.trials:
            last = pac_plot.horizon(theorem, epsilon, delta)
            sizes = (last * i // (_PLOTTED_RUNS + 1) + 1 for i in range(1, _PLOTTED_RUNS + 1))
            runs = experiment.run((size, epsilon) for size in sizes)
        save(pac_plot.failure_plot(theorem, epsilon, delta, list(runs.values())), question.plot)


def _say_report(
    out: Printer, theorem: Theorem, report: Mapping[str, Any], unknown: str | None
) -> None:
    given = ", ".join(f"{name} = {text}" for name, text in report["given"].items())
    out.say(f"{theorem.title}: {given}" if given else theorem.title)
    out.say(f"Failure: {theorem.failure}.")
    if unknown:
        out.say()
        out.table(
            ["bound", "n" if unknown == "sample_size" else unknown, "inequality"],
            [[b, str(x or _NOTHING), theorem.conditions[b]] for b, x in report[unknown].items()],
        )
        if report["says_nothing"]:
            out.say("A bound says nothing until n is large enough to bring it below 1.")
    if simulation := report.get("simulation"):
        out.say("\nSimulated: {problem}, {trials} trials, seed {seed}.".format(**simulation))
        _say_simulation(out, simulation["bounds"])


def _say_simulation(out: Printer, runs: Mapping[str, Mapping[str, Any]]) -> None:
    exact = any(run["probability"] is not None for run in runs.values())
    rows = [
        [
            name,
            str(run["n"]),
            run["epsilon"],
            run["bound"] or _NOTHING,
            f"{run['rate']:.4g}",
            "{:.4g} to {:.4g}".format(*run["interval"]),
            "-" if run["probability"] is None else f"{run['probability']:.4g}",
        ]
        for name, run in runs.items()
    ]
    header = ["bound", "n", "epsilon", "at most", "observed", "95% interval", "exact"]
    columns = slice(None if exact else -1)
    out.table(header[columns], [row[columns] for row in rows])


def _spelled(x: int | Decimal | str | None) -> int | str | None:
    """Return a decimal as text, since no float holds 1e-400."""
    return format(x, "g") if isinstance(x, Decimal) else x
