"""The piece in hand: it is carried by the mouse or the arrow keys, turned, and put down."""

import math
from collections.abc import Callable
from functools import partial

import pygame
from pygame import Vector2

from automata.model.kit import Motion
from automata.model.position import Position
from automata.model.tiling import Tile
from automata.picture.outlines import label_square
from automata.picture.palette import INK
from automata.picture.theme import theme
from automata.support.errors import InputError
from automata.tables.shapes import Square, Squares, normalised
from viewer.board.camera import Camera
from viewer.board.view import blit_faded
from viewer.draw.painting import piece
from viewer.shell.controls import Canvas, Point
from viewer.story.captions import Caption
from viewer.story.editor import Editor
from viewer.tiles.remote import RemoteEditor

CLICK_PIXELS = 5

_LIBERTIES = {
    "flip": " R or the right button turns it, and F flips it.",
    "turn": " R or the right button turns it.",
    "slide": "",
}


class Hand:
    """A drag ends by putting the piece down. After a mere click, it stays until the next one."""

    def __init__(self, remote: RemoteEditor, camera: Camera) -> None:
        self.shape: str | None = None
        self._remote, self._camera = remote, camera
        self._offsets: Squares = ()
        """From the square by which the piece is held."""
        self._square: Square = 0, 0
        self._point: Point | None = None
        """Where the piece is while it is away from the board."""
        self._pressed_at: Point | None = None
        self._lifted: Tile | None = None
        self._ground: Position | None = None

    @property
    def ground(self) -> Position | None:
        """The position without the piece, if that was lifted from it."""
        return self._ground if self.shape else None

    @property
    def squares(self) -> Squares:
        row, col = self._square
        return tuple(sorted((row + down, col + right) for down, right in self._offsets))

    def take(self, shape: str, point: Point | None = None) -> None:
        """From the panel by the mouse, or else into the middle of the board."""
        state = self._remote.state
        position = state.settled
        if position.roster.pieces[shape].size == 1:
            raise InputError("A single square needs no placing: just leave a square free for it.")
        if (state.setup.challenge or position.roster.kit) and not position.left[shape]:
            raise InputError(f"{shape} is on the board already, and the kit has no more of it.")
        self._remote.ask(Editor.take_back)
        if point or not self.shape:
            self._square = self._camera.square_at(self._camera.view.center)
            self._point = self._pressed_at = point
        squares = position.roster.lying_flat(shape)
        self._hold(shape, squares, label_square(squares))
        self._lifted = self._ground = None

    def take_next(self) -> None:
        """Go round the shapes that are missing, or else those that have the fewest copies."""
        position = self._remote.state.settled
        names = [name for name, each in position.roster.pieces.items() if each.size > 1]
        first = names.index(self.shape) + 1 if self.shape else 0
        ahead = names[first:] + names[:first]
        if not ahead:
            raise InputError("The kit has only single squares, which need no placing.")
        if position.roster.kit:
            self.take(next((name for name in ahead if position.left[name]), ahead[0]))
        else:
            self.take(min(ahead, key=position.shapes.__getitem__))

    def lift(self, square: Square, point: Point | None = None) -> None:
        """The tile on a square. It stays on the board until it is put down somewhere."""
        position = self._remote.state.settled
        tile = position.tile_at(*square)
        squares = position.squares_around(square)
        self._remote.ask(Editor.take_back)
        self._hold(str(tile.shape), squares, square)
        self._square, self._point, self._pressed_at = square, None, point
        self._lifted = tile
        self._ground = position.overlaid(Tile((each,)) for each in tile.squares)

    def turn(self, turns: int = 1) -> None:
        if refusal := self.why_not_turn():
            raise InputError(refusal)
        for _ in range(turns % 4):
            self._offsets = tuple((right, -down) for down, right in self._offsets)

    def flip(self) -> None:
        if refusal := self.why_not_flip():
            raise InputError(refusal)
        self._offsets = tuple((down, -right) for down, right in self._offsets)

    def nudge(self, down: int, right: int) -> None:
        position = self._remote.state.settled
        row, col = position.on_board((self._square[0] + down, self._square[1] + right))
        self._square = min(max(row, 0), position.rows - 1), min(max(col, 0), position.cols - 1)
        self._point = None
        self._camera.bring_into_view(self._square)

    def why_not_turn(self) -> str:
        return "The pieces of this kit may not be turned." * (self._motion == "slide")

    def why_not_flip(self) -> str:
        return "The pieces of this kit may not be flipped." * (self._motion != "flip")

    def why_not_here(self) -> str:
        position = self._ground or self._remote.state.settled
        if position.complete:
            return "The board is full: clear it first, or dissolve some tiles."
        if self._point or not position.fits(self.squares):
            return "A piece must lie on the board, and on no other piece."
        return ""

    def put_down(self) -> None:
        if refusal := self.why_not_here():
            raise InputError(refusal)
        covered = {self._remote.state.settled.on_board(square) for square in self.squares}
        if not self._lifted or covered != set(self._lifted.squares):
            self._remote.place(self.squares, self._lifted)
        self.let_go()

    def put_away(self) -> None:
        """Back to the panel, wherever it came from."""
        if self._lifted:
            self._remote.place((), self._lifted)
        self.let_go()

    def let_go(self) -> None:
        self.shape = self._lifted = self._ground = None

    def handle(self, event: pygame.Event, point: Point) -> None:
        if event.type == pygame.MOUSEWHEEL and event.y:
            self.turn(-1 if event.y > 0 else 1)
        elif event.type == pygame.MOUSEMOTION:
            self._follow(point)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            by_button: dict[int, Callable[[], object]] = {
                pygame.BUTTON_LEFT: partial(self._drop, point),
                pygame.BUTTON_RIGHT: self.turn,
                pygame.BUTTON_MIDDLE: self.flip,
            }
            by_button.get(event.button, lambda: None)()
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            pressed_at, self._pressed_at = self._pressed_at, None
            was_dragged = pressed_at and math.dist(point, pressed_at) > CLICK_PIXELS
            # Where it does not fit it stays in hand, since it most likely needs turning.
            if was_dragged and (self._point or not self.why_not_here()):
                self._drop(point)

    def draw(self, canvas: Canvas) -> Caption:
        camera, roster = self._camera, self._remote.state.settled.roster
        refusal, scale = self.why_not_here(), max(int(camera.scale), 3)
        corner = Vector2(min(col for _, col in self._offsets), min(self._offsets)[0])
        if self._point:
            scale = min(max(scale, canvas.px(12)), canvas.px(30))
            place = self._point + (corner - (0.5, 0.5)) * scale
        else:
            place = camera.rect_of(self._square).topleft + corner * scale
        squares, colour = normalised(self._offsets), roster.colour(self.shape)
        is_refused, lift = bool(refusal and not self._point), max(scale // 14, 1)
        rim = theme.WARNING if is_refused else theme.CONTRAST
        canvas.surface.set_clip(None if self._point else camera.view.inflate(2 * lift, 2 * lift))
        for shift in [Vector2()] if self._point else self._copies():
            rect = pygame.Rect(place + shift * scale, (0, 0))
            blit_faded(canvas.surface, piece(squares, scale, INK), rect.move(lift, lift), 0.5)
            rect.move_ip(-lift, -lift)
            blit_faded(canvas.surface, piece(squares, scale, colour), rect, 1 - 0.45 * is_refused)
            canvas.surface.blit(piece(squares, scale, rim, 0.06), rect)
        canvas.surface.set_clip(None)
        words = "Move it by the mouse or the arrows."
        if is_refused or (self._remote.state.settled.complete and not self._lifted):
            words = refusal
        words += _LIBERTIES[self._motion]
        return Caption(f"Piece {self.shape}", words)

    @property
    def _motion(self) -> Motion:
        return self._remote.state.settled.kit.motion

    def _copies(self) -> list[Vector2]:
        """A piece that reaches over a joined edge also shows where it comes in again."""
        on_board = self._remote.state.settled.on_board
        shifts = {(on_board((r, c))[1] - c, on_board((r, c))[0] - r) for r, c in self.squares}
        return [Vector2(shift) for shift in sorted(shifts | {(0, 0)})]

    def _hold(self, shape: str, squares: Squares, grip: Square) -> None:
        self.shape = shape
        self._offsets = tuple((row - grip[0], col - grip[1]) for row, col in squares)

    def _follow(self, point: Point) -> None:
        self._square, position = self._camera.square_at(point), self._remote.state.settled
        is_near = self._camera.view.collidepoint(point) and any(map(position.has, self.squares))
        self._point = None if is_near else point

    def _drop(self, point: Point) -> None:
        self._follow(point)
        if self._point:
            self.put_away()
        else:
            self.put_down()
