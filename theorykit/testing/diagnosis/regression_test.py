"""Writing the test that reproduces a finding."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from textwrap import indent

from theorykit.targets import Function, is_file, split
from theorykit.testing.reference import spelled
from theorykit.testing.running.trials import Bench, Fault, Trial

_IMPORTS = {
    "np.": "import numpy as np",
    "pytest.": "import pytest",
    "testing.": "from theorykit import testing",
}


@dataclass(frozen=True)
class Subject:
    """The function under test, as source code refers to it."""

    target: str | Function
    keywords: Mapping[str, object]
    reference: Subject | None = None

    @property
    def title(self) -> str:
        """The target as it was given, or the function's own name."""
        if isinstance(self.target, str):
            return self.target
        return str(getattr(self.target, "__name__", type(self.target).__name__))

    @property
    def name(self) -> str:
        """The expression for the function, once `preamble` has run."""
        if not isinstance(self.target, str):
            return self.title if self.title.isidentifier() else "function"
        home, name = split(self.target)
        return name.rpartition(".")[2] if is_file(home) else name

    @property
    def argument(self) -> str:
        """The expression that gives it to `audit`."""
        return repr(self.target) if isinstance(self.target, str) else self.name

    @property
    def preamble(self) -> str:
        """The line that brings the function in. One given as an object is taken to be in scope."""
        if not isinstance(self.target, str):
            return ""
        home, name = split(self.target)
        if is_file(home):
            return f"{self.name} = testing.load({self.target!r})"
        return f"from {home} import {name.partition('.')[0]}"


def write_test(subject: Subject, bench: Bench, trial: Trial, fault: Fault, law: str, n: int) -> str:
    """Return a module with one pytest test, numbered `n`, that fails on this trial."""
    metric, second = bench.metric, bench.metric.second
    keywords = "".join(f", {key}={_literal(value)}" for key, value in subject.keywords.items())
    weights = trial.case.weight_name
    keywords += f", {weights}={weights}" * bool(weights)
    result = f"{subject.name}(y_true, {second}{keywords})"
    given = f", keywords={_literal(dict(subject.keywords))}" if subject.keywords else ""
    target = subject.argument
    body, preamble = trial.case.source(second), subject.preamble
    if law == "repeatable":
        beta = f", beta={str(metric.beta)!r}" if metric.beta else ""
        given += f", weights={weights!r}" * bool(weights)
        given += f", classes={metric.classes}" * bool(metric.classes)
        given += f", reference={subject.reference.argument}" if subject.reference else ""
        body, preamble = [f"testing.assert_correct({target}, {metric.name!r}{beta}{given})"], ""
    elif trial.outcome.fatal and isinstance(subject.target, str):
        given = f", keywords=dict({keywords[2:]})" if weights else given
        body += [f"testing.laws.terminates({target}, y_true, {second}{given})"]
        preamble = ""
    elif fault is Fault.CHANGED:
        arrays = ["y_true", second, *[weights] * bool(weights)]
        body += [f"before = {', '.join(f'{array}.copy()' for array in arrays)}"]
        body += _guarded(result, "pass") if trial.outcome.ending == "raised" else [result]
        body += [
            f"for old, new in zip(before, ({', '.join(arrays)})):",
            "    assert (old.shape, old.tobytes()) == (new.shape, new.tobytes())",
        ]
    elif trial.expected is None:
        body += _guarded(f"value = {result}", "return")
        body += ["assert not np.isfinite(np.float64(value))"]
    else:
        value, tolerance = (
            spelled(trial.expected).replace("/", " / ").replace("inf", "np.inf"),
            bench.tolerance,
        )
        if fault is not Fault.ROUNDING:
            value = f"pytest.approx({value}, rel={tolerance!r}, abs={tolerance!r})"
        if fault is not Fault.NOT_A_NUMBER:
            result = f"np.float64({result})"  # a float32 would be compared as a float32
        body += [f"assert {result} == {value}"]
    name = re.sub(r"\W", "_", f"test_{subject.name}_{law}_{n}")
    test = f"def {name}():\n" + indent("\n".join(body), "    ")
    used = re.findall(r"(?<![\w.])\w+\.", f"{preamble}\n{test}")
    imports = [line for prefix, line in _IMPORTS.items() if prefix in used]
    return "\n".join([*imports, *filter(None, [preamble]), "", test, ""])


def _guarded(statement: str, otherwise: str) -> list[str]:
    return ["try:", f"    {statement}", "except Exception:", f"    {otherwise}"]


def _literal(value: object) -> str:
    """Return the source of a keyword argument. Unlike `repr`, it is valid for NaN.

    >>> _literal({"zero_division": float("nan")})
    "{'zero_division': float('nan')}"
    """
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {_literal(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_literal, value)) + "]"
    text = repr(value)
    return f"float({text!r})" if text in ("nan", "inf", "-inf") else text
