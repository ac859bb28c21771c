"""`pentomata batch`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from pentomata.cli import options
from strategies.registry import DEFAULT_STRATEGY

_STRATEGY_HELP = f"{options.STRATEGY_HELP} Repeat it, or list values (t=0.2,0.3), for a sweep."


@options.takes_flags
def batch(
    boards: Annotated[list[str] | None, Argument(help=options.BOARD_HELP)] = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="The batch folder. Without one, nothing is kept.")
    ] = None,
    runs: Annotated[int, Option(metavar="N", help="For each board with each strategy.")] = 100,
    strategy: Annotated[list[str] | None, Option(metavar="NAME", help=_STRATEGY_HELP)] = None,
    seed: options.Seed = None,
    squares: options.Squares = None,
    jobs: options.Jobs = None,
    cluster: Annotated[
        str | None, Option(metavar="ADDRESS", help="A Dask scheduler, or local to start one.")
    ] = None,
    json: options.Json = False,
    **given: Any,
) -> None:
    """Make many runs on all cores. The same command resumes, and more --runs extend."""
    from tempfile import TemporaryDirectory

    from experiments.batch.request import Request
    from experiments.batch.running import run_batch
    from experiments.batch.summary import summary_json, summary_table
    from pentomata.cli.output import print_json, print_table
    from pentomata.cli.progress import progress_bar

    request = Request.of(
        boards or [None], strategy or [DEFAULT_STRATEGY], runs, seed, squares=squares, **given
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
    print_table(*summary_table(folder))
    kept = f"Saved in {out}; `pentomata report` has more." if out else "Add --out DIR to keep them."
    print(f"\n{folder.rows_done:,} runs from seed {folder.request.seed}. {kept}")
