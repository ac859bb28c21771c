"""Flourishes that tell one rule from another: a hop, a burst, the wanderer, and a final shine."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Vector2

from automata.model.events import Event
from automata.model.position import Position
from automata.model.tiling import Tile
from automata.picture.palette import INK, WHITE, Colour, ink_on, mix
from automata.picture.theme import theme
from automata.tables.shapes import Square, Squares, neighbours, normalised
from viewer.board.camera import Camera
from viewer.board.looks import HIGHLIGHT, looks_for
from viewer.board.view import blit_faded, eased
from viewer.draw.painting import SMALLEST_MARKED, sampled
from viewer.draw.stencils import LOOSE_FORM, forms_of_piece, ring, solid
from viewer.story.scene import Scene

_BRIEFEST_SECONDS, _SHINE_SECONDS = 0.14, 1.5
_MOST_IN_A_BURST = 80
_WANDERER: Colour = (255, 246, 214)

Bands = Iterable[tuple[Colour, float]]
_Sprites = Iterator[tuple[pygame.Surface, pygame.Rect, float]]
"""Images, each with its place and its opacity."""


class _Effect(NamedTuple):
    sprites: Callable[[float], _Sprites]
    """After a share of its time."""
    began: float
    seconds: float


class Effects:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._effects: list[_Effect] = []
        self._journey: _Effect | None = None

    @property
    def is_moving(self) -> bool:
        return bool(self._effects)

    def follow(self, before: Position, scene: Scene, now: float) -> None:
        """Start whatever goes with a new scene."""
        event, seconds, self._journey = scene.event, scene.transition, None
        if before.roles.shape != scene.position.roles.shape:
            self._effects.clear()
        elif scene.position.proper and not before.proper and seconds:
            self._add(partial(self._shine, scene.position), now + seconds, _SHINE_SECONDS)
        if event is None:
            return
        if event.square and event.kind in ("leave", "handover") and not scene.marks_restless:
            wanderer = next(tile.squares[0] for tile in event.tiles if len(tile.squares) == 1)
            start = scene.position.surface.unfolded((wanderer, event.square))
            origin = next((square for square in start if square != wanderer), wanderer)
            self._journey = _Effect(partial(self._travel, origin, wanderer), now, seconds)
        if self._journey or seconds < _BRIEFEST_SECONDS:
            return
        if event.kind in ("dissolve", "remove") and len(event.tiles) <= _MOST_IN_A_BURST:
            for tile in {before.tile_at(*loose.squares[0]) for loose in event.tiles}:
                colour = _colour_at(before, tile.squares[0])
                squares = before.surface.unfolded(tile.squares)
                self._add(partial(self._burst, before, squares, colour), now, 1.3 * seconds)
        if event.kind in ("move", "place") and len(event.tiles) <= 2:
            glow = partial(self._glow, scene.position, event.tiles)
            self._add(glow, now + 0.4 * seconds, 1.2 * seconds)
        for square, towards in _changing_hands(before, event):
            colours = _colour_at(before, square), _colour_at(scene.position, square)
            self._add(partial(self._hop, square, towards, *colours), now, seconds)

    def draw(self, surface: pygame.Surface, now: float) -> None:
        self._effects = [each for each in self._effects if now < each.began + each.seconds]
        for effect in [*self._effects, *filter(None, [self._journey])]:
            if now >= effect.began and self._camera.scale >= SMALLEST_MARKED:
                share = min((now - effect.began) / max(effect.seconds, 1e-9), 1)
                for sprite in effect.sprites(share):
                    blit_faded(surface, *sprite)

    def _add(self, sprites: Callable[[float], _Sprites], began: float, seconds: float) -> None:
        self._effects.append(_Effect(sprites, began, seconds))

    def _hop(
        self, square: Square, towards: Vector2, old: Colour, new: Colour, share: float
    ) -> _Sprites:
        """The square lifts, leans towards its new tile, and sinks into it."""
        height = math.sin(math.pi * share)
        colour = mix(mix(old, new, eased(share)), WHITE, 0.45 * height)
        centre = _place(square) + 0.24 * height * towards
        opacity = min(6 * share, 3.5 * (1 - share))
        return self._token(centre, 1 + 0.22 * height, colour, opacity, lift=height)

    def _burst(
        self, position: Position, squares: Squares, colour: Colour, share: float
    ) -> _Sprites:
        middle = sum(map(_place, squares), Vector2()) / len(squares)
        for square in squares:
            outwards = 0.45 * eased(share) * (_place(square) - middle)
            centre = _place(position.on_board(square)) + outwards
            yield from self._token(centre, 1.1 - 0.75 * eased(share), colour, 1.3 * (1 - share))

    def _travel(self, start: Square, end: Square, share: float) -> _Sprites:
        centre = _place(start).lerp(_place(end), eased(share))
        colour = mix(_WANDERER, theme.WARNING, 0.6 * (theme.name == "light"))
        return self._token(centre, 0.9 + 0.2 * math.sin(math.pi * share), colour, 1, lift=1)

    def _glow(self, position: Position, tiles: Iterable[Tile], share: float) -> _Sprites:
        for tile in tiles:
            yield from _rings(
                self._camera, position, tile, HIGHLIGHT, 0.9 * math.sin(math.pi * share)
            )

    def _shine(self, position: Position, share: float) -> _Sprites:
        """A wave of light crosses the board."""
        box, side = self._camera.visible(), int(self._camera.scale)
        rows, cols = np.mgrid[box.top : box.bottom, box.left : box.right]
        along = (rows - box.top + cols - box.left) / (box.w + box.h)
        light = 0.6 * np.clip(1 - np.abs(along - 1.5 * share + 0.25) / 0.22, 0, 1) ** 2
        forms = looks_for(position.roster).form_of_role
        for row, col in np.argwhere(light > 0.02).tolist():
            square = box.top + row, box.left + col
            image = solid(int(forms[position.roles[square]]), side, WHITE)
            yield image, self._camera.rect_of(square), light[row, col]

    def _token(
        self, centre: Vector2, zoom: float, colour: Colour, opacity: float, lift: float = 0
    ) -> _Sprites:
        """A loose square above the board. Its size goes in steps, which keeps the caches small."""
        scale = self._camera.scale
        side = max(round(scale * round(zoom * 20) / 20), 2)
        rect = pygame.Rect(0, 0, side, side)
        rect.center = self._camera.origin + centre * scale
        shadow = rect.move(0, 0.07 * scale * lift)
        yield solid(LOOSE_FORM, side, INK), shadow, 0.5 * lift * opacity
        yield solid(LOOSE_FORM, side, colour), rect, opacity


def ring_tile(
    surface: pygame.Surface,
    camera: Camera,
    position: Position,
    tile: Tile,
    bands: Bands = HIGHLIGHT,
    opacity: float = 1,
) -> None:
    for sprite in _rings(camera, position, tile, bands, opacity):
        blit_faded(surface, *sprite)


def _rings(
    camera: Camera, position: Position, tile: Tile, bands: Bands, opacity: float
) -> _Sprites:
    """Square by square, since a tile can lie on both sides of a seam."""
    squares, side = position.surface.unfolded(tile.squares), int(camera.scale)
    forms = forms_of_piece(normalised(squares))
    for band in bands if side >= SMALLEST_MARKED else ():
        for square, form in zip(squares, forms, strict=True):
            yield ring(form, side, *band), camera.rect_of(position.on_board(square)), opacity


def spotlight(surface: pygame.Surface, camera: Camera, lit: NDArray[np.bool_], depth: int) -> None:
    """Let all other squares stand back, so that one tile is found among hundreds."""
    if box := camera.visible():
        veil = pygame.Surface(box.size, pygame.SRCALPHA)
        veil.fill(theme.BACKGROUND)
        pygame.surfarray.pixels_alpha(veil)[:] = depth * ~lit[sampled(box, 1)].T
        size = [round(length * camera.scale) for length in box.size]
        surface.blit(pygame.transform.scale(veil, size), camera.rect_of((box.y, box.x)))


def mark_squares(
    surface: pygame.Surface, camera: Camera, position: Position, squares: Iterable[Square]
) -> None:
    """The outline of a loose square, on those that have just changed hands."""
    for square in squares if camera.scale >= SMALLEST_MARKED else ():
        image = ring(LOOSE_FORM, int(camera.scale), ink_on(_colour_at(position, square)), 0.045)
        blit_faded(surface, image, camera.rect_of(square), 0.75)


def _changing_hands(before: Position, event: Event) -> list[tuple[Square, Vector2]]:
    """Each square that goes over to another tile, and the direction in which that lies."""
    found, newcomers = [], before.newcomers(event)
    for square, tile in newcomers.items():
        touching = [each for each in neighbours(square) if before.on_board(each) in tile.squares]
        host = min(touching, key=lambda each: before.on_board(each) in newcomers, default=square)
        found.append((square, _place(host) - _place(square)))
    return found


def _colour_at(position: Position, square: Square) -> Colour:
    return looks_for(position.roster).colour_at(position, square)


def _place(square: Square) -> Vector2:
    return Vector2(square[1] + 0.5, square[0] + 0.5)
