"""`pentomata reproduce`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from pentomata.cli import options


def reproduce(
    scale: Annotated[
        float, Option(metavar="X", min=1e-6, max=100, help="Multiplies every sample's size.")
    ] = 1.0,
    seed: Annotated[int, Option(metavar="N", help="Fixes every choice.")] = 1,
    jobs: options.Jobs = None,
    json: options.Json = False,
) -> None:
    """Repeat the experiments of knoxa's article, and test its claims."""
    from tempfile import TemporaryDirectory

    from experiments.article import Claim, Laboratory
    from pentomata.cli.output import print_json, print_table
    from pentomata.cli.progress import progress_bar

    claims: list[Claim] = []
    try:
        with TemporaryDirectory() as scratch, progress_bar("Runs of this experiment") as progress:
            claims += Laboratory(seed, scale, jobs, progress, Path(scratch)).claims()
    finally:  # after Ctrl-C too, show what was finished
        if claims and json:
            print_json({"seed": seed, "claims": [claim._asdict() for claim in claims]})
        elif claims:
            print_table(
                ["strategy", "the article", "measured (95% interval)", "verdict"], claims, 4
            )
