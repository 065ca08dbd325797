"""Runs the examples in README.md and docs/, and rewrites their output on request.

    pytest tests/docs                                      check every page
    python -m tests.docs.transcripts [PAGE...]             check some pages
    python -m tests.docs.transcripts --rewrite [PAGE...]   paste in the real output

A page's examples run in order, in one namespace, in a temporary copy of the checkout. `pycon`
fences are doctests, `console` fences are `$ command` lines with their output (both streams), and
`python` fences are run silently. Output must match exactly, apart from trailing space, and from
lines of `...`, each of which stands for any lines. `--rewrite` keeps those lines, and does not
paste in an error unless the example shows one already (a line `error:`, or a traceback's first).
Read the diff afterwards: it makes whatever the code prints the right answer.

`sh` fences hold installation and long runs; the tests list them as skipped.
"""

# ruff: noqa: T201

import argparse
import contextlib
import difflib
import doctest
import io
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import traceback
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from markdown_it import MarkdownIt

from theorykit.cli.main import main

ROOT = Path(__file__).parents[2]
COPIED = ("README.md", "mkdocs.yml", "pyproject.toml", "docs", "tests")
#: Fences that hold no example to run. The site's build runs `theorykit` fences.
INERT = {"", "text", "json", "yaml", "toml", "csv", "markdown", "latex", "tex", "theorykit", "sh"}
INERT |= {"rst", "lua"}
TRACEBACK = "Traceback (most recent call last):"


@dataclass(frozen=True)
class Example:
    language: str
    source: str
    expected: tuple[str, ...]
    line: int  # of the first line of output, from 0
    margin: str = ""


@dataclass(frozen=True)
class Failure:
    example: Example
    actual: tuple[str, ...]
    crashed: bool

    def report(self, page):
        diff = difflib.unified_diff(self.example.expected, self.actual, lineterm="")
        return "\n".join([f"{page}:{self.example.line}: {self.example.source}", *list(diff)[2:]])


def pages():
    return [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def fences(text):
    """The language, the lines and the first line's number of each block of code."""
    for token in MarkdownIt().parse(text):
        if token.type in ("fence", "code_block"):
            language = token.info.partition(" ")[0]
            yield language, token.content.splitlines(), token.map[0] + (token.type == "fence")


def examples(text):
    """Every example of a page. A block that would be passed over unnoticed is an error."""
    page = text.split("\n")
    for language, lines, start in fences(text):
        margin = re.match(r"[ >]*", page[start - 1])[0]
        if language in ("pycon", "console"):
            yield from _transcript(language, lines, start, margin)
        elif language == "python":
            yield Example(language, "\n".join(lines), (), start)
        elif language not in INERT:
            raise ValueError(f"line {start}: nothing runs a {language} fence")
        elif language != "markdown" and any(x.startswith((">>> ", "$ ")) for x in lines):
            raise ValueError(f"line {start}: put this transcript in a pycon or console fence")


def _transcript(language, lines, start, margin):
    prompt = ">>> " if language == "pycon" else "$ "
    firsts = [i for i, line in enumerate(lines) if line.startswith(prompt)]
    if firsts[:1] != [0]:
        raise ValueError(f"line {start + 1}: a {language} fence begins with {prompt!r}")
    for first, stop in zip(firsts, [*firsts[1:], len(lines)], strict=True):
        if language == "pycon":
            source = doctest.DocTestParser().get_examples("\n".join(lines[first:stop]))[0].source
            end = first + source.count("\n")
            end += lines[end : end + 1] == ["..."] and end > first + 1  # closes a block
        else:
            end = next(i for i in range(first, stop) if not lines[i].endswith("\\")) + 1
            source = "\n".join(lines[first:end])[len(prompt) :]
        expected = ["" if line == "<BLANKLINE>" else line for line in lines[end:stop]]
        yield Example(language, source.rstrip(), _tidy(expected), start + end, margin)


def _tidy(lines):
    return tuple("\n".join(line.rstrip() for line in lines).rstrip().splitlines())


def matches(expected, actual):
    pattern = "".join(
        r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line) + "\n" for line in expected
    )
    return re.fullmatch(pattern, "".join(line + "\n" for line in actual)) is not None


