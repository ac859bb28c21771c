"""A local run that can be steered and rewound. It needs no window.

The seed and the changes by hand fix every generation, so any can be replayed from a snapshot.
"""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np

from automata.jit.records import Array
from automata.local.engine import LocalEngine, Settings
from automata.local.looking import Offer
from automata.model.position import Position, role_facts
from automata.model.roster import roster_of
from automata.model.tiling import Tile
from automata.support.cores import available_cores
from automata.support.errors import PentomataError
from automata.tables.shapes import Square
from viewer.story import pacing
from viewer.story.setup import Setup

Change = Callable[[LocalEngine], object]
Script = Mapping[int, Sequence[Change]]
"""By generation, what was done by hand there."""

_SNAPSHOT_BYTES, _MOST_SNAPSHOTS = 192 << 20, 64
_MOST_SPARKS, _MOST_BIDS = 16_000, 600
_LARGEST_EXPLAINED, _EXPLAINED_GENERATIONS = 400, 3
_LARGEST_IN_BEATS, _BEAT_SECONDS = 2500, 0.1
_FASTEST_WITH_BIDS = 1


class Pace(NamedTuple):
    """A story gathers speed in step with the generations, as the chart's axis does."""

    gathering: float = 0.3
    fastest: float = 3000
    """Any faster, and a spark would jump and not wander."""


class Sparks(NamedTuple):
    """Squares that glow. Where they are many, each stands for `weight` of them."""

    rows: Array
    cols: Array
    weight: float

    @classmethod
    def of(cls, rows: Array, cols: Array) -> "Sparks":
        if len(rows) <= _MOST_SPARKS:
            return cls(rows, cols, 1)
        chosen = np.random.default_rng(len(rows)).integers(len(rows), size=_MOST_SPARKS)
        return cls(rows[chosen], cols[chosen], len(rows) / _MOST_SPARKS)


class Sight(NamedTuple):
    tile: Tile
    squares: Sequence[Square]
    twins: Sequence[Tile]


@dataclass(frozen=True, eq=False)
class Moment:
    """All that a frame shows. It never changes, so another thread can go on with the run."""

    position: Position
    restless: Array
    """A mask."""
    sparks: tuple[Sparks, Sparks]
    """Of unfinished tiles, and of twins."""
    decay: Array
    """Rows of a generation, its unfinished squares and its twins. The last is this one."""
    settings: Settings
    outcome: str | None
    reach: int
    rate: float
    bids: Sequence[Offer] | None
    """Those of the next generation, if there is time to see them."""
    example: Sight | None

    @property
    def generation(self) -> int:
        return int(self.decay[-1, 0])


