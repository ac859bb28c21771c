"""The list of commands."""

from typing import Annotated, Any

import typer

from automata.support.version import VERSION
from pentomata.cli import (
    atlas,
    batch,
    edges,
    pipes,
    plan,
    report,
    reproduce,
    run,
    show,
    solve,
    watch,
)
from pentomata.cli.repeats import warn_of_repeats
from pentomata.cli.theming import themed

# Some versions of typer bring their own copy of click, so its base error has no fixed home.
UsageError: Any = typer.BadParameter.__mro__[1]

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.command()(watch.watch)
app.command()(themed(run.run))
app.command()(batch.batch)
app.command()(report.report)
app.command()(reproduce.reproduce)
app.command()(themed(show.show))
app.add_typer(edges.app, name="edges")
app.add_typer(pipes.app, name="pipes")
app.command()(themed(solve.solve))
app.command()(themed(plan.plan))
app.command()(themed(atlas.atlas))


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"pentomata {VERSION}")
        raise typer.Exit


@app.callback()
def pentomata(
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Squares organise themselves into the 12 pentominoes. With no command, open the viewer."""


warn_of_repeats(app)
