"""`pentomata pipes`."""

import typer

from pentomata.cli.pipes import bench, generate, solve

app = typer.Typer(
    help="Pipes puzzles: lay the tiles so that all pipes meet.", rich_markup_mode=None
)
app.command()(generate.generate)
app.command()(solve.solve)
app.command()(bench.bench)
