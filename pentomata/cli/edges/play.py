"""`pentomata edges play`."""

from pathlib import Path

from automata.support.seeds import checked_seed
from pentomata.cli import options
from pentomata.cli.edges import common
from pentomata.cli.interruption import reporting


def play(
    pieces: common.Set,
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
    from viewer.edges.screen import EdgesScreen
    from viewer.shell.window import Window

    common.check_output(output)
    start, seed = open_set(pieces, size, not no_starter, hints), checked_seed(seed)
    screen = EdgesScreen(
        Path(pieces).name, start, open_position(load, start) if load else start, seed
    )

    def report() -> None:
        board = screen.game.board
        if json:
            print_json(board.score()._asdict() | {"board": write_et2(board), "seed": seed})
        else:
            print(f"{write_et2(board)}\n{common.describe_score(board)}")
        if output:
            save_board(board, output)

    with reporting(report):
        Window(screen).run()
