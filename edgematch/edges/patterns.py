"""How a colour looks. No two share a pattern, so a puzzle can be played without seeing hues.

A side is a triangle that holds half a motif. Where two sides match, the motif becomes whole.
"""

from automata.picture.palette import INK, Colour, ink_on, mix, nth_colour
from automata.picture.theme import themed_cache
from edgematch.drawing import Point, Polygon, Sprite, arc, box, turned_sprite
from edgematch.edges.pieces import BORDER, Piece

_Outline = tuple[Point, ...]

_MOTIF_RADIUS = 0.3
_HUES = 12
_BORDER_COLOUR: Colour = (104, 110, 129)
_SEAM = 0.008


def _mirrored(points: str) -> _Outline:
    right = [(float(x), float(y)) for x, y in (point.split(",") for point in points.split())]
    return (*right, *((-x, y) for x, y in reversed(right)))


# The half of each motif that lies on one piece: x runs along the side and y inwards, up to 1.
_MOTIFS: list[list[_Outline]] = [
    [arc((0, 0), 0.72, 0, 180)],  # disc
    [_mirrored(".9,0 .9,.28 .28,.28 .28,.9")],  # plus
    [_mirrored(".78,0 .78,.78")],  # square
    [_mirrored("1.25,0 .24,.24 0,1.25")],  # star
    [arc((x, 0), 0.38, 0, 180) for x in (-0.62, 0.62)],  # two dots
    [_mirrored(".3,0 .88,.58 .58,.88 0,.3")],  # saltire
    [_mirrored("1.2,0 1.2,.3")],  # bar along the join
    [((x, 0), (x + 0.34, 0), (x + 0.34, 0.9), (x, 0.9)) for x in (-0.58, 0.24)],  # rails
    [arc((0, 0), 0.95, 0, 180) + arc((0, 0), 0.58, 180, 0)],  # ring
    [_mirrored(".08,0 .62,.85")],  # hourglass
    [arc((x, 0.42), 0.29) for x in (-0.42, 0.42)],  # four dots
]


def _placed(colour: Colour, outline: _Outline, zoom: float = 1) -> Polygon:
    """On the bottom side."""
    radius = _MOTIF_RADIUS * zoom
    return Polygon(colour, tuple((0.5 + x * radius, 1 - y * radius) for x, y in outline))


def _triangle(colour: Colour, zoom: float = 1) -> Polygon:
    return _placed(colour, _mirrored("1,0 0,1"), zoom * 0.5 / _MOTIF_RADIUS)


@themed_cache(None)
def _side(rank: int) -> Sprite:
    """Each motif comes on a plain, rimmed or striped ground, and with two kinds of core or none."""
    if rank == BORDER:
        return (_triangle(_BORDER_COLOUR),)
    hue = nth_colour((rank - 1) % _HUES)
    ink = mix(ink_on(hue), hue, 0.22)  # black would look like a notch in the piece
    variant, motif = divmod(rank - 1, len(_MOTIFS))
    core, rim = divmod(variant, 3)
    stripes = [(), (1, 0.82), (1, 0.92, 0.84, 0.76)][rim]
    ground = [_triangle(hue), *(_triangle(hue if i % 2 else ink, z) for i, z in enumerate(stripes))]
    zoom = (1, 0.85, 0.75)[rim]
    figure = [_placed(ink, outline, zoom) for outline in _MOTIFS[motif]]
    centre = [
        _placed(hue if index % 2 else ink, arc((0, 0), radius, 0, 180), zoom)
        for index, radius in enumerate([(), (0.52, 0.34), (0.6, 0.44, 0.2)][core])
    ]
    return (*ground, *figure, *centre)


def piece_sprite(ranks: Piece) -> Sprite:
    """For the colours of the sides as `colour_ranks` numbers them."""
    sides = [part for side, rank in enumerate(ranks) for part in turned_sprite(_side(rank), side)]
    seam = (box(INK, 0, 0, 1, _SEAM),)
    return (*sides, *(part for side in range(4) for part in turned_sprite(seam, side)))
