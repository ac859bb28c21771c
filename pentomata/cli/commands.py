"""The list of commands. Each is a function, or a group, in the file of its name."""

import importlib
from collections.abc import Iterable
from typing import Annotated, Any

import typer

from automata.support.version import VERSION
from pentomata.cli.repeats import warn_of_repeats
from pentomata.cli.sharing import themed

COMMANDS = (
    "watch",
    "run",
    "batch",
    "report",
    "reproduce",
    "show",
    "solve",
    "fit",
    "print",
    "plan",
    "atlas",
    "edges",
    "pipes",
)
_THEMED = ("run", "show", "solve", "fit", "plan", "atlas")

# Some versions of typer bring their own copy of click, so its base error has no fixed home.
UsageError: Any = typer.BadParameter.__mro__[1]


def app_with(names: Iterable[str]) -> typer.Typer:
    """A command that is left out costs no time at start-up."""
    app = typer.Typer(
        callback=_pentomata,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
    for name in names:
        module = importlib.import_module(f"pentomata.cli.{name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            command = module.command if hasattr(module, "command") else getattr(module, name)
            app.command(name)(themed(command) if name in _THEMED else command)
    warn_of_repeats(app)
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"pentomata {VERSION}")
        raise typer.Exit


def _pentomata(
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Squares organise themselves into the 12 pentominoes. With no command, open the viewer."""
