import os
import socket
import sys

import pytest

from analyzer.errors import PsnError
from psn_tools.studies.experiments import executors
from psn_tools.studies.experiments.executors import DaskCluster, Failed, LocalProcesses
from tests.psn_tools.studies.experiments.chores import die_at_first, linger, square


@pytest.fixture(params=["local", "dask"])
def executor(request):
    if request.param == "local":
        return LocalProcesses(2)
    return DaskCluster(request.getfixturevalue("cluster").scheduler_address)


def test_a_job_that_raises_costs_no_other(executor):
    results = dict(executor.run(square, [3, -1, 0, 4]))
    assert results.pop(0).reason.startswith("ZeroDivisionError: ")
    assert results == {3: 9, -1: Failed("no negative numbers"), 4: 16}


def test_a_job_whose_worker_is_killed_starts_again(executor, tmp_path):
    job = (tmp_path / "marks", 1)
    assert list(executor.run(die_at_first, [job])) == [(job, "xx")]


def test_a_job_that_kills_every_worker_is_given_up(tmp_path):
    doomed, sound = (tmp_path / "doomed", 99), (tmp_path / "sound", 0)
    results = dict(LocalProcesses(2).run(die_at_first, [doomed, sound]))
    assert results == {doomed: Failed("its worker died 3 times"), sound: "x"}


def test_leaving_early_ends_the_workers(tmp_path):
    results = LocalProcesses(2).run(linger, [tmp_path / "slow", tmp_path / "quick"])
    next(results)
    results.close()
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "slow").read_text()), 0)


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(executors, "_SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(PsnError, match=f"{address}: no Dask scheduler answers"):
            list(DaskCluster(address).run(square, [1]))


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(PsnError, match="`cluster` extra"):
        list(DaskCluster("unused").run(square, [1]))
