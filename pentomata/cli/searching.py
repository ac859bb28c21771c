"""What the commands that solve edge-matching puzzles share."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Option

from automata.support.words import count_of

if TYPE_CHECKING:
    from edgematch.edges.solutions import Solver as EdgesSolver
    from edgematch.pipes.solvers import Solver as PipesSolver

    Solver = EdgesSolver | PipesSolver

Count = Annotated[bool, Option("--count", help="Count every solution.")]
Time = Annotated[float | None, Option(metavar="SECONDS", help="Stop after this long.")]


def run_with_status(solver: Solver, seconds: float | None) -> None:
    from pentomata.cli.progress import status_line

    with status_line(lambda: f"{solver.nodes:,} placements, {solver.solutions:,} solutions"):
        solver.run(seconds)


def solver_facts(solver: Solver) -> dict[str, object]:
    return {"solutions": solver.solutions, "nodes": solver.nodes, "complete": solver.finished}


def solver_verdict(solver: Solver, counting: bool) -> str:
    """A sentence without its full stop."""
    effort, found = count_of(solver.nodes, "placement"), count_of(solver.solutions, "solution")
    if solver.obstacle:
        return f"There is no solution: {solver.obstacle}"
    if not solver.finished:
        return f"Stopped after {effort}, with {found} so far"
    if not solver.solutions:
        return f"There is no solution, as {effort} show"
    return f"{found} in {effort}" if counting else f"Solved in {effort}"
