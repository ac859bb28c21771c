"""Starting the real command, for tests of signals, workers and start-up."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

PENTOMATA = [sys.executable, "-m", "pentomata"]
WINDOWS = sys.platform == "win32"


def start(*arguments, **options):
    """In a process group of its own, as a shell starts it."""
    return subprocess.Popen(
        [*PENTOMATA, *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,
        **options,
    )


def press_ctrl_c(process):
    """For a command from `start`. On Windows, the test ends here."""
    if WINDOWS:
        for each in *psutil.Process(process.pid).children(recursive=True), process:
            each.kill()
        process.communicate()
        pytest.skip("Windows sends Ctrl-C only to a whole console")
    os.killpg(process.pid, signal.SIGINT)


def limit_files_to(size):
    """A `preexec_fn` for `start`, in a test that is marked `on_unix`."""
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def wait_until(condition, seconds=120):
    """The deadline only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def on_unix(reason):
    """Marks a test that Windows cannot run."""
    return pytest.mark.skipif(WINDOWS, reason=f"Windows has no {reason}")
