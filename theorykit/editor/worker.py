"""A process that does one job at a time, and that drops a job as soon as nobody waits for it.

A job is asked to stop, and does so at its next checkpoint. If a slow formula keeps it from that,
the process is killed and another takes its place. No thread can be stopped like that.
"""

from __future__ import annotations

import asyncio
import math
import multiprocessing
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from signal import SIG_IGN, SIGINT, signal
from threading import Event, Thread
from typing import Any, TypeVar, cast

from theorykit.errors import TheorykitError
from theorykit.notes.finding import own_fault

T = TypeVar("T")

_GRACE = 0.3  # seconds that a job has to stop by itself
_TICK = 0.01  # seconds between looks at whether a job is still wanted
_OVERRUN = 75  # the exit status of a process whose job has used up its allowance


class OverrunError(TheorykitError):
    """A job took longer than it had allowed itself."""


class _Stale(BaseException):
    """The job is no longer wanted. `except Exception` does not swallow this."""


class Caller:
    """A job's line to the server."""

    def __init__(self, connection: Connection) -> None:
        self._connection, self._deadline = connection, math.inf
        Thread(target=self._watch, daemon=True).start()

    def allow(self, seconds: float) -> None:
        """Give the job this much more processor time, which a busy machine does not shorten."""
        self._deadline = time.process_time() + seconds

    def checkpoint(self) -> None:
        """End the job here, if it is no longer wanted."""
        if self._connection.poll():
            raise _Stale

    def tell(self, news: object) -> None:
        """Send news, which arrives even if the job is dropped later."""
        self._connection.send(("news", news))

    def _watch(self) -> None:
        while time.process_time() < self._deadline:
            time.sleep(_GRACE)
        os._exit(_OVERRUN)


class Worker:
    """Runs jobs in a process of its own, which starts at once by importing a module."""

    def __init__(self, module: str) -> None:
        self._module, self._thread, self._is_closed = module, ThreadPoolExecutor(1), False
        self._start()

    async def run(
        self, job: Callable[[Caller], T], hear: Callable[[Any], None] = lambda _: None
    ) -> T:
        """Return the result of a job, which must pickle. `hear` gets its news, on another thread.

        Cancelling this drops the job. If the job or its process fails, `TheorykitError` is raised.
        """
        is_dropped = Event()
        try:
            running = self._thread.submit(self._exchange, job, hear, is_dropped)
            return cast(T, await asyncio.wrap_future(running))
        finally:
            is_dropped.set()

    def close(self) -> None:
        """End the process."""
        self._is_closed = True
        self._process.kill()
        self._thread.shutdown(cancel_futures=True)

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._connection, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, self._module), daemon=True)
        self._process.start()
        self._is_ready = False
        theirs.close()

    def _exchange(self, job: object, hear: Callable[[Any], None], is_dropped: Event) -> object:
        try:
            self._is_ready = self._is_ready or self._connection.recv()
            self._connection.send(job)
            kind, value = self._reply(hear, is_dropped)
        except (EOFError, OSError):  # which a timeout is too
            self._process.kill()
            self._process.join()
            fault = OverrunError if self._process.exitcode == _OVERRUN else TheorykitError
            if not self._is_closed:
                self._start()
            raise fault("the process that checks it has ended") from None
        if kind == "failed":
            raise TheorykitError(value)
        return value

    def _reply(self, hear: Callable[[Any], None], is_dropped: Event) -> tuple[str, Any]:
        deadline = None
        while deadline is None or time.monotonic() < deadline:
            if deadline is None and is_dropped.is_set():
                self._connection.send(None)
                deadline = time.monotonic() + _GRACE
            if self._connection.poll(_TICK):
                kind, value = self._connection.recv()
                if kind != "news":
                    return kind, value
                hear(value)
        raise TimeoutError


def _serve(connection: Connection, module: str) -> None:
    """Do each job that comes, until the server is gone. None asks the present job to stop."""
    signal(SIGINT, SIG_IGN)
    import_module(module)
    caller = Caller(connection)
    with suppress(EOFError, OSError):
        connection.send(True)
        while True:
            if job := connection.recv():
                try:
                    connection.send(("done", job(caller)))
                except TheorykitError as error:
                    connection.send(("failed", str(error)))
                except _Stale:
                    connection.send(("done", None))
                except Exception as error:  # half-typed text must not end the session
                    connection.send(("failed", own_fault(error)))
                caller.allow(math.inf)
