"""Starting the real command, for tests of signals, workers and start-up."""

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
        text=True,
        start_new_session=True,
        **options,
    )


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
