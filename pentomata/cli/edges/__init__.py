"""`pentomata edges`."""

import typer

from pentomata.cli.edges import best, download, estimate, generate, play, show, solve

app = typer.Typer(help="Eternity II style edge-matching puzzles.", rich_markup_mode=None)
app.command()(generate.generate)
app.command()(show.show)
app.command()(solve.solve)
app.command()(best.best)
app.command()(estimate.estimate)
app.command()(play.play)
app.command()(download.download)
