"""`pentomata edges solve`."""

from automata.support.checks import checked_seed
from pentomata.cli import options, searching
from pentomata.cli.edges import common
from pentomata.cli.interruption import reporting


@common.takes_a_board
def solve(
    open_board: common.Opener,
    count: searching.Count = False,
    path: common.SearchPath = None,
    slips: common.Slips = "",
    time: searching.Time = None,
    seed: options.Seed = None,
    output: common.Output = None,
    json: options.Json = False,
) -> None:
    """Find a solution by backtracking, or count them all."""
    from edgematch.edges.formats import write_et2
    from edgematch.edges.saving import save_board
    from edgematch.edges.solutions import Solver
    from pentomata.cli.output import print_json

    common.check_output(output)
    board, seed = open_board(), checked_seed(seed)
    solver = Solver(board, seed, count=count, path=path, slips=slips)

    def report() -> None:
        solution = solver.solution
        if output and solution:
            save_board(solution, output)
        if json:
            text = write_et2(solution) if solution else None
            print_json(searching.solver_facts(solver) | {"board": text, "seed": seed})
            return
        if solution:
            print(f"{write_et2(solution)}\n{common.describe_score(solution)}")
        print(f"{searching.solver_verdict(solver, count)} (seed {seed}).")

    with reporting(report):
        searching.run_with_status(solver, time)
