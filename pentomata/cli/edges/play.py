"""`pentomata edges play`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument

from automata.support.checks import checked_seed
from automata.support.errors import InputError
from edgematch.edges.sets import SETS
from pentomata.cli import options
from pentomata.cli.edges import common
from pentomata.cli.interruption import reporting

Set = Annotated[
    str | None,
    Argument(
        metavar="[SET]",
        help=f"A piece file, - for standard input, or {', '.join(SETS)}. By default a new puzzle.",
    ),
]


def play(
    pieces: Set = None,
    size: common.Size = None,
    load: common.Load = None,
    no_starter: common.NoStarter = False,
    hints: common.Hints = False,
    seed: options.Seed = None,
    output: common.Output = None,
    json: options.Json = False,
) -> None:
    """Play in a window, or watch the solver. The last position is printed, and saved by -o."""
    from edgematch.edges.formats import write_et2
    from edgematch.edges.opening import open_position, open_set
    from edgematch.edges.saving import save_board
    from pentomata.cli.output import print_json
    from pentomata.saving import save
    from viewer.app import App
    from viewer.puzzles.edges.screen import FIRST_SIZE, EdgesScreen, new_deal
    from viewer.puzzles.game import Deal

    common.check_output(output)
    seed = checked_seed(seed)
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
        board = last.board
        if json:
            print_json(board.score()._asdict() | {"board": write_et2(board), "seed": seed})
        else:
            print(f"{write_et2(board)}\n{common.describe_score(board)}")
        if pieces is None:
            print(
                f"The pieces are those that edges generate makes of {last.name}.", file=sys.stderr
            )
        if output:
            save_board(board, output)

    with reporting(report):
        App(save).open(screen).run()
