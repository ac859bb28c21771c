"""Timing whole commands."""

import os
import subprocess
import sys
import time
from typing import NamedTuple

from benchmarks.measuring import PENTOMATA, ROOT


class Usage(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of its largest process."""
    printed: bytes
    processor_seconds: float


def measure(*arguments: object, program: list[str] = PENTOMATA, **environment: str) -> Usage:
    started = time.perf_counter()
    process = subprocess.Popen(
        [*program, *map(str, arguments)],
        cwd=ROOT,
        env=os.environ | environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
    printed = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        sys.exit(process.communicate()[1].decode())
    peak_bytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Usage(seconds, peak_bytes / 1e6, printed, usage.ru_utime + usage.ru_stime)