class Session:
    """What a page's examples share. Each method prints, and says whether something crashed."""

    def __init__(self):
        self.namespace = {"__name__": "__main__"}
        self.status = 0

    def python(self, example):
        mode = "single" if example.language == "pycon" else "exec"
        try:
            with mock.patch.object(sys, "displayhook", sys.__displayhook__):
                exec(compile(example.source + "\n", "<example>", mode), self.namespace)
        except Exception as error:
            print(TRACEBACK, "".join(traceback.format_exception_only(error)), sep="\n")
            return TRACEBACK not in example.expected
        return False

    pycon = python

    def console(self, example):
        command = example.source.replace("\\\n", "")
        unquoted = re.sub(r"""'[^']*'|"[^"$`]*\"""", "", command)
        if command.startswith("theorykit ") and not re.search(r"[|&;<>()$`*?]", unquoted):
            try:
                main(shlex.split(command, comments=True)[1:])
            except SystemExit as stop:
                self.status = stop.code or 0
            except Exception:
                traceback.print_exc()
                return True
        else:
            done = subprocess.run(
                ["bash", "-o", "pipefail", "-c", f"(exit {self.status})\n{command}"],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                timeout=120,
            )
            print(done.stdout, end="")
            self.status = done.returncode
        is_shown = any("error" in line.lower() for line in example.expected)
        if self.status in (0, 1) or is_shown:
            return False
        print(f"[exit status {self.status}]")
        return True


@contextlib.contextmanager
def _in_a_copy():
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    with tempfile.TemporaryDirectory() as copy:
        for source in filter(Path.exists, (ROOT / name for name in COPIED)):
            if source.is_dir():
                ignore = shutil.ignore_patterns("__pycache__")
                shutil.copytree(source, Path(copy, source.name), ignore=ignore)
            else:
                shutil.copy(source, copy)
        with contextlib.chdir(copy), mock.patch.dict(os.environ, PATH=path, COLUMNS="100"):
            yield


def failures(text):
    """Run a page, and return the examples that do not do what it shows."""
    session, found = Session(), []
    with _in_a_copy():
        for example in examples(text):
            with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(out):
                crashed = getattr(session, example.language)(example)
            actual = _tidy(out.getvalue().splitlines())
            if crashed or not (example.language == "python" or matches(example.expected, actual)):
                found.append(Failure(example, actual, crashed))
    return found


def rewritten(text, found):
    """The page with the real output in place of what failed."""
    lines = text.split("\n")
    for failure in reversed(found):
        if not failure.crashed:
            example = failure.example
            blank = "<BLANKLINE>" if example.language == "pycon" else ""
            output = _elided(example.expected, failure.actual)
            lines[example.line : example.line + len(example.expected)] = [
                (example.margin + (line or blank)).rstrip() for line in output
            ]
    return "\n".join(lines)


def _elided(expected, actual):
    """The actual lines, with `...` about where the expected lines have it."""
    matcher = difflib.SequenceMatcher(None, expected, actual, autojunk=False)
    for _, i, j, k, m in matcher.get_opcodes():
        old, new = expected[i:j], actual[k:m]
        gaps = [place for place, line in enumerate(old) if line.strip() == "..."]
        if gaps:
            head = new[: gaps[0]]
            kept = max(len(head), len(new) - (len(old) - 1 - gaps[-1]))
            new = (*head, old[gaps[0]], *new[kept:])
        yield from new


def run(arguments=None):
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--rewrite", action="store_true")
    parser.add_argument("pages", nargs="*", type=Path)
    options = parser.parse_args(arguments)
    status = 0
    for page in options.pages or pages():
        text = page.read_text(encoding="utf-8")
        found = failures(text)
        for failure in found:
            print(failure.report(page), end="\n\n")
            status |= failure.crashed or not options.rewrite
        if options.rewrite and found:
            if page.read_text(encoding="utf-8") != text:
                sys.exit(f"{page} was edited meanwhile; run this again")
            page.write_text(rewritten(text, found), encoding="utf-8")
    return status


if __name__ == "__main__":
    sys.exit(run())
