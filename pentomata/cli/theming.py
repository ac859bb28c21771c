"""`--theme`, for every command that draws."""

import inspect
from collections.abc import Callable
from functools import update_wrapper
from typing import Annotated, Any

from typer import Option

from automata.picture.theme import DEFAULT_THEME, THEMES, theme

Theme = Annotated[str, Option(metavar="|".join(THEMES), help="The colours of what is drawn.")]


def themed(command: Callable[..., None]) -> Callable[..., None]:
    """The command with one more option."""
    added = inspect.Parameter(
        "theme", inspect.Parameter.KEYWORD_ONLY, default=DEFAULT_THEME, annotation=Theme
    )
    parameters = [*inspect.signature(command, eval_str=True).parameters.values(), added]

    def in_theme(**given: Any) -> None:
        with theme.using(given.pop("theme")):
            command(**given)

    update_wrapper(in_theme, command, assigned=("__name__", "__doc__"))
    in_theme.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    in_theme.__annotations__ = {each.name: each.annotation for each in parameters}
    return in_theme
