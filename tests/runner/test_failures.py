"""A worker's failure costs one answer its verdict, and nothing else."""

import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from vcproofs import Exercise
from vcproofs.runner import pool as pool_module
from vcproofs.runner.checks import check_sheet, compute, decide
from vcproofs.runner.pool import Pool, WorkerFailure
from vcproofs.sheets.sheets import Sheet

EXERCISES = {id: Exercise(id, {"kind": "value", "equals": "1/2", "marks": 2}) for id in ("before", "failing", "after")}


class FailingPool(Pool):
    """Marks through tests.runner.tasks, with little time for an answer that is meant never to end."""

    def run(self, task, *args, patience=1):
        return super().run("tests.runner.tasks:mark", *args, patience=0.01 if args[-1] in ("spin", "sleep") else 1)


@pytest.fixture(scope="module")
def pool():
    with FailingPool(1, memory_mb=1024) as pool:
        yield pool


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        ("spin", "it took too long"),
        ("sleep", "it took too long"),
        ("crash", "the check crashed"),
        pytest.param("hoard", "ran out of memory", marks=pytest.mark.skipif(sys.platform != "linux", reason="no cap")),
        ("raise", "ZeroDivisionError"),
    ],
)
def test_one_answer_is_undecided_and_the_run_goes_on(pool, failure, cause):
    marked = check_sheet(EXERCISES, Sheet({"before": "0.5", "failing": failure, "after": "0.6"}), None, pool)
    assert [(each.verdict, each.score) for each in marked.results] == [
        ("correct", 2),
        ("undecided", None),
        ("incorrect", 0),
    ]
    assert (marked.score, marked.pending) == (2, 2)
    (feedback,) = marked.results[1].feedback
    assert feedback.code == "worker-failed"
    assert cause in feedback.message


def test_a_worker_is_reused_until_it_retires_and_none_outlives_its_pool(monkeypatch):
    monkeypatch.setattr(pool_module, "_TASKS_PER_WORKER", 2)
    # Scripts put paths on sys.path as objects too.
    monkeypatch.setattr(sys, "path", [*sys.path, Path("nowhere")])
    with Pool(1) as pool:
        first, second, third = (pool.run("os:getpid") for _ in range(3))
    assert first == second != third
    for process in (first, third):
        with pytest.raises(ProcessLookupError):
            os.kill(process, 0)
    with pytest.raises(WorkerFailure, match="shutting down"):
        pool.run("os:getpid")


def test_a_thread_goes_back_to_its_own_worker():
    with Pool(2, loads="os") as pool, ThreadPoolExecutor(1) as other:
        pool.warm(2)
        busy = other.submit(pool.run, "time:sleep", 0.2)
        while not (busy.done() or pool._busy):
            time.sleep(0.01)
        own = pool.run("os:getpid")
        busy.result()
        assert pool.run("os:getpid") == own


def test_a_worker_retires_when_its_caches_are_large():
    with Pool(1, memory_mb=700) as pool:
        first, second, third = (pool.run("tests.runner.tasks:fill", each) for each in (10, 2_200_000, 10))
    assert first == second != third


@pytest.mark.skipif(not hasattr(os, "waitid"), reason="needs waitid")
def test_a_worker_that_died_while_idle_costs_no_answer(pool):
    worker = Pool.run(pool, "os:getpid")
    os.kill(worker, signal.SIGKILL)
    os.waitid(os.P_PID, worker, os.WEXITED | os.WNOWAIT)
    assert Pool.run(pool, "os:getpid") != worker


def test_with_no_worker_a_claim_and_a_value_are_undecided(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "absent"))
    with Pool(1) as pool:
        for outcome in (decide("1 = 1", "", pool), compute("1", "", pool)):
            assert outcome.verdict == "undecided"
            assert "no worker could be started" in outcome.feedback[0].message


def test_garbage_does_not_pile_up_over_short_tasks():
    with Pool(1, loads="gc") as pool:
        kept = [pool.run("tests.runner.tasks:litter", objects) for objects in [0] * 3 + [500] * 100]
    assert max(kept) <= 17
