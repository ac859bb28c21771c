"""The edges screen: a board, and a tray of loose pieces."""

from collections.abc import Sequence
from pathlib import Path

from pygame import Rect

from automata.jit.randomness import Random
from automata.picture.theme import theme
from automata.support.checks import MAX_SEED
from automata.support.files import write_text
from edgematch.edges.board import Board, Placement, square_name
from edgematch.edges.formats import write_pieces
from edgematch.edges.generator import generate
from edgematch.edges.saving import save_board
from edgematch.edges.solutions import Solver
from viewer.puzzles.edges.game import EdgesGame
from viewer.puzzles.edges.hand import EdgesHand
from viewer.puzzles.edges.table import Table
from viewer.puzzles.game import Deal
from viewer.puzzles.screen import PuzzleScreen, draw_advice
from viewer.shell.controls import Action, Canvas

FIRST_SIZE = "4x4"


def new_deal(size: str, seed: int) -> Deal[Board]:
    """The puzzle that `edges generate` makes of this size and seed."""
    empty = generate(size, None, None, seed).with_placed({})
    return Deal(f"{empty.size}, seed {seed}", empty, empty)


class EdgesScreen(PuzzleScreen[Board]):
    title = "Pentomata: edges"
    mouse_help = (
        "Drag a piece onto the board, to another square or off again. The right button and the "
        "wheel turn it. Click an empty square to see which pieces fit there, and then click one of "
        "them. Drop an .et2 file on the window to open it."
    )
    name, sizes = "edges", ("3x3", FIRST_SIZE, "5x5", "6x6", "8x8", "10x10")
    formats = (".et2", "Board"), (".txt", "Pieces"), (".png", "PNG"), (".svg", "SVG")
    deal = staticmethod(new_deal)
    game: EdgesGame
    hand: EdgesHand

    def __init__(self, deal: Deal[Board], seed: int) -> None:
        random, self.table = Random.seeded(seed), Table(deal.start)
        super().__init__(EdgesGame(deal), lambda board: Solver(board, random.randrange(MAX_SEED)))
        self.hand = EdgesHand(self.game, self.table, self.watcher.pause)

    def actions(self) -> Sequence[Action]:
        hand, pointer = self.hand, self.window.pointer
        return [
            Action("Turn clockwise", lambda: hand.turn(pointer, 1), ("right", "T")),
            Action("Turn anticlockwise", lambda: hand.turn(pointer, -1), ("left",)),
            *super().actions(),
        ]

    def load(self, path: Path) -> None:
        self.game.load(path)

    def save(self, path: Path) -> None:
        if path.suffix.lower() == ".txt":
            write_text(path, write_pieces(self.game.start))
        else:
            save_board(self.game.board, path)

    def facts(self) -> tuple[str, str]:
        board, (matches, mismatches) = self.game.board, self.game.board.score()
        faults = f"{mismatches} mismatched" if mismatches else ""
        return f"{matches} of {board.joins} joins match", faults

    def draw_table(self, canvas: Canvas, room: Rect) -> None:
        board = self.game.board
        wanted = room.h * board.cols / board.rows
        board_width = min(max(wanted, 0.4 * room.w), 0.58 * room.w) / canvas.unit
        board_room = canvas.cut(room, "left", board_width, 16)
        card = canvas.cut(room, "top", 92, 10)
        canvas.panel(room)
        self.table.lay_out(canvas, self.game.start, board_room, canvas.inset(room, 10))
        self.hand.board = self.table.board
        pointed = self.hand.held or self.hand.piece_at(canvas.pointer)
        fitting = self.hand.fitting_pieces()
        self._draw_card(canvas, card, pointed, fitting)
        self._draw_pieces(canvas, fitting)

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
            title = f"Square {square_name(self.hand.picked)}"
            words = "Click a piece to put it there."
            if fitting is not None:
                title += f": {len(fitting)} {'piece fits' if len(fitting) == 1 else 'pieces fit'}"
        else:
            title = f"{len(board.placed)} of {len(board.squares)} squares filled"
            words = "Drag pieces onto the board, or click an empty square to see what fits."
            if self.game.is_solved:
                words = "Every join matches."
        draw_advice(canvas, inside, title, words)

    def _draw_pieces(self, canvas: Canvas, fitting: set[int] | None) -> None:
        game, table, held, origin = self.game, self.table, self.hand.held, self.hand.origin
        table.draw_board(canvas, game.board.without(origin) if origin else game.board)
        loose = [game.loose(each) for each in game.board.loose() if not held or each != held.piece]
        table.draw_tray(canvas, loose, fitting)
        self.hand.draw_marks(canvas)
        if held:
            place = table.board.rect(0, 0).move_to(center=canvas.pointer)
            canvas.panel(canvas.inset(place, -2), theme.TEXT, 3)
            table.draw_piece(canvas, held, place)
