"""The colours around the shapes, dark or light.

Read them as `theme.PANEL` when drawing, never at import. Each thread has a theme of its own, so a
recording keeps its look whatever the window does meanwhile.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from automata.support.errors import InputError

Colour = tuple[int, int, int]
Function = TypeVar("Function", bound=Callable[..., Any])

THEMES = ("dark", "light")
DEFAULT_THEME = THEMES[0]


class Theme(threading.local):
    def __init__(self) -> None:
        self.use(DEFAULT_THEME)

    def use(self, name: str) -> None:
        check_theme(name)

        def either(dark: str, light: str) -> Colour:
            red, green, blue = bytes.fromhex(light if name == "light" else dark)
            return red, green, blue

        self.name = name
        self.BACKGROUND = either("12151F", "FFFFFF")
        self.CONTRAST = either("FFFFFF", "12151F")
        """As far from the background as can be."""
        self.LOOSE = either("424A61", "C9CFDE")
        self.NEARLY_FULL = either("96A0BC", "7A85A3")
        self.PANEL = either("1A1E2B", "F1F3F8")
        self.CONTROL = either("282E40", "DEE2EC")
        self.LINE = either("3A425A", "C5CBDB")
        self.TEXT = either("EAEEF8", "1A1E2B")
        self.MUTED = either("969FB8", "555E78")
        self.DISABLED = either("646D86", "9199AF")
        self.ACCENT = either("66C8FD", "1468C4")
        self.WARNING = either("FFB04A", "B85400")
        self.GOOD = either("7EE2A8", "12783F")
        self.RIVAL = either("F27BC0", "C2338C")
        """A fourth line in a chart, after ACCENT, WARNING and TEXT."""

    @contextmanager
    def using(self, name: str | None) -> Iterator[None]:
        """For a while. `None` keeps the present theme."""
        before = self.name
        self.use(before if name is None else name)
        try:
            yield
        finally:
            self.use(before)


def check_theme(name: str) -> None:
    if not (isinstance(name, str) and name in THEMES):
        raise InputError(f"The theme must be {' or '.join(THEMES)}, not {name!r}.")


theme = Theme()


def themed_cache(maxsize: int | None) -> Callable[[Function], Function]:
    """An `lru_cache` for a function whose result depends on the theme."""

    def decorate(function: Function) -> Function:
        @lru_cache(maxsize)
        def in_theme(_name: str, *arguments: Any, **keywords: Any) -> Any:
            return function(*arguments, **keywords)

        @wraps(function)
        def cached(*arguments: Any, **keywords: Any) -> Any:
            return in_theme(theme.name, *arguments, **keywords)

        return cast(Function, cached)

    return decorate
