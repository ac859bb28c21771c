"""The atlas of 6x10, as a command of its own."""

import json
import os
import subprocess
import sys
import time

from benchmarks.measuring import PENTOMATA, ROOT, report


def main() -> None:
    subprocess.run([*PENTOMATA, "atlas", "3x20"], cwd=ROOT, capture_output=True, check=True)
    started = time.perf_counter()
    command = [*PENTOMATA, "atlas", "6x10", "--json"]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as child:
        found = json.load(child.stdout)
        _, _, usage = os.wait4(child.pid, 0)
    assert found["components"] == [7_845_888_732] and not found["shortfalls"], found
    report("atlas 6x10", time.perf_counter() - started, "s", at_most=60)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    report("  its peak memory", peak / 1e6, "MB", at_most=2000)
