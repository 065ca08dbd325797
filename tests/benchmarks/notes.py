"""Times `theorykit check` beside another installation of it, and the language server.

    python -m tests.benchmarks.notes FOLDER... --beside OTHER --links --scaling 5 --edit FILE

The times are CPU seconds; the server's run from an edit to its diagnostics. It needs Linux.
The chapters are generated. Each formula has its own constants, so that no answer is used twice.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from tests.editor.client import Client

COMMAND = Path(sys.executable).with_name("theorykit")
CHAPTER = 60_000  # bytes
CHECKED = ("proved", "conditional", "tested")
COLD = ("--no-cache", "--jobs", "1")
PROSE = (
    "A learner sees a sample and must choose among hypotheses that all fit it. Whether its choice "
    "does well on fresh data depends on how many there were to choose from, and on the size of "
    "the sample. The argument is the same each time: bound the chance that one poor hypothesis "
    "looks good, and then add up over all of them. Nothing is assumed about the distribution.\n\n"
)
SECTION = r"""## Bound {a}

{prose}Let $h \in H$ have risk $R(h) > {a}\epsilon$, and take $k = {b}$ folds. {prose}
$$
\begin{{aligned}}
\Pr[\text{{some bad }} h \text{{ survives}}] &\le {b} |H| (1 - \epsilon/{a})^n \\
&\le {b} |H| e^{{-\epsilon n/{a}}}
\end{{aligned}}
$$

{prose}We want $${b} e^{{-\epsilon n/{a}}} \le \delta$$ Hence
$$n \ge \frac{{{a}}}{{\epsilon}} \ln \frac{{{b}}}{{\delta}}$$

{prose}With $S = \{{x_1, \dots, x_{{{a}}}\}}$ and $\hat R(h) = \frac1n \sum_i \ell(h, x_i)$ we find
$$R(h) \le \hat R(h) + \sqrt{{\frac{{\ln({b}/\delta)}}{{2n}}}}$$

{prose}On the test set, $TPR = \frac{{{a}}}{{{a} + {b}}} = {rate:.2f}$. {prose}"""


def chapter(size):
    rng, text = random.Random(0), ""
    while len(text) < size:
        a, b = rng.randint(2, 999), rng.randint(2, 999)
        text += SECTION.format(a=a, b=b, rate=a / (a + b), prose=PROSE)
    return text


class Run(NamedTuple):
    seconds: float
    megabytes: int
    checked: int


def run(title, command, path, *options):
    """Print and return what one check takes, and how many links it checks."""
    arguments = [command, "check", path, "--format", "json", *options]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        results = json.loads(process.stdout.read())["results"]
        _, _, usage = os.wait4(process.pid, 0)
    checked = sum(result["verdict"] in CHECKED for result in results)
    found = Run(usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024, checked)
    print(f"{title}: {found.seconds:.2f} s, {found.megabytes} MB, {checked} checked", flush=True)
    return found


def speed(folders, beside):
    """Check each folder from cold on one core, by turns with the other command, and then again."""
    runs = defaultdict(list)
    for notes in folders:  # the first run fills the cache
        runs["cold"].append(run(f"{notes.name}, cold", COMMAND, notes, "--jobs", "1"))
        runs["unchanged"].append(run("  unchanged", COMMAND, notes))
        if beside:
            runs["the other"].append(run("  the other", beside, notes, *COLD))
    for title, each in runs.items():
        seconds, megabytes, checked = zip(*each, strict=True)
        print(f"in all, {title}: {sum(seconds):.1f} s, {max(megabytes)} MB, {sum(checked)} checked")


def slowest_links(folders):
    """Judge all the folders in this process, and time each link."""
    # Not at the top, since a command's peak memory counts that of the process that starts it.
    from theorykit.notes.judging import document
    from theorykit.notes.running.run import check

    times, judge = [], document._judge

    def timed(case, *arguments):
        start = time.process_time()
        judgement = judge(case, *arguments)
        times.append((time.process_time() - start, str(case.link.place)))
        return judgement

    with patch.object(document, "_judge", timed):
        check(*folders, cache=False)
    seconds = [spent for spent, _ in times]
    print(
        f"{len(times)} links: median {1000 * statistics.median(seconds):.0f} ms, "
        f"{sum(spent > 1 for spent in seconds)} over a second"
    )
    for spent, place in sorted(times, reverse=True)[:5]:
        print(f"  {spent:.2f} s at {place}")


def scaling(folder, kilobytes):
    times = []
    for size in (1000 * kilobytes, 10_000 * kilobytes):
        (folder / "chapter.md").write_text(chapter(size), "utf-8")
        times.append(run(f"{size / 1000:g} KB", COMMAND, folder / "chapter.md", *COLD).seconds)
    print(f"  ten times the text takes {times[1] / times[0]:.1f} times as long")


def with_a_line(text, n):
    """Return a text with a new line in its middle, which is wrong if `n` is odd."""
    middle = text.index("\n\n#", len(text) // 2)
    return f"{text[:middle]}\n\n$${n}(z + 1) = {n}z + {n + n % 2} = {n} + {n}z$${text[middle:]}"


def rechecking(folder, text):
    path, times = folder / "edited.md", []
    for title, n in (("a chapter, cold", 2), ("  after one line changes", 4)):
        path.write_text(with_a_line(text, n), "utf-8")
        times.append(run(title, COMMAND, path, "--jobs", "1").seconds)
    print(f"  {times[1] / times[0]:.2f} of its cold time")


def cpu_seconds(pid):
    """Return the time of a process and of its living descendants."""
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    inner = sum(cpu_seconds(child) for task in tasks for child in task.read_text().split())
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return inner + (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def latency(path, text):
    """Type a line into the middle of a text, by turns wrong and right, with new numbers."""
    times, spent = [], []
    with Client(seconds=900) as client:
        client.open(path.as_uri(), text)
        for n in range(2, 22):
            start, before = time.perf_counter(), cpu_seconds(client.process.pid)
            client.diagnostics(client.type(path.as_uri(), with_a_line(text, n)))
            times.append(time.perf_counter() - start)
            spent.append(cpu_seconds(client.process.pid) - before)
    print(
        f"an edit to {path.name}, {len(text.encode()) // 1000} KB: "
        f"median {statistics.median(spent):.2f} s, worst {max(spent):.2f} s "
        f"(wall: {statistics.median(times):.2f} s, {max(times):.2f} s)"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notes", type=Path, nargs="*", help="folders of notes")
    parser.add_argument("--links", action="store_true", help="check them again, and time each link")
    parser.add_argument("--beside", help="another theorykit command")
    parser.add_argument(
        "--scaling", type=float, metavar="KB", help="check so much, and ten times it"
    )
    parser.add_argument("--edit", type=Path, help="a Markdown chapter, of which 60 KB are edited")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["THEORYKIT_CACHE"] = f"{folder}/cache"
        if options.notes:
            speed(options.notes, options.beside)
        if options.scaling:
            scaling(Path(folder), options.scaling)
        if options.edit:
            text = options.edit.read_bytes()[:CHAPTER].decode(errors="ignore")
            rechecking(Path(folder), text)
            latency(options.edit.resolve(), text)
        if options.links:
            slowest_links(options.notes)
