"""Estimated counts: known ones, pentomino entropy, and the hexominoes by a second method."""

import csv
import logging
import math
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

import numpy as np

import pentomata
from benchmarks.measuring import report
from tilepack.api import SetSolver, kit_for
from tilepack.budget import Budget
from tilepack.count.estimate import Estimate

KNOWN = [
    ("6x10", "pentominoes", 9356),
    ("6x10", "pentominoes=any", 7_845_888_732),
    ("8x8", "tetrominoes=any", 19_077_209_438),
]
SIDES = (10, 15, 20, 25, 30, 40)
COLDNESSES = [step / 2 for step in range(11)]


def estimated(board: str, pieces: str, work: int, seed: int = 1) -> Estimate:
    """By work and not by time, so that every machine gets the same figures."""
    solver = SetSolver(board, kit_for(board, pieces, False, False))
    return solver.estimator(seed).run(Budget(work=work), solver.jobs)


def known() -> None:
    for board, pieces, solutions in KNOWN:
        estimate = pentomata.estimate(board, pieces, time=10, seed=1)
        report(f"{board} {pieces}: off by", 100 * abs(10**estimate.log10 / solutions - 1), "%")


def entropy() -> None:
    """On a square of side L, the logarithm of the count is s L² + b L + c."""
    estimates = [estimated(f"{side}x{side}", "pentominoes=any", 30_000) for side in SIDES]
    logs, errors = math.log(10) * np.array([(each.log10, each.error) for each in estimates]).T
    for side, log, error in zip(SIDES, logs, errors, strict=True):
        print(f"{side}x{side}: ln count = {log:.3f} ± {error:.3f}")
    for first in range(3):
        fit, spread = np.polyfit(
            SIDES[first:], logs[first:], 2, w=1 / errors[first:], cov="unscaled"
        )
        print(f"from side {SIDES[first]}: s = {fit[0]:.5f} ± {spread[0, 0] ** 0.5:.5f}")


def log_share_of_proper(seed: int) -> float:
    """Each temperature's histogram of duplicates gives the ratio of its weight to the next's."""
    temperatures = ",".join(f"{1 / each:.9g}" if each else "inf" for each in COLDNESSES)
    with tempfile.TemporaryDirectory() as folder:
        options = {"runs": 1, "burn_in": 200_000, "limit": 2_000_000, "seed": seed, "jobs": 1}
        pentomata.batch("hexominoes", f"boltzmann:t={temperatures}", out=folder, **options)
        rows = list(csv.DictReader(Path(folder, "duplicates.csv").read_text().splitlines()))
    cases = {row["strategy"]: np.zeros(35) for row in rows}
    for row in rows:
        cases[row["strategy"]][int(row["duplicates"])] = float(row["share"])
    halfway = np.exp(-np.arange(35) * COLDNESSES[1] / 2)
    shares = list(cases.values())
    ratios = [warm @ halfway / (cold @ (1 / halfway)) for warm, cold in pairwise(shares)]
    return float(np.log10([*ratios, shares[-1][0]]).sum())


def hexominoes() -> None:
    """All tilings, times the share of them that a walk by pair moves finds proper."""
    logging.getLogger("pentomata").setLevel(logging.ERROR)  # the errors come from the seeds
    tilings = estimated("hexominoes", "hexominoes=any", 30_000)
    shares = [log_share_of_proper(seed) for seed in range(6)]
    share, error = np.mean(shares), np.std(shares, ddof=1) / len(shares) ** 0.5
    print(f"log10 of all tilings {tilings.log10:.3f} ± {tilings.error:.3f}")
    print(f"log10 of the proper share {share:.3f} ± {error:.3f}")
    print(
        f"log10 of the count {tilings.log10 + share:.3f} ± {math.hypot(error, tilings.error):.3f}"
    )


def main() -> None:
    known()
    entropy()
    hexominoes()


if __name__ == "__main__":
    globals()[sys.argv[1]]()
