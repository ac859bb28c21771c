"""Edge matching: a row scan of a generated 16x16 puzzle, beside the same scan in C."""

import statistics

from benchmarks.measuring import cpu_seconds, interleaved, median_ratio, report, yardstick_rate
from edgematch.edges.backtracker import PORTION, Backtracker
from edgematch.edges.board import Board
from edgematch.edges.formats import write_pieces
from edgematch.edges.generator import generate
from edgematch.edges.paths import trace_path

PLACEMENTS = 300 * PORTION


def main() -> None:
    board = generate("16x16", None, None, seed=1).with_placed({})
    _, pieces = write_pieces(board).split("\n", 1)  # the yardstick takes no size line
    _scan_rate(board)
    rates = interleaved(
        ours=lambda: _scan_rate(board),
        c=lambda: yardstick_rate("yardstick_edges", 16, 16, PLACEMENTS, stdin=pieces),
    )
    ours, c = (statistics.median(rates[name]) / 1e6 for name in ("ours", "c"))
    detail = f"{ours:.1f} M placements/s; C {c:.1f} M"
    ratio = median_ratio(rates["ours"], rates["c"])
    report("row scan, one core", ratio, "x C", detail, at_least=0.8)


def _scan_rate(board: Board) -> float:
    """Unshuffled, the search makes the very placements that the yardstick makes."""
    backtracker = Backtracker(board, trace_path(board, "rowscan"))
    backtracker.restart()
    seconds = cpu_seconds(lambda: [backtracker.explore() for _ in range(PLACEMENTS // PORTION)])
    return backtracker.nodes / seconds
