"""`pentomata solve`."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from automata.support.errors import InputError
from automata.support.files import check_writable
from automata.support.words import count_of
from pentomata.cli import options
from pentomata.saving import TILING_SUFFIXES, save

if TYPE_CHECKING:
    from strategies.exact.packing import Packing
    from strategies.exact.solving import Count

_RESUME_HELP = "Keep a checkpoint in this file, and go on from it if it exists."
_SIZE_HELP = "The size of the tiles that are on the board, if the pieces do not tell."


def solve(
    board: options.GivenBoard,
    pieces: options.Pieces = None,
    one_sided: options.OneSided = False,
    fixed: options.Fixed = False,
    gaps: options.Gaps = False,
    every: Annotated[bool, Option("--all", help="List every solution.")] = False,
    unique: Annotated[bool, Option("--unique", help="List one of each symmetric family.")] = False,
    count: Annotated[bool, Option("--count", help="Count the solutions instead.")] = False,
    resume: Annotated[Path | None, Option(metavar="FILE", help=_RESUME_HELP)] = None,
    jobs: options.Jobs = None,
    size: Annotated[int | None, Option(metavar="K", min=2, max=6, help=_SIZE_HELP)] = None,
    squares: options.Squares = None,
    output: options.Output = None,
    json: options.Json = False,
) -> None:
    """Place pieces on a board: find a solution, list them all or count them.

    Tiles that are on the board stay. Limits: a board within a rectangle of 10,000 squares, pieces
    of up to 100 squares, and 4,000 orientations in all. With -o, the first solution is saved.
    """
    from pentomata.cli.progress import status_line
    from strategies.exact.pieces import PieceList
    from strategies.exact.solving import Solver

    if count and (every or output):
        raise InputError(
            f"--count lists nothing, so it cannot go with {'--all' if every else '-o'}."
        )
    if output:
        check_writable(output, *TILING_SUFFIXES)
    if output and resume and output.resolve() == resume.resolve():
        raise InputError(f"The checkpoint and the solution cannot both be saved as {output}.")
    listed = PieceList(pieces, one_sided, fixed)
    solver = Solver(board, listed, gaps, size=size, squares=squares, jobs=jobs, resume=resume)
    with status_line(lambda: solver.budget.status):
        counted = solver.count() if count else None
        solutions = iter(()) if count else solver.solutions(unique)
        first = list(islice(solutions, 1))
    if counted:
        _print_count(counted, json)
        return
    if output and first:
        save(first[0], output)
    wanted = chain(first, solutions) if every or unique else first
    if json:
        _print_as_json(wanted)
    else:
        _print_solutions(wanted, "unique solution" if unique else "solution" * every)


def _print_count(count: Count, json: bool) -> None:
    from pentomata.cli.output import print_json

    if json:
        print_json(count._asdict())
    elif count.solutions == 0:
        print("There is no solution.")
    elif count.unique is None:
        print(f"{count_of(count.solutions, 'solution')}; the unique ones do not fit in memory.")
    else:
        print(f"{count_of(count.solutions, 'solution')}, {count.unique:,} unique up to symmetry.")


def _print_as_json(solutions: Iterable[Packing]) -> None:
    """As they come, since they may not fit in memory. What Ctrl-C leaves is still valid."""
    print('{"tilings": [', end="")
    try:
        for number, solution in enumerate(solutions):
            print(f'{", " * (number > 0)}"{solution.line()}"', end="")
    finally:
        print("]}", flush=True)


def _print_solutions(solutions: Iterable[Packing], noun: str) -> None:
    from pentomata.cli.output import print_tiling
    from pentomata.terminal import console

    number, in_colour = 0, console().is_terminal
    for number, solution in enumerate(solutions, 1):
        print(end="\n" * (number > 1))
        if in_colour and all(len(piece) == solution.board.size for piece in solution.pieces):
            print_tiling(solution.tiling)
        else:
            print(solution, flush=True)
    if number == 0:
        print("There is no solution.")
    elif noun:
        print(f"\n{count_of(number, noun)}.")
