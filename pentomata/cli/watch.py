"""`pentomata watch`."""

from __future__ import annotations

from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from automata.picture.theme import DEFAULT_THEME
from automata.support.files import reserve
from pentomata.cli import options
from pentomata.cli.run import print_ending
from pentomata.cli.run_options import takes_a_run
from pentomata.cli.saving import saving_results
from pentomata.cli.sharing import Theme
from pentomata.saving import TILING_SUFFIXES, save

if TYPE_CHECKING:
    from pentomata.viewings import Viewing
    from strategies.running.run import Run
    from viewer.race.race import Race

Speed = Annotated[
    str, Option(metavar="story|max|N", help="Paced like a story, flat out, or N events a second.")
]
Record = Annotated[
    Path | None, Option(metavar="FILE.gif", help="Record the run instead; this needs no display.")
]
RecordSize = Annotated[
    str | None, Option(metavar="WxH", help="The recording's size in pixels; by default 800x432.")
]
Against = Annotated[
    list[str] | None, Option(metavar="NAME", help="Race this strategy too. Up to three times.")
]
Challenge = Annotated[
    str | None,
    Option(metavar="KIND[:GRADE[:SEED]]", help="Play finish, untangle or small, as in small:4."),
]


@takes_a_run
def watch(
    make_run: partial[Run],
    paused: Annotated[bool, Option("--paused", help="Wait at the start.")] = False,
    speed: Speed = "story",
    record: Record = None,
    record_size: RecordSize = None,
    theme: Theme = DEFAULT_THEME,
    against: Against = None,
    challenge: Challenge = None,
    log: options.Log = None,
    log_every: options.LogEvery = 1,
    output: options.Output = None,
    json: options.Json = False,
) -> None:
    """Watch a run in a window, steer it by hand, race it, or record it."""
    from automata.picture.theme import theme as current_theme
    from viewer.home.waiting import waiting_for

    def prepare() -> tuple[Run | None, Viewing]:
        from pentomata.viewings import Showing
        from pentomata.watching import viewing_of

        showing = Showing.of(paused, speed, record, record_size, theme)
        return viewing_of(make_run.func, make_run.keywords, showing, against, challenge, bool(log))

    with (
        current_theme.using(theme),
        nullcontext(prepare()) if record else waiting_for(prepare) as prepared,
    ):
        if prepared is None:
            return
        first_run, viewing = prepared
        if first_run:
            with saving_results(first_run, output, log, log_every, viewing.tiling):
                viewing.show()
        else:
            reserve(output, *TILING_SUFFIXES, is_position=True)
            viewing.show()
            if output:
                save(viewing.tiling(), output)
    _print_ending(viewing, json)


def _print_ending(viewing: Viewing, json: bool) -> None:
    from pentomata.cli.output import print_json, print_tiling
    from pentomata.viewings import MosaicViewing, RaceViewing

    if isinstance(viewing, RaceViewing):
        _print_race(viewing.screen.race, json)
    elif run := viewing.last_run():
        if json:
            print_json(run.result())
        else:
            print_ending(run)
    elif json:
        print_json({"tiling": viewing.tiling().line()})
    elif not isinstance(viewing, MosaicViewing):  # a board that was left half drawn
        print_tiling(viewing.tiling())
    elif layer := (laying := viewing.screen.front.laying).layer:
        print(f"Laid {layer.laid:,} of {layer.wanted:,} pieces (seed {laying.seed}).")


def _print_race(race: Race, as_json: bool) -> None:
    from pentomata.cli.output import print_json, print_table

    runs = [lane.run for lane in race.lanes]
    if as_json:
        print_json(runs[0].result() | {"against": [run.result() for run in runs[1:]]})
        return
    rows = [
        (run.strategy, run.outcome or "unfinished", f"{run.steps:,}", run.duplicates)
        for run in runs
    ]
    print_table(("strategy", "outcome", "steps", "duplicates"), rows, left=2)
    print(f"\nEach started with seed {runs[0].seed}.")
