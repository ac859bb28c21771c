"""A Pipes grid as a picture, over its loose tiles."""

from collections.abc import Container

from automata.picture.palette import INK, Colour, mix, nth_colour
from automata.picture.theme import theme, themed_cache
from edgematch.drawing import Drawing, Label, Polygon, Sprite, arc, box, empty_square, turned_sprite
from edgematch.grid import SIDES, Square
from edgematch.pipes.board import TILES, Board, Tile, has_pipe

_MARGIN = 0.3
_TRAY_PITCH = 1.2, 1.6
_CLUE_COLOUR, _LAID_COLOUR = 2, 1


def draw_board(board: Board, clues: Container[Square]) -> Drawing:
    """Clues differ from the other tiles in colour, and have a lighter ground."""
    kinds = [tile for tile in TILES.values() if board.loose[tile]]
    across = int((board.cols + _TRAY_PITCH[0] - 1) / _TRAY_PITCH[0])
    tray_height = -(-len(kinds) // across) * _TRAY_PITCH[1] + _MARGIN * bool(kinds)
    drawing = Drawing(board.cols + 2 * _MARGIN, board.rows + 2 * _MARGIN + tray_height)
    for row, col in board.squares:
        tile = board.placed.get((row, col))
        sprite = tile_sprite(tile, (row, col) in clues) if tile else empty_square()
        drawing.sprites.append(((col + _MARGIN, row + _MARGIN), sprite))
    for index, tile in enumerate(kinds):
        x = _MARGIN + index % across * _TRAY_PITCH[0]
        y = board.rows + 3 * _MARGIN + index // across * _TRAY_PITCH[1]
        drawing.sprites.append(((x, y), tile_sprite(tile, False)))
        drawing.labels.append(
            Label(f"x {board.loose[tile]}", (x + 0.5, y + 1.22), 0.26, theme.CONTRAST)
        )
    return drawing


@themed_cache(None)
def tile_sprite(tile: Tile, is_clue: bool) -> Sprite:
    colour, (ground,) = nth_colour(_CLUE_COLOUR if is_clue else _LAID_COLOUR), empty_square()
    if is_clue:
        ground = ground._replace(colour=mix(ground.colour, theme.CONTRAST, 0.14))
    walls = _pipes(tile, mix(colour, INK, 0.45), 0.17)
    return (ground, *walls, *_pipes(tile, colour, 0.11))


def _pipes(tile: Tile, colour: Colour, radius: float) -> Sprite:
    sides = [side for side in SIDES if has_pipe(tile, side)]
    for side in sides:
        if set(sides) == {side, (side + 1) % 4}:
            bend = arc((0, 1), 0.5 + radius, 270, 360) + arc((0, 1), 0.5 - radius, 360, 270)
            return turned_sprite((Polygon(colour, bend),), side)
    arm = (box(colour, 0.5 - radius, 0.5, 0.5 + radius, 1),)
    return tuple(part for side in sides for part in turned_sprite(arm, side))
