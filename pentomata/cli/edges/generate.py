"""`pentomata edges generate`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from automata.support.checks import checked_seed
from automata.support.errors import InputError
from automata.support.files import reserve, write_text
from pentomata.cli import options
from pentomata.cli.edges import common


def generate(
    size: Annotated[str, Argument(metavar="RxC", help="From 3x3 to 20x20.")],
    frame_colors: Annotated[
        int | None, Option(metavar="N", help="By default 2 + (rows + columns) // 10.")
    ] = None,
    inner_colors: Annotated[
        int | None,
        Option(metavar="N", help="By default the most that leave one solution to be expected."),
    ] = None,
    seed: options.Seed = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Save the pieces instead of printing them."),
    ] = None,
    solution: Annotated[
        Path | None, Option(metavar="FILE", help="Save a solution as .et2, .svg or .png.")
    ] = None,
    json: options.Json = False,
) -> None:
    """Make a puzzle that has a solution."""
    from edgematch.edges import generator
    from edgematch.edges.formats import write_et2, write_pieces
    from edgematch.edges.pieces import colour_groups
    from edgematch.edges.saving import BOARD_SUFFIXES, save_board
    from pentomata.cli.output import print_json

    common.check_output(solution)
    if output and output.suffix.lower() in BOARD_SUFFIXES:
        raise InputError(f"-o saves the pieces as text; for {output}, use --solution.")
    reserve(output)
    seed = checked_seed(seed)
    board = generator.generate(size, frame_colors, inner_colors, seed)
    if output:
        write_text(output, write_pieces(board))
    if solution:
        save_board(board, solution)
    frame, inner = colour_groups(board.pieces)
    if json:
        print_json(
            {"rows": board.rows, "cols": board.cols, "seed": seed, "pieces": board.pieces}
            | {"frame_colors": frame, "inner_colors": inner, "board": write_et2(board)}
        )
        return
    if not output:
        print(write_pieces(board), end="", flush=True)
    colours = f"{len(frame)} frame and {len(inner)} inner colours"
    print(f"A {board.size} puzzle in {colours} (seed {seed}).", file=sys.stderr)
