"""Checks files and folders: loads every document, then judges its links in order."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from theorykit.errors import InputError, TheorykitError
from theorykit.formula.plain_printer import to_plain
from theorykit.notes.asserted import judge_asserted
from theorykit.notes.decoding import decode, read_text
from theorykit.notes.documents import Document, load, notes_in
from theorykit.notes.finding import Finding, Judgement, Outcome, own_fault, skipped
from theorykit.notes.frame import Frame, conventions_with
from theorykit.notes.nearby import Nearby
from theorykit.notes.reading import Item, Role, read_document
from theorykit.notes.settings import Settings, settings_for
from theorykit.notes.unmarked import judge_unmarked
from theorykit.terms import Link

STANDARD_INPUT = Path("-")


@dataclass
class Run:
    """The links of some documents, read but not yet judged, and the faults in their files."""

    documents: list[tuple[list[Item], Settings]] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    excluded: list[Path] = field(default_factory=list)

    def __len__(self) -> int:
        return sum(len(items) for items, _ in self.documents)

    def add(self, document: Document) -> None:
        """Read a document. One with a faulty directive is not judged: its hypotheses are lost."""
        items, errors = read_document(document)
        self.errors += [*document.errors, *errors]
        if not errors:
            self.documents.append((items, document.settings))

    def findings(self) -> Iterator[Finding]:
        """Judge each link in turn."""
        for items, settings in self.documents:
            conventions = conventions_with(settings.conventions)
            for at, item in enumerate(items):
                judgement = _judge(item, conventions, Nearby(items, at))
                item.outcome, written = judgement.outcome, item.written
                yield Finding(written.place, written.text, written.read_as, judgement)


def prepare(paths: Sequence[Path], read_input: Callable[[], bytes] = bytes) -> Run:
    """Load files, the notes in folders, and for `-` standard input. A bad file stops no other."""
    run, settings_of = Run(), cache(settings_for)
    loaded: dict[Path, Document] = {}
    for path in _files(paths, run.errors):
        try:
            settings = settings_of(path.parent)
            if path == STANDARD_INPUT:
                loaded[path] = load(decode(read_input(), "<stdin>"), Path("<stdin>"), settings)
            elif settings.excludes(path):
                run.excluded.append(path)
            else:
                loaded.setdefault(path.resolve(), load(read_text(path), path, settings))
        except InputError as error:
            run.errors.append(str(error))
        except (OSError, RuntimeError) as error:  # such as a loop of symbolic links
            run.errors.append(f"{path}: cannot read it: {error}")
    # A file that another inputs is checked there, with its macros and hypotheses.
    inputs: set[Path] = set()
    for path in sorted(loaded, key=lambda path: -len(loaded[path].inputs)):
        if path not in inputs:
            inputs.update(loaded[path].inputs)
    for path, document in loaded.items():
        if path not in inputs:
            run.add(document)
    run.errors = list(dict.fromkeys(run.errors))
    return run


def _files(paths: Sequence[Path], errors: list[str]) -> Iterator[Path]:
    for path in dict.fromkeys(paths):
        if path == STANDARD_INPUT or not os.path.isdir(path):
            yield path
        elif found := list(notes_in(path, errors)):
            yield from found
        else:
            errors.append(f"{path}: there is no Markdown, LaTeX or notebook file in this folder")


def _judge(item: Item, conventions: Sequence[Link], nearby: Nearby) -> Judgement:
    if item.role is Role.SKIPPED:
        return skipped("a 'skip' directive leaves it alone")
    if item.role is Role.HYPOTHESIS:
        return skipped("a hypothesis of the statement that it stands in")
    unsettled = Outcome.UNKNOWN if item.role is Role.ASSERTED else Outcome.SKIPPED
    if item.written.link is None:
        return Judgement(unsettled, item.written.trouble)
    try:
        trailing = [written.link for written in item.trailing if written.link]
        declared = [item.scope.unfold(link) for link in (*item.scope.hypotheses, *trailing)]
        if item.role is Role.ASSERTED:
            found = judge_asserted(item, item.written.link, declared)
        else:
            found = judge_unmarked(item, item.written.link, Frame.of(declared, conventions), nearby)
    except TheorykitError as error:
        return Judgement(unsettled, str(error))
    except Exception as error:  # one formula's trouble must not end the run
        return Judgement(unsettled, own_fault(error))
    if found.outcome is unsettled:
        return found
    return replace(found, basis=(*(f"for {to_plain(link)}" for link in trailing), *found.basis))
