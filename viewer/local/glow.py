"""How restless tiles stand out: in their colours from close by, and by their light from afar."""

import math

import numpy as np
import pygame
from numpy.typing import NDArray

from automata.jit.records import Array
from automata.model.position import Position
from automata.model.roster import Roster
from automata.picture.palette import CLEAREST_COLOURS, is_light, mix
from automata.picture.theme import theme, themed_cache
from viewer.board.camera import Camera
from viewer.board.looks import DUPLICATED, FLAGS, FROZEN, STANDING_BACK, Looks, ember
from viewer.board.view import BoardView
from viewer.draw.painting import HAZE, remoteness
from viewer.local.history import Moment, Sparks
from viewer.story.pacing import transition_seconds

_FADING_SECONDS, _FASTEST_MELTING = 0.22, 30
_EARLY_DUSK = 2.2
"""Light needs a calm ground, so the colours fade at this many times the usual scale."""
_SPARK, _HOTTEST_MEAN, _TRAIL = 11, 0.3, 0.4
# Light that is added to a dark ground, or taken from a white one. By heat, for strays and twins.
_RAMPS = {
    False: ("000000 7A2404 E8820A FFD24A FFFFD0", "000000 3A0A3A 8C1C70 E050A0 FFB0D0"),
    True: ("000000 001C58 00589C 08A0D0 50D0D0", "000000 042C10 106830 30A860 70D090"),
}


class GlowingLooks(Looks):
    """It asks nothing of the whole board. The selection is the mask of restless squares."""

    def __init__(self, roster: Roster) -> None:
        super().__init__(roster, ember)
        is_full = self._shape_numbers >= 0
        shared = is_full * (not roster.has_own_colours) * (self._shape_numbers % CLEAREST_COLOURS)
        self._plain += shared * FLAGS
        self._in_unrest = np.hstack([self._plain + STANDING_BACK, self._plain + DUPLICATED])
        # From afar only the light tells where the unrest is.
        paints, flags = np.divmod(np.arange(len(self._colours)), FLAGS)
        sinks = (paints > 0) & (flags & (STANDING_BACK | DUPLICATED) > 0) & (flags & FROZEN == 0)
        self._change_from_afar[sinks] = np.subtract(
            mix(theme.BACKGROUND, HAZE, 0.22), self._colours[sinks]
        )

    def colours(self, looks: Array, scale: float) -> Array:
        return super().colours(looks, scale / _EARLY_DUSK)

    def of(
        self,
        position: Position,
        selection: NDArray[np.bool_] | None,
        part: tuple[slice, slice],
        restless: bool = False,
    ) -> Array:
        roles = position.roles[part]
        if restless and selection is not None:
            looks = self._in_unrest.take(roles + selection[part] * np.int32(len(self._plain)))
        else:
            looks = self._plain.take(roles)
        return np.asarray(looks + position.frozen_grid[part] * np.int32(FROZEN))


_looks_for = themed_cache(maxsize=4)(GlowingLooks)


