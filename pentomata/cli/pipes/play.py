"""`pentomata pipes play`."""

from typing import Annotated

from typer import Argument, Option

from automata.support.checks import checked_seed
from automata.support.errors import InputError
from automata.support.files import reserve
from pentomata.cli import options
from pentomata.cli.interruption import reporting
from pentomata.cli.pipes.generate import Output

File = Annotated[
    str | None,
    Argument(metavar="[FILE]", help="A puzzle, or - for standard input. By default a new one."),
]
Size = Annotated[str | None, Option("--board", metavar="RxC", help="The size of a new puzzle.")]


def play(
    file: File = None,
    size: Size = None,
    seed: options.Seed = None,
    output: Output = None,
    json: options.Json = False,
) -> None:
    """Play in a window, or watch the solver. The last position is printed, and saved by -o."""
    from edgematch.pipes.puzzle import BOARD_SUFFIXES, save_board
    from edgematch.pipes.text import write_puzzle
    from pentomata.cli.output import print_json
    from pentomata.saving import save
    from viewer.app import App
    from viewer.puzzles.pipes.screen import FIRST_SIZE, PipesScreen, new_deal, open_deal

    reserve(output, *BOARD_SUFFIXES, is_position=True)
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
        if output:
            save_board(last.board, last.start.placed, output)

    with reporting(report):
        App(save).open(screen).run()
