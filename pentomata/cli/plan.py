"""`pentomata plan`."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from automata.support.checks import check_time
from automata.support.clashes import note_input
from automata.support.files import reserve, write_text
from automata.support.words import count_of
from pentomata.cli import options
from pentomata.saving import TILING_SUFFIXES, save

if TYPE_CHECKING:
    from tilepack.plan.planning import Plan

_OUTPUT_HELP = "Save the plan as .svg or .gif, or its last tiling as .txt or .png."


def plan(
    tiling: options.GivenBoard,
    to: Annotated[str | None, Option(metavar="TILING", help="Reach this tiling instead.")] = None,
    time: Annotated[float, Option(metavar="SECONDS", help="Then settle for the best plan.")] = 10,
    size: options.GraphSize = None,
    moves: options.Moves = "any",
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help=_OUTPUT_HELP)
    ] = None,
    json: options.Json = False,
) -> None:
    """Find the fewest pair moves that make a tiling proper.

    Frozen tiles stay put. Limits: a board within a rectangle of 10,000 squares. A long plan is
    proved shortest only with at most 64 tiles, and proper tilings few enough to list.
    """
    from automata.text.reading import read_board
    from pentomata.cli.progress import status_line
    from tilepack.budget import Budget
    from tilepack.plan.planning import Planner, check_plannable

    reserve(output, ".gif", *TILING_SUFFIXES, is_position=True)
    if to and os.path.isfile(to):  # noqa: PTH113
        note_input(to)  # the plan may stop short of its goal
    check_time(time)
    planner = Planner(read_board(tiling, size, check=check_plannable), to, moves)
    budget = Budget.of_time(time)
    try:
        with status_line(lambda: budget.status):
            planner.search(budget)
    finally:  # Ctrl-C keeps the best plan so far
        found = planner.result()
        if output and found.reachable:
            _save(found, output)
        _report(found, "a proper tiling" if to is None else "that tiling", json)


def _save(found: Plan, path: Path) -> None:
    from automata.picture.svg import strip_svg

    if path.suffix.lower() == ".gif":
        from viewer.record.export import save_gif

        pictures, captions = found.pictures()
        save_gif(pictures, path, captions)
    elif path.suffix.lower() == ".svg":
        write_text(path, strip_svg(*found.pictures()))
    else:
        save(found.tilings[-1], path)


def _report(found: Plan, goal: str, json: bool) -> None:
    from pentomata.cli.output import print_json
    from pentomata.cli.plan_strip import print_strip

    if json:
        facts = {"reachable": found.reachable, "shortest": found.shortest}
        moves = len(found.moves) if found.reachable else None
        print_json(facts | {"moves": moves, "tilings": [each.line() for each in found.tilings]})
    elif found.reachable:
        print_strip(found)
        proof = "no plan is shorter" if found.shortest else "there may be a shorter plan"
        print(f"{count_of(len(found.moves), 'move')} to {goal}; {proof}.")
    elif found.reachable is None:
        print(f"No way to {goal} was found, but there may be one: a longer --time could tell.")
    else:
        print(f"No pair moves lead to {goal}.")
