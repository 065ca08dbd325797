"""Runs jobs in turn, or spreads them over processes."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from importlib import import_module
from signal import SIG_DFL, SIGINT, signal
from typing import TYPE_CHECKING, TypeAlias

from theorykit.errors import TheorykitError
from theorykit.notes.running import cache
from theorykit.notes.running.jobs import Checked, Job

if TYPE_CHECKING:
    from multiprocessing.sharedctypes import SynchronizedArray

_WORTH_A_PROCESS = 8_000  # bytes of notes, which take longer to check than a process to start

#: In a worker: for each document that is split, how many of its parts have been claimed.
_claimed: SynchronizedArray[int]

_Outcomes: TypeAlias = Iterator[tuple[Job, Checked]]


def run_all(
    jobs: Sequence[Job], processes: int, progress: Callable[[int, int], None]
) -> list[Checked]:
    """Return the outcome of each job. `progress` is told the work done and the work in all."""
    done = {job: Checked(job.path, job.current.report) for job in jobs if job.current}
    sizes = {job: job.size for job in jobs if job not in done}
    total, finished = sum(sizes.values()), 0
    processes = min(processes, total // _WORTH_A_PROCESS)
    with _in_parallel(sizes, processes) if processes > 1 else _in_turn(sizes) as outcomes:
        progress(0, total)  # only now, since a bar's thread must not be forked
        for job, checked in outcomes:
            done[job], finished = checked, finished + sizes[job]
            progress(finished, total)
    if any(job.uses_cache for job in sizes):
        cache.prune()
    return [done[job] for job in jobs]


@contextmanager
def _in_turn(jobs: Iterable[Job]) -> Iterator[_Outcomes]:
    yield ((job, job.run()) for job in jobs)


@contextmanager
def _in_parallel(sizes: dict[Job, int], processes: int) -> Iterator[_Outcomes]:
    """Start the jobs, the largest first, and give each with its outcome as it ends.

    A document that is more than one process's share is first split among them all: each
    goes through it in order, and takes the next part that no other has taken.
    """
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
    from multiprocessing import Array

    import_module("theorykit.notes.running.judging")  # once, where processes are forked
    jobs, share = sorted(sizes, key=lambda job: -sizes[job]), sum(sizes.values()) / processes
    large = [job for job in jobs if sizes[job] > 1.5 * share]
    unloaded = {job: replace(job) for job in jobs}  # a tree is quicker to load than to send
    pool = ProcessPoolExecutor(
        processes, initializer=_start_worker, initargs=(Array("i", len(large)),)
    )

    def outcomes() -> _Outcomes:
        for job, parts in shares.items():
            futures[pool.submit(unloaded[job].run, [part.result() for part in parts])] = job
        for future in as_completed(futures):
            yield futures[future], future.result()

    try:
        shares = {
            job: [pool.submit(unloaded[job].answer, partial(_claim, n)) for _ in range(processes)]
            for n, job in enumerate(large)
        }
        futures = {pool.submit(unloaded[job].run): job for job in jobs if job not in shares}
        yield outcomes()
    except BrokenExecutor:
        raise TheorykitError("a process was killed, perhaps for memory; try --jobs 1") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _claim(document: int, part: int) -> bool:
    with _claimed.get_lock():
        if is_free := _claimed[document] <= part:
            _claimed[document] = part + 1
    return is_free


def _start_worker(claimed: SynchronizedArray[int]) -> None:
    """Make this worker end at Ctrl-C, and as soon as the process that started it is gone."""
    from multiprocessing import parent_process
    from threading import Thread

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    global _claimed
    _claimed = claimed
    signal(SIGINT, SIG_DFL)
    Thread(target=watch, daemon=True).start()
