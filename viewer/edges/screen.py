"""The screen: a board, a tray of loose pieces, the score and the buttons."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from automata.picture.theme import theme
from edgematch.edges.board import Board, Placement, square_name
from edgematch.edges.saving import save_board
from viewer.edges.game import Game
from viewer.edges.hand import Hand
from viewer.edges.table import Table, outline
from viewer.edges.watching import SPEEDS, Watcher
from viewer.shell.controls import Action, Canvas
from viewer.shell.dialogs import Dialog, Entry
from viewer.shell.saving import ask_to_save, typed_path
from viewer.shell.window import Screen

_FORMATS = {".et2": "Board", ".png": "PNG", ".svg": "SVG"}


class EdgesScreen(Screen):
    title = "Pentomata: edges"
    mouse_help = (
        "Drag a piece onto the board, to another square or off again. The right button and the "
        "wheel turn it. Click an empty square to see which pieces fit there, and then click one of "
        "them. Drop an .et2 file on the window to open it."
    )

    def __init__(self, name: str, start: Board, board: Board, seed: int) -> None:
        self.game, self.table, self._name = Game(start, board), Table(start), name
        self.watcher = Watcher(self.game, seed, self._announce)
        self.hand = Hand(self.game, self.table, self.watcher.pause)

    def actions(self) -> Sequence[Action]:
        hand, pointer = self.hand, self.window.pointer
        return [
            Action("Turn clockwise", lambda: hand.turn(pointer, 1), ("right", "T")),
            Action("Turn anticlockwise", lambda: hand.turn(pointer, -1), ("left",)),
            Action("Take off", lambda: hand.take_off(pointer), ("delete", "backspace")),
            Action("Let go", hand.let_go, ("escape",)),
            *self._editing(),
            *self._solving(),
            *self._files(),
        ]

    def update(self, seconds: float) -> bool:
        return self.watcher.update(seconds)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self._at_rest(partial(self.game.load, Path(event.file)))
        else:
            self.hand.handle(event, self.window.pointer)

    def close(self) -> None:
        self.watcher.close()

    def draw(self, canvas: Canvas) -> None:
        room, board = canvas.inset(canvas.rect, 14, 12), self.game.board
        self._draw_top_bar(canvas, canvas.cut(room, "top", 36, 10))
        self._draw_bottom_bar(canvas, canvas.cut(room, "bottom", 38, 10))
        wanted = room.h * board.cols / board.rows
        board_width = min(max(wanted, 0.4 * room.w), 0.58 * room.w) / canvas.unit
        board_room = canvas.cut(room, "left", board_width, 16)
        card = canvas.cut(room, "top", 92, 10)
        canvas.panel(room)
        self.table.lay_out(canvas, board_room, canvas.inset(room, 10))
        pointed = self.hand.held or self.hand.piece_at(canvas.pointer)
        fitting = self.hand.fitting_pieces()
        self._draw_card(canvas, card, pointed, fitting)
        self._draw_pieces(canvas, pointed, fitting)

    def _editing(self) -> list[Action]:
        game, history = self.game, self.game.history
        undo, redo, reset = (
            partial(self._at_rest, do) for do in (game.undo, game.redo, game.reset)
        )
        no_undo = "" if history.can_undo else "There is nothing to undo."
        no_redo = "" if history.can_redo else "There is nothing to redo."
        toggle = partial(setattr, self.hand, "is_helped", not self.hand.is_helped)
        tip = "Highlight what fits, and turn a piece to fit as it is put down"
        return [
            Action("Undo", undo, ("ctrl+Z",), "", "undo", no_undo),
            Action("Redo", redo, ("ctrl+Y", "ctrl+shift+Z"), "", "redo", no_redo),
            Action("Reset", reset, ("R",), "Take off all but the given pieces", "restart"),
            Action("What fits", toggle, ("H",), tip, "hint", lit=self.hand.is_helped),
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
        def load(typed: str) -> None:
            self.game.load(Path(typed_path(typed)))

        def ask_to_open() -> None:
            words = "Type the name of an .et2 file, or drop one on the window."
            self.window.ask(Dialog("Open", words, entry=Entry("", load, "Open")))

        def write(path: Path, saved: Callable[[], object]) -> None:
            save_board(self.game.board, path)
            saved()

        save = partial(ask_to_save, self.window, "edges", _FORMATS, write)
        return [
            Action(
                "Open", partial(self._at_rest, ask_to_open), ("ctrl+O",), "Open a board", "open"
            ),
            Action("Save", partial(self._at_rest, save), ("ctrl+S",), "Save the board", "save"),
        ]

    def _at_rest(self, change: Callable[[], object]) -> None:
        """Do something once neither the solver nor the hand is moving a piece."""
        self.watcher.pause()
        self.hand.let_go()
        change()

    def _announce(self, words: str) -> None:
        self.window.notify(words, is_refusal=not self.game.is_solved)

    def _draw_top_bar(self, canvas: Canvas, bar: Rect) -> None:
        canvas.buttons(bar, "right", self.window.common_actions(), labelled=False)
        canvas.buttons(bar, "right", self._files()[::-1])
        board, (matches, mismatches) = self.game.board, self.game.board.score()
        facts = [
            (self._name, theme.TEXT, 20),
            (f"{matches} of {board.joins} joins match", theme.GOOD, 16),
            (f"{mismatches} mismatched", theme.WARNING if mismatches else theme.MUTED, 16),
            ("Solved!" if self.game.is_solved else "", theme.GOOD, 20),
        ]
        for words, colour, size in facts:
            width = min(canvas.text_width(words, size, bold=True), 230)
            canvas.text(words, canvas.cut(bar, "left", width, 22), size, colour, bold=True)

    def _draw_bottom_bar(self, canvas: Canvas, bar: Rect) -> None:
        solve, slower, faster = self._solving()
        canvas.buttons(bar, "left", self._editing())
        canvas.buttons(bar, "right", [faster], labelled=False)
        speed = SPEEDS[self.watcher.gear]
        pace = f"{speed:,} a second" if speed else "flat out"
        canvas.text(pace, canvas.cut(bar, "right", 130, 6), align="centre")
        canvas.buttons(bar, "right", [slower], labelled=False)
        canvas.button(canvas.cut(bar, "right", 96, 14), solve)
        if self.watcher.nodes:
            canvas.text(f"{self.watcher.nodes:,} placements", bar, 14, theme.MUTED, align="right")

    def _draw_card(
        self, canvas: Canvas, card: Rect, pointed: Placement | None, fitting: set[int] | None
    ) -> None:
        """The piece under the pointer, enlarged, or else what to do next."""
        canvas.panel(card)
        inside, board = canvas.inset(card, 12, 8), self.game.board
        if pointed:
            self.table.draw_piece(canvas, pointed, canvas.cut(inside, "left", 76, 14))
            square = self.game.square_of(pointed.piece)
            title = f"Piece {pointed}" + (f" on {square_name(square)}" if square else "")
            words = "The right button or the wheel turns it."
            if square in self.game.start.placed:
                words = "It is given, and stays where it is."
        elif self.hand.picked:
            title, words = (
                f"Square {square_name(self.hand.picked)}",
                "Click a piece to put it there.",
            )
            if fitting is not None:
                title += f": {len(fitting)} {'piece fits' if len(fitting) == 1 else 'pieces fit'}"
        else:
            title = f"{len(board.placed)} of {len(board.squares)} squares filled"
            words = "Drag pieces onto the board, or click an empty square to see what fits."
            if self.game.is_solved:
                words = "Every join matches."
        canvas.text(title, canvas.cut(inside, "top", 34), 16, bold=True)
        canvas.paragraph(canvas.lines(words, inside.w, most=2), inside)

    def _draw_pieces(
        self, canvas: Canvas, pointed: Placement | None, fitting: set[int] | None
    ) -> None:
        game, table, held = self.game, self.table, self.hand.held
        origin = game.square_of(held.piece) if held else None
        table.draw_board(canvas, game.board.without(origin) if origin else game.board)
        loose = [game.loose(each) for each in game.board.loose() if not held or each != held.piece]
        table.draw_tray(canvas, loose, fitting)
        if pointed and (held or not game.square_of(pointed.piece)):
            for square in self.hand.fitting_squares(pointed):
                outline(canvas, canvas.inset(table.board.rect(*square), 2), theme.GOOD)
        target = table.board.square_at(canvas.pointer) if held else self.hand.picked
        if target:
            outline(canvas, table.board.rect(*target), theme.ACCENT)
        if held:
            place = table.board.rect(0, 0).move_to(center=canvas.pointer)
            canvas.panel(canvas.inset(place, -2), theme.TEXT, 3)
            table.draw_piece(canvas, held, place)
