"""The card between the shapes and the chart: moves against par, or the solutions that remain."""

from pygame import Rect

from automata.model.position import Position
from automata.picture.theme import theme
from automata.support.words import count_of
from strategies.challenges import Challenge
from viewer.draw.painting import disc
from viewer.panels.shapes import titled
from viewer.shell.controls import Canvas
from viewer.story.advice import Remaining

HEIGHT = 72


def draw_score(canvas: Canvas, rect: Rect, challenge: Challenge, moves: int) -> None:
    """A dot for each move of par fills as it is used, and each move over par adds one."""
    name, par = challenge.name, challenge.par
    body = titled(canvas, rect, f"{name.kind}, {name.grade}", count_of(moves, "move"))
    label = canvas.cut(body, "left", canvas.text_width(f"par {par}", 13), 8)
    canvas.text(f"par {par}", label, 13, theme.MUTED)
    dots = max(par, moves)
    pitch = min(canvas.px(17), body.w / dots)
    for index in range(dots):
        colour = theme.WARNING if index >= par else theme.GOOD if index < moves else theme.LINE
        dot = disc(max(int(0.72 * pitch), 2), colour)
        canvas.surface.blit(dot, dot.get_rect(midleft=(body.x + index * pitch, body.centery)))


def draw_remaining(
    canvas: Canvas, rect: Rect, position: Position, remaining: Remaining | None
) -> None:
    figure, words, colour = "…", "Counting", theme.MUTED
    if remaining and not remaining.is_exact:
        figure = f"{remaining.solutions:,}+" if remaining.solutions else "?"
        words = "Too many ways to try them all"
    elif remaining:
        figure = f"{remaining.solutions:,}"
        words = (
            "Ways to finish with these tiles" if position.distinct else "Mirror images count too"
        )
        if remaining.solutions == 0:
            words, colour = "None holds these tiles. Try Hint", theme.WARNING
        elif remaining.solutions == 1:
            words, colour = "There is just one way to finish", theme.GOOD
    canvas.text(words, titled(canvas, rect, "Solutions left", figure), 13, colour)
