"""Compares a report with an earlier one, which `--format json` wrote.

Steps are matched by their file and their text, so lines may move. A step that was edited is
matched with the most similar one that stood in its place.
"""

from __future__ import annotations

import json
import os
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import product
from pathlib import Path
from typing import NamedTuple, TypeAlias

from theorykit.errors import InputError
from theorykit.notes.finding import Finding, Outcome
from theorykit.notes.running.report import Report
from theorykit.notes.sources.files import read_bytes

_SIMILAR = 0.7  # the share of its text that a step keeps in an edit
_MAX_PAIRS = 2_500  # of old and new links in one passage, beyond which it counts as rewritten


class Link(NamedTuple):
    """What is compared of a result: its text without white space, and how it stood."""

    text: str
    is_checked: bool
    is_warning: bool

    @classmethod
    def of(cls, source: str, verdict: Outcome) -> Link:
        """Return the link with this source and verdict."""
        return cls("".join(source.split()), verdict.is_checked, verdict.is_warning)


#: The links of each file, in order.
Baseline: TypeAlias = Mapping[str, Sequence[Link]]


def read_baseline(path: Path) -> Baseline:
    """Return the links of a JSON report."""
    data, links = read_bytes(path), defaultdict(list)
    try:
        for result in json.loads(data)["results"]:
            link = Link.of(result["source"], Outcome(result["verdict"]))
            links[_file_key(result["file"])].append(link)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        fault = "is not a report of theorykit check" if data.strip() else "is empty"
        remedy = f"write it with `theorykit check PATH --format json > {path}`, without --baseline"
        raise InputError(f"the baseline {path} {fault}; {remedy}") from None
    return dict(links)


def compare(report: Report, baseline: Baseline) -> Report:
    """Return the report with its `known` warnings and its `lost` steps."""
    by_file: defaultdict[str, list[Finding]] = defaultdict(list)
    for finding in report.results:
        by_file[finding.file].append(finding)
    known, lost = [], []
    for file, findings in by_file.items():
        old = baseline.get(_file_key(file), ())
        new = [Link.of(finding.source, finding.verdict) for finding in findings]
        for now, before in sorted(_partners(old, new).items()):
            if new[now].is_warning and new[now] == old[before]:
                known.append(findings[now])
            elif old[before].is_checked and findings[now].verdict is Outcome.SKIPPED:
                lost.append(findings[now])
    return replace(report, known=tuple(known), lost=tuple(lost))


def _file_key(file: str) -> str:
    return os.path.abspath(file.replace("\\", "/"))


def _partners(old: Sequence[Link], new: Sequence[Link]) -> dict[int, int]:
    """Return, by the position of each new link that has one, the position of its old self."""
    partners: dict[int, int] = {}
    taken: set[int] = set()

    def pair(candidates: Iterable[tuple[int, int]]) -> None:
        for before, now in candidates:
            if before not in taken and now not in partners:
                partners[now] = before
                taken.add(before)

    def pair_moved(key: Callable[[Link], Hashable]) -> None:
        waiting = defaultdict(list)
        for before in sorted(set(range(len(old))) - taken, reverse=True):
            waiting[key(old[before])].append(before)
        for now, link in enumerate(new):
            if now not in partners and waiting[key(link)]:
                pair([(waiting[key(link)].pop(), now)])

    passages = SequenceMatcher(None, old, new).get_opcodes()
    for change, i, j, k, m in passages:
        if change == "equal":
            pair(zip(range(i, j), range(k, m), strict=True))
    pair_moved(lambda link: link)
    pair_moved(lambda link: link.text)
    for _, i, j, k, m in passages:
        gone = [before for before in range(i, j) if before not in taken]
        added = [now for now in range(k, m) if now not in partners]
        if len(gone) * len(added) <= _MAX_PAIRS:
            likeness = {
                (before, now): SequenceMatcher(None, old[before].text, new[now].text, False).ratio()
                for before, now in product(gone, added)
            }
            similar = (both for both in likeness if likeness[both] >= _SIMILAR)
            pair(sorted(similar, key=lambda both: -likeness[both]))
        if len(gone) == len(added):
            pair(zip(gone, added, strict=True))
    return partners
