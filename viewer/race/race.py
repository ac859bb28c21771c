"""Several runs against one clock. It needs no window.

The clock first counts the events of formation, which the same seed makes the same in every lane
that forms. Then it starts again, and counts steps.
"""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from automata.support.errors import InputError
from viewer.race.lane import Lane, LaneState
from viewer.story import pacing
from viewer.story.setup import Given, Setup

MOST_LANES = 4

_SAMPLE_SPACING = 1 / 40
"""As a share of the time so far."""
_FORMING = pacing.Story(slowest=5, gathering=0.55)
_STEPPING = pacing.Story(slowest=2, gathering=0.22)
_INTERVAL_SECONDS = 0.8
_FASTEST_MELTING = 30
"""Any faster, and most squares differ from one picture to the next: melting only costs time."""


@dataclass(frozen=True)
class RaceState:
    """All that a screen shows. It never changes, so another thread can go on with the race."""

    setups: tuple[Setup, ...]
    lanes: tuple[LaneState, ...]
    clock: int
    formed_at: int | None
    """The events that formation took, once it is over."""
    times: tuple[int, ...]
    """When the lanes were sampled, in events and then in `formed_at` plus steps."""
    rate: float

    @property
    def is_over(self) -> bool:
        return all(lane.outcome for lane in self.lanes)

    def rank(self, lane: LaneState) -> int | None:
        """1 for the first to find a proper tiling. Lanes that tie share a rank."""
        solved = [each.steps for each in self.lanes if each.outcome == "proper"]
        return sorted(solved).index(lane.steps) + 1 if lane.outcome == "proper" else None


class Race:
    def __init__(self, setups: Sequence[Setup]) -> None:
        if not 2 <= len(setups) <= MOST_LANES:
            raise InputError(f"A race takes 2 to {MOST_LANES} strategies, not {len(setups)}.")
        self.setups, self.lanes = tuple(setups), [Lane(setup) for setup in setups]
        self._clock = self._next_stop = self._due = 0
        self._formed_at: int | None = None
        self._times: list[int] = []
        self._metronome, self._rate = pacing.Metronome(_INTERVAL_SECONDS), 1.0
        self._sample()

    @classmethod
    def of(cls, setup: Setup, rivals: Iterable[Given]) -> "Race":
        return cls([setup, *(replace(setup, strategy=each) for each in rivals)])

    @property
    def is_over(self) -> bool:
        return all(lane.outcome for lane in self.lanes)

    @property
    def is_behind(self) -> bool:
        """Whether the last tick ran out of time."""
        return self._clock < self._due and not self.is_over

    def raise_failure(self) -> None:
        for lane in self.lanes:
            if lane.failure:
                raise lane.failure

    def state(self, *, melts: bool = True) -> RaceState:
        melts &= self._rate <= _FASTEST_MELTING
        transition = pacing.transition_seconds(self._rate) if melts else 0
        lanes = tuple(lane.state(transition) for lane in self.lanes)
        times = tuple(self._times)
        return RaceState(self.setups, lanes, self._clock, self._formed_at, times, self._rate)

    def tick(self, seconds: float, speed: float) -> None:
        """Let `seconds` pass, but work only for some milliseconds."""
        story = _FORMING if self._formed_at is None else _STEPPING
        self._rate = speed or story.rate(self._clock, None)
        if speed == pacing.FLAT_OUT:
            self._due = 2**62
        elif due := self._metronome.due(seconds, self._rate):
            self._due = self._clock + due
        self.catch_up()
        if speed == pacing.FLAT_OUT:
            self._due = self._clock

    def finish(self, check: Callable[[], object] = lambda: None) -> RaceState:
        while not self.is_over:
            self.tick(0, pacing.FLAT_OUT)
            check()
        return self.state()

    def step(self) -> None:
        """One event of formation, or one step."""
        self._due, self._rate = self._clock + 1, 1
        self.catch_up(1)

    def catch_up(self, seconds: float = 0.012) -> None:
        """In short stages, so that no lane gets far ahead of another."""
        deadline = time.perf_counter() + seconds
        while self.is_behind:
            forming, spacing = self._formed_at is None, 1 + int(self._clock * _SAMPLE_SPACING)
            if self._next_stop == self._clock:
                self._next_stop = min(self._clock + spacing, self._due)
            arrived = [
                each.reach(self._next_stop, deadline, forming=forming) for each in self.lanes
            ]
            if not all(arrived):
                return
            self._clock = self._next_stop
            if forming and not any(lane.is_forming and not lane.failure for lane in self.lanes):
                self._start_stepping()
            elif self._time >= self._times[-1] + spacing:
                self._sample()
            if self.is_over:
                self._clock = max(lane.run.steps for lane in self.lanes)
            if time.perf_counter() >= deadline:
                return

    def _start_stepping(self) -> None:
        self._formed_at = max(lane.run.changes for lane in self.lanes)
        self._clock = self._next_stop = self._due = 0
        self._metronome = pacing.Metronome(_INTERVAL_SECONDS if self._formed_at else 0)
        self._sample()

    @property
    def _time(self) -> int:
        return self._clock + (self._formed_at or 0)

    def _sample(self) -> None:
        self._times.append(self._time)
        for lane in self.lanes:
            lane.sample()
