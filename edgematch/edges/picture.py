"""A board as a picture, with its loose pieces beside it."""

from automata.picture.palette import INK, WHITE, mix
from automata.picture.theme import theme
from edgematch.drawing import (
    Drawing,
    Label,
    Point,
    Polygon,
    Sprite,
    arc,
    box,
    empty_square,
    turned_sprite,
)
from edgematch.edges.board import Board, row_letter
from edgematch.edges.patterns import piece_sprite
from edgematch.edges.pieces import Piece, colour_ranks
from edgematch.grid import BOTTOM, Square

_MARGIN = 0.6
_TRAY_PITCH = 1.125
_NUMBER_PLATE: Sprite = (Polygon(INK, arc((0.5, 0.5), 0.165)),)
_MISMATCH: Sprite = (
    box(INK, 0.02, 0.39, 0.98, 0.61),
    box((255, 45, 45), 0.05, 0.42, 0.95, 0.58),
    box(WHITE, 0.09, 0.475, 0.91, 0.525),
)


def mismatch_marks(board: Board) -> list[tuple[Point, Sprite]]:
    """A bar along each join that does not match, with its corner measured from the board's."""

    def mark(square: Square, side: int) -> tuple[Point, Sprite]:
        row, col = square
        if side == BOTTOM:
            return (col, row + 0.5), _MISMATCH
        return (col + 0.5, row), turned_sprite(_MISMATCH, 1)

    return [mark(*join) for join in board.mismatched_joins()]


def draw_board(board: Board) -> Drawing:
    loose, ranks = board.loose(), colour_ranks(board.pieces)
    tray_rows = max(int((board.rows + _TRAY_PITCH - 1) / _TRAY_PITCH), int(len(loose) ** 0.5) // 2)
    tray_cols = -(-len(loose) // tray_rows)
    tray_left = board.cols + 2 * _MARGIN
    drawing = Drawing(
        tray_left + (tray_cols * _TRAY_PITCH + _MARGIN / 2 if loose else 0),
        max(board.rows, (tray_rows - 1) * _TRAY_PITCH + 1) + 2 * _MARGIN,
    )

    def draw_piece(number: int, shown: Piece, x: float, y: float) -> None:
        sprite = piece_sprite(tuple(ranks[colour] for colour in shown))
        drawing.sprites.append(((x, y), sprite + _NUMBER_PLATE))
        drawing.labels.append(Label(str(number), (x + 0.5, y + 0.5), 0.16, WHITE))

    for row, col in board.squares:
        if placement := board.placed.get((row, col)):
            draw_piece(placement.piece, board.shown(placement), col + _MARGIN, row + _MARGIN)
        else:
            drawing.sprites.append(((col + _MARGIN, row + _MARGIN), empty_square()))
    drawing.sprites += [((x + _MARGIN, y + _MARGIN), bar) for (x, y), bar in mismatch_marks(board)]
    for index, number in enumerate(loose):
        down, across = divmod(index, tray_cols)
        x, y = tray_left + across * _TRAY_PITCH, _MARGIN + down * _TRAY_PITCH
        draw_piece(number, board.pieces[number - 1], x, y)
    drawing.labels += [
        Label(text, (x + _MARGIN, y + _MARGIN), 0.28, mix(theme.BACKGROUND, theme.CONTRAST, 0.6))
        for text, (x, y) in rulers(board)
    ]
    return drawing


def rulers(board: Board) -> list[tuple[str, Point]]:
    """The letters of the rows and the numbers of the columns, each with its centre."""
    letters = [(row_letter(row), (-0.3, row + 0.5)) for row in range(board.rows)]
    return letters + [(str(col + 1), (col + 0.5, -0.3)) for col in range(board.cols)]
