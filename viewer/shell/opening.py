"""Choosing a file to open, from a list or by its name."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pygame import Rect

from automata.picture.palette import mix
from automata.picture.theme import theme
from automata.support.files import reason
from viewer.shell.controls import Action, Canvas
from viewer.shell.dialogs import Dialog, Entry
from viewer.shell.pages import Pages
from viewer.shell.saving import typed_path
from viewer.shell.window import Window

_ROWS, _COLUMNS = 7, 2


def ask_to_open(
    window: Window,
    words: str,
    suffixes: Sequence[str],
    open_file: Callable[[Path], object],
    folder: Path = Path(),
) -> None:
    """List the files with these suffixes. Any other can be typed."""

    def choose(path: Path) -> None:
        if os.path.isdir(path):  # noqa: PTH112 (a Path raises for a name that is too long)
            ask_to_open(window, words, suffixes, open_file, path)
        else:
            open_file(path)

    window.ask(FileChooser(words, folder, suffixes, choose))


class FileChooser(Dialog):
    """One folder, with its files before its folders."""

    extra_height = 44 + 32 * _ROWS

    def __init__(
        self, words: str, folder: Path, suffixes: Sequence[str], choose: Callable[[Path], object]
    ) -> None:
        entry = Entry("", lambda typed: choose(folder / typed_path(typed)), "Open")
        super().__init__("Open", words, entry=entry)
        self._folder, self._suffixes, self._open, self._pages = folder, suffixes, choose, Pages()
        try:
            self._listed = _listing(folder, tuple(suffixes))
        except OSError as error:
            self._listed, self.error = [], f"Cannot list {folder}: {reason(error)}."

    def scroll(self, pages: int) -> None:
        self._pages.turn(pages)

    def draw_extra(self, canvas: Canvas, room: Rect) -> None:
        head = canvas.cut(room, "top", 30, 8)
        above = Path(os.path.normpath(self._folder / ".."))
        up = Action("Up", partial(self._open, above), tip="The folder above", icon="up")
        canvas.button(canvas.cut(head, "left", 30, 10), up, labelled=False)
        shown = [self._listed[n] for n in self._pages.lay_out(len(self._listed), _ROWS * _COLUMNS)]
        self._pages.draw_buttons(canvas, head)
        canvas.text(os.path.realpath(self._folder), head, 13, theme.MUTED)
        canvas.cut(room, "bottom", 6)
        canvas.panel(room, theme.BACKGROUND, 8)
        if not self._listed:
            words = f"There is no {' or '.join(self._suffixes[:3])} file here."
            canvas.text(words, room, colour=theme.MUTED, align="centre")
        cells = canvas.grid(canvas.inset(room, 4), _COLUMNS, _ROWS, 2)
        for cell, (is_folder, name) in zip(sorted(cells, key=tuple), shown, strict=False):
            action = Action(name, partial(self._open, self._folder / name))
            if canvas.spot(cell, action):
                canvas.panel(cell, mix(theme.BACKGROUND, theme.CONTRAST, 0.1), 6)
            inside, ink = canvas.inset(cell, 8, 0), theme.MUTED if is_folder else theme.TEXT
            place = canvas.cut(inside, "left", 17, 8).center
            canvas.icon("open" if is_folder else "file", place, 17, ink)
            canvas.text(name, inside, colour=ink)


def _listing(folder: Path, suffixes: tuple[str, ...]) -> list[tuple[bool, str]]:
    """Whether each entry is a folder, and its name. Hidden ones are left out."""
    with os.scandir(folder) as found:
        entries = [(os.path.isdir(each), each.name) for each in found]  # noqa: PTH112
    wanted = [
        (is_folder, name)
        for is_folder, name in entries
        if name[0] != "." and (is_folder or name.lower().endswith(suffixes))
    ]
    return sorted(wanted, key=lambda each: (each[0], each[1].casefold()))
