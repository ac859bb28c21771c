"""`pentomata solve`."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain, islice
from json import dumps
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from automata.support.clashes import is_input
from automata.support.errors import InputError
from automata.support.files import reserve
from automata.support.words import all_digits, count_of
from automata.tables.limits import LARGE_SIZES, SIZES
from pentomata.cli import options
from pentomata.saving import TILING_SUFFIXES, save

if TYPE_CHECKING:
    from tilepack.api import SetSolver
    from tilepack.count.estimate import Estimate
    from tilepack.lay.best_cover import Best
    from tilepack.puzzle.packing import Packing
    from tilepack.solver import Count

_BEST_HELP = "Cover as many squares as possible, and say whether that is proved."
_ESTIMATE_HELP = "Estimate the number of solutions, by default for 10 seconds."
_LETTERS_HELP = "Show each piece with the letter that its file draws it with."
_RESUME_HELP = "Keep a checkpoint in this file, and go on from it if it exists."
_SEED_HELP = "Find another solution first, or fix the random choices of an estimate."
_SIZE_HELP = "The size of the tiles that are on the board, if the pieces do not tell."
_TIME_HELP = "Stop after this long, and say what is known."

_LISTING = ["--all", "-o", "--limit", "--hint", "--best", "--letters"]
_EXCLUSIONS = {
    "--count lists nothing": ("--count", _LISTING),
    "--estimate gives one figure": (
        "--estimate",
        ["--count", "--unique", "--resume", *_LISTING],
    ),
    "--hint shows one piece": ("--hint", ["--all", "--unique", "--limit", "--best"]),
    "--best seeks one packing": ("--best", ["--all", "--unique", "--limit", "--resume", "--seed"]),
}


def solve(
    board: options.GivenBoard,
    pieces: options.Pieces = None,
    one_sided: options.OneSided = False,
    fixed: options.Fixed = False,
    gaps: options.Gaps = False,
    every: Annotated[bool, Option("--all", help="List every solution.")] = False,
    unique: Annotated[bool, Option("--unique", help="List one of each symmetric family.")] = False,
    limit: Annotated[int | None, Option(metavar="N", min=1, help="List the first N.")] = None,
    count: Annotated[bool, Option("--count", help="Count the solutions instead.")] = False,
    estimate: Annotated[bool, Option("--estimate", help=_ESTIMATE_HELP)] = False,
    hint: Annotated[bool, Option("--hint", help="Show one more piece of a solution.")] = False,
    best: Annotated[bool, Option("--best", help=_BEST_HELP)] = False,
    letters: Annotated[bool, Option("--letters", help=_LETTERS_HELP)] = False,
    time: Annotated[float | None, Option(metavar="SECONDS", help=_TIME_HELP)] = None,
    resume: Annotated[Path | None, Option(metavar="FILE", help=_RESUME_HELP)] = None,
    seed: Annotated[int | None, Option(metavar="N", help=_SEED_HELP)] = None,
    jobs: options.Jobs = None,
    size: Annotated[
        int | None, Option(metavar="K", min=SIZES[0], max=LARGE_SIZES[-1], help=_SIZE_HELP)
    ] = None,
    squares: options.Squares = None,
    output: options.Output = None,
    json: options.Json = False,
) -> None:
    """Place pieces on a board: find a solution, list them all or count them.

    Tiles that are on the board stay. With -o, the first solution is saved. Pieces have up to 100
    squares. Past 10,000 squares or 4,000 orientations in all, only one solution is sought.
    """
    from pentomata.cli.interruption import reporting
    from pentomata.cli.progress import status_line
    from tilepack.api import ESTIMATING_SECONDS, SetSolver, budget_of, kit_for
    from tilepack.lay.best_cover import Coverer

    given = {"--all": every, "--unique": unique, "--limit": limit, "--count": count}
    given |= {"--hint": hint, "--best": best, "--letters": letters}
    given |= {"--seed": seed is not None, "--estimate": estimate}
    _check_together({flag for flag, value in given.items() if value}, output, resume)
    time = ESTIMATING_SECONDS if estimate and time is None else time
    kit = kit_for(board, pieces, one_sided, fixed, gaps, size)
    budget = budget_of(time, will_search=not estimate)
    reading: dict[str, Any] = {"size": size, "squares": squares, "letters": letters}
    searching = status_line(lambda: budget.status)
    if best:
        coverer = Coverer(board, kit, budget=budget, **reading)
        with reporting(lambda: _report_best(coverer.result(), output, json)), searching:
            coverer.search()
        return
    solver = SetSolver(board, kit, jobs=jobs, resume=resume, budget=budget, seed=seed, **reading)
    if estimate:
        estimator = solver.estimator(seed)
        with reporting(lambda: _print_estimate(estimator.result(), solver, json)), searching:
            estimator.run(budget, solver.jobs)
        return
    if count:
        with searching:
            counted = solver.count()
        _print_count(counted, solver, json)
        return
    if every and limit != 1:
        solver.check_listable()
    solutions = solver.listing(unique, limit or (None if every or unique else 1), hint)
    with reporting(lambda: None if hint else _report_partial(solver, output, json)), searching:
        first = list(islice(solutions, 1))
    if output and first:
        save(first[0], output)
    if json:
        _print_as_json(chain(first, solutions), solver)
    else:
        noun = "unique solution" if unique else "solution" * bool(every or limit)
        _print_solutions(chain(first, solutions), solver, noun, limit)


def _check_together(flags: set[str], output: Path | None, resume: Path | None) -> None:
    flags |= {flag for flag, path in (("-o", output), ("--resume", resume)) if path}
    for reason, (flag, others) in _EXCLUSIONS.items():
        for other in others:
            if flags >= {flag, other}:
                raise InputError(f"{reason}, so it cannot go with {other}.")
    reserve(output, *TILING_SUFFIXES, is_position=True)
    reserve(resume)


def _further_facts(solver: SetSolver, complete: bool) -> dict[str, object]:
    """The keys that appear only where they apply."""
    facts: dict[str, object] = {"obstacle": solver.obstacle} if solver.obstacle else {}
    if partial := solver.best_so_far:
        facts["best_so_far"] = partial.line()
    return facts | ({"complete": complete} if solver.budget.seconds < inf else {})


def _print_none(solver: SetSolver) -> None:
    print(f"There is no solution{f': {solver.obstacle}' if solver.obstacle else ''}.")


def _print_estimate(estimate: Estimate, solver: SetSolver, json: bool) -> None:
    from pentomata.cli.output import print_json

    if json:
        print_json(vars(estimate) | ({"obstacle": solver.obstacle} if solver.obstacle else {}))
    elif solver.obstacle:
        _print_none(solver)
    else:
        print(estimate)
        if not estimate.exact:
            advice = "; a longer --time gives more" * (estimate.error is None)
            print(f"From {count_of(estimate.repeats, 'repeat')} (seed {estimate.seed}){advice}.")


@all_digits()
def _print_count(count: Count, solver: SetSolver, json: bool) -> None:
    from pentomata.cli.output import print_json

    solutions = count_of(count.solutions, "solution")
    if json:
        print_json(count._asdict() | _further_facts(solver, count.complete))
    elif not count.complete:
        print(solver.shortfall(count.solutions))
    elif count.solutions == 0:
        _print_none(solver)
    elif count.unique is None:
        lack = "were not counted in time" if solver.stopped else "do not fit in memory"
        print(f"{solutions}; the unique ones {lack}.")
    else:
        print(f"{solutions}, {count.unique:,} unique up to symmetry.")


def _print_as_json(solutions: Iterable[Packing], solver: SetSolver) -> None:
    """As they come, since they may not fit in memory. What Ctrl-C leaves is still valid."""
    print('{"tilings": [', end="")
    complete = False
    try:
        for number, solution in enumerate(solutions):
            print(", " * (number > 0) + dumps(solution.line(), ensure_ascii=False), end="")
        complete = not solver.stopped
    finally:
        facts = _further_facts(solver, complete).items()
        print("]", *(f', "{key}": {dumps(value)}' for key, value in facts), "}", sep="", flush=True)


def _print_solutions(
    solutions: Iterable[Packing], solver: SetSolver, noun: str, limit: int | None
) -> None:
    from pentomata.terminal import console

    number, in_colour = 0, console().is_terminal
    for number, solution in enumerate(solutions, 1):
        print(end="\n" * (number > 1))
        print_packing(solution, in_colour)
    if number == 0 and solver.stopped:
        print(solver.shortfall(0))
    elif number == 0:
        _print_none(solver)
    elif solver.stopped:
        print(f"\n{count_of(number, noun)}, and then the time ran out.")
    elif noun:
        print(f"\n{count_of(number, noun)}{'; there may be more' * (number == limit)}.")


def _report_partial(solver: SetSolver, output: Path | None, json: bool) -> None:
    """If the search for a first solution was cut short."""
    if not (packing := solver.best_so_far):
        return
    if output and not is_input(output):  # a dead end must not replace the user's own position
        save(packing, output)
    if not json:
        left = count_of(int(solver.position.free.sum()) - sum(map(len, packing.pieces)), "square")
        laid = count_of(len(packing.pieces), "piece")
        print(f"{packing}\n\nThis is the best so far, with {laid} laid and {left} uncovered.")
    elif not solver.stopped:  # by Ctrl-C, so nothing more will be printed
        _print_as_json([], solver)


def print_packing(packing: Packing, in_colour: bool) -> None:
    from pentomata.cli.output import print_tiling

    are_tiles = all(len(piece) == packing.board.size for piece in packing.pieces)
    if in_colour and are_tiles and not packing.letters:
        print_tiling(packing.tiling)
    else:
        print(packing, flush=True)


def _report_best(best: Best, output: Path | None, json: bool) -> None:
    from pentomata.cli.output import print_json
    from pentomata.terminal import console

    if output and best.packing:
        save(best.packing, output)
    if json:
        facts = {"uncovered": best.uncovered, "proved": best.proved, "at_least": best.at_least}
        print_json({"tilings": [best.packing.line()] if best.packing else [], **facts})
    elif best.packing:
        print_packing(best.packing, console().is_terminal)
        print(f"\n{_verdict(best)}")
    elif best.proved:
        print("There is no solution.")
    else:
        print("No packing with the required pieces was found, but there may be one.")


def _verdict(best: Best) -> str:
    if not best.uncovered:
        return "Every square is covered."
    left = f"This leaves {count_of(best.uncovered, 'square')} uncovered"
    if best.proved:
        return f"{left}, which is proved to be the fewest."
    bound = f", but no packing leaves fewer than {best.at_least:,}" if best.at_least else ""
    return f"{left}; that is not proved to be the fewest{bound}."
