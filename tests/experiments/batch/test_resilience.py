"""Batches that are killed, interrupted, out of disk, or run on a cluster that loses a worker."""

import random
import shutil
import subprocess
import sys
import time

import psutil
import pytest

from tests.commands import is_gone, limit_files_to, on_unix, press_ctrl_c, start, wait_until
from tests.experiments.batch.test_batch import EXAMPLE
from tests.experiments.folders import MEASURED, rows_done, tables

pytestmark = pytest.mark.slow

SWEEP = "batch 6x10 5x6 --strategy form --strategy metropolis:t=0.2,0.3 --limit 2000 --seed 3"
LONG = [*SWEEP.split(), "--runs", "40000"]


def finish(process):
    _, errors = process.communicate()
    assert process.returncode == 0, errors


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    folder = tmp_path_factory.mktemp("alone")
    finish(start(*LONG, "--out", folder))
    return tables(folder)


def kill(process):
    """Only the parent is killed. Its workers must notice."""
    workers = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    wait_until(lambda: all(map(is_gone, workers)), 20)
    process.communicate()
    return len(workers)


def test_killed_at_random_moments(expected, tmp_path):
    moments, workers, progress = random.Random(1), 0, []
    for _ in range(8):
        process = start(*LONG, "--jobs", 2, "--out", tmp_path)
        wait_until(lambda: (tmp_path / "runs.csv").exists())
        if len(progress) == 1:  # however busy the machine, one kill falls in the middle
            wait_until(lambda: rows_done(tmp_path) > 0)
        elif progress:
            time.sleep(moments.uniform(0, 3.5))
        workers += kill(process)
        progress.append(rows_done(tmp_path))
    assert workers > 0 and any(0 < rows < 240_000 for rows in progress)
    finish(start(*LONG, "--out", tmp_path))
    assert tables(tmp_path) == expected and len(list(tmp_path.iterdir())) == 4


@pytest.mark.parametrize("where", [[], ["--cluster", "local"]])
def test_ctrl_c_keeps_what_was_finished(expected, tmp_path, where):
    process = start(*LONG, *where, "--out", tmp_path)
    wait_until(lambda: rows_done(tmp_path) > 0)
    workers = psutil.Process(process.pid).children(recursive=True)
    press_ctrl_c(process)
    _, errors = process.communicate()
    assert process.returncode == 130 and "Traceback" not in errors, errors
    wait_until(lambda: all(map(is_gone, workers)), 20)
    kept = tables(tmp_path)["runs.csv"]
    assert kept.count(b"\n") == 1 + rows_done(tmp_path) and expected["runs.csv"].startswith(kept)


@on_unix("limit on the size of files")
def test_a_full_disk(expected, tmp_path):
    process = start(*LONG, "--out", tmp_path, preexec_fn=limit_files_to(3_000_000))
    _, errors = process.communicate()
    assert process.returncode == 1 and errors.endswith("the same command resumes it.\n")
    assert rows_done(tmp_path) > 0
    finish(start(*LONG, "--out", tmp_path))
    assert tables(tmp_path) == expected


def test_a_local_cluster_listens_on_loopback_and_dies_with_its_batch(expected, tmp_path):
    process = start(*LONG, "--cluster", "local", "--out", tmp_path)
    wait_until(lambda: rows_done(tmp_path) > 0)
    parent = psutil.Process(process.pid)
    sockets = [s for each in (parent, *parent.children(True)) for s in each.net_connections()]
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
    assert kill(process) >= 2
    finish(start(*LONG, "--cluster", "local", "--out", tmp_path))
    assert tables(tmp_path) == expected


def test_a_measured_batch_is_killed_and_ends_on_a_cluster(tmp_path):
    (tmp_path / "mine.py").write_text("def third(tiling):\n    return tiling.distinct / 3\n")
    words = "batch 6x10 --strategy metropolis:t=0.3,1 --burn-in 99 --limit 100000 --runs 150"
    words += " --observe mine.py:third --observe-every 20000 --seed 1 --out"
    finish(start(*words.split(), "alone", "--jobs", 1, cwd=tmp_path))
    process = start(*words.split(), "killed", "--jobs", 1, cwd=tmp_path)
    wait_until(lambda: rows_done(tmp_path / "killed") > 0)
    kill(process)
    finish(start(*words.split(), "killed", "--cluster", "local", cwd=tmp_path))
    assert tables(tmp_path / "killed", MEASURED) == tables(tmp_path / "alone", MEASURED)


def test_a_restarted_worker_does_not_run_the_script_again(tmp_path):
    (tmp_path / "script.py").write_text(
        "import os, pentomata\n"
        "print('script', flush=True)\n"
        "class DiesOnce(pentomata.Strategy):\n"
        "    def step(self, run):\n"
        "        if not os.path.exists('died'):\n"
        "            open('died', 'w').close()\n"
        "            os._exit(1)\n"
        "print(len(pentomata.batch('6x10', DiesOnce, 3, 1, limit=2, cluster='local', jobs=1)))\n"
    )
    printed = subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path, timeout=300)
    assert printed.split() == [b"script", b"3"] and (tmp_path / "died").exists()


@pytest.fixture
def cluster(tmp_path_factory):
    """A real scheduler and two workers, in a folder that holds none of the batch's files."""
    home = tmp_path_factory.mktemp("cluster")

    def dask(*arguments):
        on_loopback = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
        command = [
            sys.executable,
            "-m",
            "dask",
            *arguments,
            *on_loopback,
            "--scheduler-file",
            "s.json",
        ]
        return subprocess.Popen(command, cwd=home, stderr=subprocess.DEVNULL)

    processes = [dask("scheduler", "--port", "0")]
    processes += [dask("worker", "--no-nanny", "--nthreads", "1") for _ in range(2)]
    try:
        from distributed import Client

        with Client(scheduler_file=str(home / "s.json")) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        yield address, processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_that_loses_a_worker(expected, cluster, tmp_path):
    address, processes = cluster
    process = start(*LONG, "--cluster", address, "--out", tmp_path)
    wait_until(lambda: rows_done(tmp_path) > 1000)
    processes[-1].kill()
    assert process.poll() is None
    finish(process)
    assert tables(tmp_path) == expected


def test_users_files_reach_a_cluster_and_its_end_is_reported(cluster, tmp_path):
    address, processes = cluster
    shutil.copy(EXAMPLE, tmp_path / "mine.py")
    (tmp_path / "board.txt").write_text("  ###\n######\n######\n")
    words = "batch board.txt --strategy mine.py:Greedy --strategy mine:Greedy --limit 9 --seed 1"
    (tmp_path / "set.txt").write_text("aaa\n")
    words += " --strategy backtrack:pieces=set.txt=5"
    finish(start(*words.split(), "--out", "near", cwd=tmp_path))
    finish(start(*words.split(), "--out", "far", "--cluster", address, cwd=tmp_path))
    assert tables(tmp_path / "near") == tables(tmp_path / "far")

    process = start(*LONG, "--cluster", address, "--out", tmp_path / "lost")
    wait_until(lambda: rows_done(tmp_path / "lost") > 0)
    processes[0].kill()
    _, errors = process.communicate(timeout=120)
    assert process.returncode == 1 and "Traceback" not in errors and "cluster" in errors, errors
