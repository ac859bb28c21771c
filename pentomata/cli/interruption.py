"""Showing what a command has reached, however it ends."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def reporting(report: Callable[[], None]) -> Iterator[None]:
    """Report after the work, and also if Ctrl-C cuts it short."""
    try:
        yield
    except KeyboardInterrupt:
        report()
        sys.stdout.flush()
        raise
    report()
