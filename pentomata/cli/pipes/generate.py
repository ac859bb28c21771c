"""`pentomata pipes generate`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from automata.support.checks import checked_seed
from automata.support.files import reserve
from automata.support.words import count_of
from pentomata.cli import options

Output = Annotated[
    Path | None,
    Option("--output", "-o", metavar="FILE", help="Save the grid as .txt, .svg or .png."),
]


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
    from edgematch.pipes.puzzle import BOARD_SUFFIXES, save_board
    from edgematch.pipes.text import write_puzzle
    from pentomata.cli.output import print_json

    reserve(output, *BOARD_SUFFIXES, is_position=True)
    seed = checked_seed(seed)
    board = generator.generate(size, clues, unique, seed)
    if output:
        save_board(board, board.placed, output)
    if json:
        print_json({"grid": "/".join(board.lines()), "loose": board.loose_marks(), "seed": seed})
        return
    print(write_puzzle(board), end="", flush=True)
    print(f"A puzzle with {count_of(len(board.placed), 'clue')} (seed {seed}).", file=sys.stderr)
