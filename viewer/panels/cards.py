"""Cards with a title and a figure: moves against par, solutions left, and a drawn board's area."""

from pygame import Rect

from automata.model.position import Position
from automata.picture.theme import theme
from automata.support.words import count_of
from strategies.games.challenges import Challenge
from tilepack.solver import Count
from viewer.draw.painting import disc
from viewer.shell.controls import Canvas
from viewer.story.drafting import Verdict

HEIGHT = 72


def titled(canvas: Canvas, rect: Rect, title: str, figure: str) -> Rect:
    canvas.panel(rect)
    body = canvas.inset(rect, 12, 10)
    head = canvas.cut(body, "top", 24, 4)
    canvas.heading(title, head)
    canvas.text(figure, head, 16, bold=True, align="right")
    return body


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


def draw_remaining(canvas: Canvas, rect: Rect, position: Position, remaining: Count | None) -> None:
    figure, words, colour = "…", "Counting", theme.MUTED
    if remaining and not remaining.complete:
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


def draw_verdict(canvas: Canvas, rect: Rect, squares: int, verdict: Verdict) -> None:
    """On a board that is being drawn."""
    body = titled(canvas, rect, "Squares", f"{squares:,}")
    colour = theme.GOOD if verdict.is_good else theme.WARNING
    canvas.paragraph(canvas.lines(verdict.words, body.w, 14, most=6), body, 14, colour)
