"""A generation, slowly: what one tile sees, who bids, and who wins."""

import math

import pygame
from pygame import Vector2

from automata.local.looking import Offer
from automata.model.position import Position
from automata.model.tiling import Tile
from automata.picture.palette import INK, WHITE, Colour, mix
from automata.picture.theme import theme
from automata.support.words import count_of
from automata.tables.shapes import Square, neighbours
from viewer.board.camera import Camera
from viewer.board.effects import ring_tile, spotlight
from viewer.draw.painting import badge
from viewer.local.history import Moment, Sight
from viewer.story.captions import Caption

SMALLEST_EXPLAINED = 14
"""In pixels a square."""

_ICONS = {"defect": "up", "dissolve": "dissolve", "recut": "swap"}
_DEEDS = {
    "defect": "to give a square to its neighbour",
    "dissolve": "to burst a full tile",
    "recut": "to cut a pair of tiles anew",
}


def draw_sight(surface: pygame.Surface, camera: Camera, moment: Moment, sight: Sight) -> Caption:
    """What the tile cannot see lies in shade. An unfinished one sees those that it touches."""
    position, tile = moment.position, sight.tile
    seen = sight.squares if tile.shape else _touching(position, tile)
    spotlight(surface, camera, position.mask([Tile(tuple(seen)), tile]), 190)
    for twin in sight.twins:
        ring_tile(surface, camera, position, twin, bands=[(INK, 0.14), (theme.RIVAL, 0.1)])
    ring_tile(surface, camera, position, tile)
    if tile.shape:
        twins = count_of(len(sight.twins), "twin") if sight.twins else "no twin"
        words = (
            f"This {tile.shape} sees {count_of(moment.settings.sight, 'step')}, and finds {twins}."
        )
    else:
        words = "This tile is unfinished. It sees only the tiles that it touches."
    if bid := next((each for each in moment.bids or () if each.bidder == tile), None):
        _draw_bid(surface, camera, position, bid, WHITE)
        words += f" It bids {_DEEDS[bid.kind]}."
    elif not moment.restless[tile.squares[0]]:
        words += " It is at rest."
    return Caption("One tile", words)


def draw_bids(surface: pygame.Surface, camera: Camera, moment: Moment, settled: bool) -> Caption:
    position, bids = moment.position, moment.bids
    if not bids:
        return Caption(
            "No bid", "Each restless tile has looked, and will leave things as they are."
        )
    winners = [bid for bid in bids if bid.wins]
    if settled:
        pairs = [tuple(sorted(bid.pair[0].squares + bid.pair[1].squares)) for bid in winners]
        spotlight(surface, camera, position.mask(map(Tile, pairs)), 150)
        for pair in pairs:
            ring_tile(surface, camera, position, Tile(pair), bands=[(INK, 0.1), (theme.GOOD, 0.07)])
    for bid in sorted(bids, key=lambda bid: bid.wins):
        verdict = mix(theme.GOOD, WHITE, 0.2) if bid.wins else theme.DISABLED
        colour = verdict if settled else WHITE
        _draw_bid(surface, camera, position, bid, colour, settled and not bid.wins)
    if not settled:
        words = "Each names two touching tiles. One arrow gives a square away, and two recut them."
        return Caption(count_of(len(bids), "bid"), words)
    words = "Each bid draws a priority, and wins unless a higher one names either of its tiles."
    return Caption(count_of(len(winners), "winner"), f"{words} All winners act at once.")


def _draw_bid(
    surface: pygame.Surface,
    camera: Camera,
    position: Position,
    bid: Offer,
    colour: Colour,
    is_small: bool = False,
) -> None:
    """A badge by the seam of the pair, on the bidder's side, and tied to it if it is far off."""
    near, far = sorted(bid.pair, key=lambda tile: tile != bid.bidder)
    seams = [
        (square, beside)
        for square in ([bid.square] if bid.square in near.squares else near.squares)
        for beside in neighbours(square)
        if position.on_board(beside) in far.squares
    ]
    inner, outer = (Vector2(camera.rect_of(each).center) for each in seams[len(seams) // 2])
    centre = inner.lerp(outer, 0.25)
    side = round(min(camera.scale, 90) * (0.3 if is_small else 0.46))
    start = min(
        (camera.rect_of(each).center for each in bid.bidder.squares), key=centre.distance_to
    )
    if bid.bidder not in bid.pair and centre.distance_to(start) < 3 * position.size * camera.scale:
        for ink, width in (INK, side // 5 + 2), (colour, side // 5 - 1):
            pygame.draw.line(surface, ink, start, centre, max(width, 1))
    way = outer - inner
    degrees = math.degrees(math.atan2(-way.x, -way.y)) + 90 * (bid.kind == "recut")
    image = badge(_ICONS[bid.kind], side, colour, degrees)
    surface.blit(image, image.get_rect(center=centre))


def _touching(position: Position, tile: Tile) -> list[Square]:
    rim = {position.on_board(each) for square in tile.squares for each in neighbours(square)}
    return [
        each for square in rim if position.has(square) for each in position.tile_at(*square).squares
    ]
