"""Each check flags its own wrong example, and leaves its right one alone."""

import pytest

from theorykit.notes.checks import CHECKS

each = pytest.mark.parametrize("rule", CHECKS.values(), ids=CHECKS)


@each
def test_the_wrong_example_is_flagged_with_its_code(check, rule):
    assert [finding.code for finding in check(rule.wrong) if finding.code] == [rule.code]


@each
def test_the_right_example_is_not_flagged(codes, rule):
    assert codes(rule.right) == []


@each
def test_an_ignored_check_is_silent(check, rule):
    assert rule.code not in {f.code for f in check(rule.wrong, ignore=frozenset([rule.code]))}
