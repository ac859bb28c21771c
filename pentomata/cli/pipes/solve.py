"""`pentomata pipes solve`."""

from typing import Annotated

from typer import Argument, Option

from automata.support.files import reserve
from pentomata.cli import options, searching
from pentomata.cli.interruption import reporting
from pentomata.cli.pipes.generate import Output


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
    from edgematch.lines import read_source
    from edgematch.pipes.puzzle import BOARD_SUFFIXES, save_board
    from edgematch.pipes.solvers import Solver
    from edgematch.pipes.text import read_puzzle
    from pentomata.cli.output import print_json

    reserve(output, *BOARD_SUFFIXES, is_position=True)
    board = read_puzzle(*read_source(file))
    solver = Solver(board, method, count=count)

    def report() -> None:
        lines = solver.found[0].lines() if solver.found else []
        if output and solver.found:
            save_board(solver.found[0], board.placed, output)
        if json:
            print_json(searching.solver_facts(solver) | {"grid": "/".join(lines) or None})
            return
        if lines:
            print(*lines, "", sep="\n")
        print(f"{searching.solver_verdict(solver, count)}.")

    with reporting(report):
        searching.run_with_status(solver, time)
