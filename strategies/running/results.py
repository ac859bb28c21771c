"""The names of what runs yield."""

from enum import IntEnum

RESULT_KEYS = (
    *("board", "strategy", "seed", "outcome", "steps", "defections"),
    *("distinct", "duplicates", "proper_visits", "tiling"),
)
FIGURES = RESULT_KEYS[2:-1]


class Moment(IntEnum):
    """Positions are tallied at the end of each run, and after each step."""

    END = 0
    STEPS = 1


class Tally(IntEnum):
    """The first three are by shape, and the last by the number of distinct shapes."""

    COPIES = 0
    DUPLICATED = 1
    MISSING = 2
    DISTINCT = 3
