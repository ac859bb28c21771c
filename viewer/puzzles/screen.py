"""The bars above and below a puzzle: its score, its files, undo, and the solver's buttons."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Generic

import pygame
from pygame import Rect

from automata.picture.theme import theme
from automata.support.checks import checked_seed
from automata.support.words import count_of
from viewer.panels.transport import Transport, speed_actions, undo_actions
from viewer.puzzles.carrying import Hand
from viewer.puzzles.game import Board, Deal, Game
from viewer.puzzles.watching import Solver, Watcher
from viewer.shell.controls import Action, Canvas
from viewer.shell.dialogs import Dialog, Entry
from viewer.shell.opening import ask_to_open
from viewer.shell.saving import ask_to_save
from viewer.shell.window import Screen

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

    @abstractmethod
    def load(self, path: Path) -> None: ...

    @abstractmethod
    def save(self, path: Path) -> None: ...

    @abstractmethod
    def facts(self) -> tuple[str, str]:
        """For the top bar: the score, and what is wrong, if anything."""

    @abstractmethod
    def draw_table(self, canvas: Canvas, room: Rect) -> None: ...

    def actions(self) -> Sequence[Action]:
        take_off = partial(self.hand.take_off, self.window.pointer)
        return [
            Action("Take off", take_off, ("delete", "backspace")),
            Action("Let go", self.hand.let_go, ("escape",)),
            *self._transport().all(),
            *self._files(),
        ]

    def update(self, seconds: float) -> bool:
        self.worker.collect()
        return self.watcher.update(seconds)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self._at_rest(partial(self.load, Path(event.file)))
        else:
            self.hand.handle(event, self.window.pointer)

    def close(self) -> None:
        self.watcher.close()
        super().close()

    def draw(self, canvas: Canvas) -> None:
        (score, faults), ink, nodes = self.facts(), None, self.watcher.nodes
        if self.busy:
            score, faults = "Making a puzzle…", ""
        elif self.game.is_solved:
            score, ink = "Solved!", theme.GOOD
        room = self.window.draw_top_bar(canvas, self._files(), score, faults, ink)
        status = count_of(nodes, "placement") if nodes else self.game.deal.name
        self._transport().draw(
            canvas, canvas.cut(room, "bottom", 38, 10), self.watcher.speed, status
        )
        self.draw_table(canvas, room)

    def begin(self, size: str, seed: int | None = None) -> None:
        def adopt(made: Deal[Board]) -> None:
            self._at_rest(partial(self.game.begin, made))
            self.watcher.forget()

        self.make_anew(partial(self.deal, size, checked_seed(seed)), adopt)

    def _transport(self) -> Transport:
        game, watcher = self.game, self.watcher
        undo, redo, start = (
            partial(self._at_rest, do) for do in (game.undo, game.redo, watcher.start)
        )
        history = undo_actions(undo, redo, game.history.can_undo, game.history.can_redo)
        tip = "Watch the solver go on from the pieces on the board"
        solve = Action("Solve", start, ("space",), tip, "play")
        if watcher.is_running:
            solve = Action("Pause", watcher.pause, ("space",), icon="pause", lit=True)
        speeds = speed_actions(
            watcher.speed, watcher.story_rate, partial(setattr, watcher, "speed")
        )
        return Transport([*history, solve], speeds, self._options())

    def _options(self) -> list[Action]:
        reset, is_helped = partial(self._at_rest, self.game.reset), self.hand.is_helped
        toggle = partial(setattr, self.hand, "is_helped", not is_helped)
        return [
            Action("Reset", reset, ("R",), "Take off all but the given pieces", "restart"),
            Action("What fits", toggle, ("H",), "Show what fits", "hint", lit=is_helped),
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


def draw_advice(canvas: Canvas, room: Rect, title: str, words: str) -> None:
    canvas.text(title, canvas.cut(room, "top", 34), 16, bold=True)
    canvas.paragraph(canvas.lines(words, room.w, most=2), room)
