"""`theorykit nfl`: learners against concepts, and the theorem's four averages."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from enum import StrEnum
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any

import typer

from theorykit.cli.output import Format, FormatOption, say, say_json, say_table
from theorykit.errors import InputError, LimitError

if TYPE_CHECKING:
    from theorykit.nfl import Learner

app = typer.Typer()

MAX_INSTANCES = 8  # the table has a row for each concept

_STATEMENTS = {
    "concepts_given_n": "1. E[E | c, n] over concepts",
    "concepts_given_data": "2. E[E | c, D] over concepts",
    "priors_given_n": "3. E[E | n] over priors",
    "priors_given_data": "4. E[E | D] over priors",
}


class Ready(StrEnum):
    """The ready learners."""

    CONSTANT_0 = "constant-0"
    CONSTANT_1 = "constant-1"
    MAJORITY = "majority"
    ANTI_MAJORITY = "anti-majority"
    NEAREST_NEIGHBOUR = "nearest-neighbour"
    MEMORISER = "memoriser"
    RANDOM = "random"


_USUAL = (
    Ready.CONSTANT_0,
    Ready.MAJORITY,
    Ready.ANTI_MAJORITY,
    Ready.NEAREST_NEIGHBOUR,
    Ready.RANDOM,
)


@app.command()
def nfl(
    learner: Annotated[
        list[Ready] | None, typer.Option(help="A learner to compare. Repeat it for more.")
    ] = None,
    instances: Annotated[
        int | None, typer.Option(min=1, help="How many equally likely instances; 3 by default.")
    ] = None,
    sampling: Annotated[
        str | None, typer.Option(help="Each instance's probability, as in 1/2,1/4,1/4.")
    ] = None,
    train: Annotated[str, typer.Option(help="The training instances, as in 0,2.")] = "0",
    labels: Annotated[
        str | None, typer.Option(help="Their labels, for statements 2 and 4; all 1 by default.")
    ] = None,
    n: Annotated[
        int | None, typer.Option("--n", "-n", help="Draws, for statements 1 and 3; as in --train.")
    ] = None,
    prior: Annotated[
        str | None, typer.Option(help="Also average under this prior, as in 000=1/2,111=1/2.")
    ] = None,
    costs: Annotated[
        str, typer.Option(help="The costs of a false positive and of a false negative.")
    ] = "1,1",
    count_training: Annotated[
        bool, typer.Option("--count-training", help="Count errors on training points too.")
    ] = False,
    derive: Annotated[
        bool, typer.Option("--derive", help="Prove statement 4 with a symbolic prior.")
    ] = False,
    output: FormatOption = Format.TEXT,
) -> None:
    """Show No Free Lunch exactly: each learner's error on every concept, and the averages."""
    from theorykit import nfl as theorem

    chances, points = _sampling(instances, sampling), _integers(train, "--train")
    seen = [1] * len(points) if labels is None else _integers(labels, "--labels")
    if len(cost := _items(costs)) != 2:
        raise InputError(f"--costs is {costs!r}; give two numbers, such as 1,5")
    rules: dict[str, Any] = {"loss": ((0, cost[0]), (cost[1], 0))}
    rules["off_training"] = not count_training
    weights = None if prior is None else _prior(prior)

    results: dict[str, dict[str, Any]] = {}
    for name in learner or _USUAL:
        learn = _learner(name, len(chances))
        errors = theorem.symbolic_error(learn, chances, points, **rules)
        results[name] = result = {
            "errors": {"".join(map(str, c)): error for c, error in errors.errors.items()},
            "mean": errors.mean_over_priors(),
            "prior_mean": None if weights is None else errors.at(weights),
            "averages": asdict(theorem.averages(learn, chances, points, seen, n=n, **rules)),
        }
        if derive:
            posterior = theorem.symbolic_error(learn, chances, points, seen, **rules)
            proof = posterior.prove_mean()
            result["derivation"] = {
                "error": str(posterior.formula()),
                "claim": str(proof.claim),
                "verdict": str(proof.verdict),
            }
    report = {
        "version": 1,
        "sampling": chances,
        "train": points,
        "labels": seen,
        "n": len(points) if n is None else n,
        "off_training": not count_training,
        "learners": results,
        "ties": {k: len({r["averages"][k] for r in results.values()}) == 1 for k in _STATEMENTS},
    }
    (say_json if output is Format.JSON else _say_report)(_spelled(report))


