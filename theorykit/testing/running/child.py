"""Running the function under test in a child process, where it can hang or crash harmlessly.

The parent sends pickled requests to the child's standard input. The child replies in marked lines
of JSON on what was its standard output; whatever the function itself prints is thrown away.
"""

from __future__ import annotations

import faulthandler
import json
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO

from theorykit.errors import InputError
from theorykit.metrics.exact import fraction, shown
from theorykit.targets import load, split
from theorykit.testing.inputs.cases import Case
from theorykit.testing.running.calls import Outcome, bind, call_on, describe

TIMEOUT = 3.0  # seconds for one call
LONGEST_TIMEOUT = 3600
IMPORT_TIMEOUTS = 5  # an import may take as long as so many calls

_MARK = b"theorykit reply "
_START = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "from theorykit.testing.running.child import serve; serve()"
)


def as_timeout(value: float) -> float:
    """Check that a time limit is a number of seconds that can be waited for."""
    if not 0 < (exact := fraction(value, "timeout")) <= LONGEST_TIMEOUT:
        raise InputError(f"timeout is {shown(value)}; give seconds, above 0 and up to an hour")
    return float(exact)


class Child:
    """The process that holds a target. It starts when it is needed, and again after it is lost."""

    def __init__(
        self, target: str, keywords: Mapping[str, object], timeout: float, weight_name: str = ""
    ) -> None:
        split(target)
        self._setup, self._timeout = (target, dict(keywords), weight_name, timeout), timeout
        self._process: subprocess.Popen[bytes] | None = None
        self._replies: SimpleQueue[Outcome | None] = SimpleQueue()

    def start(self) -> Outcome | None:
        """Import the target. Gives None, or how the import hung or crashed."""
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-B", "-c", _START],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONHASHSEED": "0"},
            start_new_session=True,  # so that the processes it starts can be ended with it
        )
        self._replies = SimpleQueue()
        Thread(target=_listen, args=(self._process.stdout, self._replies), daemon=True).start()
        self._send(sys.path)
        self._send(self._setup)
        outcome = self._receive(IMPORT_TIMEOUTS * self._timeout)
        if outcome.ending == "raised":
            self.stop()
            raise InputError(outcome.text)
        return outcome if outcome.fatal else None

    def call(self, case: Case) -> Outcome:
        """Call the target on one input."""
        if self._process is None and (failure := self.start()):
            return failure
        self._send(case)
        return self._receive(self._timeout)

    def stop(self) -> None:
        """End the process, and any that it has started."""
        if (process := self._process) is None:
            return
        self._process = None
        with suppress(OSError):
            if sys.platform != "win32":
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
        with suppress(OSError):
            assert process.stdin
            process.stdin.close()

    def _send(self, request: object) -> None:
        assert self._process and self._process.stdin
        with suppress(OSError):  # the child has gone, as `_receive` will report
            self._process.stdin.write(pickle.dumps(request))
            self._process.stdin.flush()

    def _receive(self, seconds: float) -> Outcome:
        assert self._process
        try:
            outcome = self._replies.get(timeout=seconds) or _death(self._process.wait(seconds))
        except (Empty, subprocess.TimeoutExpired):
            status = self._process.poll()
            hang = Outcome("hang", f"no result after {seconds:g} s")
            outcome = hang if status is None else _death(status)
        if outcome.fatal:
            self.stop()
        return outcome


def _listen(stream: IO[bytes], replies: SimpleQueue[Outcome | None]) -> None:
    with stream:
        for line in stream:
            if _MARK in line and line.endswith(b"\n"):
                replies.put(Outcome(**json.loads(line.partition(_MARK)[2])))
    replies.put(None)


def _death(status: int) -> Outcome:
    names = {-number: number.name for number in signal.Signals}
    how = f"was ended by {names[status]}" if status in names else f"exited with status {status}"
    return Outcome("crash", f"the interpreter {how}")


def serve() -> None:
    """Return the child's main loop: import the target, then answer calls until the parent goes."""
    target, keywords, weight_name, timeout = pickle.load(sys.stdin.buffer)
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    sys.path.insert(0, os.getcwd())
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash leaves no file behind

    def reply(outcome: Outcome) -> None:
        replies.write(_MARK + json.dumps(asdict(outcome)).encode() + b"\n")

    def watch() -> None:
        # A parent that is killed cannot end a child that hangs, so the child ends itself, later.
        faulthandler.dump_traceback_later(2 * IMPORT_TIMEOUTS * timeout + 60, exit=True, file=2)

    watch()
    try:
        function = bind(load(target), keywords, weight_name)
    except InputError as error:
        if isinstance(error.__cause__, SystemExit):
            return reply(Outcome("crash", describe(error.__cause__)))
        return reply(Outcome("raised", str(error)))
    reply(Outcome("none", "ready"))
    while True:
        case = pickle.load(requests)
        watch()
        reply(call_on(function, case))
