"""Making a recording beside the window, while the user goes on."""

import threading
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from automata.picture.theme import theme
from automata.support.errors import InputError
from viewer.record.export import USUAL_RECORDING, Look
from viewer.shell.background import BackgroundThread
from viewer.shell.controls import Action
from viewer.shell.saving import ask_to_save
from viewer.shell.window import Window

Film = Callable[[Path, Callable[[], object], Look], object]
"""Records to a path. It must often call its second argument, which stops it by raising."""

_SIZES = {"Small": USUAL_RECORDING, "HD": (1280, 720), "Full HD": (1920, 1080)}


class Recorder:
    """Its owner calls `collect` in every frame."""

    def __init__(self) -> None:
        self._worker, self._stop, self._size = (
            BackgroundThread(),
            threading.Event(),
            USUAL_RECORDING,
        )

    @property
    def busy(self) -> bool:
        return self._worker.busy

    def collect(self) -> None:
        self._worker.collect()

    def close(self) -> None:
        self._stop.set()
        self._worker.close()

    def ask_to_save(
        self,
        window: Window,
        stem: str,
        formats: Mapping[str, str],
        write_still: Callable[[Path], object],
        film: Film,
    ) -> None:
        """The last format is `.gif`, which `film` makes on another thread."""

        def write(path: Path, saved: Callable[[], object]) -> None:
            if path.suffix.lower() == ".gif":
                self._record(film, path, saved)
                window.notify("Recording. You can go on meanwhile.")
            else:  # at once: behind a compiler in a queue, it would be lost if the window closed
                write_still(path)
                saved()

        def offer_sizes(chosen: tuple[int, int]) -> None:
            self._size = chosen
            sizes = [
                Action(f"{name}, {w}x{h}", partial(offer_sizes, (w, h)), lit=chosen == (w, h))
                for name, (w, h) in _SIZES.items()
            ]
            dialog.setting = "Size of a GIF", sizes

        dialog = ask_to_save(window, stem, formats, write)
        offer_sizes(self._size)
        if self.busy:
            stop = Action("Stop recording", self._stop.set, lit=True)
            dialog.choices = [*dialog.choices[:-1], stop]

    def _record(self, film: Film, path: Path, saved: Callable[[], object]) -> None:
        if self.busy:
            raise InputError("Another recording is still being made.")
        self._stop.clear()

        def check() -> None:
            if self._stop.is_set():
                raise InputError(f"The recording was stopped, and {path} was not written.")

        look = Look(self._size, theme.name)
        self._worker.submit(partial(film, path, check, look), lambda _: saved())
