"""From what a user names, a set or a file or a list of pieces, to the board it starts with."""

import os
from collections.abc import Iterable, Sequence

from automata.support.errors import InputError
from automata.support.files import StrPath, read_text
from edgematch.edges.board import Board, Placement, placement_problem, square_name
from edgematch.edges.formats import read_et2, read_pieces
from edgematch.edges.sets import HINTS, SETS, STARTER, find_set
from edgematch.lines import read_source

PieceSource = StrPath | Iterable[Sequence[int]]


def open_set(source: PieceSource, size: str | None, starter: bool, hints: bool) -> Board:
    is_list = not isinstance(source, str | os.PathLike)
    board = read_pieces(*_text_of(source), size, in_order=is_list)
    is_eternity2 = isinstance(source, str) and source == "eternity2" and board.size == "16x16"
    if not is_eternity2:
        if hints:
            raise InputError("Only eternity2 has hints, and only on its 16x16 board.")
        return board
    given = (STARTER if starter else {}) | (HINTS if hints else {})
    return board.with_placed({board.square_named(at): Placement(*given[at]) for at in given})


def open_position(path: StrPath, start: Board) -> Board:
    """The position in an `.et2` file, together with the pieces that the puzzle starts with."""
    text, source = read_source(path)
    board = read_et2(text, source, start)
    for square, given in start.placed.items():
        found = board.placed.get(square)
        if found == given:
            continue
        if problem := f"{found} is there" if found else placement_problem(board, given):
            name = square_name(square)
            raise InputError(
                f"The puzzle starts with {given} on {name}, but in {source} {problem}; "
                f"{'add --no-starter' if name in STARTER else 'drop --hints'} to load it."
            )
        board = board.with_placed({**board.placed, square: given})
    return board


def _text_of(source: PieceSource) -> tuple[str, str]:
    if isinstance(source, str) and source in SETS:
        return read_text(find_set(source)), source
    if isinstance(source, str) and source != "-" and not os.path.lexists(source):
        raise InputError(f"There is no file {source!r}, and the named sets are {', '.join(SETS)}.")
    if isinstance(source, str | os.PathLike):
        return read_source(source, is_position=False)
    try:
        pieces = [(bottom, left, top, right) for bottom, left, top, right in source]
    except (TypeError, ValueError):
        raise InputError("Pieces are a name, a file or a list of four colours each.") from None
    return "\n".join(" ".join(map(str, piece)) for piece in pieces), "the list"
