"""The atlas of 6x10, as a command of its own."""

import json

from benchmarks.commands import measure
from benchmarks.measuring import report


def main() -> None:
    measure("atlas", "3x20")
    usage = measure("atlas", "6x10", "--json")
    found = json.loads(usage.printed)
    assert found["components"] == [7_845_888_732] and not found["shortfalls"], found
    report("atlas 6x10", usage.seconds, "s")
    report("  its peak memory", usage.megabytes, "MB")
