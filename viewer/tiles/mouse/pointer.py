"""The mouse on the board: pointing, selecting, panning and zooming, or else passing events on."""

import math
from collections.abc import Mapping

import pygame
from pygame import Rect

from automata.model.moves import Move
from automata.model.tiling import Tile
from automata.tables.shapes import Square
from viewer.board.camera import Camera
from viewer.board.effects import ring_tile
from viewer.board.steering import moved_from, steer
from viewer.shell.controls import Canvas, Point
from viewer.story.captions import Caption
from viewer.story.editor import Editor
from viewer.tiles.mouse.badges import Badges
from viewer.tiles.mouse.carried_piece import CLICK_PIXELS, Hand
from viewer.tiles.mouse.pencil import Pencil
from viewer.tiles.remote import RemoteEditor


class Pointer:
    """The square on which a stroke begins decides whether the stroke selects or deselects."""

    def __init__(self, remote: RemoteEditor, camera: Camera) -> None:
        self.hand, self.pencil = Hand(remote, camera), Pencil(remote, camera)
        self.badges = Badges(camera)
        self.shape_cells: Mapping[str, Rect] = {}
        """Where the panel last drew each shape."""
        self.selects_one = False
        """Whether a click replaces the selection, and lifts no piece."""
        self._remote, self.camera = remote, camera
        self._seen = remote.state
        self._stroke: set[Square] = set()
        self._adding = False
        self._grabbed_at: Point | None = None

    def empty_hands(self) -> None:
        self.hand.let_go()
        self.pencil.put_down()

    def keep_up(self) -> None:
        """Let go of what belongs to a position or a board that is no longer on show."""
        state, before = self._remote.state, self._seen
        self._seen = state
        if state.playing or (state.setup.game and self.pencil.is_drawing):
            self.pencil.put_down()
        if state.setup.home is not before.setup.home or (state.playing and not before.playing):
            self.hand.let_go()
        if self.hand.ground and state.settled != before.settled:
            self.hand.let_go()

    def shape_at(self, point: Point) -> str | None:
        """The shape in the panel that a press there would take."""
        if self.pencil.is_drawing or self._remote.state.setup.game == "untangle":
            return None
        return next((name for name, at in self.shape_cells.items() if at.collidepoint(point)), None)

    def handle(self, event: pygame.Event, point: Point) -> None:
        is_press = event.type == pygame.MOUSEBUTTONDOWN
        if is_press and event.button == pygame.BUTTON_LEFT and (shape := self.shape_at(point)):
            self.hand.take(shape, point)
        elif self.hand.shape:
            self.hand.handle(event, point)
        elif not (self._use_badge(event, point) or steer(self.camera, event, point)):
            if is_press and not self.camera.view.collidepoint(point):
                return
            if self.pencil.is_drawing:
                self.pencil.handle(event, point)
            else:
                self._select(event, point)

    def find_badges(self, pointer: Point) -> None:
        """For the tile under the pointer or, while untangling, for all."""
        state, moves = self._remote.state, None
        position = state.scene.position
        if self._is_free and state.setup.game == "untangle" and not position.proper:
            moves = self._remote.adviser.moves(position, None)
        elif not state.setup.game and (tile := self._pointed_tile(pointer)):
            moves = self._moves_of(tile)
        if moves and (hint := self._remote.hint):
            moves = sorted(moves, key=lambda move: {*move.after} != {*hint.after})
        self.badges.lay_out(position, moves or (), pointer)

    def draw(self, canvas: Canvas) -> Caption | None:
        """Draw what the pointer shows on the board. Returns words on it, if there are any."""
        if self.pencil.is_drawing:
            return self.pencil.draw(canvas)
        position, tile = self._remote.state.scene.position, self._pointed_tile(canvas.pointer)
        move = self.badges.move
        ringed = list(move.after) if move else []
        if tile and not (
            move or len(tile.squares) == 1 or self._remote.state.selection[tile.squares[0]]
        ):
            ringed = [tile]
        for each in ringed:
            ring_tile(canvas.surface, self.camera, position, each, opacity=0.6)
        self.badges.draw(canvas)
        return self._describe(tile) if tile and tile.shape else None

    @property
    def _is_free(self) -> bool:
        is_taken = self.hand.shape or self.pencil.is_drawing or self._stroke or self.selects_one
        return not (is_taken or self._remote.state.playing or self._remote.is_following_plan)

    def _pointed_tile(self, point: Point) -> Tile | None:
        position, square = self._remote.state.scene.position, self.camera.square_at(point)
        is_pointed = self._is_free and self.camera.view.collidepoint(point)
        return position.tile_at(*square) if is_pointed and position.has(square) else None

    def _moves_of(self, tile: Tile) -> list[Move] | None:
        position = self._remote.state.scene.position
        if not tile.shape or position.roster.kit or position.frozen_grid[tile.squares[0]]:
            return []
        return self._remote.adviser.moves(position, tile)

    def _describe(self, tile: Tile) -> Caption | None:
        state, title = self._remote.state, f"Tile {tile.shape}"
        if state.setup.game or (state.scene.position.proper and state.moves):
            return None
        title = "Solved" if state.scene.position.proper else title
        if state.scene.position.frozen_grid[tile.squares[0]]:
            return Caption(f"Frozen {tile.shape}", "No rule can change it until it is thawed.")
        if state.setup.is_placing_by_hand:
            return Caption(title, "Drag it to another place, or off the board.")
        if (moves := self._moves_of(tile)) is None:
            return None
        if not (partners := sorted({each for move in moves for each in move.before} - {tile})):
            return Caption(title, f"{tile.shape} cannot transform with any neighbour.")
        listed = ", ".join(str(partner.shape) for partner in partners)
        return Caption(title, f"{tile.shape} can transform with {listed}. Click a badge to do so.")

    def _use_badge(self, event: pygame.Event, point: Point) -> bool:
        if event.type not in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL):
            return False
        self.find_badges(point)
        if (move := self.badges.move) is None:
            return False
        if event.type == pygame.MOUSEWHEEL:
            self.badges.show_next_cut(-1 if event.y > 0 else 1)
        elif event.button == pygame.BUTTON_RIGHT:
            self.badges.show_next_cut(1)
        elif event.button == pygame.BUTTON_LEFT:
            self.badges.use(point)
            self._remote.make(move)
        return True

    def _select(self, event: pygame.Event, point: Point) -> None:
        grabbed_at = self._grabbed_at
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            if self._can_lift(self.camera.square_at(point)):
                self._grabbed_at = point
            else:
                self._begin_stroke(point)
        elif event.type == pygame.MOUSEMOTION and grabbed_at:
            if math.dist(grabbed_at, point) > CLICK_PIXELS:
                self._grabbed_at = None
                self._lift(grabbed_at)
                self.handle(event, point)
        elif event.type == pygame.MOUSEMOTION and self._stroke:
            self._extend_stroke(moved_from(event), point)
        elif event.type == pygame.MOUSEBUTTONUP:
            if grabbed_at and self._remote.state.setup.game:
                self._lift(grabbed_at)
            elif grabbed_at:
                self._begin_stroke(grabbed_at)
            self._stroke, self._grabbed_at = set(), None

    def _can_lift(self, square: Square) -> bool:
        state = self._remote.state
        position = state.settled
        is_placing = state.setup.is_placing_by_hand and not (state.playing or self.selects_one)
        if not (is_placing and position.has(square)):
            return False
        is_piece = position.shape_grid[square] >= 0 and position.size_grid[square] > 1
        return is_piece and not position.frozen_grid[square]

    def _lift(self, point: Point) -> None:
        if self._can_lift(square := self.camera.square_at(point)):
            self.hand.lift(square, point)

    def _begin_stroke(self, point: Point) -> None:
        state, square = self._remote.state, self.camera.square_at(point)
        on_board, self._stroke = state.scene.position.has(square), set()
        self._adding = not on_board or not state.selection[square]
        starts_a_pair = state.setup.game == "untangle" and self._remote.pair() and self._adding
        if not on_board or starts_a_pair or self.selects_one:
            self._remote.ask(Editor.select_none)
        self._extend_stroke(point, point)

    def _extend_stroke(self, start: Point, end: Point) -> None:
        camera, adding = self.camera, self._adding
        reach, crossed = camera.visible(1 << 20), camera.squares_along(start, end)
        new = [s for s in crossed if s not in self._stroke and reach.collidepoint(s[::-1])]
        self._stroke.update(new)
        if any(map(self._remote.state.scene.position.has, new)):
            self._remote.ask(lambda editor: editor.select(new, adding))
