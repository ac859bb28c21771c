"""Edge matching: a 16x16 row scan beside the same scan in C, and the published puzzles."""

import json
import statistics
from functools import partial

from automata.support.cores import available_cores
from automata.support.errors import InputError
from benchmarks.commands import measure
from benchmarks.measuring import (
    cpu_seconds,
    interleaved,
    median_ratio,
    report,
    wall_seconds,
    yardstick_rate,
)
from edgematch.edges.backtracker import PORTION, Backtracker
from edgematch.edges.board import Board
from edgematch.edges.formats import write_pieces
from edgematch.edges.generator import generate
from edgematch.edges.paths import trace_path
from edgematch.edges.sets import find_set

PLACEMENTS = 300 * PORTION
CLUES = "clue1", "clue2", "clue3", "clue4"
BEST_SECONDS = 60


def main() -> None:
    _row_scan()
    try:
        for name in "eternity2", *CLUES:
            find_set(name)
    except InputError as error:
        print(f"  The rest is skipped. {error}")
        return
    for name in CLUES:
        runs = (partial(_edges, "solve", name, "--seed", seed) for seed in range(10))
        report(f"edges solve {name}, slowest of 10 seeds", max(map(wall_seconds, runs)), "s")
    jobs = min(2, available_cores())
    result = _edges("best", "eternity2", "--time", BEST_SECONDS, "--jobs", jobs, "--seed", 1)
    label = f"edges best eternity2, {BEST_SECONDS} s on {jobs} cores"
    report(label, result["matches"], "of 480", f"{result['nodes']:,} placements")


def _edges(*arguments: object) -> dict[str, int]:
    return json.loads(measure("edges", *arguments, "--json").printed)


def _row_scan() -> None:
    board = generate("16x16", None, None, seed=1).with_placed({})
    _, pieces = write_pieces(board).split("\n", 1)  # the yardstick takes no size line
    _scan_rate(board)
    rates = interleaved(
        9,
        ours=lambda: _scan_rate(board),
        c=lambda: yardstick_rate("yardstick_edges", 16, 16, PLACEMENTS, stdin=pieces),
    )
    ours, c = (statistics.median(rates[name]) / 1e6 for name in ("ours", "c"))
    detail = f"{ours:.1f} M placements/s; C {c:.1f} M"
    ratio = median_ratio(rates["ours"], rates["c"])
    report("row scan, one core", ratio, "x C", detail)


def _scan_rate(board: Board) -> float:
    """Unshuffled, the search makes the very placements that the yardstick makes."""
    backtracker = Backtracker(board, trace_path(board, "rowscan"))
    backtracker.restart()
    seconds = cpu_seconds(lambda: [backtracker.explore() for _ in range(PLACEMENTS // PORTION)])
    return backtracker.nodes / seconds
