import operator
import os
import time
from concurrent.futures import CancelledError
from contextlib import closing
from functools import partial

import psutil
import pytest

from kuromasu import KuromasuError
from kuromasu.workers.pool import Bundle, Job, Pool, in_order
from kuromasu.workers.worker import once

FOR_EVER = partial(map, time.sleep, [0, 100])  # one item, and then none


@pytest.fixture
def pool():
    with closing(Pool(1, serving=True)) as pool:
        yield pool


def call(pool, function, *arguments):
    (value,) = pool.submit(Job(once(partial(function, *arguments))))
    return value


def test_a_job_that_fails_keeps_its_worker_and_one_that_crashes_costs_only_itself(pool):
    first = call(pool, os.getpid)
    with pytest.raises(KuromasuError, match="ZeroDivisionError"):
        call(pool, divmod, 1, 0)
    assert call(pool, os.getpid) == first
    with pytest.raises(KuromasuError, match="died"):
        call(pool, os._exit, 1)
    assert call(pool, divmod, 7, 2) == (3, 1)


def test_a_job_that_overruns_is_killed_and_keeps_what_it_gave(pool):
    worker = call(pool, os.getpid)
    items = iter(pool.submit(Job(FOR_EVER, seconds=1)))
    assert next(items) is None
    with pytest.raises(TimeoutError):
        next(items)
    assert not psutil.pid_exists(worker)


def test_a_cancelled_job_frees_its_place_and_one_that_waits_never_starts(pool, tmp_path):
    worker = call(pool, os.getpid)
    running, waiting = pool.submit(Job(FOR_EVER)), pool.submit(Job(once((tmp_path / "ran").touch)))
    next(iter(running))
    for handle in (waiting, running):
        handle.cancel()
    for handle in (waiting, running):
        with pytest.raises(CancelledError):
            list(handle)
    assert not psutil.pid_exists(worker) and not (tmp_path / "ran").exists()
    assert call(pool, divmod, 7, 2) == (3, 1)


def test_cancelling_a_job_that_has_ended_spares_its_worker(pool):
    handle = pool.submit(Job(once(os.getpid)))
    (worker,) = handle
    handle.cancel()
    assert call(pool, os.getpid) == worker


def test_a_worker_does_not_look_for_libraries_in_the_current_folder(monkeypatch):
    monkeypatch.setenv("LD_LIBRARY_PATH", f"{os.path.abspath(os.sep)}{os.pathsep}")
    with closing(Pool(1)) as pool:
        assert list(pool.submit(Job(once(partial(os.getenv, "LD_LIBRARY_PATH"))))) == [os.path.abspath(os.sep)]


def test_a_worker_that_died_while_idle_fails_no_job(pool):
    worker = psutil.Process(call(pool, os.getpid))
    worker.kill()
    while worker.status() != psutil.STATUS_ZOMBIE or worker.num_threads() > 1:
        time.sleep(0.01)
    assert call(pool, os.getpid) != worker.pid


def test_what_a_job_prints_does_not_disturb_its_replies(pool):
    assert call(pool, os.write, 1, b"noise") == 5


def test_a_bundle_whose_worker_dies_fails_only_the_guilty_part():
    calls = [partial(str.split, "first"), partial(os._exit, 1), partial(str.split, "third")]
    bundle = Bundle([Job(one) for one in calls], partial(map, operator.call, calls))
    with closing(in_order([bundle, Job(partial(str.split, "fourth"))], 2)) as outputs:
        assert list(next(outputs)) == ["first"]
        with pytest.raises(KuromasuError, match="died"):
            list(next(outputs))
        assert [list(items) for items in outputs] == [["third"], ["fourth"]]
