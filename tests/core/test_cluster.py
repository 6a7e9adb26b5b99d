"""Builds on a real Dask scheduler and two worker processes, all on loopback."""

import json
import logging
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest

from boardmath.core import cluster
from boardmath.core.cluster import workers_at
from boardmath.errors import BuildError
from tests.projects import CONFIGS, Project

SWEEP = f"""\
type: monopoly-sweep
board: village
vary:
  rules.jail_turns: [1, 2, 3, 4, 5]
  rules.doubles_to_jail: [0, 1, 2, 3, 4]
  rules.houses: {list(range(4, 24))}
"""
TOURNAMENT = (
    "type: monopoly-tournament\nboard: us-classic\nstrategies: [npv, no-trade]\ngames: 5000\nseed: 1\n"
)


@contextmanager
def started(tmp_path_factory, workers):
    """The scheduler's address, and the workers' processes and then its own. Each has its own folder."""
    with ExitStack() as running:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1", "--no-dashboard"]
            process = subprocess.Popen(
                command, cwd=tmp_path_factory.mktemp("dask"), stderr=subprocess.DEVNULL
            )
            running.enter_context(process)
            running.callback(process.kill)
            return process

        file = tmp_path_factory.mktemp("scheduler") / "address.json"
        scheduler = start(
            "scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", file
        )
        while scheduler.poll() is None and not (file.exists() and file.read_text().rstrip().endswith("}")):
            time.sleep(0.1)
        address = json.loads(file.read_text())["address"]
        options = ["--nthreads", "1", "--no-nanny", "--dashboard-address", "127.0.0.1:0"]
        yield address, [*(start("worker", address, *options) for _ in range(workers)), scheduler]


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    with started(tmp_path_factory, workers=2) as running:
        yield running


class KillsAWorker:
    """Kills a worker as soon as the first result of a long list of pieces is back."""

    def __init__(self, workers, victim):
        self.workers, self.victim = workers, victim

    def map(self, work, pieces):
        pieces = list(pieces)
        for result in self.workers.map(work, pieces):
            if len(pieces) > 3:
                self.victim.kill()
            yield result


PLAYED = {
    "islands": "type: catan-study\nboard: catan-random\nboards: 4\ngames: 4\npositions: 10\n",
    "settlers": "type: catan-tournament\nboard: catan-random\nstrategies: [expert, greedy]\n"
    "games: 40\nreview: {games: 2, puzzles: 1}\n",
    "landlords": "type: monopoly-tournament\nboard: us-classic\nstrategies: [expert, trading]\n"
    "games: 40\nreview: {games: 2, puzzles: 1}\n",
    "chances": "type: monopoly-study\nboard: us-classic\nwin_chances: {positions: 12}\n"
    "league: {strategies: [expert, growth], games: 20}\n",
    "deals": "type: monopoly-trade-study\nboard: us-classic\npositions: 6\nprecision: 0.1\n",
    "lopsided": "extends: us-classic\nbalance: {games: 200}\n",
    "mid-game": "extends: ventnor-for-water-works\ngames: 400\n",
}


@pytest.mark.xdist_group("dask")
def test_a_cluster_plays_the_same_games_of_every_kind(dask, tmp_path):
    local, shared = (Project.create(tmp_path / name, PLAYED) for name in ("local", "shared"))
    local.publish()
    with workers_at(dask[0]) as workers:
        shared.publish(workers)
    assert shared.tables() == local.tables()
    for table in (
        "catan.decision_costs",
        "catan.robber_variants",
        "monopoly.deed_worth",
        "monopoly.board_remedies",
    ):
        assert shared.sql(f"FROM {table}")


@pytest.mark.xdist_group("dask")
def test_a_cluster_gives_identical_tables_also_when_a_worker_is_killed(dask, tmp_path):
    address, processes = dask
    configs = CONFIGS | {"stock": SWEEP, "duel": TOURNAMENT}
    local, wounded = (Project.create(tmp_path / name, configs) for name in ("local", "wounded"))
    local.publish()
    with workers_at(address) as workers:
        client = workers._client
        client.wait_for_workers(2, timeout=60)
        wounded.publish(KillsAWorker(workers, processes[0]))
        assert all(client.run(lambda dask_worker: dask_worker.state.executed_count).values())
    assert processes[0].wait(10) < 0
    assert wounded.tables() == local.tables()


@pytest.mark.xdist_group("dask")
def test_a_worker_with_another_library_version_refuses_the_work(dask, monkeypatch):
    theirs = cluster.library_versions()
    monkeypatch.setattr(cluster, "library_versions", lambda: theirs | {"scipy": "0.1"})
    with (
        pytest.raises(BuildError, match=rf"worker has scipy {theirs['scipy']} \(here, 0.1\)"),
        workers_at(dask[0]) as workers,
    ):
        list(workers.map(abs, [-1]))


def test_a_worker_with_other_code_refuses_the_work():
    with pytest.raises(BuildError, match="worker has boardmath with the code"):
        cluster._run(cluster._installation() | {"boardmath": "other"}, abs, [-1])


def test_losing_the_last_worker_and_then_the_scheduler_is_a_clear_error(
    tmp_path_factory, monkeypatch, capsys, caplog
):
    def killing(process):
        yield 60
        process.kill()
        yield from [60] * 5

    monkeypatch.setattr(logging.getLogger("distributed.client"), "handlers", [caplog.handler])
    monkeypatch.setattr(cluster, "POLL_SECONDS", 0.05)
    with (
        started(tmp_path_factory, workers=1) as (address, (worker, scheduler)),
        workers_at(address) as first,
        workers_at(address) as second,
    ):
        monkeypatch.setattr(cluster, "WORKER_SECONDS", 0.2)
        capsys.readouterr()
        with pytest.raises(BuildError, match="Start one"):
            list(first.map(time.sleep, killing(worker)))
        assert "has no workers. Waiting up to" in capsys.readouterr().err
        with pytest.raises(BuildError, match="has no workers"), workers_at(address):
            pass
        scheduler.kill()
        with pytest.raises(BuildError, match=f"Lost the Dask scheduler at {address}"):
            list(second.map(abs, [-1]))
    assert "Traceback" not in caplog.text


def test_a_bad_address_is_a_clear_error():
    with (
        pytest.raises(BuildError, match="Can't reach a Dask scheduler at nonsense://"),
        workers_at("nonsense://"),
    ):
        pass
