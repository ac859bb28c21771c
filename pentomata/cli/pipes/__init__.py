"""`pentomata pipes`."""

import typer

from pentomata.cli.pipes import bench, puzzles
from pentomata.cli.sharing import themed

app = typer.Typer(
    help="Pipes puzzles: lay the tiles so that all pipes meet.", rich_markup_mode=None
)
for command in puzzles.generate, puzzles.solve, puzzles.play:
    app.command()(themed(command))
app.command()(bench.bench)
