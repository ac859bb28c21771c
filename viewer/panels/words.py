"""The caption under the board, and the status line."""

from pygame import Rect

from automata.picture.theme import theme
from automata.support.words import count_of
from viewer.shell.controls import Canvas
from viewer.story.captions import Caption
from viewer.story.state import EditorState


def draw_caption(canvas: Canvas, rect: Rect, caption: Caption) -> None:
    """The rule's name, and beside it up to two lines on what it does."""
    colours = {"Solved": theme.GOOD, "Hint": theme.GOOD, "Not ready": theme.WARNING}
    colours["No solution"] = theme.WARNING
    width = max(canvas.text_width(caption.title, 20, bold=True), 104)
    title = canvas.cut(rect, "left", width, 14)
    canvas.text(caption.title, title, 20, colours.get(caption.title, theme.TEXT), bold=True)
    size = 15 if len(canvas.lines(caption.words, rect.w, 15)) == 1 else 13.5
    lines = canvas.lines(caption.words, rect.w, size, most=2)
    rect.y = rect.centery - canvas.px(1.45 * size * len(lines) / 2 - 1)
    canvas.paragraph(lines, rect, size)


def status_line(state: EditorState) -> str:
    position, setup = state.scene.position, state.setup
    if setup.challenge:
        score = f"{count_of(state.moves, 'move')}  ·  par {setup.challenge.par}"
        return "Solved  ·  " * position.proper + score
    parts = [{"stepping": "Searching"}.get(state.phase, state.phase.capitalize())]
    if position.proper:
        parts = ["Solved"]
    elif setup.traits.places_pieces and state.phase != "by hand":
        parts = [f"{count_of(position.full_tiles, 'piece')} in place"]
    elif state.place == 0 and not state.refusal:
        parts = ["Ready"]
    if state.steps:
        parts.append(count_of(state.steps, "step"))
    elif state.defections:
        parts.append(count_of(state.defections, "defection"))
    if state.moves:
        return "  ·  ".join(
            [*parts, count_of(state.moves, "move") + " by hand" * (parts != ["By hand"])]
        )
    return "  ·  ".join([*parts, f"seed {setup.seed}"])
