"""The order in which the squares of a board are covered.

What is left must stay in one piece and shrink towards a roomy corner. A long front would hide a
bad notch until much later, so the order winds along lanes, which lie in rings round that corner.
"""

import numpy as np

from automata.jit.compiled import kernel
from automata.jit.records import Array

_LONGEST_FRONT = 24
_LANE = 10
_LAST_ROOM = 12
_AROUND = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]


def lane_order(is_free: Array) -> Array:
    """The free cells of a board with a wall around it. Separate regions come one by one."""
    cells = np.flatnonzero(is_free)
    flips = [np.flip(_crampedness(np.flip(is_free, each)), each) for each in ((), 0, 1, (0, 1))]
    seeds = cells[np.argsort(np.min(flips, axis=0).ravel()[cells], stable=True)]
    steps = np.array([down * is_free.shape[1] + right for down, right in _AROUND])
    order, distances = np.empty_like(cells), np.zeros(is_free.size, np.int64)
    stack = np.empty(len(steps) * len(cells) + 1, np.int64)
    _spread(np.where(is_free.ravel(), 0, -1), seeds, steps, stack, order, distances)
    regions = np.count_nonzero(distances[cells] == 0)
    is_long = np.bincount(distances[cells], minlength=1) > _LONGEST_FRONT * regions
    lanes = np.where(is_free.ravel(), (np.cumsum(is_long) // _LANE)[distances], -1)
    _spread(lanes, seeds, steps, stack, order, distances)
    return order[::-1].copy()


def _crampedness(is_free: Array) -> Array:
    """By cell: the walls and their inner corners in the box that has it at the top left."""
    wall = ~is_free
    beside = [np.roll(wall, 1, axis) | np.roll(wall, -1, axis) for axis in (0, 1)]
    costs = np.pad(wall + 3 * (is_free & beside[0] & beside[1]), (1, _LAST_ROOM), constant_values=1)
    sums = costs.cumsum(0).cumsum(1)
    sums = sums[_LAST_ROOM:] - sums[:-_LAST_ROOM]
    boxes = (sums[:, _LAST_ROOM:] - sums[:, :-_LAST_ROOM])[:-1, :-1]
    return np.asarray(boxes - 4 * (np.roll(wall, 1, 0) & np.roll(wall, 1, 1)))


@kernel
def _spread(
    lanes: Array, seeds: Array, steps: Array, stack: Array, order: Array, distances: Array
) -> None:
    """Breadth first within a lane, and then into the lane that was touched last.

    A wall has the lane -1, and so has a cell once it is in the order.
    """
    reached = done = 0
    for seed in seeds:
        stack[0], waiting = seed, 1
        while waiting > 0:
            waiting -= 1
            first, lane = stack[waiting], lanes[stack[waiting]]
            if lane >= 0:
                order[reached], lanes[first] = first, -1
                reached += 1
            while done < reached:
                for step in steps:
                    cell = order[done] + step
                    if lanes[cell] == lane:
                        order[reached], lanes[cell] = cell, -1
                        distances[cell] = distances[order[done]] + 1
                        reached += 1
                    elif lanes[cell] >= 0:
                        stack[waiting] = cell
                        waiting += 1
                done += 1
