"""Findings in words."""

from theorykit.notes.finding import Finding, Kind, Outcome
from theorykit.notes.running import wording
from theorykit.notes.running.report import Report


def finding(verdict, **fields):
    return Finding("a.md", 1, None, 1, 1, 6, "a = b", "a = b", Outcome(verdict), "so", **fields)


def test_conditional_and_tested_steps_are_counted_only_if_there_are_some():
    proved = Report((finding("proved"), finding("skipped", kind=Kind.CONDITION)))
    assert proved.text() == "1 proved, 0 flagged, 0 skipped; also read 1 condition"
    checked = Report((finding("tested"), finding("conditional"), finding("tested")))
    assert checked.text() == "0 proved, 1 conditional, 2 tested, 0 flagged, 0 skipped"
    assert checked.flagged == ()
    assert checked.passes(strict=True)


def test_a_step_says_what_it_assumes_or_why_it_was_skipped():
    steps = finding("conditional", assumes=("a > 0", "line 3")), finding("skipped", cause="unread")
    text = Report(steps).text(verbose=True)
    assert "  assumes: a > 0; line 3\n" in text
    assert "  cause: unread\n" in text


def test_a_fix_that_is_not_safe_is_only_suggested():
    assert wording.details(finding("suspect", fix="a = a", fix_is_safe=True))["fix"] == "a = a"
    assert wording.details(finding("suspect", fix="a = a"))["suggested fix"] == "a = a"
