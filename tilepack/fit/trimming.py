"""The cheapest changes along a board's edge that give it the right area and colouring.

It is a knapsack problem in two dimensions. Each square on the edge may be added or taken away,
along with its mirror images, and a table holds the least cost of each change of area and of the
excess of dark squares. The board's parts take their turns, and each must end a multiple of `unit`.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tilepack.fit.framing import Mirrors, orbits
from tilepack.fit.masks import Mask, Shares, chessboard, grown, parts

_MOST_CHOICES_IN_A_PART = 80
_REACH = 24
"""How far area and excess may stray, beyond the way from where they start to where they end."""


class Goal(NamedTuple):
    area: int
    unit: int
    """Every piece's size is a multiple of it."""
    cost_of_excess: Callable[[int], float]
    """Infinite if the pieces cannot match it."""


def trimmed(board: Mask, costs: Shares, goal: Goal, mirrors: Mirrors) -> Mask | None:
    """`costs` are those of changing each square, and infinite where it must stay as it is."""
    images = orbits(np.arange(board.size).reshape(board.shape), mirrors)
    colours, signs = chessboard(board), np.where(board, -1, 1)
    lacking, excess = goal.area - int(board.sum()), int(colours[board].sum())
    gains, darkenings, prices = (
        np.bincount(images.ravel(), each.ravel()) for each in (signs, signs * colours, costs)
    )
    reach = np.array([abs(lacking), abs(excess)]) + _REACH
    changes = [np.arange(-each, each + 1) for each in reach]
    table = np.full(2 * reach + 1, np.inf)
    table[tuple(reach)] = 0

    choices, area_so_far = [], 0
    for part, copies in _mirrored_parts(board, mirrors):
        nearby = np.unique(images[grown(part) & np.isfinite(costs)])
        for orbit in nearby[np.argsort(prices[nearby], kind="stable")[:_MOST_CHOICES_IN_A_PART]]:
            step = int(gains[orbit]), int(darkenings[orbit])
            changed = _shifted(table, step) + prices[orbit]
            choices.append((orbit, step, changed < table))
            table = np.minimum(table, changed)
        area_so_far += int(part.sum())
        table[(area_so_far + changes[0]) % (goal.unit * copies) != 0] = np.inf

    row = reach[0] + lacking
    totals = table[row] + [goal.cost_of_excess(excess + each) for each in changes[1].tolist()]
    if np.isinf(totals[col := totals.argmin()]):
        return None
    chosen = []
    for orbit, (gain, darkening), is_taken in reversed(choices):
        if is_taken[row, col]:
            chosen.append(orbit)
            row, col = row - gain, col - darkening
    return np.asarray(board ^ np.isin(images, chosen))


def _mirrored_parts(board: Mask, mirrors: Mirrors) -> list[tuple[Mask, int]]:
    """Each part together with its images, and how many they are.

    The most numerous come first, so that the area before them is a multiple of what they need.
    """
    own = parts(board)
    shared = orbits(own, mirrors)
    masks = (shared == number for number in np.unique(shared[board]))
    return sorted(((mask, len(np.unique(own[mask]))) for mask in masks), key=lambda each: -each[1])


def _shifted(table: Shares, step: tuple[int, int]) -> Shares:
    moved = np.full_like(table, np.inf)
    target, source = (
        tuple(slice(each, None) if each >= 0 else slice(each) for each in way)
        for way in (step, (-step[0], -step[1]))
    )
    moved[target] = table[source]
    return moved
