"""Parameters that are declared once, and added to several commands."""

from collections.abc import Callable
from functools import partial, update_wrapper
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

from typer import Option

from automata.picture.theme import DEFAULT_THEME, THEMES, theme

Command = Callable[..., None]
Theme = Annotated[str, Option(metavar="|".join(THEMES), help="The colours of what is drawn.")]


def themed(command: Command) -> Command:
    """The command with `--theme`."""

    def in_theme(**given: Any) -> None:
        with theme.using(given.pop("theme")):
            command(**given)

    added = Parameter("theme", Parameter.KEYWORD_ONLY, default=DEFAULT_THEME, annotation=Theme)
    return _declared(in_theme, command, [*_parameters_of(command), added])


def taking(make: Callable[..., object], command: Command) -> Command:
    """Put the parameters of `make` in the place of a command's first, which calls it with them."""
    shared = list(signature(make).parameters.values())

    def with_shared(**given: Any) -> None:
        command(partial(make, **{each.name: given.pop(each.name) for each in shared}), **given)

    own = [each.replace(kind=each.KEYWORD_ONLY) for each in _parameters_of(command)[1:]]
    return _declared(with_shared, command, shared + own)


def _parameters_of(command: Command) -> list[Parameter]:
    # Importing Run for its annotation would slow down --help.
    return list(signature(command, eval_str=True, locals={"Run": object}).parameters.values())


def _declared(wrapper: Command, command: Command, parameters: list[Parameter]) -> Command:
    update_wrapper(wrapper, command, assigned=("__name__", "__doc__"))
    wrapper.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {each.name: each.annotation for each in parameters}
    return wrapper
