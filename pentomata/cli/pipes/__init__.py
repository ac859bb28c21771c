"""`pentomata pipes`."""

import typer

from pentomata.cli.pipes import bench, generate, play, solve
from pentomata.cli.sharing import themed

app = typer.Typer(
    help="Pipes puzzles: lay the tiles so that all pipes meet.", rich_markup_mode=None
)
app.command()(themed(generate.generate))
app.command()(themed(solve.solve))
app.command()(themed(play.play))
app.command()(bench.bench)
