"""`pentomata pipes generate`, `solve` and `play`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from automata.support.checks import checked_seed
from automata.support.errors import InputError
from automata.support.files import reserve
from automata.support.words import count_of
from edgematch.lines import read_source
from edgematch.pipes.board import Board
from edgematch.pipes.text import read_puzzle, write_puzzle
from pentomata.cli import options, searching
from pentomata.cli.interruption import reporting

Output = Annotated[
    Path | None,
    Option("--output", "-o", metavar="FILE", help="Save the grid as .txt, .svg or .png."),
]
File = Annotated[
    str | None,
    Argument(metavar="[FILE]", help="A puzzle, or - for standard input. By default a new one."),
]
Size = Annotated[str | None, Option("--board", metavar="RxC", help="The size of a new puzzle.")]


def generate(
    size: Annotated[str, Argument(metavar="RxC", help="From 2x2 to 50x50.")],
    clues: Annotated[float, Option(metavar="PERCENT", help="How many tiles are given.")] = 30,
    unique: Annotated[
        bool, Option("--unique", help="Add clues until one solution is left.")
    ] = False,
    seed: options.Seed = None,
    output: Output = None,
    json: options.Json = False,
) -> None:
    """Make a puzzle that has a solution."""
    from edgematch.pipes import generator
    from pentomata.cli.output import print_json

    save, seed = _saver(output), checked_seed(seed)
    board = generator.generate(size, clues, unique, seed)
    save(board, board)
    if json:
        print_json({"grid": "/".join(board.lines()), "loose": board.loose_marks(), "seed": seed})
        return
    print(write_puzzle(board), end="", flush=True)
    print(f"A puzzle with {count_of(len(board.placed), 'clue')} (seed {seed}).", file=sys.stderr)


def solve(
    file: Annotated[str, Argument(metavar="FILE", help="A puzzle, or - for standard input.")],
    method: Annotated[
        str,
        Option(metavar="direct|smart", help="Reading order, or the most constrained square first."),
    ] = "smart",
    count: searching.Count = False,
    time: searching.Time = None,
    output: Output = None,
    json: options.Json = False,
) -> None:
    """Find a solution, or count them all."""
    from edgematch.pipes.solvers import Solver
    from pentomata.cli.output import print_json

    save, board = _saver(output), read_puzzle(*read_source(file))
    solver = Solver(board, method, count=count)

    def report() -> None:
        lines = solver.found[0].lines() if solver.found else []
        if solver.found:
            save(solver.found[0], board)
        if json:
            print_json(searching.solver_facts(solver) | {"grid": "/".join(lines) or None})
            return
        if lines:
            print(*lines, "", sep="\n")
        print(f"{searching.solver_verdict(solver, count)}.")

    with reporting(report):
        searching.run_with_status(solver, time)


def play(
    file: File = None,
    size: Size = None,
    seed: options.Seed = None,
    output: Output = None,
    json: options.Json = False,
) -> None:
    """Play in a window, or watch the solver. The last position is printed, and saved by -o."""
    from pentomata.cli.output import print_json
    from pentomata.saving import save as save_tiling
    from viewer.app import App
    from viewer.puzzles.pipes.screen import FIRST_SIZE, PipesScreen, new_deal, open_deal

    save = _saver(output)
    if file is not None and (size is not None or seed is not None):
        raise InputError("--board and --seed make a new puzzle, so give them no file.")
    deal = new_deal(size or FIRST_SIZE, checked_seed(seed)) if file is None else open_deal(file)
    screen = PipesScreen(deal)

    def report() -> None:
        # A later puzzle must not take the place of a named one in its file.
        last = screen.game.deal if file is None else deal
        if json:
            print_json({"grid": "/".join(last.board.lines()), "loose": last.board.loose_marks()})
        else:
            print(write_puzzle(last.board), end="")
        save(last.board, last.start)

    with reporting(report):
        App(save_tiling).open(screen).run()


def _saver(output: Path | None) -> Callable[[Board, Board], None]:
    """Checks the file now, and saves to it later if there is one. The start tells the clues."""
    from edgematch.pipes.puzzle import BOARD_SUFFIXES, save_board

    reserve(output, *BOARD_SUFFIXES, is_position=True)
    return lambda board, start: save_board(board, start.placed, output) if output else None
