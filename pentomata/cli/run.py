"""`pentomata run`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from automata.support.words import count_of
from pentomata.cli import options
from pentomata.cli.run_options import takes_a_run
from pentomata.cli.saving import saving_results

if TYPE_CHECKING:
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

    with saving_results(this_run, output, log, log_every), status_line(lambda: _status(this_run)):
        this_run.finish()
    if json:
        print_json(this_run.result())
    else:
        print_ending(this_run)


def print_ending(run: Run) -> None:
    """The final tiling, and how the run got there."""
    from pentomata.cli.output import describe_shapes, print_tiling

    print_tiling(run.tiling)
    ending = _ENDINGS.get(run.outcome or "", "Left after {steps}")
    if run.outcome == "tiled" and _is_backtracking(run):
        ending = "Packed after {steps}"
    print(
        f"\n{ending.format(steps=count_of(run.steps, 'step'))} "
        f"({count_of(run.defections, 'defection')}; {run.strategy}, seed {run.seed})."
    )
    print(describe_shapes(run.tiling))
    if run.options.keep_going:
        print(f"It made {count_of(run.proper_visits, 'visit')} to proper tilings.")
    if run.outcome == "stuck" and _is_backtracking(run):
        print("The search has tried everything" + ("." if run.proper_visits else ", in vain."))
    elif run.outcome in ("stuck", "limit") and not run.proper_visits:
        kind = "tiling" if run.outcome == "stuck" and not run.tiling.complete else "proper tiling"
        print(f"Some boards have no {kind}, which may be why none was found.")


def _is_backtracking(run: Run) -> bool:
    return run.strategy.partition(":")[0] == "backtrack"


def _status(run: Run) -> str:
    if run.phase == "forming":
        return f"Forming: {run.defections:,} defections"
    if _is_backtracking(run):
        return f"Step {run.steps:,}: {sum(run.shapes.values()):,} pieces in place"
    return f"Step {run.steps:,}: {run.duplicates:,} duplicates"
