"""The dialogs for opening and saving, and the command that replays a run."""

import threading
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame

from automata.model.position import Position
from automata.model.tiling import OUTSIDE, Tiling
from automata.support.errors import InputError
from tilepack.budget import Budget
from tilepack.puzzle.packing import Packing
from viewer.record.recorder import ask_to_save_or_record
from viewer.shell.controls import Action
from viewer.shell.dialogs import Dialog
from viewer.story import pacing
from viewer.story.editor import Editor
from viewer.story.setup import Setup
from viewer.tiles.dialogs.asking import Asker
from viewer.tiles.film import RunFilm

_FORMATS = {
    ".txt": "Position",
    ".pdf": "Worksheet",
    ".png": "PNG",
    ".svg": "SVG",
    ".gif": "GIF of the run",
}
_SECONDS_FOR_AN_ANSWER = 30


class FileDialogs(Asker):
    def save(self) -> None:
        setup, position = self._setup, self._remote.state.settled
        # With no move by hand to show, it is the strategy's run that is wanted.
        filmed = setup if setup.past else replace(setup, waits=False, challenge=None)
        ask_to_save_or_record(
            self._screen.window,
            "pentomata",
            _FORMATS,
            lambda: RunFilm(Editor(filmed, story=pacing.RECORDING)),
            lambda path: self._ways.save(_still(self._remote.state.settled), path),
            partial(_write_worksheet, setup, position),
        )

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
            words = "This starts the same game." if self._setup.game else words
            self._show(Dialog("Command", words, [Action("Copy", copy, lit=True)], code=line[0]))

        self._remote.ask(lambda editor: line.append(editor.setup.command()), show)


def _still(position: Position) -> Tiling | Packing:
    """A kit is saved as `solve` saves it, since a tiling would leave its smaller pieces grey."""
    tiling = position.tiling()
    if not position.roster.kit:
        return tiling
    pieces = tuple(tile.squares for tile in position.tiles if tile.shape or len(tile.squares) > 1)
    return Packing(tiling.with_loose(tiling.grid != OUTSIDE), pieces)


def _write_worksheet(setup: Setup, position: Position, path: Path, stop: threading.Event) -> None:
    """What was placed by hand or frozen is given. A solution is the answer to its empty board."""
    from strategies.games.printing import save_challenge_sheets, save_worksheet

    budget = Budget(_SECONDS_FOR_AN_ANSWER, cancel=stop)
    if setup.challenge:
        save_challenge_sheets([setup.challenge], path, budget)
        return
    tiling = position.tiling()
    if not position.proper or position.frozen_grid.any():
        is_given = not position.proper and (setup.is_placing_by_hand or position == setup.home)
        given = position.frozen_grid | (position.shape_grid >= 0) & (
            is_given and not position.complete
        )
        tiling = tiling.with_loose(~given)
    save_worksheet(tiling, position.kit, path, budget)
