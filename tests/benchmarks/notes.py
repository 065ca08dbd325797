"""Times `theorykit check` beside another installation of it, and the language server.

    python -m tests.benchmarks.notes FOLDER --beside OTHER_THEORYKIT --scaling 2.7 --edit FILE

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
from pathlib import Path

from tests.editor.client import Client

COMMAND = Path(sys.executable).with_name("theorykit")
CHAPTER = 60_000  # bytes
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


def run(title, command, path, *options):
    """Print and return the CPU seconds of one check."""
    start = time.perf_counter()
    arguments = [command, "check", path, "--format", "json", *options]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        summary = json.loads(process.stdout.read())["summary"]
        _, _, usage = os.wait4(process.pid, 0)
    seconds, wall = usage.ru_utime + usage.ru_stime, time.perf_counter() - start
    counts = ", ".join(f"{count} {verdict}" for verdict, count in summary.items() if count)
    print(f"{title}: {seconds:.2f} s ({wall:.2f} s wall), {usage.ru_maxrss // 1024} MB; {counts}")
    return seconds


def speed(notes, beside):
    cold = run("cold, one core", COMMAND, notes, "--jobs", "1")  # which fills the cache
    if beside:
        print(f"  {cold / run('the other', beside, notes):.2f} of the other's time")
    print(f"  {cold / run('unchanged', COMMAND, notes):.0f} times faster than cold")


def scaling(folder, kilobytes):
    times = []
    for size in (1000 * kilobytes, 10_000 * kilobytes):
        (folder / "chapter.md").write_text(chapter(size), "utf-8")
        times.append(run(f"{size / 1000:g} KB", COMMAND, folder / "chapter.md", *COLD))
    print(f"  ten times the text takes {times[1] / times[0]:.1f} times as long")


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def latency(path, text):
    """Type a line into the middle of a text, by turns wrong and right, with new numbers."""
    middle, times, spent = text.index("\n\n#", len(text) // 2), [], []
    with Client(seconds=900) as client:
        client.open(path.as_uri(), text)
        for n in range(2, 22):
            line = f"\n\n$${n}(z + 1) = {n}z + {n + n % 2} = {n} + {n}z$$"
            start, before = time.perf_counter(), cpu_seconds(client.process.pid)
            client.diagnostics(client.type(path.as_uri(), text[:middle] + line + text[middle:]))
            times.append(time.perf_counter() - start)
            spent.append(cpu_seconds(client.process.pid) - before)
    print(
        f"an edit to {path.name}, {len(text.encode()) // 1000} KB: "
        f"median {statistics.median(spent):.2f} s, worst {max(spent):.2f} s "
        f"(wall: {statistics.median(times):.2f} s, {max(times):.2f} s)"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notes", type=Path, nargs="?", help="a folder of notes")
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
            latency(
                options.edit.resolve(), options.edit.read_bytes()[:CHAPTER].decode(errors="ignore")
            )
