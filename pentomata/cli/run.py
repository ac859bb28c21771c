"""`pentomata run`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from automata.support.words import count_of
from pentomata.cli import options
from pentomata.cli.interruption import reporting
from pentomata.cli.run_options import takes_a_run, why_hopeless
from pentomata.cli.saving import saving_results

if TYPE_CHECKING:
    from automata.local.engine import LocalEngine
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
    make_run: Callable[..., Run],
    log: options.Log = None,
    log_every: options.LogEvery = 1,
    output: options.Output = None,
    json: options.Json = False,
    jobs: options.Jobs = None,
) -> None:
    """Make one run without a window. Only a local rule uses more than one core."""
    from pentomata.cli.progress import status_line
    from strategies.running.best_position import BestSoFar

    this_run = make_run(jobs=jobs)
    best = BestSoFar(this_run) if this_run.traits.places_large_sets else None

    def kept() -> Tiling:
        return best.tiling() if best and not this_run.outcome else this_run.tiling

    def report() -> None:
        if this_run.outcome:
            _print_result(this_run, json, is_saved=output is not None)
        elif best:
            _print_best(this_run, best.tiling(), json)

    with (
        reporting(report),
        saving_results(this_run, output, log, log_every, kept),
        status_line(lambda: _status(this_run, best.duplicates if best else None)),
    ):
        (best or this_run).finish()


def _print_result(run: Run, json: bool, is_saved: bool) -> None:
    from automata.model.tiling import MAX_SQUARES
    from pentomata.cli.output import print_json

    if json:
        print_json(run.result())
    else:
        print_ending(run, with_tiling=not is_saved or run.board.squares <= MAX_SQUARES)


def _print_best(run: Run, tiling: Tiling, json: bool) -> None:
    """Ctrl-C shows the best tiling so far, in place of the last."""
    from pentomata.cli.output import describe_shapes, print_json, print_tiling

    if json:
        facts = {"distinct": tiling.distinct, "duplicates": tiling.duplicates}
        print_json(run.result() | facts | {"tiling": tiling.line()})
    elif tiling.complete:
        print_tiling(tiling)
        print(f"\nThe best of {count_of(run.steps, 'step')} ({_recipe(run)}).")
        print(describe_shapes(tiling))


def print_ending(run: Run, with_tiling: bool = True) -> None:
    """The final tiling, and how the run got there."""
    from pentomata.cli.output import describe_kit_on, describe_shapes, print_tiling

    if with_tiling:
        print_tiling(run.tiling)
        print()
    ending = _ENDINGS.get(run.outcome or "", "Left after {steps}")
    if run.outcome == "tiled" and run.traits.takes_kit:
        ending = "Packed after {steps}"
    if run.local and run.outcome == "tiled":
        ending = "At rest after {steps}"
    print(
        f"{ending.format(steps=count_of(run.steps, 'generation' if run.local else 'step'))} "
        f"({count_of(run.defections, 'defection')}; {_recipe(run)})."
    )
    has_own_kit = run.traits.takes_kit and not run.kit.asks_for_proper(run.board)
    print(describe_kit_on(run.kit, run.tiling) if has_own_kit else describe_shapes(run.tiling))
    if run.local and run.outcome not in ("proper", "tiled"):
        print(f"Left: {_unrest(run.local)}.")
    elif run.options.keep_going:
        print(f"It made {count_of(run.proper_visits, 'visit')} to proper tilings.")
    if advice := _advice(run):
        print(advice)


def _advice(run: Run) -> str | None:
    """What to do about a run that found nothing. Only a proof blames the board."""
    from strategies.running.start import better_strategy

    if run.outcome == "stuck" and run.traits.is_exhaustive:
        return "The search has tried everything" + ("." if run.proper_visits else ", in vain.")
    if run.outcome not in ("stuck", "limit") or run.proper_visits:
        return None
    if reason := why_hopeless(run):
        return reason
    if run.local:
        sight = ", or a shorter sight," * bool(run.twins)
        drift = ", or drift=1," * (run.unfinished > 0 and run.local.settings.drift < 1)
        return f"A higher --limit{drift or sight} may bring it to rest."
    if run.outcome == "limit" and (better := better_strategy(run.board, run.traits)):
        return f"So many shapes need a strategy that is made for them: add --strategy {better}."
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


def _unrest(engine: LocalEngine) -> str:
    """It only reads two counts, so another thread may ask."""
    squares, pairs = int(engine.census.unfinished), int(engine.census.twins)
    return f"{count_of(squares, 'unfinished square')}, {count_of(pairs, 'pair')} of twins"


def _status(run: Run, fewest: int | None) -> str:
    if run.local:
        return f"Generation {run.steps:,}: {_unrest(run.local)}"
    if run.phase == "forming":
        return f"Forming: {run.defections:,} defections"
    if run.traits.places_pieces:
        return f"Step {run.steps:,}: {sum(run.shapes.values()):,} pieces in place"
    at_best = "" if fewest is None else f"; at best {fewest:,}"
    return f"Step {run.steps:,}: {count_of(run.duplicates, 'duplicate')}{at_best}"
