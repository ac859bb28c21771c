"""Large kits: the whole command `solve`, once compiled."""

import os

from benchmarks.commands import measure
from benchmarks.measuring import report

CASES = [
    "heptominoes",
    "10x76 --pieces heptominoes,O1=4",
    "25x55 --pieces heptominoes --one-sided --gaps",
    "octominoes",
    "51x111 --pieces octominoes --one-sided --gaps",
    "nonominoes",
    "decominoes",
    "undecominoes",
    "dodecominoes",
]
SEEDS = int(os.environ.get("SEEDS", "1"))


def main() -> None:
    measure("solve", CASES[0])  # compiles it
    least = measure("solve", "6x10").processor_seconds
    report("start-up, as in `solve 6x10`", least, "s")
    for case in CASES:
        runs = [measure("solve", *case.split(), "--seed", seed) for seed in range(SEEDS)]
        seconds = sum(run.processor_seconds for run in runs) / SEEDS
        detail = f"{seconds / least:.1f} start-ups, {max(run.megabytes for run in runs):.0f} MB"
        report(case, seconds, "s", detail)
