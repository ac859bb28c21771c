"""Where `balance` works: at a front that sweeps the board, from the far corner to the first.

The front waits until the tiles behind it have no duplicates, and those well behind it rest. As it
takes the hard shapes first, only easy ones are left for the finish in the first corner. If it is
held up for too long, the front falls back and so *melts* part of the work.
"""

from automata.jit.compiled import inlined
from automata.jit.intrinsics import lowest_bit
from automata.jit.randomness import random_below
from automata.rules.recording import charge_for_scan
from automata.rules.state import WALL, State
from automata.rules.tiles import cell_at, is_anchor, is_full, moved, neighbour_of, tile_at
from strategies.builtin.balancing.appeals import (
    favour_hard_shapes,
    follow_gluts,
    follow_needs,
    forget_appeals,
    judge_hardness,
    measure_ease,
)
from strategies.builtin.balancing.memory import (
    MOST_HOLES,
    Memory,
    Phase,
    add_copies,
    has_duplicates,
    look_at,
    shape_at,
)

# In tiles: when so few are left they all count at once, and so many take part in the finish.
_LAST_TILES = 12
_FINISHING_TILES = 35

# In diagonals:
_AHEAD = 2
_BEHIND = 9
_MELT = 6

# In rounds, of one step for each shape:
_WARM_UP_PER_SHAPE = 3
_LONGEST_WARM_UP = 400
_ROUNDS_PER_TILE = 4
_PATIENCE = 600


@inlined
def survey(state: State, memory: Memory) -> None:
    """Find the box and the holes, and count the tiles that always count."""
    width = state.geometry.width
    memory.reciprocal_of_width = (1 << 62) // width + 1
    memory.top = memory.left = len(state.cells)
    for square in range(width, len(state.cells) - width):
        if is_full(state, square):
            row, col = divmod(square, width)
            memory.top, memory.bottom = min(memory.top, row), row + 1
            memory.left, memory.right = min(memory.left, col), max(memory.right, col + 1)
        if cell_at(state, square).size == WALL:
            if memory.hole_count < MOST_HOLES and _is_hole(state, square):
                memory.holes[memory.hole_count] = square
                memory.hole_count += 1
        elif tile_at(state, square) == square:
            shape = shape_at(state, square)
            add_copies(state, memory, shape, memory.has_hole[shape] or not is_full(state, square))
    memory.front, memory.is_surveyed = _end(memory), True
    memory.last_front = _depth_after(state, memory, _LAST_TILES)
    memory.last_rear = _depth_after(state, memory, _FINISHING_TILES)
    charge_for_scan(state, len(state.cells))


@inlined
def begin_round(state: State, memory: Memory) -> None:
    """Move the front if it is time to, and adjust the appeals."""
    shapes, overdue = state.census.shapes, memory.steps - memory.next_advance
    memory.next_round = memory.steps + shapes
    phase, front = memory.phase, memory.front
    if phase == Phase.UNSTARTED:
        phase = Phase.WARM_UP
    elif phase == Phase.WARM_UP and overdue >= 0:
        judge_hardness(state, memory)
        phase = Phase.SWEEP
    elif phase == Phase.SWEEP and overdue >= 0 and not has_duplicates(memory):
        front -= 1
    elif overdue >= _PATIENCE * shapes:
        # Every second melt goes twice as far, every fourth four times, and so on.
        memory.melts += 1
        reach = _MELT << lowest_bit(memory.melts)
        phase, front = Phase.SWEEP, min(max(front, memory.last_front) + reach, _end(memory))
        if reach > _end(memory) - _beginning(memory):
            phase, memory.melts = Phase.WARM_UP, 0
    if phase == Phase.SWEEP and front < memory.last_front:
        phase, front = Phase.FINISH, _beginning(memory)
    if phase != memory.phase or front != memory.front:
        _move_front(state, memory, phase, front)

    if phase == Phase.WARM_UP:
        measure_ease(state, memory)
    else:
        follow_gluts(state, memory, shapes)
    if phase == Phase.FINISH:
        follow_needs(state, memory, shapes)
    elif phase == Phase.SWEEP and state.census.quota > 1:
        favour_hard_shapes(state, memory)


@inlined
def random_square_in_band(state: State, memory: Memory) -> int:
    """All are equally likely. Where the box cuts the band short, the answer may be wall."""
    top, bottom = _rows_between(memory, memory.lead, memory.rear)
    row = top + random_below(state.status.stream, bottom - top)
    across = min(memory.rear - memory.lead, memory.right - memory.left)
    col = max(memory.left, memory.lead - row) + random_below(state.status.stream, across)
    return (row * state.geometry.width + col) * (col < min(memory.right, memory.rear - row))


@inlined
def _move_front(state: State, memory: Memory, phase: int, front: int) -> None:
    passed = range(min(front, memory.front), max(front, memory.front))
    change = 1 if front < memory.front else -1
    memory.phase, memory.front = phase, front
    memory.lead, memory.rear = _beginning(memory), _end(memory)
    if phase != Phase.WARM_UP:
        memory.lead = max(front - _AHEAD, memory.lead)
        memory.rear = min(max(front + _BEHIND, memory.last_rear), memory.rear)
    # One spare copy is kept for the finish, or the colouring might rule out the shapes left over.
    memory.spare = max(state.census.spare - (phase != Phase.FINISH), 0)

    tiles = 0
    for depth in passed:
        for square in _diagonal(state, memory, depth):
            if is_anchor(state, square) and not memory.has_hole[shape_at(state, square)]:
                add_copies(state, memory, shape_at(state, square), change)
                look_at(state, memory, square)
                tiles += change
    rounds = _ROUNDS_PER_TILE * max(tiles, 0)
    if phase == Phase.WARM_UP:
        rounds = min(_WARM_UP_PER_SHAPE * state.census.shapes, _LONGEST_WARM_UP)
        forget_appeals(state, memory)
    memory.next_advance = memory.steps + rounds * state.census.shapes
    favour_hard_shapes(state, memory)
    charge_for_scan(state, abs(tiles) * state.geometry.full_size)


@inlined
def _is_hole(state: State, square: int) -> bool:
    """Whether a tile could enclose this square of wall."""
    is_enclosed = moved(state, square, 0) == square
    for direction in range(4):
        is_enclosed = is_enclosed and is_full(state, neighbour_of(state, square, direction))
    return is_enclosed


@inlined
def _depth_after(state: State, memory: Memory, tiles: int) -> int:
    """The least depth before which there is room for so many tiles."""
    depth, squares = _beginning(memory), 0
    while squares < tiles * state.geometry.full_size and depth < _end(memory):
        for square in _diagonal(state, memory, depth):
            squares += is_full(state, square)
        depth += 1
    return depth


@inlined
def _diagonal(state: State, memory: Memory, depth: int) -> range:
    (top, bottom), stride = _rows_between(memory, depth, depth + 1), state.geometry.width - 1
    return range(depth + top * stride, depth + bottom * stride, stride)


@inlined
def _rows_between(memory: Memory, least_depth: int, end_depth: int) -> tuple[int, int]:
    top = max(memory.top, least_depth - memory.right + 1)
    return top, min(memory.bottom, end_depth - memory.left)


@inlined
def _beginning(memory: Memory) -> int:
    return memory.top + memory.left


@inlined
def _end(memory: Memory) -> int:
    return memory.bottom + memory.right - 1
