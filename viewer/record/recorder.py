"""Making a recording beside the window, while the user goes on."""

import threading
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from automata.picture.theme import theme
from automata.support.errors import InputError
from viewer.record.export import USUAL_RECORDING, Look
from viewer.record.film import Film
from viewer.shell.controls import Action
from viewer.shell.saving import ask_to_save
from viewer.shell.window import Window
from viewer.shell.worker import Worker

_SIZES = {"Small": USUAL_RECORDING, "HD": (1280, 720), "Full HD": (1920, 1080)}


class Recorder(Worker):
    _size = USUAL_RECORDING

    def ask_to_save(
        self,
        window: Window,
        stem: str,
        formats: Mapping[str, str],
        write_still: Callable[[Path], object],
        film: Callable[[], Film],
        write_pdf: Callable[[Path, threading.Event], object] | None = None,
    ) -> None:
        """The last format is `.gif`. That `film`, and a PDF, are made on another thread."""

        def write(path: Path, saved: Callable[[], object]) -> None:
            if path.suffix.lower() == ".gif":
                self._record(film, path, saved)
                window.notify("Recording. You can go on meanwhile.")
            elif write_pdf and path.suffix.lower() == ".pdf":
                self._begin(partial(write_pdf, path), saved)
            else:  # at once: behind a compiler in a queue, it would be lost if the window closed
                write_still(path)
                saved()

        def offer_sizes(chosen: tuple[int, int]) -> None:
            self._size = chosen
            sizes = [
                Action(f"{name}, {w}x{h}", partial(offer_sizes, (w, h)), lit=chosen == (w, h))
                for name, (w, h) in _SIZES.items()
            ]
            dialog.settings = {"Size of a GIF": sizes}

        def stop() -> None:
            self.cancel()
            window.notify("The recording was stopped, and its file was not written.")

        dialog = ask_to_save(window, stem, formats, write)
        offer_sizes(self._size)
        if self.busy:
            dialog.choices = [*dialog.choices[:-1], Action("Stop recording", stop, lit=True)]

    def _record(self, film: Callable[[], Film], path: Path, saved: Callable[[], object]) -> None:
        look = Look(self._size, theme.name)

        def record(stopped: threading.Event) -> None:
            def check() -> None:
                if stopped.is_set():
                    raise InputError("The recording was stopped.")

            film().record(path, look, check)

        self._begin(record, saved)

    def _begin(
        self, work: Callable[[threading.Event], object], saved: Callable[[], object]
    ) -> None:
        if self.busy:
            raise InputError("Another file is still being made.")
        self.replace(work, lambda _: saved())
