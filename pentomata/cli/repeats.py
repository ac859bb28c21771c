"""An option that takes one value but is given several: the last counts, and we say so."""

import logging
from collections import Counter
from typing import Any

import typer
from typer.core import TyperCommand


def warn_of_repeats(app: typer.Typer) -> None:
    """Apply this to every command of `app`, at any depth."""
    for command in app.registered_commands:
        command.cls = _WarningCommand
    for group in app.registered_groups:
        if group.typer_instance:
            warn_of_repeats(group.typer_instance)


class _WarningCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        values, _, given = self.make_parser(ctx).parse_args(list(args))
        for option, times in Counter[Any](given).items():
            if times > 1 and not (option.multiple or option.is_flag):
                logging.getLogger("pentomata").warning(
                    "%s is given %d times; only the last, %r, counts.",
                    max(option.opts, key=len),
                    times,
                    values[option.name],
                )
        return super().parse_args(ctx, args)
