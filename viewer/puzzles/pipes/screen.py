"""The Pipes screen: a grid, and a pile for each kind of loose tile."""

from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from automata.picture.theme import theme, themed_cache
from automata.support.words import count_of
from edgematch.drawing import empty_square
from edgematch.grid import Square, neighbour
from edgematch.lines import read_source
from edgematch.pipes.board import Board, Tile
from edgematch.pipes.fitting import leaks
from edgematch.pipes.generator import generate
from edgematch.pipes.picture import tile_sprite
from edgematch.pipes.puzzle import save_board
from edgematch.pipes.solvers import METHODS, Solver
from edgematch.pipes.text import read_puzzle
from viewer.draw.painting import disc
from viewer.puzzles.game import Deal
from viewer.puzzles.grid import LARGEST_SQUARE, Grid, dim, outline, sprite_image
from viewer.puzzles.pipes.game import PipesGame
from viewer.puzzles.pipes.hand import SLOTS, TRAY_ROWS, PipesHand
from viewer.puzzles.screen import PuzzleScreen, draw_advice
from viewer.shell.controls import Action, Canvas

FIRST_SIZE = "6x6"

_CLUES = 30
_METHOD_TIPS = {
    "direct": "The solver fills the blanks in reading order. Click for smart",
    "smart": "The solver fills the blank that the fewest tiles fit. Click for direct",
}


def new_deal(size: str, seed: int) -> Deal[Board]:
    """The puzzle that `pipes generate --unique` makes of this size and seed."""
    start = generate(size, _CLUES, True, seed)
    return Deal(f"{start.rows}x{start.cols}, seed {seed}", start, start)


def open_deal(path: str | Path) -> Deal[Board]:
    start = read_puzzle(*read_source(path))
    return Deal(Path(path).name, start, start)


class PipesScreen(PuzzleScreen[Board]):
    title = "Pentomata: Pipes"
    mouse_help = (
        "Drag a tile onto the grid, to another square or off again; the right button takes it off "
        "too. Tiles never turn. Click a blank to see which tiles fit there, and then click one of "
        "them. Yellow tiles are clues, and an orange dot marks a leak."
    )
    name, sizes = "pipes", ("4x4", FIRST_SIZE, "8x8", "10x10", "12x16", "20x30")
    formats = (".txt", "Grid"), (".png", "PNG"), (".svg", "SVG")
    deal = staticmethod(new_deal)
    game: PipesGame
    hand: PipesHand

    def __init__(self, deal: Deal[Board]) -> None:
        super().__init__(PipesGame(deal), lambda board: Solver(board, self.method))
        self.hand, self.method = PipesHand(self.game, self.watcher.pause), "smart"
        self._surveyed: Board | None = None
        self._known_leaks: list[tuple[Square, int]] = []

    def load(self, path: Path) -> None:
        self.game.begin(open_deal(path))
        self.watcher.forget()

    def save(self, path: Path) -> None:
        save_board(self.game.board, self.game.start.placed, path)

    def facts(self) -> tuple[str, str]:
        faults = count_of(len(self._leaks), "leak") if self._leaks else ""
        return f"{count_of(self.game.board.loose.total(), 'tile')} to lay", faults

    def draw_table(self, canvas: Canvas, room: Rect) -> None:
        hand, board, side = self.hand, self.game.board, canvas.cut(room, "right", 320, 16)
        card, largest = canvas.cut(side, "top", 104, 10), canvas.px(LARGEST_SQUARE)
        canvas.panel(side)
        hand.board = Grid.centred(canvas.inset(room, 6), board.rows, board.cols, largest)
        hand.tray = Grid.centred(canvas.inset(side, 8), len(TRAY_ROWS), 3, largest, 0.22)
        fitting = hand.fitting_tiles()
        self._draw_card(canvas, card, fitting)
        self._draw_tray(canvas, fitting)
        self._draw_board(canvas)

    @property
    def _leaks(self) -> list[tuple[Square, int]]:
        if self.game.board is not self._surveyed:
            self._surveyed = self.game.board
            # The solver makes none, and a large grid is slow to survey in every frame.
            self._known_leaks = [] if self.watcher.is_running else list(leaks(self._surveyed))
        return self._known_leaks

    def _options(self) -> list[Action]:
        def switch() -> None:
            self.method = METHODS[METHODS.index(self.method) - 1]
            self.watcher.forget()

        label, tip = f"Method: {self.method}", _METHOD_TIPS[self.method]
        return [*super()._options(), Action(label, partial(self._at_rest, switch), ("M",), tip)]

    def _draw_card(self, canvas: Canvas, card: Rect, fitting: set[Tile] | None) -> None:
        canvas.panel(card)
        title = "Let every pipe meet another"
        words = "Drag tiles onto the grid, or click a blank to see what fits. Tiles never turn."
        if self.game.is_solved:
            title, words = "Every pipe meets another", "Press N for a new puzzle."
        elif fitting is not None and not fitting:
            title, words = "No tile fits there", "Some tile on the grid must be in the wrong place."
        elif self.hand.picked:
            count = len(fitting or ())
            title = f"{count_of(count, 'kind')} of tile will fit" if fitting else "A blank"
            words = "Click a tile to put it there."
        draw_advice(canvas, canvas.inset(card, 14, 10), title, words)

    def _draw_tray(self, canvas: Canvas, fitting: set[Tile] | None) -> None:
        hand = self.hand
        for tile, slot in SLOTS.items():
            count = self.game.board.loose[tile] - (hand.held == tile and not hand.origin)
            rect = hand.tray.rect(*slot).move([(hand.tray.pitch - hand.tray.side) // 2] * 2)
            canvas.surface.blit(_image(tile, False, rect.w), rect)
            if not count or (fitting is not None and tile not in fitting):
                dim(canvas, rect)
            elif fitting:
                outline(canvas, rect.inflate(4, 4), theme.GOOD)
            if count:
                width = max(canvas.text_width(str(count), 13, bold=True) + 10, 22)
                badge = Rect(0, 0, canvas.px(width), canvas.px(22))
                badge.center = rect.right - canvas.px(4), rect.bottom - canvas.px(4)
                canvas.panel(badge, theme.LINE, 11)
                canvas.text(str(count), badge, 13, bold=True, align="centre")

    def _draw_board(self, canvas: Canvas) -> None:
        hand, grid = self.hand, self.hand.board
        board, clues = self.game.board, self.game.start.placed
        (left, top), pitch = grid.corner, grid.pitch
        tiles = {at: tile for at, tile in board.placed.items() if at != hand.origin}
        canvas.surface.fblits(
            (_image(tiles.get(at), at in clues, pitch), (left + at[1] * pitch, top + at[0] * pitch))
            for at in board.squares
        )
        dot = disc(max(grid.side // 3, 4), theme.WARNING)
        for square, side in self._leaks:
            if hand.origin not in (square, other := neighbour(square, side)):
                middle = grid.rect(*square).union(grid.rect(*other)).center
                canvas.put(dot, middle)
        hand.draw_marks(canvas)
        if hand.held:
            place = grid.rect(0, 0).move_to(center=canvas.pointer)
            canvas.surface.blit(_image(hand.held, False, pitch), place)


@themed_cache(maxsize=128)
def _image(tile: Tile | None, is_clue: bool, pixels: int) -> pygame.Surface:
    return sprite_image(tile_sprite(tile, is_clue) if tile else empty_square(), pixels)
