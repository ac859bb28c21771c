"""The position that a run starts from."""

import logging
import re
from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from automata.model.formation import Formation
from automata.model.regions import check_formable
from automata.model.tiling import OUTSIDE, Tiling
from automata.support.errors import InputError
from automata.tables.limits import DEFAULT_SIZE
from automata.tables.shapes import parse_shapes, shapes
from automata.text.named_boards import strategy_for
from strategies.base import BaseStrategy, CompiledStrategy, Strategy
from strategies.loading import blamed_on
from strategies.registry import DEFAULT_STRATEGY
from strategies.running.options import RunOptions

_warn_once = cache(logging.getLogger("pentomata").warning)


def default_strategy(board: object, size: int | None) -> str:
    """The one that a named board brings with it, or else the usual one."""
    return strategy_for(board, size) or DEFAULT_STRATEGY


def better_strategy(board: Tiling, traits: type[BaseStrategy]) -> str | None:
    """What to offer where a board holds most of a large set, which defeats the other strategies."""
    count = len(shapes(board.size))
    is_large = count > len(shapes(DEFAULT_SIZE)) and 2 * board.squares >= count * board.size
    return "balance" if is_large and not (traits.places_large_sets or traits.takes_kit) else None


def prepared(board: Tiling, options: RunOptions) -> Tiling:
    """The board with tiles dissolved and then frozen, as asked."""
    if options.dissolve:
        board = board.with_loose(_select(board, options.dissolve))
    if options.freeze:
        board = board.with_frozen(board.frozen_grid | _select(board, options.freeze))
    return board


def check_start(board: Tiling, strategy: Strategy | CompiledStrategy, options: RunOptions) -> None:
    """Refuse a board on which this run could not even begin."""
    start = prepared(board, options)
    if start.wrap != "none" and (strategy.needs_flat_board or options.start == "uniform"):
        what = "This strategy" if strategy.needs_flat_board else "--start uniform"
        raise InputError(f"{what} works only on a flat board, not on a {start.wrap}.")
    if fragile := Formation.of(options.formation).fragile:
        parse_shapes(fragile, start.size)
    if options.formation and isinstance(strategy, CompiledStrategy) and not strategy.forms_first:
        _warn_once(
            "This strategy runs no formation, so --formation holds only for forming by hand."
        )
    if strategy.needs_whole_tiles:
        check_formable(start)
    with blamed_on(type(strategy).__name__):
        strategy.check_start(start)
    if options.freeze and not start.frozen_grid.any():
        _warn_once("--freeze names no full tile of the start, so nothing is frozen.")
    if options.start == "uniform":
        if not strategy.forms_first:
            raise InputError("--start uniform replaces formation, which this strategy never runs.")
        from tilepack.count.sampling import counted_parts

        counted_parts(start)


def _select(tiling: Tiling, selectors: Iterable[str]) -> NDArray[np.bool_]:
    return np.asarray(np.any([_select_one(tiling, str(each)) for each in selectors], axis=0))


def _select_one(tiling: Tiling, selector: str) -> NDArray[np.bool_]:
    if place := re.fullmatch(r"\s*(\d{1,9})\s*,\s*(\d{1,9})\s*", selector):
        row, col = int(place[1]) - 1, int(place[2]) - 1
        if not (0 <= row < tiling.rows and 0 <= col < tiling.cols) or tiling.grid[row, col] < 0:
            raise InputError(f"The board has no square at {selector}; count ROW,COL from 1.")
        if tiling.size_grid[row, col] == 1:
            raise InputError(f"The square at {selector} is loose, so it names no tile.")
        return np.asarray(tiling.grid == tiling.grid[row, col])
    if selector == "all":
        return np.asarray(tiling.grid != OUTSIDE)
    if selector == "duplicates":
        names = list(tiling.duplicated_shapes)
    elif selector == "unique":
        names = [name for name in tiling.shapes if name not in tiling.duplicated_shapes]
    else:
        try:
            names = parse_shapes(selector, tiling.size)
        except InputError:
            raise InputError(
                f"Name tiles as all, unique, duplicates, ROW,COL or by shapes of size "
                f"{tiling.size}, not as {selector!r}."
            ) from None
    return np.isin(tiling.shape_grid, [list(shapes(tiling.size)).index(name) for name in names])
