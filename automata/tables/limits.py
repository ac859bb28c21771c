"""The tile sizes, and the room that the largest needs in records of fixed size."""

SIZES = range(2, 9)
DEFAULT_SIZE = 5

LARGE_SIZES = range(9, 13)
"""Their sets can be packed, drawn and checked, but no run forms them."""

SET_NAMES = {
    2: "dominoes",
    3: "trominoes",
    4: "tetrominoes",
    5: "pentominoes",
    6: "hexominoes",
    7: "heptominoes",
    8: "octominoes",
    9: "nonominoes",
    10: "decominoes",
    11: "undecominoes",
    12: "dodecominoes",
}

LETTERED_SIZES = range(2, 6)
"""Their shapes are few enough to be named by one letter each."""

TABULATED_SIZES = range(2, 7)
"""Their pair moves fit in a table. That of heptominoes would take 584 MB."""

# By size, as `shapes` and `fixed_polyominoes` find them; that takes too long for every start-up.
SHAPE_COUNTS = (0, 1, 1, 2, 5, 12, 35, 108, 369)
ORIENTATION_COUNTS = (1, 1, 2, 6, 19, 63, 216, 760, 2725, 9910)

MOST_SQUARES = SIZES[-1] + 1
"""In a tile that has taken in one too many."""

MOST_SHAPES = SHAPE_COUNTS[SIZES[-1]]
MOST_ORIENTATIONS = sum(ORIENTATION_COUNTS[: MOST_SQUARES + 1])
MOST_SIDES = 2 * SIZES[-1] + 2
