"""A first solution where pieces have many copies, beside xcover."""

import math
import multiprocessing
import signal
import time
from functools import partial
from multiprocessing.connection import Connection

import pentomata
from automata.model.kit import ANY
from benchmarks.measuring import cpu_seconds, report
from tilepack.puzzle.numbering import Puzzle
from tilepack.puzzle.pieces import parse_kit

PUZZLES = [
    ("12x10", "O4=6,T4=6,L4=6,I4=6,S4=6"),
    ("40x40", "L3=any,O1"),
    ("100x100", "L3=any,O1"),
    ("20x20", "tetrominoes=20"),
    ("16x16", "T4=32,S4=32"),
    ("21x21", "I3=100,L3=47"),
    ("20x20", "Y=40,P=40"),
    ("20x20", "F=20,W=20,L=20,N=20"),
    ("15x20", "pentominoes=5"),
    ("30x40", "pentominoes=20"),
]
REPEATING = [("36x36", "H14=216"), ("50x50", "Y=500"), ("45x45", "Y=405")]
"""Of small blocks."""
CAP = 9.0
"""Seconds that xcover gets."""


def options_for(board: str, pieces: str) -> list[list[int]]:
    """Exact cover has no counts, so each copy is an item, unless any number will do."""
    tiling = pentomata.read_board(board)
    puzzle = Puzzle(tiling.size_grid == 1, parse_kit(pieces).left_for(tiling))
    options, item = [], len(puzzle.is_free)
    for number, piece in enumerate(puzzle.pieces):
        copies = [[]] if piece.most == ANY else [[item + copy] for copy in range(piece.most)]
        item += len(copies)
        options += [
            [*puzzle.cells_of(placement).tolist(), *copy]
            for orientation in (puzzle.piece_of == number).nonzero()[0]
            for placement in puzzle.placements_of(orientation).tolist()
            for copy in copies
        ]
    return options


def xcover_seconds(board: str, pieces: str) -> float:
    """In a process that ends itself at the cap, since compiled code cannot be interrupted."""
    import xcover

    def search(answer: Connection) -> None:
        options = options_for(board, pieces)
        signal.setitimer(signal.ITIMER_VIRTUAL, CAP)
        started = time.process_time()
        next(xcover.covers(options))
        answer.send(time.process_time() - started)

    next(xcover.covers([[1]]))  # compiles it
    receiving, sending = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=search, args=[sending])
    child.start()
    child.join()
    assert child.exitcode in (0, -signal.SIGVTALRM), child.exitcode
    return float(receiving.recv()) if child.exitcode == 0 else math.inf


def main() -> None:
    pentomata.count("2x2", "O4", time=1)  # with a time, every kernel is compiled beforehand
    for board, pieces in PUZZLES:
        ours = cpu_seconds(partial(next, pentomata.solve(board, pieces, jobs=1)))
        theirs = xcover_seconds(board, pieces)
        detail = f"xcover: {f'none in {CAP:.0f}' if theirs == math.inf else f'{theirs:.2f}'} s"
        report(f"{board} {pieces}", ours, "s", detail)
    for board, pieces in REPEATING:
        report(f"{board} {pieces}", cpu_seconds(partial(next, pentomata.solve(board, pieces))), "s")
