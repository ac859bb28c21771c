"""The smallest changes to a tile, from which every rule is made."""

from automata.jit.compiled import inlined
from automata.jit.intrinsics import as_int64, unsigned
from automata.jit.records import Array
from automata.rules.recording import note_tile
from automata.rules.state import Cell, State
from automata.rules.tallies import count_tile
from automata.tables.geometry import LOOSE
from automata.tables.orientations import ROLES_PER_ORIENTATION


@inlined
def moved(state: State, square: int, offset: int) -> int:
    """The square at an offset from another. Every rule finds its way by this."""
    return _folded(state.folds, square + offset)


@inlined
def _folded(folds: Array | None, place: int) -> int:
    if folds is None:  # known when compiling, so that flat boards pay nothing
        return as_int64(place)
    return as_int64(folds[unsigned(place)])


@inlined
def neighbour_of(state: State, square: int, direction: int) -> int:
    return moved(state, square, state.geometry.step[unsigned(direction)])


@inlined
def anchor_for(state: State, square: int, role: int) -> int:
    """The anchor of a tile in which a square would play this role."""
    return moved(state, square, -as_int64(state.geometry.offset[unsigned(role)]))


@inlined
def cell_at(state: State, square: int) -> Cell:
    return state.cells[unsigned(square)]


@inlined
def tile_at(state: State, square: int) -> int:
    return as_int64(cell_at(state, square).tile)


@inlined
def orientation_at(state: State, square: int) -> int:
    return as_int64(cell_at(state, square).role) // ROLES_PER_ORIENTATION


@inlined
def is_full(state: State, square: int) -> bool:
    """Whether a square is in a full tile that is not frozen."""
    return cell_at(state, square).size == state.geometry.full_size


@inlined
def takes_part(state: State, square: int) -> bool:
    """Whether a square is on the board and not frozen."""
    return cell_at(state, square).size <= state.geometry.full_size


@inlined
def is_anchor(state: State, square: int) -> bool:
    """Whether a square is the first of a tile that is not frozen."""
    return takes_part(state, square) and tile_at(state, square) == square


@inlined
def size_of(state: State, orientation: int) -> int:
    return as_int64(state.geometry.size[unsigned(orientation)])


@inlined
def square_of(state: State, anchor: int, orientation: int, index: int) -> int:
    role = orientation * ROLES_PER_ORIENTATION + index
    return moved(state, anchor, state.geometry.offset[unsigned(role)])


@inlined
def sides_of(state: State, orientation: int) -> int:
    return as_int64(state.geometry.sides[unsigned(orientation)])


@inlined
def beyond(state: State, anchor: int, orientation: int, side: int) -> int:
    """The square on the far side of a piece of a tile's outline."""
    return moved(state, anchor, state.geometry.outside[unsigned(orientation), unsigned(side)])


@inlined
def lay(state: State, anchor: int, orientation: int) -> None:
    """Write a tile on the grid, whatever was there. The caller keeps the counts."""
    size = size_of(state, orientation)
    for index in range(size):
        cell = cell_at(state, square_of(state, anchor, orientation, index))
        cell.tile, cell.role, cell.size = anchor, orientation * ROLES_PER_ORIENTATION + index, size
    note_tile(state, anchor, orientation)


@inlined
def loosen(state: State, square: int) -> None:
    cell = cell_at(state, square)
    cell.tile, cell.role, cell.size = square, LOOSE * ROLES_PER_ORIENTATION, 1
    note_tile(state, square, LOOSE)


@inlined
def role_on_joining(state: State, square: int, direction: int) -> int:
    """The role that a square would play in the tile that lies next to it in this direction."""
    neighbour = cell_at(state, neighbour_of(state, square, direction))
    return as_int64(state.geometry.joining_role[neighbour.role, unsigned(direction)])


@inlined
def join(state: State, square: int, direction: int) -> int:
    """Add a square to the tile that lies next to it in this direction. Returns the new tile."""
    geometry = state.geometry
    neighbour = neighbour_of(state, square, direction)
    old_size, old_orientation = cell_at(state, neighbour).size, orientation_at(state, neighbour)
    role = role_on_joining(state, square, direction)
    anchor = anchor_for(state, square, role)
    lay(state, anchor, role // ROLES_PER_ORIENTATION)
    if old_size == geometry.full_size:
        count_tile(state, old_orientation, -1)
    elif old_size == geometry.full_size - 1:
        count_tile(state, role // ROLES_PER_ORIENTATION, +1)
    return anchor


@inlined
def lay_fragment(state: State, square: int, index: int) -> int:
    """Lay one of the tiles that are left when a square goes. Returns it. The caller counts."""
    role = cell_at(state, square).role
    fragment = moved(state, square, state.geometry.fragment_offset[role, unsigned(index)])
    lay(state, fragment, state.geometry.fragment[role, unsigned(index)])
    return fragment


@inlined
def dissolve(state: State, tile: int) -> None:
    orientation = orientation_at(state, tile)
    if is_full(state, tile):
        count_tile(state, orientation, -1)
    for index in range(size_of(state, orientation)):
        loosen(state, square_of(state, tile, orientation, index))
    state.lists.pairs_current = False


@inlined
def overwrite(state: State, anchor: int, orientation: int) -> None:
    """Lay and count one of several tiles that between them cover whole tiles."""
    for index in range(size_of(state, orientation)):
        square = square_of(state, anchor, orientation, index)
        if is_full(state, square) and tile_at(state, square) == square:
            count_tile(state, orientation_at(state, square), -1)
    lay(state, anchor, orientation)
    if is_full(state, anchor):
        count_tile(state, orientation, +1)
    state.lists.pairs_current = False


@inlined
def set_apparent_size(state: State, tile: int, size: int) -> None:
    """Freeze a full tile by giving it the size FROZEN or HELD, or thaw it by giving it its own."""
    orientation = orientation_at(state, tile)
    for index in range(state.geometry.full_size):
        cell_at(state, square_of(state, tile, orientation, index)).size = size
    note_tile(state, tile, orientation)
    state.lists.pairs_current = False


@inlined
def mark(state: State, square: int, visited: bool) -> None:
    """For a search of the grid, which leaves no square marked when it is done."""
    cell_at(state, square).visited = visited


@inlined
def flood(state: State, start: int, largest: int, reached: int) -> int:
    """Visit the squares connected to `start` through tiles no larger than `largest`.

    They go into `state.part` after the `reached` that are there. Returns the new total.
    """
    mark(state, start, True)
    state.part[reached] = start
    done, reached = reached, reached + 1
    while done < reached:
        for direction in range(4):
            neighbour = neighbour_of(state, state.part[unsigned(done)], direction)
            cell = cell_at(state, neighbour)
            if cell.size <= largest and not cell.visited:
                cell.visited = True
                state.part[unsigned(reached)] = neighbour
                reached += 1
        done += 1
    return reached


@inlined
def end_flood(state: State, reached: int) -> None:
    for index in range(reached):
        mark(state, state.part[index], False)
