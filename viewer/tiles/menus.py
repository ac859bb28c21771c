"""The dialogs: settings, opening, saving, and the command that replays a run."""

import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from automata.model.tiling import Tiling
from automata.support.errors import InputError
from automata.tables.limits import SIZES
from automata.tables.shapes import shapes
from strategies.registry import BUILT_IN
from viewer.shell.background import BackgroundThread
from viewer.shell.controls import Action
from viewer.shell.dialogs import Dialog, Entry
from viewer.shell.saving import ask_to_save, typed_path
from viewer.shell.window import Screen
from viewer.tiles.film import record
from viewer.tiles.remote_bench import RemoteBench, Request
from viewer.workbench import pacing
from viewer.workbench.bench import Workbench

_BOARDS = ("6x10", "5x12", "4x15", "3x20", "10x12", "20x30", "40x60", "200x200")
_HOLED_BOARD = "/".join(["........"] * 3 + ["...##..."] * 2 + ["........"] * 3)
_SIZE_NAMES = ("dominoes", "trominoes", "tetrominoes", "pentominoes", "hexominoes")
_FORMATS = {".txt": "Position", ".png": "PNG", ".svg": "SVG", ".gif": "GIF of the run"}
_STRATEGY_TIPS = {
    "form": "Form tiles, and stop",
    "restart": "Dissolve everything and form again",
    "reform": "Dissolve the duplicates and form again",
    "reform:pick=patch:freeze=yes": "Dissolve a patch, and form it again among frozen tiles",
    "wander": "Send one square after another wandering",
    "place": "Grow whole pieces at random on the loose squares",
    "uniform": "Make any pair move",
    "duplicates": "Make pair moves with duplicated tiles",
    "metropolis": "Make pair moves, but seldom one that adds duplicates",
    "adaptive": "Like metropolis, but favour shapes that have long been missing",
    "plan": "Follow a shortest plan",
    "backtrack": "Place piece after piece, and take the last back when stuck",
}

Saver = Callable[[Tiling, Path], None]


class Menus:
    def __init__(self, screen: Screen, remote: RemoteBench, save_tiling: Saver) -> None:
        self._screen, self._remote, self._save_tiling = screen, remote, save_tiling
        self.recorder = BackgroundThread()
        self._stop_recording = threading.Event()

    def board(self) -> None:
        size = self._remote.state.scene.position.size
        boards = {name: name for name in _BOARDS} | {"8x8 with a hole": _HOLED_BOARD}
        choices = [
            Action(name, partial(self.open, board), why_not=_misfit(board, size))
            for name, board in boards.items()
        ]
        words = "Choose one, or type ROWSxCOLS. To make any outline, use Draw board."
        self._show(Dialog("Board", words, choices, Entry(self.board_name(), self.open)))

    def board_name(self) -> str:
        position = self._remote.state.scene.position
        return f"{position.rows}x{position.cols}"

    def size(self) -> None:
        choices = [
            Action(
                f"{size}: {name}",
                partial(self._ask, partial(Workbench.set_size, size=size)),
                tip=f"Shapes: {len(shapes(size))}",
                lit=size == self._remote.state.scene.position.size,
            )
            for size, name in zip(SIZES, _SIZE_NAMES, strict=True)
        ]
        self._show(Dialog("Tile size", "How many squares make a full tile.", choices))

    def strategy(self) -> None:
        def choose(text: str) -> None:
            self._ask(lambda bench: bench.set_strategy(text.strip()))

        current = self._remote.state.setup.strategy_name
        names = [*BUILT_IN, *(name for name in _STRATEGY_TIPS if ":" in name)]
        choices = [
            Action(
                "reform a patch" if ":" in name else name,
                partial(choose, name),
                tip=_STRATEGY_TIPS.get(name, ""),
                lit=name == (current if current in names else current.partition(":")[0]),
            )
            for name in names
        ]
        words = (
            "It takes over from the position on show; pause to take that back. You can also type "
            "options, as in metropolis:t=0.2, or your own strategy, as in mine.py:Greedy."
        )
        self._show(Dialog("Strategy", words, choices, Entry(current, choose), columns=4))

    def seed(self) -> None:
        def choose(text: str) -> None:
            if not (text.strip().isdecimal() and len(text) < 40):
                raise InputError(f"A seed is a whole number of 0 or more, not {text[:40]!r}.")
            self._ask(lambda bench: bench.set_seed(int(text)))

        words = "The seed fixes every choice. This run goes back to its start with the new one."
        self._show(Dialog("Seed", words, entry=Entry(str(self._remote.state.setup.seed), choose)))

    def open_file(self) -> None:
        words = "Drop a board or a saved position on the window at any time, or type its path."
        self._show(Dialog("Open", words, entry=Entry("", self.open, "Open")))

    def open(self, board: str | Path) -> None:
        source = board if isinstance(board, Path) else typed_path(board)
        self._ask(lambda bench: bench.open(source))

    def save(self) -> None:
        dialog = ask_to_save(self._screen.window, "pentomata", _FORMATS, self._write)
        if self.recorder.busy:
            stop = Action("Stop recording", self._stop_recording.set, lit=True)
            dialog.choices = [*dialog.choices[:-1], stop]

    def command(self) -> None:
        line: list[str] = []

        def copy() -> None:
            try:
                pygame.scrap.put_text(line[0])
            except pygame.error as error:
                raise InputError(f"The clipboard is not available: {error}.") from error
            self._screen.window.notify("Copied.")

        def show() -> None:
            words = "This replays the run on show, from its start or from your last change."
            self._show(Dialog("Command", words, [Action("Copy", copy, lit=True)], code=line[0]))

        self._remote.ask(lambda bench: line.append(bench.player.setup.run().command("watch")), show)

    def close(self) -> None:
        self._stop_recording.set()
        self.recorder.close()

    def _write(self, path: Path, saved: Callable[[], object]) -> None:
        if path.suffix.lower() == ".gif":
            self._record(path, saved)
        else:  # at once: behind a compiler in the queue, it would be lost if the window closed
            self._save_tiling(self._remote.state.settled, path)
            saved()

    def _record(self, path: Path, saved: Callable[[], object]) -> None:
        if self.recorder.busy:
            raise InputError("Another recording is still being made.")
        setup = self._remote.state.setup
        self._stop_recording.clear()

        def check() -> None:
            if self._stop_recording.is_set():
                raise InputError(f"The recording was stopped, and {path} was not written.")

        def work() -> None:
            record(Workbench(setup, story=pacing.RECORDING), path, check)

        self.recorder.submit(work, lambda _: saved())
        self._screen.window.notify("Recording the run. You can go on meanwhile.")

    def _ask(self, request: Request) -> None:
        """If the request is refused, its dialog comes back to show why."""
        dialog = self._screen.window.dialog
        self._remote.ask(request, refused=lambda: self._screen.window.ask(dialog))

    def _show(self, dialog: Dialog) -> None:
        self._screen.window.ask(dialog)


def _misfit(board: str, size: int) -> str:
    rows, _, cols = board.partition("x")
    squares = int(rows) * int(cols) if cols else board.count(".")
    return f"{squares:,} squares do not divide into tiles of {size}." if squares % size else ""
