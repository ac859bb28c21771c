"""`pentomata watch`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from pentomata.cli import options
from pentomata.cli.run import print_ending
from pentomata.cli.run_options import takes_a_run
from pentomata.cli.saving import saving_results

if TYPE_CHECKING:
    from strategies.running.run import Run

Speed = Annotated[
    str, Option(metavar="story|max|N", help="Paced like a story, flat out, or N events a second.")
]
Record = Annotated[
    Path | None, Option(metavar="FILE.gif", help="Record the run instead; this needs no display.")
]


@takes_a_run
def watch(
    first_run: Run,
    paused: Annotated[bool, Option("--paused", help="Wait at the start.")] = False,
    speed: Speed = "story",
    record: Record = None,
    log: options.Log = None,
    log_every: options.LogEvery = 1,
    output: options.Output = None,
    json: options.Json = False,
) -> None:
    """Watch a run in a window, steer it by hand, or record it."""
    from automata.support.errors import InputError
    from pentomata.cli.output import print_json, print_tiling
    from pentomata.watching import Viewing
    from viewer.workbench.setup import Setup

    if record and log and record.resolve() == log.resolve():
        raise InputError(f"The log and the recording cannot both be saved as {log}.")
    viewing = Viewing(Setup.of(first_run), speed, record, first_run if log else None)
    with saving_results(first_run, output, log, log_every, viewing.bench.tiling):
        viewing.show(paused)
    if (timeline := viewing.bench.player.timeline) is None:  # a board that was left half drawn
        half_drawn = viewing.bench.tiling()
        if json:
            print_json({"tiling": half_drawn.line()})
        else:
            print_tiling(half_drawn)
    elif json:
        print_json(timeline.run.result())
    else:
        print_ending(timeline.run)
