"""The report of `theorykit check` in SARIF 2.1.0, which code scanning services read."""

from __future__ import annotations

from importlib.metadata import version
from pathlib import Path
from typing import TypeAlias
from urllib.parse import quote

from theorykit.notes.checks import CHECKS
from theorykit.notes.finding import Edit, Finding
from theorykit.notes.running import wording
from theorykit.notes.running.report import Report

_Object: TypeAlias = dict[str, object]

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_LOST = "no-longer-checked"
#: What the results that have no check's code are about.
_OTHER_RULES = {
    _LOST: "A step that the baseline had checked is now skipped.",
    "unknown": "An asserted link was neither proved nor refuted.",
}


def sarif(report: Report, strict: bool) -> _Object:
    """Return a log with one result for each flagged link and each lost step."""
    results = [(one.code or one.verdict.value, one) for one in report.flagged]
    results += [(_LOST, one) for one in report.lost]
    faults = [("error", x) for x in report.errors] + [("warning", x) for x in report.warnings]
    rules = [_rule(code) for code in sorted({code for code, _ in results})]
    invocation = {
        "executionSuccessful": not report.errors,
        "toolExecutionNotifications": [{"level": x, "message": _message(y)} for x, y in faults],
    }
    run = {
        "tool": {"driver": {"name": "theorykit", "version": version("theorykit"), "rules": rules}},
        "invocations": [invocation],
        "columnKind": "unicodeCodePoints",
        "results": [_result(code, finding, strict) for code, finding in results],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule(code: str) -> _Object:
    if check := CHECKS.get(code):
        summary, remedy = _message(check.summary), _message(check.fix)
        return {"id": code, "shortDescription": summary, "help": remedy}
    return {"id": code, "shortDescription": _message(_OTHER_RULES.get(code, code))}


def _result(code: str, finding: Finding, strict: bool) -> _Object:
    artifact = {"uri": _uri(finding.file)}
    location: _Object = {"artifactLocation": artifact}
    result: _Object = {
        "ruleId": code,
        "level": "error" if strict or finding.verdict.is_error else "warning",
        "message": _message(wording.entry(finding, is_lost=code == _LOST)),
        "locations": [{"physicalLocation": location}],
    }
    if finding.cell is None:  # a line within a notebook's cell is no line of its file
        location["region"] = _region(finding)
        if (edit := finding.edit) and finding.fix_is_safe:
            replacement = {"deletedRegion": _region(edit), "insertedContent": {"text": edit.text}}
            change = {"artifactLocation": artifact, "replacements": [replacement]}
            description = _message(f"Change to {finding.fix}")
            result["fixes"] = [{"description": description, "artifactChanges": [change]}]
    return result


def _region(span: Finding | Edit) -> _Object:
    return {
        "startLine": span.line,
        "startColumn": span.column,
        "endLine": span.end_line,
        "endColumn": span.end_column,
    }


def _uri(file: str) -> str:
    """Return a file's address: relative if it is under the working folder."""
    path = Path(file).absolute()
    if path.is_relative_to(Path.cwd()):
        return quote(path.relative_to(Path.cwd()).as_posix(), errors="surrogateescape")
    return path.as_uri()


def _message(text: str) -> _Object:
    """Return a message. A single brace would start a placeholder."""
    return {"text": text.replace("{", "{{").replace("}", "}}")}
