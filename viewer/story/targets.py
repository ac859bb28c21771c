"""What each tool would work on. The buttons ask the same questions as the editor does, so a
button is greyed out exactly when its tool would refuse."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from automata.model.position import Position, squares_under
from automata.support.errors import InputError
from automata.tables.shapes import connected_groups

Mask = NDArray[np.bool_]
Target = Callable[[Position, Mask], Mask]


def refusals(position: Position, selection: Mask) -> dict[Target, str]:
    """For each tool that has nothing to work on, the reason."""
    found: dict[Target, str] = {}
    for target in _TARGETS:
        try:
            target(position, selection)
        except InputError as refusal:
            found[target] = str(refusal)
    return found


def to_dissolve(position: Position, selection: Mask) -> Mask:
    _some(selection, "Select tiles first: click them, or drag across them.")
    tiles = _some(selection & (position.size_grid > 1), "The selected squares are loose already.")
    return _some(tiles & ~position.frozen_grid, "Frozen tiles cannot dissolve: thaw them first.")


def to_clear(position: Position, _selection: Mask) -> Mask:
    tiles = (position.size_grid > 1) & ~position.frozen_grid
    return _some(tiles, "There is no tile to take off, apart from any that are frozen.")


def duplicates(position: Position, _selection: Mask) -> Mask:
    tiles = _some(position.duplicated_grid, "No tile is duplicated.")
    return _some(tiles & ~position.frozen_grid, "The duplicated tiles are all frozen.")


def to_freeze(position: Position, selection: Mask) -> Mask:
    _some(selection, "Select tiles first: click them, or drag across them.")
    full = _some(selection & (position.size_grid == position.size), "Only a full tile can freeze.")
    return _some(full & ~position.frozen_grid, "The selected tiles are frozen already.")


def to_thaw(position: Position, selection: Mask) -> Mask:
    """The selected tiles, or all if none is selected."""
    frozen = _some(position.frozen_grid, "No tile is frozen.")
    return _some(frozen & selection, "No selected tile is frozen.") if selection.any() else frozen


def to_form(position: Position, _selection: Mask) -> Mask:
    unfinished = (position.roles > 0) & (position.size_grid != position.size)
    return _some(unfinished, "Every square is in a full tile: dissolve some first.")


def to_wander(position: Position, _selection: Mask) -> Mask:
    tiles = (position.size_grid == position.size) & ~position.frozen_grid
    return _some(tiles, "A wanderer comes from a full tile that is not frozen.")


def to_join(position: Position, selection: Mask) -> Mask:
    _some(selection, "Select loose squares first: drag across them.")
    if (selection & (position.shape_grid >= 0)).any():
        raise InputError("A full tile cannot be joined to anything: dissolve it first.")
    if (count := np.count_nonzero(selection)) > position.size:
        raise InputError(f"A tile has at most {position.size} squares, and {count:,} are selected.")
    if len(position.tiles_under(selection)) < 2:
        raise InputError("Select more squares to join to this.")
    if len(connected_groups(position.surface.unfolded(tuple(squares_under(selection))))) > 1:
        raise InputError("The selected squares must touch one another along their edges.")
    return selection


_TARGETS = to_dissolve, to_clear, duplicates, to_freeze, to_thaw, to_form, to_wander, to_join


def _some(mask: Mask, refusal: str) -> Mask:
    if not mask.any():
        raise InputError(refusal)
    return mask
