"""Moving back and forth through a run of any length, in bounded memory.

A place on the timeline is a number of changes to the board. A scout runs ahead, and leaves
snapshots behind. The playhead reaches any place by replaying from the snapshot before it.
"""

import time
from bisect import bisect_right
from operator import itemgetter
from typing import NamedTuple

from automata.model.events import Event
from automata.model.position import Position
from automata.model.roster import Roster
from automata.support.errors import PentomataError
from strategies.running.run import Run, Snapshot
from viewer.story.scene import position_of

MOST_SNAPSHOTS, MOST_SNAPSHOT_BYTES = 128, 64 << 20
UNSEEN_EVENTS = ("reject", "formed")

_REJECTIONS_TO_TRACE = 200
_SAMPLE_SPACING = 1 / 80
"""As a share of the phase so far: a chart that starts with it is then equally fine at any place."""


class Sample(NamedTuple):
    place: int
    duplicates: int
    full_tiles: int

    @classmethod
    def of(cls, run: Run, roster: Roster | None) -> "Sample":
        if roster and roster.kit:
            return cls(run.changes, 0, position_of(run, roster).full_tiles)
        return cls(run.changes, run.duplicates, sum(run.shapes.values()))


class Scout:
    """Finds out how long a run is. When it has too many snapshots, it drops every other one."""

    def __init__(self, run: Run, roster: Roster | None = None) -> None:
        self.run, self._roster = run, roster
        self.snapshots = [(0, run.snapshot())]
        self.samples = [Sample.of(run, self._roster)]
        self.formed_at: int | None = None
        """Where the first formation ends."""
        self.reach, self.done = 0, False
        self.failure: PentomataError | None = None
        fitting = MOST_SNAPSHOT_BYTES // self.snapshots[0][1].nbytes
        self._most_snapshots = max(min(fitting, MOST_SNAPSHOTS), 2)
        self._least_gap = 1 + run.board.squares // 256
        self._snapshot_gap, self._idle_fuel = 32 * self._least_gap, 1

    def explore(self, deadline: float) -> None:
        """Go on at least once, and then until the deadline."""
        while not self.done:
            self._leap()
            if time.perf_counter() >= deadline:
                return

    def snapshot_before(self, place: int) -> tuple[int, Snapshot]:
        return self.snapshots[bisect_right(self.snapshots, place, key=itemgetter(0)) - 1]

    def _leap(self) -> None:
        run, before = self.run, self.reach
        gap = self._least_gap + int((before - (self.formed_at or 0)) * _SAMPLE_SPACING)
        try:
            if self.formed_at is not None:
                run.advance(max(gap, self._idle_fuel))
            else:
                run.advance_formation(max(gap, self._idle_fuel))
                if run.phase != "forming":  # the search must be sampled from its start
                    self.formed_at, gap = run.changes, 0
        except PentomataError as error:
            self.failure = error
        self.reach, self.done = run.changes, bool(run.outcome or self.failure)
        self._idle_fuel = 1 if self.reach > before else 2 * self._idle_fuel  # all were rejected
        if self.done or self.reach >= self.samples[-1].place + gap:
            self.samples.append(Sample.of(run, self._roster))
        if self.done or self.reach >= self.snapshots[-1][0] + self._snapshot_gap:
            if len(self.snapshots) >= self._most_snapshots:
                self.snapshots, self._snapshot_gap = self.snapshots[::2], 2 * self._snapshot_gap
            self.snapshots.append((self.reach, run.snapshot()))


class Timeline:
    """A run, and the place in it that is on show."""

    def __init__(self, run: Run, roster: Roster | None = None) -> None:
        self.run, self.scout, self._roster = run, Scout(run.copy(), roster), roster
        self.place = 0
        self.last_change: tuple[Position, Event] | None = None
        """The event that led here, and the position before it, if they were seen."""
        self._position: Position | None = None
        # The run can stop only between rules, so the last events before a place are traced.
        self._events_to_trace = 2

    @property
    def position(self) -> Position:
        if self._position is None:
            self._position = position_of(self.run, self._roster)
        return self._position

    @property
    def at_end(self) -> bool:
        return self.scout.done and self.place >= self.scout.reach

    def settle(self) -> None:
        """Complete the rule or step that is on show, which the run has already done."""
        while self.place < self.run.changes:
            self._trace()

    def settled(self) -> Position:
        """The position to go on from."""
        return position_of(self.run, self._roster, thawing_held=True)

    def seek(self, place: int, deadline: float) -> bool:
        """Go towards a place, or to the end if that comes first. Returns whether it is reached."""
        while self.scout.reach <= place and not self.scout.done:
            self.scout.explore(0)
            if time.perf_counter() >= deadline:
                break
        goal = max(min(place, self.scout.reach), 0)
        try:
            while self.place != goal:
                before = self.place
                self._approach(goal)
                is_near = self.place != before and self.place + self._events_to_trace >= goal
                if time.perf_counter() >= deadline and not is_near:
                    break
        except (PentomataError, StopIteration):  # the strategy failed, or does not repeat itself
            self._restore(*self.scout.snapshots[-1])
            return True
        if self.at_end:  # rejected steps can follow the last change
            self.run.restore(self.scout.snapshots[-1][1])
        return self.at_end or self.place == max(place, 0)

    def _approach(self, goal: int) -> None:
        unseen_goal = goal - self._events_to_trace
        nearest = self.scout.snapshot_before(max(unseen_goal, 0))
        if goal < self.place or nearest[0] > self.run.changes:
            self._restore(*nearest)
        elif self.run.changes < unseen_goal:
            self._skip(unseen_goal - self.run.changes)
            if self.place > goal:  # a step in Python can hold any number of events
                self._events_to_trace *= 2
        else:
            self._trace()

    def _skip(self, events: int) -> None:
        if self.run.outcome:
            raise StopIteration
        self.run.advance(events)
        self.place, self._position, self.last_change = self.run.changes, None, None

    def _trace(self) -> None:
        before, events = self.position, iter(self.run)
        for _ in range(_REJECTIONS_TO_TRACE):
            if (event := next(events)).kind not in UNSEEN_EVENTS:
                self.place += 1
                self._position, self.last_change = before.after(event), (before, event)
                return

    def _restore(self, place: int, snapshot: Snapshot) -> None:
        self.run.restore(snapshot)
        self.place, self._position, self.last_change = place, None, None
