"""`pentomata run`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from automata.support.words import count_of
from pentomata.cli import options
from pentomata.cli.run_options import takes_a_run, why_never_proper
from pentomata.cli.saving import saving_results

if TYPE_CHECKING:
    from automata.model.tiling import Tiling
    from strategies.running.run import Run

_ENDINGS = {
    "proper": "Proper after {steps}",
    "tiled": "Tiled",
    "stuck": "Stuck after {steps}",
    "limit": "Stopped at the limit of {steps}",
}


@takes_a_run
def run(
    this_run: Run,
    log: options.Log = None,
    log_every: options.LogEvery = 1,
    output: options.Output = None,
    json: options.Json = False,
) -> None:
    """Make one run without a window."""
    from pentomata.cli.output import print_json
    from pentomata.cli.progress import status_line

    if _name_of(this_run) == "balance":
        _finish_keeping_the_best(this_run, output, log, log_every, json)
    else:
        with (
            saving_results(this_run, output, log, log_every),
            status_line(lambda: _status(this_run)),
        ):
            this_run.finish()
    if json:
        print_json(this_run.result())
    else:
        print_ending(this_run)


def _finish_keeping_the_best(
    run: Run, output: Path | None, log: Path | None, log_every: int, json: bool
) -> None:
    """Ctrl-C shows and saves the best tiling so far, in place of the last."""
    from pentomata.cli.output import describe_shapes, print_json, print_tiling
    from pentomata.cli.progress import status_line
    from strategies.running.best_position import BestSoFar

    best = BestSoFar(run)

    def kept() -> Tiling:
        return run.tiling if run.outcome else best.tiling()

    def status() -> str:
        return _status(run) + ("" if best.duplicates is None else f"; at best {best.duplicates:,}")

    try:
        with saving_results(run, output, log, log_every, kept), status_line(status):
            best.finish()
    except KeyboardInterrupt:
        tiling = kept()
        if json:
            facts = {"distinct": tiling.distinct, "duplicates": tiling.duplicates}
            print_json(run.result() | facts | {"tiling": tiling.line()})
        elif tiling.complete:
            print_tiling(tiling)
            print(f"\nThe best of {count_of(run.steps, 'step')} ({_recipe(run)}).")
            print(describe_shapes(tiling))
        sys.stdout.flush()
        raise


def print_ending(run: Run) -> None:
    """The final tiling, and how the run got there."""
    from pentomata.cli.output import describe_shapes, print_tiling

    print_tiling(run.tiling)
    ending = _ENDINGS.get(run.outcome or "", "Left after {steps}")
    if run.outcome == "tiled" and _name_of(run) == "backtrack":
        ending = "Packed after {steps}"
    print(
        f"\n{ending.format(steps=count_of(run.steps, 'step'))} "
        f"({count_of(run.defections, 'defection')}; {_recipe(run)})."
    )
    print(describe_shapes(run.tiling))
    if run.options.keep_going:
        print(f"It made {count_of(run.proper_visits, 'visit')} to proper tilings.")
    if advice := _advice(run):
        print(advice)


def _advice(run: Run) -> str | None:
    """What to do about a run that found nothing. Only a proof blames the board."""
    if run.outcome == "stuck" and _name_of(run) == "backtrack":
        return "The search has tried everything" + ("." if run.proper_visits else ", in vain.")
    if run.outcome not in ("stuck", "limit") or run.proper_visits:
        return None
    if reason := why_never_proper(run):
        return reason
    if run.outcome == "limit":
        return "A higher --limit, or another seed or strategy, may find a proper tiling."
    if run.steps == 0 and run.defections and not run.tiling.complete:
        return (
            "Formation gave up before every tile was full. It can miss a tiling that exists, so "
            "try another seed, or --strategy backtrack."
        )
    return "No step is possible from here; another seed or strategy may get further."


def _recipe(run: Run) -> str:
    formation = f", formation {run.options.formation}" * bool(run.options.formation)
    return f"{run.strategy}{formation}, seed {run.seed}"


def _name_of(run: Run) -> str:
    return run.strategy.partition(":")[0]


def _status(run: Run) -> str:
    if run.phase == "forming":
        return f"Forming: {run.defections:,} defections"
    if _name_of(run) == "backtrack":
        return f"Step {run.steps:,}: {sum(run.shapes.values()):,} pieces in place"
    return f"Step {run.steps:,}: {count_of(run.duplicates, 'duplicate')}"
