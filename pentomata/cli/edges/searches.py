"""`pentomata edges solve`, `best` and `estimate`."""

from decimal import Decimal
from typing import Annotated

from typer import Option

from automata.support.checks import checked_seed
from automata.support.words import count_of
from edgematch.edges import estimate as model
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
    from edgematch.edges.solutions import Solver

    save, board, seed = common.saver(output), open_board(), checked_seed(seed)
    solver = Solver(board, seed, count=count, path=path, slips=slips)

    def report() -> None:
        if solver.solution:
            save(solver.solution)
        facts, verdict = searching.solver_facts(solver), searching.solver_verdict(solver, count)
        common.print_result(
            solver.solution, facts | {"seed": seed}, json, f"{verdict} (seed {seed})."
        )

    with reporting(report):
        searching.run_with_status(solver, time)


@common.takes_a_board
def best(
    open_board: common.Opener,
    target: Annotated[
        int | None, Option(metavar="N", help="Stop once this many joins match.")
    ] = None,
    time: Annotated[
        float | None,
        Option(metavar="SECONDS", help="Stop after this long; without a target, 60 by default."),
    ] = None,
    jobs: options.Jobs = None,
    seed: options.Seed = None,
    output: common.Output = None,
    json: options.Json = False,
) -> None:
    """Search for a full board with a high score. -o saves each record as it is found."""
    from edgematch.edges.best_score import HighScoreSearch
    from pentomata.cli.progress import status_line

    save, board, seed = common.saver(output), open_board(), checked_seed(seed)
    search = HighScoreSearch(board, seed, target, jobs, save)

    def status() -> str:
        return f"Best so far: {search.matches or 0} of {board.joins}; {search.nodes:,} placements"

    def report() -> None:
        facts = {"matches": search.matches, "nodes": search.nodes, "complete": search.finished}
        sentences = [] if search.best else ["No full board."]
        if search.finished and (search.matches or 0) < search.target:
            rival = "better one" if search.best else "such board"
            sentences.append(f"No {rival} exists with a whole frame.")
        sentences.append(f"The search made {count_of(search.nodes, 'placement')} (seed {seed}).")
        common.print_result(search.best, {**facts, "seed": seed}, json, *sentences)

    with reporting(report), status_line(status):
        search.run(time)


@common.takes_a_board
def estimate(
    open_board: common.Opener,
    path: common.SearchPath = "rowscan",
    slips: common.Slips = "",
    verbose: Annotated[bool, Option("--verbose", help="List the nodes at every depth.")] = False,
    json: options.Json = False,
) -> None:
    """Estimate the number of solutions, and the nodes of a full search."""
    from pentomata.cli.output import print_json, print_table

    board = open_board()
    solutions, nodes, by_square = model.estimate(board, path or "", slips)
    if json:
        details = {"by_square": by_square} if verbose else {}
        print_json({"solutions": solutions, "nodes": nodes, **details})
        return
    if verbose:
        rows = enumerate(by_square.items(), 1)
        print_table(
            ["square", "depth", "nodes"],
            [(square, depth, _approximately(count)) for depth, (square, count) in rows],
        )
        print()
    print(f"Expected solutions: {_approximately(solutions)}")
    print(f"Nodes of a full search: {_approximately(nodes)}")


def _approximately(number: float) -> str:
    if number < 1000:
        return f"{number:.4g}"
    return f"{number:,.0f}" if number < 1e9 else f"{Decimal(number):.3e}"
