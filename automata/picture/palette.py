"""The colours of the shapes."""

Colour = tuple[int, int, int]

# Paul Tol's "muted" and "light" schemes, made for colour-blind readers.
_COLOURS = "CC6677 88CCEE DDCC77 44AA99 AA4499 EE8866 117733 FFAABB 999933 DDDDDD 6699CC 882255"


def shape_colour(shape: int, size: int) -> Colour:
    """The colour of a shape, by its number among the shapes of a tile size."""
    red, green, blue = bytes.fromhex(_COLOURS.split()[shape % 12])
    return red, green, blue
