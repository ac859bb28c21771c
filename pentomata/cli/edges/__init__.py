"""`pentomata edges`."""

import typer

from pentomata.cli.edges import puzzles, searches
from pentomata.cli.sharing import themed

app = typer.Typer(help="Eternity II style edge-matching puzzles.", rich_markup_mode=None)
for command in puzzles.generate, puzzles.show, searches.solve, searches.best, puzzles.play:
    app.command()(themed(command))
app.command()(searches.estimate)
app.command()(puzzles.download)
