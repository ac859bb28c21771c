"""Whole sets: a first solution beside a plain C walk, xcover and CP-SAT, on one core each."""

import multiprocessing
import os
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

import pentomata
from automata.tables.shapes import orientations, shapes
from automata.text.reading import read_board
from benchmarks.commands import measure
from benchmarks.measuring import cpu_seconds, report, run_yardstick

CAP = float(os.environ.get("RIVAL_SECONDS", "30"))
"""For each rival on each board, once its problem is set up."""

RIVAL_BOARDS = os.environ.get("RIVAL_BOARDS", "hexominoes,heptominoes").split(",")
"""The octominoes have millions of placements, too many to set up in a short benchmark."""

Placement = list[int]


class Case(NamedTuple):
    board: str
    runs: int
    yardstick_runs: int
    yardstick_limit: int


CASES = [
    Case("hexominoes", 100, 20, 10**7),
    Case("heptominoes", 20, 4, 10**7),
    Case("octominoes", 10, 1, 3 * 10**7),
]


def compare_walks(case: Case) -> None:
    """Each run starts from a formed tiling and an empty cache of cuts. The two take turns."""
    size = read_board(case.board).size
    pentomata.Run(case.board, "balance", limit=1).finish()  # compiles it
    ours, theirs = [], []
    for seed in range(case.runs):
        start = pentomata.Run(case.board, "form", seed).finish().tiling
        run = pentomata.Run(start, "balance", seed)
        run.advance(1)
        ours.append((cpu_seconds(run.finish), run.steps, run.outcome == "proper"))
        if seed % (case.runs // case.yardstick_runs) == 0:
            arguments = size, seed, case.yardstick_limit
            seconds, steps, left = run_yardstick("yardstick_sets", *arguments, stdin=str(start))
            theirs.append((float(seconds), int(steps), left == "0"))
    speeds = []
    for name, runs in ("balance", ours), ("the yardstick", theirs):
        seconds, steps, solved = np.sum(runs, axis=0)
        detail = f"{solved:.0f} of {len(runs)} solved, in {steps / max(solved, 1):,.0f} steps each"
        if not solved:
            detail = f"none in {steps:,.0f} steps"
        report(f"{case.board}: {name}", 1000 * seconds / max(solved, 1), "ms", detail)
        speeds.append(steps / seconds)
    detail = f"{speeds[0] / 1e6:.1f} million a second"
    report("  speed of a step against the yardstick's", speeds[0] / speeds[1], "times", detail)


def placements(board: str) -> tuple[list[Placement], int]:
    """The items that each placement covers, and how many there are: squares, then shapes."""
    tiling = read_board(board)
    numbers = np.full(np.add(tiling.grid.shape, tiling.size), -1)
    rows, cols = np.nonzero(tiling.grid >= 0)
    numbers[rows, cols] = range(tiling.squares)
    tops, lefts = np.indices(tiling.grid.shape).reshape(2, -1, 1)
    found = []
    for item, shape in enumerate(shapes(tiling.size).values(), tiling.squares):
        for down, right in map(np.transpose, orientations(shape)):
            covered = numbers[tops + down, lefts + right]
            found += [[*squares, item] for squares in covered[covered.min(axis=1) >= 0].tolist()]
    return found, item + 1


def by_xcover(options: list[Placement], _items: int) -> Callable[[], object]:
    import xcover

    next(xcover.covers([[0], [1]]))  # compiles it
    return lambda: next(xcover.covers(options))


def by_cp_sat(options: list[Placement], items: int) -> Callable[[], object]:
    from ortools.sat.python import cp_model

    model, solver, covering = cp_model.CpModel(), cp_model.CpSolver(), [[] for _ in range(items)]
    for option in options:
        is_used = model.new_bool_var("")
        for item in option:
            covering[item].append(is_used)
    for candidates in covering:
        model.add_exactly_one(candidates)
    solver.parameters.num_workers = 1

    def solve() -> None:
        assert solver.solve(model) == cp_model.OPTIMAL

    return solve


def time_rival(name: str, board: str) -> None:
    """In a process of its own, since neither can be stopped from within."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.Process(target=_run_rival, args=(name, board, theirs))
    process.start()
    theirs.close()
    try:
        ours.recv()
        if ours.poll(CAP):
            report(f"{board}: {name}", 1000 * ours.recv(), "ms")
        else:
            report(f"{board}: {name}", 1000 * CAP, "ms", "none by then")
    finally:
        process.kill()
        process.join()


def _run_rival(name: str, board: str, connection) -> None:
    solve = RIVALS[name](*placements(board))
    connection.send("ready")
    connection.send(cpu_seconds(solve))


RIVALS = {"xcover": by_xcover, "CP-SAT": by_cp_sat}


def main() -> None:
    command = "run", "octominoes", "--seed", 1, "--json"
    compiling, usage = measure(*command), measure(*command)
    detail = f"{usage.megabytes:.0f} MB, and {compiling.megabytes:.0f} MB the first time"
    report("the whole command `run octominoes --seed 1`", usage.seconds, "s", detail)
    for case in CASES:
        compare_walks(case)
    for board in RIVAL_BOARDS:
        for name in RIVALS:
            time_rival(name, board)
