"""How a run ends. Batch folders hold these numbers."""

from enum import IntEnum


class Outcome(IntEnum):
    RUNNING = 0
    PROPER = 1
    TILED = 2
    STUCK = 3
    LIMIT = 4
