"""A hint on the board. It is green and carries a lamp, so it is not taken for a selection."""

from automata.model.position import Position
from automata.picture.outlines import label_square
from automata.picture.palette import INK, Colour
from automata.support.words import count_of
from viewer.board.camera import Camera
from viewer.board.effects import ring_tile
from viewer.draw.painting import badge
from viewer.shell.controls import Canvas
from viewer.story.advice import Hint
from viewer.story.captions import Caption, names

_GREEN: Colour = (96, 240, 150)
_BANDS = (INK, 0.15), (_GREEN, 0.11)


def draw_hint(canvas: Canvas, camera: Camera, position: Position, hint: Hint) -> None:
    for tile in hint.before or hint.after:
        ring_tile(canvas.surface, camera, position, tile, bands=_BANDS)
        unlabelled = [each for each in tile.squares if each != label_square(tile.squares)]
        side = max(round(0.5 * camera.scale), canvas.px(16))
        canvas.put(badge("hint", side, _GREEN), camera.rect_of(unlabelled[0]).center)


def caption_of(hint: Hint) -> Caption:
    if not hint.after:
        return Caption("Hint", f"Take {names(hint.before)} off: no solution holds all these tiles.")
    if not hint.before:
        to_go = count_of(hint.remaining, "piece")
        return Caption("Hint", f"Put {names(hint.after)} where the outline is. {to_go} to go.")
    proof = "no plan is shorter" if hint.shortest else "there may be a shorter plan"
    words = f"Turn {names(hint.before)} into {names(hint.after)}."
    return Caption("Hint", f"{words} {count_of(hint.remaining, 'move')} to go; {proof}.")
