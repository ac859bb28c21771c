"""Starting processes that stay quiet on Ctrl-C and never outlive their parent."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import resource_tracker
from types import ModuleType

_real_main: list[ModuleType] = []
"""Once for each start that is under way. Those of a cluster's workers overlap."""
_changing_main = threading.Lock()


@contextmanager
def clean_start() -> Iterator[None]:
    """A process spawned here neither runs the user's script again nor sees Ctrl-C."""
    with _changing_main:
        _real_main.append(_real_main[0] if _real_main else sys.modules["__main__"])
        sys.modules["__main__"] = ModuleType("__main__")
    if sys.platform != "win32":
        _start_resource_tracker()  # starting it later would unblock the signal
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        with _changing_main:
            main = _real_main.pop()
            if not _real_main:
                sys.modules["__main__"] = main
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_SETMASK, blocked)


def depend_on_parent() -> None:
    """Call this first in a worker. Its parent then decides when it stops, even by dying."""

    def die_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=die_with_parent, daemon=True).start()


def _start_resource_tracker() -> None:
    """Cleaning up after a process that was stopped is its job, and no cause for a warning."""
    sys.warnoptions.append("ignore:resource_tracker")
    resource_tracker.ensure_running()
    sys.warnoptions.pop()
