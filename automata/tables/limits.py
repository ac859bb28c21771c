"""The tile sizes, and the room that the largest needs in records of fixed size."""

SIZES = range(2, 7)
DEFAULT_SIZE = 5
LETTERED_SIZES = range(2, 6)
"""Their shapes are few enough to be named by one letter each."""

MOST_SHAPES = {6: 35, 7: 108, 8: 369}[SIZES[-1]]
MOST_SIDES = 2 * SIZES[-1] + 2
