"""`pentomata batch`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from pentomata.cli import options

_STRATEGY_HELP = f"{options.STRATEGY_HELP} " + (
    "For a sweep, repeat it, list values (t=0.2,0.3), or give from, to and step (t=0.1..0.5..0.1)."
)
_FORMATION_HELP = (
    "Vary formation: donor=smallest|any, host=smallest|any|largest, fragile=SHAPES, p=0.5. "
    "Repeat it, or list values, for a sweep."
)
_OBSERVE_HELP = "Measure your own function of a tiling, a number or an array. Repeatable."


@options.takes_flags
def batch(
    boards: Annotated[list[str] | None, Argument(help=options.BOARD_HELP)] = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="The batch folder. Without one, nothing is kept.")
    ] = None,
    runs: Annotated[int, Option(metavar="N", help="For each board with each strategy.")] = 100,
    strategy: Annotated[list[str] | None, Option(metavar="NAME", help=_STRATEGY_HELP)] = None,
    formation: Annotated[
        list[str] | None, Option(metavar="KEY=VALUE[:...]", help=_FORMATION_HELP)
    ] = None,
    seed: options.Seed = None,
    squares: options.Squares = None,
    jobs: options.Jobs = None,
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="A Dask scheduler, or local to start one.")
    ] = None,
    measure: Annotated[
        bool, Option("--measure", help="Take means over steps, with errors. Implies --keep-going.")
    ] = False,
    burn_in: Annotated[
        int | None, Option(metavar="N", help="Leave each run's first steps out of the means.")
    ] = None,
    observe: Annotated[
        list[str] | None, Option(metavar="FILE.py:FUNCTION", help=_OBSERVE_HELP)
    ] = None,
    observe_every: Annotated[
        int | None, Option(metavar="N", help="Call it every N steps; by default 256 times a run.")
    ] = None,
    json: options.Json = False,
    **given: Any,
) -> None:
    """Make many runs on all cores. The same command resumes, and more runs or values extend."""
    from tempfile import TemporaryDirectory

    from automata.support.words import count_of, printable
    from experiments.batch.request import Request
    from experiments.batch.running import run_batch
    from experiments.batch.summary import decay_table, measures_table, summary_json, summary_table
    from pentomata.cli.output import print_json, print_table
    from pentomata.cli.progress import progress_bar

    request = Request.of(
        boards or None,
        strategy or None,
        runs,
        seed,
        squares=squares,
        formation=formation,
        measure=measure,
        burn_in=burn_in,
        observe=observe,
        observe_every=observe_every,
        **given,
    )
    with TemporaryDirectory() as scratch, progress_bar("Runs") as progress:
        folder = run_batch(
            request,
            out or Path(scratch),
            seed_given=seed is not None,
            jobs=jobs,
            cluster=cluster,
            progress=progress,
        )
    if json:
        print_json(summary_json(folder) | {"folder": out and str(out)})
        return
    print_table(*(measures_table if request.measuring else summary_table)(folder))
    if (decay := decay_table(folder)).rows:
        print()
        print_table(*decay)
    kept = f"Saved in {out}; `pentomata report` has more." if out else "Add --out DIR to keep them."
    made = count_of(folder.rows_done, "run")
    print(f"\n{made} from seed {folder.request.seed}. {printable(kept)}")
