"""Saving from a screen. Films and worksheets are made beside it, while the user goes on."""

import threading
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from automata.model.tiling import Tiling
from automata.picture.theme import theme
from automata.support.errors import InputError
from tilepack.puzzle.packing import Packing
from viewer.record.export import USUAL_RECORDING, Look
from viewer.record.film import Film
from viewer.shell.controls import Action
from viewer.shell.saving import ask_to_save
from viewer.shell.window import Window

Saver = Callable[[Tiling | Packing, Path], None]

_SIZES = {"Small": USUAL_RECORDING, "HD": (1280, 720), "Full HD": (1920, 1080)}


def ask_to_save_or_record(
    window: Window,
    stem: str,
    formats: Mapping[str, str],
    film: Callable[[], Film],
    write_still: Callable[[Path], object] = lambda _: None,
    write_pdf: Callable[[Path, threading.Event], object] = lambda *_: None,
) -> None:
    """The last format is `.gif`."""
    size = USUAL_RECORDING

    def record(path: Path, stopped: threading.Event) -> None:
        def check() -> None:
            if stopped.is_set():
                raise InputError("The recording was stopped.")

        film().record(path, Look(size, theme.name), check)

    def write(path: Path, saved: Callable[[], object]) -> None:
        if not (slow := {".gif": record, ".pdf": write_pdf}.get(path.suffix.lower())):
            write_still(path)  # behind a compiler in a queue, it would be lost if the window closed
            saved()
        elif window.writer.busy:
            raise InputError("Another file is still being made.")
        else:
            window.writer.replace(partial(slow, path), lambda _: saved())
            window.notify(f"Making {path.name}. You can go on meanwhile.")

    def offer_sizes(chosen: tuple[int, int]) -> None:
        nonlocal size
        size = chosen
        sizes = [
            Action(f"{name}, {w}x{h}", partial(offer_sizes, (w, h)), lit=size == (w, h))
            for name, (w, h) in _SIZES.items()
        ]
        dialog.settings = {"Size of a GIF": sizes}

    def stop() -> None:
        window.writer.cancel()
        window.notify("The recording was stopped, and its file was not written.")

    dialog = ask_to_save(window, stem, formats, write)
    offer_sizes(size)
    if window.writer.busy:
        dialog.choices = [*dialog.choices[:-1], Action("Stop recording", stop, lit=True)]
