"""What a change of board, kit or game does to the other settings."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from automata.model.formation import Formation
from automata.model.kit import Kit
from automata.model.regions import check_formable
from automata.model.roster import list_of
from automata.model.tiling import OUTSIDE, Tiling
from automata.support.errors import InputError
from automata.tables.limits import DEFAULT_SIZE, SET_NAMES, SIZES
from automata.tables.shapes import shapes
from automata.text.named_boards import NAMED_BOARDS, named_board
from automata.text.reading import Board, read_board
from strategies.games.challenges import Challenge
from strategies.registry import DEFAULT_STRATEGY, with_piece_options
from strategies.running.options import RunOptions
from tilepack.budget import Budget
from tilepack.puzzle.pieces import parse_kit
from viewer.story.setup import Setup

_KIT = re.compile(r"(?:(one-sided|fixed)\s+)?(.*?)(,?\s+with gaps)?", re.IGNORECASE | re.DOTALL)
_SMALLEST_BALANCED = 6


def on_board(old: Setup, board: Tiling) -> Setup:
    """A whole set brings its strategy and the usual options, and a solution its kit.

    A kit stays behind if the board is made for other pieces.
    """
    new = old.on(board)
    if new.own_kit and (board.loose < board.squares or new.board_name in NAMED_BOARDS):
        new = new if suits(new.own_kit, board) else replace(new, strategy=DEFAULT_STRATEGY)
    if new.own_kit:
        return new
    if is_mixed_solution(board):
        return with_kit(new, parse_kit(list_of(board.tiles)))
    if is_for_whole_set(board):
        return replace(new, strategy="balance", options=RunOptions().on(board))
    if is_for_whole_set(old.board) and old.traits.places_large_sets:
        new = replace(new, strategy=DEFAULT_STRATEGY)
    names_other_shapes = (
        board.size != old.board.size and Formation.of(old.options.formation).fragile
    )
    return new.with_options(formation="") if names_other_shapes else new


def for_board(old: Setup, board: Board) -> Setup:
    new = on_board(old, opened(board, old.board.size))
    if new.board.loose == new.board.grid.size:  # an outline may be opened to be mended
        new.run()
    return new


def for_wrap(old: Setup, wrap: str) -> Setup:
    return on_board(old, Tiling.empty(old.board.grid != OUTSIDE, old.board.size, wrap))


def for_size(old: Setup, size: int) -> Setup:
    """The empty board for another size of tile, or that size's usual board if this will not do."""
    board, usual = read_board(None, size), read_board(None, old.board.size)
    if not np.array_equal(old.home.grid != OUTSIDE, usual.grid != OUTSIDE):
        with suppress(InputError):
            check_formable(empty := Tiling.empty(old.home.grid != OUTSIDE, size, old.home.wrap))
            board = empty
    return on_board(_without_kit(old), board)


def for_shape(old: Setup, shape: str | Path | NDArray[np.bool_], budget: Budget) -> Setup:
    """On a board like this shape, which the whole kit fills."""
    old = old.source or old
    return on_board(old, _fitted(shape, old.whole_kit, old.board.size, budget))


def is_for_whole_set(board: Tiling) -> bool:
    """Whether it has room for each shape once, and they are too many for the usual strategy."""
    whole = board.size * len(shapes(board.size))
    return board.size >= _SMALLEST_BALANCED and board.squares == whole


def read_kit(text: str) -> Kit:
    """As a kit is printed: `one-sided pentominoes, O4` or `kit.txt, with gaps`."""
    found = _KIT.fullmatch(text.strip())
    assert found
    manner = (found[1] or "").lower()
    return parse_kit(found[2], manner == "one-sided", manner == "fixed", bool(found[3]))


def for_kit(old: Setup, kit: Kit, budget: Budget, *, keep_board: bool) -> Setup:
    """On the same outline if that suits the kit or is the user's own, or else on one that does."""
    if kit.largest > SIZES[-1]:
        raise InputError(
            f"The window takes pieces of up to {SIZES[-1]} squares; for {kit.largest}, use solve."
        )
    size = max(kit.largest, SIZES[0])
    board = Tiling.empty(old.home.grid != OUTSIDE, size)
    is_whole_set = kit == parse_kit(SET_NAMES[size])
    if not (keep_board or old.board_name is None or suits(kit, board)):
        if is_whole_set and SET_NAMES[size] in NAMED_BOARDS:
            board = read_board(SET_NAMES[size])
        else:
            with suppress(InputError):  # the user can still draw one
                board = _fitted("rectangle", kit, size, budget)
    new = on_board(_without_kit(old), board)
    new = replace(new, corner=old.corner) if keep_board else new
    return new if is_whole_set else with_kit(new, kit)


def with_kit(setup: Setup, kit: Kit) -> Setup:
    """Only `backtrack` takes a kit, and its text then says it all."""
    manner = {"one_sided": kit.motion == "turn", "fixed": kit.motion == "slide", "gaps": kit.gaps}
    strategy = with_piece_options("backtrack", kit.text, **manner)
    return replace(setup, strategy=strategy, options=RunOptions().on(setup.board))


def _without_kit(setup: Setup) -> Setup:
    return replace(setup, strategy=DEFAULT_STRATEGY) if setup.own_kit else setup


def suits(kit: Kit, board: Tiling) -> bool:
    """Whether the areas agree."""
    try:
        kit.check(board)
    except InputError:
        return False
    return kit.largest <= board.size


def for_challenge(old: Setup, challenge: Challenge, source: Setup | None) -> Setup:
    """It is played by the usual rules, whatever was set before."""
    new = replace(old, strategy=DEFAULT_STRATEGY, options=RunOptions()).on(challenge.start)
    if not challenge.kit.asks_for_proper(challenge.solution):
        # This is for after it is left. A list names no mirror image, so a few pieces may flip.
        kit = source.own_kit if source and challenge.name.kind != "small" else None
        new = with_kit(new, kit or parse_kit(list_of(challenge.solution.tiles)))
    return replace(new, challenge=challenge, source=source, waits=True)


def opened(source: Board, size: int) -> Tiling:
    """A board as commands read it. A complete tiling brings its own size of tile."""
    if source == "-":
        raise InputError("The window cannot read standard input: give a size or a file.")
    if named_board(source):
        return read_board(source)
    readable = []
    for each in size, *SIZES:
        with suppress(InputError):
            readable.append(tiling := read_board(source, each))
            is_plain = each == size and (tiling.distinct or tiling.loose == tiling.squares)
            if is_plain or tiling.complete:
                return tiling
    return readable[0] if readable else read_board(source, size)


def as_solution(source: Board | None) -> dict[str, object]:
    """The board and the strategy that open a solution of mixed sizes, or of another size."""
    with suppress(InputError):
        if source and is_mixed_solution(board := opened(source, DEFAULT_SIZE)):
            return {
                "board": board,
                "strategy": with_piece_options("backtrack", list_of(board.tiles)),
            }
        if source and board.complete and board.size != DEFAULT_SIZE:
            return {"board": board, "size": board.size}
    return {}


def is_mixed_solution(board: Tiling) -> bool:
    """Formation too leaves tiles of several sizes, but many alike, and on a board that divides."""
    if board.complete or board.wrap != "none" or 8 * board.loose > board.squares:
        return False
    return bool(board.squares % board.size) or "=" not in list_of(board.tiles)


def _fitted(shape: str | Path | NDArray[np.bool_], kit: Kit, size: int, budget: Budget) -> Tiling:
    from tilepack.fit.fitting import fit_kit

    return Tiling.empty(fit_kit(shape, kit, budget).board.grid != OUTSIDE, size)
