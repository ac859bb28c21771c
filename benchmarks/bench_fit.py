"""Fitting shapes, in processor time after start-up"""

import pentomata
from benchmarks.measuring import cpu_seconds, report
from tilepack.fit import NAMES

SETS = "pentominoes", "hexominoes", "heptominoes", "octominoes"


def main() -> None:
    for pieces in SETS:
        pentomata.fit("ring", pieces, seed=1)  # compile
        for shape in *NAMES, "text:OK":
            found = []
            seconds = cpu_seconds(lambda: found.append(pentomata.fit(shape, pieces)))  # noqa: B023
            report(f"{pieces}, {shape}", seconds, "s", f"overlap {found[0].overlap:.1%}")