class GlowingBoard:
    def __init__(self, levels: int) -> None:
        """`levels` is how many strengths of light there are."""
        self.camera, self._levels = Camera(), levels
        self._tiles = BoardView(self.camera, _looks_for)
        self._moment: Moment | None = None
        self._framing: tuple[object, ...] = ()
        self._heats = self._trails = np.zeros((2, 0, 0), np.float32)
        self.arrived_at = self._now = 0.0

    @property
    def is_moving(self) -> bool:
        return self._tiles.is_moving or self._now < self.arrived_at + 4 * _FADING_SECONDS

    def draw(self, surface: pygame.Surface, moment: Moment, now: float) -> None:
        melting = transition_seconds(moment.rate) if moment.rate <= _FASTEST_MELTING else 0
        is_restless = any(len(each.rows) for each in moment.sparks)
        self._tiles.draw(surface, moment.position, moment.restless, now, melting, is_restless)
        self._draw_light(surface, moment, now)
        if moment is not self._moment:
            self._moment, self.arrived_at = moment, now
        self._now = now

    def _draw_light(self, surface: pygame.Surface, moment: Moment, now: float) -> None:
        """It fades slowly, so a wandering spark leaves a trail."""
        camera, box = self.camera, self.camera.visible()
        strength = min(max(math.log(12 / camera.scale, 6), 0), 1)
        if not (box and strength):
            return
        size = round(box.w * camera.scale), round(box.h * camera.scale)
        cell = max(2.5, camera.scale * 0.75) / camera.scale
        shape = math.ceil(box.h / cell), math.ceil(box.w / cell)
        framing = *box, camera.scale
        if framing != self._framing or moment is not self._moment:
            self._heats = np.array(
                [_heat(each, box, shape, camera.scale) for each in moment.sparks]
            )
        fading = math.exp((self._now - now) / _FADING_SECONDS)
        is_same = framing == self._framing
        self._trails = np.maximum(_TRAIL * self._heats, self._trails * fading if is_same else 0)
        self._framing, heats = framing, np.maximum(self._heats, self._trails)
        shares = (strength * 255 * heats / (1 + heats)).astype(np.uint16)
        light = pygame.Surface(shape[::-1], depth=32)
        pygame.surfarray.pixels2d(light).T[:] = shares[0] << 8 | shares[1]
        light = pygame.transform.smoothscale(light, size)
        pixels = pygame.surfarray.pixels2d(light).T
        pixels[:] = _light(self._levels).take(pixels & 0xFFFF)
        del pixels  # it locks the surface
        blend = pygame.BLEND_RGB_SUB if is_light(theme.BACKGROUND) else pygame.BLEND_RGB_ADD
        surface.blit(light, camera.rect_of((box.top, box.left)), special_flags=blend)


def _heat(sparks: Sparks, box: pygame.Rect, shape: tuple[int, int], scale: float) -> Array:
    """As an eye adapts, so that a froth is not all white and the last spark is not lost."""
    rows, cols = sparks.rows - box.top, sparks.cols - box.left
    seen = (rows >= 0) & (rows < box.h) & (cols >= 0) & (cols < box.w)
    if not seen.any():
        return np.zeros(shape, np.float32)
    cells = (2 * rows[seen] + 1) * shape[0] // (2 * box.h) * shape[1]
    cells += (2 * cols[seen] + 1) * shape[1] // (2 * box.w)
    counts = np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape).astype(np.float32)
    # A sample would light the wrong tiles where they can be told apart.
    heat = _SPARK * sparks.weight * (1 if sparks.weight < 2 else remoteness(scale / _EARLY_DUSK))
    crowding = _SPARK * sparks.weight * len(cells) / counts.size / _HOTTEST_MEAN
    core = _blurred(counts * (heat / (1 + crowding) ** 0.88))
    return np.asarray(0.55 * core + 0.45 * _blurred(_blurred(core), 2))


def _blurred(heat: Array, reach: int = 1) -> Array:
    for _ in "rows", "columns":
        blurred = 0.5 * heat
        blurred[reach:] += 0.25 * heat[:-reach]
        blurred[:-reach] += 0.25 * heat[reach:]
        heat = blurred.T
    return heat


@themed_cache(maxsize=4)
def _light(levels: int) -> Array:
    """Pixels, by two bytes: the heat of strays, and of twins."""
    shares, ramps = np.round(np.linspace(0, levels, 256)) / levels, []
    for ramp in _RAMPS[is_light(theme.BACKGROUND)]:
        stops = np.frombuffer(bytes.fromhex(ramp), np.uint8).reshape(-1, 3)
        ramps.append(np.array([np.interp(shares, np.linspace(0, 1, 5), each) for each in stops.T]))
    red, green, blue = (ramps[0][:, :, None] + ramps[1][:, None]).clip(max=255).astype(np.uint32)
    return np.asarray(red << 16 | green << 8 | blue).ravel()
