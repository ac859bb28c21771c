"""`pentomata edges download`."""

from typing import Annotated

from typer import Option

from edgematch.edges import sets


def download(
    mirror: Annotated[
        str | None, Option(metavar="URL", help="Fetch the same files from this folder instead.")
    ] = None,
) -> None:
    """Fetch the named sets from Eternity2Puzzles.jl into the user's cache."""
    print(f"The sets {', '.join(sets.SETS)} are in {sets.download(mirror)}.")
