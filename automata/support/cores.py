"""How many cores "all cores" means."""

import os


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):  # unlike cpu_count, it respects taskset and containers
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
