"""`pentomata fit`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from automata.support.files import reserve
from pentomata.cli import options
from pentomata.saving import TILING_SUFFIXES, save
from tilepack.fit import NAMES

_SHAPE_HELP = f"A PNG or JPEG, a text drawing, text:WORD, or one of {', '.join(NAMES)}."
_BOARD_HELP = "Save the empty board as .txt, .svg or .png."
_OVERLAP_HELP = "The least overlap that will do. By default 0.9, or less under 210 squares."
_SQUARES_HELP = "The mark of the shape in a text drawing, if it has several."


def fit(
    shape: Annotated[str, Argument(help=_SHAPE_HELP)],
    pieces: options.Pieces = None,
    one_sided: options.OneSided = False,
    fixed: options.Fixed = False,
    overlap: Annotated[float | None, Option(metavar="SHARE", help=_OVERLAP_HELP)] = None,
    seed: Annotated[int, Option(metavar="N", help="Another may give another board.")] = 0,
    squares: Annotated[str | None, Option(metavar="MARK", help=_SQUARES_HELP)] = None,
    output: options.Output = None,
    board: Annotated[Path | None, Option(metavar="FILE", help=_BOARD_HELP)] = None,
    json: options.Json = False,
) -> None:
    """Make a board that looks like a shape and that the pieces fill exactly, and solve it.

    Limits: a picture of 64 million pixels, a text of 40 characters, and pieces that cover 50,000
    squares.
    """
    from pentomata.cli.output import print_json
    from pentomata.cli.progress import status_line
    from pentomata.cli.solve import print_packing
    from pentomata.terminal import console
    from tilepack.budget import Budget
    from tilepack.fit.fitting import fit_kit
    from tilepack.puzzle.pieces import parse_kit

    reserve(output, *TILING_SUFFIXES)
    reserve(board, *TILING_SUFFIXES)
    kit, budget = parse_kit(pieces, one_sided, fixed), Budget()
    with status_line(lambda: budget.status):
        found = fit_kit(shape, kit, budget, seed, overlap, squares)
    if output:
        save(found.solution, output)
    if board:
        save(found.board, board)
    if json:
        facts = {"board": found.board.line(), "tiling": found.solution.line()}
        print_json(facts | {"overlap": round(found.overlap, 4)})
        return
    print_packing(found.solution, console().is_terminal)
    print(
        f"\n{found.board.squares:,} squares within {found.board.rows}x{found.board.cols}, which "
        f"overlap the shape by {found.overlap:.1%}."
    )
