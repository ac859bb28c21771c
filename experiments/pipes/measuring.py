"""A row of figures for each size of grid and share of clues."""

from collections.abc import Iterator, Sequence
from itertools import product
from numbers import Integral
from statistics import median
from time import perf_counter
from typing import NamedTuple

from automata.jit.randomness import Random
from automata.support.checks import MAX_SEED, check_time, checked_seed
from automata.support.errors import InputError
from edgematch.grid import read_size
from edgematch.pipes.board import BOARD_SIDES, Board
from edgematch.pipes.generator import check_percentage, generate
from edgematch.pipes.solvers import Solver

SIZES = tuple(f"{side}x{side}" for side in range(4, 10))
CLUES = 20, 30, 40, 50
MAX_SAMPLES = 10_000


class Cell(NamedTuple):
    """Times and nodes are medians. A figure is `None` if a puzzle behind it ran out of time."""

    board: str
    clues: float
    median_solutions: float | None
    most_solutions: int | None
    direct_seconds: float | None
    smart_seconds: float | None
    time_ratio: float | None
    direct_nodes: float | None
    smart_nodes: float | None
    node_ratio: float | None


class _Figures(NamedTuple):
    """Of one method."""

    median_solutions: float | None = None
    most_solutions: int | None = None
    seconds: float | None = None
    nodes: float | None = None


def bench(
    boards: Sequence[str] = SIZES,
    clues: Sequence[float] = CLUES,
    *,
    samples: int = 9,
    time: float = 5,
    seed: int | None = None,
) -> Iterator[Cell]:
    """A cell for each board and percentage of clues. `time` is for one method on one puzzle."""
    sizes = ["{}x{}".format(*read_size(board, BOARD_SIDES)) for board in boards]
    for percentage in clues:
        check_percentage(percentage)
    if not isinstance(samples, Integral) or not 1 <= samples <= MAX_SAMPLES:
        raise InputError(f"A cell has 1 to {MAX_SAMPLES:,} samples, not {samples!r}.")
    check_time(time)
    random = Random.seeded(checked_seed(seed))
    seeds = [random.randrange(MAX_SEED) for _ in range(samples)]
    return (_measure(size, share, seeds, time) for size, share in product(sizes, clues))


def _measure(size: str, clues: float, seeds: list[int], time: float) -> Cell:
    Solver(generate("2x2", 0, False, 0), "direct").run()  # compiling is not to be timed
    direct, smart = (
        _count_all((generate(size, clues, False, seed) for seed in seeds), method, time)
        for method in ("direct", "smart")
    )
    solutions = (smart if any(smart) else direct)[:2]
    seconds, nodes = _compared(direct.seconds, smart.seconds), _compared(direct.nodes, smart.nodes)
    return Cell(size, clues, *solutions, *seconds, *nodes)


def _count_all(puzzles: Iterator[Board], method: str, time: float) -> _Figures:
    """Nothing if any puzzle takes too long, since the rest would be a biased sample."""
    counts = []
    for puzzle in puzzles:
        solver = Solver(puzzle, method, count=True, keep=0)
        started = perf_counter()
        solver.run(time)
        counts.append((solver.solutions, seconds := perf_counter() - started, solver.nodes))
        if not solver.finished or seconds > time:
            return _Figures()
    solutions, times, nodes = zip(*counts, strict=True)
    return _Figures(median(solutions), max(solutions), median(times), median(nodes))


def _compared(
    direct: float | None, smart: float | None
) -> tuple[float | None, float | None, float | None]:
    return direct, smart, direct / smart if direct and smart else None
