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
ENDLESS = [*SWEEP.split(), "--runs", 10**9]
CASES = 6


def finish(process):
    _, errors = process.communicate()
    assert process.returncode == 0, errors


@pytest.fixture
def assert_resumes(cli, tmp_path_factory):
    """With a few more runs than it has, a folder must get the bytes of an undisturbed batch."""

    def check(folder):
        words = [*SWEEP.split(), "--runs", rows_done(folder) // CASES + 20, "--jobs", 1, "--out"]
        alone = tmp_path_factory.mktemp("alone")
        assert cli(*words, folder).status == cli(*words, alone).status == 0
        assert tables(folder) == tables(alone) and len(list(folder.iterdir())) == 4

    return check


def wait_for_more_rows(folder):
    done = rows_done(folder)
    wait_until(lambda: rows_done(folder) > done)


def kill(process):
    """Only the parent is killed. Its workers must notice."""
    workers = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    wait_until(lambda: all(map(is_gone, workers)), 20)
    process.communicate()
    return len(workers)


def test_killed_at_random_moments(assert_resumes, tmp_path):
    moments, workers = random.Random(1), 0
    for kills in range(6):
        process = start(*ENDLESS, "--jobs", 2, "--out", tmp_path)
        wait_until(lambda: (tmp_path / "runs.csv").exists())
        if kills % 2:  # however busy the machine, some kills fall in the middle
            wait_for_more_rows(tmp_path)
        time.sleep(moments.uniform(0, 1.5) * bool(kills))
        workers += kill(process)
    assert workers > 0
    assert_resumes(tmp_path)


@pytest.mark.parametrize("where", [["--jobs", 2], ["--cluster", "local", "--jobs", 1]])
def test_ctrl_c_keeps_what_was_finished(assert_resumes, tmp_path, where):
    process = start(*ENDLESS, *where, "--out", tmp_path)
    wait_for_more_rows(tmp_path)
    workers = psutil.Process(process.pid).children(recursive=True)
    press_ctrl_c(process)
    _, errors = process.communicate()
    assert process.returncode == 130 and "Traceback" not in errors and "leak" not in errors, errors
    wait_until(lambda: all(map(is_gone, workers)), 20)
    assert tables(tmp_path)["runs.csv"].count(b"\n") == 1 + rows_done(tmp_path)
    assert_resumes(tmp_path)


@on_unix("limit on the size of files")
def test_a_full_disk(assert_resumes, tmp_path):
    process = start(*ENDLESS, "--jobs", 1, "--out", tmp_path, preexec_fn=limit_files_to(300_000))
    _, errors = process.communicate()
    assert process.returncode == 1 and errors.endswith("the same command resumes it.\n")
    assert rows_done(tmp_path) > 0
    assert_resumes(tmp_path)


def test_a_local_cluster_listens_on_loopback_and_dies_with_its_batch(assert_resumes, tmp_path):
    process = start(*ENDLESS, "--cluster", "local", "--jobs", 2, "--out", tmp_path)
    wait_for_more_rows(tmp_path)
    parent = psutil.Process(process.pid)
    sockets = [s for each in (parent, *parent.children(True)) for s in each.net_connections()]
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
    assert kill(process) >= 2
    assert_resumes(tmp_path)


def test_a_measured_batch_is_killed_and_ends_on_a_cluster(tmp_path):
    (tmp_path / "mine.py").write_text("def third(tiling):\n    return tiling.distinct / 3\n")
    words = "batch 6x10 --strategy metropolis:t=0.3,1 --burn-in 99 --limit 100000"
    words = f"{words} --observe mine.py:third --observe-every 20000 --seed 1 --jobs 1 --out".split()
    process = start(*words, "killed", "--runs", 10**9, cwd=tmp_path)
    wait_for_more_rows(tmp_path / "killed")
    kill(process)
    runs = "--runs", rows_done(tmp_path / "killed") // 2 + 5
    finish(start(*words, "killed", *runs, "--cluster", "local", cwd=tmp_path))
    finish(start(*words, "alone", *runs, cwd=tmp_path))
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


def dask(home, *arguments):
    on_loopback = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
    command = [sys.executable, "-m", "dask", *arguments, *on_loopback, "--scheduler-file", "s.json"]
    return subprocess.Popen(command, cwd=home, stderr=subprocess.DEVNULL)


@pytest.fixture
def cluster(tmp_path_factory):
    """A real scheduler and two workers, in a folder that holds none of the batch's files."""
    home = tmp_path_factory.mktemp("cluster")

    processes = [dask(home, "scheduler", "--port", "0")]
    processes += [dask(home, "worker", "--no-nanny", "--nthreads", "1") for _ in range(2)]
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


def test_a_cluster_gets_users_files_loses_a_worker_and_its_end_is_reported(
    assert_resumes, cluster, tmp_path
):
    address, processes = cluster
    shutil.copy(EXAMPLE, tmp_path / "mine.py")
    (tmp_path / "board.txt").write_text("  ###\n######\n######\n")
    words = "batch board.txt --strategy mine.py:Greedy --strategy mine:Greedy --limit 9 --seed 1"
    (tmp_path / "set.txt").write_text("aaa\n")
    words += " --strategy backtrack:pieces=set.txt=5"
    finish(start(*words.split(), "--out", "near", cwd=tmp_path))
    finish(start(*words.split(), "--out", "far", "--cluster", address, cwd=tmp_path))
    assert tables(tmp_path / "near") == tables(tmp_path / "far")

    process = start(*ENDLESS, "--cluster", address, "--out", tmp_path / "lost")
    wait_for_more_rows(tmp_path / "lost")
    processes[-1].kill()
    for _ in range(3):  # rows are saved in order, so this needs those of the dead worker
        wait_for_more_rows(tmp_path / "lost")
    processes[0].kill()
    _, errors = process.communicate(timeout=120)
    assert process.returncode == 1 and "Traceback" not in errors and "cluster" in errors, errors
    assert_resumes(tmp_path / "lost")


def test_a_scheduler_without_pentomata_is_named(cli, tmp_path):
    from distributed import Client

    without = "--preload", "import sys; sys.modules['experiments'] = None"
    scheduler = dask(tmp_path, "scheduler", "--port", "0", *without)
    try:
        with Client(scheduler_file=str(tmp_path / "s.json")) as client:
            result = cli(*SWEEP.split(), "--cluster", client.scheduler.address)
    finally:
        scheduler.kill()
        scheduler.wait()
    assert result.status == 1 and result.err.endswith("on its scheduler and on every worker.\n")
