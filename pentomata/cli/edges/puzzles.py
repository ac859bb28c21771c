"""`pentomata edges generate`, `download`, `show` and `play`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from automata.support.checks import checked_seed
from automata.support.errors import InputError
from automata.support.files import reserve, write_text
from edgematch.edges import sets
from edgematch.edges.board import Board, square_name
from edgematch.edges.formats import write_et2, write_pieces
from edgematch.edges.opening import open_position, open_set
from edgematch.edges.pieces import colour_groups
from pentomata.cli import options
from pentomata.cli.edges import common
from pentomata.cli.interruption import reporting

OptionalSet = Annotated[
    str | None, Argument(metavar="[SET]", help=f"{common.SET_HELP} By default a new puzzle.")
]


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
    from edgematch.edges.saving import BOARD_SUFFIXES

    save = common.saver(solution)
    if output and output.suffix.lower() in BOARD_SUFFIXES:
        raise InputError(f"-o saves the pieces as text; for {output}, use --solution.")
    reserve(output)
    seed = checked_seed(seed)
    board = generator.generate(size, frame_colors, inner_colors, seed)
    if output:
        write_text(output, write_pieces(board))
    save(board)
    if json:
        common.print_result(board, _facts(board) | {"seed": seed, "pieces": board.pieces}, json)
        return
    if not output:
        print(write_pieces(board), end="", flush=True)
    frame, inner = colour_groups(board.pieces)
    colours = f"{len(frame)} frame and {len(inner)} inner colours"
    print(f"A {board.size} puzzle in {colours} (seed {seed}).", file=sys.stderr)


def download(
    mirror: Annotated[
        str | None, Option(metavar="URL", help="Fetch the same files from this folder instead.")
    ] = None,
) -> None:
    """Fetch the named sets from Eternity2Puzzles.jl into the user's cache."""
    print(f"The sets {', '.join(sets.SETS)} are in {sets.download(mirror)}.")


@common.takes_a_board
def show(
    open_board: common.Opener, output: common.Output = None, json: options.Json = False
) -> None:
    """Score and describe a puzzle."""
    save, board = common.saver(output), open_board()
    save(board)
    if json:
        facts = board.score()._asdict() | {"symmetry": board.symmetry_factor()} | _facts(board)
        facts |= {"pieces": len(board.pieces), "placed": len(board.placed)}
        common.print_result(board, facts, json)
        return
    print(write_et2(board))
    print(f"A {board.size} board with {len(board.placed)} of {len(board.pieces)} pieces placed.")
    print(common.describe_score(board))
    if misplaced := board.misplaced():
        print(f"The border does not follow the rim on {', '.join(map(square_name, misplaced))}.")
    frame, inner = colour_groups(board.pieces)
    print(f"Colours: {len(frame)} frame, {len(inner)} inner.")
    print(f"Symmetry factor: {board.symmetry_factor():,}.")


def play(
    pieces: OptionalSet = None,
    size: common.Size = None,
    load: common.Load = None,
    no_starter: common.NoStarter = False,
    hints: common.Hints = False,
    seed: options.Seed = None,
    output: common.Output = None,
    json: options.Json = False,
) -> None:
    """Play in a window, or watch the solver. The last position is printed, and saved by -o."""
    from pentomata.saving import save as save_tiling
    from viewer.app import App
    from viewer.puzzles.edges.screen import FIRST_SIZE, EdgesScreen, new_deal
    from viewer.puzzles.game import Deal

    save, seed = common.saver(output), checked_seed(seed)
    if pieces is not None:
        start = open_set(pieces, size, not no_starter, hints)
        deal = Deal(Path(pieces).name, start, open_position(load, start) if load else start)
    elif load or hints or no_starter:
        raise InputError("--load, --hints and --no-starter need a set of pieces; name one.")
    else:
        deal = new_deal(size or FIRST_SIZE, seed)
    screen = EdgesScreen(deal, seed)

    def report() -> None:
        # A later puzzle must not take the place of a named one in its file.
        last = screen.game.deal if pieces is None else deal
        common.print_result(last.board, last.board.score()._asdict() | {"seed": seed}, json)
        if pieces is None:
            origin = f"The pieces are those that edges generate makes of {last.name}."
            print(origin, file=sys.stderr)
        save(last.board)

    with reporting(report):
        App(save_tiling).open(screen).run()


def _facts(board: Board) -> dict[str, object]:
    frame, inner = colour_groups(board.pieces)
    return {"rows": board.rows, "cols": board.cols, "frame_colors": frame, "inner_colors": inner}
