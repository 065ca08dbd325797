"""A worker drops a job that nobody waits for, and outlives one that fails."""

import asyncio
from threading import Event

import pytest

from tests.editor import slow_jobs
from theorykit.editor import worker as workers
from theorykit.errors import TheorykitError


@pytest.fixture
def worker():
    worker = workers.Worker(slow_jobs.__name__)
    yield worker
    worker.close()


def survives_dropping(worker, job):
    """Return whether the same process takes the next job, after one is dropped."""

    async def drop():
        before, started = await worker.run(slow_jobs.identify), Event()
        running = asyncio.ensure_future(worker.run(job, lambda news: started.set()))
        assert await asyncio.to_thread(started.wait, 60)
        running.cancel()
        return before == await asyncio.wait_for(worker.run(slow_jobs.identify), 60)

    return asyncio.run(drop())


def test_a_dropped_job_stops_at_its_checkpoint(worker, monkeypatch):
    monkeypatch.setattr(workers, "_GRACE", 50)
    assert survives_dropping(worker, slow_jobs.stop_when_asked)


def test_a_dropped_job_that_does_not_stop_is_killed(worker):
    assert not survives_dropping(worker, slow_jobs.never_stop)


@pytest.mark.parametrize(("job", "said"), [(slow_jobs.fail, "Zero"), (slow_jobs.crash, "ended")])
def test_a_job_that_fails_is_an_error_and_the_next_one_runs(worker, job, said):
    with pytest.raises(TheorykitError, match=said):
        asyncio.run(worker.run(job))
    assert asyncio.run(worker.run(slow_jobs.identify))
