"""One run of a race. It is the very run that `pentomata run` gives for its strategy and seed."""

import time
from typing import NamedTuple

import numpy as np

from automata.support.errors import PentomataError
from viewer.story.captions import Caption
from viewer.story.scene import Scene, position_of
from viewer.story.setup import Setup

_ARRIVAL_SECONDS = 0.3


class LaneState(NamedTuple):
    name: str
    scene: Scene
    steps: int
    outcome: str | None
    """As a run's, or `failed`."""
    history: tuple[int, ...]
    """The tiles to go at each of the race's sampled times, until the run ended."""
    to_go: int
    is_forming: bool


class Lane:
    def __init__(self, setup: Setup) -> None:
        self.run, self._name = setup.run(), setup.strategy_name
        self.failure: PentomataError | None = None
        self._history: list[int] = []
        self._tiles = -(-self.run.board.squares // self.run.board.size)
        self._scene = Scene(position_of(self.run), Caption("", ""))

    @property
    def outcome(self) -> str | None:
        return "failed" if self.failure else self.run.outcome

    @property
    def is_forming(self) -> bool:
        return self.run.phase == "forming"

    @property
    def to_go(self) -> int:
        """The tiles that are duplicates, or not yet full."""
        return self.run.duplicates + self._tiles - sum(self.run.shapes.values())

    def reach(self, clock: int, deadline: float, *, forming: bool) -> bool:
        """Go on to this many events of formation, or steps. Returns whether there was time."""
        try:
            while (ahead := self._ahead(clock, forming)) > 0:
                if forming:
                    self.run.advance_formation(ahead)
                else:
                    self.run.advance(ahead)  # a step is at least one event, so this is not too far
                if time.perf_counter() >= deadline:
                    break
        except PentomataError as error:
            self.failure = error
        return self._ahead(clock, forming) <= 0

    def sample(self) -> None:
        if not self.outcome:
            self._history.append(self.to_go)

    def state(self, transition: float) -> LaneState:
        position, shown = position_of(self.run), self._scene.position
        if not np.array_equal(position.roles, shown.roles):
            seconds = _ARRIVAL_SECONDS if self.outcome else transition
            self._scene = Scene(position, self._scene.caption, transition=seconds)
        history = tuple(self._history)
        return LaneState(
            self._name,
            self._scene,
            self.run.steps,
            self.outcome,
            history,
            self.to_go,
            self.is_forming,
        )

    def _ahead(self, clock: int, forming: bool) -> int:
        if self.outcome or (forming and not self.is_forming):
            return 0
        return clock - (self.run.changes if forming else self.run.steps)
