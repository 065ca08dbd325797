"""The audit: a function against the exact reference, on inputs chosen to break it."""

from __future__ import annotations

import time
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import Any

from theorykit.errors import InputError
from theorykit.metrics.exact import Number, fraction, shown
from theorykit.metrics.named import OF_TABLES
from theorykit.targets import Function
from theorykit.testing.diagnosis.causes import Cause, diagnose
from theorykit.testing.diagnosis.regression_test import Subject, write_test
from theorykit.testing.diagnosis.shrink import shrink
from theorykit.testing.findings import Finding, Report, Severity
from theorykit.testing.inputs.cases import Case
from theorykit.testing.reference import OWN, TOLERANCE, Metric, as_tolerance, spelled
from theorykit.testing.running.calls import Outcome, bind, call_on
from theorykit.testing.running.child import TIMEOUT, Child, as_timeout
from theorykit.testing.running.survey import Survey, survey
from theorykit.testing.running.trials import Bench, Fault, Trial

# The budget, in time limits of one call. A slow import shortens the search, down to a least length.
_SEARCH, _LEAST_SEARCH, _SHRINKING = 4.3, 2.0, 0.7
_MOST_REFUSALS = 4

# fault: severity, law, summary, mistake
_WORDS: Mapping[Fault, tuple[Severity, str, str, str | None]] = {
    Fault.CRASH: ("error", "terminates", "a crash or an exit", None),
    Fault.HANG: ("error", "terminates", "a hang", None),
    Fault.WRONG: ("error", "exact_value", "a wrong value", None),
    Fault.NOT_A_NUMBER: ("error", "exact_value", "a result that is not one number", None),
    Fault.NAN_ACCEPTED: (
        "error",
        "refuses_undefined",
        "a number for a score that is NaN",
        "NaN accepted",
    ),
    Fault.INVENTED: (
        "error",
        "refuses_undefined",
        "a number for input that has no answer",
        "a division by zero is given a value",
    ),
    Fault.CHANGED: ("error", "keeps_arguments", "a changed argument", "arguments changed in place"),
    Fault.CONVENTION: ("note", "refuses_undefined", "the declared value for no answer", None),
    Fault.CLIPPED: ("note", "exact_value", "probabilities are kept away from 0 and 1", None),
    Fault.REFUSED: ("note", "exact_value", "well-defined input is refused", None),
    Fault.ROUNDING: ("note", "exact_value", "a difference within the tolerance", None),
}


def audit(
    target: str | Function,
    metric: str,
    *,
    tolerance: float = TOLERANCE,
    seed: int = 0,
    timeout: float = TIMEOUT,
    beta: Number | None = None,
    keywords: Mapping[str, object] | None = None,
    undefined: float | None = None,
    all_dtypes: bool = False,
    weights: str | None = None,
    classes: int | None = None,
    reference: str | Function | None = None,
) -> Report:
    """Compare `target(y_true, y_score)`, or `target(y_true, y_pred)`, with the exact metric.

    Args:
        target: A function, which is called in this process; or `"package.module:function"` or
            `"file.py:function"`, which is called in a child, so that a hang or a crash is found.
        metric: `"auc"`, `"average_precision"`, `"brier_score"`, `"log_loss"`, any name of a
            confusion-matrix measure, or one of several classes, such as `"f1_macro"` or
            `"multiclass_auc"`. With a `reference`, it is what the second argument holds: `"scores"`
            or `"predictions"`.
        tolerance: The difference that is only a note. It is relative for values above 1.
        seed: Chooses the random inputs.
        timeout: Seconds for one call. The whole audit takes at most about six times as long.
        beta: The beta of `f_beta`.
        keywords: Further arguments for every call.
        undefined: The value that the function is documented to give for 0/0, which is then a note.
        all_dtypes: Also try booleans, narrow floats, and narrow, unsigned and extreme integers.
        weights: The name of the argument that takes a weight for each row.
        classes: How many; by default 2, or 3 for a metric that is only for several classes.
        reference: A function, or its name, that gives the right value in place of theorykit.

    >>> def recall(y_true, y_pred):
    ...     return (y_true & y_pred).sum() / y_pred.sum()
    >>> audit(recall, "recall").errors[0].mistake
    'it is precision, as when the arguments are swapped, or FP and FN'
    """
    measured, timeout = Metric.named(metric, beta, classes), as_timeout(timeout)
    if (measured.name in OWN) != (reference is not None):
        raise InputError("a reference goes with the metric 'scores' or 'predictions'; give both")
    if weights is not None and measured.name in OF_TABLES:
        raise InputError(f"{measured.name} takes no weights; leave them out, or give a reference")
    declared = None if undefined is None else float(fraction(undefined, "undefined"))
    subject = Subject(target, keywords or {}, None if reference is None else Subject(reference, {}))
    weight_name, tolerance = _as_weight_name(weights, subject), as_tolerance(tolerance)
    start = time.monotonic()
    with ExitStack() as stack:
        run, reset, failure = _load(subject, weight_name, timeout, stack)
        bench = Bench(run, reset, measured, tolerance, declared, weight_name)
        if failure:
            return _failed_import(subject, bench, failure)
        if subject.reference:
            bench.reference, _, failure = _load(subject.reference, weight_name, timeout, stack)
            if failure:
                raise InputError(f"the reference cannot be imported: {failure.text}")
        bench.deadline = max(start + _SEARCH * timeout, time.monotonic() + _LEAST_SEARCH * timeout)
        results = survey(bench, seed, all_dtypes, timeout)
        bench.deadline += _SHRINKING * timeout
        faults = list(_smallest_faults(bench, results))
    findings = (_finding(subject, bench, *fault, n) for n, fault in enumerate(faults, 1))
    answered = any(t.expected is not None and t.outcome.ending == "number" for t in results.trials)
    untested = results.untested
    if bench.reference_failure:
        untested += [f"inputs on which the reference failed, as with {bench.reference_failure}"]
    if reference is not None and all(trial.expected is None for trial in results.trials):
        reason = bench.reference_failure or "it gave no finite number"
        raise InputError(f"the reference answered no input ({reason}); correct it")
    name = subject.reference.title if subject.reference else measured.name
    return Report(subject.title, name, tuple(findings), tuple(untested), answered)


