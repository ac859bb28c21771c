"""The bars above and below a puzzle: its score, its files, undo, and the solver's buttons."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Generic

import pygame
from pygame import Rect

from automata.picture.palette import Colour
from automata.picture.theme import theme
from automata.support.checks import checked_seed
from automata.support.words import count_of
from viewer.puzzles.carrying import Hand
from viewer.puzzles.game import Board, Deal, Game
from viewer.puzzles.watching import SPEEDS, Solver, Watcher
from viewer.shell.controls import Action, Canvas
from viewer.shell.dialogs import Dialog, Entry
from viewer.shell.opening import ask_to_open
from viewer.shell.saving import ask_to_save
from viewer.shell.window import Screen
from viewer.shell.worker import Worker

Fact = tuple[str, Colour]

_SIZE_AND_SEED = re.compile(r"(.+?)(?:[,\s]+seed\s*([0-9]{1,30}))?", re.IGNORECASE | re.DOTALL)


class PuzzleScreen(Screen, ABC, Generic[Board]):
    name: str
    sizes: tuple[str, ...]
    """Those that New puzzle offers."""
    formats: tuple[tuple[str, str], ...]
    """Each suffix to save as, and its button's label. The first can also be opened."""
    deal: Callable[[str, int], Deal[Board]]
    """Makes the puzzle of a size and a seed, on another thread."""
    hand: Hand[Any]

    def __init__(self, game: Game[Board], new_solver: Callable[[Board], Solver[Board]]) -> None:
        self.game, self.watcher = game, Watcher(game, new_solver, self._announce)
        self._dealer = Worker()

    @abstractmethod
    def load(self, path: Path) -> None: ...

    @abstractmethod
    def save(self, path: Path) -> None: ...

    @abstractmethod
    def facts(self) -> list[Fact]:
        """The score, for the top bar."""

    @abstractmethod
    def draw_table(self, canvas: Canvas, room: Rect) -> None: ...

    @property
    def busy(self) -> bool:
        """Whether a new puzzle is on its way."""
        return self._dealer.busy

    def actions(self) -> Sequence[Action]:
        take_off = partial(self.hand.take_off, self.window.pointer)
        return [
            Action("Take off", take_off, ("delete", "backspace")),
            Action("Let go", self.hand.let_go, ("escape",)),
            *self._editing(),
            *self._solving(),
            *self._files(),
        ]

    def update(self, seconds: float) -> bool:
        was_dealing = self._dealer.busy
        self._dealer.collect()
        return self.watcher.update(seconds) or was_dealing

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self._at_rest(partial(self.load, Path(event.file)))
        else:
            self.hand.handle(event, self.window.pointer)

    def close(self) -> None:
        self.watcher.close()
        self._dealer.close(patience=0)

    def draw(self, canvas: Canvas) -> None:
        room = canvas.inset(canvas.rect, 14, 12)
        self._draw_facts(canvas, self.window.draw_top_bar(canvas, room, self._files()))
        self._draw_bottom_bar(canvas, canvas.cut(room, "bottom", 38, 10))
        self.draw_table(canvas, room)

    def begin(self, size: str, seed: int | None = None) -> None:
        """Start a new puzzle. If it is refused, the dialog comes back to show why."""

        def adopt(made: Deal[Board]) -> None:
            self._at_rest(partial(self.game.begin, made))
            self.watcher.forget()

        make = partial(self.deal, size, checked_seed(seed))
        self._dealer.submit(make, adopt, partial(self.window.ask, self.window.dialog))

    def _editing(self) -> list[Action]:
        game, history = self.game, self.game.history
        undo, redo, reset = (
            partial(self._at_rest, do) for do in (game.undo, game.redo, game.reset)
        )
        no_undo = "" if history.can_undo else "There is nothing to undo."
        no_redo = "" if history.can_redo else "There is nothing to redo."
        toggle = partial(setattr, self.hand, "is_helped", not self.hand.is_helped)
        return [
            Action("Undo", undo, ("ctrl+Z",), "", "undo", no_undo),
            Action("Redo", redo, ("ctrl+Y", "ctrl+shift+Z"), "", "redo", no_redo),
            Action("Reset", reset, ("R",), "Take off all but the given pieces", "restart"),
            Action("What fits", toggle, ("H",), "Show what fits", "hint", lit=self.hand.is_helped),
        ]

    def _solving(self) -> list[Action]:
        watcher, start = self.watcher, partial(self._at_rest, self.watcher.start)
        tip = "Watch the solver go on from the pieces on the board"
        slower, faster = (partial(setattr, watcher, "gear", watcher.gear + by) for by in (-1, 1))
        slowest = "" if watcher.gear else "This is the slowest."
        fastest = "" if SPEEDS[watcher.gear] else "This is the fastest."
        return [
            Action("Pause", watcher.pause, ("space",), icon="pause", lit=True)
            if watcher.is_running
            else Action("Solve", start, ("space",), tip, "play"),
            Action("Slower", slower, ("down", "-"), "", "minus", slowest),
            Action("Faster", faster, ("up", "+", "="), "", "plus", fastest),
        ]

    def _files(self) -> list[Action]:
        def write(path: Path, saved: Callable[[], object]) -> None:
            self.save(path)
            saved()

        words = "Choose a file, type its name, or drop it on the window."
        ask = partial(ask_to_open, self.window, words, self.formats[0][:1], self.load)
        save = partial(ask_to_save, self.window, self.name, dict(self.formats), write)
        return [
            Action("New puzzle", self._ask_for_puzzle, ("N",), "Choose a size", "dice"),
            Action("Open", partial(self._at_rest, ask), ("ctrl+O",), "Open a board", "open"),
            Action("Save", partial(self._at_rest, save), ("ctrl+S",), "Save the board", "save"),
        ]

    def _ask_for_puzzle(self) -> None:
        def begin_typed(text: str) -> None:
            found = _SIZE_AND_SEED.fullmatch(text.strip())
            size, seed = found.groups() if found else ("", None)
            self.begin(size, int(seed) if seed else None)

        words = "Choose a size, or type one, as in 5x7 or 5x7, seed 12. Undo brings this one back."
        choices = [Action(size, partial(self.begin, size)) for size in self.sizes]
        board: Any = self.game.board
        entry = Entry(f"{board.rows}x{board.cols}", begin_typed, "Start")
        self.window.ask(Dialog("New puzzle", words, choices, entry))

    def _at_rest(self, change: Callable[[], object]) -> None:
        """Do something once neither the solver nor the hand is moving a piece."""
        self.watcher.pause()
        self.hand.let_go()
        change()

    def _announce(self, words: str) -> None:
        self.window.notify(words, is_refusal=not self.game.is_solved)

    def _draw_facts(self, canvas: Canvas, bar: Rect) -> None:
        facts = [("Solved!", theme.GOOD)] if self.game.is_solved else self.facts()
        for words, colour in [("Making a puzzle…", theme.MUTED)] if self.busy else facts:
            width = min(canvas.text_width(words, 16, bold=True), bar.w / canvas.unit)
            canvas.text(words, canvas.cut(bar, "left", width, 16), 16, colour, bold=True)

    def _draw_bottom_bar(self, canvas: Canvas, bar: Rect) -> None:
        solve, slower, faster, *options = self._solving()
        canvas.buttons(bar, "left", self._editing())
        canvas.buttons(bar, "right", [faster], labelled=False)
        speed = SPEEDS[self.watcher.gear]
        pace = f"{speed:,} a second" if speed else "flat out"
        canvas.text(pace, canvas.cut(bar, "right", 126, 6), align="centre")
        canvas.buttons(bar, "right", [slower], labelled=False)
        canvas.button(canvas.cut(bar, "right", 96, 6), solve)
        canvas.buttons(bar, "right", options)
        nodes = self.watcher.nodes
        words = count_of(nodes, "placement") if nodes else self.game.deal.name
        canvas.text(words, canvas.inset(bar, 6, 0), 14, theme.MUTED, align="right")