class History:
    def __init__(
        self, setup: Setup, script: Script | None = None, pace: Pace | None = None
    ) -> None:
        self.setup, self.run, self._pace = setup, setup.run(), pace or Pace()
        self._engine = cast(LocalEngine, self.run.local)
        self._engine.jobs = max(available_cores() - 1, 1)  # one is for drawing
        self._frozen = self._engine.frozen()
        self.failure: PentomataError | None = None
        self.script, self.reach = dict(script or {}), 0
        self.rate = self._story_rate()
        self._snapshots = {0: self.run.snapshot()}
        """Each is from before the changes by hand at its generation."""
        fitting = _SNAPSHOT_BYTES // self._snapshots[0].nbytes
        self._most_snapshots = min(max(fitting, 3), _MOST_SNAPSHOTS)
        self._snapshot_seconds, self._unsaved_seconds, self._owed = 0.03, 0.0, 0.0
        self._replay_changes()

    def due(self, seconds: float, speed: float) -> int | None:
        """Let time pass. Returns the generation to go on to, if any."""
        self.rate = speed or self._story_rate()
        self._owed = min(self._owed + self.rate * seconds, 2.0**40)
        in_beats = self._frozen.size <= _LARGEST_IN_BEATS and speed != pacing.FLAT_OUT
        if self._owed < max(self.rate * _BEAT_SECONDS if in_beats else 0, 1):
            return None
        due, self._owed = divmod(self._owed, 1)
        return self.run.steps + int(due)

    def step_to(self, generation: int) -> None:
        """By hand, so with time to see the bids."""
        self.rate, self._owed = pacing.EXPLAINED, 0
        self.seek(max(generation, 0))

    def seek(self, goal: float, gives_up: Callable[[], object] = lambda: None) -> None:
        run, saved = self.run, max(each for each in self._snapshots if each <= goal)
        if goal < run.steps or saved > run.steps:
            run.restore(self._snapshots[saved])
            self._replay_changes()
        while run.steps < goal and not run.outcome:
            stop = min([goal, *(each for each in self.script if each > run.steps)])
            before, started = run.steps, time.perf_counter()
            try:
                run.advance(cast(int, stop - before))
            except PentomataError as error:
                self.failure = error
                raise
            if run.steps > before:
                self._keep_pace(time.perf_counter() - started)
                self._replay_changes()
            if gives_up():
                return

    def change(self, change: Change) -> None:
        """Make a change by hand, and forget whatever came after this generation."""
        change(self._engine)
        now = self.reach = self.run.steps
        self._snapshots = {at: each for at, each in self._snapshots.items() if at <= now}
        self.script = {at: each for at, each in self.script.items() if at <= now}
        self.script[now] = (*self.script.get(now, ()), change)

    def moment(self) -> Moment:
        engine, run, size = self._engine, self.run, self.setup.board.size
        position = Position(engine.roles.copy(), roster_of(size), self._frozen, run.board.wrap)
        rows, cols = engine.restless()
        restless, places = np.zeros(self._frozen.shape, bool), rows * position.cols + cols
        restless.ravel()[places] = True
        is_full = (role_facts(size)[2] == size)[position.roles.ravel()[places]]
        strays, twins = (Sparks.of(rows[each], cols[each]) for each in (~is_full, is_full))
        decay = np.vstack([engine.decay(), [run.steps, run.unfinished, engine.twins]])
        has_time = self.rate <= _FASTEST_WITH_BIDS and engine.restless_tiles <= _MOST_BIDS
        bids = engine.bids() if has_time and not run.outcome else None
        winners = [bid.bidder.squares[0] for bid in bids or () if bid.wins]
        middle = position.rows / 2, position.cols / 2
        example = min(winners, key=lambda square: math.dist(square, middle), default=None)
        return Moment(
            position,
            restless,
            (strays, twins),
            decay,
            engine.settings,
            run.outcome,
            self.reach,
            self.rate,
            bids,
            example and self.sight(example),
        )

    def sight(self, square: Square) -> Sight | None:
        board = self.setup.board
        position = Position(self._engine.roles, roster_of(board.size), self._frozen, board.wrap)
        if not position.has(square):
            return None
        return Sight(position.tile_at(*square), *self._engine.seen_from(square))

    def _story_rate(self) -> float:
        """A change by hand slows the story down again, so that its effect can be seen."""
        now, (gathering, fastest) = self.run.steps, self._pace
        if changed := [each for each in self.script if each <= now]:
            return min(5 + 2 * gathering * (now - max(changed)), fastest)
        if self._frozen.size <= _LARGEST_EXPLAINED and now < _EXPLAINED_GENERATIONS:
            return pacing.EXPLAINED
        return min(1.5 + gathering * now, fastest)

    def _keep_pace(self, seconds: float) -> None:
        """Snapshots are spaced by work, since one generation can cost a million times another."""
        self.reach = max(self.reach, self.run.steps)
        self._unsaved_seconds += seconds * (self.run.steps > max(self._snapshots))
        if self._unsaved_seconds >= self._snapshot_seconds:
            if len(self._snapshots) >= self._most_snapshots:
                self._snapshots = dict(sorted(self._snapshots.items())[::2])
                self._snapshot_seconds *= 2
            self._snapshots[self.run.steps], self._unsaved_seconds = self.run.snapshot(), 0

    def _replay_changes(self) -> None:
        for change in self.script.get(self.run.steps, ()):
            change(self._engine)