def assert_correct(target: str | Function, metric: str, **options: Any) -> None:
    """Fail, with the report, if `audit` finds an error or the function answers nothing.

    A pass that had to leave inputs out comes with a warning. `options` are those of `audit`.

    >>> assert_correct(lambda y_true, y_pred: (y_true == y_pred).mean(), "accuracy")
    """
    __tracebackhide__ = True  # pytest shows the caller's line
    report = audit(target, metric, **options)
    if report.errors or not report.answered:
        reason = f"is not {report.metric}" if report.errors else "refused every input"
        raise AssertionError(f"{report.target} {reason}\n\n{report.text()}")
    for what in report.untested:
        warnings.warn(f"{report.target} was not tried on {what}", stacklevel=2)


def _as_weight_name(weights: str | None, subject: Subject) -> str:
    if weights is None:
        return ""
    if not (isinstance(weights, str) and weights.isidentifier()) or weights in subject.keywords:
        raise InputError(
            f"weights is {shown(weights)}; give the name of the function's argument for them, "
            "such as 'sample_weight', and no value for it among the keywords"
        )
    return weights


def _load(
    subject: Subject, weight_name: str, timeout: float, stack: ExitStack
) -> tuple[Callable[[Case], Outcome], Callable[[], None], Outcome | None]:
    """Return how to call a function, how to make it forget, and how its import failed, if so."""
    if not isinstance(subject.target, str):
        function = bind(subject.target, subject.keywords, weight_name)
        return partial(call_on, function), lambda: None, None
    child = Child(subject.target, subject.keywords, timeout, weight_name)
    stack.callback(child.stop)
    return child.call, child.stop, child.start()


def _smallest_faults(bench: Bench, results: Survey) -> Iterator[tuple[Trial, Fault, Cause | None]]:
    """Return one shrunk trial for each fault. Hangs shrink last, as they use up the budget."""
    found = [(trial, Fault.WRONG, cause) for trial, cause in diagnose(bench, results)]
    others: list[tuple[Trial, Fault, Cause | None]] = []
    for fault in sorted(set(Fault) - {Fault.WRONG, Fault.UNJUDGED}, key=lambda fault: -fault.value):
        groups: dict[str, Trial] = {}
        showing = (trial for trial in results.trials if fault in trial.faults)
        for trial in sorted(showing, key=lambda t: (not t.case.labels, t.case.complexity)):
            groups.setdefault(_kind(trial, fault), trial)
        for kind, trial in list(groups.items())[:_MOST_REFUSALS]:
            others.append((shrink(bench, trial, partial(_is_like, fault, kind)), fault, None))
    return iter(sorted([*found, *others], key=lambda item: item[1].value))


def _kind(trial: Trial, fault: Fault) -> str:
    """Return what tells two refusals apart: the exception's type and first words."""
    words = [word for word in trial.outcome.text.split() if word.rstrip(":").isalpha()]
    return " ".join(words[:4]) if fault is Fault.REFUSED else ""


def _is_like(fault: Fault, kind: str, trial: Trial) -> bool:
    return fault in trial.faults and _kind(trial, fault) == kind


def _finding(
    subject: Subject, bench: Bench, trial: Trial, fault: Fault, cause: Cause | None, number: int
) -> Finding:
    severity, law, summary, mistake = _WORDS[fault]
    if cause:
        law, mistake = cause.law, cause.mistake
    expected, got = spelled(trial.expected), trial.outcome.text
    if fault is Fault.CHANGED:
        expected, got = "the arguments as they were given", trial.outcome.changed
    second = bench.metric.second
    return Finding(
        severity,
        law,
        summary,
        mistake,
        trial.case.as_json(second),
        expected,
        got,
        trial.outcome.warning or None,
        write_test(subject, bench, trial, fault, law, number),
        tuple(trial.case.source(second)),
    )


def _failed_import(subject: Subject, bench: Bench, outcome: Outcome) -> Report:
    fault = Fault.HANG if outcome.ending == "hang" else Fault.CRASH
    case = Case((0, 1), (0, 1), "int64", weight_name=bench.weight_name)
    if width := bench.metric.width:
        ones = tuple(float(i == j) for i in range(width) for j in range(width))
        case = replace(case, labels=tuple(range(width)), values=ones, dtype="float64", width=width)
    expected = None if subject.reference else bench.metric.exact(*case.arrays())
    trial = Trial(case, outcome, expected, frozenset({fault}))
    finding = _finding(subject, bench, trial, fault, None, 1)
    finding = replace(finding, summary=f"{finding.summary} during the import")
    untested = ("every input: the function could not be imported",)
    return Report(subject.title, bench.metric.name, (finding,), untested, answered=False)
