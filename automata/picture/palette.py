"""The colours of the shapes. Those around them are in `theme`."""

from automata.picture.theme import Colour as Colour, theme
from automata.tables.shapes import shapes

INK: Colour = (18, 21, 31)
WHITE: Colour = (255, 255, 255)

_ICE: Colour = (196, 218, 236)

# Found by a search that keeps the closest two apart in OKLab, under normal vision and under
# simulated protanopia, deuteranopia and tritanopia. The first twelve are the furthest apart.
_SHAPE_COLOURS = bytes.fromhex(
    "F46059 66C8FD FCD136 24A88B A082F1 FE9100 326ED0 FAA0C4 A9EDAE 396C2A BB3A73 FFDBFF "
    "59841A D2FA77 9A6A9D 7DBB2A 599D56 946BE9 933079 66C0AA 9FCB56 715CA5 BA6176 D28084 "
    "AB330B BD83B7 919100 84E872 7A36A8 A9A0DF 737CC3 BDAB71 C4C694 18FADB 3FDFE5"
)
CLEAREST_COLOURS, COLOUR_COUNT = 12, len(_SHAPE_COLOURS) // 3
_PALEST_ON_WHITE = 2050


def has_own_colours(size: int) -> bool:
    """Whether each shape has a colour to itself. If not, see `colouring`."""
    return len(shapes(size)) <= COLOUR_COUNT


def shape_colour(shape: int, size: int) -> Colour:
    """The colour of a shape, by its number among the shapes of a tile size."""
    if not has_own_colours(size):
        return nth_colour(shape % CLEAREST_COLOURS)
    return nth_colour(shape + (size == 2))  # a board of dominoes is easier on the eye in blue


def named_shape_colour(name: str, size: int) -> Colour:
    return shape_colour(list(shapes(size)).index(name), size)


def nth_colour(number: int) -> Colour:
    """One of 35 colours. Larger numbers go round again."""
    start = 3 * number % len(_SHAPE_COLOURS)
    red, green, blue = _SHAPE_COLOURS[start : start + 3]
    colour = red, green, blue
    if theme.name == "light" and _brightness(colour) > _PALEST_ON_WHITE:
        return _deepened(colour)
    return colour


def _deepened(colour: Colour) -> Colour:
    """Further from white, so that a pale tile shows on paper."""
    red, green, blue = (max(round(channel - 14 - (255 - channel) * 0.2), 0) for channel in colour)
    return red, green, blue


def unfinished_colour(squares: int, size: int) -> Colour:
    """A tile that is not full is grey, and stands out more as it grows."""
    return mix(theme.LOOSE, theme.NEARLY_FULL, (squares - 1) / (size - 1))


def frozen_colour(colour: Colour) -> Colour:
    return mix(colour, _ICE, 0.55)


def faded(colour: Colour) -> Colour:
    """For tiles that should stand back."""
    return mix(colour, theme.BACKGROUND, 0.65 if is_light(theme.BACKGROUND) else 0.5)


def is_light(colour: Colour) -> bool:
    return _brightness(colour) > 1200


def _brightness(colour: Colour) -> int:
    red, green, blue = colour
    return 3 * red + 6 * green + blue


def ink_on(colour: Colour) -> Colour:
    """A colour for text on this one."""
    return mix(colour, INK, 0.85) if is_light(colour) else mix(colour, WHITE, 0.92)


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """`share` of the way from the first colour to the second."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def css(colour: Colour) -> str:
    return f"#{bytes(colour).hex()}"
