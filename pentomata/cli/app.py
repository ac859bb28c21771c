"""All commands together, as `--help` lists them."""

from pentomata.cli.commands import COMMANDS, app_with

app = app_with(COMMANDS)
