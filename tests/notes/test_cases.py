"""Small notes with their right verdicts, model-labelled."""

import json
from pathlib import Path

import pytest

FLAGS = {"suspect", "refuted", "undefined", "vacuous"}
CHECKED = {"proved", "conditional", "tested"}
ALLOWED = {
    "proved": {"proved"},
    "derived": {"proved", "conditional"},
    "checked": CHECKED,
    "flagged": FLAGS,
    "quiet": {"none", "skipped", "conditional"},
    "unflagged": {"none", "skipped", "unknown", *CHECKED},
    "unproved": {"none", "skipped", "unknown", "conditional", *FLAGS},
}
GRAVEST_FIRST = [*sorted(FLAGS), "unknown", "tested", "conditional", "proved", "skipped"]
CASES = {
    f"{path.stem}-{case['id']}": case
    for path in sorted(Path(__file__).with_name("cases").glob("*.jsonl"))
    for case in map(json.loads, path.read_text("utf-8").splitlines())
}
#: These may be skipped, but like all the others are never proved or flagged wrongly.
BEYOND_REACH = {
    "series-dots",
    "sum-cauchy-schwarz",
}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_each_line_gets_its_verdict(check, case):
    findings = check(case["text"], f"notes{case['suffix']}")
    for want in case["expect"]:
        found = {finding.verdict for finding in findings if finding.line == want["line"]}
        allowed = ALLOWED[want["verdict"]] | ({"skipped"} if case["id"] in BEYOND_REACH else set())
        assert next((v for v in GRAVEST_FIRST if v in found), "none") in allowed
