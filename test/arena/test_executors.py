import os
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest

from baxter_poker.arena.executors import TASKS_IN_FLIGHT, open_executor, run_all
from baxter_poker.arena.freezeout import Freezeouts, play_freezeouts
from baxter_poker.arena.match import Match, play_match
from baxter_poker.errors import InputError, PokerError

PLAYERS = ("random", "random", "call")


def everything_played(executor):
    history = []
    match = play_match(Match(PLAYERS, hands=300, session=30), executor, history=history.append)
    games = play_freezeouts(
        Freezeouts(PLAYERS, stack=20, games=6), executor, history=history.append
    )
    return match.batch_chips.tolist(), games.wins, history


@pytest.fixture
def cluster():
    distributed = pytest.importorskip("distributed")
    loopback = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=0, processes=False, **loopback) as local:
        yield local


def test_processes_play_the_same_hands_as_one_does():
    with open_executor(jobs=2) as executor:
        assert everything_played(executor) == everything_played(None)


def test_a_dask_cluster_plays_the_same_hands_too(cluster):
    cluster.scale(2)
    cluster.wait_for_workers(2)
    with open_executor(cluster=cluster.scheduler_address) as executor:
        assert everything_played(executor) == everything_played(None)


def test_a_cluster_with_no_workers_is_refused(cluster):
    with pytest.raises(InputError, match="no workers"):
        open_executor(cluster=cluster.scheduler_address).__enter__()


def test_tasks_are_taken_only_as_answers_are():
    tasks = count()
    with ThreadPoolExecutor(2) as executor:
        assert list(islice(run_all(str, tasks, executor), 3)) == ["0", "1", "2"]
    assert next(tasks) <= TASKS_IN_FLIGHT + 3


def test_a_worker_that_dies_is_reported():
    with open_executor(jobs=2) as executor, pytest.raises(PokerError, match="worker process died"):
        list(run_all(os._exit, [1], executor))
