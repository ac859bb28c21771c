"""The names of what runs yield."""

from enum import StrEnum, auto

RESULT_KEYS = (
    *("board", "strategy", "seed", "outcome", "steps", "defections"),
    *("distinct", "duplicates", "proper_visits", "tiling"),
)
FIGURES = RESULT_KEYS[2:-1]


class Moment(StrEnum):
    """Positions are tallied at the end of each run, and after each step."""

    END = auto()
    STEPS = auto()


class Tally(StrEnum):
    """The fields of `Tallies`."""

    COPIES = auto()
    DUPLICATED = auto()
    MISSING = auto()
    DISTINCT = auto()


TallyName = tuple[str, ...]
