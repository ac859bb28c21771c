"""`pentomata edges`."""

import typer

from pentomata.cli.edges import best, download, estimate, generate, play, show, solve
from pentomata.cli.sharing import themed

app = typer.Typer(help="Eternity II style edge-matching puzzles.", rich_markup_mode=None)
app.command()(themed(generate.generate))
app.command()(themed(show.show))
app.command()(themed(solve.solve))
app.command()(themed(best.best))
app.command()(estimate.estimate)
app.command()(themed(play.play))
app.command()(download.download)
