"""Saving a board in the format that a file's name asks for."""

from pathlib import Path

from automata.support.files import StrPath, check_writable, write_text
from edgematch.drawing import PICTURE_SUFFIXES
from edgematch.edges.board import Board
from edgematch.edges.formats import write_et2
from edgematch.edges.picture import draw_board

BOARD_SUFFIXES = (".et2", *PICTURE_SUFFIXES)


def save_board(board: Board, path: StrPath) -> None:
    check_writable(path, *BOARD_SUFFIXES)
    if Path(path).suffix.lower() == ".et2":
        write_text(path, write_et2(board))
    else:
        draw_board(board).save(path)