def _say_report(report: Mapping[str, Any]) -> None:
    results = report["learners"].values()
    where = "off the training set" if report["off_training"] else "over all instances"
    say(f"Expected error {where}, after training on instances {report['train']}.\n")
    rows = [[c, *(r["errors"][c] for r in results)] for c in next(iter(results))["errors"]]
    rows.append(["mean", *(r["mean"] for r in results)])
    if all(r["prior_mean"] is not None for r in results):
        rows.append(["under the prior", *(r["prior_mean"] for r in results)])
    say_table(["concept", *report["learners"]], rows)

    data = list(zip(report["train"], report["labels"], strict=True))
    say(f"\nThe four statements, with n = {report['n']} and D = {data}.\n")
    rows = [
        [title, *(r["averages"][key] for r in results), "yes" if report["ties"][key] else "no"]
        for key, title in _STATEMENTS.items()
    ]
    say_table(["average", *report["learners"], "tie"], rows)

    for name, result in report["learners"].items():
        if steps := result.get("derivation"):
            say(f"\n{name}, under any prior p:\n  E[E | D] = {steps['error']}")
            say("Swapping an unseen label keeps the mean over priors. Averaged over all swaps:")
            say(f"  {steps['claim']}  ({steps['verdict']})")


def _learner(name: Ready, size: int) -> Learner:
    from theorykit.nfl import learners

    return {
        Ready.CONSTANT_0: learners.constant(size, 0),
        Ready.CONSTANT_1: learners.constant(size, 1),
        Ready.MAJORITY: learners.majority(size),
        Ready.ANTI_MAJORITY: learners.anti_majority(size),
        Ready.NEAREST_NEIGHBOUR: learners.nearest_neighbour(size),
        Ready.MEMORISER: learners.memoriser(size),
        Ready.RANDOM: learners.random_guess(size),
    }[name]


def _sampling(instances: int | None, sampling: str | None) -> tuple[Fraction, ...]:
    from theorykit.nfl.world import as_chances

    size = (instances or 3) if sampling is None else len(_items(sampling))
    if instances not in (None, size):
        raise InputError(f"--sampling has {size} probabilities; drop --instances {instances}")
    if size > MAX_INSTANCES:
        raise LimitError(
            f"{size} instances make a table of 2^{size} concepts; use at most {MAX_INSTANCES}"
        )
    if sampling is None:
        return (Fraction(1, size),) * size
    return as_chances(_items(sampling), "--sampling")


def _prior(text: str) -> dict[tuple[int, ...], str]:
    prior: dict[tuple[int, ...], str] = {}
    for item in _items(text):
        name, _, chance = (part.strip() for part in item.partition("="))
        if not chance or not name or name.strip("01"):
            raise InputError(f"--prior holds {item!r}; write a concept and its chance: 011=1/2")
        if (concept := tuple(map(int, name))) in prior:
            raise InputError(f"--prior lists {name} twice; give each concept once")
        prior[concept] = chance
    return prior


def _integers(text: str, option: str) -> list[int]:
    try:
        return [int(item) for item in _items(text)]
    except ValueError:
        raise InputError(f"{option} is {text!r}; give whole numbers with commas between") from None


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",")] if text.strip() else []


def _spelled(value: Any) -> Any:
    """The value with each Fraction as text, which is how JSON keeps it exact."""
    if isinstance(value, Mapping):
        return {str(key): _spelled(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [_spelled(item) for item in value]
    return str(value) if isinstance(value, Fraction) else value
