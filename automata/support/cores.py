"""How many cores "all cores" means."""


def available_cores() -> int:
    """Those that `taskset` and a container's CPU quota leave to this process."""
    from loky import cpu_count

    return int(cpu_count())
